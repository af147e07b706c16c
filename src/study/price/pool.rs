//! The species that are priced, and the scenario at any prices for them.

use std::collections::{BTreeMap, BTreeSet};

use crate::document::{Fault, Faults};
use crate::scenario::{Blueprint, CompiledScenario, Draft, Limit, Scenario};
use crate::study::matchup::{Matchup, Seating, quoted};

const MAX_SPECIES: usize = 40;
/// Each pair of factions has a scenario for each seating and each pair of budgets.
const MAX_FACTIONS: usize = 10;
/// The place that a fault of the pool's own overrides names.
const ORIGIN: &str = "price";

/// A scenario with two alliances, of which at least one drafts. Costs and budgets are in tenths.
#[derive(Debug)]
pub(super) struct DraftPool<'a> {
    blueprint: &'a Blueprint,
    pub scenario: Scenario,
    /// The species on offer, each with its cost.
    pub species: Vec<(String, u32)>,
    /// The factions that meet; none if the sides draft as they are written.
    factions: Vec<String>,
    /// Each faction's list, or each alliance's if both draft and they differ. Otherwise there are none.
    pub lists: Vec<List>,
}

/// What a faction or an alliance drafts from.
#[derive(Clone, Debug)]
pub(super) struct List {
    /// That of its player in a [`Matchup`].
    pub name: String,
    pub species: BTreeMap<String, Limit>,
    pub budget: u32,
}

fn drafts(compiled: &CompiledScenario) -> impl Iterator<Item = &Draft> {
    compiled.sides.iter().filter_map(|side| side.draft.as_ref())
}

/// Each species that the drafts of some scenarios can buy, in the order of their definitions.
fn on_sale<'a>(scenarios: impl Iterator<Item = &'a CompiledScenario> + Clone) -> Vec<(String, u32)> {
    let offers = scenarios.clone().flat_map(drafts).flat_map(|draft| &draft.market.offers);
    let names: BTreeSet<_> = offers.filter(|offer| offer.most > 0).map(|offer| &offer.name).collect();
    let species = scenarios.take(1).flat_map(|compiled| &compiled.species).filter(|own| names.contains(&own.kind));
    species.filter_map(|species| Some((species.kind.clone(), species.cost?))).collect()
}

/// The lists of a matchup's two alliances. One that does not draft has no species.
fn lists(matchup: &Matchup) -> [List; 2] {
    [0, 1].map(|alliance| {
        let sides = matchup.scenario().compiled(0).sides.iter().filter(|side| side.alliance.index() == alliance);
        let drafts = sides.filter_map(|side| side.draft.as_ref());
        let members = drafts.clone().flat_map(|draft| draft.market.offers.iter().zip(&draft.limits));
        List {
            name: matchup.names[alliance].clone(),
            species: members.map(|(offer, limit)| (offer.name.clone(), *limit)).collect(),
            budget: drafts.map(|draft| draft.market.budget).sum(),
        }
    })
}

/// The factions that are asked for; or else all, if two sides draft from different ones.
fn meeting_factions(scenario: &Scenario, asked: &[String]) -> Result<Vec<String>, Fault> {
    let named: BTreeSet<_> = drafts(scenario.compiled(0)).filter_map(|draft| draft.faction.as_ref()).collect();
    let factions = match asked {
        [] if named.len() > 1 => scenario.factions().map(str::to_owned).collect(),
        _ => asked.to_vec(),
    };
    if factions.len() > MAX_FACTIONS {
        let message = format!("{} factions are to be priced, and the limit is {MAX_FACTIONS}", factions.len());
        return Err(Fault::new(message).hint("take some of them at a time"));
    }
    Ok(factions)
}

impl<'a> DraftPool<'a> {
    pub(super) fn new(blueprint: &'a Blueprint, factions: &[String]) -> Result<Self, Faults> {
        let scenario = blueprint.build()?;
        let factions = meeting_factions(&scenario, factions)?;
        if scenario.compiled(0).alliances.len() != 2 {
            let fault = Fault::new("prices are fitted on battles between two alliances");
            return Err(fault.hint("take a side out, or give it an `alliance`").into());
        }
        let mut pool = Self { blueprint, scenario, species: Vec::new(), factions, lists: Vec::new() };
        let matchups = pool.fixtures(&[])?;
        let scenarios: Vec<_> = matchups.iter().flat_map(|own| &own.seatings).map(|own| &own.scenario).collect();
        pool.species = on_sale(scenarios.iter().map(|scenario| &**scenario.compiled(0)));
        scenarios.iter().try_for_each(|scenario| pool.check(scenario))?;
        for list in matchups.iter().flat_map(lists) {
            pool.lists.extend(Some(list).filter(|list| pool.lists.iter().all(|known| known.name != list.name)));
        }
        if let ([first, second], []) = (&pool.lists[..], &pool.factions[..])
            && (first.species == second.species || first.species.is_empty() || second.species.is_empty())
        {
            pool.lists.clear();
        }
        Ok(pool)
    }

