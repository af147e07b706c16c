//! Logistic regression by Newton's method.

use super::matrix::{Cholesky, add_scaled, diagonal, dot};

const MAX_STEPS: usize = 50;

/// Some trials that had the same terms.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trials<'a> {
    pub terms: &'a [f64],
    /// Their mean result, from 0 to 1.
    pub result: f64,
    pub count: f64,
}

pub(crate) fn chance(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}

/// What one more of each term adds to the log odds, and the information matrix of those weights. Each weight is drawn
/// toward 0 by its ridge, which is one over its variance before any trial.
pub(crate) fn fit<'a>(trials: impl Iterator<Item = Trials<'a>> + Clone, ridges: &[f64]) -> (Vec<f64>, Vec<Vec<f64>>) {
    let (mut weights, mut information) = (vec![0.0; ridges.len()], Vec::new());
    for _ in 0..MAX_STEPS {
        let mut slope: Vec<f64> = weights.iter().zip(ridges).map(|(weight, ridge)| -ridge * weight).collect();
        information = diagonal(ridges.len(), 0.0);
        information.iter_mut().zip(ridges).enumerate().for_each(|(place, (row, ridge))| row[place] = *ridge);
        for Trials { terms, result, count } in trials.clone() {
            let chance = chance(dot(&weights, terms));
            add_scaled(&mut slope, terms, count * (result - chance));
            for (row, term) in information.iter_mut().zip(terms).filter(|(_, term)| **term != 0.0) {
                add_scaled(row, terms, count * chance * (1.0 - chance) * term);
            }
        }
        let step = Cholesky::new(&information).solve(&slope);
        add_scaled(&mut weights, &step, 1.0);
        if dot(&step, &slope) < 1e-12 {
            break;
        }
    }
    (weights, information)
}
