//! Who is near, what a blow on each would gain, and what each could do in return.

use arrayvec::ArrayVec;

use super::mission::Mission;
use crate::battle::{Attempt, Manner, Turn, View};
use crate::board::{Atlas, Body, Cell};
use crate::logic::Ban;
use crate::policy::dossier::{Dossier, Rating};
use crate::policy::horizon::{Least, foes_within};
use crate::policy::reckoner::Prospect;
use crate::rules::{Energy, Module, Strike, Tenths};
use crate::scenario::{Dials, UnitId};

/// How much of the harm that it risks a Tactician counts, while blows are falling.
pub(super) const CAUTION: f32 = 0.7;
/// The quiet rounds after which it counts none, so that two careful sides still meet.
const PATIENCE: f32 = 7.0;
/// Harm to one's own counts for more than the same harm to the enemy.
const LOYALTY: f32 = 1.5;

#[derive(Clone, Copy, Debug)]
pub(super) struct Foe<'a> {
    pub unit: UnitId,
    pub body: Body<'a>,
    pub gap: u32,
    /// A normal attack on it from here, in reach or not, and what that would gain.
    pub mine: Prospect,
    pub gain: f32,
    /// Its attack in return, and what that would cost.
    pub theirs: Prospect,
    pub danger: f32,
    pub atlas: &'a Atlas,
    /// The most that it can walk and still attack.
    pub stride: u32,
    pub is_ranged: bool,
    pub height: i8,
    /// The pull on it of this unit's allies, where one within its reach counts 1.
    pub rivals: f32,
}

pub(super) struct Survey<'s, 'a> {
    pub turn: &'s mut Turn<'a>,
    pub view: &'a View<'a>,
    pub unit: UnitId,
    pub dials: Dials,
    pub dossier: &'s Dossier,

    pub rating: Rating,
    pub mission: Mission,
    /// The nearest few that could matter in this turn or in their next.
    pub foes: ArrayVec<Foe<'a>, { Survey::MOST_FOES }>,
    pub caution: f32,
    /// The movement points that it has left, and those of them that it can pay for.
    pub speed: u32,
    pub range: u32,
}

impl<'s, 'a> Survey<'s, 'a> {
    pub(super) const MOST_FOES: usize = 6;

    #[inline]
    pub(super) fn new(turn: &'s mut Turn<'a>, dials: Dials, dossier: &'s Dossier) -> Self {
        let (view, unit) = (turn.view, turn.unit);
        let (speed, range) =
            (view.speed_left(unit), if view.check_mobile(unit).is_ok() { view.range_left(unit) } else { 0 });
        let (rating, mission, foes) = (dossier.ratings[unit.index()], Mission::default(), ArrayVec::new());
        Self { turn, view, unit, dials, dossier, rating, mission, foes, caution: 0.0, speed, range }
    }

    pub(super) fn look(&mut self) {
        let (view, unit) = (self.view, self.unit);
        self.mission = self.read_mission();
        let fade = if self.mission.is_patient { 1.0 } else { (1.0 - view.quiet_rounds() as f32 / PATIENCE).max(0.0) };
        self.caution = CAUTION * self.dials.caution * fade * self.mission.caution;

        let own = self.range + self.longest_reach();
        let mut near = Least::<UnitId, { Survey::MOST_FOES }>::new();
        let choices = &mut *self.turn.choices;
        foes_within(view, unit, view.cell(unit), own.max(self.range + self.dossier.longest_threat), |foe, gap| {
            if gap <= own || gap < self.range + view.form(foe).speed + view.held(foe).weapon.reach {
                near.offer(u64::from(gap) << 32 | u64::from(choices.number()), foe);
            }
        });
        // Foes are often alike, and then so are their attacks.
        let mut last: Option<(Strike, u32, Prospect, f32)> = None;
        for &(rank, foe) in &near.0 {
            let (strike, blows) =
                (view.strike(&view.attempt(foe, unit, Manner::Normal), &mut ()), self.times(foe, unit) as u32);
            let known = last.filter(|(known, times, ..)| *known == strike && *times == blows).unwrap_or_else(|| {
                let theirs = self.peril(&strike, foe);
                (strike, blows, theirs, self.dossier.reckoner.expect(&theirs))
            });
            last = Some(known);
            self.foes.push(self.size_up(foe, (rank >> 32) as u32, own, known.2, known.3));
        }
    }

