//! The blows of one attack on one target, and what follows a hit or a miss.

use super::context::TurnContext;
use crate::battle::command::Spot;
use crate::battle::event::{Event, Loss, Manner, Struck};
use crate::battle::world::{AttackParams, BattleView, Cue, EffectContext, count, visit_effects};
use crate::effect::{Hook, Moment, Stat};
use crate::rules::{AttackLedger, Blow, Injury, Module, Order, StatusKind, Strike, Tenths};
use crate::scenario::{Features, Holds};

/// What the blows of one attack came to, besides their wounds.
#[derive(Debug, Default)]
pub(super) struct BlowTally {
    /// Whether the attack can do anything but wound. If not, nothing more is noted.
    has_aftermath: bool,
    has_hit: bool,
    is_wounded: bool,
    /// The points that the target lost.
    dealt: u32,
    wear: Tenths,
    /// The points that the shield and the armour lose.
    shield: u32,
    armour: u32,
    /// The hit that may be critical.
    best: Blow,
}

impl BlowTally {
    #[inline]
    pub(super) fn new(features: Features) -> Self {
        Self { has_aftermath: features.has(Features::AFTERMATH), ..Self::default() }
    }
}

impl TurnContext<'_> {
    /// Rolls the blows of one attack on one target, and deals with all that comes of them.
    #[inline(never)]
    pub(super) fn exchange(&mut self, params: &AttackParams) {
        let features = self.view().attack_features(params) | Features::LISTENER.when(self.log.is_listening);
        features.only(Features::LEDGER | Features::AFTERMATH | Features::LISTENER).specialise(
            #[inline(always)]
            |features| self.exchange_with(params, features),
        );
    }

    #[inline(always)]
    fn exchange_with(&mut self, params: &AttackParams, features: Features) {
        let strike = self.prepare(params, features);
        let ledger = features.has(Features::LISTENER).then(|| self.view().ledger(params));
        let (mut struck, mut tally) = (Vec::new(), BlowTally::new(features));
        let is_tiring = self.view().combat_state(params.attacker).order == Some(Order::Tiring);
        for _ in 0..self.view().blows(params.attacker) {
            let dice = self.dice(params.attacker);
            let blow = if is_tiring { strike.swing(dice) } else { strike.resolve(dice) };
            let injury = self.receive(params, &strike, &blow, &mut tally);
            if ledger.is_some() {
                struck.push(Struck { blow, injury });
            }
            if self.view().health(params.target).is_out() {
                break;
            }
        }
        self.conclude(params, &strike, ledger.map(|ledger| (ledger, struck)), &tally);
    }

    #[inline(always)]
    pub(super) fn prepare(&mut self, params: &AttackParams, features: Features) -> Strike {
        self.chronicle.lines.attacks += 1;
        let view = self.state.view();
        view.strike_in(params, &view.situation(params, features), features, &mut self.chronicle.lines)
    }

    /// Applies one blow to the target or to its gear.
    #[inline(always)]
    pub(super) fn receive(
        &mut self,
        params: &AttackParams,
        strike: &Strike,
        blow: &Blow,
        tally: &mut BlowTally,
    ) -> Option<Injury> {
        let AttackParams { attacker, target, .. } = *params;
        let stats = &mut self.stats[attacker.index()];
        count(&mut stats.blows, 1);
        count(&mut stats.hits, blow.hit.into());
        if blow.fumbled() {
            // The end of the turn that it is in does not count.
            self.staminas[attacker.index()].off_balance = if params.manner.is_reaction() { 1 } else { 2 };
        }
        if tally.has_aftermath && self.note(params, strike, blow, tally) {
            return None;
        }
        let harm = blow.harm?.times(self.view().weight(attacker, target));
        let injury = self.hurt(attacker, target, harm, blow.surprised);
        if tally.has_aftermath
            && let Some(loss) = injury.and_then(Injury::loss)
        {
            tally.is_wounded = true;
            count(&mut tally.dealt, self.view().points_of(loss));
        }
        injury
    }

    /// Notes what a blow does besides wounding, and says whether gear took its harm.
    fn note(&self, params: &AttackParams, strike: &Strike, blow: &Blow, tally: &mut BlowTally) -> bool {
        let (weapon, rule) = (&self.mode(params.hand).weapon, &self.rules().formation);
        tally.has_hit |= blow.hit && !blow.blocked;
        if blow.hit && self.view().combat_state(params.attacker).order == Some(Order::Tiring) {
            // It deals nothing, so it neither wears armour out nor is critical.
            tally.wear += rule.tiring_hit;
            return false;
        }
        let wears = self.view().has(Module::Wear) || self.variant(params.target).formation.is_some();
        let is_individual = self.variant(params.attacker).formation.is_none();
        if let Some(miss) = blow.attack.filter(|_| !blow.hit && wears && is_individual && !weapon.is_ranged()) {
            let is_shorter = weapon.length < self.view().held(params.target).weapon.length;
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
        tally: &BlowTally,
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
        if self.has_reactions() {
            self.queue_attack(params, tally.has_hit, tally.is_wounded, tally.dealt);
        }
        self.resolve_casualty(unit, target);
        if tally.has_aftermath {
            self.follow_through(params, strike, tally);
            self.notify_of_health(target, unit);
        }
    }

    /// Queues an attack's cues, which fire once the whole action has been paid for.
    #[inline(never)]
    pub(super) fn queue_attack(&mut self, params: &AttackParams, has_hit: bool, is_wounded: bool, dealt: u32) {
        let AttackParams { attacker, target, hand, .. } = *params;
        let [own, other] = self.view().eval_contexts(params).map(|context| context.blow);
        let is_kill = self.view().health(target).is_out();
        self.queue(Cue { blow: other, ..self.view().cue(target, Moment::Attacked { is_wounded }, attacker) });
        if has_hit {
            self.queue(Cue { blow: own, dealt, hand, ..self.view().cue(attacker, Moment::Hit { is_kill }, target) });
        }
    }

    #[inline(never)]
    fn follow_through(&mut self, params: &AttackParams, strike: &Strike, tally: &BlowTally) {
        let AttackParams { attacker, target, .. } = *params;
        let (own, other, mode) = (self.variant(attacker), self.variant(target), self.mode(params.hand));
        let part = match params.spot {
            Some(Spot::Part(part) | Spot::Armour(part)) => part.into(),
            Some(Spot::Shield) | None => 0,
        };
        let was_bare = self.view().armour(target, part).is_none();
        if self.is_standing(target) && part < other.parts.len() {
            self.wear(params, tally.wear);
            self.batter_shield(target, tally.shield);
            self.batter_armour(target, part, tally.armour);
            if tally.is_wounded && was_bare && other.parts[part].holds == Some(Holds::Weapon) {
                self.disarm(target, Loss::Dropped);
            }
            if tally.has_hit && params.manner == Manner::Bash && other.size <= own.size {
                self.apply_status_kind(attacker, target, StatusKind::Prone);
            }
        }
        let base = EffectContext { dealt: tally.dealt.into(), ..self.view().hit_context(params) };
        if tally.is_wounded && self.view().features(attacker).has(Features::TRIGGERS) {
            let cue = self.view().cue(attacker, Moment::Hook(Hook::Hit), target);
            self.fire(&Cue { blow: base.blow, dealt: tally.dealt, hand: params.hand, ..cue }, None);
        }
        let takes_criticals = other.object.is_none() && other.formation.is_none() && !other.is_swarm();
        if self.view().has(Module::Criticals) && takes_criticals && self.is_standing(target) && params.part().is_some()
        {
            let size = i32::from(own.size - other.size) + i32::from(own.talents.adrenal_strength);
            let total = strike.critical(&tally.best, size + i32::from(mode.weapon.slaying), self.dice(attacker));
            if let Some((total, row)) =
                total.and_then(|total| Some((total, &self.defs().criticals[self.defs().critical_row(total)?])))
            {
                self.emit(|_| Event::Critical { unit: attacker, target, total, name: row.name.clone() });
                visit_effects(self, &row.effects, &EffectContext { name: &row.name, ..base });
            }
        }
    }

    /// Lowers the target's Defence, as its own traits make of `by`.
    pub(super) fn wear(&mut self, params: &AttackParams, by: Tenths) {
        const MAX: Tenths = Tenths::points(100);
        let unit = params.target;
        if by > Tenths::ZERO && self.variant(unit).object.is_none() {
            let by = self.view().eval_contexts(params)[1].changed(Stat::Wear, by).max(Tenths::ZERO);
            self.combat_states[unit.index()].wear = (self.view().combat_state(unit).wear + by).min(MAX);
            self.emit(|_| Event::Worn { unit, by });
        }
    }
}

impl BattleView<'_> {
    fn spot_name(&self, params: &AttackParams) -> Option<String> {
        let variant = self.variant(params.target);
        Some(match params.spot? {
            Spot::Part(part) => variant.parts.get(usize::from(part))?.name.clone(),
            Spot::Armour(part) => variant.parts.get(usize::from(part))?.armour.as_ref()?.name.clone(),
            Spot::Shield => variant.shield.as_ref()?.name.clone(),
        })
    }
}
