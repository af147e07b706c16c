//! Distance tables over bare terrain, shared by every battle and thread, and built as they are needed.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};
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
    /// For each start, what the tables have said of each goal so far: one more than the cost, or 0. Unreachable ones have the most.
    by_start: Box<[OnceLock<Box<[AtomicU16]>>]>,
}

/// The estimates from one start, for one who asks about many goals. They lie side by side, and not in a table each.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Distances<'a> {
    known: &'a [AtomicU16],
    tables: &'a DistanceTables,
    start: Cell,
}

impl Distances<'_> {
    /// As [`DistanceTables::estimate`].
    #[inline(always)]
    pub(crate) fn to(&self, goal: Cell, board: &Board) -> u32 {
        match self.known.get(goal.index()).map_or(0, |known| known.load(Relaxed)) {
            0 => self.look_up(goal, board),
            u16::MAX => DistanceTables::UNREACHABLE,
            known => u32::from(known) - 1,
        }
    }

    /// As [`Self::to`] for each of four, with one branch for all. An unreachable goal is merely very far.
    #[inline(always)]
    pub(crate) fn each_to(all: &[Self; 4], goal: Cell, board: &Board) -> [i32; 4] {
        let known = |own: &Self| own.known.get(goal.index()).map_or(0, |known| i32::from(known.load(Relaxed))) - 1;
        let costs = [known(&all[0]), known(&all[1]), known(&all[2]), known(&all[3])];
        if costs[0] | costs[1] | costs[2] | costs[3] < 0 { Self::look_up_each(all, goal, board) } else { costs }
    }

    #[cold]
    #[inline(never)]
    fn look_up_each(all: &[Self; 4], goal: Cell, board: &Board) -> [i32; 4] {
        all.each_ref().map(|own| own.to(goal, board) as i32)
    }

    #[cold]
    #[inline(never)]
    fn look_up(&self, goal: Cell, board: &Board) -> u32 {
        let cost = self.tables.estimate(self.start, goal, board);
        if let Some(known) = self.known.get(goal.index()) {
            // Every thread would store the same.
            known.store(u16::try_from(cost + 1).unwrap_or(u16::MAX), Relaxed);
        }
        cost
    }
}

impl DistanceTables {
    /// The cost of a goal that no path leads to.
    pub(crate) const UNREACHABLE: u32 = u16::MAX as u32;
    /// Tables grow with the square of the map; past this many cells, searches go by straight distance.
    const MAX_CELLS: usize = 3_000;
    /// The bytes that all tables of one scenario may come to. What is kept by start can add half as much.
    pub(crate) const BUDGET: usize = 256 << 20;

    /// Takes the room for its tables out of `budget`, if there is enough.
    pub(crate) fn new(grid: Arc<MovementGrid>, reach: u32, board: &Board, budget: &mut usize) -> Self {
        let cells = board.cell_count();
        let bytes = cells.saturating_mul(cells).saturating_mul(size_of::<DistanceEntry>());
        let tabled = cells <= Self::MAX_CELLS && bytes <= *budget && grid.movement() != Movement::Teleport;
        *budget -= if tabled { bytes } else { 0 };
        let cells = 0..if tabled { cells } else { 0 };
        let by_start = cells.clone().map(|_| OnceLock::new()).collect();
        Self { grid, reach, tables: cells.map(|_| OnceLock::new()).collect(), by_start }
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

    /// As [`Self::estimate`], for many goals.
    #[inline(always)]
    pub(crate) fn starting_at(&self, start: Cell) -> Distances<'_> {
        let unknown = || self.tables.iter().map(|_| AtomicU16::new(0)).collect();
        let known = self.by_start.get(start.index()).map_or(&[][..], |known| known.get_or_init(unknown));
        Distances { known, tables: self, start }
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
