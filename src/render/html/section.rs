//! A section of a result, as a table with its plot drawn in.

use maud::{Markup, html};

use super::chart::{self, Axis};
use crate::render::text::{Align, width};
use crate::render::text::{Plot, Section};

/// A table of more characters than this across needs the page's whole width.
const NARROW: usize = 52;

pub(super) fn draw(section: &Section) -> Markup {
    let Section { heading, rows, note, plot, .. } = section;
    let across =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| width(cell) + 2).max().unwrap_or(0);
    let is_wide = match plot {
        Plot::Histogram(_) => false,
        Plot::None => rows.is_empty() || (0..section.columns.len()).map(across).sum::<usize>() > NARROW,
        Plot::Estimates(..) | Plot::Heat(..) => true,
    };
    html! {
        section.wide[is_wide].bare[rows.is_empty()] {
            @if !heading.is_empty() { h2 { (heading) } }
            @if let Plot::Histogram(shares) = plot {
                (chart::histogram(section, shares))
            } @else if !rows.is_empty() {
                .scroll { (table(section)) }
            }
            @if !note.is_empty() { p.note { (note) } }
        }
    }
}

fn table(Section { columns, rows, plot, .. }: &Section) -> Markup {
    let whiskers = match plot {
        Plot::Estimates(notation, estimates) => Some((Axis::fitting(*notation, estimates.iter().flatten()), estimates)),
        _ => None,
    };
    let patch = |row: usize, column: usize| match plot {
        Plot::Heat(notation, patches) => {
            let patch = patches[row][(column + patches[row].len()).checked_sub(columns.len())?]?;
            Some((shading(patch.shade), notation.phrase(Some(patch.estimate))))
        }
        _ => None,
    };
    html! {
        table.heat[matches!(plot, Plot::Heat(..))] {
            @if columns.iter().any(|(name, _)| !name.is_empty()) {
                thead { tr {
                    @for (name, align) in columns { th.number[*align == Align::Right] { (name) } }
                    @if let Some((scale, _)) = &whiskers { th.plot { (scale.labels()) } }
                } }
            }
            tbody {
                @for (place, row) in rows.iter().enumerate() {
                    tr {
                        @for (column, (cell, (_, align))) in row.iter().zip(columns).enumerate() {
                            @let (style, title) = patch(place, column).unzip();
                            td.number[*align == Align::Right] style=[style] title=[title] { (cell) }
                        }
                        @if let Some((scale, estimates)) = &whiskers { td.plot { (scale.whisker(estimates[place])) } }
                    }
                }
            }
        }
    }
}

/// Orange below the middle and blue above it, never so dark that the figure is lost.
fn shading(shade: f64) -> String {
    let colour = if shade < 0.0 { "240 130 50" } else { "70 145 220" };
    format!("background:rgb({colour}/{:.2})", 0.8 * shade.abs().min(1.0))
}
