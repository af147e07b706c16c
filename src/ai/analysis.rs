//! What a policy can work out about a scenario before any battle: what each unit is worth, and what each
//! alliance is playing for.

use std::cmp::Ordering;

use super::attack_table::AttackTable;
use super::odds_table::OddsTable;
use super::ratings::Ratings;
use crate::battle::{BattleView, EvalContext};
use crate::effect::{Condition, Effect, Filter, Measure, Quantity, Selector, ZoneId};
use crate::map::Cell;

use crate::scenario::{AllianceId, CompiledScenario, RosterEntry, UnitId, UnitVariant};

#[derive(Clone, Debug)]
pub(super) enum Goal {
    /// Have a zone to itself.
    Hold(ZoneId),
    /// Keep another from having one.
    Deny(ZoneId),
    /// Get these units into a zone.
    Reach(ZoneId, Group),
    /// Put these units out.
    Hunt(Group),
    /// Keep these units in the battle.
    Keep(Group),
    /// Get these units off the map.
    Escape(Group),
    /// Let the rounds go by, up to this one.
    Last(u32),
}

/// The units that an objective names, with what cannot change in a battle worked out beforehand.
#[derive(Clone, Debug)]
pub(super) struct Group {
    /// Sorted.
    pub candidates: Vec<UnitId>,
    /// What a candidate must pass as well.
    rest: Selector,
}

impl Group {
    fn new<'f>(filters: impl Iterator<Item = &'f Filter> + Clone, scenario: &CompiledScenario) -> Self {
        let fixed = |filter: &Filter, entry: &RosterEntry| match filter {
            Filter::Side(side) => Some(entry.side == Some(*side)),
            Filter::Named(name) => Some(entry.given_name == Some(*name)),
            _ => None,
        };
        let could_pass =
            |&unit: &UnitId| filters.clone().all(|filter| fixed(filter, scenario.entry(unit)) != Some(false));
        let rest = filters.clone().filter(|filter| !matches!(filter, Filter::Side(_) | Filter::Named(_)));
        let is_named = filters.clone().any(|filter| matches!(filter, Filter::Named(_)));
        let units = scenario.unit_ids().filter(|&unit| is_named || scenario.entry(unit).side.is_some());
        Self { candidates: units.filter(could_pass).collect(), rest: Selector(rest.cloned().collect()) }
    }

    #[inline]
    pub(super) fn has(&self, unit: UnitId, view: &BattleView) -> bool {
        self.candidates.binary_search(&unit).is_ok()
            && (self.rest.0.is_empty() || EvalContext::impartial(view).passes(&self.rest, unit))
    }
}

#[derive(Debug)]
pub(super) struct ScenarioAnalysis {
    pub ratings: Ratings,
    /// Each with the alliance that has it.
    pub goals: Vec<(AllianceId, Goal)>,
    pub edges: Vec<Cell>,
    /// The farthest that anyone can move and then attack.
    pub longest_threat: u32,
    /// About how long the sides take to meet.
    pub approach_rounds: f32,
    pub odds: OddsTable,
    /// Whether any ground or object gives cover, and whether any ground is higher than the rest.
    pub has_cover: bool,
    pub has_heights: bool,
    pub has_passages: bool,
    /// By cell: a bit for each direction in which a walker could stand.
    openings: Vec<u8>,
    /// The most hexes that anyone can push.
    pub longest_push: u32,
}

/// The analyses of the set-ups that a policy has played on, by their addresses. A battle keeps its
/// set-ups alive for as long as it keeps its policy.
#[derive(Debug, Default)]
pub(super) struct Analyses(Vec<(usize, ScenarioAnalysis, AttackTable)>);

impl Analyses {
    #[inline]
    pub(super) fn of(&mut self, scenario: &CompiledScenario) -> (&ScenarioAnalysis, &mut AttackTable) {
        let address = std::ptr::from_ref(scenario).addr();
        let place = self.0.iter().position(|(known, ..)| *known == address).unwrap_or_else(|| {
            self.0.push((address, ScenarioAnalysis::new(scenario), AttackTable::default()));
            self.0.len() - 1
        });
        let (_, analysis, attacks) = &mut self.0[place];
        (analysis, attacks)
    }
}

impl ScenarioAnalysis {
    /// Whether a hex lies between walls, so that a unit in it bars the way.
    #[inline(always)]
    pub(super) fn is_passage(&self, cell: Cell) -> bool {
        is_passage(self.openings[cell.index()])
    }

    /// How many hexes beside one a walker could stand on.
    #[inline(always)]
    pub(super) fn exits(&self, cell: Cell) -> u8 {
        self.openings[cell.index()].count_ones() as u8
    }

