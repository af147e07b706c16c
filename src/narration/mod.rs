//! Events and commands in words. It reads only a [`Scene`](crate::Scene), so a record needs no scenario to be told.

mod blows;
mod command;
mod names;
mod sentence;
mod style;

#[cfg(feature = "cli")]
pub(crate) use blows::harm_name;
pub(crate) use blows::{ledger_lines, opposed_line};
pub(crate) use command::command_text;
pub(crate) use names::{
    Names, counted, direction_name, manoeuvre_name, occasion_words, order_name, place, places, state_words, style_of,
    tactic_words,
};
#[cfg(feature = "cli")]
pub(crate) use sentence::ending;
pub(crate) use sentence::{ending_as_written, event_lines, progress_line, sentence};
pub(crate) use style::{StyledLine, TextStyle, styled, to_ansi_lines};
