//! A Tiled map and its tilesets, from XML or JSON. Sizes are checked before anything is unpacked.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::tile_map::{Chunk, Layer, StaggerAxis, StaggerIndex, TileMap, Tileset};
use super::xml::{Element, SAVE_AGAIN};
use super::{json, layer_data};
use crate::document::{Fault, Loader};

const LONGEST_SIDE: u32 = 1_023;
/// The most hexes in all layers together.
const MAX_CELLS: u64 = 16 << 20;
/// The most tiles in all tilesets together.
const MAX_TILES: u64 = 100_000;
const MAX_TILESET_FILES: usize = 31;
/// The elements that are looked at. Images and the rest are skipped.
const ELEMENTS: [&str; 11] =
    ["map", "tileset", "tile", "properties", "property", "group", "layer", "data", "chunk", "objectgroup", "object"];

pub(super) fn load(path: &Path, loader: &mut Loader) -> Result<TileMap, Fault> {
    let map = read_root(path, "map", loader)?;
    if map.attribute("orientation") != Some("hexagonal") {
        let message = "this map is not hexagonal; in Tiled, set Map Properties > Orientation to Hexagonal";
        return Err(map.span.fault(message));
    }
    let is_infinite = !matches!(map.attribute("infinite"), None | Some("" | "0"));
    let size = (!is_infinite).then(|| read_size(&map)).transpose()?;
    let stagger_axis = choice(&map, "staggeraxis", [("y", StaggerAxis::Y), ("x", StaggerAxis::X)])?;
    let stagger_index = choice(&map, "staggerindex", [("odd", StaggerIndex::Odd), ("even", StaggerIndex::Even)])?;
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut reader = Reader { loader, folder, tileset_files: HashMap::new(), tiles: 0 };
    let mut tilesets = BTreeMap::new();
    for tileset in map.children_named("tileset") {
        tilesets.insert(tileset.number("firstgid")?, reader.tileset_in_map(tileset)?);
    }
    let mut found = Layers { is_infinite, ..Layers::default() };
    found.read(&map, true)?;
    let Layers { visible: layers, mut skipped, .. } = found;
    let (origin, (width, height)) = match size {
        Some(size) => ((0, 0), size),
        None => painted_area(&layers).ok_or_else(|| too_large(&map))?,
    };
    if origin != (0, 0) {
        skipped.push(format!("Tiled's own coordinates, since its ({}, {}) counts as (0, 0) here", origin.0, origin.1));
    }
    Ok(TileMap { origin, width, height, stagger_axis, stagger_index, tilesets, layers, skipped })
}

/// The corner and the size of an infinite map, unless it is too large. The corner is Tiled's (0, 0) where it can
/// be, and else an even number of hexes away, so that the same rows stay shifted.
fn painted_area(layers: &[Layer]) -> Option<((i64, i64), (u32, u32))> {
    let along = |axis: fn((i64, i64)) -> i64| {
        let places = || layers.iter().flat_map(Layer::painted).map(|(place, _)| axis(place));
        let (low, high) = (places().min().unwrap_or(0), places().max().unwrap_or(0));
        let start = if low >= 0 && high < LONGEST_SIDE.into() { 0 } else { low - low.rem_euclid(2) };
        Some((start, u32::try_from(high - start + 1).ok().filter(|&length| length <= LONGEST_SIDE)?))
    };
    let ((left, width), (top, height)) = (along(|(x, _)| x)?, along(|(_, y)| y)?);
    Some(((left, top), (width, height)))
}

/// The outermost element of a file, which must be called `name`.
fn read_root(path: &Path, name: &'static str, loader: &mut Loader) -> Result<Element, Fault> {
    let source = loader.read(path)?;
    let root = if source.text.trim_start().starts_with('{') {
        json::parse(&source, name)?
    } else {
        Element::parse(&source, &ELEMENTS)?.children.into_iter().find(|root| root.name == name)
    };
    root.ok_or_else(|| Fault::new(format!("cannot read {}: it holds no Tiled {name}", path.display())).hint(SAVE_AGAIN))
}

/// Reads a map's tilesets.
struct Reader<'a> {
    loader: &'a mut Loader,
    /// The map's folder, where the paths of its tilesets start.
    folder: &'a Path,
    tileset_files: HashMap<PathBuf, Rc<Tileset>>,
    /// The tiles in all tilesets so far.
    tiles: u64,
}

