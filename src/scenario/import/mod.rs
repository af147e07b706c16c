//! Files of every kind that a scenario may bring in, as trees.

use std::path::Path;

use crate::document::{Faults, Node, Source};

/// Reads a scenario, or a file that one includes.
pub(super) fn read_file(path: &Path) -> Result<Node, Faults> {
    Node::parse(&Source::read(path)?)
}
