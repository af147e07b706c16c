//! One party through battles, scenes and days, many times over. See [`Gauntlet`].

mod carry;
mod course;
mod file;
mod result;
mod run;

use std::path::Path;

use self::course::Course;
#[cfg(feature = "cli")]
pub(crate) use self::file::is_gauntlet;
pub use self::result::{BattleResult, GauntletResult, MemberResult};
pub(super) use self::run::GauntletJob;
use super::{Error, Options, Report, shared_setters};
use crate::document::Loader;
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
    course: Course,
    options: Options,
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
        Self::read(Loader::disk(), path, origin, settings)
    }

    /// As [`Self::load_with`], but every file comes from `files`, and never from the disk.
    pub fn load_from_files(files: &Files, path: impl AsRef<Path>, settings: &[&str]) -> Result<Self, Faults> {
        Self::read(Loader::memory(files), path.as_ref(), "set", settings)
    }

    fn read(loader: Loader, path: &Path, origin: &str, settings: &[impl AsRef<str>]) -> Result<Self, Faults> {
        let settings: Vec<_> = settings.iter().map(|setting| (origin, setting.as_ref())).collect();
        Ok(Self { course: file::load(loader, path, &settings)?, options: Options::new(2_000) })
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
        self.options.run(|runner| self.course.practised(runner).run(self.options.battles, self.options.seed, runner))
    }
}
