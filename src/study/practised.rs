//! What a study is told about practice, and what it keeps of each practice.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use crate::scenario::Lessons;
use crate::stats::Estimate;

#[derive(Clone, Copy, Debug)]
pub(crate) struct PracticeSettings {
    /// Whether each scenario is practised before it is measured.
    pub is_on: bool,
    pub seed: u64,
    /// For one run, by all sides together. None for as many as the scenario's size allows.
    pub battles: Option<u64>,
    /// How many seeds are tried, where a study shows how far its result moves with them.
    pub runs: u32,
    /// Is told, before any work, how many variants will each practise and the most battles that each takes.
    pub on_plan: fn(usize, u64),
}

impl PracticeSettings {
    pub(crate) const DEFAULT_BATTLES: u64 = 24_000;
    pub(crate) const MAX_BATTLES: u64 = 1_000_000_000;
    pub(crate) const MAX_RUNS: u32 = 100;
}

impl Default for PracticeSettings {
    fn default() -> Self {
        Self { is_on: false, seed: 1, battles: None, runs: 3, on_plan: |_, _| {} }
    }
}

/// What came of one scenario's practice. Its figures are from dice that played no part in the learning.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Practised {
    /// Which variant of the study's scenario it was; none for the scenario as it is written.
    pub variant: Option<String>,
    /// The seed of each run. What the first run learned is used, and the others show how much that seed matters.
    pub seeds: Vec<u64>,
    /// The battles that each run could spend. It is 0 if no side can learn, or if the battles are too large.
    pub budget: u64,
    /// The battles behind each figure.
    pub battles: u64,
    /// In the scenario's order. There are none if the budget is 0.
    pub sides: Vec<PractisedSide>,
    /// Why there was no practice, if there was none.
    pub obstacle: Option<Obstacle>,
}

/// Why a scenario was not practised.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Obstacle {
    /// No side that was to practise is played by a Tactician, a Search or a Script.
    NoLearner,
    /// The default budget buys too few battles of this size to learn from.
    TooLarge,
}

/// What practice did for one side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PractisedSide {
    /// Its name.
    pub name: String,
    /// Whether it practised at all.
    pub practised: bool,
    /// What it kept, as RON for its `learned` in the first set-up. None if nothing that it tried clearly won more.
    pub learned: Option<String>,
    /// Its win rate when no side has practised.
    pub unpractised: f64,
    /// What its own practice adds to that, against sides that have not practised.
    pub gain: Estimate,
    /// Its win rate when every side has practised, for each seed, on the same dice.
    pub win_rates: Vec<f64>,
    /// The highest of those less the lowest; none for one seed.
    pub spread: Option<f64>,
}

/// The practices of one run of a study.
#[derive(Debug, Default)]
pub(crate) struct PracticeLog {
    pub settings: PracticeSettings,
    entries: Mutex<Entries>,
}

#[derive(Debug, Default)]
struct Entries {
    /// By variant, so that their order does not depend on the threads.
    open: BTreeMap<Option<String>, (Lessons, Practised)>,
    closed: Vec<Practised>,
}

impl PracticeLog {
    pub(super) fn new(settings: PracticeSettings) -> Self {
        Self { settings, ..Self::default() }
    }

    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Announces that so many variants will practise.
    pub(super) fn plan(&self, variants: usize) {
        if self.settings.is_on {
            (self.settings.on_plan)(variants, self.settings.battles.unwrap_or(PracticeSettings::DEFAULT_BATTLES));
        }
    }

    /// What a variant learned, if it has practised with at least so many seeds.
    pub(super) fn recall(&self, variant: &Option<String>, runs: usize) -> Option<Lessons> {
        let entries = self.entries();
        entries.open.get(variant).filter(|(_, known)| known.seeds.len() >= runs).map(|(lessons, _)| lessons.clone())
    }

    pub(super) fn add(&self, lessons: Lessons, practised: Practised) {
        let open = &mut self.entries().open;
        if open.get(&practised.variant).is_none_or(|(_, known)| known.seeds.len() < practised.seeds.len()) {
            open.insert(practised.variant.clone(), (lessons, practised));
        }
    }

    /// Files the practices so far under a policy. The same variants then practise anew.
    pub(super) fn close(&self, policy: &str) {
        let entries = &mut *self.entries();
        entries.closed.extend(std::mem::take(&mut entries.open).into_values().map(|(_, practised)| {
            let variant = practised.variant.map(|variant| format!("{variant}, ")).unwrap_or_default();
            Practised { variant: Some(format!("{variant}under {policy}")), ..practised }
        }));
    }

    pub(super) fn results(&self) -> Vec<Practised> {
        let entries = self.entries();
        entries.closed.iter().chain(entries.open.values().map(|(_, practised)| practised)).cloned().collect()
    }
}
