//! Lines of sight, in whole numbers, so that they do not change when reversed, shifted or mirrored.

use hexx::Hex;

use super::occlusion::Occlusion;
use super::{Board, Body, Cell, Obstacles};
use crate::rules::Cover;

impl Board {
    /// Whether some hex of `a` has a clear line, of at most `radius`, to some hex of `b`.
    #[inline]
    pub(crate) fn sees(&self, a: Body, b: Body, radius: u32, obstacles: &Obstacles) -> bool {
        self.has_line(a, b, radius, |from, to| self.occlusion_between(from, to, obstacles) < Occlusion::OPAQUE)
    }

    /// As [`Self::sees`], for an area effect, which solid things stop and smoke does not.
    pub(crate) fn spreads(&self, a: Body, b: Body, radius: u32, obstacles: &Obstacles) -> bool {
        let blocks =
            |cell: Cell| self.occlusions()[cell.index()] == Occlusion::OPAQUE || obstacles.is_walled(Body::point(cell));
        let is_clear = |from, to| !self.between(from, to).any(|[one, other]| blocks(one) && blocks(other));
        self.sees(a, b, radius, obstacles) || self.has_line(a, b, radius, is_clear)
    }

    #[inline(always)]
    fn has_line(&self, a: Body, b: Body, radius: u32, is_clear: impl Fn(Cell, Cell) -> bool) -> bool {
        let is_line = |from, to| self.distance(from, to) <= radius && is_clear(from, to);
        if a.is_point() && b.is_point() {
            return is_line(a.anchor, b.anchor);
        }
        a.cells().any(|from| b.cells().any(|to| is_line(from, to)))
    }

    /// The cover that `target` has from what lies on the line of fire, by the most open of its clear lines.
    #[inline]
    pub(crate) fn cover_between(&self, shooter: Body, target: Body, obstacles: &Obstacles) -> Option<Cover> {
        shooter.least(|from| target.least(|to| self.occlusion_between(from, to, obstacles))).cover()
    }

    #[inline(always)]
    fn occlusion_between(&self, from: Cell, to: Cell, obstacles: &Obstacles) -> Occlusion {
        obstacles.lines().line(from, to, || self.trace(from, to, obstacles.occlusions(self)))
    }

    /// The worst that lies on a line. A shooter fires over any cover that is beside it.
    #[inline(never)]
    fn trace(&self, from: Cell, to: Cell, occlusions: &[Occlusion]) -> Occlusion {
        let (mut worst, mut is_beside) = (Occlusion::CLEAR, true);
        for [one, other] in self.between(from, to) {
            if occlusions[one.index()] > worst {
                match occlusions[one.index()].min(occlusions[other.index()]) {
                    Occlusion::OPAQUE => return Occlusion::OPAQUE,
                    cover => worst = if is_beside { worst } else { worst.max(cover) },
                }
            }
            is_beside = false;
        }
        worst
    }

    /// A score for shelter: 2 if the hex gives cover, and 1 more if a neighbour does.
    #[inline]
    pub(crate) fn shelter_around(&self, cell: Cell, obstacles: &Obstacles) -> u32 {
        let occlusions = obstacles.occlusions(self);
        let covers = |cell: Cell| occlusions[cell.index()].cover().is_some();
        2 * u32::from(covers(cell)) + u32::from((0..6).any(|direction| covers(self.neighbour(cell, direction))))
    }

    /// The hexes that a line crosses, without its ends: at each step a pair, which differ only where the
    /// line runs exactly between them.
    #[inline(always)]
    fn between(&self, from: Cell, to: Cell) -> impl Iterator<Item = [Cell; 2]> {
        // Any offset is so many steps in one direction and so many in the next, which the line spreads evenly.
        let Hex { x, y } = self.hex(to) - self.hex(from);
        let (east, south) = (self.delta(Hex::new(1, 0)), self.delta(Hex::new(0, 1)));
        let [(straight, step), (turns, turn)] = match (x ^ y < 0, x.abs() > y.abs()) {
            (false, _) => [(x, east), (y, south)],
            (true, true) => [(x + y, east), (y, south - east)],
            (true, false) => [(x + y, south), (x, east - south)],
        };
        let (length, step) = (straight.abs() + turns.abs(), step * straight.signum());
        let (aside, mut cell, mut halves) = (turn * turns.signum() - step, from, length);
        (1..length).map(move |_| {
            halves += 2 * turns.abs();
            let is_turning = halves >= 2 * length;
            halves -= if is_turning { 2 * length } else { 0 };
            cell = cell.shifted(step + if is_turning { aside } else { 0 });
            [cell, if halves == 0 { cell.shifted(-aside) } else { cell }]
        })
    }
}
