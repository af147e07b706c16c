//! Every integration test, in one binary, since linking is slow.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "a test fails by panicking")]

mod attack;
mod bench;
mod check;
mod duel;
mod engine;
mod factions;
mod forge;
mod forge_in_battle;
mod forge_sums;
mod gauntlet;
mod limits;
mod maps;
mod new;
mod odds;
mod output;
mod play;
mod price;
mod records;
mod release;
mod render;
mod run;
mod scenarios;
mod serve;
mod server;
mod sheets;
mod studies;
mod support;
mod tactician;
mod workbench;
mod workbooks;
mod yaml;
