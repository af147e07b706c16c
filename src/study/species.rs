//! Finding the species that a study was told to look at.

use crate::document::{Fault, suggestion};
use crate::effect::SpeciesId;
use crate::scenario::{CompiledScenario, UnitDef};

/// The species of these names, each once.
pub(super) fn named_species<'a>(compiled: &'a CompiledScenario, names: &[String]) -> Result<Vec<&'a UnitDef>, Fault> {
    let find = |name: &String| {
        let known = compiled.names.names::<SpeciesId>().iter().map(String::as_str);
        let unknown = || Fault::new(format!("unknown species `{name}`")).hint(suggestion(name, known));
        compiled.names.find::<SpeciesId>(name).map(|id| &compiled.species[id.index()]).ok_or_else(unknown)
    };
    let mut species: Vec<&UnitDef> = Vec::new();
    for def in names.iter().map(find) {
        let def = def?;
        if species.iter().all(|known| known.kind != def.kind) {
            species.push(def);
        }
    }
    Ok(species)
}
