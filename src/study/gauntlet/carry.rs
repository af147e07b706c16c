//! What one member of a party takes from battle to battle.

use arrayvec::ArrayVec;

use crate::battle::{BattleView, Presence, Snapshot};
use crate::effect::ItemId;
use crate::rules::{Energy, Health};
use crate::scenario::{CompiledScenario, UnitDef, UnitId};

#[derive(Clone, Debug)]
pub(super) struct Carried {
    /// Whether the member is dead, or is a formation that has broken up.
    pub is_gone: bool,
    health: Health,
    /// The most points that healing can reach, since a formation's lost members do not come back.
    ceiling: u32,
    variant: u8,
    heal_points: u32,
    /// The energy and mana that are left; None after a rest, when both are full.
    stores: Option<(Energy, u16)>,
    is_exhausted: bool,
    /// Items by name, since each scenario numbers its own items.
    belt: Vec<String>,
    pack: Vec<String>,
}

impl Carried {
    /// A unit's state at the end of a battle. Items that it brought and this scenario does not define are kept.
    pub(super) fn from_battle(view: &BattleView, unit: UnitId, brought: Option<&Self>) -> Self {
        let (compiled, inventory, stamina) = (view.scenario, view.inventory(unit), view.stamina(unit));
        let names = |items: &[ItemId], brought: Option<&Vec<String>>| {
            let foreign = brought.into_iter().flatten().filter(|name| compiled.names.find::<ItemId>(name).is_none());
            items.iter().map(|&item| compiled.names.name(item).to_owned()).chain(foreign.cloned()).collect()
        };
        let (own, mut variant) = (&compiled.entry(unit).variants[0], view.placements[unit.index()].variant);
        let (mut health, mut stores) = (*view.health(unit), (stamina.energy, inventory.mana));
        if variant > 0 && own.formation.is_none() {
            (health, stores, variant) = (health_in(own, health), stores_in(own, view.variant(unit), stores), 0);
        }
        let larger =
            usize::from(variant).checked_sub(1).and_then(|variant| compiled.entry(unit).variants[variant].formation);
        Self {
            is_gone: matches!(view.presence(unit), Presence::Dead | Presence::Gone),
            health,
            ceiling: larger.map_or(u32::MAX, |larger| larger.shrinks_at),
            variant,
            heal_points: compiled.rules.heal_points,
            stores: Some(stores),
            is_exhausted: stamina.exhausted,
            belt: names(&inventory.belt, brought.map(|brought| &brought.belt)),
            pack: names(&inventory.pack, brought.map(|brought| &brought.pack)),
        }
    }

    /// Whether the member can fight. A dying hero cannot until it has been healed.
    pub(super) fn can_fight(&self) -> bool {
        !self.is_gone && !self.health.is_out()
    }

    pub(super) fn end_scene(&mut self) {
        self.health.end_scene();
    }

    pub(super) fn rest(&mut self, days: u8) {
        self.end_scene();
        self.health.heal(days, self.heal_points);
        if let Health::Points(pool) = &mut self.health {
            pool.left = pool.left.min(self.ceiling);
        }
        (self.stores, self.is_exhausted) = (None, false);
    }

    /// Gives this member's state to a unit of a newly deployed battle. Hero points are not carried over.
    pub(super) fn enter(&self, snapshot: &mut Snapshot, unit: UnitId, compiled: &CompiledScenario) {
        let record = &mut snapshot.units[unit.index()];
        if !self.can_fight() {
            record.presence = Presence::Dead;
            record.at = record.at.or_else(|| {
                compiled
                    .board
                    .cells()
                    .find(|&cell| compiled.entry(unit).variants[0].nav.grid.fits(cell))
                    .map(|cell| compiled.board.coord(cell))
            });
            return;
        }
        (record.vitals.health, record.variant, record.stamina.exhausted) =
            (self.health, self.variant, self.is_exhausted);
        if let Some((energy, mana)) = self.stores {
            (record.stamina.energy, record.inventory.mana) =
                (energy.min(record.stamina.energy), mana.min(record.inventory.mana));
        }
        let items = |names: &[String]| -> ArrayVec<ItemId, { UnitDef::MAX_ITEMS }> {
            names.iter().filter_map(|name| compiled.names.find(name)).take(UnitDef::MAX_ITEMS).collect()
        };
        (record.inventory.belt, record.inventory.pack) = (items(&self.belt), items(&self.pack));
    }
}

/// The health of a transformed member that takes its own form again, as it does when the battle ends.
fn health_in(own: &UnitDef, left: Health) -> Health {
    let mut health = own.full_health();
    health.cut_to(left.share_left());
    if left.is_out() {
        health.take(health.fatal(), false);
    }
    health
}

/// The same shares of its own energy and mana. A form with no mana has spent none.
fn stores_in(own: &UnitDef, form: &UnitDef, (energy, mana): (Energy, u16)) -> (Energy, u16) {
    let share = |left: u32, of_form: u32, full: u32| (left * full).checked_div(of_form).unwrap_or(full);
    (Energy(share(energy.0, form.energy.0, own.energy.0)), share(mana.into(), form.mana.into(), own.mana.into()) as u16)
}
