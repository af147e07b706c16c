//! What a hex can be made of.

use crate::rules::{Cover, Quarters};

/// An index into a board's terrains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TerrainId(pub u8);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Terrain {
    pub name: String,
    pub glyph: char,
    /// Movement points to walk in; none where walkers cannot.
    pub cost: Option<u8>,
    pub blocks_flyers: bool,
    pub blocks_sight: bool,
    pub cover: Option<Cover>,
    pub quarters: Option<Quarters>,
    pub height: i8,
}

impl Terrain {
    /// The highest cost of a hex. It keeps the costliest path within the 16 bits of a distance table.
    pub(crate) const HIGHEST_COST: u8 = 20;

    /// Level ground with nothing on it.
    pub(crate) fn open() -> Self {
        Self {
            name: "open".to_owned(),
            glyph: '.',
            cost: Some(1),
            blocks_flyers: false,
            blocks_sight: false,
            cover: None,
            quarters: None,
            height: 0,
        }
    }
}
