//! What a search found, and the files that hold its changes.

use std::path::Path;

use serde::{Serialize, Serializer};

use crate::Blueprint;
use crate::scenario::SheetCells;
use crate::stats::Confidence;
use crate::study::axis::{Choice, Setting};
use crate::study::conclusion::{Conclusion, HasConclusions};
use crate::study::error::Error;
use crate::study::expect::{ExpectationResult, TestStatus, conclusions_of};

/// What a [`Balance`](super::Balance) found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BalanceResult {
    /// The scenario's name.
    pub scenario: String,
    /// The seed that all the dice of the search come from.
    pub seed: u64,
    /// How many battles were fought in all, apart from practice.
    pub battles: u64,
    /// The worst status of any expectation after the change.
    pub status: TestStatus,
    /// The new value of each path that changes. If the status is no pass, this came nearest.
    pub set: Setting,
    /// The same changes, with the values that they replace.
    pub changes: Vec<Change>,
    /// After the change, on fresh dice. They have no measurements if the search was cancelled before that.
    pub expectations: Vec<ExpectationResult>,
    /// The same before the change, on a quarter of the battles.
    pub before: Vec<ExpectationResult>,
    /// For each expectation, what the search reckoned on after the change. The change was chosen for these figures, so
    /// they flatter it.
    pub forecasts: Vec<f64>,
    /// The expectations that cannot be met, alone or together, by the search's estimates.
    pub conflicts: Vec<Conflict>,
    /// How many values could move.
    pub values_varied: usize,
    /// How many combinations of them were measured.
    pub settings_tried: usize,
    /// How many changes were put to the test on fresh dice. The statuses allow for three.
    pub confirmations: usize,
    /// The seed on which a [`Test`](crate::study::Test) of the changed scenario gives the same figures.
    pub confirmation_seed: Option<u64>,
    #[serde(skip)]
    /// The keys of each value that could move.
    pub(super) varied: Vec<Vec<String>>,
    #[serde(skip)]
    pub(super) original: Blueprint,
    #[serde(skip)]
    pub(super) changed: Blueprint,
}

/// One value that changes.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// Its path, with no `*`.
    pub path: String,
    /// What the scenario has.
    #[serde(serialize_with = "as_plain_value")]
    pub from: Choice,
    /// What it should have.
    #[serde(serialize_with = "as_plain_value")]
    pub to: Choice,
    /// Whether that is the least or the greatest number that it was allowed.
    pub at_limit: bool,
    #[serde(skip)]
    pub(super) keys: Vec<String>,
}

/// Expectations that no allowed values meet together, though some do without any one of them. One alone is out of reach.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Conflict {
    /// Indices of [`BalanceResult::expectations`].
    pub expectations: Vec<usize>,
}

/// The best change that a running search has. Nothing in it has been confirmed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BestSoFar {
    /// The new value of each path that changes.
    pub set: Setting,
    /// How many expectations it seems to meet.
    pub met: usize,
    /// How many there are.
    pub expectations: usize,
}

fn as_plain_value<S: Serializer>(value: &Choice, serializer: S) -> Result<S::Ok, S::Error> {
    value.to_json().serialize(serializer)
}

impl BalanceResult {
    /// The blueprint with the changes, to study further.
    pub fn blueprint(&self) -> &Blueprint {
        &self.changed
    }

    /// The changes as a file to include after the scenario. The blueprint's own overrides are not in it.
    pub fn to_ron(&self) -> String {
        let what = match self.status {
            TestStatus::Pass => "Changes that meet the expectations",
            _ => "The changes that came nearest, and were not shown to meet the expectations",
        };
        let name = self.scenario.replace(char::is_control, " ");
        let overlay = self.original.overlay_to(&self.changed);
        format!("// {what} of \"{name}\".\n// Include this file after those that it changes.\n{overlay}")
    }

    /// A copy of the included sheet that holds the changed values, in which only their cells differ. The extension of
    /// `name` says which kind of sheet it is: `.csv`, `.tsv`, `.xlsx`, `.xlsm` or `.ods`.
    pub fn to_sheet(&self, name: impl AsRef<Path>) -> Result<Vec<u8>, Error> {
        let changed: Vec<_> = self.changes.iter().map(|change| change.keys.as_slice()).collect();
        let varied: Vec<_> = self.varied.iter().map(Vec::as_slice).collect();
        let sheet = SheetCells::find(&self.original, name.as_ref(), &varied);
        let sheet = sheet.or_else(|_| SheetCells::find(&self.original, name.as_ref(), &changed))?;
        Ok(sheet.copy(&self.changed, &changed)?)
    }
}

impl HasConclusions for BalanceResult {
    fn conclusions(&self, confidence: Confidence) -> Vec<Conclusion> {
        let direction = |keys: &Vec<String>| {
            let change = self.changes.iter().find(|change| change.keys == *keys);
            let numbers = change.and_then(|change| change.to.number().zip(change.from.number()));
            let way = numbers.map_or(std::cmp::Ordering::Equal, |(to, from)| to.total_cmp(&from));
            Conclusion::direction(format!("the change of {}", keys.join(".")), way)
        };
        conclusions_of(&self.expectations, confidence).into_iter().chain(self.varied.iter().map(direction)).collect()
    }
}
