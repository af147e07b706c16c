//! The map as a flat array, in which each direction is a fixed step of the index.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use hexx::{Hex, HexOrientation, OffsetHexMode};
use serde::{Deserialize, Serialize};

use super::occlusion::Occlusion;
use super::{Terrain, TerrainId};
use crate::rules::{Cover, Quarters};

/// A hex as files and screens name it: from `(0, 0)` at the top left, odd rows shifted right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "(u16, u16)", into = "(u16, u16)")]
pub struct Coord {
    /// Counted from the left.
    pub column: u16,
    /// Counted from the top.
    pub row: u16,
}

impl Coord {
    /// The hex in this column and row.
    pub const fn new(column: u16, row: u16) -> Self {
        Self { column, row }
    }

    /// The number of steps to `other` on open ground.
    pub fn distance_to(self, other: Self) -> u32 {
        self.axial().unsigned_distance_to(other.axial())
    }

    pub(crate) fn axial(self) -> Hex {
        let offset = [self.column.into(), self.row.into()];
        Hex::from_offset_coordinates(offset, OffsetHexMode::Odd, HexOrientation::Pointy)
    }
}

impl From<(u16, u16)> for Coord {
    fn from((column, row): (u16, u16)) -> Self {
        Self { column, row }
    }
}

impl From<Coord> for (u16, u16) {
    fn from(coord: Coord) -> Self {
        (coord.column, coord.row)
    }
}

impl fmt::Display for Coord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("({}, {})", self.column, self.row))
    }
}

/// An index into a board's arrays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell(pub(super) u32);

impl Cell {
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(super) fn shifted(self, delta: i32) -> Self {
        Self(self.0.wrapping_add_signed(delta))
    }
}

/// What the rules ask of a hex, copied out of its terrain. The default is off the map.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tile {
    pub terrain: Option<TerrainId>,
    pub walk_cost: Option<u8>,
    pub flyable: bool,
    pub cover: Option<Cover>,
    pub quarters: Option<Quarters>,
    pub height: i8,
}

/// The map. A border of off-map cells surrounds it, so every hex has six neighbours in the array.
/// Clones share their arrays until something is built on one.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    width: u16,
    height: u16,
    stride: i32,
    /// The index step in each direction, going round the hex.
    steps: [i32; 6],
    tiles: Arc<[Tile]>,
    hexes: Arc<[Hex]>,
    occlusions: Arc<[Occlusion]>,
    terrains: Vec<Terrain>,
    /// The arguments of each call to [`Self::build_on`].
    built: Vec<(Cell, bool, bool, Option<Cover>)>,
    highest_cost: Arc<OnceLock<u8>>,
}

impl Board {
    /// A map of these rows, which may differ in length.
    pub(crate) fn new(rows: &[Vec<TerrainId>], terrains: Vec<Terrain>) -> Self {
        let width = rows.iter().map(Vec::len).max().unwrap_or(0) as u16;
        let height = rows.len() as u16;
        let stride = i32::from(width) + 2;
        let cells = (stride * (i32::from(height) + 2) + 2) as usize;
        let mut tiles: Arc<[Tile]> = std::iter::repeat_n(Tile::default(), cells).collect();
        let mut hexes: Arc<[Hex]> = std::iter::repeat_n(Hex::ZERO, cells).collect();
        let mut occlusions: Arc<[Occlusion]> = std::iter::repeat_n(Occlusion::OPAQUE, cells).collect();
        let arrays = (Arc::make_mut(&mut tiles), Arc::make_mut(&mut hexes), Arc::make_mut(&mut occlusions));
        for (row, ids) in (0..).zip(rows) {
            for (column, &id) in (0..).zip(ids) {
                let (hex, terrain) = (Coord { column, row }.axial(), &terrains[usize::from(id.0)]);
                let index = cell_of(hex, stride).index();
                arrays.0[index] = Tile {
                    terrain: Some(id),
                    walk_cost: terrain.cost,
                    flyable: !terrain.blocks_flyers,
                    cover: terrain.cover,
                    quarters: terrain.quarters,
                    height: terrain.height,
                };
                arrays.1[index] = hex;
                arrays.2[index] = Occlusion::new(terrain.blocks_sight, terrain.cover);
            }
        }
        let (steps, highest_cost) = (Hex::NEIGHBORS_COORDS.map(|hex| hex.x + hex.y * stride), Arc::default());
        Self { width, height, stride, steps, tiles, hexes, occlusions, terrains, built: Vec::new(), highest_cost }
    }

