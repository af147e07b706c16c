//! Fair costs, fitted on battles between random armies and checked on fresh ones.
//!
//! The log odds of a win are taken to be a sum: so much for each unit that an army has more than its
//! foe, and so much for the set-up. A price is a species' share of that.

mod fit;
mod market;

use std::cmp::Ordering;

use serde::Serialize;

use self::fit::{Fit, Observation};
use self::market::{Bout, Market};
use crate::document::{Fault, Faults};
use crate::scenario::Blueprint;
use crate::stats::{Confidence, Estimate, Interval};
use crate::study::Runner;

/// Armies of equal cost say nothing of what a point of cost is worth, so each alliance in turn gets less.
const BUDGET_SHARES: [[u32; 2]; 3] = [[100, 100], [80, 100], [100, 80]];

/// Fitted prices, and the evidence for them.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Pricing {
    pub name: String,
    pub seed: u64,
    /// Those that the prices are fitted on.
    pub battles: u64,
    pub species: Vec<Price>,
    pub checks: Vec<Check>,
    /// The largest first.
    pub interactions: Vec<Interaction>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Price {
    pub name: String,
    /// As the scenario has it.
    pub cost: f64,
    /// As fitted; the mean of the prices is the mean of the costs.
    pub price: f64,
    pub interval: Interval,
    /// The price as a scenario can hold it: in tenths, and at least one.
    pub rounded: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PriceList {
    Flat,
    Current,
    Fitted,
}

/// How even fresh armies are at one list of prices.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Check {
    pub prices: PriceList,
    /// Why no armies could be drafted at them.
    pub obstacle: Option<String>,
    /// The pairs of armies, each of which fought twice.
    pub pairs: u64,
    /// How often both battles had one winner, where both had any. For even armies it is a half.
    pub same_winner: Option<Estimate>,
    /// By species: how often the army with more of it won a decided battle.
    pub more_wins: Vec<Option<Estimate>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Relation {
    /// The two are in one army.
    Together,
    /// The first fights the second.
    Counters,
}

/// What no single price can express.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Interaction {
    pub relation: Relation,
    pub species: [String; 2],
    /// The cost that each such pair of units is worth beyond their prices. The intervals are 95% for all pairs together.
    pub worth: Estimate,
}

/// A fit whose first weights are those of the species.
struct Model {
    fit: Fit,
    observations: Vec<Observation>,
    prices: Vec<Estimate>,
    /// The cost that one of log odds is worth.
    rate: f64,
}

impl Pricing {
    pub(crate) const DEFAULT_BATTLES: u64 = 6_000;
    /// Each battle is kept until the fit.
    pub(crate) const MAX_BATTLES: u64 = 1_000_000;

    pub(crate) fn fit(blueprint: &Blueprint, battles: u64, seed: u64, runner: &Runner) -> Result<Self, Faults> {
        let market = Market::new(blueprint)?;
        let costs: Vec<u32> = market.species.iter().map(|(_, cost)| *cost).collect();
        let (pilot, pairs) = (battles / 4, battles.div_ceil(6));
        let mut lists = vec![(PriceList::Flat, vec![costs.iter().sum::<u32>() / costs.len() as u32; costs.len()])];
        if lists[0].1 != costs {
            lists.push((PriceList::Current, costs.clone()));
        }
        runner.monitor.expect(pilot + battles + pairs * (lists.len() as u64 + 1));

        // What a unit is worth depends on the armies around it, so a pilot first brings those near to fair.
        let scenarios =
            |costs: &[u32]| BUDGET_SHARES.iter().map(|&shares| market.at(costs, shares)).collect::<Result<Vec<_>, _>>();
        let as_written = scenarios(&costs)?;
        let mut bouts = market.fight(&as_written, seed, 0..pilot, false, runner);
        let nearer = Model::new(&market, &bouts).and_then(|model| {
            let moved =
                model.tenths().into_iter().zip(&costs).map(|(price, &cost)| price.clamp(cost.div_ceil(2), cost * 2));
            scenarios(&moved.collect::<Vec<_>>()).ok().filter(|scenarios| market.sells_all(&scenarios[0]))
        });
        let main = market.fight(&nearer.unwrap_or(as_written), seed, pilot..pilot + battles, false, runner);
        // Only after Ctrl-C can the pilot be the larger.
        if main.len() > bouts.len() {
            bouts = main;
        }
        let model = Model::new(&market, &bouts).ok_or_else(|| {
            Fault::new("the battles do not show that a larger army wins more")
                .hint("fight more with -n, and see with `hexfray sim` that the drafted units decide the battles")
        })?;

        lists.push((PriceList::Fitted, model.tenths()));
        let fresh = pilot + battles..pilot + battles + pairs;
        let check = |(prices, costs): (PriceList, Vec<u32>)| match market.at(&costs, [100; 2]) {
            Ok(scenario) => {
                Check::new(prices, &market.fight(&[scenario], seed, fresh.clone(), true, runner), costs.len())
            }
            Err(faults) => Check {
                obstacle: faults.all().first().map(|fault| fault.message().to_owned()),
                ..Check::new(prices, &[], costs.len())
            },
        };
        let price = |(((name, cost), price), tenths): ((&(String, u32), &Estimate), u32)| Price {
            name: name.clone(),
            cost: f64::from(*cost) / 10.0,
            price: price.value,
            interval: price.interval,
            rounded: f64::from(tenths) / 10.0,
        };
        Ok(Self {
            name: market.scenario.name().to_owned(),
            seed,
            battles: bouts.len() as u64,
            species: market.species.iter().zip(&model.prices).zip(model.tenths()).map(price).collect(),
            checks: lists.into_iter().map(check).collect(),
            interactions: model.interactions(&market, &bouts),
        })
    }
}

