//! A hex-grid tactical battle simulator.

pub mod battle;
mod board;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod document;
mod forge;
mod logic;
#[cfg(feature = "cli")]
mod play;
mod policy;
#[cfg(feature = "cli")]
mod record;
#[cfg(feature = "cli")]
mod report;
pub mod rules;
mod scenario;
#[cfg(feature = "cli")]
mod service;
mod stats;
pub mod study;
#[cfg(feature = "cli")]
mod text;
#[cfg(feature = "cli")]
mod trial;

pub use battle::{Battle, BattleKey, Command, Event, Outcome, Policy, Scene, Turn, Verdict};
pub use board::{Coord, Direction};
pub use document::{Fault, Faults};
pub use logic::{AbilityId, ItemId, SideId, WeaponId};
pub use scenario::{Blueprint, Metric, Scenario, UnitId};
