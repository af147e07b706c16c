//! A guess at any army's log odds of a win, from the battles of armies like it: a Gaussian process with a logistic link.
//!
//! A dozen battles say little of one army, but a thousand of a hundred armies say much of them all. The guess only
//! chooses which armies fight next, and is never reported.

use std::collections::BTreeMap;

use crate::scenario::{Army, Market};
use crate::stats::logistic;
use crate::stats::matrix::{dot, inverse};

// The variances, before any battle, of the parts of the log odds.
/// What all armies share.
const LEVEL: f64 = 9.0;
/// The worth of a whole budget of one species.
const SPECIES: f64 = 4.0;
/// The worth of a whole budget that is not spent, around `UNSPENT_MEAN`.
const UNSPENT: f64 = 9.0;
/// What species are worth together, which armies share as far as they are alike.
const BLEND: f64 = 1.5;
/// What is an army's own.
const OWN: f64 = 0.05;

const UNSPENT_MEAN: f64 = -5.0;
/// The distance, in shares of the budget, at which armies begin to be unlike.
const REACH: f64 = 0.4;
const NEWTON_STEPS: usize = 3;

/// An army's battles so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Evidence {
    pub wins: f64,
    pub battles: f64,
}

/// How an army spends the budget.
#[derive(Debug, PartialEq)]
struct Spending {
    /// By offer.
    shares: Vec<f64>,
    unspent: f64,
}

impl Spending {
    fn new(market: &Market, army: &Army) -> Self {
        let share = |(offer, &count): (&crate::scenario::Offer, &u16)| {
            f64::from(offer.cost) * f64::from(count) / f64::from(market.budget)
        };
        let shares: Vec<f64> = market.offers.iter().zip(&army.0).map(share).collect();
        Self { unspent: 1.0 - shares.iter().sum::<f64>(), shares }
    }

    fn prior(&self) -> f64 {
        UNSPENT_MEAN * self.unspent
    }

    fn covariance(&self, other: &Self) -> f64 {
        let distance: f64 = self.shares.iter().zip(&other.shares).map(|(a, b)| (a - b) * (a - b)).sum();
        LEVEL
            + SPECIES * dot(&self.shares, &other.shares)
            + UNSPENT * self.unspent * other.unspent
            + BLEND * libm::exp(-distance / (2.0 * REACH * REACH))
            + if distance == 0.0 { OWN } else { 0.0 }
    }
}

#[derive(Debug)]
pub(super) struct Surrogate<'a> {
    market: &'a Market,
    tried: Vec<Spending>,
    weights: Vec<f64>,
    /// The inverse of the covariances of the tried armies, with their noise.
    precision: Vec<Vec<f64>>,
}

impl<'a> Surrogate<'a> {
    /// Each army must have fought.
    pub(super) fn fit(market: &'a Market, evidence: &BTreeMap<Army, Evidence>) -> Self {
        let tried: Vec<_> = evidence.keys().map(|army| Spending::new(market, army)).collect();
        let kernel: Vec<Vec<f64>> = tried.iter().map(|a| tried.iter().map(|b| a.covariance(b)).collect()).collect();
        let seen = |own: &Evidence| libm::log((own.wins + 0.5) / (own.battles - own.wins + 0.5));
        let mut log_odds: Vec<f64> = evidence.values().map(seen).collect();
        let (mut weights, mut precision) = Default::default();
        for _ in 0..NEWTON_STEPS {
            let (mut noisy, mut targets) = (kernel.clone(), Vec::new());
            for (place, own) in evidence.values().enumerate() {
                // Far from even odds the curve is flat, and a step from there would overshoot.
                let at = log_odds[place].clamp(-5.0, 5.0);
                let chance = logistic::chance(at);
                let slope = chance * (1.0 - chance);
                noisy[place][place] += 1.0 / (own.battles * slope);
                targets.push(at + (own.wins / own.battles - chance) / slope - tried[place].prior());
            }
            precision = inverse(noisy);
            weights = precision.iter().map(|row| dot(row, &targets)).collect::<Vec<_>>();
            log_odds = kernel.iter().zip(&tried).map(|(row, own)| own.prior() + dot(row, &weights)).collect();
        }
        Self { market, tried, weights, precision }
    }

    /// The best `count` of some armies, by their log odds and so many standard deviations of `hope` more.
    pub(super) fn best(&self, armies: impl IntoIterator<Item = Army>, count: usize, hope: f64) -> Vec<Army> {
        /// A deviation costs far more than a mean, so only so many times `count` armies get one.
        const SHORTLIST: usize = 8;
        let guess = |army: Army| {
            let own = Spending::new(self.market, &army);
            let links: Vec<f64> = self.tried.iter().map(|other| own.covariance(other)).collect();
            (own.prior() + dot(&links, &self.weights), own.covariance(&own), links, army)
        };
        let mut guesses: Vec<_> = armies.into_iter().map(guess).collect();
        guesses.sort_by(|a, b| b.0.total_cmp(&a.0));
        if hope > 0.0 {
            guesses.truncate(count * SHORTLIST);
            for (log_odds, variance, links, _) in &mut guesses {
                let known: f64 = self.precision.iter().zip(&*links).map(|(row, link)| link * dot(row, links)).sum();
                *log_odds += hope * (*variance - known).max(0.0).sqrt();
            }
            guesses.sort_by(|a, b| b.0.total_cmp(&a.0));
        }
        guesses.into_iter().take(count).map(|(.., army)| army).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::armies::candidates::tests::market;

    #[test]
    fn an_untried_army_between_good_ones_is_guessed_best_and_a_lucky_one_is_not() {
        let market = market(10, &[(1, 0, 10), (1, 0, 10)]);
        let army = |first: u16| Army(vec![first, 10 - first]);
        let results = [(0, 10, 100), (1, 2, 2), (2, 35, 100), (4, 70, 100), (6, 70, 100), (8, 35, 100), (10, 10, 100)];
        let evidence = results.map(|(first, wins, battles): (u16, u8, u8)| {
            (army(first), Evidence { wins: wins.into(), battles: battles.into() })
        });
        assert_eq!(Surrogate::fit(&market, &evidence.into()).best((0..=10).map(army), 1, 0.0), [army(5)]);
    }
}
