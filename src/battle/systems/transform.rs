//! A creature that turns into another species.

use super::context::TurnContext;
use crate::battle::event::Event;
use crate::battle::world::{EquippedWeapon, Inventory};
use crate::effect::SpeciesId;
use crate::rules::{Tactic, Vitals};
use crate::scenario::UnitId;

impl TurnContext<'_> {
    /// It keeps its name, place, initiative, share of health and statuses. All else is the new species'.
    pub(super) fn transform(&mut self, unit: UnitId, species: SpeciesId) {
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
        self.inventories[index] = Inventory::new(form, self.defs());
        let combat = &mut self.combat_states[index];
        (combat.tactic, combat.next_tactic, combat.parry) = (Tactic::default(), form.tactic, None);
        self.emit(|view| Event::Transformed { unit, card: Box::new(view.unit_card(unit)) });
        self.log.catch_up_with(unit, &self.state.view());
        form.statuses.iter().for_each(|&status| self.add_status(unit, unit, status, None));
    }
}
