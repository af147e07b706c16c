//! How fast a scenario runs, on one thread.
//!
//! The same battles are fought three times: with no clock inside them, for the rates; with one
//! around each round; and with one around each phase. So reading the clock never slows the rates.

use std::time::{Duration, Instant};

use serde::Serialize;

use crate::battle::{Battle, BattleKey, Verdict};
use crate::scenario::Scenario;
use crate::stats::Histogram;

/// What a scenario's battles took.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Timing {
    pub name: String,
    pub seed: u64,
    pub battles: u64,
    pub rounds: u64,
    pub unit_turns: u64,
    /// Of every battle's result, length and damage, in hexadecimal.
    pub checksum: String,
    pub seconds: f64,
    pub battles_per_second: f64,
    pub rounds_per_second: f64,
    pub unit_turns_per_second: f64,
    pub median_round_ns: f64,
    pub p99_round_ns: f64,
    pub phases: Vec<Phase>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Phase {
    pub name: &'static str,
    /// For each time that it runs: once a battle for deployment, and else once a round.
    pub mean_ns: f64,
    pub share: f64,
}

/// Rounds are counted in bins that are each 1% wider than the last, so memory does not grow with them.
const BIN_RATIO: f64 = 1.01;

impl Timing {
    /// Without a number of battles, it fights for about a second.
    pub(crate) fn measure(scenario: &Scenario, battles: Option<u64>, seed: u64) -> Self {
        let (mut battle, key) = (Battle::quiet(scenario), |index| BattleKey { seed, index });
        // The first battle on each set-up builds its distance fields.
        (0..scenario.compiled_setups().len() as u64).for_each(|index| _ = battle.fight(key(index)));

        let (mut count, mut rounds, mut unit_turns, mut checksum) = (0, 0, 0, Checksum::default());
        let start = Instant::now();
        while battles.map_or_else(|| count == 0 || start.elapsed() < Duration::from_secs(1), |battles| count < battles)
        {
            let Some(outcome) = battle.fight(key(count)) else { break };
            checksum.add(outcome.rounds);
            checksum.add(match outcome.verdict {
                Verdict::Won(alliance) => alliance.into(),
                Verdict::Draw => u32::MAX,
                Verdict::Timeout => u32::MAX - 1,
            });
            battle.inspect(|view, _| {
                unit_turns += view.stats.iter().map(|stats| u64::from(stats.turns)).sum::<u64>();
                view.stats.iter().for_each(|stats| checksum.add(stats.taken));
            });
            (count, rounds) = (count + 1, rounds + u64::from(outcome.rounds));
        }
        let seconds = start.elapsed().as_secs_f64();

        let lengths = time_rounds(&mut battle, (0..count).map(key));
        let round_at = |share| BIN_RATIO.powi(lengths.quantile(share) as i32).round();
        let totals = time_phases(&mut battle, (0..count).map(key)).map(|total| total.as_secs_f64());
        let phase = |((name, times), total): ((&'static str, u64), f64)| Phase {
            name,
            mean_ns: (total * 1e9 / times as f64).round(),
            share: total / totals.iter().sum::<f64>(),
        };
        let phases = [("deploy", count), ("open", rounds), ("turns", rounds), ("close", rounds)];
        Self {
            name: scenario.name().to_owned(),
            seed,
            battles: count,
            rounds,
            unit_turns,
            checksum: format!("{:016x}", checksum.0),
            seconds,
            battles_per_second: count as f64 / seconds,
            rounds_per_second: rounds as f64 / seconds,
            unit_turns_per_second: unit_turns as f64 / seconds,
            median_round_ns: round_at(0.5),
            p99_round_ns: round_at(0.99),
            phases: phases.into_iter().zip(totals).map(phase).collect(),
        }
    }
}

fn time_rounds(battle: &mut Battle, keys: impl Iterator<Item = BattleKey>) -> Histogram {
    let mut lengths = Histogram::default();
    for key in keys {
        battle.deploy(key);
        while battle.outcome().is_none() {
            let start = Instant::now();
            battle.run_rounds(1);
            lengths.add((start.elapsed().as_nanos() as f64).log(BIN_RATIO).round() as usize);
        }
    }
    lengths
}

/// Deployment, and then the three phases of a round.
fn time_phases(battle: &mut Battle, keys: impl Iterator<Item = BattleKey>) -> [Duration; 4] {
    let mut totals = [Duration::ZERO; 4];
    for key in keys {
        let start = Instant::now();
        battle.deploy(key);
        totals[0] += start.elapsed();
        while battle.outcome().is_none() {
            let (mut phases, mut last) = (totals[1..].iter_mut(), Instant::now());
            battle.run_round_apart(|| {
                let before = std::mem::replace(&mut last, Instant::now());
                phases.next().into_iter().for_each(|total| *total += last - before);
            });
        }
    }
    totals
}

/// FNV-1a over whole numbers, which unlike the standard library's hashers is the same for ever.
struct Checksum(u64);

impl Default for Checksum {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Checksum {
    fn add(&mut self, value: u32) {
        self.0 = (self.0 ^ u64::from(value)).wrapping_mul(0x0100_0000_01b3);
    }
}