    #[cold]
    fn new(scenario: &CompiledScenario) -> Self {
        let odds = OddsTable::new(&scenario.rules);
        let mut goals = Vec::new();
        for (side, objective) in scenario.sides.iter().filter_map(|side| Some((side, side.objective.as_ref()?))) {
            read_goals(objective, true, &mut |goal| goals.push((side.alliance, goal)), scenario, side.alliance);
        }
        let threat = |variant: &UnitVariant| {
            let modes = variant.weapons.iter().flat_map(|weapon| &scenario.defs.weapons[weapon.index()].modes);
            let spells =
                variant.abilities.iter().map(|ability| scenario.defs.abilities[ability.index()].range.unwrap_or(0));
            variant.speed + modes.map(|mode| mode.weapon.reach).chain(spells).max().unwrap_or(0)
        };
        let (board, variants) = (&scenario.board, || scenario.roster.iter().flat_map(|entry| entry.variants.iter()));
        let longest_threat = variants().map(threat).max().unwrap_or(0);
        let has_cover = board.cells().any(|cell| board.tile(cell).cover.is_some())
            || variants().any(|variant| variant.object.as_ref().is_some_and(|object| object.cover.is_some()));
        let has_heights = board.cells().any(|cell| board.tile(cell).height != 0);
        let mut openings = vec![0; board.cell_count()];
        for cell in board.cells() {
            let is_open = |way| board.tile(board.neighbour(cell, way)).walk_cost.is_some();
            openings[cell.index()] = (0..6).fold(0, |ways, way| ways | u8::from(is_open(way)) << way);
        }
        Self {
            has_cover,
            has_heights,
            longest_push: variants().map(|variant| longest_push(variant, scenario)).max().unwrap_or(0),
            has_passages: board
                .cells()
                .any(|cell| board.tile(cell).walk_cost.is_some() && is_passage(openings[cell.index()])),
            openings,
            ratings: Ratings::new(scenario, &odds),
            approach_rounds: approach_rounds(scenario),
            goals,
            longest_threat,
            odds,
            edges: scenario.board.cells().filter(|&cell| scenario.board.is_edge(cell)).collect(),
        }
    }
}

/// The most hexes that a unit's abilities, traits or weapons push a target of its own size.
pub(super) fn longest_push(variant: &UnitVariant, scenario: &CompiledScenario) -> u32 {
    let modes = variant.weapons.iter().flat_map(|weapon| &scenario.defs.weapons[weapon.index()].modes);
    let traits = variant.traits.iter().chain(modes.flat_map(|mode| &mode.traits));
    let mut longest = 0;
    let mut read = |effect: &Effect| match effect {
        Effect::Push(push) if !push.is_pull => longest = push.hexes.max(longest),
        _ => {}
    };
    for trigger in traits.flat_map(|known| &known.triggers.0) {
        Effect::walk(&trigger.effects, &mut read);
    }
    for ability in &variant.abilities {
        Effect::walk(&scenario.defs.abilities[ability.index()].effects, &mut read);
    }
    longest
}

/// Whether more than one run of open directions ends.
#[inline(always)]
fn is_passage(openings: u8) -> bool {
    let ends = openings & !(openings >> 1 | openings << 5);
    ends & ends.wrapping_sub(1) != 0
}

/// By the first of each of the first two alliances, with a rest now and then.
fn approach_rounds(scenario: &CompiledScenario) -> f32 {
    const HEXES_A_ROUND: f32 = 7.0;
    let start = |alliance| {
        scenario
            .unit_ids()
            .filter(|&unit| scenario.entry(unit).alliance.0 == alliance)
            .find_map(|unit| scenario.spawn_of(unit))
    };
    start(0).zip(start(1)).map_or(0.0, |(a, b)| scenario.board.distance(a, b) as f32 / HEXES_A_ROUND)
}

/// Finds what would make a condition hold, or fail if it is not wanted.
fn read_goals(
    condition: &Condition,
    is_wanted: bool,
    found: &mut impl FnMut(Goal),
    scenario: &CompiledScenario,
    own: AllianceId,
) {
    match condition {
        Condition::All(parts) | Condition::Any(parts) => {
            parts.iter().for_each(|part| read_goals(part, is_wanted, found, scenario, own))
        }
        Condition::Not(part) => read_goals(part, !is_wanted, found, scenario, own),
        Condition::Compare(left, order, right) => {
            let is_left_high = match order {
                Ordering::Equal => (*right != Quantity::Number(0.0)) == is_wanted,
                _ => (*order == Ordering::Greater) == is_wanted,
            };
            [(left, right, is_left_high), (right, left, !is_left_high)]
                .into_iter()
                .filter_map(|(quantity, bound, is_high)| goal_of(quantity, bound, is_high, scenario, own))
                .for_each(found);
        }
        Condition::Ended(_) | Condition::Blow(_) => {}
    }
}

fn goal_of(
    quantity: &Quantity,
    bound: &Quantity,
    is_high: bool,
    scenario: &CompiledScenario,
    own: AllianceId,
) -> Option<Goal> {
    let (measure, units) = match quantity {
        Quantity::Round => {
            return is_high.then_some(Goal::Last(if let Quantity::Number(round) = bound {
                *round as u32
            } else {
                u32::MAX
            }));
        }
        Quantity::Held(zone, side) => {
            let goal = if is_high { Goal::Hold(*zone) } else { Goal::Deny(*zone) };
            return (is_high == (scenario.sides[side.index()].alliance == own)).then_some(goal);
        }
        Quantity::Number(_) | Quantity::Grappled => return None,
        Quantity::Of(measure, units) => (measure, units),
    };
    let zone = units.0.iter().find_map(|filter| if let Filter::In(zone) = filter { Some(*zone) } else { None });
    let group = |filters: &[Filter]| Group::new(filters.iter(), scenario);
    let anywhere = || Group::new(units.0.iter().filter(|filter| !matches!(filter, Filter::In(_))), scenario);
    match (measure, is_high, zone) {
        (Measure::Standing, true, Some(zone)) => Some(Goal::Reach(zone, anywhere())),
        (Measure::Standing | Measure::Health, true, _) | (Measure::Lost | Measure::Taken, false, _) => {
            Some(Goal::Keep(group(&units.0)))
        }
        (Measure::Standing | Measure::Health, false, _) | (Measure::Lost | Measure::Taken, true, _) => {
            Some(Goal::Hunt(group(&units.0)))
        }
        (Measure::Fled, true, _) => Some(Goal::Escape(group(&units.0))),
        _ => None,
    }
}
