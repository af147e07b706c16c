//! A section of a result, as a table with its plot drawn in.

use maud::{Markup, html};

use super::chart::{self, Axis};
use crate::render::text::{Align, Plot, Section, width};
use crate::stats::Estimate;

/// A table of more characters than this across needs the page's whole width.
const NARROW: usize = 52;
/// A table that cannot be wrapped into this many characters does not fit a phone, where each row is then a block.
const PHONE: usize = 30;
/// Words wrap, so a column of them needs no more characters than this.
const WRAPPED: usize = 14;

/// A sweep's most even cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EvenCell {
    /// Its place among the estimates that a section plots, row by row.
    pub index: usize,
    pub estimate: Option<Estimate>,
}

impl EvenCell {
    pub(super) fn is_in(&self, section: &Section) -> bool {
        let plotted = match &section.plot {
            Plot::Estimates(_, estimates) => estimates.get(self.index).copied(),
            Plot::Heat(_, rows) => rows.iter().flatten().nth(self.index).map(|patch| patch.map(|own| own.estimate)),
            Plot::None | Plot::Histogram(_) => None,
        };
        plotted == Some(self.estimate)
    }
}

pub(super) fn draw(section: &Section, even: Option<EvenCell>) -> Markup {
    let Section { heading, rows, note, plot, .. } = section;
    let is_wide = match plot {
        Plot::Histogram(_) => false,
        Plot::None => rows.is_empty() || widths(section).map(|across| across + 2).sum::<usize>() > NARROW,
        Plot::Estimates(..) | Plot::Heat(..) => true,
    };
    html! {
        section.wide[is_wide].bare[rows.is_empty()] {
            @if !heading.is_empty() { h2 { (heading) } }
            @if let Plot::Histogram(shares) = plot {
                (chart::histogram(section, shares))
            } @else if !rows.is_empty() {
                .scroll { (table(section, even.map(|cell| cell.index))) }
            }
            @if even.is_some() { p.note { "The most even cell is outlined." } }
            @if !note.is_empty() { p.note { (note) } }
        }
    }
}

/// The characters in each column's longest cell.
fn widths(Section { columns, rows, .. }: &Section) -> impl Iterator<Item = usize> {
    (0..columns.len())
        .map(|column| rows.iter().filter_map(|row| row.get(column)).map(|cell| width(cell)).max().unwrap_or(0))
}

fn fits_a_phone(section: &Section) -> bool {
    let least = widths(section).zip(&section.columns).map(|(cells, (name, align))| {
        let cells = if *align == Align::Right { cells } else { cells.min(WRAPPED) };
        cells.max(name.split(' ').map(width).max().unwrap_or(0)) + 2
    });
    !matches!(section.plot, Plot::Estimates(..)) && least.sum::<usize>() <= PHONE
}

fn table(section: &Section, even: Option<usize>) -> Markup {
    let Section { columns, rows, plot, .. } = section;
    let whiskers = match plot {
        Plot::Estimates(notation, estimates) => Some((Axis::fitting(*notation, estimates.iter().flatten()), estimates)),
        _ => None,
    };
    // A cell's shade, its interval, and whether it is the even one.
    let patch = |row: usize, column: usize| match plot {
        Plot::Heat(notation, patches) => {
            let place = (column + patches[row].len()).checked_sub(columns.len())?;
            let (patch, is_even) = (patches[row][place]?, even == Some(row * patches[row].len() + place));
            Some(((shading(patch.shade), notation.phrase(Some(patch.estimate))), is_even))
        }
        _ => None,
    };
    // The columns that say what a row is of.
    let heads = columns.iter().position(|(_, align)| *align == Align::Right).unwrap_or_else(|| {
        if columns.iter().any(|(name, _)| !name.is_empty()) { 1 } else { columns.len().saturating_sub(1) }
    });
    html! {
        table.figures.heat[matches!(plot, Plot::Heat(..))].broad[!fits_a_phone(section)] {
            @if columns.iter().any(|(name, _)| !name.is_empty()) {
                thead { tr {
                    @for (name, align) in columns { th.number[*align == Align::Right] scope="col" { (name) } }
                    @if let Some((scale, _)) = &whiskers { th.plot { (scale.labels()) } }
                } }
            }
            tbody {
                @for (place, row) in rows.iter().enumerate() {
                    tr.even[whiskers.is_some() && even == Some(place)] {
                        @for (column, (cell, (name, align))) in row.iter().zip(columns).enumerate() {
                            @let (patch, is_even) = patch(place, column).unzip();
                            @let (style, title) = patch.unzip();
                            // Where rows are blocks, a cell needs its column's name, unless it is a name itself.
                            @let label = (!name.is_empty() && (column >= heads || name.contains('.'))).then_some(name);
                            td.number[*align == Align::Right].head[column < heads].even[is_even == Some(true)]
                                data-label=[label] style=[style] title=[title] { (cell) }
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
