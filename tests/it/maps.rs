//! Maps from Tiled.

use std::path::Path;

use base64::Engine;
use hexfray::{Blueprint, Coord, Faults};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::json;
use tempfile::tempdir;

use crate::scenarios::FILES;
use crate::support::{assert_says, json, write};

const TERRAINS: [(&str, char); 6] =
    [("open", '.'), ("rough", ','), ("forest", 'T'), ("hill", '^'), ("water", '~'), ("wall", '#')];

/// Tiles 1 to 6 are the terrains, and tile 7 has no class.
fn tmx(attributes: &str, layers: &str) -> String {
    let tiles = TERRAINS.iter().enumerate().map(|(id, (name, _))| format!(r#"<tile id="{id}" type="{name}"/>"#));
    format!(
        r#"<map version="1.10" orientation="hexagonal" tilewidth="32" tileheight="32" {attributes}>
        <tileset firstgid="1" name="t" tilewidth="32" tileheight="32" tilecount="7" columns="7">{}</tileset>
        {layers}</map>"#,
        tiles.collect::<String>()
    )
}

/// Three hexes by two.
fn layer(name: &str, format: &str, data: &str) -> String {
    format!(r#"<layer id="1" name="{name}" width="3" height="2"><data {format}>{data}</data></layer>"#)
}

const ODD_ROWS: &str = r#"width="3" height="2" staggeraxis="y" staggerindex="odd""#;
const CSV: &str = r#"encoding="csv""#;

/// The rows of the map that a scenario in `folder` comes to.
fn rows_in(folder: &Path, fields: &str) -> Result<Vec<String>, Faults> {
    let sides =
        r#"[(name: "a", zone: "all", units: [(species: "s")]), (name: "b", zone: "all", units: [(species: "s")])]"#;
    let text =
        format!(r#"({fields}, zones: {{"all": (from: (0, 0), to: (9, 9))}}, species: {{"s": ()}}, sides: {sides})"#);
    write(folder, "scenario.ron", text);
    let resolved = Blueprint::load(folder.join("scenario.ron"))?.build()?.to_ron(0);
    let rows = resolved.split("Rows(").nth(1).unwrap().split(']').next().unwrap();
    Ok(rows.split('"').skip(1).step_by(2).map(str::to_owned).collect())
}

fn rows(tmx: &str, fields: &str) -> Result<Vec<String>, Faults> {
    let folder = tempdir().unwrap();
    write(folder.path(), "field.tmx", tmx);
    rows_in(folder.path(), fields)
}

const PLAIN: &str = r#"map: Tiled("field.tmx")"#;

#[test]
fn hexes_that_touch_in_tiled_touch_here_in_all_four_layouts() {
    for (axis, index) in [("y", "odd"), ("y", "even"), ("x", "odd"), ("x", "even")] {
        let layout = format!(r#"width="3" height="2" staggeraxis="{axis}" staggerindex="{index}""#);
        let rows = rows(&tmx(&layout, &layer("ground", CSV, "1,2,3,\n4,5,6")), PLAIN).unwrap();
        let here = |tile: usize| {
            let place = |(row, glyphs): (u16, &String)| Some(Coord::new(glyphs.find(TERRAINS[tile].1)? as u16, row));
            (0..).zip(&rows).find_map(place).unwrap()
        };
        // Where Tiled draws its centre, if neighbours are 1 apart.
        let drawn = |tile: usize| {
            let (along, across) = if axis == "y" { (tile % 3, tile / 3) } else { (tile / 3, tile % 3) };
            let is_shifted = (across % 2 == 1) == (index == "odd");
            (along as f64 + if is_shifted { 0.5 } else { 0.0 }, across as f64 * 0.75_f64.sqrt())
        };
        for (a, b) in (0..6).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let touch = (drawn(a).0 - drawn(b).0).hypot(drawn(a).1 - drawn(b).1) < 1.01;
            assert_eq!(here(a).distance_to(here(b)) == 1, touch, "{axis} {index}: {a} and {b} in {rows:?}");
        }
    }
}

#[test]
fn the_highest_tile_that_names_a_terrain_counts_and_a_gap_is_off_the_map() {
    let layers =
        [layer("ground", CSV, "7,0,2,2,7,0"), layer("Forest", CSV, "0,0,0,7,0,0"), layer("decor", CSV, "0,0,7,0,0,0")];
    assert_eq!(rows(&tmx(ODD_ROWS, &layers.concat()), PLAIN).unwrap(), ["._,", "T."]);
}

#[test]
fn hidden_layers_flips_and_objects_change_no_terrain() {
    let walls = layer("walls", CSV, "6,6,6,6,6,6");
    let layers = [
        // The second tile is the third of its tileset, flipped in all three ways.
        format!("<group>{}</group>", layer("ground", CSV, "<![CDATA[1,3758096387,1,]]>1,1,&#50;")),
        walls.replace("<layer ", r#"<layer visible="0" "#),
        format!(r#"<group visible="0">{walls}</group>"#),
        r#"<objectgroup><object template="absent.tx"/></objectgroup>"#.to_owned(),
    ];
    assert_eq!(rows(&tmx(ODD_ROWS, &layers.concat()), PLAIN).unwrap(), [".T.", "..,"]);
}

#[test]
fn a_set_up_may_name_the_terrain_of_a_tile_by_its_id_or_class() {
    let fields = r#"terrain: {"bog": (glyph: "%")},
        setups: {"wet": (map: Tiled(file: "field.tmx", tiles: {6: "bog", "rough": "water"}))}"#;
    assert_eq!(rows(&tmx(ODD_ROWS, &layer("ground", CSV, "1,1,1,7,2,1")), fields).unwrap(), ["...", "%~."]);
}

#[test]
fn a_compressed_map_with_its_tileset_in_another_file_is_read() {
    let map = format!("map: Tiled({:?})", format!("{}/{FILES}/field.tmx", env!("CARGO_MANIFEST_DIR")));
    assert_eq!(rows_in(tempdir().unwrap().path(), &map).unwrap(), ["..T", ".~T"]);
}

#[test]
fn a_map_that_cannot_be_played_or_is_past_a_limit_is_refused() {
    let good = tmx(ODD_ROWS, &layer("ground", CSV, "1,1,1,1,1,1"));
    for (from, to, word) in [
        ("hexagonal", "orthogonal", "not hexagonal"),
        (r#"width="3""#, r#"width="4000000000""#, "too large"),
        (r#"tilecount="7""#, r#"tilecount="4000000000""#, "too many tiles"),
        ("1,1,1,1,1,1", "1,1,1", "exactly 6 tiles"),
        ("1,1,1,1,1,1", "", "exactly 6 tiles"),
        ("1,1,1,1,1,1", "7,7,7,7,7,7", "names a terrain; the tiles in use are 6 of `t`"),
        (r#"type="open""#, r#"type="grass""#, "`grass`, which is not a terrain"),
        ("1,1,1,1,1,1", "1,1,1,1,1,x", "damaged"),
        (r#"staggeraxis="y""#, r#"staggeraxis="z""#, "must be y or x"),
        (r#"firstgid="1""#, "", "`firstgid`"),
        ("</layer>", "</lair>", "</lair>"),
        ("</map>", "", "ends too soon"),
        ("<layer", &format!("{}<layer", "<group>".repeat(50_000)), "nested"),
    ] {
        let faults = rows(&good.replace(from, to), PLAIN).unwrap_err();
        assert!(faults.all().len() == 1 && faults.all()[0].message().contains(word), "{faults}");
    }
}

fn base64(tiles: &[u32], pack: fn(&[u8]) -> Vec<u8>) -> String {
    base64::prelude::BASE64_STANDARD.encode(pack(&Vec::from_iter(tiles.iter().flat_map(|tile| tile.to_le_bytes()))))
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    compress_to_vec(bytes, CompressionLevel::Fastest)
}

const ZSTD: &str = r#"encoding="base64" compression="zstd""#;

#[test]
fn a_tile_is_the_same_however_it_is_turned() {
    for turn in 0..16_u32 {
        let layer = layer("ground", CSV, &format!("1,{},1,1,1,1", turn << 28 | 6));
        assert_eq!(rows(&tmx(ODD_ROWS, &layer), PLAIN).unwrap(), [".#.", "..."], "{turn:04b}");
    }
}

#[test]
fn a_terrain_property_counts_in_any_letter_case_on_a_tile_or_a_layer() {
    let property = |name: &str| format!(r#"<properties><property name="{name}" value="water"/></properties>"#);
    let plain = tmx(ODD_ROWS, &layer("ground", CSV, "1,7,1,1,1,1"));
    for name in ["Terrain", "TERRAIN", "terrain "] {
        let on_tile = plain.replace("</tileset>", &format!(r#"<tile id="6">{}</tile></tileset>"#, property(name)));
        let on_layer = plain.replace("<data", &format!("{}<data", property(name)));
        assert_eq!([on_tile, on_layer].map(|map| rows(&map, PLAIN).unwrap()), [[".~.", "..."]; 2]);
    }
}

#[test]
fn every_layer_format_is_read_and_a_tileset_needs_no_count() {
    let tiles = [1, 2, 3, 4, 0, 6];
    let elements = r#"<tile gid="1"/><tile gid="2"/><tile gid="3"/><tile gid="4"/><tile/><tile gid="6"/>"#;
    let plain = base64(&tiles, <[u8]>::to_vec);
    for (format, data) in [(ZSTD, base64(&tiles, zstd)), (r#"encoding="base64""#, plain), ("", elements.to_owned())] {
        let map = tmx(ODD_ROWS, &layer("ground", format, &data)).replace(r#"tilecount="7" columns="7""#, "");
        assert_eq!(rows(&map, PLAIN).unwrap(), [".,T", "^_#"], "{format}");
    }
    let too_many = tmx(ODD_ROWS, &layer("ground", ZSTD, &base64(&[1; 100_000], zstd)));
    assert_says(&rows(&too_many, PLAIN).unwrap_err().to_string(), &["exactly 6 tiles"]);
}

#[test]
fn a_map_and_its_tilesets_may_be_json() {
    let folder = tempdir().unwrap();
    let water = json!({"id": 1, "properties": [{"name": "Terrain", "type": "string", "value": "water"}]});
    let tileset = json!({"type": "tileset", "name": "u", "tiles": [{"id": 0, "type": "hill"}, water]});
    write(folder.path(), "u.tsj", tileset.to_string());
    let layer = |name, data| json!({"type": "tilelayer", "name": name, "width": 3, "height": 1, "data": data});
    let mut packed = layer("Forest", json!(base64(&[0, 0, 2], zstd)));
    (packed["encoding"], packed["compression"]) = ("base64".into(), "zstd".into());
    let map = json!({
        "type": "map", "orientation": "hexagonal", "staggeraxis": "y", "staggerindex": "odd", "infinite": false,
        "width": 3, "height": 1,
        "tilesets": [{"firstgid": 1, "name": "t", "tiles": [{"id": 0, "class": "wall"}]}, {"firstgid": 3, "source": "u.tsj"}],
        "layers": [
            layer("ground", json!([3, 0x9000_0004_u32, 1])),
            {"type": "group", "layers": [packed]},
            {"type": "group", "visible": false, "layers": [layer("walls", json!([1, 1, 1]))]},
            {"type": "objectgroup", "objects": [{"id": 1}]},
        ],
    });
    let rows = |text: &str| {
        write(folder.path(), "field.tmj", text);
        rows_in(folder.path(), r#"map: Tiled("field.tmj")"#)
    };
    assert_eq!(rows(&map.to_string()).unwrap(), ["^~T"]);
    assert_says(&rows("{\n\"layers\": [}").unwrap_err().to_string(), &["field.tmj:2", "not Tiled's JSON"]);
    assert_says(&rows(&tileset.to_string()).unwrap_err().to_string(), &["holds no Tiled map"]);
}

#[test]
fn an_infinite_map_keeps_its_coordinates_or_moves_by_an_even_number() {
    let infinite = |corners: &[(i32, i32)]| {
        let chunk = |(x, y): &(i32, i32)| format!(r#"<chunk x="{x}" y="{y}" width="2" height="2">1,3,0,4</chunk>"#);
        let layers = layer("ground", CSV, &String::from_iter(corners.iter().map(chunk))) + &layer("unpainted", CSV, "");
        rows(&tmx(&format!(r#"{ODD_ROWS} infinite="1""#), &layers), PLAIN)
    };
    assert_eq!(infinite(&[(1, 1), (3, 1)]).unwrap(), ["", "_.T.T", "__^_^"]);
    // Row -1 is odd, so it becomes row 1.
    assert_eq!(infinite(&[(-2, -1)]).unwrap(), ["", ".T", "_^"]);
    assert_eq!(infinite(&[(5_000, 0)]).unwrap(), [".T", "_^"]);
    assert_says(&infinite(&[(i32::MIN, 0), (i32::MAX, 0)]).unwrap_err().to_string(), &["too large", "1023"]);
}

#[test]
fn an_id_that_two_tilesets_use_must_name_its_tileset() {
    let second = r#"<tileset firstgid="8" name="u"><tile id="1" type="water"/></tileset>"#;
    let map = tmx(ODD_ROWS, &(second.to_owned() + &layer("ground", CSV, "1,2,9,3,1,1")));
    let with = |tiles: &str| rows(&map, &format!(r#"map: Tiled(file: "field.tmx", tiles: {tiles})"#));
    assert_eq!(with(r#"{"u": {1: "hill"}}"#).unwrap(), [".,^", "T.."]);
    assert_eq!(with(r#"{1: "wall", "u": {1: "hill"}}"#).unwrap(), [".#^", "T.."]);
    assert_eq!(with(r#"{2: "wall"}"#).unwrap(), [".,~", "#.."]);
    assert_says(
        &with(r#"{1: "hill"}"#).unwrap_err().to_string(),
        &["tile 1 of both `t` and `u`", r#"{"t": {1: "hill"}}"#],
    );
    assert_says(&with(r#"{"v": {1: "hill"}}"#).unwrap_err().to_string(), &["no tileset `v`"]);
}

#[test]
fn check_names_what_a_map_holds_to_no_effect() {
    let folder = tempdir().unwrap();
    let hidden = layer("draft", CSV, "6,6,6,6,6,6").replace("<layer ", r#"<layer visible="0" "#);
    let objects = r#"<objectgroup name="spawns"><object id="1"/></objectgroup>"#;
    write(folder.path(), "field.tmx", tmx(ODD_ROWS, &(layer("ground", CSV, "1,7,1,1,1,1") + &hidden + objects)));
    rows_in(folder.path(), r#"map: Tiled(file: "field.tmx", tiles: {"frest": "forest"})"#).unwrap();
    let report = json(&format!("check {:?}", folder.path().join("scenario.ron")));
    assert_says(
        &report["files"][0]["unused"].to_string(),
        &["`draft`", "`spawns`", "open ground: 6 of `t`", "`frest`"],
    );
}
