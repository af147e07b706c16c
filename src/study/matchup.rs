//! Two players who buy armies and meet: two sides of a scenario, or two factions that take those sides in turn.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use super::options::Options;
use super::plan::side_named;
use super::practice::Seeds;
use super::runner::Runner;
use super::sample::SampleBattle;
use crate::document::{Fault, Faults, suggestion};
use crate::scenario::{Army, CompiledScenario, Draft, Market};
use crate::{Blueprint, Scenario, SideId};

/// The place that a fault of a matchup's own overrides names.
const ORIGIN: &str = "matchup";
/// Each pair of factions holds two scenarios in memory.
const MAX_FACTIONS: usize = 32;

/// One of the two in a [`Matchup`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Player {
    First,
    Second,
}

impl Player {
    pub(super) const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub(super) fn index(self) -> usize {
        self as usize
    }

    pub(super) fn other(self) -> Self {
        Self::BOTH[1 - self.index()]
    }

    /// This player's and the other's, in the order of the players.
    pub(super) fn order<T>(self, own: T, other: T) -> [T; 2] {
        if self == Self::First { [own, other] } else { [other, own] }
    }
}

/// Battles take the set-ups in turn, and after each round of those the next seating.
#[derive(Clone, Debug)]
pub(super) struct Matchup {
    /// The players: sides, or factions.
    pub names: [String; 2],
    /// The players' sides in the first seating. In the second, each has the other's.
    pub sides: [SideId; 2],
    /// One, or two.
    pub seatings: Vec<Seating>,
    /// How many of its battles have been fought.
    pub fought: Arc<AtomicU64>,
}

#[derive(Clone, Debug)]
pub(super) struct Seating {
    pub blueprint: Blueprint,
    pub scenario: Scenario,
    /// Its name among the variants that practise.
    pub variant: String,
}

impl Matchup {
    /// The first side of each alliance that drafts, or else its first. A side that is `named` stands for its alliance.
    pub(super) fn of_sides(blueprint: &Blueprint, named: Option<&str>) -> Result<Self, Faults> {
        let scenario = blueprint.build()?;
        let (compiled, named) = (scenario.compiled(0), named.map(|name| side_named(&scenario, name)).transpose()?);
        let mut sides = leading_sides(compiled)?;
        if let Some(side) = named {
            sides[compiled.sides[side].alliance.index()] = SideId(side as u16);
        }
        let names = sides.map(|side| compiled.sides[side.index()].name.clone());
        Ok(Self {
            names,
            sides,
            seatings: vec![Seating { blueprint: blueprint.clone(), scenario, variant: String::new() }],
            fought: Arc::default(),
        })
    }

    /// Each of these factions against each later one; with no `names`, all that the scenario has.
    pub(super) fn league(blueprint: &Blueprint, names: &[String]) -> Result<Vec<Self>, Faults> {
        let scenario = blueprint.build()?;
        let (factions, compiled) = (factions(&scenario, names)?, scenario.compiled(0));
        let sides = leading_sides(compiled)?;
        let side_names = sides.map(|side| &compiled.sides[side.index()].name);
        if let Some(side) = sides.iter().map(|side| &compiled.sides[side.index()]).find(|side| side.draft.is_none()) {
            let fault = Fault::new(format!("the side `{}` does not draft, so no faction can take it", side.name));
            return Err(fault.hint(format!("give it `draft: (faction: {}, budget: 80)`", quoted(factions[0]))).into());
        }
        let seating = |pair: [&str; 2]| {
            let mut blueprint = blueprint.clone();
            for (side, faction) in sides.iter().zip(pair) {
                blueprint.set_from(ORIGIN, &format!("sides.{}.draft={}", side.index(), draft_from(faction)))?;
            }
            let variant = format!("{} as {}, {} as {}", pair[0], side_names[0], pair[1], side_names[1]);
            Ok::<_, Faults>(Seating { scenario: blueprint.build()?, blueprint, variant })
        };
        let pairs = (0..factions.len()).flat_map(|first| (first + 1..factions.len()).map(move |later| [first, later]));
        let matchup = |[first, second]: [&str; 2]| {
            let seatings = vec![seating([first, second])?, seating([second, first])?];
            Ok(Self { names: [first, second].map(str::to_owned), sides, seatings, fought: Arc::default() })
        };
        pairs.map(|pair| matchup(pair.map(|place| factions[place]))).collect()
    }

    /// The scenario of the first seating.
    pub(super) fn scenario(&self) -> &Scenario {
        &self.seatings[0].scenario
    }

    pub(super) fn setups(&self) -> usize {
        self.scenario().compiled_setups().len()
    }

    /// A player's draft in the first battle.
    pub(super) fn draft(&self, player: Player) -> Option<&Draft> {
        self.scenario().compiled(0).sides[self.sides[player.index()].index()].draft.as_ref()
    }

