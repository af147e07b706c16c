//! Turns the entries of a scenario into slots, and checks that there is room for them all.

use std::collections::HashMap;
use std::sync::Arc;

use super::deploy::Rings;
use super::ways::Surveyor;
use super::{AllianceId, Arrival, Draft, Form, Post, Profile, Slot, Stage, UnitId, circles};
use crate::board::{Cell, FirstWay, Footprint, Gait, Movement, Obstacles, Terrain};
use crate::document::{Report, Span};
use crate::logic::{Effect, NameId, SideId, ZoneId};

/// So many alike units, or an object, as one line of a scenario lists them.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub span: Span,
    pub side: Option<SideId>,
    pub name: Option<NameId>,
    /// What it starts as, and then what it can become.
    pub forms: Vec<Profile>,
    /// Those whom a formation breaks into.
    pub survivors: Vec<Profile>,
    pub count: usize,
    pub arrival: Arrival,
    pub place: Option<Place>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Place {
    At(Cell),
    /// As near to a hex as there is room.
    Near(Cell),
    In(ZoneId),
}

/// Fills in the slots, rings and drafts of a stage that has everything else.
pub(super) fn muster(stage: &mut Stage, mut entries: Vec<Entry>, report: &Report) {
    entries.retain(|entry| entry.forms[0].object.is_none() || check_ground(entry, stage, report));
    entries.iter().for_each(|entry| build_in(entry, stage));
    entries.retain(|entry| entry.forms[0].object.is_some() || check_ground(entry, stage, report));
    reserve_summons(stage, &mut entries);

    let slots_of = |entry: &Entry| entry.count * (1 + entry.survivors.len());
    if let Some(last) = entries.last().filter(|_| entries.iter().map(slots_of).sum::<usize>() > UnitId::MOST) {
        let hint = format!("the limit is {}, with objects, possible recruits and possible summons", UnitId::MOST);
        return report.add(last.span.fault("there are too many units").hint(hint));
    }
    let hexes = entries.iter().map(|entry| entry.count * entry.forms[0].footprint.hexes().len()).sum();
    let mut roster = Roster { surveyor: Surveyor::default(), numbers: HashMap::new(), spans: Vec::new(), hexes };
    let mut listed = HashMap::new();
    for entry in entries {
        // Summons are keyed by species, so that one more entry on their side does not move their dice.
        let ordinal: &mut u64 = listed.entry(entry.side).or_default();
        *ordinal += 1;
        let key = if let Arrival::Summoned(species) = entry.arrival { 0x8000 | u64::from(species.0) } else { *ordinal };
        roster.enlist(entry, key, stage);
    }
    check_room(stage, &roster.spans, report);
    stage.all_single = stage.slots.iter().all(|slot| slot.forms[0].footprint.hexes().len() == 1);
    let arrivals = stage.slots.iter().map(|slot| if let Arrival::InRound(round) = slot.arrival { round } else { 0 });
    stage.last_arrival = arrivals.max().unwrap_or(0);
    let hides = |form: &Form| form.hidden || form.object.as_ref().is_some_and(|object| object.hidden.is_some());
    stage.has_hiding = stage.slots.iter().any(|slot| hides(&slot.forms[0]));
    let is_plain = |slot: &Slot| slot.forms[0].is_plain(&stage.lore, &stage.rules);
    stage.intricate = !stage.slots.iter().all(is_plain)
        || stage.zones.iter().any(|zone| !zone.disadvantages.is_empty())
        || stage.board.terrains().iter().any(|terrain| terrain.quarters.is_some());
}

struct Roster {
    surveyor: Surveyor,
    /// How many units have been named after each species, or each given name.
    numbers: HashMap<String, usize>,
    /// By [`UnitId`].
    spans: Vec<Span>,
    /// How many hexes all units cover.
    hexes: usize,
}

