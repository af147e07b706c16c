//! The exact odds of one attack, with every modifier that goes into them. See [`AttackQuery`].

mod circumstance;
mod evaluate;
mod notes;
mod query;
mod result;

pub use circumstance::Circumstance;
#[cfg(feature = "cli")]
pub(crate) use evaluate::parse_coord;
pub use query::{Action, AttackQuery};
pub use result::{AttackOdds, OmittedTrigger, TargetOdds};
