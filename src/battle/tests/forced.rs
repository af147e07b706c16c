//! Pushes, pulls, swaps and leaps.

use std::collections::BTreeSet;

use super::fight::*;

fn setting(effects: &str, more: &str) -> String {
    format!(r#"abilities: {{"spell": (range: 9, effects: [{effects}])}}, {more}"#)
}

/// Red's one unit, which acts first unless Blue has a formation, uses the effects on Blue's first.
fn after(effects: &str, more: &str, red: &str, blue: &[&str]) -> Fight {
    let mut fight = Fight::new(&setting(effects, more), &[&format!("abilities: [spell], {red}")], blue);
    fight.pass(usize::from(fight.turn().1 != A)).act(cast(B));
    fight
}

fn crash(hexes: u32) -> String {
    format!("Push(hexes: {hexes}, collision: [{PRICK}])")
}

#[test]
fn a_push_goes_straight_away_and_a_pull_ends_beside_its_source() {
    assert_eq!(after("Push(2)", "", "at: (4, 4)", &["at: (5, 4)"]).place(B), at(7, 4));
    assert_eq!(after("Push(2)", "", "at: (4, 4)", &["at: (4, 5)"]).place(B), at(5, 7));
    assert_eq!(after("Pull(2)", "", "at: (4, 4)", &["at: (9, 4)"]).place(B), at(7, 4));
    let fight = after(&format!("Pull(hexes: 9, collision: [{PRICK}])"), "", "at: (4, 4)", &["at: (9, 4)"]);
    assert_eq!((fight.place(B), fight.wounds(B), fight.energy(B)), (at(5, 4), UNHURT, 30));
}

#[test]
fn a_tie_between_two_directions_falls_to_dice() {
    let scenario = Fight::scenario("", &setting("Push(1)", ""), &["at: (4, 2), abilities: [spell]"], &["at: (4, 4)"]);
    let columns: BTreeSet<_> = (0..20)
        .map(|index| Fight::of(&scenario, index).act(cast(B)).place(B))
        .map(|hex| (hex.column, hex.row))
        .collect();
    assert_eq!(columns, BTreeSet::from([(3, 5), (4, 5)]));
}

#[test]
fn each_size_step_over_the_source_takes_a_hex_off() {
    for (red, blue, expected) in [
        ("", "size: Large", 2),
        ("", "size: Huge", 1),
        ("", "size: Gigantic", 0),
        ("", "size: Swarm(3), health: Points(1)", 3),
        ("", FOUR_MEN, 2),
        ("size: Swarm(3), health: Points(1)", "", 2),
        ("size: Huge", "size: Huge", 3),
    ] {
        let fight = after("Push(3)", "", &format!("at: (4, 4), {red}"), &[&format!("at: (10, 4), {blue}")]);
        assert_eq!(fight.place(B), at(10 + expected, 4), "{red} on {blue}");
    }
}

#[test]
fn a_push_that_is_stopped_short_is_a_collision_for_both() {
    let fight = after(&crash(3), "", "at: (4, 4)", &["at: (5, 4)", "at: (7, 4)"]);
    assert_eq!((fight.place(B), fight.place(C), fight.wounds(B), fight.wounds(C)), (at(6, 4), at(7, 4), LIGHT, LIGHT));
    let fight = after(&crash(1), "", "at: (4, 4)", &["at: (5, 4)", "at: (7, 4)"]);
    assert_eq!([fight.wounds(B), fight.wounds(C)], [UNHURT; 2]);
    let fight = after(&crash(4), "", "at: (20, 4)", &["at: (23, 4), size: Huge"]);
    assert_eq!((fight.place(B), fight.wounds(B)), (at(24, 4), LIGHT), "the edge of the map stops it");
}

#[test]
fn water_stops_a_walker_and_only_a_wall_a_flyer() {
    let ground = r#"map: Rows([". . . ~ ~ # ."])"#;
    let ends = ["", "movement: Fly"]
        .map(|blue| after("Push(9)", ground, "at: (0, 0)", &[&format!("at: (1, 0), {blue}")]).place(B));
    assert_eq!(ends, [at(2, 0), at(4, 0)]);
}

const PIT: &str =
    r#"objects: {"pit": (on_enter: [Damage(damage: Light, roll: false)])}, scenery: [(object: pit, at: (6, 4))]"#;

#[test]
fn whoever_is_pushed_enters_each_hex_but_a_flyer_only_the_last() {
    for (push, blue, expected) in
        [("Push(2)", "", LIGHT), ("Push(2)", "movement: Fly", UNHURT), ("Push(1)", "movement: Fly", LIGHT)]
    {
        assert_eq!(
            after(push, PIT, "at: (4, 4)", &[&format!("at: (5, 4), {blue}")]).wounds(B),
            expected,
            "{push} {blue}"
        );
    }
}

#[test]
fn an_object_is_not_pushed_but_is_hit() {
    let keg = r#"objects: {"keg": (points: 5)}, scenery: [(object: keg, at: (6, 4))]"#;
    let mut fight = after(&crash(2), keg, "at: (4, 4)", &["at: (5, 4)"]);
    assert_eq!((fight.points(C), fight.pass(1).act(cast(C)).place(C)), (4, at(6, 4)));
}

#[test]
fn a_push_draws_no_reaction_and_passes_through_zones_of_control() {
    let rules = r#"rules: (modules: [Opportunity, ZoneOfControl]), traits: {"t": (triggers: [(on: EnemyLeaves(1), effects: [])])}"#;
    let fight = after("Push(3)", rules, "at: (4, 4), traits: [t]", &["at: (5, 4)"]);
    assert_eq!((fight.place(B), fight.attacks(), fight.triggers()), (at(8, 4), vec![], vec![]));
}

#[test]
fn two_springboards_do_not_throw_a_unit_to_and_fro_for_ever() {
    let setting = r#"map: Rect(width: 9, height: 1), objects: {"magnet": (on_enter: [Trigger("west")]),
        "fan": (on_use: [Around(9, [Push(1), Pull(1)])])},
        scenery: [(object: magnet, at: (4, 0)), (object: fan, name: west, at: (0, 0))]"#;
    let mut fight = Fight::new(setting, &["at: (3, 0)"], &["at: (8, 0)"]);
    let sprung = fight.act(Move(at(4, 0))).told(|event| matches!(event, Event::Sprung { .. }));
    assert!((10..10_000).contains(&sprung), "{sprung}");
}

