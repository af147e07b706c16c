//! `map: Tiled("file.tmx")` as `Rows`, so that a record of the battle needs no other file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::file;
use super::legend::{Glyphs, Legend, Refused};
use super::tile_map::{GlobalId, StaggerAxis, StaggerIndex, TileMap};
use crate::document::{Item, Loader, Node, Report, Source, Value};

/// What a hex with no tile becomes, where a row cannot simply end before it.
const VOID: &str = "off the map";

/// Replaces a map from Tiled with its rows. Any other map is left as it is.
pub(in crate::scenario) fn resolve_map(scenario: &mut Node, loader: &mut Loader, report: &Report) {
    let is_tiled = |map: &&Node| match &map.value {
        Value::Tuple(Some(tag), _) => tag.eq_ignore_ascii_case("Tiled"),
        Value::Table(table) => table.tag.as_ref().is_some_and(|tag| tag.eq_ignore_ascii_case("Tiled")),
        _ => false,
    };
    let Some(map) = scenario.get("map").filter(is_tiled) else { return };
    let at = map.span.clone();
    let glyphs = scenario.get("terrain").into_iter().flat_map(Node::entries);
    let glyphs: Vec<_> =
        glyphs.filter_map(|kind| Some((kind.key.as_str(), kind.node.get("glyph")?.as_text()?))).collect();
    let Some(hexes) = read_hexes(Item::new(map, report), &glyphs, loader, &scenario.span.source) else { return };

    let is_free = |glyph: &String| glyphs.iter().all(|(_, taken)| taken != glyph);
    let void = ('_'..).filter(|glyph| !glyph.is_control()).map(String::from).find(is_free).unwrap_or_default();
    let line = |row: &Vec<Option<&str>>| at.quoted(row.iter().map(|hex| hex.unwrap_or(&void)).collect::<String>());
    let (rows, has_holes) = (at.list(hexes.iter().map(line)), hexes.iter().flatten().any(Option::is_none));
    scenario.put("map", at.call("Rows", [rows]));
    if let Some(terrain) = scenario.get_mut("terrain").filter(|_| has_holes) {
        let blocks = ["blocks", "blocks_flyers", "blocks_sight"].map(|key| (key, Some(at.node(Value::Bool(true)))));
        terrain.put(VOID, at.fields([("glyph", Some(at.quoted(void)))].into_iter().chain(blocks)));
    }
}

/// The glyph of each hex, by row. What the map holds to no effect is noted in `scenario`.
fn read_hexes<'a>(
    item: Item<'a>,
    glyphs: Glyphs<'a>,
    loader: &mut Loader,
    scenario: &Source,
) -> Option<Vec<Vec<Option<&'a str>>>> {
    let variant = item.variant("map", &["Tiled"])?;
    let (file, tiles) = match variant.arity() {
        0 => {
            let mut fields = variant.fields();
            let tiles = fields.named("tiles").collect();
            (fields.require("file")?, tiles)
        }
        _ => (variant.value("\"field.tmx\"")?, Vec::new()),
    };
    // A value from the command line has no folder, and so is relative to the working directory.
    let folder = Path::new(&file.span().source.name).parent().unwrap_or(Path::new(""));
    let path = folder.join(file.text()?.replace('\\', "/"));
    let map =
        file::load(&path, loader).map_err(|fault| if fault.line().is_some() { fault } else { fault.at(file.span()) });
    let map = item.report.keep(map)?;
    let mut legend = Legend::new(file, &tiles, &map, glyphs);
    let hexes = paint(&map, &mut legend).ok()?;

    let nameless = hexes.iter().filter_map(|hex| if let Hex::Nameless(tile) = hex { Some(*tile) } else { None });
    let nameless = list_tiles(&map, &nameless.collect());
    if !hexes.iter().any(|hex| matches!(hex, Hex::Terrain(_))) {
        let used =
            list_tiles(&map, &map.layers.iter().flat_map(|layer| layer.painted()).map(|(_, tile)| tile).collect());
        let hint = "in Tiled, give tiles a class such as forest; or write Tiled(file: \"...\", tiles: {3: \"forest\"})";
        let used = used.unwrap_or_else(|| "none".to_owned());
        return file.refuse(format!("no tile of this map names a terrain; the tiles in use are {used}"), hint);
    }
    let nameless = nameless.map(|tiles| format!("these tiles, which name no terrain and so are open ground: {tiles}"));
    for note in map.skipped.iter().chain(&nameless).chain(&legend.unused()) {
        scenario.note_skipped(&format!("{}: {note}", path.display()));
    }
    Some(lay_out(&map, |index| match hexes[index] {
        Hex::Empty => None,
        Hex::Nameless(_) => glyphs.first().map(|(_, open)| *open),
        Hex::Terrain(terrain) => Some(glyphs[terrain].1),
    }))
}

