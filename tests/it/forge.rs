//! `hexfray forge`, and forged weapons in a scenario.

use hexfray::{Blueprint, Scenario};
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::scenarios::{duel, resolved};
use crate::support::{assert_refused, json, output, write};

/// Attack, Defence, Damage, Penetration and Speed of each mode of the first weapon.
pub(super) fn figures(arguments: &str) -> Value {
    let forged = json(&format!("forge {arguments}"));
    let modes = forged["weapons"][0]["modes"].as_array().unwrap().iter();
    modes.map(|mode| json!(["attack", "defence", "damage", "penetration", "speed"].map(|key| &mode[key]))).collect()
}

fn with_weapons(weapons: &str) -> Blueprint {
    Blueprint::parse(&duel(&format!(r#"include: ["@forge"], weapons: {{{weapons}}}"#))).unwrap()
}

#[test]
fn the_worked_example_comes_out_exactly() {
    assert_eq!(figures("--weapon 'side sword'"), json!([[4, 4, 6, 1, 7], [6, 6, 5, 0, 7]]));
}

#[test]
fn in_battle_a_figure_is_half_a_point_and_only_the_first_mode_is_primary() {
    let scenario = resolved(&with_weapons(""));
    let common = "might_limit:1,penetration:1,energy:2,reach:1,grip:OneHand,length:3,traits";
    let thrust = format!(r#"type:"piercing",damage:Medium,attack:2,defence:2,might:3,{common}"#);
    let cut = "attack:3,defence:3,might:2.5,might_limit:1,penetration:0,energy:2,reach:1,grip:OneHand,length:3,secondary:true";
    assert!(scenario.contains(&thrust) && scenario.contains(cut), "{scenario}");
}

#[test]
fn reach_grows_at_lengths_seven_and_twelve_and_two_hands_are_serious() {
    let at = |length| output(&format!("forge --weapon pike --explain --set weapons.pike.parts.length={length}"));
    for (length, category, reach) in [(4, "Medium", 1), (6, "Serious", 1), (7, "Serious", 2), (12, "Serious", 3)] {
        let text = at(length);
        assert!(text.contains(&format!("in battle: {category}")) && text.contains(&format!("reach {reach}")), "{text}");
    }
}

#[test]
fn energy_is_a_third_of_speed_to_the_nearest() {
    // One head adds 1 to the speed of the length.
    for (speed, energy) in [(6, 2), (7, 3), (9, 3), (10, 4)] {
        let text = output(&format!("forge --weapon 'side sword' --explain --set forge.tables.length.3.speed={speed}"));
        assert!(text.contains(&format!("{energy} energy")), "{text}");
    }
}

#[test]
fn an_heir_changes_one_part_and_a_weapons_own_field_wins() {
    let scenario = resolved(&with_weapons(
        r#""heir": (like: "side sword", energy: 9, parts: (surfaces: "straight edge", bladed: false))"#,
    ));
    let heir = scenario.split(r#""heir":"#).nth(1).unwrap();
    assert!(
        heir.contains("energy:9,modes:[(")
            && heir.contains("attack:2.5,defence:2.5,might:2,might_limit:1,penetration:0,reach:1"),
        "{heir}"
    );
}

#[test]
fn a_designers_own_table_adds_up_and_is_explained() {
    let folder = tempdir().unwrap();
    let file = write(
        folder.path(),
        "runes.ron",
        r#"(include: ["@forge"], forge: (tables: {"rune": {"keen": (attack: 2, penetration: 3)}}),
            weapons: {"side sword": (parts: (rune: "keen"))})"#,
    );
    assert_eq!(figures(&format!("{file} --weapon 'side sword'")), json!([[6, 4, 6, 4, 7], [8, 6, 5, 3, 7]]));
    let text = output(&format!("forge {file} --weapon 'side sword' --explain"));
    let line = text.lines().find(|line| line.contains("rune keen")).unwrap();
    assert_eq!(line.split_whitespace().skip(2).collect::<Vec<_>>(), ["+2", ".", ".", "+3", "."]);
}

#[test]
fn the_catalogue_has_forty_weapons_twelve_traits_and_three_hand_made_kinds() {
    let forged = json("forge");
    let weapons = forged["weapons"].as_array().unwrap();
    let modes = weapons.iter().flat_map(|weapon| weapon["modes"].as_array().unwrap());
    let traits: std::collections::HashSet<_> = modes.flat_map(|mode| mode["traits"].as_array().unwrap()).collect();
    let handmade = weapons.iter().filter(|weapon| weapon["modes"][0]["surface"].is_null()).count();
    assert!(weapons.len() - handmade >= 40 && traits.len() >= 12 && handmade == 3);
    assert_eq!(forged["unused"], json!([]));
}

#[test]
fn a_name_stays_text_in_markdown_and_csv() {
    let arguments = r#"forge --set 'weapons."=a|<b>"=(like: "knife")' --weapon '=a|<b>' --format"#;
    assert!(output(&format!("{arguments} markdown")).contains(r"| =a\|\<b\> | 1 | short edge / knife point |"));
    assert!(output(&format!("{arguments} csv")).contains("\n'=a|<b>,1,short edge,cutting,"));
}

#[test]
fn an_unknown_part_row_or_condition_is_refused_with_its_place_and_the_choices() {
    let folder = tempdir().unwrap();
    let cases = [
        (
            r#"weapons: {"x": (parts: (length: 3, surfaces: ["beak"], tassel: 1))}"#,
            ["unknown part `tassel`", "material"],
        ),
        (r#"weapons: {"x": (parts: (length: 8, surfaces: ["beak"]))}"#, ["no row `8`", "7, 9, 12"]),
        (r#"weapons: {"x": (parts: (length: 3, surfaces: ["beek"]))}"#, ["no row `beek`", "hammer face"]),
        (r#"weapons: {"x": (parts: (length: 3, surfaces: []))}"#, ["0 modes", "1 to 8"]),
        (r#"traits: {"x": (when: Moonlight)}"#, ["unknown condition `Moonlight`", "Charging"]),
    ];
    for (section, [fault, choice]) in cases {
        let file = write(folder.path(), "bad.ron", format!("(include: [\"@forge\"],\n{section})"));
        assert_refused(&format!("forge {file}"), &["bad.ron:2", fault, choice]);
    }
}

#[test]
fn parts_without_constants_are_refused() {
    let faults = Scenario::parse(&duel(r#"weapons: {"x": (parts: (length: 3, surfaces: ["beak"]))}"#)).unwrap_err();
    assert!(faults.to_string().contains("include \"@forge\""), "{faults}");
}
