//! Blasts, and damage that needs no attack roll.

use super::effects::EffectContext;
use super::field::TurnContext;
use super::{BattleView, Event, Joining, Manner, Struck, Trial};
use crate::effect::Damage;
use crate::map::{Body, Cell, TieBreaker};
use crate::rules::{AttackLedger, Bands, Check, On, Purpose, Reason, Skill, Tenths};
use crate::scenario::UnitId;

/// A blast that has gone off, or would.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Explosion {
    pub at: Cell,
    pub radius: u32,
    pub bands: Bands,
    pub damage: Damage,
}

impl Explosion {
    pub(crate) fn reach(&self) -> u32 {
        self.radius.min(self.bands.charge)
    }
}

impl BattleView<'_> {
    /// The blast of the weapon in `hand`, if it has one.
    pub(crate) fn explosion_of(&self, unit: UnitId, hand: super::EquippedWeapon, at: Cell) -> Option<Explosion> {
        let (mode, might) = (self.mode(hand), self.variant(unit).fighter.might);
        let weapon = &mode.weapon;
        let damage = Damage {
            category: weapon.damage,
            kind: mode.kind,
            points: Some(weapon.points),
            might: weapon.might + weapon.might_limit.map_or(might, |limit| might.min(limit)),
            penetration: weapon.penetration,
            rolled: true,
        };
        Some(Explosion { at, radius: mode.blast?, bands: mode.bands, damage })
    }

    /// The ledger of the Aim roll that places a blast. A hex has no cover, stance or armour.
    pub(crate) fn aim_blast(
        &self,
        unit: UnitId,
        from: Cell,
        hand: super::EquippedWeapon,
        at: Cell,
        lines: &mut impl crate::rules::ModifierSink,
    ) {
        let (mode, variant, body) = (self.mode(hand), self.variant(unit), self.body_at(unit, from));
        let params = super::AttackParams { from, hand, ..self.attack_params(unit, unit, Manner::Normal) };
        let situation = crate::rules::Situation {
            higher_ground: self.board().height_of(body) > self.board().tile(at).height,
            sniper: self.board().gap(body, Body::point(at)) > mode.bands.shooting,
            lobbed: mode.lobbed && !self.sees(unit, from, Body::point(at)),
            cover: None,
            target: Default::default(),
            target_flying: false,
            ..self.situation(&params)
        };
        let lines = &mut OnlyAttack(lines);
        variant.fighter.enter_offence(&mode.weapon, mode.weapon.skill, lines);
        crate::rules::ModifierSink::enter(lines, On::Attack, Reason::Evasion, -self.rules().blast_aim);
        situation.enter(&self.rules().lines, lines);
        self.enter_attacker(&params, &self.eval_contexts(&params)[0], lines);
    }

    /// How far from `centre` a body is, if it is within `radius` and nothing solid lies between.
    pub(crate) fn distance_within(&self, centre: Cell, body: Body, radius: u32) -> Option<u32> {
        let distance = self.board().gap(Body::point(centre), body);
        (distance <= radius && self.board().spreads(Body::point(centre), body, radius, &self.spatial.obstacles))
            .then_some(distance)
    }

    /// How many times an area hits a unit: once a member of a swarm, once a covered hex of a formation.
    pub(crate) fn hits_within(&self, unit: UnitId, centre: Cell, radius: u32) -> u32 {
        if self.variant(unit).formation.is_some() {
            self.body(unit).cells().filter(|&cell| self.board().distance(centre, cell) <= radius).count() as u32
        } else {
            self.health(unit).members()
        }
    }

    /// In an area each member of a swarm takes its own blow, which can do no more than kill it.
    pub(super) fn most_of_each_hit(&self, unit: UnitId, hits: u32) -> Option<crate::rules::Harm> {
        match *self.health(unit) {
            crate::rules::Health::Points(pool) if hits > 1 && self.variant(unit).is_swarm() => {
                Some(crate::rules::Harm::Points(pool.each))
            }
            _ => None,
        }
    }

    /// The net of a unit's check to dive, if it can.
    pub(crate) fn dive_net(&self, unit: UnitId) -> Option<Tenths> {
        let variant = self.variant(unit);
        let is_able = variant.object.is_none()
            && variant.formation.is_none()
            && variant.speed > 0
            && !self.combat_state(unit).unaware;
        (is_able && self.check_mobile(unit).is_ok() && !self.is_restricted(unit, crate::effect::Restriction::Turn))
            .then(|| Tenths::points(variant.skills.level(Skill::Agility).into()) - self.rules().dive)
    }

    /// The nearest free place one band outward, and how far that is from the centre.
    pub(crate) fn refuge(
        &self,
        unit: UnitId,
        burst: &Explosion,
        distance: u32,
        ties: &mut impl TieBreaker,
    ) -> Option<(Cell, u32)> {
        let least =
            if distance <= burst.bands.melee { burst.bands.melee.min(burst.reach()) } else { burst.reach() } + 1;
        let (board, from) = (self.board(), self.cell(unit));
        let gap = |cell| board.gap(Body::point(burst.at), self.body_at(unit, cell));
        let is_refuge = |&cell: &Cell| {
            self.variant(unit).has_room(cell, unit, &self.spatial.obstacles)
                && gap(cell) >= least
                && self.sees(unit, from, Body::point(cell))
        };
        let found = (1..=least - distance + 1)
            .find_map(|ring| ties.least(board.ring(from, ring).filter(is_refuge).map(|cell| (cell, ()))));
        found.map(|(cell, ())| (cell, gap(cell)))
    }
}

/// Passes on the lines of the attack roll alone.
struct OnlyAttack<'a, A>(&'a mut A);

