//! Generated scenarios that are about even, and matches between two sets of weights on them.

use hexfray::{Battle, BattleKey, Scenario, SideId, Verdict};
use rayon::prelude::*;

use crate::generate::Draft;

/// Factors on the Tactician's weights, in the order of `Scenario::learned_keys`.
pub type Factors = Vec<f32>;

/// A scenario whose winner is in doubt, so that better play shows.
pub struct Arena {
    pub seed: u64,
    pub text: String,
    pub scenario: Scenario,
    sides: [SideId; 2],
}

impl Arena {
    pub fn new(seed: u64, text: String, scenario: Scenario) -> Option<Self> {
        let sides: Vec<_> = scenario.sides().filter_map(|name| scenario.side(name)).collect();
        let sides = sides.try_into().ok()?;
        Some(Self { seed, text, scenario, sides })
    }

    /// The scenarios of these seeds that some number of units makes about even.
    pub fn generate(seeds: std::ops::Range<u64>) -> Vec<Self> {
        seeds.into_par_iter().filter_map(Self::evened).collect()
    }

    fn evened(seed: u64) -> Option<Self> {
        const BATTLES: u64 = 16;
        const MOST_UNITS: usize = 16;
        let (draft, mut scale, mut step) = (Draft::new(seed), 1.0, 1.6_f64);
        for _ in 0..6 {
            let text = draft.text(scale);
            let arena = Self::new(seed, text.clone(), Scenario::parse(&text).ok()?)?;
            let mut battle = arena.battle();
            if battle.scene().units.iter().filter(|unit| !unit.state.hexes.is_empty()).count() > MOST_UNITS {
                (scale, step) = (scale / step, step.sqrt());
                continue;
            }
            let rate = (0..BATTLES).map(|index| score(&mut battle, BattleKey { seed: 0, index }, 0)).sum::<f64>()
                / BATTLES as f64;
            // Where the sides cannot get at each other, there is nothing to learn.
            let is_decided = battle.outcome().is_some_and(|outcome| outcome.verdict != Verdict::Timeout);
            if is_decided && (0.25..=0.75).contains(&rate) {
                return Some(arena);
            }
            scale = if rate > 0.5 { scale * step } else { scale / step };
            step = step.sqrt().max(1.15);
        }
        None
    }

    pub fn battle(&self) -> Battle {
        let mut battle = Battle::new(&self.scenario, BattleKey::default());
        battle.set_listening(false);
        battle
    }

    /// The score of `own` as a side against `other`.
    pub fn play(&self, battle: &mut Battle, key: BattleKey, side: usize, [own, other]: [&[f32]; 2]) -> f64 {
        battle.set_learned(self.sides[side], own);
        battle.set_learned(self.sides[1 - side], other);
        score(battle, key, side)
    }

    /// The mean score of the first weights against the second, from both sides on the same dice.
    pub fn meet(&self, seed: u64, pairs: u64, weights: [&[f32]; 2]) -> f64 {
        let mut battle = self.battle();
        let scores = (0..2 * pairs)
            .map(|game| self.play(&mut battle, BattleKey { seed, index: game / 2 }, game as usize % 2, weights));
        scores.sum::<f64>() / (2 * pairs) as f64
    }
}

/// 1 for a win and 0 for a loss. A timeout is worse than a draw, since it tells a designer nothing.
fn score(battle: &mut Battle, key: BattleKey, side: usize) -> f64 {
    const TIMEOUT: f64 = 0.2;
    battle.restart(key);
    match battle.run().map(|outcome| outcome.verdict) {
        Some(Verdict::Won(alliance)) => f64::from(usize::from(alliance) == side),
        Some(Verdict::Draw) => 0.5,
        _ => TIMEOUT,
    }
}

/// The share of its health that a side has left after a battle, less the other's. It is much steadier than who won.
pub fn margin(battle: &Battle, side: usize) -> f64 {
    let (mut units, mut left) = ([0.0_f64; 2], [0.0; 2]);
    for unit in battle.scene().units.iter().filter(|unit| unit.state.vitals.is_some()) {
        let Some(team) = unit.side.map(|owner| usize::from(owner.index() != side)) else { continue };
        units[team] += 1.0;
        left[team] +=
            unit.state.vitals.filter(|_| !unit.state.hexes.is_empty()).map_or(0.0, |vitals| vitals.health.share_left());
    }
    left[0] / units[0].max(1.0) - left[1] / units[1].max(1.0)
}

/// The mean of scores, and the half-width of its 95% interval.
pub fn summary(scores: &[f64]) -> (f64, f64) {
    let count = scores.len() as f64;
    let mean = scores.iter().sum::<f64>() / count;
    (mean, 1.96 * (scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / (count - 1.0) / count).sqrt())
}
