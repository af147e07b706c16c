//! Abilities and items.

use super::context::{Then, TurnContext};
use crate::battle::command::Mark;
use crate::battle::world::{EffectContext, visit_ability};
use crate::effect::{AbilityId, ItemId};
use crate::scenario::{AbilityDef, Aim, UnitId};

impl<'a> TurnContext<'a> {
    pub(super) fn cast(&mut self, unit: UnitId, ability: AbilityId, mark: Mark) -> Then {
        let power = &self.defs().abilities[ability.index()];
        let (known, inventory) = (&self.variant(unit).abilities, &mut self.state.inventories[unit.index()]);
        inventory.mana -= power.mana;
        // Even with no cooldown, once a turn.
        inventory
            .cooldowns
            .iter_mut()
            .zip(known)
            .filter(|(_, known)| **known == ability)
            .for_each(|(turns, _)| *turns = power.cooldown + 1);
        self.pay(unit, power.energy);
        self.activate_ability(unit, power, mark);
        if power.ends_turn { Then::EndTurn } else { Then::GoOn }
    }

    /// The first item of a turn is free; a second ends it.
    pub(super) fn use_item(&mut self, unit: UnitId, item: ItemId, mark: Mark) -> Then {
        let (power, belt) = (&self.defs().items[item.index()], &mut self.state.inventories[unit.index()].belt);
        if let Some(index) = belt.iter().position(|&held| held == item) {
            belt.remove(index);
        }
        let is_second = self.round.turn.as_mut().is_some_and(|turn| std::mem::replace(&mut turn.used_item, true));
        self.activate_ability(unit, power, mark);
        if power.ends_turn || is_second { Then::EndTurn } else { Then::GoOn }
    }

    pub(super) fn unpack(&mut self, unit: UnitId, item: ItemId) {
        let inventory = &mut self.inventories[unit.index()];
        if let Some(index) =
            inventory.pack.iter().position(|&held| held == item).filter(|_| inventory.belt.try_push(item).is_ok())
        {
            inventory.pack.remove(index);
        }
    }

    fn activate_ability(&mut self, user: UnitId, power: &'a AbilityDef, mark: Mark) {
        let context = match mark {
            Mark::Unit(target) => EffectContext::new(user, self.cell(target), &power.name).on(target),
            Mark::Hex(at) => EffectContext::new(user, self.board().cell(at).unwrap_or(self.cell(user)), &power.name),
        };
        visit_ability(self, power, &context);
        if matches!(power.aim, Aim::Enemy | Aim::Hex) {
            self.unhide(user);
        }
    }
}
