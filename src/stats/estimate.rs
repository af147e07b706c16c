//! A measured value, and how far off it may be.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

/// A confidence interval: 95%, unless a result says otherwise. It serialises as `[low, high]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 2]", into = "[f64; 2]")]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl From<Interval> for [f64; 2] {
    fn from(interval: Interval) -> Self {
        [interval.low, interval.high]
    }
}

impl From<[f64; 2]> for Interval {
    fn from([low, high]: [f64; 2]) -> Self {
        Self { low, high }
    }
}

impl Interval {
    /// What is known of a mean where the values say nothing of their spread.
    pub(crate) const EVERYTHING: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY };

    pub(crate) fn around(middle: f64, half_width: f64) -> Self {
        Self { low: middle - half_width, high: middle + half_width }
    }

    pub(crate) fn point(value: f64) -> Self {
        Self { low: value, high: value }
    }

    /// Whether the interval holds `value`, ends included.
    pub fn contains(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// Half the distance between its ends.
    pub fn half_width(self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// The least interval that holds both.
    pub(crate) fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Whether it lies wholly below or above another; `Equal` if they meet.
    pub(crate) fn against(self, other: Self) -> Ordering {
        match (self.high < other.low, self.low > other.high) {
            (true, _) => Ordering::Less,
            (_, true) => Ordering::Greater,
            _ => Ordering::Equal,
        }
    }
}

/// A rate or a mean, with its interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Estimate {
    /// What was measured.
    pub value: f64,
    /// Where the true value lies.
    pub interval: Interval,
}

impl Estimate {
    /// A rate with its 95% Wilson interval, which stays within 0 and 1 and never closes to a point.
    pub(crate) fn rate(successes: u64, trials: u64) -> Self {
        Self::wilson(super::share(successes.min(trials), trials), trials as f64, Confidence::DEFAULT)
    }

    pub(crate) fn wilson(rate: f64, trials: f64, Confidence(z): Confidence) -> Self {
        let middle = (rate * trials + z * z / 2.0) / (trials + z * z);
        let half_width = z * (rate * (1.0 - rate) * trials + z * z / 4.0).sqrt() / (trials + z * z);
        let low = if rate > 0.0 { middle - half_width } else { 0.0 };
        let high = if rate < 1.0 { middle + half_width } else { 1.0 };
        Self { value: rate, interval: Interval { low, high } }
    }

    /// A weighted sum of independent estimates, each with its weight. It is as sure as each of them.
    pub(crate) fn weighted_sum(terms: impl IntoIterator<Item = (f64, Self)>) -> Self {
        let (mut value, mut below, mut above) = (0.0, 0.0, 0.0);
        // Each end takes its variance from the same end of the terms, which suits rates near 0 and 1.
        for (weight, term) in terms.into_iter().filter(|(weight, _)| *weight != 0.0) {
            let ends = [term.interval.low, term.interval.high].map(|end| weight * (end - term.value));
            let [down, up] = if weight > 0.0 { ends } else { [ends[1], ends[0]] };
            (value, below, above) = (value + weight * term.value, below + down * down, above + up * up);
        }

        Self { value, interval: Interval { low: value - below.sqrt(), high: value + above.sqrt() } }
    }

    /// The same at another confidence, for an error that follows the normal curve.
    pub(crate) fn widened(self, from: Confidence, to: Confidence) -> Self {
        let [low, high] =
            [self.interval.low, self.interval.high].map(|end| self.value + (end - self.value) * to.0 / from.0);
        Self { interval: Interval { low, high }, ..self }
    }

    /// Whether this estimate is clearly above another that is as sure. The test is conservative for two on the same dice.
    pub(crate) fn is_above(self, other: Self) -> bool {
        Self::weighted_sum([(1.0, self), (-1.0, other)]).sign().is_gt()
    }

    /// Whether it is clearly below or above 0; `Equal` if that is not clear.
    pub(crate) fn sign(self) -> Ordering {
        self.interval.against(Interval::point(0.0))
    }
}

