//! The colours of sides and lines, and the entries of a key.

use maud::{Markup, html};

use super::geometry::outline;

/// The colour of a side, or of a line in a chart.
pub(super) fn colour(index: usize) -> &'static str {
    const PALETTE: [&str; 8] = ["#2166ac", "#d1491c", "#1b8a5a", "#8e44ad", "#a67c00", "#c2367c", "#0e8a99", "#5d6470"];
    PALETTE[index % PALETTE.len()]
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
