//! What long searches that failed have shown, so that they are not made again while nothing has opened.

use std::collections::VecDeque;
use std::sync::Arc;

use super::search::Search;
use crate::map::{Board, Cell, DistanceTables, Movement, MovementGrid, PathQuery};

/// A bit for each cell of a board.
#[derive(Debug)]
struct CellBits(Vec<u64>);

impl CellBits {
    fn new(board: &Board) -> Self {
        Self(vec![0; board.cell_count().div_ceil(64)])
    }

    fn has(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 != 0
    }

    /// Whether the cell was new.
    fn insert(&mut self, cell: Cell) -> bool {
        let is_new = !self.has(cell);
        self.0[cell.index() / 64] |= 1 << (cell.index() % 64);
        is_new
    }
}

/// A region that every step out of, over bare terrain, ends on its fence. That is a fact of the map alone. So whoever is
/// inside and cannot pass the fence stays inside, in any battle.
#[derive(Debug)]
struct Enclosure {
    grid: Arc<MovementGrid>,
    inside: CellBits,
    fence: Vec<Cell>,
}

/// The latest enclosures. They only skip searches that would fail, and so change no result.
#[derive(Debug, Default)]
pub(super) struct DeadEnds(VecDeque<Enclosure>);

impl DeadEnds {
    const MAX_KEPT: usize = 64;
    /// A search of fewer steps is quick enough to make again.
    const LONG_SEARCH: usize = 2_000;

    /// Whether no route can bring one of `goals` within the tables' reach.
    #[inline]
    pub(super) fn rule_out(&self, query: &PathQuery, tables: &DistanceTables, goals: &[Cell]) -> bool {
        self.0.iter().any(|Enclosure { grid, inside, fence }| {
            std::ptr::eq(&**grid, query.grid)
                && inside.has(query.body.anchor)
                && !fence.iter().any(|&cell| query.can_pass(cell))
                && route_ends(query, tables, goals, |cell| inside.has(cell)).next().is_none()
        })
    }

    /// Learns from `search`, which had no limit and has just failed.
    #[inline]
    pub(super) fn learn(&mut self, query: &PathQuery, tables: &DistanceTables, goals: &[Cell], search: &Search) {
        if search.steps_offered() >= Self::LONG_SEARCH
            && let Some(enclosure) = Enclosure::find(query, tables, goals, search)
        {
            self.0.truncate(Self::MAX_KEPT - 1);
            self.0.push_front(enclosure);
        }
    }
}

impl Enclosure {
    /// The fence is drawn as near to the goals as it can be, so that it leaves out those who only stand about.
    #[cold]
    fn find(query: &PathQuery, tables: &DistanceTables, goals: &[Cell], search: &Search) -> Option<Self> {
        let (board, grid, start) = (query.board, tables.grid(), query.body.anchor);
        let mut enclosure = Self { grid: Arc::clone(grid), inside: CellBits::new(board), fence: Vec::new() };
        if grid.movement() == Movement::Teleport {
            // Jumps pass over any fence, so only what the bare terrain rules out is kept.
            board.cells().filter(|&cell| search.has_reached(cell)).for_each(|cell| _ = enclosure.inside.insert(cell));
            return (query.hopeful && query.wary == 0).then_some(enclosure);
        }
        // Backward from the goals: the hexes with a free way to them, and the obstacles next to those.
        let mut beyond = CellBits::new(board);
        let mut open: Vec<Cell> =
            route_ends(query, tables, goals, |_| true).filter(|&end| beyond.insert(end)).collect();
        while let Some(cell) = open.pop() {
            for direction in (0..6).filter(|_| query.can_pass(cell)) {
                let from = board.neighbour(cell, direction);
                if grid.exits(from)[(direction + 3) % 6] > 0 && beyond.insert(from) {
                    open.push(from);
                }
            }
        }
        if beyond.has(start) {
            return None;
        }
        enclosure.inside.insert(start);
        open.push(start);
        while let Some(cell) = open.pop() {
            for (next, _) in grid.steps(cell, board) {
                if beyond.has(next) {
                    enclosure.fence.push(next);
                } else if enclosure.inside.insert(next) {
                    open.push(next);
                }
            }
        }
        enclosure.fence.sort_unstable();
        enclosure.fence.dedup();
        Some(enclosure)
    }
}

/// The anchors that `is_wanted` accepts and that a route could end on. One may come more than once.
fn route_ends<'a>(
    query: &'a PathQuery,
    tables: &'a DistanceTables,
    goals: &'a [Cell],
    is_wanted: impl Fn(Cell) -> bool + Copy + 'a,
) -> impl Iterator<Item = Cell> + 'a {
    let radius = if tables.reach() == 0 { 0 } else { tables.reach() + query.body.extent() };
    goals.iter().flat_map(move |&goal| {
        query.board.disc(goal, radius).filter(move |&cell| {
            (is_wanted(cell) && query.grid.fits(cell))
                && (query.can_stop(cell) && tables.arrives(cell, goal, query.board, query.obstacles))
        })
    })
}
