//! How much does the wolves' skill matter at the ford? One batch for each value.
#![allow(clippy::print_stdout, clippy::print_stderr, reason = "an example shows its result")]

use hexfray::Blueprint;
use hexfray::study::{Error, Sweep};

fn main() -> Result<(), Error> {
    let ford = Blueprint::parse(include_str!("../scenarios/ford.ron"))?;
    let report = Sweep::new(&ford)
        .vary("species.wolf.skills.melee", [3, 6, 9])
        .battles(200)
        .on_progress(|progress| eprint!("\r{} of {} battles", progress.done, progress.expected))
        .run()?;
    eprintln!();
    for cell in &report.cells {
        println!("{}: {:.1} rounds", cell.set, cell.win_rates.mean_rounds);
        for side in &cell.win_rates.sides {
            let [rate, low, high] = [side.win_rate, side.interval.low, side.interval.high].map(|rate| 100.0 * rate);
            println!("  {} wins {rate:.0}% ({low:.0} to {high:.0})", side.name);
        }
    }
    Ok(())
}
