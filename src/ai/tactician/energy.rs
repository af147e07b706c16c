//! What energy is worth.

use super::assessment::Assessment;
use crate::rules::Energy;
use crate::scenario::Weight;

impl Assessment<'_, '_> {
    /// What spending energy costs: next to nothing while there is plenty, and a share of a turn of rest
    /// as it runs out.
    #[inline(always)]
    pub(super) fn price(&self, spent: Energy) -> f32 {
        self.worth_of(self.energy, spent)
    }

    /// What the last `spent` of `has` energy is worth.
    #[inline(always)]
    pub(super) fn worth_of(&self, has: Energy, spent: Energy) -> f32 {
        let (spent, need) = (spent.0 as f32, self.posture.need);
        let left = (has.0 as f32 - 0.5 * spent).max(0.0);
        let scarcity = need * need / (need * need + left * left + 1e-3);
        let weight = self.weights.of(Weight::Energy) + self.weights.of(Weight::Scarcity) * scarcity * scarcity;
        self.energy_price * spent * weight
    }
}
