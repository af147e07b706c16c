//! `factions`, and the `faction` and `limit` of a species, which define factions too.

use super::species::{Bestiary, read_cost};
use crate::document::{Item, Value};
use crate::effect::{Id, SpeciesId, SymbolTable};
use crate::scenario::{Faction, Limit};

/// Every faction, and each species' own limit.
pub(super) struct Factions {
    pub all: Vec<Faction>,
    /// By species. A faction's or a draft's limit wins.
    own_limits: Vec<Limit>,
}

impl Factions {
    const MAX: usize = 256;

    /// Those of the `section` come first, and then those that only species name.
    pub(super) fn read(section: Option<Item>, species: &Bestiary, names: &SymbolTable) -> Self {
        let own_limits = species.field("limit").map(|limit| limit.and_then(read_limit).unwrap_or(Limit::NONE));
        let mut factions = Self { all: Vec::new(), own_limits: own_limits.collect() };
        let mut joined = factions.read_memberships(species);
        for (name, item) in section.into_iter().flat_map(Item::named) {
            if factions.all.len() == Self::MAX {
                refuse_one_more(item);
                break;
            }
            let members = joined.iter().find(|faction| faction.name == name).map(|faction| faction.members.clone());
            factions.all.push(factions.read_faction(name, item, members, species, names));
        }
        // An entry that was cleared with `none` takes its faction out, whatever the species say.
        let entries = section.map_or(&[][..], |section| section.node.entries());
        joined.retain(|faction| entries.iter().all(|entry| entry.key != faction.name));
        factions.all.extend(joined);
        factions
    }

    fn read_memberships(&self, species: &Bestiary) -> Vec<Faction> {
        let mut factions: Vec<Faction> = Vec::new();
        for (index, field) in species.field("faction").enumerate() {
            let member = (SpeciesId::new(index), self.own_limits[index]);
            let items = field.map(|field| if field.is_list() { field.list().collect() } else { vec![field] });
            for (name, item) in items.into_iter().flatten().filter_map(|item| Some((item.name()?, item))) {
                match factions.iter().position(|faction| plain(&faction.name) == plain(name)) {
                    Some(known) if factions[known].name != name => {
                        let message = format!("`{name}` is nearly the faction `{}`", factions[known].name);
                        item.refuse::<()>(message, "spell them alike, or give them names that differ in a word");
                    }
                    Some(known) if factions[known].members.last() == Some(&member) => {}
                    Some(known) => factions[known].members.push(member),
                    None if factions.len() == Self::MAX => {
                        refuse_one_more(item);
                        return factions;
                    }
                    None => factions.push(Faction { name: name.to_owned(), members: vec![member], budget: None }),
                }
            }
        }
        factions
    }

    /// `joined` are the species that name this faction. A `from` takes their place.
    fn read_faction(
        &self,
        name: &str,
        item: Item,
        joined: Option<Vec<(SpeciesId, Limit)>>,
        species: &Bestiary,
        names: &SymbolTable,
    ) -> Faction {
        let mut fields = item.fields("faction");
        let listed = match fields.get("from") {
            Some(list) => self.read_list(list, species, names),
            None if joined.is_some() || !matches!(item.node.value, Value::Table(_)) => joined,
            None => item.refuse(
                format!("no species is in `{name}`"),
                "list some under `from`, or give them this name as their `faction`",
            ),
        };
        let (limits, budget) = (fields.get("limits"), fields.get("budget"));
        let mut members = listed.unwrap_or_default();
        if let Some(limits) = limits.filter(|_| !members.is_empty()) {
            apply_limits(limits, &mut members, species, names);
        }
        let tenths = budget.and_then(read_cost);
        if let Some((item, tenths)) = budget.zip(tenths) {
            check_budget(item, tenths, &members, species);
        }
        Faction { name: name.to_owned(), members, budget: tenths }
    }

