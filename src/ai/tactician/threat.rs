//! Which foes could attack a unit at a place in their next turn, and how hard.

use super::assessment::Assessment;
use super::foe::{Foe, Four};
use crate::ai::lanes::{LANES, Lane, Lanes, each_set, of_wholes};
use crate::map::{Body, Cell, Distances, Movement};
use crate::rules::{Cover, Module};

/// What is left of a danger for each step of cover, in melee and at range.
const MELEE_COVER: f32 = 0.87;
const RANGED_COVER: f32 = 0.7;
/// How many times greater a danger is from higher ground.
const FROM_ABOVE: f32 = 1.12;
/// What is left of a foe's appeal when an ally's zone of control lies in its way.
const SCREENED: f32 = 0.3;

/// The attacks of four foes on the unit at some place, a lane each. One who cannot attack it there has 0 for both.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Threats {
    /// How many times its usual damage it would deal.
    pub force: Lanes,
    /// How many times its usual appeal the attack has.
    pub pull: Lanes,
}

impl Threats {
    /// A mask of those who can attack.
    #[inline(always)]
    pub(super) fn are_made(&self) -> Lanes {
        self.force.simd_gt(Lanes::ZERO)
    }
}

impl Assessment<'_, '_> {
    #[inline(always)]
    pub(super) fn threats(&self, &Four { first, ref lanes, ref distances }: &Four, cell: Cell) -> Threats {
        let board = self.view.board();
        // A big body is taken for a disc.
        let walk = of_wholes(Distances::each_to(distances, cell, board)) - self.body.extent() as i32 as f32;
        let mut force = walk.fast_max(Lanes::ZERO).simd_le(lanes.stride) & Lanes::ONE;
        if self.analysis.has_heights {
            let height = Lanes::splat(board.height_of(self.body.moved_to(cell)).into());
            force = lanes.height.simd_gt(height).select(force * FROM_ABOVE, force);
        }
        if self.analysis.has_cover {
            force = lanes.is_ranged.select(force, force * self.shelter(cell, None, MELEE_COVER));
        }
        if self.has_obstacles {
            force *= self.past_obstacles(&self.foes[first..], force, walk, cell);
        }
        Threats { force, pull: force * self.after_walking(walk) }
    }

    /// The foes who can attack the unit at a place.
    pub(super) fn threatened_by(&self, cell: Cell) -> impl Iterator<Item = &Foe<'_>> {
        let made = move |four: &Four| each_set(self.threats(four, cell).are_made());
        self.fours.iter().flat_map(move |four| made(four).map(move |lane| &self.foes[four.first + lane]))
    }

    /// What is left of each attack for the cover, the allies and the blocked passages that lie in its way.
    #[inline(never)]
    fn past_obstacles(&self, foes: &[Foe], force: Lanes, walk: Lanes, cell: Cell) -> Lanes {
        let mut left = [0.0; LANES];
        for lane in each_set(force.simd_gt(Lanes::ZERO)) {
            let (foe, walk) = (&foes[lane], walk.get(lane));
            let is_screened = walk > 1.0 && self.view.has(Module::ZoneOfControl) && self.is_screened(foe, cell);
            left[lane % LANES] = if is_screened { SCREENED } else { 1.0 }
                * match foe.is_ranged {
                    true if self.analysis.has_cover => self.exposure(cell, foe),
                    false if walk > 0.0 && !self.plugs.is_empty() && self.is_barred(foe, cell) => 0.0,
                    _ => 1.0,
                };
        }
        left.into()
    }

    /// Whether a hex lies on a shortest way between two others, or next to one.
    #[inline(always)]
    pub(super) fn is_between(&self, from: Cell, cell: Cell, to: Cell) -> bool {
        let board = self.view.board();
        let (first, second) = (board.distance(from, cell), board.distance(cell, to));
        first + second <= board.distance(from, to) + u32::from(self.view.has(Module::ZoneOfControl)) && second > 1
    }

    /// Whether a foe's way to a place leads through a passage in which someone stands.
    #[inline(always)]
    fn is_barred(&self, foe: &Foe, cell: Cell) -> bool {
        let (variant, board, from) = (self.view.variant(foe.unit), self.view.board(), foe.body.anchor);
        let (there, onward) = (variant.nav.tables(0).starting_at(from), variant.nav.tables(0).toward(cell, board));
        let way = onward(from);
        let bars = |&plug: &Cell| plug != from && there.to(plug, board) + onward(plug) <= way;
        variant.movement == Movement::Walk && self.plugs.iter().any(bars)
    }

    /// Whether an ally stands in a foe's way to a place.
    #[inline(never)]
    fn is_screened(&self, foe: &Foe, cell: Cell) -> bool {
        self.allies.iter().any(|ally| self.is_between(foe.body.anchor, ally.cell, cell))
    }

    /// What is left of a shooter's danger at a place.
    #[inline(always)]
    fn exposure(&self, cell: Cell, shooter: &Foe) -> f32 {
        let (from, obstacles) = (Body::point(shooter.body.anchor), &self.view.spatial.obstacles);
        self.shelter(cell, self.view.board().cover_between(from, Body::point(cell), obstacles), RANGED_COVER)
    }

    /// What is left of a danger under cover, where each step of it leaves `step`.
    #[inline(always)]
    fn shelter(&self, cell: Cell, between: Option<Cover>, step: f32) -> f32 {
        let cover = self.view.board().tile(cell).cover.max(self.view.spatial.obstacles.cover(cell)).max(between);
        cover.map_or(1.0, |cover| [step, step * step, step * step * step * step][cover as usize])
    }
}
