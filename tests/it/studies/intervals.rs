//! Whether intervals hold the truth as often as they say, against the exact odds of a duel.

use hexfray::Scenario;
use hexfray::study::Batch;

use super::{DUEL, covers, exact_duel, exact_win_rate, list, number, prose};
use crate::support::{assert_says, hexfray, json, output, write};

/// Within three standard deviations of 95 in 100.
#[track_caller]
fn assert_coverage(covered: usize, trials: usize) {
    let (share, deviation) = (covered as f64 / trials as f64, (0.95 * 0.05 / trials as f64).sqrt());
    assert!((share - 0.95).abs() <= 3.0 * deviation, "{covered} of {trials}");
}

#[test]
fn intervals_of_a_win_rate_and_of_a_mean_hold_the_exact_value_95_times_in_100() {
    const BATCHES: u64 = 300;
    let (exact, scenario) = (exact_duel(""), Scenario::load(DUEL).unwrap());
    let (rate, rounds) = (number(&exact["sides"][0]["win_rate"]), number(&exact["rounds"]["mean"]));
    let batches: Vec<_> =
        (1..=BATCHES).map(|seed| Batch::new(&scenario).seed(seed).battles(40).threads(1).run()).collect();
    assert_coverage(batches.iter().filter(|batch| batch.sides[0].interval.contains(rate)).count(), batches.len());
    assert_coverage(
        batches.iter().filter(|batch| batch.mean_rounds().interval.contains(rounds)).count(),
        batches.len(),
    );
}

#[test]
fn paired_intervals_hold_the_exact_difference_95_times_in_100() {
    let change = "species.first.skills.melee=5";
    let exact = exact_win_rate(&format!("--set {change}")) - exact_win_rate("");
    // Set-ups that change nothing are so many comparisons, each on battles of its own.
    let setups: String = (0..60).map(|name| format!("\"{name}\": (),")).collect();
    let compare =
        |seed| json(&format!("compare {DUEL} --set 'setups={{{setups}}}' -n 1800 --seed {seed} --with {change}"));
    let results: Vec<_> = (1..=3).flat_map(|seed| list(&compare(seed)["setups"]).to_vec()).collect();
    assert_eq!(results.len(), 180);
    assert_coverage(results.iter().filter(|result| covers(&result["sides"][0], exact)).count(), results.len());
}

#[test]
fn none_and_all_of_n_have_intervals_that_neither_close_nor_leave_the_scale() {
    let sides = &json(&format!("sim {DUEL} -n 100 --set sides.Blue.policy=Idle"))["sides"];
    // Wilson's interval of no successes ends at z² / (n + z²).
    let reach = 3.841_458_8 / 103.841_458_8;
    for (side, wins, ends) in [(&sides[0], 100, [1.0 - reach, 1.0]), (&sides[1], 0, [0.0, reach])] {
        assert_eq!(side["wins"], wins);
        assert!((0..2).all(|end| (number(&side["interval"][end]) - ends[end]).abs() < 1e-7), "{side}");
    }
}

/// Red all but never falls.
const LOPSIDED: &str = "--set species.first.skills.melee=9 --set species.first.weapon=maul";

#[test]
fn a_loss_that_has_not_been_seen_neither_passes_nor_stops_a_precise_batch() {
    let (truth, metric) = (1.0 - exact_win_rate(LOPSIDED), "--metric 'Lost(\"Red\")'");
    let few = &json(&format!("sim {DUEL} {LOPSIDED} {metric} -n 100"))["metric"];
    assert!(few["value"] == 0.0 && covers(few, truth), "{few}");
    // One unit is lost or is not, so none in n reaches as far as Wilson's z² / (n + z²), which is 0.002 at 1,917.
    let precise = json(&format!("sim {DUEL} --set sides.Blue.policy=Idle {metric} --precision 0.001"));
    assert_eq!(precise["battles"], 2000);

    let expect = "--set 'expect=[(metric: Lost(\"Red\"), at_most: 0.0003)]'";
    let run = hexfray(&format!("test {DUEL} {LOPSIDED} {expect} -n 100")).assert().code(3);
    assert_says(&String::from_utf8_lossy(&run.get_output().stdout), &["undecided", "at most 0.0003", "0.00 to 0.037"]);
}

#[test]
fn every_quantity_that_has_not_varied_has_a_finite_interval_and_only_a_certain_one_is_a_point() {
    let idle = format!("sim {DUEL} --set 'sides.*.policy=Idle' -n 20");
    for metric in [
        "Rounds",
        "Standing(Everyone)",
        "Fled(\"Ada\")",
        "Health(\"Red\")",
        "Energy(\"Red\")",
        "Mana(\"Red\")",
        "Dealt(\"Red\")",
        "Taken(\"first\")",
    ] {
        let found = &json(&format!("{idle} --set rules.round_limit=3 --metric '{metric}'"))["metric"];
        assert!(super::half_width(found) > 0.0 && covers(found, number(&found["value"])), "{metric}: {found}");
    }
    assert_eq!(json(&format!("{idle} --set rules.round_limit=1"))["rounds"]["interval"], serde_json::json!([1.0, 1.0]));
}

#[test]
fn shards_keep_what_the_interval_of_a_mean_needs() {
    let (folder, sim) =
        (tempfile::tempdir().unwrap(), format!("sim {DUEL} {LOPSIDED} --metric 'Taken(\"Red\")' -n 60"));
    let shards =
        [1, 2].map(|share| write(folder.path(), &format!("{share}"), output(&format!("{sim} --shard {share}/2"))));
    assert_eq!(json(&format!("merge {}", shards.join(" "))), json(&sim));
}

#[test]
fn it_depends_on_the_setup_where_each_has_its_own_winner() {
    let idle = |side: &str| format!("\"no {side}\": (sides: {{\"{side}\": (policy: Idle)}})");
    let text = prose(&format!("sim {DUEL} -n 40 --set 'setups={{{}, {}}}'", idle("Red"), idle("Blue")));
    assert_says(&text, &["It depends on the set-up: no Red favours Blue, and no Blue favours Red."]);
}
