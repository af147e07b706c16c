//! Carries out the designer's effects, and the statuses and clouds that go on having them.

use super::area::Burst;
use super::clock::Drift;
use super::components::Affliction;
use super::field::Field;
use super::{BlowInfo, Event, Joining, Loss, Presence, Trial, View, Witness};
use crate::board::Cell;
use crate::logic::{CloudId, Effect, SpeciesId, StatusId, Test};
use crate::rules::{Energy, Plight};
use crate::scenario::{Arrival, Status, UnitId};

/// Where effects come from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cause<'a> {
    /// `Me` in their conditions.
    pub source: UnitId,
    /// Whose deed they count as, and on whose side they summon: for an object, whoever set it off.
    pub agent: UnitId,
    pub at: Cell,
    pub name: &'a str,
    pub blow: Option<BlowInfo>,
}

impl<'a> Field<'a> {
    /// The bounds on a chain of effects: how deep it goes, and how many one command or phase sets off.
    const DEEPEST: u32 = 32;
    const MOST_EFFECTS: u32 = 10_000;
    const MOST_CLOUDS: usize = 64;

    pub(super) fn befall(&mut self, effects: &'a [Effect], cause: &Cause<'a>, target: Option<UnitId>) {
        effects.iter().for_each(|effect| self.apply(effect, cause, target, 1));
    }

    /// Effects on an area: those of a place once, and the others on each unit in it that `takes_hold` on.
    pub(super) fn befall_area(
        &mut self,
        effects: &'a [Effect],
        cause: &Cause<'a>,
        radius: u32,
        mut takes_hold: impl FnMut(&mut Self, UnitId) -> bool,
    ) {
        if !effects.iter().all(Effect::is_placed) {
            let heals = Effect::any(effects, |effect| matches!(effect, Effect::Heal(_)));
            let inside = |view: &View, units: &mut Vec<UnitId>| {
                let dying = view
                    .stage
                    .unit_ids()
                    .take(if heals { usize::MAX } else { 0 })
                    .filter(|&unit| view.presence(unit) == Presence::Dying);
                let is_inside = |&unit: &UnitId| {
                    view.form(unit).can_be_hurt() && view.distance_within(cause.at, view.body(unit), radius).is_some()
                };
                units.extend(view.everything().chain(dying).filter(is_inside));
            };
            self.for_units(cause.source, inside, |field, unit| {
                if matches!(field.presence(unit), Presence::Standing | Presence::Dying) && takes_hold(field, unit) {
                    let hits = field.hits_within(unit, cause.at, radius);
                    effects
                        .iter()
                        .filter(|effect| !effect.is_placed())
                        .for_each(|effect| field.apply(effect, cause, Some(unit), hits));
                }
            });
        }
        effects.iter().filter(|effect| effect.is_placed()).for_each(|effect| self.apply(effect, cause, None, 1));
    }

    fn apply(&mut self, effect: &'a Effect, cause: &Cause<'a>, target: Option<UnitId>, hits: u32) {
        if self.desk.depth < Self::DEEPEST && self.desk.effects < Self::MOST_EFFECTS {
            self.desk.depth += 1;
            self.desk.effects += 1;
            self.carry_out(effect, cause, target, hits);
            self.desk.depth -= 1;
        }
    }

