//! Where an effect happens, and its area is measured from.

use crate::map::{Body, Cell};
use crate::scenario::{CompiledScenario, UnitId};

/// One hex, or all the hexes that a unit covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    pub anchor: Cell,
    /// The unit, and its variant, whose footprint it has; none for one hex.
    pub shape: Option<(UnitId, u8)>,
}

impl Origin {
    pub(crate) fn hex(anchor: Cell) -> Self {
        Self { anchor, shape: None }
    }

    pub(crate) fn body(self, scenario: &CompiledScenario) -> Body<'_> {
        self.shape.map_or(Body::point(self.anchor), |(unit, variant)| scenario.body(unit, || variant, self.anchor))
    }
}
