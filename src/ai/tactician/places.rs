//! Where a unit could act from: a rough score for each place, and then a close look at the best.

use super::assessment::{Assessment, SHORT_MOVE};
use super::candidates::{CandidateAction, Candidates};
use super::foe::Foe;
use super::goal::MoveGoal;
use super::place::Place;
use super::plan::{Plan, Plans, Terms};
use crate::ai::navigator::Navigator;
use crate::battle::{Action, AttackParams, Command};
use crate::map::Cell;
use crate::rules::{Energy, Module, Tenths};
use crate::scenario::{Features, UnitId, Weight};

/// How many places are looked at closely, at most.
const CLOSE_LOOKS: usize = 5;
/// Where an attack reaches several, a close look may find this much more than the rough score promised.
const SLACK: f32 = 0.1;

/// The place in the list of the most promising of those that `is_apt` accepts.
#[inline(always)]
fn most_promising(places: &[Place], is_apt: impl Fn(&Place) -> bool) -> Option<usize> {
    let (mut best, mut most) = (None, f32::MIN);
    for (index, place) in places.iter().enumerate() {
        if place.rough > most && is_apt(place) {
            (best, most) = (Some(index), place.rough);
        }
    }
    best
}

impl<'a> Assessment<'_, 'a> {
    #[inline]
    pub(super) fn weigh_places(&mut self, places: &mut Vec<Place>, navigator: &mut Navigator, plans: &mut Plans) {
        let (here, mut candidates) = (self.body.anchor, Candidates::new());
        self.list_candidates(&mut candidates);
        let goal = self.follow_mission(&mut candidates, plans);
        let mut stay = Place::new(here, 0);
        self.appraise(&mut stay, &candidates, goal.as_ref());
        places.clear();
        // One who has moved and can act where it is has made up its mind.
        if self.range > 0 && (self.attack.moved == 0 || stay.gain == 0.0) {
            self.gather(&candidates, &stay, places);
        }
        for place in places.iter_mut() {
            self.appraise(place, &candidates, goal.as_ref());
            place.rough += self.jitter();
        }
        places.push(stay);

        let to_fight = self.look_closely(places, &candidates, plans);
        let distance = match (&goal, to_fight) {
            (Some(_), _) => stay.distance,
            (None, Some(cost)) => self.posture.urgency * cost as f32,
            (None, None) => self.march(&mut candidates, navigator, plans),
        };
        self.wait(&stay.at_distance(distance), plans);
        // One who could rush in, and would rather not, may still come part of the way.
        let is_holding_back = plans.keep > 1 || plans.list.first().is_some_and(|best| best.terms.distance > 0.0);
        if goal.is_none() && to_fight.is_some_and(|cost| cost > 1) && is_holding_back {
            self.march(&mut candidates, navigator, plans);
        }
        // To step out of danger, and do no more. A goal has given each place its distance already.
        let step = self.posture.urgency + self.weights.of(Weight::Retreat) * self.rating.turn;
        let farther =
            |place: Place| if goal.is_some() { place } else { place.at_distance(distance + step * place.cost as f32) };
        let refuge = most_promising(places, |place| place.gain == 0.0 && place.cell != here);
        if let Some(refuge) = refuge.map(|index| places[index])
            && refuge.risk.waiting < stay.risk.waiting
            && farther(refuge).terms(false).score() + self.most_from_waiting(&refuge) > plans.bar()
            && let Some(refuge) = self.confirm(refuge)
        {
            self.wait(&farther(refuge), plans);
        }
        if self.view.has(Module::Delay) && plans.tactic.is_none() {
            self.weigh_delay(plans);
        }
    }

    /// Offers plans from the most promising places, and gives the least cost of any at which it could act.
    #[inline(always)]
    fn look_closely(&mut self, places: &mut Vec<Place>, candidates: &Candidates, plans: &mut Plans) -> Option<u32> {
        let (mut to_fight, reaches_several) = (None, self.mode.scatter || self.variant.formation.is_some());
        for _ in 0..CLOSE_LOOKS {
            let Some(best) = most_promising(places, |place| place.gain > 0.0) else { break };
            let place = places.swap_remove(best);
            if to_fight.is_some()
                && place.rough + if reaches_several { SLACK * place.gain } else { -1e-4 } < plans.bar()
            {
                break;
            }
            let Some(place) = self.confirm(place).filter(|place| place.cost < self.speed || place.cost == 0) else {
                continue;
            };
            let mut acts = self.weigh_candidate(&candidates[place.candidate], &place, plans);
            if !acts || plans.keep > 1 || self.mode.scatter {
                for (_, candidate) in candidates.iter().enumerate().filter(|(index, _)| *index != place.candidate) {
                    acts |= self.reaches(candidate, place.cell) && self.weigh_candidate(candidate, &place, plans);
                }
            }
            if acts {
                to_fight = Some(place.cost.min(to_fight.unwrap_or(u32::MAX)));
            }
        }
        to_fight
    }

    /// Gives a place its terms, its best candidate and its rough score.
    #[inline]
    pub(super) fn appraise(&self, place: &mut Place, candidates: &[CandidateAction], goal: Option<&MoveGoal>) {
        let (walk, mut spent) = (self.walk(place.cost), Energy(0));
        if place.cost == 0 || place.cost < self.speed {
            let (left, most) = (self.energy.less(walk), self.best_position_factor());
            for (index, candidate) in candidates.iter().enumerate() {
                if candidate.gain * most <= place.gain {
                    break;
                }
                let is_paid = candidate.energy <= left || (self.view.has(Module::Haste) && left > Energy(0));
                if is_paid && self.reaches(candidate, place.cell) {
                    let gain = self.gain_from(candidate, place);
                    if gain > place.gain {
                        (place.gain, place.candidate, spent) = (gain, index, candidate.energy);
                    }
                }
            }
        }
        place.risk = self.risk(place.cell);
        place.distance = goal.map_or(0.0, |goal| self.shortfall(goal, place.cell));
        place.rough =
            place.gain + place.terms(place.gain > 0.0).score() - self.price(walk + spent) - self.dash(place.cost);
    }

    /// About the most times that a place can make an attack better.
    #[inline(always)]
    pub(super) fn best_position_factor(&self) -> f32 {
        match (self.view.has(Module::Facing), self.analysis.has_heights) {
            (true, _) => 1.5,
            (false, true) => 1.15,
            (false, false) => 1.0,
        }
    }

    #[inline(always)]
    pub(super) fn gain_from(&self, candidate: &CandidateAction, place: &Place) -> f32 {
        if candidate.is_positional {
            return self.positional_gain(candidate.command, place);
        }
        let has_lines = (self.view.scenario.features | self.variant.features).has(Features::PLACE);
        let may_differ = |foe: &&Foe| {
            let board = self.view.board();
            let is_above = || board.height_of(self.body.moved_to(place.cell)) > board.height_of(foe.body);
            has_lines
                || (self.analysis.has_cover && board.cover_of(foe.body).is_some())
                || (self.analysis.has_heights && is_above())
        };
        let Some(foe) = candidate.foe.map(|foe| &self.foes[usize::from(foe)]).filter(may_differ) else {
            return candidate.gain;
        };
        match self.view.position_modifier(&self.attack_from(place, foe.unit)) {
            Tenths::ZERO => candidate.gain,
            lines => candidate.gain * self.analysis.odds.shifted(&foe.mine, lines, Tenths::ZERO) / foe.gain,
        }
    }

    /// A normal attack after a move to a place.
    #[inline(always)]
    pub(super) fn attack_from(&self, place: &Place, target: UnitId) -> AttackParams {
        let here = AttackParams { target, ..self.attack };
        let hexes = here.hexes + self.view.board().distance(here.from, place.cell);
        let energy = here.energy.less(self.walk(place.cost));
        AttackParams { from: place.cell, moved: here.moved + place.cost, hexes, energy, ..here }
    }

    /// What a long move costs besides its energy. The more places a unit can choose from, the likelier it is that the
    /// best of them only seems so, and the farther it may end from its allies.
    #[inline(always)]
    fn dash(&self, cost: u32) -> f32 {
        cost.saturating_sub(SHORT_MOVE.saturating_sub(self.attack.moved)) as i32 as f32 * self.posture.dash
    }

    #[inline(always)]
    pub(super) fn walk(&self, cost: u32) -> Energy {
        self.view.rules().move_energy.times(cost)
    }

    #[inline(always)]
    pub(super) fn reaches(&self, candidate: &CandidateAction, cell: Cell) -> bool {
        let lobbed = || self.mode.lobbed && matches!(candidate.command, Command::Attack(..));
        candidate.reach == u32::MAX
            || (self.view.board().is_within(self.body.moved_to(cell), candidate.body, candidate.reach)
                && (candidate.reach <= 1
                    || self.view.board().is_within(self.body.moved_to(cell), candidate.body, 1)
                    || self.view.can_aim_at(self.unit, cell, candidate.body, lobbed())))
    }

    /// The place with the true cost of its route, if it has one.
    #[inline]
    pub(super) fn confirm(&mut self, place: Place) -> Option<Place> {
        if place.cell == self.body.anchor {
            return Some(place);
        }
        self.turn.check(Command::Move(self.view.board().coord(place.cell))).ok()?;
        let cost = self.turn.pathfinder.route().iter().find(|step| step.cell == place.cell)?.cost;
        Some(Place { cost, ..place }.riskier(self.route_risk(cost)))
    }

    /// Offers a plan to go to a place, if it is not there, and then do something that costs `energy`.
    #[inline(always)]
    pub(super) fn offer(&mut self, place: &Place, action: Command, gain: f32, energy: Energy, plans: &mut Plans) {
        let spent = self.walk(place.cost) + energy;
        // At 0 the next turn is lost, though it rests.
        let collapse = if spent >= self.energy && spent > Energy(0) { 0.15 * self.rating.turn } else { 0.0 };
        let terms = Terms {
            gain,
            energy: self.price(spent) + collapse + self.dash(place.cost),
            ..place.terms(!matches!(
                action.action(),
                Action::Rest | Action::EndTurn | Action::Defend | Action::Dodge | Action::Overwatch
            ))
        };
        let is_allowed = || {
            !self.view.scenario.features.has(Features::LIMITS)
                || self.view.check_limits(self.unit, place.cell, action).is_ok()
        };
        if terms.score() + 1e-5 > plans.bar() && is_allowed() {
            self.propose(place, action, terms, plans);
        }
    }

    #[inline(never)]
    fn propose(&mut self, place: &Place, action: Command, terms: Terms, plans: &mut Plans) {
        let (first, then) = match place.cost {
            0 => (action, None),
            // A formation chooses its tactic once it has come up.
            _ => (
                Command::Move(self.view.board().coord(place.cell)),
                Some(action).filter(|_| terms.gain <= 0.0 || self.variant.formation.is_none()),
            ),
        };
        plans.consider(Plan { first, then, terms, score: terms.score() + self.jitter(), playouts: None });
    }
}
