//! Odds, gauntlets, prices and timings as text, JSON and CSV.

pub(crate) mod bench;
pub(crate) mod gauntlet;
pub(crate) mod odds;
pub(crate) mod price;

use serde_json::{Value, json};

/// A result's keys, after those that name the format and the program's version.
fn stamped(result: Value) -> Value {
    let mut whole = json!({"format": 1, "version": env!("CARGO_PKG_VERSION")});
    if let (Some(whole), Value::Object(result)) = (whole.as_object_mut(), result) {
        whole.extend(result);
    }
    whole
}

/// Such as "1 hex" or "3 hexes".
fn counted(count: impl Into<u64>, one: &str, many: &str) -> String {
    let count = count.into();
    format!("{count} {}", if count == 1 { one } else { many })
}
