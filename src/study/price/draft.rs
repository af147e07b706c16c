//! Battles between armies that are drafted at given prices.

use std::collections::BTreeSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::battle::{BattleView, Outcome, Verdict};
use crate::document::{Fault, Faults};
use crate::scenario::{Arrival, Blueprint, CompiledScenario, Offer, Scenario};
use crate::stats::Merge;
use crate::study::Runner;
use crate::study::job::{Assignment, Job, Trial};

const MAX_SPECIES: usize = 40;

/// A scenario with two alliances, of which at least one drafts. Costs and budgets are in tenths.
#[derive(Debug)]
pub(super) struct DraftPool<'a> {
    blueprint: &'a Blueprint,
    pub scenario: Scenario,
    /// The species on offer, each with its cost.
    pub species: Vec<(String, u32)>,
    /// Each alliance's species, if both draft and no species is sold to both.
    ///
    /// Such armies never change places, so their battles could not tell the worth of a list from that of its ground.
    separate_lists: Option<[Vec<String>; 2]>,
}

/// One battle, from the first alliance's side.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct DraftResult {
    pub index: u64,
    pub setup: usize,
    /// Each alliance's number of units of each species.
    pub armies: [Vec<u16>; 2],
    /// 1 for a win, 0 for a defeat, and a half for neither.
    pub result: f64,
    /// The same for a second battle from the same start, if one was fought.
    pub rematch: Option<f64>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::study) struct DraftResults(Vec<DraftResult>);

impl Merge for DraftResults {
    fn merge(&mut self, other: &Self) {
        self.0.extend_from_slice(&other.0);
    }
}

/// Each species that a set-up's drafts can buy, in the order of their definitions.
fn offers(compiled: &CompiledScenario) -> Vec<(String, u32)> {
    let recruits = || compiled.roster.iter().filter(|entry| entry.arrival == Arrival::Drafted);
    let offered =
        compiled.species.iter().filter(|species| recruits().any(|entry| entry.variants[0].species == species.species));
    offered.filter_map(|species| Some((species.kind.clone(), species.cost?))).collect()
}

fn separate_lists(compiled: &CompiledScenario) -> Option<[Vec<String>; 2]> {
    let lists = [0, 1].map(|alliance| {
        let recruits = compiled
            .roster
            .iter()
            .filter(|entry| entry.arrival == Arrival::Drafted && entry.alliance.index() == alliance);
        recruits.map(|entry| entry.variants[0].kind.clone()).collect::<BTreeSet<_>>()
    });
    (lists.iter().all(|list| !list.is_empty()) && lists[0].is_disjoint(&lists[1])).then(|| lists.map(Vec::from_iter))
}

/// A name as a step of a path.
fn quoted(name: &str) -> String {
    format!("\"{name}\"")
}

impl<'a> DraftPool<'a> {
    pub(super) fn new(blueprint: &'a Blueprint) -> Result<Self, Faults> {
        let scenario = blueprint.build()?;
        let (first, species) = (scenario.compiled(0), offers(scenario.compiled(0)));
        let budgets = |compiled: &CompiledScenario| {
            compiled.sides.iter().map(|side| Some(side.draft.as_ref()?.market.budget)).collect::<Vec<_>>()
        };
        let drafts = first.sides.iter().filter_map(|side| side.draft.as_ref());
        let unsold =
            drafts.flat_map(|draft| &draft.market.offers).find(|offer| species.iter().all(|sold| sold.0 != offer.name));
        let (message, hint) = if let Some(Offer { cost, .. }) = unsold {
            let hint =
                format!("lower the `cost` of {}, or take that species out of the draft", f64::from(*cost) / 10.0);
            ("a species that no budget buys cannot be priced", hint)
        } else if species.len() < 2 {
            (
                "there are not two species to price",
                "give the sides `draft: (from: [\"a\", \"b\"], budget: 30)`, and each species a `cost`".into(),
            )
        } else if species.len() > MAX_SPECIES {
            ("there are too many species to price at once", format!("the limit is {MAX_SPECIES}"))
        } else if first.alliances.len() != 2 {
            ("prices are fitted on battles between two alliances", "take a side out, or give it an `alliance`".into())
        } else if scenario
            .compiled_setups()
            .iter()
            .any(|compiled| offers(compiled) != species || budgets(compiled) != budgets(first))
        {
            ("the set-ups differ in their drafts", "give them all the same species, costs and budgets".into())
        } else {
            return Ok(Self { blueprint, separate_lists: separate_lists(first), scenario, species });
        };
        Err(Fault::new(message).hint(hint).into())
    }

    pub(super) fn has_separate_lists(&self) -> bool {
        self.separate_lists.is_some()
    }

    /// The scenarios to fit on: one for each pair of `shares`, and again with separate lists exchanged, if they can be.
    pub(super) fn variants(&self, costs: &[u32], shares: &[[u32; 2]]) -> Result<Vec<Scenario>, Faults> {
        let mut scenarios = shares.iter().map(|&shares| self.at(costs, shares)).collect::<Result<Vec<_>, _>>()?;
        if let Some(lists) = &self.separate_lists {
            let exchanged = shares.iter().map(|&shares| self.exchanged(self.priced(costs, shares)?, lists));
            scenarios.extend(exchanged.collect::<Result<Vec<_>, _>>().unwrap_or_default());
        }
        Ok(scenarios)
    }