impl Model {
    /// None unless units are clearly worth something, taken together.
    fn new(market: &Market, bouts: &[Bout]) -> Option<Self> {
        let (count, setups) = (market.species.len(), market.scenario.compiled_setups().len());
        let observe = |bout: &Bout| {
            let leads =
                bout.armies[0].iter().zip(&bout.armies[1]).map(|(&own, &other)| f64::from(own) - f64::from(other));
            (leads.chain((0..setups).map(|setup| f64::from(u8::from(setup == bout.setup)))).collect(), bout.result)
        };
        let observations: Vec<Observation> = bouts.iter().map(observe).collect();
        let fit = Fit::new(&observations, count + setups);
        let total: f64 = fit.weights[..count].iter().sum();
        if fit.estimate(total, &vec![1.0; count]).sign() != Ordering::Greater {
            return None;
        }
        let rate = market.species.iter().map(|(_, cost)| f64::from(*cost) / 10.0).sum::<f64>() / total;
        let price = |species: usize| {
            let slope = |other| rate * (f64::from(u8::from(other == species)) - fit.weights[species] / total);
            fit.estimate(rate * fit.weights[species], &(0..count).map(slope).collect::<Vec<_>>())
        };
        Some(Self { prices: (0..count).map(price).collect(), fit, observations, rate })
    }

    fn tenths(&self) -> Vec<u32> {
        self.prices.iter().map(|price| (price.value * 10.0).round().clamp(1.0, 1e7) as u32).collect()
    }

    fn interactions(&self, market: &Market, bouts: &[Bout]) -> Vec<Interaction> {
        let count = market.species.len();
        let together = (0..count).flat_map(|a| (a..count).map(move |b| (Relation::Together, a, b)));
        let against = (0..count).flat_map(|a| (a + 1..count).map(move |b| (Relation::Counters, a, b)));
        let test = |(relation, a, b): (Relation, usize, usize)| {
            let pairs = |bout: &Bout, own: usize| {
                let of = |army: usize, species: usize| f64::from(bout.armies[army][species]);
                match relation {
                    Relation::Together if a == b => of(own, a) * (of(own, a) - 1.0) / 2.0,
                    Relation::Together => of(own, a) * of(own, b),
                    Relation::Counters => of(own, a) * of(1 - own, b),
                }
            };
            let weight =
                self.fit.extra(&self.observations, bouts.iter().map(|bout| pairs(bout, 0) - pairs(bout, 1)))?;
            let is_reversed = relation == Relation::Counters && weight.value < 0.0;
            let (rate, species) = if is_reversed { (-self.rate, [b, a]) } else { (self.rate, [a, b]) };
            let worth = Estimate::weighted_sum([(rate, weight)], Confidence::joint(count * count));
            let species = species.map(|species| market.species[species].0.clone());
            (worth.sign() != Ordering::Equal).then_some(Interaction { relation, species, worth })
        };
        let mut found: Vec<Interaction> = together.chain(against).filter_map(test).collect();
        found.sort_by(|a, b| b.worth.value.abs().total_cmp(&a.worth.value.abs()));
        found
    }
}

impl Check {
    fn new(prices: PriceList, bouts: &[Bout], species: usize) -> Self {
        fn rate(trials: impl Iterator<Item = bool>) -> Option<Estimate> {
            let (successes, trials) =
                trials.fold((0, 0), |(successes, trials), held| (successes + u64::from(held), trials + 1));
            (trials > 0).then(|| Estimate::rate(successes, trials))
        }
        let decided = || bouts.iter().filter(|bout| bout.result != 0.5);
        let more_wins = |species: usize| {
            let leads = decided().map(|bout| (bout.armies[0][species].cmp(&bout.armies[1][species]), bout.result));
            rate(leads.filter(|(lead, _)| lead.is_ne()).map(|(lead, result)| lead.is_gt() == (result == 1.0)))
        };
        Self {
            prices,
            obstacle: None,
            pairs: bouts.len() as u64,
            same_winner: rate(
                decided().filter(|bout| bout.rematch != Some(0.5)).map(|bout| bout.rematch == Some(bout.result)),
            ),
            more_wins: (0..species).map(more_wins).collect(),
        }
    }
}
