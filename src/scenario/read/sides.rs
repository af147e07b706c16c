//! `sides`: who fights, under what policy, from where and for what.

use super::context::Context;
use super::draft::DraftReader;
use super::factions::Factions;
use super::map::read_cell;
use super::species::Bestiary;
use super::{formation, policy};
use crate::document::{Fields, Item, Node, Report, Span};
use crate::effect::{Condition, NameId, SideId, SymbolTable};
use crate::map::Board;
use crate::scenario::Learned;
use crate::scenario::roster::{Entry, Place};
use crate::scenario::{AllianceId, Arrival, Definitions, Draft, Side, UnitId};

/// The fields of a unit's entry that are not its species'.
const ENTRY_KEYS: [&str; 6] = ["species", "name", "at", "zone", "count", "arrives"];

/// Where the sides start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::scenario) enum StartLayout {
    AsWritten,
    /// Each side starts in the next side's places.
    Swapped,
}

#[derive(Default)]
pub(super) struct Sides {
    pub sides: Vec<Side>,
    pub alliances: Vec<String>,
    pub entries: Vec<Entry>,
}

pub(super) struct Reader<'a> {
    pub context: &'a Context,
    pub defs: &'a Definitions,
    pub species: &'a Bestiary<'a>,
    pub factions: &'a Factions,
    pub board: Option<&'a Board>,
}

impl Reader<'_> {
    pub(super) fn read_sides(&self, list: Item, layout: StartLayout) -> Sides {
        let mut all = Sides::default();
        if list.list().count() > Side::MAX {
            list.refuse::<()>("there are too many sides", format!("the limit is {}", Side::MAX));
        }
        for item in list.list().take(Side::MAX) {
            self.read_side(item, &mut all);
            if all.entries.len() > UnitId::MAX {
                item.refuse::<()>("there are too many entries of units", format!("the limit is {}", UnitId::MAX));
                return Sides { entries: Vec::new(), ..all };
            }
        }
        if all.alliances.len() < 2 && list.is_list() && (all.sides.len() < 2 || list.report.is_clean()) {
            list.refuse::<()>("a battle needs two sides that are not allied", "add a side, or take an `alliance` out");
        }
        if layout == StartLayout::Swapped {
            swap_places(&mut all);
        }
        all
    }

    fn read_side(&self, item: Item, all: &mut Sides) {
        let (names, id) = (&self.context.names, SideId(all.sides.len() as u16));
        let mut fields = item.fields("side");
        let name = fields.require("name").and_then(|item| match item.name()? {
            name if all.sides.iter().any(|side| side.name == name) => {
                item.refuse(format!("there is already a side called `{name}`"), "give each its own name")
            }
            name => Some(name),
        });
        let alliance = fields.read("alliance", Item::name).or(name).unwrap_or_default();
        let alliance = all.alliances.iter().position(|known| known == alliance).unwrap_or_else(|| {
            all.alliances.push(alliance.to_owned());
            all.alliances.len() - 1
        });
        let zone = fields.get("zone");
        let home = zone.and_then(|zone| Some((Place::In(names.read(zone)?), zone.span())));
        let home = Home { place: home, is_given: zone.is_some() };

        let (units, draft) = (fields.get("units"), fields.get("draft"));
        let entries: Vec<_> =
            units.into_iter().flat_map(Item::list).map(|unit| self.read_entry(unit, id, home)).collect();
        if draft.is_none() && entries.iter().all(|entry| entry.as_ref().is_some_and(|entry| entry.count == 0)) {
            units
                .unwrap_or(item)
                .refuse::<()>("this side has no units", "list some under `units`, or give it a `draft`");
        }
        all.entries.extend(entries.into_iter().flatten());
        let objective = fields.get("objective");
        let default_policy = policy::default_policy(item.span());
        let mut policies = fields.get("policy").into_iter().chain([Item::new(&default_policy, item.report)]);
        let Some(policy) = policies.find_map(|item| policy::read(item, names)) else { return };
        all.sides.push(Side {
            name: name.unwrap_or_default().to_owned(),
            alliance: AllianceId(alliance as u8),
            policy,
            learned: fields.get("learned").map(|item| Learned::read(item, names)),
            objective: objective.and_then(|item| Condition::read_impersonal(item, names)),
            objective_text: objective.map(|item| item.node.to_string()).unwrap_or_default(),
            draft: draft.and_then(|draft| self.read_draft(draft, id, home, &mut all.entries)),
        });
    }

    fn read_entry(&self, item: Item, side: SideId, home: Home) -> Option<Entry> {
        // The entry's own fields are read apart from the values that it lays over its species.
        let is_own = |key: &str| ENTRY_KEYS.contains(&key) || item.node.get("formation").is_some();
        let own = Node::table(
            item.span(),
            false,
            item.node.entries().iter().filter(|field| is_own(&field.key)).cloned().collect(),
        );
        let mut fields = Item::new(&own, item.report).fields("formation");
        let unit_defs = match fields.get("formation") {
            Some(members) => formation::read(members, &mut fields, self.species, self.context, self.defs),
            None => {
                fields.get("species");
                self.species.read_unit(item, &ENTRY_KEYS, self.context, self.defs).map(|def| [vec![def], Vec::new()])
            }
        };
        let name = fields.read("name", Item::name).and_then(|name| self.context.names.find(name));
        let count = fields.whole("count", 0..=UnitId::MAX as u16).unwrap_or(1).into();
        let arrival = fields.whole("arrives", 1..=10_000).map_or(Arrival::AtStart, Arrival::InRound);
        let (place, span) = self.read_place(&mut fields, home)?;
        let [variants, survivors] = unit_defs?;
        Some(Entry { span, side: Some(side), name, variants, survivors, count, arrival, place: Some(place) })
    }

    fn read_place(&self, fields: &mut Fields, home: Home) -> Option<(Place, Span)> {
        match (fields.get("at"), fields.get("zone")) {
            (Some(at), None) => Some((Place::At(read_cell(at, self.board)?), at.span().clone())),
            (None, Some(zone)) => Some((Place::In(self.context.names.read(zone)?), zone.span().clone())),
            (Some(_), Some(zone)) => zone.refuse("this has both an `at` and a `zone`", "keep one of them"),
            (None, None) if home.is_given => home.place.map(|(place, span)| (place, span.clone())),
            (None, None) => fields
                .item
                .refuse("this has no place to start", "add `at: (column, row)`, or give it or its side a `zone`"),
        }
    }

    fn read_draft(&self, item: Item, side: SideId, home: Home, entries: &mut Vec<Entry>) -> Option<Draft> {
        let mut fields = item.fields("draft");
        let place = self.read_place(&mut fields, home);
        let reader = DraftReader { factions: self.factions, species: self.species, names: &self.context.names };
        let (draft, species) = reader.read(&mut fields)?;
        let (place, span) = place?;
        entries.extend(species.into_iter().zip(&draft.market.offers).map(|(species, offer)| Entry {
            span: span.clone(),
            side: Some(side),
            name: None,
            variants: vec![self.species.def(species).clone()],
            survivors: Vec::new(),
            count: offer.most.into(),
            arrival: Arrival::Drafted,
            place: Some(loosened(place)),
        }));
        Some(draft)
    }
}

