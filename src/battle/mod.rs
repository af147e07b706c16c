//! The battle: a `bevy_ecs` World whose entities are the units and objects, and whose systems are the
//! phases of a round.
//!
//! An action can be followed through the set-ups by its name: `command` asks for it, `legal` checks
//! it, `execute` carries it out, and `event` tells of it. Nothing here knows of files, text or any
//! particular policy.

mod area;
mod assess;
mod cards;
mod clock;
mod combat;
mod command;
mod components;
mod dice;
mod effects;
mod event;
mod execute;
mod facts;
mod field;
mod forecast;
mod gear;
mod ground;
mod harm;
mod joining;
mod judge;
mod legal;
mod manoeuvre;
mod movement;
mod options;
mod player;
mod powers;
mod refusal;
mod round;
mod scene;
mod situation;
mod snapshot;
#[cfg(test)]
mod tests;
mod turn;
mod view;
mod world;

pub(crate) use area::Explosion;
pub(crate) use assess::AttackParams;
pub use clock::{BattleKey, EndReason, Outcome, Verdict};
pub(crate) use command::Action;
pub use command::{Command, Mark, Spot, Targets};
pub use components::Presence;
pub(crate) use components::{EquippedWeapon, UnitStats};
pub(crate) use dice::RngStream;
pub use event::{Contest, Event, Joining, Loss, Manner, Struck, Trial, Weighing};
pub(crate) use facts::{BlowInfo, EvalContext};
pub(crate) use field::LineCounts;
pub use forecast::Forecast;
pub(crate) use movement::Approach;
pub use player::{Policy, Turn};
pub use refusal::Refusal;
pub use scene::{
    CloudCard, Gear, MapCard, Progress, Reading, Scene, SideCard, TerrainCard, UnitCard, UnitState, ZoneCard,
};
pub use snapshot::{Mismatch, Snapshot};
pub(crate) use view::BattleView;
pub use world::Battle;
