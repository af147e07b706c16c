//! Search on a small map, which fits in a few machine words: every way from the start advances at once.

use crate::map::bits::{Bits, WORDS};
use crate::map::ties::pick_bit;
use crate::map::{Cell, OccupantId, PathQuery, Step, TieBreaker};

/// The cells at one cost from the start (`front`), and the same with their neighbours (`spread`).
#[derive(Clone, Copy, Debug)]
struct Wave {
    front: Bits,
    spread: Bits,
}

/// All the cells that a search came to before it gave up.
#[derive(Clone, Copy, Debug)]
struct Failure {
    /// The obstacles' revision, the mover and its start.
    asked: (u64, OccupantId, Cell),
    limit: u32,
    reached: Bits,
}

/// A breadth-first search over bit sets.
#[derive(Debug, Default)]
pub(in crate::map) struct BitsetBfs {
    /// For each cost, from 0.
    waves: Vec<Wave>,
    /// One who is hemmed in asks about place after place, and the last failure answers for all.
    failure: Option<Failure>,
}

impl BitsetBfs {
    /// Whether this search can answer `query`, hazards aside, for a route to within `reach` of a goal.
    #[inline]
    pub(in crate::map) fn suits(query: &PathQuery, reach: u32) -> bool {
        reach <= 1 && !query.hopeful && !query.grid.entries().is_empty()
    }

    /// Writes a cheapest route of at most `limit`, without its start, and gives its cost.
    pub(in crate::map) fn find(
        &mut self,
        query: &PathQuery,
        goals: (&[Cell], u32),
        limit: u32,
        ties: &mut impl TieBreaker,
        route: &mut Vec<Step>,
    ) -> Option<u32> {
        let reached = self.reach(query, goals, limit)?;
        let mut step = Step { cell: reached.pick(ties)?, cost: self.waves.len() as u32 };
        route.clear();
        route.resize(self.waves.len(), step);
        let mut first = route.len();
        while step.cost > 0 {
            first -= 1;
            route[first] = step;
            let cost = step.cost - u32::from(query.board.tile(step.cell).walk_cost?);
            let (before, beside) = (&self.waves[cost as usize].front, |way| query.board.neighbour(step.cell, way));
            let ways = (0..6).fold(0, |ways, way| ways | u8::from(before.has(beside(way))) << way);
            step = Step { cell: beside(pick_bit(ways, ties)?), cost };
        }
        route.drain(..first);
        Some(self.waves.len() as u32)
    }

    /// Keeps each wave before the first that has a goal within `reach`, and returns the cells of that wave that do.
    #[inline]
    pub(super) fn reach(&mut self, query: &PathQuery, goals: (&[Cell], u32), limit: u32) -> Option<Bits> {
        // One copy of the search for each length of a row, as `Bits::spread` needs.
        let by_rest: [_; WORDS] = [
            Self::advance::<0>,
            Self::advance::<1>,
            Self::advance::<2>,
            Self::advance::<3>,
            Self::advance::<4>,
            Self::advance::<5>,
            Self::advance::<6>,
            Self::advance::<7>,
        ];
        by_rest[query.board.stride() as usize % WORDS](self, query, goals, limit)
    }

    fn advance<const REST: usize>(
        &mut self,
        query: &PathQuery,
        (goals, reach): (&[Cell], u32),
        limit: u32,
    ) -> Option<Bits> {
        let (entries, stride, and) = (query.grid.entries(), query.board.stride() as usize, |a, b| a & b);
        let (mut front, mut ends) = (Bits::default(), Bits::default());
        front.set(query.body.anchor, true);
        goals.iter().for_each(|&goal| ends.set(goal, true));
        let ends = &if reach == 0 { ends } else { ends.spread::<REST>(stride) };
        let asked = (query.obstacles.revision(), query.occupant, query.body.anchor);
        let rules_out =
            |known: &Failure| known.asked == asked && known.limit >= limit && known.reached.with(ends, and).is_empty();
        if self.failure.as_ref().is_some_and(rules_out) {
            return None;
        }
        let (mut taken, mut patience) = (*query.obstacles.held(), entries.len());
        self.waves.clear();
        while front.with(ends, and).is_empty() {
            // A wave may be empty while dearer steps are still under way.
            patience = if front.is_empty() { patience - 1 } else { entries.len() };
            if patience == 0 || self.waves.len() >= limit as usize {
                // The start is held, by the mover.
                let mut reached = taken.with(query.obstacles.held(), |a, b| a & !b).with(&front, |a, b| a | b);
                reached.set(query.body.anchor, true);
                self.failure = Some(Failure { asked, limit, reached });
                return None;
            }
            taken = taken.with(&front, |a, b| a | b);
            self.waves.push(Wave { front, spread: front.spread::<REST>(stride) });
            front = Bits::default();
            for (wave, entry) in self.waves.iter().rev().zip(entries) {
                front = front.with(&wave.spread.with(entry, and), |a, b| a | b);
            }
            front = front.with(&taken, |a, b| a & !b);
        }
        Some(front.with(ends, and))
    }
}
