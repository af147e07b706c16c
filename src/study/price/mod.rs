//! Fair costs, fitted on battles between random armies and checked on fresh ones. See [`Pricing`].
//!
//! The log odds of a win are taken to be a sum: so much for each unit that an army has more than its
//! foe, and so much for the set-up. A price is a species' share of that.

mod best;
#[cfg(test)]
mod calibration;
mod draft;
mod fit;
mod level;
mod model;
mod pool;
mod result;

use self::best::choosers;
pub(super) use self::draft::DraftJob;
use self::draft::DraftResult;
use self::level::{Leveller, MAX_STEPS};
use self::model::Model;
use self::pool::DraftPool;
pub use self::result::{
    Check, ChosenArmy, Interaction, Levelled, Price, PriceList, PricedMatchup, PricingResult, Relation,
};
use super::armies::{Effort, Search};
use super::builder::{Study, study_methods};
use super::matchup::Matchup;
use super::practice::Seeds;
use super::{Error, Options, Runner, SampleBattle, shared_setters};
use crate::stats::evolution::mixed;
use crate::stats::{Confidence, Estimate};
use crate::{Blueprint, Fault, Scenario};

/// Armies of equal cost say nothing of what a point of cost is worth, so each alliance in turn gets less.
const BUDGET_SHARES: [[u32; 2]; 3] = [[100, 100], [80, 100], [100, 80]];
/// For the pilot of different lists. One may be so much the better that only a far larger army ever beats it.
const WIDE_BUDGET_SHARES: [[u32; 2]; 7] =
    [[100, 100], [70, 100], [100, 70], [45, 100], [100, 45], [25, 100], [100, 25]];
/// Flat, current and fitted.
const PRICE_LISTS: usize = 3;

// The steps after the fit have dice of their own, made from the seed and these.
const LEVEL_DICE: u64 = 1;
const MATCHUP_DICE: u64 = 2;
const BEST_DICE: u64 = 3;

/// Fits a fair cost for each species that a scenario's sides draft. This is `hexfray price`.
///
/// The prices are fitted on 6,000 battles by default, and on at most a million. A pilot before the fit, and the checks
/// after it, fight about one and a half times as many more, and different lists or factions take more still.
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
    /// Empty for the default.
    factions: Vec<String>,
    search_battles: Option<u64>,
}

shared_setters!(Pricing);
study_methods!(Pricing => PricingResult, " If it is cancelled too early for any fit, that is an error.");

impl Study for Pricing {
    type Result = PricingResult;

