//! Where a unit could act from: a rough score for each place, and then a close look at the best.

use arrayvec::ArrayVec;

use super::march::Lure;
use super::plan::{Plan, Plans, Terms};
use super::survey::Survey;
use super::wishes::{Wish, Wishes};
use crate::battle::Command;
use crate::board::{Body, Cell, Step};
use crate::policy::horizon::{Horizon, Least};
use crate::rules::{Aspect, Energy, Module};

/// How many places are looked at closely, at most, and how many of the open field are scored at all.
const CLOSE_LOOKS: usize = 5;
const SAMPLE: usize = 5;
/// A close look seldom finds this much more than the rough score promised.
const SLACK: f32 = 0.05;
/// A wish is looked at closely if the best there promises at most this many times more.
const CONTENDER: f32 = 1.5;
/// With this many places to choose from, lesser targets add no more.
const ENOUGH_PLACES: usize = 7;
/// How many times better another target must be.
const WORTH_A_MOVE: f32 = 1.1;

#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub cell: Cell,
    /// In movement points: at least this, until the route has been checked.
    pub cost: u32,
    /// Without the gain.
    pub terms: Terms,
    rough: f32,
    gain: f32,
}

impl Place {
    pub(super) fn new(cell: Cell, cost: u32) -> Self {
        Self { cell, cost, terms: Terms::default(), rough: 0.0, gain: 0.0 }
    }

    pub(super) fn with_terms(self, terms: Terms) -> Self {
        Self { terms, ..self }
    }
}

