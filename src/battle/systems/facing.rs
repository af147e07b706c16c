//! Which way a unit faces, with the Facing module.

use super::context::TurnContext;
use crate::map::{Body, TieBreaker};
use crate::rules::Module;
use crate::scenario::UnitId;

impl TurnContext<'_> {
    pub(super) fn face_nearest(&mut self, unit: UnitId) {
        let view = &self.state.view();
        let foes = view.foes(unit).map(|foe| (foe, view.gap(unit, foe)));
        if let Some((foe, _)) = TieBreaker::least(&mut self.rngs[unit.index()].tie_break, foes) {
            self.face(unit, self.body(foe));
        }
    }

    /// Turns a unit toward something, unless it faces it already.
    pub(super) fn face(&mut self, unit: UnitId, what: Body) {
        let facing = self.view().combat_state(unit).facing;
        let is_first = self.round.number == 0;
        let directions = self
            .board()
            .directions(self.body(unit), what)
            .map(|direction| (direction, is_first || direction != facing));
        if let Some((direction, _)) = TieBreaker::least(&mut self.dice(unit).tie_break, directions) {
            self.combat_states[unit.index()].facing = direction;
        }
    }

    pub(super) fn face_the_enemy(&mut self, unit: UnitId) {
        if self.view().has(Module::Facing) && self.is_standing(unit) && self.variant(unit).facing.is_none() {
            self.face_nearest(unit);
        }
    }
}
