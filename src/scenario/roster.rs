//! Turns the entries of a scenario into roster entries, and checks that there is room for them all.

use std::collections::HashMap;
use std::sync::Arc;

use super::links::Link;
use super::map_store::MapStore;
use super::navigation::NavCache;
use super::reach::Reach;
use super::rings::{RingCursor, Rings};
use super::{
    AllianceId, Army, Arrival, CompiledScenario, Draft, RosterEntry, SpawnPoint, UnitDef, UnitId, UnitVariant,
};
use crate::document::{Report, Span};
use crate::effect::{Effect, NameId, PlaceEffect, SideId, SpeciesId, ZoneId};
use crate::map::{Cell, Footprint, Movement, MovementProfile, Obstacles, Terrain};

/// The most species that the units of one scenario can be transformed into.
const MAX_FORMS: usize = 32;

/// So many alike units, or an object, as one line of a scenario lists them.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub span: Span,
    pub side: Option<SideId>,
    pub name: Option<NameId>,
    /// What it starts as, and then what it can become.
    pub variants: Vec<UnitDef>,
    /// Those whom a formation breaks into.
    pub survivors: Vec<UnitDef>,
    pub count: usize,
    pub arrival: Arrival,
    pub place: Option<Place>,
}

impl Entry {
    fn defs(&self) -> impl Iterator<Item = &UnitDef> {
        self.variants.iter().chain(&self.survivors)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Place {
    At(Cell),
    /// As near to a hex as there is room.
    Near(Cell),
    In(ZoneId),
}

/// Fills in the roster entries, rings and drafts of a scenario that has everything else.
pub(super) fn fill_roster(
    compiled: &mut CompiledScenario,
    mut entries: Vec<Entry>,
    store: &mut MapStore,
    report: &Report,
) {
    entries.retain(|entry| entry.variants[0].object.is_none() || check_ground(entry, compiled, report));
    entries.iter().for_each(|entry| build_in(entry, compiled));
    compiled.board = store.finished_board(&compiled.board);
    entries.retain(|entry| entry.variants[0].object.is_some() || check_ground(entry, compiled, report));
    let reach = Reach::of_all(entries.iter().flat_map(Entry::defs), compiled);
    let (usage, delayed, transferable) = (reach.usage(), reach.delayed(), reach.transferable());
    let forms: Vec<SpeciesId> = reach.forms().collect();
    if forms.len() > MAX_FORMS {
        let species = compiled.tree.get("species").unwrap_or(&compiled.tree);
        let fault = species.span.fault("units can be transformed into too many species");
        return report.add(fault.hint(format!("the limit is {MAX_FORMS}")));
    }
    (compiled.usage, compiled.defs.delayed) = (usage, delayed);
    reserve_summons(compiled, &mut entries, &transferable);

    let size_of = |entry: &Entry| entry.count * (1 + entry.survivors.len());
    if let Some(last) = entries.last().filter(|_| entries.iter().map(size_of).sum::<usize>() > UnitId::MAX) {
        let hint = format!("the limit is {}, with objects, possible recruits and possible summons", UnitId::MAX);
        return report.add(last.span.fault("there are too many units").hint(hint));
    }
    let hexes = entries.iter().map(|entry| entry.count * entry.variants[0].footprint.hexes().len()).sum();
    let mut roster =
        Roster { store, nav_cache: NavCache::default(), numbers: HashMap::new(), spans: Vec::new(), hexes, forms };
    let mut listed = HashMap::new();
    for entry in entries {
        // Summons are keyed by species, so that one more entry on their side does not move their dice.
        let ordinal: &mut u64 = listed.entry(entry.side).or_default();
        *ordinal += 1;
        let key = if let Arrival::Summoned(species) = entry.arrival { 0x8000 | u64::from(species.0) } else { *ordinal };
        let span = entry.span.clone();
        roster.enlist(entry, key, compiled);
        let Some(()) = roster.store.check_size(&span, report) else { return };
    }
    check_room(compiled, &roster.spans, report);
    compiled.derive_masks();
}

struct Roster<'a> {
    store: &'a mut MapStore,
    nav_cache: NavCache,
    /// How many units have been named after each species, or each given name.
    numbers: HashMap<String, usize>,
    /// By [`UnitId`].
    spans: Vec<Span>,
    /// How many hexes all units cover.
    hexes: usize,
    /// The species that any individual might be transformed into.
    forms: Vec<SpeciesId>,
}

impl Roster<'_> {
    fn enlist(&mut self, entry: Entry, key: u64, compiled: &mut CompiledScenario) {
        let variants = self.compile(&entry.variants, compiled);
        let survivors: Vec<_> = entry.survivors.chunks(1).map(|member| self.compile(member, compiled)).collect();
        let is_fixed = matches!((entry.place, entry.arrival), (Some(Place::At(_)), Arrival::AtStart));
        if let Some(place) = entry.place.filter(|_| entry.count > usize::from(is_fixed)) {
            let rings = self.rings(place, &variants[0], compiled);
            compiled.rings.push(rings);
        }

        let (first, side) = (compiled.roster.len(), entry.side.map_or(0, |side| u64::from(side.0) + 1));
        for ordinal in 0..entry.count {
            let name = match entry.name.map(|name| &compiled.names.names::<NameId>()[name.index()]) {
                Some(name) if entry.count == 1 => name.clone(),
                name => self.number(name.unwrap_or(&variants[0].kind), compiled),
            };
            let member = RosterEntry {
                name,
                given_name: entry.name,
                side: entry.side,
                alliance: entry.side.map_or(AllianceId::NONE, |side| compiled.sides[side.index()].alliance),
                variants: Arc::clone(&variants),
                arrival: entry.arrival,
                spawn: entry.place.map(|place| match place {
                    Place::At(cell) if is_fixed && ordinal == 0 => SpawnPoint::Fixed(cell),
                    _ => SpawnPoint::Near {
                        rings: compiled.rings.len() - 1,
                        leads: ordinal == 0 && !matches!(place, Place::In(_)),
                    },
                }),
                dice_key: side << 48 | key << 32 | ordinal as u64,
            };
            let formation = UnitId(compiled.roster.len() as u16);
            compiled.roster.push(member.clone());
            for (number, variants) in (1..).zip(&survivors) {
                let (name, variants) = (self.number(&variants[0].kind, compiled), Arc::clone(variants));
                let (arrival, dice_key) = (Arrival::FromFormation(formation), member.dice_key | number << 24);
                compiled.roster.push(RosterEntry { name, variants, arrival, spawn: None, dice_key, ..member.clone() });
            }
        }
        self.spans.resize(compiled.roster.len(), entry.span);
        if let (Arrival::Drafted, Some(side)) = (entry.arrival, entry.side)
            && let Some(Draft { recruits, .. }) = &mut compiled.sides[side.index()].draft
        {
            recruits.push((first..compiled.roster.len()).map(|index| UnitId(index as u16)).collect());
        }
    }

