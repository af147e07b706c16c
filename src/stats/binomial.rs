//! Exact tests on counts. A claim rests on these, since the normal curve is too hopeful where counts are small.

use super::estimate::boundary;
use super::{Confidence, Estimate, Interval, share};

/// The chance of `successes` or more in `trials`, where that is no fewer than `chance` would lead one to expect.
fn upper_tail(successes: u64, trials: u64, chance: f64) -> f64 {
    let (hits, misses) = (successes as f64, (trials - successes) as f64);
    let ways = libm::lgamma(hits + misses + 1.0) - libm::lgamma(hits + 1.0) - libm::lgamma(misses + 1.0);
    let missing = if misses > 0.0 { misses * libm::log1p(-chance) } else { 0.0 };
    let mut term = libm::exp(ways + hits * libm::log(chance) + missing);
    let mut sum = term;
    for count in successes..trials {
        term *= (trials - count) as f64 / (count + 1) as f64 * chance / (1.0 - chance);
        sum += term;
        if term <= sum * 1e-10 {
            break;
        }
    }
    sum
}

/// Clopper and Pearson's interval, which misses no more often than it says at any rate and any number of trials.
pub(super) fn exact_interval(successes: u64, trials: u64, confidence: Confidence) -> Interval {
    let (successes, risk) = (successes.min(trials), confidence.risk() / 2.0);
    let low = |count: u64| match count {
        0 => 0.0,
        _ => boundary(share(count, trials), 0.0, |chance| upper_tail(count, trials, chance) > risk),
    };
    Interval { low: low(successes), high: 1.0 - low(trials - successes) }
}

impl Estimate {
    /// A rate with its exact interval.
    pub(crate) fn exact_rate(successes: u64, trials: u64, confidence: Confidence) -> Self {
        Self { value: share(successes.min(trials), trials), interval: exact_interval(successes, trials, confidence) }
    }
}

/// Whether the first of two outcomes is clearly the likelier (the sign test).
pub(super) fn outnumbers(count: u64, other: u64, confidence: Confidence) -> bool {
    count > other && upper_tail(count, count.saturating_add(other), 0.5) <= confidence.risk() / 2.0
}

/// The index of the outcome that is clearly the likeliest, of some that exclude each other.
///
/// The commonest must outnumber each of the others. That is one claim, and needs no allowance for their number.
pub(crate) fn leader(counts: &[u64], confidence: Confidence) -> Option<usize> {
    let (place, &most) = counts.iter().enumerate().max_by_key(|(_, count)| **count)?;
    let mut others = counts.iter().enumerate().filter(|(other, _)| *other != place);
    (most > 0 && others.all(|(_, &count)| outnumbers(most, count, confidence))).then_some(place)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ends_of_an_exact_interval_leave_a_fortieth_in_each_tail() {
        let none = exact_interval(0, 50, Confidence::DEFAULT);
        assert!(none.low == 0.0 && ((1.0 - none.high).powi(50) - 0.025).abs() < 1e-9);
        let Interval { low, high } = exact_interval(1, 50, Confidence::DEFAULT);
        assert!((1.0 - (1.0 - low).powi(50) - 0.025).abs() < 1e-9);
        assert!(((1.0 - high).powi(49) * (1.0 + 49.0 * high) - 0.025).abs() < 1e-9);
    }

    #[test]
    fn five_wins_in_five_could_be_luck_and_six_in_six_could_not() {
        // A fair coin falls one way throughout in 1 of 16 tries, and in 1 of 32.
        assert_eq!(
            [[0, 5, 0], [0, 6, 0], [6, 6, 0]].map(|wins| leader(&wins, Confidence::DEFAULT)),
            [None, Some(1), None]
        );
    }
}
