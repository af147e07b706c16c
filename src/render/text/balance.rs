//! The changes that balance a scenario.

use super::expect::{expected, table, tally};
use super::figures::{Notation, cells, count, counted};
use super::{Section, ToText, headings};
use crate::study::{BalanceResult, Change, Conflict, TestStatus};

impl ToText for BalanceResult {
    fn title(&self) -> String {
        let (values, tried) =
            (counted(self.values_varied as u64, "value"), counted(self.settings_tried as u64, "setting"));
        format!(
            "{}: {values} may move; {tried} tried in {} battles, seed {}",
            self.scenario,
            count(self.battles),
            self.seed
        )
    }

    fn verdict(&self) -> String {
        let change = match self.changes.len() {
            0 => "to change nothing".to_owned(),
            values => format!("a change of {}", counted(values as u64, "value")),
        };
        let nearest = format!("The nearest is {change}: {}", tally(&self.expectations));
        match self.status {
            _ if self.confirmation_seed.is_none() => format!("The best so far is {change}. That is not confirmed."),
            TestStatus::Pass if self.changes.is_empty() => "Every expectation is met already.".to_owned(),
            TestStatus::Pass => format!("With {change}, every expectation is met on fresh dice."),
            TestStatus::Undecided => format!("No change was shown to meet every expectation. {nearest}"),
            TestStatus::Fail => format!("No change was found that meets every expectation. {nearest}"),
        }
    }

    fn sections(&self) -> Vec<Section> {
        let is_held = |change: &Change| change.at_limit && self.status != TestStatus::Pass;
        let rows = self.changes.iter().map(|change| {
            let limit = if is_held(change) { "the end of its range" } else { "" };
            [change.path.clone(), change.from.to_string(), change.to.to_string(), by(change), limit.to_owned()]
        });
        let changes = Section::new("Changes", &["Value", ">From", ">To", ">By", ""]).rows(rows);
        let conflicts = Section::new("What stands in the way", &["", ""])
            .rows(self.conflicts.iter().flat_map(|conflict| self.rows_of(conflict)))
            .note(
                "These rest on the search's estimates. Let more values move, or further, or widen an expected range.",
            );
        let expectations = match self.confirmation_seed {
            Some(seed) => {
                let table = table(&self.expectations, &self.before);
                let note = format!("The fresh dice are those of --seed {seed}. {}", table.note);
                Section { heading: "Expectations".to_owned(), ..table }.note(note.trim_end())
            }
            None => self.forecast_table(),
        };
        [changes.unless_empty(), conflicts.unless_empty(), Some(expectations)].into_iter().flatten().collect()
    }

    fn sheet(&self) -> Vec<Vec<String>> {
        let names = headings(&["kind", "name", "before", "after", "low", "high", "at_least", "at_most", "status"]);
        let changes = self.changes.iter().map(|change| {
            let mut row =
                vec!["change".to_owned(), change.path.clone(), change.from.to_string(), change.to.to_string()];
            row.resize(names.len(), String::new());
            row
        });
        let expectations = self.expectations.iter().zip(&self.before).map(|(own, before)| {
            let [before, ..] = cells(before.metric);
            let ends = [own.at_least, own.at_most].map(|end| end.map(|end| end.to_string()).unwrap_or_default());
            let words = ["expectation".to_owned(), own.label().to_owned(), before];
            [words.as_slice(), &cells(own.metric), &ends, &[own.status.to_string()]].concat()
        });
        std::iter::once(names.clone()).chain(changes).chain(expectations).collect()
    }
}

impl BalanceResult {
    fn rows_of(&self, conflict: &Conflict) -> impl Iterator<Item = [String; 2]> {
        let what = if conflict.expectations.len() == 1 { "Out of reach:" } else { "Not together:" };
        let named = conflict.expectations.iter().map(|&place| &self.expectations[place]);
        let named = named.map(|own| format!("{} ({})", own.label(), expected(own)));
        std::iter::once(what).chain(std::iter::repeat("and")).zip(named).map(|(what, name)| [what.to_owned(), name])
    }

    fn forecast_table(&self) -> Section {
        let rows = self.before.iter().zip(&self.forecasts).map(|(own, &forecast)| {
            let notation = Notation::Level(own.measure.scale);
            let after = own.metric.map_or_else(|| "-".to_owned(), |_| notation.number(forecast));
            [own.label().to_owned(), expected(own), notation.value(own.metric), after]
        });
        Section::new("Expectations", &["Expectation", ">Expected", ">Before", ">Forecast"])
            .rows(rows)
            .note("A forecast is no measurement, and flatters the change that was chosen for it. `hexfray test` can judge it.")
    }
}

/// The change as a share of the number that it starts from.
fn by(change: &Change) -> String {
    let numbers = change.from.number().zip(change.to.number()).filter(|(from, _)| *from != 0.0);
    numbers.map(|(from, to)| format!("{:+.0}%", 100.0 * (to - from) / from.abs())).unwrap_or_default()
}
