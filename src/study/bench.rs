//! How fast a scenario runs, on one thread. See [`Bench`].
//!
//! The same battles are fought three times: with no clock inside them, for the rates; with one
//! around each round; and with one around each phase. So reading the clock never slows the rates.

use std::num::NonZero;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::stamp::Stamp;
use super::{CancelToken, Options, Progress};
use crate::battle::StopFlag;
use crate::battle::{Battle, BattleKey, Verdict};
use crate::scenario::Scenario;
use crate::stats::Histogram;

/// Times a scenario's battles on the calling thread. This is `hexfray bench`.
///
/// ```
/// let scenario = hexfray::Scenario::load("scenarios/bench_4v4.ron")?;
/// let timing = hexfray::study::Bench::new(&scenario).battles(5).run();
/// println!("{:.0} battles a second, checksum {}", timing.battles_per_second, timing.checksum);
/// assert_eq!(timing.battles, 5);
/// # Ok::<(), hexfray::Faults>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Bench {
    scenario: Scenario,
    /// None for as many as take a second.
    battles: Option<u64>,
    options: Options,
}

/// What a scenario's battles took. It serialises to the JSON of `hexfray bench`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Timing {
    #[serde(flatten)]
    stamp: Stamp,
    /// Whether the run was cancelled. The JSON has this key only if it was.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
    /// The scenario's name.
    pub name: String,
    /// The seed of the battles.
    pub seed: u64,
    /// The battles that were timed.
    pub battles: u64,
    /// The rounds of all those battles.
    pub rounds: u64,
    /// The turns of living units in all those battles.
    pub unit_turns: u64,
    /// A checksum of every battle's result, length and damage, in hexadecimal. It is the same on any machine.
    pub checksum: String,
    /// The time that the battles took.
    pub seconds: f64,
    /// The battles fought in a second.
    pub battles_per_second: f64,
    /// The rounds fought in a second.
    pub rounds_per_second: f64,
    /// The turns taken in a second.
    pub unit_turns_per_second: f64,
    /// The median time of a round, in nanoseconds, to within 1%.
    pub median_round_ns: f64,
    /// The 99th percentile of the time of a round, likewise.
    pub p99_round_ns: f64,
    /// Where the time goes.
    pub phases: Vec<Phase>,
}

/// The time that one phase of a battle takes.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Phase {
    /// `deploy`, which runs once a battle; or `open`, `turns` or `close`, which run once a round.
    pub name: &'static str,
    /// The mean time of one run of the phase, in nanoseconds.
    pub mean_ns: f64,
    /// The phase's share of the whole time.
    pub share: f64,
}

/// Rounds are counted in bins that are each 1% wider than the last, so memory does not grow with them.
const BIN_RATIO: f64 = 1.01;

impl Bench {
    /// A benchmark with seed 1, of as many battles as take a second.
    pub fn new(scenario: &Scenario) -> Self {
        let mut options = Options::new(0);
        options.threads = NonZero::new(1);
        Self { scenario: scenario.clone(), battles: None, options }
    }

    /// Times so many battles, and at least one. Only runs of equally many have checksums that can be compared.
    pub fn battles(self, battles: u64) -> Self {
        Self { battles: Some(battles.clamp(1, Options::MAX_BATTLES)), ..self }
    }

    /// Chooses the dice.
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.seed = seed;
        self
    }

    /// Calls `callback` about ten times a second, and at the end. Each battle counts three times, once for each pass.
    /// Unless [`Self::battles`] is given, calls begin after the first pass.
    pub fn on_progress(mut self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.options.set_progress(callback);
        self
    }

    /// Stops early once `token` is cancelled, though each pass times at least one battle.
    pub fn cancel_with(mut self, token: &CancelToken) -> Self {
        self.options.cancel = token.clone();
        self
    }

    /// Fights the battles and times them.
    pub fn run(&self) -> Timing {
        let (scenario, seed, monitor) = (&self.scenario, self.options.seed, self.options.runner().monitor);
        let (mut battle, key) = (Battle::quiet_until(scenario, monitor.stop()), |index| BattleKey { seed, index });
        let goes_on = |done: u64| done == 0 || !monitor.is_stopped();
        // The first battle on each set-up builds its distance fields.
        (0..scenario.compiled_setups().len() as u64).for_each(|index| _ = battle.fight(key(index)));

        let (mut count, mut rounds, mut unit_turns, mut checksum) = (0, 0, 0, Checksum::default());
        monitor.expect(3 * self.battles.unwrap_or(0));
        let start = Instant::now();
        while goes_on(count)
            && self.battles.map_or_else(|| count == 0 || start.elapsed().as_secs() < 1, |all| count < all)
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
            if self.battles.is_some() {
                monitor.advance();
            }
        }
        let seconds = start.elapsed().as_secs_f64();

        monitor.expect(if self.battles.is_some() { 0 } else { 2 * count });
        let keys = || (0..count).take_while(|&index| goes_on(index)).inspect(|_| monitor.advance()).map(key);
        let lengths = time_rounds(&mut battle, keys(), monitor.stop());
        let round_at = |share| BIN_RATIO.powi(lengths.quantile(share) as i32).round();
        let phases = time_phases(&mut battle, keys(), monitor.stop());
        let whole: Duration = phases.iter().map(|(total, _)| *total).sum();
        let phase = |(name, (total, runs)): (&'static str, (Duration, u64))| Phase {
            name,
            mean_ns: (total.as_secs_f64() * 1e9 / runs as f64).round(),
            share: total.div_duration_f64(whole),
        };
        Timing {
            stamp: Stamp::default(),
            partial: monitor.is_stopped(),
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
            phases: ["deploy", "open", "turns", "close"].into_iter().zip(phases).map(phase).collect(),
        }
    }
}

fn time_rounds(battle: &mut Battle, keys: impl Iterator<Item = BattleKey>, stop: &StopFlag) -> Histogram {
    let mut lengths = Histogram::default();
    for key in keys {
        battle.deploy(key);
        while battle.outcome().is_none() && !stop.is_due() {
            let start = Instant::now();
            battle.run_rounds(1);
            lengths.add((start.elapsed().as_nanos() as f64).log(BIN_RATIO).round() as usize);
        }
    }
    lengths
}

/// The total time and the number of runs: of deployment, and then of the three phases of a round.
fn time_phases(battle: &mut Battle, keys: impl Iterator<Item = BattleKey>, stop: &StopFlag) -> [(Duration, u64); 4] {
    let mut totals = [(Duration::ZERO, 0); 4];
    for key in keys {
        let start = Instant::now();
        battle.deploy(key);
        totals[0] = (totals[0].0 + start.elapsed(), totals[0].1 + 1);
        while battle.outcome().is_none() && !stop.is_due() {
            let (mut phases, mut last) = (totals[1..].iter_mut(), Instant::now());
            battle.run_round_apart(|| {
                let before = std::mem::replace(&mut last, Instant::now());
                phases.next().into_iter().for_each(|total| *total = (total.0 + (last - before), total.1 + 1));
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
