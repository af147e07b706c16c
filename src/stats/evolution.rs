//! An evolution strategy, which climbs a function that can only be measured with a great deal of noise.
//!
//! Each pair of probes lies on opposite sides of the present point, in every dimension at once. The caller measures both
//! on the same dice and hands back the difference. The origin is taken to be a fair answer already, so a coordinate
//! leaves it only as far as the evidence pulls.

use rand::Rng;
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};

/// A search that starts at the origin.
#[derive(Clone, Debug)]
pub(crate) struct Evolution {
    seed: u64,
    /// The pairs of all earlier steps.
    pairs_done: u64,
    point: Vec<f64>,
    /// The point after each step.
    trail: Vec<Vec<f64>>,
}

/// The pairs of probes of one step, as plain data.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Probes {
    seed: u64,
    /// The number of the step's first pair, among those of all steps.
    first: u64,
    centre: Vec<f64>,
}

impl Probes {
    pub(crate) fn pair(&self, pair: u64) -> [Vec<f64>; 2] {
        [Evolution::PROBE, -Evolution::PROBE]
            .map(|reach| self.centre.iter().zip(self.direction(pair)).map(|(at, sign)| at + reach * sign).collect())
    }

    fn direction(&self, pair: u64) -> impl Iterator<Item = f64> + use<> {
        let mut coins = Pcg64Mcg::new(mixed(self.seed, self.first + pair).into());
        std::iter::repeat_with(move || if coins.next_u64() >> 63 == 0 { 1.0 } else { -1.0 })
    }
}

impl Evolution {
    /// How far a probe lies from the point, in each dimension.
    const PROBE: f64 = 0.45;
    /// How far a step goes for each standard error of the slope.
    const RATE: f64 = 0.12;
    /// The most standard errors that one step heeds.
    const MAX_EVIDENCE: f64 = 3.0;
    /// The share of the way back to the origin that each step goes.
    const DECAY: f64 = 0.02;
    /// How far noise alone tends to carry a coordinate. One that is this far out is halved in the answer.
    const DRIFT: f64 = 0.35;
    const BOUND: f64 = 3.0;

    pub(crate) fn new(dimensions: usize, seed: u64) -> Self {
        Self { seed, pairs_done: 0, point: vec![0.0; dimensions], trail: Vec::new() }
    }

    /// The probes of the coming step. They depend only on the seed and the earlier steps.
    pub(crate) fn probes(&self) -> Probes {
        Probes { seed: self.seed, first: self.pairs_done, centre: self.point.clone() }
    }

    /// Moves uphill. `differences` has, for each pair in order, the value at its first probe less that at its second.
    pub(crate) fn step(&mut self, differences: &[f64]) {
        let (mut slopes, probes) = (vec![0.0; self.point.len()], self.probes());
        for (difference, pair) in differences.iter().zip(0..) {
            slopes.iter_mut().zip(probes.direction(pair)).for_each(|(slope, sign)| *slope += difference * sign);
        }
        // Slopes are counted in standard errors, so that the scale of the function does not matter.
        let error = differences.iter().map(|difference| difference * difference).sum::<f64>().sqrt();
        for (at, slope) in self.point.iter_mut().zip(slopes).filter(|_| error > 0.0) {
            let evidence = (slope / error).clamp(-Self::MAX_EVIDENCE, Self::MAX_EVIDENCE);
            *at = (*at * (1.0 - Self::DECAY) + Self::RATE * evidence).clamp(-Self::BOUND, Self::BOUND);
        }
        self.pairs_done += differences.len() as u64;
        self.trail.push(self.point.clone());
    }

    /// The answer so far: the mean of the later half of the steps, with what may be mere drift drawn toward the origin.
    pub(crate) fn answer(&self) -> Vec<f64> {
        let late = &self.trail[self.trail.len() / 2..];
        let coordinate = |dimension: usize| {
            let mean = late.iter().map(|point| point[dimension]).sum::<f64>() / late.len().max(1) as f64;
            mean * mean * mean / (mean * mean + Self::DRIFT * Self::DRIFT)
        };
        (0..self.point.len()).map(coordinate).collect()
    }
}

/// A seed of its own for each `stream` of a seed (SplitMix64).
pub(crate) fn mixed(seed: u64, stream: u64) -> u64 {
    let scramble = |mut bits: u64| {
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    };
    scramble(scramble(seed).wrapping_add(stream.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The answer after 64 steps of 64 pairs, where each measurement is a win or a loss with this chance.
    fn climb(seed: u64, chance: impl Fn(&[f64]) -> f64) -> Vec<f64> {
        let (mut search, mut dice) = (Evolution::new(40, seed), Pcg64Mcg::new(seed.into()));
        let mut win = |point: Vec<f64>| f64::from(f64::from(dice.next_u32()) / f64::from(u32::MAX) < chance(&point));
        for _ in 0..64 {
            let pairs = (0..64).map(|pair| search.probes().pair(pair).map(&mut win));
            let differences: Vec<_> = pairs.map(|[first, second]| first - second).collect();
            search.step(&differences);
        }
        search.answer()
    }

    #[test]
    fn wins_and_losses_alone_lead_most_of_the_way_up_a_hill_of_40_dimensions() {
        // Four coordinates matter and start off their best, ten matter and start at it, and the rest do nothing.
        let chance = |point: &[f64]| {
            let off: f64 = point.iter().zip([1.0, -1.0, 1.0, -1.0]).map(|(at, best)| (at - best) * (at - best)).sum();
            0.85 - 0.07 * off - 0.015 * point[4..14].iter().map(|at| at * at).sum::<f64>()
        };
        let (start, top) = (0.85 - 4.0 * 0.07, 0.85);
        for seed in 1..=3 {
            let reached = chance(&climb(seed, chance));
            assert!(reached > start + 0.7 * (top - start), "seed {seed}: {reached}");
        }
    }

    #[test]
    fn noise_alone_leaves_the_answer_near_the_origin_and_no_signal_leaves_it_there() {
        let distance = climb(1, |_| 0.5).iter().map(|at| at.abs()).sum::<f64>() / 40.0;
        assert!(distance > 0.0 && distance < Evolution::PROBE, "{distance}");
        assert_eq!(climb(1, |_| 0.0), [0.0; 40]);
    }
}