    fn carry_out(&mut self, effect: &'a Effect, cause: &Cause<'a>, target: Option<UnitId>, hits: u32) {
        let source = cause.source;
        let each = |field: &mut Self, effects: &'a [Effect]| {
            effects.iter().for_each(|effect| field.apply(effect, cause, target, hits))
        };
        match effect {
            Effect::Cloud(cloud) => self.form_cloud(*cloud, cause),
            Effect::Summon(species, count) => self.summon(*species, *count, cause),
            Effect::Blast(radius, damage) => {
                self.blast(
                    &Burst { at: cause.at, radius: *radius, bands: self.rules().bands, damage: *damage },
                    cause,
                    None,
                );
            }
            Effect::Become(kind) => self.transform(source, *kind),
            Effect::Trigger(name) => {
                let named = |view: &View, objects: &mut Vec<UnitId>| {
                    objects.extend(
                        view.ground.objects.iter().filter(|&&object| view.stage.slot(object).given_name == Some(*name)),
                    );
                };
                self.for_units(source, named, |field, object| {
                    if let Some(spec) = field.form(object).object.as_ref().filter(|_| field.is_standing(object)) {
                        field.spring(object, cause.agent, &spec.on_use);
                    }
                });
            }
            Effect::Vanish if self.is_standing(source) => {
                self.release(source);
                self.remove(source, Presence::Gone);
                self.tell(|_| Event::Gone { unit: source });
            }
            Effect::OnSelf(effects) => self.befall(effects, &Cause { at: self.cell(source), ..*cause }, Some(source)),
            Effect::Around(radius, effects) => self.befall_area(effects, cause, *radius, |_, _| true),
            Effect::If(when, then, otherwise) => {
                let holds = when.holds(&Witness { blow: cause.blow, ..Witness::of(self, source, target) });
                each(self, if holds { then } else { otherwise });
            }
            Effect::Chance(chance, then) if chance.happens(self.dice(target.unwrap_or(source))) => each(self, then),
            Effect::Unless(test, then)
                if target
                    .is_some_and(|unit| self.is_standing(unit) && !self.passes(unit, *test, Trial::Resist, source)) =>
            {
                each(self, then);
            }
            Effect::Heal(boxes) => {
                if let Some(unit) =
                    target.filter(|&unit| matches!(self.presence(unit), Presence::Standing | Presence::Dying))
                {
                    self.heal(unit, *boxes);
                }
            }
            _ => {
                if let Some(unit) = target.filter(|&unit| self.is_standing(unit) && self.form(unit).can_be_hurt()) {
                    self.affect(effect, cause, unit, hits);
                }
            }
        }
    }

    /// The effects on a standing unit.
    fn affect(&mut self, effect: &Effect, cause: &Cause, unit: UnitId, hits: u32) {
        match *effect {
            Effect::Damage(damage) => drop(self.inflict(&damage, 0, hits, cause, unit)),
            Effect::Slay => {
                let injury = self.hurt(cause.agent, unit, self.health(unit).fatal(), false);
                let blow = crate::rules::Blow {
                    hit: true,
                    harm: injury.and_then(crate::rules::Injury::loss),
                    ..Default::default()
                };
                let (source, ledger) = (cause.source, Default::default());
                self.tell(|_| Event::Harmed {
                    unit,
                    source,
                    cause: cause.name.to_owned(),
                    ledger,
                    blows: vec![super::Struck { blow, injury }],
                });
                self.reckon(cause.agent, unit);
            }
            Effect::Energy(change) => {
                let had = self.energy(unit);
                let has = Energy(had.0.saturating_add_signed(change)).min(self.full_energy(unit));
                self.tell(|_| Event::Gained { unit, energy: has.0 as i32 - had.0 as i32, mana: 0 });
                self.poises[unit.index()].energy = has.max(had);
                self.pay(unit, had.less(has));
            }
            Effect::Mana(change) => {
                let had = i32::from(self.kit(unit).mana);
                let has = (had + change).clamp(0, self.form(unit).mana.into());
                self.kits[unit.index()].mana = has as u16;
                self.tell(|_| Event::Gained { unit, energy: 0, mana: has - had });
            }
            Effect::Status(status, rounds) => self.afflict(cause.agent, unit, status, rounds),
            Effect::Cure(status) => {
                let cured = &self.lore().statuses[status.index()];
                self.cure(unit, |status| std::ptr::eq(status, cured));
            }
            Effect::Disarm => self.disarm(unit, Loss::Dropped),
            Effect::Give(item) => {
                let kit = &mut self.kits[unit.index()];
                if kit.belt.try_push(item).or_else(|_| kit.pack.try_push(item)).is_ok() {
                    self.tell(|view| Event::Received { unit, item: view.lore().items[item.index()].name.clone() });
                }
            }
            _ => {}
        }
    }

    /// Rolls a check on a specialty. One who cannot roll at all fails.
    pub(super) fn passes(&mut self, unit: UnitId, test: Test, trial: Trial, about: UnitId) -> bool {
        self.net_of(unit, test).is_some_and(|net| self.test(unit, net, trial, Some(about)))
    }

    fn afflict(&mut self, source: UnitId, unit: UnitId, status: StatusId, rounds: Option<u16>) {
        let spec = &self.lore().statuses[status.index()];
        if !self.can_suffer(unit, spec) {
            return;
        }
        let (rounds, fresh) = (rounds.or(spec.rounds), self.clock.turn.is_some_and(|turn| turn.unit == unit));
        let list = &mut self.statuses[unit.index()].0;
        // A status does not stack: it lasts for the longer of the two.
        let known = list.iter().position(|held| held.status == status).map(|place| list.remove(place));
        let rounds = known.map_or(rounds, |known| known.rounds.zip(rounds).map(|(a, b)| a.max(b)));
        if list.try_push(Affliction { status, rounds, source, fresh }).is_ok() {
            self.tell(|_| Event::StatusBegan { unit, status: spec.label.text.clone(), rounds });
        }
    }

    pub(super) fn put_in_plight(&mut self, source: UnitId, unit: UnitId, plight: Plight) {
        if let Some(status) = self.lore().status_for(plight) {
            self.afflict(source, unit, status, None);
        }
    }

    pub(super) fn cure(&mut self, unit: UnitId, is_cured: impl Fn(&Status) -> bool) {
        let lore = self.lore();
        self.end_statuses(unit, |held| is_cured(&lore.statuses[held.status.index()]));
    }

    fn end_statuses(&mut self, unit: UnitId, has_ended: impl Fn(&Affliction) -> bool) {
        while let Some(place) = self.statuses(unit).iter().position(&has_ended) {
            let ended = self.statuses[unit.index()].0.remove(place);
            self.tell(|view| Event::StatusEnded {
                unit,
                status: view.lore().statuses[ended.status.index()].label.text.clone(),
            });
        }
    }

    /// Runs what each of a unit's statuses does each round.
    pub(super) fn suffer_statuses(&mut self, unit: UnitId) {
        for held in self.statuses[unit.index()].0.clone() {
            let status = &self.lore().statuses[held.status.index()];
            let cause =
                Cause { source: unit, agent: held.source, at: self.cell(unit), name: &status.label.text, blow: None };
            if self.is_standing(unit) {
                self.befall(&status.each_round, &cause, Some(unit));
            }
        }
    }

    pub(super) fn age_statuses(&mut self, unit: UnitId) {
        for held in &mut self.statuses[unit.index()].0 {
            if !std::mem::take(&mut held.fresh) {
                held.rounds = held.rounds.map(|rounds| rounds.saturating_sub(1));
            }
        }
        self.end_statuses(unit, |held| held.rounds == Some(0));
    }

    /// The statuses of objects and of the unaware run when a round ends, since they have no turns.
    pub(super) fn age_the_turnless(&mut self) {
        for unit in self.stage.unit_ids() {
            if !self.statuses(unit).is_empty()
                && self.is_standing(unit)
                && self.initiatives[unit.index()].score.is_none()
            {
                self.suffer_statuses(unit);
                self.age_statuses(unit);
            }
        }
    }

    fn summon(&mut self, species: SpeciesId, count: u8, cause: &Cause) {
        let (stage, side) = (self.stage, self.stage.slot(cause.agent).side);
        for _ in 0..count {
            let is_spare = |&unit: &UnitId| {
                let slot = stage.slot(unit);
                slot.side == side
                    && slot.arrival == Arrival::Summoned(species)
                    && self.presence(unit) == Presence::Absent
            };
            let Some(unit) = stage.unit_ids().find(is_spare) else { return };
            self.arrive_near(unit, cause.at, Joining::Summoned);
        }
    }

    fn form_cloud(&mut self, cloud: CloudId, cause: &Cause) {
        let spec = &self.lore().clouds[cloud.index()];
        let drift = Drift { cloud, at: self.board().coord(cause.at), rounds: spec.rounds, source: cause.agent };
        // A cloud on one of its own kind takes its place; past the limit, the oldest clears.
        self.clock.clouds.retain(|known| (known.cloud, known.at) != (cloud, drift.at));
        if self.clock.clouds.len() >= Self::MOST_CLOUDS {
            self.clock.clouds.remove(0);
        }
        self.clock.clouds.push(drift);
        self.reshelter();
        self.tell(|view| Event::Clouded { formed: Some(spec.name.clone()), clouds: view.cloud_cards() });
    }

    /// Lets each cloud have its effects, and clears those whose time is up.
    pub(super) fn drift_clouds(&mut self) {
        if self.clock.clouds.is_empty() {
            return;
        }
        self.clock.clouds.iter_mut().for_each(|drift| drift.rounds = drift.rounds.saturating_sub(1));
        let drifts: arrayvec::ArrayVec<Drift, 64> = self.clock.clouds.iter().copied().take(Self::MOST_CLOUDS).collect();
        for drift in drifts {
            let (spec, Some(at)) = (&self.lore().clouds[drift.cloud.index()], self.board().cell(drift.at)) else {
                continue;
            };
            let cause = Cause { source: drift.source, agent: drift.source, at, name: &spec.name, blow: None };
            self.befall_area(&spec.effects, &cause, spec.radius, |_, _| true);
        }
        self.clock.clouds.retain(|drift| drift.rounds > 0);
        self.reshelter();
        self.tell(|view| Event::Clouded { formed: None, clouds: view.cloud_cards() });
    }
}

impl View<'_> {
    /// The net of a check on a specialty; none for one who cannot roll it.
    pub(crate) fn net_of(&self, unit: UnitId, test: Test) -> Option<crate::rules::Tenths> {
        self.form(unit)
            .skills
            .specialty(test.specialty)
            .map(|level| crate::rules::Tenths::points(level.into()) - test.target)
    }

    /// Only an individual with a body can be knocked down or stunned.
    pub(crate) fn can_suffer(&self, unit: UnitId, status: &Status) -> bool {
        let form = self.form(unit);
        status.plight.is_none()
            || (form.object.is_none() && form.formation.is_none() && !form.is_swarm() && !form.bodiless)
    }
}
