//! Prices and interactions, from a regression of results on armies.

use std::cmp::Ordering;

use super::draft::DraftResult;
use super::fit::{Fit, Observation};
use super::result::{Interaction, Relation};
use crate::stats::{Confidence, Estimate};

/// A fit whose first weights are those of the species.
pub(super) struct Model {
    fit: Fit,
    observations: Vec<Observation>,
    pub prices: Vec<Estimate>,
    /// The cost that is worth one unit of log odds.
    pub rate: f64,
}

impl Model {
    /// None unless the species, taken together, clearly add to the chance of winning.
    pub(super) fn new(offers: &[(String, u32)], setups: usize, results: &[DraftResult]) -> Option<Self> {
        let count = offers.len();
        // Half a win and half a defeat for each term, spread over all the battles. Without them, a larger army that
        // always wins would have an endless weight, and so an endless error.
        let doubt = (count + setups) as f64 / (results.len() + count + setups) as f64;
        let observe = |battle: &DraftResult| {
            let leads =
                battle.armies[0].iter().zip(&battle.armies[1]).map(|(&own, &other)| f64::from(own) - f64::from(other));
            (
                leads.chain((0..setups).map(|setup| f64::from(u8::from(setup == battle.setup)))).collect(),
                battle.result + doubt * (0.5 - battle.result),
            )
        };
        let observations: Vec<Observation> = results.iter().map(observe).collect();
        let fit = Fit::new(&observations, count + setups);
        let total: f64 = fit.weights[..count].iter().sum();
        if fit.estimate(total, &vec![1.0; count]).sign() != Ordering::Greater {
            return None;
        }
        let rate = offers.iter().map(|(_, cost)| f64::from(*cost) / 10.0).sum::<f64>() / total;
        let price = |species: usize| {
            let slope = |other| rate * (f64::from(u8::from(other == species)) - fit.weights[species] / total);
            fit.estimate(rate * fit.weights[species], &(0..count).map(slope).collect::<Vec<_>>())
        };
        Some(Self { prices: (0..count).map(price).collect(), fit, observations, rate })
    }

    pub(super) fn tenths(&self) -> Vec<u32> {
        self.prices.iter().map(|price| Self::in_tenths(price.value)).collect()
    }

    /// A price as a scenario can hold it.
    pub(super) fn in_tenths(price: f64) -> u32 {
        (price * 10.0).round().clamp(1.0, 1e7) as u32
    }

    pub(super) fn interactions(&self, offers: &[(String, u32)], results: &[DraftResult]) -> Vec<Interaction> {
        let (count, joint) = (offers.len(), Confidence::joint(offers.len() * offers.len()));
        let together = (0..count).flat_map(|a| (a..count).map(move |b| (Relation::Together, a, b)));
        let against = (0..count).flat_map(|a| (a + 1..count).map(move |b| (Relation::Counters, a, b)));
        let test = |(relation, a, b): (Relation, usize, usize)| {
            let pairs = |battle: &DraftResult, own: usize| {
                let of = |army: usize, species: usize| f64::from(battle.armies[army][species]);
                match relation {
                    Relation::Together if a == b => of(own, a) * (of(own, a) - 1.0) / 2.0,
                    Relation::Together => of(own, a) * of(own, b),
                    Relation::Counters => of(own, a) * of(1 - own, b),
                }
            };
            let weight =
                self.fit.extra(&self.observations, results.iter().map(|battle| pairs(battle, 0) - pairs(battle, 1)))?;
            let is_reversed = relation == Relation::Counters && weight.value < 0.0;
            let (rate, species) = if is_reversed { (-self.rate, [b, a]) } else { (self.rate, [a, b]) };
            let worth = Estimate::weighted_sum([(rate, weight)]).widened(Confidence::DEFAULT, joint);
            let species = species.map(|species| offers[species].0.clone());
            (worth.sign() != Ordering::Equal).then_some(Interaction { relation, species, worth })
        };
        let mut found: Vec<Interaction> = together.chain(against).filter_map(test).collect();
        found.sort_by(|a, b| b.worth.value.abs().total_cmp(&a.worth.value.abs()));
        found
    }
}
