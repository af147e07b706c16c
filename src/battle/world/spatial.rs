//! Who is on the map and what is in the way. It all follows from the components, and is kept so that a turn need not work it out.

use bevy_ecs::prelude::Resource;

use crate::map::{Coord, Obstacles};
use crate::scenario::{AllianceId, CompiledScenario, UnitId};

/// Every list is in the order of ids, so that a restored battle has it as the first one did.
#[derive(Debug, Default, Resource)]
pub(crate) struct SpatialIndex {
    pub obstacles: Obstacles,
    /// By alliance: its standing units.
    pub members: Vec<Vec<UnitId>>,
    /// By alliance: the standing units of all the others.
    pub enemies: Vec<Vec<UnitId>>,
    pub objects: Vec<UnitId>,
    /// In a large battle, the row and column where each unit began dying, in that order. It may have died or got up since.
    fallen: Vec<(u16, u16, UnitId)>,
}

impl SpatialIndex {
    pub(in crate::battle) fn clear(&mut self, scenario: &CompiledScenario) {
        self.obstacles.clear(&scenario.board);
        self.objects.clear();
        self.fallen.clear();
        for lists in [&mut self.members, &mut self.enemies] {
            lists.resize_with(scenario.alliances.len(), Vec::new);
            lists.iter_mut().for_each(Vec::clear);
        }
    }

    /// Calls `change` with each list that a unit of this alliance belongs in.
    #[inline]
    pub(super) fn lists_of(&mut self, alliance: AllianceId, mut change: impl FnMut(&mut Vec<UnitId>)) {
        let Some(members) = self.members.get_mut(alliance.index()) else { return change(&mut self.objects) };
        change(members);
        self.enemies
            .iter_mut()
            .enumerate()
            .filter(|(other, _)| *other != alliance.index())
            .for_each(|(_, list)| change(list));
    }

    pub(super) fn note_fallen(&mut self, unit: UnitId, at: Coord) {
        if let Err(index) = self.fallen.binary_search(&(at.row, at.column, unit)) {
            self.fallen.insert(index, (at.row, at.column, unit));
        }
    }

    /// The fallen whose anchors are at most so many rows and columns from a hex.
    pub(super) fn fallen_around(&self, centre: Coord, radius: u16) -> impl Iterator<Item = UnitId> + '_ {
        let around = move |middle: u16| (middle.saturating_sub(radius), middle.saturating_add(radius));
        let ((top, bottom), (west, east)) = (around(centre.row), around(centre.column));
        (top..=bottom.min(self.fallen.last().map_or(0, |last| last.0))).flat_map(move |row| {
            let onward = &self.fallen[self.fallen.partition_point(|at| (at.0, at.1) < (row, west))..];
            onward.iter().take_while(move |at| (at.0, at.1) <= (row, east)).map(|at| at.2)
        })
    }
}
