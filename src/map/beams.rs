//! Lines and cones, in whole numbers, so that they do not change when shifted or mirrored. Both go from centre to centre.

use hexx::Hex;

use super::{Board, Body, Cell};

impl Board {
    /// Whether a hex is on the line from `origin` through `aim`. Where the line runs between two hexes, both are.
    pub(crate) fn is_on_line(&self, origin: Body, aim: Body, cell: Cell) -> bool {
        let ([way, offset], scale) = self.rays(origin, aim, cell);
        let (length, distance) = (norm(way), norm(offset));
        // The point of the line that is as far out as the hex lies within half a hex of it.
        length > 0 && 2 * norm([0, 1, 2].map(|axis| offset[axis] * length - way[axis] * distance)) <= length * scale
    }

    /// Whether a hex is within 30 degrees of the way from `origin` to `aim`.
    pub(crate) fn is_in_cone(&self, origin: Body, aim: Body, cell: Cell) -> bool {
        let ([way, offset], _) = self.rays(origin, aim, cell);
        let dot = |a: [i64; 3], b: [i64; 3]| i128::from(a[0] * b[0] + a[1] * b[1] + a[2] * b[2]);
        let along = dot(way, offset);
        along > 0 && 4 * along * along >= 3 * dot(way, way) * dot(offset, offset)
    }

    /// The way from `origin` to `aim`, of any length, and to `cell`, in hexes times the number that is returned too.
    fn rays(&self, origin: Body, aim: Body, cell: Cell) -> ([[i64; 3]; 2], i64) {
        let ((from, count), (to, aim_count)) = (self.centre(origin), self.centre(aim));
        let cubic = |hex: Hex| hex.to_cubic_array().map(i64::from);
        ([cubic(to * count - from * aim_count), cubic(self.hex(cell) * count - from)], count.into())
    }
}

/// The length in hexes.
fn norm(offset: [i64; 3]) -> i64 {
    offset.into_iter().fold(0, |most, axis| most.max(axis.abs()))
}
