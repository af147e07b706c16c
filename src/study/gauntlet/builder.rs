//! A gauntlet that has been read, and is ready to run.

use std::path::{Path, PathBuf};

use super::course::Course;
use super::result::GauntletResult;
use super::{file, run};
use crate::document::Loader;
use crate::study::builder::{report, report_across};
use crate::study::{AcrossPolicies, Choice, Error, Options, Report, Runner, SampleBattle, shared_setters};
use crate::{Faults, Files, SideId};

/// Takes one party through a series of battles, 2,000 times by default. This is `hexfray gauntlet`.
///
/// Wounds, energy and items carry over from each battle to the next. A trial, for [`Self::on_progress`], is one run.
///
/// ```
/// use hexfray::study::Gauntlet;
///
/// let gauntlet = Gauntlet::load_with("scenarios/gauntlets/barrow.ron", &["sides.*.policy=Brute"])?;
/// let report = gauntlet.runs(20).run()?;
/// for battle in &report.battles {
///     println!("{}: reached in {} runs", battle.name, battle.reached);
/// }
/// assert_eq!(report.battles[0].reached, 20);
/// # Ok::<(), hexfray::study::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Gauntlet {
    pub(super) course: Course,
    pub(super) options: Options,
    origin: Origin,
}

/// Where a gauntlet came from, so that it can be read again with more overrides.
#[derive(Clone, Debug)]
struct Origin {
    /// None for the disk.
    files: Option<Files>,
    path: PathBuf,
    /// Each override, after the place that its faults name.
    settings: Vec<(String, String)>,
}

impl Origin {
    fn with(mut self, place: &str, settings: &[impl AsRef<str>]) -> Self {
        self.settings.extend(settings.iter().map(|setting| (place.to_owned(), setting.as_ref().to_owned())));
        self
    }

    fn read(&self) -> Result<Course, Faults> {
        let settings: Vec<_> =
            self.settings.iter().map(|(place, setting)| (place.as_str(), setting.as_str())).collect();
        file::load(self.files.as_ref().map_or_else(Loader::disk, Loader::memory), &self.path, &settings)
    }
}

shared_setters!(Gauntlet, without battles);

impl Gauntlet {
    /// Reads a gauntlet file, and the scenarios that it names.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Faults> {
        Self::load_with(path, &[])
    }

    /// As [`Self::load`], with overrides of the form `PATH=VALUE` for every battle's scenario.
    pub fn load_with(path: impl AsRef<Path>, settings: &[&str]) -> Result<Self, Faults> {
        Self::load_from(path.as_ref(), "set", settings)
    }

    /// As [`Self::load_with`]; a fault in a setting names `origin` as its place.
    pub(crate) fn load_from(path: &Path, origin: &str, settings: &[impl AsRef<str>]) -> Result<Self, Faults> {
        Self::read(None, path, origin, settings)
    }

    /// As [`Self::load_with`], but every file comes from `files`, and never from the disk.
    pub fn load_from_files(files: &Files, path: impl AsRef<Path>, settings: &[&str]) -> Result<Self, Faults> {
        Self::read(Some(files.clone()), path.as_ref(), "set", settings)
    }

    fn read(files: Option<Files>, path: &Path, place: &str, settings: &[impl AsRef<str>]) -> Result<Self, Faults> {
        let origin = Origin { files, path: path.to_owned(), settings: Vec::new() }.with(place, settings);
        Ok(Self { course: origin.read()?, options: Options::new(2_000), origin })
    }

    /// The same gauntlet, read again with more overrides of the form `PATH=VALUE`.
    pub fn with(&self, settings: &[impl AsRef<str>]) -> Result<Self, Faults> {
        let origin = self.origin.clone().with(&self.options.origin("with"), settings);
        Ok(Self { course: origin.read()?, options: self.options.clone(), origin })
    }

    /// Every file that the gauntlet is made of: its own, and those of each battle's scenario.
    pub fn files_read(&self) -> &Files {
        &self.course.files
    }

    /// What reading its scenarios passed over on purpose, each thing once.
    pub fn skipped(&self) -> Vec<String> {
        let mut seen = std::collections::BTreeSet::new();
        let notes = self.course.fights().flat_map(|fight| fight.scenario.skipped());
        notes.filter(|note| seen.insert(note.clone())).collect()
    }

    /// The side of this name, for [`Self::policy`]; `None` unless every battle lists it in the same position.
    pub fn side(&self, name: &str) -> Option<SideId> {
        let mut sides = self.course.fights().map(|fight| fight.scenario.side(name));
        let first = sides.next()?;
        first.filter(|_| sides.all(|side| side == first))
    }

    /// Takes the party through the gauntlet so many times.
    pub fn runs(mut self, runs: u64) -> Self {
        self.options.battles = runs.min(Options::MAX_BATTLES);
        self
    }

    /// Fights the battles.
    pub fn run(&self) -> Result<Report<GauntletResult>, Error> {
        report(&self.options, |runner| self.run_on(runner, &self.course))
    }

    /// Runs it with every side played by each of two or more policies, and lists the conclusions that flip.
    pub fn run_across(
        &self,
        policies: impl IntoIterator<Item = impl Into<Choice>>,
    ) -> Result<Report<AcrossPolicies<GauntletResult>>, Error> {
        let policies = policies.into_iter().map(Into::into).collect();
        let played = |place: &str, setting: &str| self.played(place, setting);
        report_across(&self.options, policies, played, |runner, course| self.run_on(runner, course))
    }

    /// The battles that one run reaches, from run 0 on. Each starts with the party as the last one left it.
    pub fn battles_of(&self, run: u64) -> Result<Vec<SampleBattle>, Error> {
        let practised = self.options.run(|runner| Ok(self.course.practised(runner, "")))?;
        Ok(practised.result.battles_of(run, &self.options))
    }

    pub(super) fn played(&self, place: &str, setting: &str) -> Result<Course, Error> {
        Ok(self.origin.clone().with(place, &[setting]).read()?)
    }

    fn run_on(&self, runner: &Runner, course: &Course) -> Result<(GauntletResult, Vec<SampleBattle>), Error> {
        let courses = [course.practised(runner, "")];
        let ([result], _) = run::run_all(&courses, self.options.battles, self.options.seed, runner)?;
        let sample = self.fall(&courses[0], &result);
        Ok((result, sample))
    }

    /// The end of the first run that falls in the deadliest battle, or else of the first run.
    pub(super) fn fall(&self, course: &Course, result: &GauntletResult) -> Vec<SampleBattle> {
        if self.options.cancel.is_cancelled() {
            return Vec::new();
        }
        let run = result.deadliest().and_then(|battle| result.battles[battle].first_fall);
        course.battles_of(run.unwrap_or(0), &self.options).pop().into_iter().collect()
    }
}

#[cfg(feature = "cli")]
impl crate::study::builder::Runnable for Gauntlet {
    type Result = GauntletResult;

    fn once(&self) -> Result<Report<GauntletResult>, Error> {
        self.run()
    }

    fn across(&self, policies: Vec<Choice>) -> Result<Report<AcrossPolicies<GauntletResult>>, Error> {
        self.run_across(policies)
    }
}
