//! An evolution strategy on the logarithms of the weights.

use hexfray::battle::EndReason;
use hexfray::{BattleKey, Scenario};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rayon::prelude::*;

use crate::matches::{Arena, Factors, margin};

/// How far each weight is tried up and down, as a logarithm.
const SPREAD: f32 = 0.45;
/// How far a weight moves for each standard error of evidence.
const PACE: f32 = 0.035;
/// What the whole of an army's health counts for, where a win counts 1.
const MARGIN: f64 = 2.0;
/// A weight that nothing bears on drifts back to where it began.
const PULL: f32 = 0.025;
/// The scenarios of a generation, and the trials on each.
const SCENARIOS: usize = 64;
const TRIALS: u64 = 24;

pub fn factors(logs: &[f32]) -> Factors {
    logs.iter().map(|log| log.exp()).collect()
}

/// Ways of playing that the weights must do well against besides their own: rash, wary, and each unit for itself.
pub fn rivals() -> Vec<Factors> {
    let with = |changes: &[(&str, f32)]| {
        let factor = |key: &&str| changes.iter().find(|(changed, _)| changed == key).map_or(1.0, |(_, factor)| *factor);
        Scenario::learned_keys().iter().map(factor).collect()
    };
    vec![
        with(&[
            ("risk", 0.1),
            ("opening", 0.1),
            ("first_strike", 0.1),
            ("isolation", 0.1),
            ("cohesion", 0.1),
            ("calm", 3.0),
        ]),
        with(&[("risk", 2.0), ("first_strike", 2.0), ("calm", 0.2), ("patience", 2.0)]),
        with(&[("substitution", 0.1), ("isolation", 0.1), ("cohesion", 0.1), ("hold", 0.1), ("calm", 2.0)]),
    ]
}

/// Improves the weights against a mixture of their own earlier selves and `rivals`. Returns the mean of the later half.
pub fn fit(arenas: &[Arena], size: usize, generations: u64, rivals: &[Factors], seed: u64) -> Factors {
    let mut selves = vec![vec![0.0_f32; size]];
    for generation in 0..generations {
        let centre = selves[selves.len() - 1].clone();
        let trials = (0..SCENARIOS).into_par_iter().flat_map_iter(|job| {
            let job = generation * SCENARIOS as u64 + job as u64;
            let (arena, mut dice) = (&arenas[job as usize % arenas.len()], Pcg32::seed_from_u64(seed << 32 | job));
            let (mut battle, centre, selves) = (arena.battle(), &centre, &selves);
            (0..TRIALS).map(move |trial| {
                let opponent = match dice.random_range(0..2 * rivals.len().max(1) as u32) as usize {
                    index if index < rivals.len() => rivals[index].clone(),
                    _ => factors(&selves[dice.random_range(0..selves.len() as u32) as usize]),
                };
                let way: Vec<f32> = centre.iter().map(|_| if dice.random() { 1.0 } else { -1.0 }).collect();
                let key = BattleKey { seed: seed << 32 | job, index: trial };
                let [up, down] = [SPREAD, -SPREAD].map(|spread| {
                    let tried: Vec<f32> = centre.iter().zip(&way).map(|(log, sign)| log + spread * sign).collect();
                    let side = trial as usize % 2;
                    let score = arena.play(&mut battle, key, side, [&factors(&tried), &opponent]);
                    let is_fought_out =
                        battle.outcome().is_some_and(|outcome| outcome.reason == EndReason::Elimination);
                    score + if is_fought_out { MARGIN * margin(&battle, side) } else { MARGIN * (score - 0.5) }
                });
                (way, (up - down) as f32)
            })
        });
        let trials: Vec<(Vec<f32>, f32)> = trials.collect();
        let noise = trials.iter().map(|(_, gain)| gain * gain).sum::<f32>().sqrt().max(1.0);
        let evidence = |weight: usize| trials.iter().map(|(way, gain)| way[weight] * gain).sum::<f32>() / noise;
        selves.push(
            (0..size).map(|weight| centre[weight] * (1.0 - PULL) + PACE * evidence(weight).clamp(-4.0, 4.0)).collect(),
        );
    }
    let later = &selves[selves.len() / 2..];
    factors(
        &(0..size)
            .map(|weight| later.iter().map(|logs| logs[weight]).sum::<f32>() / later.len() as f32)
            .collect::<Vec<_>>(),
    )
}
