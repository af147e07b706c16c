//! Each side's wins in some variants of a scenario, each paired with the scenario itself.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::job::{Assignment, Job, Trial};
use super::runner::{OwnPolicies, Runner};
use super::tally::Least;
use crate::stats::{Confidence, Estimate, Interval, Paired, Scale, merge_fields};
use crate::{Faults, Scenario, Verdict};

/// One side's wins before and after a change, on the same dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct WinShift {
    pub wins: Paired,
    /// The first battle that it won before the change, and not after.
    pub first_lost: Least,
}

merge_fields!(WinShift: wins, first_lost);

impl WinShift {
    pub(super) fn add(&mut self, battle: u64, won_before: bool, won_after: bool) {
        self.wins.add(Some(won_before.into()), Some(won_after.into()));
        if won_before && !won_after {
            self.first_lost.offer(0, battle);
        }
    }

    /// The win rate after, less that before. Without battles it could be anything.
    pub(super) fn change(&self) -> Estimate {
        let unknown = Estimate { value: 0.0, interval: Interval { low: -1.0, high: 1.0 } };
        self.wins.difference(Scale::Rate, Confidence::DEFAULT).unwrap_or(unknown)
    }
}

/// Whether a side's alliance won a battle of this scenario.
pub(super) fn has_won(scenario: &Scenario, side: usize, verdict: Verdict) -> bool {
    verdict == Verdict::Won(scenario.compiled(0).sides[side].alliance.0)
}

impl Runner {
    /// By variant, and then by side. `own` are the user's policies that play in the variants.
    pub(super) fn win_shifts(
        &self,
        base: &Scenario,
        variants: &[Scenario],
        own: &OwnPolicies,
        seed: u64,
        trials: Range<u64>,
    ) -> Vec<Vec<WinShift>> {
        self.fight(&WinsJob { base, variants, own }, seed, trials)
    }
}

pub(super) struct WinsJob<'a> {
    base: &'a Scenario,
    variants: &'a [Scenario],
    own: &'a OwnPolicies,
}

impl Job for WinsJob<'_> {
    const NAME: &'static str = "wins";
    type Counts = Vec<Vec<WinShift>>;
    type Details = ();

    fn scenarios(&self) -> Vec<&Scenario> {
        std::iter::once(self.base).chain(self.variants).collect()
    }

    fn empty(&self) -> Self::Counts {
        vec![vec![WinShift::default(); self.base.sides().len()]; self.variants.len()]
    }

    fn play(&self, counts: &mut Self::Counts, trial: &mut Trial) -> Option<()> {
        let (key, policies) =
            (trial.key(), std::iter::once(&trial.runner.own_policies).chain(std::iter::repeat(self.own)));
        let verdicts = trial.battles.iter_mut().zip(policies).map(|(battle, own)| {
            own.install(battle);
            Some(battle.fight(key)?.verdict)
        });
        let verdicts: Vec<_> = verdicts.collect::<Option<_>>()?;
        for ((sides, variant), &after) in counts.iter_mut().zip(self.variants).zip(&verdicts[1..]) {
            for (side, shift) in sides.iter_mut().enumerate() {
                shift.add(key.index, has_won(self.base, side, verdicts[0]), has_won(variant, side, after));
            }
        }
        Some(())
    }

    fn details(&self) {}

    fn resume(scenarios: &[Scenario], (): (), assignment: Assignment) -> Result<Vec<u8>, Faults> {
        Ok(assignment.fight(&WinsJob { base: &scenarios[0], variants: &scenarios[1..], own: &OwnPolicies::default() }))
    }
}
