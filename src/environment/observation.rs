//! What a side knows of a battle, as one row of numbers.

use serde::Serialize;

use super::features::{BATTLE, LOST, Plane, Seen, TERRAIN, UNIT, VERSION, Viewer};
use crate::battle::BattleView;
use crate::scenario::{AllianceId, CompiledScenario};
use crate::{Coord, Scenario, SideId};

/// The layout of an observation: the battle's features, then each unit's, then each plane of the map, row by row.
///
/// Every number lies from -1 to 1. A unit that the side does not know of is all zeros, and is on no plane.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ObservationSpace {
    /// It changes whenever an observation or the numbering of actions comes to mean something else.
    pub version: u32,
    /// The names of the battle's features.
    pub battle_features: Vec<&'static str>,
    /// The names of each unit's features.
    pub unit_features: Vec<&'static str>,
    /// The names of the planes.
    pub planes: Vec<&'static str>,
    /// The most units and objects of any set-up. They go by [`UnitId`](crate::UnitId).
    pub units: usize,
    /// The most rows of any set-up's map.
    pub rows: usize,
    /// The most columns of any set-up's map.
    pub columns: usize,
    /// The index of the latest set-up, and its planes that never change.
    #[serde(skip)]
    ground: Option<(usize, Vec<f32>)>,
    #[serde(skip)]
    scenario: Scenario,
}

impl ObservationSpace {
    pub(super) fn new(scenario: &Scenario) -> Self {
        let setups = scenario.compiled_setups();
        let most = |of: fn(&CompiledScenario) -> usize| setups.iter().map(|setup| of(setup)).max().unwrap_or(0);
        Self {
            version: VERSION,
            battle_features: BATTLE.iter().map(|(name, _)| *name).collect(),
            unit_features: std::iter::once(LOST).chain(UNIT.iter().map(|(name, _)| *name)).collect(),
            planes: TERRAIN.iter().map(|(name, _)| *name).chain(Plane::NAMES).collect(),
            units: most(|setup| setup.roster.len()),
            rows: most(|setup| setup.board.height().into()),
            columns: most(|setup| setup.board.width().into()),
            ground: None,
            scenario: scenario.clone(),
        }
    }

    /// How many numbers an observation has.
    pub fn size(&self) -> usize {
        BATTLE.len() + self.units * self.unit_features.len() + self.planes.len() * self.rows * self.columns
    }

    pub(super) fn write(&mut self, view: &BattleView, side: SideId, observation: &mut [f32]) {
        let Some(own) = view.scenario.sides.get(side.index()).filter(|_| observation.len() == self.size()) else {
            return;
        };
        let acting = view.round.turn.map(|turn| turn.unit).filter(|&unit| view.scenario.entry(unit).side == Some(side));
        let viewer = &Viewer { view, side, alliance: own.alliance, acting };

        observation.fill(0.0);
        let (battle, rest) = observation.split_at_mut(BATTLE.len());
        let (units, map) = rest.split_at_mut(self.units * self.unit_features.len());
        battle.iter_mut().zip(BATTLE).for_each(|(value, (_, read))| *value = read(viewer).clamp(-1.0, 1.0));
        self.write_ground(view, map);

        let mut mark = |plane: Plane, hex: Coord| map[self.index(TERRAIN.len() + plane as usize, hex)] = 1.0;
        let clouds = view.clouds.iter().flat_map(|cloud| cloud.cells(view.scenario));
        clouds.for_each(|cell| mark(Plane::Cloud, view.board().coord(cell)));
        view.marks.iter().for_each(|&(hex, _)| mark(Plane::Marked, hex));
        for (unit, row) in view.scenario.unit_ids().zip(units.chunks_exact_mut(self.unit_features.len())) {
            row[0] = view.presence(unit).is_lost().into();
            if !view.is_standing(unit) || !view.knows(own.alliance, unit) {
                continue;
            }
            let seen = Seen { by: viewer, view, unit, variant: view.variant(unit) };
            row[1..].iter_mut().zip(UNIT).for_each(|(value, (_, read))| *value = read(&seen).clamp(-1.0, 1.0));
            let plane = match view.alliance(unit) {
                AllianceId::NONE => Plane::Object,
                alliance if alliance == own.alliance => Plane::Friend,
                _ => Plane::Enemy,
            };
            for hex in view.body(unit).cells().map(|cell| view.board().coord(cell)) {
                mark(plane, hex);
                if acting == Some(unit) {
                    mark(Plane::Acting, hex);
                }
            }
        }
    }

    /// The terrain and the zones.
    fn write_ground(&mut self, view: &BattleView, map: &mut [f32]) {
        let setup = self.scenario.setup_index(view.round.key.index);
        if let Some((_, ground)) = self.ground.as_ref().filter(|(known, _)| *known == setup) {
            return map[..ground.len()].copy_from_slice(ground);
        }
        let (board, zones) = (view.board(), TERRAIN.len() + Plane::Zone as usize);
        for (cell, terrain) in board.cells().filter_map(|cell| Some((cell, board.terrain(cell)?))) {
            for (plane, (_, read)) in TERRAIN.iter().enumerate() {
                map[self.index(plane, board.coord(cell))] = read(terrain).clamp(-1.0, 1.0);
            }
        }
        for cell in view.scenario.zones.iter().flat_map(|zone| zone.cells.iter()) {
            map[self.index(zones, board.coord(cell))] = 1.0;
        }
        self.ground = Some((setup, map[..(zones + 1) * self.rows * self.columns].to_vec()));
    }

    fn index(&self, plane: usize, hex: Coord) -> usize {
        (plane * self.rows + usize::from(hex.row)) * self.columns + usize::from(hex.column)
    }
}
