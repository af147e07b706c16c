//! The least that a study keeps of its battles: who won, how long they took, and one metric.

use serde::{Deserialize, Serialize};

use super::job::{Assignment, Job, Trial};
use super::limits;
use super::options::Options;
use super::runner::Runner;
use crate::document::Faults;
use crate::scenario::PackedMetric;
use crate::stats::{Confidence, Estimate, Interval, Merge, Sample, Scale, leader, merge_fields};
use crate::{Metric, Outcome, Scenario, Verdict};

/// Who fights and what is measured, by name, so that a tally can be read without its scenario.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ScoreLabels {
    /// Each with its alliance's index.
    pub sides: Vec<(String, usize)>,
    pub alliances: Vec<String>,
    pub metric: Option<Measure>,
}

/// A metric, apart from any scenario.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Measure {
    /// The metric in words, such as "win rate of West".
    pub name: String,
    /// Whether it is a rate or a mean.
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

/// Who won some battles, and what the metric came to in them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WinRates {
    /// How many battles were fought.
    pub battles: u64,
    /// Battles that ended with no winner.
    pub draws: u64,
    /// Battles that ran out of rounds.
    pub timeouts: u64,
    /// The mean length of a battle.
    pub mean_rounds: f64,
    /// By side, in the scenario's order.
    pub sides: Vec<SideResult>,
    /// By alliance. A side without one is its own.
    pub alliances: Vec<SideResult>,
    /// None without a metric, or if no battle gave it a value.
    pub metric: Option<Estimate>,
    /// The metric's values, for intervals at other confidences.
    #[serde(skip)]
    pub(crate) sample: Sample,
}

impl Score {
    pub(super) fn new(scenario: &Scenario, metric: Option<&Metric>) -> Self {
        Self {
            wins: vec![0; scenario.compiled(0).alliances.len()],
            rounds: Sample::within(limits::of_rounds(scenario)),
            metric: metric.map(limits::of_metric).map(Sample::within).unwrap_or_default(),
            ..Self::default()
        }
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
            sample: self.metric,
        }
    }
}

/// Counts the [`Score`] of a scenario.
pub(super) struct ScoreJob<'a> {
    pub scenario: &'a Scenario,
    pub metric: &'a Metric,
}

impl ScoreJob<'_> {
    /// The metric of the battles from `first` on, until it is settled.
    pub(super) fn settle(&self, runner: &Runner, options: &Options, first: u64) -> Sample {
        let (mut sample, scale) = (self.empty().metric, Measure::of(self.metric).scale);
        for stage in options.stages(self.scenario).take_while(|_| !runner.monitor.is_stopped()) {
            runner.monitor.expect(options.precision.map_or(0, |_| stage.end - stage.start));
            sample.merge(&runner.fight(self, options.seed, first + stage.start..first + stage.end).metric);
            if options.is_settled(sample.estimate(scale), stage.end) {
                break;
            }
        }
        sample
    }
}

impl Job for ScoreJob<'_> {
    const NAME: &'static str = "score";
    type Counts = Score;
    type Details = PackedMetric;

    fn scenarios(&self) -> Vec<&Scenario> {
        vec![self.scenario]
    }

    fn empty(&self) -> Score {
        Score::new(self.scenario, Some(self.metric))
    }

    fn play(&self, score: &mut Score, trial: &mut Trial) -> Option<()> {
        trial.fight_all()?;
        score.add(trial.outcomes[0], trial.measure(0, self.metric));
        Some(())
    }

    fn details(&self) -> PackedMetric {
        PackedMetric::of(self.metric)
    }

    fn resume(scenarios: &[Scenario], metric: PackedMetric, assignment: Assignment) -> Result<Vec<u8>, Faults> {
        Ok(assignment.fight(&ScoreJob { scenario: &scenarios[0], metric: &metric.unpack(&scenarios[0])? }))
    }
}

/// The index of the alliance that clearly wins more than any other.
pub(crate) fn favourite(alliances: &[SideResult], confidence: Confidence) -> Option<usize> {
    leader(&alliances.iter().map(|alliance| alliance.wins).collect::<Vec<_>>(), confidence)
}
