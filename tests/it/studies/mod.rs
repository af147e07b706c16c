//! Commands that simulate many battles, as their users run them.

mod armies;
mod audit;
mod balance;
mod balance_sheets;
mod compare;
mod executors;
mod expect;
mod intervals;
mod league;
mod league_expectations;
mod library;
mod manual;
mod matrix;
mod paths;
mod practice;
mod report;
mod shards;
#[cfg(unix)]
mod signals;
mod sim;
mod sweep;
mod tune;
mod weights;
mod why;

use std::collections::HashMap;

use serde_json::Value;

use crate::support::{json, output};

const DUEL: &str = "tests/it/studies/files/duel.ron";
/// A battle that a Tactician loses until it has practised.
const DOUBLE: &str = "tests/it/studies/files/double.ron";
/// Three factions of one species each that beat one another in a ring, and a species that beats none.
const RING: &str = "tests/it/studies/files/ring.ron";
/// A mission on two set-ups, whose names would be markup in a page and formulas in a spreadsheet.
const MISSION: &str = "tests/it/studies/files/mission.ron";

#[track_caller]
fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

#[track_caller]
fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is not a list"))
}

/// The sum of one key over a list.
fn total(items: &Value, key: &str) -> f64 {
    list(items).iter().map(|item| number(&item[key])).sum()
}

/// Whether a result's interval holds a value.
fn covers(result: &Value, value: f64) -> bool {
    (number(&result["interval"][0])..=number(&result["interval"][1])).contains(&value)
}

fn half_width(result: &Value) -> f64 {
    (number(&result["interval"][1]) - number(&result["interval"][0])) / 2.0
}

/// The duel's exact odds, which owe nothing to sampling.
fn exact_duel(flags: &str) -> Value {
    json(&format!("odds {DUEL} --duel --attacker first --target second {flags}"))
}

fn exact_win_rate(flags: &str) -> f64 {
    number(&exact_duel(flags)["sides"][0]["win_rate"])
}

/// What a command prints, with each run of spaces and line ends as one space.
#[track_caller]
fn prose(arguments: &str) -> String {
    output(arguments).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Each row by its headings. There must be some, all of one length.
#[track_caller]
fn rows(csv: &str) -> Vec<HashMap<String, String>> {
    let rows: Vec<_> = csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect();
    assert!(!rows.is_empty(), "no rows in: {csv}");
    rows
}
