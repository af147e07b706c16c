//! Weight, natures and one-handed modes in the forge, and the whole of the generator's files.

use hexfray::Blueprint;
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::forge::figures;
use crate::scenarios::{duel, resolved};
use crate::support::{assert_refused, assert_says, hexfray, write};

const TABLES: &str = "
fegyverhossz:
  2: {SP: 10, sebesség: 10, forgatás: egykezes, övön_hordható: true}
  4: {TÉ: 5, VÉ: 5, SP: 10, átütés: 3, sebesség: 10, forgatás: másfélkezes}
  6: {SP: 10, sebesség: 10, forgatás: kétkezes}
aktor:
  tüske: {sebzésjelleg: szúró}
  gömb: {sebzésjelleg: zúzó}
súly:
  pehely: {id: 1, SP: -3, sebesség: -1}
  átlagos: {id: 2}
  ólmos: {id: 3, SP: 4, sebesség: 2}
idea:
  -2: {súly: 1}
  3: {súly: -1}
alapanyag:
  acél: {VÉ: 1}
  nád: {súly: -5}
sebzésjelleg_alapérték:
  szúró: {TÉ: 2, súly_számít: false}
egykezes_forgatás:
  másfélkezes: {TÉ: -3, VÉ: -1, átütés_max: 1, erőbónusz_limit_max: 4, mindig_emittált: true}
  kétkezes: {TÉ: -6, mindig_emittált: false}
";

/// The tables, and a weapon of these parts.
fn files(folder: &TempDir, parts: &str) -> [String; 2] {
    let weapon = format!("- {{név: X, fegyver: {{{parts}}}}}");
    [write(folder.path(), "tables.yaml", TABLES), write(folder.path(), "weapon.yaml", weapon)]
}

fn sums(parts: &str) -> Value {
    figures(&files(&tempdir().unwrap(), parts).join(" "))
}

/// The generator's JSON, and the notes on what was not used.
fn exported(files: &str) -> (Value, String) {
    let result = hexfray(&format!("forge {files} --format json-hu")).assert().success();
    let output = result.get_output();
    (serde_json::from_slice(&output.stdout).unwrap(), String::from_utf8_lossy(&output.stderr).into_owned())
}

fn in_battle(files: &[String]) -> String {
    resolved(&Blueprint::parse(&duel(&format!("include: {files:?}"))).unwrap())
}

#[test]
fn weight_slows_a_thrust_and_adds_nothing_to_it() {
    assert_eq!(sums("hossz: 2, aktorok: [gömb, tüske], súly: ólmos"), json!([[0, 1, 14, 0, 12], [2, 1, 10, 0, 12]]));
}

#[test]
fn weight_may_go_to_penetration_and_lightness_then_costs_nothing() {
    let of = |weight| sums(&format!("hossz: 2, aktorok: [gömb, tüske], súly: {weight}, súly_delta_cél: átütés"));
    assert_eq!(of("ólmos"), json!([[0, 1, 10, 4, 12], [2, 1, 10, 0, 12]]));
    assert_eq!(of("pehely")[0], json!([0, 1, 10, 0, 9]));
}

#[test]
fn parts_move_the_weight_by_classes_as_far_as_the_ends_of_its_table() {
    for (parts, expected) in [
        ("súly: ólmos, idea: 3", [0, 1, 10, 0, 10]),
        ("idea_default: -2", [0, 1, 14, 0, 12]),
        ("súly: ólmos, idea: -2", [0, 1, 14, 0, 12]),
        ("súly: ólmos, idea: -2, alapanyag: nád", [0, 0, 7, 0, 9]),
    ] {
        assert_eq!(sums(&format!("hossz: 2, aktorok: [gömb], {parts}")), json!([expected]), "{parts}");
    }
}

#[test]
fn a_hand_and_a_half_gives_each_mode_again_for_one_hand_and_reads_back() {
    let folder = tempdir().unwrap();
    assert_eq!(sums("hossz: 6, aktorok: [gömb]").as_array().unwrap().len(), 1);
    for (limit, in_one_hand) in [(json!(null), 4), (json!(7), 4), (json!(1), 1)] {
        let files = files(&folder, &format!("hossz: 4, aktorok: [gömb, tüske], erőbónusz_limit: {limit}"));
        let (weapons, _) = exported(&files.join(" "));
        let keys = ["TÉ", "VÉ", "Átütés", "Forgatás", "Erőlimit", "sebzéstípus"];
        let modes = weapons[0]["módok"].as_array().unwrap().iter().map(|mode| json!(keys.map(|key| &mode[key])));
        let expected = json!([
            [5, 6, 3, "másfélkezes", limit, "elsődleges"],
            [7, 6, 3, "másfélkezes", limit, "másodlagos"],
            [2, 5, 1, "másfélkezes · 1 kéz", in_one_hand, "elsődleges"],
            [4, 5, 1, "másfélkezes · 1 kéz", in_one_hand, "másodlagos"],
        ]);
        assert_eq!(modes.collect::<Value>(), expected);
        assert_eq!(exported(&write(folder.path(), "export.json", weapons.to_string())).0, weapons);
        let mode = format!(
            "(onehand)\",type:\"crushing\",damage:Medium,attack:1,defence:2.5,might:5,might_limit:{in_one_hand},\
             penetration:1,energy:3,reach:1,grip:OneHand"
        );
        assert_says(&in_battle(&files), &[&mode, "damage:Serious,attack:2.5"]);
    }
    let five = files(&folder, "hossz: 4, aktorok: [gömb, gömb, gömb, gömb, gömb]").join(" ");
    assert_refused(&format!("forge {five}"), &["weapon.yaml:1", "10 modes", "limit is 8"]);
}

