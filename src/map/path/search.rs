//! Best-first search around obstacles, on buffers that are kept from one search to the next.

use hexx::Hex;

use crate::map::{Board, Body, Cell, DistanceTables, Movement, MovementGrid, Obstacles, OccupantId};

/// A cell, and the movement points spent in getting there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub cell: Cell,
    pub cost: u32,
}

/// The mover, its start and its surroundings, for one search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PathQuery<'a> {
    pub board: &'a Board,
    pub obstacles: &'a Obstacles,
    pub grid: &'a MovementGrid,
    pub occupant: OccupantId,
    /// The mover at its start.
    pub body: Body<'a>,
    /// Whether to plan as if every occupant would get out of the way.
    pub hopeful: bool,
    /// The parties whose known hazards the mover avoids; 0 where there are no hazards.
    pub wary: u16,
}

impl PathQuery<'_> {
    /// Whether a move can end at `anchor`, given that the terrain allows it.
    #[inline(always)]
    pub(crate) fn can_stop(&self, anchor: Cell) -> bool {
        let body = self.body.moved_to(anchor);
        (self.hopeful || self.obstacles.has_room(body, self.occupant))
            && (self.wary == 0 || anchor == self.body.anchor || !self.obstacles.is_hazard(body, self.wary))
    }

    #[inline(always)]
    pub(in crate::map) fn can_pass(&self, anchor: Cell) -> bool {
        match self.grid.movement() {
            Movement::Fly => self.hopeful || !self.obstacles.is_walled(self.body.moved_to(anchor)),
            Movement::Walk | Movement::Teleport => self.can_stop(anchor),
        }
    }

    /// As [`Self::can_pass`], for many cells: it is quick where most are empty.
    #[inline(always)]
    pub(in crate::map) fn passes(&self) -> impl Fn(Cell) -> bool + Copy {
        #[inline(never)]
        fn slowly(query: &PathQuery, anchor: Cell) -> bool {
            query.can_pass(anchor)
        }
        let is_simple =
            self.body.is_point() && self.wary == 0 && self.grid.movement() == Movement::Walk && !self.hopeful;
        let (is_empty, start) = (self.obstacles.emptiness(), self.body.anchor);
        move |anchor| if is_simple { is_empty(anchor) || anchor == start } else { slowly(self, anchor) }
    }

    /// Whether a teleporter at `from` can see `to` and has room there.
    pub(in crate::map) fn can_jump(&self, from: Cell, to: Cell) -> bool {
        let (shape, bare) = (self.grid.shape(), Obstacles::default());
        let blockers = if self.hopeful { &bare } else { self.obstacles };
        self.grid.fits(to)
            && self.can_stop(to)
            && self.board.sees(shape.at(from), shape.at(to), self.grid.sight(), blockers)
    }

    /// Calls `visit` with each cell that one jump from `here` could end on, were it free and in sight.
    #[inline(never)]
    fn jumps(&self, here: Step, order: NeighbourOrder, visit: &mut dyn FnMut(Step)) {
        self.around(here.cell, self.grid.longest_jump(), order)
            .for_each(|jump| visit(Step { cell: jump.cell, cost: here.cost + jump.cost }));
    }

    /// The cells within `range` of `from`, nearest first, each with its distance.
    pub(in crate::map) fn around(&self, from: Cell, range: u32, order: NeighbourOrder) -> impl Iterator<Item = Step> {
        let (board, centre) = (self.board, self.board.hex(from));
        let corners = order.directions().map(|direction| Hex::NEIGHBORS_COORDS[direction]);
        (1..=range).flat_map(move |cost| {
            let ring = (0..6).flat_map(move |side| {
                (0..cost as i32).map(move |along| corners[side] * cost as i32 + corners[(side + 2) % 6] * along)
            });
            ring.filter_map(move |offset| Some(Step { cell: board.cell_at(centre + offset)?, cost }))
        })
    }
}

/// One of the twelve ways to go round a hex. Drawing one for a search favours no direction.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::map) struct NeighbourOrder(pub u32);

impl NeighbourOrder {
    pub(in crate::map) const COUNT: u32 = 12;

    #[inline]
    pub(super) fn directions(self) -> [usize; 6] {
        const ROUND: [usize; 22] = [0, 1, 2, 3, 4, 5, 0, 1, 2, 3, 4, 5, 4, 3, 2, 1, 0, 5, 4, 3, 2, 1];
        let first = if self.0 < 6 { self.0 } else { self.0 + 5 } as usize;
        std::array::from_fn(|index| ROUND[first + index])
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    /// The number of the search that made this mark, and below it the inverse of the cost: so one
    /// comparison tells whether another way is newer or cheaper.
    merit: u64,
    came_from: Cell,
}

impl Mark {
    #[inline(always)]
    fn merit(search: u32, cost: u32) -> u64 {
        u64::from(search) << 32 | u64::from(!cost)
    }

