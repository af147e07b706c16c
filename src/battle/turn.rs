//! The start and the end of a unit's turn.

use super::Event;
use super::clock::{Phase, TurnState};
use super::components::count;
use super::field::TurnContext;
use crate::effect::Restriction;
use crate::rules::Module;
use crate::scenario::UnitId;

impl TurnContext<'_> {
    /// The unit that is to choose, after any turns that are lost; none when the round's turns are over.
    #[inline]
    pub(super) fn next_to_choose(&mut self) -> Option<UnitId> {
        loop {
            if let Some(turn) = &self.clock.turn {
                return Some(turn.unit);
            }
            let Some(&unit) = self.clock.order.get(self.clock.next) else {
                self.clock.phase = Phase::Closing;
                return None;
            };
            self.clock.next += 1;
            if self.is_standing(unit) {
                self.begin_turn(unit);
            }
        }
    }

    #[inline]
    fn begin_turn(&mut self, unit: UnitId) {
        self.clock.turn = Some(TurnState { unit, ..TurnState::FRESH });
        count(&mut self.stats[unit.index()].turns, 1);
        self.staminas[unit.index()].stance = None;
        self.emit(|_| Event::TurnBegan { unit });
        if self.is_intricate() {
            self.begin_intricate_turn(unit);
        }
        let exhausted = std::mem::take(&mut self.staminas[unit.index()].exhausted);
        if !self.is_standing(unit) {
            self.end_turn(unit);
        } else if exhausted || self.is_restricted(unit, Restriction::Turn) {
            self.emit(|_| Event::TurnLost { unit, exhausted });
            if exhausted {
                self.rest(unit);
            }
            self.end_turn(unit);
        }
        self.emit_updates();
    }

    #[inline(never)]
    fn begin_intricate_turn(&mut self, unit: UnitId) {
        let combat = &mut self.combat_states[unit.index()];
        (combat.parry, combat.order) = (None, None);
        if let Some(grapple) = &mut combat.grapple {
            grapple.rounds = grapple.rounds.saturating_add(1);
        }
        self.inventories[unit.index()].cooldowns.iter_mut().for_each(|turns| *turns = turns.saturating_sub(1));
        self.desk.effects = 0;
        self.run_statuses(unit);
        // What began before the unit could act counts this turn, though it began within it.
        self.statuses[unit.index()].0.iter_mut().for_each(|held| held.fresh = false);
        if self.is_standing(unit) && !self.is_restricted(unit, Restriction::Turn) {
            self.look_around(unit);
        }
    }

    #[inline]
    pub(super) fn end_turn(&mut self, unit: UnitId) {
        let stamina = &mut self.staminas[unit.index()];
        stamina.off_balance = stamina.off_balance.saturating_sub(1);
        if self.is_intricate() && self.is_standing(unit) {
            self.end_intricate_turn(unit);
        }
        self.clock.turn = None;
    }

    #[inline(never)]
    fn end_intricate_turn(&mut self, unit: UnitId) {
        if self.has(Module::Facing) && self.turn_of(unit).acted && !self.turn_of(unit).turned {
            self.face_nearest(unit);
        }
        self.tick_statuses(unit);
    }

    pub(super) fn face_nearest(&mut self, unit: UnitId) {
        let view = &self.view;
        let foes = view.foes(unit).map(|foe| (foe, view.gap(unit, foe)));
        if let Some((foe, _)) = crate::map::TieBreaker::least(&mut self.rngs[unit.index()].tie_break, foes) {
            self.face(unit, self.body(foe));
        }
    }

    /// Turns a unit toward something, unless it faces it already.
    pub(super) fn face(&mut self, unit: UnitId, what: crate::map::Body) {
        let facing = self.combat_state(unit).facing;
        let is_first = self.clock.round == 0;
        let directions = self
            .board()
            .directions(self.body(unit), what)
            .map(|direction| (direction, is_first || direction != facing));
        if let Some((direction, _)) = crate::map::TieBreaker::least(&mut self.dice(unit).tie_break, directions) {
            self.combat_states[unit.index()].facing = direction;
        }
    }
}
