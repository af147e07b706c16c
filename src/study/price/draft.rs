//! Battles between armies that are drafted at given prices.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::pool::DraftPool;
use crate::battle::{BattleView, Outcome, Verdict};
use crate::document::Faults;
use crate::scenario::{Arrival, Scenario};
use crate::stats::Merge;
use crate::study::Runner;
use crate::study::job::{Assignment, Job, Trial};

/// One battle, from the first alliance's side.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct DraftResult {
    pub index: u64,
    pub setup: usize,
    /// Each alliance's number of units of each species.
    pub armies: [Vec<u16>; 2],
    /// 1 for a win, 0 for a defeat, and a half for neither.
    pub result: f64,
    /// The same for a second battle from the same start, if one was fought.
    pub rematch: Option<f64>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::study) struct DraftResults(Vec<DraftResult>);

impl Merge for DraftResults {
    fn merge(&mut self, other: &Self) {
        self.0.extend_from_slice(&other.0);
    }
}

impl DraftPool<'_> {
    /// Fights these battles in order, on each of the scenarios in turn.
    pub(super) fn fight(
        &self,
        scenarios: &[Scenario],
        seed: u64,
        battles: Range<u64>,
        rematches: bool,
        runner: &Runner,
    ) -> Vec<DraftResult> {
        let species = self.species.iter().map(|(name, _)| name.clone()).collect();
        runner.fight(&DraftJob { scenarios, species, rematches }, seed, battles).0
    }
}

/// Lists each battle's armies and result. Each round of the set-ups is fought on the next of the scenarios.
pub(in crate::study) struct DraftJob<'a> {
    scenarios: &'a [Scenario],
    species: Vec<String>,
    rematches: bool,
}

impl Job for DraftJob<'_> {
    const NAME: &'static str = "draft";
    type Counts = DraftResults;
    type Details = (Vec<String>, bool);

    /// Each twice, for a battle and its rematch.
    fn scenarios(&self) -> Vec<&Scenario> {
        self.scenarios.iter().flat_map(|scenario| [scenario; 2]).collect()
    }

    fn empty(&self) -> DraftResults {
        DraftResults::default()
    }

    fn play(&self, results: &mut DraftResults, trial: &mut Trial) -> Option<()> {
        let (key, setups) = (trial.key(), self.scenarios[0].compiled_setups().len() as u64);
        let [battle, rematch_battle] =
            &mut trial.battles.as_chunks_mut().0[(key.index / setups) as usize % self.scenarios.len()];
        trial.runner.own_policies.install(battle);
        trial.runner.own_policies.install(rematch_battle);
        battle.deploy(key);
        let armies = battle.inspect(|view, _| self.armies(view));
        let rematch = self.rematches.then(|| {
            battle.inspect(|view, _| rematch_battle.copy_from(view, !key.seed, |_| true));
            result(rematch_battle.run())
        });
        let setup = self.scenarios[0].setup_index(key.index);
        results.0.push(DraftResult { index: key.index, setup, armies, result: result(Some(battle.run()?)), rematch });
        Some(())
    }

    fn details(&self) -> Self::Details {
        (self.species.clone(), self.rematches)
    }

    fn resume(scenarios: &[Scenario], details: Self::Details, assignment: Assignment) -> Result<Vec<u8>, Faults> {
        let ((species, rematches), scenarios) = (details, &Vec::from_iter(scenarios.iter().step_by(2).cloned()));
        Ok(assignment.fight(&DraftJob { scenarios, species, rematches }))
    }
}

impl DraftJob<'_> {
    fn armies(&self, view: &BattleView) -> [Vec<u16>; 2] {
        let mut armies = [(); 2].map(|()| vec![0; self.species.len()]);
        for unit in view.everything().filter(|&unit| view.scenario.entry(unit).arrival == Arrival::Drafted) {
            if let Some(species) = self.species.iter().position(|name| *name == view.variant(unit).kind) {
                armies[view.alliance(unit).index()][species] += 1;
            }
        }
        armies
    }
}

fn result(outcome: Option<Outcome>) -> f64 {
    match outcome.map(|outcome| outcome.verdict) {
        Some(Verdict::Won(alliance)) => f64::from(u8::from(alliance == 0)),
        _ => 0.5,
    }
}
