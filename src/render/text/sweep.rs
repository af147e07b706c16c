//! A sweep: a table for one path, and a heat map for more.

use super::figures::{Notation, cells, counted, percent};
use super::{Plot, Section, ToText, capitalised, headings, title, upgrade};
use crate::stats::share;
use crate::study::axis::Axis;
use crate::study::{Cell, SweepResult};

/// With more values than this, the last path does not fit across a page.
const MAX_COLUMNS: usize = 16;

impl ToText for SweepResult {
    fn title(&self) -> String {
        let battles = self.cells.iter().map(|cell| cell.win_rates.battles).max().unwrap_or(0);
        title(&self.heading, battles, &format!("in each of {}", counted(self.cells.len() as u64, "cell")))
    }

    fn verdict(&self) -> String {
        let (name, notation) = (&self.heading.measure.name, self.notation());
        let Some([(lowest, low), (highest, high)]) = self.extremes() else {
            return format!("No battle gave the {name} a value.");
        };
        let [from, to] = notation.apart([low.value, high.value]);
        if from == to {
            return format!("The {name} shows no clear change: it is {from} throughout.");
        }
        if !self.clearly_varies() {
            return format!("The {name} shows no clear change: it stays between {from} and {to}.");
        }
        let even = self.most_even().map(|Cell { set, win_rates }| {
            format!(
                " The sides are nearest to even at {}, where it is {}.",
                set.brief(),
                notation.phrase(win_rates.metric)
            )
        });
        format!("The {name} runs from {from} at {} to {to} at {}.", lowest.brief(), highest.brief())
            + &even.unwrap_or_default()
    }

    fn sections(&self) -> Vec<Section> {
        let grid = match &self.axes[..] {
            [down @ .., across] if !down.is_empty() && (2..=MAX_COLUMNS).contains(&across.values.len()) => {
                self.heat_map(down, across)
            }
            _ => self.table(),
        };
        upgrade::warning(&self.harmful_upgrades).into_iter().chain([grid]).collect()
    }

    fn sheet(&self) -> Vec<Vec<String>> {
        let mut names: Vec<_> = self.axes.iter().map(|axis| axis.path.clone()).collect();
        names.extend(headings(&[
            "side",
            "battles",
            "wins",
            "win_rate",
            "low",
            "high",
            "draws",
            "timeouts",
            "mean_rounds",
            "metric",
            "metric_low",
            "metric_high",
        ]));
        let rows = self.cells.iter().flat_map(|cell @ Cell { win_rates, .. }| {
            win_rates.sides.iter().map(move |side| {
                let counts = vec![side.name.clone(), win_rates.battles.to_string(), side.wins.to_string()];
                let rest = vec![
                    win_rates.draws.to_string(),
                    win_rates.timeouts.to_string(),
                    win_rates.mean_rounds.to_string(),
                ];
                let rate = cells(Some(side.estimate()).filter(|_| win_rates.battles > 0));
                [values(cell), counts, rate.into(), rest, cells(win_rates.metric).into()].concat()
            })
        });
        std::iter::once(names).chain(rows).collect()
    }
}

impl SweepResult {
    pub(crate) fn notation(&self) -> Notation {
        Notation::Level(self.heading.measure.scale)
    }

    /// A row for each cell.
    pub(crate) fn table(&self) -> Section {
        let mut columns: Vec<_> = self.axes.iter().map(|axis| axis.path.clone()).collect();
        columns.extend(headings(&[">Value", ">95% interval", ">No winner", ">Rounds"]));
        let rows = self.cells.iter().map(|cell @ Cell { win_rates, .. }| {
            let undecided = share(win_rates.draws.saturating_add(win_rates.timeouts), win_rates.battles);
            let rest = [percent(undecided), format!("{:.1}", win_rates.mean_rounds)]
                .map(|figure| if win_rates.battles > 0 { figure } else { String::new() });
            [values(cell), self.notation().pair(win_rates.metric).into(), rest.into()].concat()
        });
        let plot = Plot::Estimates(self.notation(), self.cells.iter().map(|cell| cell.win_rates.metric).collect());
        Section::new(capitalised(&self.heading.measure.name), &columns).rows(rows).plot(plot)
    }

    fn heat_map(&self, down: &[Axis], across: &Axis) -> Section {
        let mut columns: Vec<_> = down.iter().map(|axis| axis.path.clone()).collect();
        columns.extend(across.values.iter().map(|value| format!(">{value}")));
        let lines = || self.cells.chunks(across.values.len());
        let grid: Vec<Vec<_>> = lines().map(|line| line.iter().map(|cell| cell.win_rates.metric).collect()).collect();
        let rows = lines().zip(&grid).map(|(line, estimates)| {
            let labels = values(&line[0]).into_iter().take(down.len());
            labels.chain(estimates.iter().map(|cell| self.notation().value(*cell))).collect::<Vec<_>>()
        });
        Section::new(format!("{}, with {} across", capitalised(&self.heading.measure.name), across.path), &columns)
            .rows(rows)
            .note(self.notation().widest(&grid))
            .plot(Plot::heat(&grid, &[], self.heading.measure.scale))
    }
}

fn values(cell: &Cell) -> Vec<String> {
    cell.set.0.iter().map(|(_, value)| value.to_string()).collect()
}
