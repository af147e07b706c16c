//! What a policy can work out about a scenario before any battle: what each unit is worth, and what each
//! alliance is playing for.

use std::cmp::Ordering;

use super::odds_table::{AttackEstimate, OddsTable};
use crate::battle::{BattleView, EvalContext};
use crate::effect::{Condition, Filter, Measure, Quantity, Selector, ZoneId};
use crate::map::Cell;
use crate::rules::{Category, Health, RollTotals, Strike, Tenths, Vitals, Weapon};
use crate::scenario::{AllianceId, CompiledScenario, RosterEntry, UnitDef, UnitId};

/// How strong a unit is, measured against a plain soldier, who is worth about 1.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rating {
    /// The first unit that is just like it.
    pub kind: UnitId,
    /// The root of its harm times its toughness, which is what adds up over an army.
    pub worth: f32,
    /// What one of its turns is worth.
    pub turn: f32,
    /// What a point of energy is worth to one who must rest for it, and the share of all its energy that it is.
    pub energy: f32,
    pub per_energy: f32,
    /// Its abilities are worth more than its blows.
    pub is_caster: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Goal {
    /// Have a zone to itself.
    Hold(ZoneId),
    /// Get these units into a zone.
    Reach(ZoneId, Group),
    /// Put these units out.
    Hunt(Group),
    /// Keep these units in the battle.
    Keep(Group),
    /// Get these units off the map.
    Escape(Group),
    /// Let the rounds go by.
    Last,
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
    /// By unit.
    pub ratings: Vec<Rating>,
    /// By species; only where something can be summoned.
    pub species: Vec<Rating>,
    /// Each with the alliance that has it.
    pub goals: Vec<(AllianceId, Goal)>,
    pub edges: Vec<Cell>,
    /// The farthest that anyone can move and then attack.
    pub longest_threat: u32,
    pub odds: OddsTable,
    /// Whether any ground or object gives cover, and whether any ground is higher than the rest.
    pub has_cover: bool,
    pub has_heights: bool,
}

/// The analyses of the set-ups that a policy has played on, by their addresses. A battle keeps its
/// set-ups alive for as long as it keeps its policy.
#[derive(Debug, Default)]
pub(super) struct Analyses(Vec<(usize, ScenarioAnalysis)>);

impl Analyses {
    #[inline]
    pub(super) fn of(&mut self, scenario: &CompiledScenario) -> &ScenarioAnalysis {
        let address = std::ptr::from_ref(scenario).addr();
        let place = self.0.iter().position(|(known, _)| *known == address).unwrap_or_else(|| {
            self.0.push((address, ScenarioAnalysis::new(scenario)));
            self.0.len() - 1
        });
        &self.0[place].1
    }
}

impl ScenarioAnalysis {
    #[cold]
    fn new(scenario: &CompiledScenario) -> Self {
        let odds = OddsTable::new(&scenario.rules);
        let (mut ratings, mut kinds) = (Vec::new(), Vec::<(&UnitDef, Rating)>::new());
        for (unit, entry) in scenario.unit_ids().zip(&scenario.roster) {
            let def = &entry.variants[0].def;
            let is_twin = |(known, _): &&(&UnitDef, Rating)| std::ptr::eq(*known, def) || *known == def;
            // One who can change its form is like no other.
            let twin = kinds.iter().rev().take(32).find(is_twin).map(|(_, rating)| *rating);
            let rating = twin.unwrap_or_else(|| kinds.push_mut((def, rate(unit, scenario, &odds))).1);
            ratings.push(Rating { kind: if entry.variants.len() == 1 { rating.kind } else { unit }, ..rating });
        }
        let mut species = vec![Rating::default(); scenario.species.len()];
        for (entry, &rating) in scenario.roster.iter().zip(&ratings) {
            if let crate::scenario::Arrival::Summoned(summoned) = entry.arrival {
                species[summoned.index()] = rating;
            }
        }
        let mut goals = Vec::new();
        for (side, objective) in scenario.sides.iter().filter_map(|side| Some((side, side.objective.as_ref()?))) {
            read_goals(objective, true, &mut |goal| goals.push((side.alliance, goal)), scenario, side.alliance);
        }
        let threat = |variant: &crate::scenario::UnitVariant| {
            let modes = variant.weapons.iter().flat_map(|weapon| &scenario.defs.weapons[weapon.index()].modes);
            variant.speed + modes.map(|mode| mode.weapon.reach).max().unwrap_or(0)
        };
        let longest_threat = scenario.roster.iter().map(|entry| threat(&entry.variants[0])).max().unwrap_or(0);
        let (board, mut variants) = (&scenario.board, scenario.roster.iter().flat_map(|entry| entry.variants.iter()));
        let has_cover = board.cells().any(|cell| board.tile(cell).cover.is_some())
            || variants.any(|variant| variant.object.as_ref().is_some_and(|object| object.cover.is_some()));
        let has_heights = board.cells().any(|cell| board.tile(cell).height != 0);
        Self {
            has_cover,
            has_heights,
            ratings,
            species,
            goals,
            longest_threat,
            odds,
            edges: scenario.board.cells().filter(|&cell| scenario.board.is_edge(cell)).collect(),
        }
    }
}

