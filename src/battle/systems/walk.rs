//! A move, step by step: traps, zones of control, unseen units, and the enemy's reactions.

use super::context::TurnContext;
use super::initiative::rank;
use crate::battle::event::{Event, Manner};
use crate::battle::world::{BattleView, Stride};
use crate::effect::Restriction;
use crate::map::{Cell, Movement, Step};
use crate::scenario::{Features, UnitId};

impl TurnContext<'_> {
    /// Takes the pathfinder's route as far as `to`, or until something on the way stops the unit.
    #[inline]
    pub(super) fn walk(&mut self, unit: UnitId, to: Cell) {
        self.restore_unseen();
        let route = self.scratch.pathfinder.route();
        let length = route.iter().position(|step| step.cell == to).map_or(route.len(), |index| index + 1);
        if self.spatial.obstacles.has_hazards() || self.scenario.features.has(Features::STEPS) {
            self.walk_by_steps(unit, length);
        } else {
            self.step(unit, 0, length);
        }
    }

    /// A flyer or a teleporter enters only the place where it stops, so its whole move is one stride.
    #[inline(never)]
    fn walk_by_steps(&mut self, mover: UnitId, mut length: usize) {
        let (is_walker, variant) =
            (self.variant(mover).movement == Movement::Walk, self.placements[mover.index()].variant);
        let (goal, mut taken) = (self.route_cell(length - 1), 0);
        if !is_walker {
            length = (0..length).rfind(|&index| self.has_room_at(mover, index)).map_or(0, |index| index + 1);
        }
        let is_diverted = length == 0 || self.route_cell(length - 1) != goal;
        for index in if is_walker { 0 } else { length.saturating_sub(1) }..length {
            let from = if is_walker && index > 0 { self.route_cell(index - 1) } else { self.cell(mover) };
            let mut stride = Stride { mover, from, to: self.route_cell(index), is_taken: false };
            if !self.has_room_at(mover, index) {
                self.step(mover, taken, index);
                return self.meet(mover, stride.to);
            }
            if self.is_watched(stride) {
                if is_walker {
                    self.step(mover, std::mem::replace(&mut taken, index), index);
                }
                if !self.can_go_on(mover, variant, from, index..length) {
                    return;
                }
                self.provoke(stride, true);
                if !(self.can_go_on(mover, variant, from, index..length) && self.can_pay(mover, taken, index)) {
                    return;
                }
            }
            stride.is_taken = true;
            let (halts, is_watched) = (self.view().is_controlled(mover, stride.to), self.is_watched(stride));
            if halts || is_watched || index + 1 == length || self.has_trap_at(mover, stride.to) {
                self.step(mover, std::mem::replace(&mut taken, index + 1), index + 1);
                if is_watched && self.cell(mover) == stride.to {
                    self.provoke(stride, true);
                }
                if halts && self.is_standing(mover) {
                    self.change_turn(|turn| turn.is_halted = true);
                    self.emit(|_| Event::Halted { unit: mover });
                }
                let is_spent = is_watched && taken < length && !self.can_pay(mover, taken, length - 1);
                if is_spent || !self.can_go_on(mover, variant, stride.to, taken..length) {
                    return;
                }
            }
        }
        if is_diverted {
            self.meet(mover, goal);
        }
    }

    fn route_cell(&self, index: usize) -> Cell {
        self.scratch.pathfinder.route()[index].cell
    }

    fn has_room_at(&self, unit: UnitId, index: usize) -> bool {
        self.variant(unit).has_room(self.route_cell(index), unit, &self.spatial.obstacles)
    }

    pub(super) fn has_trap_at(&self, unit: UnitId, anchor: Cell) -> bool {
        self.spatial.objects.iter().any(|&object| self.view().is_trap_under(object, self.body_at(unit, anchor)))
    }

    /// Whether a mover is as it was, where it should be, free to move, and with no known unit in the steps `ahead`.
    fn can_go_on(&self, unit: UnitId, variant: u8, at: Cell, ahead: std::ops::Range<usize>) -> bool {
        let view = self.view();
        let is_unseen = |&other: &UnitId| view.scenario.plans_blind && !view.knows(view.alliance(unit), other);
        let is_free = |step: &Step| view.in_the_way(unit, step.cell).iter().all(is_unseen);
        (self.is_standing(unit) && self.cell(unit) == at && self.placements[unit.index()].variant == variant)
            && (view.check_mobile(unit).is_ok() && !view.is_restricted(unit, Restriction::Turn))
            && self.scratch.pathfinder.route()[ahead].iter().all(is_free)
    }

    /// Whether it still has the speed and the energy for the steps from `first` to `last`.
    fn can_pay(&self, unit: UnitId, first: usize, last: usize) -> bool {
        let route = self.scratch.pathfinder.route();
        route[last].cost - first.checked_sub(1).map_or(0, |index| route[index].cost) <= self.view().range_left(unit)
    }

    /// Goes over the steps of the pathfinder's route from `first` up to `end`, and pays for them.
    #[inline]
    fn step(&mut self, unit: UnitId, first: usize, end: usize) {
        let (route, from) = (self.scratch.pathfinder.route(), self.cell(unit));
        let Some(&last) = route[first..end].last() else { return };
        let paid = first.checked_sub(1).map_or(0, |index| route[index].cost);
        let before = end.checked_sub(2).map_or(from, |index| route[index].cell);
        let hexes = if self.variant(unit).movement == Movement::Teleport { 0 } else { (end - first) as u32 };
        let path: Vec<_> = if self.log.is_listening {
            route[first..end].iter().map(|step| self.board().coord(step.cell)).collect()
        } else {
            Vec::new()
        };
        self.shift(unit, last.cell);
        self.emit(|view| Event::Moved { unit, from: view.board().coord(from), path });
        if let Some(turn) = &mut self.round.turn {
            turn.speed_spent += last.cost - paid;
            turn.moved += last.cost - paid;
            turn.hexes += hexes;
        }
        self.pay(unit, self.rules().move_energy.times(last.cost - paid));
        if self.spatial.obstacles.has_hazards() {
            self.enter(unit, Some(if self.variant(unit).movement == Movement::Walk { before } else { from }));
        }
    }

    /// A mover finds what stands where it meant to go.
    fn meet(&mut self, unit: UnitId, anchor: Cell) {
        for other in self.view().in_the_way(unit, anchor) {
            self.emit(|_| Event::Met { unit, other });
            if self.view().is_hidden_from(other, self.view().alliance(unit)) {
                self.reveal(other, unit);
            }
        }
    }

    /// Whether any enemy's strike, trigger or status heeds a stride.
    fn is_watched(&self, stride: Stride) -> bool {
        let (view, mut is_watched) = (self.view(), false);
        if view.scenario.reaction_radius > 0 {
            view.each_watcher(stride, |foe| is_watched = is_watched || view.heeds_stride(stride, foe));
        }
        is_watched
    }

    /// Lets the enemy react to a stride, in initiative order, for as long as the mover is where the stride has it.
    pub(super) fn provoke(&mut self, stride: Stride, with_strikes: bool) {
        let (start, view, at) = (self.scratch.units.len(), self.state.view(), self.cell(stride.mover));
        let watchers = &mut self.scratch.units;
        view.each_watcher(stride, |foe| watchers.extend(view.heeds_stride(stride, foe).then_some(foe)));
        watchers[start..].sort_unstable_by_key(|&foe| (rank(&view, foe).unwrap_or(u64::MAX), foe));
        let variant = self.placements[stride.mover.index()].variant;
        let is_there = |this: &Self| {
            let placement = this.placements[stride.mover.index()];
            this.is_standing(stride.mover) && (placement.cell, placement.variant) == (at, variant)
        };
        for index in start..self.scratch.units.len() {
            let foe = self.scratch.units[index];
            if is_there(self)
                && let Some(moment) = self.view().moment_of(stride, foe)
            {
                self.notify(foe, moment, stride.mover);
            }
            if with_strikes
                && is_there(self)
                && let Some(params) = self.view().strike_at(stride, foe)
            {
                let (round, combat) = (self.round.number as u16, &mut self.state.combat_states[foe.index()]);
                if params.manner == Manner::Overwatch {
                    combat.is_watching = false;
                } else {
                    combat.opportunity_in = round;
                }
                self.as_reaction(|this| this.strike(&params));
            }
        }
        self.scratch.units.truncate(start);
    }
}

impl BattleView<'_> {
    fn heeds_stride(&self, stride: Stride, foe: UnitId) -> bool {
        let is_heeded = |moment| {
            let cue = self.cue(foe, moment, stride.mover);
            let mut endings =
                self.statuses(foe).iter().flat_map(|held| &self.defs().statuses[held.status.index()].ends_on);
            let mut triggers = cue.sources(self.scenario).flat_map(|source| &source.triggers.0);
            triggers.any(|trigger| trigger.on.is_at(moment)) || endings.any(|on| on.is_at(moment))
        };
        self.moment_of(stride, foe).is_some_and(is_heeded) || self.strike_at(stride, foe).is_some()
    }
}
