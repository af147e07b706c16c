//! How much a hex blocks a line of sight.

use crate::rules::Cover;

/// What a hex does to a line through it: nothing, a degree of cover, or blocking it. More is worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Occlusion(pub u8);

impl Occlusion {
    pub(super) const CLEAR: Self = Self(0);
    pub(super) const OPAQUE: Self = Self(1 + Cover::NAMES.len() as u8);

    pub(super) fn new(blocks_sight: bool, cover: Option<Cover>) -> Self {
        if blocks_sight { Self::OPAQUE } else { cover.map_or(Self::CLEAR, |cover| Self(1 + cover as u8)) }
    }

    pub(super) fn cover(self) -> Option<Cover> {
        Cover::NAMES.get(usize::from(self.0).wrapping_sub(1)).map(|&(_, cover)| cover)
    }
}
