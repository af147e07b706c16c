//! The graph of effects that lead to other effects.

use pathfinding::prelude::bfs_reach;

use super::CompiledScenario;
use super::unit_def::EffectList;
use crate::effect::{CloudId, Effect, ItemId, NameId, PlaceEffect, SpeciesId, StatusId, UnitEffect};

/// Something whose effects an effect can bring into play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Link {
    Status(StatusId),
    Cloud(CloudId),
    Item(ItemId),
    Summons(SpeciesId),
    /// Objects of this name, when they are triggered.
    Named(NameId),
    /// A species that a unit is transformed into.
    Form(SpeciesId),
}

impl Link {
    /// Those that the effects name.
    pub(super) fn of<'a>(lists: impl IntoIterator<Item = EffectList<'a>>) -> Vec<Self> {
        let mut links = Vec::new();
        let mut note = |effect: &Effect| {
            links.extend(match *effect {
                Effect::Unit(UnitEffect::Status(status, _)) => Some(Self::Status(status)),
                Effect::Place(PlaceEffect::Cloud(cloud)) => Some(Self::Cloud(cloud)),
                Effect::Unit(UnitEffect::Give(item)) => Some(Self::Item(item)),
                Effect::Place(PlaceEffect::Summon(species, _)) => Some(Self::Summons(species)),
                Effect::Place(PlaceEffect::Trigger(name)) => Some(Self::Named(name)),
                Effect::Unit(UnitEffect::Transform(species)) => Some(Self::Form(species)),
                _ => None,
            });
        };
        lists.into_iter().for_each(|list| Effect::walk(list.effects, &mut note));
        links
    }

    /// Its own effects. A named object's are with the object, which is on the map from the start.
    pub(super) fn effects(self, compiled: &CompiledScenario) -> Vec<EffectList<'_>> {
        let defs = &compiled.defs;
        match self {
            Self::Status(id) => EffectList::of_trait(&defs.statuses[id.index()]).collect(),
            Self::Cloud(id) => vec![EffectList::new(&defs.clouds[id.index()].name, &defs.clouds[id.index()].effects)],
            Self::Item(id) => vec![EffectList::new(&defs.items[id.index()].name, &defs.items[id.index()].effects)],
            Self::Summons(id) | Self::Form(id) => compiled.species[id.index()].effects(defs).collect(),
            Self::Named(_) => Vec::new(),
        }
    }

    /// `first`, and all that they lead to by however long a chain.
    pub(super) fn reached_from(first: &[Self], compiled: &CompiledScenario) -> Vec<Self> {
        let onward = |link: &Option<Self>| {
            link.map_or_else(|| first.to_vec(), |link| Self::of(link.effects(compiled))).into_iter().map(Some)
        };
        bfs_reach(None, onward).flatten().collect()
    }
}
