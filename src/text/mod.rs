//! Results and events as text. It decides nothing, and prints nothing.

pub(crate) mod armies;
pub(crate) mod game;
pub(crate) mod lab;
mod sheet;
mod table;
pub(crate) mod tools;

pub(crate) use sheet::csv_line;
pub(crate) use table::{Align, Table, width};
