//! The mean of many values, kept as integer sums.

use serde::{Deserialize, Serialize};

use super::{Confidence, Estimate, Interval, Merge};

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

/// Values are rounded to thousandths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sample {
    pub count: u64,
    pub(super) sum: i128,
    squares: i128,
}

pub(super) const UNIT: f64 = 1000.0;

#[inline]
pub(super) fn fixed(value: f64) -> i128 {
    i128::from((value * UNIT + 0.5_f64.copysign(value)) as i64)
}

impl Sample {
    #[inline]
    pub(crate) fn add(&mut self, value: f64) {
        let value = fixed(value);
        self.merge(&Self { count: 1, sum: value, squares: value * value });
    }

    /// 0 if it is empty.
    pub(crate) fn mean(&self) -> f64 {
        self.sum as f64 / (self.count.max(1) as f64 * UNIT)
    }

    /// The variance of the mean.
    pub(super) fn uncertainty(&self) -> f64 {
        let (count, mean) = (self.count as f64, self.mean());
        (self.squares as f64 / (UNIT * UNIT) / count - mean * mean).max(0.0) / (count - 1.0)
    }

    /// None if it is empty.
    pub(crate) fn estimate(&self, scale: Scale) -> Option<Estimate> {
        let (value, confidence) = (self.mean(), Confidence::DEFAULT);
        let interval = match (self.count, scale) {
            (0, _) => return None,
            (count, Scale::Rate) => Estimate::wilson(value, count as f64, confidence).interval,
            (1, Scale::Mean) => Interval::EVERYTHING,
            (count, Scale::Mean) => Interval::around(value, confidence.for_mean_of(count) * self.uncertainty().sqrt()),
        };
        Some(Estimate { value, interval })
    }
}

impl Merge for Sample {
    #[inline]
    fn merge(&mut self, other: &Self) {
        self.count.merge(&other.count);
        self.sum.merge(&other.sum);
        self.squares.merge(&other.squares);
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

    #[test]
    fn a_mean_has_students_interval() {
        let mut sample = Sample::default();
        assert_eq!(sample.estimate(Scale::Mean), None);
        [1.5, 2.5, 3.5].into_iter().for_each(|value| sample.add(value));
        let Estimate { value, interval } = sample.estimate(Scale::Mean).unwrap();
        assert_eq!(value, 2.5);
        assert!((interval.half_width() - 4.303 / 3.0_f64.sqrt()).abs() < 1e-3);
    }
}
