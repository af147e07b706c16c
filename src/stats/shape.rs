//! What a sample shows beyond its mean and its spread: how lopsided it is, and how far it has reached.

use serde::{Deserialize, Serialize};

use super::Merge;

/// Of values in fixed point. The cubes wrap, which is exact for their sum about the mean, since that is small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Shape {
    /// Less than the sample's count if part of it comes from a shard that kept no shape.
    pub count: u64,
    pub cubes: i128,
    pub least: i64,
    pub most: i64,
}

impl Default for Shape {
    fn default() -> Self {
        Self { count: 0, cubes: 0, least: i64::MAX, most: i64::MIN }
    }
}

impl Shape {
    #[inline]
    pub(super) fn of(value: i128) -> Self {
        Self { count: 1, cubes: value.wrapping_pow(3), least: value as i64, most: value as i64 }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }
}

impl Merge for Shape {
    #[inline]
    fn merge(&mut self, other: &Self) {
        self.count.merge(&other.count);
        self.cubes = self.cubes.wrapping_add(other.cubes);
        (self.least, self.most) = (self.least.min(other.least), self.most.max(other.most));
    }
}
