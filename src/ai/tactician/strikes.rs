//! Just how to attack a target from a place: every manner that the rules offer, by its exact odds.

use arrayvec::ArrayVec;

use super::assessment::Assessment;
use super::candidates::CandidateAction;
use super::foe::{Foe, MAX_FOES};
use super::place::Place;
use super::plan::{Plan, Plans, Terms};
use crate::ai::attack_profile::AttackProfile;
use crate::ai::navigator::Bounded;
use crate::ai::odds_table::{AttackEstimate, opposed_odds};
use crate::battle::{AttackParams, Command, EquippedWeapon, Manner, Mark, Spot, Targets};
use crate::effect::{BlowFact, Condition, Modifier, Quantity, Restriction, Stat};
use crate::rules::{AttackSkill, Manoeuvre, Module, Order, Percent, Stance, StatusKind, Style, Tenths};
use crate::scenario::{Features, Holds, Mode, UnitId, Weight};

/// What a weapon's last uses are worth kept.
const RESERVE: f32 = 0.08;
/// What being disarmed, or held, costs a foe, as a share of its turn.
const DISARMED: f32 = 0.5;
const HELD: f32 = 0.6;
/// The most that a spread is taken to gain, as a share of a burst on each of its targets.
const SPREAD: f32 = 0.7;

impl Assessment<'_, '_> {
    /// Offers the plans that fulfil a candidate from a place that reaches it, and says whether there are any.
    #[inline]
    pub(super) fn weigh_candidate(&mut self, candidate: &CandidateAction, place: &Place, plans: &mut Plans) -> bool {
        let (view, unit) = (self.view, self.unit);
        let left = view.energy(unit).less(self.walk(place.cost));
        let ability_def = |ability_def, mark: Mark| view.check_ability(unit, place.cell, ability_def, mark).is_ok();
        let is_legal = match candidate.command {
            Command::Attack(target, _) => return self.weigh_attacks(candidate, target, place, plans),
            Command::Cast(ability, mark) => ability_def(&view.defs().abilities[ability.index()], mark),
            Command::Use(item, mark) => ability_def(&view.defs().items[item.index()], mark),
            Command::Unpack(_) => !view.inventory(unit).belt.is_full(),
            command => matches!(command, Command::Operate(_)),
        };
        if is_legal && candidate.energy <= left {
            let gain =
                if candidate.is_positional { self.positional_gain(candidate.command, place) } else { candidate.gain };
            self.offer(place, candidate.command, gain, candidate.energy, plans);
        }
        is_legal && candidate.energy <= left
    }

    #[inline(always)]
    fn weigh_attacks(&mut self, candidate: &CandidateAction, target: UnitId, place: &Place, plans: &mut Plans) -> bool {
        let (view, normal) = (self.view, self.attack_from(place, target));
        if view.check_swing(&normal).is_err() {
            return false;
        }
        let attack = Command::Attack(target, Style::Normal);
        if view.variant(target).object.is_some() || self.mode.blast.is_some() {
            self.offer(place, attack, candidate.gain, candidate.energy, plans);
            return true;
        }
        if view.redirected(&normal).is_some() {
            self.offer(place, attack, self.plain_outcome(target, place), candidate.energy, plans);
            return true;
        }
        let (lines, place) = (view.position_modifier(&normal), &place.riskier(self.counter_risk(target, place)));
        let (profile, place) = (self.placed_with(&normal, lines), &Place { lines, ..*place });
        let gain = self.outcome(&normal, &profile);
        self.offer(place, attack, gain, candidate.energy, plans);

        let (strong, command) =
            (AttackParams { manner: Manner::Strong, ..normal }, Command::Attack(target, Style::Strong));
        if view.check_swing(&strong).is_ok() {
            let gain = self.outcome(&strong, &self.variation(&strong, place));
            self.offer(place, command, gain * self.weights.of(Weight::Strong), view.cost(&strong), plans);
        }
        if self.variant.formation.is_none() && !self.variant.is_swarm() {
            // Only where a plain blow does little can a manoeuvre do more.
            let is_weak = gain < 0.4 * self.rating_of(target).turn;
            if (is_weak || favours_manoeuvres(self.mode)) && !self.mode.weapon.is_ranged() {
                self.weigh_manoeuvres(&normal, &profile, place, plans);
            }
            if view.attack_features(&normal).has(Features::WEAPON | Features::GEAR) {
                self.weigh_other_blows(&normal, place, plans);
            }
        }
        if place.cost == 0 {
            let plain = Terms { gain, energy: self.price(candidate.energy), ..place.terms(true) };
            self.weigh_declarations(&normal, &profile, plain, plans);
        }
        true
    }

