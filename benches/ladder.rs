//! Plays each policy against the one below it, from both sides of several scenarios, and prints the
//! table in docs/policies.md. Run it with `cargo bench --bench ladder`.
#![allow(clippy::print_stdout, reason = "the table is its result")]

use hexfray::study::Batch;
use hexfray::{Blueprint, Faults};

const SCENARIOS: [&str; 6] = ["bench_4v4", "ford", "duel", "firefight", "ambush", "warlord"];

/// The stronger policy, the weaker, and the battles from each side.
const RUNGS: [(&str, &str, u64); 3] =
    [("Brute", "Random", 500), ("Tactician", "Brute", 2_000), ("Search", "Tactician", 50)];

fn main() -> Result<(), Faults> {
    // `cargo test --benches` passes no `--bench`, and wants only to see that it runs.
    let is_trial = !std::env::args().any(|argument| argument == "--bench");
    println!("| | {} | Mean |\n|---|{}", SCENARIOS.join(" | "), "---:|".repeat(SCENARIOS.len() + 1));
    for (stronger, weaker, battles) in RUNGS {
        let battles = if is_trial { 1 } else { battles };
        let rates = SCENARIOS
            .iter()
            .map(|scenario| win_rate(scenario, stronger, weaker, battles))
            .collect::<Result<Vec<_>, _>>()?;
        let mean = rates.iter().sum::<f64>() / rates.len() as f64;
        let cells: Vec<String> = rates.iter().chain([&mean]).map(|rate| format!("{:.1}%", 100.0 * rate)).collect();
        println!("| {stronger} against {weaker} | {} |", cells.join(" | "));
    }
    Ok(())
}

/// The mean over both sides, so that an uneven scenario favours neither policy.
fn win_rate(scenario: &str, policy: &str, opponent: &str, battles: u64) -> Result<f64, Faults> {
    let mut sum = 0.0;
    for side in 0..2 {
        let mut blueprint = Blueprint::load(format!("{}/scenarios/{scenario}.ron", env!("CARGO_MANIFEST_DIR")))?;
        blueprint.set(&format!("sides.*.policy={opponent}"))?.set(&format!("sides.{side}.policy={policy}"))?;
        sum += Batch::new(&blueprint.build()?).battles(battles).run().sides[side].win_rate;
    }
    Ok(sum / 2.0)
}
