//! The stances that a unit could take.

use arrayvec::ArrayVec;

use super::foe::MAX_FOURS;
use crate::ai::lanes::Lanes;
use crate::rules::{Energy, Stance};

/// What is the same of a unit's stances at every place.
#[derive(Debug, Default)]
pub(super) struct Stances {
    /// Those that it may take, and that could be its best.
    pub options: ArrayVec<StanceOption, 2>,
    /// The chance that a foe with no other target attacks, however well the unit is guarded.
    pub boldness: f32,
    /// The chance of a counter, what its energy is worth, and how many times its gain counts.
    pub counter_chance: f32,
    pub counter_price: f32,
    pub counter_worth: f32,
}

#[derive(Debug)]
pub(super) struct StanceOption {
    pub stance: Stance,
    pub cost: Energy,
    /// What is left of each foe's attack.
    pub left: [Lanes; MAX_FOURS],
}
