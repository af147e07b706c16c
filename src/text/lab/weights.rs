//! The worth of each stat.

use super::figures::{Notation, cells};
use super::{Account, Section, headings, title};
use crate::study::weights::Weights;

impl Account for Weights {
    fn title(&self) -> String {
        title(&self.heading, self.battles, "for each step, on the same dice")
    }

    fn verdict(&self) -> String {
        let (name, scale) = (&self.heading.measure.name, self.heading.measure.scale);
        let clear = self.stats.iter().find_map(|stat| {
            let steps = [("more", stat.more), ("less", stat.less)].into_iter();
            steps
                .filter(|(_, change)| change.is_some_and(|change| change.sign().is_ne()))
                .map(|step| (stat, step))
                .next()
        });
        let base = format!("The {name} is {}.", Notation::Level(scale).phrase(self.base));
        match clear {
            Some((stat, (step, change))) => {
                format!(
                    "{base} {} leads: one point {step} moves it by {}.",
                    stat.path,
                    Notation::Change(scale).phrase(change)
                )
            }
            None => format!("{base} No single point of any stat clearly moves it."),
        }
    }

    fn sections(&self) -> Vec<Section> {
        let notation = Notation::Change(self.heading.measure.scale);
        let rows = self.stats.iter().map(|stat| {
            [[stat.path.clone(), stat.value.to_string()], notation.pair(stat.more), notation.pair(stat.less)].concat()
        });
        let columns = ["Stat", ">Now", ">One more", ">95% interval", ">One less", ">95% interval"];
        let note =
            "A dash is a step past the stat's limit. Of the steps that do nothing, about one in twenty will seem to.";
        vec![Section::new(format!("Change in the {}", self.heading.measure.name), &columns).rows(rows).note(note)]
    }

    fn sheet(&self) -> Vec<Vec<String>> {
        let rows = self.stats.iter().zip(1..).flat_map(|(stat, rank): (_, usize)| {
            let steps = [("1", stat.more), ("-1", stat.less)].into_iter().filter(|(_, change)| change.is_some());
            steps.map(move |(step, change)| {
                [headings(&[&rank.to_string(), &stat.path, &stat.value.to_string(), step]), cells(change).into()]
                    .concat()
            })
        });
        std::iter::once(headings(&["rank", "path", "value", "step", "difference", "low", "high"])).chain(rows).collect()
    }
}
