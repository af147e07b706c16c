//! Questions about species and parties that a plain batch does not answer. Nothing here prints.

pub(crate) mod bench;
pub(crate) mod duel;
pub(crate) mod gauntlet;
pub(crate) mod odds;
pub(crate) mod price;

/// Drops the noise that summing leaves in the last bits, which would print as 0.6400000000000001.
fn tidy(value: f64) -> f64 {
    (value * 1e12).round() / 1e12
}
