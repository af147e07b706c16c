//! A side's `draft`: its faction or list, its limits and budget, and the army that it may be told to buy.

use super::factions::{Factions, apply_limits, by_member, check_budget, cost_of};
use super::species::{Bestiary, read_cost};
use crate::document::{Fields, Item};
use crate::effect::{SpeciesId, SymbolTable};
use crate::scenario::{Army, Draft, Faction, Limit, Market};

/// The most of one species that a draft may buy.
const MAX_RECRUITS: u16 = 500;

pub(super) struct DraftReader<'a> {
    pub factions: &'a Factions,
    pub species: &'a Bestiary<'a>,
    pub names: &'a SymbolTable,
}

impl DraftReader<'_> {
    /// A draft that has no recruits yet, and the species of its offers.
    pub(super) fn read(&self, fields: &mut Fields) -> Option<(Draft, Vec<SpeciesId>)> {
        let [name, list, limits, army] = ["faction", "from", "limits", "army"].map(|key| fields.get(key));
        let faction = name.map(|name| self.factions.named(name));
        let own_budget = faction.flatten().and_then(|faction| faction.budget);
        let needs_budget = own_budget.is_none() && !matches!(faction, Some(None));
        let budget = if needs_budget { fields.require("budget") } else { fields.get("budget") };
        let tenths = budget.and_then(read_cost);
        let mut members = match (faction, list) {
            (Some(faction), None) => faction?.members.clone(),
            (Some(faction), Some(list)) => self.narrowed(faction?, list)?,
            (None, Some(list)) => self.factions.read_list(list, self.species, self.names)?,
            (None, None) => fields.item.refuse("this draft has no `from`", "add `from: [...]`, or a `faction`")?,
        };
        // A faction is empty only after a fault of its own.
        members.first()?;
        limits.into_iter().for_each(|limits| apply_limits(limits, &mut members, self.species, self.names));

        let (budget, tenths) = own_budget.map_or(budget.zip(tenths), |own| Some((name?, own)))?;
        let market = self.market(&members, name.or(list)?, budget, tenths)?;
        let army = match army {
            Some(army) => Some(self.read_army(army, &members, &market)?),
            None => None,
        };
        let (faction, (species, limits)) = (faction.flatten().map(|own| own.name.clone()), members.into_iter().unzip());
        Some((Draft { faction, market, limits, army, recruits: Vec::new() }, species))
    }

    /// The members of a faction that a draft's own `from` keeps.
    fn narrowed(&self, faction: &Faction, list: Item) -> Option<Vec<(SpeciesId, Limit)>> {
        let member = |(id, _): (SpeciesId, Limit)| {
            faction.members.iter().find(|member| member.0 == id).copied().or_else(|| {
                list.refuse(
                    format!("`{}` is not in the faction `{}`", self.species.def(id).kind, faction.name),
                    "beside a `faction`, `from` picks among its species; set one of the two to `none`",
                )
            })
        };
        self.factions.read_list(list, self.species, self.names)?.into_iter().map(member).collect()
    }

    /// `list` and `budget` are where a fault of the members or of the `tenths` is shown.
    fn market(&self, members: &[(SpeciesId, Limit)], list: Item, budget: Item, tenths: u32) -> Option<Market> {
        let costs: Vec<_> = members.iter().map(|member| cost_of(member.0, self.species, list)).collect();
        let costs: Vec<u32> = costs.into_iter().collect::<Option<_>>()?;
        let is_repeated = |id: SpeciesId| members.iter().filter(|member| member.0 == id).count() > 1;
        if let Some((id, _)) = members.iter().find(|(id, limit)| *limit != Limit::NONE && is_repeated(*id)) {
            let message = format!("`{}` has a limit, and is listed twice", self.species.def(*id).kind);
            return list.refuse(message, "list it once");
        }
        check_budget(budget, tenths, members, self.species)?;
        let offers = members.iter().zip(&costs);
        let market =
            Market::new(tenths, offers.map(|(&(id, limit), &cost)| (self.species.def(id).kind.clone(), cost, limit)))?;
        match market.offers.iter().map(|offer| offer.most).max()? {
            0 => match members.iter().zip(&costs).filter(|(member, _)| member.1.most > 0).map(|own| *own.1).min() {
                Some(cheapest) => budget.refuse(
                    "this budget buys nothing",
                    format!("the cheapest species costs {}", f64::from(cheapest) / 10.0),
                ),
                None => list.refuse("the limits allow none of these species", "let the most of one be 1 or more"),
            },
            1..=MAX_RECRUITS => Some(market),
            _ => budget.refuse("this budget buys too many", format!("the limit is {MAX_RECRUITS} of one species")),
        }
    }

    fn read_army(&self, item: Item, members: &[(SpeciesId, Limit)], market: &Market) -> Option<Army> {
        let mut army = Army(vec![0; members.len()]);
        let counts = by_member(item, members, self.species, self.names);
        for &(place, count) in &counts {
            army.0[place] = count.whole(0..=u16::MAX)?;
        }
        if counts.len() < item.named().count() {
            return None;
        }
        let cost = market.cost(&army);
        if cost > market.budget.into() {
            let hint = format!("the budget is {}", f64::from(market.budget) / 10.0);
            return item.refuse(format!("this army costs {}", cost as f64 / 10.0), hint);
        }
        for ((offer, (_, limit)), &count) in market.offers.iter().zip(members).zip(&army.0) {
            let hint = match count {
                _ if count < limit.least => format!("the least is {}", limit.least),
                _ if count > limit.most => format!("the most is {}", limit.most),
                _ => continue,
            };
            return item.refuse(format!("this army has {count} of `{}`", offer.name), hint);
        }
        if cost == 0 { item.refuse("this army has no units", "write it like {\"wolf\": 4}") } else { Some(army) }
    }
}
