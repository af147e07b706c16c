//! Results and events as strings. Nothing here decides anything, or prints.

pub(crate) mod html;
pub mod text;
