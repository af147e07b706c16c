//! What a scenario's effects could come to use, by however long a chain: summons, forms, and the rules that they call on.

use std::sync::Arc;

use super::definitions::DelayedEffects;
use super::links::Link;
use super::unit_def::EffectList;
use super::usage::Usage;
use super::{CompiledScenario, Features, Trait, UnitDef};
use crate::effect::{Effect, Id, ItemId, SpeciesId, StatusId, UnitEffect};
use crate::rules::Module;

/// All that some units' effects could bring into a battle.
pub(super) struct Reach<'a> {
    compiled: &'a CompiledScenario,
    units: Vec<&'a UnitDef>,
    links: Vec<Link>,
}

impl<'a> Reach<'a> {
    /// `more` is within their reach as well.
    pub(super) fn of(units: impl Iterator<Item = &'a UnitDef>, more: &[Link], compiled: &'a CompiledScenario) -> Self {
        let units: Vec<_> = units.collect();
        let mut first = Link::of(units.iter().flat_map(|unit| unit.effects(&compiled.defs)).chain(criticals(compiled)));
        first.extend(more);
        Self { compiled, units, links: Link::reached_from(&first, compiled) }
    }

    /// As [`Self::of`], with what any battle may have: a trip's status, bare hands, and items from an earlier battle.
    pub(super) fn of_all(units: impl Iterator<Item = &'a UnitDef>, compiled: &'a CompiledScenario) -> Self {
        let defs = &compiled.defs;
        let mut more = Link::of(bare_hands(compiled).flat_map(EffectList::of_trait));
        more.extend((0..defs.items.len()).map(ItemId::new).map(Link::Item));
        let statuses = (0..defs.statuses.len()).filter(|&index| defs.statuses[index].status_kind.is_some());
        more.extend(statuses.map(StatusId::new).map(Link::Status));
        Self::of(units, &more, compiled)
    }

    pub(super) fn summons(&self) -> impl Iterator<Item = SpeciesId> {
        self.links.iter().filter_map(|link| if let Link::Summons(species) = link { Some(*species) } else { None })
    }

    pub(super) fn forms(&self) -> impl Iterator<Item = SpeciesId> {
        self.links.iter().filter_map(|link| if let Link::Form(species) = link { Some(*species) } else { None })
    }

    /// The forms and the statuses with reactions, which act for their bearer's side, whichever side gave them.
    pub(super) fn transferable(&self) -> Vec<Link> {
        let is_transferable = |link: &&Link| match link {
            Link::Status(_) => link.effects(self.compiled).iter().any(|list| list.is_reaction),
            link => matches!(link, Link::Form(_)),
        };
        self.links.iter().filter(is_transferable).copied().collect()
    }

    fn effects(&self) -> impl Iterator<Item = EffectList<'a>> {
        let compiled = self.compiled;
        let own = self.units.iter().flat_map(|unit| unit.effects(&compiled.defs));
        let common = criticals(compiled).chain(bare_hands(compiled).flat_map(EffectList::of_trait));
        own.chain(common).chain(self.links.iter().flat_map(move |link| link.effects(compiled)))
    }

    pub(super) fn delayed(&self) -> Vec<DelayedEffects> {
        let mut table = Vec::<DelayedEffects>::new();
        for list in self.effects() {
            Effect::walk(list.effects, &mut |effect| {
                if let Effect::Delayed(_, effects) = effect
                    && !table.iter().any(|known| Arc::ptr_eq(&known.effects, effects))
                {
                    table.push(DelayedEffects { name: list.name.to_owned(), effects: Arc::clone(effects) });
                }
            });
        }
        table
    }

    pub(super) fn usage(&self) -> Usage {
        let (compiled, mut usage) = (self.compiled, Usage::default());
        let species = self.summons().chain(self.forms()).map(|species| &compiled.species[species.index()]);
        let units: Vec<&UnitDef> = self.units.iter().copied().chain(species).collect();
        let given =
            self.links.iter().filter_map(|link| if let Link::Status(status) = link { Some(status) } else { None });
        for status in units.iter().flat_map(|unit| &unit.statuses).chain(given) {
            let status = &compiled.defs.statuses[status.index()];
            usage.add(status);
            usage.features = usage.features | Features::REACTIONS.when(!status.ends_on.is_empty());
            status.ends_on.iter().for_each(|&on| usage.heed(on));
        }
        units
            .iter()
            .flat_map(|unit| unit.all_traits(&compiled.defs))
            .chain(bare_hands(compiled))
            .for_each(|known| usage.add(known));
        let has = |test: fn(&Effect) -> bool| self.effects().any(|list| Effect::any(list.effects, test));
        usage.features = usage.features
            | Features::HIDING.when(has(|effect| *effect == Effect::Unit(UnitEffect::Hide)))
            | Features::MARKS.when(has(|effect| matches!(effect, Effect::Delayed(..))));
        usage
    }
}

fn criticals(compiled: &CompiledScenario) -> impl Iterator<Item = EffectList<'_>> {
    let rows = compiled.defs.criticals.iter().filter(|_| compiled.rules.modules.has(Module::Criticals));
    rows.map(|row| EffectList::new(&row.name, &row.effects))
}

/// The traits of the weapons that every unit has.
fn bare_hands(compiled: &CompiledScenario) -> impl Iterator<Item = &Trait> {
    let weapons = [compiled.defs.unarmed, compiled.defs.bash].map(|weapon| &compiled.defs.weapons[weapon.index()]);
    weapons.into_iter().flat_map(|weapon| &weapon.modes).flat_map(|mode| &mode.traits).map(Arc::as_ref)
}
