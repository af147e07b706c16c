//! A path leads to a value whether or not the file spells it out.

use crate::rules::{Ruleset, Skill};
use crate::scenario::{Blueprint, Scenario, UnitId, value_at};

const YARD: &str = r#"(
    map: Rect(width: 6, height: 1),
    weapons: {"spear": (damage: Serious), "halberd": (modes: [(attack: 1), (attack: 2)]), "bill": (like: "halberd")},
    armours: {"mail": ()},
    species: {
        "rats": (size: Swarm(3), initiative: Range(15, 25), skills: (melee: 2)),
        "bats": (like: "rats"),
        "ox": (health: Points(40), weapon: "spear", armour: "mail", parts: {"head": (), "tail": ()}),
        "mule": (like: "ox", health: 30),
        "man": (),
    },
    sides: [
        (name: "Pack", units: [(species: "ox", at: (0, 0)), (species: "bats", at: (1, 0))]),
        (name: "Herd", policy: Search(playouts: 9), units: [(species: "mule", name: "Mo", at: (4, 0))]),
    ],
    setups: {"day": ()},
)"#;

fn built(settings: &[&str]) -> Result<Scenario, String> {
    let mut blueprint = Blueprint::parse(YARD).unwrap();
    settings.iter().for_each(|setting| _ = blueprint.set(setting).unwrap());
    blueprint.build().map_err(|faults| faults.to_string())
}

/// All that was read, but for the tree that it was read from.
fn read(settings: &[&str]) -> String {
    let scenario = built(settings).unwrap();
    let compiled = scenario.compiled(0);
    let variants: Vec<_> = compiled.roster.iter().map(|entry| &entry.variants[0]).collect();
    let units: Vec<_> =
        variants.iter().map(|it| (it.vitals, it.initiative, &it.policy, &it.parts, it.energy, it.sight)).collect();
    format!("{:?}", (&compiled.rules, &compiled.sides, &compiled.defs.weapons, units))
}

#[test]
fn setting_a_part_of_a_value_keeps_the_rest_as_it_was() {
    for (part, whole) in [
        ("rules.lines.cover.0=-3", "rules.lines.cover=(-3, -2, -5)"),
        ("rules.lines.cover.*=0", "rules.lines.cover=(0, 0, 0)"),
        ("rules.boxes.0=5", "rules.boxes=(5, 2, 2, 1)"),
        ("rules.points.1=3", "rules.points=(1, 3, 4, 8)"),
        ("rules.formation.offensive.0=4", "rules.formation.offensive=(4, -2)"),
        ("sides.Pack.units.0.health.0=7", "sides.Pack.units.0.health=Points(7)"),
        ("sides.Herd.units.Mo.health.0=7", "sides.Herd.units.Mo.health=Points(7)"),
        ("sides.Pack.policy.flee_below=30", "sides.Pack.policy=Tactician(flee_below: 30)"),
        ("sides.Herd.units.Mo.policy.caution=2", "sides.Herd.units.Mo.policy=Search(playouts: 9, caution: 2)"),
        ("species.bats.initiative.0=20", "species.bats.initiative=Range(20, 25)"),
        ("species.bats.health.0=4", "species.bats.health=Points(4)"),
        ("species.mule.parts.head.vital=true", r#"species.mule.parts={"head": (vital: true)}"#),
        ("weapons.bill.modes.1.attack=3", "weapons.bill.modes=[(attack: 1), (attack: 3)]"),
        ("setups.day.rules.boxes.0=5", "rules.boxes=(5, 2, 2, 1)"),
        ("setups.day.sides.Pack.units.0.health.0=7", "sides.Pack.units.0.health=Points(7)"),
    ] {
        assert!(read(&[part]) == read(&[whole]) && read(&[part]) != read(&[]), "{part}");
    }
}

#[test]
fn a_star_is_every_skill() {
    let scenario = built(&["species.bats.skills.*=4"]).unwrap();
    let skills = &scenario.compiled(0).entry(UnitId(1)).variants[0].skills;
    assert!(Skill::ALL.iter().all(|&(_, skill)| skills.level(skill) == 4));
}

#[test]
fn an_heir_still_follows_its_parent_in_the_fields_that_were_not_set() {
    let scenario = built(&["species.bats.skills.mind=4", "species.rats.skills.melee=7"]).unwrap();
    let skills = &scenario.compiled(0).entry(UnitId(1)).variants[0].skills;
    assert_eq!([Skill::Mind, Skill::Melee].map(|skill| skills.level(skill)), [4, 7]);
}

#[test]
fn a_default_that_a_path_finds_reads_back_as_the_same_value() {
    let scenario = built(&[]).unwrap();
    for path in ["rules", "weapons.spear", "armours.mail", "species.ox", "species.man", "sides.Pack.units.1"] {
        let value = value_at(&scenario.compiled(0).tree, &path.split('.').collect::<Vec<_>>()).unwrap();
        let mut settings = vec![format!("{path}={value}")];
        // It takes its side's policy either way.
        settings.push("sides.Pack.units.1.policy=none".to_owned());
        assert!(read(&settings.iter().map(String::as_str).collect::<Vec<_>>()) == read(&[]), "{path}");
    }
    assert_eq!(scenario.compiled(0).rules, Ruleset::default());
}

#[test]
fn a_part_that_the_value_does_not_have_is_refused() {
    for (setting, words) in [
        ("species.man.initiative.0=3", "`Rolled` has no value 0"),
        ("rules.boxes.4=1", "there is no `4`"),
        ("species.mule.parts.haed.vital=true", "did you mean `head`?"),
        ("species.man.initiative=(low: 1)", "expected an initiative"),
    ] {
        assert!(built(&[setting]).unwrap_err().contains(words), "{setting}");
    }
}

#[test]
fn what_is_read_before_overrides_cannot_be_overridden() {
    for setting in [r#"include=["@bestiary"]"#, "include=none", r#"setups.day.include=["@bestiary"]"#] {
        assert!(built(&[setting]).unwrap_err().contains("`include` cannot be changed"), "{setting}");
    }
    assert!(built(&[r#"setups.day.setups={"dawn": ()}"#]).unwrap_err().contains("a set-up cannot have set-ups"));
}
