//! The hexes where a unit may be deployed, ranked.

use pathfinding::prelude::dijkstra_reach;

use crate::map::{Board, Cell, MovementGrid, TieBreaker};

/// Hexes in groups that are equally good, the best first.
#[derive(Clone, Debug)]
pub(crate) struct Rings(pub(super) Vec<Vec<Cell>>);

impl Rings {
    /// At least `wanted` hexes, if there are that many, by what it costs `grid` to reach them.
    pub(super) fn around(centre: Cell, wanted: usize, grid: &MovementGrid, board: &Board) -> Self {
        let (mut rings, mut cost) = (Vec::<Vec<Cell>>::new(), None);
        for (count, reached) in dijkstra_reach(&centre, |&cell| grid.steps(cell, board)).enumerate() {
            match rings.last_mut() {
                Some(ring) if cost == Some(reached.total_cost) => ring.push(reached.node),
                _ if count >= wanted => break,
                _ => rings.push(vec![reached.node]),
            }
            cost = Some(reached.total_cost);
        }
        rings.iter_mut().for_each(|ring| ring.sort_unstable());
        Self(rings)
    }

    /// A hex with room in the first ring that has one, each as likely. `full` counts the rings that
    /// were found to have no free hex, so that a large army does not search them again.
    pub(super) fn pick(
        &self,
        has_room: impl Fn(Cell) -> bool,
        is_free: impl Fn(Cell) -> bool,
        full: &mut usize,
        ties: &mut impl TieBreaker,
    ) -> Option<Cell> {
        /// Random tries before a search, which is slow in a large zone.
        const TRIES: usize = 4;
        while self.0.get(*full).is_some_and(|ring| !ring.iter().any(|&cell| is_free(cell))) {
            *full += 1;
        }
        self.0[*full..].iter().find_map(|ring| {
            let tried = (0..TRIES).map(|_| ring[ties.pick(ring.len() as u32) as usize]).find(|&cell| has_room(cell));
            tried.or_else(|| {
                ties.least(ring.iter().filter(|&&cell| has_room(cell)).map(|&cell| (cell, ()))).map(|(cell, ())| cell)
            })
        })
    }
}
