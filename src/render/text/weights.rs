//! The worth of each stat.

use super::figures::{Notation, cells};
use super::{Section, ToText, headings, listed, title, upgrade};
use crate::stats::{Confidence, Scale};
use crate::study::WeightsResult;

impl ToText for WeightsResult {
    fn title(&self) -> String {
        title(&self.heading, self.battles, "for each step, on the same dice")
    }

    fn verdict(&self) -> String {
        let (name, scale) = (&self.heading.measure.name, self.heading.measure.scale);
        let base = format!("The {name} is {}.", Notation::Level(scale).phrase(self.base));
        let Some(stat) = self.stats.iter().find(|stat| stat.clear) else {
            return format!("{base} No single point of any stat clearly moves it.");
        };
        let steps = [("more", stat.more), ("less", stat.less)].into_iter().filter(|(_, change)| change.is_some());
        let steps = steps.map(|(step, change)| format!("one {step} by {}", Notation::Change(scale).phrase(change)));
        let doubt = if self.leader(Confidence::DEFAULT).is_some() {
            ""
        } else {
            " It is not clearly ahead of every other stat."
        };
        format!("{base} Of the stats that clearly move it, {} ranks first: {}.{doubt}", stat.path, listed(steps))
    }

    fn sections(&self) -> Vec<Section> {
        let (notation, name) = (Notation::Change(self.heading.measure.scale), &self.heading.measure.name);
        let rows = self.stats.iter().map(|stat| {
            let figures =
                [[stat.path.clone(), stat.written.to_string()], notation.pair(stat.more), notation.pair(stat.less)];
            [figures.concat(), headings(&[if stat.clear { "*" } else { "" }])].concat()
        });
        let columns = ["Stat", ">Now", ">One more", ">95% interval", ">One less", ">95% interval", ""];
        let unit = if self.heading.measure.scale == Scale::Rate { ", in percentage points" } else { "" };
        let note = "* Clear even when the number of steps is allowed for. A dash is a step past the stat's limit.";
        let table = Section::new(format!("Change in the {name}{unit}"), &columns).rows(rows).note(note);
        upgrade::warning(&self.harmful_upgrades).into_iter().chain([table]).collect()
    }

    fn sheet(&self) -> Vec<Vec<String>> {
        let rows = self.stats.iter().zip(1..).flat_map(|(stat, rank): (_, usize)| {
            let steps = [("1", stat.more), ("-1", stat.less)].into_iter().filter(|(_, change)| change.is_some());
            steps.map(move |(step, change)| {
                [headings(&[&rank.to_string(), &stat.path, &stat.written.to_string(), step]), cells(change).into()]
                    .concat()
            })
        });
        std::iter::once(headings(&["rank", "path", "value", "step", "difference", "low", "high"])).chain(rows).collect()
    }
}
