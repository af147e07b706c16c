//! Lines of sight, in whole numbers, so that they do not change when reversed, shifted or mirrored.

use hexx::Hex;

use super::{Board, Body, Cell, Obstacles};
use crate::rules::Cover;

impl Board {
    /// Whether some hex of `a` has a clear line, of at most `radius`, to some hex of `b`.
    pub(crate) fn sees(&self, a: Body, b: Body, radius: u32, obstacles: &Obstacles) -> bool {
        self.has_line(a, b, radius, |cell| obstacles.is_screened(cell))
    }

    /// As [`Self::sees`], for an area: only what is solid stops it, and smoke does not.
    pub(crate) fn spreads(&self, a: Body, b: Body, radius: u32, obstacles: &Obstacles) -> bool {
        self.has_line(a, b, radius, |cell| obstacles.is_walled(Body::point(cell)))
    }

    #[inline]
    fn has_line(&self, a: Body, b: Body, radius: u32, is_screened: impl Fn(Cell) -> bool + Copy) -> bool {
        let hidden = |from, to| self.distance(from, to) > radius || !self.is_clear(from, to, is_screened);
        !a.all(|from| b.all(|to| hidden(from, to)))
    }

    /// The cover that `target` has from what lies on the line of fire, by the most open of its clear
    /// lines. A shooter fires over what is beside it.
    pub(crate) fn cover_between(&self, shooter: Body, target: Body, obstacles: &Obstacles) -> Option<Cover> {
        let along = |from: Cell, to: Cell| {
            let cover = |offset: Hex| {
                let cell = from.shifted(self.delta(offset));
                self.tile(cell).cover.max(obstacles.cover(cell))
            };
            between(self.hex(to) - self.hex(from)).skip(1).filter_map(|[one, other]| cover(one).min(cover(other))).max()
        };
        let lines = shooter.cells().flat_map(|from| target.cells().map(move |to| (from, to)));
        lines
            .filter(|&(from, to)| self.is_clear(from, to, |cell| obstacles.is_screened(cell)))
            .map(|(from, to)| along(from, to))
            .min()
            .flatten()
    }

    /// Whether nothing between two hexes blocks sight. The ends themselves never do.
    fn is_clear(&self, from: Cell, to: Cell, is_screened: impl Fn(Cell) -> bool) -> bool {
        let open = |offset: Hex| {
            let cell = from.shifted(self.delta(offset));
            self.tile(cell).transparent && !is_screened(cell)
        };
        between(self.hex(to) - self.hex(from)).all(|[one, other]| open(one) || open(other))
    }
}

/// The hexes that a line from the origin to `end` crosses: at each step a pair, which differ only
/// where the line runs exactly between them.
fn between(end: Hex) -> impl Iterator<Item = [Hex; 2]> {
    let cube = end.to_cubic_array();
    let length = end.length();
    // The longest axis advances by exactly one a step; the next one is rounded.
    let major = (0..3).find(|&axis| cube[axis].abs() == length).unwrap_or(0);
    let minor = (major + 1) % 3;
    (1..length).map(move |step| {
        let halves = 2 * cube[minor] * step + length;
        [halves, halves - 1].map(|halves| {
            let mut point = [0; 3];
            point[major] = cube[major].signum() * step;
            point[minor] = halves.div_euclid(2 * length);
            point[(major + 2) % 3] = -point[major] - point[minor];
            Hex::new(point[0], point[1])
        })
    })
}
