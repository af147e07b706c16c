//! What a scenario defines besides its creatures: arms, statuses, abilities, items and clouds.

use std::ops::Deref;
use std::sync::Arc;

use super::features::Features;
use crate::effect::{
    Aura, Condition, DamageTypeId, Effect, Modifier, ModifierMask, Occasion, Stat, StatusId, Triggers, WeaponId,
};
use crate::rules::{Armour, Bands, Energy, Grip, Label, Percent, Specialty, StatusKind, Tenths, Weapon};

/// Each list is in the order of its ids.
#[derive(Clone, Debug)]
pub(crate) struct Definitions {
    pub weapons: Vec<WeaponSpec>,
    pub statuses: Vec<Status>,
    pub abilities: Vec<AbilityDef>,
    pub items: Vec<AbilityDef>,
    pub clouds: Vec<Cloud>,
    /// Every `Delayed` effect, so that a marked hex can name one by its index.
    pub delayed: Vec<DelayedEffects>,
    /// Lowest first.
    pub criticals: Vec<Critical>,
    /// What a unit with empty hands fights with.
    pub unarmed: WeaponId,
    /// What a shield is as a weapon.
    pub bash: WeaponId,
}

impl Definitions {
    /// The status that the rules give for a status kind.
    pub(crate) fn status_for(&self, status_kind: StatusKind) -> Option<StatusId> {
        self.statuses
            .iter()
            .position(|status| status.status_kind == Some(status_kind))
            .map(|index| StatusId(index as u16))
    }

    /// The place in the table of the row for a total. A total below the first row is in it.
    pub(crate) fn critical_row(&self, total: i32) -> Option<usize> {
        let reached = self.criticals.partition_point(|row| row.from <= total);
        (!self.criticals.is_empty()).then(|| reached.saturating_sub(1))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WeaponSpec {
    pub name: String,
    /// At least one; the first is primary.
    pub modes: Vec<Mode>,
    /// How many attacks it is good for, if not any number.
    pub uses: Option<u16>,
}

/// One way to use a weapon.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mode {
    pub weapon: Weapon,
    pub surface: String,
    pub kind: Option<DamageTypeId>,
    /// False for a weapon that only parries.
    pub strikes: bool,
    pub bands: Bands,
    pub lobbed: bool,
    /// The most targets that it may be spread over; 1 for most weapons.
    pub burst: u8,
    /// The radius of its blast.
    pub blast: Option<u32>,
    pub scatter: bool,
    pub traits: Vec<Arc<Trait>>,
}

impl Mode {
    pub(super) fn features(&self) -> Features {
        let weapon = &self.weapon;
        let is_simple = (self.strikes && !self.scatter && self.burst == 1 && self.blast.is_none())
            && (!weapon.is_ranged() && !self.lobbed && weapon.grip == Grip::OneHand)
            && [weapon.attack, weapon.defence, weapon.might] == [Tenths::ZERO; 3];
        self.traits.iter().fold(Features::WEAPON.when(!is_simple), |all, known| all | known.features())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ArmourSpec {
    pub name: String,
    pub armour: Armour,
    pub resistance: Vec<(DamageTypeId, Tenths)>,
    /// What it takes off Evasion.
    pub burden: Tenths,
    /// What it takes off speed.
    pub slows: u32,
    /// None if it never wears out.
    pub points: Option<u16>,
}

impl ArmourSpec {
    /// Whether it does more than take steps off a blow.
    pub(super) fn is_special(&self) -> bool {
        !self.resistance.is_empty() || self.burden != Tenths::ZERO || self.slows > 0 || self.points.is_some()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shield {
    pub name: String,
    pub bonus: Tenths,
    pub block: Percent,
    pub points: u16,
    pub bashes: bool,
}

/// Modifiers and triggers that go with a weapon, a creature, a place or a status, under one name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trait {
    pub label: Label,
    pub modifiers: Vec<Modifier>,
    pub triggers: Triggers,
    pub aura: Option<Aura>,
}

impl Trait {
    pub(super) fn empty(label: Label) -> Self {
        Self { label, modifiers: Vec::new(), triggers: Triggers::default(), aura: None }
    }

    pub(super) fn features(&self) -> Features {
        Features::MODIFIERS.when(!ModifierMask::default().with(&self.modifiers).is_empty())
            | Features::TRIGGERS.when(!self.triggers.0.is_empty())
            | Features::AURAS.when(self.aura.is_some())
    }
}

/// A trait that comes and goes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Status {
    pub effects: Trait,
    /// Of its modifiers.
    pub mask: ModifierMask,
    /// In its bearer's turns; none if it lasts until something ends it.
    pub rounds: Option<u16>,
    pub status_kind: Option<StatusKind>,
    /// How many times it can add up.
    pub stacks: u8,
    pub ends_on: Vec<Occasion>,
}

impl Deref for Status {
    type Target = Trait;

    #[inline]
    fn deref(&self) -> &Trait {
        &self.effects
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DelayedEffects {
    /// Of the ability, the trait or whatever else has them.
    pub name: String,
    pub effects: Arc<[Effect]>,
}

/// An ability, or what an item does.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct AbilityDef {
    pub name: String,
    pub energy: Energy,
    pub mana: u16,
    /// None for anywhere, seen or not.
    pub range: Option<u32>,
    pub aim: Aim,
    pub area: Extent,
    /// The turns after this one in which it cannot be used.
    pub cooldown: u8,
    pub ends_turn: bool,
    /// The user's specialty, and the value of each target that it must reach.
    pub check: Option<(Specialty, Stat)>,
    pub when: Condition,
    pub effects: Vec<Effect>,
}

/// The hexes that an ability takes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    /// Round what it is aimed at.
    Radius(u32),
    /// So long, from its user toward what it is aimed at.
    Line(u32),
    Cone(u32),
}

impl Extent {
    /// Only what it is aimed at.
    pub(crate) const NONE: Self = Self::Radius(0);

    pub(crate) fn size(self) -> u32 {
        let (Self::Radius(size) | Self::Line(size) | Self::Cone(size)) = self;
        size
    }
}

/// What an ability is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    Me,
    /// Itself included.
    Ally,
    Enemy,
    Hex,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cloud {
    pub name: String,
    pub radius: u32,
    pub rounds: u16,
    pub blocks_sight: bool,
    /// Apply to everyone in it when a round ends.
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Critical {
    pub from: i32,
    pub name: String,
    pub effects: Vec<Effect>,
}
