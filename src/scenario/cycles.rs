//! Refuses effects that lead back to themselves.

use pathfinding::prelude::{bfs_loop, strongly_connected_components};

use super::links::Link;
use super::unit_def::EffectList;
use super::{CompiledScenario, UnitDef};
use crate::document::{Node, Report};
use crate::effect::{CloudId, Hook, Id, ItemId, NameId, SpeciesId, StatusId};

/// A name that something on the map has, with the variants of that thing.
pub(super) type Named<'a> = (NameId, &'a [UnitDef]);

impl Link {
    /// What it sets off in its turn. Reactions and transformations end a chain.
    fn onward(self, compiled: &CompiledScenario, named: &[Named]) -> Vec<Self> {
        let objects = named.iter().filter(|(name, _)| self == Self::Named(*name)).flat_map(|(_, variants)| *variants);
        let uses = objects.map(|object| EffectList::new(&object.kind, object.triggers.on(Hook::Use)));
        let mut links = Self::of(self.effects(compiled).into_iter().filter(|list| !list.is_reaction).chain(uses));
        links.retain(|link| !matches!(link, Self::Form(_)));
        links
    }

    /// The section of a scenario that defines it, and its name.
    fn definition(self, compiled: &CompiledScenario) -> (&'static str, &str) {
        let names = &compiled.names;
        match self {
            Self::Status(id) => ("statuses", &names.names::<StatusId>()[id.index()]),
            Self::Cloud(id) => ("clouds", &names.names::<CloudId>()[id.index()]),
            Self::Item(id) => ("items", &names.names::<ItemId>()[id.index()]),
            Self::Summons(id) | Self::Form(id) => ("species", &names.names::<SpeciesId>()[id.index()]),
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
            .chain(all(compiled, Link::Summons).chain(all(compiled, Link::Named)))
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
