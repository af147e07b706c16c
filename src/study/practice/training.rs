//! One run of practice: sides take turns to improve, and each then keeps what it learned only if that wins more.

use super::factors::Factors;
use crate::battle::{BattleView, Presence};
use crate::scenario::{AllianceId, Arrival, Lessons};
use crate::stats::evolution::{Evolution, mixed};
use crate::stats::{Confidence, Merge, Paired, Scale, pooled};
use crate::study::practised::{Obstacle, PracticeSettings};
use crate::study::runner::{OwnPolicies, Runner};
use crate::{Battle, BattleKey, Scenario, Verdict};

/// The most unit-turns that a run takes by default, so that large battles are fewer.
const UNIT_TURNS: u64 = 2_400_000;
/// With fewer battles than this for each side, not even a large gain could be shown.
const FEWEST_BATTLES: u64 = 200;
/// How often each side has its turn, and the most steps that it takes in one.
const TURNS: u64 = 4;
const STEPS: u64 = 16;
/// The share of the budget that decides whether a side keeps what it learned, in hundredths.
const TRIAL_SHARE: u64 = 25;
/// What the whole of an army's health counts for, where a win counts 1. It lets a side that nearly always loses learn.
const MARGIN: f64 = 0.4;

/// What a stream of dice is for. No two purposes share a battle, with each other or with a study.
#[derive(Clone, Copy)]
enum Purpose {
    Sizing,
    Probes,
    Learning,
    Judging,
}

/// A scenario, and the sides that learn it.
pub(in crate::study) struct Training<'a> {
    runner: &'a Runner,
    /// Search is too slow to practise with, so Tacticians stand in for it.
    pub scenario: Scenario,
    own_policies: &'a OwnPolicies,
    learners: Vec<Factors>,
}

/// How one side's share of the budget is spent. Each pair is two battles on the same dice.
#[derive(Clone, Copy)]
struct Schedule {
    steps_a_turn: u64,
    pairs_a_step: u64,
    pairs_to_judge: u64,
}

/// By learner: each way in which it has played, oldest first. The first is empty, for the way that it began with.
struct History(Vec<Vec<Vec<f64>>>);

/// A value for each trial, in order.
#[derive(Clone, Default)]
struct Differences(Vec<f64>);

impl Merge for Differences {
    fn merge(&mut self, later: &Self) {
        self.0.extend(&later.0);
    }
}

/// How a battle went for the side that is learning.
struct Score {
    won: bool,
    reward: f64,
}

impl<'a> Training<'a> {
    /// The sides that are `wanted` learn, if they play as Tacticians.
    pub(in crate::study) fn new(
        runner: &'a Runner,
        scenario: &Scenario,
        own_policies: &'a OwnPolicies,
        wanted: impl Fn(usize) -> bool,
    ) -> Self {
        let sides = (0..scenario.sides().len()).filter(|&side| wanted(side) && !own_policies.plays(side));
        let learners = sides.filter_map(|side| Factors::of(scenario, side)).collect();
        Self { runner, scenario: scenario.without_search(), own_policies, learners }
    }

    pub(in crate::study) fn teaches(&self, side: usize) -> bool {
        self.learners.iter().any(|learner| learner.side.index() == side)
    }

    /// The battles of one run.
    pub(in crate::study) fn budget(&self) -> Result<u64, Obstacle> {
        const SAMPLED: u64 = 32;
        if self.learners.is_empty() {
            return Err(Obstacle::NoLearner);
        }
        if let Some(battles) = self.runner.practice.settings.battles {
            return Ok(battles);
        }
        let (mut battle, seed) = (self.runner.battle(&self.scenario), mixed(0, Purpose::Sizing as u64));
        let (mut battles, mut unit_turns) = (0, 0);
        while battles < SAMPLED && unit_turns < UNIT_TURNS / 100 && !self.runner.monitor.is_stopped() {
            self.own_policies.install(&mut battle);
            battle.fight(BattleKey { seed, index: battles });
            unit_turns += battle.inspect(|view, _| view.stats.iter().map(|stats| u64::from(stats.turns)).sum::<u64>());
            battles += 1;
        }
        let budget = (UNIT_TURNS * battles / unit_turns.max(1)).min(PracticeSettings::DEFAULT_BATTLES) / 100 * 100;
        if budget < FEWEST_BATTLES * self.learners.len() as u64 { Err(Obstacle::TooLarge) } else { Ok(budget) }
    }

    fn schedule(&self, budget: u64) -> Schedule {
        const FEWEST_PAIRS_A_STEP: u64 = 8;
        let pairs = budget / 2 / self.learners.len().max(1) as u64;
        let pairs_a_turn = pairs * (100 - TRIAL_SHARE) / 100 / TURNS;
        let steps_a_turn = (pairs_a_turn / FEWEST_PAIRS_A_STEP).clamp(1, STEPS);
        let pairs_a_step = pairs_a_turn / steps_a_turn;
        Schedule { steps_a_turn, pairs_a_step, pairs_to_judge: pairs - TURNS * steps_a_turn * pairs_a_step }
    }

