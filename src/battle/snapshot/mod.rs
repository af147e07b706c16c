//! A battle's whole state as plain data, for undo, saves and carrying a party on.

mod data;
mod file;
mod transfer;
mod validate;

pub use data::Snapshot;
pub use validate::Mismatch;
