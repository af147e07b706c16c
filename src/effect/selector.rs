//! Which units a condition speaks of.

use super::{DamageTypeId, NameId, SideId, SpeciesId, StatusId, SymbolTable, TerrainName, ZoneId};
use crate::document::Item;

/// The units that pass every filter.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Selector(pub Vec<Filter>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Filter {
    Side(SideId),
    Species(SpeciesId),
    Named(NameId),
    Heroes,
    /// The unit whose script, ability or trait this is.
    Me,
    /// Whom `Me` is dealing with.
    Target,
    /// Of `Me`'s alliance, but not `Me`.
    Allies,
    Enemies,
    In(ZoneId),
    Within(u32),
    /// Within a distance of some other standing unit among these.
    Near(Selector, u32),
    /// With a hex on this terrain.
    On(TerrainName),
    With(StatusId),
    Armoured,
    Shielded,
    Mounted,
    Wielding(DamageTypeId),
    Not(Selector),
}

impl Selector {
    const TAGS: &[&str] = &[
        "Everyone", "Side", "Species", "Unit", "Heroes", "Me", "Target", "Allies", "Enemies", "In", "Within", "Near",
        "On", "With", "Armoured", "Shielded", "Mounted", "Wielding", "Not",
    ];

    /// Reads one filter, or a list of filters that must all hold.
    pub(crate) fn read(item: Item, names: &SymbolTable) -> Option<Self> {
        if item.is_list() {
            return Some(Self(
                item.each(|item| Self::read(item, names)).into_iter().flat_map(|units| units.0).collect(),
            ));
        }
        if item.is_quoted() {
            return Self::read_name(item, names).map(|filter| Self(vec![filter]));
        }
        let form = item.variant("choice of units", Self::TAGS)?;
        let name = || form.value("\"name\"");
        let filter = match form.tag {
            "Side" => Filter::Side(names.read(name()?)?),
            "Species" => Filter::Species(names.read(name()?)?),
            "Unit" => Filter::Named(names.read(name()?)?),
            "Heroes" => form.bare(Filter::Heroes)?,
            "Me" => form.bare(Filter::Me)?,
            "Target" => form.bare(Filter::Target)?,
            "Allies" => form.bare(Filter::Allies)?,
            "Enemies" => form.bare(Filter::Enemies)?,
            "In" => Filter::In(names.read(name()?)?),
            "Within" => Filter::Within(form.value("2")?.whole(0..=10_000)?),
            "Near" => {
                let [others, distance] = form.values("Target, 1")?;
                let (near, distance) = (Self::read(others, names)?, distance.whole(0..=10_000)?);
                if near.has_near() {
                    // Each level would multiply the work by the number of units.
                    return others.refuse("`Near` cannot hold another `Near`", "choose those units in some other way");
                }
                Filter::Near(near, distance)
            }
            "On" => Filter::On(names.read(name()?)?),
            "With" => Filter::With(names.read(name()?)?),
            "Armoured" => form.bare(Filter::Armoured)?,
            "Shielded" => form.bare(Filter::Shielded)?,
            "Mounted" => form.bare(Filter::Mounted)?,
            "Wielding" => Filter::Wielding(names.read(name()?)?),
            "Not" => Filter::Not(Self::read(form.value("Heroes")?, names)?),
            _ => return form.bare(Self(Vec::new())),
        };
        Some(Self(vec![filter]))
    }

    /// A bare name is a side's, a unit's or a species', whichever has it.
    fn read_name(item: Item, names: &SymbolTable) -> Option<Filter> {
        let name = item.text()?;
        let meanings = [
            names.find(name).map(Filter::Side),
            names.find(name).map(Filter::Named),
            names.find(name).map(Filter::Species),
        ];
        let mut meanings = meanings.into_iter().flatten();
        match (meanings.next(), meanings.next()) {
            (Some(filter), None) => Some(filter),
            (Some(_), Some(_)) => item.refuse(
                format!("`{name}` names more than one thing"),
                format!("write Side(\"{name}\"), Unit(\"{name}\") or Species(\"{name}\")"),
            ),
            (None, _) => {
                let known = [names.names::<SideId>(), names.names::<NameId>(), names.names::<SpeciesId>()];
                let hint = item.report.suggestion(name, known.into_iter().flatten().map(String::as_str));
                item.refuse(format!("no side, unit or species is called `{name}`"), hint)
            }
        }
    }

    fn has_near(&self) -> bool {
        self.0.iter().any(|filter| {
            matches!(filter, Filter::Near(..)) || matches!(filter, Filter::Not(units) if units.has_near())
        })
    }

    /// Whether it can only be answered from some unit's point of view.
    pub(crate) fn is_personal(&self) -> bool {
        self.0.iter().any(|filter| match filter {
            Filter::Me | Filter::Target | Filter::Allies | Filter::Enemies | Filter::Within(_) => true,
            Filter::Not(units) | Filter::Near(units, _) => units.is_personal(),
            _ => false,
        })
    }
}
