//! How strong each kind of unit is against the enemies that its scenario gives it.

use std::sync::Arc;

use super::lanes::{LANES, Lanes};
use super::odds_table::{AttackEstimate, OddsTable};
use crate::battle::BattleView;
use crate::effect::{BlowFact, Condition, Damage, DamageTypeId, Effect, Hook, PlaceEffect, UnitEffect};
use crate::rules::{Category, Health, RollTotals, Strike, Tenths, Vitals, Weapon};
use crate::scenario::{AbilityDef, Aim, AllianceId, CompiledScenario, Extent, Mode, UnitDef, UnitId};

/// The plain soldier, who is worth about 1, has 3 in every skill, a sword and no armour.
const SKILL: Tenths = Tenths::points(3);
/// With more kinds than this, each is rated against the plain soldier alone.
const MAX_KINDS: usize = 128;
/// The chance that an ability's check is taken to succeed, and the units that an area is taken to catch.
const TAKES_HOLD: f32 = 0.65;
const CAUGHT: f32 = 1.5;

/// How strong one kind of unit is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rating {
    /// The index of its kind: those of one alliance and one definition.
    pub kind: usize,
    /// The root of its damage times its toughness, which is what adds up over an army.
    pub worth: f32,
    /// What one of its turns is worth.
    pub turn: f32,
    /// The range of its abilities, if they are worth more than its blows.
    pub spell_range: Option<u32>,
    /// Whether it is a swarm or a formation.
    pub is_group: bool,
    /// Its damage to the plain soldier, and the plain soldier's to it, as shares of full health a turn.
    damage: f32,
    frailty: f32,
}

#[derive(Debug, Default)]
pub(super) struct Ratings {
    by_kind: Vec<Rating>,
    /// By unit: the index in `by_variant` of its first variant's.
    first: Vec<usize>,
    by_variant: Vec<Rating>,
    /// By one kind and then another: the share of the other's full health that a turn of the one takes, and the reverse.
    /// It may be empty.
    rates: Vec<[[f32; 2]; MAX_KINDS]>,
    /// The plain soldier's to its like.
    plain: f32,
}

impl Ratings {
    #[cold]
    pub(super) fn new(scenario: &CompiledScenario, odds: &OddsTable) -> Self {
        let (rater, mut ratings) = (Rater { scenario, odds }, Self::default());
        let (mut kinds, mut of_variants) = (Vec::<(&UnitDef, AllianceId, f32)>::new(), Vec::new());
        // The units of one line of a scenario share their variants.
        for alike in scenario.roster.chunk_by(|a, b| Arc::ptr_eq(&a.variants, &b.variants)) {
            let entry = &alike[0];
            ratings.first.extend(alike.iter().map(|_| of_variants.len()));
            for (index, def) in entry.variants.iter().map(|variant| &variant.def).enumerate() {
                let is_twin = |&kind: &usize| {
                    let (known, alliance, _) = kinds[kind];
                    alliance == entry.alliance && (std::ptr::eq(known, def) || known == def)
                };
                let kind = (0..kinds.len()).rev().take(64).find(is_twin).unwrap_or(kinds.len());
                if kind == kinds.len() {
                    kinds.push((def, entry.alliance, 0.0));
                }
                kinds[kind].2 += if index == 0 && def.object.is_none() { alike.len() as f32 } else { 0.0 };
                of_variants.push(kind);
            }
        }
        ratings.plain = rater.soldiers_rate(None);
        ratings.by_kind = kinds.iter().enumerate().map(|(kind, (def, ..))| rater.rate(kind, def)).collect();
        if kinds.len() <= MAX_KINDS {
            let rate =
                |(own, ..): &(&UnitDef, _, _), (other, ..): &(&UnitDef, _, _)| rater.turn_rate(own, Some(other)).0;
            ratings.rates = vec![[[0.0; 2]; MAX_KINDS]; kinds.len()];
            for (own, other) in (0..kinds.len()).flat_map(|own| (0..kinds.len()).map(move |other| (own, other))) {
                let rate = rate(&kinds[own], &kinds[other]);
                (ratings.rates[own][other][0], ratings.rates[other][own][1]) = (rate, rate);
            }
            ratings.refine(&kinds);
        }
        ratings.by_variant = of_variants.into_iter().map(|kind| ratings.by_kind[kind]).collect();
        ratings
    }

    /// Rates each kind against its enemies, by their numbers, and goes half way there from its rating against the soldier.
    fn refine(&mut self, kinds: &[(&UnitDef, AllianceId, f32)]) {
        let rough = self.by_kind.clone();
        for own in rough.iter().filter(|rating| rating.worth > 0.0) {
            let enemies = || rough.iter().zip(kinds).filter(|(_, kind)| kind.1 != kinds[own.kind].1 && kind.2 > 0.0);
            let sum = |of: &dyn Fn(&Rating) -> f32| enemies().map(|(other, kind)| kind.2 * of(other)).sum::<f32>();
            let ratio =
                |real: f32, expected: f32| if expected > 0.0 { (real / expected).clamp(0.1, 10.0).sqrt() } else { 1.0 };
            let dealt = ratio(
                sum(&|other| self.rate(own, other) * other.worth),
                sum(&|other| self.rough_rate(own, other) * other.worth),
            );
            let taken = ratio(sum(&|other| self.rate(other, own)), sum(&|other| self.rough_rate(other, own)));
            // A turn is worth what it takes from these enemies.
            let prey = ratio(sum(&|other| other.frailty * other.worth), sum(&|_| self.plain));
            self.by_kind[own.kind] =
                Rating { worth: own.worth * (dealt / taken).sqrt(), turn: own.turn * dealt * prey, ..*own };
        }
    }

