//! Bad input is refused with its file, its line and a hint.

use crate::document::Faults;
use crate::scenario::{Blueprint, Scenario};

/// `fields` is on line 2, Red's own fields on line 5, and its units on line 6.
fn faults(fields: &str, side: &str, units: &str) -> Faults {
    let text = format!(
        r#"(
            {fields}
            map: Rows([". . . . . . . . . .", ". # . . . . . . . .", ". . . . . . . . . .", ". . . . . . . . . ."]),
            species: {{"wolf": (cost: 3)}}, sides: [(name: "Blue", units: [(species: "wolf", at: (9, 0))]),
            (name: "Red", {side}
            units: [{units}])],
        )"#
    );
    Scenario::parse(&text).unwrap_err()
}

const WOLF: &str = r#"(species: "wolf", at: (0, 0))"#;

#[track_caller]
fn assert_refused(faults: &Faults, line: usize, message: &str, hint: &str) {
    let [fault] = faults.all() else { panic!("expected one fault:\n{faults}") };
    assert_eq!((fault.file(), fault.line()), (Some("scenario"), Some(line)), "{faults}");
    assert!(fault.message().contains(message) && fault.help().is_some_and(|help| help.contains(hint)), "{faults}");
    assert!(faults.to_string().contains('^'), "nothing is underlined:\n{faults}");
}

#[track_caller]
fn refuses_field(fields: &str, message: &str, hint: &str) {
    assert_refused(&faults(&format!("{fields},"), "", WOLF), 2, message, hint);
}

#[track_caller]
fn refuses_units(units: &str, message: &str, hint: &str) {
    assert_refused(&faults("", "", units), 6, message, hint);
}

#[test]
fn a_syntax_error() {
    refuses_field("rules: (round_limit: 3 4)", "", "");
}

