//! Two measurements of each trial, and the difference between their means.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::binomial::outnumbers;
use super::estimate::boundary;
use super::sample::{UNIT, fixed};
use super::{Confidence, Estimate, Interval, Limits, Merge, Sample, Scale, merge_fields};

/// Either of a pair may be missing, as a share of decided battles is in a draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Paired {
    pub base: Sample,
    pub variant: Sample,
    /// The number of pairs that have both values. The fields below are sums over these pairs.
    whole: u64,
    whole_base: i128,
    whole_variant: i128,
    products: i128,
    /// The variant less the base. Shards of the first release lack it, and pair only rates, which do not use it.
    #[serde(default)]
    differences: Sample,
}

merge_fields!(Paired: base, variant, whole, whole_base, whole_variant, products, differences);

impl Paired {
    /// No pairs yet, of values that keep to these limits.
    pub(crate) fn within(base: Limits, variant: Limits) -> Self {
        Self { base: Sample::within(base), variant: Sample::within(variant), ..Self::default() }
    }

    #[inline]
    pub(crate) fn add(&mut self, base: Option<f64>, variant: Option<f64>) {
        base.into_iter().for_each(|value| self.base.add(value));
        variant.into_iter().for_each(|value| self.variant.add(value));
        if let Some((base, variant)) = base.map(fixed).zip(variant.map(fixed)) {
            self.whole += 1;
            self.whole_base.merge(&base);
            self.whole_variant.merge(&variant);
            self.products.merge(&(base * variant));
            self.differences.add_fixed(variant - base);
        }
    }

    /// The variant's mean less the base's; none if either has no values.
    pub(crate) fn difference(&self, scale: Scale, confidence: Confidence) -> Option<Estimate> {
        let (value, fewest) = (self.variant.mean() - self.base.mean(), self.base.count.min(self.variant.count));
        let variance = || (self.base.uncertainty() + self.variant.uncertainty() - 2.0 * self.covariance()).max(0.0);
        let interval = match (fewest, scale) {
            (0, _) => return None,
            (_, Scale::Rate) if self.is_whole() => self.tango(value, confidence),
            (1, Scale::Rate) => Interval { low: -1.0, high: 1.0 },

            (_, Scale::Rate) => {
                // Never narrower than if no pair had differed.
                let least = confidence.0 * confidence.0 / (fewest as f64 + confidence.0 * confidence.0);
                let half_width = (confidence.for_mean_of(fewest) * variance().sqrt()).max(least);
                Interval { low: (value - half_width).max(-1.0), high: (value + half_width).min(1.0) }
            }
            // A mean has a value in every trial, so every pair is whole.
            (_, Scale::Mean) => {
                let room = self.base.span().zip(self.variant.span()).map(|(base, variant)| [base.max(variant); 2]);
                let reach = self.differences.reach(confidence, room);
                reach
                    .map_or(Interval::EVERYTHING, |[below, above]| Interval { low: value - below, high: value + above })
            }
        };
        Some(Estimate { value, interval })
    }

    /// Whether the variant is clearly below or above the base; `Equal` if that is not clear.
    pub(crate) fn direction(&self, scale: Scale, confidence: Confidence) -> Ordering {
        let sign = self.difference(scale, confidence).map_or(Ordering::Equal, Estimate::sign);
        let both = u64::try_from(self.products / (UNIT * UNIT) as i128).unwrap_or(0);
        let [lost, gained] = [self.base, self.variant].map(|sample| sample.successes().saturating_sub(both));
        // Where few pairs differ, only the exact test keeps its word.
        let is_doubtful =
            scale == Scale::Rate && self.is_whole() && !outnumbers(gained.max(lost), gained.min(lost), confidence);
        if is_doubtful { Ordering::Equal } else { sign }
    }

    fn is_whole(&self) -> bool {
        self.base.count.max(self.variant.count) == self.whole
    }

    /// The mean of two rates: Wilson's interval, on as many independent trials as would vary as much.
    pub(crate) fn mean_rate(&self) -> Estimate {
        let (rate, pairs) = ((self.base.mean() + self.variant.mean()) / 2.0, self.whole as f64);
        let variance = (self.base.uncertainty() + self.variant.uncertainty() + 2.0 * self.covariance()) / 4.0;
        let trials = if variance > 0.0 { (rate * (1.0 - rate) / variance).clamp(pairs, 4.0 * pairs) } else { pairs };
        Estimate::wilson(rate, trials, Confidence::DEFAULT)
    }

