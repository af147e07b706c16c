//! Triggers: effects that something sets off. `on_hit`, `on_out`, `on_enter`, `on_use` and `each_round` are triggers too.

use super::{Condition, Effect, SymbolTable};
use crate::document::Item;
use crate::rules::Percent;

/// What sets a trigger off, or ends a status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occasion {
    BattleBegins,
    TurnBegins,
    TurnEnds,
    RoundEnds,
    Attacked,
    Wounded,
    Hits,
    Kills,
    AllyFalls(u32),
    HealthBelow(Percent),
    EnemyEnters(u32),
    EnemyLeaves(u32),
    Hook(Hook),
}

/// An occasion that has a field of its own in files. Its effects are a part of what set them off, and not a reaction to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hook {
    /// `on_hit`: the bearer's attack has wounded.
    Hit,
    /// `on_out` and `on_destroyed`.
    Out,
    Enter,
    Use,
    EachRound,
}

/// Something that has happened to a unit, with the facts that occasions ask about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Moment {
    BattleBegan,
    TurnBegan,
    TurnEnded,
    RoundEnded,
    Attacked {
        is_wounded: bool,
    },
    /// By anything but an attack.
    Wounded,
    Hit {
        is_kill: bool,
    },
    AllyFell {
        gap: u32,
    },
    /// This share of its health is left.
    Health(f64),
    /// An enemy is about to go from one distance to another.
    EnemyGoing {
        from: u32,
        to: u32,
    },
    /// An enemy has done so.
    EnemyCame {
        from: u32,
        to: u32,
    },
    Hook(Hook),
}

impl Occasion {
    const PLAIN: [(&str, Self); 8] = [
        ("BattleBegins", Self::BattleBegins),
        ("TurnBegins", Self::TurnBegins),
        ("TurnEnds", Self::TurnEnds),
        ("RoundEnds", Self::RoundEnds),
        ("Attacked", Self::Attacked),
        ("Wounded", Self::Wounded),
        ("Hits", Self::Hits),
        ("Kills", Self::Kills),
    ];

    pub(crate) fn read(item: Item) -> Option<Self> {
        let others = ["AllyFalls", "HealthBelow", "EnemyEnters", "EnemyLeaves"];
        let tags: Vec<_> = Self::PLAIN.iter().map(|(tag, _)| *tag).chain(others).collect();
        let form = item.variant("occasion", &tags)?;
        if let Some(&(_, occasion)) = Self::PLAIN.iter().find(|(tag, _)| *tag == form.tag) {
            return form.bare(occasion);
        }
        let distance = |most| form.value("2")?.whole(1..=most);
        match form.tag {
            "AllyFalls" => distance(10_000).map(Self::AllyFalls),
            "HealthBelow" => form.value("50")?.whole(1..=100).map(|percent| Self::HealthBelow(Percent(percent))),
            "EnemyEnters" => distance(Effect::WIDEST).map(Self::EnemyEnters),
            _ => distance(Effect::WIDEST).map(Self::EnemyLeaves),
        }
    }

    #[inline]
    pub(crate) fn is_at(self, moment: Moment) -> bool {
        match self {
            Self::BattleBegins => moment == Moment::BattleBegan,
            Self::TurnBegins => moment == Moment::TurnBegan,
            Self::TurnEnds => moment == Moment::TurnEnded,
            Self::RoundEnds => moment == Moment::RoundEnded,
            Self::Attacked => matches!(moment, Moment::Attacked { .. }),
            Self::Wounded => matches!(moment, Moment::Wounded | Moment::Attacked { is_wounded: true }),
            Self::Hits => matches!(moment, Moment::Hit { .. }),
            Self::Kills => moment == Moment::Hit { is_kill: true },
            Self::AllyFalls(within) => matches!(moment, Moment::AllyFell { gap } if gap <= within),
            Self::HealthBelow(percent) => matches!(moment, Moment::Health(left) if left < percent.probability()),
            Self::EnemyEnters(within) => {
                matches!(moment, Moment::EnemyCame { from, to } if (to..from).contains(&within))
            }
            Self::EnemyLeaves(within) => {
                matches!(moment, Moment::EnemyGoing { from, to } if (from..to).contains(&within))
            }
            Self::Hook(hook) => moment == Moment::Hook(hook),
        }
    }

    /// The distance at which an enemy's move matters to it, if any does.
    pub(crate) fn watches(self) -> Option<u32> {
        if let Self::EnemyEnters(within) | Self::EnemyLeaves(within) = self { Some(within) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trigger {
    pub on: Occasion,
    pub when: Condition,
    pub effects: Vec<Effect>,
    pub limit: Option<Limit>,
}

/// How often a trigger may fire for one bearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Limit {
    /// Tells its count from those of the scenario's other triggers.
    pub id: u32,
    pub per_round: u16,
    pub per_battle: u16,
}

impl Trigger {
    /// Reads `(on: Attacked, effects: [...])`. `next_id` is asked only if it has a limit.
    pub(crate) fn read(item: Item, names: &SymbolTable, next_id: impl FnOnce() -> u32) -> Option<Self> {
        let mut fields = item.fields("trigger");
        let on = fields.require("on").and_then(Occasion::read);
        let when = fields.read("when", |when| Condition::read(when, names)).unwrap_or(Condition::ALWAYS);
        let [per_round, per_battle] = ["per_round", "per_battle"].map(|key| fields.whole(key, 1..=10_000_u16));
        let effects = fields.require("effects").and_then(|list| Effect::read_all(list, names));
        let when = if matches!(on?, Occasion::Kills | Occasion::AllyFalls(_)) { when.of_fallen_target() } else { when };
        let per_battle = match (on?, per_battle) {
            (Occasion::HealthBelow(_), Some(2..)) => {
                let hint = "for every wound, write `on: Wounded, when: Below(Health(Me), 50)`";
                return item.refuse("`HealthBelow` fires once a battle", hint);
            }
            (Occasion::HealthBelow(_), _) => Some(1),
            (_, per_battle) => per_battle,
        };
        let limit = per_round.or(per_battle).map(|_| Limit {
            id: next_id(),
            per_round: per_round.unwrap_or(u16::MAX),
            per_battle: per_battle.unwrap_or(u16::MAX),
        });
        Some(Self { on: on?, when, effects: effects?, limit })
    }

    pub(crate) fn is_reaction(&self) -> bool {
        !matches!(self.on, Occasion::Hook(_))
    }
}

/// The triggers of a trait, a status, a species or an object, in the order that they fire.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Triggers(pub Vec<Trigger>);

impl Triggers {
    /// Adds a hook, unless it has no effects.
    pub(crate) fn with(mut self, hook: Hook, effects: Vec<Effect>) -> Self {
        if !effects.is_empty() {
            self.0.push(Trigger { on: Occasion::Hook(hook), when: Condition::ALWAYS, effects, limit: None });
        }
        self
    }

    /// The effects of a hook; empty if it has none.
    #[inline]
    pub(crate) fn on(&self, hook: Hook) -> &[Effect] {
        self.0.iter().find(|trigger| trigger.on == Occasion::Hook(hook)).map_or(&[], |trigger| &trigger.effects)
    }

    #[inline]
    pub(crate) fn has(&self, hook: Hook) -> bool {
        !self.on(hook).is_empty()
    }
}
