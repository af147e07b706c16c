//! Walking, advancing and fleeing.

use super::context::{Then, TurnContext};
use crate::battle::command::Action;
use crate::battle::event::{Contest, Event, Manner};
use crate::battle::world::Presence;
use crate::effect::Restriction;
use crate::map::{Cell, Coord, FirstWay, Movement, Step};
use crate::rules::{Ledger, Skill, Tenths, opposed};
use crate::scenario::UnitId;

impl TurnContext<'_> {
    #[inline]
    pub(super) fn move_to(&mut self, unit: UnitId, to: Coord) -> Then {
        let Some(to) = self.board().cell(to) else { return Then::GoOn };
        // The check left some cheapest route. Which one matters only to traps and charges, and to a listener,
        // who must hear of the same one in a replay.
        let (view, pathfinder) = (self.state.view(), &mut self.scratch.pathfinder);
        if !view.round.is_basic {
            view.route_to(unit, to, view.speed_left(unit), pathfinder, &mut self.rngs[unit.index()].tie_break);
        } else if self.log.is_listening {
            view.route_to(unit, to, view.speed_left(unit), pathfinder, &mut FirstWay);
        }
        self.walk(unit, to);
        if self.is_standing(unit) && self.view().speed_left(unit) > 0 { Then::GoOn } else { Then::EndTurn }
    }

    pub(super) fn advance(&mut self, unit: UnitId, target: UnitId) {
        if self.view().check_attack(&self.view().attack_params(unit, target, Manner::Normal)).is_err() {
            let (goals, reach, limit) =
                (self.body(target).cells(), self.view().held(unit).weapon.reach, self.view().speed_left(unit));
            let approach = self.state.view().approach(
                unit,
                goals,
                reach,
                limit,
                &mut self.scratch.pathfinder,
                &mut self.rngs[unit.index()].tie_break,
            );
            let Some(leg) = approach.and_then(|approach| approach.leg) else { return };
            self.walk(unit, leg.cell);
            if !self.is_standing(unit)
                || self.view().speed_left(unit) == 0
                || self.view().is_restricted(unit, Restriction::Turn)
            {
                return;
            }
        }
        let params = self.view().attack_params(unit, target, Manner::Normal);
        if self.view().check_attack(&params).is_ok() {
            self.count_action(unit, Action::Attack);
            self.attack(&params);
        }
    }

    pub(super) fn flee(&mut self, unit: UnitId) {
        self.pay(unit, self.rules().minor_energy);
        let agility = |unit| Tenths::points(self.variant(unit).skills.level(Skill::Agility).into());
        let view = self.view();
        let hindering = view.engaged_by(unit, view.cell(unit)).filter(|&foe| view.can_act(foe));
        if let Some(other) = hindering.max_by_key(|&foe| agility(foe)) {
            let (own, against) = (agility(unit), agility(other));
            let check = opposed(own - against, self.dice(unit));
            let ledger = || Ledger::opposing(("Agility", own), ("Agility", against));
            self.emit(|_| Event::opposed([unit, other], Contest::Flee, check, ledger()));
            if !check.won() {
                return;
            }
        }
        self.remove(unit, Presence::Fled);
        self.emit(|_| Event::Fled { unit });
    }

    /// Takes the pathfinder's route as far as `to`, or until something on the way stops the unit.
    #[inline]
    pub(super) fn walk(&mut self, unit: UnitId, to: Cell) {
        let route = self.scratch.pathfinder.route();
        let mut length = route.iter().position(|step| step.cell == to).map_or(route.len(), |index| index + 1);
        let mut first = 0;
        // A flyer or a teleporter enters only the place where it stops.
        if self.spatial.obstacles.has_hazards() && self.variant(unit).movement == Movement::Walk {
            while let Some(index) = (first..length - 1).find(|&index| self.triggers_trap(unit, index)) {
                self.step(unit, first, index + 1);
                first = index + 1;
                let is_free = |step: &Step| self.variant(unit).has_room(step.cell, unit, &self.spatial.obstacles);
                let is_going = self.is_standing(unit)
                    && self.view().check_mobile(unit).is_ok()
                    && !self.view().is_restricted(unit, Restriction::Turn);
                let route = self.scratch.pathfinder.route();
                if !is_going || self.cell(unit) != route[index].cell || !route[first..length].iter().all(is_free) {
                    length = first;
                    break;
                }
            }
        }
        if first < length {
            self.step(unit, first, length);
        }
    }

    fn triggers_trap(&self, unit: UnitId, index: usize) -> bool {
        let body = self.body_at(unit, self.scratch.pathfinder.route()[index].cell);
        self.spatial.objects.iter().any(|&object| self.view().is_trap_under(object, body))
    }

    /// Goes over the steps of the pathfinder's route from `first` up to `end`, and pays for them.
    #[inline]
    fn step(&mut self, unit: UnitId, first: usize, end: usize) {
        let (route, from) = (self.scratch.pathfinder.route(), self.cell(unit));
        let (last, paid) = (route[end - 1], first.checked_sub(1).map_or(0, |index| route[index].cost));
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

    /// Sets off each object that the unit is on, and was not on at `before`.
    pub(super) fn enter(&mut self, unit: UnitId, before: Option<Cell>) {
        let (was, is) = (before.map(|cell| self.body_at(unit, cell)), self.body(unit));
        let is_new = |&object: &UnitId| {
            self.view().is_trap_under(object, is) && !was.is_some_and(|was| self.view().is_trap_under(object, was))
        };
        let traps: arrayvec::ArrayVec<UnitId, 16> =
            self.spatial.objects.iter().copied().filter(is_new).take(16).collect();
        for object in traps {
            if let Some(spec) =
                self.variant(object).object.as_ref().filter(|_| self.is_standing(object) && self.is_standing(unit))
            {
                self.trigger_object(object, unit, &spec.on_enter);
            }
        }
    }
}
