//! Weapons from parts. It knows nothing of battles: it turns parts into the modes that a scenario reads.

use crate::document::{Node, Report};

/// Gives each weapon that is described by its parts its modes.
pub(crate) fn expand(_scenario: &mut Node, _report: &Report) {}
