//! What a unit plays for, besides the fight.

use arrayvec::ArrayVec;

use crate::effect::ZoneId;
use crate::map::Cell;
use crate::scenario::UnitId;

/// What the objectives ask of one unit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mission {
    /// Where it should be, and what each movement point short of that costs, as a share of a turn.
    pub post: Option<(Post, f32)>,
    /// The enemy that it should go for, whoever else is nearer.
    pub quarry: Option<UnitId>,
    /// Time is on its side, so the enemy must come to it.
    pub is_patient: bool,
    pub caution: f32,
    pub haste: f32,
    /// The rounds until an objective decides the battle.
    pub rounds_left: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Post {
    Zone(ZoneId),
    /// The edge of the map, to flee from.
    Edge,
    /// Beside an ally.
    Escort(UnitId),
}

impl Default for Mission {
    fn default() -> Self {
        Self { post: None, quarry: None, is_patient: false, caution: 1.0, haste: 1.0, rounds_left: f32::MAX }
    }
}

/// Somewhere that the mission draws a unit to.
#[derive(Debug)]
pub(super) struct MoveGoal {
    /// The nearest few hexes of it.
    pub hexes: ArrayVec<Cell, 13>,
    pub reach: u32,
    pub zone: Option<ZoneId>,
    /// What each movement point short of it costs.
    pub pull: f32,
    /// How much more the true route costs than bare terrain suggests.
    pub detour: u32,
}
