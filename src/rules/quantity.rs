//! The units that the rules count in.

use std::fmt;

use derive_more::{Add, AddAssign, Display, Neg, Sub, Sum};
use serde::{Deserialize, Serialize};

/// Whole tenths of a point on two ten-sided dice. Every bonus and penalty is held in these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Add, AddAssign, Sub, Neg, Sum, Serialize, Deserialize)]
pub struct Tenths(pub i32);

impl Tenths {
    /// No bonus and no penalty.
    pub const ZERO: Self = Self(0);

    /// So many whole points.
    pub const fn points(points: i32) -> Self {
        Self(points.saturating_mul(10))
    }

    pub(crate) const fn times(self, factor: i32) -> Self {
        Self(self.0.saturating_mul(factor))
    }

    /// The mean, to the nearest tenth; 0 of none.
    pub(crate) fn mean(values: impl Iterator<Item = Self>) -> Self {
        let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + f64::from(value.0), count + 1.0));
        Self((sum / f64::max(count, 1.0)).round() as i32)
    }

    /// A share of this value, to the nearest tenth.
    pub(crate) fn share(self, share: Percent) -> Self {
        let hundredths = i64::from(self.0) * i64::from(share.0);
        let rounded = (hundredths + 50 * hundredths.signum()) / 100;
        Self(rounded.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }
}

impl fmt::Display for Tenths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.0.unsigned_abs();
        let digits = match size % 10 {
            0 => (size / 10).to_string(),
            tenth => format!("{}.{tenth}", size / 10),
        };
        f.pad_integral(self.0 >= 0, "", &digits)
    }
}

/// Whole hundredths: a chance, or a share of a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Display, Serialize, Deserialize)]
#[display("{_0}%")]
pub(crate) struct Percent(pub u16);

impl Percent {
    /// This chance as a fraction from 0 to 1.
    pub(crate) fn probability(self) -> f64 {
        f64::from(self.0.min(100)) / 100.0
    }
}

/// What actions are paid with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Add, Display, Serialize, Deserialize)]
pub struct Energy(pub u32);

impl Energy {
    /// What is left after paying `cost`; nothing, if it is more than there is.
    pub(crate) fn less(self, cost: Self) -> Self {
        Self(self.0.saturating_sub(cost.0))
    }

    pub(crate) fn times(self, factor: u32) -> Self {
        Self(self.0.saturating_mul(factor))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentage_is_rounded_to_a_tenth() {
        assert_eq!(Tenths::points(14).share(Percent(30)), Tenths(42));
        assert_eq!(Tenths::points(13).share(Percent(25)), Tenths(33));
        assert_eq!(Tenths::points(-13).share(Percent(25)), Tenths(-33));
    }

    #[test]
    fn tenths_are_written_as_points() {
        assert_eq!(format!("{:+} {} {:+}", Tenths(15), Tenths(-5), Tenths(40)), "+1.5 -0.5 +4");
    }
}
