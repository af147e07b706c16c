//! An attack as an action: paying for it, its blows, what follows a hit or a miss, and the counter.

use super::components::count;
use super::effects::EffectContext;
use super::field::TurnContext;
use super::{Action, AttackParams, BattleView, Event, Joining, Manner, Spot, Struck, Targets};
use crate::effect::{Restriction, Stat};
use crate::rules::{AttackLedger, Blow, Injury, Manoeuvre, Module, Order, StatusKind, Strike, Tactic, Tenths};
use crate::scenario::{Holds, UnitId};

impl BattleView<'_> {
    pub(super) fn ledger(&self, params: &AttackParams) -> AttackLedger {
        let mut ledger = AttackLedger::default();
        let strike = self.strike(params, &mut ledger);
        self.closed(params, ledger, &strike)
    }

    /// Whether an attack deals nothing even if it works.
    pub(super) fn is_harmless(&self, params: &AttackParams) -> bool {
        params.manoeuvre().is_some_and(|kind| kind != Manoeuvre::Precise)
            || self.combat_state(params.attacker).order == Some(Order::Tiring)
    }

    /// A ledger with its steps, or with nothing of damage if none is rolled.
    pub(super) fn closed(&self, params: &AttackParams, ledger: AttackLedger, strike: &Strike) -> AttackLedger {
        if self.is_harmless(params) {
            AttackLedger { attack: ledger.attack, ..AttackLedger::default() }
        } else {
            ledger.with_steps(strike)
        }
    }

    fn spot_name(&self, params: &AttackParams) -> Option<String> {
        let variant = self.variant(params.target);
        Some(match params.spot? {
            Spot::Part(part) => variant.parts.get(usize::from(part))?.name.clone(),
            Spot::Armour(part) => variant.parts.get(usize::from(part))?.armour.as_ref()?.name.clone(),
            Spot::Shield => variant.shield.as_ref()?.name.clone(),
        })
    }

    /// What a formation wears a foe by when it attacks it.
    pub(crate) fn formation_wear(&self, attacker: UnitId, target: UnitId) -> Tenths {
        let members =
            |unit| self.variant(unit).formation.map_or(self.blows(unit), |formation| formation.members) as i32;
        let length = |unit| i32::from(self.held(unit).weapon.length);
        let (lead, longer_by) = (members(attacker) - members(target), length(attacker) - length(target));
        self.rules().formation.wear_on(
            self.variant(target).formation.is_some(),
            lead,
            longer_by,
            self.combat_state(attacker).order,
        )
    }
}

