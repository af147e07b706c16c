//! The mean of many values, kept as integer sums.

use serde::{Deserialize, Serialize};

use super::binomial::exact_interval;
use super::shape::Shape;
use super::{Confidence, Estimate, Interval, Merge, merge_fields};

/// What kind of values a sample holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Scale {
    /// Each is 0 or 1.
    Rate,
    /// Any numbers.
    Mean,
}

/// What a value can be at all. The values that were seen cannot say how far off a rare one may lie, and this does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Limits {
    pub low: f64,
    pub high: f64,
    /// Whether a value can pass `high`, which then gives only the size of a leap from one value to another.
    pub is_open: bool,
}

impl Limits {
    pub(crate) fn closed(low: f64, high: f64) -> Self {
        Self { low, high, is_open: false }
    }

    /// The least limits that allow all that either does.
    pub(crate) fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high), is_open: self.is_open || other.is_open }
    }
}

impl Merge for Option<Limits> {
    #[inline]
    fn merge(&mut self, other: &Self) {
        if let Some(other) = *other {
            *self = Some(self.map_or(other, |own| own.hull(other)));
        }
    }
}

/// Values are rounded to thousandths. Shards of the first release have no `shape` and no `limits`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sample {
    pub count: u64,
    pub(super) sum: i128,
    squares: i128,
    #[serde(default, skip_serializing_if = "Shape::is_empty")]
    shape: Shape,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    limits: Option<Limits>,
}

merge_fields!(Sample: count, sum, squares, shape, limits);

pub(super) const UNIT: f64 = 1000.0;

#[inline]
pub(super) fn fixed(value: f64) -> i128 {
    i128::from((value * UNIT + 0.5_f64.copysign(value)) as i64)
}

impl Sample {
    /// An empty sample of values that keep to these limits.
    pub(crate) fn within(limits: Limits) -> Self {
        Self { limits: Some(limits), ..Self::default() }
    }

    #[inline]
    pub(crate) fn add(&mut self, value: f64) {
        self.add_fixed(fixed(value));
    }

    #[inline]
    pub(super) fn add_fixed(&mut self, value: i128) {
        let squares = value.saturating_mul(value);
        self.merge(&Self { count: 1, sum: value, squares, shape: Shape::of(value), limits: None });
    }

    /// 0 if it is empty.
    pub(crate) fn mean(&self) -> f64 {
        self.sum as f64 / (self.count.max(1) as f64 * UNIT)
    }

    /// The variance of the mean.
    pub(super) fn uncertainty(&self) -> f64 {
        self.moments()[0] / (self.count as f64 - 1.0)
    }

    /// The means of the squares and of the cubes of the deviations. They are centred in whole numbers, so that one
    /// value in a million that differs is not lost to rounding.
    fn moments(&self) -> [f64; 2] {
        use std::num::Wrapping;
        let whole = i128::from(self.count.max(1));
        let [count, centre, sum, squares, cubes] =
            [whole, self.sum / whole, self.sum, self.squares, self.shape.cubes].map(Wrapping);
        let first = sum - count * centre;
        let second = squares - centre * (sum + first);
        let third = cubes - centre * (Wrapping(3) * (squares - centre * sum) + count * centre * centre);
        let [first, second, third] = [first, second, third].map(|total| total.0 as f64 / whole as f64);
        let skew = third - 3.0 * first * second + 2.0 * first * first * first;
        [(second - first * first).max(0.0) / (UNIT * UNIT), skew / (UNIT * UNIT * UNIT)]
    }

    /// The greatest leap from one value to another that the limits allow.
    pub(super) fn span(&self) -> Option<f64> {
        self.limits.map(|limits| limits.high - limits.low)
    }

    /// The mean with its 95% interval; none if the sample is empty.
    pub(crate) fn estimate(&self, scale: Scale) -> Option<Estimate> {
        let (value, confidence) = (self.mean(), Confidence::DEFAULT);
        (self.count > 0).then(|| match scale {
            Scale::Rate => Estimate::wilson(value, self.count as f64, confidence),
            Scale::Mean => Estimate { value, interval: self.interval_of_mean(confidence) },
        })
    }

    /// The mean with an interval to rest a claim on: for a rate it is exact, and never inside that of [`Self::estimate`].
    pub(crate) fn strict(&self, scale: Scale, confidence: Confidence) -> Option<Estimate> {
        let usual = self.estimate(scale)?;
        let interval = match scale {
            Scale::Rate => exact_interval(self.successes(), self.count, confidence).hull(usual.interval),
            Scale::Mean => self.interval_of_mean(confidence),
        };
        Some(Estimate { interval, ..usual })
    }

    /// How many values of a rate were 1.
    pub(super) fn successes(&self) -> u64 {
        u64::try_from(self.sum / UNIT as i128).unwrap_or(0)
    }

