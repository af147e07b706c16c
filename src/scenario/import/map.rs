//! `map: Tiled("file.tmx")` as `Rows`, so that a record of the battle needs no other file.

use std::path::Path;

use super::tile_map::{StaggerAxis, StaggerIndex, Tile};
use super::tmx;
use crate::document::{Item, Loader, Node, Report, Value, suggestion};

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
    let Some(hexes) = read_hexes(Item::new(map, report), &glyphs, loader) else { return };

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

/// The glyph of each hex, by row.
fn read_hexes<'a>(
    item: Item<'a>,
    glyphs: &'a [(&'a str, &'a str)],
    loader: &mut Loader,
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
        tmx::load(&path, loader).map_err(|fault| if fault.line().is_some() { fault } else { fault.at(file.span()) });
    let map = item.report.keep(map)?;
    let legend = Legend { file, tiles, glyphs };

    // Pointy-topped with odd rows shifted is our own layout. A flat-topped map is that with its axes swapped,
    // and one with even rows shifted is that from the second row on.
    let is_swapped = map.stagger_axis == StaggerAxis::X;
    let (columns, rows) = if is_swapped { (map.height, map.width) } else { (map.width, map.height) };
    let mut hexes = if map.stagger_index == StaggerIndex::Even { vec![Vec::new()] } else { Vec::new() };
    let mut names_any = false;
    for row in 0..rows {
        let mut line = Vec::new();
        for column in 0..columns {
            let (x, y) = if is_swapped { (row, column) } else { (column, row) };
            let mut stack = map.tiles_at(x, y);
            let has_tile = stack.clone().next().is_some();
            let glyph = match stack.find_map(|tile| legend.terrain_of(tile)) {
                Some(glyph) => Some(glyph?),
                None => None,
            };
            names_any |= glyph.is_some();
            line.push(glyph.or(glyphs.first().filter(|_| has_tile).map(|(_, open)| *open)));
        }
        while line.pop_if(|hex| hex.is_none()).is_some() {}
        hexes.push(line);
    }
    let hint = "in Tiled, give tiles a class such as forest; or write Tiled(file: \"...\", tiles: {3: \"forest\"})";
    if names_any { Some(hexes) } else { file.refuse("no tile of this map names a terrain", hint) }
}

/// What tells the terrain of a tile.
struct Legend<'a> {
    file: Item<'a>,
    /// The scenario's own terrain for a tile's id or class.
    tiles: Vec<(&'a str, Item<'a>)>,
    /// Each terrain's name and glyph.
    glyphs: &'a [(&'a str, &'a str)],
}

impl<'a> Legend<'a> {
    /// The glyph of a tile's terrain: `None` if the tile names none, and `Some(None)` after a fault.
    fn terrain_of(&self, Tile { id, class, layer }: Tile) -> Option<Option<&'a str>> {
        let listed = self.tiles.iter().find(|(key, _)| key.parse() == Ok(id) || Some(*key) == class);
        let (name, at) = match (listed, class) {
            (Some((_, name)), _) => (name.text(), *name),
            (None, Some(class)) => (Some(class), self.file),
            (None, None) => return self.glyph(layer).map(Some),
        };
        Some(name.and_then(|name| {
            self.glyph(name).or_else(|| {
                let nearest = suggestion(name, self.glyphs.iter().map(|(known, _)| *known));
                at.refuse(format!("tile {id} is `{name}`, which is not a terrain"), nearest)
            })
        }))
    }

    fn glyph(&self, terrain: &str) -> Option<&'a str> {
        self.glyphs.iter().find(|(known, _)| known.eq_ignore_ascii_case(terrain.trim())).map(|(_, glyph)| *glyph)
    }
}
