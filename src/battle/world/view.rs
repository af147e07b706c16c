//! A battle, read-only and without its dice: what conditions, the legality check and policies look at.

use super::components::{
    ActiveStatus, CombatState, EquippedWeapon, Initiative, Inventory, Placement, Presence, Stamina, Statuses,
    UnitStats, UnitVitals,
};
use super::resources::{
    ActiveCloud, Hold, Marking, RoundStartPositions, RoundState, TriggerCount, TurnOrder, TurnState,
};
use super::spatial::SpatialIndex;
use crate::effect::ZoneId;
use crate::map::{Board, Body, Cell, Coord};
use crate::rules::{Energy, Grip, Health, Module, Ruleset, Tenths, Vitals};
use crate::scenario::{
    AllianceId, ArmourSpec, CompiledScenario, Definitions, Features, Mode, Shield, UnitId, UnitVariant,
};

/// The world's resources and its columns, each indexed by [`UnitId`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct BattleView<'a> {
    pub scenario: &'a CompiledScenario,
    pub round: &'a RoundState,
    pub order: &'a TurnOrder,
    pub holds: &'a Vec<Hold>,
    pub clouds: &'a Vec<ActiveCloud>,
    pub marks: &'a Vec<(Coord, Marking)>,
    pub trigger_counts: &'a Vec<TriggerCount>,
    pub start_positions: &'a RoundStartPositions,
    pub spatial: &'a SpatialIndex,
    pub placements: &'a [Placement],
    pub vitals: &'a [UnitVitals],
    pub staminas: &'a [Stamina],
    pub equipped: &'a [EquippedWeapon],
    pub initiatives: &'a [Initiative],
    pub inventories: &'a [Inventory],
    pub statuses: &'a [Statuses],
    pub combat_states: &'a [CombatState],
    pub stats: &'a [UnitStats],
}

