//! The start of a battle: every unit reset, armies drafted, and everyone placed.

use super::context::TurnContext;
use super::initiative::{list_fixed_scores, roll_initiative};
use crate::battle::event::Event;
use crate::battle::outcome::BattleKey;
use crate::battle::world::{
    ActiveStatus, CombatState, EquippedWeapon, Hold, Initiative, Inventory, Placement, RngStream, RoundState, Stamina,
    Statuses, UnitRng, UnitStats, UnitVitals,
};
use crate::effect::{SideId, StatusId};
use crate::map::TieBreaker;
use crate::scenario::{Army, Arrival, Draft, SpawnPoint, UnitId};

impl TurnContext<'_> {
    /// Makes the world the start of a battle. A side that is given one of `armies` fields it in place of its draft.
    pub(in crate::battle) fn deploy(&mut self, key: BattleKey, armies: &[(SideId, &Army)]) {
        let scenario = self.scenario;
        *self.round = RoundState { key, is_basic: scenario.is_basic, ..RoundState::default() };
        self.order.units.clear();
        (self.order.next, self.order.is_stale) = (0, true);
        self.holds.clear();
        self.holds.resize(scenario.zones.len(), Hold::NOBODY);
        self.clouds.clear();
        self.marks.clear();
        self.trigger_counts.clear();
        self.start_positions.hexes.clear();
        self.start_positions.digest = 0;
        self.spatial.clear(scenario);
        self.chronicle.clear(scenario);
        self.scratch.ranks.clear();
        for unit in scenario.unit_ids() {
            self.reset(unit);
            match (scenario.entry(unit).arrival, scenario.entry(unit).spawn) {
                (Arrival::AtStart, Some(SpawnPoint::Fixed(cell))) => self.stand(unit, cell),
                (Arrival::AtStart, _) => self.enlist(unit),
                _ => {}
            }
        }
        for (side, draft) in scenario.side_ids().filter_map(|id| Some((id, scenario.sides[id.index()].draft.as_ref()?)))
        {
            let given = armies.iter().find(|(own, _)| *own == side).map(|(_, army)| *army);
            match given.or(draft.army.as_ref()) {
                Some(army) => draft.units(army).for_each(|unit| self.enlist(unit)),
                None => self.draft(draft, key, side),
            }
        }
        self.place_enlisted(None);
        list_fixed_scores(&self.state.view(), &mut self.scratch.fixed_scores);
        for unit in scenario.unit_ids() {
            let variant = self.variant(unit);
            if self.is_standing(unit) && variant.object.is_none() && !variant.unaware {
                self.initiatives[unit.index()] =
                    roll_initiative(variant, &self.scratch.fixed_scores, &mut self.rngs[unit.index()]);
            }
        }
        self.rebuild_cover();
        scenario.unit_ids().for_each(|unit| self.face_the_enemy(unit));
        self.announce();
    }

    /// Opens the log with the world as it is.
    pub(in crate::battle) fn announce(&mut self) {
        self.log.catch_up(&self.state.view());
        self.emit(|view| Event::Began { scene: Box::new(view.scene()) });
    }

    #[inline]
    fn reset(&mut self, unit: UnitId) {
        let (scenario, index) = (self.scenario, unit.index());
        let (entry, variant) = (scenario.entry(unit), &scenario.entry(unit).variants[0]);
        self.rngs[index] = UnitRng::new(self.round.key.seed_for(entry.dice_key));
        self.placements[index] = Placement::default();
        self.vitals[index] = UnitVitals(variant.vitals);
        self.staminas[index] = Stamina { energy: variant.energy, ..Stamina::default() };
        self.equipped[index] = EquippedWeapon::new(variant.weapons[0]);
        self.initiatives[index] = Initiative::default();
        self.stats[index] = UnitStats::default();
        let is_hidden = variant.hidden || variant.object.as_ref().is_some_and(|object| object.hidden.is_some());

        let start = |&status: &StatusId| ActiveStatus {
            status,
            rounds: scenario.defs.statuses[status.index()].rounds,
            source: unit,
            fresh: false,
            stacks: 1,
        };
        self.inventories[index] = Inventory::new(variant, &scenario.defs);
        self.statuses[index] = Statuses(variant.statuses.iter().map(start).collect());
        self.combat_states[index] = CombatState {
            facing: variant.facing.unwrap_or_default(),
            next_tactic: variant.tactic,
            unaware: variant.unaware && matches!(entry.arrival, Arrival::AtStart | Arrival::Drafted),
            hidden_from: if is_hidden { scenario.others_than(entry.alliance) } else { 0 },
            ..CombatState::default()
        };
    }

    fn draft(&mut self, draft: &Draft, key: BattleKey, side: SideId) {
        let mut army = std::mem::take(&mut self.scratch.army);
        buy_at_random(draft, key, side, &mut army);
        draft.units(&army).for_each(|unit| self.enlist(unit));
        self.scratch.army = army;
    }
}

/// Makes `army` what a side's draft buys in one battle, if it is not told what to buy.
pub(crate) fn buy_at_random(draft: &Draft, key: BattleKey, side: SideId, army: &mut Army) {
    // Past every unit's key, whose highest bits are its side's number.
    let mut dice = RngStream::new(key.seed_for(u64::MAX - 1 - u64::from(side.0)));
    draft.market.buy(army, |count| dice.pick(count));
}