impl TurnContext<'_> {
    /// A legal attack, as the whole of an action.
    #[inline(always)]
    pub(super) fn attack(&mut self, params: &AttackParams) {
        if self.is_intricate() {
            return self.intricate_attack(params);
        }
        self.exchange(params);
        self.pay(params.attacker, self.cost(params));
        self.counter(params.target, params.attacker);
    }

    #[inline(never)]
    fn intricate_attack(&mut self, params: &AttackParams) {
        let (AttackParams { attacker, target, .. }, mode) = (*params, self.mode(params.hand));
        if mode.blast.is_some() {
            return self.throw(attacker, self.nearest_hex(attacker, target));
        }
        let params = AttackParams { facing: self.prepare_to_attack(params, self.body(target)), ..*params };
        let others = |view: &BattleView, others: &mut Vec<UnitId>| view.other_targets(&params, others);
        let start = self.desk.units.len();
        self.desk.units.push(target);
        // Listed before any blow falls; the dice pick whom a formation with too few members leaves out.
        let mut room = self.variant(attacker).formation.map_or(u32::MAX, |formation| formation.members);
        let mut has_formation = self.variant(target).formation.is_some();
        room -= u32::from(!has_formation);
        let mut listed = arrayvec::ArrayVec::<UnitId, 64>::new();
        self.for_units(attacker, others, |field, other| {
            let is_formation = field.variant(other).formation.is_some() && !mode.scatter;
            let is_taken = if is_formation { !std::mem::replace(&mut has_formation, true) } else { room > 0 };
            if is_taken && listed.try_push(other).is_ok() {
                room -= u32::from(!is_formation);
            }
        });
        self.desk.units.extend(listed);

        let end = self.desk.units.len();
        for place in start..end {
            let target = self.desk.units[place];
            let manner = if place > start && mode.scatter { Manner::Stray } else { params.manner };
            self.attack_target(&AttackParams { target, manner, ..params });
        }
        self.finish_attack(&params);
        for place in start..end {
            self.react(self.desk.units[place], attacker);
        }
        self.desk.units.truncate(start);
    }

    pub(super) fn attack_several(&mut self, unit: UnitId, targets: Targets) {
        let first = self.attack_among(unit, targets, 0);
        let facing = self.prepare_to_attack(&first, self.body(first.target));
        let attacks: arrayvec::ArrayVec<_, { Targets::MOST }> = (0..targets.as_slice().len())
            .map(|place| AttackParams { facing, ..self.attack_among(unit, targets, place) })
            .collect();
        attacks.iter().for_each(|params| self.attack_target(params));
        self.finish_attack(&first);
        attacks.iter().for_each(|params| self.react(params.target, unit));
    }

    /// Turns to the target unless it has turned already, and gives up a tactic for the other way of fighting.
    pub(super) fn prepare_to_attack(
        &mut self,
        params: &AttackParams,
        target: crate::map::Body,
    ) -> Option<crate::map::Direction> {
        let unit = params.attacker;
        if self.has(Module::Facing) && params.facing.is_none() {
            self.face(unit, target);
            self.clock.turn.iter_mut().for_each(|turn| turn.turned = true);
        }
        if self.combat_state(unit).tactic.ranged != self.mode(params.hand).weapon.is_ranged() {
            self.combat_states[unit.index()].tactic = Tactic::default();
        }
        Some(self.combat_state(unit).facing)
    }

    /// One of the attacks of an action, if both parties still stand.
    fn attack_target(&mut self, params: &AttackParams) {
        let AttackParams { attacker, target, .. } = *params;
        if !self.is_standing(attacker) || !self.is_standing(target) {
            return;
        }
        if self.variant(attacker).formation.is_some() && !self.mode(params.hand).weapon.is_ranged() {
            self.wear(params, self.formation_wear(attacker, target));
        }
        match params.manoeuvre() {
            Some(manoeuvre) => self.manoeuvre(params, manoeuvre),
            None => self.exchange(params),
        }
    }

    /// Pays, uses the weapon up, and comes out of hiding.
    pub(super) fn finish_attack(&mut self, params: &AttackParams) {
        self.pay(params.attacker, self.cost(params));
        self.use_up(params.attacker, params.hand.weapon);
        self.unhide(params.attacker);
    }

    /// What a unit does once it has been attacked.
    fn react(&mut self, unit: UnitId, attacker: UnitId) {
        self.wake(unit, Joining::Roused);
        self.counter(unit, attacker);
    }

    #[inline]
    fn counter(&mut self, unit: UnitId, attacker: UnitId) {
        if self.stamina(unit).stance.is_some_and(crate::rules::Stance::is_full) && self.variant(unit).riposte > 0 {
            self.riposte(unit, attacker);
        }
    }

    #[inline(never)]
    fn riposte(&mut self, unit: UnitId, attacker: UnitId) {
        let params = self.attack_params(unit, attacker, Manner::Counter);
        let chance = self.rules().counter_chance_at(self.variant(unit).riposte);
        let is_able = self.is_standing(unit)
            && !self.is_restricted(unit, Restriction::Turn)
            && self.check_attack(&params).is_ok();
        if is_able && chance.happens(self.dice(unit)) {
            self.count_action(unit, Action::Counter);
            self.exchange(&params);
            self.finish_attack(&params);
        }
    }

    /// Rolls the blows of one attack on one target, and deals with all that comes of them.
    #[inline]
    fn exchange(&mut self, params: &AttackParams) {
        let strike = self.prepare(params);
        let ledger = self.desk.listening.then(|| self.ledger(params));
        let (mut struck, mut tally) = (Vec::new(), Tally::default());
        let is_tiring = self.is_intricate() && self.combat_state(params.attacker).order == Some(Order::Tiring);
        for _ in 0..self.blows(params.attacker) {
            let dice = self.dice(params.attacker);
            let blow = if is_tiring { strike.swing(dice) } else { strike.resolve(dice) };
            let injury = self.receive(params, &strike, &blow, &mut tally);
            if ledger.is_some() {
                struck.push(Struck { blow, injury });
            }
            if self.health(params.target).is_out() {
                break;
            }
        }
        self.conclude(params, &strike, ledger.map(|ledger| (ledger, struck)), &tally);
    }

    #[inline(always)]
    pub(super) fn prepare(&mut self, params: &AttackParams) -> Strike {
        self.desk.lines.attacks += 1;
        self.view.strike(params, &mut self.desk.lines)
    }

    /// Applies one blow to the target or to its gear.
    #[inline(always)]
    pub(super) fn receive(
        &mut self,
        params: &AttackParams,
        strike: &Strike,
        blow: &Blow,
        tally: &mut Tally,
    ) -> Option<Injury> {
        let AttackParams { attacker, target, .. } = *params;
        let stats = &mut self.stats[attacker.index()];
        count(&mut stats.blows, 1);
        count(&mut stats.hits, blow.hit.into());
        if blow.fumbled() {
            // The end of the turn that it is in does not count.
            self.staminas[attacker.index()].off_balance = if params.manner == Manner::Counter { 1 } else { 2 };
        }
        if self.is_intricate() && self.note(params, strike, blow, tally) {
            return None;
        }
        let harm = blow.harm?.times(self.weight(attacker, target));
        let injury = self.hurt(attacker, target, harm, blow.surprised);
        tally.is_wounded |= injury.is_some_and(|injury| injury.loss().is_some());
        injury
    }

    /// Notes what a blow does besides wounding, and says whether gear took its harm.
    fn note(&self, params: &AttackParams, strike: &Strike, blow: &Blow, tally: &mut Tally) -> bool {
        let (weapon, rule) = (&self.mode(params.hand).weapon, &self.rules().formation);
        tally.has_hit |= blow.hit && !blow.blocked;
        if blow.hit && self.combat_state(params.attacker).order == Some(Order::Tiring) {
            // It deals nothing, so it neither wears armour out nor is critical.
            tally.wear += rule.tiring_hit;
            return false;
        }
        let wears = self.has(Module::Wear) || self.variant(params.target).formation.is_some();
        let is_individual = self.variant(params.attacker).formation.is_none();
        if let Some(miss) = blow.attack.filter(|_| !blow.hit && wears && is_individual && !weapon.is_ranged()) {
            let is_shorter = weapon.length < self.held(params.target).weapon.length;
            tally.wear +=
                Tenths(if is_shorter { miss.roll.0.min(miss.roll.1) } else { miss.roll.0.max(miss.roll.1) }.into());
        }
        if blow.hit && blow.attack_steps >= tally.best.attack_steps {
            tally.best = *blow;
        }
        let points = if let Some(crate::rules::Harm::Points(points)) = blow.harm { points } else { 0 };
        let (gear, points) = match params.spot {
            _ if blow.blocked => (&mut tally.shield, points),
            Some(Spot::Shield) => (&mut tally.shield, points),
            Some(Spot::Armour(_)) => (&mut tally.armour, points),
            Some(Spot::Part(_)) | None => (&mut tally.armour, strike.soaked(blow)),
        };
        count(gear, points);
        blow.blocked || params.part().is_none()
    }

    /// Tells of an attack, and then carries out what follows from it.
    #[inline(always)]
    pub(super) fn conclude(
        &mut self,
        params: &AttackParams,
        strike: &Strike,
        told: Option<(AttackLedger, Vec<Struck>)>,
        tally: &Tally,
    ) {
        let AttackParams { attacker: unit, target, manner, .. } = *params;
        if let Some((ledger, blows)) = told {
            let weapon = self.defs().weapons[params.hand.weapon.index()].name.clone();
            self.emit(|view| Event::Attacked {
                unit,
                target,
                weapon,
                manner,
                spot: view.spot_name(params),
                ledger,
                blows,
            });
        }
        self.resolve_casualty(unit, target);
        if self.is_intricate() {
            self.follow_through(params, strike, tally);
        }
    }

    #[inline(never)]
    fn follow_through(&mut self, params: &AttackParams, strike: &Strike, tally: &Tally) {
        let AttackParams { attacker, target, .. } = *params;
        let (own, other, mode) = (self.variant(attacker), self.variant(target), self.mode(params.hand));
        let part = match params.spot {
            Some(Spot::Part(part) | Spot::Armour(part)) => part.into(),
            Some(Spot::Shield) | None => 0,
        };
        let was_bare = self.armour(target, part).is_none();
        if self.is_standing(target) {
            self.wear(params, tally.wear);
            self.batter_shield(target, tally.shield);
            self.batter_armour(target, part, tally.armour);
            if tally.is_wounded && was_bare && other.parts[part].holds == Some(Holds::Weapon) {
                self.disarm(target, super::Loss::Dropped);
            }
            if tally.has_hit && params.manner == Manner::Bash && other.size <= own.size {
                self.apply_status_kind(attacker, target, StatusKind::Prone);
            }
        }
        let blow = self.eval_contexts(params)[0].blow;
        let cause = |name| EffectContext { source: attacker, agent: attacker, at: self.cell(target), name, blow };
        let base = cause("");
        for known in own.traits.iter().chain(&mode.traits).filter(|_| tally.is_wounded) {
            self.apply_effects(&known.on_hit, &EffectContext { name: &known.label.text, ..base }, Some(target));
        }
        let takes_criticals = other.object.is_none() && other.formation.is_none() && !other.is_swarm();
        if self.has(Module::Criticals) && takes_criticals && self.is_standing(target) && params.part().is_some() {
            let size = i32::from(own.size - other.size) + i32::from(own.talents.adrenal_strength);
            let total = strike.critical(&tally.best, size + i32::from(mode.weapon.slaying), self.dice(attacker));
            if let Some((total, row)) =
                total.and_then(|total| Some((total, &self.defs().criticals[self.defs().critical_row(total)?])))
            {
                self.emit(|_| Event::Critical { unit: attacker, target, total, name: row.name.clone() });
                self.apply_effects(&row.effects, &EffectContext { name: &row.name, ..base }, Some(target));
            }
        }
    }

    /// Lowers the target's Defence, as its own traits make of `by`.
    fn wear(&mut self, params: &AttackParams, by: Tenths) {
        const MAX: Tenths = Tenths::points(100);
        let unit = params.target;
        if by > Tenths::ZERO && self.variant(unit).object.is_none() {
            let by = self.eval_contexts(params)[1].changed(Stat::Wear, by).max(Tenths::ZERO);
            self.combat_states[unit.index()].wear = (self.combat_state(unit).wear + by).min(MAX);
            self.emit(|_| Event::Worn { unit, by });
        }
    }
}

