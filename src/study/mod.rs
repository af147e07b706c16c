//! Many battles at once: batches, and the studies that are made of them. The only threads are here.
//!
//! A result depends on the scenario, the seed and the number of battles, and never on the threads.
//!
//! Each study is a builder, such as [`Sim`], [`Compare`], [`Sweep`], [`Tune`], [`Weights`], [`Matrix`] or [`Test`].
//! All take `seed`, `battles`, `threads`, `on_progress`, `cancel_with`, `executor`, `policy` and `practice`. Their `run`
//! gives a [`Report`], which serialises to the program's JSON, or an [`Error`]. A [`Batch`] is the simplest: it takes
//! a scenario that has been built already, and so cannot fail.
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

pub mod armies;
mod audit;
pub(crate) mod axis;
mod balance;
mod batch;
pub mod bench;
mod bout;
pub(crate) mod builder;
#[cfg(test)]
mod calibration;
mod compare;
mod conclusion;
mod contrast;
mod divergence;
pub mod duel;
mod error;
mod executor;
mod expect;
pub mod gauntlet;
pub(crate) mod heatmap;
mod job;
mod labels;
pub mod league;
mod limits;
#[cfg(feature = "serve")]
pub(crate) mod live;
mod matchup;
mod matrix;
mod message;
mod monitor;
pub mod odds;
mod options;
mod plan;
mod policies;
mod practice;
mod practised;
mod precision;
pub mod price;
mod report;
mod runner;
mod sample;
pub(crate) mod score;
mod shard;
mod sim;
mod species;
mod stamp;
pub(crate) mod summary;
mod sweep;
mod tally;
mod tune;
mod upgrade;
mod weights;
pub mod why;
mod wins;
mod worker;

pub use armies::Armies;
pub use audit::{Audit, AuditResult, AuditedSide, BetterPlay};
pub use axis::{Choice, Setting};
pub use balance::{Balance, BalanceResult, BestSoFar, Change, Conflict};
pub use batch::Batch;
pub use bench::Bench;
pub use compare::{Compare, Comparison, Differences, SetupDifferences, Shift};
pub use divergence::{Branch, Divergence};
pub use duel::Duel;
pub use error::Error;
#[cfg(feature = "cli")]
pub(crate) use error::with_causes;
pub use executor::{Executor, Reply};
pub use expect::{ExpectationResult, Test, TestResult, TestStatus};
pub use gauntlet::Gauntlet;
pub use labels::Group;
pub use league::League;
#[cfg(feature = "serve")]
pub(crate) use matchup::draft_from;
pub use matrix::{Candidate, Grid, Matrix, MatrixResult};
pub use monitor::{CancelToken, Progress};
pub use odds::AttackQuery;
#[cfg(feature = "cli")]
pub(crate) use options::HasOptions;
pub(crate) use options::{Options, shared_setters};
pub use plan::Heading;
#[cfg(feature = "serve")]
pub(crate) use plan::check_comparable;
pub use policies::{AcrossPolicies, Flip, PolicyResult};
pub use practice::{Practice, PracticeResult};
pub(crate) use practised::PracticeSettings;
pub use practised::{Obstacle, Practised, PractisedSide};
pub use price::Pricing;
pub use report::Report;
pub(crate) use runner::Runner;
pub use sample::SampleBattle;
pub use score::{Measure, SideResult, WinRates};
pub use shard::{Merged, Shard, Share};
pub use sim::Sim;
pub use summary::{GroupStats, Highlight, SetupResult, Summary, SwapResult};
pub use sweep::{Cell, Sweep, SweepResult};
pub use tally::BattleRow;
pub use tune::{Probe, Tune, Tuning};
pub use upgrade::HarmfulUpgrade;
pub use weights::{Weight, Weights, WeightsResult};
pub use worker::Worker;

pub use crate::stats::{Estimate, Interval, Scale};

/// Drops the noise that summing leaves in the last bits, which would print as 0.6400000000000001.
fn tidy(value: f64) -> f64 {
    (value * 1e12).round() / 1e12
}
