//! The battles of practice. Each is fought twice on the same dice, with the learner playing in two ways.

use serde::{Deserialize, Serialize};

use super::factors::Factors;
use crate::battle::{BattleView, Presence};
use crate::scenario::{AllianceId, Arrival};
use crate::stats::evolution::{Probes, mixed};
use crate::stats::{Merge, Paired};
use crate::study::job::{Assignment, Job, Trial};
use crate::study::runner::OwnPolicies;
use crate::{Battle, BattleKey, Faults, Scenario, Verdict};

/// What the whole of an army's health counts for, where a win counts 1. It lets a side that nearly always loses learn.
const MARGIN: f64 = 0.4;

/// By learner: each way in which it has played, oldest first. The first is empty, for the way that it began with.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct History(pub Vec<Vec<Vec<f64>>>);

/// One learner, and the ways in which the others may play against it.
pub(super) struct Sparring<'a> {
    pub scenario: &'a Scenario,
    pub own_policies: &'a OwnPolicies,
    pub learners: &'a [Factors],
    pub history: &'a History,
    /// Its index among the learners.
    pub learner: usize,
}

/// A [`Sparring`] without its scenario.
#[derive(Serialize, Deserialize)]
pub(in crate::study) struct SparringDetails {
    sides: Vec<usize>,
    history: History,
    learner: usize,
}

/// How a battle went for the side that is learning.
struct Score {
    won: bool,
    reward: f64,
}

/// For each pair of a step of learning, the reward of its first probe less that of its second.
pub(in crate::study) struct ProbeJob<'a> {
    pub(super) sparring: Sparring<'a>,
    pub(super) probes: Probes,
}

/// A value for each trial, in order.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::study) struct Differences(pub Vec<f64>);

impl Merge for Differences {
    fn merge(&mut self, later: &Self) {
        self.0.extend(&later.0);
    }
}

impl Job for ProbeJob<'_> {
    const NAME: &'static str = "probe";
    type Counts = Differences;
    type Details = (SparringDetails, Probes);

    fn scenarios(&self) -> Vec<&Scenario> {
        vec![self.sparring.scenario]
    }

    fn empty(&self) -> Differences {
        Differences::default()
    }

    fn play(&self, differences: &mut Differences, trial: &mut Trial) -> Option<()> {
        // A step may have fewer pairs than there are set-ups, so each starts at another.
        let first = trial.seed % self.sparring.scenario.compiled_setups().len() as u64;
        let (key, [one, other]) =
            (BattleKey { index: first + trial.index, ..trial.key() }, self.probes.pair(trial.index));
        let [one, other] = self.sparring.pair(&mut trial.battles[0], key, [&one, &other])?;
        differences.0.push(one.reward - other.reward);
        Some(())
    }

    fn details(&self) -> Self::Details {
        (self.sparring.details(), self.probes.clone())
    }

    fn resume(scenarios: &[Scenario], details: Self::Details, assignment: Assignment) -> Result<Vec<u8>, Faults> {
        let (sparring, probes) = details;
        Ok(sparring.resume(&scenarios[0], |sparring| assignment.fight(&ProbeJob { sparring, probes })))
    }
}

/// The learner's wins as it played at first, paired with its wins at `point`.
pub(in crate::study) struct JudgeJob<'a> {
    pub(super) sparring: Sparring<'a>,
    pub(super) point: &'a [f64],
}

impl Job for JudgeJob<'_> {
    const NAME: &'static str = "judge";
    /// Against the others as they were at first, and then against others that have practised.
    type Counts = Vec<Paired>;
    type Details = (SparringDetails, Vec<f64>);

    fn scenarios(&self) -> Vec<&Scenario> {
        vec![self.sparring.scenario]
    }

    fn empty(&self) -> Vec<Paired> {
        vec![Paired::default(); 2]
    }

    fn play(&self, wins: &mut Vec<Paired>, trial: &mut Trial) -> Option<()> {
        let (key, Sparring { history, learner, .. }) = (trial.key(), &self.sparring);
        let [before, after] = self.sparring.pair(&mut trial.battles[0], key, [&[], self.point])?;
        let is_practised = history.lineup(key).enumerate().any(|(other, point)| other != *learner && !point.is_empty());
        wins[usize::from(is_practised)].add(Some(before.won.into()), Some(after.won.into()));
        Some(())
    }

    fn details(&self) -> Self::Details {
        (self.sparring.details(), self.point.to_vec())
    }

    fn resume(scenarios: &[Scenario], details: Self::Details, assignment: Assignment) -> Result<Vec<u8>, Faults> {
        let (sparring, point) = details;
        Ok(sparring.resume(&scenarios[0], |sparring| assignment.fight(&JudgeJob { sparring, point: &point })))
    }
}

