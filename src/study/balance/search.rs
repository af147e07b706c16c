//! The course of a search: survey the values, close in on the smallest change, and confirm it on fresh dice.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::conflict::conflicts;
use super::costs::CostModel;
use super::dial::{Dials, Point, moved};
use super::evidence::Evidence;
use super::goal::{Goal, Stance, from_search};
use super::solve::{Aim, Solver};
use crate::scenario::Lessons;
use crate::stats::Confidence;
use crate::stats::evolution::mixed;
use crate::study::error::Error;
use crate::study::expect::{ExpectationResult, LeagueFigures, TestStatus, judge_all_at, measure, worst};
use crate::study::options::Options;
use crate::study::practice::Seeds;
use crate::study::runner::Runner;
use crate::{Blueprint, Scenario};

/// A change that is not confirmed sends the search on, up to so many times. Each confirmation allows for all of them.
pub(super) const MAX_CONFIRMATIONS: usize = 3;
/// Fewer battles than this say nothing of a point.
const LEAST_EFFORT: u64 = 32;

/// What a search is given.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub runner: &'a Runner,
    pub options: &'a Options,
    pub blueprint: &'a Blueprint,
    pub dials: &'a Dials,
    /// Is told the best point so far, and how many goals it seems to meet of how many.
    pub on_best: &'a (dyn Fn(&[usize], [usize; 2]) + Sync),
}

/// What a search came to.
pub(super) struct Outcome {
    pub best: Point,
    pub before: Vec<ExpectationResult>,
    /// None if the search was stopped first.
    pub confirmation: Option<Confirmation>,
    pub confirmations: usize,
    /// By goal: what the search expects at the best point.
    pub forecasts: Vec<f64>,
    pub conflicts: Vec<Vec<usize>>,
    pub points_tried: usize,
    pub battles: u64,
}

pub(super) struct Confirmation {
    pub seed: u64,
    pub scenario: Scenario,
    pub results: Vec<ExpectationResult>,
}

struct Search<'a> {
    task: Task<'a>,
    /// What the sides learned of the scenario as it is, which they keep while the search tries changes.
    lessons: Lessons,
    goals: Vec<Goal>,
    evidence: Evidence,
    /// If it fits the task, it gives the forecasts in place of the evidence.
    costs: Option<CostModel<'a>>,
    /// The points at which that model has learned.
    tried: BTreeSet<Point>,
    best: Point,
    /// How many sets of dice have been used. Each measurement has its own, so that their errors are independent.
    dice_used: u64,
    battles: u64,
}

/// What the forecast makes of the evidence so far.
struct Proposal {
    /// The points to measure next; none once the best is settled.
    points: Vec<Point>,
    /// Whether the best point seems to lie within every range.
    is_in_range: bool,
}

