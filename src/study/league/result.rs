//! A league's tables, and what they clearly show.

use serde::Serialize;

use crate::stats::{Confidence, Estimate, Interval};
use crate::study::armies::Mix;
use crate::study::conclusion::{Conclusion, HasConclusions};

/// What a [`League`](super::League) found. In every win rate, a battle that nobody won is half a win.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct LeagueResult {
    /// The scenario's name.
    pub scenario: String,
    /// The dice that were used.
    pub seed: u64,
    /// The battles of each matchup on each set-up.
    pub battles: u64,
    /// Whether the factions brought their best armies, and not random ones.
    pub best: bool,
    /// How far from even a rate must clearly be, to be judged high or low.
    pub margin: f64,
    /// How many judgements there are. They all hold together, 95 times in 100.
    pub comparisons: usize,
    /// The two sides that the factions take in turn.
    pub sides: [String; 2],
    /// Each faction against all the others, the strongest first.
    pub standings: Vec<Standing>,
    /// Each faction against each other, in the factions' order. So each pair is there twice.
    pub matchups: Vec<FactionMatchup>,
    /// The factions that clearly win more than half, the strongest first.
    pub strong: Vec<String>,
    /// The factions that clearly win less than half, the weakest first.
    pub weak: Vec<String>,
    /// Rings of factions in which each clearly beats the next, and the last beats the first.
    pub cycles: Vec<Vec<String>>,
    /// The set-ups on which a matchup clearly goes otherwise than on the others, the largest effect first.
    pub tilts: Vec<Tilt>,
    /// On each set-up, the win rate of whoever has the first of the `sides`.
    pub first_side: Vec<SetupRate>,
    /// With the best armies: each faction's mix against each other.
    pub mixes: Vec<Mix>,
}

/// How a win rate stands to 50% and the margin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Judgement {
    /// Clearly above.
    High,
    /// Clearly below.
    Low,
    /// Not clearly either.
    Unclear,
}

/// How some battles went. Without any, as after a cancel, the rate is a half and its intervals are from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rate {
    /// How many were fought.
    pub battles: u64,
    /// Those that were won.
    pub wins: u64,
    /// Draws and timeouts.
    pub undecided: u64,
    /// The wins and half of the undecided, as a share of all.
    pub win_rate: f64,
    /// The 95% interval of that share.
    pub interval: Interval,
    /// The same, widened for the number of comparisons.
    pub joint_interval: Interval,
    /// What the joint interval shows.
    pub judgement: Judgement,
}

/// One faction against all the others.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The faction.
    pub faction: String,
    /// How it did.
    #[serde(flatten)]
    pub rate: Rate,
}

/// One faction against another, from both sides.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FactionMatchup {
    /// The faction whose rates these are.
    pub faction: String,
    /// The other.
    pub against: String,
    /// On all set-ups together.
    #[serde(flatten)]
    pub rate: Rate,
    /// On each.
    pub setups: Vec<SetupRate>,
}

/// A win rate on one set-up.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SetupRate {
    /// Its name; none in a scenario without set-ups.
    pub setup: Option<String>,
    /// How the battles on it went.
    #[serde(flatten)]
    pub rate: Rate,
}

/// A set-up that tilts a matchup.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tilt {
    /// The set-up.
    pub setup: String,
    /// The faction that it favours.
    pub faction: String,
    /// The other.
    pub against: String,
    /// The faction's win rate there, less that on the set-ups that tilt less. The interval is a joint one.
    pub difference: Estimate,
}

impl Rate {
    /// None without battles.
    pub(crate) fn estimate(&self) -> Option<Estimate> {
        (self.battles > 0).then_some(Estimate { value: self.win_rate, interval: self.interval })
    }
}

impl LeagueResult {
    /// Each pair of factions once, for the one that comes first in the scenario.
    pub fn pairs(&self) -> impl Iterator<Item = &FactionMatchup> {
        let is_first = |(place, own): &(usize, &FactionMatchup)| {
            self.matchups[..*place].iter().all(|earlier| earlier.faction != own.against)
        };
        self.matchups.iter().enumerate().filter(is_first).map(|(_, own)| own)
    }
}

impl HasConclusions for LeagueResult {
    fn conclusions(&self, confidence: Confidence) -> Vec<Conclusion> {
        let widened = |rate: &Rate| rate.estimate().map(|rate| rate.widened(Confidence::DEFAULT, confidence));
        let standing = |own: &Standing| Conclusion::ahead(own.faction.clone(), ["strong", "weak"], widened(&own.rate));
        let matchup = |FactionMatchup { faction, against, rate, .. }: &FactionMatchup| {
            Conclusion::ahead(format!("Who wins of {faction} and {against}"), [faction, against], widened(rate))
        };
        self.standings.iter().map(standing).chain(self.pairs().map(matchup)).collect()
    }
}