    /// Another way to make the normal attack that is being weighed from a place.
    #[inline(always)]
    fn variation(&self, params: &AttackParams, place: &Place) -> AttackProfile {
        // Haste's line goes by an attack's cost.
        match params.hand == self.attack.hand && !self.view.has(Module::Haste) {
            true => self.placed_with(params, place.lines),
            false => self.placed(params),
        }
    }

    #[inline(never)]
    fn weigh_attack(&mut self, params: &AttackParams, command: Command, place: &Place, plans: &mut Plans) {
        let (view, is_held) = (self.view, params.hand == self.view.equipped(self.unit));
        let is_sure_to_reach = is_held && params.manoeuvre() != Some(Manoeuvre::Grapple);
        if if is_sure_to_reach { view.check_swing(params) } else { view.check_attack(params) }.is_ok() {
            let gain = self.outcome(params, &self.variation(params, place));
            self.offer(place, command, gain, view.cost(params), plans);
        }
    }

    #[inline(never)]
    fn weigh_manoeuvres(&mut self, normal: &AttackParams, profile: &AttackProfile, place: &Place, plans: &mut Plans) {
        /// The most that a manoeuvre's own lines are taken to add to the odds of a normal attack.
        const LEEWAY: f32 = 1.15;
        let (target, hit) = (normal.target, self.analysis.odds.hit(profile));
        for (_, manoeuvre) in Manoeuvre::NAMES {
            let params = AttackParams { manner: Manner::Manoeuvre(manoeuvre), ..*normal };
            let most = LEEWAY
                * match self.manoeuvre_value(target, manoeuvre) {
                    Some(value) => value * hit,
                    None if profile.is_softened => self.gain_of(&self.variation(&params, place), target),
                    None => continue,
                };
            let needed = plans.bar() - place.terms(true).score();
            if most > needed && most * opposed_odds(self.view.lead(&params)) > needed {
                self.weigh_attack(&params, Command::Manoeuvre(target, manoeuvre), place, plans);
            }
        }
    }

    /// Called shots, a shield's bash, bursts and spreads.
    #[inline(never)]
    fn weigh_other_blows(&mut self, normal: &AttackParams, place: &Place, plans: &mut Plans) {
        let (view, unit, target) = (self.view, self.unit, normal.target);
        for (part, index) in view.variant(target).parts.iter().zip(0..).skip(1) {
            let is_bare = view.armour(target, index.into()).is_none();
            if part.vital || (is_bare && (part.holds == Some(Holds::Weapon) || view.armour(target, 0).is_some())) {
                let (spot, command) = (Some(Spot::Part(index)), Command::CalledShot(target, Spot::Part(index)));
                self.weigh_attack(&AttackParams { spot, ..*normal }, command, place, plans);
            }
        }
        if view.shield(unit).is_some_and(|shield| shield.bashes) {
            let bash = AttackParams { manner: Manner::Bash, hand: EquippedWeapon::new(view.defs().bash), ..*normal };
            self.weigh_attack(&bash, Command::Bash(target), place, plans);
        }
        if view.burst(unit) > 1 {
            self.weigh_several(normal, place, plans);
        }
    }

    /// What a counter from the target would cost.
    #[inline]
    fn counter_risk(&self, target: UnitId, place: &Place) -> f32 {
        let (view, riposte) = (self.view, self.view.variant(target).riposte);
        if riposte == 0 || !view.stamina(target).stance.is_some_and(Stance::is_full) {
            return 0.0;
        }
        let chance = view.rules().counter_chance_at(riposte).probability() as f32;
        let is_in_reach =
            view.board().gap(view.body_at(self.unit, place.cell), view.body(target)) <= view.held(target).weapon.reach;
        self.foes
            .iter()
            .find(|foe| foe.unit == target && is_in_reach)
            .map_or(0.0, |foe| self.caution * self.weights.of(Weight::Risk) * chance * foe.danger)
    }

