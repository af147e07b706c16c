//! Many battles at once: batches, and the studies that are made of them. The only threads are here.
//!
//! A result depends on the scenario, the seed and the number of battles, and never on the threads.
//!
//! ```
//! use hexfray::{Scenario, study::Batch};
//!
//! let scenario = Scenario::load("scenarios/bench_4v4.ron")?;
//! let summary = Batch::new(&scenario).battles(200).seed(7).run();
//! for side in &summary.sides {
//!     println!("{} wins {:.2} to {:.2}", side.name, side.interval.low, side.interval.high);
//! }
//! assert_eq!(summary.battles, 200);
//! # Ok::<(), hexfray::Faults>(())
//! ```

pub(crate) mod axis;
mod batch;
pub mod bench;
pub(crate) mod compare;
mod contrast;
pub(crate) mod divergence;
pub mod duel;
mod error;
pub(crate) mod expect;
pub mod gauntlet;
pub(crate) mod heatmap;
pub(crate) mod labels;
pub(crate) mod matrix;
mod monitor;
pub mod odds;
mod options;
pub(crate) mod plan;
pub(crate) mod policies;
pub mod price;
mod report;
mod runner;
pub(crate) mod score;
pub(crate) mod shard;
mod stamp;
pub(crate) mod summary;
pub(crate) mod sweep;
pub(crate) mod tally;
pub(crate) mod tune;
pub(crate) mod weights;

pub use batch::Batch;
pub(crate) use batch::BatchCounts;
pub use bench::Bench;
pub use duel::Duel;
pub use error::Error;
pub use gauntlet::Gauntlet;
pub use monitor::{CancelToken, Progress};
pub use odds::AttackQuery;
pub(crate) use options::{HasOptions, Options, shared_setters};
pub use price::Pricing;
pub use report::Report;
pub(crate) use runner::Runner;
pub use score::SideResult;
pub use summary::Summary;

pub use crate::stats::{Estimate, Interval};

/// Drops the noise that summing leaves in the last bits, which would print as 0.6400000000000001.
fn tidy(value: f64) -> f64 {
    (value * 1e12).round() / 1e12
}
