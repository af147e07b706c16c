//! Makes a [`Scene`] of how the world stands.

use super::components::{ActiveStatus, Presence};
use super::resources::Marking;
use super::view::BattleView;
use crate::battle::scene::{
    CloudCard, Gear, MapCard, MarkCard, Scene, SideCard, TerrainCard, UnitCard, UnitState, ZoneCard,
};
use crate::effect::{AbilityId, ItemId, Modifier, WeaponId};
use crate::rules::Module;
use crate::scenario::{AllianceId, Side, UnitId};

impl BattleView<'_> {
    pub(crate) fn scene(&self) -> Scene {
        let scenario = self.scenario;
        let side = |side: &Side| SideCard {
            name: side.name.clone(),
            alliance: side.alliance.0,
            objective: side.objective.as_ref().map(|_| side.objective_text.clone()),
            objective_in_words: side.objective.as_ref().map(|objective| objective.in_words(&scenario.names)),
        };
        Scene {
            name: scenario.name.clone(),
            setup: scenario.setup.clone(),
            map: self.map_card(),
            sides: scenario.sides.iter().map(side).collect(),
            alliances: scenario.alliances.clone(),
            units: scenario.unit_ids().map(|unit| self.unit_card(unit)).collect(),
            weapons: scenario.names.names::<WeaponId>().to_vec(),
            items: scenario.names.names::<ItemId>().to_vec(),
            abilities: scenario.names.names::<AbilityId>().to_vec(),
            fog: self.has(Module::Fog),
            round: self.round.number,
            order: self.order.units.clone(),
            acting: self.round.turn.map(|turn| turn.unit),
            clouds: self.cloud_cards(),
            marks: self.marks.chunk_by(|a, b| a.1 == b.1).map(|hexes| self.mark_card(hexes[0].1)).collect(),
            progress: self.progress(),
            outcome: self.round.outcome,
        }
    }

    /// The scene without the units that an alliance does not know of.
    pub(crate) fn scene_for(&self, alliance: AllianceId) -> Scene {
        let mut scene = self.scene();
        let is_unknown = |unit: UnitId| self.is_standing(unit) && !self.knows(alliance, unit);
        for card in &mut scene.units {
            card.state.givers.retain(|&(_, giver)| !is_unknown(giver));
            if is_unknown(card.id) {
                (card.state.presence, card.state.hexes) = (Presence::Absent, Vec::new());
            }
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
                legend.push(TerrainCard::of(terrain));
            }
        }
        let zones = self.scenario.zones.iter().map(|zone| ZoneCard {
            name: zone.name.clone(),
            hexes: zone.cells.iter().map(|cell| board.coord(cell)).collect(),
        });
        MapCard { rows, legend, zones: zones.collect() }
    }

    pub(in crate::battle) fn cloud_cards(&self) -> Vec<CloudCard> {
        let cards = self.clouds.iter().map(|active| CloudCard {
            name: self.defs().clouds[active.cloud.index()].name.clone(),
            hexes: active.cells(self.scenario).map(|cell| self.board().coord(cell)).collect(),
            rounds: active.rounds,
        });
        cards.collect()
    }

    pub(in crate::battle) fn mark_card(&self, marking: Marking) -> MarkCard {
        MarkCard {
            name: self.defs().delayed[marking.effects as usize].name.clone(),
            hexes: self.marks.iter().filter(|(_, known)| *known == marking).map(|(hex, _)| *hex).collect(),
            round: marking.round,
        }
    }

    pub(in crate::battle) fn unit_card(&self, unit: UnitId) -> UnitCard {
        let (entry, variant) = (self.scenario.entry(unit), self.variant(unit));
        UnitCard {
            id: unit,
            name: entry.name.clone(),
            side: entry.side,
            hero: variant.is_hero(),
            swarm: variant.is_swarm(),
            full_energy: self.full_energy(unit),
            full_mana: variant.mana,
            parts: variant.parts.iter().map(|part| part.name.clone()).collect(),
            abilities: variant
                .abilities
                .iter()
                .map(|ability| self.defs().abilities[ability.index()].name.clone())
                .collect(),
            state: self.unit_state(unit),
        }
    }

    pub(in crate::battle) fn unit_state(&self, unit: UnitId) -> UnitState {
        let (variant, stamina, combat) = (self.variant(unit), self.stamina(unit), self.combat_state(unit));
        let is_absent = self.presence(unit) == Presence::Absent;
        let statuses = self.statuses(unit).iter();
        let name = |held: &ActiveStatus| self.defs().statuses[held.status.index()].label.text.clone();
        let has_giver = |held: &&ActiveStatus| {
            held.source != unit && Modifier::has_giver(&self.defs().statuses[held.status.index()].modifiers)
        };
        UnitState {
            kind: variant.kind.clone(),
            glyph: variant.glyph,
            presence: self.presence(unit),
            hexes: if is_absent {
                Vec::new()
            } else {
                self.body(unit).cells().map(|cell| self.board().coord(cell)).collect()
            },
            blocks: variant.blocks(),
            vitals: variant.can_be_hurt().then_some(*self.vitals(unit)),
            energy: stamina.energy,
            speed: if self.is_standing(unit) { self.speed(unit) } else { variant.speed },
            initiative: self.initiatives[unit.index()].score,
            stance: stamina.stance,
            exhausted: stamina.exhausted,
            off_balance: stamina.off_balance > 0,
            gear: self.gear(unit),
            mana: self.inventory(unit).mana,
            statuses: statuses.clone().map(|held| (name(held), held.rounds)).collect(),
            givers: statuses.clone().filter(has_giver).map(|held| (name(held), held.source)).collect(),
            stacks: statuses.filter(|held| held.stacks > 1).map(|held| (name(held), held.stacks)).collect(),
            overwatch: combat.is_watching,
            facing: (self.has(Module::Facing) && variant.object.is_none()).then_some(combat.facing),
            wear: combat.wear,
            tactic: combat.tactic,
            order: combat.order,
            members: variant.formation.map(|formation| formation.members),
            parry: combat.parry,
            grappling: combat.grapple.map(|grapple| grapple.other),
            held: combat.grapple.is_some_and(|grapple| !grapple.holds),
            unaware: combat.unaware,
            hidden: combat.hidden_from != 0,
        }
    }

    fn gear(&self, unit: UnitId) -> Gear {
        let (defs, variant, inventory, hand) =
            (self.defs(), self.variant(unit), self.inventory(unit), self.equipped(unit));
        let name = |weapon: WeaponId| defs.weapons[weapon.index()].name.clone();
        let items = |items: &[ItemId]| items.iter().map(|item| defs.items[item.index()].name.clone()).collect();
        let modes = &defs.weapons[hand.weapon.index()].modes;
        let armour = variant.parts.iter().enumerate().filter_map(|(index, part)| {
            let armour = self.armour(unit, index)?;
            Some((part.name.clone(), armour.name.clone(), armour.points.map(|_| inventory.armour[index])))
        });
        Gear {
            weapon: name(hand.weapon),
            reach: self.mode(hand).weapon.reach,
            uses: inventory
                .weapons
                .iter()
                .find(|carried| carried.weapon == hand.weapon)
                .and_then(|carried| carried.uses),
            modes: modes.iter().filter(|_| modes.len() > 1).map(|mode| mode.surface.clone()).collect(),
            mode: hand.mode,
            off_hand: variant.off_hand.map(name),
            spare: inventory
                .weapons
                .iter()
                .filter(|carried| carried.weapon != hand.weapon)
                .map(|carried| name(carried.weapon))
                .collect(),
            dropped: inventory.dropped.iter().map(|(carried, at)| (name(carried.weapon), *at)).collect(),
            shield: variant
                .shield
                .as_ref()
                .filter(|_| inventory.shield > 0)
                .map(|shield| (shield.name.clone(), inventory.shield)),
            armour: armour.collect(),
            belt: items(&inventory.belt),
            pack: items(&inventory.pack),
        }
    }
}
