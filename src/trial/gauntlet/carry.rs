//! What one member of a party takes from battle to battle.

use arrayvec::ArrayVec;

use crate::battle::{Presence, Snapshot, View};
use crate::logic::ItemId;
use crate::rules::{Energy, Health};
use crate::scenario::{Profile, Stage, UnitId};

#[derive(Clone, Debug)]
pub(super) struct Carried {
    /// Dead, or a formation that has broken.
    pub is_gone: bool,
    health: Health,
    /// The most points that it can be healed to: no member of a formation comes back.
    ceiling: u32,
    form: u8,
    heal_points: u32,
    /// Its energy and its mana; none once it has rested.
    stores: Option<(Energy, u16)>,
    is_exhausted: bool,
    /// By name, since each scenario numbers its own items.
    belt: Vec<String>,
    pack: Vec<String>,
}

impl Carried {
    /// How a unit leaves a battle. It still has whatever it brought that this scenario does not define.
    pub(super) fn from_battle(view: &View, unit: UnitId, brought: Option<&Self>) -> Self {
        let (stage, kit, poise) = (view.stage, view.kit(unit), view.poise(unit));
        let names = |items: &[ItemId], brought: Option<&Vec<String>>| {
            let foreign = brought.into_iter().flatten().filter(|name| stage.names.find::<ItemId>(name).is_none());
            items.iter().map(|&item| stage.names.name(item).to_owned()).chain(foreign.cloned()).collect()
        };
        let form = view.stations[unit.index()].form;
        let larger = usize::from(form).checked_sub(1).and_then(|form| stage.slot(unit).forms[form].formation);
        Self {
            is_gone: matches!(view.presence(unit), Presence::Dead | Presence::Gone),
            health: *view.health(unit),
            ceiling: larger.map_or(u32::MAX, |larger| larger.shrinks_at),
            form,
            heal_points: stage.rules.heal_points,
            stores: Some((poise.energy, kit.mana)),
            is_exhausted: poise.exhausted,
            belt: names(&kit.belt, brought.map(|brought| &brought.belt)),
            pack: names(&kit.pack, brought.map(|brought| &brought.pack)),
        }
    }

    /// A dying hero cannot, until it has been healed.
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

    /// Makes a unit of a battle that has just been deployed this member. Its hero points stay as they start.
    pub(super) fn enter(&self, snapshot: &mut Snapshot, unit: UnitId, stage: &Stage) {
        let record = &mut snapshot.units[unit.index()];
        if !self.can_fight() {
            record.presence = Presence::Dead;
            record.at = record.at.or_else(|| {
                stage
                    .board
                    .cells()
                    .find(|&cell| stage.slot(unit).forms[0].ways.mover.fits(cell))
                    .map(|cell| stage.board.coord(cell))
            });
            return;
        }
        (record.vitals.health, record.form, record.poise.exhausted) = (self.health, self.form, self.is_exhausted);
        if let Some((energy, mana)) = self.stores {
            (record.poise.energy, record.kit.mana) = (energy.min(record.poise.energy), mana.min(record.kit.mana));
        }
        let items = |names: &[String]| -> ArrayVec<ItemId, { Profile::MOST_ITEMS }> {
            names.iter().filter_map(|name| stage.names.find(name)).take(Profile::MOST_ITEMS).collect()
        };
        (record.kit.belt, record.kit.pack) = (items(&self.belt), items(&self.pack));
    }
}
