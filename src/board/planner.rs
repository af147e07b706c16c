//! Routes: down a distance table where nothing is in the way, and by search where something is.

use arrayvec::ArrayVec;

use super::search::{Compass, Search};
use super::waves::Waves;
use super::{Atlas, Body, Cell, Contour, Movement, Token, Trip};

/// A cell, and the movement points spent in getting there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub cell: Cell,
    pub cost: u32,
}

/// Chooses among equally good ways.
pub(crate) trait Ties {
    /// A number below `count`, which is at least 1.
    fn pick(&mut self, count: u32) -> u32;

    /// The item with the least key, each of the tied as likely as another.
    #[inline(always)]
    fn least<T, K: Ord>(&mut self, items: impl Iterator<Item = (T, K)>) -> Option<(T, K)> {
        let (mut best, mut tied) = (None::<(T, K)>, 0);
        for (item, key) in items {
            match &best {
                Some((_, least)) if key > *least => {}
                Some((_, least)) if key == *least => {
                    tied += 1;
                    if self.pick(tied) == 0 {
                        best = Some((item, key));
                    }
                }
                _ => (best, tied) = (Some((item, key)), 1),
            }
        }
        best
    }
}

/// Takes the first way. For questions such as a cost, whose answer no tie can change.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FirstWay;

impl Ties for FirstWay {
    #[inline]
    fn pick(&mut self, _: u32) -> u32 {
        0
    }
}

/// All that a route depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Circumstances {
    revision: u64,
    token: Token,
    from: Cell,
    wary: u16,
}

impl Circumstances {
    /// None for a trip whose steps are not those of one move.
    #[inline]
    fn of(trip: &Trip) -> Option<Self> {
        let Trip { obstacles, token, body, wary, .. } = *trip;
        (!trip.hopeful && trip.mover.movement() != Movement::Teleport).then_some(Self {
            revision: obstacles.revision(),
            token,
            from: body.anchor,
            wary,
        })
    }
}

/// Finds routes, and keeps its buffers so that it allocates nothing once warm.
#[derive(Debug, Default)]
pub(crate) struct Planner {
    search: Search,
    waves: Waves,
    route: Vec<Step>,
    /// What the route was found for, if it is a true one.
    found_for: Option<Circumstances>,
    goals: Vec<Cell>,
    /// Those of them that can be got at.
    open_goals: Vec<Cell>,
}

impl Planner {
    /// With more goals than this, estimating the nearest at every cell costs more than it saves.
    const FEW_GOALS: usize = 32;

    /// The steps of the last route found, without its start.
    #[inline]
    pub(crate) fn route(&self) -> &[Step] {
        &self.route
    }

    /// Finds a cheapest route, of at most `limit`, to where one of `goals` is within the atlas's
    /// reach. Returns its cost.
    #[inline]
    pub(crate) fn plan(
        &mut self,
        trip: &Trip,
        atlas: &Atlas,
        goals: impl Iterator<Item = Cell>,
        limit: u32,
        ties: &mut impl Ties,
    ) -> Option<u32> {
        self.aim(|list| goals.for_each(|goal| list.push(goal)));
        self.plan_again(trip, atlas, limit, ties)
    }

    /// Sets the goals for [`Self::plan_again`].
    #[inline]
    pub(crate) fn aim(&mut self, list: impl FnOnce(&mut Vec<Cell>)) {
        self.goals.clear();
        list(&mut self.goals);
    }

    /// As [`Self::plan`], to the goals that it has.
    #[inline]
    pub(crate) fn plan_again(&mut self, trip: &Trip, atlas: &Atlas, limit: u32, ties: &mut impl Ties) -> Option<u32> {
        self.route.clear();
        self.found_for = Circumstances::of(trip);
        let estimates = self.goals.iter().map(|&goal| (goal, atlas.estimate(trip.body.anchor, goal, trip.board)));
        let (nearest, least) = ties.least(estimates)?;
        if least == Atlas::UNREACHABLE || least > limit {
            return None;
        }
        if self.descend(trip, atlas, nearest, ties).is_some() {
            return Some(least);
        }
        if Waves::suits(trip, atlas.reach()) {
            self.route.clear();
            return self.waves.find(trip, (&self.goals, atlas.reach()), limit, ties, &mut self.route);
        }
        self.detour(trip, atlas, limit, Compass(ties.pick(Compass::COUNT)))
    }

