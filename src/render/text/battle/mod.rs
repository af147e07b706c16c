//! A battle as text. All of it is made from a [`Scene`](crate::Scene) and its events, so that `run`,
//! `play` and `replay` look alike and a record needs no scenario to be shown.

mod blows;
#[cfg(feature = "cli")]
mod card;
mod command;
#[cfg(feature = "cli")]
mod forecast;
mod log;
mod map;
mod names;
mod roster;
mod sentence;
mod style;
mod tags;
mod transcript;

pub(crate) use blows::{ledger_lines, opposed_line};
pub(crate) use command::command_text;
pub use log::Detail;
pub(crate) use log::LogWriter;
pub(crate) use map::MapView;
pub(crate) use names::{Names, counted, direction_name, manoeuvre_name, order_name, place};
pub(crate) use roster::{health, roster};
pub(crate) use sentence::sentence;
pub(crate) use style::{StyledLine, TextStyle, styled, to_ansi_lines};
pub(crate) use tags::Tags;
pub use transcript::{Maps, Transcript, map};

#[cfg(feature = "cli")]
pub(crate) use self::{
    card::card,
    forecast::odds_line,
    map::{Window, terrain_words},
    roster::notes,
    sentence::ending,
    transcript::{BOXES, objectives, title},
};