impl<'a> Survey<'_, 'a> {
    pub(super) fn weigh_places(&mut self, places: &mut Vec<Place>, horizon: &mut Horizon, plans: &mut Plans) {
        let (here, mut wishes) = (self.view.cell(self.unit), Wishes::new());
        self.wish(&mut wishes);
        let lure = self.follow_mission(&mut wishes, plans);
        let stay = self.appraise(Place::new(here, 0), lure.as_ref());
        places.clear();
        places.push(stay);
        // One who has moved and can act where it is has made up its mind.
        if self.range > 0 && (self.view.turn_of(self.unit).moved == 0 || self.best_gain(here, 0, &wishes) == 0.0) {
            self.gather(&wishes, &stay, places);
        }
        for place in places.iter_mut() {
            *place = if place.cell == here { stay } else { self.appraise(*place, lure.as_ref()) };
            place.gain = self.best_gain(place.cell, place.cost, &wishes);
            place.rough = place.gain + place.terms.score() + self.speck();
        }

        let (mut to_fight, plans_kept) = (None, plans.keep);
        for _ in 0..CLOSE_LOOKS {
            let Some(best) = (0..places.len())
                .filter(|&place| places[place].gain > 0.0)
                .max_by(|&a, &b| places[a].rough.total_cmp(&places[b].rough))
            else {
                break;
            };
            let place = places.swap_remove(best);
            if to_fight.is_some()
                && place.rough + if self.view.is_intricate() { SLACK * place.gain } else { 0.0 } < plans.bar()
            {
                break;
            }
            if let Some(place) = self.confirm(place).filter(|place| place.cost < self.speed || place.cost == 0) {
                let is_contender = |wish: &&Wish| plans_kept > 1 || wish.gain * CONTENDER >= place.gain;
                let acts = wishes.iter().filter(is_contender).fold(false, |acts, wish| {
                    (self.reaches(wish, place.cell) && self.fulfil(wish, &place, plans)) | acts
                });
                to_fight = if acts { Some(place.cost.min(to_fight.unwrap_or(u32::MAX))) } else { to_fight };
            }
        }

        let distance = match (&lure, to_fight) {
            (Some(_), _) => stay.terms.distance,
            (None, Some(cost)) => self.urge() * cost as f32,
            (None, None) => self.march(horizon, plans),
        };
        self.wait(&Place { terms: Terms { distance, ..stay.terms }, ..stay }, plans);
        // To step out of danger, and do no more.
        let refuges = places.iter().filter(|place| place.cell != here && place.gain == 0.0);
        if let Some(refuge) =
            refuges.max_by(|a, b| a.rough.total_cmp(&b.rough)).and_then(|refuge| self.confirm(*refuge))
        {
            let distance =
                if lure.is_some() { refuge.terms.distance } else { distance + self.urge() * refuge.cost as f32 };
            self.wait(&Place { terms: Terms { distance, ..refuge.terms }, ..refuge }, plans);
        }
    }

    #[inline]
    pub(super) fn appraise(&mut self, place: Place, lure: Option<&Lure>) -> Place {
        let clouds = if self.view.clock.clouds.is_empty() { 0.0 } else { self.cloud_risk(place.cell) };
        let distance = lure.map_or(0.0, |lure| self.shortfall(lure, place.cell));
        let terms = Terms {
            gain: 0.0,
            risk: self.risk(place.cell) + clouds,
            energy: self.price(self.walk(place.cost)),
            distance,
        };
        Place { terms, ..place }
    }

    #[inline]
    pub(super) fn walk(&self, cost: u32) -> Energy {
        self.view.rules().move_energy.times(cost)
    }

    fn cloud_risk(&mut self, cell: Cell) -> f32 {
        let (view, body) = (self.view, self.view.body_at(self.unit, cell));
        let over = view.clock.clouds.iter().filter(|drift| drift.covers(body, view.stage));
        over.map(|drift| {
            -self.value(
                &view.lore().clouds[drift.cloud.index()].effects,
                super::effects::Setting::new(drift.source, cell),
                Some(self.unit),
            )
        })
        .sum()
    }

    /// Adds the places beside what it wants to reach, and a sample of the rest where that could pay.
    #[inline]
    fn gather(&mut self, wishes: &Wishes, stay: &Place, places: &mut Vec<Place>) {
        let (view, unit, board) = (self.view, self.unit, self.view.board());
        let (form, limit) = (view.form(unit), self.range.min(self.speed - 1));
        let is_single = form.footprint.hexes().len() == 1;
        let is_close = |wish: &Wish| wish.reach <= 2 && is_single;
        // One who has a good blow at hand, and is not beset, moves only for a better target or better ground.
        let at_hand = self.best_gain(stay.cell, 0, wishes);
        let is_beset = self.foes.iter().filter(|foe| foe.gap <= foe.atlas.reach()).count() > 1;
        let is_content =
            !is_beset && stay.terms.distance == 0.0 && view.clock.clouds.is_empty() && !view.has(Module::Facing);
        let is_worth_a_move = |wish: &&Wish| {
            !is_content
                || wish.gain > WORTH_A_MOVE * at_hand
                || (wish.gain >= at_hand && (wish.reach > 1 || self.has_better_ground(wish)))
        };
        let mut wanted: ArrayVec<&Wish, 24> =
            wishes.iter().filter(|wish| is_close(wish)).filter(is_worth_a_move).collect();
        wanted.sort_unstable_by(|a, b| b.gain.total_cmp(&a.gain));
        for wish in wanted {
            if places.len() > ENOUGH_PLACES {
                break;
            }
            let mut offer = |cell: Cell| {
                if board.distance(stay.cell, cell) <= limit
                    && view.holder(cell).is_none()
                    && form.ways.mover.fits(cell)
                    && places.iter().all(|known| known.cell != cell)
                {
                    let cost = form.ways.atlas(0).estimate(stay.cell, cell, board);
                    places.extend((cost <= limit).then(|| Place::new(cell, cost)));
                }
            };
            for hex in wish.body.cells() {
                match wish.reach {
                    2 => board
                        .ring(hex, 2)
                        .chain(board.ring(hex, 1).filter(|_| self.foes.len() == 1))
                        .for_each(&mut offer),
                    _ => (0..6)
                        .map(|direction| board.neighbour(hex, direction))
                        .filter(|&cell| form.ways.mover.fits(cell))
                        .for_each(&mut offer),
                }
            }
        }
        let is_wary = self.mission.caution > 1.0 || !view.clock.clouds.is_empty();
        let is_uneasy = stay.terms.risk > 0.3 * self.rating.turn;
        let far = wishes
            .iter()
            .filter(|wish| !is_close(wish) && wish.reach != u32::MAX)
            .max_by(|a, b| a.gain.total_cmp(&b.gain));
        if far.is_some_and(|wish| is_uneasy || !self.reaches(wish, stay.cell)) || (is_wary && is_uneasy) {
            self.sample(far, places);
        }
    }

    /// Whether any hex beside what it wants to reach is high or sheltered.
    fn has_better_ground(&self, wish: &Wish) -> bool {
        let board = self.view.board();
        let is_plain = |cell| board.tile(cell).height <= 0 && board.tile(cell).cover.is_none();
        (self.dossier.has_heights || self.dossier.has_cover)
            && !wish.body.all(|hex| (0..6).all(|direction| is_plain(board.neighbour(hex, direction))))
    }

    /// Adds the most promising of all the places that it can reach.
    #[inline(never)]
    fn sample(&mut self, wish: Option<&Wish>, places: &mut Vec<Place>) {
        let (view, unit, board) = (self.view, self.unit, self.view.board());
        let (mut best, foes, speed) = (Least::<Step, SAMPLE>::new(), &self.foes, self.speed);
        let (choices, atlas) = (&mut *self.turn.choices, wish.map(|wish| view.form(unit).ways.atlas(wish.reach)));
        let shelters = |cell| board.tile(cell).cover.is_some() || view.ground.obstacles.cover(cell).is_some();
        self.turn.planner.flood(
            &view.trip(unit),
            if wish.is_some() { self.range.min(speed - 1) } else { self.range },
            |step| {
                let body = view.body_at(unit, step.cell);
                if step.cost == 0 || wish.is_some_and(|wish| board.gap(body, wish.body) > wish.reach) {
                    return;
                }
                let sees = wish
                    .zip(atlas)
                    .is_some_and(|(wish, atlas)| wish.body.least(|goal| atlas.estimate(step.cell, goal, board)) == 0);
                let clearance = foes
                    .iter()
                    .filter(|foe| !foe.is_ranged)
                    .map(|foe| board.gap(body, foe.body))
                    .min()
                    .unwrap_or(0)
                    .min(6);
                let is_behind = (0..6).any(|direction| shelters(board.neighbour(step.cell, direction)));
                let promise = 8.0 * f32::from(u8::from(sees))
                    + 2.0 * f32::from(u8::from(shelters(step.cell)))
                    + f32::from(u8::from(is_behind))
                    + f32::from(board.height_of(body).clamp(-1, 1))
                    + 0.5 * clearance as f32
                    - 0.2 * step.cost as f32
                    + choices.number() as f32 / u32::MAX as f32;
                best.offer(((100.0 - promise) * 1e5) as u64, step);
            },
        );
        for place in best.0.into_iter().map(|(_, step)| Place::new(step.cell, step.cost)) {
            if places.iter().all(|known| known.cell != place.cell) {
                places.push(place);
            }
        }
    }

    #[inline]
    fn reaches(&self, wish: &Wish, cell: Cell) -> bool {
        let lobbed = matches!(wish.command, Command::Attack(..)) && self.view.held(self.unit).lobbed;
        wish.reach == u32::MAX || self.view.check_reach(self.unit, cell, wish.body, wish.reach, lobbed).is_ok()
    }

    /// About what the best wish would gain from a place.
    #[inline]
    fn best_gain(&self, cell: Cell, cost: u32, wishes: &Wishes) -> f32 {
        let view = self.view;
        if cost > 0 && cost >= self.speed {
            return 0.0;
        }
        let left = view.energy(self.unit).less(self.walk(cost));
        let is_paid = |wish: &Wish| wish.energy <= left || (view.has(Module::Haste) && left > Energy(0));
        wishes.iter().fold(0.0, |best: f32, wish| {
            if !is_paid(wish) || wish.gain * 2.0 <= best || !self.reaches(wish, cell) {
                return best;
            }
            best.max(
                wish.gain
                    * if let Command::Attack(target, _) = wish.command {
                        self.vantage(cell, cost, target, wish.body)
                    } else {
                        1.0
                    },
            )
        })
    }

    /// About how many times better an attack is from a place than from where the unit stands.
    #[inline]
    fn vantage(&self, cell: Cell, cost: u32, target: crate::scenario::UnitId, body: Body) -> f32 {
        let (view, unit, board) = (self.view, self.unit, self.view.board());
        let (here, there) = (view.body(unit), view.body_at(unit, cell));
        let height = |from| f32::from(u8::from(board.height_of(from) > board.height_of(body)));
        let mut points = height(there) - height(here);
        if view.is_intricate() && cost > 0 {
            let is_ranged = view.held(unit).weapon.is_ranged();
            if view.has(Module::Facing) && !is_ranged {
                let aspect = |from| match board.aspect(body, view.bearing(target).facing, from) {
                    Aspect::Front => 0.0,
                    Aspect::Flank => 1.5,
                    Aspect::Rear => 3.5,
                };
                points += aspect(there) - aspect(here);
            }
            if view.has(Module::Pace) {
                points +=
                    view.rules().lines.pace_at(view.turn_of(unit).moved + cost, view.form(unit).speed).0 as f32 / 10.0;
            }
            if is_ranged {
                let engaged = |cell| f32::from(u8::from(view.engaged_by(unit, cell).next().is_some()));
                points -= 2.0 * (engaged(cell) - engaged(here.anchor));
            }
        }
        (1.0 + 0.12 * points).clamp(0.2, 2.0)
    }

    /// The place with the true cost of its route, if it has one.
    #[inline]
    fn confirm(&mut self, place: Place) -> Option<Place> {
        if place.cell == self.view.cell(self.unit) {
            return Some(place);
        }
        self.turn.check(Command::Move(self.view.board().coord(place.cell))).ok()?;
        let cost = self.turn.planner.route().iter().find(|step| step.cell == place.cell)?.cost;
        let energy = if cost == place.cost { place.terms.energy } else { self.price(self.walk(cost)) };
        Some(Place { cost, terms: Terms { energy, ..place.terms }, ..place })
    }

    /// Offers a plan to go to a place, if it is not there, and then do something that costs `energy`.
    #[inline]
    pub(super) fn offer(&mut self, place: &Place, action: Command, gain: f32, energy: Energy, plans: &mut Plans) {
        let spent = self.walk(place.cost) + energy;
        // At 0 the next turn is lost, though it rests.
        let collapse =
            if spent >= self.view.energy(self.unit) && spent > Energy(0) { 0.15 * self.rating.turn } else { 0.0 };
        let terms = Terms { gain, energy: self.price(spent) + collapse, ..place.terms };
        if terms.score() + 1e-5 > plans.bar() {
            let (first, then) = match place.cost {
                0 => (action, None),
                // A formation chooses its tactic once it has come up.
                _ => (
                    Command::Move(self.view.board().coord(place.cell)),
                    Some(action).filter(|_| gain <= 0.0 || self.view.form(self.unit).formation.is_none()),
                ),
            };
            plans.consider(Plan { first, then, terms, score: terms.score() + self.speck(), playouts: None });
        }
    }
}
