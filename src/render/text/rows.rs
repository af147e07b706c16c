//! A row of CSV for each battle of a [batch](crate::study::Batch::report_with_rows).

use super::headings;
use crate::battle::{EndReason, buy_at_random};
use crate::render::text::csv_line;
use crate::scenario::Army;
use crate::study::BattleRow;
use crate::{BattleKey, Scenario, SideId, Verdict};

/// The first line, for a batch of this scenario with or without a metric.
pub fn heading(scenario: &Scenario, has_metric: bool) -> String {
    let mut names = headings(&["battle", "setup", "outcome", "winner", "reason", "rounds", "unit_turns"]);
    names.extend(scenario.sides().flat_map(|side| [format!("lost_{side}"), format!("fled_{side}")]));
    names.extend(has_metric.then(|| "metric".to_owned()));
    let sides: Vec<_> = scenario.sides().collect();
    names.extend(on_offer(scenario).iter().map(|(side, species)| format!("drafted_{}_{species}", sides[side.index()])));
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
    let key = BattleKey { seed: row.seed, index: row.index };
    let bought = |side: SideId| {
        let (draft, mut army) = (compiled.sides[side.index()].draft.as_ref()?, Army::default());
        buy_at_random(draft, key, side, &mut army);
        Some(draft.market.units(draft.army.as_ref().unwrap_or(&army)))
    };
    let armies: Vec<_> = compiled.side_ids().map(|side| bought(side).unwrap_or_default()).collect();
    let count = |(side, species): (SideId, &str)| armies[side.index()].get(species).unwrap_or(&0).to_string();
    cells.extend(on_offer(scenario).into_iter().map(count));
    csv_line(cells)
}

/// Each species that a side can draft on any set-up.
fn on_offer(scenario: &Scenario) -> Vec<(SideId, &str)> {
    let mut all = Vec::new();
    for side in scenario.compiled(0).side_ids() {
        let drafts = scenario.compiled_setups().iter().filter_map(|setup| setup.sides[side.index()].draft.as_ref());
        for offer in drafts.flat_map(|draft| &draft.market.offers) {
            all.extend(Some((side, offer.name.as_str())).filter(|own| !all.contains(own)));
        }
    }
    all
}
