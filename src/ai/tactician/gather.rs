//! Which places are worth scoring at all: those beside what a unit wants to reach, and the most
//! promising of the open field.

use arrayvec::ArrayVec;

use super::assessment::Assessment;
use super::candidates::{CandidateAction, Candidates};
use super::place::Place;
use crate::ai::navigator::TopK;
use crate::map::{Cell, Distances, Movement, Step};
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
        let is_close =
            |candidate: &&CandidateAction| (candidate.reach <= 2 || candidate.is_positional) && self.body.is_point();
        // One who has a good blow at hand, and is not beset, moves only for a better target or better ground.
        let is_beset = self.foes.get(1).is_some_and(|foe| foe.gap <= foe.tables.reach());
        let is_content = !is_beset && stay.distance == 0.0 && !self.minds_the_ground && !view.has(Module::Facing);
        for candidate in candidates.iter().filter(is_close) {
            if places.len() >= ENOUGH_PLACES || candidate.gain * self.best_position_factor() * WORTH_A_MOVE < at_hand {
                break;
            }
            if !is_content
                || candidate.is_positional
                || candidate.gain > WORTH_A_MOVE * at_hand
                || (candidate.gain >= at_hand
                    && (self.could_use_length(candidate) || self.has_better_ground(candidate)))
            {
                self.surround(candidate, places);
            }
        }
        let is_wary = self.mission.caution > 1.0 || self.minds_the_ground || candidates.is_empty();
        let is_uneasy = stay.risk.acting > 0.2 * self.rating.turn;
        let far = candidates.iter().find(|candidate| !is_close(candidate) && candidate.reach != u32::MAX);
        let is_lacking = far.is_some_and(|candidate| !self.reaches(candidate, stay.cell));
        if self.minds_the_ground || (is_uneasy && self.mission.is_patient) {
            self.survey(candidates, places);
        }
        if is_lacking || (is_uneasy && (is_wary || far.is_some())) {
            self.sample(far, is_lacking, places);
        }
        if !self.plugs.is_empty() && !places.is_empty() {
            self.drop_cut_off(places);
        }
    }

    /// Whether it stands nearer to a target than its weapon needs.
    fn could_use_length(&self, candidate: &CandidateAction) -> bool {
        candidate.reach > 1 && self.view.board().is_within(self.body, candidate.body, candidate.reach - 1)
    }

    /// Drops the places that a blocked passage cuts it off from.
    #[inline(never)]
    fn drop_cut_off(&mut self, places: &mut Vec<Place>) {
        let (query, from_here) =
            (self.view.path_query(self.unit), self.variant.nav.tables(0).starting_at(self.body.anchor));
        let ways: ArrayVec<_, { Assessment::MAX_PLUGS }> = self
            .plugs
            .iter()
            .map(|&plug| (from_here.to(plug, query.board), self.variant.nav.tables(0).starting_at(plug)))
            .collect();
        places.retain(|place| {
            let is_past = |(there, onward): &(u32, Distances)| there + onward.to(place.cell, query.board) <= place.cost;
            !ways.iter().any(is_past) || self.turn.pathfinder.may_reach(&query, place.cell, self.range)
        });
    }

    /// Adds the free hexes that have a candidate just within reach.
    fn surround(&self, candidate: &CandidateAction, places: &mut Vec<Place>) {
        let (view, board, here, nav) = (self.view, self.view.board(), self.body.anchor, &self.variant.nav);
        let (limit, distances) = (self.range.min(self.speed - 1), nav.tables(0).starting_at(here));
        let is_near = |cell| nav.grid.fits(cell) && distances.to(cell, board) <= limit && view.holder(cell).is_none();
        let mut add = |cell: Cell| {
            if places.iter().all(|known| known.cell != cell) {
                places.push(Place::new(cell, distances.to(cell, board)));
            }
        };
        let reach = if candidate.reach > 2 { 1 } else { candidate.reach };
        if reach <= 1 && candidate.body.is_point() {
            return (0..6)
                .map(|way| board.neighbour(candidate.body.anchor, way))
                .filter(|&cell| is_near(cell))
                .for_each(add);
        }
        for hex in candidate.body.cells() {
            // Against one foe alone, a spear has no need of its length.
            let least = if self.foes.len() == 1 { 1 } else { reach };
            board.sweep(hex, reach, |cell| {
                if is_near(cell) && board.distance(hex, cell) >= least {
                    add(cell);
                }
            });
        }
    }

    /// Adds the safest of all the places within a move, and the safest that have its best candidate in reach.
    #[inline(never)]
    pub(super) fn survey(&mut self, candidates: &Candidates, places: &mut Vec<Place>) {
        /// Beyond this it is not worth the time.
        const FARTHEST: u32 = 5;
        let (view, board, here) = (self.view, self.view.board(), self.body.anchor);
        let (limit, distances) = (self.range.min(FARTHEST), self.variant.nav.tables(0).starting_at(here));
        let mut best = [TopK::<Step, 2>::new(), TopK::new()];
        board.sweep(here, limit, |cell| {
            if cell == here || !self.variant.has_room(cell, self.unit, &view.spatial.obstacles) {
                return;
            }
            let cost = distances.to(cell, board);
            if cost <= limit {
                let strikes = cost < self.speed && candidates.first().is_some_and(|best| self.reaches(best, cell));
                let risk = self.risk(cell);
                let price =
                    if strikes { risk.acting } else { risk.waiting } + self.price(self.walk(cost)) + self.jitter();
                best[usize::from(strikes)].offer(((f64::from(price) + 1e3) * 1e8) as u64, Step { cell, cost });
            }
        });
        add_places(best.into_iter().flat_map(|best| best.0), places);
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
        add_places(best.0.into_iter(), places);
    }
}

fn add_places(steps: impl Iterator<Item = (u64, Step)>, places: &mut Vec<Place>) {
    for (_, step) in steps {
        if places.iter().all(|known| known.cell != step.cell) {
            places.push(Place::new(step.cell, step.cost.max(1)));
        }
    }
}
