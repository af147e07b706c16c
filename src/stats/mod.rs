//! Intervals, histograms and an optimiser. Nothing here knows of battles.
//!
//! Tallies are integers, so parts merge to the same whole in any order; and the only functions used on
//! them are exact or come from `libm`, so every machine prints the same digits.

mod binomial;
mod estimate;
pub(crate) mod evolution;
pub(crate) mod game;
pub(crate) mod gaussian_process;
mod histogram;
pub(crate) mod logistic;
pub(crate) mod matrix;
mod paired;
mod sample;
mod shape;

pub(crate) use binomial::leader;
pub(crate) use estimate::Confidence;
pub use estimate::{Estimate, Interval};
pub(crate) use histogram::Histogram;
pub(crate) use paired::Paired;
pub use sample::Scale;
pub(crate) use sample::{Limits, Sample};

/// A tally that can take in another of its kind.
pub(crate) trait Merge {
    fn merge(&mut self, other: &Self);
}

impl Merge for u64 {
    fn merge(&mut self, other: &Self) {
        *self = self.saturating_add(*other);
    }
}

/// Merges index by index. The shorter list counts as padded with empty tallies.
impl<T: Merge + Clone> Merge for Vec<T> {
    fn merge(&mut self, other: &Self) {
        self.iter_mut().zip(other).for_each(|(own, other)| own.merge(other));
        self.extend(other.iter().skip(self.len()).cloned());
    }
}

impl<T: Merge, const N: usize> Merge for [T; N] {
    fn merge(&mut self, other: &Self) {
        self.iter_mut().zip(other).for_each(|(own, other)| own.merge(other));
    }
}

/// Implements [`Merge`] field by field. It does not compile if a field is left out.
macro_rules! merge_fields {
    ($tally:ty: $($field:ident),+) => {
        impl $crate::stats::Merge for $tally {
            fn merge(&mut self, other: &Self) {
                let Self { $($field),+ } = self;
                $($crate::stats::Merge::merge($field, &other.$field);)+
            }
        }
    };
}
pub(crate) use merge_fields;

/// All of some tallies as one.
pub(crate) fn pooled<'a, T: Merge + Default + 'a>(parts: impl IntoIterator<Item = &'a T>) -> T {
    let mut whole = T::default();
    parts.into_iter().for_each(|part| whole.merge(part));
    whole
}

/// `part / whole`, and 0 of nothing.
pub(crate) fn share(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}
