//! The warning that an upgrade harms its own side.

use super::figures::{Notation, counted};
use super::section::Section;
use crate::stats::Estimate;
use crate::study::HarmfulUpgrade;

impl HarmfulUpgrade {
    pub(super) fn change(&self) -> Estimate {
        Estimate { value: self.difference, interval: self.interval }
    }
}

/// None if no upgrade harmed.
pub(crate) fn warning(harms: &[HarmfulUpgrade]) -> Option<Section> {
    let (worst, others) = harms.split_first()?;
    let instead = worst.without.iter().find(|change| !worst.with.contains(change));
    let instead = instead.map(|change| format!(" in place of {change}")).unwrap_or_default();
    let more = match others.len() {
        0 => String::new(),
        count => format!(" The same goes for {}, which --format json lists.", counted(count as u64, "other upgrade")),
    };
    Some(Section::warning(format!(
        "{}{instead} lowers the win rate of {}: {}.{more} {}",
        worst.with.join(" and "),
        worst.side,
        Notation::POINTS.phrase(Some(worst.change())),
        advice(worst)
    )))
}

pub(super) fn advice(harm: &HarmfulUpgrade) -> String {
    let remedy = match harm.practised {
        false => "With --practice, Tacticians first learn each variant.",
        true => "Practice has not mended it: try more --practice-battles, and another --practice-seed.",
    };
    format!("A player is free not to use such an upgrade, so this measures the AI and not the game. {remedy}")
}
