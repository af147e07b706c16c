//! How often each small whole number came up.

use serde::{Deserialize, Serialize};

use super::{Merge, share};

/// A count for each value, from 0. Its size is that of the largest value, however many were added.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Histogram(Vec<u64>);

/// Neighbouring values, counted together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bin {
    pub first: usize,
    pub last: usize,
    pub count: u64,
}

impl Histogram {
    #[inline]
    pub(crate) fn add(&mut self, value: usize) {
        if value >= self.0.len() {
            self.0.resize(value + 1, 0);
        }
        self.0[value] += 1;
    }

    /// How often a value came up.
    pub(crate) fn count(&self, value: usize) -> u64 {
        self.0.get(value).copied().unwrap_or(0)
    }

    pub(crate) fn total(&self) -> u64 {
        super::pooled(&self.0)
    }

    pub(crate) fn mean(&self) -> f64 {
        share(
            (0..).zip(&self.0).fold(0, |sum, (value, count)| count.saturating_mul(value).saturating_add(sum)),
            self.total(),
        )
    }

    pub(crate) fn least(&self) -> usize {
        self.0.iter().position(|&count| count > 0).unwrap_or(0)
    }

    pub(crate) fn most(&self) -> usize {
        self.0.iter().rposition(|&count| count > 0).unwrap_or(0)
    }

    /// The least value with at least this share of all at or below it.
    pub(crate) fn quantile(&self, share: f64) -> usize {
        let (wanted, mut seen) = (share * self.total() as f64, 0.0);
        let reaches = |&count: &u64| {
            seen += count as f64;
            seen >= wanted
        };
        self.0.iter().position(reaches).unwrap_or(0)
    }

    /// At most so many bins of one width, from the least value to the largest.
    pub(crate) fn bins(&self, most: usize) -> Vec<Bin> {
        let least = self.least();
        let counts = self.0.get(least..=self.most()).unwrap_or_default();
        let width = counts.len().div_ceil(most).max(1);
        let bin = |(counts, first): (&[u64], usize)| Bin {
            first,
            last: first + counts.len() - 1,
            count: super::pooled(counts),
        };
        counts.chunks(width).zip((least..).step_by(width)).map(bin).collect()
    }
}

impl Merge for Histogram {
    fn merge(&mut self, other: &Self) {
        self.0.merge(&other.0);
    }
}

impl std::fmt::Display for Bin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.first == self.last { write!(f, "{}", self.first) } else { write!(f, "{}-{}", self.first, self.last) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bins_span_the_values_and_lose_none() {
        let mut histogram = Histogram::default();
        [3, 4, 4, 7, 12].into_iter().for_each(|value| histogram.add(value));
        let bins: Vec<_> = histogram.bins(3).iter().map(|bin| (bin.to_string(), bin.count)).collect();
        assert_eq!(bins, [("3-6".into(), 3), ("7-10".into(), 1), ("11-12".into(), 1)]);
        assert_eq!((histogram.mean(), histogram.quantile(0.5)), (6.0, 4));
    }
}
