//! Lasting effects: what a status, a trait or a disadvantage does to a value while it applies.

use super::{Condition, ConditionSource, Filter, Quantity, Selector, SymbolTable};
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
pub(crate) enum Restriction {
    /// The whole turn is lost, and there are no counters.
    Turn,
    Move,
    Attack,
    Stance,
    Abilities,
    Items,
}

/// A lasting effect that a unit either is under or is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flag {
    /// It may aim hostile actions only at whoever gave the effect.
    Taunted,
    /// Attacks on it go to whoever gave the effect.
    Guarded,
    IgnoresZones,
    IgnoresOpportunity,
}

/// The values and the actions that some changes may bear on, so that the rest need not be asked about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ModifierMask {
    stats: u16,
    restrictions: u8,
    flags: u8,
}

impl ModifierMask {
    pub(crate) const ANY: Self = Self { stats: u16::MAX, restrictions: u8::MAX, flags: u8::MAX };

    pub(crate) fn with(self, modifiers: &[Modifier]) -> Self {
        modifiers.iter().fold(self, |mask, modifier| match modifier {
            Modifier::Add(stat, _) | Modifier::Multiply(stat, _) | Modifier::Set(stat, _) => {
                Self { stats: mask.stats | 1 << *stat as u8, ..mask }
            }
            Modifier::Forbid(restriction) => Self { restrictions: mask.restrictions | 1 << *restriction as u8, ..mask },
            Modifier::Flag(flag) => Self { flags: mask.flags | 1 << *flag as u8, ..mask },
            Modifier::If(_, modifiers) => mask.with(modifiers),
        })
    }

    #[inline(always)]
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            stats: self.stats | other.stats,
            restrictions: self.restrictions | other.restrictions,
            flags: self.flags | other.flags,
        }
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.stats == 0 && self.restrictions == 0 && self.flags == 0
    }

    #[inline(always)]
    pub(crate) fn may_change(self, stat: Stat) -> bool {
        self.stats & 1 << stat as u8 != 0
    }

    #[inline(always)]
    pub(crate) fn may_forbid(self, restriction: Restriction) -> bool {
        self.restrictions & 1 << restriction as u8 != 0
    }

    #[inline(always)]
    pub(crate) fn may_forbid_any(self) -> bool {
        self.restrictions != 0
    }

    #[inline(always)]
    pub(crate) fn may_have(self, flag: Flag) -> bool {
        self.flags & 1 << flag as u8 != 0
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Modifier {
    Add(Stat, Quantity),
    Multiply(Stat, f64),
    Set(Stat, Quantity),
    Forbid(Restriction),
    Flag(Flag),
    If(Condition, Vec<Self>),
}

impl Modifier {
    pub(crate) fn read(item: Item, names: &SymbolTable) -> Option<Self> {
        let form = item
            .variant("lasting effect", &["Add", "Multiply", "Set", "Forbid", "Taunted", "Guarded", "Ignore", "If"])?;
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
                let restrictions = [
                    ("Turn", Restriction::Turn),
                    ("Move", Restriction::Move),
                    ("Attack", Restriction::Attack),
                    ("Stance", Restriction::Stance),
                    ("Abilities", Restriction::Abilities),
                    ("Items", Restriction::Items),
                ];
                form.value("Move")?.choice("action", &restrictions).map(Self::Forbid)
            }
            "Taunted" => form.bare(Self::Flag(Flag::Taunted)),
            "Guarded" => form.bare(Self::Flag(Flag::Guarded)),
            "Ignore" => {
                let rules = [("ZoneOfControl", Flag::IgnoresZones), ("Opportunity", Flag::IgnoresOpportunity)];
                form.value("ZoneOfControl")?.choice("rule", &rules).map(Self::Flag)
            }
            _ => {
                let [when, modifiers] = form.values("Charging, [Add(Attack, 2)]")?;
                let modifiers = modifiers.each(|modifier| Self::read(modifier, names));
                Some(Self::If(Condition::read(when, names)?, modifiers))
            }
        }
    }

    /// What `value` of `stat` becomes under `modifiers`, in their order.
    pub(crate) fn apply(modifiers: &[Self], stat: Stat, value: Tenths, facts: &impl ConditionSource) -> Tenths {
        // Bounded, so that no pile of changes can overflow a ledger.
        let tenths = |tenths: f64| Tenths(tenths.round().clamp(-1e4, 1e4) as i32);
        modifiers.iter().fold(value, |value, modifier| match modifier {
            Self::Add(changed, amount) if *changed == stat => tenths(f64::from(value.0) + amount.value(facts) * 10.0),
            Self::Multiply(changed, factor) if *changed == stat => tenths(f64::from(value.0) * factor),
            Self::Set(changed, amount) if *changed == stat => tenths(amount.value(facts) * 10.0),
            Self::If(when, modifiers) if modifier.touches(stat) && when.holds(facts) => {
                Self::apply(modifiers, stat, value, facts)
            }
            _ => value,
        })
    }

    /// Whether `wanted`, a restriction or a flag, is among `modifiers` and in force.
    pub(crate) fn holds(modifiers: &[Self], wanted: &Self, facts: &impl ConditionSource) -> bool {
        modifiers.iter().any(|modifier| match modifier {
            Self::If(when, modifiers) => Self::holds(modifiers, wanted, facts) && when.holds(facts),
            _ => modifier == wanted,
        })
    }

    /// Whether any of `modifiers`, or any inside them, passes `test`.
    pub(crate) fn any(modifiers: &[Self], test: &impl Fn(&Self) -> bool) -> bool {
        modifiers
            .iter()
            .any(|modifier| test(modifier) || matches!(modifier, Self::If(_, inner) if Self::any(inner, test)))
    }

    /// Whether it matters who gave `modifiers`, as it does for a taunt or a guard.
    pub(crate) fn has_giver(modifiers: &[Self]) -> bool {
        Self::any(modifiers, &|modifier| matches!(modifier, Self::Flag(Flag::Taunted | Flag::Guarded)))
    }

    fn touches(&self, stat: Stat) -> bool {
        match self {
            Self::Add(changed, _) | Self::Multiply(changed, _) | Self::Set(changed, _) => *changed == stat,
            Self::If(_, modifiers) => modifiers.iter().any(|modifier| modifier.touches(stat)),
            Self::Forbid(_) | Self::Flag(_) => false,
        }
    }
}

/// Modifiers that a unit gives to those near it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Aura {
    pub radius: u32,
    /// As the bearer sees them.
    pub affects: Selector,
    /// A condition on the bearer.
    pub when: Condition,
    pub modifiers: Vec<Modifier>,
}

impl Aura {
    const WIDEST: u32 = 20;

    /// Reads `(radius: 2, affects: Allies, effects: [...])`.
    pub(crate) fn read(item: Item, names: &SymbolTable) -> Option<Self> {
        let mut fields = item.fields("aura");
        let radius = fields.whole("radius", 1..=Self::WIDEST).unwrap_or(1);
        let affects = fields.read("affects", |units| Selector::read(units, names));
        let modifiers = fields.require("effects")?.each(|modifier| Modifier::read(modifier, names));
        Some(Self {
            radius,
            affects: affects.unwrap_or(Selector(vec![Filter::Allies])),
            when: Condition::ALWAYS,
            modifiers,
        })
    }
}
