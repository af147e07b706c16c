//! The colours of sides and lines, and the entries of a key.

use maud::{Markup, html};

use super::geometry::outline;

/// The colour of a side, or of a line in a chart.
pub(super) fn colour(index: usize) -> &'static str {
    const PALETTE: [&str; 8] = ["#2166ac", "#d1491c", "#1b8a5a", "#8e44ad", "#a67c00", "#c2367c", "#0e8a99", "#5d6470"];
    PALETTE[index % PALETTE.len()]
}

/// A side's mark, about the origin, so that colour is not all that tells sides apart.
pub(super) fn mark(index: usize) -> &'static str {
    const MARKS: [&str; 8] = [
        "M-2.2 0a2.2 2.2 0 1 0 4.4 0a2.2 2.2 0 1 0-4.4 0",
        "M0-2.8l3.2 5h-6.4z",
        "M-2.1-2.1h4.2v4.2h-4.2z",
        "M0-3l3 3l-3 3l-3-3z",
        "M0 2.8l3.2-5h-6.4z",
        "M-.9-2.8h1.8v1.9h1.9v1.8h-1.9v1.9h-1.8v-1.9h-1.9v-1.8h1.9z",
        "M-3.5-1h7v2h-7z",
        "M-2.6-2.2h1.8v4.4h-1.8zM.8-2.2h1.8v4.4h-1.8z",
    ];
    MARKS[index % MARKS.len()]
}

/// A side's colour and mark, as the sign of an [`entry`].
pub(super) fn side_sign(index: usize) -> Markup {
    html! { (swatch(colour(index))) path fill="#fff" transform="scale(2.2)" d=(mark(index)) {} }
}

/// A colour of the form `#rrggbb` mixed with white. At a strength of 1 it is as it was.
pub(super) fn paler(colour: &str, strength: f64) -> String {
    let [_, channels @ ..] = u32::from_str_radix(colour.trim_start_matches('#'), 16).unwrap_or(0).to_be_bytes();
    let [red, green, blue] = channels.map(|own| 255 - (f64::from(255 - own) * strength).round() as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// One hex of a colour, as the sign of an [`entry`].
pub(super) fn swatch(colour: &str) -> Markup {
    html! { path.hex fill=(colour) d=(outline([[0, 0]])) {} }
}

/// An item of a `ul.key`. The sign is SVG of a hex's size, about the origin.
pub(super) fn entry(sign: &Markup, meaning: &str) -> Markup {
    html! { li { svg viewBox="-16 -16 32 32" aria-hidden="true" { (sign) } (meaning) } }
}
