//! What designers write, as one tree that remembers where each value came from.
//!
//! Includes, overrides and other file formats all meet here, so that one reader checks them all and
//! every fault can point at its file and line. Nothing here knows what a scenario is.

mod build;
pub(crate) mod cell;
mod copies;
mod decode;
#[cfg(feature = "serve")]
mod edit;
mod fault;
mod files;
mod inherit;
mod loader;
mod node;
mod parse;
mod path;
mod read;
mod source;
#[cfg(feature = "cli")]
mod stamp;
mod suggestion;
#[cfg(test)]
mod tests;
mod write;

#[cfg(feature = "serve")]
pub(crate) use edit::Edit;
pub(crate) use fault::Report;
pub use fault::{Fault, Faults};
pub use files::Files;
pub(crate) use loader::Loader;
pub(crate) use node::{Entry, Node, Table, Value};
pub(crate) use path::{Override, Path};
pub(crate) use read::{Fields, Item, Variant};
pub(crate) use source::{Source, Span};
#[cfg(feature = "cli")]
pub(crate) use stamp::Stamp;
pub(crate) use suggestion::suggestion;
