//! The least that a study keeps of its battles: who won, how long they took, and one metric.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Runner;
use crate::stats::{Estimate, Interval, Sample, Scale, merge_fields};
use crate::{Battle, BattleKey, Metric, Outcome, Scenario, Verdict};

/// Who fights and what is measured, by name, so that a tally can be read without its scenario.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ScoreLabels {
    /// Each with its alliance's place.
    pub sides: Vec<(String, usize)>,
    pub alliances: Vec<String>,
    pub metric: Option<Measure>,
}

/// A metric, apart from any scenario.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Measure {
    /// In words.
    pub name: String,
    pub scale: Scale,
}

impl Measure {
    pub(crate) fn of(metric: &Metric) -> Self {
        Self { name: metric.in_words(), scale: if metric.is_rate() { Scale::Rate } else { Scale::Mean } }
    }
}

impl ScoreLabels {
    pub(crate) fn of(scenario: &Scenario, metric: Option<&Metric>) -> Self {
        let compiled = scenario.compiled(0);
        Self {
            sides: compiled.sides.iter().map(|side| (side.name.clone(), side.alliance.index())).collect(),
            alliances: compiled.alliances.clone(),
            metric: metric.map(Measure::of),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Score {
    pub battles: u64,
    /// By alliance.
    pub wins: Vec<u64>,
    pub draws: u64,
    pub timeouts: u64,
    pub rounds: Sample,
    pub metric: Sample,
}

merge_fields!(Score: battles, wins, draws, timeouts, rounds, metric);

/// How often a side won. It wins when its alliance does.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SideResult {
    /// Its name.
    pub name: String,
    /// The battles that it won.
    pub wins: u64,
    /// Their share of all battles.
    pub win_rate: f64,
    /// The Wilson interval of that share.
    pub interval: Interval,
}

impl SideResult {
    pub(crate) fn estimate(&self) -> Estimate {
        Estimate { value: self.win_rate, interval: self.interval }
    }
}

/// A score, worked out.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct WinRates {
    pub battles: u64,
    pub draws: u64,
    pub timeouts: u64,
    pub mean_rounds: f64,
    pub sides: Vec<SideResult>,
    pub alliances: Vec<SideResult>,
    /// None without a metric, or if no battle gave it a value.
    pub metric: Option<Estimate>,
}

impl Score {
    pub(super) fn new(scenario: &Scenario) -> Self {
        Self { wins: vec![0; scenario.compiled(0).alliances.len()], ..Self::default() }
    }

    /// Fights some of a batch.
    pub(crate) fn of(runner: &Runner, scenario: &Scenario, metric: &Metric, seed: u64, battles: Range<u64>) -> Self {
        let trial = |battle: &mut Battle, score: &mut Self, index| {
            if let Some(outcome) = battle.fight(BattleKey { seed, index }) {
                score.add(outcome, battle.inspect(|view, _| view.measure(metric)));
            }
        };
        runner.tally(battles, &Self::new(scenario), || Battle::quiet(scenario), trial)
    }

    #[inline]
    pub(super) fn add(&mut self, outcome: Outcome, metric: Option<f64>) {
        self.battles += 1;
        match outcome.verdict {
            Verdict::Won(alliance) => self.wins[usize::from(alliance)] += 1,
            Verdict::Draw => self.draws += 1,
            Verdict::Timeout => self.timeouts += 1,
        }
        self.rounds.add(outcome.rounds.into());
        metric.into_iter().for_each(|value| self.metric.add(value));
    }

    pub(crate) fn win_rates(&self, labels: &ScoreLabels) -> WinRates {
        let result = |name: &String, alliance: usize| {
            let wins = self.wins.get(alliance).copied().unwrap_or(0);
            let Estimate { value, interval } = Estimate::rate(wins, self.battles);
            SideResult { name: name.clone(), wins, win_rate: value, interval }
        };
        WinRates {
            battles: self.battles,
            draws: self.draws,
            timeouts: self.timeouts,
            mean_rounds: self.rounds.mean(),
            sides: labels.sides.iter().map(|(name, alliance)| result(name, *alliance)).collect(),
            alliances: labels.alliances.iter().zip(0..).map(|(name, place)| result(name, place)).collect(),
            metric: labels.metric.as_ref().and_then(|metric| self.metric.estimate(metric.scale)),
        }
    }
}

/// The place of the alliance that clearly wins more than any other.
pub(crate) fn favourite(alliances: &[SideResult]) -> Option<usize> {
    let (place, best) = alliances.iter().enumerate().max_by_key(|(_, alliance)| alliance.wins)?;
    // Among the battles that one of the two won, its share must be clearly over half.
    let is_behind =
        |other: &SideResult| Estimate::rate(best.wins, best.wins.saturating_add(other.wins)).interval.low > 0.5;
    alliances.iter().enumerate().all(|(other, alliance)| other == place || is_behind(alliance)).then_some(place)
}