#[test]
fn an_unknown_or_repeated_key() {
    refuses_field("rules: (round_limt: 3)", "unknown field `round_limt`", "did you mean `round_limit`?");
    refuses_field("rules: (rest: 3, rest: 4)", "`rest`", "");
    refuses_field(r#"weapons: {"axe": (), "axe": ()}"#, "`axe`", "");
    refuses_units(r#"(species: "wolf", at: (0, 0), cuont: 2)"#, "unknown field `cuont`", "did you mean `count`?");
}

#[test]
fn an_unknown_name() {
    refuses_units(r#"(species: "wlof", at: (0, 0))"#, "unknown species `wlof`", "did you mean `wolf`?");
    refuses_units(r#"(species: "wolf", at: (0, 0), weapon: "fist")"#, "unknown weapon", "did you mean `fists`?");
    refuses_field("rules: (modules: [Facng])", "unknown module", "did you mean `Facing`?");
}

#[test]
fn a_value_out_of_range() {
    refuses_units(r#"(species: "wolf", at: (0, 0), skills: (melee: 11))"#, "", "10");
    refuses_units(r#"(species: "wolf", at: (0, 0), disadvantages: {"Mud": (Defence, 6)})"#, "", "5");
    refuses_units(r#"(species: "wolf", at: (0, 0), initiative: Range(9, 3))"#, "empty", "lower end first");
    refuses_field(r#"weapons: {"bomb": (range: 5, blast: 8)}"#, "Charge distance", "bands: (charge: 8)");
}

#[test]
fn units_that_overlap_stand_in_a_wall_or_are_off_the_map() {
    refuses_units(r#"(species: "wolf", at: (9, 0))"#, "wolf 2 overlaps wolf 1 at (9, 0)", "move one");
    refuses_units(r#"(species: "wolf", at: (1, 1))"#, "in wall at (1, 1)", "choose a place");
    refuses_units(r#"(species: "wolf", at: (1, 0), size: Large)"#, "in wall at (1, 1)", "all its hexes");
    refuses_units(r#"(species: "wolf", at: (10, 0))"#, "off the map", "(9, 3)");
}

#[test]
fn an_empty_side() {
    refuses_units("", "no units", "list some");
    refuses_units(r#"(species: "wolf", at: (0, 0), count: 0)"#, "no units", "list some");
}

#[test]
fn an_unknown_zone_or_unit_in_a_condition() {
    let objective =
        |condition: &str| faults(r#"zones: {"ford": [(0, 0)]},"#, &format!("objective: {condition},"), WOLF);
    assert_refused(&objective(r#"AtLeast(Held("frod", "Red"), 2)"#), 5, "unknown zone", "did you mean `ford`?");
    assert_refused(&objective(r#"Out("Grom")"#), 5, "is called `Grom`", "Blue, Red, wolf");
    assert_refused(&objective("Exists(Enemies)"), 5, "point of view", "name a side");
}

#[test]
fn a_zone_too_small_for_its_army() {
    let faults = faults(r#"zones: {"camp": [(0, 0), (1, 0)]},"#, "", r#"(species: "wolf", zone: "camp", count: 3)"#);
    assert_refused(&faults, 6, "no room", "larger");
}

#[test]
fn a_budget_that_buys_nothing_or_more_than_there_is_room_for() {
    let draft = |budget| {
        let side = format!(r#"draft: (from: ["wolf"], budget: {budget}, zone: "camp"),"#);
        faults(r#"zones: {"camp": [(0, 0), (1, 0)]},"#, &side, "")
    };
    assert_refused(&draft(2), 5, "buys nothing", "costs 3");
    assert_refused(&draft(9), 5, "no room", "larger");
}

#[test]
fn effects_that_refer_to_nothing() {
    refuses_field(r#"items: {"salt": (effects: [Cure("frozn")])}"#, "unknown status", "did you mean `frozen`?");
    refuses_field(r#"abilities: {"howl": (effects: [Summon("wolfe")])}"#, "unknown species", "did you mean `wolf`?");
    refuses_field(r#"objects: {"urn": (on_use: [Cloud("dust")])}"#, "unknown cloud", "none is defined");
}

#[test]
fn effects_that_go_round_in_a_circle() {
    let statuses = r#"statuses: {"hot": (each_round: [Status("cold")]), "cold": (each_round: [Status("hot")])}"#;
    refuses_field(statuses, "circle: hot -> cold -> hot", "take one");
    refuses_field(r#"clouds: {"mist": (effects: [Chance(5, [Cloud("mist")])])}"#, "circle: mist -> mist", "take one");
}

#[test]
fn a_circle_through_a_delay_or_a_collision() {
    for effect in [r#"Delayed(1, [Cloud("mist")])"#, r#"Push(hexes: 1, collision: [Cloud("mist")])"#] {
        refuses_field(&format!(r#"clouds: {{"mist": (effects: [{effect}])}}"#), "circle: mist -> mist", "take one");
    }
}

#[test]
fn triggers_auras_and_areas_that_make_no_sense() {
    let trigger = |fields| format!(r#"traits: {{"t": (triggers: [({fields}, effects: [])])}}"#);
    refuses_field(&trigger("on: Atacked"), "unknown occasion", "did you mean `Attacked`?");
    refuses_field(&trigger("on: HealthBelow(50), per_battle: 2"), "once a battle", "on: Wounded");
    refuses_field(r#"traits: {"t": (effects: [Taunted])}"#, "someone who gave them", "in a status");
    refuses_field(r#"abilities: {"a": (target: Me, area: Cone(2), effects: [])}"#, "something to point at", "leave");
}

#[test]
fn a_definition_that_is_like_itself() {
    refuses_field(r#"weapons: {"axe": (like: "axe")}"#, "like itself", "circle");
}

#[test]
fn a_formation_of_two_or_of_twenty_six() {
    for count in [2, 26] {
        let formation = format!(r#"(at: (5, 1), formation: [(species: "wolf", count: {count})])"#);
        refuses_units(&formation, &format!("has {count} members"), "3 to 25");
    }
}

#[test]
fn an_unknown_part_or_a_missing_row_of_the_forge() {
    let forged = |parts| format!(r#"include: ["@forge"], weapons: {{"odd": (parts: ({parts}))}}"#);
    refuses_field(&forged(r#"length: 3, surfaces: ["hook"], materail: "wood""#), "materail", "`material`");
    refuses_field(&forged(r#"length: 3, surfaces: ["spoon bowl"]"#), "spoon bowl", "knife point, sword point");
    refuses_field(&forged(r#"length: 80, surfaces: ["hook"]"#), "80", "1, 2, 3");
}

#[test]
fn a_trait_with_an_unknown_condition() {
    refuses_field(r#"traits: {"odd": (when: Moonlit)}"#, "unknown condition `Moonlit`", "Surface, Grip, Manoeuvre");
}

#[test]
fn too_many_of_anything_is_one_fault() {
    let table = |count| (0..count).map(|number| format!("w{number}: ()")).collect::<Vec<_>>().join(", ");
    refuses_field(&format!("weapons: {{{}}}", table(5_001)), "too many weapons", "5000");
    refuses_field(&format!("rules: ({})", table(30_001)), "too many entries", "30000");
    refuses_units(&"(),".repeat(30_001), "too many entries", "30000");
}

#[test]
fn every_fault_is_reported_at_once() {
    let faults = faults("rules: (rest: -1),", "policy: Genius,", r#"(species: "wlof", at: (0, 0))"#);
    assert_eq!(faults.all().iter().filter_map(|fault| fault.line()).collect::<Vec<_>>(), [2, 5, 6]);
}

#[test]
fn a_slip_in_a_path_names_the_override() {
    let faults =
        Blueprint::load("scenarios/duel.ron").unwrap().set("species.fncer.speed=3").unwrap().build().unwrap_err();
    assert_eq!((faults.all()[0].file(), faults.all()[0].help()), (Some("override"), Some("did you mean `fencer`?")));
}

#[test]
fn whatever_takes_the_maps_past_their_memory_is_refused() {
    use crate::scenario::map_store::MapStore;
    use crate::scenario::read::{StartLayout, compile_setup};
    let text = r#"(map: Rect(width: 98, height: 98), species: {"m": ()},
        zones: {"all": (from: (0, 0), to: (97, 97))},
        sides: [(name: "A", units: [(species: "m", at: (0, 0))]),
                (name: "B", units: [(species: "m", zone: "all")])])"#;
    let tree = &crate::Scenario::parse(text).unwrap().compiled(0).tree.clone();
    // With its border the map has 10,002 cells: 17 bytes each, 7 more for walking, and 4 for starting in the zone.
    for (room, line) in
        [(170_000, Some(1)), (170_100, Some(2)), (200_000, Some(3)), (250_000, Some(4)), (300_000, None)]
    {
        let (mut store, report) = (MapStore::default(), crate::document::Report::default());
        store.bytes = (MapStore::MAX_MEGABYTES << 20) - room;
        let compiled = compile_setup(tree.clone(), "", StartLayout::AsWritten, &mut store, &report);
        let faults = report.finish(compiled).err();
        assert!(faults.iter().all(|faults| faults.all().len() == 1 && faults.to_string().contains("256 MB")));
        assert_eq!(faults.and_then(|faults| faults.all()[0].line()), line);
    }
}