impl Roster {
    fn enlist(&mut self, entry: Entry, key: u64, stage: &mut Stage) {
        let mut survey = |profile: Profile| {
            let ways = self.surveyor.ways(&profile, &stage.lore, &stage.board);
            Form::new(profile, ways, stage)
        };
        let forms: Arc<[Form]> = entry.forms.iter().cloned().map(&mut survey).collect();
        let survivors: Vec<Arc<[Form]>> =
            entry.survivors.iter().map(|member| [survey(member.clone())].into()).collect();
        let is_fixed = matches!((entry.place, entry.arrival), (Some(Place::At(_)), Arrival::AtStart));
        if let Some(place) = entry.place.filter(|_| entry.count > usize::from(is_fixed)) {
            let rings = self.rings(place, &forms[0], stage);
            stage.rings.push(rings);
        }

        let (first, side) = (stage.slots.len(), entry.side.map_or(0, |side| u64::from(side.0) + 1));
        for ordinal in 0..entry.count {
            let name = match entry.name.map(|name| &stage.names.names::<NameId>()[name.index()]) {
                Some(name) if entry.count == 1 => name.clone(),
                name => self.number(name.unwrap_or(&forms[0].kind), stage),
            };
            let slot = Slot {
                name,
                given_name: entry.name,
                side: entry.side,
                alliance: entry.side.map_or(AllianceId::NONE, |side| stage.sides[side.index()].alliance),
                forms: Arc::clone(&forms),
                arrival: entry.arrival,
                post: entry.place.map(|place| match place {
                    Place::At(cell) if is_fixed && ordinal == 0 => Post::Fixed(cell),
                    _ => Post::Near {
                        rings: stage.rings.len() - 1,
                        leads: ordinal == 0 && !matches!(place, Place::In(_)),
                    },
                }),
                dice_key: side << 48 | key << 32 | ordinal as u64,
            };
            let formation = UnitId(stage.slots.len() as u16);
            stage.slots.push(slot.clone());
            for (member, forms) in (1..).zip(&survivors) {
                let (name, forms) = (self.number(&forms[0].kind, stage), Arc::clone(forms));
                let (arrival, dice_key) = (Arrival::FromFormation(formation), slot.dice_key | member << 24);
                stage.slots.push(Slot { name, forms, arrival, post: None, dice_key, ..slot.clone() });
            }
        }
        self.spans.resize(stage.slots.len(), entry.span);
        if let (Arrival::Drafted, Some(side), Some(cost)) = (entry.arrival, entry.side, forms[0].cost)
            && let Some(Draft { offers, .. }) = &mut stage.sides[side.index()].draft
        {
            offers.push((cost, (first..stage.slots.len()).map(|index| UnitId(index as u16)).collect()));
        }
    }

    /// The next name of the form "wolf 2" that the designer has not given to someone.
    fn number(&mut self, stem: &str, stage: &Stage) -> String {
        let number = self.numbers.entry(stem.to_owned()).or_default();
        loop {
            *number += 1;
            let name = format!("{stem} {number}");
            if stage.names.find::<NameId>(&name).is_none() {
                return name;
            }
        }
    }

    fn rings(&mut self, place: Place, form: &Form, stage: &Stage) -> Rings {
        match place {
            Place::At(centre) | Place::Near(centre) => {
                let on_foot = stage.board.tile(centre).walk_cost.is_some();
                let movement = if on_foot { Movement::Walk } else { Movement::Fly };
                let gait = Gait::new(Footprint::single(), movement, Terrain::HIGHEST_COST.into(), 0, &stage.board);
                // Room for everyone, and for the gaps that big footprints leave between them.
                Rings::around(centre, 3 * self.hexes + 60, &self.surveyor.mover(gait, &stage.board), &stage.board)
            }
            Place::In(zone) => {
                let (zone, mover) = (&stage.zones[zone.index()], &form.ways.mover);
                let is_inside = |&cell: &Cell| mover.fits(cell) && mover.shape().at(cell).all(|hex| zone.contains(hex));
                let inside: Vec<Cell> = zone.cells.iter().copied().filter(is_inside).collect();
                Rings([inside].into_iter().filter(|ring| !ring.is_empty()).collect())
            }
        }
    }
}

