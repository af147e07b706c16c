//! A battle as text. All of it is made from a [`Scene`](crate::Scene) and its events, so that `run`,
//! `play` and `replay` look alike and a record needs no scenario to be shown.

mod blows;
mod ink;
mod log;
mod map;
mod names;
mod orders;
mod roster;
mod sentence;
mod story;
mod tags;

pub(crate) use blows::{ledger_lines, odds_line, opposed_line};
pub(crate) use ink::{Ink, Phrase, paint, phrase};
pub(crate) use log::{Detail, Narrator};
pub(crate) use map::{Chart, Window, terrain_words};
pub(crate) use names::{Names, counted, direction_name, manoeuvre_name, order_name, place};
pub(crate) use orders::spell;
pub(crate) use roster::{card, health, notes, roster};
pub(crate) use sentence::{ending, sentence};
pub(crate) use story::{BOXES, Maps, Story, Telling, objectives, title};
pub(crate) use tags::Tags;
