//! Objects that are used, set off or changed.

use arrayvec::ArrayVec;

use super::context::{Then, TurnContext};
use crate::battle::event::{Event, Trial};
use crate::battle::world::{Inventory, Presence};
use crate::effect::{Hook, ObjectId};
use crate::map::Cell;
use crate::scenario::UnitId;

impl TurnContext<'_> {
    /// Using an object takes as much speed as a minor action, and ends the turn only if its check fails.
    pub(super) fn operate(&mut self, unit: UnitId, object: UnitId) -> Then {
        let Some(spec) = &self.variant(object).object else { return Then::GoOn };
        let speed = self.rules().minor_speed;
        self.round.turn.iter_mut().for_each(|turn| turn.speed_spent += speed.max(1));
        self.pay(unit, self.rules().minor_energy);
        if spec.check.is_some_and(|test| !self.passes_test(unit, test, Trial::Operate, object)) {
            return Then::EndTurn;
        }
        self.set_off(object, unit, Hook::Use);
        if self.is_standing(unit) && self.view().speed_left(unit) > 0 { Then::GoOn } else { Then::EndTurn }
    }

    /// Sets off each object that the unit is on, and was not on at `before`.
    pub(super) fn enter(&mut self, unit: UnitId, before: Option<Cell>) {
        let (was, is) = (before.map(|cell| self.body_at(unit, cell)), self.body(unit));
        let is_new = |&object: &UnitId| {
            self.view().is_trap_under(object, is) && !was.is_some_and(|was| self.view().is_trap_under(object, was))
        };
        let traps: ArrayVec<UnitId, 16> = self.spatial.objects.iter().copied().filter(is_new).take(16).collect();
        for object in traps {
            if self.is_standing(object) && self.is_standing(unit) {
                self.trigger_object(object, unit, Hook::Enter);
            }
        }
    }

    /// Sets off an object that nobody meant to use.
    pub(super) fn trigger_object(&mut self, object: UnitId, by: UnitId, hook: Hook) {
        self.emit(|_| Event::Sprung { unit: object, by });
        self.set_off(object, by, hook);
    }

    fn set_off(&mut self, object: UnitId, by: UnitId, hook: Hook) {
        self.unhide(object);
        self.fire_hook(object, hook, by, by);
    }

    /// Turns an object into another kind, unless that would close it on someone.
    pub(super) fn transform_object(&mut self, unit: UnitId, kind: ObjectId) {
        let variants = &self.scenario.entry(unit).variants;
        let Some(index) =
            variants.iter().position(|variant| variant.object.as_ref().is_some_and(|object| object.id == kind))
        else {
            return;
        };
        let (variant, was) = (&variants[index], self.view().presence(unit));
        if variant.blocks() && !self.spatial.obstacles.has_room(self.body(unit), unit.occupant()) {
            return;
        }
        // What is destroyed may leave something in its place, such as rubble.
        if was != Presence::Standing {
            self.placements[unit.index()].variant = index as u8;
            let cell = self.cell(unit);
            self.stand(unit, cell);
        }
        let share = if was == Presence::Standing { self.view().health(unit).share_left() } else { 1.0 };
        self.change_variant(unit, index as u8);
        self.vitals[unit.index()].0 = variant.vitals;
        self.vitals[unit.index()].0.health.cut_to(share);
        self.inventories[unit.index()] = Inventory::new(variant, self.defs());
        self.emit(|_| Event::Became { unit, kind: variant.kind.clone() });
    }
}
