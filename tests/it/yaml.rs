//! YAML, with Hungarian keys or our own, and the JSON that goes with the Hungarian.

use std::fs;

use hexfray::{Blueprint, Files};
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::forge::figures;
use crate::scenarios::{FILES, duel, resolved};
use crate::support::{assert_refused, assert_says, hexfray, output, write};

fn files() -> String {
    ["fegyverek", "konstansok", "extrak"].map(|name| format!("{FILES}/{name}.yaml")).join(" ")
}

fn exported(files: &str) -> Value {
    serde_json::from_str(&output(&format!("forge {files} --format json-hu"))).unwrap()
}

#[test]
fn the_worked_example_comes_out_as_the_generators_json() {
    let mode = |surface, nature, rank, [attack, defence, damage, penetration]: [i32; 4]| {
        json!({"aktor": surface, "jelleg": nature, "sebzéstípus": rank, "TÉ": attack, "VÉ": defence, "SP": damage,
            "Átütés": penetration, "Sebesség": 7, "Forgatás": "egykezes", "Erőlimit": 1})
    };
    let expected = json!({
        "név": "Tőrkard", "kategória": "kardvívó", "fegyverhossz": 3, "övön_hordható": false,
        "extrák": [
            {"id": "pontos", "név": "Pontos"},
            {"id": "lefegyverezhetobb", "név": "Lefegyverezhetőbb"},
            {"id": "zuzo_ellen_rosszabb", "név": "Zúzó fegyver ellen rosszabb"},
        ],
        "módok": [
            mode("pengehegy-kard", "szúró", "elsődleges", [4, 4, 6, 1]),
            mode("vágóél-egyenes-átlagos", "vágó-egyenes", "másodlagos", [6, 6, 5, 0]),
        ],
    });
    assert_eq!(exported(&files())[0], expected);
}

#[test]
fn further_tables_add_up_and_every_unused_key_is_named() {
    assert_eq!(figures(&format!("{} --weapon Rézdárda", files())), json!([[1, 4, 2, 1, 8]]));
    let notes = String::from_utf8(hexfray(&format!("forge {}", files())).output().unwrap().stderr).unwrap();
    assert_eq!(notes.lines().count(), 4, "{notes}");
    assert!(["`ár`", "`kockaméret`", "`eredet`", "`bojt`"].iter().all(|key| notes.contains(key)), "{notes}");
}

#[test]
fn check_names_the_unused_keys_of_the_files_that_a_scenario_includes() {
    let folder = tempdir().unwrap();
    let paths = Vec::from_iter(files().split(' ').map(|file| fs::canonicalize(file).unwrap()));
    let scenario = write(folder.path(), "duel.ron", duel(&format!("include: {paths:?}")));
    let checked = hexfray(&format!("check {scenario}")).assert().success();
    let notes = String::from_utf8_lossy(&checked.get_output().stderr);
    assert!(["`ár`", "`kockaméret`", "`eredet`", "`bojt`"].iter().all(|key| notes.contains(key)), "{notes}");
    let report = crate::support::json(&format!("check {scenario} scenarios/library/forge.ron"));
    assert_eq!([0, 1].map(|file| report["files"][file]["unused"].as_array().unwrap().len()), [4, 0]);
}

#[test]
fn the_generators_json_reads_back_as_it_was_written() {
    let folder = tempdir().unwrap();
    for (files, traits) in [(files(), format!("{FILES}/extrak.yaml")), ("--weapon 'parrying dagger'".into(), "".into())]
    {
        let written = exported(&files);
        let file = write(folder.path(), "fixed.json", written.to_string());
        assert_eq!(exported(&format!("{traits} {file}")), written);
    }
}

#[test]
fn a_scenario_includes_the_files_and_gets_their_traits() {
    let scenario =
        resolved(&Blueprint::parse(&duel(&format!("include: {:?}", Vec::from_iter(files().split(' '))))).unwrap());
    for part in [
        r#"when:All([Surface("pengehegy"),Grip(OneHand),Attacking]),effects:[If(All([Manoeuvre(Precise)]),[Add(Opposed,2)])]"#,
        "If(All([Manoeuvre(Break),Defending]),[Add(Opposed,-2)])",
        r#"when:All([Is(Target,Wielding("crushing"))]),effects:[Multiply(Wear,2)]"#,
    ] {
        assert!(scenario.contains(part), "{part} is not in {scenario}");
    }
}

