//! `terrain`, `map` and `zones`.

use super::context::{Context, read_glyph};
use super::powers;
use crate::document::{Item, Span};
use crate::map::{Board, Cell, CellSet, Coord, Terrain, TerrainId};
use crate::rules::{Cover, Quarters};
use crate::scenario::Zone;
use crate::scenario::map_store::{MapLayout, MapStore};

const LONGEST_SIDE: u16 = 1_024;
const MAX_TERRAINS: usize = 200;

pub(super) fn read_board(root: Item, terrain: Option<Item>, map: Option<Item>, store: &mut MapStore) -> Option<Board> {
    let mut terrains: Vec<Terrain> = Vec::new();
    for (name, item) in terrain.into_iter().flat_map(Item::named) {
        let Some(terrain) = read_terrain(name, item) else { continue };
        if let Some(other) = terrains.iter().find(|other| other.glyph == terrain.glyph) {
            item.refuse::<()>(format!("`{}` has this glyph too", other.name), "give each terrain its own");
        }
        if terrains.len() == MAX_TERRAINS {
            return item.refuse("there are too many kinds of terrain", format!("the limit is {MAX_TERRAINS}"));
        }
        terrains.push(terrain);
    }
    let map = map.or_else(|| root.refuse("this scenario has no `map`", "add `map: Rect(width: 12, height: 8)`"))?;
    if terrains.is_empty() {
        return map.refuse("there is no terrain to make a map of", "define some under `terrain`");
    }
    // A map from Tiled has become rows by now, unless it had a fault.
    let variant = map.variant("map", &["Rect", "Rows", "Tiled"]).filter(|variant| variant.tag != "Tiled")?;
    let board = if variant.tag == "Rect" {
        let mut fields = variant.fields();
        let [width, height] =
            ["width", "height"].map(|key| fields.require(key).and_then(|side| side.whole(1..=LONGEST_SIDE)));
        let (width, height) = (width?, height?);
        store.board(MapLayout::Rect(width, height), terrains, |terrains| {
            Some(Board::new(&vec![vec![TerrainId(0); width.into()]; height.into()], terrains))
        })
    } else {
        let rows = variant.value("[\". . T\", \" . # .\"]")?;
        if rows.list().count() > LONGEST_SIDE.into() {
            return rows.refuse("this map has too many rows", format!("the limit is {LONGEST_SIDE}"));
        }
        let texts = rows.list().map(|row| row.text().unwrap_or_default().to_owned()).collect();
        store.board(MapLayout::Rows(texts), terrains, |terrains| {
            let read: Vec<_> = rows.list().map(|row| read_row(row, &terrains)).collect();
            let rows: Vec<_> = read.into_iter().collect::<Option<_>>()?;
            if rows.iter().all(Vec::is_empty) {
                return map.refuse("this map has no hexes", "write a glyph for each hex, such as \". . . .\"");
            }
            Some(Board::new(&rows, terrains))
        })
    };
    store.check_size(map.span(), map.report).and(board)
}

fn read_terrain(name: &str, item: Item) -> Option<Terrain> {
    let mut fields = item.fields("terrain");
    let glyph = fields.require("glyph").and_then(read_glyph);
    let cost = fields.whole("cost", 1..=Terrain::HIGHEST_COST).unwrap_or(1);
    let terrain = Terrain {
        name: name.to_owned(),
        cost: (!fields.flag("blocks", false)).then_some(cost),
        blocks_flyers: fields.flag("blocks_flyers", false),
        blocks_sight: fields.flag("blocks_sight", false),
        cover: fields.read("cover", |cover| cover.choice("cover", &Cover::NAMES)),
        quarters: fields.read("quarters", |quarters| quarters.choice("quarters", &Quarters::NAMES)),
        height: fields.whole("height", -100..=100).unwrap_or(0),
        glyph: glyph?,
    };
    Some(terrain)
}

fn read_row(row: Item, terrains: &[Terrain]) -> Option<Vec<TerrainId>> {
    let glyphs = row.text()?.chars().filter(|glyph| !glyph.is_whitespace());
    if glyphs.clone().count() > LONGEST_SIDE.into() {
        return row.refuse("this row is too long", format!("the limit is {LONGEST_SIDE} hexes"));
    }
    let read = |glyph: char| {
        let found = terrains.iter().position(|terrain| terrain.glyph == glyph).map(|index| TerrainId(index as u8));
        if found.is_none() {
            let span = row.span();
            let start = span.range.start + span.text().find(glyph).unwrap_or(0);
            let legend: Vec<_> = terrains.iter().map(|terrain| format!("{} {}", terrain.glyph, terrain.name)).collect();
            let fault =
                Span::new(&span.source, start..start + glyph.len_utf8()).fault(format!("unknown terrain `{glyph}`"));
            row.report.add(fault.hint(format!("the choices are: {}", legend.join("  "))));
        }
        found
    };
    glyphs.map(read).collect()
}

pub(super) fn read_coord(item: Item) -> Option<Coord> {
    let [column, row] = item.tuple("(2, 3)")?.map(|number| number.whole(0..=u16::MAX));
    Some(Coord::new(column?, row?))
}

/// A hex on the board. If the board had a fault, only the syntax is checked.
pub(super) fn read_cell(item: Item, board: Option<&Board>) -> Option<Cell> {
    let (coord, board) = (read_coord(item)?, board?);
    let hint =
        || format!("places run from (0, 0) to {}, as (column, row)", Coord::new(board.width() - 1, board.height() - 1));
    board.cell(coord).or_else(|| item.refuse(format!("{coord} is off the map"), hint()))
}

pub(super) fn read_zone(
    name: &str,
    item: Item,
    board: Option<&Board>,
    context: &Context,
    store: &mut MapStore,
) -> Zone {
    let cell = |item| read_cell(item, board);
    let mut zone = Zone { name: name.to_owned(), cells: CellSet::default(), disadvantages: Vec::new() };
    let (hexes, disc, corners) = if item.is_list() {
        (item.each(cell), None, None)
    } else {
        let mut fields = item.fields("zone");
        let hexes = fields.each("hexes", cell);
        let (centre, radius) = (fields.read("at", cell), fields.whole("radius", 0..=u32::from(LONGEST_SIDE)));
        let corners = match (fields.get("from"), fields.get("to")) {
            (Some(from), Some(to)) => read_coord(from).zip(read_coord(to)),
            (None, None) => None,
            _ => item.refuse("a rectangle needs both `from` and `to`", "write (from: (0, 0), to: (3, 5))"),
        };
        zone.disadvantages = powers::read_disadvantages(&mut fields, context);
        (hexes, centre.map(|centre| (centre, radius.unwrap_or(0))), corners)
    };
    let Some(board) = board.filter(|_| !store.is_full()) else { return zone };
    zone.cells = store.zone(CellSet::union(&hexes, disc, corners, board));
    store.check_size(item.span(), item.report);
    if zone.cells.is_empty() {
        item.refuse::<()>("this zone has no hexes on the map", "give `hexes`, `from` and `to`, or `at` and `radius`");
    }
    zone
}