    /// A unit's own variants, and for an individual the forms that it might be given.
    fn compile(&mut self, own: &[UnitDef], compiled: &CompiledScenario) -> Arc<[UnitVariant]> {
        let first = &own[0];
        let forms = self.forms.iter().filter(|&&species| first.species != Some(species));
        let forms = forms.filter(|_| first.object.is_none() && first.formation.is_none()).map(|species| {
            let form = &compiled.species[species.index()];
            UnitDef { policy: form.policy.clone().or(first.policy.clone()), ..form.clone() }
        });
        let compile = |def: UnitDef| {
            let nav = self.nav_cache.nav(&def, &compiled.defs, &compiled.board, self.store);
            UnitVariant::new(def, nav, compiled)
        };
        own.iter().cloned().chain(forms).map(compile).collect()
    }

    /// The next name of the form "wolf 2" that the designer has not given to someone.
    fn number(&mut self, stem: &str, compiled: &CompiledScenario) -> String {
        let number = self.numbers.entry(stem.to_owned()).or_default();
        loop {
            *number += 1;
            let name = format!("{stem} {number}");
            if compiled.names.find::<NameId>(&name).is_none() {
                return name;
            }
        }
    }

    fn rings(&mut self, place: Place, variant: &UnitVariant, compiled: &CompiledScenario) -> Arc<Rings> {
        match place {
            Place::At(centre) | Place::Near(centre) => {
                let on_foot = compiled.board.tile(centre).walk_cost.is_some();
                let movement = if on_foot { Movement::Walk } else { Movement::Fly };
                let profile = MovementProfile::new(
                    Footprint::single(),
                    movement,
                    Terrain::HIGHEST_COST.into(),
                    0,
                    &compiled.board,
                );
                let grid = self.store.grid(profile, &compiled.board);
                // Room for everyone, and for the gaps that big footprints leave between them.
                self.store.rings_around(centre, 3 * self.hexes + 60, &grid, &compiled.board)
            }
            Place::In(zone) => self.store.rings_in(&compiled.zones[zone.index()].cells, &variant.nav.grid),
        }
    }
}

/// Whether the hex that an entry names will take its whole footprint.
fn check_ground(entry: &Entry, compiled: &CompiledScenario, report: &Report) -> bool {
    let (Some(Place::At(anchor)), board, def) = (entry.place, &compiled.board, &entry.variants[0]) else { return true };
    let trouble = def.footprint.hexes().iter().find_map(|&offset| {
        let Some(cell) = board.cell_at(board.hex(anchor) + offset) else { return Some("off the map".to_owned()) };
        let (tile, terrain) = (board.tile(cell), board.terrain(cell)?);
        let is_open = if def.movement == Movement::Fly { tile.flyable } else { tile.walk_cost.is_some() };
        let what = if terrain.cost.is_some() { "an object" } else { &terrain.name };
        (!is_open).then(|| format!("in {what} at {}", board.coord(cell)))
    });
    if let Some(trouble) = &trouble {
        let fault = entry.span.fault(format!("this {} would stand {trouble}", def.kind));
        report.add(fault.hint("choose a place where it can stand with all its hexes"));
    }
    trouble.is_none()
}

