//! Blasts: how they are aimed, what they deal to whom, and where those can dive to.

use super::area::Area;
use super::attack::AttackParams;
use super::components::EquippedWeapon;
use super::conditions::BlowInfo;
use super::origin::Origin;
use super::view::BattleView;
use crate::battle::event::Manner;
use crate::effect::{Damage, Restriction};
use crate::map::{Body, Cell, TieBreaker};
use crate::rules::{Bands, Edition, ModifierSink, On, OneRoll, Reason, Situation, Skill, Tenths};
use crate::scenario::{Features, UnitId};

/// A blast that has gone off, or would.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Explosion {
    pub at: Origin,
    pub radius: u32,
    pub bands: Bands,
    pub damage: Damage,
    /// The attack that threw or fired it, if its user's tactic and modifiers count.
    pub thrown: Option<AttackParams>,
}

impl Explosion {
    pub(crate) fn reach(&self) -> u32 {
        self.radius.min(self.bands.charge)
    }

    pub(crate) fn area(&self) -> Area {
        Area::disc(self.at, self.reach())
    }

    /// What it deals so many times, `steps` categories up or down.
    pub(crate) fn hits(&self, steps: i8, hits: u32) -> DirectDamage {
        DirectDamage { damage: self.damage, steps, hits, thrown: self.thrown }
    }
}

/// Damage that needs no attack roll, on one unit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DirectDamage {
    pub damage: Damage,
    /// The categories that distance adds.
    pub steps: i8,
    pub hits: u32,
    pub thrown: Option<AttackParams>,
}

impl DirectDamage {
    pub(crate) fn of_effect(damage: Damage, hits: u32) -> Self {
        Self { damage, steps: 0, hits, thrown: None }
    }

    /// The blow, as its target sees it.
    pub(in crate::battle) fn blow(&self) -> BlowInfo {
        BlowInfo { kind: self.damage.kind, ranged: self.thrown.is_some(), ..BlowInfo::default() }
    }
}

impl BattleView<'_> {
    /// The blast of the weapon in `hand`, if it has one.
    pub(crate) fn explosion_of(&self, unit: UnitId, hand: EquippedWeapon, at: Cell) -> Option<Explosion> {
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
        let thrown = AttackParams { hand, ..self.attack_params(unit, unit, Manner::Normal) };
        let thrown = (self.rules().edition > Edition::First).then_some(thrown);
        Some(Explosion { at: Origin::hex(at), radius: mode.blast?, bands: mode.bands, damage, thrown })
    }

    /// The blast of an effect.
    pub(crate) fn explosion(&self, at: Origin, radius: u32, damage: Damage) -> Explosion {
        Explosion { at, radius, bands: self.rules().bands, damage, thrown: None }
    }

    /// What a blast deals to a unit that ends up at `distance`: one kind of hit, or two for a formation, whose hexes
    /// each go by their own distance.
    pub(crate) fn blast_hits(
        &self,
        explosion: &Explosion,
        unit: UnitId,
        distance: u32,
    ) -> impl Iterator<Item = DirectDamage> + use<> {
        let steps_at = |distance| explosion.bands.blast_steps(explosion.radius, distance);
        let hits = |steps: i8| {
            if self.variant(unit).formation.is_none() || self.rules().edition == Edition::First {
                let is_here = steps_at(distance) == Some(steps);
                return if is_here { self.hits_within(unit, explosion.area()) } else { 0 };
            }
            let hexes = self.body(unit).cells().map(Body::point);
            let distances = hexes.filter_map(|hex| self.distance_within(explosion.at, hex, explosion.reach()));
            distances.filter(|&distance| steps_at(distance) == Some(steps)).count() as u32
        };
        [1, -1].map(|steps| explosion.hits(steps, hits(steps))).into_iter().filter(|damage| damage.hits > 0)
    }

    /// The ledger of the Aim roll that places a blast. A hex has no cover, stance or armour.
    pub(crate) fn aim_blast(
        &self,
        unit: UnitId,
        from: Cell,
        hand: EquippedWeapon,
        at: Cell,
        lines: &mut impl ModifierSink,
    ) {
        let (mode, variant, body) = (self.mode(hand), self.variant(unit), self.body_at(unit, from));
        let params = AttackParams { from, hand, ..self.attack_params(unit, unit, Manner::Normal) };
        let situation = Situation {
            higher_ground: self.board().height_of(body) > self.board().tile(at).height,
            sniper: self.board().gap(body, Body::point(at)) > mode.bands.shooting,
            lobbed: mode.lobbed && !self.sees(unit, from, Body::point(at)),
            cover: None,
            target: Default::default(),
            target_flying: false,
            ..self.situation(&params, Features::ALL)
        };
        let lines = &mut OneRoll(On::Attack, lines);
        variant.fighter.enter_offence(&mode.weapon, mode.weapon.skill, lines);
        ModifierSink::enter(lines, On::Attack, Reason::Evasion, -self.rules().blast_aim);
        situation.enter(&self.rules().lines, lines);
        self.enter_attacker(&params, Features::ALL, lines);
    }

    /// The net of a unit's check to dive, if it can.
    pub(crate) fn dive_net(&self, unit: UnitId) -> Option<Tenths> {
        let variant = self.variant(unit);
        let is_able = variant.object.is_none()
            && variant.formation.is_none()
            && variant.speed > 0
            && !self.combat_state(unit).unaware;
        (is_able && self.check_mobile(unit).is_ok() && !self.is_restricted(unit, Restriction::Turn))
            .then(|| Tenths::points(variant.skills.level(Skill::Agility).into()) - self.rules().dive)
    }

    /// The nearest free place one band outward, and how far that is from the centre.
    pub(crate) fn refuge(
        &self,
        unit: UnitId,
        explosion: &Explosion,
        distance: u32,
        ties: &mut impl TieBreaker,
    ) -> Option<(Cell, u32)> {
        let least = if distance <= explosion.bands.melee {
            explosion.bands.melee.min(explosion.reach())
        } else {
            explosion.reach()
        } + 1;
        let (board, from) = (self.board(), self.cell(unit));
        let gap = |cell| board.gap(explosion.at.body(self.scenario), self.body_at(unit, cell));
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
