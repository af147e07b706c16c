//! The hexes where a unit may be deployed, ranked.

use std::sync::{Arc, OnceLock};

use pathfinding::prelude::dijkstra_reach;

use crate::map::{Board, Cell, CellSet, MovementGrid, TieBreaker};

/// Hexes in groups that are equally good, the best first.
#[derive(Debug)]
pub(crate) struct Rings {
    near: Vec<Vec<Cell>>,
    wider: Option<Box<Wider>>,
}

/// A longer list of the same rings, made if a unit ever gets that far. Most entries of a large army never do.
#[derive(Debug)]
struct Wider {
    centre: Cell,
    wanted: usize,
    grid: Arc<MovementGrid>,
    rings: OnceLock<Rings>,
}

/// How far [`Rings::next_with_room`] has come.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RingCursor {
    ring: usize,
    /// How many hexes at the end of that ring have no room.
    passed: usize,
}

impl Rings {
    /// At least `wanted` hexes, if there are that many, by what it costs `grid` to reach them.
    pub(super) fn around(centre: Cell, wanted: usize, grid: &Arc<MovementGrid>, board: &Board) -> Self {
        /// A hex and two rings.
        const FIRST: usize = 19;
        Self::first_of(centre, FIRST, wanted, grid, board)
    }

    fn first_of(centre: Cell, first: usize, wanted: usize, grid: &Arc<MovementGrid>, board: &Board) -> Self {
        let (mut near, mut cost, mut wider) = (Vec::<Vec<Cell>>::new(), None, None);
        for (count, reached) in dijkstra_reach(&centre, |&cell| grid.steps(cell, board)).enumerate() {
            match near.last_mut() {
                Some(ring) if cost == Some(reached.total_cost) => ring.push(reached.node),
                _ if count >= wanted => break,
                _ if count >= first => {
                    wider = Some(Box::new(Wider { centre, wanted, grid: Arc::clone(grid), rings: OnceLock::new() }));
                    break;
                }
                _ => near.push(vec![reached.node]),
            }
            cost = Some(reached.total_cost);
        }
        near.iter_mut().for_each(|ring| ring.sort_unstable());
        Self { near, wider }
    }

    /// One ring, of the anchors at which a whole body is in a zone.
    pub(super) fn inside(zone: &CellSet, grid: &MovementGrid) -> Self {
        let is_inside =
            |&cell: &Cell| grid.fits(cell) && grid.shape().at(cell).all(|hex| hex == cell || zone.contains(hex));
        let inside: Vec<Cell> = zone.iter().filter(is_inside).collect();
        Self { near: [inside].into_iter().filter(|ring| !ring.is_empty()).collect(), wider: None }
    }

    /// The size of the rings that are made at once.
    pub(super) fn bytes(&self) -> usize {
        self.near.iter().map(|ring| size_of_val(ring.as_slice())).sum()
    }

    /// The hexes of one ring, sorted. No ring is empty.
    #[inline]
    pub(super) fn get(&self, index: usize, board: &Board) -> Option<&[Cell]> {
        self.near.get(index).map(Vec::as_slice).or_else(|| self.widened(board)?.get(index, board))
    }

    fn widened(&self, board: &Board) -> Option<&Self> {
        const GROWTH: usize = 3;
        let Wider { centre, wanted, grid, rings } = self.wider.as_deref()?;
        let known = || self.near.iter().map(Vec::len).sum::<usize>();
        Some(rings.get_or_init(|| Self::first_of(*centre, GROWTH * known(), *wanted, grid, board)))
    }

    /// A hex with room in the first ring that has one, each as likely. `full` counts the rings that
    /// were found to have no free hex, so that a large army does not search them again.
    pub(super) fn pick(
        &self,
        board: &Board,
        has_room: impl Fn(Cell) -> bool,
        is_free: impl Fn(Cell) -> bool,
        full: &mut usize,
        ties: &mut impl TieBreaker,
    ) -> Option<Cell> {
        /// Random tries before a search, which is slow in a large zone.
        const TRIES: usize = 4;
        while self.get(*full, board).is_some_and(|ring| !ring.iter().any(|&cell| is_free(cell))) {
            *full += 1;
        }
        (*full..).map_while(|index| self.get(index, board)).find_map(|ring| {
            let tried = (0..TRIES).map(|_| ring[ties.pick(ring.len() as u32) as usize]).find(|&cell| has_room(cell));
            tried.or_else(|| {
                ties.least(ring.iter().filter(|&&cell| has_room(cell)).map(|&cell| (cell, ()))).map(|(cell, ())| cell)
            })
        })
    }

    /// As [`Self::pick`] without dice: a ring's first hex, and then the others from its last. While hexes only fill up,
    /// one `cursor` serves all bodies of one shape, and no hex is tried twice.
    pub(super) fn next_with_room(
        &self,
        board: &Board,
        has_room: impl Fn(Cell) -> bool,
        cursor: &mut RingCursor,
    ) -> Option<Cell> {
        loop {
            let ring = self.get(cursor.ring, board)?;
            if has_room(ring[0]) {
                return Some(ring[0]);
            }
            if let Some(index) = ring[..ring.len() - cursor.passed].iter().rposition(|&cell| has_room(cell)) {
                cursor.passed = ring.len() - 1 - index;
                return Some(ring[index]);
            }
            *cursor = RingCursor { ring: cursor.ring + 1, passed: 0 };
        }
    }
}
