//! Files of every kind that a scenario may bring in, as trees.

mod map;
mod sheet;
mod tile_map;
mod tmx;
mod xml;
mod yaml;

use std::path::Path;

pub(super) use map::resolve_map;

use crate::document::{Faults, Loader, Node};
use crate::forge::hungarian;

/// Reads a scenario, or a file that one includes. Its extension says which format it has.
pub(super) fn read_file(path: &Path, loader: &mut Loader) -> Result<Node, Faults> {
    let source = loader.read(path)?;
    match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "yaml" | "yml" | "json" => {
            let file = yaml::parse(&source)?;
            if hungarian::recognises(&file) { hungarian::translate(&file) } else { Ok(file) }
        }
        "csv" | "tsv" => sheet::parse(&source),
        _ => Node::parse(&source),
    }
}
