//! The state of a unit or an object, as plain data.

use arrayvec::ArrayVec;
use bevy_ecs::component::Component;
use serde::{Deserialize, Serialize};

use super::Action;
use crate::board::{Cell, Coord, Direction};
use crate::logic::{ItemId, StatusId, WeaponId};
use crate::rules::{Energy, Health, Order, Stance, Tactic, Tenths, Vitals};
use crate::scenario::{Lore, Profile, UnitId};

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

#[derive(Clone, Copy, Debug, Default, Component)]
pub(crate) struct Station {
    /// Its anchor; once it has left the map, where that last was.
    pub cell: Cell,
    pub presence: Presence,
    /// Which of its slot's forms it has.
    pub form: u8,
}

#[derive(Clone, Copy, Debug, Component)]
pub(crate) struct Life(pub Vitals);

impl Default for Life {
    fn default() -> Self {
        Self(Vitals { health: Health::points(1, 1), hero_points: 0 })
    }
}

#[derive(Clone, Copy, Debug, Default, Component, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Poise {
    pub energy: Energy,
    /// It reached 0, and loses its next turn.
    pub exhausted: bool,
    pub stance: Option<Stance>,
    /// The ends of its own turns that a natural 2 still has to last through.
    pub off_balance: u8,
}

/// The weapon that it holds, and how.
#[derive(Clone, Copy, Debug, Component, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Hand {
    pub weapon: WeaponId,
    pub mode: u8,
}

impl Hand {
    pub(crate) const fn new(weapon: WeaponId) -> Self {
        Self { weapon, mode: 0 }
    }
}

impl Default for Hand {
    fn default() -> Self {
        Self::new(WeaponId(0))
    }
}

#[derive(Clone, Copy, Debug, Default, Component, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Initiative {
    /// None until it joins.
    pub score: Option<i16>,
    /// Settles the last tie.
    pub coin: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Arm {
    pub weapon: WeaponId,
    /// The attacks left in it, if they are counted.
    pub uses: Option<u16>,
}

/// What it carries, and what is left of it.
#[derive(Clone, Debug, Default, Component, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Kit {
    /// The one in hand among them.
    pub arms: ArrayVec<Arm, { Profile::MOST_ARMS }>,
    pub dropped: ArrayVec<(Arm, Coord), { Profile::MOST_ARMS }>,
    /// Points; 0 once it is gone.
    pub shield: u16,
    /// Points by part, where the armour has any.
    pub armour: [u16; Profile::MOST_PARTS],
    pub belt: ArrayVec<ItemId, { Profile::MOST_ITEMS }>,
    pub pack: ArrayVec<ItemId, { Profile::MOST_ITEMS }>,
    pub mana: u16,
    /// By ability: the starts of its own turns that must pass before the next use.
    pub cooldowns: [u8; Profile::MOST_ABILITIES],
}

impl Kit {
    pub(super) fn new(profile: &Profile, lore: &Lore) -> Self {
        let armour = |part: usize| profile.parts.get(part)?.armour.as_ref()?.points;
        Self {
            arms: profile.arms.iter().map(|&weapon| Arm { weapon, uses: lore.weapons[weapon.index()].uses }).collect(),
            shield: profile.shield.as_ref().map_or(0, |shield| shield.points),
            armour: std::array::from_fn(|part| armour(part).unwrap_or(0)),
            belt: profile.belt.iter().copied().collect(),
            pack: profile.pack.iter().copied().collect(),
            mana: profile.mana,
            ..Self::default()
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Affliction {
    pub status: StatusId,
    pub rounds: Option<u16>,
    pub source: UnitId,
    /// It began in its bearer's present turn, which therefore does not count.
    pub fresh: bool,
}

#[derive(Clone, Debug, Default, Component, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Statuses(pub ArrayVec<Affliction, { Profile::MOST_STATUSES }>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Grapple {
    pub other: UnitId,
    /// Whether it holds, and is not held.
    pub holds: bool,
    pub rounds: u16,
}

/// How it stands toward the others.
#[derive(Clone, Copy, Debug, Default, Component, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Bearing {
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
}

/// What it has done and suffered. Damage is in points; a wound counts as its category's.
#[derive(Clone, Copy, Debug, Default, Component, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Deeds {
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
pub(super) fn count(tally: &mut u32, more: u32) {
    *tally = tally.saturating_add(more);
}