    /// The trials of one run, for the progress of a study.
    pub(in crate::study) fn trials(&self, budget: u64) -> u64 {
        let learners = self.learners.len() as u64;
        budget / 2 / learners.max(1) * learners
    }

    /// What the sides learn and keep. If the study is stopped meanwhile, the result means nothing.
    pub(in crate::study) fn run(&self, seed: u64, budget: u64) -> Lessons {
        let schedule = self.schedule(budget);
        let dice = |purpose: Purpose, learner: usize| {
            mixed(mixed(seed, purpose as u64), self.learners[learner].side.index() as u64)
        };
        let search =
            |(learner, factors): (usize, &Factors)| Evolution::new(factors.count(), dice(Purpose::Probes, learner));
        let mut searches: Vec<_> = self.learners.iter().enumerate().map(search).collect();
        let mut history = History(vec![vec![Vec::new()]; self.learners.len()]);
        for turn in 0..TURNS {
            for (learner, search) in searches.iter_mut().enumerate() {
                for step in turn * schedule.steps_a_turn..(turn + 1) * schedule.steps_a_turn {
                    let seed = mixed(dice(Purpose::Learning, learner), step);
                    search.step(&self.probe(learner, search, &history, seed, schedule.pairs_a_step));
                }
                history.0[learner].push(search.answer());
            }
        }
        let setups = self.scenario.compiled_setups().len();
        let mut lessons = Lessons(vec![vec![None; self.scenario.sides().len()]; setups]);
        for (learner, (factors, search)) in self.learners.iter().zip(&searches).enumerate() {
            let answer = search.answer();
            if self.wins_more(learner, &answer, &history, dice(Purpose::Judging, learner), schedule.pairs_to_judge) {
                for (setup, sides) in lessons.0.iter_mut().enumerate() {
                    sides[factors.side.index()] = Some(factors.at(setup, &answer));
                }
            }
        }
        lessons
    }

    /// For each pair of a step, the reward of its first probe less that of its second.
    fn probe(&self, learner: usize, search: &Evolution, history: &History, seed: u64, pairs: u64) -> Vec<f64> {
        let world = || self.runner.battle(&self.scenario);
        // A step may have fewer pairs than there are set-ups, so each starts at another.
        let first = seed % self.scenario.compiled_setups().len() as u64;
        let trial = |battle: &mut Battle, differences: &mut Differences, pair: u64| {
            let (key, [one, other]) = (BattleKey { seed, index: first + pair }, search.probes(pair));
            let [one, other] = self.pair(battle, key, learner, [&one, &other], &history.lineup(key))?;
            differences.0.push(one.reward - other.reward);
            Some(())
        };
        self.runner.tally(0..pairs, &Differences::default(), world, trial).0
    }

    /// Whether `point` clearly wins more than the side did at first, against the mixture of the others' ways to play,
    /// and wins no less against the others as they were at first.
    fn wins_more(&self, learner: usize, point: &[f64], history: &History, seed: u64, pairs: u64) -> bool {
        let world = || self.runner.battle(&self.scenario);
        let trial = |battle: &mut Battle, wins: &mut Vec<Paired>, index: u64| {
            let key = BattleKey { seed, index };
            let lineup = history.lineup(key);
            let [before, after] = self.pair(battle, key, learner, [&[], point], &lineup)?;
            let is_practised = lineup.iter().enumerate().any(|(other, point)| other != learner && !point.is_empty());
            wins[usize::from(is_practised)].add(Some(before.won.into()), Some(after.won.into()));
            Some(())
        };
        let wins = self.runner.tally(0..pairs, &vec![Paired::default(); 2], world, trial);
        pooled::<Paired>(&wins).direction(Scale::Rate, Confidence::DEFAULT).is_gt()
            && wins[0].variant.mean() >= wins[0].base.mean()
    }

    /// Fights one battle twice, with the learner at each of two points and the others as `lineup` has them.
    fn pair(
        &self,
        battle: &mut Battle,
        key: BattleKey,
        learner: usize,
        points: [&[f64]; 2],
        lineup: &[&[f64]],
    ) -> Option<[Score; 2]> {
        let (setup, factors) = (self.scenario.setup_index(key.index), &self.learners[learner]);
        for (other, point) in self.learners.iter().zip(lineup) {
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
}

impl History {
    /// How each learner plays in one battle: in a third of them as at first, in a third as of late, and otherwise in
    /// any of its ways. Against the latest alone, two sides would chase each other in circles.
    fn lineup(&self, key: BattleKey) -> Vec<&[f64]> {
        let draw = mixed(key.seed, key.index);
        let choose = |learner: usize, ways: usize| match draw % 3 {
            0 => 0,
            1 => ways - 1,
            _ => (mixed(draw, learner as u64) % ways as u64) as usize,
        };
        self.0.iter().enumerate().map(|(learner, ways)| ways[choose(learner, ways.len())].as_slice()).collect()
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
