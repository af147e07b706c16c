//! Masks of the rules that a unit or a scenario can call on, so that a battle pays only for what it uses.
//!
//! A mask may skip work, and may never change a result: with every bit set, each battle goes exactly the same.

use std::ops::BitOr;

/// A set of kinds of rule. Each bit guards the code that only a unit or a scenario with it can need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Features(u32);

impl Features {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(u32::MAX);

    /// A weapon that is more than a one-handed blow in melee, or that has bonuses.
    pub(crate) const WEAPON: Self = Self(1);
    /// A choice of weapons or modes, or a weapon that is used up.
    pub(crate) const ARSENAL: Self = Self(1 << 1);
    /// A shield, a second weapon, a mount, parts of the body, or armour that does more than soften a blow.
    pub(crate) const GEAR: Self = Self(1 << 2);
    /// Resistances, immunities, talents or flight; or it is a formation or an object.
    pub(crate) const BODY: Self = Self(1 << 3);
    /// Traits or zones that modify values or forbid actions.
    pub(crate) const MODIFIERS: Self = Self(1 << 4);
    /// Effects that something sets off, such as a hit or a fall.
    pub(crate) const TRIGGERS: Self = Self(1 << 5);
    pub(crate) const ABILITIES: Self = Self(1 << 6);
    pub(crate) const STATUSES: Self = Self(1 << 7);

    pub(crate) const MODULES: Self = Self(1 << 8);
    /// Terrain that hinders a blow.
    pub(crate) const QUARTERS: Self = Self(1 << 9);
    /// Defence can be worn down.
    pub(crate) const WEAR: Self = Self(1 << 10);
    pub(crate) const OBJECTS: Self = Self(1 << 11);
    /// A side may not know where something is.
    pub(crate) const HIDING: Self = Self(1 << 12);
    pub(crate) const UNAWARE: Self = Self(1 << 13);
    /// Triggers that are reactions, or statuses that end on an occasion.
    pub(crate) const REACTIONS: Self = Self(1 << 14);
    pub(crate) const AURAS: Self = Self(1 << 15);
    pub(crate) const GUARDS: Self = Self(1 << 16);
    /// Taunts, or actions that are disabled.
    pub(crate) const LIMITS: Self = Self(1 << 17);
    pub(crate) const MARKS: Self = Self(1 << 18);
    /// Something besides a trap may happen in the course of a move.
    pub(crate) const STEPS: Self = Self(1 << 19);
    /// Someone listens to the battle. No unit or scenario has it.
    pub(crate) const LISTENER: Self = Self(1 << 20);

    /// The bits that hold for a whole scenario as soon as one unit has them.
    pub(super) const SHARED: Self = Self::union(&[Self::WEAR, Self::OBJECTS, Self::HIDING, Self::UNAWARE]);
    /// The bits that can give an attack a line that depends on its place.
    pub(crate) const PLACE: Self =
        Self::union(&[Self::WEAPON, Self::BODY, Self::MODULES, Self::QUARTERS, Self::OBJECTS]);
    /// The bits that can give an attack any line.
    pub(crate) const LEDGER: Self =
        Self::union(&[Self::PLACE, Self::SHARED, Self::GEAR, Self::MODIFIERS, Self::STATUSES]);
    /// The bits that can make a blow do more than wound.
    pub(crate) const AFTERMATH: Self =
        Self::union(&[Self::GEAR, Self::BODY, Self::TRIGGERS, Self::MODULES, Self::REACTIONS]);

    const fn union(sets: &[Self]) -> Self {
        match sets {
            [] => Self::NONE,
            [first, rest @ ..] => Self(first.0 | Self::union(rest).0),
        }
    }

    /// Whether it has any bit of `other`.
    #[inline(always)]
    pub(crate) fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub(crate) fn only(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    pub(crate) fn when(self, applies: bool) -> Self {
        if applies { self } else { Self::NONE }
    }

    /// Calls `work`, which the compiler builds twice: in line for an empty set, with every guarded block dropped, and
    /// out of line for any other.
    #[inline(always)]
    pub(crate) fn specialise<T>(self, work: impl FnOnce(Self) -> T) -> T {
        #[inline(never)]
        fn in_general<T>(features: Features, work: impl FnOnce(Features) -> T) -> T {
            work(features)
        }
        if self == Self::NONE { work(Self::NONE) } else { in_general(self, work) }
    }
}

impl BitOr for Features {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
