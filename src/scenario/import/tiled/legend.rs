//! Which terrain each tile of a Tiled map stands for.

use std::collections::{BTreeMap, HashMap};

use super::tile_map::{Layer, Tile, TileMap, Tileset};
use crate::document::{Item, Value, suggestion};

/// Each terrain's name and glyph.
pub(super) type Glyphs<'a> = &'a [(&'a str, &'a str)];

/// An entry of the scenario's `tiles`.
struct Listed<'a> {
    terrain: Item<'a>,
    /// Its place among the entries; where a tile's id and its class are both listed, the first counts.
    index: usize,
    /// The first tile that it decided: its tileset and its id.
    used_for: Option<(&'a Tileset, u32)>,
}

pub(super) struct Legend<'a> {
    file: Item<'a>,
    glyphs: Glyphs<'a>,
    /// By the tileset, if the entry names one, and a tile's id or class.
    listed: HashMap<(Option<&'a str>, String), Listed<'a>>,
}

/// A terrain that could not be told, for a fault that was noted.
#[derive(Debug)]
pub(super) struct Refused;

impl<'a> Legend<'a> {
    /// `tiles` has the terrain for an id or a class, or a table of them under a tileset's name.
    pub(super) fn new(file: Item<'a>, tiles: &[(&'a str, Item<'a>)], map: &TileMap, glyphs: Glyphs<'a>) -> Self {
        let mut listed = HashMap::new();
        let mut add = |tileset, key: &str, terrain| {
            let (key, index) = (key.parse().map_or_else(|_| key.to_owned(), |id: u32| id.to_string()), listed.len());
            listed.insert((tileset, key), Listed { terrain, index, used_for: None });
        };
        for &(key, item) in tiles {
            let tilesets = || map.tilesets.values().map(|tileset| tileset.name.as_str());
            if !matches!(item.node.value, Value::Table(_)) {
                add(None, key, item);
            } else if tilesets().any(|name| name == key) {
                item.named().for_each(|(tile, terrain)| add(Some(key), tile, terrain));
            } else {
                item.refuse::<()>(format!("this map has no tileset `{key}`"), suggestion(key, tilesets()));
            }
        }
        Self { file, glyphs, listed }
    }

    /// The terrain that a tile on a layer names, if it names one, as an index into the glyphs.
    pub(super) fn terrain_of(&mut self, tile: Tile<'a>, layer: &'a Layer) -> Result<Option<usize>, Refused> {
        let (name, at) = match (self.listed(tile)?, tile.class.or(layer.terrain.as_deref())) {
            (Some(terrain), _) => (terrain.text().ok_or(Refused)?, terrain),
            (None, Some(class)) => (class, self.file),
            (None, None) => return Ok(self.find(&layer.name)),
        };
        let unknown = || {
            let nearest = suggestion(name, self.glyphs.iter().map(|(known, _)| *known));
            let message = format!("tile {} of `{}` is `{name}`, which is not a terrain", tile.id, tile.tileset.name);
            at.refuse(message, nearest)
        };
        self.find(name).or_else(unknown).map(Some).ok_or(Refused)
    }

    /// The terrain that the scenario lists for a tile. An entry under its tileset's name comes first.
    fn listed(&mut self, tile: Tile<'a>) -> Result<Option<Item<'a>>, Refused> {
        let id = tile.id.to_string();
        let key = [Some(tile.tileset.name.as_str()), None].into_iter().find_map(|tileset| {
            let keys = [Some(id.as_str()), tile.class].into_iter().flatten().map(|key| (tileset, key.to_owned()));
            keys.filter_map(|key| Some((self.listed.get(&key)?.index, key))).min().map(|(_, key)| key)
        });
        let Some((entry, key)) = key.and_then(|key| self.listed.get_mut(&key).zip(Some(key.1))) else {
            return Ok(None);
        };
        let (first, first_id) = *entry.used_for.get_or_insert((tile.tileset, tile.id));
        if key == id && first_id == tile.id && !std::ptr::eq(first, tile.tileset) {
            let mut names = [first.name.as_str(), tile.tileset.name.as_str()];
            names.sort_unstable();
            let message = format!("the map uses tile {id} of both `{}` and `{}`", names[0], names[1]);
            let hint = match names {
                [a, b] if a == b => "in Tiled, give each tileset its own name".to_owned(),
                [a, _] => format!("name the tileset: tiles: {{\"{a}\": {{{id}: {}}}}}", entry.terrain.node),
            };
            return entry.terrain.refuse(message, hint).ok_or(Refused);
        }
        Ok(Some(entry.terrain))
    }

    fn find(&self, terrain: &str) -> Option<usize> {
        self.glyphs.iter().position(|(known, _)| known.eq_ignore_ascii_case(terrain.trim()))
    }

    /// The entries of `tiles` that decided no hex, in their order.
    pub(super) fn unused(&self) -> Vec<String> {
        let unused = self.listed.iter().filter(|(_, entry)| entry.used_for.is_none());
        let unused: BTreeMap<_, _> = unused.map(|(key, entry)| (entry.index, key)).collect();
        let describe = |(tileset, key): &(Option<&str>, String)| {
            let of = tileset.map(|name| format!(" of `{name}`")).unwrap_or_default();
            format!("`{key}`{of} in `tiles`, which decides no hex")
        };
        unused.into_values().map(describe).collect()
    }
}
