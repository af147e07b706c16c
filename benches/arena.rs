//! Two versions of the Tactician in one battle. `benches/arena` builds this with both, and runs it.
//!
//! Each version's engine holds its own copy of the battle. The one that plays the acting unit chooses a command, and the
//! other is told that command. A pair in which they come to differ, on a rule or a roll, is counted apart.

use std::error::Error;
use std::process::ExitCode;

use rayon::prelude::*;
use serde_json::Value;

type Failure = Box<dyn Error>;

const SEED: u64 = 1;
const TACTICIANS: &str = "sides.*.policy=Tactician";
const FIRST_EDITION: &str = "rules.edition=1";

/// A battle in either version. Commands pass between the two as JSON.
trait Engine {
    fn begin(&mut self, index: u64);
    /// The index of the unit whose turn it is.
    fn actor(&self) -> Option<usize>;
    /// Has the policy give one command.
    fn choose(&mut self) -> Option<Value>;
    /// None if the command is unknown or refused.
    fn obey(&mut self, command: Value) -> Option<()>;
    /// None while the battle goes on, and then the alliance that won, if one did.
    fn winner(&self) -> Option<Option<u8>>;
}

macro_rules! engine {
    ($version:ident) => {
        impl Engine for $version::Battle {
            fn begin(&mut self, index: u64) {
                self.restart($version::BattleKey { seed: SEED, index });
            }

            fn actor(&self) -> Option<usize> {
                self.acting().map(|unit| unit.index())
            }

            fn choose(&mut self) -> Option<Value> {
                self.take_events();
                self.step();
                self.take_events().into_iter().find_map(|event| match event {
                    $version::Event::Chose { command, .. } => serde_json::to_value(command).ok(),
                    _ => None,
                })
            }

            fn obey(&mut self, command: Value) -> Option<()> {
                self.command(serde_json::from_value(command).ok()?).ok()
            }

            fn winner(&self) -> Option<Option<u8>> {
                self.outcome().map(|outcome| match outcome.verdict {
                    $version::Verdict::Won(alliance) => Some(alliance),
                    _ => None,
                })
            }
        }
    };
}

engine!(earlier);
engine!(current);

/// The current version's score when it plays `alliance`. None if the engines come to differ.
fn score(old: &mut earlier::Battle, new: &mut current::Battle, index: u64, alliance: u8) -> Option<f64> {
    old.begin(index);
    new.begin(index);
    let scene = new.scene();
    while let Some(unit) = new.actor() {
        old.actor().filter(|&other| other == unit)?;
        if scene.sides[scene.units[unit].side?.index()].alliance == alliance {
            old.obey(new.choose()?)?;
        } else {
            new.obey(old.choose()?)?;
        }
    }
    let winner = new.winner().filter(|&winner| old.winner() == Some(winner))?;
    Some(winner.map_or(0.5, |winner| f64::from(winner == alliance)))
}

/// A scenario in both versions. A version from before the rules had editions plays the first, and so must the other.
fn load(path: &str) -> Result<(earlier::Scenario, current::Scenario), Failure> {
    let (mut old, mut new) = (earlier::Blueprint::load(path)?, current::Blueprint::load(path)?);
    let scenario = old.set(TACTICIANS)?.build()?;
    if old.set(FIRST_EDITION)?.build().is_err() {
        new.set(FIRST_EDITION)?;
    }
    Ok((scenario, new.set(TACTICIANS)?.build()?))
}

/// Prints the current version's mean score on a scenario, and returns it.
fn contest(path: &str, pairs: u64) -> Result<f64, Failure> {
    let (old, new) = load(path)?;
    let battles = || {
        let old = earlier::Battle::new(&old, earlier::BattleKey { seed: SEED, index: 0 });
        (old, current::Battle::new(&new, current::BattleKey { seed: SEED, index: 0 }))
    };
    if battles().1.scene().sides.iter().any(|side| side.alliance > 1) {
        return Err(format!("{path} has more than two alliances").into());
    }
    let scores = (0..pairs)
        .into_par_iter()
        .map_init(battles, |(old, new), index| Some((score(old, new, index, 0)? + score(old, new, index, 1)?) / 2.0));
    let scores: Vec<f64> = scores.flatten().collect();
    let (count, lost) = (scores.len() as f64, pairs - scores.len() as u64);
    if scores.len() < 2 {
        return Err(format!("{path}: the engines differed in {lost} of {pairs} pairs; try a later commit").into());
    }
    let mean = scores.iter().sum::<f64>() / count;
    let variance = scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / (count - 1.0);
    let reach = 1.96 * (variance / count).sqrt();
    let left_out =
        if lost > 0 { format!(", without {lost} pairs in which the engines differed") } else { String::new() };
    println!("{path}: {:.1}% ± {:.1}{left_out}", 100.0 * mean, 100.0 * reach);
    Ok(mean)
}

fn run() -> Result<(), Failure> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let (pairs, paths) = words.split_first().ok_or("give the number of pairs, and then the scenarios")?;
    let pairs = pairs.parse()?;
    let total = paths.iter().map(|path| contest(path, pairs)).sum::<Result<f64, _>>()?;
    println!("{:.3}", total / paths.len() as f64);
    Ok(())
}

fn main() -> ExitCode {
    run().inspect_err(|failure| eprintln!("{failure}")).map_or(ExitCode::from(2), |()| ExitCode::SUCCESS)
}
