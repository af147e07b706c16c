//! Terrain, sizes, ways of moving, sight, initiative and the end of a battle.

use std::collections::BTreeSet;

use super::fight::*;
use crate::battle::Verdict;

const FAR: &str = "at: (20, 4)";

fn lane(row: &str, grid: &str) -> Fight {
    Fight::new(&format!("map: Rows([\"{row}\"])"), &[&format!("at: (0, 0), {grid}")], &["at: (9, 0)"])
}

#[test]
fn rough_forest_and_hill_cost_two_to_walk_into() {
    let mut fight = lane(".,T^......", "speed: 9");
    assert_eq!(fight.act(Move(at(4, 0))).energy(A), 30 - 7);
}

#[test]
fn water_stops_walkers_and_a_wall_stops_flyers_too() {
    assert_eq!(lane(".~........", "").refusal(Move(at(1, 0))), Refusal::Impassable);
    assert_eq!(lane(".~........", "").refusal(Move(at(2, 0))), Refusal::TooFar { has: 5 });
    assert_eq!(lane(".~,T......", "movement: Fly").act(Move(at(4, 0))).energy(A), 26);
    assert_eq!(lane(".#........", "movement: Fly").refusal(Move(at(2, 0))), Refusal::TooFar { has: 7 });
}

#[test]
fn only_a_flyer_passes_over_a_unit_and_none_stops_on_one() {
    let past = |grid| Fight::new("map: Rows([\"......\"])", &[grid], &["at: (1, 0)"]);
    assert!(!past("at: (0, 0)").allows(Move(at(2, 0))));
    assert!(past("at: (0, 0), movement: Fly").allows(Move(at(2, 0))));
    assert_eq!(past("at: (0, 0), movement: Fly").refusal(Move(at(1, 0))), Refusal::Occupied);
}

#[test]
fn a_teleporter_needs_only_a_free_place_in_sight_within_eight() {
    assert_eq!(lane(".~~~,,,,..", "movement: Teleport").act(Move(at(8, 0))).energy(A), 22);
    assert!(!lane(".#........", "movement: Teleport").allows(Move(at(2, 0))));
    assert!(!Fight::new("", &["at: (0, 4), movement: Teleport"], &[FAR]).allows(Move(at(9, 4))));
}

#[test]
fn each_size_covers_its_hexes() {
    let hexes = |size| Fight::new("", &[&format!("at: (4, 4), size: {size}")], &[FAR]).unit(A).hexes;
    assert_eq!(hexes("Large"), [at(4, 4), at(3, 5), at(4, 5)]);
    assert_eq!(hexes("Shape([(0, 0), (1, 0)])"), [at(4, 4), at(5, 4)]);
    assert_eq!(["Swarm(7)", "Normal", "Huge", "Gigantic"].map(|size| hexes(size).len()), [1, 1, 7, 13]);
}

#[test]
fn a_step_costs_the_dearest_hex_newly_entered() {
    let map = r#"map: Rows(["........", "..,....."])"#;
    let mut fight = Fight::new(map, &["at: (1, 0), size: Large"], &["at: (7, 0)"]);
    assert_eq!(fight.act(Move(at(2, 0))).energy(A), 28);
    assert_eq!(fight.act(Move(at(3, 0))).energy(A), 27, "it stays on the rough hex, and does not enter it");
}

#[test]
fn a_big_unit_does_not_pass_a_narrow_gap() {
    let map = r#"map: Rows(["...#....", "........", "...#...."])"#;
    assert!(Fight::new(map, &["at: (1, 0), speed: 20"], &["at: (7, 2)"]).allows(Move(at(5, 0))));
    assert!(!Fight::new(map, &["at: (1, 0), speed: 20, size: Large"], &["at: (7, 2)"]).allows(Move(at(5, 0))));
}

#[test]
fn distance_is_between_the_nearest_hexes() {
    assert!(Fight::new("", &["at: (4, 4)"], &["at: (6, 4), size: Huge"]).allows(hit(B)));
    let fight = Fight::new("", &["at: (4, 4)"], &["at: (7, 4), size: Huge"]);
    assert_eq!(fight.refusal(hit(B)), Refusal::OutOfReach { distance: 2, reach: 1 });
}

#[test]
fn sight_reaches_twenty_hexes_and_a_wall_blocks_it() {
    let archer = ["at: (0, 4), weapon: bow"];
    assert!(Fight::new("", &archer, &[FAR]).allows(hit(B)));
    assert_eq!(Fight::new("", &archer, &["at: (21, 4)"]).refusal(hit(B)), Refusal::OutOfSight);
    assert_eq!(lane("....#.....", "weapon: bow").refusal(hit(B)), Refusal::OutOfSight);
    assert!(lane("....~.....", "weapon: bow").allows(hit(B)));
}

