//! Coming onto the map, and joining the battle.

use super::context::{ResolveActions, TurnContext};
use super::initiative::{list_fixed_scores, roll_initiative};
use crate::battle::event::{Event, Joining};
use crate::battle::world::Presence;
use crate::map::{Body, Cell, TieBreaker};
use crate::rules::Edition;
use crate::scenario::{Arrival, InitiativeRule, UnitId};

pub(super) fn bring_reinforcements(mut battle: ResolveActions) {
    let Some(mut context) = battle.context().filter(|context| context.round.number <= context.scenario.last_arrival)
    else {
        return;
    };
    context.scratch.ranks.clear();
    context.scratch.effects = 0;
    for unit in context.scenario.unit_ids() {
        let is_due = context.scenario.entry(unit).arrival == Arrival::InRound(context.round.number);
        if is_due && context.view().presence(unit) == Presence::Absent {
            context.enlist(unit);
        }
    }
    context.place_enlisted(Some(Joining::Arrived));
}

impl TurnContext<'_> {
    /// Lists a unit to be placed: by its rank, and among equals by lot.
    pub(super) fn enlist(&mut self, unit: UnitId) {
        let rank = u64::from(self.scenario.deployment_rank(unit)) << 32 | u64::from(self.dice(unit).tie_break.number());
        self.scratch.ranks.push((rank, unit));
    }

    /// Places those who are listed: at their posts, or else as near as there is room.
    pub(super) fn place_enlisted(&mut self, how: Option<Joining>) {
        if self.scratch.ranks.is_empty() {
            return;
        }
        self.scratch.ranks.sort_unstable();
        self.scratch.full_rings.clear();
        self.scratch.full_rings.resize(self.scenario.rings.len(), 0);
        for index in 0..self.scratch.ranks.len() {
            let (unit, scenario) = (self.scratch.ranks[index].1, self.scenario);
            let tie_break = &mut self.rngs[unit.index()].tie_break;
            let at_post =
                scenario.room_at_spawn(unit, &self.state.spatial.obstacles, &mut self.scratch.full_rings, tie_break);
            match (at_post.or_else(|| self.room_near(unit, scenario.spawn_of(unit)?)), how) {
                (Some(cell), Some(how)) => self.arrive(unit, cell, how),
                (Some(cell), None) => self.stand(unit, cell),
                (None, _) => {}
            }
        }
    }

    /// The nearest place with room for a unit: in sight of `centre` if there is one close by.
    pub(super) fn room_near(&mut self, unit: UnitId, centre: Cell) -> Option<Cell> {
        const CLOSE: u32 = 3;
        let (view, tie_break, board) =
            (&self.state.view(), &mut self.rngs[unit.index()].tie_break, self.state.view().board());
        let mut nearest = |farthest: u32, needs_sight: bool| {
            let is_seen = |cell| board.sees(Body::point(centre), Body::point(cell), farthest, &view.spatial.obstacles);
            let has_room = |&cell: &Cell| {
                view.variant(unit).has_room(cell, unit, &view.spatial.obstacles) && (!needs_sight || is_seen(cell))
            };
            (0..=farthest).find_map(|distance| {
                tie_break.least(board.ring(centre, distance).filter(has_room).map(|cell| (cell, ())))
            })
        };
        nearest(CLOSE, true)
            .or_else(|| nearest(u32::from(board.width()) + u32::from(board.height()), false))
            .map(|(cell, ())| cell)
    }

    pub(super) fn arrive_near(&mut self, unit: UnitId, centre: Cell, how: Joining) {
        if let Some(cell) = self.room_near(unit, centre).filter(|_| self.view().presence(unit) == Presence::Absent) {
            self.arrive(unit, cell, how);
        }
    }

    fn arrive(&mut self, unit: UnitId, cell: Cell, how: Joining) {
        self.stand(unit, cell);
        self.face_the_enemy(unit);
        self.join(unit, how);
        self.enter_from_nowhere(unit);
        self.notify_of_health(unit, unit);
    }

    /// Sets off what lies under a unit that has been put on the map. The first edition did not.
    pub(super) fn enter_from_nowhere(&mut self, unit: UnitId) {
        if self.rules().edition > Edition::First {
            self.enter(unit, None);
        }
    }

    /// Has a unit join, if it stands and is unaware.
    pub(super) fn wake(&mut self, unit: UnitId, how: Joining) {
        if self.is_standing(unit) && std::mem::take(&mut self.combat_states[unit.index()].unaware) {
            self.join(unit, how);
        }
    }

    fn join(&mut self, unit: UnitId, how: Joining) {
        let (variant, fixed_scores) = (self.variant(unit), &mut self.scratch.fixed_scores);
        if let InitiativeRule::Range(..) = variant.initiative {
            list_fixed_scores(&self.state.view(), fixed_scores);
        }
        self.state.initiatives[unit.index()] = roll_initiative(variant, fixed_scores, &mut self.rngs[unit.index()]);
        self.order.is_stale = true;
        self.emit(|_| Event::Joined { unit, how });
    }
}
