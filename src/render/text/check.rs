//! What `check` found in each file.

use serde_json::{Value, json};

use super::csv_line;
use crate::Fault;
use crate::check::{CheckedFile, Kind};
use crate::narration::{StyledLine, counted};

pub(crate) const CSV_HEADER: [&str; 4] = ["file", "line", "message", "help"];

/// One line: what the file is, or how many faults it has.
pub(crate) fn summary(file: &CheckedFile) -> String {
    let summary = match &file.kind {
        Ok(Kind::Gauntlet) => "ok, as a gauntlet".to_owned(),
        Ok(Kind::Definitions) => "ok, as definitions to include (it has no map and no sides)".to_owned(),
        Ok(Kind::Scenario(scenario)) => {
            let sides: Vec<_> = scenario.sides().collect();
            let counts = [(scenario.setups().count(), "set-up"), (scenario.factions().len(), "faction")];
            let more = counts.into_iter().filter(|(count, _)| *count > 0);
            let more: String = more.map(|(count, noun)| format!("; {}", counted(count as u64, noun))).collect();
            format!("ok, \"{}\" ({}{more})", scenario.name(), sides.join(", "))
        }
        Err(faults) => counted(faults.all().len() as u64, "fault"),
    };
    format!("{}\n", StyledLine::from(format!("{}: {summary}", file.path.display())))
}

pub(crate) fn json(files: &[CheckedFile]) -> Value {
    let fault = |fault: &Fault| json!({"file": fault.file(), "line": fault.line(), "message": fault.message(), "help": fault.help()});
    let file = |file: &CheckedFile| {
        let faults: Value = file.faults().iter().map(fault).collect();
        json!({"file": file.path.to_string_lossy(), "ok": file.kind.is_ok(), "faults": faults, "unused": file.unused})
    };
    json!({"format": 1, "files": files.iter().map(file).collect::<Value>()})
}

/// A row for each fault.
pub(crate) fn csv_rows(file: &CheckedFile) -> String {
    let path = file.path.to_string_lossy();
    let row = |fault: &Fault| {
        let line = fault.line().map(|line| line.to_string()).unwrap_or_default();
        csv_line([fault.file().unwrap_or(&path), &line, fault.message(), fault.help().unwrap_or_default()])
    };
    file.faults().iter().map(row).collect()
}