fn rate(kind: UnitId, scenario: &CompiledScenario, odds: &OddsTable) -> Rating {
    /// The plain soldier has 3 in every skill, a sword and no armour.
    const SKILL: Tenths = Tenths::points(3);
    let def = &scenario.entry(kind).variants[0];
    if def.object.is_some() {
        return Rating { kind, ..Rating::default() };
    }
    let (rules, fighter) = (&scenario.rules, &def.fighter);
    let soldier = Vitals { health: Health::wounds(rules.boxes), hero_points: 0 };
    let blows = def.formation.map_or(def.full_health().members() as f32, |formation| (formation.members as f32).sqrt());
    let modes =
        def.weapons.iter().flat_map(|weapon| &scenario.defs.weapons[weapon.index()].modes).filter(|mode| mode.strikes);
    let harm = modes.fold(0.0, |most: f32, mode| {
        let attack = fighter.attack[mode.weapon.skill as usize] + mode.weapon.attack - SKILL - rules.defence_base;
        let totals = RollTotals { attack, damage: fighter.might + mode.weapon.might - SKILL - rules.resistance_base };
        most.max(odds.expect(&AttackEstimate::progress(
            &Strike::new(totals, &mode.weapon, false, rules),
            &soldier,
            false,
        )))
    });
    let turn = (harm * blows).max(if def.abilities.is_empty() { 0.02 } else { 0.2 });

    let shield = def.shield.as_ref().map(|shield| shield.bonus).or(def.formation.map(|formation| formation.shield));
    let shield = shield.unwrap_or_default();
    let totals = RollTotals { attack: SKILL - fighter.defence - shield, damage: SKILL - fighter.resistance };
    let whole = Vitals { health: def.full_health(), ..def.vitals };
    let mut sword = Strike::new(totals, &Weapon::plain(Category::Medium, rules), whole.health.is_pooled(), rules);
    sword.armour_steps = def.parts[0].armour.as_ref().map_or(0, |worn| worn.armour.steps);
    let frailty = odds.expect(&AttackEstimate::progress(&sword, &whole, false)).max(0.004);
    let (energy, per_energy) = (turn / rules.rest.0.max(2) as f32, 1.0 / def.energy.0.max(1) as f32);
    Rating {
        kind,
        worth: (turn / frailty).sqrt(),
        turn,
        energy,
        per_energy,
        is_caster: !def.abilities.is_empty() && turn > harm * blows,
    }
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
            [(left, is_left_high), (right, !is_left_high)]
                .into_iter()
                .filter_map(|(quantity, is_high)| goal_of(quantity, is_high, scenario, own))
                .for_each(found);
        }
        Condition::Ended(_) | Condition::Blow(_) => {}
    }
}

fn goal_of(quantity: &Quantity, is_high: bool, scenario: &CompiledScenario, own: AllianceId) -> Option<Goal> {
    let (measure, units) = match quantity {
        Quantity::Round => return is_high.then_some(Goal::Last),
        Quantity::Held(zone, side) => {
            return (is_high == (scenario.sides[side.index()].alliance == own)).then_some(Goal::Hold(*zone));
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
