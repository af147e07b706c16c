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
pub(crate) mod compare;
mod contrast;
pub(crate) mod expect;
pub(crate) mod footfall;
pub(crate) mod legend;
pub(crate) mod matrix;
pub(crate) mod parting;
pub(crate) mod plan;
pub(crate) mod policies;
mod runner;
pub(crate) mod score;
pub(crate) mod shard;
pub(crate) mod summary;
pub(crate) mod sweep;
pub(crate) mod tally;
pub(crate) mod tune;
pub(crate) mod weights;

pub use batch::Batch;
pub(crate) use batch::Counted;
pub(crate) use runner::{Monitor, Runner};
pub use score::SideResult;
pub use summary::Summary;

pub use crate::stats::{Estimate, Interval};
