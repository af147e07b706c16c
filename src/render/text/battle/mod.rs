//! A battle as text. All of it is made from a [`Scene`](crate::Scene) and its events, so that `run`,
//! `play` and `replay` look alike and a record needs no scenario to be shown.

#[cfg(feature = "cli")]
mod card;
#[cfg(feature = "cli")]
mod forecast;
mod log;
mod map;
mod roster;
mod tags;
mod transcript;

pub use log::Detail;
pub(crate) use log::LogWriter;
pub(crate) use map::MapView;
pub(crate) use roster::{health, roster};
pub(crate) use tags::Tags;
pub use transcript::{Maps, Transcript, map};

#[cfg(feature = "cli")]
pub(crate) use self::{
    card::card,
    forecast::odds_line,
    map::{Window, terrain_words},
    roster::notes,
    transcript::{BOXES, objectives, title},
};
