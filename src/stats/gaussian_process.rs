//! Smooth functions through noisy measurements, by Gaussian process regression.
//!
//! A function is taken to be a plane, plus a bend along each axis, plus a smaller bend in all at once. How large it is
//! and how sharply it bends are chosen by the likelihood of the measurements.

use super::matrix::{Cholesky, dot};

/// The distances over which a function may bend.
const LENGTHS: [f64; 4] = [0.05, 0.15, 0.5, 1.5];
/// The sizes that a function may have, as multiples of the spread of its measurements.
const SIZES: [f64; 3] = [0.2, 0.7, 2.5];

/// A place along one axis. Numbers are of a size near 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Coordinate {
    Number(f64),
    /// One of some things that have no order.
    Name(usize),
}

/// A value that is known up to a normal error.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Normal {
    pub mean: f64,
    pub deviation: f64,
}

/// Several functions that were measured at the same places.
#[derive(Debug, Default)]
pub(crate) struct Regression {
    places: Vec<Vec<Coordinate>>,
    fits: Vec<Fit>,
}

#[derive(Debug)]
struct Fit {
    /// An index of [`LENGTHS`].
    length: usize,
    variance: f64,
    level: f64,
    factor: Cholesky,
    weights: Vec<f64>,
    log_likelihood: f64,
}

/// How alike a function is at two places.
fn covariance(a: &[Coordinate], b: &[Coordinate], length: f64) -> f64 {
    /// How far apart two names are.
    const NAMES_APART: f64 = 0.5;
    /// Whole numbers have thresholds, so each place has a little that is its own.
    const ROUGHNESS: f64 = 0.001;
    let nearness = |square: f64| if square == 0.0 { 1.0 } else { libm::exp(-square / (2.0 * length * length)) };
    let (mut plane, mut bends, mut squares) = (1.0, 0.0, 0.0);
    for (a, b) in a.iter().zip(b) {
        let (product, distance) = match (a, b) {
            (Coordinate::Number(a), Coordinate::Number(b)) => (a * b, a - b),
            _ if a == b => (NAMES_APART * NAMES_APART, 0.0),
            _ => (0.0, NAMES_APART),
        };
        plane += product;
        bends += nearness(distance * distance);
        squares += distance * distance;
    }
    plane + 0.3 * bends + 0.15 * nearness(squares) + if squares == 0.0 { ROUGHNESS } else { 0.0 }
}

impl Regression {
    /// Each of `functions` has a measurement for each place, with an error above 0.
    pub(crate) fn new(places: Vec<Vec<Coordinate>>, functions: &[Vec<Normal>]) -> Self {
        let triangle = |length: f64| -> Vec<Vec<f64>> {
            let row =
                |(index, a): (usize, &Vec<_>)| places[..=index].iter().map(|b| covariance(a, b, length)).collect();
            places.iter().enumerate().map(row).collect()
        };
        let covariances = LENGTHS.map(triangle);
        let likeliest = |measured: &Vec<Normal>| {
            let fits = covariances.iter().enumerate().flat_map(|(length, covariances)| {
                SIZES.iter().map(move |&size| Fit::new(measured, covariances, length, size))
            });
            fits.max_by(|a, b| a.log_likelihood.total_cmp(&b.log_likelihood))
        };
        Self { fits: functions.iter().filter_map(likeliest).collect(), places }
    }

    /// What each function comes to at a place.
    pub(crate) fn at(&self, place: &[Coordinate]) -> Vec<Normal> {
        let mut shared = [const { None::<Vec<f64>> }; LENGTHS.len()];
        let predict = |fit: &Fit| {
            let length = LENGTHS[fit.length];
            let near = shared[fit.length]
                .get_or_insert_with(|| self.places.iter().map(|known| covariance(known, place, length)).collect());
            let explained = fit.factor.forward(near);
            let left = covariance(place, place, length) - fit.variance * dot(&explained, &explained);
            Normal {
                mean: fit.level + fit.variance * dot(near, &fit.weights),
                deviation: (fit.variance * left).max(0.0).sqrt(),
            }
        };
        self.fits.iter().map(predict).collect()
    }
}

impl Fit {
    fn new(measured: &[Normal], covariances: &[Vec<f64>], length: usize, size: f64) -> Self {
        let precisions: Vec<f64> = measured.iter().map(|own| 1.0 / (own.deviation * own.deviation)).collect();
        let (total, means) = (precisions.iter().sum::<f64>(), measured.iter().map(|own| own.mean).collect::<Vec<_>>());
        let level = dot(&precisions, &means) / total;
        let residuals: Vec<f64> = means.iter().map(|mean| mean - level).collect();
        let spread = residuals.iter().zip(&precisions).map(|(off, precision)| off * off * precision).sum::<f64>();
        let variance = size * size * (spread + 1.0) / total;
        let with_noise = |(index, row): (usize, &Vec<f64>)| {
            let mut row: Vec<f64> = row.iter().map(|covariance| variance * covariance).collect();
            row[index] += 1.0 / precisions[index];
            row
        };
        let factor = Cholesky::new(&covariances.iter().enumerate().map(with_noise).collect::<Vec<_>>());
        let weights = factor.solve(&residuals);
        let log_likelihood = -(dot(&weights, &residuals) + factor.log_determinant()) / 2.0;
        Self { length, variance, level, factor, weights, log_likelihood }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_is_found_between_its_measurements_and_is_in_doubt_far_from_them() {
        let (curve, at) = (|x: f64| x * x - x, |x| vec![Coordinate::Number(x)]);
        let steps = || (-4..=4).map(|step| f64::from(step) / 4.0);
        let measured = steps().map(|x| Normal { mean: curve(x), deviation: 0.01 }).collect();
        let regression = Regression::new(steps().map(at).collect(), &[measured]);
        let [near, far] = [0.4, 4.0].map(|x| regression.at(&at(x))[0]);
        assert!((near.mean - curve(0.4)).abs() < 0.02 && far.deviation > 5.0 * near.deviation, "{near:?} {far:?}");
    }

    #[test]
    fn what_a_name_adds_carries_over_to_a_place_where_it_was_not_tried() {
        let at = |name, x| vec![Coordinate::Name(name), Coordinate::Number(x)];
        let tried = [(0, -1.0), (0, -0.5), (0, 0.0), (0, 0.5), (0, 1.0), (1, -1.0), (1, 0.0), (1, 1.0), (2, 0.0)];
        let measured = tried.map(|(name, x)| Normal { mean: x + [0.0, 1.0, -0.5][name], deviation: 0.01 });
        let regression = Regression::new(tried.map(|(name, x)| at(name, x)).into(), &[measured.into()]);
        assert!(regression.at(&at(2, 0.5))[0].mean.abs() < 0.1);
    }
}
