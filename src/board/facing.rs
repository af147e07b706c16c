//! The six directions, and which side of a facing body another lies on.

use hexx::Hex;
use serde::{Deserialize, Serialize};

use super::{Board, Body};
use crate::rules::Aspect;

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
    fn along(self, offset: Hex) -> i32 {
        let step = Hex::NEIGHBORS_COORDS[self as usize];
        step.x * offset.x + step.y * offset.y + step.z() * offset.z()
    }

    /// The direction nearest to `offset`: two, where it runs exactly between them.
    fn nearest(offset: Hex) -> impl Iterator<Item = Self> {
        let most = Self::ALL.map(|direction| direction.along(offset)).into_iter().max();
        Self::ALL.into_iter().filter(move |direction| Some(direction.along(offset)) == most)
    }

    fn aspect_of(self, other: Self) -> Aspect {
        match (6 + other as u8 - self as u8) % 6 {
            3 => Aspect::Rear,
            2 | 4 => Aspect::Flank,
            _ => Aspect::Front,
        }
    }
}

impl Board {
    /// The directions in which `to` lies from `from`, centre to centre.
    pub(crate) fn directions(&self, from: Body, to: Body) -> impl Iterator<Item = Direction> + use<> {
        let sum =
            |body: Body| body.cells().fold((Hex::ZERO, 0), |(sum, count), cell| (sum + self.hex(cell), count + 1));
        let ((from, from_count), (to, to_count)) = (sum(from), sum(to));
        Direction::nearest(to * from_count - from * to_count)
    }

    /// The side of `body` on which `other` lies. On a border it is the one nearer the front.
    pub(crate) fn aspect(&self, body: Body, facing: Direction, other: Body) -> Aspect {
        self.directions(body, other).map(|direction| facing.aspect_of(direction)).min().unwrap_or_default()
    }
}
