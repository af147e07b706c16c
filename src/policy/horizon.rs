//! Which foes are near a unit, and its way to the nearest.

use crate::battle::{Approach, Turn, View};
use crate::scenario::UnitId;

/// Calls `visit` with each known foe within `radius` of a unit, and its distance.
#[inline]
pub(super) fn foes_within(view: &View, unit: UnitId, radius: u32, mut visit: impl FnMut(UnitId, u32)) {
    let (body, alliance) = (view.body(unit), view.alliance(unit));
    for &foe in view.enemies(unit) {
        let gap = view.board().gap(body, view.body(foe));
        if gap <= radius && view.knows(alliance, foe) {
            visit(foe, gap);
        }
    }
}

/// Calls `visit` once with each standing creature that may be within `radius` of a hex.
pub(super) fn creatures_around(view: &View, centre: crate::board::Cell, radius: u32, mut visit: impl FnMut(UnitId)) {
    let is_near = |&&unit: &&UnitId| view.board().gap(crate::board::Body::point(centre), view.body(unit)) <= radius;
    view.ground.members.iter().flatten().filter(is_near).for_each(|&unit| visit(unit));
}

#[derive(Debug, Default)]
pub(super) struct Horizon {}

impl Horizon {
    /// The way to have the nearest known foe within `reach`. The turn's planner keeps its route.
    #[inline]
    pub(super) fn approach(&mut self, turn: &mut Turn, reach: u32) -> Option<Approach> {
        let (view, unit) = (turn.view, turn.unit);
        let goals = view.foes(unit).flat_map(|foe| view.body(foe).cells());
        view.approach(unit, goals, reach, view.range_left(unit), turn.planner, turn.choices)
    }
}
