//! An attack as an action: paying for it, its blows, what follows a hit or a miss, and the counter.

use super::components::count;
use super::effects::Cause;
use super::field::Field;
use super::{Action, Attempt, Event, Joining, Manner, Spot, Struck, Targets, View};
use crate::logic::{Ban, Stat};
use crate::rules::{AttackLedger, Blow, Injury, Manoeuvre, Module, Order, Plight, Strike, Tactic, Tenths};
use crate::scenario::{Holds, UnitId};

impl View<'_> {
    pub(super) fn ledger(&self, attempt: &Attempt) -> AttackLedger {
        let mut ledger = AttackLedger::default();
        let strike = self.strike(attempt, &mut ledger);
        self.closed(attempt, ledger, &strike)
    }

    /// Whether an attack deals nothing even if it works.
    pub(super) fn is_harmless(&self, attempt: &Attempt) -> bool {
        attempt.manoeuvre().is_some_and(|kind| kind != Manoeuvre::Precise)
            || self.bearing(attempt.attacker).order == Some(Order::Tiring)
    }

    /// A ledger with its steps, or with nothing of damage if none is rolled.
    pub(super) fn closed(&self, attempt: &Attempt, ledger: AttackLedger, strike: &Strike) -> AttackLedger {
        if self.is_harmless(attempt) {
            AttackLedger { attack: ledger.attack, ..AttackLedger::default() }
        } else {
            ledger.with_steps(strike)
        }
    }

    fn spot_name(&self, attempt: &Attempt) -> Option<String> {
        let form = self.form(attempt.target);
        Some(match attempt.spot? {
            Spot::Part(part) => form.parts.get(usize::from(part))?.name.clone(),
            Spot::Armour(part) => form.parts.get(usize::from(part))?.armour.as_ref()?.name.clone(),
            Spot::Shield => form.shield.as_ref()?.name.clone(),
        })
    }

    /// What a formation wears a foe by when it attacks it.
    pub(crate) fn formation_wear(&self, attacker: UnitId, target: UnitId) -> Tenths {
        let members = |unit| self.form(unit).formation.map_or(self.blows(unit), |formation| formation.members) as i32;
        let length = |unit| i32::from(self.held(unit).weapon.length);
        let (lead, longer_by) = (members(attacker) - members(target), length(attacker) - length(target));
        self.rules().formation.wear_on(
            self.form(target).formation.is_some(),
            lead,
            longer_by,
            self.bearing(attacker).order,
        )
    }
}

