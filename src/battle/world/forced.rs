//! Where a push, a swap or a leap would take a unit.

use arrayvec::ArrayVec;

use super::view::BattleView;
use crate::effect::{Push, Restriction};
use crate::map::{Body, Cell, Footprint, TieBreaker};
use crate::scenario::UnitId;

/// What comes of trying to push or pull a unit one hex.
#[derive(Clone, Copy, Debug)]
pub(crate) enum PushStep {
    Free(Cell),
    /// It has no room at this anchor, which may be just off the map.
    Blocked(Cell),
    /// A pull has brought it beside the source.
    Arrived,
}

impl BattleView<'_> {
    /// The hexes that a push moves a unit, if nothing stops it.
    pub(crate) fn push_length(&self, push: &Push, source: UnitId, unit: UnitId) -> u32 {
        // A formation fights by its members' size, and is as hard to shift as its footprint.
        let bulk = |unit| {
            self.variant(unit).size.max(self.variant(unit).formation.map_or(0, |_| self.variant(unit).footprint.size()))
        };
        push.hexes.saturating_sub((bulk(unit) - bulk(source)).max(0) as u32)
    }

    /// The next step of a unit that a push has so far brought to `at`.
    pub(crate) fn push_step(
        &self,
        push: &Push,
        source: Body,
        unit: UnitId,
        at: Cell,
        ties: &mut impl TieBreaker,
    ) -> PushStep {
        let (board, body) = (self.board(), self.body_at(unit, at));
        let ways = if push.is_pull { board.directions(body, source) } else { board.directions(source, body) };
        let way = ties.least(ways.filter(|_| !push.is_pull || board.gap(body, source) > 1).map(|way| (way, ())));
        match way.map(|(way, ())| board.neighbour(at, way as usize)) {
            Some(next) if self.variant(unit).has_room(next, unit, &self.spatial.obstacles) => PushStep::Free(next),
            Some(next) => PushStep::Blocked(next),
            None => PushStep::Arrived,
        }
    }

    /// Whoever is in the way of a unit at `anchor`.
    pub(crate) fn in_the_way(&self, unit: UnitId, anchor: Cell) -> ArrayVec<UnitId, { Footprint::MAX_HEXES }> {
        let mut others = ArrayVec::new();
        for other in self.body_at(unit, anchor).cells().filter_map(|cell| self.holder(cell)) {
            if other != unit && !others.contains(&other) {
                others.push(other);
            }
        }
        others
    }

    /// Whether two standing creatures would each fit at the other's anchor.
    pub(crate) fn can_swap(&self, a: UnitId, b: UnitId) -> bool {
        let fits = |unit: UnitId, other: UnitId| {
            let (variant, there) = (self.variant(unit), self.cell(other));
            (self.is_standing(unit) && variant.object.is_none() && variant.nav.grid.fits(there))
                && self.in_the_way(unit, there).iter().all(|&holder| holder == other)
        };
        a != b
            && fits(a, b)
            && fits(b, a)
            && self.board().gap(self.body_at(a, self.cell(b)), self.body_at(b, self.cell(a))) > 0
    }

    pub(crate) fn can_leap(&self, unit: UnitId) -> bool {
        (self.is_standing(unit) && self.variant(unit).object.is_none())
            && (self.combat_state(unit).grapple.is_none() && !self.is_restricted(unit, Restriction::Move))
    }

    /// Where a leap from `from` lands: on the aimed hex if there is room, or else beside it, on the near side.
    pub(crate) fn landing(&self, unit: UnitId, from: Cell, aim: Body, ties: &mut impl TieBreaker) -> Option<Cell> {
        let (board, variant) = (self.board(), self.variant(unit));
        let is_able = self.can_leap(unit);
        let near = board.disc(aim.anchor, aim.extent() + self.body(unit).extent() + 1).filter(|_| is_able);
        let free = near.filter(|&cell| variant.has_room(cell, unit, &self.spatial.obstacles));
        let ranked = free.map(|cell| (cell, (board.gap(self.body_at(unit, cell), aim), board.distance(from, cell))));
        ties.least(ranked.filter(|(_, (gap, _))| *gap <= 1)).map(|(cell, _)| cell).filter(|&cell| cell != from)
    }
}