    /// What a normal attack from a place would gain, on the target or on its guard.
    pub(super) fn plain_outcome(&self, target: UnitId, place: &Place) -> f32 {
        let (view, params) = (self.view, self.attack_from(place, target));
        if let Some(explosion) = view.explosion_of(self.unit, params.hand, view.cell(target)) {
            return self.blast_value(&explosion, self.unit) - RESERVE;
        }
        let params = view.redirected(&params).unwrap_or(params);
        self.outcome(&params, &self.placed(&params))
    }

    /// All that an attack would gain: on its target, on others whom it reaches, and by its effects.
    #[inline(always)]
    fn outcome(&self, params: &AttackParams, profile: &AttackProfile) -> f32 {
        let harm = || self.gain_of(profile, params.target) * self.foe(params.target).map_or(1.0, |foe| foe.focus);
        match params.manoeuvre() {
            Some(manoeuvre) => {
                let value = self.manoeuvre_value(params.target, manoeuvre);
                opposed_odds(self.view.lead(params))
                    * value.map_or_else(harm, |value| {
                        self.weights.of(Weight::Manoeuvre) * value * self.analysis.odds.hit(profile)
                    })
            }
            None if self.view.attack_features(params).has(Features::WEAPON | Features::AFTERMATH) => {
                harm() + self.side_effects(params, profile)
            }
            None => harm(),
        }
    }

    #[inline(never)]
    fn side_effects(&self, params: &AttackParams, profile: &AttackProfile) -> f32 {
        let (view, AttackParams { attacker: unit, target, .. }) = (self.view, *params);
        let (mode, other, odds) = (view.mode(params.hand), view.variant(target), &self.analysis.odds);
        let is_plain = params.spot.is_none()
            && params.manner != Manner::Bash
            && !mode.scatter
            && view.variant(unit).formation.is_none();
        let has_triggers = (view.features(unit) | view.features(target)).has(Features::TRIGGERS)
            || view.scenario.usage.features.has(Features::REACTIONS);
        if is_plain && !has_triggers {
            return 0.0;
        }
        let (hits, harms) = (odds.hit(profile), odds.expect(&AttackEstimate::any_harm(profile)));
        let mut gain = if has_triggers { self.trigger_value(params, profile, hits, harms) } else { 0.0 };
        if params.manner == Manner::Bash && other.size <= view.variant(unit).size {
            gain += hits * self.knockdown_value(target);
        }
        if params
            .part()
            .is_some_and(|part| other.parts[part].holds == Some(Holds::Weapon) && view.armour(target, part).is_none())
        {
            gain += harms * self.disarm_value(target);
        }
        if mode.scatter || view.variant(unit).formation.is_some() {
            let mut others = Bounded::<12>::default();
            view.other_targets(params, &mut others);
            for other in others.0.into_iter().filter(|&other| view.knows(view.alliance(unit), other)) {
                gain += self.gain_of(&self.placed(&AttackParams { target: other, spot: None, ..*params }), other);
            }
        }
        gain
    }

    /// A prone foe gets up in its own turn, so it is worth what allies can make of it before that.
    fn knockdown_value(&self, target: UnitId) -> f32 {
        let view = self.view;
        let allies = view
            .neighbours(view.body(target))
            .filter(|&other| other != self.unit && view.alliance(other) == view.alliance(self.unit))
            .count();
        let status = view.defs().status_for(StatusKind::Prone).filter(|_| !view.status_kinds(target).prone);
        status.map_or(0.0, |status| self.status_value(status, target)) * (0.3 + allies.min(3) as f32) * 0.6
    }