#[test]
fn a_swap_changes_places_if_both_fit() {
    let fight = after("Swap", "", "at: (4, 4)", &["at: (9, 4), size: Huge"]);
    assert_eq!([fight.place(A), fight.place(B)], [at(9, 4), at(4, 4)]);
    assert_eq!(after("Swap", "", "at: (0, 0)", &["at: (5, 4), size: Huge"]).place(A), at(0, 0));
    assert_eq!(after("Swap", r#"map: Rows([". ~"])"#, "at: (0, 0)", &["at: (1, 0), movement: Fly"]).place(A), at(0, 0));
}

#[test]
fn whoever_is_swapped_onto_a_trap_enters_it() {
    assert_eq!(after("Swap", PIT, "at: (6, 4)", &["at: (9, 4)"]).wounds(B), LIGHT);
}

#[test]
fn a_leap_lands_on_the_aimed_hex_or_on_the_near_side_of_its_target() {
    assert_eq!(after("Leap", "", "at: (4, 4)", &["at: (9, 4)", "at: (5, 4)"]).place(A), at(8, 4));
    assert_eq!(after("Leap", "", "at: (4, 4)", &["at: (9, 4), size: Huge"]).place(A), at(7, 4));
    assert_eq!(after("Leap", "", "at: (4, 4), statuses: [prone]", &["at: (9, 4)"]).place(A), at(4, 4));
    let setting = format!(r#"abilities: {{"spell": (target: Hex, range: 9, effects: [Leap])}}, {PIT}"#);
    let mut fight = Fight::pair(&setting, "abilities: [spell]", "");
    assert_eq!((fight.act(cast_at(6, 4)).place(A), fight.wounds(A), fight.energy(A)), (at(6, 4), LIGHT, 30));
}

#[test]
fn a_leap_is_a_move_to_triggers_but_draws_no_opportunity_strike() {
    let rules = r#"rules: (modules: [Opportunity]),
        traits: {"t": (triggers: [(on: EnemyLeaves(1), effects: []), (on: EnemyEnters(1), effects: [])])}"#;
    let fight = after("Leap", rules, "at: (4, 4)", &["at: (9, 4), traits: [t]", "at: (3, 4), traits: [t]"]);
    assert_eq!((fight.triggers(), fight.attacks()), (vec![(C, A), (B, A)], vec![]));
    let snare = r#"traits: {"t": (triggers: [(on: EnemyLeaves(1), effects: [Status("prone")])])}"#;
    assert_eq!(after("Leap", snare, "at: (4, 4)", &["at: (9, 4)", "at: (3, 4), traits: [t]"]).place(A), at(4, 4));
}
