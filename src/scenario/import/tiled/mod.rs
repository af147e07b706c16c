//! Maps from the Tiled editor.

mod file;
mod json;
mod layer_data;
mod legend;
mod rows;
mod tile_map;
mod xml;

pub(in crate::scenario) use rows::resolve_map;
