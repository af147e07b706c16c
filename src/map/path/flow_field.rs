//! Flow fields: the cost from every hex to the nearest of some goals, over bare terrain.

use crate::map::{Board, Cell, MovementGrid, Terrain};

/// Steps cost small whole numbers, so a ring of buckets does the work of a heap.
const BUCKETS: usize = Terrain::HIGHEST_COST as usize + 1;

#[derive(Debug, Default)]
pub(crate) struct FlowField {
    costs: Vec<u32>,
    buckets: [Vec<Cell>; BUCKETS],
}

impl FlowField {
    pub(crate) const UNREACHABLE: u32 = u32::MAX;

    /// Searches backwards from all the goals at once, reusing its buffers.
    pub(crate) fn fill(&mut self, grid: &MovementGrid, board: &Board, goals: impl Iterator<Item = Cell>) {
        self.costs.clear();
        self.costs.resize(board.cell_count(), Self::UNREACHABLE);
        for goal in goals.filter(|&goal| grid.fits(goal)) {
            self.costs[goal.index()] = 0;
            self.buckets[0].push(goal);
        }
        let (mut waiting, mut cost) = (self.buckets[0].len(), 0);
        while waiting > 0 {
            while let Some(cell) = self.buckets[cost as usize % BUCKETS].pop() {
                waiting -= 1;
                if self.costs[cell.index()] < cost {
                    continue;
                }
                for direction in 0..6 {
                    let from = board.neighbour(cell, direction);
                    let step = u32::from(grid.exits(from)[(direction + 3) % 6]);
                    if step > 0 && cost + step < self.costs[from.index()] {
                        self.costs[from.index()] = cost + step;
                        self.buckets[(cost + step) as usize % BUCKETS].push(from);
                        waiting += 1;
                    }
                }
            }
            cost += 1;
        }
    }

    #[inline]
    pub(crate) fn cost(&self, from: Cell) -> u32 {
        self.costs[from.index()]
    }
}