impl Reader<'_> {
    /// A tileset that the map holds, or that it names the file of.
    fn tileset_in_map(&mut self, element: &Element) -> Result<Rc<Tileset>, Fault> {
        let Some(file) = element.attribute("source") else { return self.tileset(element) };
        let path = self.folder.join(file.replace('\\', "/"));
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
        // Older versions of Tiled save no count.
        let stated: Option<u32> = element.attribute("tilecount").map(|_| element.number("tilecount")).transpose()?;
        self.tiles += stated.map_or(element.children_named("tile").count() as u64, u64::from);
        if self.tiles > MAX_TILES {
            return Err(too_many(element, "tiles in its tilesets", MAX_TILES));
        }
        let class = |tile: &Element| {
            // Most versions of Tiled call a tile's class its `type`.
            let class = terrain_property(tile).or(tile.attribute("type")).or(tile.attribute("class"));
            Ok((tile.number("id")?, class.unwrap_or_default().to_owned()))
        };
        let classes = element.children_named("tile").map(class).collect::<Result<_, Fault>>()?;
        Ok(Rc::new(Tileset { name: name_of(element).to_owned(), classes }))
    }
}

/// The layers of a map, as they are found.
#[derive(Default)]
struct Layers {
    visible: Vec<Layer>,
    skipped: Vec<String>,
    is_infinite: bool,
    /// The hexes in all layers so far.
    cells: u64,
}

impl Layers {
    /// Checks every tile layer in a map or a group, and keeps the visible ones.
    fn read(&mut self, parent: &Element, is_parent_visible: bool) -> Result<(), Fault> {
        for child in &parent.children {
            let is_visible = is_parent_visible && child.attribute("visible").is_none_or(|visible| visible == "1");
            match child.name {
                "group" => self.read(child, is_visible)?,
                "layer" => match self.layer(child)? {
                    layer if is_visible => self.visible.push(layer),
                    layer => self.skipped.push(format!("the layer `{}`, which is hidden", layer.name)),
                },
                "objectgroup" if child.children_named("object").next().is_some() => {
                    self.skipped.push(format!("the objects of the layer `{}`", name_of(child)));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn layer(&mut self, element: &Element) -> Result<Layer, Fault> {
        let (name, mut chunks) = (name_of(element), Vec::new());
        if let Some(data) = element.children_named("data").next_back() {
            for chunk in data.children_named("chunk") {
                let corner = (chunk.number::<i32>("x")?.into(), chunk.number::<i32>("y")?.into());
                chunks.push(self.chunk(name, corner, chunk, data, chunk)?);
            }
            // An infinite map's layer that was never painted has neither chunks nor tiles.
            let is_blank = data.text.trim().is_empty() && data.children.is_empty();
            if chunks.is_empty() && !(is_blank && self.is_infinite) {
                chunks.push(self.chunk(name, (0, 0), element, data, data)?);
            }
        }
        let terrain = terrain_property(element).filter(|terrain| !terrain.is_empty()).map(str::to_owned);
        Ok(Layer { name: name.to_owned(), terrain, chunks })
    }

    /// The tiles in `holder`, whose width and height `sized` has.
    fn chunk(
        &mut self,
        layer: &str,
        corner: (i64, i64),
        sized: &Element,
        data: &Element,
        holder: &Element,
    ) -> Result<Chunk, Fault> {
        let (width, height) = read_size(sized)?;
        self.cells += u64::from(width * height);
        if self.cells > MAX_CELLS {
            return Err(too_many(sized, "hexes in all its layers", MAX_CELLS));
        }
        Ok(Chunk { corner, width, tiles: layer_data::read(layer, data, holder, (width * height) as usize)? })
    }
}

fn name_of(element: &Element) -> &str {
    element.attribute("name").unwrap_or_default()
}

/// The text property `terrain` of a tile or a layer, in any letter case. An empty one hides a tile's class
/// only if it is spelled just so.
fn terrain_property(element: &Element) -> Option<&str> {
    let properties = element.children_named("properties").flat_map(|list| list.children_named("property"));
    let terrains = properties.filter(|property| {
        name_of(property).trim().eq_ignore_ascii_case("terrain")
            && matches!(property.attribute("type"), None | Some("string"))
    });
    let terrain = terrains.max_by_key(|property| name_of(property) == "terrain")?;
    Some(terrain.attribute("value").unwrap_or(terrain.text.trim()))
        .filter(|name| !name.is_empty() || name_of(terrain) == "terrain")
}

/// The width and height of a map, a layer or a chunk.
fn read_size(element: &Element) -> Result<(u32, u32), Fault> {
    let (width, height): (u32, u32) = (element.number("width")?, element.number("height")?);
    if width.max(height) > LONGEST_SIDE { Err(too_large(element)) } else { Ok((width, height)) }
}

fn too_large(element: &Element) -> Fault {
    element.span.fault(format!("this map is too large; the limit is {LONGEST_SIDE} hexes a side"))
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
