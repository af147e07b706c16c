//! Carries out the designer's effects, and the statuses and clouds that go on having them.

use super::area::Explosion;
use super::clock::ActiveCloud;
use super::components::ActiveStatus;
use super::field::TurnContext;
use super::{BattleView, BlowInfo, EvalContext, Event, Joining, Loss, Presence, Trial};
use crate::effect::{CloudId, Effect, SpeciesId, StatusId, Test};
use crate::map::Cell;
use crate::rules::{Energy, StatusKind};
use crate::scenario::{Arrival, Status, UnitId};

/// Where effects come from.
#[derive(Clone, Copy, Debug)]
pub(super) struct EffectContext<'a> {
    /// `Me` in their conditions.
    pub source: UnitId,
    /// Whose deed they count as, and on whose side they summon: for an object, whoever set it off.
    pub agent: UnitId,
    pub at: Cell,
    pub name: &'a str,
    pub blow: Option<BlowInfo>,
}

impl<'a> TurnContext<'a> {
    /// The bounds on a chain of effects: how deep it goes, and how many one command or phase sets off.
    const DEEPEST: u32 = 32;
    const MAX_EFFECTS: u32 = 10_000;
    const MAX_CLOUDS: usize = 64;

    pub(super) fn apply_effects(&mut self, effects: &'a [Effect], cause: &EffectContext<'a>, target: Option<UnitId>) {
        effects.iter().for_each(|effect| self.apply(effect, cause, target, 1));
    }