impl Task<'_> {
    pub(super) fn search(self, base: &Scenario) -> Result<Outcome, Error> {
        let (start, effort) = (self.dials.start(), self.effort(4));
        let lessons = self.runner.lessons(base, "", Seeds::One);
        let (battles, before) =
            measure(self.runner, (self.blueprint, &base.with_lessons(&lessons), ""), self.dice(0), effort)?;
        let goals =
            before.iter().map(|own| Goal::new(own, effort as f64 / self.options.battles.max(1) as f64)).collect();
        let mut search = Search {
            task: self,
            lessons,
            goals,
            evidence: Evidence::default(),
            costs: CostModel::new(self.dials, LeagueFigures::new(self.blueprint, base)?, before.len()),
            tried: BTreeSet::new(),
            best: start.clone(),
            dice_used: 1,
            battles,
        };
        search.evidence.add(&start, effort, before.iter().map(|own| own.sample).collect());

        let is_in_range = |own: &ExpectationResult| {
            own.metric.is_some_and(|metric| own.status_by(Some([metric.value; 2].into())) == TestStatus::Pass)
        };
        let (mut confirmation, mut confirmations) = (None, 0);
        if before.iter().all(is_in_range) {
            confirmations += 1;
            confirmation = search.confirm(confirmations)?;
        }
        let passes =
            |own: &Option<Confirmation>| own.as_ref().is_some_and(|own| worst(&own.results) == TestStatus::Pass);
        if !passes(&confirmation) && search.costs.is_none() {
            search.survey()?;
        }
        let mut generations = 12 + self.dials.0.len().min(24);
        while !passes(&confirmation) && confirmations < MAX_CONFIRMATIONS && !self.runner.monitor.is_stopped() {
            let confirmed = confirmation.is_some().then(|| search.best.clone());
            let is_in_range = if search.costs.is_some() { search.reprice()? } else { search.close_in(generations)? };
            if confirmed.as_ref() == Some(&search.best) {
                break;
            }
            confirmations += 1;
            confirmation = search.confirm(confirmations)?;
            generations = generations.div_ceil(2);
            if !is_in_range {
                break;
            }
        }
        let results = confirmation.iter().flat_map(|own| &own.results);
        let unmet: Vec<_> = results.enumerate().filter(|(_, own)| !is_in_range(own)).map(|(goal, _)| goal).collect();
        let (forecasts, conflicts) = search.explain(&unmet);
        let Search { best, evidence, tried, battles, .. } = search;
        let points_tried = evidence.points().chain(&tried).collect::<BTreeSet<_>>().len();
        Ok(Outcome { best, before, confirmation, confirmations, forecasts, conflicts, points_tried, battles })
    }

    /// One part in so many of the battles of a confirmation.
    fn effort(&self, parts: u64) -> u64 {
        (self.options.battles / parts).max(LEAST_EFFORT)
    }

    fn dice(&self, number: u64) -> u64 {
        mixed(self.options.seed, number)
    }

    /// How many steps the solver may take.
    fn steps(&self) -> usize {
        (300 * self.dials.0.len()).min(6000)
    }

    fn build(&self, point: &[usize]) -> Result<(Blueprint, Scenario), Error> {
        let blueprint = self.dials.setting(point).laid_on(self.blueprint, &self.options.origin("vary"))?;
        let scenario = blueprint.build()?;
        Ok((blueprint, scenario))
    }
}

