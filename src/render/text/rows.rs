//! A row of CSV for each battle of a [batch](crate::study::Batch::report_with_rows).

use super::headings;
use crate::battle::EndReason;
use crate::render::text::csv_line;
use crate::study::BattleRow;
use crate::{Scenario, Verdict};

/// The first line, for a batch of this scenario with or without a metric.
pub fn heading(scenario: &Scenario, has_metric: bool) -> String {
    let mut names = headings(&["battle", "setup", "outcome", "winner", "reason", "rounds", "unit_turns"]);
    names.extend(scenario.sides().flat_map(|side| [format!("lost_{side}"), format!("fled_{side}")]));
    names.extend(has_metric.then(|| "metric".to_owned()));
    csv_line(names)
}

/// One battle's line.
pub fn line(scenario: &Scenario, has_metric: bool, row: &BattleRow) -> String {
    let compiled = scenario.compiled(row.index);
    let (outcome, winner) = match row.outcome.verdict {
        Verdict::Won(alliance) => ("won", compiled.alliances[usize::from(alliance)].as_str()),
        Verdict::Draw => ("draw", ""),
        Verdict::Timeout => ("timeout", ""),
    };
    let reason = match row.outcome.reason {
        EndReason::Elimination => "elimination",
        EndReason::Objective(_) => "objective",
        EndReason::Objectives => "objectives",
        EndReason::RoundLimit => "round_limit",
    };
    let mut cells = vec![row.index.to_string()];
    cells.extend([compiled.setup.as_deref().unwrap_or_default(), outcome, winner, reason].map(str::to_owned));
    cells.extend([row.outcome.rounds.to_string(), row.unit_turns.to_string()]);
    cells.extend((0..compiled.sides.len()).flat_map(|side| [row.lost[side].to_string(), row.fled[side].to_string()]));
    cells.extend(has_metric.then(|| row.metric.map(|value| value.to_string()).unwrap_or_default()));
    csv_line(cells)
}
