//! A side's win rate in some of a batch's battles.

use serde::Serialize;

use super::tally::Record;
use crate::stats::{Estimate, Interval};

/// Some of a batch's battles, and how often one side won them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outlook {
    /// How many there were.
    pub battles: u64,
    /// How many the side's alliance won.
    pub wins: u64,
    /// The share that it won.
    pub win_rate: f64,
    /// The Wilson interval of that share.
    pub interval: Interval,
}

impl Outlook {
    pub(super) fn of(Record { battles, wins, .. }: Record) -> Self {
        let Estimate { value: win_rate, interval } = Estimate::rate(wins, battles);
        Self { battles, wins, win_rate, interval }
    }

    /// None of no battles.
    pub(crate) fn estimate(&self) -> Option<Estimate> {
        (self.battles > 0).then_some(Estimate { value: self.win_rate, interval: self.interval })
    }
}