impl Search<'_> {
    /// Turns each dial alone, to see what it does.
    fn survey(&mut self) -> Result<(), Error> {
        let (dials, start) = (&self.task.dials.0, self.task.dials.start());
        let marks =
            dials.iter().enumerate().flat_map(|(place, dial)| dial.survey().into_iter().map(move |at| (place, at)));
        let effort = self.task.effort(16);
        self.probe(marks.map(|(place, index)| (moved(&start, place, index), effort)).collect())
    }

    /// Measures some points, each with its effort, as one batch.
    fn probe(&mut self, points: Vec<(Point, u64)>) -> Result<(), Error> {
        let (task, lessons) = (self.task, &self.lessons);
        let batch: Vec<_> = points.into_iter().zip(self.dice_used..).collect();
        self.dice_used += batch.len() as u64;
        let measured = task.runner.each(&batch, |runner, ((point, effort), dice)| {
            let (blueprint, scenario) = task.build(point).ok()?;
            Some(measure(runner, (&blueprint, &scenario.with_lessons(lessons), ""), task.dice(*dice), *effort))
        });
        for (((point, effort), _), measured) in batch.into_iter().zip(measured) {
            let Some((battles, results)) = measured.transpose()? else {
                self.evidence.rule_out(&point);
                continue;
            };
            self.battles += battles;
            self.evidence.add(&point, effort, results.iter().map(|own| own.sample).collect());
        }
        Ok(())
    }

    /// Measures and forecasts by turns until the best point is settled, and says whether it seems to be in range.
    fn close_in(&mut self, generations: usize) -> Result<bool, Error> {
        for generation in 0.. {
            let Proposal { points, is_in_range } = self.propose(generation as f64 / generations as f64);
            if points.is_empty() || self.task.runner.monitor.is_stopped() {
                return Ok(is_in_range);
            }
            // Each visit doubles the battles at a point.
            let effort = |point: &Point| self.evidence.effort(point).max(self.task.effort(8));
            self.probe(points.into_iter().map(|point| (point.clone(), effort(&point))).collect())?;
        }
        Ok(false)
    }

    /// As [`Self::close_in`], with the model of costs: it learns at the best point, and then looks for a better one.
    fn reprice(&mut self) -> Result<bool, Error> {
        const GENERATIONS: usize = 10;
        /// The model's first guesses say little, so the search moves freely for so many generations.
        const ROAMING: usize = 4;
        /// A point is settled once it has outlasted so many generations.
        const SETTLED: usize = 2;
        let (task, all): (_, Vec<_>) = (self.task, (0..self.goals.len()).collect());
        let [safe, good_enough] = [Stance::SAFE, Stance::GOOD_ENOUGH].map(|stance| Aim { goals: &all, stance });
        let (roaming, mut outlasted, mut met) = (if self.tried.is_empty() { ROAMING } else { 0 }, 0, 0);
        for generation in (0..GENERATIONS).take_while(|_| !task.runner.monitor.is_stopped()) {
            self.learn()?;
            let is_roaming = generation < roaming;
            let best;
            (best, met) = self.with_solver(|solver| {
                let merit = solver.merit(&self.best, safe);
                let is_kept = generation + 1 == GENERATIONS || solver.merit(&self.best, good_enough).meets_all();
                let found = match is_roaming {
                    true => solver.solve(safe, task.steps()),
                    false if is_kept => self.best.clone(),
                    false => solver.improve(safe, task.steps() / 2),
                };
                let is_better = solver.merit(&found, safe).beats(merit, 0.02) && task.build(&found).is_ok();
                let best = if is_better { found } else { self.best.clone() };
                let met = solver.met(&best);
                (best, met)
            });
            (task.on_best)(&best, [met, all.len()]);
            outlasted = if best == self.best && !is_roaming { outlasted + 1 } else { 0 };
            self.best = best;
            if outlasted == SETTLED {
                break;
            }
        }
        Ok(met == all.len())
    }

    /// Gives the model of costs a generation of battles at the best point.
    fn learn(&mut self) -> Result<(), Error> {
        let (task, (blueprint, scenario)) = (self.task, self.task.build(&self.best)?);
        let league = LeagueFigures::new(&blueprint, &scenario)?.practised(task.runner, "");
        if let Some(costs) = &mut self.costs {
            costs.learn(task.runner, &self.best, &league.matchups, task.dice(self.dice_used), task.effort(3));
        }
        self.tried.insert(self.best.clone());
        (self.dice_used, self.battles) = (self.dice_used + 1, self.battles + league.battles());
        Ok(())
    }

    /// Finds the best point by the evidence so far. `progress` runs from 0 to 1 over the generations.
    fn propose(&mut self, progress: f64) -> Proposal {
        /// A rival must be less by this share to replace the best point, and by more as the search goes on. Noise alone
        /// would otherwise keep it moving.
        const GAINS: [f64; 2] = [0.02, 0.15];
        /// The share of the generations in which long shots are tried.
        const EXPLORING: f64 = 0.7;
        let (task, all): (_, Vec<_>) = (self.task, (0..self.goals.len()).collect());
        let [safe, hopeful] = [Stance::SAFE, Stance::HOPEFUL].map(|stance| Aim { goals: &all, stance });
        let gain = GAINS[0] + (GAINS[1] - GAINS[0]) * progress;
        let is_open = |point: &Point| self.evidence.effort(point) < task.effort(2);
        let (best, proposal) = self.with_solver(|solver| {
            // At the end only a point that was measured will do, since it is known to build.
            let is_last = progress >= 1.0 || task.runner.monitor.is_stopped();
            let found = if is_last { solver.best_known(safe) } else { solver.solve(safe, task.steps()) };
            let merit = solver.merit(&self.best, safe);
            let best = if solver.merit(&found, safe).beats(merit, gain) { found } else { self.best.clone() };
            let mut points = Vec::new();
            if !is_last {
                points.extend(is_open(&best).then(|| best.clone()));
            }
            if !is_last && progress < EXPLORING {
                let (rival, merit) = (solver.improve(hopeful, task.steps() / 4), solver.merit(&best, safe));
                if rival != best && is_open(&rival) && solver.merit(&rival, hopeful).beats(merit, gain) {
                    points.push(rival);
                }
                // A neighbour shows the slopes here, which may not be those of the survey.
                let neighbour = solver.near(&best);
                if !points.is_empty() && self.evidence.effort(&neighbour) == 0 && !points.contains(&neighbour) {
                    points.push(neighbour);
                }
            }
            let met = solver.met(&best);
            (task.on_best)(&best, [met, all.len()]);
            (best, Proposal { points, is_in_range: met == all.len() })
        });
        self.best = best;
        proposal
    }

    /// Gives `work` a solver that knows the forecast of every measured point.
    fn with_solver<T>(&self, work: impl FnOnce(&mut Solver) -> T) -> T {
        let (Task { dials, runner, .. }, evidence) = (self.task, &self.evidence);
        let regression = LazyCell::new(|| evidence.regression(dials, &self.goals));
        let mut costs = self.costs.as_ref().map(CostModel::forecaster);
        let mut forecast = |point: &[usize]| {
            let is_known = evidence.effort(point) > 0 || point == self.best;
            match &mut costs {
                _ if !evidence.allows(point) || (!is_known && runner.monitor.is_stopped()) => None,
                Some(costs) => costs.at(point),
                None => Some(regression.at(&dials.coordinates(point))),
            }
        };
        let mut solver = Solver::new(dials, &self.goals, &mut forecast, self.task.dice(self.dice_used));
        evidence.points().for_each(|point| _ = solver.forecast(point));
        work(&mut solver)
    }

    /// Tests the best point as `test` would, on dice that played no part in choosing it. None if that was cut short.
    fn confirm(&mut self, number: usize) -> Result<Option<Confirmation>, Error> {
        /// Far enough from the user's seed not to be the next that they try.
        const SEED_STEP: u64 = 1_000_000;
        let Task { runner, options, dials, .. } = self.task;
        let seed = options.seed.wrapping_add(SEED_STEP * number as u64);
        let variant = dials.setting(&self.best).to_string();
        let (blueprint, scenario) = self.task.build(&self.best)?;
        let scenario = runner.practised(&scenario, &variant, Seeds::Several);
        let (battles, results) = measure(runner, (&blueprint, &scenario, &variant), seed, options.battles)?;
        self.battles += battles;
        if runner.monitor.is_stopped() {
            return Ok(None);
        }
        self.evidence.add(&self.best, options.battles, results.iter().map(|own| own.sample).collect());
        // A model that has learned nothing has no forecast to correct.
        self.costs.iter_mut().filter(|_| !self.tried.is_empty()).for_each(|costs| costs.correct(&self.best, &results));
        Ok(Some(Confirmation { seed, scenario, results: judge_all_at(results, Confidence::joint(MAX_CONFIRMATIONS)) }))
    }

    /// The forecasts at the best point, and the conflicts behind the goals that it leaves `unmet`.
    fn explain(&self, unmet: &[usize]) -> (Vec<f64>, Vec<Vec<usize>>) {
        self.with_solver(|solver| {
            let forecasts = solver.forecast(&self.best).unwrap_or_default().iter().zip(&self.goals);
            let forecasts = forecasts.map(|(own, goal)| from_search(own.mean, goal.scale)).collect();
            let found =
                if unmet.is_empty() { Vec::new() } else { conflicts(solver, &self.best, unmet, self.task.steps() / 2) };
            // A solver that was stopped finds nothing, which would make every goal seem out of reach.
            (forecasts, if self.task.runner.monitor.is_stopped() { Vec::new() } else { found })
        })
    }
}