    /// The species of a `from`, each with its own limit.
    pub(super) fn read_list(
        &self,
        list: Item,
        species: &Bestiary,
        names: &SymbolTable,
    ) -> Option<Vec<(SpeciesId, Limit)>> {
        let member = |item: Item| {
            let id = names.read::<SpeciesId>(item)?;
            cost_of(id, species, item).map(|_| (id, self.own_limits[id.index()]))
        };
        let members: Vec<_> = list.list().map(member).collect::<Vec<_>>().into_iter().collect::<Option<_>>()?;
        if members.is_empty() && list.is_list() {
            return list.refuse("this list offers nothing", "list some species");
        }
        Some(members).filter(|members| !members.is_empty())
    }

    pub(super) fn named(&self, item: Item) -> Option<&Faction> {
        let name = item.text()?;
        self.all.iter().find(|faction| faction.name == name).or_else(|| {
            let hint = match self.all.is_empty() {
                true => "define it under `factions`, or give species a `faction`".to_owned(),
                false => item.report.suggestion(name, self.all.iter().map(|faction| faction.name.as_str())),
            };
            item.refuse(format!("unknown faction `{name}`"), hint)
        })
    }
}

fn refuse_one_more(item: Item) {
    item.refuse::<()>("there are too many factions", format!("the limit is {}", Factions::MAX));
}

/// A species' cost. If it has none, that is a fault `at` the place that offers it.
pub(super) fn cost_of(id: SpeciesId, species: &Bestiary, at: Item) -> Option<u32> {
    let def = species.def(id);
    def.cost.or_else(|| at.refuse(format!("`{}` has no cost", def.kind), "give the species a `cost`"))
}

/// `(2, 8)`, or just the most.
fn read_limit(item: Item) -> Option<Limit> {
    let count = |item: Item| item.whole(0..=u16::MAX);
    if item.is_number() {
        return Some(Limit { least: 0, most: count(item)? });
    }
    match item.tuple("(2, 8), for the least and the most")?.map(count) {
        [Some(least), Some(most)] if least > most => item.refuse("this limit allows no number", "put the least first"),
        [least, most] => Some(Limit { least: least?, most: most? }),
    }
}

/// The entries of a table by species, each with the species' place among `members`.
pub(super) fn by_member<'a>(
    table: Item<'a>,
    members: &[(SpeciesId, Limit)],
    species: &Bestiary,
    names: &SymbolTable,
) -> Vec<(usize, Item<'a>)> {
    let place = |(name, item): (&str, Item<'a>)| {
        let id = names.find::<SpeciesId>(name);
        let place = members.iter().position(|member| Some(member.0) == id).or_else(|| {
            let listed = members.iter().map(|member| species.def(member.0).kind.as_str());
            item.refuse(format!("`{name}` is not among the species on offer"), item.report.suggestion(name, listed))
        });
        Some((place?, item))
    };
    table.named().filter_map(place).collect()
}

/// Lays a table of `limits` over the members' own.
pub(super) fn apply_limits(limits: Item, members: &mut [(SpeciesId, Limit)], species: &Bestiary, names: &SymbolTable) {
    for (place, item) in by_member(limits, members, species, names) {
        members[place].1 = read_limit(item).unwrap_or(members[place].1);
    }
}

/// Refuses a budget that does not pay for the least of each member.
pub(super) fn check_budget(item: Item, budget: u32, members: &[(SpeciesId, Limit)], species: &Bestiary) -> Option<()> {
    let least =
        |(id, limit): &(SpeciesId, Limit)| u64::from(species.def(*id).cost.unwrap_or(0)) * u64::from(limit.least);
    let required: u64 = members.iter().map(least).sum();
    (required <= budget.into()).then_some(()).or_else(|| {
        item.refuse(
            format!("the units that the limits require cost {}, which is over this budget", required as f64 / 10.0),
            "raise the budget, or lower the least numbers",
        )
    })
}

/// A name without its case, its spaces and any full stop, which are easily typed two ways down a column.
fn plain(name: &str) -> String {
    name.trim_end_matches('.').split_whitespace().collect::<String>().to_lowercase()
}
