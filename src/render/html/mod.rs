//! The parts of a report, for a page of one's own: a [`map`] of a scene, and a [`replay`] of events.
//!
//! A part is a fragment of HTML that needs no network. The page must hold [`STYLE`] once, and [`SCRIPT`] once at the
//! end of its body. A part that is put into the page later comes to life by itself. Names in it stay text.
//!
//! ```
//! use hexfray::render::html::{SCRIPT, STYLE, replay};
//! use hexfray::{Battle, BattleKey, Scenario};
//!
//! let mut battle = Battle::new(&Scenario::load("scenarios/ford.ron")?, BattleKey { seed: 1, index: 0 });
//! battle.run();
//! let replay = replay(&battle.take_events());
//! let page = format!("<!DOCTYPE html><meta charset=utf-8><style>{STYLE}</style>{replay}<script>{SCRIPT}</script>");
//! assert!(page.contains("Guards"));
//! # Ok::<(), hexfray::Faults>(())
//! ```

mod battles;
mod chart;
mod curves;
mod film;
mod geometry;
mod ground;
mod heat;
mod icon;
mod page;
mod palette;
#[cfg(feature = "serve")]
pub(crate) mod parts;
mod player;
mod pose;
mod result;
mod section;
mod trace;

use self::film::Film;
pub(super) use self::page::Page;
pub(crate) use self::result::ToHtml;
use crate::{Event, Scene};

/// The style sheet of the parts. It styles nothing outside them but by class.
pub const STYLE: &str = include_str!("web/parts.css");

/// The script of the parts. It defines the elements `hexfray-board` and `hexfray-replay`, and no global name.
pub const SCRIPT: &str = concat!(
    "\"use strict\";\n{\n",
    include_str!("web/dom.js"),
    include_str!("web/board.js"),
    include_str!("web/roster.js"),
    include_str!("web/replay.js"),
    "}\n"
);

/// A scene's terrain, zones, objects and units, with coordinates and a key.
pub fn map(scene: &Scene) -> String {
    player::still(&Film::still(scene)).into_string()
}

/// A battle to step through, turn by turn. The events must start with [`Event::Began`], or there is nothing to show.
pub fn replay(events: &[Event]) -> String {
    player::replay(&[(None, Film::new(events))], None).into_string()
}
