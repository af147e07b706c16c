//! Fair costs, fitted on battles between random armies and checked on fresh ones. See [`Pricing`].
//!
//! The log odds of a win are taken to be a sum: so much for each unit that an army has more than its
//! foe, and so much for the set-up. A price is a species' share of that.

#[cfg(test)]
mod calibration;
mod draft;
mod fit;
mod model;
mod result;

pub(super) use self::draft::DraftJob;
use self::draft::{DraftPool, DraftResult};
use self::model::Model;
pub use self::result::{Check, Interaction, Price, PriceList, PricingResult, Relation};
use super::builder::{Study, study_methods};
use super::practice::Seeds;
use super::{Error, Options, Runner, SampleBattle, shared_setters};
use crate::stats::{Confidence, Estimate};
use crate::{Blueprint, Fault, Scenario};

/// Armies of equal cost say nothing of what a point of cost is worth, so each alliance in turn gets less.
const BUDGET_SHARES: [[u32; 2]; 3] = [[100, 100], [80, 100], [100, 80]];
/// For the pilot of two separate lists. One may be so much the better that only a far larger army ever beats it.
const WIDE_BUDGET_SHARES: [[u32; 2]; 7] =
    [[100, 100], [70, 100], [100, 70], [45, 100], [100, 45], [25, 100], [100, 25]];

/// Fits a fair cost for each species that a scenario's sides draft. This is `hexfray price`.
///
/// The prices are fitted on 6,000 battles by default, and on at most a million. A pilot before the fit, and the checks
/// after it, fight about as many again.
///
/// ```
/// use hexfray::{Blueprint, study::Pricing};
///
/// let mut blueprint = Blueprint::load("scenarios/draft.ron")?;
/// blueprint.set("sides.*.policy=Brute")?;
/// let report = Pricing::new(&blueprint).battles(300).run()?;
/// for species in &report.species {
///     println!("{} costs {}, and is worth {:.1}", species.name, species.cost, species.price);
/// }
/// assert!(report.to_ron().starts_with("(species:"));
/// # Ok::<(), hexfray::study::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Pricing {
    blueprint: Blueprint,
    options: Options,
}

shared_setters!(Pricing);
study_methods!(Pricing => PricingResult, " If it is cancelled too early for any fit, that is an error.");

impl Study for Pricing {
    type Result = PricingResult;

    fn run_on(&self, runner: &Runner, blueprint: &Blueprint) -> Result<(PricingResult, Vec<SampleBattle>), Error> {
        if self.options.battles > Self::MAX_BATTLES {
            return Err(Fault::new(format!("prices are fitted on at most {} battles", Self::MAX_BATTLES)).into());
        }
        Ok((self.fit(runner, blueprint)?, Vec::new()))
    }
}

impl Pricing {
    pub(crate) const DEFAULT_BATTLES: u64 = 6_000;
    /// Every battle is kept in memory until the fit.
    const MAX_BATTLES: u64 = 1_000_000;

    /// Prices a scenario that has two alliances, of which at least one drafts its army.
    pub fn new(blueprint: &Blueprint) -> Self {
        Self { blueprint: blueprint.clone(), options: Options::new(Self::DEFAULT_BATTLES) }
    }

    fn fit(&self, runner: &Runner, blueprint: &Blueprint) -> Result<PricingResult, Error> {
        let (battles, seed) = (self.options.battles, self.options.seed);
        let pool = DraftPool::new(blueprint)?;
        let costs: Vec<u32> = pool.species.iter().map(|(_, cost)| *cost).collect();
        let (pilot, pairs) = (battles / 4, battles.div_ceil(6));
        let mut lists = vec![(PriceList::Flat, vec![costs.iter().sum::<u32>() / costs.len() as u32; costs.len()])];
        if lists[0].1 != costs {
            lists.push((PriceList::Current, costs.clone()));
        }
        runner.monitor.expect(pilot + battles + pairs * (lists.len() as u64 + 1));

        // What a unit is worth depends on the armies around it, so a pilot first brings those near to fair.
        let model_of =
            |results: &[DraftResult]| Model::new(&pool.species, pool.scenario.compiled_setups().len(), results);
        let shares: &[_] = if pool.has_separate_lists() { &WIDE_BUDGET_SHARES } else { &BUDGET_SHARES };
        let practised = |stage: &str, scenarios: Vec<Scenario>, seeds: Seeds| -> Vec<Scenario> {
            let practise = |(scenario, number)| runner.practised(scenario, &format!("{stage} {number}"), seeds);
            scenarios.iter().zip(1..).map(practise).collect()
        };
        let scenarios = pool.variants(&costs, shares)?;
        let exchanges = scenarios.len() / shares.len();
        runner.practice.plan(scenarios.len() + exchanges * BUDGET_SHARES.len() + lists.len() + 1);
        let first = pool.fight(&practised("pilot", scenarios, Seeds::One), seed, 0..pilot, false, runner);
        let nearer = model_of(&first).and_then(|model| {
            let moved =
                model.tenths().into_iter().zip(&costs).map(|(price, &cost)| price.clamp(cost.div_ceil(2), cost * 2));
            pool.variants(&moved.collect::<Vec<_>>(), &BUDGET_SHARES)
                .ok()
                .filter(|scenarios| pool.sells_all(&scenarios[0]))
        });
        let scenarios = practised("fit", nearer.map_or_else(|| pool.variants(&costs, &BUDGET_SHARES), Ok)?, Seeds::One);
        let mut results = pool.fight(&scenarios, seed, pilot..pilot + battles, false, runner);
        // The pilot is of use if a cancelled run has little else, or if the later battles all went one way.
        let model = model_of(&results).filter(|_| results.len() > first.len()).or_else(|| {
            results.extend(first);
            model_of(&results)
        });
        let model = model.ok_or(Error::NoPriceSignal)?;

        lists.push((PriceList::Fitted, model.tenths()));
        let fresh = pilot + battles..pilot + battles + pairs;
        let check = |(prices, costs): (PriceList, Vec<u32>)| match pool.at(&costs, [100; 2]) {
            Ok(scenario) => {
                let seeds = if matches!(prices, PriceList::Fitted) { Seeds::Several } else { Seeds::One };
                let scenario = runner.practised(&scenario, &format!("{prices:?} prices").to_lowercase(), seeds);
                Check::new(prices, &pool.fight(&[scenario], seed, fresh.clone(), true, runner), costs.len())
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
            joint_interval: price.widened(Confidence::DEFAULT, Confidence::joint(costs.len())).interval,
            rounded: f64::from(tenths) / 10.0,
        };
        Ok(PricingResult {
            name: pool.scenario.name().to_owned(),
            seed,
            battles: results.len() as u64,
            species: pool.species.iter().zip(&model.prices).zip(model.tenths()).map(price).collect(),
            checks: lists.into_iter().map(check).collect(),
            // Armies of one species each differ only in size, and so say nothing of pairs.
            interactions: match pool.has_separate_lists() && costs.len() == 2 {
                true => Vec::new(),
                false => model.interactions(&pool.species, &results),
            },
        })
    }
}