impl BattleView<'_> {
    /// Adds those whom an attack reaches besides its target: a formation's other foes, and whoever
    /// stands beside the target of scatter.
    pub(crate) fn other_targets(&self, params: &AttackParams, others: &mut impl Extend<UnitId>) {
        let AttackParams { attacker, target, from, .. } = *params;
        let mode = self.mode(params.hand);
        let is_reached =
            |other: UnitId| self.check_reach(attacker, from, self.body(other), mode.weapon.reach, mode.lobbed).is_ok();
        if mode.scatter {
            let is_beside = |&other: &UnitId| self.gap(other, target) <= 1 && self.variant(other).can_be_hurt();
            others.extend(self.everything().filter(|&other| other != attacker && other != target).filter(is_beside));
        } else if self.variant(attacker).formation.is_some() {
            others.extend(self.foes(attacker).filter(|&other| other != target && is_reached(other)));
        }
    }

    /// The hex of `target` that a blast is aimed at.
    pub(crate) fn nearest_hex(&self, unit: UnitId, target: UnitId) -> crate::map::Cell {
        let (anchor, reach) = (self.cell(target), self.held(unit).weapon.reach);
        let is_reached =
            |&cell: &_| self.check_reach(unit, self.cell(unit), crate::map::Body::point(cell), reach, true).is_ok();
        self.body(target).cells().find(is_reached).unwrap_or(anchor)
    }
}

/// What the blows of one attack came to, besides their wounds.
#[derive(Debug, Default)]
pub(super) struct Tally {
    has_hit: bool,
    is_wounded: bool,
    wear: Tenths,
    /// The points that the shield and the armour lose.
    shield: u32,
    armour: u32,
    /// The hit that may be critical.
    best: Blow,
}
