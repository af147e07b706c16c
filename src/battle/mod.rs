//! One battle: the commands that go in, the events that come out, and the state in between.
//!
//! Inside is a `bevy_ecs` World whose entities are the units and objects. A [`Command`] is checked in `check`, carried
//! out in `systems` on the state in `world`, and told as [`Event`]s. Nothing here knows of files, text or any
//! particular policy.

mod check;
mod command;
mod engine;
mod event;
mod handle;
mod outcome;
mod policy;
mod refusal;
mod scene;
mod snapshot;
mod stop;
mod systems;
#[cfg(test)]
mod tests;
mod world;

pub use check::{Forecast, Reaction};
pub(crate) use command::Action;
pub use command::{Command, Mark, Spot, Targets};
pub use event::{Contest, Displacement, Event, Joining, Loss, Manner, Struck, Trial, Weighing};
pub use handle::Battle;
pub use outcome::{BattleKey, EndReason, Outcome, Verdict};
pub use policy::{Policy, Turn};
pub use refusal::Refusal;
pub use scene::{
    CloudCard, Gear, MapCard, MarkCard, Progress, Reading, Scene, SideCard, TerrainCard, UnitCard, UnitState, ZoneCard,
};
pub use snapshot::{Mismatch, Snapshot};
pub(crate) use stop::StopFlag;
pub(crate) use systems::buy_at_random;
pub use world::Presence;
pub(crate) use world::{
    Among, Approach, Area, AttackParams, BattleState, BattleView, BlowInfo, Chronicle, Cue, DirectDamage,
    EffectContext, EffectVisitor, EquippedWeapon, EvalContext, Explosion, LineCounts, Origin, Party, PartyState,
    PushStep, Response, RngStream, UnitStats, Usable, visit_ability, visit_area, visit_effects,
};
