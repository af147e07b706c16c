//! Abilities and items.

use super::context::{Then, TurnContext};
use crate::battle::command::Mark;
use crate::battle::world::{Output, Usable, visit_ability};
use crate::effect::{AbilityId, Effect, ItemId, UnitEffect};
use crate::scenario::{AbilityDef, Aim, UnitId};

impl<'a> TurnContext<'a> {
    pub(super) fn cast(&mut self, unit: UnitId, id: AbilityId, mark: Mark) -> Then {
        let ability = &self.defs().abilities[id.index()];
        let (known, inventory) = (&self.variant(unit).abilities, &mut self.state.inventories[unit.index()]);
        inventory.mana -= ability.mana;
        // Even with no cooldown, once a turn.
        inventory
            .cooldowns
            .iter_mut()
            .zip(known)
            .filter(|(_, known)| **known == id)
            .for_each(|(turns, _)| *turns = ability.cooldown + 1);
        self.pay(unit, ability.energy);
        self.activate_ability(unit, Usable::Ability(id), ability, mark);
        if ability.ends_turn { Then::EndTurn } else { Then::GoOn }
    }

    /// The first item of a turn is free; a second ends it.
    pub(super) fn use_item(&mut self, unit: UnitId, item: ItemId, mark: Mark) -> Then {
        let (ability, belt) = (&self.defs().items[item.index()], &mut self.state.inventories[unit.index()].belt);
        if let Some(index) = belt.iter().position(|&held| held == item) {
            belt.remove(index);
        }
        let is_second = self.round.turn.as_mut().is_some_and(|turn| std::mem::replace(&mut turn.used_item, true));
        self.activate_ability(unit, Usable::Item(item), ability, mark);
        if ability.ends_turn || is_second { Then::EndTurn } else { Then::GoOn }
    }

    pub(super) fn unpack(&mut self, unit: UnitId, item: ItemId) {
        let inventory = &mut self.inventories[unit.index()];
        if let Some(index) =
            inventory.pack.iter().position(|&held| held == item).filter(|_| inventory.belt.try_push(item).is_ok())
        {
            inventory.pack.remove(index);
        }
    }

    /// What a unit has done so far.
    fn output_of(&self, unit: UnitId) -> Output {
        let (stats, healing) = (&self.stats[unit.index()], self.chronicle.healing.get(unit.index()));
        Output { dealt: stats.dealt, kills: stats.kills, healed: healing.map_or(0, |healing| healing.given) }
    }

    fn activate_ability(&mut self, user: UnitId, usable: Usable, ability: &'a AbilityDef, mark: Mark) {
        let (context, before) = (self.view().ability_context(user, ability, mark), self.output_of(user));
        visit_ability(self, ability, &context);
        self.chronicle.note_use(self.side_of(user), usable, [before, self.output_of(user)]);
        let hides = || {
            Effect::any(&ability.effects, |effect| *effect == Effect::Unit(UnitEffect::Hide))
                && self.view().can_hide(user, self.cell(user))
        };
        if matches!(ability.aim, Aim::Enemy | Aim::Hex) && self.view().combat_state(user).hidden_from != 0 && !hides() {
            self.unhide(user);
        }
    }
}
