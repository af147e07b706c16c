//! A logistic regression with the errors of its weights. It knows nothing of battles.

use crate::stats::logistic::{self, Trials};
use crate::stats::matrix::{add_scaled, dot, inverse};
use crate::stats::{Estimate, Interval};

/// Keeps the weights finite when some term alone decides every result; it is worth far less than one result.
const RIDGE: f64 = 1e-3;
/// Standard errors to each end of a 95% interval.
const REACH: f64 = 1.959_963_984_540_054;

/// The terms of one trial, and its result from 0 to 1.
pub(super) type Observation = (Vec<f64>, f64);

#[derive(Debug)]
pub(super) struct Fit {
    /// What one more of each term adds to the log odds.
    pub weights: Vec<f64>,
    covariance: Vec<Vec<f64>>,
    /// For each observation: its result less its fitted chance, and the variance at that chance.
    residuals: Vec<(f64, f64)>,
}

impl Fit {
    pub(super) fn new(observations: &[Observation], size: usize) -> Self {
        let trials = observations.iter().map(|(terms, result)| Trials { terms, result: *result, count: 1.0 });
        let (weights, information) = logistic::fit(trials, &vec![RIDGE; size]);
        let residual = |(terms, result): &Observation| {
            let chance = logistic::chance(dot(&weights, terms));
            (result - chance, chance * (1.0 - chance))
        };
        Self { residuals: observations.iter().map(residual).collect(), covariance: inverse(information), weights }
    }

    fn variance_along(&self, direction: &[f64]) -> f64 {
        self.covariance.iter().zip(direction).map(|(row, part)| part * dot(row, direction)).sum()
    }

    /// A function of the weights, from its value and its gradient (the delta method).
    pub(super) fn estimate(&self, value: f64, gradient: &[f64]) -> Estimate {
        Estimate { value, interval: Interval::around(value, REACH * self.variance_along(gradient).sqrt()) }
    }

    /// The weight that one more term would get, in one step from this fit. `values` has it for each
    /// observation. None if the other terms already say all that it does.
    pub(super) fn extra(&self, observations: &[Observation], values: impl Iterator<Item = f64>) -> Option<Estimate> {
        let (mut slope, mut information, mut shared) = (0.0, 0.0, vec![0.0; self.weights.len()]);
        for (((terms, _), (residual, variance)), value) in observations.iter().zip(&self.residuals).zip(values) {
            slope += value * residual;
            information += value * value * variance;
            add_scaled(&mut shared, terms, value * variance);
        }
        let own = information - self.variance_along(&shared);
        (own > 1.0)
            .then(|| Estimate { value: slope / own, interval: Interval::around(slope / own, REACH / own.sqrt()) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A two-by-two table, whose log odds ratio and its variance have closed forms.
    fn table() -> Vec<Observation> {
        let cells = [(0.0, 0.0, 200), (0.0, 1.0, 200), (1.0, 0.0, 100), (1.0, 1.0, 300)];
        cells.into_iter().flat_map(|(term, result, count)| vec![(vec![1.0, term], result); count]).collect()
    }

    #[test]
    fn a_weight_is_the_log_odds_ratio_with_its_known_error() {
        let fit = Fit::new(&table(), 2);
        let error = (2.0 / 200.0 + 1.0 / 100.0 + 1.0 / 300.0_f64).sqrt();
        assert!(fit.weights[0].abs() < 1e-3 && (fit.weights[1] - 3.0_f64.ln()).abs() < 1e-3);
        assert!((fit.estimate(0.0, &[0.0, 1.0]).interval.high - 1.96 * error).abs() < 1e-3);
    }

    #[test]
    fn a_term_that_was_left_out_is_found_and_one_that_is_in_is_not() {
        let (table, term) = (table(), |(terms, _): &Observation| terms[1]);
        let without: Vec<Observation> = table.iter().map(|(_, result)| (vec![1.0], *result)).collect();
        let missing = Fit::new(&without, 1).extra(&without, table.iter().map(term)).unwrap();
        assert!(missing.interval.contains(3.0_f64.ln()) && missing.interval.low > 0.0);
        assert_eq!(Fit::new(&table, 2).extra(&table, table.iter().map(term)), None);
    }
}
