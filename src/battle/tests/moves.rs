//! What a move meets: zones of control, opportunity strikes, overwatch, triggers and fog; and putting a turn off.

use super::fight::*;

const TRAITS: &str = r#"traits: {
    "nimble": (effects: [Ignore(ZoneOfControl), Ignore(Opportunity)]),
    "wary": (triggers: [(on: EnemyEnters(2), effects: [])]),
    "snare": (triggers: [(on: EnemyEnters(2), effects: [Status("prone")])]),
    "cling": (triggers: [(on: EnemyLeaves(1), effects: [Strike])]),
}"#;

fn field(modules: &str, red: &[&str], blue: &[&str]) -> Fight {
    Fight::new(&format!("{TRAITS}, rules: (modules: [{modules}])"), red, blue)
}

/// A corridor along row 0, with a niche at (3, 1) that is beside (3, 0) and (4, 0).
fn corridor(modules: &str, red: &str, blue: &str) -> Fight {
    let setting =
        format!(r#"{TRAITS}, rules: (modules: [{modules}]), map: Rows([". . . . . . . . .", " ~ ~ ~ . ~ ~ ~ ~"])"#);
    Fight::new(&setting, &[red], &[&format!("at: (3, 1), {blue}")])
}

#[test]
fn a_walkers_move_ends_beside_an_enemy_and_it_may_still_attack() {
    let mut fight = corridor("ZoneOfControl", "at: (1, 0)", "");
    assert!(!fight.allows(Move(at(4, 0))) && !fight.battle.legal_commands().contains(&Move(at(4, 0))));
    assert_eq!(fight.act(Move(at(3, 0))).refusal(Move(at(2, 0))), Refusal::Halted);
    assert!(fight.allows(hit(B)));
}

#[test]
fn one_that_begins_beside_an_enemy_may_leave_or_move_one_hex_along() {
    let fight = corridor("ZoneOfControl", "at: (3, 0)", "");
    assert_eq!([0, 4, 5].map(|column| fight.allows(Move(at(column, 0)))), [true, true, false]);
}

#[test]
fn a_zone_needs_an_enemy_that_can_act_and_holds_only_a_walker_who_heeds_it() {
    for (red, blue, passes) in [
        ("movement: Fly", "", true),
        ("movement: Teleport", "", true),
        ("traits: [nimble]", "", true),
        ("", "statuses: [frozen]", true),
        ("", "unaware: true", true),
        ("", "movement: Fly", false),
        ("size: Swarm(2), health: Points(1)", "size: Swarm(2), health: Points(1)", false),
    ] {
        assert_eq!(
            corridor("ZoneOfControl", &format!("at: (1, 0), {red}"), blue).allows(Move(at(6, 0))),
            passes,
            "{red}, {blue}"
        );
    }
}

#[test]
fn a_route_goes_round_a_zone_and_a_big_unit_is_held_by_any_hex() {
    let mut fight = field("ZoneOfControl", &["at: (3, 4)"], &["at: (5, 3)"]);
    assert_eq!((fight.act(Move(at(7, 4))).place(A), fight.energy(A)), (at(7, 4), 25));
    for red in ["size: Huge", "formation: [(species: man, count: 8)]"] {
        let mut fight = field("ZoneOfControl", &[&format!("at: (3, 4), {red}")], &["at: (8, 4)"]);
        assert_eq!(fight.act(Move(at(6, 4))).refusal(Move(at(5, 4))), Refusal::Halted, "{red}");
    }
}

#[test]
fn a_script_stops_in_a_zone_and_retreats_only_where_it_may() {
    let red = r#"at: (1, 0), policy: Script([(do: Attack(Farthest))])"#;
    let setting = r#"rules: (modules: [ZoneOfControl]), map: Rows([". . . . . . . . .", " ~ ~ ~ . ~ ~ ~ ~"])"#;
    assert_eq!(Fight::new(setting, &[red], &["at: (3, 1)", "at: (8, 0)"]).battle.suggest(), Some(Move(at(3, 0))));
    let red = "at: (3, 0), policy: Script([(do: Retreat), (do: Defend)])";
    assert_eq!(Fight::new(setting, &[red], &["at: (3, 1)", "at: (2, 0)"]).battle.suggest(), Some(Defend));
}

#[test]
fn walking_out_of_reach_draws_a_strike_before_the_step_and_the_move_goes_on() {
    let mut fight = field("Opportunity", &["at: (4, 4)"], &["at: (5, 4)"]);
    let warned: Vec<_> = fight.battle.reactions(Move(at(1, 4))).iter().map(|it| (it.by, it.at, it.manner)).collect();
    assert_eq!(warned, [(B, at(4, 4), Manner::Opportunity)]);
    assert_eq!(fight.roll(Move(at(1, 4)), "10 10").attacks(), [(B, A, Manner::Opportunity)]);
    assert_eq!((fight.place(A), fight.wounds(A), fight.energy(A), fight.energy(B)), (at(1, 4), LIGHT, 27, 28));
    let mut fight = field("Opportunity", &["at: (4, 4), health: Points(1)"], &["at: (5, 4)"]);
    assert_eq!((fight.roll(Move(at(1, 4)), "10 10").presence(A), fight.place(A)), (Presence::Dead, at(4, 4)));
}

#[test]
fn an_opportunity_comes_once_a_round() {
    let mut fight = field("Opportunity", &["at: (4, 4)", "at: (6, 4)"], &["at: (5, 4)"]);
    assert_eq!(fight.roll(Move(at(3, 4)), "5").pass(1).act(Move(at(7, 4))).attacks(), []);
    assert_eq!(fight.pass(2).act(Move(at(4, 4))).roll(Move(at(3, 4)), "5").attacks().len(), 1);
}

#[test]
fn some_moves_and_some_enemies_give_no_opportunity() {
    assert_eq!(field("Opportunity", &["at: (4, 4)"], &["at: (5, 4)"]).act(Move(at(4, 3))).attacks(), []);
    for (red, blue) in [
        ("traits: [nimble]", ""),
        ("movement: Fly", ""),
        ("movement: Teleport", ""),
        ("", "weapon: bow"),
        ("", "energy: 1"),
        ("", "statuses: [frozen]"),
    ] {
        let mut fight = field("Opportunity", &[&format!("at: (4, 4), {red}")], &[&format!("at: (5, 4), {blue}")]);
        assert_eq!(fight.act(Move(at(1, 4))).attacks(), [], "{red}, {blue}");
    }
}

#[test]
fn reach_is_the_weapons_and_swarms_and_formations_strike_the_mover_alone() {
    let setting = r#"rules: (modules: [Opportunity]), weapons: {"pike": (reach: 2)}"#;
    let mut fight = Fight::pair(setting, "", "weapon: pike");
    assert_eq!([fight.act(Move(at(3, 4))).attacks().len(), fight.roll(Move(at(2, 4)), "5").attacks().len()], [0, 1]);
    assert_eq!(
        Fight::pair(setting, "", "size: Swarm(3), health: Points(1)").roll(Move(at(3, 4)), "5 5 5").attacks().len(),
        1
    );
    let mut fight = Fight::new(setting, &["at: (4, 4)", "at: (6, 4)"], &[&format!("at: (5, 4), {FOUR_MEN}")]);
    assert_eq!(fight.pass(1).roll(Move(at(3, 4)), "no:30 5").attacks(), [(C, A, Manner::Opportunity)]);
}

#[test]
fn of_the_cheapest_routes_a_move_takes_the_least_exposed() {
    // Both (3, 3) and (4, 3) lie between; only the second is beside the enemy.
    let scenario = Fight::scenario("", "rules: (modules: [Opportunity])", &["at: (4, 4)"], &["at: (5, 3)"]);
    (0..12).for_each(|index| assert_eq!(Fight::of(&scenario, index).act(Move(at(4, 2))).attacks(), []));
}

fn watching(blue: &[&str]) -> Fight {
    let mut fight = Fight::new(
        r#"rules: (modules: [Overwatch]), weapons: {"gun": (range: 5)}"#,
        &["at: (4, 4), weapon: gun"],
        blue,
    );
    assert_eq!((fight.act(Overwatch).energy(A), fight.turn().1), (30, B));
    fight
}

#[test]
fn overwatch_shoots_the_first_who_moves_in_range_at_minus_two_and_pays_then() {
    for (dice, expected) in [("11", UNHURT), ("12 10", LIGHT)] {
        let mut fight = watching(&["at: (12, 4)", "at: (7, 4)"]);
        assert_eq!(fight.act(Move(at(10, 4))).roll(Move(at(8, 4)), dice).attacks(), [(A, B, Manner::Overwatch)]);
        assert_eq!((fight.wounds(B), fight.place(B), fight.energy(A)), (expected, at(8, 4), 28));
        assert_eq!(fight.pass(1).act(Move(at(6, 4))).attacks(), []);
    }
}

#[test]
fn overwatch_ends_with_the_next_turn_and_sees_a_flyer_only_where_it_stops() {
    assert_eq!(watching(&["at: (7, 4)"]).pass(2).act(Move(at(6, 4))).attacks(), []);
    assert_eq!(watching(&["at: (7, 4), movement: Fly"]).act(Move(at(12, 4))).attacks(), []);
    assert_eq!(watching(&["at: (12, 4), movement: Fly"]).roll(Move(at(7, 4)), "5").attacks().len(), 1);
}

#[test]
fn overwatch_needs_its_module_and_a_ranged_weapon() {
    assert_eq!(field("", &["at: (4, 4), weapon: bow"], &["at: (9, 4)"]).refusal(Overwatch), Refusal::NoModule);
    assert_eq!(field("Overwatch", &["at: (4, 4)"], &["at: (9, 4)"]).refusal(Overwatch), Refusal::WrongWeapon);
}

#[test]
fn entering_fires_as_the_distance_is_crossed_and_may_end_the_move() {
    let mut fight = field("", &["at: (4, 4)"], &["at: (9, 4), traits: [wary]"]);
    assert_eq!([6, 7, 8].map(|column| fight.act(Move(at(column, 4))).triggers()), [vec![], vec![(B, A)], vec![]]);
    for (red, end) in [("", 7), ("size: Huge", 6), ("movement: Fly", 8)] {
        let mut fight = field("", &[&format!("at: (4, 4), {red}")], &["at: (9, 4), traits: [snare]"]);
        let goal = if red == "size: Huge" { 7 } else { 8 };
        assert_eq!(
            (fight.act(Move(at(goal, 4))).place(A), fight.energy(A)),
            (at(end, 4), 34 - u32::from(end)),
            "{red}"
        );
    }
}

#[test]
fn leaving_fires_before_the_step_for_a_flyer_too() {
    for red in ["", "movement: Fly"] {
        let mut fight = field("", &[&format!("at: (4, 4), {red}")], &["at: (5, 4), traits: [cling]"]);
        assert_eq!(
            (fight.roll(Move(at(1, 4)), "5").attacks(), fight.place(A)),
            (vec![(B, A, Manner::Reaction)], at(1, 4))
        );
    }
}

#[test]
fn a_turn_is_put_off_once_a_round_before_acting_and_begins_only_once() {
    let setting = r#"rules: (modules: [Delay]), statuses: {"s": (each_round: [Energy(-1)])}"#;
    let mut fight = Fight::new(setting, &["at: (4, 4), statuses: [s]", "at: (0, 0)"], &["at: (9, 4)"]);
    assert_eq!([fight.act(Delay).turn(), fight.act(Delay).turn(), fight.pass(1).turn()], [(1, B), (1, C), (1, A)]);
    assert_eq!((fight.energy(A), fight.refusal(Delay)), (29, Refusal::TooLate));
    assert_eq!([fight.pass(1).turn(), fight.pass(1).turn()], [(1, B), (2, A)]);
    assert_eq!(fight.act(Move(at(3, 4))).refusal(Delay), Refusal::TooLate);
}

fn in_fog(rules: &str, red: &str, blue: &str) -> Fight {
    let setting = format!("rules: (modules: [Fog], {rules}), map: Rect(width: 9, height: 1)");
    Fight::new(&setting, &[&format!("at: (0, 0), sight: 1, {red}")], &[&format!("at: (3, 0), sight: 1, {blue}")])
}

#[test]
fn in_fog_a_move_stops_short_at_an_unseen_unit_which_is_then_known() {
    for (red, blue, goal) in [("", "", 3), ("", "", 5), ("", "hidden: true", 5), ("movement: Fly", "", 3)] {
        let mut fight = in_fog("", red, blue);
        assert!(fight.battle.legal_commands().contains(&Move(at(goal, 0))));
        assert_eq!((fight.act(Move(at(goal, 0))).place(A), fight.energy(A)), (at(2, 0), 28), "{red}, {blue}");
        assert!(fight.allows(hit(B)) && fight.refusal(Move(at(3, 0))) == Refusal::Occupied);
    }
    assert_eq!(in_fog("", "movement: Fly", "").act(Move(at(5, 0))).place(A), at(5, 0));
}

#[test]
fn in_the_first_edition_a_route_in_fog_knows_where_everyone_is() {
    assert_eq!(in_fog("edition: 1", "", "").refusal(Move(at(3, 0))), Refusal::Occupied);
}

#[test]
fn a_warning_gives_no_unseen_enemy_away() {
    let fight = field("Fog", &["at: (4, 4), sight: 1"], &["at: (9, 4), traits: [wary]"]);
    assert_eq!(fight.battle.reactions(Move(at(7, 4))), []);
}
