//! The smallest change whose forecast meets the goals. No battle is fought here.
//!
//! What a budget buys changes in leaps, so a descent would stop at the first ledge. The solver anneals: it takes some
//! steps that lose, ever fewer of them, while a missed goal comes to weigh ever more.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::dial::{Dials, Point, moved};
use super::goal::{Goal, Stance};
use crate::stats::gaussian_process::Normal;

/// What each goal's metric is expected to be at a point; none if nothing can be said of it.
pub(super) type Forecast<'a> = &'a mut dyn FnMut(&[usize]) -> Option<Vec<Normal>>;

pub(super) struct Solver<'a> {
    dials: &'a Dials,
    goals: &'a [Goal],
    forecast: Forecast<'a>,
    /// Every forecast so far.
    known: BTreeMap<Point, Option<Vec<Normal>>>,
    dice: Pcg64Mcg,
}

/// Which of the goals count, and how they are judged.
#[derive(Clone, Copy)]
pub(super) struct Aim<'a> {
    pub goals: &'a [usize],
    pub stance: Stance,
}

/// How good a point is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Merit {
    /// Of the change.
    pub size: f64,
    /// For the goals that it misses.
    pub penalty: f64,
}

impl Merit {
    pub(super) fn meets_all(self) -> bool {
        self.penalty == 0.0
    }

    /// Whether it meets the goals where `other` does not, or else is less by more than a share of `other`.
    pub(super) fn beats(self, other: Self, share: f64) -> bool {
        /// A gain so small that rounding could make it.
        const NO_GAIN: f64 = 1e-9;
        let rank = |merit: Self, share: f64| (!merit.meets_all(), (merit.size + merit.penalty) * (1.0 - share));
        rank(Self { size: self.size + NO_GAIN, ..self }, 0.0) < rank(other, share)
    }

    fn of(dials: &Dials, goals: &[Goal], point: &[usize], forecast: Option<&[Normal]>, aim: Aim) -> Self {
        let penalty = |all: &[Normal]| aim.goals.iter().map(|&goal| goals[goal].penalty(all[goal], aim.stance)).sum();
        Self { size: dials.size(point), penalty: forecast.map_or(f64::INFINITY, penalty) }
    }
}

impl<'a> Solver<'a> {
    pub(super) fn new(dials: &'a Dials, goals: &'a [Goal], forecast: Forecast<'a>, seed: u64) -> Self {
        Self { dials, goals, forecast, known: BTreeMap::new(), dice: Pcg64Mcg::seed_from_u64(seed) }
    }

    pub(super) fn forecast(&mut self, point: &[usize]) -> Option<&[Normal]> {
        self.known.entry(point.to_vec()).or_insert_with(|| (self.forecast)(point)).as_deref()
    }

    pub(super) fn merit(&mut self, point: &[usize], aim: Aim) -> Merit {
        Merit::of(self.dials, self.goals, point, self.forecast(point), aim)
    }

    /// By how many points each goal is missed at a point; below 0, how many it has to spare.
    pub(super) fn excesses(&mut self, point: &[usize], stance: Stance) -> Vec<f64> {
        let goals = self.goals;
        goals
            .iter()
            .zip(self.forecast(point).unwrap_or_default())
            .map(|(goal, own)| goal.excess(*own, stance))
            .collect()
    }

    /// How many goals have their forecast in range at a point.
    pub(super) fn met(&mut self, point: &[usize]) -> usize {
        self.excesses(point, Stance::PLAIN).iter().filter(|excess| **excess <= 0.0).count()
    }

    /// The best point that so many `steps` find: half of them from the scenario as it is, and half from the best so far.
    pub(super) fn solve(&mut self, aim: Aim, steps: usize) -> Point {
        self.anneal(self.dials.start(), aim, 0.0, steps / 2);
        self.improve(aim, steps / 2)
    }

    /// The best point that so many `steps` find near the best so far.
    pub(super) fn improve(&mut self, aim: Aim, steps: usize) -> Point {
        self.anneal(self.best_known(aim), aim, 0.5, steps);
        self.descend(self.best_known(aim), aim)
    }

    /// The best of the points that have a forecast.
    pub(super) fn best_known(&self, aim: Aim) -> Point {
        let merits =
            self.known.iter().map(|(at, own)| (Merit::of(self.dials, self.goals, at, own.as_deref(), aim), at));
        let best = merits.reduce(|best, next| if next.0.beats(best.0, 0.0) { next } else { best });
        best.map_or_else(|| self.dials.start(), |(_, point)| point.clone())
    }