/// How sure an interval is, as standard deviations to each side.
///
/// The quantiles are worked out here on `libm`: those of `statrs` call the platform's `exp` and `ln`, whose last
/// digits differ between machines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Confidence(pub(super) f64);

impl Confidence {
    /// 95%.
    pub(crate) const DEFAULT: Self = Self(1.959_963_984_540_054);

    /// 95% for `comparisons` intervals together (Bonferroni).
    pub(crate) fn joint(comparisons: usize) -> Self {
        Self::DEFAULT.shared_by(comparisons)
    }

    /// How sure each of `comparisons` intervals must be, for all together to be this sure.
    pub(crate) fn shared_by(self, comparisons: usize) -> Self {
        if comparisons <= 1 {
            return self;
        }
        let risk = self.risk() / comparisons as f64;
        Self(boundary(0.0, 10.0, |z| Self(z).risk() > risk))
    }

    /// The chance that an interval misses, on either side.
    pub(super) fn risk(self) -> f64 {
        libm::erfc(self.0 / std::f64::consts::SQRT_2)
    }

    /// 95% for the difference of two estimates that were picked, after the fact, from `among`.
    pub(crate) fn of_pairs(among: usize) -> Self {
        Self::joint(among * among.saturating_sub(1) / 2)
    }

    /// Student's t for a spread that was itself measured, on two values or more: exact for two and
    /// three, and a Cornish-Fisher series beyond.
    pub(super) fn for_mean_of(self, count: u64) -> f64 {
        let (z, inside) = (self.0, libm::erf(self.0 / std::f64::consts::SQRT_2));
        let (square, freedom) = (z * z, count as f64 - 1.0);
        let terms = [
            (square + 1.0) / 4.0,
            ((5.0 * square + 16.0) * square + 3.0) / 96.0,
            (((3.0 * square + 19.0) * square + 17.0) * square - 15.0) / 384.0,
        ];
        match count {
            2 => libm::tan(inside * std::f64::consts::FRAC_PI_2),
            3 => inside * (2.0 / (1.0 - inside * inside)).sqrt(),
            _ => z * (1.0 + terms.iter().rev().fold(0.0, |sum, term| (sum + term) / freedom)),
        }
    }
}

/// Where `holds` stops holding, on the way from `inside` to `outside`.
pub(super) fn boundary(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..56 {
        let middle = (inside + outside) / 2.0;
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn none_and_all_of_n_give_sane_intervals() {
        // With no successes, Wilson's upper end is z² / (n + z²).
        let (none, all) = (Estimate::rate(0, 100).interval, Estimate::rate(100, 100).interval);
        assert!(none.low == 0.0 && (none.high - 3.8415 / 103.8415).abs() < 1e-5);
        assert!(all.high == 1.0 && (all.low - 100.0 / 103.8415).abs() < 1e-5);
        assert_eq!(Estimate::rate(0, 0).interval, Interval { low: 0.0, high: 1.0 });
    }

    #[test]
    fn each_end_of_a_wilson_interval_is_z_of_its_own_deviations_away() {
        let Interval { low, high } = Estimate::rate(30, 200).interval;
        for end in [low, high] {
            assert!(((end - 0.15).abs() / (end * (1.0 - end) / 200.0).sqrt() - 1.959_964).abs() < 1e-6);
        }
    }

    #[test]
    fn quantiles_match_the_published_tables() {
        assert!((Confidence::joint(5).0 - 2.5758).abs() < 1e-4);
        for (count, t) in [(2, 12.706), (3, 4.303), (6, 2.571), (31, 2.042)] {
            assert!((Confidence::DEFAULT.for_mean_of(count) - t).abs() < 0.005, "{count}");
        }
    }

    #[test]
    fn independent_errors_add_as_squares() {
        let term = |value, half_width| Estimate { value, interval: Interval::around(value, half_width) };
        let sum = Estimate::weighted_sum([(1.0, term(10.0, 3.0)), (-2.0, term(1.0, 2.0))]);
        assert_eq!(sum, term(8.0, 5.0));
    }
}
