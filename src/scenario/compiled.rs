//! One set-up of a scenario, ready to be fought on.

use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::definitions::Mode;
use super::features::Features;
use super::learned::Learned;
use super::market::{Army, Faction, Limit, Market};
use super::rings::Rings;
use super::roster_index::RosterIndex;
use super::usage::Usage;
use super::{Definitions, Expectation, NavData, PolicySpec, Trait, UnitDef};
use crate::document::Node;
use crate::effect::{Condition, Filter, ModifierMask, NameId, SideId, SpeciesId, SymbolTable};
use crate::map::{Board, Body, Cell, CellSet, OccupantId};
use crate::rules::{Edition, Module, Ruleset, Tenths, Weapon};

/// A unit or an object. Ids are stable: the same in every battle on one set-up, from first to last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct UnitId(pub(crate) u16);

impl UnitId {
    pub(crate) const MAX: usize = 30_000;

    /// Its place in a scene's list of units.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub(crate) fn occupant(self) -> OccupantId {
        OccupantId(self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AllianceId(pub u8);

impl AllianceId {
    /// Objects are in no alliance.
    pub(crate) const NONE: Self = Self(Side::MAX as u8);

    /// Its bit in a set of alliances; [`Self::NONE`] has none.
    #[inline]
    pub(crate) fn bit(self) -> u16 {
        (1_u32 << self.0) as u16
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// How a compiled scenario was made, so that another process can make the same.
#[derive(Clone, Debug)]
pub(crate) enum Origin {
    /// From its own tree, with the sides in their own places or in the next side's.
    Tree { is_swapped: bool },
    /// From the definitions of another scenario: so many of each of two species, on open ground.
    Arena { model: Arc<CompiledScenario>, teams: [(String, usize); 2], gap: u32 },
}

#[derive(Clone, Debug)]
pub(crate) struct CompiledScenario {
    pub name: String,
    pub setup: Option<String>,
    /// What it was read from.
    pub tree: Node,
    pub origin: Origin,
    pub names: SymbolTable,
    pub rules: Ruleset,
    pub defs: Definitions,
    /// The names of the designer's own ledger lines, by their places.
    pub labels: Vec<String>,
    /// By [`SpeciesId`], before any unit's own values.
    pub species: Vec<UnitDef>,
    pub factions: Vec<Faction>,
    pub board: Board,
    pub zones: Vec<Zone>,
    pub sides: Vec<Side>,
    pub alliances: Vec<String>,
    /// By [`UnitId`]: everyone and everything that could ever be in a battle.
    pub roster: Vec<RosterEntry>,
    pub roster_index: RosterIndex<UnitId>,
    pub rings: Vec<Arc<Rings>>,
    pub expectations: Vec<Expectation>,
    /// Whether its battles begin with nothing beyond moving and trading blows in melee.
    pub is_basic: bool,
    /// Whether everything in it covers one hex.
    pub all_single: bool,
    /// The rules that bear on every unit in it.
    pub features: Features,
    /// The last round in which reinforcements arrive, or 0.
    pub last_arrival: u32,
    pub usage: Usage,
    /// Whether a route is planned as if the units that its side does not know of were not there.
    pub plans_blind: bool,
    /// Whether a walker's route must heed zones of control and what it provokes.
    pub plans_cautiously: bool,
    /// The farthest from which a move can draw a reaction; 0 if none can.
    pub reaction_radius: u32,
}

impl CompiledScenario {
    /// With more enemies than this, a policy does not look at each; with more units, it seeks no long detour.
    pub(crate) const CROWD: usize = 64;

    #[inline]
    pub(crate) fn entry(&self, unit: UnitId) -> &RosterEntry {
        &self.roster[unit.index()]
    }

    #[inline(always)]
    pub(crate) fn variant(&self, unit: UnitId, variant: u8) -> &UnitVariant {
        &self.entry(unit).variants[usize::from(variant)]
    }

    /// The hexes that a unit covers from an anchor. `variant` is asked only if some unit covers several.
    #[inline(always)]
    pub(crate) fn body(&self, unit: UnitId, variant: impl FnOnce() -> u8, anchor: Cell) -> Body<'_> {
        if self.all_single { Body::point(anchor) } else { self.variant(unit, variant()).nav.grid.shape().at(anchor) }
    }

    /// Works out the fields that follow from the roster.
    pub(super) fn derive_masks(&mut self) {
        let variants = || self.roster.iter().flat_map(|entry| entry.variants.iter());
        let modules = self.rules.modules;
        self.features = variants().fold(Features::NONE, |all, variant| all | variant.features).only(Features::SHARED)
            | self.usage.features
            | Features::MODULES.when(!modules.is_empty())
            | Features::WEAR.when(modules.has(Module::Wear))
            | Features::HIDING.when(modules.has(Module::Fog))
            | Features::QUARTERS.when(self.board.terrains().iter().any(|terrain| terrain.quarters.is_some()));
        let is_basic = |def: &UnitVariant| def.own_features(&self.defs) == Features::NONE && !def.tactic.moves_points();
        self.is_basic = self.features == Features::NONE
            && self.zones.iter().all(|zone| zone.disadvantages.is_empty())
            && self.roster.iter().all(|entry| is_basic(&entry.variants[0]));
        self.all_single = variants().all(|variant| variant.footprint.hexes().len() == 1);
        self.plans_blind = modules.has(Module::Fog) && self.rules.edition > Edition::First;
        let weapons = self.defs.weapons.iter().flat_map(|weapon| &weapon.modes).map(|mode| &mode.weapon);
        let reacts =
            |weapon: &&Weapon| modules.has(if weapon.is_ranged() { Module::Overwatch } else { Module::Opportunity });
        self.reaction_radius =
            weapons.filter(reacts).map(|weapon| weapon.reach).fold(self.usage.watch_radius, u32::max);
        self.plans_cautiously = self.reaction_radius > 0 || modules.has(Module::ZoneOfControl);
        self.features = self.features
            | Features::LIMITS.when(!self.rules.disabled.is_empty())
            | Features::STEPS.when(self.plans_blind || self.plans_cautiously);
        let arrivals =
            self.roster.iter().map(|entry| if let Arrival::InRound(round) = entry.arrival { round } else { 0 });
        self.last_arrival = arrivals.max().unwrap_or(0);
        self.roster_index.everyone = self.unit_ids().collect();
        for (unit, entry) in self.unit_ids().zip(&self.roster) {
            let species = entry.variants.iter().filter_map(|variant| variant.species).map(Filter::Species);
            let filters = species.chain(entry.side.map(Filter::Side)).chain(entry.given_name.map(Filter::Named));
            filters.for_each(|filter| self.roster_index.add(unit, &filter));
        }
    }

    /// A copy whose masks skip nothing.
    pub(crate) fn unmasked(&self) -> Self {
        let lift = |variant: &UnitVariant| UnitVariant {
            features: Features::ALL,
            mask: ModifierMask::ANY,
            is_burdened: true,
            ..variant.clone()
        };
        let mut copy = Self { features: Features::ALL, ..self.clone() };
        copy.roster.iter_mut().for_each(|entry| entry.variants = entry.variants.iter().map(lift).collect());
        copy
    }

    #[inline]
    pub(crate) fn unit_ids(&self) -> impl ExactSizeIterator<Item = UnitId> + Clone + use<> {
        (0..self.roster.len() as u16).map(UnitId)
    }

    pub(crate) fn side_ids(&self) -> impl ExactSizeIterator<Item = SideId> + Clone + use<> {
        (0..self.sides.len() as u16).map(SideId)
    }

    /// A bit for each alliance but one.
    pub(crate) fn others_than(&self, alliance: AllianceId) -> u16 {
        ((1_u32 << self.alliances.len()) - 1) as u16 & !alliance.bit()
    }

    pub(super) fn has_sides_of(&self, other: &Self) -> bool {
        let key = |side: &Side| (side.name.clone(), side.alliance);
        self.sides.iter().map(key).eq(other.sides.iter().map(key))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Side {
    pub name: String,
    pub alliance: AllianceId,
    pub policy: PolicySpec,
    pub learned: Option<Learned>,
    pub objective: Option<Condition>,
    /// The objective as the designer wrote it.
    pub objective_text: String,
    pub draft: Option<Draft>,
}

impl Side {
    pub(crate) const MAX: usize = 16;
}

/// An army bought for each battle.
#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub faction: Option<String>,
    pub market: Market,
    /// For each offer, its limit whatever the budget.
    pub limits: Vec<Limit>,
    /// The army that it always buys; without one, it buys at random.
    pub army: Option<Army>,
    /// For each offer, the roster entries that its recruits take in turn.
    pub recruits: Vec<Vec<UnitId>>,
}

impl Draft {
    /// Its market with other costs, in tenths and by offer. None if the budget then buys no army.
    pub(crate) fn repriced(&self, costs: &[u32]) -> Option<Market> {
        let names = self.market.offers.iter().map(|offer| offer.name.clone());
        Market::new(
            self.market.budget,
            names.zip(costs).zip(&self.limits).map(|((name, &cost), &own)| (name, cost, own)),
        )
        .filter(|market| market.offers.iter().any(|offer| offer.most > 0))
    }

    /// The roster entries that an army takes.
    pub(crate) fn units<'a>(&'a self, army: &'a Army) -> impl Iterator<Item = UnitId> + 'a {
        self.recruits.iter().zip(&army.0).flat_map(|(recruits, &count)| recruits.iter().copied().take(count.into()))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Zone {
    pub name: String,
    pub cells: CellSet,
    pub disadvantages: Vec<Arc<Trait>>,
}

impl Zone {
    /// Whether any hex of a body is in it.
    #[inline]
    pub(crate) fn touches(&self, body: Body) -> bool {
        !body.all(|cell| !self.contains(cell))
    }

    #[inline]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.cells.contains(cell)
    }
}

/// A place in the roster. Reinforcements, recruits and summons have theirs from the start, so a
/// battle never spawns an entity.
#[derive(Clone, Debug)]
pub(crate) struct RosterEntry {
    pub name: String,
    /// The name that the designer gave its entry.
    pub given_name: Option<NameId>,
    pub side: Option<SideId>,
    pub alliance: AllianceId,
    /// What it starts as, and then what it can become: a formation with fewer members, a door ajar.
    pub variants: Arc<[UnitVariant]>,
    pub arrival: Arrival,
    pub spawn: Option<SpawnPoint>,
    /// Keys its dice: made of its side, entry and ordinal, so that other units' counts do not move it.
    pub dice_key: u64,
}

impl RosterEntry {
    /// The index of its entry in its side's `units`, or in `scenery`, if it is there from the start.
    #[cfg(feature = "serve")]
    pub(crate) fn listed_at(&self) -> Option<u16> {
        ((self.dice_key >> 32) as u16).checked_sub(1).filter(|_| self.arrival == Arrival::AtStart)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arrival {
    AtStart,
    InRound(u32),
    Drafted,
    Summoned(SpeciesId),
    /// When this formation breaks.
    FromFormation(UnitId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SpawnPoint {
    Fixed(Cell),
    /// The nearest room in one of the scenario's rings. A leader chooses before those who follow it.
    Near {
        rings: usize,
        leads: bool,
    },
}

/// A definition, with its ways over the board.
#[derive(Clone, Debug)]
pub(crate) struct UnitVariant {
    pub def: UnitDef,
    pub nav: NavData,
    pub features: Features,
    /// What its traits, its weapons' and the zones' may modify.
    pub mask: ModifierMask,
    /// Whether any of its armour takes from Evasion or speed.
    pub is_burdened: bool,
}

impl UnitVariant {
    pub(super) fn new(mut def: UnitDef, nav: NavData, compiled: &CompiledScenario) -> Self {
        // Units that differ only by a trait that does nothing are alike.
        def.traits.retain(|known| known.features() != Features::NONE);
        let (defs, aura_mask) = (&compiled.defs, compiled.usage.aura_mask);
        let weapons = def.weapons.iter().chain(&def.off_hand).chain([&defs.unarmed, &defs.bash]);
        let modes = weapons.flat_map(|weapon| &defs.weapons[weapon.index()].modes);
        let zones = compiled.zones.iter().flat_map(|zone| &zone.disadvantages);
        let traits = modes.clone().flat_map(|mode| &mode.traits).chain(&def.traits).chain(zones);
        let features = modes.map(Mode::features).chain(traits.clone().map(|known| known.features()));
        let mut armours = def.parts.iter().flat_map(|part| &part.armour);
        Self {
            features: features
                .fold(def.own_features(defs) | Features::MODIFIERS.when(!aura_mask.is_empty()), |all, more| all | more),
            mask: traits.fold(aura_mask, |mask, known| mask.with(&known.modifiers)),
            is_burdened: armours.any(|armour| armour.burden != Tenths::ZERO || armour.slows > 0),
            def,
            nav,
        }
    }
}

impl Deref for UnitVariant {
    type Target = UnitDef;

    #[inline]
    fn deref(&self) -> &UnitDef {
        &self.def
    }
}