impl Field<'_> {
    /// A legal attack, as the whole of an action.
    #[inline(always)]
    pub(super) fn attack(&mut self, attempt: &Attempt) {
        if self.is_intricate() {
            return self.intricate_attack(attempt);
        }
        self.exchange(attempt);
        self.pay(attempt.attacker, self.cost(attempt));
        self.counter(attempt.target, attempt.attacker);
    }

    #[inline(never)]
    fn intricate_attack(&mut self, attempt: &Attempt) {
        let (Attempt { attacker, target, .. }, mode) = (*attempt, self.mode(attempt.hand));
        if mode.blast.is_some() {
            return self.throw(attacker, self.nearest_hex(attacker, target));
        }
        let attempt = Attempt { facing: self.square_up(attempt, self.body(target)), ..*attempt };
        let others = |view: &View, others: &mut Vec<UnitId>| view.other_targets(&attempt, others);
        let start = self.desk.units.len();
        self.desk.units.push(target);
        // Listed before any blow falls; the dice pick whom a formation with too few members leaves out.
        let mut room = self.form(attacker).formation.map_or(u32::MAX, |formation| formation.members);
        let mut has_formation = self.form(target).formation.is_some();
        room -= u32::from(!has_formation);
        let mut listed = arrayvec::ArrayVec::<UnitId, 64>::new();
        self.for_units(attacker, others, |field, other| {
            let is_formation = field.form(other).formation.is_some() && !mode.scatter;
            let is_taken = if is_formation { !std::mem::replace(&mut has_formation, true) } else { room > 0 };
            if is_taken && listed.try_push(other).is_ok() {
                room -= u32::from(!is_formation);
            }
        });
        self.desk.units.extend(listed);

        let end = self.desk.units.len();
        for place in start..end {
            let target = self.desk.units[place];
            let manner = if place > start && mode.scatter { Manner::Stray } else { attempt.manner };
            self.assail(&Attempt { target, manner, ..attempt });
        }
        self.finish_attack(&attempt);
        for place in start..end {
            self.answer(self.desk.units[place], attacker);
        }
        self.desk.units.truncate(start);
    }

    pub(super) fn attack_several(&mut self, unit: UnitId, targets: Targets) {
        let first = self.attempt_among(unit, targets, 0);
        let facing = self.square_up(&first, self.body(first.target));
        let attempts: arrayvec::ArrayVec<_, { Targets::MOST }> = (0..targets.as_slice().len())
            .map(|place| Attempt { facing, ..self.attempt_among(unit, targets, place) })
            .collect();
        attempts.iter().for_each(|attempt| self.assail(attempt));
        self.finish_attack(&first);
        attempts.iter().for_each(|attempt| self.answer(attempt.target, unit));
    }

    /// Turns to the target unless it has turned already, and gives up a tactic for the other way of fighting.
    pub(super) fn square_up(
        &mut self,
        attempt: &Attempt,
        target: crate::board::Body,
    ) -> Option<crate::board::Direction> {
        let unit = attempt.attacker;
        if self.has(Module::Facing) && attempt.facing.is_none() {
            self.face(unit, target);
            self.clock.turn.iter_mut().for_each(|turn| turn.turned = true);
        }
        if self.bearing(unit).tactic.ranged != self.mode(attempt.hand).weapon.is_ranged() {
            self.bearings[unit.index()].tactic = Tactic::default();
        }
        Some(self.bearing(unit).facing)
    }

    /// One of the attacks of an action, if both parties still stand.
    fn assail(&mut self, attempt: &Attempt) {
        let Attempt { attacker, target, .. } = *attempt;
        if !self.is_standing(attacker) || !self.is_standing(target) {
            return;
        }
        if self.form(attacker).formation.is_some() && !self.mode(attempt.hand).weapon.is_ranged() {
            self.wear(attempt, self.formation_wear(attacker, target));
        }
        match attempt.manoeuvre() {
            Some(manoeuvre) => self.manoeuvre(attempt, manoeuvre),
            None => self.exchange(attempt),
        }
    }

    /// Pays, uses the weapon up, and comes out of hiding.
    pub(super) fn finish_attack(&mut self, attempt: &Attempt) {
        self.pay(attempt.attacker, self.cost(attempt));
        self.use_up(attempt.attacker, attempt.hand.weapon);
        self.unhide(attempt.attacker);
    }

    /// What a unit does once it has been attacked.
    fn answer(&mut self, unit: UnitId, attacker: UnitId) {
        self.wake(unit, Joining::Roused);
        self.counter(unit, attacker);
    }

    #[inline]
    fn counter(&mut self, unit: UnitId, attacker: UnitId) {
        if self.poise(unit).stance.is_some_and(crate::rules::Stance::is_full) && self.form(unit).riposte > 0 {
            self.riposte(unit, attacker);
        }
    }

    #[inline(never)]
    fn riposte(&mut self, unit: UnitId, attacker: UnitId) {
        let attempt = self.attempt(unit, attacker, Manner::Counter);
        let chance = self.rules().counter_chance_at(self.form(unit).riposte);
        let is_able = self.is_standing(unit) && !self.is_banned(unit, Ban::Turn) && self.check_attack(&attempt).is_ok();
        if is_able && chance.happens(self.dice(unit)) {
            self.count_action(unit, Action::Counter);
            self.exchange(&attempt);
            self.finish_attack(&attempt);
        }
    }

    /// Rolls the blows of one attack on one target, and deals with all that comes of them.
    #[inline]
    fn exchange(&mut self, attempt: &Attempt) {
        let strike = self.prepare(attempt);
        let ledger = self.desk.listening.then(|| self.ledger(attempt));
        let (mut struck, mut tally) = (Vec::new(), Tally::default());
        let is_tiring = self.is_intricate() && self.bearing(attempt.attacker).order == Some(Order::Tiring);
        for _ in 0..self.blows(attempt.attacker) {
            let dice = self.dice(attempt.attacker);
            let blow = if is_tiring { strike.swing(dice) } else { strike.resolve(dice) };
            let injury = self.receive(attempt, &strike, &blow, &mut tally);
            if ledger.is_some() {
                struck.push(Struck { blow, injury });
            }
            if self.health(attempt.target).is_out() {
                break;
            }
        }
        self.conclude(attempt, &strike, ledger.map(|ledger| (ledger, struck)), &tally);
    }

    #[inline(always)]
    pub(super) fn prepare(&mut self, attempt: &Attempt) -> Strike {
        self.desk.lines.attacks += 1;
        self.view.strike(attempt, &mut self.desk.lines)
    }

    /// Applies one blow to the target or to its gear.
    #[inline(always)]
    pub(super) fn receive(
        &mut self,
        attempt: &Attempt,
        strike: &Strike,
        blow: &Blow,
        tally: &mut Tally,
    ) -> Option<Injury> {
        let Attempt { attacker, target, .. } = *attempt;
        let deeds = &mut self.deeds[attacker.index()];
        count(&mut deeds.blows, 1);
        count(&mut deeds.hits, blow.hit.into());
        if blow.fumbled() {
            // The end of the turn that it is in does not count.
            self.poises[attacker.index()].off_balance = if attempt.manner == Manner::Counter { 1 } else { 2 };
        }
        if self.is_intricate() && self.note(attempt, strike, blow, tally) {
            return None;
        }
        let harm = blow.harm?.times(self.weight(attacker, target));
        let injury = self.hurt(attacker, target, harm, blow.surprised);
        tally.is_wounded |= injury.is_some_and(|injury| injury.loss().is_some());
        injury
    }

    /// Notes what a blow does besides wounding, and says whether gear took its harm.
    fn note(&self, attempt: &Attempt, strike: &Strike, blow: &Blow, tally: &mut Tally) -> bool {
        let (weapon, rule) = (&self.mode(attempt.hand).weapon, &self.rules().formation);
        tally.has_hit |= blow.hit && !blow.blocked;
        if blow.hit && self.bearing(attempt.attacker).order == Some(Order::Tiring) {
            // It deals nothing, so it neither wears armour out nor is critical.
            tally.wear += rule.tiring_hit;
            return false;
        }
        let wears = self.has(Module::Wear) || self.form(attempt.target).formation.is_some();
        let is_individual = self.form(attempt.attacker).formation.is_none();
        if let Some(miss) = blow.attack.filter(|_| !blow.hit && wears && is_individual && !weapon.is_ranged()) {
            let is_shorter = weapon.length < self.held(attempt.target).weapon.length;
            tally.wear +=
                Tenths(if is_shorter { miss.roll.0.min(miss.roll.1) } else { miss.roll.0.max(miss.roll.1) }.into());
        }
        if blow.hit && blow.attack_steps >= tally.best.attack_steps {
            tally.best = *blow;
        }
        let points = if let Some(crate::rules::Harm::Points(points)) = blow.harm { points } else { 0 };
        let (gear, points) = match attempt.spot {
            _ if blow.blocked => (&mut tally.shield, points),
            Some(Spot::Shield) => (&mut tally.shield, points),
            Some(Spot::Armour(_)) => (&mut tally.armour, points),
            Some(Spot::Part(_)) | None => (&mut tally.armour, strike.soaked(blow)),
        };
        count(gear, points);
        blow.blocked || attempt.part().is_none()
    }

    /// Tells of an attack, and then carries out what follows from it.
    #[inline(always)]
    pub(super) fn conclude(
        &mut self,
        attempt: &Attempt,
        strike: &Strike,
        told: Option<(AttackLedger, Vec<Struck>)>,
        tally: &Tally,
    ) {
        let Attempt { attacker: unit, target, manner, .. } = *attempt;
        if let Some((ledger, blows)) = told {
            let weapon = self.lore().weapons[attempt.hand.weapon.index()].name.clone();
            self.tell(|view| Event::Attacked {
                unit,
                target,
                weapon,
                manner,
                spot: view.spot_name(attempt),
                ledger,
                blows,
            });
        }
        self.reckon(unit, target);
        if self.is_intricate() {
            self.follow_through(attempt, strike, tally);
        }
    }

    #[inline(never)]
    fn follow_through(&mut self, attempt: &Attempt, strike: &Strike, tally: &Tally) {
        let Attempt { attacker, target, .. } = *attempt;
        let (own, other, mode) = (self.form(attacker), self.form(target), self.mode(attempt.hand));
        let part = match attempt.spot {
            Some(Spot::Part(part) | Spot::Armour(part)) => part.into(),
            Some(Spot::Shield) | None => 0,
        };
        let was_bare = self.armour(target, part).is_none();
        if self.is_standing(target) {
            self.wear(attempt, tally.wear);
            self.batter_shield(target, tally.shield);
            self.batter_armour(target, part, tally.armour);
            if tally.is_wounded && was_bare && other.parts[part].holds == Some(Holds::Weapon) {
                self.disarm(target, super::Loss::Dropped);
            }
            if tally.has_hit && attempt.manner == Manner::Bash && other.size <= own.size {
                self.put_in_plight(attacker, target, Plight::Prone);
            }
        }
        let blow = self.witnesses(attempt)[0].blow;
        let cause = |name| Cause { source: attacker, agent: attacker, at: self.cell(target), name, blow };
        let base = cause("");
        for known in own.traits.iter().chain(&mode.traits).filter(|_| tally.is_wounded) {
            self.befall(&known.on_hit, &Cause { name: &known.label.text, ..base }, Some(target));
        }
        let takes_criticals = other.object.is_none() && other.formation.is_none() && !other.is_swarm();
        if self.has(Module::Criticals) && takes_criticals && self.is_standing(target) && attempt.part().is_some() {
            let size = i32::from(own.size - other.size) + i32::from(own.talents.adrenal_strength);
            let total = strike.critical(&tally.best, size + i32::from(mode.weapon.slaying), self.dice(attacker));
            if let Some((total, row)) =
                total.and_then(|total| Some((total, &self.lore().criticals[self.lore().critical_row(total)?])))
            {
                self.tell(|_| Event::Critical { unit: attacker, target, total, name: row.name.clone() });
                self.befall(&row.effects, &Cause { name: &row.name, ..base }, Some(target));
            }
        }
    }

    /// Lowers the target's Defence, as its own traits make of `by`.
    fn wear(&mut self, attempt: &Attempt, by: Tenths) {
        const MOST: Tenths = Tenths::points(100);
        let unit = attempt.target;
        if by > Tenths::ZERO && self.form(unit).object.is_none() {
            let by = self.witnesses(attempt)[1].changed(Stat::Wear, by).max(Tenths::ZERO);
            self.bearings[unit.index()].wear = (self.bearing(unit).wear + by).min(MOST);
            self.tell(|_| Event::Worn { unit, by });
        }
    }
}

