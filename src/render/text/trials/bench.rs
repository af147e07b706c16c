//! How fast a scenario runs.

use serde_json::{Value, json};

use super::stamped;
use crate::render::text::figures::{count, counted, percent};
use crate::render::text::{Align, Table, csv_line};
use crate::study::bench::Timing;

fn duration(nanoseconds: f64) -> String {
    match nanoseconds {
        ..1e3 => format!("{nanoseconds:.0} ns"),
        ..1e6 => format!("{:.2} µs", nanoseconds / 1e3),
        ..1e9 => format!("{:.2} ms", nanoseconds / 1e6),
        _ => format!("{:.2} s", nanoseconds / 1e9),
    }
}

pub(crate) fn text(timing: &Timing) -> String {
    let mut rates =
        Table::new([("", Align::Left), ("In all", Align::Right), ("A second", Align::Right), ("Each", Align::Right)]);
    for (name, total, rate) in [
        ("Battles", timing.battles, timing.battles_per_second),
        ("Rounds", timing.rounds, timing.rounds_per_second),
        ("Unit-turns", timing.unit_turns, timing.unit_turns_per_second),
    ] {
        let speed = if rate < 100.0 { format!("{rate:.2}") } else { count(rate.round() as u64) };
        rates.row([
            name.to_owned(),
            count(total),
            speed,
            if total > 0 { duration(1e9 / rate) } else { "-".to_owned() },
        ]);
    }
    let mut phases =
        Table::new([("Phase", Align::Left), ("Mean", Align::Right), ("Share", Align::Right), ("Does", Align::Left)]);
    let duties = [
        "resets the world, drafts, places and rolls initiative; once a battle",
        "tactics, the order of turns, reinforcements",
        "every unit's choices, moves and attacks",
        "clouds, aggro, objectives and victory",
    ];
    for (phase, duty) in timing.phases.iter().zip(duties) {
        phases.row([phase.name.to_owned(), duration(phase.mean_ns), percent(phase.share), duty.to_owned()]);
    }
    format!(
        "{}: {} on one thread, seed {}\n\n{rates}\nThe median round takes {}, and the 99th percentile {}.\n\n{phases}\
         Phases are timed in a run of their own, and each includes the cost of timing it.\n\n\
         Checksum {}. hexfray {}{}\n",
        timing.name,
        counted(timing.battles, "battle"),
        timing.seed,
        duration(timing.median_round_ns),
        duration(timing.p99_round_ns),
        timing.checksum,
        env!("CARGO_PKG_VERSION"),
        if cfg!(debug_assertions) { ", a debug build: build with --release for true speed" } else { "" },
    )
}

pub(crate) fn json(timing: &Timing) -> Value {
    stamped(json!(timing))
}

/// One row, so that runs can be collected in a sheet.
pub(crate) fn csv(timing: &Timing) -> String {
    let whole = json(timing);
    let cell = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let plain = whole.as_object().into_iter().flatten().filter(|(_, value)| !value.is_array());
    let phases = timing.phases.iter().map(|phase| (format!("{}_ns", phase.name), phase.mean_ns.to_string()));
    let (keys, cells): (Vec<_>, Vec<_>) = plain.map(|(key, value)| (key.clone(), cell(value))).chain(phases).unzip();
    csv_line(keys) + &csv_line(cells)
}