impl<A: crate::rules::ModifierSink> crate::rules::ModifierSink for OnlyAttack<'_, A> {
    fn write(&mut self, on: On, reason: Reason, label: Option<&crate::rules::Label>, tenths: Tenths) {
        if on == On::Attack {
            self.0.write(on, reason, label, tenths);
        }
    }
}

impl<'a> TurnContext<'a> {
    /// Aims the blast of the weapon in hand at a hex.
    pub(super) fn throw(&mut self, unit: UnitId, aimed: Cell) {
        let params = self.attack_params(unit, unit, Manner::Normal);
        self.prepare_to_attack(&params, Body::point(aimed));
        self.desk.lines.attacks += 1;
        let mut lines = (crate::rules::ModifierSum::default(), &mut self.desk.lines);
        self.view.aim_blast(unit, params.from, params.hand, aimed, &mut lines);
        let net = lines.0.totals().attack;
        let check = Check::roll(net, Purpose::Attack, self.dice(unit));
        self.emit(|_| Event::Checked { unit, trial: Trial::Aim, about: None, check });
        if check.roll.is_lowest() {
            self.staminas[unit.index()].off_balance = 2;
        }
        let board = self.board();
        let strays = board.ring(aimed, 1).filter(|&cell| board.tile(cell).flyable).map(|cell| (cell, ()));
        let at = if check.succeeded() {
            aimed
        } else {
            self.dice(unit).tie_break.least(strays).map_or(aimed, |(cell, ())| cell)
        };
        if let Some(burst) = self.explosion_of(unit, params.hand, at) {
            let name = &self.defs().weapons[params.hand.weapon.index()].name;
            self.blast(&burst, &EffectContext { source: unit, agent: unit, at, name, blow: None }, Some(params.hand));
        }
        self.finish_attack(&params);
    }

    /// `hand` is the weapon whose blast it is, if any.
    pub(super) fn blast(&mut self, burst: &Explosion, cause: &EffectContext<'a>, hand: Option<super::EquippedWeapon>) {
        let (source, radius) = (cause.source, burst.reach());
        self.emit(|view| Event::Blasted { source, at: view.board().coord(burst.at), radius });
        let caught = |view: &BattleView, units: &mut Vec<UnitId>| {
            units.extend(view.everything().filter(|&unit| {
                view.variant(unit).can_be_hurt() && view.distance_within(burst.at, view.body(unit), radius).is_some()
            }));
        };
        self.for_units(source, caught, |field, unit| {
            let Some(distance) = field.dive(unit, burst) else { return };
            let Some(steps) = burst.bands.blast_steps(burst.radius, distance) else { return };
            let hits = field.hits_within(unit, burst.at, radius);
            if field.inflict(&burst.damage, steps, hits, cause, unit) {
                let traits = hand.map(|hand| &field.mode(hand).traits);
                traits.into_iter().flatten().for_each(|known| field.apply_effects(&known.on_hit, cause, Some(unit)));
            }
        });
    }

    /// Lets a unit that still stands dive, and gives its distance from the centre after that.
    fn dive(&mut self, unit: UnitId, burst: &Explosion) -> Option<u32> {
        let distance =
            Some(self.board().gap(Body::point(burst.at), self.body(unit))).filter(|_| self.is_standing(unit))?;
        let Some(net) = self.dive_net(unit).filter(|_| distance <= burst.reach()) else { return Some(distance) };
        let Some((to, farther)) = self.view.refuge(unit, burst, distance, &mut self.rngs[unit.index()].tie_break)
        else {
            return Some(distance);
        };
        if !self.test(unit, net, Trial::Dive, None) {
            return Some(distance);
        }
        let from = self.cell(unit);
        self.shift(unit, to);
        self.emit(|view| Event::Moved { unit, from: view.board().coord(from), path: vec![view.board().coord(to)] });
        self.enter(unit, from);
        self.is_standing(unit).then_some(farther)
    }

    /// Deals damage so many times, and says whether it wounded.
    pub(super) fn inflict(
        &mut self,
        damage: &Damage,
        steps: i8,
        hits: u32,
        cause: &EffectContext,
        unit: UnitId,
    ) -> bool {
        let mut ledger = AttackLedger::default();
        let strike = match self.desk.listening {
            true => self.effect_strike(cause.source, unit, damage, steps, &mut ledger),
            false => self.effect_strike(cause.source, unit, damage, steps, &mut ()),
        };
        let (mut blows, mut soaked, mut is_wounded) = (Vec::new(), 0_u32, false);
        let most = self.most_of_each_hit(unit, hits);
        for _ in 0..hits {
            let blow = strike.inflict(damage.rolled, self.dice(unit));
            let injury = blow
                .harm
                .and_then(|harm| self.hurt(cause.agent, unit, most.map_or(harm, |most| harm.min(most)), false));
            soaked = soaked.saturating_add(strike.soaked(&blow));
            is_wounded |= injury.is_some_and(|injury| injury.loss().is_some());
            if self.desk.listening {
                blows.push(Struck { blow, injury });
            }
            if self.health(unit).is_out() {
                break;
            }
        }
        let source = cause.source;
        self.emit(|_| Event::Harmed {
            unit,
            source,
            cause: cause.name.to_owned(),
            ledger: ledger.with_steps(&strike),
            blows,
        });
        self.batter_armour(unit, 0, soaked);
        self.resolve_casualty(cause.agent, unit);
        self.wake(unit, Joining::Roused);
        is_wounded
    }

    /// Rolls a unit's check, and tells of it.
    pub(super) fn test(&mut self, unit: UnitId, net: Tenths, trial: Trial, about: Option<UnitId>) -> bool {
        let check = Check::roll(net, Purpose::Other, self.dice(unit));
        self.emit(|_| Event::Checked { unit, trial, about, check });
        check.succeeded()
    }
}