/// What the layers leave on a hex.
#[derive(Clone, Copy, Debug)]
enum Hex {
    Empty,
    /// Tiles that name no terrain, of which this is the highest.
    Nameless(GlobalId),
    /// An index into the glyphs.
    Terrain(usize),
}

/// Each of Tiled's hexes, row by row. The highest tile that names a terrain decides it.
fn paint<'a>(map: &'a TileMap, legend: &mut Legend<'a>) -> Result<Vec<Hex>, Refused> {
    let mut hexes = vec![Hex::Empty; (map.width * map.height) as usize];
    let within = |place: i64, length: u32| u32::try_from(place).ok().filter(|&place| place < length);
    for layer in map.layers.iter().rev() {
        let mut known = BTreeMap::new();
        for ((x, y), global) in layer.painted() {
            let place = within(x - map.origin.0, map.width).zip(within(y - map.origin.1, map.height));
            let Some(((x, y), tile)) = place.zip(map.tile(global)) else { continue };
            let hex = &mut hexes[(y * map.width + x) as usize];
            if matches!(hex, Hex::Terrain(_)) {
                continue;
            }
            let terrain = match known.get(&global) {
                Some(&terrain) => terrain,
                None => *known.entry(global).or_insert(legend.terrain_of(tile, layer)?),
            };
            match (terrain, *hex) {
                (Some(terrain), _) => *hex = Hex::Terrain(terrain),
                (None, Hex::Empty) => *hex = Hex::Nameless(global),
                (None, _) => {}
            }
        }
    }
    Ok(hexes)
}

/// Tiled's hexes as our rows. `glyph` takes a hex's index in Tiled's own order.
fn lay_out<'a>(map: &TileMap, glyph: impl Fn(usize) -> Option<&'a str>) -> Vec<Vec<Option<&'a str>>> {
    // Pointy-topped with odd rows shifted is our own layout. A flat-topped map is that with its axes swapped,
    // and one with even rows shifted is that from the second row on.
    let is_swapped = map.stagger_axis == StaggerAxis::X;
    let (columns, rows) = if is_swapped { (map.height, map.width) } else { (map.width, map.height) };
    let mut lines = if map.stagger_index == StaggerIndex::Even { vec![Vec::new()] } else { Vec::new() };
    for row in 0..rows {
        let index = |column| if is_swapped { column * map.width + row } else { row * map.width + column };
        let mut line: Vec<_> = (0..columns).map(|column| glyph(index(column) as usize)).collect();
        while line.pop_if(|hex| hex.is_none()).is_some() {}
        lines.push(line);
    }
    lines
}

/// Such as "0, 4 of `ground`; 2 of `trees`", unless there are none.
fn list_tiles(map: &TileMap, tiles: &BTreeSet<GlobalId>) -> Option<String> {
    const MAX_LISTED: usize = 100;
    let listed: Vec<_> = tiles.iter().take(MAX_LISTED).filter_map(|&global| map.tile(global)).collect();
    let groups = listed.chunk_by(|a, b| std::ptr::eq(a.tileset, b.tileset)).map(|group| {
        let ids: Vec<_> = group.iter().map(|tile| tile.id.to_string()).collect();
        format!("{} of `{}`", ids.join(", "), group[0].tileset.name)
    });
    let more = (tiles.len() > MAX_LISTED).then(|| format!("and {} more", tiles.len() - MAX_LISTED));
    (!listed.is_empty()).then(|| groups.chain(more).collect::<Vec<_>>().join("; "))
}