#[test]
fn faults_in_yaml_have_their_file_line_and_choices() {
    let folder = tempdir().unwrap();
    let changed = |name: &str, from, to| {
        let text = fs::read_to_string(format!("{}/{FILES}/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        format!("forge {} {}", files(), write(folder.path(), name, text.replace(from, to)))
    };
    assert_refused(&changed("fegyverek.yaml", "hossz: 3", "hossz: 4"), &["fegyverek.yaml:6", "no row `4`", "3, 8"]);
    assert_refused(&changed("extrak.yaml", "típus: aktor", "típus: hold"), &["extrak.yaml:2", "`hold`", "forgatás"]);
    assert_refused(&changed("konstansok.yaml", "SP: -2", "SP: 1,5"), &["konstansok.yaml:12", "decimal comma"]);
    assert_refused(&changed("fegyverek.yaml", "Rézdárda", "Tőrkard"), &["fegyverek.yaml:11", "twice"]);
}

#[test]
fn yaml_with_a_scenarios_own_keys_is_read_as_it_is() {
    let folder = tempdir().unwrap();
    let text = "weapons:\n  axe: &axe {damage: Serious, energy: 3}\n  pick: {<<: *axe, energy: 4}\n";
    let file = write(folder.path(), "arms.yml", text);
    assert_eq!(output(&format!("export weapons {file}")), "weapon,damage,energy\naxe,Serious,3\npick,Serious,4\n");
}

#[test]
fn deep_nesting_is_refused() {
    let folder = tempdir().unwrap();
    for text in ["- ".repeat(100_000) + "a", "[".repeat(100_000)] {
        assert_refused(&format!("forge {}", write(folder.path(), "deep.yaml", text)), &["deep.yaml:1"]);
    }
}

/// The whole text of a scenario that includes a few definitions, and then this file.
fn including(name: &str, text: &str) -> String {
    let mut files = Files::new();
    let base = r#"(armours: {"mail": ()}, weapons: {"none": (), "Axe(old)": ()}, species: {"rat": (armour: "mail")})"#;
    files.insert("base.ron", base).insert(name, text);
    crate::sheets::resolved(files, &format!(r#""base.ron", "{name}""#))
}

#[test]
fn a_value_is_spelled_as_in_a_scenario() {
    let yaml =
        "species:\n  rat:\n    armour: none\n    size: Swarm(7)\n    health: Points(3)\n    initiative: Range(1, 5)\n";
    let json = json!({"species": {"rat":
        {"armour": "none", "size": "Swarm(7)", "health": "Points(3)", "initiative": "Range(1, 5)"}}});
    let rat = r#""rat": (armour: none, size: Swarm(7), health: Points(3), initiative: Range(1, 5))"#;
    assert_says(&including("rats.yaml", yaml), &[rat]);
    assert_says(&including("rats.json", &json.to_string()), &[rat]);
}

#[test]
fn text_that_looks_like_a_value_stays_text_where_text_is_due() {
    let yaml = "species:\n  a: {description: Boss(3), weapon: Axe(old)}\n  b: {description: 1.10, weapon: none}\n";
    let (a, b) = (r#"(description: "Boss(3)", weapon: "Axe(old)")"#, r#"(description: "1.10", weapon: "none")"#);
    assert_says(&including("units.yaml", yaml), &[a, b]);
}

#[test]
fn an_emoji_that_json_escapes_is_read_and_later_faults_keep_their_place() {
    let json = r#"{"species": {"\ud83d\uDC3A": {"description": "\\ud83d\\udc3a \u00e9\u00e9 \\\ud83d\udc3a"}}}"#;
    assert_says(&including("units.json", json), &[r#""🐺": (description: "\\ud83d\\udc3a éé \\🐺")"#]);
    let folder = tempdir().unwrap();
    let bad = write(folder.path(), "bad.json", r#"{"species": {"\ud83d\udc3a": {"speed": "x"}}}"#);
    assert_refused(&format!("check {bad}"), &["bad.json:1:40"]);
}

#[test]
fn nothing_in_yaml_is_dropped() {
    let folder = tempdir().unwrap();
    for (text, cause) in [
        ("species: {1: {speed: 2}, '1': {speed: 3}}", "`1` is given twice"),
        ("species: {rat: {<<: mouse}}", "`<<` takes a table"),
        ("species: {rat: {initiative: Range(1, 5)}}", "put it in quotes"),
    ] {
        assert_refused(&format!("check {}", write(folder.path(), "bad.yaml", text)), &["bad.yaml:1", cause]);
    }
}