    /// The cost of a move to `to`, if that is on the last route, nothing has changed since, and it is at
    /// most `limit`. A part of a cheapest route is a cheapest route.
    #[inline]
    pub(crate) fn recall(&self, trip: &Trip, to: Cell, limit: u32) -> Option<u32> {
        self.found_for.filter(|&known| Some(known) == Circumstances::of(trip) && trip.can_stop(to))?;
        self.route.iter().take_while(|step| step.cost <= limit).find(|step| step.cell == to).map(|step| step.cost)
    }

    /// Finds the route of one move to `to`, if it costs at most `limit`. `atlas` has reach 0.
    #[inline]
    pub(crate) fn cost_to(
        &mut self,
        trip: &Trip,
        atlas: &Atlas,
        to: Cell,
        limit: u32,
        ties: &mut impl Ties,
    ) -> Option<u32> {
        if trip.mover.movement() == Movement::Teleport {
            let cost = trip.board.distance(trip.body.anchor, to);
            self.route.clear();
            self.route.push(Step { cell: to, cost });
            self.found_for = None;
            return (cost <= limit && trip.can_jump(trip.body.anchor, to)).then_some(cost);
        }
        if !trip.can_stop(to) {
            return None;
        }
        self.plan(trip, atlas, std::iter::once(to), limit, ties)
    }

    /// Finds a route down a contour for about one move of `range`, round what is in the way if that costs
    /// at most `detour` more, and else as far as it gets. Returns what the whole way would cost.
    pub(crate) fn follow(
        &mut self,
        trip: &Trip,
        contour: &Contour,
        range: u32,
        detour: u32,
        ties: &mut impl Ties,
    ) -> Option<u32> {
        let start = Some(contour.cost(trip.body.anchor)).filter(|&cost| cost < Atlas::UNREACHABLE)?;
        let mut best = (start, 0, trip.body.anchor);
        let is_far_enough = |step: Step, _| {
            if contour.cost(step.cell) < best.0 && step.cost <= range && trip.can_stop(step.cell) {
                best = (contour.cost(step.cell), step.cost, step.cell);
            }
            step.cost >= range || best.0 == 0
        };
        self.search.run(
            trip,
            start + detour,
            Compass(ties.pick(Compass::COUNT)),
            |cell| contour.cost(cell).min(Atlas::UNREACHABLE),
            is_far_enough,
        );
        self.search.trace(best.2, &mut self.route);
        self.found_for = Circumstances::of(trip);
        Some(best.0 + best.1)
    }

    /// Calls `visit` with every place, the start included, that one move of at most `limit` can end on.
    #[inline]
    pub(crate) fn flood(&mut self, trip: &Trip, limit: u32, mut visit: impl FnMut(Step)) {
        if trip.mover.movement() == Movement::Teleport {
            visit(Step { cell: trip.body.anchor, cost: 0 });
            let jumps = trip.around(trip.body.anchor, limit, Compass::default());
            return jumps.filter(|jump| trip.can_jump(trip.body.anchor, jump.cell)).for_each(visit);
        }
        let settle = |step: Step, _| {
            if trip.can_stop(step.cell) {
                visit(step);
            }
            false
        };
        self.search.run(trip, limit, Compass::default(), |_| 0, settle);
    }

    /// The farthest place on the last route that one move of at most `limit` can end on.
    #[inline]
    pub(crate) fn leg(&self, trip: &Trip, limit: u32) -> Option<Step> {
        let affordable = self.route.iter().copied().take_while(|step| step.cost <= limit);
        if trip.mover.movement() == Movement::Walk
            && self.found_for.is_some()
            && self.found_for == Circumstances::of(trip)
        {
            return affordable.last();
        }
        if trip.mover.movement() == Movement::Teleport {
            let in_one_jump = |step: &Step| trip.board.distance(trip.body.anchor, step.cell) == step.cost;
            return affordable.filter(|step| in_one_jump(step) && trip.can_jump(trip.body.anchor, step.cell)).last();
        }
        affordable.take_while(|step| trip.can_pass(step.cell)).filter(|step| trip.can_stop(step.cell)).last()
    }

