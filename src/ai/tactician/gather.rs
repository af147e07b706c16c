//! Which places are worth scoring at all: those beside what a unit wants to reach, and the most
//! promising of the open field.

use super::assessment::Assessment;
use super::candidates::{CandidateAction, Candidates};
use super::places::Place;
use crate::ai::navigator::TopK;
use crate::map::{Cell, Movement, Step};
use crate::rules::Module;

/// How many places of the open field are scored.
const SAMPLE: usize = 3;
/// With this many places to choose from, lesser targets add no more.
const ENOUGH_PLACES: usize = 4;
/// How many times better another target must be.
const WORTH_A_MOVE: f32 = 1.1;

impl Assessment<'_, '_> {
    #[inline(always)]
    pub(super) fn gather(&mut self, candidates: &Candidates, stay: &Place, places: &mut Vec<Place>) {
        let (view, at_hand) = (self.view, stay.gain);
        let is_close = |candidate: &&CandidateAction| candidate.reach <= 2 && self.body.is_point();
        // One who has a good blow at hand, and is not beset, moves only for a better target or better ground.
        let is_beset = self.foes.get(1).is_some_and(|foe| foe.gap <= foe.tables.reach());
        let is_content = !is_beset && stay.terms.distance == 0.0 && view.clouds.is_empty() && !view.has(Module::Facing);
        for candidate in candidates.iter().filter(is_close) {
            if places.len() >= ENOUGH_PLACES || candidate.gain * self.best_position_factor() * WORTH_A_MOVE < at_hand {
                break;
            }
            if !is_content
                || candidate.gain > WORTH_A_MOVE * at_hand
                || (candidate.gain >= at_hand && (candidate.reach > 1 || self.has_better_ground(candidate)))
            {
                self.surround(candidate, places);
            }
        }
        let is_wary = self.mission.caution > 1.0 || !view.clouds.is_empty();
        let is_uneasy = stay.terms.risk > 0.3 * self.rating.turn;
        let far = candidates.iter().find(|candidate| !is_close(candidate) && candidate.reach != u32::MAX);
        let is_lacking = far.is_some_and(|candidate| !self.reaches(candidate, stay.cell));
        // One who has a shot looks for a better place every other turn or so.
        if is_lacking || (is_uneasy && (is_wary || (far.is_some() && self.turn.pick(2) == 0))) {
            self.sample(far, is_lacking, places);
        }
    }

    /// Adds the free hexes that have a candidate just within reach.
    fn surround(&self, candidate: &CandidateAction, places: &mut Vec<Place>) {
        let (view, board, here, nav) = (self.view, self.view.board(), self.body.anchor, &self.variant.nav);
        let (limit, tables) = (self.range.min(self.speed - 1), nav.tables(0));
        let mut offer = |cell: Cell| {
            if view.holder(cell).is_none() && nav.grid.fits(cell) {
                let cost = tables.estimate(here, cell, board);
                if cost <= limit && places.iter().all(|known| known.cell != cell) {
                    places.push(Place::new(cell, cost));
                }
            }
        };
        if candidate.reach <= 1 && candidate.body.is_point() {
            return (0..6).for_each(|direction| offer(board.neighbour(candidate.body.anchor, direction)));
        }
        for hex in candidate.body.cells() {
            // Against one foe alone, a spear has no need of its length.
            let least = if self.foes.len() == 1 { 1 } else { candidate.reach };
            board.sweep(hex, candidate.reach, |cell| {
                if board.distance(here, cell) <= limit && board.distance(hex, cell) >= least {
                    offer(cell);
                }
            });
        }
    }

    /// Whether any hex beside what it wants to reach is high or sheltered.
    #[inline]
    fn has_better_ground(&self, candidate: &CandidateAction) -> bool {
        let board = self.view.board();
        let is_plain = |cell| board.tile(cell).height <= 0 && board.tile(cell).cover.is_none();
        (self.analysis.has_heights || self.analysis.has_cover)
            && !candidate.body.all(|hex| (0..6).all(|direction| is_plain(board.neighbour(hex, direction))))
    }

    /// Adds the most promising of the places that bare terrain puts within a move, and that have the candidate
    /// in reach. Unless `is_thorough`, it looks at half of them, by lot.
    #[inline(never)]
    fn sample(&mut self, candidate: Option<&CandidateAction>, is_thorough: bool, places: &mut Vec<Place>) {
        let (view, board, here, variant) = (self.view, self.view.board(), self.body.anchor, self.variant);
        let limit = if candidate.is_some() { self.range.min(self.speed - 1) } else { self.range };
        let (obstacles, rng) = (&view.spatial.obstacles, &mut *self.turn.rng);
        // One table gives every way back, which differs from the way there only by its ends.
        let way_back = variant.nav.tables(0).toward(here, board);
        let is_walker = variant.movement == Movement::Walk && self.body.is_point();
        let entry = |cell| board.tile(cell).walk_cost.filter(|_| is_walker).map_or(0, u32::from);
        let aim = candidate
            .map(|candidate| (candidate, variant.nav.tables(candidate.reach).toward(candidate.body.anchor, board)));
        let mut chasers = self.foes.iter().filter(|foe| !foe.is_ranged).map(|foe| foe.body.anchor);
        let chasers = [chasers.next(), chasers.next()];

        let mut tie_break = if is_thorough { u32::MAX } else { rng.number() };
        let mut best = TopK::<Step, SAMPLE>::new();
        board.sweep(here, limit, |cell| {
            tie_break = tie_break.rotate_left(1);
            if tie_break & 1 == 0 || aim.is_some_and(|(candidate, short)| short(cell) > candidate.body.extent()) {
                return;
            }
            let (cost, body) = ((way_back(cell) + entry(cell)).saturating_sub(entry(here)), self.body.moved_to(cell));
            let is_far = |candidate: &CandidateAction| {
                !candidate.body.is_point() && !board.is_within(body, candidate.body, candidate.reach)
            };
            if cost > limit
                || cell == here
                || !variant.has_room(cell, self.unit, obstacles)
                || candidate.is_some_and(is_far)
            {
                return;
            }
            let clearance = chasers.iter().flatten().fold(6, |least, &foe| board.distance(cell, foe).min(least));
            let cover = if self.analysis.has_cover { board.shelter_around(cell, obstacles) } else { 0 };
            let height = board.tile(cell).height.clamp(-1, 1).wrapping_add(1) as u32;
            // In tenths, with up to 10 by lot.
            let promise = 10 * (cover + height) + 5 * clearance + 2 * (limit - cost);
            let promise = (u64::from(promise) << 32) + 10 * u64::from(rng.number());
            best.offer(!promise, Step { cell, cost });
        });
        for place in best.0.into_iter().map(|(_, step)| Place::new(step.cell, step.cost.max(1))) {
            if places.iter().all(|known| known.cell != place.cell) {
                places.push(place);
            }
        }
    }
}