    #[inline(always)]
    pub(super) fn of(&self, unit: UnitId, view: &BattleView) -> &Rating {
        self.of_variant(unit, view.placements[unit.index()].variant)
    }

    #[inline(always)]
    pub(super) fn of_variant(&self, unit: UnitId, variant: u8) -> &Rating {
        &self.by_variant[self.first[unit.index()] + usize::from(variant)]
    }

    /// The share of the target's full health that a turn of the attacker's takes.
    #[inline(always)]
    pub(super) fn rate(&self, attacker: &Rating, target: &Rating) -> f32 {
        let row = self.rates.get(attacker.kind);
        row.map_or_else(|| self.rough_rate(attacker, target), |row| row[target.kind % MAX_KINDS][0])
    }

    /// The rate of `own` on each of four kinds, and of each on it.
    #[inline(always)]
    pub(super) fn rates_between(&self, own: &Rating, kinds: [usize; LANES]) -> [Lanes; 2] {
        let Some(row) = self.rates.get(own.kind) else { return self.rough_rates_between(own, kinds) };
        let [a, b, c, d] = [0, 1, 2, 3].map(|lane| row[kinds[lane] % MAX_KINDS]);
        [[a[0], b[0], c[0], d[0]].into(), [a[1], b[1], c[1], d[1]].into()]
    }

    #[cold]
    fn rough_rates_between(&self, own: &Rating, kinds: [usize; LANES]) -> [Lanes; 2] {
        let others = kinds.map(|kind| &self.by_kind[kind]);
        [others.map(|other| self.rough_rate(own, other)).into(), others.map(|other| self.rough_rate(other, own)).into()]
    }

    #[inline(never)]
    fn rough_rate(&self, attacker: &Rating, target: &Rating) -> f32 {
        (attacker.damage * target.frailty / self.plain.max(0.001)).min(1.0)
    }
}

/// The share that is left of the blows that a unit can take.
#[inline(always)]
pub(super) fn resilience(vitals: &Vitals) -> f32 {
    match &vitals.health {
        Health::Wounds(track) => {
            // Light boxes stop few blows.
            let count = |rows: [u8; 4]| rows[1..].iter().map(|&boxes| u16::from(boxes)).sum::<u16>();
            let (all, spare) = (count(track.boxes), u16::from(vitals.hero_points));
            f32::from((all + spare).saturating_sub(count(track.marked)).max(1)) / f32::from((all + spare).max(1))
        }
        Health::Points(pool) => pool.left.max(1) as f32 / pool.full.max(1) as f32,
    }
}

/// Works out rates from definitions alone. Where a definition is optional, none stands for the plain soldier.
struct Rater<'a> {
    scenario: &'a CompiledScenario,
    odds: &'a OddsTable,
}