    /// Effects on an area: those of a place once, and the others on each unit in it that `takes_hold` on.
    pub(super) fn apply_to_area(
        &mut self,
        effects: &'a [Effect],
        cause: &EffectContext<'a>,
        radius: u32,
        mut takes_hold: impl FnMut(&mut Self, UnitId) -> bool,
    ) {
        if !effects.iter().all(Effect::is_placed) {
            let heals = Effect::any(effects, |effect| matches!(effect, Effect::Heal(_)));
            let inside = |view: &BattleView, units: &mut Vec<UnitId>| {
                let dying = view
                    .scenario
                    .unit_ids()
                    .take(if heals { usize::MAX } else { 0 })
                    .filter(|&unit| view.presence(unit) == Presence::Dying);
                let is_inside = |&unit: &UnitId| {
                    view.variant(unit).can_be_hurt()
                        && view.distance_within(cause.at, view.body(unit), radius).is_some()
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

    fn apply(&mut self, effect: &'a Effect, cause: &EffectContext<'a>, target: Option<UnitId>, hits: u32) {
        if self.desk.depth < Self::DEEPEST && self.desk.effects < Self::MAX_EFFECTS {
            self.desk.depth += 1;
            self.desk.effects += 1;
            self.carry_out(effect, cause, target, hits);
            self.desk.depth -= 1;
        }
    }

    fn carry_out(&mut self, effect: &'a Effect, cause: &EffectContext<'a>, target: Option<UnitId>, hits: u32) {
        let source = cause.source;
        let each = |field: &mut Self, effects: &'a [Effect]| {
            effects.iter().for_each(|effect| field.apply(effect, cause, target, hits))
        };
        match effect {
            Effect::Cloud(cloud) => self.form_cloud(*cloud, cause),
            Effect::Summon(species, count) => self.summon(*species, *count, cause),
            Effect::Blast(radius, damage) => {
                self.blast(
                    &Explosion { at: cause.at, radius: *radius, bands: self.rules().bands, damage: *damage },
                    cause,
                    None,
                );
            }
            Effect::Become(kind) => self.transform(source, *kind),
            Effect::Trigger(name) => {
                let named = |view: &BattleView, objects: &mut Vec<UnitId>| {
                    objects.extend(
                        view.spatial
                            .objects
                            .iter()
                            .filter(|&&object| view.scenario.entry(object).given_name == Some(*name)),
                    );
                };
                self.for_units(source, named, |field, object| {
                    if let Some(spec) = field.variant(object).object.as_ref().filter(|_| field.is_standing(object)) {
                        field.trigger_object(object, cause.agent, &spec.on_use);
                    }
                });
            }
            Effect::Vanish if self.is_standing(source) => {
                self.release(source);
                self.remove(source, Presence::Gone);
                self.emit(|_| Event::Gone { unit: source });
            }
            Effect::OnSelf(effects) => {
                self.apply_effects(effects, &EffectContext { at: self.cell(source), ..*cause }, Some(source))
            }
            Effect::Around(radius, effects) => self.apply_to_area(effects, cause, *radius, |_, _| true),
            Effect::If(when, then, otherwise) => {
                let holds = when.holds(&EvalContext { blow: cause.blow, ..EvalContext::of(self, source, target) });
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
                if let Some(unit) = target.filter(|&unit| self.is_standing(unit) && self.variant(unit).can_be_hurt()) {
                    self.affect(effect, cause, unit, hits);
                }
            }
        }
    }

    /// The effects on a standing unit.
    fn affect(&mut self, effect: &Effect, cause: &EffectContext, unit: UnitId, hits: u32) {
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
                self.emit(|_| Event::Harmed {
                    unit,
                    source,
                    cause: cause.name.to_owned(),
                    ledger,
                    blows: vec![super::Struck { blow, injury }],
                });
                self.resolve_casualty(cause.agent, unit);
            }
            Effect::Energy(change) => {
                let had = self.energy(unit);
                let has = Energy(had.0.saturating_add_signed(change)).min(self.full_energy(unit));
                self.emit(|_| Event::Gained { unit, energy: has.0 as i32 - had.0 as i32, mana: 0 });
                self.staminas[unit.index()].energy = has.max(had);
                self.pay(unit, had.less(has));
            }
            Effect::Mana(change) => {
                let had = i32::from(self.inventory(unit).mana);
                let has = (had + change).clamp(0, self.variant(unit).mana.into());
                self.inventories[unit.index()].mana = has as u16;
                self.emit(|_| Event::Gained { unit, energy: 0, mana: has - had });
            }
            Effect::Status(status, rounds) => self.add_status(cause.agent, unit, status, rounds),
            Effect::Cure(status) => {
                let cured = &self.defs().statuses[status.index()];
                self.cure(unit, |status| std::ptr::eq(status, cured));
            }
            Effect::Disarm => self.disarm(unit, Loss::Dropped),
            Effect::Give(item) => {
                let inventory = &mut self.inventories[unit.index()];
                if inventory.belt.try_push(item).or_else(|_| inventory.pack.try_push(item)).is_ok() {
                    self.emit(|view| Event::Received { unit, item: view.defs().items[item.index()].name.clone() });
                }
            }
            _ => {}
        }
    }

    /// Rolls a check on a specialty. One who cannot roll at all fails.
    pub(super) fn passes(&mut self, unit: UnitId, test: Test, trial: Trial, about: UnitId) -> bool {
        self.net_of(unit, test).is_some_and(|net| self.test(unit, net, trial, Some(about)))
    }

    fn add_status(&mut self, source: UnitId, unit: UnitId, status: StatusId, rounds: Option<u16>) {
        let spec = &self.defs().statuses[status.index()];
        if !self.can_suffer(unit, spec) {
            return;
        }
        let (rounds, fresh) = (rounds.or(spec.rounds), self.clock.turn.is_some_and(|turn| turn.unit == unit));
        let list = &mut self.statuses[unit.index()].0;
        // A status does not stack: it lasts for the longer of the two.
        let known = list.iter().position(|held| held.status == status).map(|place| list.remove(place));
        let rounds = known.map_or(rounds, |known| known.rounds.zip(rounds).map(|(a, b)| a.max(b)));
        if list.try_push(ActiveStatus { status, rounds, source, fresh }).is_ok() {
            self.emit(|_| Event::StatusBegan { unit, status: spec.label.text.clone(), rounds });
        }
    }

    pub(super) fn apply_status_kind(&mut self, source: UnitId, unit: UnitId, status_kind: StatusKind) {
        if let Some(status) = self.defs().status_for(status_kind) {
            self.add_status(source, unit, status, None);
        }
    }

    pub(super) fn cure(&mut self, unit: UnitId, is_cured: impl Fn(&Status) -> bool) {
        let defs = self.defs();
        self.end_statuses(unit, |held| is_cured(&defs.statuses[held.status.index()]));
    }

    fn end_statuses(&mut self, unit: UnitId, has_ended: impl Fn(&ActiveStatus) -> bool) {
        while let Some(place) = self.statuses(unit).iter().position(&has_ended) {
            let ended = self.statuses[unit.index()].0.remove(place);
            self.emit(|view| Event::StatusEnded {
                unit,
                status: view.defs().statuses[ended.status.index()].label.text.clone(),
            });
        }
    }

    /// Runs what each of a unit's statuses does each round.
    pub(super) fn run_statuses(&mut self, unit: UnitId) {
        for held in self.statuses[unit.index()].0.clone() {
            let status = &self.defs().statuses[held.status.index()];
            let cause = EffectContext {
                source: unit,
                agent: held.source,
                at: self.cell(unit),
                name: &status.label.text,
                blow: None,
            };
            if self.is_standing(unit) {
                self.apply_effects(&status.each_round, &cause, Some(unit));
            }
        }
    }

    pub(super) fn tick_statuses(&mut self, unit: UnitId) {
        for held in &mut self.statuses[unit.index()].0 {
            if !std::mem::take(&mut held.fresh) {
                held.rounds = held.rounds.map(|rounds| rounds.saturating_sub(1));
            }
        }
        self.end_statuses(unit, |held| held.rounds == Some(0));
    }

    /// The statuses of objects and of the unaware run when a round ends, since they have no turns.
    pub(super) fn tick_idle_statuses(&mut self) {
        for unit in self.scenario.unit_ids() {
            if !self.statuses(unit).is_empty()
                && self.is_standing(unit)
                && self.initiatives[unit.index()].score.is_none()
            {
                self.run_statuses(unit);
                self.tick_statuses(unit);
            }
        }
    }

    fn summon(&mut self, species: SpeciesId, count: u8, cause: &EffectContext) {
        let (scenario, side) = (self.scenario, self.scenario.entry(cause.agent).side);
        for _ in 0..count {
            let is_spare = |&unit: &UnitId| {
                let entry = scenario.entry(unit);
                entry.side == side
                    && entry.arrival == Arrival::Summoned(species)
                    && self.presence(unit) == Presence::Absent
            };
            let Some(unit) = scenario.unit_ids().find(is_spare) else { return };
            self.arrive_near(unit, cause.at, Joining::Summoned);
        }
    }

    fn form_cloud(&mut self, cloud: CloudId, cause: &EffectContext) {
        let spec = &self.defs().clouds[cloud.index()];
        let active = ActiveCloud { cloud, at: self.board().coord(cause.at), rounds: spec.rounds, source: cause.agent };
        // A cloud on one of its own kind takes its place; past the limit, the oldest clears.
        self.clock.clouds.retain(|known| (known.cloud, known.at) != (cloud, active.at));
        if self.clock.clouds.len() >= Self::MAX_CLOUDS {
            self.clock.clouds.remove(0);
        }
        self.clock.clouds.push(active);
        self.rebuild_cover();
        self.emit(|view| Event::Clouded { formed: Some(spec.name.clone()), clouds: view.cloud_cards() });
    }

    /// Lets each cloud have its effects, and clears those whose time is up.
    pub(super) fn tick_clouds(&mut self) {
        if self.clock.clouds.is_empty() {
            return;
        }
        self.clock.clouds.iter_mut().for_each(|active| active.rounds = active.rounds.saturating_sub(1));
        let drifts: arrayvec::ArrayVec<ActiveCloud, 64> =
            self.clock.clouds.iter().copied().take(Self::MAX_CLOUDS).collect();
        for active in drifts {
            let (spec, Some(at)) = (&self.defs().clouds[active.cloud.index()], self.board().cell(active.at)) else {
                continue;
            };
            let cause = EffectContext { source: active.source, agent: active.source, at, name: &spec.name, blow: None };
            self.apply_to_area(&spec.effects, &cause, spec.radius, |_, _| true);
        }
        self.clock.clouds.retain(|active| active.rounds > 0);
        self.rebuild_cover();
        self.emit(|view| Event::Clouded { formed: None, clouds: view.cloud_cards() });
    }
}

impl BattleView<'_> {
    /// The net of a check on a specialty; none for one who cannot roll it.
    pub(crate) fn net_of(&self, unit: UnitId, test: Test) -> Option<crate::rules::Tenths> {
        self.variant(unit)
            .skills
            .specialty(test.specialty)
            .map(|level| crate::rules::Tenths::points(level.into()) - test.target)
    }

    /// Only an individual with a body can be knocked down or stunned.
    pub(crate) fn can_suffer(&self, unit: UnitId, status: &Status) -> bool {
        let variant = self.variant(unit);
        status.status_kind.is_none()
            || (variant.object.is_none() && variant.formation.is_none() && !variant.is_swarm() && !variant.bodiless)
    }
}
