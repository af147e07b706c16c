//! The one way in which a study asks for battles: scenarios and a range of battles in, counts out.
//!
//! A [`Job`] is plain data, and its counts are integers that serialise and merge in any order. So a range can be
//! split among threads, shards or machines, and the result is the same.

use std::ops::Range;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::runner::Runner;
use crate::stats::Merge;
use crate::{Battle, BattleKey, Metric, Outcome, Scenario};

/// Which scenarios to fight, and what to count of their battles.
pub(super) trait Job: Sync {
    type Counts: Merge + Clone + Send + Sync + Serialize + DeserializeOwned;

    /// A trial is one battle of each of these, on the same dice.
    fn scenarios(&self) -> Vec<&Scenario>;
    /// The counts before any trial.
    fn empty(&self) -> Self::Counts;
    fn count(&self, counts: &mut Self::Counts, trial: &mut Trial);
}

/// The finished battles of one index, in the order of [`Job::scenarios`].
pub(super) struct Trial {
    pub index: u64,
    pub battles: Vec<Battle>,
    pub outcomes: Vec<Outcome>,
}

impl Trial {
    /// What a metric came to in the battle of one of the scenarios.
    #[inline]
    pub(super) fn measure(&mut self, scenario: usize, metric: &Metric) -> Option<f64> {
        self.battles[scenario].inspect(|view, _| view.measure(metric))
    }
}

impl Runner {
    /// Fights and counts these trials of a job.
    pub(super) fn fight<J: Job>(&self, job: &J, seed: u64, trials: Range<u64>) -> J::Counts {
        let worlds = || {
            let battles = job.scenarios().into_iter().map(|scenario| self.battle(scenario)).collect();
            Trial { index: 0, battles, outcomes: Vec::new() }
        };
        self.tally(trials, &job.empty(), worlds, |trial, counts, index| {
            trial.index = index;
            trial.outcomes.clear();
            for battle in &mut trial.battles {
                self.own_policies.install(battle);
                trial.outcomes.push(battle.fight(BattleKey { seed, index })?);
            }
            job.count(counts, trial);
            Some(())
        })
    }
}
