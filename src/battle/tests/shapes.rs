//! Lines, cones, delayed areas, and hiding again.

use super::fight::*;

/// The hexes of an area, as a delayed effect marks them.
fn hexes(area: &str, red: &str, aim: Command) -> Vec<(u16, u16)> {
    let setting = format!(r#"abilities: {{"spell": (area: {area}, effects: [Delayed(1, [])])}}"#);
    let mut fight = Fight::new(&setting, &[&format!("at: (4, 4), abilities: [spell], {red}")], &["at: (20, 4)"]);
    let mut hexes: Vec<_> =
        fight.act(aim).battle.scene().marks[0].hexes.iter().map(|hex| (hex.column, hex.row)).collect();
    hexes.sort_unstable();
    hexes
}

#[test]
fn a_line_runs_its_whole_length_from_its_user() {
    assert_eq!(hexes("Line(3)", "", cast_at(5, 4)), [(5, 4), (6, 4), (7, 4)]);
    assert_eq!(hexes("Line(2)", "size: Huge", cast_at(6, 4)), [(6, 4), (7, 4)]);
    assert_eq!(hexes("Line(2)", "", cast_at(4, 6)), [(3, 5), (4, 5), (4, 6)], "between two hexes it takes both");
}

#[test]
fn a_cone_is_sixty_degrees_wide() {
    assert_eq!(hexes("Cone(3)", "", cast_at(5, 4)), [(5, 3), (5, 4), (5, 5), (6, 3), (6, 4), (6, 5), (7, 4)]);
}

#[test]
fn a_line_hits_friend_and_foe_and_stops_at_a_wall() {
    let setting = format!(r#"map: Rows([". . . # ."]), abilities: {{"spell": (area: Line(4), effects: [{PRICK}])}}"#);
    let mut fight =
        Fight::new(&setting, &["at: (0, 0), abilities: [spell]", "at: (1, 0)"], &["at: (2, 0)", "at: (4, 0)"]);
    assert_eq!(fight.refusal(cast_at(0, 0)), Refusal::WrongTarget);
    fight.act(cast_at(1, 0));
    assert_eq!([A, B, C, D].map(|unit| fight.wounds(unit)), [UNHURT, LIGHT, LIGHT, UNHURT]);
}

#[test]
fn a_line_or_a_mark_hits_a_big_unit_once_a_swarm_once_a_member_and_a_formation_once_a_hex() {
    for effects in [PRICK.to_owned(), format!("Delayed(0, [{PRICK}])")] {
        let setting = format!(r#"abilities: {{"spell": (area: Line(8), effects: [{effects}])}}"#);
        for (blue, left) in [
            ("size: Huge, health: Points(9)", 8),
            ("movement: Fly, health: Points(9)", 8),
            ("size: Swarm(3), health: Points(3)", 6),
            ("formation: [(species: man, count: 8)]", 77),
        ] {
            let mut fight =
                Fight::new(&setting, &["at: (4, 4), abilities: [spell]"], &[&format!("at: (9, 4), {blue}")]);
            let waits = usize::from(fight.turn().1 != A);
            assert_eq!(fight.pass(waits).act(cast_at(5, 4)).pass(1 - waits).points(B), left, "{effects} on {blue}");
        }
    }
}

fn marked(red: &str) -> Fight {
    let setting =
        format!(r#"abilities: {{"spell": (target: Hex, range: 9, area: 1, effects: [Delayed(1, [{PRICK}])])}}"#);
    let red = [&format!("at: (4, 4), abilities: [spell], {red}"), "at: (0, 0)"];
    let mut fight = Fight::new(&setting, &red, &["at: (9, 4)", "at: (5, 4)"]);
    fight.act(cast_at(9, 4));
    fight
}

#[test]
fn a_mark_strikes_whoever_is_on_it_when_its_round_ends() {
    let mut fight = marked("");
    let marks = fight.battle.scene().marks;
    assert_eq!((marks[0].name.as_str(), marks[0].hexes.len(), marks[0].round), ("spell", 7, 2));
    assert_eq!(fight.pass(3).wounds(C), UNHURT);
    fight.pass(2).act(Move(at(11, 4))).pass(1).act(Move(at(8, 4))).pass(1);
    assert_eq!((fight.wounds(C), fight.wounds(D), fight.battle.scene().marks.len()), (UNHURT, LIGHT, 0));
}

#[test]
fn a_mark_outlasts_whoever_made_it() {
    assert_eq!(marked("health: Points(1)").pass(2).roll(hit(A), "10 10").pass(3).wounds(C), LIGHT);
}

#[test]
fn a_unit_hides_again_unless_an_enemy_is_adjacent() {
    let setting = r#"abilities: {"spell": (effects: [Hide])}"#;
    for (blue, expected) in [("at: (6, 4)", true), ("at: (5, 4)", false), ("at: (6, 4), size: Huge", false)] {
        let mut fight = Fight::new(setting, &["at: (4, 4), abilities: [spell]", "at: (0, 0)"], &[blue]);
        assert_eq!(fight.act(cast(A)).unit(A).hidden, expected, "{blue}");
    }
}

#[test]
fn a_hostile_ability_that_fails_to_hide_its_user_reveals_it() {
    let setting = r#"abilities: {"spell": (range: 5, effects: [Energy(-1), OnSelf([Hide])])}"#;
    for (blue, expected) in [("at: (6, 4)", true), ("at: (5, 4)", false)] {
        let mut fight = Fight::new(setting, &["at: (4, 4), abilities: [spell], hidden: true", "at: (0, 0)"], &[blue]);
        assert_eq!(fight.act(cast(C)).unit(A).hidden, expected, "{blue}");
    }
}
