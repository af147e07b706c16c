//! Results and events as text. It decides nothing, and prints nothing.

pub(crate) mod battle;
mod sheet;
pub(crate) mod studies;
mod table;
pub(crate) mod tools;
pub(crate) mod trials;

pub(crate) use sheet::csv_line;
pub(crate) use table::{Align, Table, width};
