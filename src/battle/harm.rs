//! Wounds and what follows them: falling, a formation's losses, and healing.

use super::components::{Kit, count};
use super::effects::Cause;
use super::field::Field;
use super::{Event, Hand, Joining, Presence, View};
use crate::rules::{Harm, Health, Injury};
use crate::scenario::{Arrival, UnitId};

impl View<'_> {
    /// What statistics count a loss as.
    #[inline]
    fn points_of(&self, loss: Harm) -> u32 {
        match loss {
            Harm::Points(points) => points,
            Harm::Wound(category) => self.rules().points[category as usize],
            Harm::Fatal => 0,
        }
    }
}

impl Field<'_> {
    /// Applies harm to a unit's health. A hero who is `unguarded` has no good of its hero points.
    #[inline(always)]
    pub(super) fn hurt(&mut self, source: UnitId, target: UnitId, harm: Harm, unguarded: bool) -> Option<Injury> {
        let vitals = &mut self.lives[target.index()].0;
        let injury = if unguarded { vitals.health.take(harm, false).map(Injury::Real) } else { vitals.suffer(harm) }?;
        let points = injury.loss().map_or(0, |loss| self.points_of(loss));
        count(&mut self.deeds[target.index()].taken, points);
        if self.is_hostile(source, target) {
            count(&mut self.deeds[source.index()].dealt, points);
            self.clock.last_harm = self.clock.round;
        }
        Some(injury)
    }

    /// Deals with a unit that harm may have put out, or cost members.
    #[inline(always)]
    pub(super) fn reckon(&mut self, source: UnitId, unit: UnitId) {
        if !self.is_standing(unit) {
            return;
        }
        if self.health(unit).is_out() {
            self.fall(source, unit);
        } else if self.is_intricate() && self.form(unit).formation.is_some() {
            self.thin_ranks(unit);
        }
    }

    fn fall(&mut self, source: UnitId, unit: UnitId) {
        let (form, dying) = (self.form(unit), self.form(unit).is_hero());
        self.remove(unit, if dying { Presence::Dying } else { Presence::Dead });
        self.poises[unit.index()].stance = None;
        let is_kill = self.is_hostile(source, unit);
        count(&mut self.deeds[source.index()].kills, is_kill.into());
        self.tell(|_| Event::Fell { unit, dying });
        if self.is_intricate() {
            self.release(unit);
            self.statuses[unit.index()].0.clear();
            let agent = if form.object.is_some() { source } else { unit };
            self.befall(
                &form.on_out,
                &Cause { source: unit, agent, at: self.cell(unit), name: &form.kind, blow: None },
                Some(source),
            );
        }
    }

    /// Takes a member away for each member's worth of points lost, and breaks the formation below three.
    fn thin_ranks(&mut self, unit: UnitId) {
        let (forms, Health::Points(pool)) = (&self.stage.slot(unit).forms, *self.health(unit)) else { return };
        let holds =
            |form: &crate::scenario::Form| form.formation.is_some_and(|formation| pool.left > formation.shrinks_at);
        match forms.iter().position(holds) {
            Some(form) if form <= self.stations[unit.index()].form.into() => {}
            Some(form) => {
                let weapon = self.form(unit).arms[0];
                self.reform(unit, form as u8);
                // The main weapon is what most of those who are left have.
                if self.form(unit).arms[0] != weapon {
                    self.hands[unit.index()] = Hand::new(self.form(unit).arms[0]);
                    self.kits[unit.index()].arms = Kit::new(self.form(unit), self.lore()).arms;
                }
                self.tell(|view| Event::Shrank {
                    unit,
                    members: view.form(unit).formation.map_or(0, |formation| formation.members),
                });
            }
            None => self.scatter(unit, pool.left),
        }
    }

    fn scatter(&mut self, formation: UnitId, points: u32) {
        self.remove(formation, Presence::Gone);
        self.tell(|_| Event::Gone { unit: formation });
        let (stage, mut worth) = (self.stage, 0);
        let members = stage.unit_ids().filter(|&unit| stage.slot(unit).arrival == Arrival::FromFormation(formation));
        // The last listed fall first, so a member is left only if those before it are whole.
        let is_left =
            |&unit: &UnitId| (worth < points).then(|| worth += stage.slot(unit).forms[0].formation_points).is_some();
        let survivors: arrayvec::ArrayVec<UnitId, 2> = members.take(2).take_while(is_left).collect();
        for unit in survivors {
            self.lives[unit.index()].0.health.cut_to(f64::from(points) / f64::from(worth));
            self.arrive_near(unit, self.cell(formation), Joining::Scattered);
        }
    }

    /// Heals so many boxes, and brings a dying hero back where it fell, or as near as there is room.
    pub(super) fn heal(&mut self, unit: UnitId, boxes: u8) {
        let revived = self.presence(unit) == Presence::Dying;
        let (mut health, form) = (*self.health(unit), self.form(unit));
        health.heal(boxes, self.rules().heal_points);
        if let (Health::Points(pool), Some(formation)) = (&mut health, form.formation) {
            // No member comes back.
            let larger = usize::from(self.stations[unit.index()].form).checked_sub(1);
            let most = larger
                .and_then(|form| self.stage.slot(unit).forms[form].formation)
                .map_or(pool.full, |larger| larger.shrinks_at);
            pool.left = pool.left.min(most.max(formation.shrinks_at));
        }
        if revived {
            let Some(cell) = self.room_near(unit, self.cell(unit)) else { return };
            self.stand(unit, cell);
        }
        self.lives[unit.index()].0.health = health;
        self.tell(|_| Event::Healed { unit, revived });
    }
}
