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

/// A tile's number across all of a map's tilesets, under bits that say how it is flipped. 0 is no tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct GlobalId(pub u32);

impl GlobalId {
    const FLIP_BITS: u32 = 0b111 << 29;
}

/// The terrain or class that a tileset gives each of its tiles, by the tile's id.
pub(super) type Tileset = HashMap<u32, String>;

#[derive(Debug)]
pub(super) struct TileMap {
    pub width: u32,
    pub height: u32,
    pub stagger_axis: StaggerAxis,
    pub stagger_index: StaggerIndex,
    /// By the global id of each one's first tile.
    pub tilesets: BTreeMap<u32, Rc<Tileset>>,
    /// The visible tile layers, lowest first.
    pub layers: Vec<Layer>,
}

#[derive(Debug)]
pub(super) struct Layer {
    pub name: String,
    pub width: u32,
    /// Row by row.
    pub tiles: Vec<GlobalId>,
}

/// A tile on one layer of one hex.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tile<'a> {
    /// Its number within its tileset.
    pub id: u32,
    /// Its `terrain` property, or else its class.
    pub class: Option<&'a str>,
    pub layer: &'a str,
}

impl TileMap {
    /// The tiles on a hex, highest first.
    pub(super) fn tiles_at(&self, x: u32, y: u32) -> impl Iterator<Item = Tile<'_>> + Clone {
        self.layers.iter().rev().filter(move |layer| x < layer.width).filter_map(move |layer| {
            let global = layer.tiles.get((y * layer.width + x) as usize)?.0 & !GlobalId::FLIP_BITS;
            let (first, tileset) = self.tilesets.range(..=global).next_back().filter(|_| global != 0)?;
            let id = global - first;
            let class = tileset.get(&id).map(String::as_str).filter(|class| !class.is_empty());
            Some(Tile { id, class, layer: &layer.name })
        })
    }
}
