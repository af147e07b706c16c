//! The one way in which a study asks for battles: scenarios and a range of battles in, counts out.
//!
//! A [`Job`] is plain data, and its counts serialise and merge. So a range can be split among threads, shards or
//! machines, and the result is the same. `worker.rs` lists every kind of job.

use std::ops::Range;
use std::time::Instant;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::Error;
use super::executor::Parcel;
use super::message::{Answer, Body, JobData};
use super::runner::Runner;
use crate::scenario::PackedScenario;
use crate::stats::Merge;
use crate::{Battle, BattleKey, Fault, Faults, Metric, Outcome, Scenario};

/// Which scenarios to fight, and what to count of their battles.
pub(super) trait Job: Sync {
    /// Tells this kind of job from the others, for a worker.
    const NAME: &'static str;
    /// Parts are merged in the order of their trials, and merging an empty one changes nothing.
    type Counts: Merge + Clone + Send + Sync + Serialize + DeserializeOwned;
    /// All that the job holds besides its scenarios.
    type Details: Serialize + DeserializeOwned;

    /// A trial has a battle for each of these.
    fn scenarios(&self) -> Vec<&Scenario>;
    /// The counts before any trial.
    fn empty(&self) -> Self::Counts;
    /// Fights and counts one trial. If a battle is cut off, it counts nothing and gives `None`.
    fn play(&self, counts: &mut Self::Counts, trial: &mut Trial) -> Option<()>;

    fn details(&self) -> Self::Details;
    /// On a worker: makes the job again from its scenarios and details, and hands it to [`Assignment::fight`].
    fn resume(scenarios: &[Scenario], details: Self::Details, assignment: Assignment) -> Result<Vec<u8>, Faults>;
}

/// The battles of one index, in the order of [`Job::scenarios`].
pub(super) struct Trial<'a> {
    pub seed: u64,
    pub index: u64,
    pub battles: Vec<Battle>,
    /// What [`Self::fight_all`] came to.
    pub outcomes: Vec<Outcome>,
    pub runner: &'a Runner,
}

impl Trial<'_> {
    #[inline]
    pub(super) fn key(&self) -> BattleKey {
        BattleKey { seed: self.seed, index: self.index }
    }

    /// Fights each scenario once, on the same dice.
    #[inline]
    pub(super) fn fight_all(&mut self) -> Option<()> {
        let key = self.key();
        self.outcomes.clear();
        for battle in &mut self.battles {
            self.runner.own_policies.install(battle);
            self.outcomes.push(battle.fight(key)?);
        }
        Some(())
    }

    /// What a metric came to in the battle of one of the scenarios.
    #[inline]
    pub(super) fn measure(&mut self, scenario: usize, metric: &Metric) -> Option<f64> {
        self.battles[scenario].inspect(|view, _| view.measure(metric))
    }
}

impl Runner {
    /// Fights and counts these trials of a job: on the executor, if there is one.
    pub(super) fn fight<J: Job>(&self, job: &J, seed: u64, trials: Range<u64>) -> J::Counts {
        let Some(dispatcher) = &self.dispatcher else { return self.fight_here(job, seed, trials) };
        if self.own_policies.sides().next().is_some() {
            let fault = Fault::new("a policy of one's own cannot be sent to an executor");
            self.monitor.fail(Error::from(fault.hint("leave out the executor, or write the policy as a Script")));
        }
        let scenarios = job.scenarios().into_iter().map(PackedScenario::of).collect();
        let parcel = Parcel { name: J::NAME, seed, body: Body::of(&JobData { scenarios, details: job.details() }) };
        dispatcher.tally(&parcel, trials, job.empty(), &self.monitor)
    }

    fn fight_here<J: Job>(&self, job: &J, seed: u64, trials: Range<u64>) -> J::Counts {
        let worlds = || {
            let battles = job.scenarios().into_iter().map(|scenario| self.battle(scenario)).collect();
            Trial { seed, index: 0, battles, outcomes: Vec::new(), runner: self }
        };
        self.tally(trials, &job.empty(), worlds, |trial, counts, index| {
            trial.index = index;
            job.play(counts, trial)
        })
    }
}

/// The trials of a job that a worker was asked for.
pub(super) struct Assignment {
    pub seed: u64,
    pub trials: Range<u64>,
}

impl Assignment {
    /// Fights them on this thread, and gives the answer to send back.
    pub(super) fn fight(self, job: &impl Job) -> Vec<u8> {
        let began = Instant::now();
        let counts = Runner::alone().fight_here(job, self.seed, self.trials.clone());
        Body::of(&counts).with_head(Answer { trials: self.trials, seconds: began.elapsed().as_secs_f64() })
    }
}
