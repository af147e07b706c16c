//! The situation of an attack, from the board: the lines of the place that it is made from, and those of
//! the state that its two parties are in.

use super::attack::AttackParams;
use super::view::BattleView;
use crate::battle::event::Manner;
use crate::map::Movement;
use crate::rules::{FacingArc, Grip, ModifierSum, Module, Situation, Stance, Tenths};
use crate::scenario::{Features, UnitId};

impl BattleView<'_> {
    #[inline(always)]
    pub(crate) fn situation(&self, params: &AttackParams, features: Features) -> Situation {
        self.state_lines(params, self.place_lines(params, features), features)
    }

    /// What the place of an attack, and the way there, add to its attack roll.
    #[inline(always)]
    pub(crate) fn position_modifier(&self, params: &AttackParams) -> Tenths {
        (self.scenario.features | self.variant(params.attacker).features).only(Features::PLACE).specialise(
            #[inline(always)]
            |features| {
                let mut sum = ModifierSum::default();
                self.place_lines(params, features).enter(&self.rules().lines, &mut sum);
                sum.totals().attack
            },
        )
    }

    /// The lines that depend on where the attacker stands, and on how it got there.
    #[inline(always)]
    fn place_lines(&self, params: &AttackParams, features: Features) -> Situation {
        let AttackParams { attacker, target, from, .. } = *params;
        let (board, mode, obstacles) = (self.board(), self.mode(params.hand), &self.spatial.obstacles);
        let (body, other) = (self.body_at(attacker, from), self.body(target));
        let mut lines = Situation {
            higher_ground: board.height_of(body) > board.height_of(other),
            cover: board.cover_of(other),
            ..Situation::default()
        };
        let is_creature = || self.variant(target).object.is_none();
        if features.has(Features::OBJECTS) {
            lines.cover = other.least(|cell| obstacles.cover(cell)).max(lines.cover).filter(|_| is_creature());
        }
        if features.has(Features::QUARTERS) {
            lines.quarters = body.least(|cell| std::cmp::Reverse(board.tile(cell).quarters)).0;
        }
        if features.has(Features::WEAPON) {
            lines.lobbed = mode.lobbed && !self.sees(attacker, from, other);
            if mode.weapon.is_ranged() {
                let between = if lines.lobbed { None } else { board.cover_between(body, other, obstacles) };
                (lines.ranged, lines.cover) = (true, lines.cover.max(between));
                lines.engaged = self.is_engaged(attacker, from);
                lines.sniper = !board.is_within(body, other, mode.bands.shooting);
            }
        }
        if features.has(Features::MODULES) {
            if self.has(Module::Facing) && !lines.ranged {
                if is_creature() {
                    lines.striking = board.facing_arc(other, self.combat_state(target).facing, body);
                }
                lines.striking_toward =
                    params.facing.map_or(FacingArc::Front, |way| board.facing_arc(body, way, other));
            }
            let (rules, missing) = (&self.rules().lines, || self.cost(params).less(params.energy).0 as i32);
            lines.haste = self.line(Module::Haste, || rules.haste.times(missing()));
            lines.pace = self.line(Module::Pace, || rules.pace_at(params.moved, self.speed(attacker)));
            lines.fatigue =
                self.line(Module::Fatigue, || rules.fatigue_at(params.energy.0, self.full_energy(attacker).0));
        }
        if features.has(Features::BODY) {
            lines.talents = self.variant(attacker).talents;
        }
        lines
    }

    /// Adds the lines that depend on the state of the two parties.
    #[inline(always)]
    pub(super) fn state_lines(&self, params: &AttackParams, mut lines: Situation, features: Features) -> Situation {
        let AttackParams { attacker, target, .. } = *params;
        let (variant, other, weapon) = (self.variant(attacker), self.variant(target), &self.mode(params.hand).weapon);
        lines.off_balance = self.stamina(attacker).off_balance > 0;
        lines.partial_dodge = self.stamina(attacker).stance == Some(Stance::PartialDodge);
        if features.has(Features::WEAPON | Features::GEAR) {
            lines.ranged = weapon.is_ranged();
            lines.two_handed = weapon.grip == Grip::TwoHands && variant.formation.is_none();
            (lines.off_hand, lines.spread, lines.called_shot) = (params.off_hand, params.spread, params.spot.is_some());
        }
        if !lines.ranged {
            let points = |(_, points): (UnitId, u8)| Tenths::points(points.into());
            lines.parrying = self.combat_state(attacker).parry.map_or(Tenths::ZERO, points);
            lines.parry =
                self.combat_state(target).parry.filter(|(foe, _)| *foe == attacker).map_or(Tenths::ZERO, points);
        }
        if features.has(Features::STATUSES) {
            (lines.prone, lines.target) = (self.status_kinds(attacker).prone, self.status_kinds(target));
        }
        if features.has(Features::HIDING) {
            lines.target.surprised |= self.is_hidden_from(attacker, self.alliance(target));
        }
        if features.has(Features::BODY) {
            lines.target_flying = other.object.is_none() && other.movement == Movement::Fly && !lines.target.prone;
            lines.talents = variant.talents;
        }
        if features.has(Features::MODULES) {
            lines.overwatch = params.manner == Manner::Overwatch;
            lines.size_lead = if self.has(Module::Size) { variant.size - other.size } else { 0 };
            lines.injury =
                self.line(Module::Injury, || self.rules().lines.injury_at(self.health(attacker).share_left()));
        }
        lines
    }

    #[inline(always)]
    fn line(&self, module: Module, line: impl FnOnce() -> Tenths) -> Tenths {
        if self.has(module) { line() } else { Tenths::ZERO }
    }
}
