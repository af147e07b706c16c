//! Battles spent where the answer is in doubt: each result of a study stops once its interval is narrow enough.
//!
//! Only the width decides. To stop once a difference shows would find one where there is none.

use std::ops::Range;

use super::options::Options;
use crate::Scenario;
use crate::stats::Estimate;

/// The most battles that a result gets in search of a precision.
const MAX_BATTLES: u64 = 1_000_000;
/// Fewer than this can agree by luck, and seem surer than they are.
const LEAST_STAGE: u64 = 100;
/// A metric that has no value by now is given up.
const PATIENCE: u64 = 2_000;

impl Options {
    /// The most battles that one result may take.
    pub(super) fn most_battles(&self) -> u64 {
        if self.precision.is_some() { MAX_BATTLES } else { self.battles }
    }

    /// The battles of one result that are known beforehand.
    pub(super) fn planned(&self) -> u64 {
        if self.precision.is_some() { 0 } else { self.battles }
    }

    /// The battles of one result, in the stages after which it may stop. Every set-up has the same share of each.
    pub(super) fn stages(&self, scenario: &Scenario) -> impl Iterator<Item = Range<u64>> + use<> {
        let (most, setups) = (self.most_battles(), scenario.compiled_setups().len() as u64);
        let least = if self.precision.is_some() { LEAST_STAGE } else { most };
        let after = move |done: u64| done..most.min(done + least.max(done / 8).next_multiple_of(setups));
        std::iter::successors(Some(after(0)), move |stage| (stage.end < most).then(|| after(stage.end)))
    }

    /// Whether a result that has had so many `battles` needs no more.
    pub(super) fn is_settled(&self, estimate: Option<Estimate>, battles: u64) -> bool {
        let is_narrow = |reach| estimate.map_or(battles >= PATIENCE, |own| own.interval.half_width() <= reach);
        self.precision.is_some_and(is_narrow)
    }
}

/// Gives a builder with a field `options` its `precision` setter.
macro_rules! precision_setter {
    ($builder:ty) => {
        impl $builder {
            /// In place of a number of battles: fights for each result until its interval reaches at most this far
            /// to each side, such as 0.03, or it has had a million.
            pub fn precision(mut self, half_width: f64) -> Self {
                self.options.precision = Some(half_width);
                self
            }
        }
    };
}
pub(super) use precision_setter;
