//! Finding a unit's way, and taking it.

use super::field::TurnContext;
use super::{BattleView, Event};
use crate::map::{Body, Cell, Movement, PathQuery, Pathfinder, Step, TieBreaker};
use crate::scenario::UnitId;

/// A way toward a goal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Approach {
    /// What the whole way costs.
    pub cost: u32,
    /// Whether it is free now, and not only once others have moved.
    pub is_open: bool,
    /// The farthest place on it that one move can end on.
    pub leg: Option<Step>,
}

impl BattleView<'_> {
    /// A trip that keeps out of the hazards that the unit knows of.
    #[inline(always)]
    pub(crate) fn path_query(&self, unit: UnitId) -> PathQuery<'_> {
        let (obstacles, grid) = (&self.spatial.obstacles, &*self.variant(unit).nav.grid);
        let wary =
            if obstacles.has_hazards() && grid.movement() != Movement::Fly { self.alliance(unit).bit() } else { 0 };
        PathQuery {
            board: self.board(),
            obstacles,
            grid,
            occupant: unit.occupant(),
            body: self.body(unit),
            hopeful: false,
            wary,
        }
    }

    /// The movement points that it has both the speed and the energy for.
    #[inline(always)]
    pub(crate) fn range_left(&self, unit: UnitId) -> u32 {
        self.speed_left(unit).min(self.energy(unit).0.checked_div(self.rules().move_energy.0).unwrap_or(u32::MAX))
    }

    pub(crate) fn is_trap_under(&self, object: UnitId, body: Body) -> bool {
        self.variant(object).object.as_ref().is_some_and(|object| !object.on_enter.is_empty())
            && self.board().gap(body, self.body(object)) == 0
    }

    /// The cost of one move to `to`, round known hazards if `limit` allows. The pathfinder keeps the route.
    #[inline]
    pub(super) fn route_to(
        &self,
        unit: UnitId,
        to: Cell,
        limit: u32,
        pathfinder: &mut Pathfinder,
        ties: &mut impl TieBreaker,
    ) -> Option<u32> {
        let (query, tables) = (self.path_query(unit), self.variant(unit).nav.tables(0));
        let wary = pathfinder.cost_to(&query, tables, to, limit, ties);
        if wary.is_some() || query.wary == 0 {
            wary
        } else {
            pathfinder.cost_to(&PathQuery { wary: 0, ..query }, tables, to, limit, ties)
        }
    }

    /// A cheapest way to have one of `goals` within `reach`: a free one if there is one, and else behind
    /// whoever is in the way; in either case round known hazards if it can be. Its leg costs at most `limit`.
    #[inline]
    pub(crate) fn approach(
        &self,
        unit: UnitId,
        goals: impl Iterator<Item = Cell>,
        reach: u32,
        limit: u32,
        pathfinder: &mut Pathfinder,
        ties: &mut impl TieBreaker,
    ) -> Option<Approach> {
        self.approach_any(unit, |list| list.extend(goals), reach, limit, pathfinder, ties)
    }

    /// As [`Self::approach`], to the goals that `list` gives.
    #[inline]
    pub(crate) fn approach_any(
        &self,
        unit: UnitId,
        list: impl FnOnce(&mut Vec<Cell>),
        reach: u32,
        limit: u32,
        pathfinder: &mut Pathfinder,
        ties: &mut impl TieBreaker,
    ) -> Option<Approach> {
        pathfinder.aim(list);
        let (mut query, tables) = (self.path_query(unit), self.variant(unit).nav.tables(reach));
        let wary = query.wary;
        loop {
            if let Some(cost) = pathfinder.plan_again(&query, tables, u32::MAX - 1, ties) {
                let leg = pathfinder.leg(&PathQuery { hopeful: false, ..query }, limit);
                return Some(Approach { cost, is_open: !query.hopeful, leg });
            }
            match query {
                PathQuery { hopeful: true, wary: 0, .. } => return None,
                PathQuery { wary: 0, .. } => query = PathQuery { hopeful: true, wary, ..query },
                _ => query.wary = 0,
            }
        }
    }
}

impl TurnContext<'_> {
    /// Takes the pathfinder's route as far as `to`, or until something on the way stops the unit.
    #[inline]
    pub(super) fn walk(&mut self, unit: UnitId, to: Cell) {
        let route = self.desk.pathfinder.route();
        let mut length = route.iter().position(|step| step.cell == to).map_or(route.len(), |place| place + 1);
        let mut first = 0;
        // A flyer or a teleporter enters only the place where it stops.
        if self.spatial.obstacles.has_hazards() && self.variant(unit).movement == Movement::Walk {
            while let Some(place) = (first..length - 1).find(|&place| self.triggers_trap(unit, place)) {
                self.step(unit, first, place + 1);
                first = place + 1;
                let is_free = |step: &Step| self.variant(unit).has_room(step.cell, unit, &self.spatial.obstacles);
                let is_going = self.is_standing(unit)
                    && self.check_mobile(unit).is_ok()
                    && !self.is_restricted(unit, crate::effect::Restriction::Turn);
                let route = self.desk.pathfinder.route();
                if !is_going || self.cell(unit) != route[place].cell || !route[first..length].iter().all(is_free) {
                    length = first;
                    break;
                }
            }
        }
        if first < length {
            self.step(unit, first, length);
        }
    }

    fn triggers_trap(&self, unit: UnitId, place: usize) -> bool {
        let body = self.body_at(unit, self.desk.pathfinder.route()[place].cell);
        self.spatial.objects.iter().any(|&object| self.is_trap_under(object, body))
    }

    /// Goes over the steps of the pathfinder's route from `first` up to `end`, and pays for them.
    #[inline]
    fn step(&mut self, unit: UnitId, first: usize, end: usize) {
        let (route, from) = (self.desk.pathfinder.route(), self.cell(unit));
        let (last, paid) = (route[end - 1], first.checked_sub(1).map_or(0, |place| route[place].cost));
        let before = end.checked_sub(2).map_or(from, |place| route[place].cell);
        let hexes = if self.variant(unit).movement == Movement::Teleport { 0 } else { (end - first) as u32 };
        let path: Vec<_> = if self.desk.listening {
            route[first..end].iter().map(|step| self.board().coord(step.cell)).collect()
        } else {
            Vec::new()
        };
        self.shift(unit, last.cell);
        self.emit(|view| Event::Moved { unit, from: view.board().coord(from), path });
        if let Some(turn) = &mut self.clock.turn {
            turn.speed_spent += last.cost - paid;
            turn.moved += last.cost - paid;
            turn.hexes += hexes;
        }
        self.pay(unit, self.rules().move_energy.times(last.cost - paid));
        if self.spatial.obstacles.has_hazards() {
            self.enter(unit, if self.variant(unit).movement == Movement::Walk { before } else { from });
        }
    }

    /// Sets off each object that the unit is on, and was not on at `before`.
    pub(super) fn enter(&mut self, unit: UnitId, before: Cell) {
        let (was, is) = (self.body_at(unit, before), self.body(unit));
        let is_new = |&object: &UnitId| self.is_trap_under(object, is) && !self.is_trap_under(object, was);
        let traps: arrayvec::ArrayVec<UnitId, 16> =
            self.spatial.objects.iter().copied().filter(is_new).take(16).collect();
        for object in traps {
            if let Some(spec) =
                self.variant(object).object.as_ref().filter(|_| self.is_standing(object) && self.is_standing(unit))
            {
                self.trigger_object(object, unit, &spec.on_enter);
            }
        }
    }
}
