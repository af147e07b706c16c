//! The situation of an attack, from the board: the lines of the place that it is made from, and those of
//! the state that its two parties are in.

use super::{Attempt, View};
use crate::board::Movement;
use crate::rules::{Aspect, Grip, Module, Situation, Stance, Sums, Tenths};

impl View<'_> {
    #[inline(always)]
    pub(crate) fn situation(&self, attempt: &Attempt) -> Situation {
        self.state(attempt, self.place(attempt))
    }

    /// What the place of an attack, and the way there, add to its attack roll.
    #[inline(always)]
    pub(crate) fn vantage(&self, attempt: &Attempt) -> Tenths {
        // No command can give a place of a plain stage more lines.
        if self.stage.intricate { self.intricate_vantage(&{ *attempt }) } else { self.net(&self.plain_place(attempt)) }
    }

    #[inline(never)]
    fn intricate_vantage(&self, attempt: &Attempt) -> Tenths {
        self.net(&self.place(attempt))
    }

    #[inline(always)]
    fn net(&self, situation: &Situation) -> Tenths {
        let mut sums = Sums::default();
        situation.enter(&self.rules().lines, &mut sums);
        sums.nets().attack
    }

    /// All of [`Self::place`] that a plain battle can have.
    #[inline(always)]
    pub(super) fn plain_place(&self, attempt: &Attempt) -> Situation {
        let (board, body, target) =
            (self.board(), self.body_at(attempt.attacker, attempt.from), self.body(attempt.target));
        Situation {
            higher_ground: board.height_of(body) > board.height_of(target),
            cover: board.cover_of(target),
            ..Situation::default()
        }
    }

    /// All of [`Self::state`] that a plain battle can have.
    #[inline(always)]
    pub(super) fn plain_state(&self, attempt: &Attempt, place: Situation) -> Situation {
        Situation { off_balance: self.poise(attempt.attacker).off_balance > 0, ..place }
    }

    #[inline(always)]
    fn place(&self, attempt: &Attempt) -> Situation {
        let Attempt { attacker, target, from, .. } = *attempt;
        let (board, rules, mode) = (self.board(), &self.rules().lines, self.mode(attempt.hand));
        let (body, other, land) = (self.body_at(attacker, from), self.body(target), self.plain_place(attempt));
        let (ranged, is_creature) = (mode.weapon.is_ranged(), self.form(target).object.is_none());
        let lobbed = mode.lobbed && !self.sees(attacker, from, other);
        let shelter = other.least(|cell| self.ground.obstacles.cover(cell)).max(land.cover).filter(|_| is_creature);
        let between = if ranged && !lobbed { board.cover_between(body, other, &self.ground.obstacles) } else { None };
        let faces = self.has(Module::Facing) && !ranged;
        let missing = || self.cost(attempt).less(attempt.energy).0 as i32;
        Situation {
            ranged,
            cover: shelter.max(between),
            quarters: body.least(|cell| std::cmp::Reverse(board.tile(cell).quarters)).0,
            engaged: ranged && self.is_engaged(attacker, from),
            striking: if faces && is_creature {
                board.aspect(other, self.bearing(target).facing, body)
            } else {
                Aspect::Front
            },
            striking_toward: attempt
                .facing
                .filter(|_| faces)
                .map_or(Aspect::Front, |way| board.aspect(body, way, other)),
            sniper: ranged && !board.is_within(body, other, mode.bands.shooting),
            lobbed,
            haste: self.line(Module::Haste, || rules.haste.times(missing())),
            pace: self.line(Module::Pace, || rules.pace_at(attempt.moved, self.speed(attacker))),
            fatigue: self.line(Module::Fatigue, || rules.fatigue_at(attempt.energy.0, self.full_energy(attacker).0)),
            talents: self.form(attacker).talents,
            ..land
        }
    }

    #[inline(always)]
    pub(super) fn state(&self, attempt: &Attempt, place: Situation) -> Situation {
        let Attempt { attacker, target, .. } = *attempt;
        let (form, other, weapon) = (self.form(attacker), self.form(target), &self.mode(attempt.hand).weapon);
        let ranged = weapon.is_ranged();
        let parry = |unit| {
            self.bearing(unit).parry.filter(|_| !ranged).map(|(foe, points)| (foe, Tenths::points(points.into())))
        };
        let mut plights = self.plights(target);
        plights.surprised |= self.is_hidden_from(attacker, self.alliance(target));
        Situation {
            ranged,
            prone: self.plights(attacker).prone,
            target: plights,
            target_flying: other.object.is_none() && other.movement == Movement::Fly && !plights.prone,
            off_hand: attempt.off_hand,
            two_handed: weapon.grip == Grip::TwoHands && form.formation.is_none(),
            partial_dodge: self.poise(attacker).stance == Some(Stance::PartialDodge),
            spread: attempt.spread,
            called_shot: attempt.spot.is_some(),
            size_lead: if self.has(Module::Size) { form.size - other.size } else { 0 },
            injury: self.line(Module::Injury, || self.rules().lines.injury_at(self.health(attacker).share_left())),
            parrying: parry(attacker).map_or(Tenths::ZERO, |(_, points)| points),
            parry: parry(target).filter(|(foe, _)| *foe == attacker).map_or(Tenths::ZERO, |(_, points)| points),
            talents: form.talents,
            ..self.plain_state(attempt, place)
        }
    }

    #[inline(always)]
    fn line(&self, module: Module, line: impl FnOnce() -> Tenths) -> Tenths {
        if self.has(module) { line() } else { Tenths::ZERO }
    }
}
