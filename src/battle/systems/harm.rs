//! Wounds and what follows them: falling, a formation's losses, and healing.

use super::context::TurnContext;
use crate::battle::event::{Event, Joining};
use crate::battle::world::{BattleView, EquippedWeapon, Fall, Healing, Inventory, Presence, count};
use crate::effect::Hook;
use crate::rules::{Harm, Health, Injury, Percent};
use crate::scenario::{Arrival, UnitId, UnitVariant};

impl BattleView<'_> {
    /// What statistics count a loss as.
    #[inline]
    pub(super) fn points_of(&self, loss: Harm) -> u32 {
        match loss {
            Harm::Points(points) => points,
            Harm::Wound(category) => self.rules().points[category as usize],
            Harm::Fatal => 0,
        }
    }
}

impl TurnContext<'_> {
    /// Applies harm to a unit's health. A hero who is `unguarded` has no good of its hero points.
    #[inline(always)]
    pub(super) fn hurt(&mut self, source: UnitId, target: UnitId, harm: Harm, unguarded: bool) -> Option<Injury> {
        let vitals = &mut self.vitals[target.index()].0;
        let injury = if unguarded { vitals.health.take(harm, false).map(Injury::Real) } else { vitals.suffer(harm) }?;
        let points = injury.loss().map_or(0, |loss| self.view().points_of(loss));
        count(&mut self.stats[target.index()].taken, points);
        if self.view().is_hostile(source, target) {
            count(&mut self.stats[source.index()].dealt, points);
            self.round.last_harm = self.round.number;
            self.chronicle.first_wound.get_or_insert((source, self.state.round.number));
        } else if source != target {
            self.count_other_harm(source, points);
        }
        Some(injury)
    }

    #[cold]
    fn count_other_harm(&mut self, source: UnitId, points: u32) {
        let totals = &mut self.scratch.other_harm;
        totals.resize(totals.len().max(self.state.placements.len()), 0.0);
        totals[source.index()] += f64::from(points);
    }

    /// Deals with a unit that harm may have put out, or cost members.
    #[inline(always)]
    pub(super) fn resolve_casualty(&mut self, source: UnitId, unit: UnitId) {
        if !self.is_standing(unit) {
            return;
        }
        if self.view().health(unit).is_out() {
            self.fall(source, unit);
        } else if self.variant(unit).formation.is_some() {
            self.shrink_formation(source, unit);
        }
    }

    fn fall(&mut self, source: UnitId, unit: UnitId) {
        let (variant, dying) = (self.variant(unit), self.variant(unit).is_hero());
        self.remove(unit, if dying { Presence::Dying } else { Presence::Dead });
        self.staminas[unit.index()].stance = None;
        self.combat_states[unit.index()].is_watching = false;
        let is_kill = self.view().is_hostile(source, unit);
        count(&mut self.stats[source.index()].kills, is_kill.into());
        self.note_fall(source, unit);
        self.emit(|_| Event::Fell { unit, dying });
        self.release(unit);
        self.statuses[unit.index()].0.clear();
        let agent = if variant.object.is_some() { source } else { unit };
        if variant.triggers.has(Hook::Out) {
            self.fire_hook(unit, Hook::Out, source, agent);
        }
        if self.has_reactions() {
            self.notify_allies_of(unit);
        }
    }

    #[inline]
    fn note_fall(&mut self, by: UnitId, unit: UnitId) {
        self.chronicle.falls.push(Fall { unit, by, round: self.state.round.number });
    }

    /// Takes a member away for each member's worth of points lost, and breaks the formation below three.
    fn shrink_formation(&mut self, source: UnitId, unit: UnitId) {
        let (variants, Health::Points(pool)) = (&self.scenario.entry(unit).variants, *self.view().health(unit)) else {
            return;
        };
        let holds = |variant: &UnitVariant| variant.formation.is_some_and(|formation| pool.left > formation.shrinks_at);
        match variants.iter().position(holds) {
            Some(variant) if variant <= self.placements[unit.index()].variant.into() => {}
            Some(variant) => {
                let weapon = self.variant(unit).weapons[0];
                self.change_variant(unit, variant as u8);
                // The main weapon is what most of those who are left have.
                if self.variant(unit).weapons[0] != weapon {
                    self.equipped[unit.index()] = EquippedWeapon::new(self.variant(unit).weapons[0]);
                    self.inventories[unit.index()].weapons = Inventory::new(self.variant(unit), self.defs()).weapons;
                }
                self.emit(|view| Event::Shrank {
                    unit,
                    members: view.variant(unit).formation.map_or(0, |formation| formation.members),
                });
            }
            None => {
                self.note_fall(source, unit);
                self.scatter(unit, pool.left);
            }
        }
    }

    fn scatter(&mut self, formation: UnitId, points: u32) {
        self.remove(formation, Presence::Gone);
        self.emit(|_| Event::Gone { unit: formation });
        let (scenario, mut worth) = (self.scenario, 0);
        let members =
            scenario.unit_ids().filter(|&unit| scenario.entry(unit).arrival == Arrival::FromFormation(formation));
        // The last listed fall first, so a member is left only if those before it are whole.
        let is_left = |&unit: &UnitId| {
            (worth < points).then(|| worth += scenario.entry(unit).variants[0].formation_points).is_some()
        };
        let survivors: arrayvec::ArrayVec<UnitId, 2> = members.take(2).take_while(is_left).collect();
        for unit in survivors {
            self.vitals[unit.index()].0.health.cut_to(f64::from(points) / f64::from(worth));
            self.arrive_near(unit, self.cell(formation), Joining::Scattered);
        }
    }

    /// Heals so many boxes, and brings a dying hero back where it fell, or as near as there is room.
    pub(super) fn heal(&mut self, healer: UnitId, unit: UnitId, boxes: u8) {
        let mut health = *self.view().health(unit);
        health.heal(boxes, self.rules().heal_points);
        self.restore_health(healer, unit, health);
    }

    /// Heals so many points. What they fall short of the next point or box by is settled by a roll.
    pub(super) fn heal_points(&mut self, healer: UnitId, unit: UnitId, points: f64) {
        let (mut health, worth) = (*self.view().health(unit), self.rules().points);
        let rest = Percent((100.0 * health.heal_points(points, worth)).round() as u16);
        if health.share_left() < 1.0 && rest.happens(self.dice(unit)) {
            health.heal_least(worth);
        }
        if health != *self.view().health(unit) {
            self.restore_health(healer, unit, health);
        }
    }

    fn restore_health(&mut self, healer: UnitId, unit: UnitId, mut health: Health) {
        let (revived, variant) = (self.view().presence(unit) == Presence::Dying, self.variant(unit));
        if let (Health::Points(pool), Some(formation)) = (&mut health, variant.formation) {
            // No member comes back.
            let larger = usize::from(self.placements[unit.index()].variant).checked_sub(1);
            let most = larger
                .and_then(|variant| self.scenario.entry(unit).variants[variant].formation)
                .map_or(pool.full, |larger| larger.shrinks_at);
            pool.left = pool.left.min(most.max(formation.shrinks_at));
        }
        if revived {
            let Some(cell) = self.room_near(unit, self.cell(unit)) else { return };
            self.stand(unit, cell);
        }
        let (before, worth) = (std::mem::replace(&mut self.vitals[unit.index()].0.health, health), self.rules().points);
        let points = before.points_lost(worth).saturating_sub(health.points_lost(worth));
        let healing = Healing { given: points, received: points, revivals: revived.into() };
        self.chronicle.note_healing(healer, unit, healing, self.state.scenario.roster.len());
        self.emit(|_| Event::Healed { unit, revived });
        if revived {
            self.enter_from_nowhere(unit);
        }
    }
}