    /// A point picked at random, with up to three dials turned.
    pub(super) fn near(&mut self, point: &[usize]) -> Point {
        let mut point = point.to_vec();
        for _ in 0..[1, 1, 1, 2, 2, 3][self.dice.random_range(0..6_u32) as usize] {
            let place = self.dice.random_range(0..point.len() as u32) as usize;
            let dial = &self.dials.0[place];
            let goes_back = point[place] != dial.start && self.dice.random_range(0..6_u32) == 0;
            point[place] = if goes_back { dial.start } else { dial.nudged(point[place], &mut self.dice) };
        }
        point
    }

    /// Walks from a point, through the part of the cooling from `cooled` to 1.
    fn anneal(&mut self, mut point: Point, aim: Aim, cooled: f64, steps: usize) {
        const TEMPERATURES: [f64; 2] = [0.12, 0.01];
        const PENALTY_WEIGHTS: [f64; 2] = [0.03, 3.0];
        let mut merit = self.merit(&point, aim);
        for step in 0..steps {
            let progress = cooled + (1.0 - cooled) * step as f64 / steps as f64;
            let [temperature, weight] =
                [TEMPERATURES, PENALTY_WEIGHTS].map(|[first, last]| first * libm::pow(last / first, progress));
            let luck = -temperature * libm::log(1.0 - self.dice.random_range(0.0..1.0));
            let (next, bar) = (self.near(&point), merit.size + weight * merit.penalty + luck);
            // A forecast is dear, and the size alone may rule a point out.
            if self.dials.size(&next) < bar {
                let own = self.merit(&next, aim);
                if own.size + weight * own.penalty < bar {
                    (point, merit) = (next, own);
                }
            }
        }
    }

    /// Turns one dial at a time for as long as that gains.
    fn descend(&mut self, mut point: Point, aim: Aim) -> Point {
        let (dials, mut merit) = (self.dials, self.merit(&point, aim));
        loop {
            let before = point.clone();
            for (place, dial) in dials.0.iter().enumerate() {
                for index in dial.ladder(point[place]) {
                    let next = moved(&point, place, index);
                    if (Merit { size: dials.size(&next), penalty: 0.0 }).beats(merit, 0.0)
                        && let own = self.merit(&next, aim)
                        && own.beats(merit, 0.0)
                    {
                        (point, merit) = (next, own);
                    }
                }
            }
            if point == before {
                return point;
            }
        }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::super::dial::Dial;
    use super::*;
    use crate::stats::{Interval, Scale};

    pub(in crate::study::balance) fn goal(low: f64, high: f64) -> Goal {
        Goal { range: Interval { low, high }, scale: Scale::Mean, noise: 0.0, point: 1.0 }
    }

    /// A forecast with no doubt, from a function of whole numbers.
    pub(in crate::study::balance) fn exactly<const N: usize>(
        function: fn(&[f64]) -> [f64; N],
    ) -> impl FnMut(&[usize]) -> Option<Vec<Normal>> {
        move |point| {
            let values = function(&point.iter().map(|&index| index as f64).collect::<Vec<_>>());
            Some(values.map(|mean| Normal { mean, deviation: 0.0 }).into())
        }
    }

    fn solved<const N: usize>(starts: &[usize], goals: [Goal; N], function: fn(&[f64]) -> [f64; N]) -> Point {
        let dials = Dials(starts.iter().map(|&start| Dial::whole(start, 50)).collect());
        let aim = Aim { goals: &(0..N).collect::<Vec<_>>(), stance: Stance::SAFE };
        Solver::new(&dials, &goals, &mut exactly(function), 1).solve(aim, 2000)
    }

    #[test]
    fn only_the_dial_that_does_most_for_its_change_is_turned_and_no_farther_than_it_must() {
        assert_eq!(solved(&[20, 20, 20], [goal(100.0, 200.0)], |x| [x[0] + 3.0 * x[1] - 7.0]), [20, 29, 20]);
        assert_eq!(solved(&[20, 20], [goal(0.0, 100.0)], |x| [x[0] + x[1]]), [20, 20]);
    }

    #[test]
    fn dials_are_turned_together_where_either_alone_spoils_a_goal() {
        let goals = [goal(-0.5, 0.5), goal(59.5, 70.0)];
        assert_eq!(solved(&[20, 20], goals, |x| [10.0 * (x[0] - x[1]), x[0] + x[1]]), [30, 30]);
    }

    #[test]
    fn a_goal_is_met_even_where_that_takes_a_large_change_for_a_small_gain() {
        assert_eq!(solved(&[10], [goal(0.4, 1.0)], |x| [x[0] / 100.0]), [40]);
    }
}
