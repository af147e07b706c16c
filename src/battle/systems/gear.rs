//! Weapons that are dropped, broken or used up, and shields and armour that wear out.

use super::context::TurnContext;
use crate::battle::event::{Event, Loss};
use crate::battle::world::EquippedWeapon;
use crate::effect::WeaponId;
use crate::rules::AttackSkill;
use crate::scenario::UnitId;

impl TurnContext<'_> {
    /// Takes the weapon out of a unit's hand, unless it is a part of its body.
    pub(super) fn disarm(&mut self, unit: UnitId, how: Loss) {
        let variant = self.variant(unit);
        if self.view().held(unit).weapon.skill != AttackSkill::Unarmed
            && variant.formation.is_none()
            && !variant.is_swarm()
        {
            self.lose(unit, self.view().equipped(unit).weapon, how);
        }
    }

    fn lose(&mut self, unit: UnitId, weapon: WeaponId, how: Loss) {
        let (at, inventory) = (self.board().coord(self.cell(unit)), &mut self.state.inventories[unit.index()]);
        let Some(place) = inventory.weapons.iter().position(|carried| carried.weapon == weapon) else { return };
        let carried = inventory.weapons.remove(place);
        if how == Loss::Dropped {
            // There is room for every weapon that a unit can have.
            let _ = inventory.dropped.try_push((carried, at));
        }
        // The last grenade leaves the hand free for the next weapon; one who is disarmed must draw it.
        let next = inventory.weapons.first().filter(|_| how == Loss::Spent).map(|carried| carried.weapon);
        self.equipped[unit.index()] = EquippedWeapon::new(next.unwrap_or(self.defs().unarmed));
        self.emit(|view| Event::Lost { unit, thing: view.defs().weapons[weapon.index()].name.clone(), how });
    }

    pub(super) fn use_up(&mut self, unit: UnitId, weapon: WeaponId) {
        let carried = self.inventories[unit.index()].weapons.iter_mut().find(|carried| carried.weapon == weapon);
        let Some(uses) = carried.and_then(|carried| carried.uses.as_mut()) else { return };
        *uses = uses.saturating_sub(1);
        if *uses == 0 {
            self.lose(unit, weapon, Loss::Spent);
        }
    }

    pub(super) fn pick_up(&mut self, unit: UnitId) {
        let Some(place) = self.view().dropped_within_reach(unit) else { return };
        let inventory = &mut self.inventories[unit.index()];
        let (carried, _) = inventory.dropped.remove(place);
        if inventory.weapons.try_insert(0, carried).is_ok() {
            self.equipped[unit.index()] = EquippedWeapon::new(carried.weapon);
        }
    }

    pub(super) fn batter_shield(&mut self, unit: UnitId, points: u32) {
        if let Some(shield) = &self.variant(unit).shield
            && wears_out(&mut self.inventories[unit.index()].shield, points)
        {
            self.emit(|_| Event::Lost { unit, thing: shield.name.clone(), how: Loss::Broken });
        }
    }

    pub(super) fn batter_armour(&mut self, unit: UnitId, part: usize, points: u32) {
        if let Some(armour) = self.variant(unit).parts[part].armour.as_ref()
            && wears_out(&mut self.inventories[unit.index()].armour[part], points)
        {
            self.emit(|_| Event::Lost { unit, thing: armour.name.clone(), how: Loss::Broken });
        }
    }
}

/// Takes points off, and says whether those were the last.
fn wears_out(left: &mut u16, points: u32) -> bool {
    let had = std::mem::replace(left, left.saturating_sub(points.try_into().unwrap_or(u16::MAX)));
    had > 0 && *left == 0
}
