//! A tuning.

use super::figures::{Notation, cells};
use super::{Plot, Section, ToText, capitalised, headings, title, upgrade};
use crate::study::{Probe, Tuning};

impl ToText for Tuning {
    fn title(&self) -> String {
        title(&self.heading, self.battles, "for each value")
    }

    fn verdict(&self) -> String {
        let (name, notation) = (&self.heading.measure.name, Notation::Level(self.heading.measure.scale));
        let (path, target) = (&self.path, notation.given(self.target));
        let Some(best) = &self.best else { return format!("No value of {path} could be confirmed for the {name}.") };
        let (setting, result) = (format!("{path}={}", best.written), notation.phrase(Some(best.metric)));
        let mut verdict = match (self.reached, best.metric.interval.contains(self.target)) {
            (false, _) => format!("The target of {target} is out of reach in this range. The nearest is {setting}"),
            (true, true) => format!("{setting} fits the target of {target}"),
            (true, false) => format!("{setting} comes nearest to the target of {target}"),
        };
        verdict += &format!(": on fresh dice, the {name} is {result}.");
        if let Some(bracket) = &self.bracket {
            let [low, high] =
                bracket.each_ref().map(|probe| format!("{} ({})", probe.written, notation.number(probe.metric.value)));
            verdict += &format!(" The target lies between {low} and {high}.");
        }
        if self.flat && self.probes.len() > 1 {
            verdict +=
                " No value clearly differs from another, so this path may not matter, or more battles are needed.";
        }
        if !self.monotone {
            verdict += " The curve is not monotone: it both rises and falls, so other values may meet the target too.";
        }
        verdict
    }

    fn sections(&self) -> Vec<Section> {
        let notation = Notation::Level(self.heading.measure.scale);
        let rows = self.probes.iter().map(|probe| {
            let [value, interval] = notation.pair(Some(probe.metric));
            [probe.written.to_string(), value, interval, self.role(probe).to_owned()]
        });
        let section = Section::new(
            capitalised(&self.heading.measure.name),
            &[&format!(">{}", self.path), ">Value", ">95% interval", ""],
        )
        .rows(rows)
        .note(format!("The fresh dice are those of --seed {}.", self.confirmation_seed))
        .plot(Plot::Estimates(notation, self.probes.iter().map(|probe| Some(probe.metric)).collect()));
        upgrade::warning(&self.harmful_upgrades).into_iter().chain([section]).collect()
    }

    fn sheet(&self) -> Vec<Vec<String>> {
        let row = |probe: &Probe, role: &str| {
            [vec![probe.written.to_string(), role.to_owned()], cells(Some(probe.metric)).into()].concat()
        };
        let probes = self
            .probes
            .iter()
            .map(|probe| row(probe, if self.role(probe).is_empty() { "probe" } else { self.role(probe) }));
        let names = headings(&[&self.path, "role", "metric", "low", "high"]);
        std::iter::once(names).chain(probes).chain(self.best.iter().map(|best| row(best, "confirmation"))).collect()
    }
}

impl Tuning {
    fn role(&self, probe: &Probe) -> &'static str {
        if self.bracket.iter().flatten().any(|end| end.value == probe.value) { "bracket" } else { "" }
    }
}
