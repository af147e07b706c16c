//! An attack as a designer describes it.

use super::circumstance::Circumstance;
use crate::battle::{Manner, Targets};
use crate::rules::{ActionKind, Energy, Manoeuvre, Order, Ruleset, Stance, Tenths};
use crate::{BattleKey, Coord, Fault, Scenario};

/// The kind of attack.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// An ordinary attack.
    #[default]
    Normal,
    /// A strong attack.
    Strong,
    /// A burst, or both weapons, on one target.
    Burst,
    /// A shield bash.
    Bash,
    /// A manoeuvre, such as disarming.
    Manoeuvre(Manoeuvre),
    /// A called shot: at a part, at `"shield"`, or at a part's armour, such as `"torso armour"`.
    CalledShot(String),
    /// One of several attacks, spread over so many targets: from 2 to [`Targets::MOST`].
    Spread(u8),
    /// A shot from overwatch, at an enemy that moves.
    Overwatch,
}

impl Action {
    pub(super) fn manner(&self) -> Manner {
        match self {
            Self::Normal | Self::CalledShot(_) => Manner::Normal,
            Self::Strong => Manner::Strong,
            Self::Burst => Manner::Burst,
            Self::Bash => Manner::Bash,
            Self::Manoeuvre(manoeuvre) => Manner::Manoeuvre(*manoeuvre),
            Self::Spread(_) => Manner::Spread,
            Self::Overwatch => Manner::Overwatch,
        }
    }

    /// What a called shot is aimed at.
    pub(crate) fn aim(&self) -> Option<&str> {
        if let Self::CalledShot(part) = self { Some(part) } else { None }
    }

    pub(super) fn targets(&self) -> u8 {
        if let Self::Spread(targets) = self { *targets } else { 1 }
    }

    /// The word for it in a result.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Normal | Self::CalledShot(_) => "attack",
            Self::Strong => "strong",
            Self::Burst => "burst",
            Self::Spread(_) => "spread",
            Self::Bash => "bash",
            Self::Overwatch => "overwatch",
            Self::Manoeuvre(Manoeuvre::Disarm) => "disarm",
            Self::Manoeuvre(Manoeuvre::Break) => "break",
            Self::Manoeuvre(Manoeuvre::Trip) => "trip",
            Self::Manoeuvre(Manoeuvre::Grapple) => "grapple",
            Self::Manoeuvre(Manoeuvre::Precise) => "precise",
        }
    }
}

/// The attacker or the target.
#[derive(Clone, Debug)]
pub(super) struct Combatant {
    /// A species, a unit's name, or the position `column,row` of a unit.
    pub name: String,
    /// Where on the scenario's map it is to stand.
    pub at: Option<Coord>,
    pub order: Option<Order>,
    /// Each with how many times it is held.
    pub statuses: Vec<(String, u8)>,
}

/// One attack, whose exact odds [`Self::run`] works out. This is `hexfray odds`.
///
/// Two species meet on open ground. If either name is a unit's, or either is given a position, both are units on the
/// scenario's map, and its terrain and their neighbours count.
///
/// ```
/// use hexfray::rules::Stance;
/// use hexfray::study::odds::{AttackQuery, Circumstance};
///
/// let ford = hexfray::Scenario::load("scenarios/ford.ron")?;
/// let attack = AttackQuery::new(&ford, "wolf", "guard").stance(Stance::Defend);
/// let level = attack.run()?;
/// let downhill = attack.situation(Circumstance::HigherGround).run()?;
/// assert!(downhill.target.forecast.odds.hit > level.target.forecast.odds.hit);
/// println!("{}", downhill.to_text());
/// # Ok::<(), hexfray::study::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct AttackQuery {
    pub(super) scenario: Scenario,
    pub(super) attacker: Combatant,
    pub(super) target: Combatant,
    pub(super) key: BattleKey,
    pub(super) action: Action,
    pub(super) stance: Option<Stance>,
    pub(super) distance: Option<u32>,
    pub(super) weapon: Option<String>,
    pub(super) mode: Option<String>,
    pub(super) situations: Vec<Circumstance>,
    pub(super) parry: Option<u32>,
    pub(super) wear: Tenths,
    pub(super) moved: u32,
    pub(super) energy: Option<Energy>,
}

impl AttackQuery {
    /// An ordinary attack with the weapon in hand. Each name is a species, a unit's name, or a unit's position as
    /// `"column,row"`.
    pub fn new(scenario: &Scenario, attacker: &str, target: &str) -> Self {
        let combatant = |name: &str| Combatant { name: name.to_owned(), at: None, order: None, statuses: Vec::new() };
        Self {
            scenario: scenario.clone(),
            attacker: combatant(attacker),
            target: combatant(target),
            key: BattleKey { seed: 1, index: 0 },
            action: Action::Normal,
            stance: None,
            distance: None,
            weapon: None,
            mode: None,
            situations: Vec::new(),
            parry: None,
            wear: Tenths::ZERO,
            moved: 0,
            energy: None,
        }
    }

