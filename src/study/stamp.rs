//! The first keys of a result that is not wrapped in a [`Report`](super::Report).

use serde::Serialize;

/// The versions of the JSON's layout and of hexfray.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Stamp {
    format: u32,
    version: &'static str,
}

impl Default for Stamp {
    fn default() -> Self {
        Self { format: 1, version: env!("CARGO_PKG_VERSION") }
    }
}
