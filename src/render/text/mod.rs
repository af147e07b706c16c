//! Results and events as text. Nothing here decides anything, or prints.

mod armies;
mod audit;
mod balance;
pub(crate) mod battle;
mod bench;
#[cfg(feature = "cli")]
pub(crate) mod check;
mod colour;
mod compare;
mod duel;
#[cfg(feature = "cli")]
pub(crate) mod events;
pub(crate) mod expect;
#[cfg(feature = "cli")]
pub(crate) mod export;
pub(crate) mod figures;
#[cfg(feature = "cli")]
pub(crate) mod forge;
mod gauntlet;
mod league;
mod matrix;
mod odds;
mod plot;
mod policies;
mod practice;
pub(crate) mod practised;
mod price;
pub(crate) mod record;
mod report;
pub mod rows;
mod section;
mod sheet;
mod sim;
mod sweep;
mod table;
mod tune;
mod units;
pub(crate) mod upgrade;
mod weights;
mod why;
mod words;

pub(crate) use plot::Plot;
pub(crate) use report::ToText;
pub(crate) use section::Section;

pub use colour::Colour;
pub(crate) use sheet::csv_line;
pub(crate) use table::{Align, width};
#[cfg(feature = "cli")]
pub(crate) use words::shell_word;
use words::{capitalised, headings, listed, title};
