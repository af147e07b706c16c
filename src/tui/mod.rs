//! Playing a battle at a terminal, and stepping through a record.
//!
//! A [`Game`] is the battle with its log, its undo and what each player knows. `plain` and `screen` are
//! its two front ends, which take the same typed `request`s and give the same `advice`.

mod abilities;
mod advice;
mod aiming;
mod conditions;
mod game;

mod help;
mod look;
mod naming;
mod plain;
mod player_view;
mod request;
mod screen;
mod session;
#[cfg(test)]
mod tests;
mod traits;
mod warnings;

pub(crate) use game::Game;
pub(crate) use plain::Plain;
pub(crate) use screen::{has_screen, play_on_screen, watch_on_screen};
pub(crate) use session::Session;