/// Makes an object that can never change a part of the map, so that distance tables go round it.
fn build_in(entry: &Entry, compiled: &mut CompiledScenario) {
    let def = &entry.variants[0];
    let (Some(object), Some(Place::At(anchor))) = (&def.object, entry.place) else { return };
    let vanishes = |effect: &Effect| *effect == Effect::Place(PlaceEffect::Vanish);
    let can_change = (object.breakable || object.hidden.is_some() || entry.variants.len() > 1)
        || def.effects(&compiled.defs).any(|list| Effect::any(list.effects, vanishes));
    for &offset in def.footprint.hexes().iter().filter(|_| !can_change && object.blocks) {
        if let Some(cell) = compiled.board.cell_at(compiled.board.hex(anchor) + offset) {
            compiled.board.build_on(cell, object.blocks, object.blocks_sight, object.cover);
        }
    }
}

/// Adds an entry for each species that each side could come to summon.
fn reserve_summons(compiled: &CompiledScenario, entries: &mut Vec<Entry>, transferable: &[Link]) {
    for side in compiled.side_ids() {
        let is_at_hand = |entry: &&Entry| entry.side.is_none_or(|own| own == side);
        let unit_defs = entries.iter().filter(is_at_hand).flat_map(Entry::defs);
        let summons: Vec<SpeciesId> = Reach::of(unit_defs, transferable, compiled).summons().collect();
        for species in summons {
            entries.push(Entry {
                span: compiled.tree.span.clone(),
                side: Some(side),
                name: None,
                variants: vec![compiled.species[species.index()].clone()],
                survivors: Vec::new(),
                count: compiled.rules.summons.into(),
                arrival: Arrival::Summoned(species),
                place: None,
            });
        }
    }
}

/// Deploys everyone once, and each draft's largest armies, to see that they fit.
fn check_room(compiled: &CompiledScenario, spans: &[Span], report: &Report) {
    let mut obstacles = Obstacles::default();
    obstacles.clear(&compiled.board);
    let mut starting: Vec<UnitId> =
        compiled.unit_ids().filter(|&unit| compiled.entry(unit).arrival == Arrival::AtStart).collect();
    starting.sort_by_key(|&unit| compiled.deployment_rank(unit));
    let deploy = |units: &[UnitId], obstacles: &mut Obstacles| {
        let mut cursors = HashMap::<_, RingCursor>::new();
        for &unit in units.iter().filter(|&&unit| compiled.entry(unit).variants[0].blocks()) {
            let (member, span) = (compiled.entry(unit), &spans[unit.index()]);
            let anchor = member.spawn.and_then(|spawn| match spawn {
                SpawnPoint::Fixed(cell) => Some(cell),
                SpawnPoint::Near { rings, .. } => {
                    let (rings, variant) = (&compiled.rings[rings], &member.variants[0]);
                    let cursor = cursors.entry((Arc::as_ptr(rings), Arc::as_ptr(&variant.nav.grid))).or_default();
                    rings.next_with_room(&compiled.board, |cell| variant.has_room(cell, unit, obstacles), cursor)
                }
            });
            let Some(anchor) = anchor else {
                let fault = span.fault(format!("there is no room for every {} here", member.variants[0].kind));
                report.add(fault.hint("make the zone or the map larger, or the army smaller"));
                continue;
            };
            let body = member.variants[0].nav.grid.shape().at(anchor);
            if let Some((cell, other)) = body.cells().find_map(|cell| Some((cell, obstacles.holder(cell)?))) {
                let (other, at) = (&compiled.roster[usize::from(other.0)].name, compiled.board.coord(cell));
                report.add(span.fault(format!("{} overlaps {other} at {at}", member.name)).hint("move one of them"));
            }
            obstacles.hold(body, unit.occupant());
        }
    };
    deploy(&starting, &mut obstacles);
    for draft in compiled.sides.iter().filter_map(|side| side.draft.as_ref()) {
        let offers = || draft.market.offers.iter().enumerate();
        for (largest, _) in offers() {
            let army =
                Army(offers().map(|(own, offer)| if own == largest { offer.most } else { offer.least }).collect());
            let mut recruits: Vec<UnitId> = draft.units(&army).collect();
            recruits.sort_by_key(|&unit| compiled.deployment_rank(unit));
            deploy(&recruits, &mut obstacles.clone());
        }
    }
    for unit in compiled.unit_ids().filter(|&unit| matches!(compiled.entry(unit).arrival, Arrival::InRound(_))) {
        if compiled.spawn_of(unit).is_none() {
            report.add(spans[unit.index()].fault("this zone has no room for it").hint("make the zone larger"));
        }
    }
}
