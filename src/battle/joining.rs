//! Coming into a battle: deployment, drafts, reinforcements, aggro and initiative.

use super::clock::RoundState;
use super::components::{ActiveStatus, CombatState, Initiative, Inventory, Placement, Stamina, Statuses, UnitVitals};
use super::dice::UnitRng;
use super::field::TurnContext;
use super::{BattleKey, BattleView, EquippedWeapon, EvalContext, Event, Joining, Presence, RngStream, UnitStats};
use crate::effect::Stat;
use crate::map::{Body, Cell, TieBreaker};
use crate::rules::{Dice, Module, Purpose, Skill, Specialty, Tenths};
use crate::scenario::{AllianceId, Arrival, InitiativeRule, SpawnPoint, UnitId};

impl TurnContext<'_> {
    /// Makes the world the start of a battle. Unless `is_used`, every kit, list of statuses and
    /// bearing is as this scenario starts it already.
    pub(super) fn deploy(&mut self, key: BattleKey, is_used: bool) {
        let scenario = self.scenario;
        self.clock.copy(&RoundState { key, reorder: true, intricate: scenario.intricate, ..RoundState::default() });
        self.clock.held.resize(scenario.zones.len(), (AllianceId::NONE.0, 0));
        self.spatial.clear(scenario);
        self.desk.lines.clear(scenario);
        self.desk.ranks.clear();
        for unit in scenario.unit_ids() {
            self.reset(unit, is_used);
            match (scenario.entry(unit).arrival, scenario.entry(unit).spawn) {
                (Arrival::AtStart, Some(SpawnPoint::Fixed(cell))) => self.stand(unit, cell),
                (Arrival::AtStart, _) => self.enlist(unit),
                _ => {}
            }
        }
        for (side, draft) in
            (1..).zip(&scenario.sides).filter_map(|(number, side)| Some((number, side.draft.as_ref()?)))
        {
            // Past every roster entry's key, whose highest bits are its side's number.
            self.draft(draft, &mut RngStream::new(key.seed_for(u64::MAX - side)));
        }
        self.place_enlisted(None);
        self.list_fixed_scores();
        for unit in scenario.unit_ids() {
            if self.is_standing(unit) && self.variant(unit).object.is_none() && !self.variant(unit).unaware {
                self.roll_initiative(unit);
            }
        }
        if self.is_intricate() {
            self.rebuild_cover();
            scenario.unit_ids().for_each(|unit| self.face_the_enemy(unit));
        }
        self.catch_up();
        self.emit(|view| Event::Began { scene: Box::new(view.scene()) });
    }

    #[inline]
    fn reset(&mut self, unit: UnitId, is_used: bool) {
        let (scenario, index) = (self.scenario, unit.index());
        let (entry, variant) = (scenario.entry(unit), &scenario.entry(unit).variants[0]);
        self.rngs[index] = UnitRng::new(self.clock.key.seed_for(entry.dice_key));
        self.placements[index] = Placement::default();
        self.vitals[index] = UnitVitals(variant.vitals);
        self.staminas[index] = Stamina { energy: variant.energy, ..Stamina::default() };
        self.equipped[index] = EquippedWeapon::new(variant.weapons[0]);
        self.initiatives[index] = Initiative::default();
        self.stats[index] = UnitStats::default();
        if is_used {
            let is_hidden = variant.hidden || variant.object.as_ref().is_some_and(|object| object.hidden.is_some());
            let everyone = ((1_u32 << scenario.alliances.len()) - 1) as u16;
            let start = |&status: &crate::effect::StatusId| ActiveStatus {
                status,
                rounds: scenario.defs.statuses[status.index()].rounds,
                source: unit,
                fresh: false,
            };
            self.inventories[index] = Inventory::new(variant, &scenario.defs);
            self.statuses[index] = Statuses(variant.statuses.iter().map(start).collect());
            self.combat_states[index] = CombatState {
                facing: variant.facing.unwrap_or_default(),
                next_tactic: variant.tactic,
                unaware: variant.unaware && matches!(entry.arrival, Arrival::AtStart | Arrival::Drafted),
                hidden_from: if is_hidden { everyone & !entry.alliance.bit() } else { 0 },
                ..CombatState::default()
            };
        }
    }

    /// Lists a unit to be placed: by its rank, and among equals by lot.
    fn enlist(&mut self, unit: UnitId) {
        let rank = u64::from(self.scenario.deployment_rank(unit)) << 32 | u64::from(self.dice(unit).tie_break.number());
        self.desk.ranks.push((rank, unit));
    }

    /// Buys at random, each species that it can still afford as likely as another, until it can afford none.
    fn draft(&mut self, draft: &crate::scenario::Draft, dice: &mut RngStream) {
        let (mut budget, first) = (draft.budget, self.desk.ranks.len());
        loop {
            let affordable = || draft.offers.iter().filter(|(cost, _)| *cost <= budget);
            let Some((cost, recruits)) = affordable().nth(dice.pick(affordable().count() as u32) as usize) else {
                return;
            };
            let bought = self.desk.ranks[first..]
                .iter()
                .filter(|(_, unit)| (recruits[0]..=recruits[recruits.len() - 1]).contains(unit))
                .count();
            budget -= cost;
            recruits.get(bought).into_iter().for_each(|&unit| self.enlist(unit));
        }
    }

    /// Places those who are listed: at their posts, or else as near as there is room.
    fn place_enlisted(&mut self, how: Option<Joining>) {
        if self.desk.ranks.is_empty() {
            return;
        }
        self.desk.ranks.sort_unstable();
        self.desk.full_rings.clear();
        self.desk.full_rings.resize(self.scenario.rings.len(), 0);
        for place in 0..self.desk.ranks.len() {
            let (unit, scenario) = (self.desk.ranks[place].1, self.scenario);
            let tie_break = &mut self.rngs[unit.index()].tie_break;
            let at_post =
                scenario.room_at_spawn(unit, &self.view.spatial.obstacles, &mut self.desk.full_rings, tie_break);
            match (at_post.or_else(|| self.room_near(unit, scenario.spawn_of(unit)?)), how) {
                (Some(cell), Some(how)) => self.arrive(unit, cell, how),
                (Some(cell), None) => self.stand(unit, cell),
                (None, _) => {}
            }
        }
    }

    pub(super) fn reinforce(&mut self) {
        self.desk.ranks.clear();
        for unit in self.scenario.unit_ids() {
            if self.scenario.entry(unit).arrival == Arrival::InRound(self.clock.round)
                && self.presence(unit) == Presence::Absent
            {
                self.enlist(unit);
            }
        }
        self.place_enlisted(Some(Joining::Arrived));
    }

    /// The nearest place with room for a unit: in sight of `centre` if there is one close by.
    pub(super) fn room_near(&mut self, unit: UnitId, centre: Cell) -> Option<Cell> {
        const CLOSE: u32 = 3;
        let (view, tie_break, board) = (&self.view, &mut self.rngs[unit.index()].tie_break, self.view.board());
        let mut nearest = |farthest: u32, needs_sight: bool| {
            let is_seen = |cell| board.sees(Body::point(centre), Body::point(cell), farthest, &view.spatial.obstacles);
            let has_room = |&cell: &Cell| {
                view.variant(unit).has_room(cell, unit, &view.spatial.obstacles) && (!needs_sight || is_seen(cell))
            };
            (0..=farthest).find_map(|distance| {
                tie_break.least(board.ring(centre, distance).filter(has_room).map(|cell| (cell, ())))
            })
        };
        nearest(CLOSE, true)
            .or_else(|| nearest(u32::from(board.width()) + u32::from(board.height()), false))
            .map(|(cell, ())| cell)
    }

    pub(super) fn arrive_near(&mut self, unit: UnitId, centre: Cell, how: Joining) {
        if let Some(cell) = self.room_near(unit, centre).filter(|_| self.presence(unit) == Presence::Absent) {
            self.arrive(unit, cell, how);
        }
    }

    fn arrive(&mut self, unit: UnitId, cell: Cell, how: Joining) {
        self.stand(unit, cell);
        self.face_the_enemy(unit);
        self.join(unit, how);
    }

    fn face_the_enemy(&mut self, unit: UnitId) {
        if self.has(Module::Facing) && self.is_standing(unit) && self.variant(unit).facing.is_none() {
            self.face_nearest(unit);
        }
    }

    /// Has a unit join, if it stands and is unaware.
    pub(super) fn wake(&mut self, unit: UnitId, how: Joining) {
        if self.is_standing(unit) && std::mem::take(&mut self.combat_states[unit.index()].unaware) {
            self.join(unit, how);
        }
    }

    fn join(&mut self, unit: UnitId, how: Joining) {
        if let InitiativeRule::Range(..) = self.variant(unit).initiative {
            self.list_fixed_scores();
        }
        self.roll_initiative(unit);
        self.clock.reorder = true;
        self.emit(|_| Event::Joined { unit, how });
    }

    /// Those who have joined call their kind, and then those who see an enemy may join.
    pub(super) fn update_aggro(&mut self) {
        let Some(anyone) = self.everything().find(|&unit| self.combat_state(unit).unaware) else { return };
        let callers = |view: &BattleView, units: &mut Vec<UnitId>| {
            units.extend(
                view.everything().filter(|&unit| view.variant(unit).aggro.call > 0 && !view.combat_state(unit).unaware),
            );
        };
        self.for_units(anyone, callers, |field, caller| {
            let variant = field.variant(caller);
            for _ in 0..variant.aggro.calls {
                let view = &field.view;
                let is_kin =
                    |&&unit: &&UnitId| view.combat_state(unit).unaware && view.variant(unit).species == variant.species;
                let kin = view.allies(caller).iter().filter(is_kin).map(|&unit| (unit, view.gap(caller, unit)));
                let Some((unit, _)) =
                    field.rngs[caller.index()].tie_break.least(kin.filter(|(_, gap)| *gap <= variant.aggro.call))
                else {
                    break;
                };
                field.wake(unit, Joining::Called);
            }
        });
        for unit in self.scenario.unit_ids() {
            let aggro = self.variant(unit).aggro;
            let is_seen = |foe| self.check_reach(unit, self.cell(unit), self.body(foe), aggro.distance, false).is_ok();
            if self.combat_state(unit).unaware
                && self.is_standing(unit)
                && self.foes(unit).any(is_seen)
                && aggro.chance.happens(self.dice(unit))
            {
                self.wake(unit, Joining::Roused);
            }
        }
    }

    /// The Fixed initiatives of all who are in the battle or are due to come.
    fn list_fixed_scores(&mut self) {
        let view = &self.view;
        let is_in_battle = |&unit: &UnitId| {
            view.presence(unit) != Presence::Absent || matches!(view.scenario.entry(unit).arrival, Arrival::InRound(_))
        };
        let score =
            |unit| if let InitiativeRule::Fixed(score) = view.variant(unit).initiative { Some(score) } else { None };
        self.desk.fixed_scores.clear();
        self.desk.fixed_scores.extend(view.scenario.unit_ids().filter(is_in_battle).filter_map(score));
        self.desk.fixed_scores.sort_unstable();
        self.desk.fixed_scores.dedup();
    }

    #[inline]
    fn roll_initiative(&mut self, unit: UnitId) {
        let (variant, dice) = (self.variant(unit), &mut self.rngs[unit.index()]);
        let score = match variant.initiative {
            InitiativeRule::Rolled => {
                dice.roll(Purpose::Other).total() + variant.skills.bonus(Specialty::Initiative).0 / 10
            }
            InitiativeRule::Fixed(score) => score,
            InitiativeRule::Range(low, high) => {
                let taken = self.desk.fixed_scores.iter().filter(|score| (low..=high).contains(score));
                let (all, left) = (high - low + 1, high - low + 1 - taken.clone().count() as i32);
                let drawn = low + dice.tie_break.pick(if left > 0 { left } else { all } as u32) as i32;
                taken.filter(|_| left > 0).fold(drawn, |drawn, &score| drawn + i32::from(score <= drawn))
            }
        };
        let coin = dice.tie_break.number();
        self.initiatives[unit.index()] = Initiative { score: Some(score as i16), coin };
    }

    /// Orders all who have joined and can still take a turn: formations first, then by initiative.
    pub(super) fn make_order(&mut self) {
        let view = &self.view;
        let rank = |unit: UnitId| {
            let (Initiative { score, coin }, variant) = (view.initiatives[unit.index()], view.variant(unit));
            let mut score = Tenths::points(
                score.filter(|_| matches!(view.presence(unit), Presence::Standing | Presence::Dying))?.into(),
            );
            if view.is_intricate() {
                score = EvalContext::of(view, unit, None).changed(
                    Stat::Initiative,
                    score + Tenths::points(view.combat_state(unit).tactic.initiative.into()),
                );
            }
            let ties = match variant.initiative {
                InitiativeRule::Rolled => {
                    variant.skills.specialty(Specialty::Initiative).unwrap_or(0) << 4
                        | variant.skills.level(Skill::Agility)
                }
                InitiativeRule::Fixed(_) | InitiativeRule::Range(..) => 0,
            };
            let score = (score.0.clamp(-30_000, 30_000) + 30_000) as u64;
            Some((
                !(u64::from(variant.formation.is_some()) << 56 | score << 40 | u64::from(ties) << 32 | u64::from(coin)),
                unit,
            ))
        };
        self.desk.ranks.clear();
        self.desk.ranks.extend(view.scenario.unit_ids().filter_map(rank));
        self.desk.ranks.sort_unstable();
        self.view.clock.order.clear();
        self.view.clock.order.extend(self.desk.ranks.iter().map(|(_, unit)| *unit));
    }
}