    /// Follows the table to `goal`. Gives up at the first dead end.
    #[inline]
    fn descend(&mut self, trip: &Trip, atlas: &Atlas, goal: Cell, ties: &mut impl Ties) -> Option<()> {
        let table = atlas.table(goal, trip.board)?;
        let (mut here, mut slope) = (trip.body.anchor, table[trip.body.anchor.index()]);
        let (total, passes) = (slope.cost, trip.passes());
        while slope.cost > 0 {
            let direction = pick_bit(slope.downhill, ties)?;
            let next = trip.board.neighbour(here, direction);
            if passes(next) {
                (here, slope) = (next, table[next.index()]);
                self.route.push(Step { cell: here, cost: (total - slope.cost).into() });
            } else {
                slope.downhill &= !(1 << direction);
            }
        }
        (trip.can_stop(here) && atlas.arrives(here, goal, trip.board, trip.obstacles)).then_some(())
    }

    #[inline(never)]
    fn detour(&mut self, trip: &Trip, atlas: &Atlas, limit: u32, compass: Compass) -> Option<u32> {
        let Self { search, route, open_goals: goals, .. } = self;
        goals.clone_from(&self.goals);
        route.clear();
        let arrives = |cell, goal| atlas.arrives(cell, goal, trip.board, trip.obstacles);
        // A search for a goal that is hemmed in would go over the whole map in vain.
        if atlas.reach() == 1 && !trip.hopeful {
            let is_free =
                |cell| trip.board.tile(cell).flyable && trip.obstacles.has_room(Body::point(cell), trip.token);
            goals.retain(|&goal| {
                trip.obstacles.holder(goal).is_none()
                    || (0..6).any(|direction| is_free(trip.board.neighbour(goal, direction)))
            });
        }
        let tables: ArrayVec<_, { Self::FEW_GOALS }> =
            goals.iter().take(Self::FEW_GOALS).map_while(|&goal| atlas.table(goal, trip.board)).collect();
        let end = if tables.len() == goals.len() {
            let least = |cell: Cell| tables.iter().fold(u16::MAX, |least, table| least.min(table[cell.index()].cost));
            let is_goal = |at: Step, onward| {
                onward == 0 && trip.can_stop(at.cell) && goals.iter().any(|&goal| arrives(at.cell, goal))
            };
            search.run(trip, limit, compass, |cell| least(cell).into(), is_goal)
        } else if goals.len() <= Self::FEW_GOALS {
            let estimate = |cell| {
                goals.iter().fold(Atlas::UNREACHABLE, |least, &goal| least.min(atlas.estimate(cell, goal, trip.board)))
            };
            let is_goal = |at: Step, onward| {
                onward == 0 && goals.iter().any(|&goal| arrives(at.cell, goal)) && trip.can_stop(at.cell)
            };
            search.run(trip, limit, compass, estimate, is_goal)
        } else {
            goals.sort_unstable();
            let is_goal = |at: Step, _| {
                let is_hit = |cell| goals.binary_search(&cell).is_ok() && arrives(at.cell, cell);
                let hits_from =
                    |hex| is_hit(hex) || trip.around(hex, atlas.reach(), compass).any(|near| is_hit(near.cell));
                trip.can_stop(at.cell) && trip.mover.shape().at(at.cell).cells().any(hits_from)
            };
            search.run(trip, limit, compass, |_| 0, is_goal)
        }?;
        search.trace(end, route);
        Some(route.last().map_or(0, |step| step.cost))
    }
}

/// The place of one of the set bits.
#[inline(always)]
pub(super) fn pick_bit(bits: u8, ties: &mut impl Ties) -> Option<usize> {
    /// For each set of directions: its members, and last their number.
    const MEMBERS: [[u8; 8]; 64] = {
        let (mut members, mut place) = ([[0; 8]; 64], 0);
        while place < 64 * 6 {
            let (set, direction) = (&mut members[place / 6], place % 6);
            set[set[7] as usize] = direction as u8;
            set[7] += ((place / 6) >> direction & 1) as u8;
            place += 1;
        }
        members
    };
    let members = &MEMBERS[usize::from(bits) % 64];
    (bits > 0).then(|| members[ties.pick(members[7].into()) as usize % 8].into())
}
