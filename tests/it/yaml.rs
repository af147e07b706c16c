//! YAML, with Hungarian keys or our own, and the JSON that goes with the Hungarian.

use std::fs;

use hexfray::Blueprint;
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::forge::figures;
use crate::scenarios::{FILES, duel, resolved};
use crate::support::{assert_refused, hexfray, output, write};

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
