//! Sets of hexes, kept as runs along the rows, so that a large area takes little room.

use std::ops::Range;
use std::sync::Arc;

use super::{Board, Cell, Coord};

/// Hexes of one board. Clones share their runs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CellSet(Arc<[Range<u32>]>);

impl CellSet {
    /// Single hexes, a disc by its centre and radius, and a rectangle by two corners, as far as they are on the map.
    pub(crate) fn union(
        cells: &[Cell],
        disc: Option<(Cell, u32)>,
        rectangle: Option<(Coord, Coord)>,
        board: &Board,
    ) -> Self {
        let mut runs: Vec<_> = cells.iter().map(|cell| cell.0..cell.0 + 1).collect();
        if let Some((centre, radius)) = disc {
            runs.extend(board.rows(centre, radius));
        }
        if let Some((from, to)) = rectangle {
            let (west, east) = (from.column.min(to.column), from.column.max(to.column).min(board.width() - 1));
            let rows = from.row.min(to.row)..=from.row.max(to.row).min(board.height());
            let starts = rows.filter_map(|row| board.cell(Coord::new(west, row)));
            runs.extend(starts.map(|start| start.0..start.0 + u32::from(east - west) + 1));
        }
        runs.iter_mut().for_each(|run| run.end = board.end_on_map(run));
        runs.retain(|run| !run.is_empty());
        runs.sort_unstable_by_key(|run| run.start);
        runs.dedup_by(|later, earlier| {
            let joins = later.start <= earlier.end;
            if joins {
                earlier.end = earlier.end.max(later.end);
            }
            joins
        });
        Self(runs.into())
    }

    #[inline]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.0.get(self.0.partition_point(|run| run.end <= cell.0)).is_some_and(|run| run.start <= cell.0)
    }

    /// The hexes, row by row.
    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.0.iter().cloned().flatten().map(Cell)
    }

    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(Range::len).sum()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }

    /// The same for a set and its clones, for as long as one lives.
    pub(crate) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand_pcg::Pcg32;

    use super::*;
    use crate::map::{Terrain, TerrainId};

    #[test]
    fn a_set_holds_just_the_hexes_of_its_shapes_on_a_ragged_map() {
        let mut dice = Pcg32::new(1, 1);
        let rows: Vec<_> = [9, 4, 0, 9, 7, 1, 9, 8].map(|length| vec![TerrainId(0); length]).into();
        let board = Board::new(&rows, vec![Terrain::open()]);
        let all: Vec<Cell> = board.cells().collect();
        for _ in 0..300 {
            let [single, centre] = [(); 2].map(|()| all[dice.random_range(..all.len())]);
            let [a, b] = [(); 2].map(|()| Coord::new(dice.random_range(0..12), dice.random_range(0..12)));
            let radius = dice.random_range(0..5);
            let is_inside = |&cell: &Cell| {
                let (at, between) = (board.coord(cell), |one: u16, other: u16| one.min(other)..=one.max(other));
                (cell == single || board.distance(cell, centre) <= radius)
                    || (between(a.column, b.column).contains(&at.column) && between(a.row, b.row).contains(&at.row))
            };
            let set = CellSet::union(&[single, single], Some((centre, radius)), Some((a, b)), &board);
            assert!(set.iter().eq(all.iter().copied().filter(is_inside)));
            assert!(all.iter().all(|cell| set.contains(*cell) == is_inside(cell)));
        }
    }
}
