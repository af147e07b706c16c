//! Each side's wins in some variants of a scenario, each paired with the scenario itself.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::runner::{OwnPolicies, Runner};
use super::tally::Least;
use crate::stats::{Confidence, Estimate, Interval, Paired, Scale, merge_fields};
use crate::{Battle, BattleKey, Scenario, Verdict};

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
        let empty = vec![vec![WinShift::default(); base.sides().len()]; variants.len()];
        let worlds = || (self.battle(base), variants.iter().map(|variant| self.battle(variant)).collect::<Vec<_>>());
        self.tally(trials, &empty, worlds, |(first, others), counts, index| {
            let fight = |battle: &mut Battle, own: &OwnPolicies| {
                own.install(battle);
                Some(battle.fight(BattleKey { seed, index })?.verdict)
            };
            let before = fight(first, &self.own_policies)?;
            let verdicts: Vec<_> = others.iter_mut().map(|battle| fight(battle, own)).collect::<Option<_>>()?;
            for ((sides, variant), after) in counts.iter_mut().zip(variants).zip(verdicts) {
                for (side, shift) in sides.iter_mut().enumerate() {
                    shift.add(index, has_won(base, side, before), has_won(variant, side, after));
                }
            }
            Some(())
        })
    }
}
