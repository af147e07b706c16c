//! Maps from Tiled.

use std::path::Path;

use hexfray::{Blueprint, Coord, Faults};
use tempfile::tempdir;

use crate::scenarios::FILES;
use crate::support::write;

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
        ("<map ", r#"<map infinite="1" "#, "infinite"),
        (r#"width="3""#, r#"width="4000000000""#, "too large"),
        (r#"tilecount="7""#, r#"tilecount="4000000000""#, "too many tiles"),
        ("1,1,1,1,1,1", "1,1,1", "exactly 6 tiles"),
        ("1,1,1,1,1,1", "", "exactly 6 tiles"),
        ("1,1,1,1,1,1", "7,7,7,7,7,7", "names a terrain"),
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
