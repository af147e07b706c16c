//! Routes: down a distance table where nothing is in the way, and by search where something is.

use arrayvec::ArrayVec;

use super::bitset_bfs::BitsetBfs;
use super::cautious::{CautiousSearch, StepRules};
use super::dead_ends::DeadEnds;
use super::search::{NeighbourOrder, Search};
use crate::map::ties::pick_bit;
use crate::map::{Body, Cell, DistanceTables, Movement, OccupantId, PathQuery, Step, TieBreaker};

/// All that a route depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct PathCacheKey {
    revision: u64,
    occupant: OccupantId,
    from: Cell,
    wary: u16,
}

impl PathCacheKey {
    /// None for a query whose route is not a legal move step by step.
    #[inline]
    fn of(query: &PathQuery) -> Option<Self> {
        let PathQuery { obstacles, occupant, body, wary, .. } = *query;
        (!query.hopeful && query.grid.movement() != Movement::Teleport).then_some(Self {
            revision: obstacles.revision(),
            occupant,
            from: body.anchor,
            wary,
        })
    }
}

/// Finds routes, and keeps its buffers so that it allocates nothing once warm.
#[derive(Debug, Default)]
pub(crate) struct Pathfinder {
    search: Search,
    bfs: BitsetBfs,
    dead_ends: DeadEnds,
    cautious: CautiousSearch,
    route: Vec<Step>,
    /// The query that `route` answers, if the route may be reused.
    found_for: Option<PathCacheKey>,
    goals: Vec<Cell>,
    /// The goals that are not hemmed in.
    open_goals: Vec<Cell>,
}

impl Pathfinder {
    /// With more goals than this, estimating the nearest at every cell costs more than it saves.
    const FEW_GOALS: usize = 32;

    /// The steps of the last route found, without its start.
    #[inline]
    pub(crate) fn route(&self) -> &[Step] {
        &self.route
    }

    /// Finds a cheapest route, of at most `limit`, to where one of `goals` is within the distance tables'
    /// reach. Returns its cost.
    #[inline]
    pub(crate) fn plan(
        &mut self,
        query: &PathQuery,
        tables: &DistanceTables,
        goals: impl Iterator<Item = Cell>,
        limit: u32,
        ties: &mut impl TieBreaker,
    ) -> Option<u32> {
        self.aim(|list| goals.for_each(|goal| list.push(goal)));
        self.plan_again(query, tables, limit, ties)
    }

    /// Sets the goals for [`Self::plan_again`].
    #[inline]
    pub(crate) fn aim(&mut self, list: impl FnOnce(&mut Vec<Cell>)) {
        self.goals.clear();
        list(&mut self.goals);
    }

    /// As [`Self::plan`], to the goals that were last set.
    #[inline]
    pub(crate) fn plan_again(
        &mut self,
        query: &PathQuery,
        tables: &DistanceTables,
        limit: u32,
        ties: &mut impl TieBreaker,
    ) -> Option<u32> {
        self.route.clear();
        self.found_for = PathCacheKey::of(query);
        let distances = tables.starting_at(query.body.anchor);
        let (nearest, least) = ties.least(self.goals.iter().map(|&goal| (goal, distances.to(goal, query.board))))?;
        if least == DistanceTables::UNREACHABLE || least > limit {
            return None;
        }
        if self.descend(query, tables, nearest, ties).is_some() {
            return Some(least);
        }
        self.route.clear();
        let (fits, ends) = (BitsetBfs::suits(query, tables.reach()), (&self.goals[..], tables.reach()));
        if fits && query.wary == 0 {
            return self.bfs.find(query, ends, limit, ties, &mut self.route);
        }
        let order = NeighbourOrder(ties.pick(NeighbourOrder::COUNT));
        // Where there is no way through hazards there is none round them, and bit sets show that far sooner.
        if fits && self.bfs.reach(query, ends, limit).is_none() {
            return None;
        }
        self.detour(query, tables, limit, order)
    }

    /// The cost of a move to `to`, if that is on the last route, nothing has changed since, and it is at
    /// most `limit`. A part of a cheapest route is a cheapest route.
    #[inline]
    pub(crate) fn recall(&self, query: &PathQuery, to: Cell, limit: u32) -> Option<u32> {
        self.found_for.filter(|&known| Some(known) == PathCacheKey::of(query) && query.can_stop(to))?;
        self.route.iter().take_while(|step| step.cost <= limit).find(|step| step.cell == to).map(|step| step.cost)
    }

