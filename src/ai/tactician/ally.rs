//! What a unit knows of each ally near it.

use crate::ai::lanes::{LANES, Lanes};
use crate::ai::ratings::Rating;
use crate::map::{Cell, Distances};
use crate::scenario::UnitId;

#[derive(Clone, Copy, Debug)]
pub(super) struct Ally<'s> {
    pub unit: UnitId,
    pub cell: Cell,
    pub extent: u32,
    pub rating: &'s Rating,
    /// How many times farther a blow takes it than its rating says, for its wounds, stance and tactic.
    pub frailty: f32,
    pub worth: f32,
    /// The share of its appeal to a foe that is a loss to the side.
    pub fading: f32,
    pub reach: u32,
    /// How far it can be counted on to come in a turn.
    pub speed: u32,
    /// Rises with the time until its next turn.
    pub wait: u16,
}

/// Up to four allies, a lane each.
#[derive(Clone, Copy, Debug)]
pub(super) struct Laggards<'a> {
    /// From its hex, as the unit that is choosing would go. A lane with no ally repeats the first.
    pub distances: [Distances<'a>; LANES],
    /// How far off a fight may be for it to join at once.
    pub span: Lanes,
    /// The turns that it takes for each movement point beyond that.
    pub slowness: Lanes,
    /// What one of its turns is worth; 0 if it cannot move.
    pub turn: Lanes,
}
