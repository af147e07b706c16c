//! The rules in motion. [`schedule`] lists the systems in the order of a round; each other file is one mechanic.
//!
//! A system's parameters say what it may change. One that sets off effects takes [`ResolveActions`], since a designer's
//! effect may change anything; every other names the components and resources that it writes.

mod abilities;
mod aggro;
mod area;
mod arrival;
mod blows;
mod clouds;
mod combat;
mod commands;
mod context;
mod deploy;
mod effects;
mod facing;
mod fog;
mod forced;
mod gear;
mod harm;
mod hiding;
mod initiative;
mod manoeuvre;
mod marks;
mod movement;
mod objects;
mod round;
mod schedule;
mod statuses;
mod transform;
mod triggers;
mod turn;
mod victory;
mod walk;

pub(super) use context::{ResolveActions, TurnContext};
pub(crate) use deploy::buy_at_random;
pub(super) use schedule::RoundSchedule;
pub(super) use turn::Players;