/// Whether the hex that an entry names will take its whole footprint.
fn check_ground(entry: &Entry, stage: &Stage, report: &Report) -> bool {
    let (Some(Place::At(anchor)), board, profile) = (entry.place, &stage.board, &entry.forms[0]) else { return true };
    let trouble = profile.footprint.hexes().iter().find_map(|&offset| {
        let Some(cell) = board.cell_at(board.hex(anchor) + offset) else { return Some("off the map".to_owned()) };
        let (tile, terrain) = (board.tile(cell), board.terrain(cell)?);
        let is_open = if profile.movement == Movement::Fly { tile.flyable } else { tile.walk_cost.is_some() };
        let what = if terrain.cost.is_some() { "an object" } else { &terrain.name };
        (!is_open).then(|| format!("in {what} at {}", board.coord(cell)))
    });
    if let Some(trouble) = &trouble {
        let fault = entry.span.fault(format!("this {} would stand {trouble}", profile.kind));
        report.add(fault.hint("choose a place where it can stand with all its hexes"));
    }
    trouble.is_none()
}

/// Makes an object that can never change a part of the map, so that distance tables go round it.
fn build_in(entry: &Entry, stage: &mut Stage) {
    let profile = &entry.forms[0];
    let (Some(object), Some(Place::At(anchor))) = (&profile.object, entry.place) else { return };
    let mut changes = object.breakable || object.hidden.is_some() || entry.forms.len() > 1;
    profile.effects(&stage.lore, |effects| Effect::walk(effects, &mut |effect| changes |= *effect == Effect::Vanish));
    for &offset in profile.footprint.hexes().iter().filter(|_| !changes && object.blocks) {
        if let Some(cell) = stage.board.cell_at(stage.board.hex(anchor) + offset) {
            stage.board.build_on(cell, object.blocks, object.blocks_sight, object.cover);
        }
    }
}

/// Adds an entry for each species that each side could come to summon.
fn reserve_summons(stage: &Stage, entries: &mut Vec<Entry>) {
    for side in stage.side_ids() {
        let is_at_hand = |entry: &&Entry| entry.side.is_none_or(|own| own == side);
        let profiles = entries.iter().filter(is_at_hand).flat_map(|entry| entry.forms.iter().chain(&entry.survivors));
        for species in circles::summonable(profiles, stage) {
            entries.push(Entry {
                span: stage.tree.span.clone(),
                side: Some(side),
                name: None,
                forms: vec![stage.species[species.index()].clone()],
                survivors: Vec::new(),
                count: stage.rules.summons.into(),
                arrival: Arrival::Summoned(species),
                place: None,
            });
        }
    }
}

/// Deploys everyone once, and each draft's largest armies, to see that they fit.
fn check_room(stage: &Stage, spans: &[Span], report: &Report) {
    let mut obstacles = Obstacles::default();
    obstacles.clear(&stage.board);
    let mut starting: Vec<UnitId> =
        stage.unit_ids().filter(|&unit| stage.slot(unit).arrival == Arrival::AtStart).collect();
    starting.sort_by_key(|&unit| stage.deployment_rank(unit));
    let deploy = |units: &[UnitId], obstacles: &mut Obstacles| {
        let mut full = vec![0; stage.rings.len()];
        for &unit in units.iter().filter(|&&unit| stage.slot(unit).forms[0].blocks()) {
            let (slot, span) = (stage.slot(unit), &spans[unit.index()]);
            let Some(anchor) = stage.room_at_post(unit, obstacles, &mut full, &mut FirstWay) else {
                let fault = span.fault(format!("there is no room for every {} here", slot.forms[0].kind));
                report.add(fault.hint("make the zone or the map larger, or the army smaller"));
                continue;
            };
            let body = slot.forms[0].ways.mover.shape().at(anchor);
            if let Some((cell, other)) = body.cells().find_map(|cell| Some((cell, obstacles.holder(cell)?))) {
                let (other, at) = (&stage.slots[usize::from(other.0)].name, stage.board.coord(cell));
                report.add(span.fault(format!("{} overlaps {other} at {at}", slot.name)).hint("move one of them"));
            }
            obstacles.hold(body, unit.token());
        }
    };
    deploy(&starting, &mut obstacles);
    for (_, recruits) in stage.sides.iter().filter_map(|side| side.draft.as_ref()).flat_map(|draft| &draft.offers) {
        deploy(recruits, &mut obstacles.clone());
    }
    for unit in stage.unit_ids().filter(|&unit| matches!(stage.slot(unit).arrival, Arrival::InRound(_))) {
        if stage.post_of(unit).is_none() {
            report.add(spans[unit.index()].fault("this zone has no room for it").hint("make the zone larger"));
        }
    }
}
