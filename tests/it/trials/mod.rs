//! `odds`, `gauntlet`, `price` and `bench`, run as their users run them.

mod bench;
mod duel;
mod gauntlet;
mod odds;
mod price;

#[track_caller]
fn assert_near(value: &serde_json::Value, expected: f64) {
    assert!((value.as_f64().unwrap() - expected).abs() < 1e-9, "{value} is not {expected}");
}