    /// Finds the route of one move to `to`, if it costs at most `limit`. `tables` has reach 0.
    #[inline]
    pub(crate) fn cost_to(
        &mut self,
        query: &PathQuery,
        tables: &DistanceTables,
        to: Cell,
        limit: u32,
        ties: &mut impl TieBreaker,
    ) -> Option<u32> {
        if query.grid.movement() == Movement::Teleport {
            let cost = query.board.distance(query.body.anchor, to);
            self.route.clear();
            self.route.push(Step { cell: to, cost });
            self.found_for = None;
            return (cost <= limit && query.can_jump(query.body.anchor, to)).then_some(cost);
        }
        if !query.can_stop(to) {
            return None;
        }
        self.plan(query, tables, std::iter::once(to), limit, ties)
    }

    /// False only if no move of at most `limit` leads to `to`. It is quick when asked again and again in vain.
    pub(crate) fn may_reach(&mut self, query: &PathQuery, to: Cell, limit: u32) -> bool {
        !BitsetBfs::suits(query, 0) || self.bfs.reach(query, (&[to], 0), limit).is_some()
    }

    /// As [`Self::cost_to`] for a walker, by the rules of its surroundings.
    pub(crate) fn cautious_cost_to(
        &mut self,
        (query, tables, rules): (&PathQuery, &DistanceTables, &dyn StepRules),
        to: Cell,
        limit: u32,
        ties: &mut impl TieBreaker,
    ) -> Option<u32> {
        self.found_for = None;
        let order = NeighbourOrder(ties.pick(NeighbourOrder::COUNT));
        self.cautious.find((query, tables, rules), (to, limit), order, &mut self.route)
    }

    /// Finds a route down `cost_from`, such as a flow field's, for about one move of `range`, round what is in the way if that costs
    /// at most `detour` more, and else as far as it gets. Returns what the whole way would cost.
    pub(crate) fn follow(
        &mut self,
        query: &PathQuery,
        cost_from: impl Fn(Cell) -> u32,
        range: u32,
        detour: u32,
        ties: &mut impl TieBreaker,
    ) -> Option<u32> {
        let start = Some(cost_from(query.body.anchor)).filter(|&cost| cost < DistanceTables::UNREACHABLE)?;
        let mut best = (start, 0, query.body.anchor);
        let is_far_enough = |step: Step, _| {
            if cost_from(step.cell) < best.0 && step.cost <= range && query.can_stop(step.cell) {
                best = (cost_from(step.cell), step.cost, step.cell);
            }
            step.cost >= range || best.0 == 0
        };
        self.search.run(
            query,
            start + detour,
            NeighbourOrder(ties.pick(NeighbourOrder::COUNT)),
            |cell| cost_from(cell).min(DistanceTables::UNREACHABLE),
            is_far_enough,
        );
        self.search.trace(best.2, &mut self.route);
        self.found_for = PathCacheKey::of(query);
        Some(best.0 + best.1)
    }

    /// How much work the last search was.
    #[cfg(test)]
    pub(in crate::map) fn steps_offered(&self) -> usize {
        self.search.steps_offered()
    }

    /// Calls `visit` with every cell, the start included, that one move of at most `limit` can end on.
    #[inline]
    pub(crate) fn flood(&mut self, query: &PathQuery, limit: u32, mut visit: impl FnMut(Step)) {
        if query.grid.movement() == Movement::Teleport {
            visit(Step { cell: query.body.anchor, cost: 0 });
            let jumps = query.around(query.body.anchor, limit, NeighbourOrder::default());
            return jumps.filter(|jump| query.can_jump(query.body.anchor, jump.cell)).for_each(visit);
        }
        let settle = |step: Step, _| {
            if query.can_stop(step.cell) {
                visit(step);
            }
            false
        };
        self.search.run(query, limit, NeighbourOrder::default(), |_| 0, settle);
    }

