//! The state of a unit or an object, as plain data.

use arrayvec::ArrayVec;
use bevy_ecs::prelude::Component;
use serde::{Deserialize, Serialize};

use crate::battle::command::Action;
use crate::effect::{ItemId, StatusId, WeaponId};
use crate::map::{Cell, Coord, Direction};
use crate::rules::{Energy, Health, Order, Stance, Tactic, Tenths, Vitals};
use crate::scenario::{Definitions, Mode, UnitDef, UnitId};

/// Whether a unit is in the battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Presence {
    /// It has not come, and may never.
    #[default]
    Absent,
    /// It is on the map.
    Standing,
    /// A hero who is out, and whom healing would bring back.
    Dying,
    /// Dead, or destroyed.
    Dead,
    /// It left by the map's edge.
    Fled,
    /// A formation that has broken into individuals, or an object that is used up.
    Gone,
}

impl Presence {
    /// Whether it is dead or dying.
    pub fn is_lost(self) -> bool {
        matches!(self, Self::Dying | Self::Dead)
    }
}

/// Where a unit is, and in what shape.
#[derive(Clone, Copy, Debug, Default, Component)]
pub(crate) struct Placement {
    /// Its anchor; once it has left the map, where that last was.
    pub cell: Cell,
    pub presence: Presence,
    /// Which of its roster entry's forms it has.
    pub variant: u8,
}

/// Health and hero points. The wrapper keeps Bevy out of `rules`.
#[derive(Clone, Copy, Debug, Component)]
pub(crate) struct UnitVitals(pub Vitals);

impl Default for UnitVitals {
    fn default() -> Self {
        Self(Vitals { health: Health::points(1, 1), hero_points: 0 })
    }
}

#[derive(Clone, Copy, Debug, Default, Component, PartialEq, Eq)]
pub(crate) struct Stamina {
    pub energy: Energy,
    /// It reached 0, and loses its next turn.
    pub exhausted: bool,
    pub stance: Option<Stance>,
    /// Turns left off balance, after a natural 2.
    pub off_balance: u8,
}

/// The weapon that it holds, and how.
#[derive(Clone, Copy, Debug, Component, PartialEq, Eq, Hash)]
pub(crate) struct EquippedWeapon {
    pub weapon: WeaponId,
    pub mode: u8,
}

impl EquippedWeapon {
    pub(crate) const fn new(weapon: WeaponId) -> Self {
        Self { weapon, mode: 0 }
    }

    /// The weapon and the mode, in the lowest 24 bits.
    #[inline(always)]
    pub(crate) fn bits(self) -> u32 {
        u32::from(self.weapon.0) | u32::from(self.mode) << 16
    }

    #[inline(always)]
    pub(super) fn mode_in(self, defs: &Definitions) -> &Mode {
        &defs.weapons[self.weapon.index()].modes[usize::from(self.mode)]
    }
}

impl Default for EquippedWeapon {
    fn default() -> Self {
        Self::new(WeaponId(0))
    }
}

#[derive(Clone, Copy, Debug, Default, Component, PartialEq, Eq)]
pub(crate) struct Initiative {
    /// None until it joins.
    pub score: Option<i16>,
    /// Settles the last tie.
    pub coin: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CarriedWeapon {
    pub weapon: WeaponId,
    /// The attacks left in it, if they are counted.
    pub uses: Option<u16>,
}

/// What a unit carries, with the uses, points, mana and cooldowns that are left.
#[derive(Clone, Debug, Default, Component, PartialEq, Eq)]
pub(crate) struct Inventory {
    /// The one in hand among them.
    pub weapons: ArrayVec<CarriedWeapon, { UnitDef::MAX_ARMS }>,
    pub dropped: ArrayVec<(CarriedWeapon, Coord), { UnitDef::MAX_ARMS }>,
    /// Points; 0 once it is gone.
    pub shield: u16,
    /// Points by part, where the armour has any.
    pub armour: [u16; UnitDef::MAX_PARTS],
    pub belt: ArrayVec<ItemId, { UnitDef::MAX_ITEMS }>,
    pub pack: ArrayVec<ItemId, { UnitDef::MAX_ITEMS }>,
    pub mana: u16,
    /// By ability: the starts of its own turns that must pass before the next use.
    pub cooldowns: [u8; UnitDef::MAX_ABILITIES],
}

impl Inventory {
    pub(in crate::battle) fn new(def: &UnitDef, defs: &Definitions) -> Self {
        let armour = |part: usize| def.parts.get(part)?.armour.as_ref()?.points;
        Self {
            weapons: def
                .weapons
                .iter()
                .map(|&weapon| CarriedWeapon { weapon, uses: defs.weapons[weapon.index()].uses })
                .collect(),
            shield: def.shield.as_ref().map_or(0, |shield| shield.points),
            armour: std::array::from_fn(|part| armour(part).unwrap_or(0)),
            belt: def.belt.iter().copied().collect(),
            pack: def.pack.iter().copied().collect(),
            mana: def.mana,
            ..Self::default()
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ActiveStatus {
    pub status: StatusId,
    pub rounds: Option<u16>,
    pub source: UnitId,
    /// It began in its bearer's present turn, which therefore does not count.
    pub fresh: bool,
    /// How many times it has added up, from 1.
    pub stacks: u8,
}

#[derive(Clone, Debug, Default, Component, PartialEq, Eq)]
pub(crate) struct Statuses(pub ArrayVec<ActiveStatus, { UnitDef::MAX_STATUSES }>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grapple {
    pub other: UnitId,
    /// Whether it holds, and is not held.
    pub holds: bool,
    pub rounds: u16,
}

/// Facing, declarations, grapples and awareness.
#[derive(Clone, Copy, Debug, Default, Component, PartialEq, Eq)]
pub(crate) struct CombatState {
    pub facing: Direction,
    pub wear: Tenths,
    pub parry: Option<(UnitId, u8)>,
    /// For this round.
    pub tactic: Tactic,
    /// For every round after it.
    pub next_tactic: Tactic,
    pub order: Option<Order>,
    pub grapple: Option<Grapple>,
    pub unaware: bool,
    /// A bit for each alliance that has not found it.
    pub hidden_from: u16,
    /// It is on overwatch.
    pub is_watching: bool,
    /// The last round in which it put its turn off, or 0.
    pub delayed_in: u16,
    /// The last round in which it struck an enemy that walked away, or 0.
    pub opportunity_in: u16,
}

/// A unit's totals for the battle. Damage is in points; a wound counts as its category's.
#[derive(Clone, Copy, Debug, Default, Component, PartialEq, Eq)]
pub(crate) struct UnitStats {
    /// Lost ones too.
    pub turns: u32,
    /// Turns in which it could act and did nothing of use.
    pub idle_turns: u32,
    pub blows: u32,
    pub hits: u32,
    pub kills: u32,
    pub dealt: u32,
    pub taken: u32,
    /// By [`Action`].
    pub actions: [u32; Action::ALL.len()],
}

/// Adds to a tally, which a damaged save may have left anywhere.
#[inline]
pub(in crate::battle) fn count(tally: &mut u32, more: u32) {
    *tally = tally.saturating_add(more);
}
