//! Makes a [`Scene`] of how the world stands.

use super::{CloudCard, Gear, MapCard, Presence, Scene, SideCard, TerrainCard, UnitCard, UnitState, View, ZoneCard};
use crate::board::Terrain;
use crate::logic::{AbilityId, ItemId, WeaponId};
use crate::rules::Module;
use crate::scenario::{Side, UnitId};

impl View<'_> {
    pub(crate) fn scene(&self) -> Scene {
        let (stage, clock) = (self.stage, &self.clock);
        let side = |side: &Side| SideCard {
            name: side.name.clone(),
            alliance: side.alliance.0,
            objective: side.objective.as_ref().map(|_| side.objective_text.clone()),
        };
        Scene {
            name: stage.name.clone(),
            setup: stage.setup.clone(),
            map: self.map_card(),
            sides: stage.sides.iter().map(side).collect(),
            alliances: stage.alliances.clone(),
            units: stage.unit_ids().map(|unit| self.unit_card(unit)).collect(),
            weapons: stage.names.names::<WeaponId>().to_vec(),
            items: stage.names.names::<ItemId>().to_vec(),
            abilities: stage.names.names::<AbilityId>().to_vec(),
            fog: self.has(Module::Fog),
            round: clock.round,
            order: clock.order.clone(),
            acting: clock.turn.map(|turn| turn.unit),
            clouds: self.cloud_cards(),
            progress: self.progress(),
            outcome: clock.outcome,
        }
    }

    /// The scene without the units that an alliance does not know of.
    pub(crate) fn scene_for(&self, alliance: crate::scenario::AllianceId) -> Scene {
        let mut scene = self.scene();
        for card in scene.units.iter_mut().filter(|card| self.is_standing(card.id) && !self.knows(alliance, card.id)) {
            (card.state.presence, card.state.hexes) = (Presence::Absent, Vec::new());
        }
        scene
    }

    fn map_card(&self) -> MapCard {
        let board = self.board();
        let mut rows = vec![String::new(); board.height().into()];
        let mut legend: Vec<TerrainCard> = Vec::new();
        for (cell, terrain) in board.cells().filter_map(|cell| Some((cell, board.terrain(cell)?))) {
            rows[usize::from(board.coord(cell).row)].push(terrain.glyph);
            if legend.iter().all(|known| known.glyph != terrain.glyph) {
                let Terrain { glyph, cost, blocks_sight, cover, height, .. } = *terrain;
                legend.push(TerrainCard { glyph, name: terrain.name.clone(), cost, blocks_sight, cover, height });
            }
        }
        let zones = self.stage.zones.iter().map(|zone| ZoneCard {
            name: zone.name.clone(),
            hexes: zone.cells.iter().map(|&cell| board.coord(cell)).collect(),
        });
        MapCard { rows, legend, zones: zones.collect() }
    }

    pub(super) fn cloud_cards(&self) -> Vec<CloudCard> {
        let cards = self.clock.clouds.iter().map(|drift| CloudCard {
            name: self.lore().clouds[drift.cloud.index()].name.clone(),
            hexes: drift.cells(self.stage).map(|cell| self.board().coord(cell)).collect(),
            rounds: drift.rounds,
        });
        cards.collect()
    }

    fn unit_card(&self, unit: UnitId) -> UnitCard {
        let (slot, form) = (self.stage.slot(unit), self.form(unit));
        UnitCard {
            id: unit,
            name: slot.name.clone(),
            side: slot.side,
            hero: form.is_hero(),
            swarm: form.is_swarm(),
            full_energy: self.full_energy(unit),
            full_mana: form.mana,
            parts: form.parts.iter().map(|part| part.name.clone()).collect(),
            abilities: form
                .abilities
                .iter()
                .map(|ability| self.lore().abilities[ability.index()].name.clone())
                .collect(),
            state: self.unit_state(unit),
        }
    }

    pub(super) fn unit_state(&self, unit: UnitId) -> UnitState {
        let (form, poise, bearing) = (self.form(unit), self.poise(unit), self.bearing(unit));
        let is_absent = self.presence(unit) == Presence::Absent;
        let statuses = self.statuses(unit).iter();
        UnitState {
            kind: form.kind.clone(),
            glyph: form.glyph,
            presence: self.presence(unit),
            hexes: if is_absent {
                Vec::new()
            } else {
                self.body(unit).cells().map(|cell| self.board().coord(cell)).collect()
            },
            blocks: form.blocks(),
            vitals: form.can_be_hurt().then_some(*self.vitals(unit)),
            energy: poise.energy,
            speed: if self.is_standing(unit) { self.speed(unit) } else { form.speed },
            initiative: self.initiatives[unit.index()].score,
            stance: poise.stance,
            exhausted: poise.exhausted,
            off_balance: poise.off_balance > 0,
            gear: self.gear(unit),
            mana: self.kit(unit).mana,
            statuses: statuses
                .map(|held| (self.lore().statuses[held.status.index()].label.text.clone(), held.rounds))
                .collect(),
            facing: (self.has(Module::Facing) && form.object.is_none()).then_some(bearing.facing),
            wear: bearing.wear,
            tactic: bearing.tactic,
            order: bearing.order,
            members: form.formation.map(|formation| formation.members),
            parry: bearing.parry,
            grappling: bearing.grapple.map(|grapple| grapple.other),
            held: bearing.grapple.is_some_and(|grapple| !grapple.holds),
            unaware: bearing.unaware,
            hidden: bearing.hidden_from != 0,
        }
    }

    fn gear(&self, unit: UnitId) -> Gear {
        let (lore, form, kit, hand) = (self.lore(), self.form(unit), self.kit(unit), self.hand(unit));
        let name = |weapon: WeaponId| lore.weapons[weapon.index()].name.clone();
        let items = |items: &[ItemId]| items.iter().map(|item| lore.items[item.index()].name.clone()).collect();
        let modes = &lore.weapons[hand.weapon.index()].modes;
        let armour = form.parts.iter().enumerate().filter_map(|(index, part)| {
            let armour = self.armour(unit, index)?;
            Some((part.name.clone(), armour.name.clone(), armour.points.map(|_| kit.armour[index])))
        });
        Gear {
            weapon: name(hand.weapon),
            reach: self.mode(hand).weapon.reach,
            uses: kit.arms.iter().find(|arm| arm.weapon == hand.weapon).and_then(|arm| arm.uses),
            modes: modes.iter().filter(|_| modes.len() > 1).map(|mode| mode.surface.clone()).collect(),
            mode: hand.mode,
            off_hand: form.off_hand.map(name),
            spare: kit.arms.iter().filter(|arm| arm.weapon != hand.weapon).map(|arm| name(arm.weapon)).collect(),
            dropped: kit.dropped.iter().map(|(arm, at)| (name(arm.weapon), *at)).collect(),
            shield: form.shield.as_ref().filter(|_| kit.shield > 0).map(|shield| (shield.name.clone(), kit.shield)),
            armour: armour.collect(),
            belt: items(&kit.belt),
            pack: items(&kit.pack),
        }
    }
}
