//! Results and events as text. Nothing here decides anything, or prints.

pub(crate) mod battle;
mod compare;
mod expect;
pub(crate) mod figures;
mod matrix;
mod plot;
mod policies;
mod report;
pub(crate) mod rows;
mod section;
mod sheet;
mod sim;
mod sweep;
mod table;
pub(crate) mod tools;
pub(crate) mod trials;
mod tune;
mod weights;
mod words;

pub(crate) use plot::Plot;
pub use report::ToText;
pub use section::Section;
pub(crate) use sheet::csv_line;
pub(crate) use table::{Align, Table, width};
use words::{capitalised, headings, listed, title};
