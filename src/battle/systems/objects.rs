//! Objects that are used, set off or changed.

use super::context::{Then, TurnContext};
use crate::battle::event::{Event, Trial};
use crate::battle::world::{EffectContext, Inventory, Presence, visit_effects};
use crate::effect::{Effect, ObjectId};
use crate::scenario::UnitId;

impl<'a> TurnContext<'a> {
    /// Using an object takes as much speed as a minor action, and ends the turn only if its check fails.
    pub(super) fn operate(&mut self, unit: UnitId, object: UnitId) -> Then {
        let Some(spec) = &self.variant(object).object else { return Then::GoOn };
        let speed = self.rules().minor_speed;
        self.round.turn.iter_mut().for_each(|turn| turn.speed_spent += speed.max(1));
        self.pay(unit, self.rules().minor_energy);
        if spec.check.is_some_and(|test| !self.passes_test(unit, test, Trial::Operate, object)) {
            return Then::EndTurn;
        }
        self.set_off(object, unit, &spec.on_use);
        if self.is_standing(unit) && self.view().speed_left(unit) > 0 { Then::GoOn } else { Then::EndTurn }
    }

    /// Sets off an object that nobody meant to use.
    pub(super) fn trigger_object(&mut self, object: UnitId, by: UnitId, effects: &'a [Effect]) {
        self.emit(|_| Event::Sprung { unit: object, by });
        self.set_off(object, by, effects);
    }

    fn set_off(&mut self, object: UnitId, by: UnitId, effects: &'a [Effect]) {
        self.unhide(object);
        let context =
            EffectContext::new(object, self.view().origin_of(object), &self.variant(object).kind).by(by).on(by);
        visit_effects(self, effects, &context);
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
