//! Files of every kind that a scenario may bring in, as trees.

mod fields;
mod sheet;
mod tiled;
mod yaml;
mod yaml_values;

use std::path::{Path, PathBuf};

pub(crate) use sheet::SheetCells;
pub(super) use tiled::resolve_map;
pub(super) use yaml_values::settle_nones;

use crate::document::{Fault, Faults, Loader, Node};
use crate::forge::hungarian;

/// Reads a scenario, or a file that one includes. Its extension says which format it has.
pub(super) fn read_file(path: &Path, loader: &mut Loader) -> Result<Node, Faults> {
    let (path, sheet) = split_sheet(path);
    match extension(&path).as_str() {
        format @ ("yaml" | "yml" | "json") => {
            let source = loader.read(&path)?;
            let file = if format == "json" { yaml::parse_json(&source) } else { yaml::parse(&source) }?;
            if hungarian::recognises(&file) { hungarian::translate(&file) } else { yaml_values::interpret(file) }
        }
        "csv" | "tsv" => sheet::read_csv(&loader.read(&path)?),
        "xlsx" | "xlsm" => sheet::read_workbook(&path, sheet::Format::Xlsx, sheet.as_deref(), loader),
        "ods" => sheet::read_workbook(&path, sheet::Format::Ods, sheet.as_deref(), loader),
        other @ ("xls" | "xlsb" | "fods" | "numbers") => {
            let fault = Fault::new(format!("{} is a .{other} workbook, which is not read", path.display()));
            Err(fault.hint("save it as .xlsx or .ods").into())
        }
        _ => Node::parse(&loader.read(&path)?),
    }
}

/// The file and the sheet of `units.xlsx#Monsters`. Any other path is a file's alone.
pub(super) fn split_sheet(path: &Path) -> (PathBuf, Option<String>) {
    let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    let mut splits = name.match_indices('#').map(|(at, _)| (&name[..at], &name[at + 1..]));
    match splits.find(|(file, _)| ["xlsx", "xlsm", "ods"].contains(&extension(Path::new(file)).as_str())) {
        Some((file, sheet)) => (path.with_file_name(file), Some(sheet.to_owned())),
        None => (path.to_owned(), None),
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
