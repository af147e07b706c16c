//! Later wins, field by field: defaults, includes, the file, the heir, the unit, the set-up, `--set`.

use std::fs;

use crate::rules::Skill;
use crate::scenario::{Blueprint, Scenario, UnitId};

const FIELD: &str = r#"map: Rect(width: 4, height: 1), sides: [
    (name: "Red", units: [(species: "heir", name: "Ada", at: (0, 0), skills: (mind: 5, social: 5, stealth: 5))]),
    (name: "Blue", units: [(species: "base", at: (3, 0))]),
]"#;

/// Each layer sets one skill fewer than the layer before it, to its own number.
fn layered(settings: &[&str]) -> Scenario {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let base = |skills: &str| format!(r#"species: {{"base": (skills: ({skills}))}}"#);
    write("first.ron", &format!("(rules: (rest: 1), {})", base("endurance: 1, strength: 1, agility: 1, melee: 1")));
    write("second.ron", &format!("({})", base("strength: 2, agility: 2, melee: 2")));
    write(
        "yard.ron",
        &format!(
            r#"(include: ["first.ron", "second.ron"], {FIELD},
                species: {{"base": (skills: (agility: 3, melee: 3)), "heir": (like: "base", skills: (melee: 4, mind: 4))}},
                setups: {{"only": (sides: {{"Red": (units: {{"Ada": (skills: (social: 6, stealth: 6))}})}})}})"#
        ),
    );
    let mut blueprint = Blueprint::load(folder.path().join("yard.ron")).unwrap();
    for setting in settings {
        blueprint.set(setting).unwrap();
    }
    blueprint.build().unwrap()
}

fn skills(scenario: &Scenario) -> [u8; 7] {
    use Skill::{Agility, Endurance, Melee, Mind, Social, Stealth, Strength};
    let skills = &scenario.compiled(0).entry(UnitId(0)).variants[0].skills;
    [Endurance, Strength, Agility, Melee, Mind, Social, Stealth].map(|skill| skills.level(skill))
}

#[test]
fn each_layer_wins_over_those_before_it_field_by_field() {
    let scenario = layered(&["sides.Red.units.Ada.skills.stealth=7"]);
    assert_eq!(skills(&scenario), [1, 2, 3, 4, 5, 6, 7]);
    assert_eq!((scenario.compiled(0).rules.rest.0, scenario.compiled(0).rules.energy.0), (1, 30));
}

#[test]
fn setting_a_species_reaches_its_heirs_but_not_their_own_values() {
    assert_eq!(
        skills(&layered(&["species.base.skills.endurance=9", "species.base.skills.melee=9"]))[..4],
        [9, 2, 3, 4]
    );
}

#[test]
fn none_clears_a_value_and_a_star_is_every_entry() {
    assert_eq!(skills(&layered(&["species.base.skills.agility=none", "species.*.skills.melee=8"]))[2..4], [0, 8]);
}

#[test]
fn a_scenario_written_out_needs_no_other_file_and_keeps_its_name() {
    let again = Scenario::parse(&layered(&[]).to_ron(0)).unwrap();
    assert_eq!((again.name(), skills(&again)), ("yard", [1, 2, 3, 4, 5, 6, 6]));
}

#[test]
fn the_built_in_files_define_no_name_twice() {
    let names = |include: &str| {
        let text = format!(r#"(include: [{include}], species: {{"base": (), "heir": ()}}, {FIELD})"#);
        let tree = Scenario::parse(&text).unwrap().compiled(0).tree.clone();
        tree.entries().iter().map(|section| section.node.entries().len()).sum::<usize>()
    };
    let (armoury, forge) = (names("\"@bestiary\"") - names(""), names("\"@forge\"") - names(""));
    assert_eq!(names("\"@bestiary\", \"@forge\"") - names(""), armoury + forge);
}
