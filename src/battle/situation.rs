//! The situation of an attack, from the board: the lines of the place that it is made from, and those of
//! the state that its two parties are in.

use super::{AttackParams, BattleView};
use crate::map::Movement;
use crate::rules::{FacingArc, Grip, ModifierSum, Module, Situation, Stance, Tenths};

impl BattleView<'_> {
    #[inline(always)]
    pub(crate) fn situation(&self, params: &AttackParams) -> Situation {
        self.state(params, self.place(params))
    }

    /// What the place of an attack, and the way there, add to its attack roll.
    #[inline(always)]
    pub(crate) fn position_modifier(&self, params: &AttackParams) -> Tenths {
        // No command can give a place of a plain scenario more lines.
        if self.scenario.intricate { self.intricate_vantage(&{ *params }) } else { self.net(&self.plain_place(params)) }
    }

    #[inline(never)]
    fn intricate_vantage(&self, params: &AttackParams) -> Tenths {
        self.net(&self.place(params))
    }

    #[inline(always)]
    fn net(&self, situation: &Situation) -> Tenths {
        let mut sums = ModifierSum::default();
        situation.enter(&self.rules().lines, &mut sums);
        sums.totals().attack
    }

    /// All of [`Self::place`] that a plain battle can have.
    #[inline(always)]
    pub(super) fn plain_place(&self, params: &AttackParams) -> Situation {
        let (board, body, target) =
            (self.board(), self.body_at(params.attacker, params.from), self.body(params.target));
        Situation {
            higher_ground: board.height_of(body) > board.height_of(target),
            cover: board.cover_of(target),
            ..Situation::default()
        }
    }

    /// All of [`Self::state`] that a plain battle can have.
    #[inline(always)]
    pub(super) fn plain_state(&self, params: &AttackParams, place: Situation) -> Situation {
        Situation { off_balance: self.stamina(params.attacker).off_balance > 0, ..place }
    }

    #[inline(always)]
    fn place(&self, params: &AttackParams) -> Situation {
        let AttackParams { attacker, target, from, .. } = *params;
        let (board, rules, mode) = (self.board(), &self.rules().lines, self.mode(params.hand));
        let (body, other, land) = (self.body_at(attacker, from), self.body(target), self.plain_place(params));
        let (ranged, is_creature) = (mode.weapon.is_ranged(), self.variant(target).object.is_none());
        let lobbed = mode.lobbed && !self.sees(attacker, from, other);
        let shelter = other.least(|cell| self.spatial.obstacles.cover(cell)).max(land.cover).filter(|_| is_creature);
        let between = if ranged && !lobbed { board.cover_between(body, other, &self.spatial.obstacles) } else { None };
        let faces = self.has(Module::Facing) && !ranged;
        let missing = || self.cost(params).less(params.energy).0 as i32;
        Situation {
            ranged,
            cover: shelter.max(between),
            quarters: body.least(|cell| std::cmp::Reverse(board.tile(cell).quarters)).0,
            engaged: ranged && self.is_engaged(attacker, from),
            striking: if faces && is_creature {
                board.facing_arc(other, self.combat_state(target).facing, body)
            } else {
                FacingArc::Front
            },
            striking_toward: params
                .facing
                .filter(|_| faces)
                .map_or(FacingArc::Front, |way| board.facing_arc(body, way, other)),
            sniper: ranged && !board.is_within(body, other, mode.bands.shooting),
            lobbed,
            haste: self.line(Module::Haste, || rules.haste.times(missing())),
            pace: self.line(Module::Pace, || rules.pace_at(params.moved, self.speed(attacker))),
            fatigue: self.line(Module::Fatigue, || rules.fatigue_at(params.energy.0, self.full_energy(attacker).0)),
            talents: self.variant(attacker).talents,
            ..land
        }
    }

    #[inline(always)]
    pub(super) fn state(&self, params: &AttackParams, place: Situation) -> Situation {
        let AttackParams { attacker, target, .. } = *params;
        let (variant, other, weapon) = (self.variant(attacker), self.variant(target), &self.mode(params.hand).weapon);
        let ranged = weapon.is_ranged();
        let parry = |unit| {
            self.combat_state(unit).parry.filter(|_| !ranged).map(|(foe, points)| (foe, Tenths::points(points.into())))
        };
        let mut status_kinds = self.status_kinds(target);
        status_kinds.surprised |= self.is_hidden_from(attacker, self.alliance(target));
        Situation {
            ranged,
            prone: self.status_kinds(attacker).prone,
            target: status_kinds,
            target_flying: other.object.is_none() && other.movement == Movement::Fly && !status_kinds.prone,
            off_hand: params.off_hand,
            two_handed: weapon.grip == Grip::TwoHands && variant.formation.is_none(),
            partial_dodge: self.stamina(attacker).stance == Some(Stance::PartialDodge),
            spread: params.spread,
            called_shot: params.spot.is_some(),
            size_lead: if self.has(Module::Size) { variant.size - other.size } else { 0 },
            injury: self.line(Module::Injury, || self.rules().lines.injury_at(self.health(attacker).share_left())),
            parrying: parry(attacker).map_or(Tenths::ZERO, |(_, points)| points),
            parry: parry(target).filter(|(foe, _)| *foe == attacker).map_or(Tenths::ZERO, |(_, points)| points),
            talents: variant.talents,
            ..self.plain_state(params, place)
        }
    }

    #[inline(always)]
    fn line(&self, module: Module, line: impl FnOnce() -> Tenths) -> Tenths {
        if self.has(module) { line() } else { Tenths::ZERO }
    }
}
