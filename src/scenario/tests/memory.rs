//! A scenario loads from memory as it does from the disk, and lists the files that it is made of.

use std::fs;
use std::path::Path;

use crate::{Blueprint, Files, Scenario};

const GATE: &str = r#"(
    include: ["@armoury", "../data/base.ron", "../data/species.csv", "../data/./arms.yaml", "../data/rules.json"],
    sides: [(name: "a", units: [(species: "guard", at: (0, 0))]), (name: "b", units: [(species: "guard", at: (2, 0))])],
    setups: {"plain": (), "wood": (map: Tiled("maps/wood.tmx"))},
)"#;

fn tmx(tiles: &str) -> String {
    format!(
        r#"<map orientation="hexagonal" width="3" height="1"><tileset firstgid="1" source="../../data/land.tsx"/>
        <layer name="ground" width="3" height="1"><data encoding="csv">{tiles}</data></layer></map>"#
    )
}

fn files() -> Files {
    let sheet: Vec<u8> = "species,melee,weapon\r\nguard,7,pole".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut files = Files::from_iter([
        ("battles/gate.ron", GATE),
        ("data/base.ron", r#"(include: ["rules.json"], map: Rect(width: 3, height: 1), rules: (round_limit: 12))"#),
        ("data/arms.yaml", "weapons:\n  pole: {reach: 2}"),
        ("data/rules.json", r#"{"rules": {"round_limit": 11, "rest": 9}}"#),
        ("data/land.tsx", r#"<tileset tilecount="2"><tile id="1" type="forest"/></tileset>"#),
    ]);
    files.insert("data/species.csv", sheet).insert("battles/maps/wood.tmx", tmx("1,2,1"));
    files.insert("battles/maps/unused.tmx", tmx("2,1,2"));
    files
}

fn on_disk(files: &Files) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, bytes) in files.iter() {
        fs::create_dir_all(folder.path().join(path.parent().unwrap())).unwrap();
        fs::write(folder.path().join(path), bytes).unwrap();
    }
    folder
}

fn names(blueprint: &Blueprint) -> Vec<String> {
    let name = |path: &Path| path.file_name().unwrap().to_str().unwrap().to_owned();
    let mut names: Vec<_> = blueprint.files_read().paths().map(name).collect();
    names.sort();
    names
}

#[test]
fn every_format_loads_from_memory_as_from_the_disk() {
    let scenario = Scenario::load_from(&files(), "./battles/gate.ron").unwrap();
    let text = scenario.to_ron(1);
    // rules.json is merged once, under base.ron, though it is named again by another path.
    for part in ["melee: 7", r#""pole": (reach: 2)"#, "round_limit: 12", "rest: 9", r#"Rows([".T."])"#] {
        assert!(text.contains(part), "{part} in {text}");
    }
    assert_eq!(text, Scenario::load(on_disk(&files()).path().join("battles/gate.ron")).unwrap().to_ron(1));
}

#[test]
fn the_files_read_carry_a_scenario_whole() {
    let folder = on_disk(&files());
    let original = Blueprint::load(folder.path().join("battles/gate.ron")).unwrap();
    let (carried, expected) = (original.files_read(), original.build().unwrap());
    assert_eq!(
        names(&original),
        ["arms.yaml", "base.ron", "gate.ron", "land.tsx", "rules.json", "species.csv", "wood.tmx"]
    );
    assert_eq!(carried.get(folder.path().join("data/species.csv")), files().get("data/species.csv"));
    assert!(carried.has_on_disk(folder.path().join("data/land.tsx")));
    assert!(!carried.has_on_disk(folder.path().join("battles/maps/unused.tmx")));
    drop(folder);
    let copy = Scenario::load_from(&carried, original.path().unwrap()).unwrap();
    assert_eq!([copy.to_ron(0), copy.to_ron(1)], [expected.to_ron(0), expected.to_ron(1)]);
}

#[test]
fn an_override_changes_the_maps_of_its_own_blueprint_only() {
    let original = Blueprint::load_from(&files(), "battles/gate.ron").unwrap();
    let mut changed = original.clone();
    changed.set(r#"map=Tiled("battles/maps/unused.tmx")"#).unwrap();
    assert!(changed.build().unwrap().to_ron(0).contains("T.T"));
    assert_eq!([&changed, &original].map(|blueprint| names(blueprint).pop().unwrap()), ["unused.tmx", "wood.tmx"]);
    assert_eq!(names(&changed).len(), names(&original).len());
}

#[test]
fn a_map_that_is_saved_between_builds_is_not_read_again() {
    let folder = on_disk(&files());
    let blueprint = Blueprint::load(folder.path().join("battles/gate.ron")).unwrap();
    let before = blueprint.build().unwrap().to_ron(1);
    fs::write(folder.path().join("battles/maps/wood.tmx"), tmx("2,2,2")).unwrap();
    assert_eq!(blueprint.build().unwrap().to_ron(1), before);
}

#[test]
fn memory_never_falls_back_on_the_disk() {
    let folder = on_disk(&files());
    let (base, map) = (folder.path().join("data/base.ron"), folder.path().join("battles/maps/wood.tmx"));
    for text in [format!("(include: [{base:?}])"), format!("(map: Tiled({map:?}))")] {
        let faults = Blueprint::parse_from(&files(), &text).and_then(|blueprint| blueprint.build()).unwrap_err();
        assert!(faults.to_string().contains("not among the files given"), "{faults}");
    }
}

#[test]
fn a_file_in_memory_that_includes_itself_or_is_too_large_is_refused() {
    for (text, words) in
        [(r#"(include: ["b/../a.ron"])"#.to_owned(), "includes itself"), (" ".repeat(17 << 20), "16 MB")]
    {
        let faults = Blueprint::load_from(&Files::from_iter([("a.ron", text)]), "a.ron").unwrap_err();
        assert!(faults.to_string().contains(words), "{faults}");
    }
}

#[cfg(feature = "cli")]
#[test]
fn a_missing_include_is_among_the_paths_to_watch() {
    let folder = on_disk(&Files::from_iter([("a.ron", r#"(include: ["b.ron"])"#)]));
    assert_eq!(Blueprint::files(&folder.path().join("a.ron")), ["a.ron", "b.ron"].map(|name| folder.path().join(name)));
}
