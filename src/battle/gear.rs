//! Weapons that are dropped, broken or used up, and shields and armour that wear out.

use super::field::Field;
use super::{Event, Hand, Loss, View};
use crate::board::Body;
use crate::logic::WeaponId;
use crate::rules::Hands;
use crate::scenario::UnitId;

impl View<'_> {
    /// The place in its list of a dropped weapon that lies in or beside its hexes.
    pub(crate) fn dropped_within_reach(&self, unit: UnitId) -> Option<usize> {
        let is_near =
            |at| self.board().cell(at).is_some_and(|cell| self.board().gap(self.body(unit), Body::point(cell)) <= 1);
        self.kit(unit).dropped.iter().position(|&(_, at)| is_near(at))
    }
}

impl Field<'_> {
    /// Takes the weapon out of a unit's hand, unless it is a part of its body.
    pub(super) fn disarm(&mut self, unit: UnitId, how: Loss) {
        let form = self.form(unit);
        if self.held(unit).weapon.hands != Hands::Unarmed && form.formation.is_none() && !form.is_swarm() {
            self.lose(unit, self.hand(unit).weapon, how);
        }
    }

    fn lose(&mut self, unit: UnitId, weapon: WeaponId, how: Loss) {
        let (at, kit) = (self.board().coord(self.cell(unit)), &mut self.view.kits[unit.index()]);
        let Some(place) = kit.arms.iter().position(|arm| arm.weapon == weapon) else { return };
        let arm = kit.arms.remove(place);
        if how == Loss::Dropped {
            // There is room for every weapon that a unit can have.
            let _ = kit.dropped.try_push((arm, at));
        }
        // The last grenade leaves the hand free for the next weapon; one who is disarmed must draw it.
        let next = kit.arms.first().filter(|_| how == Loss::Spent).map(|arm| arm.weapon);
        self.hands[unit.index()] = Hand::new(next.unwrap_or(self.lore().unarmed));
        self.tell(|view| Event::Lost { unit, thing: view.lore().weapons[weapon.index()].name.clone(), how });
    }

    pub(super) fn use_up(&mut self, unit: UnitId, weapon: WeaponId) {
        let arm = self.kits[unit.index()].arms.iter_mut().find(|arm| arm.weapon == weapon);
        let Some(uses) = arm.and_then(|arm| arm.uses.as_mut()) else { return };
        *uses = uses.saturating_sub(1);
        if *uses == 0 {
            self.lose(unit, weapon, Loss::Spent);
        }
    }

    pub(super) fn pick_up(&mut self, unit: UnitId) {
        let Some(place) = self.dropped_within_reach(unit) else { return };
        let kit = &mut self.kits[unit.index()];
        let (arm, _) = kit.dropped.remove(place);
        if kit.arms.try_insert(0, arm).is_ok() {
            self.hands[unit.index()] = Hand::new(arm.weapon);
        }
    }

    pub(super) fn batter_shield(&mut self, unit: UnitId, points: u32) {
        if let Some(shield) = &self.form(unit).shield
            && wears_out(&mut self.kits[unit.index()].shield, points)
        {
            self.tell(|_| Event::Lost { unit, thing: shield.name.clone(), how: Loss::Broken });
        }
    }

    pub(super) fn batter_armour(&mut self, unit: UnitId, part: usize, points: u32) {
        if let Some(armour) = self.armour(unit, part)
            && wears_out(&mut self.kits[unit.index()].armour[part], points)
        {
            self.tell(|_| Event::Lost { unit, thing: armour.name.clone(), how: Loss::Broken });
        }
    }
}

/// Takes points off, and says whether those were the last.
fn wears_out(left: &mut u16, points: u32) -> bool {
    let had = std::mem::replace(left, left.saturating_sub(points.try_into().unwrap_or(u16::MAX)));
    had > 0 && *left == 0
}