impl<'a> BattleView<'a> {
    #[inline]
    pub(crate) fn rules(&self) -> &'a Ruleset {
        &self.scenario.rules
    }

    #[inline]
    pub(crate) fn board(&self) -> &'a Board {
        &self.scenario.board
    }

    #[inline]
    pub(crate) fn defs(&self) -> &'a Definitions {
        &self.scenario.defs
    }

    #[inline]
    pub(crate) fn has(&self, module: Module) -> bool {
        self.scenario.rules.modules.has(module)
    }

    /// The turn that `unit` is taking, or a fresh one if it is not.
    #[inline(always)]
    pub(crate) fn turn_of(&self, unit: UnitId) -> &'a TurnState {
        self.round.turn.as_ref().filter(|turn| turn.unit == unit).unwrap_or(&TurnState::FRESH)
    }

    #[inline(always)]
    pub(crate) fn variant(&self, unit: UnitId) -> &'a UnitVariant {
        self.scenario.variant(unit, self.placements[unit.index()].variant)
    }

    #[inline(always)]
    pub(crate) fn alliance(&self, unit: UnitId) -> AllianceId {
        self.scenario.entry(unit).alliance
    }

    #[inline]
    pub(crate) fn presence(&self, unit: UnitId) -> Presence {
        self.placements[unit.index()].presence
    }

    #[inline]
    pub(crate) fn is_standing(&self, unit: UnitId) -> bool {
        self.presence(unit) == Presence::Standing
    }

    #[inline(always)]
    pub(crate) fn cell(&self, unit: UnitId) -> Cell {
        self.placements[unit.index()].cell
    }

    #[inline(always)]
    pub(crate) fn body(&self, unit: UnitId) -> Body<'a> {
        self.body_at(unit, self.cell(unit))
    }

    #[inline(always)]
    pub(crate) fn body_at(&self, unit: UnitId, anchor: Cell) -> Body<'a> {
        self.scenario.body(unit, || self.placements[unit.index()].variant, anchor)
    }

    #[inline(always)]
    pub(crate) fn gap(&self, a: UnitId, b: UnitId) -> u32 {
        self.board().gap(self.body(a), self.body(b))
    }

    #[inline]
    pub(crate) fn vitals(&self, unit: UnitId) -> &'a Vitals {
        &self.vitals[unit.index()].0
    }

    #[inline]
    pub(crate) fn health(&self, unit: UnitId) -> &'a Health {
        &self.vitals(unit).health
    }

    #[inline]
    pub(crate) fn stamina(&self, unit: UnitId) -> &'a Stamina {
        &self.staminas[unit.index()]
    }

    #[inline]
    pub(crate) fn energy(&self, unit: UnitId) -> Energy {
        self.stamina(unit).energy
    }

    /// A formation keeps the energy that it had with all its members.
    #[inline]
    pub(crate) fn full_energy(&self, unit: UnitId) -> Energy {
        let variant = self.variant(unit);
        if variant.formation.is_some() { self.scenario.entry(unit).variants[0].energy } else { variant.energy }
    }

    #[inline]
    pub(crate) fn equipped(&self, unit: UnitId) -> EquippedWeapon {
        self.equipped[unit.index()]
    }

    #[inline(always)]
    pub(crate) fn mode(&self, hand: EquippedWeapon) -> &'a Mode {
        hand.mode_in(self.defs())
    }

    #[inline(always)]
    pub(crate) fn held(&self, unit: UnitId) -> &'a Mode {
        self.mode(self.equipped(unit))
    }

    #[inline]
    pub(crate) fn inventory(&self, unit: UnitId) -> &'a Inventory {
        &self.inventories[unit.index()]
    }

    #[inline]
    pub(crate) fn combat_state(&self, unit: UnitId) -> &'a CombatState {
        &self.combat_states[unit.index()]
    }

    #[inline]
    pub(crate) fn statuses(&self, unit: UnitId) -> &'a [ActiveStatus] {
        &self.statuses[unit.index()].0
    }

    /// The armour on a part, unless it has worn out.
    #[inline(always)]
    pub(crate) fn armour(&self, unit: UnitId, part: usize) -> Option<&'a ArmourSpec> {
        let armour = self.variant(unit).parts.get(part)?.armour.as_ref()?;
        (armour.points.is_none() || self.inventory(unit).armour[part] > 0).then_some(armour)
    }

    /// Its shield, while that holds and a hand is free for it.
    #[inline(always)]
    pub(crate) fn shield(&self, unit: UnitId) -> Option<&'a Shield> {
        self.variant(unit)
            .shield
            .as_ref()
            .filter(|_| self.inventory(unit).shield > 0 && self.held(unit).weapon.grip == Grip::OneHand)
    }

    /// What its shield, or its members' shields, add to Defence and Evasion.
    #[inline(always)]
    pub(crate) fn shield_bonus(&self, unit: UnitId) -> Tenths {
        match self.variant(unit).formation {
            Some(formation) => formation.shield,
            None => self.shield(unit).map_or(Tenths::ZERO, |shield| shield.bonus),
        }
    }

    /// The weapon in its other hand, while that hand is free.
    #[inline]
    pub(crate) fn off_hand(&self, unit: UnitId) -> Option<EquippedWeapon> {
        let is_free = || self.held(unit).weapon.grip == Grip::OneHand && self.shield(unit).is_none();
        self.variant(unit).off_hand.filter(|_| is_free()).map(EquippedWeapon::new)
    }

    /// The index of a dropped weapon that lies in or beside its hexes.
    pub(crate) fn dropped_within_reach(&self, unit: UnitId) -> Option<usize> {
        let is_near =
            |at| self.board().cell(at).is_some_and(|cell| self.board().gap(self.body(unit), Body::point(cell)) <= 1);
        self.inventory(unit).dropped.iter().position(|&(_, at)| is_near(at))
    }

    /// The standing units of other alliances, known or not. An object has none.
    #[inline(always)]
    pub(crate) fn enemies(&self, unit: UnitId) -> &'a [UnitId] {
        self.spatial.enemies.get(self.alliance(unit).index()).map_or(&[], Vec::as_slice)
    }

    /// The standing units of its alliance, itself among them.
    #[inline(always)]
    pub(crate) fn allies(&self, unit: UnitId) -> &'a [UnitId] {
        self.spatial.members.get(self.alliance(unit).index()).map_or(&[], Vec::as_slice)
    }

    /// Every standing unit and object.
    pub(crate) fn everything(&self) -> impl Iterator<Item = UnitId> + '_ {
        self.spatial.members.iter().flatten().chain(&self.spatial.objects).copied()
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
        !self.scenario.features.has(Features::HIDING)
            || (!self.is_hidden_from(unit, alliance)
                && (!self.has(Module::Fog) || self.sees_through_fog(alliance, unit)))
    }

    #[inline(never)]
    fn sees_through_fog(&self, alliance: AllianceId, unit: UnitId) -> bool {
        let Some(members) = self.spatial.members.get(alliance.index()) else { return true };
        [alliance, AllianceId::NONE].contains(&self.alliance(unit))
            || members.iter().any(|&member| self.sees(member, self.cell(member), self.body(unit)))
    }

    #[inline]
    pub(crate) fn is_hidden_from(&self, unit: UnitId, alliance: AllianceId) -> bool {
        self.combat_state(unit).hidden_from & alliance.bit() != 0
    }

    /// Whether `unit`, standing at `from`, sees `what`.
    #[inline]
    pub(crate) fn sees(&self, unit: UnitId, from: Cell, what: Body) -> bool {
        self.board().sees(self.body_at(unit, from), what, self.variant(unit).sight, &self.spatial.obstacles)
    }

    /// The creature or blocking object in a hex.
    #[inline(always)]
    pub(crate) fn holder(&self, cell: Cell) -> Option<UnitId> {
        self.spatial.obstacles.holder(cell).map(|occupant| UnitId(occupant.0))
    }

    /// Whoever stands beside a body; a big neighbour may come more than once.
    #[inline]
    pub(crate) fn neighbours(&self, body: Body<'a>) -> impl Iterator<Item = UnitId> + '_ {
        body.cells().flat_map(|cell| self.held_around(cell))
    }

    /// The enemies beside `unit` at `from` that have joined the battle and are known to it.
    pub(crate) fn engaged_by(&self, unit: UnitId, from: Cell) -> impl Iterator<Item = UnitId> + '_ {
        self.neighbours(self.body_at(unit, from)).filter(move |&other| self.engages(other, unit))
    }

    /// Whether there is any such enemy.
    pub(crate) fn is_engaged(&self, unit: UnitId, from: Cell) -> bool {
        !self.body_at(unit, from).all(|cell| self.held_around(cell).all(|other| !self.engages(other, unit)))
    }

    /// Whoever holds each hex beside one, in the order of directions.
    #[inline(always)]
    pub(crate) fn held_around(&self, cell: Cell) -> impl Iterator<Item = UnitId> + use<> {
        self.spatial.obstacles.around(cell, self.board()).map(|occupant| UnitId(occupant.0))
    }

    /// Whether it is a creature with no enemy beside it at `from`.
    pub(crate) fn can_hide(&self, unit: UnitId, from: Cell) -> bool {
        self.variant(unit).object.is_none()
            && !self.neighbours(self.body_at(unit, from)).any(|other| self.is_hostile(unit, other))
    }

    fn engages(&self, other: UnitId, unit: UnitId) -> bool {
        self.is_hostile(unit, other)
            && !self.combat_state(other).unaware
            && !self.is_hidden_from(other, self.alliance(unit))
    }

    /// The rounds that have ended since anyone was harmed.
    pub(crate) fn quiet_rounds(&self) -> u32 {
        self.round.number.saturating_sub(self.round.last_harm.saturating_add(1))
    }

    /// The rules that a unit may call on, by its data and its statuses.
    #[inline(always)]
    pub(crate) fn features(&self, unit: UnitId) -> Features {
        self.variant(unit).features | if self.statuses(unit).is_empty() { Features::NONE } else { Features::STATUSES }
    }

    /// Whether a unit at `anchor` has any hex in a zone. One that has fled or fallen is in none.
    pub(crate) fn is_in(&self, unit: UnitId, anchor: Cell, zone: ZoneId) -> bool {
        self.is_standing(unit)
            && !self.body_at(unit, anchor).all(|cell| !self.scenario.zones[zone.index()].contains(cell))
    }
}
