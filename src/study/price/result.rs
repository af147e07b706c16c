//! Fitted prices, and the evidence for them.

use serde::Serialize;

use super::draft::DraftResult;
use crate::stats::{Confidence, Estimate, Interval};
use crate::study::armies::RankedArmy;
use crate::study::conclusion::{Conclusion, HasConclusions};

/// Fitted prices, and the evidence for them.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PricingResult {
    /// The scenario's name.
    pub name: String,
    /// The seed of the battles.
    pub seed: u64,
    /// The battles that the prices are fitted on.
    pub battles: u64,
    /// The price of each species that can be drafted.
    pub species: Vec<Price>,
    /// Each faction, or each side if the two draft from different lists. It is empty if they draft alike.
    pub lists: Vec<Levelled>,
    /// How random armies do against each other, at the current costs and at the fitted prices.
    pub matchups: Vec<PricedMatchup>,
    /// The best army found for each player at the fitted prices, the strongest first.
    pub best_armies: Vec<ChosenArmy>,
    /// Why no best armies could be sought, if none could.
    pub search_obstacle: Option<String>,
    /// How even fresh armies are at flat prices, at the current ones if those differ, and at the fitted ones.
    pub checks: Vec<Check>,
    /// The pairs of species that are clearly worth more or less than their prices, the largest effect first.
    pub interactions: Vec<Interaction>,
}

/// The price of one species.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Price {
    /// The species.
    pub name: String,
    /// The cost that the scenario gives it.
    pub cost: f64,
    /// The fitted price. The mean of the prices is the mean of the costs.
    pub price: f64,
    /// The 95% interval of the price.
    pub interval: Interval,
    /// The same, widened so that those of all the species hold together 95 times in 100.
    pub joint_interval: Interval,
    /// The price times the factor of its [list](PricingResult::lists), as a scenario can hold it: in tenths, and at
    /// least 0.1.
    pub rounded: f64,
}

/// A list of species, whose prices were all moved together to make its matchups even.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Levelled {
    /// The faction, or the side.
    pub name: String,
    /// What its prices were multiplied by. A species of several lists has the mean of their factors.
    pub factor: f64,
}

/// A win rate of random armies, on fresh dice. A battle that nobody won is half a win.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PricedMatchup {
    /// Whose rate it is: a side's, or a faction's from both sides.
    pub side: String,
    /// The other.
    pub against: String,
    /// At the current costs. None if it was not measured.
    pub before: Option<Estimate>,
    /// At the fitted prices. None if it was not measured.
    pub after: Option<Estimate>,
}

/// The best army that was found at the fitted prices, against random armies.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ChosenArmy {
    /// The army, and its win rate on fresh dice.
    #[serde(flatten)]
    pub army: RankedArmy,
    /// The side or faction that it meets.
    pub against: String,
    /// Whether it clearly wins over 75%, and at over three times the odds of its player's random armies.
    pub dominates: bool,
}

/// A list of prices to draft armies at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PriceList {
    /// Every species costs the mean of the costs.
    Flat,
    /// The scenario's own costs.
    Current,
    /// The fitted prices, rounded.
    Fitted,
}

/// How even fresh armies are at one list of prices.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// The list.
    pub prices: PriceList,
    /// Why no armies could be drafted at these prices.
    pub obstacle: Option<String>,
    /// The pairs of armies, each of which fought twice.
    pub pairs: u64,
    /// How often both battles had the same winner, where both had one. For even armies it is a half.
    pub same_winner: Option<Estimate>,
    /// For each species: how often the army with more of it won a decided battle.
    pub more_wins: Vec<Option<Estimate>>,
}

/// How the two species of an [`Interaction`] meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Relation {
    /// The two are in one army.
    Together,
    /// The first fights the second.
    Counters,
}

/// An effect of two species that no single price can express.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Interaction {
    /// How the two meet.
    pub relation: Relation,
    /// The two species, which may be the same.
    pub species: [String; 2],
    /// The cost that each such pair of units is worth beyond their prices. The intervals are 95% for all pairs together.
    pub worth: Estimate,
}

impl HasConclusions for PricingResult {
    fn conclusions(&self, confidence: Confidence) -> Vec<Conclusion> {
        let conclusion = |&Price { ref name, price: value, interval, rounded, .. }: &Price| Conclusion {
            question: format!("the price of {name}"),
            answer: Some(rounded.to_string()),
            allowed: Estimate { value, interval }.widened(Confidence::DEFAULT, confidence).interval,
        };
        self.species.iter().map(conclusion).collect()
    }
}

impl Check {
    pub(super) fn new(prices: PriceList, results: &[DraftResult], species: usize) -> Self {
        fn rate(trials: impl Iterator<Item = bool>) -> Option<Estimate> {
            let (successes, trials) =
                trials.fold((0, 0), |(successes, trials), held| (successes + u64::from(held), trials + 1));
            (trials > 0).then(|| Estimate::rate(successes, trials))
        }
        let decided = || results.iter().filter(|battle| battle.result != 0.5);
        let more_wins = |species: usize| {
            let leads =
                decided().map(|battle| (battle.armies[0][species].cmp(&battle.armies[1][species]), battle.result));
            rate(leads.filter(|(lead, _)| lead.is_ne()).map(|(lead, result)| lead.is_gt() == (result == 1.0)))
        };
        Self {
            prices,
            obstacle: None,
            pairs: results.len() as u64,
            same_winner: rate(
                decided()
                    .filter(|battle| battle.rematch != Some(0.5))
                    .map(|battle| battle.rematch == Some(battle.result)),
            ),
            more_wins: (0..species).map(more_wins).collect(),
        }
    }
}
