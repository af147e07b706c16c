//! Tiled's XML formats: a map (`.tmx`) and its tilesets (`.tsx`). Sizes are checked before anything is unpacked.

use std::collections::{BTreeMap, HashMap};
use std::error::Error;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};

use super::tile_map::{GlobalId, Layer, StaggerAxis, StaggerIndex, TileMap, Tileset};
use super::xml::Element;
use crate::document::{Fault, Loader};

const LONGEST_SIDE: u32 = 1_023;
/// The most hexes in all layers together.
const MAX_CELLS: u64 = 16 << 20;
/// The most tiles in all tilesets together.
const MAX_TILES: u64 = 100_000;
const MAX_TILESET_FILES: usize = 31;
/// The elements that decide terrain. Objects, images and the rest are skipped.
const ELEMENTS: [&str; 8] = ["map", "tileset", "tile", "properties", "property", "group", "layer", "data"];
const SAVE_AGAIN: &str = "save it again from Tiled";

pub(super) fn load(path: &Path, loader: &mut Loader) -> Result<TileMap, Fault> {
    let map = read_root(path, "map", loader)?;
    if map.attribute("orientation") != Some("hexagonal") {
        let message = "this map is not hexagonal; in Tiled, set Map Properties > Orientation to Hexagonal";
        return Err(map.span.fault(message));
    }
    if !matches!(map.attribute("infinite"), None | Some("" | "0")) {
        return Err(map.span.fault("this map is infinite; in Tiled, clear Map Properties > Infinite"));
    }
    let (width, height) = read_size(&map)?;
    let stagger_axis = choice(&map, "staggeraxis", [("y", StaggerAxis::Y), ("x", StaggerAxis::X)])?;
    let stagger_index = choice(&map, "staggerindex", [("odd", StaggerIndex::Odd), ("even", StaggerIndex::Even)])?;
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut reader = Reader { loader, folder, tileset_files: HashMap::new(), layers: Vec::new(), cells: 0, tiles: 0 };
    let mut tilesets = BTreeMap::new();
    for tileset in map.children_named("tileset") {
        tilesets.insert(number(tileset, "firstgid")?, reader.tileset_in_map(tileset)?);
    }
    reader.read_layers(&map, true)?;
    Ok(TileMap { width, height, stagger_axis, stagger_index, tilesets, layers: reader.layers })
}

/// The outermost element of a file, which must be called `name`.
fn read_root(path: &Path, name: &str, loader: &mut Loader) -> Result<Element, Fault> {
    let file = Element::parse(&loader.read(path)?, &ELEMENTS)?;
    let missing = || Fault::new(format!("cannot read {}: it holds no Tiled {name}", path.display())).hint(SAVE_AGAIN);
    file.children.into_iter().find(|root| root.name == name).ok_or_else(missing)
}

struct Reader<'a> {
    loader: &'a mut Loader,
    /// The map's folder, where the paths of its tilesets start.
    folder: &'a Path,
    tileset_files: HashMap<PathBuf, Rc<Tileset>>,
    layers: Vec<Layer>,
    /// The hexes in all layers so far.
    cells: u64,
    /// The tiles in all tilesets so far.
    tiles: u64,
}

