//! Search on a small map, which fits in a few machine words: every way from the start advances at once.

use std::array::from_fn;

use super::pathfinder::pick_bit;
use crate::map::{Cell, PathQuery, Step, TieBreaker};

const WORDS: usize = 8;

/// A bit for each of the first [`Self::CELLS`] cells. They are dealt round the words like cards, so that
/// moving them all carries no bit from word to word, and the processor can shift several words at once.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub(in crate::map) struct Bits([u64; WORDS]);

impl Bits {
    pub(in crate::map) const CELLS: usize = 64 * WORDS;

    #[inline(always)]
    pub(in crate::map) fn set(&mut self, cell: Cell, is_in: bool) {
        if cell.index() < Self::CELLS {
            let (word, bit) = (&mut self.0[cell.index() % WORDS], cell.index() / WORDS);
            *word = *word & !(1 << bit) | u64::from(is_in) << bit;
        }
    }

    #[inline(always)]
    fn has(&self, cell: Cell) -> bool {
        self.0[cell.index() % WORDS] >> (cell.index() / WORDS % 64) & 1 == 1
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    fn with(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(from_fn(|place| combine(self.0[place], other.0[place])))
    }

    /// Each cell moved so many places on, which is under 64.
    #[inline(always)]
    fn later(&self, by: usize) -> Self {
        let laps = [self.0.map(|word| word << (by / WORDS + 1)), self.0.map(|word| word << (by / WORDS))];
        Self(from_fn(|place| laps.as_flattened()[WORDS - by % WORDS + place]))
    }

    #[inline(always)]
    fn earlier(&self, by: usize) -> Self {
        let laps = [self.0.map(|word| word >> (by / WORDS)), self.0.map(|word| word >> (by / WORDS + 1))];
        Self(from_fn(|place| laps.as_flattened()[by % WORDS + place]))
    }

    /// These cells and their neighbours, where a row is `stride` cells long.
    #[inline(always)]
    fn spread(&self, stride: usize) -> Self {
        let or = |a, b| a | b;
        let (with_west, with_east) = (self.with(&self.earlier(1), or), self.with(&self.later(1), or));
        with_west.later(stride).with(&with_east.earlier(stride), or).with(&with_west.with(&with_east, or), or)
    }

    /// One of its cells, each as likely as another.
    fn pick(&self, ties: &mut impl TieBreaker) -> Option<Cell> {
        let (mut picked, mut count, mut laps) = (None, 0, self.0.iter().fold(0, |any, word| any | word));
        while laps != 0 {
            let lap = laps.trailing_zeros();
            for (place, word) in (0..).zip(self.0) {
                if word >> lap & 1 == 1 {
                    count += 1;
                    picked = if ties.pick(count) == 0 { Some(Cell(lap * WORDS as u32 + place)) } else { picked };
                }
            }
            laps &= laps - 1;
        }
        picked
    }
}

/// The cells that cost exactly so much, and they with their neighbours.
#[derive(Clone, Copy, Debug)]
struct Wave {
    front: Bits,
    spread: Bits,
}

/// By cost, from 0.
#[derive(Debug, Default)]
pub(in crate::map) struct BitsetBfs(Vec<Wave>);

impl BitsetBfs {
    /// Whether it can find this trip's way to within `reach` of a goal.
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

    /// Keeps each wave before the first that reaches any of `ends`, and gives those that it reaches.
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
