//! The field: terrain, footprints, sight and paths. It knows that hexes can be taken, but not by what.

mod atlas;
mod contour;
mod facing;
mod footprint;
mod grid;
mod mover;
mod obstacles;
mod planner;
mod search;
mod sight;
mod terrain;
#[cfg(test)]
mod tests;
mod waves;

pub(crate) use atlas::Atlas;
pub(crate) use contour::Contour;
pub use facing::Direction;
pub(crate) use footprint::{Body, Footprint, Shape};
pub use grid::Coord;
pub(crate) use grid::{Board, Cell};
pub(crate) use mover::{Gait, Movement, Mover};
pub(crate) use obstacles::{Obstacles, Screen, Token};
pub(crate) use planner::{FirstWay, Planner, Step, Ties};
pub(crate) use search::Trip;
pub(crate) use terrain::{Terrain, TerrainId};
