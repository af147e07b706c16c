//! Pushes, pulls, swaps and leaps.

use super::context::TurnContext;
use crate::battle::event::{Displacement, Event};
use crate::battle::world::{EffectContext, PushStep, Stride};
use crate::effect::Push;
use crate::map::{Cell, Coord, Movement};
use crate::scenario::UnitId;

impl TurnContext<'_> {
    /// Returns the anchor that the unit had no room at, if it was stopped short.
    pub(super) fn shove(&mut self, push: &Push, unit: UnitId, source: UnitId) -> Option<Cell> {
        let how = if push.is_pull { Displacement::Pulled } else { Displacement::Pushed };
        let (away_from, variant) = (self.body(source), self.placements[unit.index()].variant);
        let (mut at, mut path, mut blocked) = (self.cell(unit), Vec::new(), None);
        for _ in 0..self.view().push_length(push, source, unit) {
            let before = at;
            match self.state.view().push_step(push, away_from, unit, at, &mut self.rngs[unit.index()].tie_break) {
                PushStep::Free(next) => at = next,
                PushStep::Blocked(next) => {
                    blocked = Some(next);
                    break;
                }
                PushStep::Arrived => break,
            }
            path.extend(self.log.is_listening.then(|| self.board().coord(at)));
            // A flyer enters only the place where it stops.
            if self.variant(unit).movement != Movement::Fly && self.has_trap_at(unit, at) {
                self.displace(unit, source, how, at, std::mem::take(&mut path));
                self.enter(unit, Some(before));
                let placement = self.placements[unit.index()];
                if !self.is_standing(unit) || (placement.cell, placement.variant) != (at, variant) {
                    return None;
                }
            }
        }
        let from = self.cell(unit);
        if at != from {
            self.displace(unit, source, how, at, path);
            self.enter(unit, Some(from));
        }
        let placement = self.placements[unit.index()];
        let blocked =
            blocked.filter(|_| self.is_standing(unit) && (placement.cell, placement.variant) == (at, variant))?;
        self.emit(|view| Event::Collided { unit, other: view.in_the_way(unit, blocked).first().copied() });
        Some(blocked)
    }

    pub(super) fn swap(&mut self, source: UnitId, unit: UnitId) {
        if !self.view().can_swap(source, unit) {
            return;
        }
        let moves = [(source, self.cell(source), self.cell(unit)), (unit, self.cell(unit), self.cell(source))];
        for (mover, from, _) in moves {
            let body = self.body_at(mover, from);
            self.spatial.obstacles.release(body);
        }
        for (mover, from, to) in moves {
            self.stand_again(mover, to);
            self.tell_of_displacement(mover, source, Displacement::Swapped, from, None);
        }
        moves.into_iter().for_each(|(mover, from, _)| self.enter(mover, Some(from)));
    }

    /// A leap is the unit's own move, as a teleporter's is, and so may be reacted to.
    pub(super) fn leap(&mut self, context: &EffectContext) {
        let (mover, from) = (context.source, self.cell(context.source));
        let aim = context
            .target
            .filter(|&unit| self.is_standing(unit))
            .map_or(context.at.body(self.scenario), |unit| self.body(unit));
        let landing = self.state.view().landing(mover, from, aim, &mut self.rngs[mover.index()].tie_break);
        let Some(to) = landing.filter(|_| context.target != Some(mover)) else { return };
        let (is_watched, before) =
            (!self.scratch.is_reacting && self.scenario.reaction_radius > 0, self.placements[mover.index()]);
        if is_watched {
            // It does not walk away, and so draws no opportunity strike.
            self.provoke(Stride { mover, from, to, is_taken: false }, false);
            let (view, now) = (self.view(), self.placements[mover.index()]);
            let has_room = self.variant(mover).has_room(to, mover, &self.spatial.obstacles);
            if (now.cell, now.variant) != (before.cell, before.variant)
                || !(view.can_leap(mover) && view.can_act(mover) && has_room)
            {
                return;
            }
        }
        self.displace(mover, mover, Displacement::Leapt, to, Vec::new());
        self.enter(mover, Some(from));
        if is_watched && self.cell(mover) == to {
            self.provoke(Stride { mover, from, to, is_taken: true }, true);
        }
    }

    /// `path` is for a listener, and may be left empty for a jump.
    fn displace(&mut self, unit: UnitId, by: UnitId, how: Displacement, to: Cell, path: Vec<Coord>) {
        let from = self.cell(unit);
        self.shift(unit, to);
        self.tell_of_displacement(unit, by, how, from, Some(path).filter(|path| !path.is_empty()));
    }

    fn tell_of_displacement(
        &mut self,
        unit: UnitId,
        by: UnitId,
        how: Displacement,
        from: Cell,
        path: Option<Vec<Coord>>,
    ) {
        self.emit(|view| {
            let path = path.unwrap_or_else(|| vec![view.board().coord(view.cell(unit))]);
            Event::Displaced { unit, by, how, from: view.board().coord(from), path }
        });
        self.release(unit);
    }
}
