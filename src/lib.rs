//! A hex-grid tactical battle simulator, for balancing games.
//!
//! Load a [`Scenario`], then step one [`Battle`] and follow its [`Event`]s, or fight many in a [`study::Batch`].
//!
//! ```
//! use hexfray::{Battle, BattleKey, Event, Scenario, study::Batch};
//!
//! let scenario = Scenario::parse(
//!     r#"(
//!         map: Rect(width: 8, height: 5),
//!         weapons: {"sword": (damage: Medium)},
//!         species: {"knight": (skills: (melee: 8, strength: 6), weapon: "sword"), "peasant": ()},
//!         sides: [
//!             (name: "Crown", units: [(species: "knight", at: (1, 2))]),
//!             (name: "Mob", units: [(species: "peasant", at: (6, 2))]),
//!         ],
//!     )"#,
//! )?;
//!
//! let mut battle = Battle::new(&scenario, BattleKey { seed: 1, index: 0 });
//! battle.run();
//! let (scene, events) = (battle.scene(), battle.take_events());
//! for event in events {
//!     if let Event::Fell { unit, .. } = event {
//!         println!("{} falls", scene.units[unit.index()].name);
//!     }
//! }
//!
//! let summary = Batch::new(&scenario).battles(100).run();
//! assert!(summary.sides[0].interval.low > 0.5);
//! # Ok::<(), hexfray::Faults>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | Change a value before loading | [`Blueprint`] |
//! | Load from memory, or list a scenario's files | [`Files`] |
//! | Let a person play | [`Battle::set_manual`], [`Battle::legal_commands`], [`Battle::forecast`], [`Battle::command`] |
//! | Write an AI | [`Policy`] |
//! | Train an agent | [`environment`] |
//! | Draw a battle | [`Scene`] |
//! | Show a battle or a result as the program does | [`render`] |
//! | Keep a battle in a file | [`record`] |
//! | Undo, save or look ahead | [`Battle::snapshot`] |
//!
//! No Bevy type is public, so a game may use any version of Bevy, or none. The default features `cli` and `serve`
//! are for the program: turn them off to leave out the terminal and HTTP crates.

mod ai;
pub mod battle;
#[cfg(feature = "cli")]
mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod document;
mod effect;
pub mod environment;
mod forge;
mod map;
mod narration;
pub mod record;
pub mod render;
pub mod rules;
mod scenario;
#[cfg(feature = "cli")]
mod service;
mod stats;
pub mod study;
#[cfg(feature = "cli")]
mod tui;
#[cfg(feature = "serve")]
mod workbench;

/// Runs the examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;

pub use battle::{Battle, BattleKey, Command, Event, Outcome, Policy, Scene, Turn, Verdict};
pub use document::{Fault, Faults, Files};
pub use effect::{AbilityId, ItemId, SideId, WeaponId};
pub use map::{Coord, Direction};
pub use scenario::{Blueprint, Metric, Scenario, UnitId};