impl Rater<'_> {
    fn rate(&self, kind: usize, def: &UnitDef) -> Rating {
        if def.object.is_some() {
            return Rating { kind, ..Rating::default() };
        }
        let ((damage, spell_range), frailty) = (self.turn_rate(def, None), self.soldiers_rate(Some(def)).max(0.004));
        // Its last act counts as a part of each turn.
        let last_act = self.effects_rate(def.triggers.on(Hook::Out), None) * frailty.min(0.5);
        let turn = (damage + last_act).max(if def.abilities.is_empty() { 0.02 } else { 0.2 });
        let spell_range = spell_range.or((turn > damage + last_act && !def.abilities.is_empty()).then_some(1));
        let is_group = def.is_swarm() || def.formation.is_some();
        Rating { kind, worth: (turn / frailty).sqrt(), turn, spell_range, is_group, damage, frailty }
    }

    fn soldiers_rate(&self, target: Option<&UnitDef>) -> f32 {
        let sword = Weapon::plain(Category::Medium, &self.scenario.rules);
        let totals = RollTotals { attack: SKILL - self.defence(target, false), damage: SKILL };
        self.odds.expect(&self.estimate(Strike::new(totals, &sword, false, &self.scenario.rules), 0, None, target))
    }

    /// By its best weapon, and its best ability as often as that is ready; and that ability's range, if it does the most.
    fn turn_rate(&self, def: &UnitDef, target: Option<&UnitDef>) -> (f32, Option<u32>) {
        let defs = &self.scenario.defs;
        let modes =
            def.weapons.iter().flat_map(|weapon| &defs.weapons[weapon.index()].modes).filter(|mode| mode.strikes);
        let blows = modes.map(|mode| self.weapon_rate(def, mode, target)).fold(0.0, f32::max);
        let abilities = def.abilities.iter().map(|ability| &defs.abilities[ability.index()]);
        let gains = abilities.filter(|ability| ability.aim != Aim::Ally).map(|ability| {
            (
                (self.ability_rate(ability, target) - blows) / f32::from(1 + ability.cooldown),
                ability.range.unwrap_or(u32::MAX / 4),
            )
        });
        let (more, range) = gains.fold((0.0, 0), |best, gain| if gain.0 > best.0 { gain } else { best });
        ((blows + more).min(1.0), (more > 0.5 * blows).then_some(range))
    }

    fn weapon_rate(&self, def: &UnitDef, mode: &Mode, target: Option<&UnitDef>) -> f32 {
        let (weapon, fighter, rules) = (&mode.weapon, &def.fighter, &self.scenario.rules);
        let against = if mode.blast.is_some() { rules.blast_aim } else { self.defence(target, weapon.is_ranged()) };
        let totals = RollTotals {
            attack: fighter.attack[weapon.skill as usize] + weapon.attack - against,
            damage: weapon.might_limit.map_or(fighter.might, |limit| fighter.might.min(limit)) + weapon.might,
        };
        let strike = Strike {
            burst: mode.burst > 1,
            steps: mode.blast.is_some().into(),
            ..Strike::new(totals, weapon, false, rules)
        };
        let blows =
            def.formation.map_or(def.full_health().members() as f32, |formation| (formation.members as f32).sqrt());
        self.odds.expect(&self.estimate(strike, weapon.penetration, mode.kind, target).scaled(blows, 1.0))
    }

    fn ability_rate(&self, ability: &AbilityDef, target: Option<&UnitDef>) -> f32 {
        let chance = ability.check.map_or(1.0, |_| TAKES_HOLD);
        chance * self.effects_rate(&ability.effects, target) * if ability.area == Extent::NONE { 1.0 } else { CAUGHT }
    }

    fn effects_rate(&self, effects: &[Effect], target: Option<&UnitDef>) -> f32 {
        let (rules, mut rate) = (&self.scenario.rules, 0.0);
        let of = |damage: &Damage, steps: i8| {
            let plain = Weapon::plain(damage.category, rules);
            let weapon = Weapon { points: damage.points.unwrap_or(plain.points), ..plain };
            let strike = Strike::new(RollTotals { attack: Tenths::ZERO, damage: damage.might }, &weapon, false, rules);
            self.odds.inflicted(
                &self.estimate(Strike { steps, ..strike }, damage.penetration, damage.kind, target),
                damage.rolled,
            )
        };
        Effect::walk(effects, &mut |effect| {
            if let Effect::Unit(UnitEffect::Damage(damage)) = effect {
                rate += of(damage, 0);
            } else if let Effect::Place(PlaceEffect::Blast(_, damage)) = effect {
                rate += CAUGHT * of(damage, 1);
            }
        });
        rate
    }

    fn defence(&self, target: Option<&UnitDef>, is_ranged: bool) -> Tenths {
        let rules = &self.scenario.rules;
        let Some(def) = target else { return SKILL + if is_ranged { rules.evasion_base } else { rules.defence_base } };
        let shield = def.shield.as_ref().map(|shield| shield.bonus).or(def.formation.map(|formation| formation.shield));
        shield.unwrap_or_default() + if is_ranged { def.fighter.evasion } else { def.fighter.defence }
    }

    /// `strike` on a target at full health, whose Resistance and armour are not yet in it.
    fn estimate(
        &self,
        mut strike: Strike,
        penetration: u8,
        kind: Option<DamageTypeId>,
        target: Option<&UnitDef>,
    ) -> AttackEstimate {
        let rules = &self.scenario.rules;
        let Some(def) = target else {
            strike.totals.damage = strike.totals.damage - SKILL - rules.resistance_base;
            return AttackEstimate::of_strike(
                &strike,
                &Vitals { health: Health::wounds(rules.boxes), hero_points: 0 },
                false,
            );
        };
        let resisted =
            def.resistance.iter().filter(|(known, _)| Some(*known) == kind).map(|(_, more)| *more).sum::<Tenths>();
        strike.totals.damage = strike.totals.damage - def.fighter.resistance - resisted;
        strike.armour_steps = def.parts[0]
            .armour
            .as_ref()
            .filter(|worn| worn.armour.stops(penetration))
            .map_or(0, |worn| worn.armour.steps);
        let is_kind =
            |condition: &Condition| kind.is_some_and(|kind| *condition == Condition::Blow(BlowFact::DamageType(kind)));
        let is_hurt =
            !def.bodiless || def.hurt_by.iter().chain(&def.slain_by).any(|condition| condition.mentions(&is_kind));
        // There may be some other way to hurt it.
        let estimate = AttackEstimate::of_strike(&strike, &Vitals { health: def.full_health(), ..def.vitals }, false);
        estimate.scaled(if is_hurt { 1.0 } else { 0.3 }, 1.0)
    }
}
