//! The exact result of a duel.

use super::odds::percent;
use super::{Section, ToText, headings};
use crate::study::duel::{DuelOdds, DuellistOdds};

impl DuelOdds {
    fn table(&self) -> Section {
        let row = |side: &DuellistOdds| [side.name.clone(), percent(side.win_rate), percent(side.first)];
        Section::new("", &["", ">Wins", ">Strikes first"])
            .rows(self.sides.iter().map(row))
            .rows([["Timeout".to_owned(), percent(self.timeout_rate)]])
    }

    fn length(&self) -> String {
        format!("A duel lasts {:.2} rounds on average.", self.mean_rounds)
    }
}

impl ToText for DuelOdds {
    fn title(&self) -> String {
        format!("{} against {}: one duel", self.sides[0].name, self.sides[1].name)
    }

    fn verdict(&self) -> String {
        let [first, second] = &self.sides;
        let rate = percent(first.win_rate);
        format!("{} beats {} in {rate} of duels between adjacent Brutes. This is exact.", first.name, second.name)
    }

    fn sections(&self) -> Vec<Section> {
        vec![self.table().note(self.length())]
    }

    fn sheet(&self) -> Vec<Vec<String>> {
        let row = |side: &DuellistOdds| {
            let figures = [side.win_rate, side.first, self.timeout_rate, self.mean_rounds];
            [side.name.clone()].into_iter().chain(figures.map(|figure| figure.to_string())).collect()
        };
        let header = headings(&["name", "win_rate", "first", "timeout_rate", "mean_rounds"]);
        [header].into_iter().chain(self.sides.iter().map(row)).collect()
    }

    fn text(&self) -> String {
        format!("{}\n\n{}\n{}\n", self.verdict(), self.table(), self.length())
    }
}
