//! Expectations that speak of a league, in `test` and in `balance`.

use serde_json::Value;

use super::{RING, list, number};
use crate::support::{assert_refused, hexfray, write};

/// Two factions whose units are all alike, so that equal costs are fair and no others.
const TWINS: &str = r#"(
    map: Rect(width: 6, height: 4), zones: {"west": (from: (0, 0), to: (1, 3)), "east": (from: (4, 0), to: (5, 3))},
    weapons: {"sword": (damage: Medium)},
    species: {
        "red": (faction: "Reds", cost: 4, weapon: "sword", health: Points(2)), "rose": (like: "red"),
        "blue": (like: "red", faction: "Blues"), "navy": (like: "blue"),
    },
    sides: [
        (name: "West", policy: Brute, zone: "west", draft: (faction: "Reds", budget: 12)),
        (name: "East", policy: Brute, zone: "east", draft: (faction: "Blues", budget: 12)),
    ],
    expect: [(metric: Matchups, between: (0.35, 0.65)), (metric: BestArmy, at_most: 0.7), (metric: EachSpecies, at_least: 0.3)],
)"#;

fn ended(command: &str, status: i32) -> Value {
    serde_json::from_slice(&hexfray(&format!("{command} --format json")).assert().code(status).get_output().stdout)
        .unwrap()
}

fn figures(result: &Value) -> Vec<(&str, &str)> {
    let all = list(&result["expectations"]).iter();
    all.map(|own| (own["measure"]["name"].as_str().unwrap(), own["status"].as_str().unwrap())).collect()
}

#[test]
fn each_matchup_is_judged_in_the_order_of_the_file_and_beside_plain_expectations() {
    let expect = "--set 'expect=[(metric: Matchups, at_least: 0.5), (metric: Rounds, at_most: 9)]'";
    let result = ended(&format!("test {RING} -n 60 {expect}"), 1);
    let matchups =
        [("Rocks against Papers", "fail"), ("Rocks against Scissors", "pass"), ("Papers against Scissors", "fail")];
    assert_eq!((&figures(&result)[..3], figures(&result)[3].1), (&matchups[..], "pass"));
}

#[test]
fn a_species_that_beats_none_is_not_worth_taking_and_in_a_ring_no_army_beats_the_mix() {
    let expect = "--set 'expect=[(metric: BestArmy, at_most: 0.7), (metric: EachSpecies, at_least: 0.3)]'";
    let result = ended(&format!("test {RING} -n 1000 --set species.*.faction=none {expect}"), 1);
    let failed: Vec<_> = figures(&result).into_iter().filter(|own| own.1 != "pass").map(|own| own.0).collect();
    assert_eq!((failed, figures(&result).len()), (vec!["best of West with straw", "best of East with straw"], 10));
}

#[test]
fn a_fair_game_whose_costs_were_disturbed_is_mended() {
    let folder = tempfile::tempdir().unwrap();
    let disturbed = "--set species.rose.cost=3 --set species.navy.cost=9";
    let game = format!("{} {disturbed} -n 900", write(folder.path(), "twins.ron", TWINS));
    ended(&format!("test {game}"), 1);
    let result = ended(&format!("balance {game} --vary species.rose.cost=3..9 --vary species.navy.cost=3..9"), 0);
    assert_eq!(["rose", "navy"].map(|own| number(&result["set"][format!("species.{own}.cost")])), [4.0; 2]);
}

#[test]
fn a_misspelt_metric_and_armies_where_nobody_drafts_are_refused() {
    assert_refused(&format!("test {RING} --set 'expect=[(metric: Matchup, at_most: 0.6)]'"), &["`Matchups`"]);
    assert_refused("test scenarios/duel.ron --set 'expect=[(metric: BestArmy, at_most: 0.6)]'", &["no side drafts"]);
}
