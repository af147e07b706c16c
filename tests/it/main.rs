//! Every integration test, in one binary, since linking is slow.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "a test fails by panicking")]

mod engine;
mod game;
mod release;
mod server;
mod studies;
mod support;
mod tools;
mod trials;