/// A side's zone, where its units start unless they say otherwise.
#[derive(Clone, Copy)]
struct Home<'a> {
    place: Option<(Place, &'a Span)>,
    /// Whether the side names a zone. An unknown zone has a fault of its own, and no `place`.
    is_given: bool,
}

fn loosened(place: Place) -> Place {
    if let Place::At(cell) = place { Place::Near(cell) } else { place }
}

/// Gives each side's entries the places of the next side's, in turn.
fn swap_places(all: &mut Sides) {
    let count = all.sides.len();
    let of_side = |side: usize| move |entry: &&Entry| entry.side.is_some_and(|own| own.index() == side);
    let places: Vec<Vec<Place>> = (0..count)
        .map(|side| all.entries.iter().filter(of_side(side)).filter_map(|entry| entry.place).collect())
        .collect();
    for side in 0..count {
        let entries = all.entries.iter_mut().filter(|entry| of_side(side)(&&**entry));
        for (entry, &place) in entries.zip(places[(side + 1) % count].iter().cycle()) {
            entry.place = Some(loosened(place));
        }
    }
}

pub(super) fn refuse_repeated_names(entries: &[Entry], names: &SymbolTable, report: &Report) {
    // Objects may share a name, so that one lever opens two gates.
    let mut seen = vec![false; names.names::<NameId>().len()];
    for entry in entries.iter().filter(|entry| entry.side.is_some()) {
        if let Some(name) = entry.name.filter(|name| std::mem::replace(&mut seen[name.index()], true)) {
            let message = format!("there is already a unit called `{}`", names.names::<NameId>()[name.index()]);
            report.add(entry.span.fault(message).hint("give each its own name"));
        }
    }
}
