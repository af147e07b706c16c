//! The upgrades that an audit tries.

use crate::Scenario;
use crate::document::{Node, Value};
use crate::rules::Module;
use crate::scenario::{CompiledScenario, RosterEntry, UnitDef, value_at};
use crate::study::axis::{Setting, path_key};

const MAX_RIPOSTE: f64 = 5.0;

/// The keys of a species or an entry, one of its fields, and what that is raised to from its present value.
type Step<'a> = (&'a [String], &'a str, &'a dyn Fn(f64) -> f64);

/// Settings that give one species more of something that it is free not to use. A species that enemies share is
/// upgraded on each side's own entries. A setting may turn out to be past a limit, or to change nothing.
pub(super) fn candidates(scenario: &Scenario) -> Vec<Setting> {
    let mut settings = Vec::new();
    for compiled in scenario.compiled_setups() {
        for def in &compiled.species {
            for setting in owners(compiled, def).iter().flat_map(|owner| upgrades(compiled, def, owner)) {
                if !settings.contains(&setting) {
                    settings.push(setting);
                }
            }
        }
    }
    settings
}

/// The keys of each definition or entry that gives one alliance its units of a species.
fn owners(compiled: &CompiledScenario, def: &UnitDef) -> Vec<Vec<String>> {
    let is_of_species = |entry: &&RosterEntry| {
        entry.side.is_some() && entry.variants.iter().any(|variant| variant.species == def.species)
    };
    let mut alliances = compiled.roster.iter().filter(is_of_species).map(|entry| entry.alliance);
    let Some(first) = alliances.next() else { return Vec::new() };
    if alliances.all(|alliance| alliance == first) {
        return vec![vec!["species".to_owned(), def.kind.clone()]];
    }
    let mut entries = Vec::new();
    for side in &compiled.sides {
        let Some(Value::List(units)) = compiled.tree.at(&["sides", &side.name, "units"]).map(|units| &units.value)
        else {
            continue;
        };
        let own = units
            .iter()
            .zip(0_usize..)
            .filter(|(unit, _)| unit.get("species").and_then(Node::as_text) == Some(&def.kind));
        entries.extend(
            own.map(|(_, index)| ["sides", &side.name, "units", &index.to_string()].map(str::to_owned).to_vec()),
        );
    }
    entries
}

fn upgrades(compiled: &CompiledScenario, def: &UnitDef, owner: &[String]) -> Vec<Setting> {
    let value = |owner: &[String], field: &str| {
        value_at(&compiled.tree, &owner.iter().map(String::as_str).chain([field]).collect::<Vec<_>>())
    };
    // A rider's speed is its mount's.
    let mount = value(owner, "mount").and_then(|mount| Some(["species".to_owned(), mount.as_text()?.to_owned()]));
    let legs = mount.as_ref().map_or(owner, |mount| mount);
    let modes = || def.weapons.iter().flat_map(|weapon| &compiled.defs.weapons[weapon.index()].modes);
    let needs_sight = compiled.rules.modules.has(Module::Fog) || modes().any(|mode| mode.weapon.reach > def.sight);
    let steps: [Step; 6] = [
        (legs, "speed", &|speed| speed + 3.0),
        (legs, "speed", &|speed| speed + 6.0),
        (owner, "energy", &|energy| 2.0 * energy),
        (owner, "mana", &|mana| 2.0 * mana),
        (owner, "riposte", &|_| MAX_RIPOSTE),
        (owner, "sight", &|sight| if needs_sight { 2.0 * sight } else { sight }),
    ];
    let setting = |(owner, field, raised): Step| {
        let Value::Number(now) = value(owner, field)?.value else { return None };
        let path: Vec<_> = owner.iter().map(|key| path_key(key)).chain([field.to_owned()]).collect();
        let path = path.join(".");
        (raised(now) > now).then(|| Setting::default().with(&path, &raised(now).into()))
    };
    steps.into_iter().filter_map(setting).collect()
}
