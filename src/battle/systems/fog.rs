//! In fog a route is planned on what the side knows. While it is, the hexes of unseen units count as free.

use super::context::TurnContext;
use crate::scenario::UnitId;

impl TurnContext<'_> {
    /// [`Self::restore_unseen`] must follow before anything changes the battle.
    #[inline(always)]
    pub(in crate::battle) fn lift_unseen(&mut self, unit: UnitId) {
        if self.scenario.plans_blind && self.scratch.unseen.is_empty() {
            self.lift(unit);
        }
    }

    #[inline(never)]
    fn lift(&mut self, unit: UnitId) {
        let view = self.state.view();
        let is_unseen = |&other: &UnitId| view.variant(other).blocks() && !view.knows(view.alliance(unit), other);
        self.scratch.unseen.extend(view.enemies(unit).iter().chain(&view.spatial.objects).copied().filter(is_unseen));
        for &other in &self.scratch.unseen {
            let body = self.state.body(other);
            self.state.spatial.obstacles.release(body);
        }
    }

    #[inline(always)]
    pub(in crate::battle) fn restore_unseen(&mut self) {
        while let Some(other) = self.scratch.unseen.pop() {
            let body = self.body(other);
            self.spatial.obstacles.hold(body, other.occupant());
        }
    }
}
