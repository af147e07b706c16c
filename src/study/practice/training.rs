//! One run of practice: sides take turns to improve, and each then keeps what it learned only if that wins more.

use super::factors::Factors;
use super::pairs::{History, JudgeJob, ProbeJob, Sparring};
use crate::scenario::Lessons;
use crate::stats::evolution::{Evolution, mixed};
use crate::stats::{Confidence, Paired, Scale, pooled};
use crate::study::practised::{Obstacle, PracticeSettings};
use crate::study::runner::{OwnPolicies, Runner};
use crate::{BattleKey, Scenario};

/// The most unit-turns that a run takes by default, so that large battles are fewer.
const UNIT_TURNS: u64 = 2_400_000;
/// With fewer battles than this for each side, not even a large gain could be shown.
const FEWEST_BATTLES: u64 = 200;
/// How often each side has its turn, and the most steps that it takes in one.
const TURNS: u64 = 4;
const STEPS: u64 = 16;
/// The share of the budget that decides whether a side keeps what it learned, in hundredths.
const TRIAL_SHARE: u64 = 25;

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
                    let job = ProbeJob { sparring: self.sparring(learner, &history), probes: search.probes() };
                    search.step(&self.runner.fight(&job, seed, 0..schedule.pairs_a_step).0);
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

    /// Whether `point` clearly wins more than the side did at first, against the mixture of the others' ways to play,
    /// and wins no less against the others as they were at first.
    fn wins_more(&self, learner: usize, point: &[f64], history: &History, seed: u64, pairs: u64) -> bool {
        let wins = self.runner.fight(&JudgeJob { sparring: self.sparring(learner, history), point }, seed, 0..pairs);
        pooled::<Paired>(&wins).direction(Scale::Rate, Confidence::DEFAULT).is_gt()
            && wins[0].variant.mean() >= wins[0].base.mean()
    }

    fn sparring<'b>(&'b self, learner: usize, history: &'b History) -> Sparring<'b> {
        Sparring {
            scenario: &self.scenario,
            own_policies: self.own_policies,
            learners: &self.learners,
            history,
            learner,
        }
    }
}
