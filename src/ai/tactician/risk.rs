//! What a place adds to the damage that the side takes. A foe attacks someone in any case if it can, so what counts is
//! how much worse it is that it attacks this unit; and for a foe who had nobody to attack, the fight that follows.

use super::assessment::Assessment;
use super::foe::{Foe, Four};
use crate::ai::lanes::{Lane, Lanes, by_lane, each_set};
use crate::map::Cell;
use crate::rules::{Module, Tenths};
use crate::scenario::{AllianceId, Weight};

/// What a unit risks at a place.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Risk {
    /// If it strikes from there.
    pub acting: f32,
    /// If it does not, and so gives the enemy the first blow.
    pub waiting: f32,
    /// The part of `waiting` that is blows, which a stance could soften.
    pub blows: f32,
}

impl Risk {
    #[inline(always)]
    pub(super) fn plus(self, more: f32) -> Self {
        Self { acting: self.acting + more, waiting: self.waiting + more, ..self }
    }
}

impl Assessment<'_, '_> {
    #[inline]
    pub(super) fn risk(&self, cell: Cell) -> Risk {
        let (view, weights, zero) = (self.view, self.weights, Lanes::ZERO);
        // The blows of foes who have other targets, and of those who have none; and all shots.
        let (mut contested, mut opened, mut shots, mut attackers, mut screen) = (zero, zero, zero, zero, 0.0);
        // This unit's share of the second kind, and how much more of the first a stance would work on.
        let (mut own_share, mut more) = (zero, zero);
        for four @ Four { first, lanes, .. } in &self.fours {
            let threats = self.threats(four, cell);
            let attention = lanes.attention(lanes.appeal * threats.pull);
            let added = attention * (lanes.danger * threats.force - lanes.relieved);
            let (is_close, has_rivals) = (!lanes.is_ranged, lanes.rivalry.simd_gt(zero));
            more += attention * (lanes.relieved - lanes.spared);
            shots += lanes.is_ranged & added;
            attackers += is_close & attention;
            contested += is_close & has_rivals & added;
            opened += is_close & !has_rivals & added;
            own_share += is_close & !has_rivals & (added * lanes.share);
            for lane in each_set(threats.are_made() & lanes.screening.simd_gt(zero)) {
                let Foe { body, prey, .. } = &self.foes[first + lane];
                let is_in_the_way = self.is_between(body.anchor, cell, prey.0);
                screen += lanes.screening.get(lane) * f32::from(is_in_the_way);
            }
        }
        let sums = Lanes::transpose([contested, opened, shots, attackers]);
        let [mut contested, mut opened, shots, attackers] = ((sums[0] + sums[1]) + (sums[2] + sums[3])).to_array();
        let own_share = own_share.total() / (opened + 1e-6);
        let own_share = own_share * (1.0 + weights.of(Weight::Outnumbered) * (attackers * own_share - 1.0).max(0.0));
        if attackers > 1.5 || (attackers > 1.0 && view.has(Module::Facing)) {
            let crowding = self.crowding(cell, attackers);
            (contested, opened) = (contested * crowding, opened * crowding);
        }
        // Whoever must close with a shooter gains little by keeping away from it.
        let shots = shots
            * if self.mode.weapon.is_ranged() || self.mission.is_patient { 1.0 } else { weights.of(Weight::Shots) };
        let (lag, opened) = (self.lag(cell), self.caution * opened * self.posture.restraint);
        let blows = self.caution * weights.of(Weight::Risk) * (contested + shots);
        let alone = lag
            * (weights.of(Weight::Isolation) * opened
                + weights.of(Weight::Cohesion) * self.rating.turn * self.patience * self.posture.restraint);
        let screen = screen * weights.of(Weight::Screen) * if view.has(Module::ZoneOfControl) { 4.0 } else { 1.0 };
        let common = blows + alone - screen + self.ground_risk(cell);
        let first_strike = weights.of(Weight::FirstStrike) * opened;
        Risk {
            acting: common + weights.of(Weight::Opening) * opened * own_share,
            waiting: common + first_strike,
            blows: (blows
                + if cell == self.body.anchor { self.caution * weights.of(Weight::Risk) * more.total() } else { 0.0 })
            .max(0.0)
                + first_strike,
        }
    }

    /// Only so many can come at a hex, and those who do from several sides find its back.
    #[inline(never)]
    fn crowding(&self, cell: Cell, attackers: f32) -> f32 {
        let (view, board) = (self.view, self.view.board());
        let is_on_open_ground = |unit| board.tile(view.cell(unit)).walk_cost.is_some();
        let (alliance, mut open) = (view.alliance(self.unit), i32::from(self.analysis.exits(cell)));
        for other in view.held_around(cell) {
            open -= i32::from(
                other != self.unit
                    && [alliance, AllianceId::NONE].contains(&view.alliance(other))
                    && is_on_open_ground(other),
            );
        }
        let open = open as f32;
        (open.max(1.0) / attackers).min(1.0) * if view.has(Module::Facing) { 1.0 + 0.04 * open } else { 1.0 }
    }

    /// The damage that the foes would add at a place, and that again with so much more Defence or Evasion against each.
    pub(super) fn damage_with(&self, cell: Cell, bonus: impl Fn(&Foe) -> Tenths) -> [f32; 2] {
        let mut damage = [0.0; 2];
        for four @ Four { first, lanes, .. } in &self.fours {
            let foes = &self.foes[*first..];
            let threats = self.threats(four, cell);
            let left = lanes.share_left_by(by_lane(foes, Tenths::ZERO, &bonus), &self.analysis.odds);
            for (sum, share) in damage.iter_mut().zip([Lanes::ONE, left]) {
                let attention = lanes.attention(lanes.appeal * threats.pull * share);
                *sum += (attention * (lanes.danger * threats.force * share - lanes.spared)).total();
            }
        }
        damage
    }

    /// What it is worth to take `saved` off the damage that the foes would add. A side wins by the ratio of the damage
    /// that it deals to the damage that it takes, so a unit that fights alone gains nothing by only slowing both down.
    #[inline]
    pub(super) fn worth_of_saving(&self, saved: f32) -> f32 {
        let (share, alone) = (if self.mission.is_patient { 0.0 } else { self.posture.share }, self.odds_alone.min(2.0));
        saved * (share * alone * self.patience + (1.0 - share) * self.caution * self.weights.of(Weight::Stance))
    }
}
