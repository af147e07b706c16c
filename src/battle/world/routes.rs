//! Finds a unit's routes.

use super::view::BattleView;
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
    pub(in crate::battle) fn route_to(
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
