//! How the runs of a gauntlet went.

use serde::Serialize;

use crate::stats::{Confidence, Estimate, Interval, Paired, Scale, leader};
use crate::study::conclusion::{Conclusion, HasConclusions};

/// How the runs of a gauntlet went. A run ends at the first battle that the party does not win.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GauntletResult {
    /// The gauntlet's name.
    pub name: String,
    /// The name of the party's side.
    pub party: String,
    /// The seed of the runs.
    pub seed: u64,
    /// The number of runs.
    pub runs: u64,
    /// The runs that won every battle.
    pub completed: u64,
    /// Their share of all runs.
    pub completion_rate: f64,
    /// The 95% interval of that share.
    pub interval: Interval,
    /// Each battle, in order.
    pub battles: Vec<BattleResult>,
    /// Each member of the party.
    pub members: Vec<MemberResult>,
}

/// How one battle of a gauntlet went.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BattleResult {
    /// The battle's name.
    pub name: String,
    /// The day that it is on, from 1.
    pub day: u32,
    /// The scene that it is in, from 1 and counted through all days.
    pub scene: u32,
    /// The runs that reached the battle.
    pub reached: u64,
    /// The runs that won it.
    pub wins: u64,
    /// The runs that lost it.
    pub defeats: u64,
    /// The runs that drew it.
    pub draws: u64,
    /// The runs that reached its round limit.
    pub timeouts: u64,
    /// The win rate among the runs that reached it, if any did.
    pub win_rate: Option<Estimate>,
    /// The share of all runs that end here.
    pub fall_rate: Estimate,
    /// The first run that ends here, from 0, if any does.
    pub first_fall: Option<u64>,
    /// The mean number of members who can fight as the battle starts.
    pub standing: f64,
    /// The mean share of their health that those members have left.
    pub health: f64,
    /// The mean share of their energy that those members have left.
    pub energy: f64,
}

/// How often one member of the party dies.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MemberResult {
    /// The member's name.
    pub name: String,
    /// The share of all runs in which the member dies.
    pub death_rate: Estimate,
    /// The number of deaths in each battle.
    pub deaths: Vec<u64>,
}

/// Two gauntlets, run on the same dice.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GauntletComparison {
    /// The variant's rate of completion less the base's. None if no run was made.
    pub difference: Option<Estimate>,
    /// The first gauntlet.
    pub base: GauntletResult,
    /// The other.
    pub variant: GauntletResult,
    #[serde(skip)]
    pub(super) pairs: Paired,
}

impl GauntletResult {
    /// By battle: how many runs end there.
    pub(crate) fn falls(&self) -> Vec<u64> {
        self.battles.iter().map(|battle| battle.reached - battle.wins).collect()
    }

    /// The index of the battle that ends the most runs, unless none ends any; the first among equals.
    pub(crate) fn deadliest(&self) -> Option<usize> {
        let worst = self.falls().into_iter().enumerate().rev().max_by_key(|(_, falls)| *falls);
        worst.filter(|(_, falls)| *falls > 0).map(|(index, _)| index)
    }
}

impl HasConclusions for GauntletResult {
    fn conclusions(&self, confidence: Confidence) -> Vec<Conclusion> {
        let rate = (self.runs > 0).then(|| Estimate::wilson(self.completion_rate, self.runs as f64, confidence));
        let worst = leader(&self.falls(), confidence).map(|index| (&self.battles[index].name, index));
        vec![
            Conclusion::ahead(format!("how most runs of {} end", self.party), ["it comes through", "it falls"], rate),
            Conclusion::choice("which battle ends the most runs".to_owned(), worst),
        ]
    }
}

impl HasConclusions for GauntletComparison {
    fn conclusions(&self, confidence: Confidence) -> Vec<Conclusion> {
        let question = "what the change does to the rate of completion".to_owned();
        vec![Conclusion::direction(question, self.pairs.direction(Scale::Rate, confidence))]
    }
}
