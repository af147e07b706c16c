//! The colours of sides and lines.

use maud::{Markup, html};

/// The colour of a side, or of a line in a chart.
pub(super) fn colour(index: usize) -> &'static str {
    const PALETTE: [&str; 8] = ["#2166ac", "#d1491c", "#1b8a5a", "#8e44ad", "#a67c00", "#c2367c", "#0e8a99", "#5d6470"];
    PALETTE[index % PALETTE.len()]
}

/// A legend: names with their colours, in order.
pub(super) fn key(names: impl IntoIterator<Item = (impl AsRef<str>, &'static str)>) -> Markup {
    html! { p.key { @for (name, colour) in names { span { i style={ "background:" (colour) } {} (name.as_ref()) } } } }
}
