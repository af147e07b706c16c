//! `hexfray test`.

use super::{DUEL, exact_win_rate};
use crate::support::{assert_refused, hexfray};

#[test]
fn the_exit_status_is_that_of_the_worst_expectation() {
    let pass = r#"(name: "short", metric: Rounds, at_most: 20)"#;
    let fail = r#"(metric: "Red", between: (0.9, 1.0))"#;
    let undecided = &format!(r#"(metric: "Red", at_least: {})"#, exact_win_rate(""));
    for (expectations, status, verdict) in [
        (vec![pass], 0, "1 passed, 0 failed, 0 undecided"),
        (vec![pass, undecided], 3, "1 passed, 0 failed, 1 undecided"),
        (vec![fail, pass, undecided], 1, "1 passed, 1 failed, 1 undecided"),
    ] {
        let run =
            hexfray(&format!("test {DUEL} -n 200 --set 'expect=[{}]'", expectations.join(", "))).assert().code(status);
        assert!(String::from_utf8_lossy(&run.get_output().stdout).contains(verdict));
    }
}

#[test]
fn a_scenario_without_expectations_does_not_pass() {
    assert_refused(&format!("test {DUEL}"), &["no expectations", "between"]);
}

#[test]
fn never_cannot_be_shown_and_it_says_so() {
    let run = hexfray(&format!("test {DUEL} -n 20 --set 'expect=[(metric: Timeout, at_most: 0)]'")).assert().code(3);
    assert!(String::from_utf8_lossy(&run.get_output().stdout).contains("never or always"));
}