    /// The kind of attack.
    pub fn action(mut self, action: Action) -> Self {
        self.action = action;
        self
    }

    /// The target's stance; none by default.
    pub fn stance(mut self, stance: Stance) -> Self {
        self.stance = Some(stance);
        self
    }

    /// The hexes between two species, from 1 to 500. The default is 1, or 2 for a shot.
    pub fn distance(mut self, hexes: u32) -> Self {
        self.distance = Some(hexes);
        self
    }

    /// Any weapon of the scenario, in place of the one in hand.
    pub fn weapon(mut self, name: impl Into<String>) -> Self {
        self.weapon = Some(name.into());
        self
    }

    /// A mode of the weapon, by its surface or its number from 1.
    pub fn mode(mut self, name: impl Into<String>) -> Self {
        self.mode = Some(name.into());
        self
    }

    /// Adds a situation to those that the map gives.
    pub fn situation(mut self, situation: Circumstance) -> Self {
        self.situations.push(situation);
        self
    }

    /// The points, from 1 to 100, with which the target parries a melee attack.
    pub fn parry(mut self, points: u32) -> Self {
        self.parry = Some(points);
        self
    }

    /// What has been worn off the target's Defence, up to 100 points.
    pub fn wear(mut self, wear: Tenths) -> Self {
        self.wear = wear;
        self
    }

    /// The hexes, up to 1,000, that the attacker has moved in this turn: for a charge, and for Pace.
    pub fn moved(mut self, hexes: u32) -> Self {
        self.moved = hexes;
        self
    }

    /// The energy, up to 10,000, that the attacker has left: for Haste and Fatigue.
    pub fn energy(mut self, energy: Energy) -> Self {
        self.energy = Some(energy);
        self
    }

    /// The tactic of an attacking formation.
    pub fn attacker_order(mut self, order: Order) -> Self {
        self.attacker.order = Some(order);
        self
    }

    /// The tactic of a formation that is attacked.
    pub fn target_order(mut self, order: Order) -> Self {
        self.target.order = Some(order);
        self
    }

    /// Gives the attacker a status, so many times: 1, or up to its `stacks`.
    pub fn attacker_status(mut self, name: impl Into<String>, stacks: u8) -> Self {
        self.attacker.statuses.push((name.into(), stacks));
        self
    }

    /// Gives the target a status, so many times: 1, or up to its `stacks`.
    pub fn target_status(mut self, name: impl Into<String>, stacks: u8) -> Self {
        self.target.statuses.push((name.into(), stacks));
        self
    }

    /// Stands the attacker here on the scenario's map.
    pub fn attacker_at(mut self, at: Coord) -> Self {
        self.attacker.at = Some(at);
        self
    }

    /// Stands the target here on the scenario's map.
    pub fn target_at(mut self, at: Coord) -> Self {
        self.target.at = Some(at);
        self
    }

    /// The battle whose set-up and deployment are used; battle 0 of seed 1 by default.
    pub fn battle(mut self, key: BattleKey) -> Self {
        self.key = key;
        self
    }

    pub(super) fn check_ranges(&self) -> Result<(), Fault> {
        let spread = matches!(self.action, Action::Spread(_)).then(|| self.action.targets().into());
        let values = [
            ("the distance", self.distance.map(i64::from), 1..=500),
            ("the number of targets", spread, 2..=Targets::MOST as i64),
            ("the parry", self.parry.map(i64::from), 1..=100),
            ("the wear, in tenths,", Some(self.wear.0.into()), 0..=1_000),
            ("the number of hexes moved", Some(self.moved.into()), 0..=1_000),
            ("the energy", self.energy.map(|energy| energy.0.into()), 0..=10_000),
        ];
        for (name, value, range) in values {
            if let Some(value) = value.filter(|value| !range.contains(value)) {
                let hint = format!("give from {} to {}", range.start(), range.end());
                return Err(Fault::new(format!("{name} cannot be {value}")).hint(hint));
            }
        }
        Ok(())
    }

    /// Refuses what `rules.disable` has taken out of the game, since no battle could come to those odds.
    pub(super) fn check_allowed(&self, rules: &Ruleset) -> Result<(), Fault> {
        let has_stance = self.stance.is_some() || self.situations.contains(&Circumstance::PartialDodge);
        let is_asked = |kind: ActionKind| match kind {
            ActionKind::Tactics => self.attacker.order.or(self.target.order).is_some(),
            ActionKind::Manoeuvres => matches!(self.action, Action::Manoeuvre(_)),
            ActionKind::Parries => self.parry.is_some(),
            ActionKind::StrongAttacks => self.action == Action::Strong,
            ActionKind::Stances => has_stance,
        };
        match ActionKind::NAMES.into_iter().find(|&(_, kind)| is_asked(kind) && !rules.allows(kind)) {
            Some((name, _)) => Err(Fault::new(format!("this scenario has taken {name} out of the game"))
                .hint(format!("ask for the odds without them, or take {name} out of `rules.disable`"))),
            None => Ok(()),
        }
    }
}