    /// What a manoeuvre that succeeds gains; none for one that is worth the harm that it deals.
    fn manoeuvre_value(&self, target: UnitId, manoeuvre: Manoeuvre) -> Option<f32> {
        let (view, turn) = (self.view, self.rating_of(target).turn);
        Some(match manoeuvre {
            Manoeuvre::Disarm | Manoeuvre::Break if view.held(target).weapon.skill == AttackSkill::Unarmed => 0.0,
            Manoeuvre::Disarm => DISARMED * turn,
            Manoeuvre::Break if view.inventory(target).weapons.len() > 1 => 1.5 * DISARMED * turn,
            Manoeuvre::Break => 4.0 * DISARMED * turn,
            Manoeuvre::Trip => self.knockdown_value(target),
            Manoeuvre::Grapple if grows_in_a_grapple(self.mode) => 3.0 * self.rating.turn,
            Manoeuvre::Grapple if self.mission.quarry == Some(target) || view.held(target).weapon.is_ranged() => {
                HELD * turn
            }
            Manoeuvre::Grapple => 0.0,
            Manoeuvre::Precise => return None,
        })
    }

    /// A burst on the target, and spreads that begin with it and go on to the most promising others.
    fn weigh_several(&mut self, normal: &AttackParams, place: &Place, plans: &mut Plans) {
        let (view, unit) = (self.view, self.unit);
        let mut others: ArrayVec<_, MAX_FOES> =
            self.foes.iter().filter(|foe| foe.unit != normal.target).map(|foe| (foe.gain, foe.unit)).collect();
        others.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        let plain = self.foes.iter().find(|foe| foe.unit == normal.target).map_or(f32::MAX, |foe| foe.gain);
        let promised = place.gain * (1.0 + others.first().map_or(0.0, |(gain, _)| gain / plain));
        let mut listed = ArrayVec::<UnitId, { Targets::MOST }>::new();
        for next in
            [normal.target].into_iter().chain(others.into_iter().map(|(_, foe)| foe)).take(view.burst(unit).min(3))
        {
            listed.push(next);
            // A spread has no category more and a worse roll on each, so it pays only against the nearly beaten.
            if listed.len() > 1 && self.mode.burst > 1 && promised * SPREAD < plans.bar() - place.terms(true).score() {
                return;
            }
            let Some(targets) = Targets::new(&listed) else { return };
            if view.check_both_reach(unit, normal.from, targets).is_err() {
                continue;
            }
            let mut gain = 0.0;
            for index in 0..listed.len() {
                let AttackParams { from, moved, hexes, energy, .. } = *normal;
                let params = AttackParams { from, moved, hexes, energy, ..view.attack_among(unit, targets, index) };
                if view.check_attack(&params).is_err() {
                    return;
                }
                gain += self
                    .outcome(&params, &if index == 0 { self.variation(&params, place) } else { self.placed(&params) });
            }
            self.offer(place, Command::Several(targets), gain, view.cost(normal), plans);
        }
    }