impl View<'_> {
    /// Adds those whom an attack reaches besides its target: a formation's other foes, and whoever
    /// stands beside the target of scatter.
    pub(crate) fn other_targets(&self, attempt: &Attempt, others: &mut impl Extend<UnitId>) {
        let Attempt { attacker, target, from, .. } = *attempt;
        let mode = self.mode(attempt.hand);
        let is_reached =
            |other: UnitId| self.check_reach(attacker, from, self.body(other), mode.weapon.reach, mode.lobbed).is_ok();
        if mode.scatter {
            let is_beside = |&other: &UnitId| self.gap(other, target) <= 1 && self.form(other).can_be_hurt();
            others.extend(self.everything().filter(|&other| other != attacker && other != target).filter(is_beside));
        } else if self.form(attacker).formation.is_some() {
            others.extend(self.foes(attacker).filter(|&other| other != target && is_reached(other)));
        }
    }

    /// The hex of `target` that a blast is aimed at.
    pub(crate) fn nearest_hex(&self, unit: UnitId, target: UnitId) -> crate::board::Cell {
        let (anchor, reach) = (self.cell(target), self.held(unit).weapon.reach);
        let is_reached =
            |&cell: &_| self.check_reach(unit, self.cell(unit), crate::board::Body::point(cell), reach, true).is_ok();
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