    fn check(&self, scenario: &Scenario) -> Result<(), Fault> {
        let first = scenario.compiled(0);
        let terms = |compiled: &CompiledScenario| {
            let budgets = compiled.sides.iter().map(|side| Some(side.draft.as_ref()?.market.budget));
            (on_sale([compiled].into_iter()), budgets.collect::<Vec<_>>())
        };
        let offers = drafts(first).flat_map(|draft| draft.market.offers.iter().zip(&draft.limits));
        let mut allowed = offers.filter(|(_, limit)| limit.most > 0).map(|(offer, _)| offer);
        let (message, hint) =
            if let Some(offer) = allowed.find(|own| self.species.iter().all(|sold| sold.0 != own.name)) {
                let cost = f64::from(offer.cost) / 10.0;
                let hint = format!("lower the `cost` of {cost} of `{}`, or take it out of the draft", offer.name);
                ("a species that no budget buys cannot be priced", hint)
            } else if self.species.len() < 2 {
                (
                    "there are not two species to price",
                    "give the sides `draft: (from: [\"a\", \"b\"], budget: 30)`, and each species a `cost`".into(),
                )
            } else if self.species.len() > MAX_SPECIES {
                ("there are too many species to price at once", format!("the limit is {MAX_SPECIES}"))
            } else if scenario.compiled_setups().iter().any(|compiled| terms(compiled) != terms(first)) {
                ("the set-ups differ in their drafts", "give them all the same species, costs and budgets".into())
            } else {
                return Ok(());
            };
        Err(Fault::new(message).hint(hint))
    }

    /// Who meets at these costs, as `league` or `sim` would have it. Every army is drafted at random.
    pub(super) fn fixtures(&self, costs: &[u32]) -> Result<Vec<Matchup>, Faults> {
        let mut blueprint = self.blueprint.clone();
        for ((name, _), &cost) in self.species.iter().zip(costs) {
            blueprint.set_from(ORIGIN, &format!("species.\"{name}\".cost={}", f64::from(cost) / 10.0))?;
        }
        for (place, side) in self.scenario.compiled(0).sides.iter().enumerate() {
            if side.draft.as_ref().is_some_and(|draft| draft.army.is_some()) {
                blueprint.set_from(ORIGIN, &format!("sides.{place}.draft.army=none"))?;
            }
        }
        match &self.factions[..] {
            [] => Ok(vec![Matchup::of_sides(&blueprint, None)?]),
            factions => Matchup::league(&blueprint, factions),
        }
    }

    /// As [`Self::fixtures`], but alliances with different lists also exchange them, if they can.
    ///
    /// Armies that never change places could not tell the worth of a list from that of its ground.
    pub(super) fn matchups(&self, costs: &[u32]) -> Result<Vec<Matchup>, Faults> {
        let mut matchups = self.fixtures(costs)?;
        if self.factions.is_empty() && !self.lists.is_empty() {
            let exchanged = self.exchanged(matchups[0].seatings[0].blueprint.clone());
            matchups[0].seatings.extend(exchanged.ok());
        }
        Ok(matchups)
    }

    fn exchanged(&self, mut blueprint: Blueprint) -> Result<Seating, Faults> {
        for (place, side) in self.scenario.compiled(0).sides.iter().enumerate() {
            let Some(draft) = &side.draft else { continue };
            let species = &self.lists[1 - side.alliance.index()].species;
            let names: Vec<_> = species.keys().map(|name| quoted(name)).collect();
            let limits = names.iter().zip(species.values());
            let limits: Vec<_> = limits.map(|(name, own)| format!("{name}: ({}, {})", own.least, own.most)).collect();
            let (from, limits, budget) = (names.join(", "), limits.join(", "), f64::from(draft.market.budget) / 10.0);
            // Tables merge, so the side's own limits must go first.
            blueprint.set_from(ORIGIN, &format!("sides.{place}.draft=(faction: none, limits: none)"))?;
            let draft = format!("(from: [{from}], limits: {{{limits}}}, budget: {budget})");
            blueprint.set_from(ORIGIN, &format!("sides.{place}.draft={draft}"))?;
        }
        Ok(Seating { scenario: blueprint.build()?, blueprint, variant: "lists exchanged".to_owned() })
    }

    /// The scenarios to fit on: each seating of each matchup, with each pair of `shares`.
    pub(super) fn variants(&self, costs: &[u32], shares: &[[u32; 2]]) -> Result<Vec<Scenario>, Faults> {
        let matchups = self.matchups(costs)?;
        let seatings = || matchups.iter().flat_map(|matchup| &matchup.seatings);
        shares.iter().flat_map(|&shares| seatings().map(move |seating| with_shares(seating, shares))).collect()
    }

    /// Whether every species can still be bought in some of these variants of the scenario.
    pub(super) fn sells_all(&self, scenarios: &[Scenario]) -> bool {
        on_sale(scenarios.iter().map(|scenario| &**scenario.compiled(0))).len() == self.species.len()
    }
}

/// A seating with so many hundredths of each alliance's budgets.
fn with_shares(seating: &Seating, shares: [u32; 2]) -> Result<Scenario, Faults> {
    let (mut blueprint, compiled) = (seating.blueprint.clone(), seating.scenario.compiled(0));
    for faction in compiled.factions.iter().filter(|faction| faction.budget.is_some()) {
        blueprint.set_from(ORIGIN, &format!("factions.\"{}\".budget=none", faction.name))?;
    }
    for (place, side) in compiled.sides.iter().enumerate() {
        let Some(Draft { market, .. }) = &side.draft else { continue };
        // A reduced budget still buys what the limits require, and the dearest species, so that no army is empty.
        let required: u32 = market.offers.iter().map(|offer| offer.cost * u32::from(offer.least)).sum();
        let least = required + market.offers.iter().map(|offer| offer.cost).max().unwrap_or(0);
        let budget = (market.budget * shares[side.alliance.index()] / 100).max(least.min(market.budget));
        blueprint.set_from(ORIGIN, &format!("sides.{place}.draft.budget={}", f64::from(budget) / 10.0))?;
    }
    blueprint.build()
}
