//! Whether intervals hold the truth as often as they say, against the exact odds of a duel.

use hexfray::Scenario;
use hexfray::study::Batch;

use super::{DUEL, covers, exact_duel, exact_win_rate, list, number};
use crate::support::json;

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