    /// The scenario in which each side drafts from the other alliance's list.
    fn exchanged(&self, mut blueprint: Blueprint, lists: &[Vec<String>; 2]) -> Result<Scenario, Faults> {
        for side in self.scenario.compiled(0).sides.iter().filter(|side| side.draft.is_some()) {
            let list = ron::to_string(&lists[1 - side.alliance.index()]).unwrap_or_default();
            blueprint.set_from("price", &format!("sides.{}.draft.from={list}", quoted(&side.name)))?;
        }
        blueprint.build()
    }

    /// The scenario at these costs, with so many hundredths of each alliance's budgets.
    pub(super) fn at(&self, costs: &[u32], shares: [u32; 2]) -> Result<Scenario, Faults> {
        self.priced(costs, shares)?.build()
    }

    fn priced(&self, costs: &[u32], shares: [u32; 2]) -> Result<Blueprint, Faults> {
        let (mut blueprint, compiled) = (self.blueprint.clone(), self.scenario.compiled(0));
        let mut set = |path: String, tenths: u32| {
            blueprint.set_from("price", &format!("{path}={}", f64::from(tenths) / 10.0)).map(drop)
        };
        for ((name, _), &cost) in self.species.iter().zip(costs) {
            set(format!("species.{}.cost", quoted(name)), cost)?;
        }
        for side in &compiled.sides {
            let Some(draft) = &side.draft else { continue };
            // A reduced budget still buys the dearest species, so that no army is empty.
            let least = costs.iter().copied().max().unwrap_or(0).min(draft.market.budget);
            set(
                format!("sides.{}.draft.budget", quoted(&side.name)),
                (draft.market.budget * shares[side.alliance.index()] / 100).max(least),
            )?;
        }
        Ok(blueprint)
    }

    /// Whether every species can still be bought in this variant of the scenario.
    pub(super) fn sells_all(&self, scenario: &Scenario) -> bool {
        offers(scenario.compiled(0)).len() == self.species.len()
    }

    /// Fights these battles in order, on each of the scenarios in turn.
    pub(super) fn fight(
        &self,
        scenarios: &[Scenario],
        seed: u64,
        battles: Range<u64>,
        rematches: bool,
        runner: &Runner,
    ) -> Vec<DraftResult> {
        let species = self.species.iter().map(|(name, _)| name.clone()).collect();
        runner.fight(&DraftJob { scenarios, species, rematches }, seed, battles).0
    }
}

/// Lists each battle's armies and result. Each round of the set-ups is fought on the next of the scenarios.
pub(in crate::study) struct DraftJob<'a> {
    scenarios: &'a [Scenario],
    species: Vec<String>,
    rematches: bool,
}

impl Job for DraftJob<'_> {
    const NAME: &'static str = "draft";
    type Counts = DraftResults;
    type Details = (Vec<String>, bool);

    /// Each twice, for a battle and its rematch.
    fn scenarios(&self) -> Vec<&Scenario> {
        self.scenarios.iter().flat_map(|scenario| [scenario; 2]).collect()
    }

    fn empty(&self) -> DraftResults {
        DraftResults::default()
    }

    fn play(&self, results: &mut DraftResults, trial: &mut Trial) -> Option<()> {
        let (key, setups) = (trial.key(), self.scenarios[0].compiled_setups().len() as u64);
        let [battle, rematch_battle] =
            &mut trial.battles.as_chunks_mut().0[(key.index / setups) as usize % self.scenarios.len()];
        trial.runner.own_policies.install(battle);
        trial.runner.own_policies.install(rematch_battle);
        battle.deploy(key);
        let armies = battle.inspect(|view, _| self.armies(view));
        let rematch = self.rematches.then(|| {
            battle.inspect(|view, _| rematch_battle.copy_from(view, !key.seed, |_| true));
            result(rematch_battle.run())
        });
        let setup = self.scenarios[0].setup_index(key.index);
        results.0.push(DraftResult { index: key.index, setup, armies, result: result(Some(battle.run()?)), rematch });
        Some(())
    }

    fn details(&self) -> Self::Details {
        (self.species.clone(), self.rematches)
    }

    fn resume(scenarios: &[Scenario], details: Self::Details, assignment: Assignment) -> Result<Vec<u8>, Faults> {
        let ((species, rematches), scenarios) = (details, &Vec::from_iter(scenarios.iter().step_by(2).cloned()));
        Ok(assignment.fight(&DraftJob { scenarios, species, rematches }))
    }
}

impl DraftJob<'_> {
    fn armies(&self, view: &BattleView) -> [Vec<u16>; 2] {
        let mut armies = [(); 2].map(|()| vec![0; self.species.len()]);
        for unit in view.everything().filter(|&unit| view.scenario.entry(unit).arrival == Arrival::Drafted) {
            if let Some(species) = self.species.iter().position(|name| *name == view.variant(unit).kind) {
                armies[view.alliance(unit).index()][species] += 1;
            }
        }
        armies
    }
}

fn result(outcome: Option<Outcome>) -> f64 {
    match outcome.map(|outcome| outcome.verdict) {
        Some(Verdict::Won(alliance)) => f64::from(u8::from(alliance == 0)),
        _ => 0.5,
    }
}