    /// What each player can buy, which must be the same in all battles. It is nothing for a side that does not draft.
    pub(super) fn markets(&self) -> Result<[Market; 2], Fault> {
        let market = |player: Player| {
            let mut all = self.seatings.iter().enumerate().flat_map(|(place, seating)| {
                let side = self.sides[(player.index() + place) % 2].index();
                let setups = seating.scenario.compiled_setups().iter();
                setups.map(move |compiled| compiled.sides[side].draft.as_ref().map(|draft| &draft.market))
            });
            let first = all.next().flatten();
            if all.all(|market| market == first) {
                return Ok(first.cloned().unwrap_or_default());
            }
            let message = format!("`{}` cannot buy the same army in every battle", self.names[player.index()]);
            Err(Fault::new(message).hint(match self.seatings.len() {
                1 => "give its draft the same species, costs, limits and budget in every set-up",
                _ => "give it the same species, costs, limits and budget on both sides and in every set-up",
            }))
        };
        Ok([market(Player::First)?, market(Player::Second)?])
    }

    /// The matchup once its sides have had any practice, which is with the armies that the scenario drafts.
    /// `prefix` tells it from the same matchup in other variants of a study.
    pub(super) fn practised(mut self, runner: &Runner, prefix: &str, seeds: Seeds) -> Self {
        for (seating, seeds) in self.seatings.iter_mut().zip([seeds, Seeds::One]) {
            let parts = [prefix, &seating.variant].into_iter().filter(|part| !part.is_empty());
            seating.variant = parts.collect::<Vec<_>>().join(", ");
            seating.scenario = runner.practised(&seating.scenario, &seating.variant, seeds);
        }
        self
    }

    /// The first battle of the first seating, in which players field any `armies` that they are given.
    pub(super) fn sample(
        &self,
        runner: &Runner,
        options: &Options,
        armies: [Option<&Army>; 2],
    ) -> Result<SampleBattle, Faults> {
        let Seating { blueprint, variant, .. } = &self.seatings[0];
        let mut blueprint = blueprint.clone();
        for (side, army) in self.sides.iter().zip(armies) {
            let Some((draft, army)) = self.scenario().compiled(0).sides[side.index()].draft.as_ref().zip(army) else {
                continue;
            };
            let (path, units) = (format!("sides.{}.draft.army", side.index()), draft.market.units(army));
            // Tables merge, so an army that the file gives must go first.
            blueprint.set_from(ORIGIN, &format!("{path}=none"))?;
            blueprint.set_from(ORIGIN, &format!("{path}={}", ron::to_string(&units).unwrap_or_default()))?;
        }
        let scenario = runner.practised(&blueprint.build()?, variant, Seeds::One);
        let sample = SampleBattle::new(options, scenario, 0, options.battles);
        Ok(if variant.is_empty() { sample } else { sample.labelled(variant) })
    }
}

fn leading_sides(compiled: &CompiledScenario) -> Result<[SideId; 2], Fault> {
    if compiled.alliances.len() != 2 {
        let fault = Fault::new("armies and factions are judged in battles between two alliances");
        return Err(fault.hint("take a side out, or give it an `alliance`"));
    }
    Ok([0, 1].map(|alliance| {
        let own = compiled.side_ids().filter(|side| compiled.sides[side.index()].alliance.index() == alliance);
        own.min_by_key(|side| compiled.sides[side.index()].draft.is_none()).unwrap_or(SideId(0))
    }))
}

/// The factions of these names, each once; or all.
fn factions<'a>(scenario: &'a Scenario, names: &[String]) -> Result<Vec<&'a str>, Fault> {
    let mut factions = if names.is_empty() { scenario.factions().collect() } else { Vec::new() };
    for name in names.iter().filter(|_| scenario.factions().len() > 0) {
        let unknown = || Fault::new(format!("unknown faction `{name}`")).hint(suggestion(name, scenario.factions()));
        let faction = scenario.factions().find(|faction| faction == name).ok_or_else(unknown)?;
        factions.extend(Some(faction).filter(|faction| !factions.contains(faction)));
    }
    match factions.len() {
        0 => Err(Fault::new("this scenario has no factions").hint(
            "give a sheet of species a `faction` column, or write `factions: {\"Wild\": (from: [\"wolf\", \"bear\"])}`",
        )),
        1 => Err(Fault::new(format!("`{}` has no other faction to meet", factions[0])).hint("give two or more")),
        2..=MAX_FACTIONS => Ok(factions),
        many => Err(Fault::new(format!("{many} factions are to meet, and the limit is {MAX_FACTIONS}"))
            .hint("take some of them at a time")),
    }
}

/// The value that has a side's `draft` buy from a faction, and forget its own list.
pub(crate) fn draft_from(faction: &str) -> String {
    format!("(faction: {}, from: none, limits: none, army: none)", quoted(faction))
}

/// A name as a value in an override.
pub(super) fn quoted(name: &str) -> String {
    ron::to_string(name).unwrap_or_default()
}
