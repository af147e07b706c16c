//! Blasts and other areas: whom they catch, how often, and where those can dive to.

use arrayvec::ArrayVec;

use super::attack::AttackParams;
use super::components::{EquippedWeapon, Presence};
use super::view::BattleView;
use crate::battle::event::Manner;
use crate::effect::{Damage, Effect, Restriction};
use crate::map::{Body, Cell, TieBreaker};
use crate::rules::{Bands, Harm, Health, Label, ModifierSink, On, Reason, Situation, Skill, Tenths};
use crate::scenario::{AllianceId, CompiledScenario, Features, UnitId};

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
        Some(Explosion { at, radius: mode.blast?, bands: mode.bands, damage })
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
        let lines = &mut OnlyAttack(lines);
        variant.fighter.enter_offence(&mode.weapon, mode.weapon.skill, lines);
        ModifierSink::enter(lines, On::Attack, Reason::Evasion, -self.rules().blast_aim);
        situation.enter(&self.rules().lines, lines);
        self.enter_attacker(&params, Features::ALL, lines);
    }

    /// How far from `centre` a body is, if it is within `radius` and nothing solid lies between.
    pub(crate) fn distance_within(&self, centre: Cell, body: Body, radius: u32) -> Option<u32> {
        let distance = self.board().gap(Body::point(centre), body);
        (distance <= radius && self.board().spreads(Body::point(centre), body, radius, &self.spatial.obstacles))
            .then_some(distance)
    }
    /// Adds everything within `radius` of a hex that can be hurt, by alliance and then by id, and then the dying if they are wanted.
    pub(crate) fn units_in_area(&self, centre: Cell, radius: u32, with_dying: bool, units: &mut impl Extend<UnitId>) {
        let is_inside = |&unit: &UnitId| {
            self.variant(unit).can_be_hurt() && self.distance_within(centre, self.body(unit), radius).is_some()
        };
        self.creatures_near(Body::point(centre), radius, |unit| units.extend(Some(unit).filter(is_inside)));
        units.extend(self.spatial.objects.iter().copied().filter(is_inside));
        if with_dying {
            units.extend(
                self.scenario.unit_ids().filter(|&unit| self.presence(unit) == Presence::Dying).filter(is_inside),
            );
        }
    }

    /// Calls `visit` with each standing creature within `radius` of a body, by alliance and then by id.
    pub(crate) fn creatures_near(&self, body: Body, radius: u32, mut visit: impl FnMut(UnitId)) {
        let is_near = |&unit: &UnitId| self.board().is_within(body, self.body(unit), radius);
        // In a large battle the hexes around are fewer than the units, unless the radius is large too.
        let mut found = ArrayVec::<UnitId, 256>::new();
        let is_scanned = self.scenario.roster.len() > CompiledScenario::CROWD && {
            let area = (body.anchor, radius.saturating_add(body.extent()));
            let everyone = [UnitId(0), UnitId(UnitId::MAX as u16)].map(UnitId::occupant);
            radius <= Effect::WIDEST
                && self
                    .spatial
                    .obstacles
                    .scan(self.board(), area, everyone, |_, other| found.try_push(UnitId(other.0)).is_ok())
        };
        if !is_scanned {
            return self.spatial.members.iter().flatten().copied().filter(is_near).for_each(visit);
        }
        found.retain(|unit| self.alliance(*unit) != AllianceId::NONE);
        found.sort_unstable_by_key(|&unit| (self.alliance(unit).0, unit));
        found.chunk_by(PartialEq::eq).map(|hexes| hexes[0]).filter(is_near).for_each(&mut visit);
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
    pub(in crate::battle) fn most_of_each_hit(&self, unit: UnitId, hits: u32) -> Option<Harm> {
        match *self.health(unit) {
            Health::Points(pool) if hits > 1 && self.variant(unit).is_swarm() => {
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
        let gap = |cell| board.gap(Body::point(explosion.at), self.body_at(unit, cell));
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

impl<A: ModifierSink> ModifierSink for OnlyAttack<'_, A> {
    fn write(&mut self, on: On, reason: Reason, label: Option<&Label>, tenths: Tenths) {
        if on == On::Attack {
            self.0.write(on, reason, label, tenths);
        }
    }
}