impl Sparring<'_> {
    /// Fights one battle twice, with the learner at each of two points and the others as the history has them.
    fn pair(&self, battle: &mut Battle, key: BattleKey, points: [&[f64]; 2]) -> Option<[Score; 2]> {
        let (setup, factors) = (self.scenario.setup_index(key.index), &self.learners[self.learner]);
        for (other, point) in self.learners.iter().zip(self.history.lineup(key)) {
            battle.set_learned(other.side, &other.at(setup, point).factors);
        }
        let alliance = self.scenario.compiled(key.index).sides[factors.side.index()].alliance;
        let mut fight = |point: &[f64]| {
            battle.set_learned(factors.side, &factors.at(setup, point).factors);
            self.own_policies.install(battle);
            let verdict = battle.fight(key)?.verdict;
            Some(Score::new(verdict, alliance, battle.inspect(|view, _| health_margin(view, alliance))))
        };
        Some([fight(points[0])?, fight(points[1])?])
    }

    fn details(&self) -> SparringDetails {
        let sides = self.learners.iter().map(|learner| learner.side.index()).collect();
        SparringDetails { sides, history: self.history.clone(), learner: self.learner }
    }
}

impl SparringDetails {
    fn resume<T>(&self, scenario: &Scenario, then: impl FnOnce(Sparring) -> T) -> T {
        let learners: &Vec<_> = &self.sides.iter().filter_map(|&side| Factors::of(scenario, side)).collect();
        let own_policies = &OwnPolicies::default();
        then(Sparring { scenario, own_policies, learners, history: &self.history, learner: self.learner })
    }
}

impl History {
    /// How each learner plays in one battle: in a third of them as at first, in a third as of late, and otherwise in
    /// any of its ways. Against the latest alone, two sides would chase each other in circles.
    fn lineup(&self, key: BattleKey) -> impl Iterator<Item = &[f64]> {
        let draw = mixed(key.seed, key.index);
        let choose = move |learner: usize, ways: usize| match draw % 3 {
            0 => 0,
            1 => ways - 1,
            _ => (mixed(draw, learner as u64) % ways as u64) as usize,
        };
        self.0.iter().enumerate().map(move |(learner, ways)| ways[choose(learner, ways.len())].as_slice())
    }
}

impl Score {
    fn new(verdict: Verdict, alliance: AllianceId, margin: f64) -> Self {
        let won = verdict == Verdict::Won(alliance.0);
        // A timeout counts as a defeat, or a losing side would learn to stall.
        let margin = if verdict == Verdict::Timeout { margin / 2.0 - 0.5 } else { margin };
        Self { won, reward: f64::from(won) + MARGIN * margin }
    }
}

/// The share of its health that an alliance has left on the map, less its enemies' share.
fn health_margin(view: &BattleView, alliance: AllianceId) -> f64 {
    let (mut units, mut left) = ([0_u32; 2], [0.0; 2]);
    for (unit, entry) in view.scenario.unit_ids().zip(&view.scenario.roster) {
        let took_part = !matches!(view.presence(unit), Presence::Absent | Presence::Gone);
        if took_part && entry.side.is_some() && !matches!(entry.arrival, Arrival::Summoned(_)) {
            let team = usize::from(entry.alliance != alliance);
            units[team] += 1;
            left[team] += if view.is_standing(unit) { view.health(unit).share_left() } else { 0.0 };
        }
    }
    left[0] / f64::from(units[0].max(1)) - left[1] / f64::from(units[1].max(1))
}
