//! What a place adds to the damage that the side takes. A foe attacks someone in any case if it can, so what counts is
//! how much worse it is that it attacks this unit; and for a foe who had nobody to attack, the fight that follows.

use super::assessment::{Assessment, Foe};
use crate::map::{Body, Cell, Movement};
use crate::rules::{Cover, Module, Tenths};
use crate::scenario::Weight;

/// What is left of a danger for each step of cover, in melee and at range.
const MELEE_COVER: f32 = 0.87;
const RANGED_COVER: f32 = 0.7;
/// How many times greater a danger is from higher ground.
const FROM_ABOVE: f32 = 1.12;
/// What is left of a foe's appeal when an ally's zone of control lies in its way.
const SCREENED: f32 = 0.3;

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

/// One foe's attack on the unit at some place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Threat {
    /// How many times its usual damage it would deal.
    pub force: f32,
    /// How many times its usual appeal the attack has.
    pub pull: f32,
}

impl Foe<'_> {
    /// The chance that it picks an attack of this appeal over its others.
    #[inline(always)]
    pub(super) fn attention(&self, appeal: f32) -> f32 {
        appeal * appeal / (appeal * appeal + self.rivalry + 1e-9)
    }
}

impl Assessment<'_, '_> {
    /// None if the foe cannot attack the unit there in its next turn.
    #[inline(always)]
    pub(super) fn threat(&self, foe: &Foe, cell: Cell) -> Option<Threat> {
        let board = self.view.board();
        // A big body is taken for a disc.
        let walk = foe.tables.estimate(foe.body.anchor, cell, board).saturating_sub(self.body.extent());
        if walk > foe.stride || foe.danger <= 0.0 || (walk > 0 && !self.plugs.is_empty() && self.is_barred(foe, cell)) {
            return None;
        }
        let mut force = 1.0;
        if self.analysis.has_heights && foe.height > board.height_of(self.body.moved_to(cell)) {
            force = FROM_ABOVE;
        }
        if self.analysis.has_cover {
            force *= if foe.is_ranged { self.exposure(cell, foe) } else { self.shelter(cell, None, MELEE_COVER) };
        }
        if walk > 1 && self.view.has(Module::ZoneOfControl) && self.is_screened(foe, cell) {
            force *= SCREENED;
        }
        Some(Threat { force, pull: force * if walk > 0 { self.weights.of(Weight::Walk) } else { 1.0 } })
    }

    #[inline]
    pub(super) fn risk(&self, cell: Cell) -> Risk {
        let (view, weights) = (self.view, self.weights);
        // The blows of foes who have other targets, and of those who have none; and all shots.
        let (mut contested, mut opened, mut shots, mut attackers, mut screen) = (0.0, 0.0, 0.0, 0.0, 0.0);
        // This unit's share of the second kind, and how much more of the first a stance would work on.
        let (mut own_share, mut more) = (0.0, 0.0);
        for foe in &self.foes {
            let Some(threat) = self.threat(foe, cell) else { continue };
            let attention = foe.attention(foe.appeal * threat.pull);
            let added = attention * (foe.danger * threat.force - foe.relieved);
            more += attention * (foe.relieved - foe.spared);
            if foe.is_ranged {
                shots += added;
                continue;
            }
            attackers += attention;
            own_share += if foe.rivalry > 0.0 { 0.0 } else { added * foe.share };
            *if foe.rivalry > 0.0 { &mut contested } else { &mut opened } += added;
            if foe.prey.1 > foe.danger && view.board().distance(foe.body.anchor, foe.prey.0) > 1 + foe.tables.reach() {
                screen +=
                    (foe.prey.1 - foe.danger) * f32::from(u8::from(self.is_between(foe.body.anchor, cell, foe.prey.0)));
            }
        }
        let own_share = own_share / (opened + 1e-6);
        let own_share = own_share * (1.0 + weights.of(Weight::Outnumbered) * (attackers * own_share - 1.0).max(0.0));
        if attackers > 1.5 || (attackers > 1.0 && view.has(Module::Facing)) {
            let crowding = self.crowding(cell, attackers);
            (contested, opened) = (contested * crowding, opened * crowding);
        }
        // Whoever must close with a shooter gains little by keeping away from it.
        let shots = shots
            * if self.mode.weapon.is_ranged() || self.mission.is_patient { 1.0 } else { weights.of(Weight::Shots) };
        let (lag, opened) =
            (if self.allies.is_empty() { 0.0 } else { self.lag(cell) }, self.caution * opened / self.posture.rush);
        let blows = self.caution * weights.of(Weight::Risk) * (contested + shots);
        let alone = lag
            * (weights.of(Weight::Isolation) * opened
                + weights.of(Weight::Cohesion) * self.rating.turn * self.patience / self.posture.rush);
        let screen = screen * weights.of(Weight::Screen) * if view.has(Module::ZoneOfControl) { 4.0 } else { 1.0 };
        let common = blows + alone - screen + self.ground_risk(cell);
        let first_strike = weights.of(Weight::FirstStrike) * opened;
        Risk {
            acting: common + weights.of(Weight::Opening) * opened * own_share,
            waiting: common + first_strike,
            blows: (blows
                + if cell == self.body.anchor { self.caution * weights.of(Weight::Risk) * more } else { 0.0 })
            .max(0.0)
                + first_strike,
        }
    }

