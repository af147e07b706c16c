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

/// The most decimal places that are written. Past them, a number that is not 0 has an exponent.
const MAX_PLACES: usize = 8;

/// The decimal places at which a number shows so many digits of its own.
fn places_for(number: f64, digits: i32) -> usize {
    let scaled = std::iter::successors(Some(number.abs()), |number| Some(number * 10.0));
    scaled.take(MAX_PLACES).take_while(|number| *number < 0.95 * libm::exp10(f64::from(digits - 1))).count()
}

/// With so many decimal places, or with more if it is so small that they would not show two of its digits.
pub(crate) fn decimal(number: f64, places: usize) -> String {
    match number.abs() {
        size if size == 0.0 || size >= 0.095 => format!("{number:.places$}"),
        size if size < 1e-7 => format!("{number:.1e}"),
        size => {
            let text = format!("{number:.0$}", places_for(size, 2).max(places));
            let shortest = text.find('.').map_or(0, |point| point + 1 + places);
            text[..text.trim_end_matches('0').len().max(shortest)].to_owned()
        }
    }
}

/// Only all is 100.0%, and only none is 0.0%.
pub(crate) fn percent(rate: f64) -> String {
    percent_to(rate, 1)
}

fn percent_to(rate: f64, places: usize) -> String {
    match 100.0 - 100.0 * rate {
        gap if gap > 0.0 && gap < 1e-7 => ">99.9999999%".to_owned(),
        gap if gap > 0.0 && gap < 0.095 => format!("{:.1$}%", 100.0 * rate, places_for(gap, 1).max(places)),
        _ => decimal(100.0 * rate, places) + "%",
    }
}

/// A caution for a table so long that some interval in it is likely to miss.
pub(super) fn each_alone(rows: usize) -> &'static str {
    if rows < 5 { "" } else { "Each interval is 95% on its own, so about one row in twenty stands out by luck." }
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
    /// A change of a rate.
    pub(crate) const POINTS: Self = Self::Change(Scale::Rate);

    pub(crate) fn number(self, value: f64) -> String {
        self.number_to(value, self.places())
    }

    fn is_rate(self) -> bool {
        matches!(self, Self::Level(Scale::Rate) | Self::Change(Scale::Rate))
    }

    /// The usual number of decimal places.
    fn places(self) -> usize {
        if self.is_rate() { 1 } else { 2 }
    }

    /// The decimal places that tell apart two values at this distance.
    fn places_apart(self, distance: f64) -> usize {
        let shown = if self.is_rate() { 100.0 * distance } else { distance };
        if shown == 0.0 { self.places() } else { places_for(shown, 1).max(self.places()) }
    }

    fn number_to(self, value: f64, places: usize) -> String {
        let sign = if value > 0.0 { "+" } else { "" };
        match self {
            Self::Level(Scale::Rate) => percent_to(value, places),
            Self::Level(Scale::Mean) => decimal(value, places),
            Self::Change(_) if value == 0.0 => "0".to_owned(),
            Self::Change(Scale::Rate) => sign.to_owned() + &decimal(100.0 * value, places),
            Self::Change(Scale::Mean) => sign.to_owned() + &decimal(value, places),
        }
    }

    /// A number that the user gave, with all of its digits.
    pub(super) fn given(self, value: f64) -> String {
        let written = value.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len());
        let places = if self.is_rate() { written.saturating_sub(2) } else { written };
        self.number_to(value, places.clamp(self.places(), MAX_PLACES))
    }

    /// Two values, with the digits that show how they differ.
    pub(super) fn apart(self, values: [f64; 2]) -> [String; 2] {
        values.map(|value| self.number_to(value, self.places_apart(values[1] - values[0])))
    }

    /// An estimate's value, with as many digits as its interval.
    fn middle(self, Estimate { value, interval }: Estimate) -> String {
        self.number_to(value, self.places_apart(interval.high - interval.low))
    }

    pub(crate) fn range(self, Interval { low, high }: Interval) -> String {
        if low.is_finite() { self.apart([low, high]).join(" to ") } else { "unknown".to_owned() }
    }

    /// A distance between two values, such as "2.1 points".
    pub(super) fn size(self, distance: f64) -> String {
        match self {
            Self::Level(Scale::Rate) | Self::Change(Scale::Rate) => format!("{} points", decimal(100.0 * distance, 1)),
            _ => decimal(distance, 2),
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
        estimate.map_or_else(|| "-".to_owned(), |known| self.middle(known))
    }

    /// The value and its interval, as two cells of a table.
    pub(crate) fn pair(self, estimate: Option<Estimate>) -> [String; 2] {
        estimate.map_or(["-".to_owned(), String::new()], |known| [self.middle(known), self.range(known.interval)])
    }

    /// The value and its interval, as one cell of a table.
    pub(crate) fn brief(self, estimate: Option<Estimate>) -> String {
        estimate
            .map_or_else(|| "-".to_owned(), |known| format!("{} ({})", self.middle(known), self.range(known.interval)))
    }

    /// Such as "+3.1 points (+2.0 to +4.2)".
    pub(crate) fn phrase(self, estimate: Option<Estimate>) -> String {
        let unit = if self == Self::Change(Scale::Rate) { " points" } else { "" };
        let phrase = |known: Estimate| format!("{}{unit} ({})", self.middle(known), self.range(known.interval));
        estimate.map_or_else(|| "unknown, since no battle gave it a value".to_owned(), phrase)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_turns_rare_into_never() {
        assert_eq!([0.0, 0.0001, 0.5, 0.9999, 1.0].map(percent), ["0.0%", "0.01%", "50.0%", "99.99%", "100.0%"]);
        assert_eq!(counted(1_002_003, "battle"), "1,002,003 battles");
    }

    #[test]
    fn small_numbers_and_narrow_intervals_keep_their_digits() {
        let (mean, change) = (Notation::Level(Scale::Mean), Notation::Change(Scale::Rate));
        assert_eq!([0.00059, 0.05, 0.5, 3e-12].map(|value| mean.number(value)), ["0.00059", "0.05", "0.50", "3.0e-12"]);
        assert_eq!([-0.000_12, 0.031].map(|value| change.number(value)), ["-0.012", "+3.1"]);
        assert_eq!(
            [mean.given(0.000_312_5), Notation::RATE.given(0.4505), mean.given(20.0)],
            ["0.0003125", "45.05%", "20.00"]
        );
        let narrow = |value| Some(Estimate { value, interval: Interval::around(value, 0.0002) });
        assert_eq!(Notation::RATE.brief(narrow(0.5001)), "50.01% (49.99% to 50.03%)");
        assert_eq!(mean.brief(narrow(4.9996)), "4.9996 (4.9994 to 4.9998)");
    }
}
