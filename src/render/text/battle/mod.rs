//! A battle as text. All of it is made from a [`Scene`](crate::Scene) and its events, so that `run`,
//! `play` and `replay` look alike and a record needs no scenario to be shown.

mod blows;
mod command;
mod log;
mod map;
mod names;
mod roster;
mod sentence;
mod style;
mod tags;
mod transcript;

pub(crate) use blows::{ledger_lines, odds_line, opposed_line};
pub(crate) use command::command_text;
pub use log::Detail;
pub(crate) use log::LogWriter;
pub(crate) use map::{MapView, Window, terrain_words};
pub(crate) use names::{Names, counted, direction_name, manoeuvre_name, order_name, place};
pub(crate) use roster::{card, health, notes, roster};
pub(crate) use sentence::{ending, sentence};
pub(crate) use style::{StyledLine, TextStyle, styled, to_ansi_lines};
pub(crate) use tags::Tags;
#[cfg(feature = "cli")]
pub(crate) use transcript::{BOXES, objectives, title};
pub use transcript::{Maps, Transcript, map};
