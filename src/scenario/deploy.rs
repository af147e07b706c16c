//! Finding room for a unit that has no hex of its own: beside its leader, or in a zone.

use pathfinding::prelude::dijkstra_reach;

use super::{CompiledScenario, SpawnPoint, UnitId, UnitVariant};
use crate::map::{Board, Cell, MovementGrid, Obstacles, TieBreaker};

/// Hexes in groups that are equally good, the best first.
#[derive(Clone, Debug)]
pub(crate) struct Rings(pub(super) Vec<Vec<Cell>>);

impl Rings {
    /// At least `wanted` hexes, if there are that many, by what it costs `grid` to reach them.
    pub(super) fn around(centre: Cell, wanted: usize, grid: &MovementGrid, board: &Board) -> Self {
        let (mut rings, mut cost) = (Vec::<Vec<Cell>>::new(), None);
        for (count, reached) in dijkstra_reach(&centre, |&cell| grid.steps(cell, board)).enumerate() {
            match rings.last_mut() {
                Some(ring) if cost == Some(reached.total_cost) => ring.push(reached.node),
                _ if count >= wanted => break,
                _ => rings.push(vec![reached.node]),
            }
            cost = Some(reached.total_cost);
        }
        rings.iter_mut().for_each(|ring| ring.sort_unstable());
        Self(rings)
    }

    /// A hex with room in the first ring that has one, each as likely. `full` counts the rings that
    /// were found to have no free hex, so that a large army does not search them again.
    fn pick(
        &self,
        has_room: impl Fn(Cell) -> bool,
        is_free: impl Fn(Cell) -> bool,
        full: &mut usize,
        ties: &mut impl TieBreaker,
    ) -> Option<Cell> {
        /// A few blind tries spare a search of a large zone.
        const TRIES: usize = 4;
        while self.0.get(*full).is_some_and(|ring| !ring.iter().any(|&cell| is_free(cell))) {
            *full += 1;
        }
        self.0[*full..].iter().find_map(|ring| {
            let tried = (0..TRIES).map(|_| ring[ties.pick(ring.len() as u32) as usize]).find(|&cell| has_room(cell));
            tried.or_else(|| {
                ties.least(ring.iter().filter(|&&cell| has_room(cell)).map(|&cell| (cell, ()))).map(|(cell, ())| cell)
            })
        })
    }
}

impl UnitVariant {
    /// Whether it can stand at `anchor`, which is on the map, beside everyone but `unit`.
    pub(crate) fn has_room(&self, anchor: Cell, unit: UnitId, obstacles: &Obstacles) -> bool {
        self.nav.grid.fits(anchor) && obstacles.has_room(self.nav.grid.shape().at(anchor), unit.occupant())
    }
}

impl CompiledScenario {
    /// Room at a unit's post. `full` has an entry for each of the scenario's rings, from 0.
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
                self.rings[rings].pick(has_room, |cell| obstacles.holder(cell).is_none(), &mut full[rings], ties)
            }
        }
    }

    /// A hex of a unit's post, whether or not there is room.
    pub(crate) fn spawn_of(&self, unit: UnitId) -> Option<Cell> {
        match self.entry(unit).spawn? {
            SpawnPoint::Fixed(cell) => Some(cell),
            SpawnPoint::Near { rings, .. } => {
                self.rings[rings].0.first().and_then(|ring| ring.get(ring.len() / 2)).copied()
            }
        }
    }

    /// Those who must choose a place earlier have a lower rank: the fixed, then leaders, then the big.
    pub(crate) fn deployment_rank(&self, unit: UnitId) -> u8 {
        let smallness = 16 - self.entry(unit).variants[0].footprint.hexes().len() as u8;
        match self.entry(unit).spawn {
            Some(SpawnPoint::Near { leads: true, .. }) => smallness,
            Some(SpawnPoint::Near { leads: false, .. }) => 16 + smallness,
            Some(SpawnPoint::Fixed(_)) | None => 0,
        }
    }
}
