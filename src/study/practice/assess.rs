//! A scenario's practice from start to end: a run for each seed, and what each side gained.

use super::training::Training;
use crate::Scenario;
use crate::scenario::Lessons;
use crate::stats::evolution::mixed;
use crate::stats::{Estimate, Interval};
use crate::study::practised::{Practised, PractisedSide};
use crate::study::runner::Runner;

/// Whether a scenario practises with one seed, or with several to show how much the seed matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::study) enum Seeds {
    One,
    Several,
}

impl Seeds {
    /// Several for the one in the middle of many variants, which stands for them all.
    pub(in crate::study) fn of_variant(index: usize, variants: usize) -> Self {
        if index == variants / 2 { Self::Several } else { Self::One }
    }
}

/// The battles on which gains are measured.
#[derive(Clone, Copy)]
pub(super) struct Check {
    pub seed: u64,
    pub battles: u64,
}

impl Runner {
    /// The scenario once its sides have learned it, if the study practises. Within a study, `variant` must name this
    /// scenario and no other; it is empty for the scenario as written.
    pub(in crate::study) fn practised(&self, scenario: &Scenario, variant: &str, seeds: Seeds) -> Scenario {
        scenario.with_lessons(&self.lessons(scenario, variant, seeds))
    }

    /// What [`Self::practised`] lays on the scenario.
    pub(in crate::study) fn lessons(&self, scenario: &Scenario, variant: &str, seeds: Seeds) -> Lessons {
        if !self.practice.settings.is_on {
            return Lessons::default();
        }
        let variant = (!variant.is_empty()).then(|| variant.replace(char::is_control, " "));
        let runs = if seeds == Seeds::Several { self.practice.settings.runs } else { 1 };
        self.practice.recall(&variant, runs as usize).unwrap_or_else(|| {
            let training = Training::new(self, scenario, &self.own_policies, |_| true);
            let Some((lessons, practised)) = self.practise(&training, runs, None) else { return Lessons::default() };
            self.practice.add(lessons.clone(), Practised { variant, ..practised });
            lessons
        })
    }

    /// What the first run taught, and what came of all. None if the study was stopped.
    pub(super) fn practise(
        &self,
        training: &Training,
        runs: u32,
        check: Option<Check>,
    ) -> Option<(Lessons, Practised)> {
        /// By default, a figure rests on one battle for so many of the budget.
        const BUDGET_A_CHECK: u64 = 16;
        let is_whole = || !self.monitor.is_stopped();
        let seeds: Vec<_> = (0..runs).map(|run| self.practice.settings.seed.wrapping_add(run.into())).collect();
        let mut practised =
            Practised { variant: None, seeds, budget: 0, battles: 0, sides: Vec::new(), obstacle: None };
        let budget = match training.budget() {
            Ok(budget) => budget,
            Err(obstacle) => {
                return is_whole().then(|| (Lessons::default(), Practised { obstacle: Some(obstacle), ..practised }));
            }
        };
        let check = check.unwrap_or(Check { seed: mixed(0, u64::MAX), battles: budget.div_ceil(BUDGET_A_CHECK) });
        self.monitor.expect(training.trials(budget) * u64::from(runs) + check.battles);
        let taught = practised.seeds.iter().map(|&seed| is_whole().then(|| training.run(seed, budget)));
        let taught: Vec<_> = taught.collect::<Option<_>>()?;
        (practised.budget, practised.battles) = (budget, check.battles);
        practised.sides = self.assess(training, &taught, check);
        taught.into_iter().next().filter(|_| is_whole()).map(|lessons| (lessons, practised))
    }

    fn assess(&self, training: &Training, taught: &[Lessons], check: Check) -> Vec<PractisedSide> {
        let (scenario, compiled) = (&training.scenario, training.scenario.compiled(0));
        let alone: Vec<_> = (0..compiled.sides.len()).map(|side| taught[0].of_side(side)).collect();
        let mut lineups: Vec<&Lessons> = Vec::new();
        for lessons in taught.iter().chain(alone.iter().filter(|lessons| !lessons.is_empty())) {
            if !lineups.contains(&lessons) {
                lineups.push(lessons);
            }
        }
        let variants: Vec<_> = lineups.iter().map(|lessons| scenario.with_lessons(lessons)).collect();
        let shifts = self.win_shifts(scenario, &variants, &self.own_policies, check.seed, 0..check.battles);
        let assess = |side: usize| {
            let shift = |lessons: &Lessons| Some(shifts[lineups.iter().position(|&own| own == lessons)?][side]);
            let win_rates: Vec<_> = taught.iter().filter_map(shift).map(|shift| shift.wins.variant.mean()).collect();
            let range = win_rates.iter().copied().map(Interval::point).reduce(Interval::hull);
            let learned = taught[0].0[0][side].as_ref();
            let gain = learned.and_then(|_| shift(&alone[side])).map(|shift| shift.change());
            PractisedSide {
                name: compiled.sides[side].name.clone(),
                practised: training.teaches(side),
                learned: learned.map(|learned| compiled.learned_as_ron(side, learned)),
                unpractised: shifts[0][side].wins.base.mean(),
                gain: gain.unwrap_or(Estimate { value: 0.0, interval: Interval::point(0.0) }),
                spread: range.filter(|_| win_rates.len() > 1).map(|range| crate::study::tidy(range.high - range.low)),
                win_rates,
            }
        };
        (0..compiled.sides.len()).map(assess).collect()
    }
}