impl Reader<'_> {
    /// A tileset that the map holds, or that it names the file of.
    fn tileset_in_map(&mut self, element: &Element) -> Result<Rc<Tileset>, Fault> {
        let Some(file) = element.attribute("source") else { return self.tileset(element) };
        let path = self.folder.join(file);
        if let Some(known) = self.tileset_files.get(&path) {
            return Ok(Rc::clone(known));
        }
        if self.tileset_files.len() == MAX_TILESET_FILES {
            return Err(too_many(element, "tileset files", MAX_TILESET_FILES as u64));
        }
        let root = read_root(&path, "tileset", self.loader)?;
        let tileset = self.tileset(&root)?;
        self.tileset_files.insert(path, Rc::clone(&tileset));
        Ok(tileset)
    }

    fn tileset(&mut self, element: &Element) -> Result<Rc<Tileset>, Fault> {
        self.tiles += u64::from(number(element, "tilecount")?);
        if self.tiles > MAX_TILES {
            return Err(too_many(element, "tiles in its tilesets", MAX_TILES));
        }
        let classes = element.children_named("tile").map(|tile| Ok((number(tile, "id")?, class_of(tile).to_owned())));
        classes.collect::<Result<_, _>>().map(Rc::new)
    }

    /// Checks every tile layer in a map or a group, and keeps the visible ones.
    fn read_layers(&mut self, parent: &Element, is_parent_visible: bool) -> Result<(), Fault> {
        for child in &parent.children {
            let is_visible = is_parent_visible && child.attribute("visible").is_none_or(|visible| visible == "1");
            match child.name {
                "group" => self.read_layers(child, is_visible)?,
                "layer" => {
                    let layer = self.layer(child)?;
                    self.layers.extend(is_visible.then_some(layer));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn layer(&mut self, element: &Element) -> Result<Layer, Fault> {
        let (width, height) = read_size(element)?;
        self.cells += u64::from(width * height);
        if self.cells > MAX_CELLS {
            return Err(too_many(element, "hexes in all its layers", MAX_CELLS));
        }
        let data = element.children_named("data").next_back();
        let tiles = data.map(|data| read_tiles(data, (width * height) as usize)).transpose()?.unwrap_or_default();
        Ok(Layer { name: element.attribute("name").unwrap_or_default().to_owned(), width, tiles })
    }
}

/// A tile's text property `terrain`, or else its class, which most versions of Tiled call `type`.
fn class_of(tile: &Element) -> &str {
    let mut properties = tile.children_named("properties").flat_map(|list| list.children_named("property"));
    match properties.rfind(|property| property.attribute("name") == Some("terrain")) {
        Some(terrain) if matches!(terrain.attribute("type"), None | Some("string")) => {
            terrain.attribute("value").unwrap_or(terrain.text.trim())
        }
        _ => tile.attribute("type").or(tile.attribute("class")).unwrap_or_default(),
    }
}

/// The tiles of a layer, which must be exactly `count`.
fn read_tiles(data: &Element, count: usize) -> Result<Vec<GlobalId>, Fault> {
    let text = data.text.trim();
    let tiles = match (data.attribute("encoding"), data.attribute("compression")) {
        (Some("csv"), None) => from_csv(text),
        (Some("base64"), None) => from_base64(text, count, |packed| Box::new(packed)),
        (Some("base64"), Some("zlib")) => from_base64(text, count, |packed| Box::new(ZlibDecoder::new(packed))),
        (Some("base64"), Some("gzip")) => from_base64(text, count, |packed| Box::new(GzDecoder::new(packed))),
        _ => {
            let message = "this layer format is not read; in Tiled, set Map Properties > Tile Layer Format to CSV";
            return Err(data.span.fault(message));
        }
    };
    match tiles {
        Ok(tiles) if tiles.len() == count => Ok(tiles),
        Ok(_) => Err(data.span.fault(format!("this layer should have exactly {count} tiles"))),
        Err(error) => Err(data.span.fault(format!("this layer is damaged: {error}"))),
    }
}

fn from_csv(text: &str) -> Result<Vec<GlobalId>, Box<dyn Error>> {
    text.split_terminator(',').map(|tile| Ok(GlobalId(tile.trim().parse()?))).collect()
}

/// Unpacks at most one tile more than `count`, since a few bytes can unpack to gigabytes.
fn from_base64(
    text: &str,
    count: usize,
    unpack: fn(&[u8]) -> Box<dyn Read + '_>,
) -> Result<Vec<GlobalId>, Box<dyn Error>> {
    let (packed, mut bytes) = (base64::prelude::BASE64_STANDARD.decode(text)?, Vec::new());
    unpack(&packed).take(((count + 1) * size_of::<u32>()) as u64).read_to_end(&mut bytes)?;
    Ok(bytes.as_chunks().0.iter().map(|&tile| GlobalId(u32::from_le_bytes(tile))).collect())
}

/// The width and height of a map or a layer.
fn read_size(element: &Element) -> Result<(u32, u32), Fault> {
    let (width, height) = (number(element, "width")?, number(element, "height")?);
    if width.max(height) > LONGEST_SIDE {
        return Err(element.span.fault(format!("this map is too large; the limit is {LONGEST_SIDE} hexes a side")));
    }
    Ok((width, height))
}

fn number(element: &Element, attribute: &str) -> Result<u32, Fault> {
    element.attribute(attribute).and_then(|text| text.parse().ok()).ok_or_else(|| {
        element.span.fault(format!("this {} needs a whole number as its `{attribute}`", element.name)).hint(SAVE_AGAIN)
    })
}

/// An attribute that is one of two words, and the first if it is absent.
fn choice<T>(element: &Element, attribute: &str, choices: [(&str, T); 2]) -> Result<T, Fault> {
    let (first, second) = (choices[0].0, choices[1].0);
    let word = element.attribute(attribute).unwrap_or(first);
    let found = choices.into_iter().find(|(known, _)| *known == word).map(|(_, choice)| choice);
    found.ok_or_else(|| element.span.fault(format!("`{attribute}` must be {first} or {second}")).hint(SAVE_AGAIN))
}

fn too_many(element: &Element, what: &str, limit: u64) -> Fault {
    element.span.fault(format!("this map has too many {what}; the limit is {limit}"))
}
