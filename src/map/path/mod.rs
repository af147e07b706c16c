//! Routes: distance tables over bare terrain, flow fields for large battles, and searches round what is in the way.

mod bitset_bfs;
mod cautious;
mod dead_ends;
mod flow_field;
mod pathfinder;
mod search;
mod tables;

pub(crate) use cautious::StepRules;
pub(crate) use flow_field::FlowField;
pub(crate) use pathfinder::Pathfinder;
pub(crate) use search::{PathQuery, Step};
pub(crate) use tables::{DistanceTables, Distances};
