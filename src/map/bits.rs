//! A set of the cells of a small map, in a few machine words.

use std::array::from_fn;

use super::{Cell, TieBreaker};

pub(super) const WORDS: usize = 8;

/// A bit for each of the first [`Self::CELLS`] cells. Cell `n` is in word `n % WORDS`, so that
/// shifting the set carries no bit from word to word, and the processor can shift several words at once.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub(super) struct Bits([u64; WORDS]);

impl Bits {
    pub(super) const CELLS: usize = 64 * WORDS;

    #[inline(always)]
    pub(super) fn set(&mut self, cell: Cell, is_in: bool) {
        if cell.index() < Self::CELLS {
            let (word, bit) = (&mut self.0[cell.index() % WORDS], cell.index() / WORDS);
            *word = *word & !(1 << bit) | u64::from(is_in) << bit;
        }
    }

    #[inline(always)]
    pub(super) fn has(&self, cell: Cell) -> bool {
        self.0[cell.index() % WORDS] >> (cell.index() / WORDS % 64) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(super) fn with(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(from_fn(|index| combine(self.0[index], other.0[index])))
    }

    /// The set with each cell's index raised by `laps` times [`WORDS`], and by `REST`. That is under 64 in all.
    #[inline(always)]
    fn later<const REST: usize>(&self, laps: usize) -> Self {
        let words = self.0.map(|word| word << laps);
        Self(from_fn(|index| words[(index + WORDS - REST) % WORDS] << usize::from(index < REST)))
    }

    #[inline(always)]
    fn earlier<const REST: usize>(&self, laps: usize) -> Self {
        let words = self.0.map(|word| word >> laps);
        Self(from_fn(|index| words[(index + REST) % WORDS] >> usize::from(index + REST >= WORDS)))
    }

    /// These cells and their neighbours, where a row is `stride` cells long. `REST` is what is left of that after
    /// division by [`WORDS`]: as a constant, it lets the words stay in registers.
    #[inline(always)]
    pub(super) fn spread<const REST: usize>(&self, stride: usize) -> Self {
        let (or, laps) = (|a, b| a | b, stride / WORDS);
        let (with_west, with_east) = (self.with(&self.earlier::<1>(0), or), self.with(&self.later::<1>(0), or));
        with_west
            .later::<REST>(laps)
            .with(&with_east.earlier::<REST>(laps), or)
            .with(&with_west.with(&with_east, or), or)
    }

    /// One of its cells, each as likely as another.
    pub(super) fn pick(&self, ties: &mut impl TieBreaker) -> Option<Cell> {
        let (mut picked, mut count, mut laps) = (None, 0, self.0.iter().fold(0, |any, word| any | word));
        while laps != 0 {
            let lap = laps.trailing_zeros();
            for (index, word) in (0..).zip(self.0) {
                if word >> lap & 1 == 1 {
                    count += 1;
                    picked = if ties.pick(count) == 0 { Some(Cell(lap * WORDS as u32 + index)) } else { picked };
                }
            }
            laps &= laps - 1;
        }
        picked
    }
}
