//! A matrix, and its lists of the too strong and too weak.

use std::cmp::Ordering;
use std::collections::HashMap;

use super::figures::{Notation, cells, counted, percent};
use super::{Plot, Section, ToText, capitalised, headings, listed, title};
use crate::study::{Candidate, Grid, MatrixResult};

impl ToText for MatrixResult {
    fn title(&self) -> String {
        let cells = self.tables.len() * self.rows.len() * self.columns.len();
        title(&self.heading, self.battles, &format!("in each of {}", counted(cells as u64, "cell")))
    }

    fn verdict(&self) -> String {
        let list = |what: &str, candidates: &[Candidate]| {
            let name = |own: &Candidate| {
                if self.tables.len() > 1 {
                    format!("{} ({})", own.name, self.tables[own.place.0].label)
                } else {
                    own.name.clone()
                }
            };
            match candidates {
                [] => format!("Nothing is clearly too {what}."),
                _ => format!("Too {what}: {}.", listed(candidates.iter().map(name))),
            }
        };
        let (strong, weak) = (list("strong", &self.too_strong), list("weak", &self.too_weak));
        let level = self.level.map(|level| Notation::Level(self.heading.measure.scale).given(level));
        let baseline = level.as_ref().unwrap_or(&self.baseline);
        format!("{strong} {weak} That is by the {}, against {baseline}.", self.heading.measure.name)
    }

    fn sections(&self) -> Vec<Section> {
        let rest: Vec<_> = self.candidates.iter().filter(|own| self.judge(own).is_eq()).cloned().collect();
        let lists = [("Too strong", &self.too_strong), ("Too weak", &self.too_weak), ("Not clearly either", &rest)]
            .map(|(heading, candidates)| self.list(heading, candidates));
        let change = Notation::Change(self.heading.measure.scale);
        let rule = format!(
            "▲ is too strong and ▼ too weak: its whole interval is more than {} above or below the baseline. Those \
             intervals are widened so that all {} hold together 95 times in 100.",
            change.size(self.margin),
            self.candidates.len()
        );
        let tables = self.tables.iter().enumerate().map(|(table, grid)| self.heat_map(table, grid));
        let lists = lists.into_iter().filter_map(Section::unless_empty);
        tables.chain(lists).chain([Section::remark(rule)]).chain(self.uneven_baseline()).collect()
    }

    fn sheet(&self) -> Vec<Vec<String>> {
        let mut sheet = vec![headings(&["kind", "situation", "row", "column", "value", "low", "high"])];
        let mut add = |labels: [&str; 4], estimate| sheet.push([headings(&labels), cells(estimate).into()].concat());
        for grid in &self.tables {
            for (row, line) in self.rows.iter().zip(&grid.cells) {
                self.columns
                    .iter()
                    .zip(line)
                    .for_each(|(column, cell)| add(["cell", &grid.situation, row, column], *cell));
            }
        }
        for candidate in &self.candidates {
            let kind = match self.judge(candidate) {
                Ordering::Greater => "too_strong",
                Ordering::Less => "too_weak",
                Ordering::Equal => "difference",
            };
            add([kind, &candidate.situation, &candidate.name, ""], Some(candidate.difference));
        }
        sheet
    }
}

impl MatrixResult {
    /// A reader may take "not too strong" for "even", which is wrong where the scenario itself is far from even.
    fn uneven_baseline(&self) -> Option<Section> {
        const FAR: f64 = 0.15;
        let rates = self.tables.iter().flat_map(|grid| grid.baselines.iter().flatten());
        let rate = rates.max_by(|a, b| (*a - 0.5).abs().total_cmp(&(*b - 0.5).abs()))?;
        (self.is_by_own_win_rate && (rate - 0.5).abs() > FAR).then(|| {
            Section::warning(format!(
                "the baseline itself wins {}, so a candidate near it is far from even. --level 0.5 judges against 50%.",
                percent(*rate)
            ))
        })
    }

    fn heat_map(&self, table: usize, grid: &Grid) -> Section {
        let (scale, [down, across]) = (self.heading.measure.scale, &self.axes);
        let notation = Notation::Level(scale);
        let own = self.candidates.iter().filter(|own| own.place.0 == table);
        let candidates: HashMap<_, _> = own.map(|own| ((own.place.1, own.place.2), own)).collect();
        let mark = |candidate: &&Candidate| match self.judge(candidate) {
            Ordering::Greater => "▲ ",
            Ordering::Less => "▼ ",
            Ordering::Equal => "",
        };
        let has_means = candidates.keys().any(|(_, column)| column.is_none());
        let mut columns = headings(&[down, if has_means { ">Mean" } else { "" }]);
        columns.extend(self.columns.iter().map(|name| format!(">{name}")));
        let rows = self.rows.iter().zip(&grid.cells).enumerate().map(|(row, (name, line))| {
            let mean = candidates.get(&(row, None)).map(|own| mark(own).to_owned() + &notation.number(own.value));
            let cells = line.iter().enumerate().map(|(column, cell)| {
                candidates.get(&(row, Some(column))).map_or("", mark).to_owned() + &notation.value(*cell)
            });
            [name.clone(), mean.unwrap_or_default()].into_iter().chain(cells).collect::<Vec<_>>()
        });
        let across = if across.is_empty() { String::new() } else { format!("with {across} across") };
        let parts = [capitalised(&self.heading.measure.name), across, grid.situation.clone()];
        let mut baselines: Vec<_> = grid.baselines.iter().flatten().map(|value| notation.number(*value)).collect();
        if baselines.iter().all(|value| *value == baselines[0]) {
            baselines.truncate(1);
        }
        let baseline =
            if baselines.is_empty() { String::new() } else { format!("The baseline has {}. ", baselines.join(", ")) };
        Section::new(parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", "), &columns)
            .rows(rows)
            .note(baseline + &notation.widest(&grid.cells) + &self.dominance(grid))
            .plot(Plot::heat(&grid.cells, &grid.baselines, scale))
    }

    /// Whether one row is the best in every column, which would leave nothing to choose.
    fn dominance(&self, grid: &Grid) -> String {
        if self.rows.len() < 2 || self.columns.len() < 2 {
            return String::new();
        }
        let best = self.columns.iter().zip(&grid.best);
        let best = listed(best.filter_map(|(column, row)| Some(format!("{} ({column})", row.as_ref()?))));
        match &grid.unbeaten[..] {
            [] => format!("\nNo row is best in every column. The leaders are {best}."),
            [only] => format!("\nOnly {only} is not clearly beaten in any column."),
            several => format!("\nNot clearly beaten in any column: {}.", listed(several)),
        }
    }

    fn list(&self, heading: &str, candidates: &[Candidate]) -> Section {
        let (level, change) =
            (Notation::Level(self.heading.measure.scale), Notation::Change(self.heading.measure.scale));
        let rows = candidates.iter().map(|own| {
            let [difference, interval] = change.pair(Some(own.difference));
            let situation = if self.tables.len() > 1 { self.tables[own.place.0].label.clone() } else { String::new() };
            [own.name.clone(), situation, level.number(own.value), difference, interval]
        });
        let plot = Plot::Estimates(change, candidates.iter().map(|own| Some(own.difference)).collect());
        Section::new(heading, &["", "", ">Value", ">Difference", ">Joint interval"]).rows(rows).plot(plot).shortened()
    }
}
