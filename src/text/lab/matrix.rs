//! A matrix, and its lists of the too strong and too weak.

use std::cmp::Ordering;

use super::figures::{Notation, cells, counted};
use super::{Account, Plot, Section, capitalised, headings, title};
use crate::study::matrix::{Candidate, Grid, Matrix};

impl Account for Matrix {
    fn title(&self) -> String {
        let cells = self.tables.len() * self.rows.len() * self.columns.len();
        title(&self.heading, self.battles, &format!("in each of {}", counted(cells as u64, "cell")))
    }

    fn verdict(&self) -> String {
        const MOST_NAMED: usize = 4;
        let list = |what: &str, candidates: &[Candidate]| {
            let name = |own: &Candidate| {
                if self.tables.len() > 1 { format!("{} ({})", own.name, own.situation) } else { own.name.clone() }
            };
            let names: Vec<_> = candidates.iter().take(MOST_NAMED).map(name).collect();
            match candidates.len() - names.len() {
                _ if names.is_empty() => format!("Nothing is clearly too {what}."),
                0 => format!("Too {what}: {}.", names.join(", ")),
                more => format!("Too {what}: {}, and {more} more.", names.join(", ")),
            }
        };
        format!(
            "{} {} The baseline is {}.",
            list("strong", &self.too_strong),
            list("weak", &self.too_weak),
            self.baseline
        )
    }

    fn sections(&self) -> Vec<Section> {
        let lists = [self.list("Too strong", &self.too_strong), self.list("Too weak", &self.too_weak)];
        let change = Notation::Change(self.heading.measure.scale);
        let rule = format!(
            "A candidate is listed if its whole interval is more than {} from the baseline. Those intervals are widened \
             so that all {} hold together 95 times in 100. A higher value counts as stronger.",
            change.size(self.margin),
            self.candidates.len()
        );
        let tables = self.tables.iter().map(|grid| self.heat_map(grid));
        tables.chain(lists.into_iter().filter_map(Section::unless_empty)).chain([Section::remark(rule)]).collect()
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

impl Matrix {
    fn heat_map(&self, grid: &Grid) -> Section {
        let (scale, [down, across]) = (self.heading.measure.scale, &self.axes);
        let notation = Notation::Level(scale);
        let columns: Vec<_> =
            [down.clone()].into_iter().chain(self.columns.iter().map(|name| format!(">{name}"))).collect();
        let rows = self.rows.iter().zip(&grid.cells).map(|(name, line)| {
            [name.clone()].into_iter().chain(line.iter().map(|cell| notation.value(*cell))).collect::<Vec<_>>()
        });
        let across = if across.is_empty() { String::new() } else { format!("with {across} across") };
        let parts = [capitalised(&self.heading.measure.name), across, grid.situation.clone()];
        let baseline =
            grid.baseline.map(|value| format!("The baseline has {}. ", notation.number(value))).unwrap_or_default();
        Section::new(parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", "), &columns)
            .rows(rows)
            .note(baseline + &notation.widest(&grid.cells))
            .plot(Plot::heat(&grid.cells, grid.baseline, scale))
    }

    fn list(&self, heading: &str, candidates: &[Candidate]) -> Section {
        let (level, change) =
            (Notation::Level(self.heading.measure.scale), Notation::Change(self.heading.measure.scale));
        let rows = candidates.iter().map(|own| {
            let [difference, interval] = change.pair(Some(own.difference));
            let situation = if self.tables.len() > 1 { own.situation.clone() } else { String::new() };
            [own.name.clone(), situation, level.number(own.value), difference, interval]
        });
        let plot = Plot::Estimates(change, candidates.iter().map(|own| Some(own.difference)).collect());
        Section::new(heading, &["", "", ">Value", ">Difference", ">Joint interval"]).rows(rows).plot(plot)
    }
}
