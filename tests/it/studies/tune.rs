//! `hexfray tune`.

use super::{DUEL, exact_win_rate, list, prose};
use crate::support::{assert_refused, json};

const MELEE: &str = "species.first.skills.melee";

#[test]
fn it_finds_the_value_that_the_exact_odds_give_and_confirms_it_on_fresh_dice() {
    let [five, six] = [5, 6].map(|melee| exact_win_rate(&format!("--set {MELEE}={melee}")));
    // Nearer to 6, and well clear of both.
    let target = 1.0 - (0.35 * five + 0.65 * six);
    let result = json(&format!("tune {DUEL} -n 1500 --vary {MELEE}=4..7 --side Blue --target {target}"));
    assert!(result["value"] == 6 && result["reached"] == true && result["monotone"] == true, "{result}");
    assert!(result["bracket"][0]["value"] == 5 && result["bracket"][1]["value"] == 6);
    assert_ne!(result["confirmation_seed"], result["seed"]);
    let fresh =
        &json(&format!("sim {DUEL} -n 1500 --set {MELEE}=6 --seed {}", result["confirmation_seed"]))["sides"][1];
    assert!(result["win_rate"] == fresh["win_rate"] && result["interval"] == fresh["interval"]);
}

#[test]
fn a_long_range_is_bisected() {
    // Where nobody fights, a battle lasts as long as it may.
    let idle = format!("tune {DUEL} -n 2 --set 'sides.*.policy=Idle' --metric Rounds");
    let result = json(&format!("{idle} --vary rules.round_limit=1..1000 --target 137.2"));
    assert!(result["value"] == 137 && result["bracket"][1]["value"] == 138);
    assert!(list(&result["probes"]).len() < 20);
}

#[test]
fn it_says_when_the_target_is_out_of_reach() {
    let arguments = format!("tune {DUEL} -n 200 --vary {MELEE}=0,3 --target 0.9");
    let result = json(&arguments);
    assert!(result["reached"] == false && result["value"] == 3 && result["bracket"].is_null());
    assert!(prose(&arguments).contains("out of reach"));
}

#[test]
fn it_says_when_the_curve_is_not_monotone() {
    let idle = format!("tune {DUEL} -n 20 --set 'sides.*.policy=Idle' --metric 'Between(Rounds, 3, 4)'");
    assert!(prose(&format!("{idle} --vary rules.round_limit=1..6")).contains("not monotone"));
    assert!(!prose(&format!("{idle} --vary rules.round_limit=1..4")).contains("not monotone"));
}

#[test]
fn it_says_when_the_path_does_not_matter() {
    // Neither fighter ever moves.
    assert!(prose(&format!("tune {DUEL} -n 50 --vary species.first.speed=1..3")).contains("may not matter"));
}

#[test]
fn names_and_impossible_targets_are_refused() {
    assert_refused(&format!("tune {DUEL} --vary species.first.weapon=twig,maul"), &["numbers", "sweep"]);
    assert_refused(&format!("tune {DUEL} --vary {MELEE}=0..9 --target 60"), &["--target 0.6"]);
    assert_refused(&format!("tune {DUEL} --vary {MELEE}=0..9 --metric Rounds"), &["--target"]);
}
