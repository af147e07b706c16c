//! The graph of effects that set off other effects, used to refuse cycles and to foresee summons.

use pathfinding::prelude::{bfs_loop, bfs_reach, strongly_connected_components};

use super::{CompiledScenario, UnitDef};
use crate::document::{Node, Report};
use crate::effect::{CloudId, Effect, Id, ItemId, NameId, PlaceEffect, SpeciesId, StatusId, UnitEffect};
use crate::rules::Module;

/// A name that something on the map has, with the variants of that thing.
pub(super) type Named<'a> = (NameId, &'a [UnitDef]);

/// Something whose effects an effect can set off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Link {
    Status(StatusId),
    Cloud(CloudId),
    Item(ItemId),
    Species(SpeciesId),
    /// Objects of this name, when they are triggered.
    Named(NameId),
}

fn collect(effects: &[Effect], links: &mut Vec<Link>) {
    Effect::walk(effects, &mut |effect| {
        links.extend(match *effect {
            Effect::Unit(UnitEffect::Status(status, _)) => Some(Link::Status(status)),
            Effect::Place(PlaceEffect::Cloud(cloud)) => Some(Link::Cloud(cloud)),
            Effect::Unit(UnitEffect::Give(item)) => Some(Link::Item(item)),
            Effect::Place(PlaceEffect::Summon(species, _)) => Some(Link::Species(species)),
            Effect::Place(PlaceEffect::Trigger(name)) => Some(Link::Named(name)),
            _ => None,
        });
    });
}

impl Link {
    fn onward(self, compiled: &CompiledScenario, named: &[Named]) -> Vec<Self> {
        let (defs, mut links) = (&compiled.defs, Vec::new());
        match self {
            Self::Status(status) => collect(&defs.statuses[status.index()].each_round, &mut links),
            Self::Cloud(cloud) => collect(&defs.clouds[cloud.index()].effects, &mut links),
            Self::Item(item) => collect(&defs.items[item.index()].effects, &mut links),
            Self::Species(species) => {
                compiled.species[species.index()].effects(defs, |effects| collect(effects, &mut links))
            }
            Self::Named(name) => {
                let variants = named.iter().filter(|(own, _)| *own == name).flat_map(|(_, variants)| *variants);
                variants
                    .filter_map(|variant| variant.object.as_ref())
                    .for_each(|object| collect(&object.on_use, &mut links));
            }
        }
        links
    }

    /// The section of a scenario that defines it, and its name.
    fn definition(self, compiled: &CompiledScenario) -> (&'static str, &str) {
        let names = &compiled.names;
        match self {
            Self::Status(id) => ("statuses", &names.names::<StatusId>()[id.index()]),
            Self::Cloud(id) => ("clouds", &names.names::<CloudId>()[id.index()]),
            Self::Item(id) => ("items", &names.names::<ItemId>()[id.index()]),
            Self::Species(id) => ("species", &names.names::<SpeciesId>()[id.index()]),
            Self::Named(id) => ("scenery", &names.names::<NameId>()[id.index()]),
        }
    }
}

pub(super) fn refuse_cycles(compiled: &CompiledScenario, named: &[Named], report: &Report) {
    fn all<T: Id>(compiled: &CompiledScenario, link: fn(T) -> Link) -> impl Iterator<Item = Link> {
        (0..compiled.names.names::<T>().len()).map(T::new).map(link)
    }
    let links: Vec<Link> =
        (all(compiled, Link::Status).chain(all(compiled, Link::Cloud)).chain(all(compiled, Link::Item)))
            .chain(all(compiled, Link::Species).chain(all(compiled, Link::Named)))
            .collect();
    let onward = |link: &Link| link.onward(compiled, named);
    for group in strongly_connected_components(&links, onward) {
        let Some(cycle) = group.iter().min().and_then(|first| bfs_loop(first, onward)) else { continue };
        let (section, name) = cycle[0].definition(compiled);
        let section = compiled.tree.get(section).unwrap_or(&compiled.tree);
        let definition: &Node = section.get(name).unwrap_or(section);
        let names: Vec<&str> = cycle.iter().map(|link| link.definition(compiled).1).collect();
        let fault = definition.span.fault(format!("these effects go round in a circle: {}", names.join(" -> ")));
        report.add(fault.hint("take one of the effects out, so that the chain ends"));
    }
}

/// The species that these definitions could summon, by however long a chain.
pub(super) fn summonable<'a>(
    unit_defs: impl Iterator<Item = &'a UnitDef>,
    compiled: &CompiledScenario,
) -> Vec<SpeciesId> {
    let mut first = Vec::new();
    unit_defs.for_each(|def| def.effects(&compiled.defs, |effects| collect(effects, &mut first)));
    if compiled.rules.modules.has(Module::Criticals) {
        compiled.defs.criticals.iter().for_each(|critical| collect(&critical.effects, &mut first));
    }
    let onward = |link: &Option<Link>| {
        link.map_or_else(|| first.clone(), |link| link.onward(compiled, &[])).into_iter().map(Some)
    };
    bfs_reach(None, onward)
        .filter_map(|link| if let Some(Link::Species(species)) = link { Some(species) } else { None })
        .collect()
}