    /// Whether both are clones of one map, with the same things built on them.
    pub(crate) fn is_twin_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.hexes, &other.hexes) && self.built == other.built
    }

    /// The same for a board and its unchanged clones, for as long as one lives.
    pub(crate) fn address(&self) -> usize {
        Arc::as_ptr(&self.tiles).addr()
    }

    /// The size of its arrays, less those that it shares with the map that it was built on.
    pub(crate) fn own_bytes(&self) -> usize {
        let hexes = if self.built.is_empty() { size_of_val(&*self.hexes) } else { 0 };
        size_of_val(&*self.tiles) + size_of_val(&*self.occlusions) + hexes
    }

    /// What the dearest hex costs a walker.
    pub(super) fn highest_cost(&self) -> u8 {
        *self.highest_cost.get_or_init(|| self.tiles.iter().filter_map(|tile| tile.walk_cost).max().unwrap_or(1))
    }

    /// Where a run of cells in one row ends, or the row does if it is a short one.
    pub(super) fn end_on_map(&self, run: &Range<u32>) -> u32 {
        match self.tiles.get(run.start as usize..run.end as usize).unwrap_or_default() {
            [.., Tile { terrain: Some(_), .. }] => run.end,
            tiles => run.start + tiles.partition_point(|tile| tile.terrain.is_some()) as u32,
        }
    }

    pub(crate) fn width(&self) -> u16 {
        self.width
    }

    pub(crate) fn height(&self) -> u16 {
        self.height
    }

    /// The length of an array with an entry for every [`Cell`].
    pub(crate) fn cell_count(&self) -> usize {
        self.tiles.len()
    }

    /// Every hex of the map, row by row.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        (0..).map(Cell).zip(&*self.tiles).filter(|(_, tile)| tile.terrain.is_some()).map(|(cell, _)| cell)
    }

    /// The cell at `coord`, unless that is off the map.
    #[inline]
    pub(crate) fn cell(&self, coord: Coord) -> Option<Cell> {
        self.cell_at(coord.axial())
    }

    #[inline]
    pub(crate) fn cell_at(&self, hex: Hex) -> Option<Cell> {
        let [column, row] = hex.to_offset_coordinates(OffsetHexMode::Odd, HexOrientation::Pointy);
        let inside = (0..self.width.into()).contains(&column) && (0..self.height.into()).contains(&row);
        inside.then(|| self.cell_of(hex)).filter(|&cell| self.tile(cell).terrain.is_some())
    }

    #[inline]
    pub(crate) fn coord(&self, cell: Cell) -> Coord {
        let [column, row] = self.hex(cell).to_offset_coordinates(OffsetHexMode::Odd, HexOrientation::Pointy);
        Coord::new(column as u16, row as u16)
    }

    #[inline]
    pub(crate) fn hex(&self, cell: Cell) -> Hex {
        self.hexes[cell.index()]
    }

    #[inline]
    pub(crate) fn tile(&self, cell: Cell) -> &Tile {
        &self.tiles[cell.index()]
    }

    /// How much the terrain of each cell blocks sight.
    #[inline]
    pub(super) fn occlusions(&self) -> &[Occlusion] {
        &self.occlusions
    }

    pub(crate) fn terrains(&self) -> &[Terrain] {
        &self.terrains
    }

    pub(crate) fn terrain(&self, cell: Cell) -> Option<&Terrain> {
        self.tile(cell).terrain.map(|id| &self.terrains[usize::from(id.0)])
    }

    #[inline(always)]
    pub(crate) fn distance(&self, a: Cell, b: Cell) -> u32 {
        // hexx's own distance has branches that a processor cannot predict.
        let offset = self.hex(a) - self.hex(b);
        (offset.x.unsigned_abs() + offset.y.unsigned_abs() + (offset.x + offset.y).unsigned_abs()) / 2
    }

    /// The next cell in one of the six directions. It may be off the map.
    #[inline]
    pub(crate) fn neighbour(&self, cell: Cell, direction: usize) -> Cell {
        cell.shifted(self.steps[direction])
    }

    /// What an array by cell has for each neighbour of a hex, in the order of directions.
    #[inline(always)]
    pub(crate) fn around<T: Copy>(&self, by_cell: &[T], cell: Cell) -> [T; 6] {
        let stride = self.stride() as usize;
        let near = &by_cell[cell.index() - stride..=cell.index() + stride];
        Hex::NEIGHBORS_COORDS.map(|Hex { x, y }| near[(stride * (y + 1) as usize).wrapping_add_signed(x as isize)])
    }

    /// The length of a row of the array.
    #[inline(always)]
    pub(super) fn stride(&self) -> u32 {
        self.stride.unsigned_abs()
    }

    /// How far apart in the array neighbours in a direction are.
    #[inline(always)]
    pub(super) fn stride_of(&self, direction: usize) -> i32 {
        self.steps[direction]
    }

    /// Whether a hex lies beside what is off the map.
    pub(crate) fn is_edge(&self, cell: Cell) -> bool {
        (0..6).any(|direction| self.tile(self.neighbour(cell, direction)).terrain.is_none())
    }

    /// The hexes of the map at exactly this distance.
    pub(crate) fn ring(&self, centre: Cell, distance: u32) -> impl Iterator<Item = Cell> + '_ {
        let (centre, distance) = (self.hex(centre), distance as i32);
        let sides = Hex::NEIGHBORS_COORDS.into_iter().enumerate().take(if distance == 0 { 1 } else { 6 });
        sides.flat_map(move |(side, corner)| {
            let onward = Hex::NEIGHBORS_COORDS[(side + 2) % 6];
            (0..distance.max(1)).filter_map(move |along| self.cell_at(centre + corner * distance + onward * along))
        })
    }

    /// The hexes of the map within this distance, nearest first.
    pub(crate) fn disc(&self, centre: Cell, radius: u32) -> impl Iterator<Item = Cell> + '_ {
        (0..=radius.min(u32::from(self.width) + u32::from(self.height)))
            .flat_map(move |distance| self.ring(centre, distance))
    }

    /// The cells within this distance, row by row. Some may be off the map.
    #[inline(always)]
    pub(super) fn rows(&self, centre: Cell, radius: u32) -> impl Iterator<Item = Range<u32>> {
        let (centre, radius) = (self.hex(centre), radius.min(u32::from(self.width) + u32::from(self.height)) as i32);
        ((centre.y - radius).max(0)..(centre.y + radius + 1).min(self.height.into())).map(move |y| {
            let (down, first) = (y - centre.y, -(y / 2));
            let west = (centre.x - radius - down.min(0)).max(first);
            let end = (centre.x + radius - down.max(0) + 1).min(first + i32::from(self.width)).max(west);
            self.cell_of(Hex::new(west, y)).0..self.cell_of(Hex::new(end, y)).0
        })
    }

    /// Calls `visit` with each cell of [`Self::rows`].
    #[inline(always)]
    pub(crate) fn sweep(&self, centre: Cell, radius: u32, mut visit: impl FnMut(Cell)) {
        for row in self.rows(centre, radius) {
            for index in row {
                visit(Cell(index));
            }
        }
    }

    /// Makes a permanent object part of the terrain, so that distance tables go round the object.
    pub(crate) fn build_on(&mut self, cell: Cell, blocks_movement: bool, blocks_sight: bool, cover: Option<Cover>) {
        self.built.push((cell, blocks_movement, blocks_sight, cover));
        self.highest_cost = Arc::default();
        let tile = &mut Arc::make_mut(&mut self.tiles)[cell.index()];
        tile.cover = tile.cover.max(cover);
        tile.walk_cost = tile.walk_cost.filter(|_| !blocks_movement);
        tile.flyable &= !(blocks_movement && blocks_sight);
        let occlusion = &mut Arc::make_mut(&mut self.occlusions)[cell.index()];
        *occlusion = Occlusion::new(blocks_sight, cover).max(*occlusion);
    }

    /// How far apart in the array two hexes are that differ by `offset`.
    #[inline]
    pub(super) fn delta(&self, offset: Hex) -> i32 {
        offset.x + offset.y * self.stride
    }

    #[inline]
    fn cell_of(&self, hex: Hex) -> Cell {
        cell_of(hex, self.stride)
    }
}

#[inline]
fn cell_of(hex: Hex, stride: i32) -> Cell {
    Cell(0).shifted(hex.x + hex.y * stride + stride + 1)
}