#[test]
fn a_line_between_two_hexes_is_blocked_only_if_both_block() {
    let sees = |middle| {
        let map = format!(r#"map: Rows(["...", "{middle}", "..."])"#);
        Fight::new(&map, &["at: (1, 0), weapon: bow"], &["at: (1, 2)"]).allows(hit(B))
    };
    assert_eq!(["#..", ".#.", "##."].map(sees), [true, true, false]);
}

/// Every score that the first unit has in two hundred battles.
fn scores(red: &str, blue: &[&str]) -> Vec<i16> {
    let scenario = Fight::scenario("", "map: Rect(width: 4, height: 1)", &[red], blue);
    let scores = (0..200).filter_map(|index| Fight::of(&scenario, index).unit(A).initiative);
    scores.collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn a_range_of_initiative_leaves_out_fixed_values_unless_that_would_empty_it() {
    let fixed = ["at: (1, 0), initiative: Fixed(11)", "at: (2, 0), initiative: Fixed(12)"];
    assert_eq!(scores("at: (0, 0), initiative: Range(10, 14)", &fixed), [10, 13, 14]);
    assert_eq!(scores("at: (0, 0), initiative: Range(11, 12)", &fixed), [11, 12]);
}

#[test]
fn initiative_is_two_dice_and_agility_rolled_once_on_joining() {
    let mut fight =
        Fight::new("", &["at: (0, 4)"], &["at: (9, 4), initiative: Rolled, skills: (agility: 3), arrives: 2"]);
    assert_eq!(fight.roll(EndTurn, "12").unit(B).initiative, Some(15));
    assert_eq!(fight.pass(3).unit(B).initiative, Some(15));
}

#[test]
fn a_tie_goes_to_the_higher_initiative_and_then_agility() {
    let late = [
        "at: (9, 2), arrives: 2, initiative: Rolled, skills: (agility: 2)",
        "at: (9, 4), arrives: 3, initiative: Rolled, skills: (agility: 5), closed: [Initiative]",
        "at: (9, 6), arrives: 4, initiative: Rolled, skills: (agility: 3)",
    ];
    let mut fight = Fight::new("", &["at: (0, 4), initiative: Fixed(12)"], &late);
    fight.roll(EndTurn, "10").roll(EndTurn, "10").pass(1).roll(EndTurn, "9").pass(3);
    assert_eq!(fight.battle.scene().order, [D, C, B, A]);
}

#[test]
fn a_last_tie_falls_to_a_coin_and_not_to_the_order_of_the_file() {
    let units = ["at: (0, 0), initiative: Fixed(5)", "at: (3, 0), initiative: Fixed(5)"];
    let scenario = Fight::scenario("", "map: Rect(width: 4, height: 1)", &units[..1], &units[1..]);
    let first = (0..400).filter(|&index| Fight::of(&scenario, index).turn().1 == A).count();
    assert!((160..=240).contains(&first), "{first} of 400 is over four deviations from half");
}

#[test]
fn a_battle_ends_only_with_its_round() {
    let mut fight = Fight::new("", &["at: (4, 4), weapon: doom", "at: (0, 0)"], &["at: (5, 4)"]);
    assert_eq!(fight.roll(hit(C), "10 10").verdict(), None);
    assert_eq!(fight.pass(1).verdict(), Some(Verdict::Won(0)));
}

#[test]
fn it_is_a_draw_if_nobody_stands() {
    let mut fight = Fight::pair("", "weapon: doom", "on_out: [Slay]");
    assert_eq!(fight.roll(hit(B), "10 10").verdict(), Some(Verdict::Draw));
}

#[test]
fn after_a_hundred_rounds_it_is_a_timeout() {
    let mut fight = Fight::pair("", "", "");
    assert_eq!(fight.pass(199).verdict(), None);
    assert_eq!(fight.pass(1).verdict(), Some(Verdict::Timeout));
}

#[test]
fn allies_cannot_attack_each_other_and_win_together() {
    let sides = r#"sides: [
        (name: "Red", alliance: "Crown", units: [(species: man, at: (4, 4), weapon: doom, initiative: 9)]),
        (name: "Gold", alliance: "Crown", units: [(species: man, at: (3, 4), initiative: 8)]),
        (name: "Blue", units: [(species: man, at: (5, 4), initiative: 7)]),
    ]"#;
    let mut fight = Fight::new(sides, &[], &[]);
    assert_eq!(fight.refusal(hit(B)), Refusal::NotEnemy);
    assert_eq!(fight.roll(hit(C), "10 10").pass(1).verdict(), Some(Verdict::Won(0)));
}