    /// Of any weapon or ability that it has.
    fn longest_reach(&self) -> u32 {
        let (view, form) = (self.view, self.view.form(self.unit));
        if !view.is_intricate() {
            return view.held(self.unit).weapon.reach;
        }
        let modes = view.kit(self.unit).arms.iter().flat_map(|arm| &view.lore().weapons[arm.weapon.index()].modes);
        let abilities = form.abilities.iter().map(|ability| &view.lore().abilities[ability.index()]);
        let powers = abilities.chain(view.kit(self.unit).belt.iter().map(|item| &view.lore().items[item.index()]));
        let ranges = powers.map(|power| power.range.map_or(u32::MAX / 4, |range| range + power.area));
        modes.map(|mode| mode.weapon.reach).chain(ranges).max().unwrap_or(1)
    }

    #[inline]
    fn size_up(&self, foe: UnitId, gap: u32, within: u32, theirs: Prospect, loss: f32) -> Foe<'a> {
        let (view, unit, weapon) = (self.view, self.unit, &self.view.held(foe).weapon);
        // Of those whom it cannot reach in this turn, only the nearest is worth a thought.
        let attempt = || Attempt { facing: None, ..view.attempt(unit, foe, Manner::Normal) };
        let mine = if gap <= within || self.foes.is_empty() {
            self.prospect(&view.strike(&attempt(), &mut ()), foe)
        } else {
            self.foes[0].mine
        };
        let is_idle = view.poise(foe).exhausted || view.energy(foe) < weapon.energy || view.is_banned(foe, Ban::Turn);
        let alertness =
            if view.is_intricate() && view.bearing(foe).unaware { 0.3 } else { f32::from(u8::from(!is_idle)) };
        let walk = view.energy(foe).less(weapon.energy).0.checked_div(view.rules().move_energy.0).unwrap_or(u32::MAX);
        let stride = if view.check_mobile(foe).is_ok() { view.speed(foe).saturating_sub(1).min(walk) } else { 0 };
        let body = view.body(foe);
        let pull = |ally: UnitId| match view.board().gap(body, view.body(ally)) {
            gap if gap <= weapon.reach => 1.0,
            gap => {
                if gap <= weapon.reach + stride {
                    Self::FAR_PULL
                } else {
                    0.0
                }
            }
        };
        let allies = view.allies(unit);
        let rivals = match allies.len() {
            ..=16 => allies.iter().filter(|&&ally| ally != unit).map(|&ally| pull(ally)).sum(),
            _ => {
                1.0 + view
                    .neighbours(body)
                    .filter(|&other| other != unit && view.alliance(other) == view.alliance(unit))
                    .count() as f32
            }
        };
        Foe {
            gain: self.dossier.reckoner.expect(&mine),
            danger: alertness * loss,
            atlas: view.form(foe).ways.atlas(weapon.reach),
            is_ranged: weapon.is_ranged(),
            height: view.board().height_of(body),
            unit: foe,
            body,
            gap,
            mine,
            theirs,
            stride,
            rivals,
        }
    }

    /// The pull on a foe of a unit that it must walk to, where one within its reach has 1.
    const FAR_PULL: f32 = 0.35;

    /// What putting a unit out would gain: negative for one of its own.
    #[inline]
    pub(super) fn stake(&self, unit: UnitId) -> f32 {
        let worth = self.dossier.ratings[unit.index()].worth;
        let worth = if self.dossier.aims.is_empty() { worth } else { self.prize(unit, worth) };
        if self.view.alliance(unit) == self.view.alliance(self.unit) {
            -LOYALTY * worth
        } else {
            self.dials.aggression * worth
        }
    }

    #[inline]
    pub(super) fn is_crowd(&self, unit: UnitId) -> bool {
        self.view.form(unit).is_swarm() || self.view.form(unit).formation.is_some()
    }

    /// How many times a blow of `attacker` counts on `target`.
    #[inline]
    fn times(&self, attacker: UnitId, target: UnitId) -> f32 {
        (self.view.blows(attacker) * self.view.weight(attacker, target)) as f32
    }

    #[inline]
    pub(super) fn gain_of(&self, strike: &Strike, target: UnitId) -> f32 {
        self.dossier.reckoner.expect(&self.prospect(strike, target))
    }

    /// This unit's attack, measured by what it would gain.
    #[inline]
    pub(super) fn prospect(&self, strike: &Strike, target: UnitId) -> Prospect {
        Prospect::progress(strike, self.view.vitals(target), self.is_crowd(target))
            .scaled(self.times(self.unit, target), self.stake(target))
    }

    /// A foe's attack, measured by what it would cost.
    #[inline]
    fn peril(&self, strike: &Strike, foe: UnitId) -> Prospect {
        let vitals = self.view.vitals(self.unit);
        // The wounded have less to lose, which keeps them from hiding while their friends fall.
        let worth = self.rating.worth * vitals.health.share_left() as f32;
        Prospect::progress(strike, vitals, self.is_crowd(self.unit)).scaled(self.times(foe, self.unit), worth)
    }

    /// What a foe's attack would cost with so much more Defence.
    #[inline]
    pub(super) fn loss_to(&self, foe: &Foe, defence: Tenths) -> f32 {
        self.dossier.reckoner.shifted(&foe.theirs, -defence, Tenths::ZERO)
    }

    /// The share of the way to breaking an object that a normal attack goes.
    pub(super) fn breaks(&self, object: UnitId) -> f32 {
        let strike = self.view.strike(&self.view.attempt(self.unit, object, Manner::Normal), &mut ());
        self.dossier.reckoner.expect(&Prospect::progress(&strike, self.view.vitals(object), false))
    }

    /// The chance that a foe attacks this unit at `body`, in its next turn.
    #[inline(always)]
    pub(super) fn attention(&self, foe: &Foe, body: Body) -> f32 {
        if self.view.board().gap(foe.body, body) > foe.stride + foe.atlas.reach() {
            return 0.0;
        }
        let pull = match body.least(|cell| foe.atlas.estimate(foe.body.anchor, cell, self.view.board())) {
            0 => 1.0,
            walk if walk <= foe.stride => Self::FAR_PULL,
            _ => return 0.0,
        };
        pull / (pull + foe.rivals)
    }

    /// What ending the turn at a place risks.
    #[inline]
    pub(super) fn risk(&self, cell: Cell) -> f32 {
        let (view, board, body) = (self.view, self.view.board(), self.view.body_at(self.unit, cell));
        let (mut close, mut attackers, mut shots) = (0.0, 0.0, 0.0);
        for foe in &self.foes {
            let attention = self.attention(foe, body);
            if attention == 0.0 {
                continue;
            }
            let danger = foe.danger * attention * if foe.height > board.height_of(body) { 1.12 } else { 1.0 };
            if foe.is_ranged {
                let cover = if danger > 0.0 && self.dossier.has_cover {
                    board.cover_between(foe.body, body, &view.ground.obstacles)
                } else {
                    None
                };
                shots += danger * self.shelter(cell, cover, 0.7);
            } else {
                (close, attackers) = (close + danger, attackers + attention);
            }
        }
        if attackers > 1.0 {
            // Only so many can come at a hex, and those who do from several sides find its back.
            let is_open = |cell| {
                board.tile(cell).walk_cost.is_some()
                    && view.holder(cell).is_none_or(|other| other == self.unit || view.is_hostile(self.unit, other))
            };
            let open = (0..6).filter(|&direction| is_open(board.neighbour(cell, direction))).count() as f32;
            close *=
                if view.has(Module::Facing) { 1.0 + 0.04 * open } else { 1.0 } * (open.max(1.0) / attackers).min(1.0);
        }
        // Whoever must close with a shooter gains little by keeping away from it.
        let shots = shots * if view.held(self.unit).weapon.is_ranged() { 1.0 } else { 0.3 };
        self.caution * (close * self.shelter(cell, None, 0.87) + shots)
    }

    /// What is left of a danger under cover, where each step of it leaves `step`.
    #[inline]
    fn shelter(&self, cell: Cell, between: Option<crate::rules::Cover>, step: f32) -> f32 {
        let cover = self.view.board().tile(cell).cover.max(self.view.ground.obstacles.cover(cell)).max(between);
        cover.map_or(1.0, |cover| [step, step * step, step * step * step * step][cover as usize])
    }

    /// What spending energy costs: next to nothing while there is plenty, and a share of a turn of rest
    /// as it runs out.
    #[inline]
    pub(super) fn price(&self, spent: Energy) -> f32 {
        self.worth_of(self.view.energy(self.unit), spent)
    }

    /// What the last `spent` of `has` energy is worth.
    #[inline]
    pub(super) fn worth_of(&self, has: Energy, spent: Energy) -> f32 {
        let full = self.view.full_energy(self.unit).0 as f32;
        let scarcity = 1.0 - (has.0 as f32 - spent.0 as f32 / 2.0).max(0.0) / full;
        self.rating.turn * spent.0 as f32 * (0.04 + 0.7 * scarcity * scarcity) / self.view.rules().rest.0.max(2) as f32
    }

    /// A speck of chance, so that no tie falls to the order of a file or to a compass direction.
    #[inline]
    pub(super) fn speck(&mut self) -> f32 {
        self.turn.choices.number() as f32 * (1e-5 / u32::MAX as f32)
    }
}
