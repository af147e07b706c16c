//! What can be drawn of a table, and how a terminal draws it.

use anstyle::{Ansi256Color, AnsiColor, Style};

use super::figures::{Notation, bar};
use crate::stats::{Estimate, Scale};

const WIDTH: usize = 30;

/// Each list has an item for each row.
#[derive(Clone, Debug, Default)]
pub(crate) enum Plot {
    #[default]
    None,
    /// Shares of a whole.
    Histogram(Vec<f64>),
    Estimates(Notation, Vec<Option<Estimate>>),
    /// For the last cells of each row.
    Heat(Notation, Vec<Vec<Option<Patch>>>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Patch {
    pub estimate: Estimate,
    /// From -1 for the lowest value to 1 for the highest.
    pub shade: f64,
}

impl Plot {
    /// The shades of a grid of values. `middles` has the value that is left unshaded, for each column that has one.
    pub(super) fn heat(grid: &[Vec<Option<Estimate>>], middles: &[Option<f64>], scale: Scale) -> Self {
        let values = || grid.iter().flatten().flatten().map(|cell| cell.value);
        let [low, high] = match scale {
            Scale::Rate => [0.0, 1.0],
            Scale::Mean => [f64::min, f64::max].map(|end| values().reduce(end).unwrap_or(0.0)),
        };
        let patch = |(column, cell): (usize, &Option<Estimate>)| {
            let middle = middles.get(column).copied().flatten().unwrap_or(low.midpoint(high));
            let reach = (high - middle).max(middle - low).max(f64::MIN_POSITIVE);
            cell.map(|estimate| Patch { estimate, shade: (estimate.value - middle) / reach })
        };
        Self::Heat(Notation::Level(scale), grid.iter().map(|row| row.iter().enumerate().map(patch).collect()).collect())
    }

    /// A row's cells, coloured or with a bar after them.
    pub(super) fn drawn_on(&self, row: usize, cells: &[String]) -> Vec<String> {
        let mut cells = cells.to_vec();
        match self {
            Self::Histogram(shares) => cells.push(bar(shares[row] / shares.iter().copied().fold(0.0, f64::max), WIDTH)),
            Self::Estimates(Notation::RATE, rates) => cells.extend(rates[row].map(|rate| bar(rate.value, WIDTH))),
            Self::Heat(_, patches) => {
                for (cell, patch) in cells.iter_mut().rev().zip(patches[row].iter().rev()) {
                    let style = patch.map(|patch| shading(patch.shade)).unwrap_or_default();
                    *cell = format!("{style}{cell}{style:#}");
                }
            }
            Self::None | Self::Estimates(..) => {}
        }
        cells
    }
}

/// From orange through white to blue, which most colour-blind readers can tell apart.
fn shading(shade: f64) -> Style {
    const RAMP: [u8; 9] = [208, 215, 222, 230, 255, 195, 153, 117, 75];
    let colour = RAMP[((shade.clamp(-1.0, 1.0) + 1.0) * 4.0).round() as usize];
    Ansi256Color(16).on(Ansi256Color(colour))
}

/// Marks a word as good, bad or in doubt.
pub(super) fn tinted(word: &str, colour: AnsiColor) -> String {
    let style = colour.on_default().bold();
    format!("{style}{word}{style:#}")
}
