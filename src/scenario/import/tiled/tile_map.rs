//! What a battle needs of a Tiled map, whichever format it was saved in.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

/// The axis along which every second row or column is shifted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StaggerAxis {
    X,
    Y,
}

/// Which rows or columns are shifted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StaggerIndex {
    Odd,
    Even,
}

/// A tile's number across all of a map's tilesets. 0 is no tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct GlobalId(u32);

impl GlobalId {
    /// Three bits flip a tile, and on a hexagonal map a fourth turns it by 120 degrees.
    const TURN_BITS: u32 = 0b1111 << 28;

    pub(super) fn new(stored: u32) -> Self {
        Self(stored & !Self::TURN_BITS)
    }
}

#[derive(Debug)]
pub(super) struct Tileset {
    pub name: String,
    /// Each tile's `terrain` property, or else its class, by its id.
    pub classes: HashMap<u32, String>,
}

#[derive(Debug)]
pub(super) struct TileMap {
    /// Tiled's coordinates of the top left hex. Both are even.
    pub origin: (i64, i64),
    pub width: u32,
    pub height: u32,
    pub stagger_axis: StaggerAxis,
    pub stagger_index: StaggerIndex,
    /// By the global id of each one's first tile.
    pub tilesets: BTreeMap<u32, Rc<Tileset>>,
    /// The visible tile layers, lowest first.
    pub layers: Vec<Layer>,
    /// What the file holds that is left out.
    pub skipped: Vec<String>,
}

#[derive(Debug)]
pub(super) struct Layer {
    pub name: String,
    /// Its `terrain` property.
    pub terrain: Option<String>,
    /// A finite map's layer is one chunk.
    pub chunks: Vec<Chunk>,
}

/// A rectangle of tiles.
#[derive(Debug)]
pub(super) struct Chunk {
    /// Tiled's coordinates of its first tile.
    pub corner: (i64, i64),
    pub width: u32,
    /// Row by row.
    pub tiles: Vec<GlobalId>,
}

/// A tile of one of the map's tilesets.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tile<'a> {
    pub tileset: &'a Tileset,
    /// Its number within its tileset.
    pub id: u32,
    /// Its `terrain` property, or else its class.
    pub class: Option<&'a str>,
}

impl Layer {
    /// Each tile, with Tiled's coordinates of its hex.
    pub(super) fn painted(&self) -> impl Iterator<Item = ((i64, i64), GlobalId)> {
        self.chunks.iter().flat_map(|Chunk { corner: (left, top), width, tiles }| {
            let width = i64::from(*width);
            let filled = (0..).zip(tiles).filter(|(_, tile)| tile.0 != 0);
            filled.map(move |(index, &tile): (i64, _)| ((left + index % width, top + index / width), tile))
        })
    }
}

impl TileMap {
    /// The tile with a global id, unless no tileset has it.
    pub(super) fn tile(&self, GlobalId(global): GlobalId) -> Option<Tile<'_>> {
        let (first, tileset) = self.tilesets.range(..=global).next_back()?;
        let id = global - first;
        let class = tileset.classes.get(&id).map(String::as_str).filter(|class| !class.is_empty());
        Some(Tile { tileset, id, class })
    }
}
