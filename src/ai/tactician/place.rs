//! A place that a unit could end its turn at.

use super::plan::Terms;
use super::risk::Risk;
use crate::map::Cell;
use crate::rules::Tenths;

#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub cell: Cell,
    /// In movement points: about this, until the route has been checked.
    pub cost: u32,
    pub risk: Risk,
    /// What it costs to be left there, and not where the unit wants to be.
    pub distance: f32,
    /// About what the best candidate would gain from it, and that candidate's place in the list.
    pub gain: f32,
    pub candidate: usize,
    pub rough: f32,
    /// What it adds to the roll of the attack that is being looked at closely.
    pub lines: Tenths,
}

impl Place {
    #[inline(always)]
    pub(super) fn new(cell: Cell, cost: u32) -> Self {
        Self {
            cell,
            cost,
            risk: Risk::default(),
            distance: 0.0,
            gain: 0.0,
            candidate: 0,
            rough: 0.0,
            lines: Tenths::ZERO,
        }
    }

    #[inline(always)]
    pub(super) fn riskier(self, more: f32) -> Self {
        Self { risk: self.risk.plus(more), ..self }
    }

    #[inline(always)]
    pub(super) fn at_distance(self, distance: f32) -> Self {
        Self { distance, ..self }
    }

    /// What it costs whatever is done there, for an action that strikes or for one that does not.
    #[inline(always)]
    pub(super) fn terms(&self, strikes: bool) -> Terms {
        Terms {
            risk: if strikes { self.risk.acting } else { self.risk.waiting },
            distance: self.distance,
            ..Terms::default()
        }
    }
}
