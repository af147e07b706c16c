//! A creature that turns into another species.

use super::context::TurnContext;
use crate::battle::event::Event;
use crate::battle::world::{EquippedWeapon, Inventory};
use crate::effect::SpeciesId;
use crate::rules::{Tactic, Vitals};
use crate::scenario::UnitId;

impl TurnContext<'_> {
    /// It keeps its name, place, initiative, share of health, statuses and items. All else is the new species'.
    pub(super) fn transform(&mut self, unit: UnitId, species: SpeciesId, agent: UnitId) {
        let (variants, index) = (&self.scenario.entry(unit).variants, unit.index());
        let found =
            (0..).zip(variants.iter()).find(|(_, form)| form.species == Some(species) && form.formation.is_none());
        let Some((variant, form)) = found.filter(|(variant, _)| *variant != self.placements[index].variant) else {
            return;
        };
        if !form.has_room(self.cell(unit), unit, &self.spatial.obstacles) {
            return;
        }
        let share = self.view().health(unit).share_left();
        self.release(unit);
        self.change_variant(unit, variant);
        self.vitals[index].0 = Vitals { health: form.full_health(), ..form.vitals };
        self.vitals[index].0.health.cut_to(share);
        (self.staminas[index].energy, self.staminas[index].exhausted) = (form.energy, false);
        self.equipped[index] = EquippedWeapon::new(form.weapons[0]);
        let (belt, pack) = (self.inventories[index].belt.clone(), self.inventories[index].pack.clone());
        self.inventories[index] = Inventory { belt, pack, ..Inventory::new(form, self.defs()) };
        let combat = &mut self.combat_states[index];
        (combat.tactic, combat.next_tactic, combat.parry) = (Tactic::default(), form.tactic, None);
        self.emit(|view| Event::Transformed { unit, card: Box::new(view.unit_card(unit)) });
        self.log.catch_up_with(unit, &self.state.view());
        form.statuses.iter().for_each(|&status| self.add_status(unit, unit, status, None));
        // The new form may be under a threshold already. A trigger checks that itself, once its effects are done.
        if !self.scratch.is_reacting {
            self.notify_of_health(unit, agent);
        }
    }
}
