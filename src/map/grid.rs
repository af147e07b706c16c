//! The map as a flat array, in which each direction is a fixed step of the index.

use std::fmt;
use std::ops::Range;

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
#[derive(Clone, Debug)]
pub(crate) struct Board {
    width: u16,
    height: u16,
    stride: i32,
    /// The index step in each direction, going round the hex.
    steps: [i32; 6],
    tiles: Vec<Tile>,
    hexes: Vec<Hex>,
    occlusions: Vec<Occlusion>,
    terrains: Vec<Terrain>,
}

impl Board {
    /// A map of these rows, which may differ in length.
    pub(crate) fn new(rows: &[Vec<TerrainId>], terrains: Vec<Terrain>) -> Self {
        let width = rows.iter().map(Vec::len).max().unwrap_or(0) as u16;
        let height = rows.len() as u16;
        let stride = i32::from(width) + 2;
        let cells = (stride * (i32::from(height) + 2) + 2) as usize;
        let mut board = Self {
            width,
            height,
            stride,
            steps: Hex::NEIGHBORS_COORDS.map(|hex| hex.x + hex.y * stride),
            tiles: vec![Tile::default(); cells],
            hexes: vec![Hex::ZERO; cells],
            occlusions: vec![Occlusion::OPAQUE; cells],
            terrains,
        };
        for (row, ids) in (0..).zip(rows) {
            for (column, &id) in (0..).zip(ids) {
                let hex = Coord { column, row }.axial();
                let index = board.cell_of(hex).index();
                let terrain = &board.terrains[usize::from(id.0)];
                board.hexes[index] = hex;
                board.occlusions[index] = Occlusion::new(terrain.blocks_sight, terrain.cover);
                board.tiles[index] = Tile {
                    terrain: Some(id),
                    walk_cost: terrain.cost,
                    flyable: !terrain.blocks_flyers,
                    cover: terrain.cover,
                    quarters: terrain.quarters,
                    height: terrain.height,
                };
            }
        }
        board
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
        (0..).map(Cell).zip(&self.tiles).filter(|(_, tile)| tile.terrain.is_some()).map(|(cell, _)| cell)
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
        let tile = &mut self.tiles[cell.index()];
        tile.cover = tile.cover.max(cover);
        tile.walk_cost = tile.walk_cost.filter(|_| !blocks_movement);
        tile.flyable &= !(blocks_movement && blocks_sight);
        self.occlusions[cell.index()] = self.occlusions[cell.index()].max(Occlusion::new(blocks_sight, cover));
    }

    /// How far apart in the array two hexes are that differ by `offset`.
    #[inline]
    pub(super) fn delta(&self, offset: Hex) -> i32 {
        offset.x + offset.y * self.stride
    }

    #[inline]
    fn cell_of(&self, hex: Hex) -> Cell {
        Cell(0).shifted(self.delta(hex) + self.stride + 1)
    }
}
