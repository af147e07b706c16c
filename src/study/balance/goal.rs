//! An expected range, as the search aims at it.

use crate::stats::gaussian_process::Normal;
use crate::stats::{Interval, Sample, Scale};
use crate::study::ExpectationResult;

/// A value on the scale that the search works on. For a rate that is the angle whose sine is its square root: its noise
/// is then the same at every rate, and near a half it moves as the rate does.
pub(super) fn to_search(value: f64, scale: Scale) -> f64 {
    match scale {
        Scale::Rate => libm::asin(value.clamp(0.0, 1.0).sqrt()),
        Scale::Mean => value,
    }
}

pub(super) fn from_search(value: f64, scale: Scale) -> f64 {
    match scale {
        Scale::Rate => (1.0 - libm::cos(2.0 * value.clamp(0.0, std::f64::consts::FRAC_PI_2))) / 2.0,
        Scale::Mean => value,
    }
}

/// A sample's mean on the search's scale; none if it says too little.
pub(super) fn measured(sample: &Sample, scale: Scale) -> Option<Normal> {
    /// Values are kept in thousandths, and a mean that never varies still needs an error above 0.
    const LEAST_ERROR: f64 = 1e-4;
    let estimate = sample.estimate(scale)?;
    let deviation = match scale {
        Scale::Rate => 0.5 / (sample.count as f64).sqrt(),
        Scale::Mean => (estimate.interval.half_width() / 2.0).max(LEAST_ERROR),
    };
    deviation.is_finite().then(|| Normal { mean: to_search(estimate.value, scale), deviation })
}

/// All on the search's scale.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    pub range: Interval,
    pub scale: Scale,
    /// The standard error that a confirmation will have.
    pub noise: f64,
    /// A miss that weighs as much as one point of a win rate.
    pub point: f64,
}

/// How a forecast is held against a goal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stance {
    /// How far inside its range a value must be, in standard errors of a confirmation.
    margin: f64,
    /// How much worse than its forecast a value is taken to be, in standard errors of the forecast.
    caution: f64,
}

impl Stance {
    /// A confirmation is likely to pass.
    pub(super) const SAFE: Self = Self { margin: 3.5, caution: 0.5 };
    /// A confirmation might pass, for all that is known.
    pub(super) const HOPEFUL: Self = Self { margin: 3.5, caution: -1.0 };
    /// A confirmation is likely enough to pass that a point which has been looked into is worth keeping.
    pub(super) const GOOD_ENOUGH: Self = Self { margin: 2.8, caution: 0.0 };
    /// The forecast is in the range.
    pub(super) const PLAIN: Self = Self { margin: 0.0, caution: 0.0 };
}

impl Goal {
    /// The goal of an expectation that was measured on a `share` of the battles that a confirmation will have.
    pub(super) fn new(result: &ExpectationResult, share: f64) -> Self {
        let scale = result.measure.scale;
        let low = result.at_least.filter(|low| *low > 0.0).map_or(f64::NEG_INFINITY, |low| to_search(low, scale));
        let high = result.at_most.filter(|high| *high < 1.0 || scale == Scale::Mean);
        let range = Interval { low, high: high.map_or(f64::INFINITY, |high| to_search(high, scale)) };
        let bound = result.at_most.or(result.at_least).unwrap_or(0.0);
        let (count, error) = (result.sample.count as f64, measured(&result.sample, scale).map(|own| own.deviation));
        let point = match scale {
            Scale::Rate => 0.01,
            // One point of an even rate is a fiftieth of the spread of its battles.
            Scale::Mean => (error.unwrap_or(0.0) * count.sqrt() / 50.0).max(bound / 500.0).max(1e-4),
        };
        Self { range, scale, noise: error.map_or(point, |error| error * share.sqrt()), point }
    }

    /// By how many points a forecast misses; below 0, how many it has to spare.
    pub(super) fn excess(&self, forecast: Normal, stance: Stance) -> f64 {
        /// The margins leave at least this share of a range to aim at.
        const LEFT: f64 = 0.2;
        let Interval { low, high } = self.range;
        let margin = (stance.margin * self.noise).min((1.0 - LEFT) * self.range.half_width());
        ((low - forecast.mean).max(forecast.mean - high) + margin + stance.caution * forecast.deviation) / self.point
    }

    /// What a miss weighs, against the size of a change. One point outweighs moving a value by a third, and large misses
    /// weigh more than their size, so that goals which cannot all be met share what is lacking.
    pub(super) fn penalty(&self, forecast: Normal, stance: Stance) -> f64 {
        let miss = self.excess(forecast, stance).max(0.0);
        miss * (1.0 + miss / 5.0) / 3.0
    }
}
