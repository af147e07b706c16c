//! Finds a unit's routes.

use super::reactions::Walker;
use super::view::BattleView;
use crate::effect::Hook;
use crate::map::{Body, Cell, Movement, PathQuery, Pathfinder, Step, TieBreaker};
use crate::rules::Energy;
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
        self.speed_left(unit).min(self.walk_for(self.energy(unit)))
    }

    /// The movement points that so much energy pays for.
    #[inline(always)]
    pub(crate) fn walk_for(&self, energy: Energy) -> u32 {
        energy.0.checked_div(self.rules().move_energy.0).unwrap_or(u32::MAX)
    }

    pub(crate) fn is_trap_under(&self, object: UnitId, body: Body) -> bool {
        self.variant(object).triggers.has(Hook::Enter) && self.board().gap(body, self.body(object)) == 0
    }

    /// Whether its routes must heed zones of control and reactions.
    #[inline(always)]
    pub(crate) fn plans_cautiously(&self, unit: UnitId) -> bool {
        self.scenario.plans_cautiously && self.variant(unit).movement == Movement::Walk
    }

    /// `limit`, or less if a zone of control would end a move along the pathfinder's route sooner.
    #[inline(always)]
    pub(crate) fn until_halted(&self, unit: UnitId, pathfinder: &Pathfinder, limit: u32) -> u32 {
        let mut steps =
            pathfinder.route().iter().take_while(|step| self.scenario.plans_cautiously && step.cost < limit);
        steps.find(|step| self.is_controlled(unit, step.cell)).map_or(limit, |step| step.cost)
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
        if self.plans_cautiously(unit) {
            let mut find = |query| pathfinder.cautious_cost_to((query, tables, &Walker(self, unit)), to, limit, ties);
            let heedless = PathQuery { wary: 0, ..query };
            return find(&query).or_else(|| if query.wary == 0 { None } else { find(&heedless) });
        }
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
                let leg =
                    pathfinder.leg(&PathQuery { hopeful: false, ..query }, self.until_halted(unit, pathfinder, limit));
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
