//! The hex map: terrain, footprints, sight and paths. It knows that hexes can be taken, but not by what.

mod beams;
mod bits;
mod cell_set;
mod facing;
mod footprint;
mod grid;
mod line_cache;
mod movement;
mod obstacles;
mod occlusion;
mod path;
mod sight;
mod terrain;
#[cfg(test)]
mod tests;
mod ties;

pub(crate) use cell_set::CellSet;
pub use facing::Direction;
pub(crate) use footprint::{Body, Footprint, Shape};
pub use grid::Coord;
pub(crate) use grid::{Board, Cell};
pub(crate) use movement::{Movement, MovementGrid, MovementProfile};
pub(crate) use obstacles::{Obstacles, OccupantId, SightBlocker};
pub(crate) use path::{DistanceTables, Distances, FlowField, PathQuery, Pathfinder, Step, StepRules};
pub(crate) use terrain::{Terrain, TerrainId};
pub(crate) use ties::{FirstWay, TieBreaker};
