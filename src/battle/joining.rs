//! Coming into a battle: deployment, drafts, reinforcements, aggro and initiative.

use super::clock::Clock;
use super::components::{Affliction, Bearing, Initiative, Kit, Life, Poise, Station, Statuses};
use super::dice::Streams;
use super::field::Field;
use super::{BattleKey, Deeds, Event, Hand, Joining, Presence, Stream, View, Witness};
use crate::board::{Body, Cell, Ties};
use crate::logic::Stat;
use crate::rules::{Dice, Module, Purpose, Skill, Specialty, Tenths};
use crate::scenario::{AllianceId, Arrival, InitiativeRule, Post, UnitId};

impl Field<'_> {
    /// Makes the world the start of a battle. Unless `is_used`, every kit, list of statuses and
    /// bearing is as this stage starts it already.
    pub(super) fn deploy(&mut self, key: BattleKey, is_used: bool) {
        let stage = self.stage;
        self.clock.copy(&Clock { key, reorder: true, intricate: stage.intricate, ..Clock::default() });
        self.clock.held.resize(stage.zones.len(), (AllianceId::NONE.0, 0));
        self.ground.clear(stage);
        self.desk.lines.clear(stage);
        self.desk.ranks.clear();
        for unit in stage.unit_ids() {
            self.reset(unit, is_used);
            match (stage.slot(unit).arrival, stage.slot(unit).post) {
                (Arrival::AtStart, Some(Post::Fixed(cell))) => self.stand(unit, cell),
                (Arrival::AtStart, _) => self.enlist(unit),
                _ => {}
            }
        }
        for (side, draft) in (1..).zip(&stage.sides).filter_map(|(number, side)| Some((number, side.draft.as_ref()?))) {
            // Past every slot's key, whose highest bits are its side's number.
            self.draft(draft, &mut Stream::new(key.seed_for(u64::MAX - side)));
        }
        self.place_enlisted(None);
        self.list_fixed_scores();
        for unit in stage.unit_ids() {
            if self.is_standing(unit) && self.form(unit).object.is_none() && !self.form(unit).unaware {
                self.roll_initiative(unit);
            }
        }
        if self.is_intricate() {
            self.reshelter();
            stage.unit_ids().for_each(|unit| self.face_the_enemy(unit));
        }
        self.catch_up();
        self.tell(|view| Event::Began { scene: Box::new(view.scene()) });
    }

    #[inline]
    fn reset(&mut self, unit: UnitId, is_used: bool) {
        let (stage, index) = (self.stage, unit.index());
        let (slot, form) = (stage.slot(unit), &stage.slot(unit).forms[0]);
        self.streams[index] = Streams::new(self.clock.key.seed_for(slot.dice_key));
        self.stations[index] = Station::default();
        self.lives[index] = Life(form.vitals);
        self.poises[index] = Poise { energy: form.energy, ..Poise::default() };
        self.hands[index] = Hand::new(form.arms[0]);
        self.initiatives[index] = Initiative::default();
        self.deeds[index] = Deeds::default();
        if is_used {
            let is_hidden = form.hidden || form.object.as_ref().is_some_and(|object| object.hidden.is_some());
            let everyone = ((1_u32 << stage.alliances.len()) - 1) as u16;
            let start = |&status: &crate::logic::StatusId| Affliction {
                status,
                rounds: stage.lore.statuses[status.index()].rounds,
                source: unit,
                fresh: false,
            };
            self.kits[index] = Kit::new(form, &stage.lore);
            self.statuses[index] = Statuses(form.statuses.iter().map(start).collect());
            self.bearings[index] = Bearing {
                facing: form.facing.unwrap_or_default(),
                next_tactic: form.tactic,
                unaware: form.unaware && matches!(slot.arrival, Arrival::AtStart | Arrival::Drafted),
                hidden_from: if is_hidden { everyone & !slot.alliance.bit() } else { 0 },
                ..Bearing::default()
            };
        }
    }

    /// Lists a unit to be placed: by its rank, and among equals by lot.
    fn enlist(&mut self, unit: UnitId) {
        let rank = u64::from(self.stage.deployment_rank(unit)) << 32 | u64::from(self.dice(unit).lots.number());
        self.desk.ranks.push((rank, unit));
    }

    /// Buys at random, each species that it can still afford as likely as another, until it can afford none.
    fn draft(&mut self, draft: &crate::scenario::Draft, dice: &mut Stream) {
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
        self.desk.full_rings.resize(self.stage.rings.len(), 0);
        for place in 0..self.desk.ranks.len() {
            let (unit, stage) = (self.desk.ranks[place].1, self.stage);
            let lots = &mut self.streams[unit.index()].lots;
            let at_post = stage.room_at_post(unit, &self.view.ground.obstacles, &mut self.desk.full_rings, lots);
            match (at_post.or_else(|| self.room_near(unit, stage.post_of(unit)?)), how) {
                (Some(cell), Some(how)) => self.arrive(unit, cell, how),
                (Some(cell), None) => self.stand(unit, cell),
                (None, _) => {}
            }
        }
    }

    pub(super) fn reinforce(&mut self) {
        self.desk.ranks.clear();
        for unit in self.stage.unit_ids() {
            if self.stage.slot(unit).arrival == Arrival::InRound(self.clock.round)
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
        let (view, lots, board) = (&self.view, &mut self.streams[unit.index()].lots, self.view.board());
        let mut nearest = |farthest: u32, needs_sight: bool| {
            let is_seen = |cell| board.sees(Body::point(centre), Body::point(cell), farthest, &view.ground.obstacles);
            let has_room = |&cell: &Cell| {
                view.form(unit).has_room(cell, unit, &view.ground.obstacles) && (!needs_sight || is_seen(cell))
            };
            (0..=farthest)
                .find_map(|distance| lots.least(board.ring(centre, distance).filter(has_room).map(|cell| (cell, ()))))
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
        if self.has(Module::Facing) && self.is_standing(unit) && self.form(unit).facing.is_none() {
            self.face_nearest(unit);
        }
    }

    /// Has a unit join, if it stands and is unaware.
    pub(super) fn wake(&mut self, unit: UnitId, how: Joining) {
        if self.is_standing(unit) && std::mem::take(&mut self.bearings[unit.index()].unaware) {
            self.join(unit, how);
        }
    }

    fn join(&mut self, unit: UnitId, how: Joining) {
        if let InitiativeRule::Range(..) = self.form(unit).initiative {
            self.list_fixed_scores();
        }
        self.roll_initiative(unit);
        self.clock.reorder = true;
        self.tell(|_| Event::Joined { unit, how });
    }

    /// Those who have joined call their kind, and then those who see an enemy may join.
    pub(super) fn rouse(&mut self) {
        let Some(anyone) = self.everything().find(|&unit| self.bearing(unit).unaware) else { return };
        let callers = |view: &View, units: &mut Vec<UnitId>| {
            units.extend(
                view.everything().filter(|&unit| view.form(unit).aggro.call > 0 && !view.bearing(unit).unaware),
            );
        };
        self.for_units(anyone, callers, |field, caller| {
            let form = field.form(caller);
            for _ in 0..form.aggro.calls {
                let view = &field.view;
                let is_kin = |&&unit: &&UnitId| view.bearing(unit).unaware && view.form(unit).species == form.species;
                let kin = view.allies(caller).iter().filter(is_kin).map(|&unit| (unit, view.gap(caller, unit)));
                let Some((unit, _)) =
                    field.streams[caller.index()].lots.least(kin.filter(|(_, gap)| *gap <= form.aggro.call))
                else {
                    break;
                };
                field.wake(unit, Joining::Called);
            }
        });
        for unit in self.stage.unit_ids() {
            let aggro = self.form(unit).aggro;
            let is_seen = |foe| self.check_reach(unit, self.cell(unit), self.body(foe), aggro.distance, false).is_ok();
            if self.bearing(unit).unaware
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
            view.presence(unit) != Presence::Absent || matches!(view.stage.slot(unit).arrival, Arrival::InRound(_))
        };
        let score =
            |unit| if let InitiativeRule::Fixed(score) = view.form(unit).initiative { Some(score) } else { None };
        self.desk.fixed_scores.clear();
        self.desk.fixed_scores.extend(view.stage.unit_ids().filter(is_in_battle).filter_map(score));
        self.desk.fixed_scores.sort_unstable();
        self.desk.fixed_scores.dedup();
    }

    #[inline]
    fn roll_initiative(&mut self, unit: UnitId) {
        let (form, dice) = (self.form(unit), &mut self.streams[unit.index()]);
        let score = match form.initiative {
            InitiativeRule::Rolled => {
                dice.roll(Purpose::Other).total() + form.skills.bonus(Specialty::Initiative).0 / 10
            }
            InitiativeRule::Fixed(score) => score,
            InitiativeRule::Range(low, high) => {
                let taken = self.desk.fixed_scores.iter().filter(|score| (low..=high).contains(score));
                let (all, left) = (high - low + 1, high - low + 1 - taken.clone().count() as i32);
                let drawn = low + dice.lots.pick(if left > 0 { left } else { all } as u32) as i32;
                taken.filter(|_| left > 0).fold(drawn, |drawn, &score| drawn + i32::from(score <= drawn))
            }
        };
        let coin = dice.lots.number();
        self.initiatives[unit.index()] = Initiative { score: Some(score as i16), coin };
    }

    /// Orders all who have joined and can still take a turn: formations first, then by initiative.
    pub(super) fn make_order(&mut self) {
        let view = &self.view;
        let rank = |unit: UnitId| {
            let (Initiative { score, coin }, form) = (view.initiatives[unit.index()], view.form(unit));
            let mut score = Tenths::points(
                score.filter(|_| matches!(view.presence(unit), Presence::Standing | Presence::Dying))?.into(),
            );
            if view.is_intricate() {
                score = Witness::of(view, unit, None)
                    .changed(Stat::Initiative, score + Tenths::points(view.bearing(unit).tactic.initiative.into()));
            }
            let ties = match form.initiative {
                InitiativeRule::Rolled => {
                    form.skills.specialty(Specialty::Initiative).unwrap_or(0) << 4 | form.skills.level(Skill::Agility)
                }
                InitiativeRule::Fixed(_) | InitiativeRule::Range(..) => 0,
            };
            let score = (score.0.clamp(-30_000, 30_000) + 30_000) as u64;
            Some((
                !(u64::from(form.formation.is_some()) << 56 | score << 40 | u64::from(ties) << 32 | u64::from(coin)),
                unit,
            ))
        };
        self.desk.ranks.clear();
        self.desk.ranks.extend(view.stage.unit_ids().filter_map(rank));
        self.desk.ranks.sort_unstable();
        self.view.clock.order.clear();
        self.view.clock.order.extend(self.desk.ranks.iter().map(|(_, unit)| *unit));
    }
}
