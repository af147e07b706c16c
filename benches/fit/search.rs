//! An evolution strategy on the logarithms of the weights, and on their slopes.

use hexfray::battle::EndReason;
use hexfray::{Battle, BattleKey};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rayon::prelude::*;

use crate::change::Change;
use crate::matches::{Arena, margin};

/// How far each weight is tried up and down, as a logarithm.
const SPREAD: f32 = 0.45;
/// How far a weight moves for each standard error of evidence, and how far a slope does.
const PACE: [f32; 2] = [0.025, 0.012];
/// What nothing bears on drifts back to where it began, by this share in each generation.
const PULL: f32 = 0.01;
/// What the whole of an army's health counts for, where a win counts 1.
const MARGIN: f64 = 2.0;
/// The scenarios of a generation, and the trials on each.
const SCENARIOS: u64 = 128;
const TRIALS: u64 = 12;

/// Ways of playing that the weights must do well against besides their own: rash, wary, and each unit for itself.
fn rivals() -> [Change; 3] {
    let rash =
        [("risk", 0.1), ("opening", 0.1), ("first_strike", 0.1), ("isolation", 0.1), ("cohesion", 0.1), ("calm", 3.0)];
    [
        Change::of(&rash),
        Change::of(&[("risk", 2.0), ("first_strike", 2.0), ("calm", 0.2), ("patience", 2.0)]),
        Change::of(&[("substitution", 0.1), ("isolation", 0.1), ("cohesion", 0.1), ("hold", 0.1), ("calm", 2.0)]),
    ]
}

/// One side's weights tried some way, and the opposite way on the same dice.
struct Trial<'a> {
    arena: &'a Arena,
    side: usize,
    /// For each of the side's inputs, 1 or -1.
    way: Vec<f32>,
    gain: f32,
}

/// Improves the weights against a mixture of their own earlier selves and the rivals. Returns the mean of the later half.
pub fn fit(arenas: &[Arena], generations: u64, seed: u64) -> Change {
    let (rivals, mut selves) = (rivals(), vec![Change::NONE]);
    for generation in 0..generations {
        let trials = (generation * SCENARIOS..(generation + 1) * SCENARIOS).into_par_iter().flat_map_iter(|job| {
            let (arena, mut dice) = (&arenas[job as usize % arenas.len()], Pcg32::seed_from_u64(seed << 32 | job));
            let (mut battle, selves, rivals) = (arena.battle(), &selves, &rivals);
            (0..TRIALS).map(move |index| {
                let opponents: &[Change] = if dice.random_range(0..3) == 0 { rivals } else { selves };
                let opponent = &opponents[dice.random_range(0..opponents.len() as u32) as usize];
                let (key, side) = (BattleKey { seed: seed << 32 | job, index }, index as usize % 2);
                let way: Vec<f32> = arena.inputs[side].iter().map(|_| if dice.random() { 1.0 } else { -1.0 }).collect();
                let [up, down] = [SPREAD, -SPREAD].map(|spread| {
                    let more: Vec<f32> = way.iter().map(|sign| spread * sign).collect();
                    let own = selves[selves.len() - 1].factors(&arena.inputs[side], &more);
                    let score =
                        arena.play(&mut battle, key, side, [&own, &opponent.factors(&arena.inputs[1 - side], &[])]);
                    reward(&battle, side, score)
                });
                Trial { arena, side, way, gain: (up - down) as f32 }
            })
        });
        let next = step(&selves[selves.len() - 1], &trials.collect::<Vec<_>>());
        selves.push(next);
    }
    let (later, mut mean) = (&selves[selves.len() / 2..], Change::NONE);
    for change in later {
        let entries = mean.0.as_flattened_mut().iter_mut().zip(change.0.as_flattened());
        entries.for_each(|(mean, entry)| *mean += entry / later.len() as f32);
    }
    mean
}

fn reward(battle: &Battle, side: usize, score: f64) -> f64 {
    let is_fought_out = battle.outcome().is_some_and(|outcome| outcome.reason == EndReason::Elimination);
    score + MARGIN * if is_fought_out { margin(battle, side) } else { score - 0.5 }
}

/// Moves each entry by its evidence, in standard errors.
fn step(centre: &Change, trials: &[Trial]) -> Change {
    let (mut sums, mut squares, mut next) = (Change::NONE, Change::NONE, Change::NONE);
    for trial in trials {
        for (input, sign) in trial.arena.inputs[trial.side].iter().zip(&trial.way) {
            for (column, term) in Change::terms(input).enumerate() {
                sums.0[input.row][column] += term * sign * trial.gain;
                squares.0[input.row][column] += (term * trial.gain).powi(2);
            }
        }
    }
    for (row, entries) in next.0.iter_mut().enumerate() {
        for (column, entry) in entries.iter_mut().enumerate() {
            let evidence = sums.0[row][column] / squares.0[row][column].sqrt().max(1.0);
            *entry = centre.0[row][column] * (1.0 - PULL) + PACE[column.min(1)] * evidence.clamp(-4.0, 4.0);
        }
    }
    next
}
