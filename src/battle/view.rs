//! Everything about a battle but its dice. Policies are only ever lent it to read.

use super::clock::{Clock, TurnState};
use super::components::{Affliction, Bearing, Initiative, Kit, Life, Poise, Station, Statuses};
use super::ground::Ground;
use super::{Deeds, Hand, Presence};
use crate::board::{Board, Body, Cell};
use crate::rules::{Energy, Grip, Health, Module, Ruleset, Vitals};
use crate::scenario::{AllianceId, ArmourSpec, Form, Lore, Mode, Shield, Stage, UnitId};

/// The world's columns, each indexed by [`UnitId`], and its resources.
#[derive(Debug)]
pub(crate) struct View<'a> {
    pub stage: &'a Stage,
    pub clock: &'a mut Clock,
    pub ground: &'a mut Ground,
    pub stations: &'a mut [Station],
    pub lives: &'a mut [Life],
    pub poises: &'a mut [Poise],
    pub hands: &'a mut [Hand],
    pub initiatives: &'a mut [Initiative],
    pub kits: &'a mut [Kit],
    pub statuses: &'a mut [Statuses],
    pub bearings: &'a mut [Bearing],
    pub deeds: &'a mut [Deeds],
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn rules(&self) -> &'a Ruleset {
        &self.stage.rules
    }

    #[inline]
    pub(crate) fn board(&self) -> &'a Board {
        &self.stage.board
    }

    #[inline]
    pub(crate) fn lore(&self) -> &'a Lore {
        &self.stage.lore
    }

    #[inline]
    pub(crate) fn has(&self, module: Module) -> bool {
        self.stage.rules.modules.has(module)
    }

    #[inline]
    pub(crate) fn is_intricate(&self) -> bool {
        self.clock.intricate
    }

    /// The turn that `unit` is taking, or a fresh one if it is not.
    #[inline(always)]
    pub(crate) fn turn_of(&self, unit: UnitId) -> &TurnState {
        self.clock.turn.as_ref().filter(|turn| turn.unit == unit).unwrap_or(&TurnState::FRESH)
    }

    #[inline(always)]
    pub(crate) fn form(&self, unit: UnitId) -> &'a Form {
        &self.stage.slot(unit).forms[usize::from(self.stations[unit.index()].form)]
    }

    #[inline(always)]
    pub(crate) fn alliance(&self, unit: UnitId) -> AllianceId {
        self.stage.slot(unit).alliance
    }

    #[inline]
    pub(crate) fn presence(&self, unit: UnitId) -> Presence {
        self.stations[unit.index()].presence
    }

    #[inline]
    pub(crate) fn is_standing(&self, unit: UnitId) -> bool {
        self.presence(unit) == Presence::Standing
    }

    #[inline(always)]
    pub(crate) fn cell(&self, unit: UnitId) -> Cell {
        self.stations[unit.index()].cell
    }

    #[inline(always)]
    pub(crate) fn body(&self, unit: UnitId) -> Body<'a> {
        self.body_at(unit, self.cell(unit))
    }

    #[inline(always)]
    pub(crate) fn body_at(&self, unit: UnitId, anchor: Cell) -> Body<'a> {
        if self.stage.all_single { Body::point(anchor) } else { self.form(unit).ways.mover.shape().at(anchor) }
    }

    #[inline(always)]
    pub(crate) fn gap(&self, a: UnitId, b: UnitId) -> u32 {
        self.board().gap(self.body(a), self.body(b))
    }

    #[inline]
    pub(crate) fn vitals(&self, unit: UnitId) -> &Vitals {
        &self.lives[unit.index()].0
    }

    #[inline]
    pub(crate) fn health(&self, unit: UnitId) -> &Health {
        &self.vitals(unit).health
    }

    #[inline]
    pub(crate) fn poise(&self, unit: UnitId) -> &Poise {
        &self.poises[unit.index()]
    }

    #[inline]
    pub(crate) fn energy(&self, unit: UnitId) -> Energy {
        self.poise(unit).energy
    }

    /// A formation keeps the energy that it had with all its members.
    #[inline]
    pub(crate) fn full_energy(&self, unit: UnitId) -> Energy {
        self.stage.slot(unit).forms[0].energy
    }

    #[inline]
    pub(crate) fn hand(&self, unit: UnitId) -> Hand {
        self.hands[unit.index()]
    }

    #[inline(always)]
    pub(crate) fn mode(&self, hand: Hand) -> &'a Mode {
        &self.lore().weapons[hand.weapon.index()].modes[usize::from(hand.mode)]
    }

    #[inline(always)]
    pub(crate) fn held(&self, unit: UnitId) -> &'a Mode {
        self.mode(self.hand(unit))
    }

    #[inline]
    pub(crate) fn kit(&self, unit: UnitId) -> &Kit {
        &self.kits[unit.index()]
    }

    #[inline]
    pub(crate) fn bearing(&self, unit: UnitId) -> &Bearing {
        &self.bearings[unit.index()]
    }

    #[inline]
    pub(crate) fn statuses(&self, unit: UnitId) -> &[Affliction] {
        &self.statuses[unit.index()].0
    }

    /// The armour on a part, unless it has worn out.
    #[inline(always)]
    pub(crate) fn armour(&self, unit: UnitId, part: usize) -> Option<&'a ArmourSpec> {
        let armour = self.form(unit).parts.get(part)?.armour.as_ref()?;
        (armour.points.is_none() || self.kit(unit).armour[part] > 0).then_some(armour)
    }

    /// Its shield, while that holds and a hand is free for it.
    #[inline(always)]
    pub(crate) fn shield(&self, unit: UnitId) -> Option<&'a Shield> {
        self.form(unit)
            .shield
            .as_ref()
            .filter(|_| self.kit(unit).shield > 0 && self.held(unit).weapon.grip == Grip::OneHand)
    }

    /// The weapon in its other hand, while that hand is free.
    #[inline]
    pub(crate) fn off_hand(&self, unit: UnitId) -> Option<Hand> {
        let is_free = || self.held(unit).weapon.grip == Grip::OneHand && self.shield(unit).is_none();
        self.form(unit).off_hand.filter(|_| is_free()).map(Hand::new)
    }

    /// The standing units of other alliances, known or not. An object has none.
    #[inline(always)]
    pub(crate) fn enemies(&self, unit: UnitId) -> &[UnitId] {
        self.ground.enemies.get(self.alliance(unit).index()).map_or(&[], Vec::as_slice)
    }

    /// The standing units of its alliance, itself among them.
    #[inline(always)]
    pub(crate) fn allies(&self, unit: UnitId) -> &[UnitId] {
        self.ground.members.get(self.alliance(unit).index()).map_or(&[], Vec::as_slice)
    }

    /// Every standing unit and object.
    pub(crate) fn everything(&self) -> impl Iterator<Item = UnitId> + '_ {
        self.ground.members.iter().flatten().chain(&self.ground.objects).copied()
    }

    /// The enemies that its alliance knows of.
    #[inline]
    pub(crate) fn foes(&self, unit: UnitId) -> impl Iterator<Item = UnitId> + Clone + '_ {
        let alliance = self.alliance(unit);
        self.enemies(unit).iter().copied().filter(move |&foe| self.knows(alliance, foe))
    }

    #[inline]
    pub(crate) fn is_hostile(&self, a: UnitId, b: UnitId) -> bool {
        let (a, b) = (self.alliance(a), self.alliance(b));
        a != b && a != AllianceId::NONE && b != AllianceId::NONE
    }

    /// Whether an alliance knows where a standing unit is: it has been found, and in fog it is seen.
    #[inline(always)]
    pub(crate) fn knows(&self, alliance: AllianceId, unit: UnitId) -> bool {
        !self.is_intricate()
            || (!self.is_hidden_from(unit, alliance)
                && (!self.has(Module::Fog) || self.sees_through_fog(alliance, unit)))
    }

    #[inline(never)]
    fn sees_through_fog(&self, alliance: AllianceId, unit: UnitId) -> bool {
        let Some(members) = self.ground.members.get(alliance.index()) else { return true };
        [alliance, AllianceId::NONE].contains(&self.alliance(unit))
            || members.iter().any(|&member| self.sees(member, self.cell(member), self.body(unit)))
    }

    #[inline]
    pub(crate) fn is_hidden_from(&self, unit: UnitId, alliance: AllianceId) -> bool {
        self.bearing(unit).hidden_from & alliance.bit() != 0
    }

    /// Whether `unit`, standing at `from`, sees `what`.
    #[inline]
    pub(crate) fn sees(&self, unit: UnitId, from: Cell, what: Body) -> bool {
        self.board().sees(self.body_at(unit, from), what, self.form(unit).sight, &self.ground.obstacles)
    }

    /// The creature or blocking object in a hex.
    #[inline(always)]
    pub(crate) fn holder(&self, cell: Cell) -> Option<UnitId> {
        self.ground.obstacles.holder(cell).map(|token| UnitId(token.0))
    }

    /// Whoever stands beside a body; a big neighbour may come more than once.
    #[inline]
    pub(crate) fn neighbours(&self, body: Body<'a>) -> impl Iterator<Item = UnitId> + '_ {
        let board = self.board();
        body.cells()
            .flat_map(move |cell| (0..6).map(move |direction| board.neighbour(cell, direction)))
            .filter_map(|cell| self.holder(cell))
    }

    /// The enemies beside `unit` at `from` that have joined the battle and are known to it.
    pub(crate) fn engaged_by(&self, unit: UnitId, from: Cell) -> impl Iterator<Item = UnitId> + '_ {
        self.neighbours(self.body_at(unit, from)).filter(move |&other| self.engages(other, unit))
    }

    /// Whether there is any such enemy.
    pub(crate) fn is_engaged(&self, unit: UnitId, from: Cell) -> bool {
        let is_free = |cell| self.holder(cell).is_none_or(|other| !self.engages(other, unit));
        !self.body_at(unit, from).all(|cell| (0..6).all(|direction| is_free(self.board().neighbour(cell, direction))))
    }

    fn engages(&self, other: UnitId, unit: UnitId) -> bool {
        self.is_hostile(unit, other) && !self.bearing(other).unaware && !self.is_hidden_from(other, self.alliance(unit))
    }

    /// The rounds that have ended since anyone was harmed.
    pub(crate) fn quiet_rounds(&self) -> u32 {
        self.clock.round.saturating_sub(self.clock.last_harm.saturating_add(1))
    }
}
