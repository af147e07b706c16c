//! Which effects lead to which: to refuse those that go round in a circle, and to foresee summons.

use pathfinding::prelude::{bfs_loop, bfs_reach, strongly_connected_components};

use super::muster::Entry;
use super::{Profile, Stage};
use crate::document::{Node, Report};
use crate::logic::{CloudId, Effect, Id, ItemId, NameId, SpeciesId, StatusId};
use crate::rules::Module;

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
            Effect::Status(status, _) => Some(Link::Status(status)),
            Effect::Cloud(cloud) => Some(Link::Cloud(cloud)),
            Effect::Give(item) => Some(Link::Item(item)),
            Effect::Summon(species, _) => Some(Link::Species(species)),
            Effect::Trigger(name) => Some(Link::Named(name)),
            _ => None,
        });
    });
}

impl Link {
    fn onward(self, stage: &Stage, entries: &[Entry]) -> Vec<Self> {
        let (lore, mut links) = (&stage.lore, Vec::new());
        match self {
            Self::Status(status) => collect(&lore.statuses[status.index()].each_round, &mut links),
            Self::Cloud(cloud) => collect(&lore.clouds[cloud.index()].effects, &mut links),
            Self::Item(item) => collect(&lore.items[item.index()].effects, &mut links),
            Self::Species(species) => {
                stage.species[species.index()].effects(lore, |effects| collect(effects, &mut links))
            }
            Self::Named(name) => {
                let forms = entries.iter().filter(|entry| entry.name == Some(name)).flat_map(|entry| &entry.forms);
                forms.filter_map(|form| form.object.as_ref()).for_each(|object| collect(&object.on_use, &mut links));
            }
        }
        links
    }

    /// The section of a scenario that defines it, and its name.
    fn definition(self, stage: &Stage) -> (&'static str, &str) {
        let names = &stage.names;
        match self {
            Self::Status(id) => ("statuses", &names.names::<StatusId>()[id.index()]),
            Self::Cloud(id) => ("clouds", &names.names::<CloudId>()[id.index()]),
            Self::Item(id) => ("items", &names.names::<ItemId>()[id.index()]),
            Self::Species(id) => ("species", &names.names::<SpeciesId>()[id.index()]),
            Self::Named(id) => ("scenery", &names.names::<NameId>()[id.index()]),
        }
    }
}

pub(super) fn refuse_circles(stage: &Stage, entries: &[Entry], report: &Report) {
    fn all<T: Id>(stage: &Stage, link: fn(T) -> Link) -> impl Iterator<Item = Link> {
        (0..stage.names.names::<T>().len()).map(T::new).map(link)
    }
    let links: Vec<Link> = (all(stage, Link::Status).chain(all(stage, Link::Cloud)).chain(all(stage, Link::Item)))
        .chain(all(stage, Link::Species).chain(all(stage, Link::Named)))
        .collect();
    let onward = |link: &Link| link.onward(stage, entries);
    for group in strongly_connected_components(&links, onward) {
        let Some(circle) = group.iter().min().and_then(|first| bfs_loop(first, onward)) else { continue };
        let (section, name) = circle[0].definition(stage);
        let section = stage.tree.get(section).unwrap_or(&stage.tree);
        let place: &Node = section.get(name).unwrap_or(section);
        let names: Vec<&str> = circle.iter().map(|link| link.definition(stage).1).collect();
        let fault = place.span.fault(format!("these effects go round in a circle: {}", names.join(" -> ")));
        report.add(fault.hint("take one of the effects out, so that the chain ends"));
    }
}

/// The species that these profiles could summon, by however long a chain.
pub(super) fn summonable<'a>(profiles: impl Iterator<Item = &'a Profile>, stage: &Stage) -> Vec<SpeciesId> {
    let mut first = Vec::new();
    profiles.for_each(|profile| profile.effects(&stage.lore, |effects| collect(effects, &mut first)));
    if stage.rules.modules.has(Module::Criticals) {
        stage.lore.criticals.iter().for_each(|critical| collect(&critical.effects, &mut first));
    }
    let onward =
        |link: &Option<Link>| link.map_or_else(|| first.clone(), |link| link.onward(stage, &[])).into_iter().map(Some);
    bfs_reach(None, onward)
        .filter_map(|link| if let Some(Link::Species(species)) = link { Some(species) } else { None })
        .collect()
}
