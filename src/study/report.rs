//! What every study returns.

use std::ops::Deref;

use serde::Serialize;

use super::error::Error;
use super::options::Options;
use super::practised::Practised;
use super::runner::Runner;
use super::sample::SampleBattle;

/// A study's result, with the version that came to it and whether it is whole.
///
/// It dereferences to the result, and serialises to the JSON that the program prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report<T> {
    /// The version of the JSON's layout.
    pub format: u32,
    /// The version of hexfray. A better Tactician moves results.
    pub version: String,
    /// Whether the study was cancelled, so that the result may rest on fewer battles than were asked for.
    pub partial: bool,
    /// What the study found.
    #[serde(flatten)]
    pub result: T,
    /// What came of each practice, if the study had the sides practise.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub practice: Vec<Practised>,
    #[serde(skip)]
    pub(super) samples: Vec<SampleBattle>,
}

impl<T> Report<T> {
    pub(crate) fn new(result: T, partial: bool) -> Self {
        let version = env!("CARGO_PKG_VERSION").to_owned();
        Self { format: 1, version, partial, result, practice: Vec::new(), samples: Vec::new() }
    }

    /// The battles that stand for the result on its page. Some studies have none, and nor have merged shards.
    pub fn sample_battles(&self) -> &[SampleBattle] {
        &self.samples
    }

    /// The report of battles that another version fought.
    pub(crate) fn of_version(self, version: &str) -> Self {
        Self { version: version.to_owned(), ..self }
    }
}

impl Options {
    /// Runs a study, and marks its result as partial if it was cancelled.
    pub(crate) fn run<T>(&self, study: impl FnOnce(&Runner) -> Result<T, Error>) -> Result<Report<T>, Error> {
        let runner = self.runner();
        let result = study(&runner);
        runner.monitor.check()?;
        Ok(Report { practice: runner.practice.results(), ..Report::new(result?, self.cancel.is_cancelled()) })
    }
}

impl<T> Deref for Report<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.result
    }
}
