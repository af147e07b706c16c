//! A first glance at a unit.

use crate::ai::analysis::ScenarioAnalysis;
use crate::ai::ratings::{Rating, resilience};
use crate::battle::BattleView;
use crate::scenario::{Mode, UnitId, UnitVariant};

/// What is looked up of each unit that a decision heeds, so that it is looked up once.
#[derive(Clone, Copy, Debug)]
pub(super) struct Glance<'s, 'a> {
    pub unit: UnitId,
    pub variant: &'a UnitVariant,
    pub mode: &'a Mode,
    pub rating: &'s Rating,
    /// Its resilience.
    pub left: f32,
    /// How far it strikes.
    pub reach: u32,
    pub is_unaware: bool,
}

impl<'s, 'a> Glance<'s, 'a> {
    #[inline(always)]
    pub(super) fn new(unit: UnitId, view: &BattleView<'a>, analysis: &'s ScenarioAnalysis) -> Self {
        let (variant, mode, rating) = (view.variant(unit), view.held(unit), analysis.ratings.of(unit, view));
        // Its abilities count, if they are its strength and it has the mana.
        let has_mana = |_: &u32| variant.mana == 0 || view.inventory(unit).mana > 1;
        let reach = mode.weapon.reach.max(rating.spell_range.filter(has_mana).unwrap_or(0));
        let (left, is_unaware) = (resilience(view.vitals(unit)), view.combat_state(unit).unaware);
        Self { unit, variant, mode, rating, left, reach, is_unaware }
    }
}
