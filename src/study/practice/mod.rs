//! Sides learn a scenario by playing it. See [`Practice`].

mod assess;
mod factors;
mod pairs;
mod training;

use serde::Serialize;

use self::assess::Check;
pub(super) use self::assess::Seeds;
pub(super) use self::pairs::{JudgeJob, ProbeJob};
pub(super) use self::training::Training;
use super::builder::{Study, study_methods};
use super::conclusion::{Conclusion, HasConclusions};
use super::error::Error;
use super::options::{Options, shared_setters};
use super::plan::side_named;
use super::practised::{Practised, PractisedSide};
use super::runner::Runner;
use super::sample::SampleBattle;
use crate::scenario::Lessons;
use crate::stats::Confidence;
use crate::{Blueprint, Scenario};

/// Has the sides learn a scenario, and measures what each gained; on 2,000 battles by default. This is
/// `hexfray practice`.
///
/// Any other study practises for itself after its `practice()`, and learns the same as this does.
///
/// ```
/// use hexfray::{Blueprint, study::{Batch, Practice}};
///
/// let blueprint = Blueprint::load("scenarios/bench_4v4.ron")?;
/// let report = Practice::new(&blueprint).practice_battles(40).practice_runs(1).battles(10).run()?;
/// for side in &report.practised.sides {
///     println!("{} gains {:+.2}", side.name, side.gain.value);
/// }
/// assert_eq!(Batch::new(&report.practised_scenario()).battles(10).run().battles, 10);
/// # Ok::<(), hexfray::study::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Practice {
    blueprint: Blueprint,
    options: Options,
    /// Empty for every side.
    sides: Vec<String>,
}

shared_setters!(Practice);
study_methods!(Practice => PracticeResult, " Half a practice has not been judged, so cancelling gives [`Error::Cancelled`].");

/// What a [`Practice`] taught.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PracticeResult {
    /// The scenario's name.
    pub scenario: String,
    /// The dice that the gains were measured on.
    pub seed: u64,
    /// What came of it.
    #[serde(flatten)]
    pub practised: Practised,
    #[serde(skip)]
    unpractised: Scenario,
    #[serde(skip)]
    lessons: Lessons,
}

impl Practice {
    /// A practice of this blueprint.
    pub fn new(blueprint: &Blueprint) -> Self {
        Self { blueprint: blueprint.clone(), options: Options::new(2_000), sides: Vec::new() }
    }

    /// Has only this side learn, against the others as they are. Each call adds one.
    pub fn side(mut self, name: impl Into<String>) -> Self {
        self.sides.push(name.into());
        self
    }
}

impl Study for Practice {
    type Result = PracticeResult;

    fn run_on(&self, runner: &Runner, blueprint: &Blueprint) -> Result<(PracticeResult, Vec<SampleBattle>), Error> {
        let (scenario, &Options { seed, battles, practice, .. }) = (blueprint.build()?, &self.options);
        let sides = self.sides.iter().map(|name| side_named(&scenario, name)).collect::<Result<Vec<_>, _>>()?;
        let wanted = |side| sides.is_empty() || sides.contains(&side);
        let training = Training::new(runner, &scenario, &runner.own_policies, wanted);
        let outcome = runner.practise(&training, practice.runs, Some(Check { seed, battles }));
        let (lessons, practised) = outcome.ok_or(Error::Cancelled)?;
        let variants = [("before practice", scenario.clone()), ("after practice", scenario.with_lessons(&lessons))];
        let samples = variants
            .into_iter()
            .filter(|_| !lessons.is_empty())
            .map(|(label, variant)| SampleBattle::new(&self.options, variant, 0, battles).labelled(label))
            .collect();
        let name = scenario.name().to_owned();
        Ok((PracticeResult { scenario: name, seed, practised, unpractised: scenario, lessons }, samples))
    }
}

impl HasConclusions for PracticeResult {
    fn conclusions(&self, confidence: Confidence) -> Vec<Conclusion> {
        let conclusion = |side: &PractisedSide| {
            let question = format!("what practice does to the win rate of {}", side.name);
            Conclusion::direction(question, side.gain.widened(Confidence::DEFAULT, confidence).sign())
        };
        self.practised.sides.iter().map(conclusion).collect()
    }
}

impl PracticeResult {
    /// The scenario with what its sides learned, to study, watch or play.
    pub fn practised_scenario(&self) -> Scenario {
        self.unpractised.with_lessons(&self.lessons)
    }

    /// A scenario file that adds what was learned to the file that was practised. `include` is the path of that
    /// file, from the folder of the new one. The blueprint's overrides are not in it.
    pub fn to_ron(&self, include: &str) -> String {
        self.unpractised.lessons_as_file(&self.lessons, include)
    }
}