    /// The covariance of the two means.
    fn covariance(&self) -> f64 {
        let (base, variant) = (self.base.mean(), self.variant.mean());
        let crossed = (variant * self.whole_base as f64 + base * self.whole_variant as f64) / UNIT;
        let centred = self.products as f64 / (UNIT * UNIT) - crossed + self.whole as f64 * base * variant;
        let weight = |sample: Sample| (sample.count as f64 * (sample.count as f64 - 1.0)).sqrt();
        centred / (weight(self.base) * weight(self.variant))
    }

    /// Tango's score interval, which keeps its coverage when few pairs differ, or none.
    fn tango(&self, value: f64, Confidence(z): Confidence) -> Interval {
        let (pairs, both) = (self.whole as f64, self.products as f64 / (UNIT * UNIT));
        let (gained, lost) = (self.variant.sum as f64 / UNIT - both, self.base.sum as f64 / UNIT - both);
        let is_plausible = |difference: f64| {
            let linear = (2.0 * pairs - gained + lost) * difference - gained - lost;
            let constant = -lost * difference * (1.0 - difference);
            let likeliest_loss = ((linear * linear - 8.0 * pairs * constant).max(0.0).sqrt() - linear) / (4.0 * pairs);
            let variance = pairs * (2.0 * likeliest_loss + difference * (1.0 - difference));
            let excess = gained - lost - pairs * difference;
            excess * excess <= z * z * variance
        };
        Interval { low: boundary(value, -1.0, is_plausible), high: boundary(value, 1.0, is_plausible) }
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;

    fn of(pairs: &[(f64, f64, usize)]) -> Paired {
        let mut paired = Paired::default();
        for &(base, variant, times) in pairs {
            (0..times).for_each(|_| paired.add(Some(base), Some(variant)));
        }
        paired
    }

    #[test]
    fn pairs_that_never_differ_give_zero_and_still_leave_room_for_a_rare_difference() {
        let same = of(&[(1.0, 1.0, 60), (0.0, 0.0, 40)]).difference(Scale::Rate, Confidence::DEFAULT).unwrap();
        assert_eq!(same.value, 0.0);
        assert!((same.interval.high - 3.8415 / 103.8415).abs() < 1e-5);
        assert!((same.interval.low + same.interval.high).abs() < 1e-9);
    }

    #[test]
    fn a_paired_mean_has_the_interval_of_its_differences() {
        // The differences are 1, 2 and 3, whatever the spread of the values.
        let paired = of(&[(10.0, 11.0, 1), (50.0, 52.0, 1), (30.0, 33.0, 1)]);
        let Estimate { value, interval } = paired.difference(Scale::Mean, Confidence::DEFAULT).unwrap();
        assert!((value - 2.0).abs() < 1e-9 && (interval.half_width() - 4.303 / 3.0_f64.sqrt()).abs() < 1e-3);
    }

    #[test]
    fn intervals_of_paired_rates_cover_95_in_100_even_with_values_missing() {
        let mut dice = rand_pcg::Pcg32::new(1, 1);
        let mut chance = || f64::from(dice.next_u32()) / f64::from(u32::MAX);
        for missing in [0.0, 0.3] {
            let mut covered = [0, 0];
            for _ in 0..1000 {
                let mut paired = Paired::default();
                for _ in 0..300 {
                    let shared = chance();
                    let own = if chance() < 0.2 { chance() } else { shared };
                    let mut seen = |holds: bool| (chance() >= missing).then_some(f64::from(u8::from(holds)));
                    paired.add(seen(shared < 0.4), seen(own < 0.5));
                }
                covered[0] +=
                    i32::from(paired.difference(Scale::Rate, Confidence::DEFAULT).unwrap().interval.contains(0.1));
                covered[1] += i32::from(paired.mean_rate().interval.contains(0.45));
            }
            assert!(covered.iter().all(|count| (925..=975).contains(count)), "{covered:?}");
        }
    }
}
