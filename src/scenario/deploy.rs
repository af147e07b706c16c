//! Finding room for a unit that has no hex of its own: beside its leader, or in a zone.

use super::{CompiledScenario, SpawnPoint, UnitId, UnitVariant};
use crate::map::{Cell, Obstacles, TieBreaker};

impl UnitVariant {
    /// Whether this variant fits at `anchor`, which is on the map. Hexes that `unit` holds count as free.
    pub(crate) fn has_room(&self, anchor: Cell, unit: UnitId, obstacles: &Obstacles) -> bool {
        self.nav.grid.fits(anchor) && obstacles.has_room(self.nav.grid.shape().at(anchor), unit.occupant())
    }
}

impl CompiledScenario {
    /// A hex with room at a unit's spawn point. `full` has an entry for each of the scenario's rings, from 0.
    pub(crate) fn room_at_spawn(
        &self,
        unit: UnitId,
        obstacles: &Obstacles,
        full: &mut [usize],
        ties: &mut impl TieBreaker,
    ) -> Option<Cell> {
        let entry = self.entry(unit);
        match entry.spawn? {
            SpawnPoint::Fixed(cell) => Some(cell),
            SpawnPoint::Near { rings, .. } => {
                let has_room = |cell| entry.variants[0].has_room(cell, unit, obstacles);
                self.rings[rings].pick(
                    &self.board,
                    has_room,
                    |cell| obstacles.holder(cell).is_none(),
                    &mut full[rings],
                    ties,
                )
            }
        }
    }

    /// A hex of a unit's spawn point, whether or not there is room.
    pub(crate) fn spawn_of(&self, unit: UnitId) -> Option<Cell> {
        match self.entry(unit).spawn? {
            SpawnPoint::Fixed(cell) => Some(cell),
            SpawnPoint::Near { rings, .. } => {
                self.rings[rings].get(0, &self.board).and_then(|ring| ring.get(ring.len() / 2)).copied()
            }
        }
    }

    /// The order of deployment, lowest first: units with a fixed hex, then leaders, then the rest, bigger ones first.
    pub(crate) fn deployment_rank(&self, unit: UnitId) -> u8 {
        let smallness = 16 - self.entry(unit).variants[0].footprint.hexes().len() as u8;
        match self.entry(unit).spawn {
            Some(SpawnPoint::Near { leads: true, .. }) => smallness,
            Some(SpawnPoint::Near { leads: false, .. }) => 16 + smallness,
            Some(SpawnPoint::Fixed(_)) | None => 0,
        }
    }
}