    fn interval_of_mean(&self, confidence: Confidence) -> Interval {
        let mean = self.mean();
        let room =
            self.limits.map(|Limits { low, high, is_open }| [mean - low, high - if is_open { low } else { mean }]);
        let Some([below, above]) = self.reach(confidence, room) else { return Interval::EVERYTHING };
        let (floor, ceiling) = self.limits.map_or((f64::NEG_INFINITY, f64::INFINITY), |limits| {
            (limits.low, if limits.is_open { f64::INFINITY } else { limits.high })
        });
        Interval { low: (mean - below).max(floor.min(mean)), high: (mean + above).min(ceiling.max(mean)) }
    }

    /// How far below and above this mean the true one may lie, if a value could lie as far off as `room`.
    ///
    /// Student's t holds for values that vary freely. Where nearly all are the same, it says too little of the few
    /// that are not. So each end is the farthest of three: t, moved toward the long side; Wilson's interval for the leaps; and
    /// the pull of a value that is too rare to have been seen. None if the values say nothing of their spread.
    pub(super) fn reach(&self, confidence: Confidence, room: Option<[f64; 2]>) -> Option<[f64; 2]> {
        let (count, mean, [variance, skew]) = (self.count as f64, self.mean(), self.moments());
        if self.count < 2 || (variance == 0.0 && room.is_none()) {
            return None;
        }
        // If all values are the same but for a few that leap, `leap` is how far and which way.
        let (leap, farthest) = if variance == 0.0 {
            (0.0, 0.0)
        } else if self.shape.count == self.count {
            (skew / variance, (self.shape.most as f64 / UNIT - mean).max(mean - self.shape.least as f64 / UNIT))
        } else {
            // The least that it can be for values that are never negative.
            let leap = if mean > 0.0 { (variance / mean - mean).max(0.0) } else { 0.0 };
            (leap, leap)
        };
        // A few short leaps do not rule out a long one. The allowance for that fades as leaps grow many and common;
        // the rate of fading was chosen by simulation.
        let leaping = variance / (leap * leap);
        // A handful of values can look even by luck, so it cannot fade at once.
        let halvings = if variance == 0.0 { 0.0 } else { count * (4.0 * leaping * leaping * leaping).min(0.5) };
        let allowance = libm::exp2(-halvings);
        // The share of trials in which something can happen and yet go unseen.
        let unseen = confidence.0 * confidence.0 / (count + confidence.0 * confidence.0);
        let student = confidence.for_mean_of(self.count) * self.uncertainty().sqrt();
        let end = |leap: f64, room: f64| {
            let shift = unseen * leap / 2.0;
            let wilson = shift + (shift * shift + unseen * variance).sqrt();
            (student + shift.max(0.0)).max(wilson).max(unseen * farthest.max(allowance * room))
        };
        let [below, above] = room.unwrap_or_default();
        Some([end(-leap, below), end(leap, above)])
    }
}

impl Merge for i128 {
    #[inline]
    fn merge(&mut self, other: &Self) {
        *self = self.saturating_add(*other);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn interval(mut sample: Sample, values: &[(f64, usize)]) -> Interval {
        values.iter().for_each(|&(value, times)| (0..times).for_each(|_| sample.add(value)));
        sample.estimate(Scale::Mean).unwrap().interval
    }

    #[test]
    fn a_mean_that_varies_freely_has_students_interval() {
        assert_eq!(Sample::default().estimate(Scale::Mean), None);
        let found = interval(Sample::default(), &[(1.5, 1), (2.5, 1), (3.5, 1)]);
        assert!(
            (found.low + found.high - 5.0).abs() < 1e-9 && (found.half_width() - 4.303 / 3.0_f64.sqrt()).abs() < 1e-3
        );
    }

    #[test]
    fn a_mean_that_has_not_varied_leaves_room_for_a_rare_value_at_each_limit() {
        let (unseen, within) = (3.841_459 / 103.841_459, |low, high| Sample::within(Limits::closed(low, high)));
        let Interval { low, high } = interval(within(1.0, 30.0), &[(4.0, 100)]);
        assert!((low - (4.0 - 3.0 * unseen)).abs() < 1e-6 && (high - (4.0 + 26.0 * unseen)).abs() < 1e-6);
        assert_eq!(interval(within(4.0, 4.0), &[(4.0, 100)]), Interval::point(4.0));
        assert_eq!(interval(Sample::default(), &[(4.0, 100)]), Interval::EVERYTHING);
    }

    #[test]
    fn a_rare_leap_reaches_as_far_as_a_rate_would_however_large_the_values() {
        let found = interval(Sample::within(Limits::closed(1e6, 1e6 + 8.0)), &[(1e6, 9_997), (1e6 + 8.0, 3)]);
        assert!((found.high - 1e6 - 8.0 * Estimate::rate(3, 10_000).interval.high).abs() < 1e-8);
    }

    #[test]
    fn a_sample_of_the_first_release_is_read_and_claims_no_more_than_it_knows() {
        let old = [r#"{"count": 1000, "sum": 0, "squares": 0}"#, r#"{"count": 1000, "sum": 2000, "squares": 2000000}"#];
        let [never, twice] = old.map(|text| serde_json::from_str(text).unwrap());
        assert_eq!(interval(never, &[]), Interval::EVERYTHING);
        assert!((interval(twice, &[]).high - Estimate::rate(2, 1000).interval.high).abs() < 1e-5);
    }
}
