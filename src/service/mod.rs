//! The attack service: one attack at a time, for a program that keeps its own board.

#[cfg(feature = "serve")]
mod action;
mod attack;
#[cfg(feature = "serve")]
pub(crate) mod connections;
mod dice;
mod extras;
#[cfg(feature = "serve")]
pub(crate) mod http;
mod refusal;
mod request;
mod resolve;
#[cfg(feature = "serve")]
mod store;

pub(crate) use attack::{Attack, Rules};
pub(crate) use refusal::{MAX_BYTES, Refusal};
pub(crate) use request::{Bounded, Rolls};