#[test]
fn the_length_says_whether_a_weapon_goes_on_a_belt() {
    let folder = tempdir().unwrap();
    let belt = |length, flags| {
        let files = files(&folder, &format!("hossz: {length}, aktorok: [gömb]")).join(" ");
        exported(&format!("{files} {flags}")).0[0]["övön_hordható"].clone()
    };
    assert_eq!([belt(2, ""), belt(6, ""), belt(2, "--set weapons.X.belt=false")], [true, false, false]);
}

#[test]
fn a_change_of_class_needs_a_weight_that_has_one() {
    let arguments = "forge --set forge.tables.material.wood.weight=-1";
    assert_refused(arguments, &["class of weight", "`weight`", "`class`"]);
}

#[test]
fn an_export_reads_alone_and_a_mode_without_a_speed_costs_what_any_attack_does() {
    let folder = tempdir().unwrap();
    let mode = |speed: Value| {
        json!({"aktor": "kivétel", "jelleg": "zúzó", "sebzéstípus": "elsődleges", "TÉ": 0, "VÉ": 0, "SP": 2,
            "Átütés": 0, "Sebesség": speed, "Forgatás": "egykezes", "Erőlimit": 3})
    };
    let weapons = json!([{"név": "Szíj", "kategória": "apró", "megjegyzés": "Bőrből.", "fegyverhossz": -1,
        "övön_hordható": true, "extrák": [{"id": "csattan", "név": "Nagyot csattan"}],
        "módok": [mode(json!(null)), mode(json!(99))]}]);
    let file = write(folder.path(), "export.json", weapons.to_string());
    let (again, notes) = exported(&file);
    assert_eq!(again, weapons);
    assert_says(&notes, &["`csattan`"]);
    let scenario = in_battle(&[file]);
    assert_eq!(scenario.matches("penetration:0,reach:1,grip:OneHand,length:0").count(), 2, "{scenario}");
}

#[test]
fn what_a_battle_lacks_is_named_and_refuses_no_file() {
    let folder = tempdir().unwrap();
    let traits = r#"extrak:
  - {id: a, feltétel: [{típus: taktika, id: cselezés}], hatás: [{cél: SP, mód: flat, érték: 2}]}
  - {id: b, hatás: [{cél: manőver_ellenpróba, mód: flat, érték: 2, feltétel: "manőver:lökés"}]}
  - {id: c, hatás: [{cél: TÉ, mód: előny, érték: 1}, {cél: SP, mód: flat, érték: 2, feltétel: "ellenfél_harci_helyzet:ül"}]}
  - {id: d, hatás: [{cél: VÉ, mód: override, érték: 0}]}
  - {id: e, állapot: aktív, hatás: [{cél: manőver_ellenpróba, mód: flat, érték: 3, feltétel: "manőver:lefegyverzés"}]}
"#;
    let others = [
        ("traits.yaml", traits),
        ("armour.yaml", "matrix: {zúzó: {puha: 1}}\nstruktúra_osztály: {nemez: puha}"),
        ("traits.schema.yaml", "rekord: {név: {típus: str}}"),
        ("missiles.json", r#"[{"név": "Csúzli", "CÉ": 2}]"#),
    ];
    let mut files = files(&folder, "hossz: 2, aktorok: [gömb]").to_vec();
    files.extend(others.map(|(name, text)| write(folder.path(), name, text)));
    let named = ["`cselezés`", "`lökés`", "`c` does to `TÉ`", "`ellenfél_harci_helyzet`", "`d` does to `VÉ`"];
    let notes = exported(&files.join(" ")).1;
    assert_says(&notes, &named);
    let (no_weapons, of_traits_alone) = exported(&files[2]);
    assert_eq!(no_weapons, json!([]));
    assert_says(&of_traits_alone, &named);
    assert_says(&notes, &["`matrix`", "schema", "Csúzli", "`kétkezes`"]);
    assert_says(&in_battle(&files), &["If(All([Manoeuvre(Disarm),Attacking]),[Add(Opposed,3)])"]);
}
