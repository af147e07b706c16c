//! A comparison.

use std::cmp::Ordering;

use super::figures::{Notation, cells, counted, each_alone, percent};
use super::{Plot, Section, ToText, headings, title, upgrade};
use crate::stats::{Scale, share};
use crate::study::{Comparison, Differences, Shift};

impl ToText for Comparison {
    fn title(&self) -> String {
        title(&self.heading, self.pooled.battles, "each way on the same dice")
    }

    fn verdict(&self) -> String {
        let (change, name, scale) = (self.with.join(" and "), &self.heading.measure.name, self.heading.measure.scale);
        let Some(shift) = &self.pooled.metric else { return format!("No battle gave the {name} a value.") };
        let by = Notation::Change(scale).phrase(Some(shift.change()));
        let [from, to] = Notation::Level(scale).apart([shift.base.value, shift.variant.value]);
        match shift.change().sign() {
            Ordering::Greater => format!("With {change}, the {name} rises from {from} to {to}: {by}."),
            Ordering::Less => format!("With {change}, the {name} falls from {from} to {to}: {by}."),
            Ordering::Equal => format!("With {change}, the {name} shows no clear change from {from}: {by}."),
        }
    }

    fn sections(&self) -> Vec<Section> {
        let scale = self.heading.measure.scale;
        let no_winner = self.pooled.no_winner.iter().filter(|shift| shift.base.value + shift.variant.value > 0.0);
        let sides = self.pooled.sides.iter().chain(no_winner).map(|side| (side.name.as_str(), side));
        let setups =
            self.setups.iter().filter_map(|setup| Some((setup.name.as_str(), setup.differences.metric.as_ref()?)));
        let is_own = |metric: &&Shift| !metric.name.starts_with("win rate") && !metric.name.ends_with("rounds");
        let sections = [
            shifts("Win rates", Scale::Rate, sides).note("Differences are in percentage points."),
            shifts(
                "Metric",
                scale,
                self.pooled.metric.iter().filter(is_own).map(|metric| (metric.name.as_str(), metric)),
            ),
            shifts("Length", Scale::Mean, self.pooled.rounds.iter().map(|rounds| ("Rounds", rounds))),
            shifts(&format!("The {}, by set-up", self.heading.measure.name), scale, setups)
                .note(each_alone(self.setups.len())),
        ];
        let sections = sections.into_iter().filter_map(Section::unless_empty).chain([self.divergence()]);
        upgrade::warning(&self.harmful_upgrades).into_iter().chain(sections).chain(self.gain()).collect()
    }

    fn sheet(&self) -> Vec<Vec<String>> {
        let mut sheet =
            vec![headings(&["setup", "measure", "name", "battles", "base", "variant", "difference", "low", "high"])];
        let apart = self.setups.iter().map(|setup| (setup.name.as_str(), &setup.differences));
        for (setup, Differences { battles, sides, no_winner, rounds, metric }) in
            [("", &self.pooled)].into_iter().chain(apart)
        {
            let others = [("no_winner", no_winner), ("rounds", rounds), ("metric", metric)]
                .into_iter()
                .filter_map(|(measure, shift)| Some((measure, shift.as_ref()?)));
            for (measure, shift) in sides.iter().map(|side| ("win_rate", side)).chain(others) {
                let levels = [battles.to_string(), shift.base.value.to_string(), shift.variant.value.to_string()];
                sheet.push(
                    [headings(&[setup, measure, &shift.name]), levels.into(), cells(Some(shift.change())).into()]
                        .concat(),
                );
            }
        }
        sheet
    }
}

impl Comparison {
    fn gain(&self) -> Option<Section> {
        let gain = self.pairing_gain.filter(|gain| *gain >= 1.1 && self.winners_changed > 0)?;
        Some(
            Section::remark(format!("Two separate runs would need {gain:.1} times the battles to be as sure."))
                .detail(),
        )
    }

    fn divergence(&self) -> Section {
        let Some(divergence) = &self.example else { return Section::remark("No battle's winner changed.") };
        let changed = format!(
            "{} ({})",
            counted(self.winners_changed, "battle"),
            percent(share(self.winners_changed, self.pooled.battles))
        );
        let rows =
            [("Base", &divergence.base), ("Variant", &divergence.variant)].into_iter().flat_map(|(name, course)| {
                let [event, ending] = &course.in_words;
                let ending = (ending != event).then(|| [String::new(), format!("... {ending}")]);
                std::iter::once([name.to_owned(), event.clone()]).chain(ending)
            });
        let heading = format!(
            "The winner changed in {changed}. In battle {}, the two part in round {}",
            divergence.battle, divergence.round
        );
        let note = format!(
            "Watch it with hexfray run --seed {} --battle {}, and again with the change as --set.",
            self.heading.seed, divergence.battle
        );
        Section::new(heading, &["", ""]).rows(rows).note(note)
    }
}

fn shifts<'a>(heading: &str, scale: Scale, shifts: impl Iterator<Item = (&'a str, &'a Shift)>) -> Section {
    let (level, change, shifts) = (Notation::Level(scale), Notation::Change(scale), shifts.collect::<Vec<_>>());
    let rows = shifts.iter().map(|&(name, shift)| {
        let [base, variant] = level.apart([shift.base.value, shift.variant.value]);
        let [difference, interval] = change.pair(Some(shift.change()));
        [name.to_owned(), base, variant, difference, interval]
    });
    let plot = Plot::Estimates(change, shifts.iter().map(|(_, shift)| Some(shift.change())).collect());
    Section::new(heading, &["", ">Base", ">Variant", ">Difference", ">95% interval"]).rows(rows).plot(plot)
}
