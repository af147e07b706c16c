//! The one legality check, which a person, a policy and a replay all pass through; the list of legal commands; and the
//! odds of a legal attack.

mod attack;
mod command;
mod exchange;
mod forecast;
mod limits;
mod list;
mod require;
mod warning;

pub use forecast::Forecast;
pub use warning::Reaction;