    /// The farthest cell on the last route that one move of at most `limit` can end on.
    #[inline]
    pub(crate) fn leg(&self, query: &PathQuery, limit: u32) -> Option<Step> {
        let affordable = self.route.iter().copied().take_while(|step| step.cost <= limit);
        if query.grid.movement() == Movement::Walk
            && self.found_for.is_some()
            && self.found_for == PathCacheKey::of(query)
        {
            return affordable.last();
        }
        if query.grid.movement() == Movement::Teleport {
            let in_one_jump = |step: &Step| query.board.distance(query.body.anchor, step.cell) == step.cost;
            return affordable.filter(|step| in_one_jump(step) && query.can_jump(query.body.anchor, step.cell)).last();
        }
        affordable.take_while(|step| query.can_pass(step.cell)).filter(|step| query.can_stop(step.cell)).last()
    }

    /// Follows the table to `goal`. Gives up at the first dead end.
    #[inline]
    fn descend(
        &mut self,
        query: &PathQuery,
        tables: &DistanceTables,
        goal: Cell,
        ties: &mut impl TieBreaker,
    ) -> Option<()> {
        let table = tables.table(goal, query.board)?;
        let (mut here, mut entry) = (query.body.anchor, table[query.body.anchor.index()]);
        let (total, passes) = (entry.cost, query.passes());
        while entry.cost > 0 {
            let direction = pick_bit(entry.downhill, ties)?;
            let next = query.board.neighbour(here, direction);
            if passes(next) {
                (here, entry) = (next, table[next.index()]);
                self.route.push(Step { cell: here, cost: (total - entry.cost).into() });
            } else {
                entry.downhill &= !(1 << direction);
            }
        }
        (query.can_stop(here) && tables.arrives(here, goal, query.board, query.obstacles)).then_some(())
    }

    #[inline(never)]
    fn detour(&mut self, query: &PathQuery, tables: &DistanceTables, limit: u32, order: NeighbourOrder) -> Option<u32> {
        let Self { search, dead_ends, route, open_goals: goals, .. } = self;
        goals.clone_from(&self.goals);
        route.clear();
        let arrives = |cell, goal| tables.arrives(cell, goal, query.board, query.obstacles);
        // A search for a goal that is hemmed in would go over the whole map in vain.
        if tables.reach() == 1 && !query.hopeful {
            let is_free =
                |cell| query.board.tile(cell).flyable && query.obstacles.has_room(Body::point(cell), query.occupant);
            goals.retain(|&goal| {
                query.obstacles.holder(goal).is_none()
                    || (0..6).any(|direction| is_free(query.board.neighbour(goal, direction)))
            });
        }
        let is_unbounded = limit >= DistanceTables::UNREACHABLE;
        if is_unbounded && dead_ends.rule_out(query, tables, goals) {
            return None;
        }
        let by_goal: ArrayVec<_, { Self::FEW_GOALS }> =
            goals.iter().take(Self::FEW_GOALS).map_while(|&goal| tables.table(goal, query.board)).collect();
        let end = if by_goal.len() == goals.len() {
            let least = |cell: Cell| by_goal.iter().fold(u16::MAX, |least, table| least.min(table[cell.index()].cost));
            let is_goal = |at: Step, onward| {
                onward == 0 && query.can_stop(at.cell) && goals.iter().any(|&goal| arrives(at.cell, goal))
            };
            search.run(query, limit, order, |cell| least(cell).into(), is_goal)
        } else if goals.len() <= Self::FEW_GOALS {
            let estimate = |cell| {
                goals.iter().fold(DistanceTables::UNREACHABLE, |least, &goal| {
                    least.min(tables.estimate(cell, goal, query.board))
                })
            };
            let is_goal = |at: Step, onward| {
                onward == 0 && goals.iter().any(|&goal| arrives(at.cell, goal)) && query.can_stop(at.cell)
            };
            search.run(query, limit, order, estimate, is_goal)
        } else {
            goals.sort_unstable();
            let is_goal = |at: Step, _| {
                let is_hit = |cell| goals.binary_search(&cell).is_ok() && arrives(at.cell, cell);
                let hits_from =
                    |hex| is_hit(hex) || query.around(hex, tables.reach(), order).any(|near| is_hit(near.cell));
                query.can_stop(at.cell) && query.grid.shape().at(at.cell).cells().any(hits_from)
            };
            search.run(query, limit, order, |_| 0, is_goal)
        };
        if end.is_none() && is_unbounded {
            dead_ends.learn(query, tables, goals, search);
        }
        search.trace(end?, route);
        Some(route.last().map_or(0, |step| step.cost))
    }
}
