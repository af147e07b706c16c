//! Lasting effects: what a status, a trait or a disadvantage does to a value while it applies.

use super::{Condition, Facts, Glossary, Quantity};
use crate::document::Item;
use crate::rules::Tenths;

/// A value that can be changed. All are counted in points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stat {
    Attack,
    Defence,
    Aim,
    Evasion,
    /// The damage roll.
    Might,
    Resistance,
    Will,
    Toughness,
    /// The opposed check of a manoeuvre.
    Opposed,
    /// What a miss wears the target by.
    Wear,
    Penetration,
    Speed,
    Initiative,
}

impl Stat {
    pub(crate) fn read(item: Item) -> Option<Self> {
        let names = [
            ("Attack", Self::Attack),
            ("Defence", Self::Defence),
            ("Aim", Self::Aim),
            ("Evasion", Self::Evasion),
            ("Might", Self::Might),
            ("Damage", Self::Might),
            ("Resistance", Self::Resistance),
            ("Will", Self::Will),
            ("Toughness", Self::Toughness),
            ("Opposed", Self::Opposed),
            ("Wear", Self::Wear),
            ("Penetration", Self::Penetration),
            ("Speed", Self::Speed),
            ("Initiative", Self::Initiative),
        ];
        item.choice("value", &names)
    }
}

/// What can be forbidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ban {
    /// The whole turn is lost, and there are no counters.
    Turn,
    Move,
    Attack,
    Stance,
    Abilities,
    Items,
}

/// The values and the actions that some changes may bear on, so that the rest need not be asked about.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sway {
    stats: u16,
    bans: u8,
}

impl Sway {
    pub(crate) const ANY: Self = Self { stats: u16::MAX, bans: u8::MAX };

    pub(crate) fn with(self, changes: &[Change]) -> Self {
        changes.iter().fold(self, |sway, change| match change {
            Change::Add(stat, _) | Change::Multiply(stat, _) | Change::Set(stat, _) => {
                Self { stats: sway.stats | 1 << *stat as u8, ..sway }
            }
            Change::Forbid(ban) => Self { bans: sway.bans | 1 << *ban as u8, ..sway },
            Change::If(_, changes) => sway.with(changes),
        })
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.stats == 0 && self.bans == 0
    }

    #[inline(always)]
    pub(crate) fn may_change(self, stat: Stat) -> bool {
        self.stats & 1 << stat as u8 != 0
    }

    #[inline(always)]
    pub(crate) fn may_forbid(self, ban: Ban) -> bool {
        self.bans & 1 << ban as u8 != 0
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    Add(Stat, Quantity),
    Multiply(Stat, f64),
    Set(Stat, Quantity),
    Forbid(Ban),
    If(Condition, Vec<Self>),
}

impl Change {
    pub(crate) fn read(item: Item, names: &Glossary) -> Option<Self> {
        let form = item.variant("lasting effect", &["Add", "Multiply", "Set", "Forbid", "If"])?;
        match form.tag {
            "Add" | "Set" => {
                let [stat, amount] = form.values("Attack, 2")?;
                let (stat, amount) = Stat::read(stat).zip(Quantity::read(amount, names))?;
                Some(if form.tag == "Add" { Self::Add(stat, amount) } else { Self::Set(stat, amount) })
            }
            "Multiply" => {
                let [stat, factor] = form.values("Wear, 2")?;
                Stat::read(stat).zip(factor.number(0.0..=100.0)).map(|(stat, factor)| Self::Multiply(stat, factor))
            }
            "Forbid" => {
                let bans = [
                    ("Turn", Ban::Turn),
                    ("Move", Ban::Move),
                    ("Attack", Ban::Attack),
                    ("Stance", Ban::Stance),
                    ("Abilities", Ban::Abilities),
                    ("Items", Ban::Items),
                ];
                form.value("Move")?.choice("action", &bans).map(Self::Forbid)
            }
            _ => {
                let [when, changes] = form.values("Charging, [Add(Attack, 2)]")?;
                let changes = changes.each(|change| Self::read(change, names));
                Some(Self::If(Condition::read(when, names)?, changes))
            }
        }
    }

    /// What `value` of `stat` becomes under `changes`, in their order.
    pub(crate) fn apply(changes: &[Self], stat: Stat, value: Tenths, facts: &impl Facts) -> Tenths {
        // Bounded, so that no pile of changes can overflow a ledger.
        let tenths = |tenths: f64| Tenths(tenths.round().clamp(-1e4, 1e4) as i32);
        changes.iter().fold(value, |value, change| match change {
            Self::Add(changed, amount) if *changed == stat => tenths(f64::from(value.0) + amount.value(facts) * 10.0),
            Self::Multiply(changed, factor) if *changed == stat => tenths(f64::from(value.0) * factor),
            Self::Set(changed, amount) if *changed == stat => tenths(amount.value(facts) * 10.0),
            Self::If(when, changes) if change.touches(stat) && when.holds(facts) => {
                Self::apply(changes, stat, value, facts)
            }
            _ => value,
        })
    }

    pub(crate) fn forbid(changes: &[Self], ban: Ban, facts: &impl Facts) -> bool {
        changes.iter().any(|change| match change {
            Self::Forbid(banned) => *banned == ban,
            Self::If(when, changes) => Self::forbid(changes, ban, facts) && when.holds(facts),
            _ => false,
        })
    }

    fn touches(&self, stat: Stat) -> bool {
        match self {
            Self::Add(changed, _) | Self::Multiply(changed, _) | Self::Set(changed, _) => *changed == stat,
            Self::If(_, changes) => changes.iter().any(|change| change.touches(stat)),
            Self::Forbid(_) => false,
        }
    }
}
