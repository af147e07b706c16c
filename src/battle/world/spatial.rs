//! Who is on the map and what is in the way. It all follows from the components, and is kept so that a turn need not work it out.

use bevy_ecs::prelude::Resource;

use crate::map::Obstacles;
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
}

impl SpatialIndex {
    pub(in crate::battle) fn clear(&mut self, scenario: &CompiledScenario) {
        self.obstacles.clear(&scenario.board);
        self.objects.clear();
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
}
