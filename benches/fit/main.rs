//! Fits the Tactician's weights by self-play on generated scenarios, and admits them only if they beat the present
//! weights on scenarios that they were not fitted on.
//!
//! `cargo bench --bench fit -- --write` runs one round. Build again, and run it with another `--seed` for the next.

#![allow(clippy::print_stdout)]

mod generate;
mod matches;
mod search;

use std::error::Error;
use std::path::{Path, PathBuf};

use clap::Parser;
use hexfray::Scenario;
use matches::{Arena, summary};
use rayon::prelude::*;

const WEIGHTS: &str = "src/ai/tactician/fitted.rs";
/// The seeds that a round draws its scenarios from. About half give an even one.
const TRAINING: u64 = 900;
const TESTING: u64 = 400;
/// The pairs of battles on each scenario of the test.
const PAIRS: u64 = 100;

#[derive(Parser)]
struct Options {
    #[arg(long, default_value_t = 100)]
    generations: u64,
    /// Picks the scenarios and the dice.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Writes the weights into the source, if they are admitted.
    #[arg(long)]
    write: bool,
    /// Only saves the test's scenarios in this folder, for `benches/arena` and `benches/trust`.
    #[arg(long)]
    scenarios: Option<PathBuf>,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    let first = options.seed * (TRAINING + TESTING);
    let unseen = Arena::generate(first + TRAINING..first + TRAINING + TESTING);
    if let Some(folder) = options.scenarios {
        std::fs::create_dir_all(&folder)?;
        return Ok(unseen
            .iter()
            .try_for_each(|arena| std::fs::write(folder.join(format!("{}.ron", arena.seed)), &arena.text))?);
    }
    let (keys, seen) = (Scenario::learned_keys(), Arena::generate(first..first + TRAINING));
    let factors = search::fit(&seen, keys.len(), options.generations, &search::rivals(), options.seed);
    for (key, factor) in keys.iter().zip(&factors) {
        println!("{key:14} x {factor:.2}");
    }

    let scores: Vec<f64> = unseen.par_iter().map(|arena| arena.meet(options.seed, PAIRS, [&factors, &[]])).collect();
    let (mean, margin) = summary(&scores);
    let is_admitted = mean - margin > 0.5;
    println!(
        "Fitted on {} scenarios. On {} others they win {:.1}% ± {:.1} against the present weights: {}.",
        seen.len(),
        unseen.len(),
        100.0 * mean,
        100.0 * margin,
        if is_admitted { "admitted" } else { "not admitted" },
    );
    if is_admitted && options.write {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(WEIGHTS);
        std::fs::write(&path, multiplied(&std::fs::read_to_string(&path)?, keys, &factors))?;
    }
    Ok(())
}

/// The source of the weights, with each line such as `0.700, // risk` multiplied by its factor.
fn multiplied(source: &str, keys: &[&str], factors: &[f32]) -> String {
    let changed = |line: &str| {
        let (weight, key) = line.split_once(", // ")?;
        let factor = factors[keys.iter().position(|known| *known == key)?];
        Some(format!("    {:.3}, // {key}", weight.trim().parse::<f32>().ok()? * factor))
    };
    source.lines().map(|line| changed(line).unwrap_or_else(|| line.to_owned()) + "\n").collect()
}
