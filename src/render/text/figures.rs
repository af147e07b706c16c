//! Numbers as a designer reads them.

use crate::stats::{Estimate, Interval, Scale};

/// With a comma between thousands.
pub(crate) fn count(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

/// Such as "1 battle" or "2,000 battles".
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// Only all is 100.0%, and only none is 0.0%.
pub(crate) fn percent(rate: f64) -> String {
    match 100.0 * rate {
        tiny if tiny > 0.0 && tiny < 0.05 => "<0.1%".to_owned(),
        huge if (99.95..100.0).contains(&huge) => ">99.9%".to_owned(),
        other => format!("{other:.1}%"),
    }
}

/// A bar of up to `width` columns, in eighths.
pub(in crate::render::text) fn bar(share: f64, width: usize) -> String {
    let eighths = (share.clamp(0.0, 1.0) * (8 * width) as f64).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// A value and the ends of its interval, for a spreadsheet.
pub(in crate::render::text) fn cells(estimate: Option<Estimate>) -> [String; 3] {
    let numbers = estimate.map_or([f64::NAN; 3], |known| [known.value, known.interval.low, known.interval.high]);
    numbers.map(|number| if number.is_finite() { number.to_string() } else { String::new() })
}

/// How the values of a metric are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    Level(Scale),
    /// With a sign; of a rate, in percentage points.
    Change(Scale),
}

impl Notation {
    pub(crate) const RATE: Self = Self::Level(Scale::Rate);

    pub(crate) fn number(self, value: f64) -> String {
        match self {
            Self::Level(Scale::Rate) => percent(value),
            Self::Level(Scale::Mean) => format!("{value:.2}"),
            Self::Change(_) if value == 0.0 => "0".to_owned(),
            Self::Change(Scale::Rate) => format!("{:+.1}", 100.0 * value),
            Self::Change(Scale::Mean) => format!("{value:+.2}"),
        }
    }

    pub(crate) fn range(self, Interval { low, high }: Interval) -> String {
        if low.is_finite() { format!("{} to {}", self.number(low), self.number(high)) } else { "unknown".to_owned() }
    }

    /// A distance between two values, such as "2.1 points".
    pub(super) fn size(self, distance: f64) -> String {
        match self {
            Self::Level(Scale::Rate) | Self::Change(Scale::Rate) => format!("{:.1} points", 100.0 * distance),
            _ => format!("{distance:.2}"),
        }
    }

    /// How sure a grid of values is, for a table that has no room for their intervals.
    pub(super) fn widest(self, grid: &[Vec<Option<Estimate>>]) -> String {
        let reach = |cell: &Estimate| (cell.value - cell.interval.low).max(cell.interval.high - cell.value);
        let widest = grid.iter().flatten().flatten().map(reach).reduce(f64::max).filter(|reach| reach.is_finite());
        widest
            .map(|reach| format!("No interval reaches more than {} from its value.", self.size(reach)))
            .unwrap_or_default()
    }

    /// The value alone, as a cell of a table.
    pub(super) fn value(self, estimate: Option<Estimate>) -> String {
        estimate.map_or_else(|| "-".to_owned(), |known| self.number(known.value))
    }

    /// The value and its interval, as two cells of a table.
    pub(crate) fn pair(self, estimate: Option<Estimate>) -> [String; 2] {
        estimate.map_or(["-".to_owned(), String::new()], |known| [self.number(known.value), self.range(known.interval)])
    }

    /// The value and its interval, as one cell of a table.
    pub(crate) fn brief(self, estimate: Option<Estimate>) -> String {
        estimate.map_or_else(
            || "-".to_owned(),
            |known| format!("{} ({})", self.number(known.value), self.range(known.interval)),
        )
    }

    /// Such as "+3.1 points (+2.0 to +4.2)".
    pub(crate) fn phrase(self, estimate: Option<Estimate>) -> String {
        let unit = if self == Self::Change(Scale::Rate) { " points" } else { "" };
        let phrase = |known: Estimate| format!("{}{unit} ({})", self.number(known.value), self.range(known.interval));
        estimate.map_or_else(|| "unknown, since no battle gave it a value".to_owned(), phrase)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_turns_rare_into_never() {
        assert_eq!([0.0, 0.0001, 0.5, 0.9999, 1.0].map(percent), ["0.0%", "<0.1%", "50.0%", ">99.9%", "100.0%"]);
        assert_eq!(counted(1_002_003, "battle"), "1,002,003 battles");
    }
}
