//! Why a side wins: what a batch counts of how its battles went, and what that comes to. See [`Why`].

mod labels;
mod outlook;
mod result;
mod signs;
mod tally;
mod worth;

pub(super) use self::labels::{WhyLabels, WhyLayout};
pub use self::outlook::Outlook;
pub use self::result::{AbilityStats, DraftCount, DraftStats, Falls, First, HealingStats, Killer, RoundOdds, Why};
pub use self::signs::{Sign, Timing};
pub(super) use self::tally::WhyTally;
pub(super) use self::worth::measure_worth;
