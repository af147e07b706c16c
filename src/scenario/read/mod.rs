//! Reads a scenario's tree into a scenario, with a file for each part of the format.

mod arms;
mod body;
mod context;
mod draft;
mod factions;
mod formation;
mod map;
mod objects;
mod pass;
mod policy;
mod powers;
mod ruleset;
mod sides;
mod species;
mod to_node;

use std::sync::Arc;

pub(super) use arms::{armour_defaults, weapon_defaults};
use context::{Catalogue, Context};
pub(super) use policy::default_policy;
pub(super) use ruleset::{rules_of, rules_to_node};
pub(super) use sides::StartLayout;
pub(super) use species::species_defaults;

use super::compiled::Origin;
use super::map_store::MapStore;
use super::roster::fill_roster;
use super::{CompiledScenario, Definitions, Expectation, cycles};
use crate::document::{Fields, Item, Node, Report, Value};
use crate::effect::{
    AbilityId, CloudId, DamageTypeId, Id, ItemId, NameId, ObjectId, SideId, SpeciesId, StatusId, SymbolTable,
    TerrainName, WeaponId, ZoneId,
};

/// The sections whose definitions may be `like` another, except for weapons, which the forge resolves.
pub(super) const INHERITING: [&str; 7] = ["armours", "shields", "species", "objects", "abilities", "items", "statuses"];

/// Compiles one set-up's tree. `None` always follows a fault; a result may come with faults too.
pub(super) fn compile_setup(
    mut tree: Node,
    default_name: &str,
    layout: StartLayout,
    store: &mut MapStore,
    report: &Report,
) -> Option<CompiledScenario> {
    for section in INHERITING {
        tree.inherit(section, report);
    }
    if report.has_copied_too_much() {
        return None;
    }
    let root = Item::new(&tree, report);
    let names = define_names(root)?;
    let mut fields = root.fields("scenario");
    // These are already resolved. Asking for them lets a misspelling suggest them.
    for key in ["include", "setups", "forge"] {
        fields.get(key);
    }
    refuse_latecomers(root);
    fields.whole("version", 1..=1);
    let name = fields.read("name", Item::name).map_or_else(|| fit_name(default_name), str::to_owned);
    fields.read("description", Item::text);
    fields.named("damage_types").for_each(|(_, description)| _ = description.text());

    let (rules, bare_hands) = ruleset::read(fields.get("rules"), &names);
    let mut context = Context {
        names,
        rules,
        labels: context::Labels::default(),
        limits: Default::default(),
        traits: Catalogue(Vec::new()),
        armours: Catalogue(Vec::new()),
        shields: Catalogue(Vec::new()),
    };
    context.traits = catalogue(&mut fields, "traits", |name, item| Arc::new(powers::read_trait(name, item, &context)));
    context.armours = catalogue(&mut fields, "armours", |name, item| arms::read_armour(name, item, &context));
    context.shields = catalogue(&mut fields, "shields", |name, item| arms::read_shield(name, item, &context));
    let [unarmed, bash] = bare_hands.map(|weapon| weapon.unwrap_or(WeaponId(0)));
    let defs = Definitions {
        weapons: fields.named("weapons").map(|(name, item)| arms::read_weapon(name, item, &context)).collect(),
        statuses: fields.named("statuses").map(|(name, item)| powers::read_status(name, item, &context)).collect(),
        abilities: fields.named("abilities").map(|(name, item)| powers::read_ability(name, item, &context)).collect(),
        items: fields.named("items").map(|(name, item)| powers::read_item(name, item, &context)).collect(),
        clouds: fields.named("clouds").map(|(name, item)| powers::read_cloud(name, item, &context)).collect(),
        criticals: fields.get("criticals").map(|table| powers::read_criticals(table, &context)).unwrap_or_default(),
        delayed: Vec::new(),
        unarmed,
        bash,
    };
    let [terrain, map, zones, scenery, factions] =
        ["terrain", "map", "zones", "scenery", "factions"].map(|key| fields.get(key));
    let (kinds, species, sides) =
        (fields.named("objects").collect(), fields.named("species").collect(), fields.require("sides"));
    let expectations = fields.each("expect", |item| Expectation::read(item, &context.names));
    drop(fields);
    if bare_hands.contains(&None) {
        return None;
    }

    let species = species::Bestiary::read(species, &context, &defs);
    let factions = factions::Factions::read(factions, &species, &context.names);
    let kinds = objects::Kinds::read(kinds, &context, &defs);
    let board = map::read_board(root, terrain, map, store);
    let zones = zones
        .into_iter()
        .flat_map(Item::named)
        .map(|(name, item)| map::read_zone(name, item, board.as_ref(), &context, store));
    let zones = zones.collect();
    if store.is_full() {
        return None;
    }
    let reader =
        sides::Reader { context: &context, defs: &defs, species: &species, factions: &factions, board: board.as_ref() };
    let sides::Sides { sides, alliances, mut entries } = reader.read_sides(sides?, layout);
    entries.extend(scenery.into_iter().flat_map(Item::list).filter_map(|item| kinds.place(item, board.as_ref())));
    if report.has_copied_too_much() {
        return None;
    }
    sides::refuse_repeated_names(&entries, &context.names, report);

    let (species, board) = (species.into_defs(), board?);
    let Context { names, rules, labels, .. } = context;
    let (labels, roster, rings) = (labels.in_order(), Vec::new(), Vec::new());
    let mut compiled = CompiledScenario {
        name,
        setup: None,
        tree,
        origin: Origin::Tree { is_swapped: layout == StartLayout::Swapped },
        names,
        rules,
        defs,
        labels,
        species,
        factions: factions.all,
        board,
        zones,
        sides,
        alliances,
        roster,
        roster_index: Default::default(),
        rings,
        expectations,
        is_basic: false,
        all_single: false,
        features: Default::default(),
        last_arrival: 0,
        usage: Default::default(),
        plans_blind: false,
        plans_cautiously: false,
        reaction_radius: 0,
    };
    let named: Vec<_> = entries.iter().filter_map(|entry| Some((entry.name?, entry.variants.as_slice()))).collect();
    cycles::refuse_cycles(&compiled, &named, report);
    fill_roster(&mut compiled, entries, store, report);
    Some(compiled)
}

