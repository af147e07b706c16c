//! What the foes could do to a unit that ends its turn at a place.

use super::assessment::{Assessment, Foe};
use crate::battle::{EffectContext, Origin};
use crate::effect::Hook;
use crate::map::{Body, Cell, Movement};
use crate::rules::{Cover, Module, Tenths};
use crate::scenario::UnitId;

/// What is left of a danger for each step of cover, in melee and at range.
const MELEE_COVER: f32 = 0.87;
const RANGED_COVER: f32 = 0.7;
/// How many times greater a danger is from higher ground.
const FROM_ABOVE: f32 = 1.12;

impl Assessment<'_, '_> {
    /// The chance that a foe attacks this unit at a place, in its next turn.
    #[inline(always)]
    pub(super) fn attention(&self, foe: &Foe, cell: Cell) -> f32 {
        // A big body is taken for a disc.
        let walk = foe.tables.estimate(foe.body.anchor, cell, self.view.board()).saturating_sub(self.body.extent());
        foe.attention[usize::from(walk > 0) + usize::from(walk > foe.stride)]
    }

    #[inline]
    pub(super) fn risk(&self, cell: Cell) -> f32 {
        let (view, board) = (self.view, self.view.board());
        let height = if self.analysis.has_heights { board.height_of(self.body.moved_to(cell)) } else { 0 };
        let (mut close, mut attackers, mut shots) = (0.0, 0.0, 0.0);
        for foe in &self.foes {
            let attention = self.attention(foe, cell);
            let danger = foe.danger * attention * if foe.height > height { FROM_ABOVE } else { 1.0 };
            if !foe.is_ranged {
                (close, attackers) = (close + danger, attackers + attention);
            } else if danger > 0.0 {
                shots += danger * self.exposure(cell, foe);
            }
        }
        if attackers > 1.5 || (attackers > 1.0 && view.has(Module::Facing)) {
            close *= self.crowding(cell, attackers);
        }
        if self.analysis.has_cover {
            close *= self.shelter(cell, None, MELEE_COVER);
        }
        // Whoever must close with a shooter gains little by keeping away from it.
        let shots = shots * if self.mode.weapon.is_ranged() { 1.0 } else { 0.3 };
        self.caution * (close + shots) + if view.clouds.is_empty() { 0.0 } else { self.cloud_risk(cell) }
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
        if !self.analysis.has_cover {
            return 1.0;
        }
        let (from, obstacles) = (Body::point(shooter.body.anchor), &self.view.spatial.obstacles);
        self.shelter(cell, self.view.board().cover_between(from, Body::point(cell), obstacles), RANGED_COVER)
    }

    /// What is left of a danger under cover, where each step of it leaves `step`.
    #[inline(always)]
    fn shelter(&self, cell: Cell, between: Option<Cover>, step: f32) -> f32 {
        let cover = self.view.board().tile(cell).cover.max(self.view.spatial.obstacles.cover(cell)).max(between);
        cover.map_or(1.0, |cover| [step, step * step, step * step * step * step][cover as usize])
    }

    #[inline(never)]
    fn cloud_risk(&self, cell: Cell) -> f32 {
        let (view, body) = (self.view, self.body.moved_to(cell));
        let over = view.clouds.iter().filter(|active| active.covers(body, view.scenario));
        over.map(|active| {
            let effects = &view.defs().clouds[active.cloud.index()].effects;
            -self.value(effects, &EffectContext::new(active.source, Origin::hex(cell), "").on(self.unit))
        })
        .sum()
    }

    /// What the known traps on the pathfinder's route would cost, as far as so many movement points.
    #[inline(always)]
    pub(super) fn trap_risk(&self, cost: u32) -> f32 {
        if self.view.spatial.obstacles.has_hazards() { self.cost_of_traps(cost) } else { 0.0 }
    }

    #[inline(never)]
    fn cost_of_traps(&self, cost: u32) -> f32 {
        let (view, is_walker) = (self.view, self.variant.movement == Movement::Walk);
        let entered =
            || self.turn.pathfinder.route().iter().filter(|step| step.cost == cost || (is_walker && step.cost < cost));
        let is_sprung = |&&trap: &&UnitId| {
            view.knows(view.alliance(self.unit), trap)
                && entered().any(|step| view.is_trap_under(trap, self.body.moved_to(step.cell)))
                && !view.is_trap_under(trap, self.body)
        };
        let loss = |&trap: &UnitId| {
            let effects = view.variant(trap).triggers.on(Hook::Enter);
            -self.value(effects, &self.context(trap, self.unit))
        };
        // It fades as caution does, since the only way on may lead over one.
        self.patience * view.spatial.objects.iter().filter(is_sprung).map(loss).sum::<f32>()
    }

    /// What is left of the risk at a place with so much more Defence or Evasion against each foe.
    pub(super) fn risk_share(&self, cell: Cell, bonus: impl Fn(&Foe) -> Tenths) -> f32 {
        let (mut before, mut after) = (0.0, 0.0);
        for foe in &self.foes {
            let danger = foe.danger * self.attention(foe, cell);
            if danger > 0.0 {
                before += danger;
                after += danger * self.loss_to(foe, bonus(foe)) / foe.loss;
            }
        }
        if before > 0.0 { after / before } else { 1.0 }
    }

    /// The share of harm that is put off which is really saved: none for one who fights alone.
    #[inline]
    pub(super) fn reprieve(&self) -> f32 {
        let allies = self.view.allies(self.unit).len() as f32 - 1.0;
        if self.mission.is_patient { 1.0 } else { (allies + 0.1) / (allies + 1.0) }
    }
}