    /// Whether a hex lies on a shortest way between two others, or next to one.
    #[inline(always)]
    fn is_between(&self, from: Cell, cell: Cell, to: Cell) -> bool {
        let board = self.view.board();
        let (first, second) = (board.distance(from, cell), board.distance(cell, to));
        first + second <= board.distance(from, to) + u32::from(self.view.has(Module::ZoneOfControl)) && second > 1
    }

    /// Whether a foe's way to a place leads through a passage in which someone stands.
    #[inline(never)]
    fn is_barred(&self, foe: &Foe, cell: Cell) -> bool {
        let (variant, board, from) = (self.view.variant(foe.unit), self.view.board(), foe.body.anchor);
        let way = |from, to| variant.nav.tables(0).estimate(from, to, board);
        let bars = |&plug: &Cell| plug != from && way(from, plug).saturating_add(way(plug, cell)) <= way(from, cell);
        variant.movement == Movement::Walk && !foe.is_ranged && self.plugs.iter().any(bars)
    }

    /// Whether an ally stands in a foe's way to a place.
    #[inline(never)]
    fn is_screened(&self, foe: &Foe, cell: Cell) -> bool {
        self.allies.iter().any(|ally| self.is_between(foe.body.anchor, ally.cell, cell))
    }

    /// Only so many can come at a hex, and those who do from several sides find its back.
    #[inline(never)]
    fn crowding(&self, cell: Cell, attackers: f32) -> f32 {
        let (view, board) = (self.view, self.view.board());
        let is_open = |cell| {
            board.tile(cell).walk_cost.is_some()
                && view.holder(cell).is_none_or(|other| other == self.unit || view.is_hostile(self.unit, other))
        };
        let open = (0..6).filter(|&direction| is_open(board.neighbour(cell, direction))).count() as f32;
        (open.max(1.0) / attackers).min(1.0) * if view.has(Module::Facing) { 1.0 + 0.04 * open } else { 1.0 }
    }

    /// What is left of a shooter's danger at a place.
    #[inline(never)]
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

    /// The damage that the foes would add at a place, and that again with so much more Defence or Evasion against each.
    pub(super) fn damage_with(&self, cell: Cell, bonus: impl Fn(&Foe) -> Tenths) -> [f32; 2] {
        let mut damage = [0.0; 2];
        for foe in &self.foes {
            let Some(threat) = self.threat(foe, cell) else { continue };
            for (sum, share) in damage.iter_mut().zip([1.0, self.share_left_by(foe, bonus(foe))]) {
                *sum +=
                    foe.attention(foe.appeal * threat.pull * share) * (foe.danger * threat.force * share - foe.spared);
            }
        }
        damage
    }

    /// What it is worth to take `saved` off the damage that the foes would add. A side wins by the ratio of the damage
    /// that it deals to the damage that it takes, so a unit that fights alone gains nothing by only slowing both down.
    #[inline]
    pub(super) fn worth_of_saving(&self, saved: f32) -> f32 {
        let Some(nearest) = self.foes.first() else { return 0.0 };
        let listed = self.foes.iter().map(|foe| (foe.danger, self.rating_of(foe.unit).turn));
        let (danger, turns) = listed.fold((0.0, 0.0), |sum, (danger, turn)| (sum.0 + danger, sum.1 + turn));
        let alone = nearest.gain / (danger + (self.posture.their_turns - turns).max(0.0) + 1e-4);
        let share = if self.mission.is_patient { 0.0 } else { self.posture.share };
        saved
            * (share * alone.min(2.0) * self.patience + (1.0 - share) * self.caution * self.weights.of(Weight::Stance))
    }
}
