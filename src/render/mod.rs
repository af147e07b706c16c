//! Results and events as strings, the same as the program prints. Nothing here prints.
//!
//! | To show | Use |
//! |---|---|
//! | A battle's events | [`Transcript`] |
//! | A map | [`map`] |
//! | A command | [`command`] |
//! | A map or a replay in a page of one's own | [`html`] |
//! | Where a record no longer plays the same | [`difference`] |
//! | A study's result | Its own [`to_text`], [`to_coloured_text`], [`to_csv`] and [`to_html`]; for JSON, serialise it |
//!
//! Text and pages are for people, and their wording may improve. A program should read the JSON or the CSV.
//!
//! ```
//! use hexfray::render::{self, Colour};
//! use hexfray::{Battle, BattleKey, Scenario};
//!
//! let battle = Battle::new(&Scenario::load("scenarios/ford.ron")?, BattleKey { seed: 1, index: 0 });
//! let map = render::map(&battle.scene(), Colour::Plain);
//! assert!(map.contains("Guards"));
//! # Ok::<(), hexfray::Faults>(())
//! ```
//!
//! [`to_text`]: crate::study::Report::to_text
//! [`to_coloured_text`]: crate::study::Report::to_coloured_text
//! [`to_csv`]: crate::study::Report::to_csv
//! [`to_html`]: crate::study::Report::to_html

pub mod html;
mod standalone;
pub(crate) mod text;

pub use text::Colour;
pub use text::battle::{Detail, Maps, Transcript, map};
pub use text::record::difference;
pub use text::rows;

use crate::{Command, Scene, UnitId};

/// A unit's command in the words that a player types for it, such as `attack wolf 2`.
pub fn command(scene: &Scene, unit: UnitId, command: Command) -> String {
    crate::narration::command_text(scene, unit, command)
}
