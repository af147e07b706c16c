//! The six directions, and which side of a facing body another lies on.

use hexx::Hex;
use serde::{Deserialize, Serialize};

use super::{Board, Body};
use crate::rules::FacingArc;

/// One of the six sides of a hex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// To the right.
    #[default]
    East,
    /// Down and to the right.
    SouthEast,
    /// Down and to the left.
    SouthWest,
    /// To the left.
    West,
    /// Up and to the left.
    NorthWest,
    /// Up and to the right.
    NorthEast,
}

impl Direction {
    /// Clockwise from the east.
    pub const ALL: [Self; 6] =
        [Self::East, Self::SouthEast, Self::SouthWest, Self::West, Self::NorthWest, Self::NorthEast];

    pub(crate) const NAMES: [(&str, Self); 6] = [
        ("East", Self::East),
        ("SouthEast", Self::SouthEast),
        ("SouthWest", Self::SouthWest),
        ("West", Self::West),
        ("NorthWest", Self::NorthWest),
        ("NorthEast", Self::NorthEast),
    ];

    /// How far `offset` leads this way, in no particular unit.
    #[inline(always)]
    fn along(self, offset: Hex) -> i32 {
        let step = Hex::NEIGHBORS_COORDS[self as usize];
        step.x * offset.x + step.y * offset.y + step.z() * offset.z()
    }
}

impl Board {
    /// How far `to` lies from `from` in each direction, centre to centre and in no particular unit.
    #[inline(always)]
    fn offsets(&self, from: Body, to: Body) -> [i32; 6] {
        let ((from, from_count), (to, to_count)) = (self.centre(from), self.centre(to));
        Direction::ALL.map(|direction| direction.along(to * from_count - from * to_count))
    }

    /// The direction in which `to` lies from `from`: two, where it lies exactly between them.
    pub(crate) fn directions(&self, from: Body, to: Body) -> impl Iterator<Item = Direction> + use<> {
        let along = self.offsets(from, to);
        let most = along.into_iter().fold(0, i32::max);
        Direction::ALL.into_iter().filter(move |&direction| along[direction as usize] == most)
    }

    /// The side of `body` on which `other` lies. On a border it is the one nearer the front.
    pub(crate) fn facing_arc(&self, body: Body, facing: Direction, other: Body) -> FacingArc {
        let along = self.offsets(body, other);
        let (ahead, right, left) =
            (along[facing as usize], along[(facing as usize + 1) % 6], along[(facing as usize + 5) % 6]);
        // Each side of a hex is opposite another, so the three in front tell of all six.
        let (front, flank) = (ahead.max(right).max(left), -right.min(left));
        match (front >= flank.max(-ahead), flank >= -ahead) {
            (true, _) => FacingArc::Front,
            (false, true) => FacingArc::Flank,
            (false, false) => FacingArc::Rear,
        }
    }
}
