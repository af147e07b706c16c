//! Distance tables over bare terrain, shared by every battle and thread, and built as they are needed.

use std::sync::{Arc, OnceLock};

use crate::map::{Board, Body, Cell, FlowField, Movement, MovementGrid, Obstacles};

/// One cell of a table: how far the goal is, and which ways lead there.
#[derive(Clone, Copy, Debug)]
pub(in crate::map) struct DistanceEntry {
    pub cost: u16,
    /// A bit for each direction that begins a cheapest path.
    pub downhill: u8,
}

type Table = Box<[DistanceEntry]>;

/// For one movement profile and one reach: the cost from every hex to bring any other within reach.
/// Reach 0 means standing on the hex.
#[derive(Debug)]
pub(crate) struct DistanceTables {
    grid: Arc<MovementGrid>,
    reach: u32,
    /// A table for each goal cell. Empty where tables would not fit or do not apply.
    tables: Box<[OnceLock<Table>]>,
}

impl DistanceTables {
    /// The cost of a goal that no path leads to.
    pub(crate) const UNREACHABLE: u32 = u16::MAX as u32;
    /// Tables grow with the square of the map; past this many cells, searches go by straight distance.
    const MAX_CELLS: usize = 3_000;
    /// The bytes that all tables of one scenario may come to.
    pub(crate) const BUDGET: usize = 256 << 20;

    /// Takes the room for its tables out of `budget`, if there is enough.
    pub(crate) fn new(grid: Arc<MovementGrid>, reach: u32, board: &Board, budget: &mut usize) -> Self {
        let cells = board.cell_count();
        let bytes = cells.saturating_mul(cells).saturating_mul(size_of::<DistanceEntry>());
        let tabled = cells <= Self::MAX_CELLS && bytes <= *budget && grid.movement() != Movement::Teleport;
        *budget -= if tabled { bytes } else { 0 };
        let tables = (0..if tabled { cells } else { 0 }).map(|_| OnceLock::new()).collect();
        Self { grid, reach, tables }
    }

    /// Whether both give the same answers, so that one can stand for the other.
    pub(crate) fn is_twin_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.grid, &other.grid) && (self.reach, self.tables.len()) == (other.reach, other.tables.len())
    }

    #[inline]
    pub(crate) fn reach(&self) -> u32 {
        self.reach
    }

    pub(super) fn grid(&self) -> &Arc<MovementGrid> {
        &self.grid
    }

    /// A lower bound on the cost from `from` to where `goal` is in reach. Obstacles are not counted.
    #[inline(always)]
    pub(crate) fn estimate(&self, from: Cell, goal: Cell, board: &Board) -> u32 {
        self.toward(goal, board)(from)
    }

    /// As [`Self::estimate`], for many starts.
    #[inline(always)]
    pub(crate) fn toward<'a>(&'a self, goal: Cell, board: &'a Board) -> impl Fn(Cell) -> u32 + Copy + 'a {
        let table = self.table(goal, board);
        move |from| table.map_or_else(|| self.straight(from, goal, board), |table| table[from.index()].cost.into())
    }

    /// Whether a unit at `anchor` has `goal` in reach and in sight.
    #[inline]
    pub(in crate::map) fn arrives(&self, anchor: Cell, goal: Cell, board: &Board, obstacles: &Obstacles) -> bool {
        if self.reach == 0 {
            return anchor == goal;
        }
        let body = self.grid.shape().at(anchor);
        let gap = board.gap(body, Body::point(goal));
        gap <= 1 || (gap <= self.reach && board.sees(body, Body::point(goal), self.reach, obstacles))
    }

    #[inline(always)]
    pub(in crate::map) fn table(&self, goal: Cell, board: &Board) -> Option<&[DistanceEntry]> {
        Some(self.tables.get(goal.index())?.get_or_init(|| self.build(goal, board)))
    }

    #[inline(never)]
    fn straight(&self, from: Cell, goal: Cell, board: &Board) -> u32 {
        match self.reach {
            0 => board.distance(from, goal),
            reach => board.gap(self.grid.shape().at(from), Body::point(goal)).saturating_sub(reach),
        }
    }

    #[cold]
    fn build(&self, goal: Cell, board: &Board) -> Table {
        let (grid, bare, mut flow_field) = (&*self.grid, Obstacles::default(), FlowField::default());
        flow_field.fill(
            grid,
            board,
            board.cells().filter(|&cell| grid.fits(cell) && self.arrives(cell, goal, board, &bare)),
        );
        let mut table = vec![DistanceEntry { cost: u16::MAX, downhill: 0 }; board.cell_count()];
        for cell in board.cells().filter(|&cell| flow_field.cost(cell) != FlowField::UNREACHABLE) {
            let is_downhill = |direction: usize| {
                let step = u32::from(grid.exits(cell)[direction]);
                step > 0
                    && flow_field.cost(board.neighbour(cell, direction)).saturating_add(step) == flow_field.cost(cell)
            };
            let downhill = (0..6).fold(0, |bits, direction| bits | u8::from(is_downhill(direction)) << direction);
            table[cell.index()] = DistanceEntry { cost: flow_field.cost(cell) as u16, downhill };
        }
        table.into()
    }
}
