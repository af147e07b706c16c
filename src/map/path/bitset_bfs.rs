//! Search on a small map, which fits in a few machine words: every way from the start advances at once.

use crate::map::bits::Bits;
use crate::map::ties::pick_bit;
use crate::map::{Cell, PathQuery, Step, TieBreaker};

/// The cells at one cost from the start (`front`), and the same with their neighbours (`spread`).
#[derive(Clone, Copy, Debug)]
struct Wave {
    front: Bits,
    spread: Bits,
}

/// A breadth-first search over bit sets. It keeps a wave for each cost, from 0.
#[derive(Debug, Default)]
pub(in crate::map) struct BitsetBfs(Vec<Wave>);

impl BitsetBfs {
    /// Whether this search can answer `query`, for a route to within `reach` of a goal.
    #[inline]
    pub(in crate::map) fn suits(query: &PathQuery, reach: u32) -> bool {
        reach <= 1 && query.wary == 0 && !query.hopeful && !query.grid.entries().is_empty()
    }

    /// Writes a cheapest route of at most `limit`, without its start, and gives its cost.
    pub(in crate::map) fn find(
        &mut self,
        query: &PathQuery,
        (goals, reach): (&[Cell], u32),
        limit: u32,
        ties: &mut impl TieBreaker,
        route: &mut Vec<Step>,
    ) -> Option<u32> {
        let (mut front, mut ends) = (Bits::default(), Bits::default());
        front.set(query.body.anchor, true);
        goals.iter().for_each(|&goal| ends.set(goal, true));
        let ends = if reach == 0 { ends } else { ends.spread(query.board.stride() as usize) };
        let reached = self.advance(query, front, &ends, limit)?;

        let mut step = Step { cell: reached.pick(ties)?, cost: self.0.len() as u32 };
        route.clear();
        route.resize(self.0.len(), step);
        let mut first = route.len();
        while step.cost > 0 {
            first -= 1;
            route[first] = step;
            let cost = step.cost - u32::from(query.board.tile(step.cell).walk_cost?);
            let (before, beside) = (&self.0[cost as usize].front, |way| query.board.neighbour(step.cell, way));
            let ways = (0..6).fold(0, |ways, way| ways | u8::from(before.has(beside(way))) << way);
            step = Step { cell: beside(pick_bit(ways, ties)?), cost };
        }
        route.drain(..first);
        Some(self.0.len() as u32)
    }

    /// Keeps each wave before the first that reaches any of `ends`, and returns the ends reached.
    #[inline(never)]
    fn advance(&mut self, query: &PathQuery, mut front: Bits, ends: &Bits, limit: u32) -> Option<Bits> {
        let (entries, stride, and) = (query.grid.entries(), query.board.stride() as usize, |a, b| a & b);
        let (mut taken, mut patience) = (*query.obstacles.held(), entries.len());
        self.0.clear();
        while front.with(ends, and).is_empty() {
            // A wave may be empty while dearer steps are still under way.
            patience = if front.is_empty() { patience - 1 } else { entries.len() };
            if patience == 0 || self.0.len() >= limit as usize {
                return None;
            }
            taken = taken.with(&front, |a, b| a | b);
            self.0.push(Wave { front, spread: front.spread(stride) });
            front = Bits::default();
            for (wave, entry) in self.0.iter().rev().zip(entries) {
                front = front.with(&wave.spread.with(entry, and), |a, b| a | b);
            }
            front = front.with(&taken, |a, b| a & !b);
        }
        Some(front.with(ends, and))
    }
}
