//! A factor on each list's prices, which makes whole armies even.
//!
//! Prices that are fair unit for unit still leave a matchup uneven. A list of dear species cannot spend the last of its
//! budget, and a few percent of an army are worth many points of a win rate.

use super::model::Model;
use super::pool::DraftPool;
use crate::stats::evolution::mixed;
use crate::study::Runner;
use crate::study::bout::Record;
use crate::study::matchup::{Matchup, Player};
use crate::study::practice::Seeds;

pub(super) const MAX_STEPS: usize = 4;
/// The most that the logarithm of a factor moves in one step.
const MAX_STRIDE: f64 = 0.2;
/// Other factors must leave less than this part of the unevenness to be preferred, since a little less may be luck.
const CLEARLY_LESS: f64 = 0.7;

pub(super) struct Leveller<'a> {
    pub runner: &'a Runner,
    pub pool: &'a DraftPool<'a>,
    pub model: &'a Model,
    pub seed: u64,
    /// For each matchup in each step.
    pub battles: u64,
}

impl Leveller<'_> {
    /// The factor of each of the pool's lists. They are all 1 if the lists are even as they are, or nothing did better.
    pub(super) fn factors(&self) -> Vec<f64> {
        let lists = &self.pool.lists;
        let mut factors = vec![1.0; lists.len()];
        let (mut best, mut least, mut gain, mut before) = (factors.clone(), f64::INFINITY, 1.0, Vec::new());
        // Two standard errors of a strength.
        let noise = 4.0 * ((lists.len() as f64 - 1.0) / self.battles as f64).sqrt() / lists.len() as f64;
        for step in (0..MAX_STEPS).filter(|_| !lists.is_empty()) {
            let Some(strengths) = self.strengths(&factors, step) else { break };
            let unevenness: f64 = strengths.iter().map(|strength| strength * strength).sum();
            if unevenness < CLEARLY_LESS * least {
                (best, least) = (factors.clone(), unevenness);
            }
            if strengths.iter().all(|strength| strength.abs() < noise) {
                break;
            }
            if strengths.iter().zip(&before).map(|(now, before)| now * before).sum::<f64>() < 0.0 {
                gain /= 2.0;
            }
            for ((factor, strength), list) in factors.iter_mut().zip(&strengths).zip(lists) {
                let share_of_budget = strength * self.model.rate / (f64::from(list.budget) / 10.0);
                *factor *= libm::exp((gain * share_of_budget).clamp(-MAX_STRIDE, MAX_STRIDE));
            }
            before = strengths;
        }
        best
    }

    /// The prices in tenths, each times the mean factor of the lists that have its species.
    pub(super) fn tenths(&self, factors: &[f64]) -> Vec<u32> {
        let factor = |name: &String| {
            let own = self.pool.lists.iter().zip(factors).filter(|(list, _)| list.species.contains_key(name));
            match own.clone().count() {
                0 => 1.0,
                count => own.map(|(_, factor)| factor).sum::<f64>() / count as f64,
            }
        };
        let species = self.pool.species.iter().zip(&self.model.prices);
        species.map(|((name, _), price)| Model::in_tenths(price.value * factor(name))).collect()
    }

    /// How far each list is above the mean of all, in log odds. None if the lists cannot meet from both sides.
    fn strengths(&self, factors: &[f64], step: usize) -> Option<Vec<f64>> {
        let (runner, lists) = (self.runner, &self.pool.lists);
        let matchups = self.pool.matchups(&self.tenths(factors)).ok()?;
        if matchups.iter().any(|matchup| matchup.seatings.len() < 2) {
            return None;
        }
        runner.monitor.expect(self.battles * matchups.len() as u64);
        let records = runner.each(&matchups, |runner, matchup: &Matchup| {
            let matchup = matchup.clone().practised(runner, &format!("levelling {}", step + 1), Seeds::One);
            runner.random_armies(&matchup, self.battles, mixed(self.seed, step as u64))
        });
        let log_odds = |record: Record| {
            let (score, half) = (record.score(), 0.5 / self.battles as f64);
            libm::log((score + half) / (1.0 - score + half))
        };
        let strength = |name: &String| {
            let meetings = matchups.iter().zip(&records).flat_map(|own| Player::BOTH.map(|player| (own, player)));
            let own = meetings.filter(|((matchup, _), player)| matchup.names[player.index()] == *name);
            own.map(|((_, record), player)| log_odds(record.of(player))).sum::<f64>() / lists.len() as f64
        };
        (!runner.monitor.is_stopped()).then(|| lists.iter().map(|list| strength(&list.name)).collect())
    }
}
