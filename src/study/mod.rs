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

// Without the program, only what `Batch` offers is used.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

mod batch;
pub(crate) mod legend;
mod runner;
pub(crate) mod score;
pub(crate) mod summary;
pub(crate) mod tally;

pub use batch::Batch;
pub(crate) use batch::Counted;
pub(crate) use runner::{Monitor, Runner};
pub use score::SideResult;
pub use summary::Summary;

pub use crate::stats::{Estimate, Interval};