    #[inline(always)]
    fn cost(self) -> u32 {
        !(self.merit as u32)
    }
}

/// A queue of steps by small whole priorities. Within one, the newest comes first, which runs
/// straight at the goal when the estimate is good.
#[derive(Debug, Default)]
struct Frontier {
    /// For each priority, one more than the index of its newest entry, or 0.
    heads: Vec<u32>,
    entries: Vec<(Step, u32)>,
    lowest: usize,
}

impl Frontier {
    fn clear(&mut self) {
        self.heads.clear();
        self.entries.clear();
        self.lowest = 0;
    }

    #[inline(always)]
    fn push(&mut self, step: Step, priority: u32) {
        let priority = (priority as usize).max(self.lowest);
        if priority >= self.heads.len() {
            self.heads.resize(priority + 8, 0);
        }
        self.entries.push((step, self.heads[priority]));
        self.heads[priority] = self.entries.len() as u32;
    }

    #[inline]
    fn pop(&mut self) -> Option<(Step, u32)> {
        while *self.heads.get(self.lowest)? == 0 {
            self.lowest += 1;
        }
        let (step, next) = self.entries[self.heads[self.lowest] as usize - 1];
        self.heads[self.lowest] = next;
        Some((step, self.lowest as u32))
    }
}

#[derive(Debug, Default)]
pub(in crate::map) struct Search {
    marks: Vec<Mark>,
    current: u32,
    frontier: Frontier,
}

impl Search {
    /// Visits the cells that cost at most `limit`, cheapest first counting `estimate`, until
    /// `is_goal` accepts one, which it is given with its estimate.
    #[inline]
    pub(in crate::map) fn run(
        &mut self,
        query: &PathQuery,
        limit: u32,
        order: NeighbourOrder,
        estimate: impl Fn(Cell) -> u32,
        mut is_goal: impl FnMut(Step, u32) -> bool,
    ) -> Option<Cell> {
        self.begin(query);
        let (marks, search, frontier) = (self.marks.as_mut_slice(), self.current, &mut self.frontier);
        let (start, passes, jumps) = (query.body.anchor, query.passes(), query.grid.movement() == Movement::Teleport);
        let (least, ways) = (estimate(start), order.directions().map(|way| (way, query.board.stride_of(way))));
        let offer = std::convert::identity(
            #[inline(always)]
            |marks: &mut [Mark], frontier: &mut Frontier, came_from: Cell, step: Step| {
                let onward = estimate(step.cell);
                if onward != DistanceTables::UNREACHABLE && step.cost + onward <= limit {
                    marks[step.cell.index()] = Mark { merit: Mark::merit(search, step.cost), came_from };
                    frontier.push(step, (step.cost + onward).saturating_sub(least));
                }
            },
        );
        let improves = |marks: &[Mark], step: Step| Mark::merit(search, step.cost) > marks[step.cell.index()].merit;
        offer(marks, frontier, start, Step { cell: start, cost: 0 });

        while let Some((here, priority)) = frontier.pop() {
            if marks[here.cell.index()].cost() < here.cost {
                continue;
            }
            if is_goal(here, priority + least - here.cost) {
                return Some(here.cell);
            }
            if here.cost == limit {
                continue;
            }
            if jumps {
                query.jumps(here, order, &mut |step| {
                    if improves(marks, step) && step.cost <= limit && query.can_jump(here.cell, step.cell) {
                        offer(marks, frontier, here.cell, step);
                    }
                });
                continue;
            }
            let exits = query.grid.exits(here.cell);
            for &(way, stride) in &ways {
                let step = Step { cell: here.cell.shifted(stride), cost: here.cost + u32::from(exits[way]) };
                if improves(marks, step) && step.cost > here.cost && passes(step.cell) {
                    offer(marks, frontier, here.cell, step);
                }
            }
        }
        None
    }

    /// Writes the path that the last search found to `end`, without its start.
    pub(in crate::map) fn trace(&self, mut end: Cell, route: &mut Vec<Step>) {
        route.clear();
        while self.marks[end.index()].cost() > 0 {
            let mark = self.marks[end.index()];
            route.push(Step { cell: end, cost: mark.cost() });
            end = mark.came_from;
        }
        route.reverse();
    }

    /// How much work the last search was.
    #[inline]
    pub(in crate::map) fn steps_offered(&self) -> usize {
        self.frontier.entries.len()
    }

    /// Whether the last search came to a cell.
    pub(super) fn has_reached(&self, cell: Cell) -> bool {
        self.marks[cell.index()].merit >> 32 == u64::from(self.current)
    }

    fn begin(&mut self, query: &PathQuery) {
        if self.current == u32::MAX || self.marks.len() < query.board.cell_count() {
            (self.marks, self.current) = (vec![Mark::default(); query.board.cell_count()], 0);
        }
        self.current += 1;
        self.frontier.clear();
    }
}
