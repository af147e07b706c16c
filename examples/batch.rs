//! How much does the wolves' skill matter at the ford? One batch for each value.
#![allow(clippy::print_stdout, reason = "an example shows its result")]

use hexfray::study::Batch;
use hexfray::{Blueprint, Faults};

fn main() -> Result<(), Faults> {
    let ford = Blueprint::parse(include_str!("../scenarios/ford.ron"))?;
    for melee in [3, 6, 9] {
        let scenario = ford.clone().set(&format!("species.wolf.skills.melee={melee}"))?.build()?;
        let summary = Batch::new(&scenario).battles(200).seed(1).run();
        println!("Wolves with Melee {melee}: {:.1} rounds", summary.mean_rounds().value);
        for side in &summary.sides {
            let [rate, low, high] = [side.win_rate, side.interval.low, side.interval.high].map(|rate| 100.0 * rate);
            println!("  {} wins {rate:.0}% ({low:.0} to {high:.0})", side.name);
        }
    }
    Ok(())
}