    fn run_on(&self, runner: &Runner, blueprint: &Blueprint) -> Result<(PricingResult, Vec<SampleBattle>), Error> {
        if self.options.battles > Self::MAX_BATTLES {
            return Err(Fault::new(format!("prices are fitted on at most {} battles", Self::MAX_BATTLES)).into());
        }
        if self.search_battles.is_some_and(|battles| battles > Self::MAX_BATTLES) {
            return Err(Fault::new(format!("a search here takes at most {} battles", Self::MAX_BATTLES)).into());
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
        Self {
            blueprint: blueprint.clone(),
            options: Options::new(Self::DEFAULT_BATTLES),
            factions: Vec::new(),
            search_battles: None,
        }
    }

    /// Prices these factions, which meet in pairs. By default all do if the sides draft from different factions, and
    /// otherwise the sides meet as they are written.
    pub fn factions(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.factions.extend(names.into_iter().map(Into::into));
        self
    }

    /// Sets the battles of each search for the best army at the fitted prices: by default, a quarter of those of the
    /// fit. With 0 there is no search.
    pub fn search_battles(mut self, battles: u64) -> Self {
        self.search_battles = Some(battles);
        self
    }

    /// The model, and the battles that it rests on.
    fn model(&self, runner: &Runner, pool: &DraftPool, costs: &[u32]) -> Result<(Model, Vec<DraftResult>), Error> {
        let (battles, seed, pilot) = (self.options.battles, self.options.seed, self.options.battles / 4);
        let model_of =
            |results: &[DraftResult]| Model::new(&pool.species, pool.scenario.compiled_setups().len(), results);
        let shares: &[_] = if pool.lists.is_empty() { &BUDGET_SHARES } else { &WIDE_BUDGET_SHARES };
        let practised = |stage: &str, scenarios: Vec<Scenario>| -> Vec<Scenario> {
            let practise = |(scenario, number)| runner.practised(scenario, &format!("{stage} {number}"), Seeds::One);
            scenarios.iter().zip(1..).map(practise).collect()
        };
        let scenarios = pool.variants(costs, shares)?;
        let (seatings, steps) = (scenarios.len() / shares.len(), if pool.lists.is_empty() { 0 } else { MAX_STEPS });
        runner.practice.plan(seatings * (shares.len() + BUDGET_SHARES.len() + steps + PRICE_LISTS));

        // What a unit is worth depends on the armies around it, so a pilot first brings those near to fair.
        let first = pool.fight(&practised("pilot", scenarios), seed, 0..pilot, false, runner);
        let nearer = model_of(&first).and_then(|model| {
            let moved =
                model.tenths().into_iter().zip(costs).map(|(price, &cost)| price.clamp(cost.div_ceil(2), cost * 2));
            pool.variants(&moved.collect::<Vec<_>>(), &BUDGET_SHARES).ok().filter(|scenarios| pool.sells_all(scenarios))
        });
        let scenarios = practised("fit", nearer.map_or_else(|| pool.variants(costs, &BUDGET_SHARES), Ok)?);
        let mut results = pool.fight(&scenarios, seed, pilot..pilot + battles, false, runner);
        // The pilot is of use if a cancelled run has little else, or if the later battles all went one way.
        let model = model_of(&results).filter(|_| results.len() > first.len()).or_else(|| {
            results.extend(first);
            model_of(&results)
        });
        Ok((model.ok_or(Error::NoPriceSignal)?, results))
    }

    /// The best army of each player who chooses. `after` has each matchup's win rate with random armies.
    fn best_armies(
        &self,
        runner: &Runner,
        fixtures: &[Matchup],
        after: &[PricedMatchup],
    ) -> Result<Vec<ChosenArmy>, Fault> {
        let effort = Effort { battles: self.search_battles.unwrap_or(self.options.battles.div_ceil(4)), rounds: 1 };
        let (fresh, mut armies) = (self.options.battles.div_ceil(10), Vec::new());
        let fixtures = if effort.battles == 0 { &[] } else { fixtures };
        let players = fixtures.iter().map(choosers).collect::<Result<Vec<_>, _>>()?;
        runner.monitor.expect((effort.battles + fresh) * players.iter().flatten().count() as u64);
        for ((matchup, players), random) in fixtures.iter().zip(players).zip(after) {
            let search = Search::new(runner, matchup, mixed(self.options.seed, BEST_DICE), effort)?;
            armies.extend(players.into_iter().filter_map(|player| search.chosen(player, random.after, fresh)));
        }
        armies.sort_by(|a, b| b.army.win_rate.unwrap_or(-1.0).total_cmp(&a.army.win_rate.unwrap_or(-1.0)));
        Ok(armies)
    }

    fn fit(&self, runner: &Runner, blueprint: &Blueprint) -> Result<PricingResult, Error> {
        let (battles, seed) = (self.options.battles, self.options.seed);
        let pool = DraftPool::new(blueprint, &self.factions)?;
        let costs: Vec<u32> = pool.species.iter().map(|(_, cost)| *cost).collect();
        let (fitted_on, pairs) = (battles / 4 + battles, battles.div_ceil(6));
        let mut lists = vec![(PriceList::Flat, vec![costs.iter().sum::<u32>() / costs.len() as u32; costs.len()])];
        if lists[0].1 != costs {
            lists.push((PriceList::Current, costs.clone()));
        }
        let (current, meetings) = (lists.len() - 1, pool.fixtures(&costs)?);
        runner.monitor.expect(fitted_on + pairs * (lists.len() + 1 + 2 * meetings.len()) as u64);

        let (model, results) = self.model(runner, &pool, &costs)?;
        let leveller = Leveller { runner, pool: &pool, model: &model, seed: mixed(seed, LEVEL_DICE), battles: pairs };
        let factors = leveller.factors();
        let fitted = leveller.tenths(&factors);
        lists.push((PriceList::Fitted, fitted.clone()));

        let (mut checks, mut fixtures) = (Vec::new(), Vec::new());
        for (prices, costs) in lists {
            let (label, own) = (format!("{prices:?} prices").to_lowercase(), pool.fixtures(&costs));
            let obstacle = own.as_ref().err().and_then(|faults| Some(faults.all().first()?.message().to_owned()));
            let practised = |(place, matchup): (usize, Matchup)| {
                let is_main = prices == PriceList::Fitted && place == 0;
                matchup.practised(runner, &label, if is_main { Seeds::Several } else { Seeds::One })
            };
            let own: Vec<_> = own.into_iter().flatten().enumerate().map(practised).collect();
            let scenarios: Vec<_> = own.iter().flat_map(|own| &own.seatings).map(|own| own.scenario.clone()).collect();
            let fresh = fitted_on..fitted_on + if own.is_empty() { 0 } else { pairs };
            let results = pool.fight(&scenarios, seed, fresh, true, runner);
            checks.push(Check { obstacle, ..Check::new(prices, &results, costs.len()) });
            fixtures.push(own);
        }
        let (before, after) = (&fixtures[current], &fixtures[current + 1]);
        let matchup = |(place, Matchup { names: [side, against], .. }): (usize, Matchup)| {
            let [before, after] = [before, after]
                .map(|own| runner.random_armies(own.get(place)?, pairs, mixed(seed, MATCHUP_DICE)).measured());
            PricedMatchup { side, against, before, after }
        };
        let matchups: Vec<_> = meetings.into_iter().enumerate().map(matchup).collect();
        let best = self.best_armies(runner, after, &matchups);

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
            species: pool.species.iter().zip(&model.prices).zip(fitted).map(price).collect(),
            lists: pool
                .lists
                .iter()
                .zip(factors)
                .map(|(list, factor)| Levelled { name: list.name.clone(), factor })
                .collect(),
            checks,
            matchups,
            search_obstacle: best.as_ref().err().map(|fault| fault.message().to_owned()),
            best_armies: best.unwrap_or_default(),
            // Armies of one species each differ only in size, and so say nothing of pairs.
            interactions: match !pool.lists.is_empty() && pool.lists.iter().all(|list| list.species.len() == 1) {
                true => Vec::new(),
                false => model.interactions(&pool.species, &results),
            },
        })
    }
}
