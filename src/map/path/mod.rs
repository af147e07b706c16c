//! Routes: distance tables over bare terrain, flow fields for large battles, and searches round what is in the way.

pub(super) mod bitset_bfs;
mod flow_field;
mod pathfinder;
mod search;
mod tables;

pub(crate) use flow_field::FlowField;
pub(crate) use pathfinder::{FirstWay, Pathfinder, Step, TieBreaker};
pub(crate) use search::PathQuery;
pub(crate) use tables::DistanceTables;
