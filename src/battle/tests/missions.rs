//! Zones, objectives, set-ups and drafts.

use std::collections::BTreeSet;

use super::fight::*;
use crate::battle::{EndReason, Verdict};
use crate::effect::SideId;
use crate::scenario::Scenario;

const RED_WINS: Option<Verdict> = Some(Verdict::Won(0));

/// Red stands at (4, 4), beside the zone and beside Blue's chief.
fn mission(red: &str, blue: &str) -> Fight {
    let setting = format!(
        r#"zones: {{"hill": (from: (4, 2), to: (6, 3))}}, sides: {{"Red": (objective: {red}), "Blue": (objective: {blue})}}"#
    );
    Fight::new(&setting, &["at: (4, 4), weapon: doom"], &[r#"at: (5, 4), name: "chief""#, "at: (20, 0)"])
}

#[test]
fn a_side_wins_by_holding_a_zone_for_rounds_in_a_row() {
    let mut fight = mission("AtLeast(Held(hill, Red), 2)", "none");
    fight.act(Move(at(4, 3))).pass(3);
    // An enemy in the zone sets the count back to nothing.
    assert_eq!(fight.pass(1).act(Move(at(5, 3))).pass(2).verdict(), None);
    assert_eq!(fight.pass(1).act(Move(at(5, 4))).pass(2).verdict(), None);
    assert_eq!(fight.pass(3).verdict(), RED_WINS);
}

#[test]
fn a_side_wins_by_putting_a_named_unit_out_when_the_round_ends() {
    let mut fight = mission(r#"Out("chief")"#, "none");
    assert_eq!(fight.roll(hit(B), "10 10").verdict(), None);
    let outcome = fight.pass(1).battle.outcome().unwrap();
    assert_eq!((outcome.verdict, outcome.reason), (Verdict::Won(0), EndReason::Objective(SideId(0))));
}

#[test]
fn a_unit_that_has_fled_is_not_out() {
    let mut fight = mission(r#"Out("chief")"#, r#"AtLeast(Fled("chief"), 1)"#);
    fight.pass(1).act(Move(at(5, 0))).act(Flee).pass(1);
    assert_eq!(fight.verdict(), Some(Verdict::Won(1)));
}

#[test]
fn a_side_wins_by_getting_units_into_a_zone() {
    let mut fight = mission(r#"AtLeast(Standing(["Red", In("hill")]), 1)"#, "none");
    assert_eq!(fight.pass(3).verdict(), None);
    assert_eq!(fight.act(Move(at(4, 3))).pass(3).verdict(), RED_WINS);
}

#[test]
fn a_side_wins_by_lasting_until_a_round() {
    let mut fight = mission("AtLeast(Round, 3)", "none");
    assert_eq!([fight.pass(8).verdict(), fight.pass(1).verdict()], [None, RED_WINS]);
}

#[test]
fn hostile_sides_that_meet_their_objectives_together_draw() {
    let outcome =
        mission(r#"Out("chief")"#, "AtLeast(Round, 1)").roll(hit(B), "10 10").pass(1).battle.outcome().unwrap();
    assert_eq!((outcome.verdict, outcome.reason), (Verdict::Draw, EndReason::Objectives));
}

#[test]
fn allies_that_meet_their_objectives_together_win() {
    let sides = r#"sides: [
        (name: "Blue", units: [(species: man, at: (5, 4))]),
        (name: "Red", alliance: "Crown", objective: Always, units: [(species: man, at: (4, 4))]),
        (name: "Gold", alliance: "Crown", objective: Always, units: [(species: man, at: (3, 4))]),
    ]"#;
    assert_eq!(Fight::new(sides, &[], &[]).pass(3).verdict(), Some(Verdict::Won(1)));
}

#[test]
fn objectives_are_judged_before_elimination_and_the_round_limit() {
    let setting = r#"rules: (round_limit: 1), sides: {"Blue": (objective: AtLeast(Round, 1))}"#;
    assert_eq!(Fight::pair(setting, "weapon: doom", "").roll(hit(B), "10 10").verdict(), Some(Verdict::Won(1)));
}

#[test]
fn units_deploy_anywhere_in_their_zone_and_nowhere_else() {
    let scenario =
        Fight::scenario("", r#"zones: {"camp": (from: (1, 1), to: (2, 2))}"#, &["zone: camp"], &["at: (9, 4)"]);
    let places: BTreeSet<_> = (0..60).map(|index| Fight::of(&scenario, index).place(A)).collect();
    assert_eq!(Vec::from_iter(places), [at(1, 1), at(1, 2), at(2, 1), at(2, 2)]);
}

#[test]
fn a_count_fills_the_hexes_nearest_on_foot_after_every_at() {
    let fight = Fight::new("map: Rows([\".#......\"])", &["at: (2, 0), count: 3"], &["at: (3, 0)"]);
    assert_eq!(BTreeSet::from([A, B, C].map(|unit| fight.place(unit).column)), BTreeSet::from([2, 4, 5]));
}

#[test]
fn battles_take_the_set_ups_in_turn() {
    let text = r#"(map: Rect(width: 5, height: 1), species: {"man": ()},
        sides: [(name: "Red", units: [(species: man, at: (0, 0))]), (name: "Blue", units: [(species: man, at: (4, 0))])],
        setups: {"far": (), "near": (sides: {"Blue": (units: {"0": (at: (1, 0))})})})"#;
    let scenario = Scenario::parse(text).unwrap();
    assert_eq!([0, 1, 2, 3].map(|index| Fight::of(&scenario, index).place(B).column), [4, 1, 4, 1]);
}

#[test]
fn a_draft_buys_until_it_can_afford_nothing() {
    let setting = r#"species: {"foot": (cost: 2), "horse": (cost: 5)},
        sides: {"Red": (units: none, draft: (from: [foot, horse], budget: 10, at: (2, 4)))}"#;
    let scenario = Fight::scenario("", setting, &[], &["at: (20, 4)"]);
    let army = |index| {
        let units = Fight::of(&scenario, index).battle.scene().units;
        let count = |kind| {
            units.iter().filter(|unit| unit.state.kind == kind && unit.state.presence == Presence::Standing).count()
        };
        (count("foot"), count("horse"))
    };
    assert_eq!((0..60).map(army).collect::<BTreeSet<_>>(), BTreeSet::from([(0, 2), (2, 1), (5, 0)]));
}
