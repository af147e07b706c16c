//! How fast a scenario runs.

use serde_json::Value;

use super::figures::{count, counted, percent};
use super::{Section, ToText};
use crate::study::bench::Timing;

fn duration(nanoseconds: f64) -> String {
    match nanoseconds {
        ..1e3 => format!("{nanoseconds:.0} ns"),
        ..1e6 => format!("{:.2} µs", nanoseconds / 1e3),
        ..1e9 => format!("{:.2} ms", nanoseconds / 1e6),
        _ => format!("{:.2} s", nanoseconds / 1e9),
    }
}

impl Timing {
    fn rates(&self) -> Section {
        let rates = [
            ("Battles", self.battles, self.battles_per_second),
            ("Rounds", self.rounds, self.rounds_per_second),
            ("Unit-turns", self.unit_turns, self.unit_turns_per_second),
        ];
        Section::new("", &["", ">In all", ">A second", ">Each"]).rows(rates.map(|(name, total, rate)| {
            let speed = if rate < 100.0 { format!("{rate:.2}") } else { count(rate.round() as u64) };
            [name.to_owned(), count(total), speed, if total > 0 { duration(1e9 / rate) } else { "-".to_owned() }]
        }))
    }

    fn phase_table(&self) -> Section {
        let duties = [
            "resets the world, drafts, places and rolls initiative; once a battle",
            "tactics, the order of turns, reinforcements",
            "every unit's choices, moves and attacks",
            "clouds, aggro, objectives and victory",
        ];
        let rows = self.phases.iter().zip(duties).map(|(phase, duty)| {
            [phase.name.to_owned(), duration(phase.mean_ns), percent(phase.share), duty.to_owned()]
        });
        Section::new("", &["Phase", ">Mean", ">Share", "Does"])
            .rows(rows)
            .note("Phases are timed in a run of their own, and each includes the cost of timing it.")
    }

    fn footer(&self) -> String {
        let build = if cfg!(debug_assertions) { ", a debug build: build with --release for true speed" } else { "" };
        format!("Checksum {}. hexfray {}{build}", self.checksum, env!("CARGO_PKG_VERSION"))
    }
}

impl ToText for Timing {
    fn title(&self) -> String {
        let mark = if self.partial { ", interrupted" } else { "" };
        format!("{}: {} on one thread, seed {}{mark}", self.name, counted(self.battles, "battle"), self.seed)
    }

    fn verdict(&self) -> String {
        let [median, p99] = [self.median_round_ns, self.p99_round_ns].map(duration);
        format!("The median round takes {median}, and the 99th percentile {p99}.")
    }

    fn sections(&self) -> Vec<Section> {
        vec![self.rates(), self.phase_table(), Section::remark(self.footer())]
    }

    /// One row, of the JSON's plain values and the phases, so that runs can be collected in a sheet.
    fn sheet(&self) -> Vec<Vec<String>> {
        let json = serde_json::to_value(self).unwrap_or_default();
        let cell = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let plain = json.as_object().into_iter().flatten().filter(|(_, value)| !value.is_array());
        let phases = self.phases.iter().map(|phase| (format!("{}_ns", phase.name), phase.mean_ns.to_string()));
        let (keys, cells) = plain.map(|(key, value)| (key.clone(), cell(value))).chain(phases).unzip();
        vec![keys, cells]
    }

    fn text(&self) -> String {
        let (title, rates, phases) = (self.title(), self.rates(), self.phase_table());
        format!("{title}\n\n{rates}\n{}\n\n{phases}\n{}\n", self.verdict(), self.footer())
    }
}
