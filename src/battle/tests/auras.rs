//! Auras, and the selectors `Near` and `On`.

use super::fight::*;

const BANNERS: &str = r#"traits: {
    "banner": (aura: (radius: 2, affects: Allies, effects: [Add(Attack, 2)])),
    "drum": (aura: (radius: 2, effects: [Add(Attack, 1)])),
    "mire": (aura: (radius: 2, affects: Enemies, effects: [Add(Speed, -2), Add(Defence, -1)])),
}"#;

/// The lines of an attack by a man at (4, 4), among these allies.
fn lines_among(allies: &[&str]) -> String {
    let red = [&["at: (4, 4)"], allies].concat();
    Fight::new(BANNERS, &red, &["at: (5, 4)"]).lines(hit(crate::scenario::UnitId(red.len() as u16)))
}

#[test]
fn an_aura_is_a_line_within_its_radius_of_any_hex() {
    assert_eq!(lines_among(&["at: (2, 4), traits: [banner]"]), "banner +2");
    assert_eq!(lines_among(&["at: (1, 4), traits: [banner]"]), "");
    assert_eq!(lines_among(&["at: (1, 4), traits: [banner], size: Huge"]), "banner +2");
}

#[test]
fn auras_of_one_name_do_not_add_up_and_those_of_two_do() {
    assert_eq!(
        lines_among(&["at: (2, 4), traits: [banner]", "at: (3, 4), traits: [banner, drum]"]),
        "banner +2, drum +1"
    );
}

#[test]
fn an_aura_reaches_only_those_whom_it_affects() {
    assert_eq!(Fight::pair(BANNERS, "traits: [banner]", "traits: [banner]").lines(hit(B)), "");
    let fight = Fight::pair(BANNERS, "traits: [mire]", "");
    assert_eq!((fight.needs(hit(B)), fight.unit(A).speed, fight.unit(B).speed), (9.0, 5, 3));
}

#[test]
fn an_aura_ends_when_its_bearer_leaves_or_falls() {
    let mut fight = Fight::pair(BANNERS, "traits: [mire]", "");
    assert_eq!(fight.act(Move(at(2, 4))).unit(B).speed, 5);
    assert_eq!(fight.told(|event| matches!(event, Event::Updated { unit: B, .. })), 1, "a listener hears of it");
    let mut fight =
        Fight::new(BANNERS, &["at: (4, 4)"], &["at: (5, 4), traits: [mire], health: Points(1)", "at: (9, 4)"]);
    assert_eq!([fight.unit(A).speed, fight.roll(hit(B), "10 10").unit(A).speed], [3, 5]);
}

#[test]
fn an_aura_reaches_swarms_flyers_and_formations() {
    for blue in ["size: Swarm(3), health: Points(2)", "movement: Fly, speed: 5", FOUR_MEN] {
        assert_eq!(Fight::pair(BANNERS, "traits: [mire]", blue).unit(B).speed, 3, "{blue}");
    }
}

#[test]
fn a_status_may_have_an_aura() {
    let setting = r#"statuses: {"song": (rounds: 1, aura: (radius: 1, affects: Enemies, effects: [Add(Attack, -3)]))}"#;
    let mut fight = Fight::pair(setting, "", "statuses: [song]");
    assert_eq!([fight.lines(hit(B)), fight.pass(2).lines(hit(B))], ["song -3", ""]);
}

#[test]
fn near_selects_by_the_distance_from_another() {
    let setting = r#"traits: {"flank": (when: Exists([Allies, Near(Target, 1)]), effects: [Add(Attack, 2)])}"#;
    for (ally, expected) in [("at: (6, 4)", "flank +2"), ("at: (3, 4)", ""), ("at: (7, 4), size: Huge", "flank +2")] {
        assert_eq!(
            Fight::new(setting, &["at: (4, 4), traits: [flank]", ally], &["at: (5, 4)"]).lines(hit(C)),
            expected
        );
    }
}

#[test]
fn on_selects_by_terrain() {
    let setting = r#"map: Rows([". , ."]), traits: {"native": (when: Is(Me, On("rough")), effects: [Add(Attack, 1)])}"#;
    let lines = |red, blue| {
        Fight::new(setting, &[&format!("at: ({red}, 0), traits: [native]")], &[&format!("at: ({blue}, 0)")])
            .lines(hit(B))
    };
    assert_eq!([lines(1, 0), lines(0, 1)], ["native +1", ""]);
}