    /// What can be declared just before an attack, trading its odds for safety or the other way round.
    #[inline(never)]
    fn weigh_declarations(&mut self, params: &AttackParams, profile: &AttackProfile, plain: Terms, plans: &mut Plans) {
        let (view, unit, target) = (self.view, self.unit, params.target);
        let (variant, rules, odds) = (self.variant, view.rules(), &self.analysis.odds);
        let may_pay = variant.formation.is_some() || plain.risk > 0.5 * plain.gain || variant.talents.adrenal_defence;
        if !may_pay || plain.score() + 0.6 * (plain.gain + plain.risk) < plans.bar() {
            return;
        }
        let estimate = self.estimate(profile, target);
        let base = odds.expect(&estimate);
        if base <= 0.0 {
            return;
        }
        let mut weigh = |assessment: &mut Self, first: Command, attack: Tenths, bonus: &dyn Fn(&Foe) -> Tenths| {
            if assessment.turn.check(first).is_ok() {
                let gain = plain.gain * odds.shifted(&estimate, attack, Tenths::ZERO) / base;
                let [before, after] = assessment.damage_with(params.from, bonus);
                let saved = assessment.worth_of_saving(before - after);
                let terms = Terms { gain, risk: plain.risk - saved, ..plain };
                let is_free = attack == Tenths::ZERO && saved > 0.0;
                let score = terms.score()
                    - if is_free { 0.0 } else { assessment.weights.of(Weight::Declaration) * assessment.rating.turn };
                plans.consider(Plan {
                    first,
                    then: Some(Command::Attack(target, Style::Normal)),
                    terms,
                    score,
                    playouts: None,
                });
            }
        };
        let in_melee = |points: Tenths| move |foe: &Foe| if foe.is_ranged { Tenths::ZERO } else { points };
        if variant.formation.is_some() {
            for order in [Order::Offensive, Order::Defensive, Order::Charge] {
                let [attack, defence] = rules.formation.lines(Some(order));
                weigh(self, Command::Order(order), attack, &in_melee(defence));
            }
            // Wear lasts on an individual, so it pays against one who can hardly be hit.
            let rule = &rules.formation;
            let hit = self.analysis.odds.hit(profile);
            if view.variant(target).formation.is_none() && self.turn.check(Command::Order(Order::Tiring)).is_ok() {
                let later = odds.shifted(
                    &estimate,
                    rule.tiring_wear + rule.tiring_hit.share(Percent((hit * 100.0) as u16)),
                    Tenths::ZERO,
                );
                let terms = Terms { gain: plain.gain * 6.0 * (later - base) / base, ..plain };
                plans.consider(Plan {
                    first: Command::Order(Order::Tiring),
                    then: Some(Command::Attack(target, Style::Normal)),
                    terms,
                    score: terms.score(),
                    playouts: None,
                });
            }
        } else {
            let penalty = if variant.talents.adrenal_defence { Tenths::ZERO } else { rules.lines.partial_dodge };
            weigh(self, Command::PartialDodge, penalty, &|_| {
                variant.fighter.stance_bonus(Stance::PartialDodge, false, rules)
            });
            let worst = self
                .foes
                .iter()
                .filter(|foe| !foe.is_ranged && !view.is_restricted(foe.unit, Restriction::Turn))
                .max_by(|a, b| a.danger.total_cmp(&b.danger));
            if let Some((foe, points @ 1..)) = worst.map(|foe| (foe.unit, view.parry_allowance(unit).div_ceil(2))) {
                let moved = Tenths::points(points.into());
                weigh(self, Command::Parry(foe, points), -moved, &|other| {
                    if other.unit == foe { moved } else { Tenths::ZERO }
                });
            }
        }
    }

    /// About the most that the weapon in `hand` could gain on a foe, whose usual attack gains `plain`.
    #[inline]
    pub(super) fn promise(&self, hand: EquippedWeapon, foe: UnitId, plain: f32) -> f32 {
        let (view, unit, mode) = (self.view, self.unit, self.view.mode(hand));
        let strong = || self.unplaced(&AttackParams { manner: Manner::Strong, ..self.usual_attack(hand, foe) });
        if !mode.strikes {
            return 0.0;
        }
        let reserve =
            if view.defs().weapons[hand.weapon.index()].uses.is_some_and(|uses| uses <= 3) { RESERVE } else { 0.0 };
        let gain = match mode.blast.and_then(|_| view.explosion_of(unit, hand, view.cell(foe))) {
            Some(burst) => self.blast_value(&burst, unit),

            None if !view.variant(foe).slain_by.is_empty() => plain.max(self.gain_of(&strong(), foe)),
            None => plain,
        };
        gain - reserve
    }
}

/// Whether a weapon does more, the longer its user has held a foe.
pub(super) fn grows_in_a_grapple(mode: &Mode) -> bool {
    let grows = |modifier: &Modifier| {
        matches!(modifier, Modifier::Add(_, Quantity::Grappled) | Modifier::Set(_, Quantity::Grappled))
    };
    mode.traits.iter().any(|known| Modifier::any(&known.modifiers, &grows))
}

/// Whether a weapon's traits may make a manoeuvre better than a plain blow.
fn favours_manoeuvres(mode: &Mode) -> bool {
    let is_manoeuvre = |condition: &Condition| matches!(condition, Condition::Blow(BlowFact::Manoeuvre(_)));
    let favours = |modifier: &Modifier| match modifier {
        Modifier::Add(stat, _) | Modifier::Multiply(stat, _) | Modifier::Set(stat, _) => *stat == Stat::Opposed,
        Modifier::If(when, _) => when.mentions(&is_manoeuvre),
        Modifier::Forbid(_) | Modifier::Flag(_) => false,
    };
    grows_in_a_grapple(mode) || mode.traits.iter().any(|known| Modifier::any(&known.modifiers, &favours))
}