/// Refuses an `include` or `setups` that an override or a set-up added: both are resolved before those apply.
fn refuse_latecomers(root: Item) {
    for entry in root.node.entries() {
        let (message, hint) = match entry.key.as_str() {
            "include" => (
                "`include` cannot be changed by a set-up or from the command line",
                "list the file under `include` at the top of the scenario, or write a scenario that includes both",
            ),
            "setups" => ("a set-up cannot have set-ups of its own", "list each at the top of the scenario"),
            _ => continue,
        };
        root.report.add(entry.key_span.fault(message).hint(hint));
    }
}

/// A file's name, cut down to one that the file could have given itself.
fn fit_name(stem: &str) -> String {
    const MAX_LETTERS: usize = 80;
    let name: String = stem.trim().chars().take(MAX_LETTERS).collect();
    if name.is_empty() { "Scenario".to_owned() } else { name.trim_end().to_owned() }
}

fn catalogue<T>(fields: &mut Fields, key: &'static str, read: impl Fn(&str, Item) -> T) -> Catalogue<T> {
    Catalogue(fields.named(key).map(|(name, item)| (name.to_owned(), read(name, item))).collect())
}

fn define_names(root: Item) -> Option<SymbolTable> {
    fn define<T: Id>(names: &mut SymbolTable, root: Item, key: &str) -> Option<()> {
        let Some(section) = root.node.get(key).map(|node| Item::new(node, root.report)) else { return Some(()) };
        if let Some(extra) = section.node.entries().get(SymbolTable::MAX) {
            let extra = Item::new(&extra.node, root.report);
            return extra.refuse(format!("there are too many {key}"), format!("the limit is {}", SymbolTable::MAX));
        }
        section.named().for_each(|(name, _)| _ = names.define::<T>(name));
        Some(())
    }
    fn items<'a>(node: &'a Node, key: &str) -> &'a [Node] {
        if let Some(Value::List(items)) = node.get(key).map(|list| &list.value) { items } else { &[] }
    }
    let mut names = SymbolTable::default();
    define::<WeaponId>(&mut names, root, "weapons")?;
    define::<ItemId>(&mut names, root, "items")?;
    define::<AbilityId>(&mut names, root, "abilities")?;
    define::<SpeciesId>(&mut names, root, "species")?;
    define::<ZoneId>(&mut names, root, "zones")?;
    define::<StatusId>(&mut names, root, "statuses")?;
    define::<DamageTypeId>(&mut names, root, "damage_types")?;
    define::<CloudId>(&mut names, root, "clouds")?;
    define::<ObjectId>(&mut names, root, "objects")?;
    define::<TerrainName>(&mut names, root, "terrain")?;

    let name_of = |node: &Node| node.get("name").and_then(Node::as_text).map(str::to_owned);
    let sides = items(root.node, "sides");
    sides.iter().filter_map(name_of).take(super::Side::MAX).for_each(|name| _ = names.define::<SideId>(&name));
    let entries = sides.iter().flat_map(|side| items(side, "units")).chain(items(root.node, "scenery"));
    entries.filter_map(name_of).take(super::UnitId::MAX).for_each(|name| _ = names.define::<NameId>(&name));
    Some(names)
}
