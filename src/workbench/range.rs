//! The values to try for a number, where the user has named none.

use super::change::Keys;
use super::draft::Draft;
use super::refusal::Refusal;
use crate::document::Value;

/// About so many steps make a curve.
const STEPS: f64 = 10.0;

/// From about nothing to twice a number, as far as the scenario allows. Its ends and its step are in `unit`s.
#[derive(Debug)]
pub(super) struct Range {
    /// Where the number is.
    pub keys: Keys,
    ends: [i64; 2],
    step: i64,
    unit: Unit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Unit {
    One,
    Tenth,
}

impl Unit {
    fn in_one(self) -> f64 {
        if self == Self::One { 1.0 } else { 10.0 }
    }

    fn written(self, units: i64) -> String {
        format!("{:.*}", usize::from(self == Self::Tenth), units as f64 / self.in_one())
    }
}

impl Range {
    /// `keys` may lead to brackets that hold one number, such as `Points(40)`.
    pub(super) fn about(keys: &Keys, draft: &Draft, shown: usize) -> Result<Self, Refusal> {
        let trees = draft.blueprint.setup_trees()?;
        let within = Keys(keys.0[if keys.0[0] == "setups" { keys.0.len().min(2) } else { 0 }..].to_vec());
        let value = trees.get(shown).and_then(|tree| within.value_in(tree)).map(|node| node.value);
        let (keys, number) = match &value {
            Some(Value::Number(number)) => Some((keys.clone(), *number)),
            Some(Value::Tuple(_, items)) => match &items[..] {
                [only] if let Value::Number(number) = only.value => Some((keys.and(&["0"]), number)),
                _ => None,
            },
            _ => None,
        }
        .ok_or_else(|| Refusal(format!("{keys} is not one number, so give the values to try, such as 1..8 or a,b")))?;

        let unit = if number.fract() == 0.0 { Unit::One } else { Unit::Tenth };
        let present = f64::from((number * unit.in_one()).round() as i32);
        let (low, high) =
            (if present < 0.0 { 2.0 * present - 3.0 } else { 0.0 }, (2.0 * present).max(present + 6.0).max(0.0));
        let mut steps = (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
        let step = steps.find(|&step| high - low <= 1.2 * STEPS * step as f64).unwrap_or(1);
        let is_allowed = |units: &i64| {
            draft
                .blueprint
                .clone()
                .set(&format!("{keys}={}", unit.written(*units)))
                .is_ok_and(|own| own.build().is_ok())
        };
        let end = |limit: f64| {
            let steps = ((limit - present) / step as f64) as i64;
            let inwards = (1..=steps.abs()).rev().map(|far| present as i64 + far * steps.signum() * step);
            inwards.into_iter().find(is_allowed).unwrap_or(present as i64)
        };
        Ok(Self { ends: [low, high].map(end), keys, step, unit })
    }

    /// About ten values, as `--vary` takes them.
    pub(super) fn coarse(&self) -> String {
        if self.step == 1 { self.fine() } else { format!("{}:{}", self.fine(), self.unit.written(self.step)) }
    }

    /// Every value.
    pub(super) fn fine(&self) -> String {
        self.ends.map(|end| self.unit.written(end)).join("..")
    }
}
