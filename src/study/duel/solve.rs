//! The exact result of a duel between two adjacent Brutes, found without sampling.
//!
//! A Brute takes no stance, so it never counters, and its energy follows a fixed schedule. All that
//! the dice decide is each one's health and balance. The chance of every pair of those is carried
//! from turn to turn, through the resolver that a battle rolls.

use std::cmp::Ordering;
use std::collections::HashMap;

use crate::battle::{AttackParams, BattleState, BattleView, Manner};
use crate::rules::{Dice, Energy, ExhaustiveDice, Harm, Health, Module, Purpose, Skill, Specialty, Strike, Vitals};
use crate::scenario::{Holds, InitiativeRule, UnitDef, UnitId};
use crate::study::tidy;

const DUELLISTS: [UnitId; 2] = [UnitId(0), UnitId(1)];
/// The most pairs of states that are held at once.
const MAX_PAIRS: usize = 4_000_000;
/// The most transitions between states that are followed in all.
const MAX_STEPS: usize = 400_000_000;
/// A duel that is less likely than this to go on cannot move the twelve decimals that are given.
const NEGLIGIBLE: f64 = 1e-16;

/// How a duel comes out. The wins and the timeout add up to 1.
#[derive(Clone, Debug, Default)]
pub(super) struct Solution {
    pub wins: [f64; 2],
    /// The chance that each has the first turn.
    pub first: [f64; 2],
    pub timeout: f64,
    pub mean_rounds: f64,
}

impl Solution {
    /// An error names what the solution does not cover.
    pub(super) fn solve(mut self, battle: &mut BattleState) -> Result<Self, String> {
        let view = &battle.view();
        if let Some(reason) = unsupported_feature(view) {
            return Err(reason);
        }
        let leads = first_turn(DUELLISTS.map(|unit| &view.variant(unit).def));
        self.first = [leads, 1.0 - leads];
        for first in (0..2).filter(|&first| [leads, 1.0 - leads][first] > 0.0) {
            self.play(battle, first).ok_or("the two have too many states of health between them")?;
        }
        let figures = self.wins.iter_mut().chain(&mut self.first).chain([&mut self.timeout, &mut self.mean_rounds]);
        figures.for_each(|figure| *figure = tidy(*figure));
        Ok(self)
    }

    /// Adds in the duels in which `first` has the first turn. None if that is too much work.
    fn play(&mut self, battle: &mut BattleState, first: usize) -> Option<()> {
        let mut fighters = DUELLISTS.map(|unit| Duellist::new(unit, &battle.view()));
        // A row for each state of whoever acts next, and a column for each of the other's.
        let mut chances = vec![vec![self.first[first]]];
        let (mut steps, mut going_on) = (0, self.first[first]);
        for _ in 0..battle.view().rules().round_limit {
            self.mean_rounds += going_on;
            for side in [first, 1 - first] {
                let [own, other] = fighters.get_disjoint_mut([side, 1 - side]).ok()?;
                let energy = own.take_turn(&battle.view());
                for (state, row) in chances.iter_mut().enumerate() {
                    let strikes = energy.map(|energy| own.strikes(battle, other.unit, state, energy));
                    let blows = own.states[state / 2].health.members();
                    self.wins[side] += other.receive_turn(row, strikes, blows, &mut steps)?;
                }
                if chances.len() * 2 * other.states.len() > MAX_PAIRS {
                    return None;
                }
                let column = |column| chances.iter().map(|row| row.get(column).copied().unwrap_or(0.0)).collect();
                chances = (0..2 * other.states.len()).map(column).collect();
            }
            going_on = chances.iter().flatten().sum();
            if going_on < NEGLIGIBLE {
                break;
            }
        }
        self.timeout += going_on;
        Some(())
    }
}

/// What one blow leads to: the target's next vitals unless it is out, whether it was a fumble, and the chance.
type Branch = (Option<usize>, bool, f64);

/// State `2 * n` of a duellist is its vitals number `n`; the next is the same with its foe off balance.
struct Duellist {
    unit: UnitId,
    energy: Energy,
    is_exhausted: bool,
    states: Vec<Vitals>,
    numbers: HashMap<Vitals, usize>,
    /// The transitions for each strike that has been aimed at this duellist.
    blows: HashMap<Strike, Blows>,
}

struct Blows {
    /// Each harm, whether it comes with a fumble, and its chance.
    outcomes: Vec<(Option<Harm>, bool, f64)>,
    /// By the number of the vitals that are struck.
    branches: Vec<Vec<Branch>>,
}

impl Duellist {
    fn new(unit: UnitId, view: &BattleView) -> Self {
        let vitals = view.variant(unit).vitals;
        let (states, numbers) = (vec![vitals], HashMap::from([(vitals, 0)]));
        Self { unit, energy: view.full_energy(unit), is_exhausted: false, states, numbers, blows: HashMap::new() }
    }

    /// Spends or regains a turn's energy. Gives the energy that the duellist attacks with, or None if it rests.
    fn take_turn(&mut self, view: &BattleView) -> Option<Energy> {
        let (had, cost) = (self.energy, view.held(self.unit).weapon.energy);
        if std::mem::take(&mut self.is_exhausted) || had < cost {
            self.energy = (had + view.rules().rest).min(view.full_energy(self.unit));
            return None;
        }
        self.energy = had.less(cost);
        self.is_exhausted = self.energy == Energy(0) && had > Energy(0);
        Some(had)
    }

    /// The duellist's attack in one state: when steady, and when off balance.
    fn strikes(&self, battle: &mut BattleState, target: UnitId, state: usize, energy: Energy) -> [Strike; 2] {
        battle.vitals[self.unit.index()].0 = self.states[state / 2];
        [0, 1].map(|off_balance| {
            battle.staminas[self.unit.index()].off_balance = off_balance;
            let view = battle.view();
            view.strike(&AttackParams { energy, ..view.attack_params(self.unit, target, Manner::Normal) }, &mut ())
        })
    }

    /// Updates the chance of each state for the foe's turn, and gives the chance that the duellist fell.
    fn receive_turn(
        &mut self,
        chances: &mut Vec<f64>,
        strikes: Option<[Strike; 2]>,
        blows: u32,
        steps: &mut usize,
    ) -> Option<f64> {
        let (before, mut fell) = (std::mem::take(chances), 0.0);
        for off_balance in 0..2 {
            // An old fumble lasts through this turn, and no longer.
            let mut part: Vec<f64> =
                before.iter().skip(off_balance).step_by(2).flat_map(|&chance| [chance, 0.0]).collect();
            if let Some(strikes) = &strikes {
                for _ in 0..blows {
                    fell += self.suffer(&mut part, &strikes[off_balance], steps)?;
                }
            }
            part.iter().enumerate().for_each(|(state, &chance)| add(chances, state, chance));
        }
        Some(fell)
    }

    fn suffer(&mut self, chances: &mut Vec<f64>, strike: &Strike, steps: &mut usize) -> Option<f64> {
        let (before, mut fell) = (std::mem::take(chances), 0.0);
        let blows =
            self.blows.entry(*strike).or_insert_with(|| Blows { outcomes: outcomes(strike), branches: Vec::new() });
        while blows.branches.len() < before.len().div_ceil(2) {
            let vitals = self.states[blows.branches.len()];
            let branch = |&(harm, fumbled, chance): &(Option<Harm>, bool, f64)| {
                let number = after(vitals, harm).map(|vitals| {
                    *self.numbers.entry(vitals).or_insert_with(|| {
                        self.states.push(vitals);
                        self.states.len() - 1
                    })
                });
                (number, fumbled, chance)
            };
            blows.branches.push(blows.outcomes.iter().map(branch).collect());
        }
        for (state, &weight) in before.iter().enumerate().filter(|(_, weight)| **weight > 0.0) {
            for &(number, fumbled, chance) in &blows.branches[state / 2] {
                match number {
                    Some(number) => add(chances, 2 * number + usize::from(fumbled || state % 2 == 1), weight * chance),
                    None => fell += weight * chance,
                }
            }
        }
        *steps += before.len() * blows.outcomes.len();
        (*steps <= MAX_STEPS && self.states.len() <= MAX_PAIRS / 4).then_some(fell)
    }
}

fn add(chances: &mut Vec<f64>, state: usize, chance: f64) {
    if chances.len() <= state {
        chances.resize(state + 1, 0.0);
    }
    chances[state] += chance;
}

fn outcomes(strike: &Strike) -> Vec<(Option<Harm>, bool, f64)> {
    let mut outcomes: Vec<(Option<Harm>, bool, f64)> = Vec::new();
    ExhaustiveDice::default().visit(
        |dice| strike.resolve(dice),
        |blow, chance| match outcomes.iter_mut().find(|outcome| (outcome.0, outcome.1) == (blow.harm, blow.fumbled())) {
            Some(outcome) => outcome.2 += chance,
            None => outcomes.push((blow.harm, blow.fumbled(), chance)),
        },
    );
    outcomes
}

/// The vitals after a harm; None if the unit is out. Which wounds are virtual is dropped: that matters only after a battle.
fn after(mut vitals: Vitals, harm: Option<Harm>) -> Option<Vitals> {
    harm.and_then(|harm| vitals.suffer(harm));
    match &mut vitals.health {
        Health::Wounds(track) => track.virtual_marks = [0; 4],
        Health::Points(pool) => pool.virtual_loss = 0,
    }
    (!vitals.health.is_out()).then_some(vitals)
}

/// A feature, if there is one, by which more than health, energy and balance would change in the duel.
fn unsupported_feature(view: &BattleView) -> Option<String> {
    let module =
        [(Module::Criticals, "Criticals"), (Module::Wear, "Wear")].into_iter().find(|(module, _)| view.has(*module));
    let of_unit = |[unit, foe]: [UnitId; 2]| {
        let (variant, mode) = (view.variant(unit), view.held(unit));
        let features = [
            (!variant.traits.is_empty(), "traits or disadvantages"),
            (!mode.traits.is_empty(), "a weapon with traits or effects"),
            (mode.blast.is_some(), "a weapon that blasts"),
            (view.defs().weapons[variant.weapons[0].index()].uses.is_some(), "a weapon that is used up"),
            (!mode.strikes || mode.weapon.reach == 0, "a weapon that cannot strike"),
            (!variant.statuses.is_empty(), "a status"),
            (view.armour(unit, 0).is_some_and(|armour| armour.points.is_some()), "armour that wears out"),
            (variant.parts[0].holds == Some(Holds::Weapon), "a torso that holds its weapon"),
            (variant.bodiless || !variant.slain_by.is_empty(), "`bodiless` or `slain_by`"),
            (!variant.triggers.0.is_empty(), "effects when it falls"),
            (variant.tactic.moves_points(), "a tactic"),
            (variant.unaware || variant.hidden, "`unaware` or `hidden`"),
            (variant.facing.is_some() && view.has(Module::Facing), "a `facing` of its own"),
            (view.has(Module::Fog) && !view.knows(view.alliance(unit), foe), "no sight of its foe"),
        ];
        features.into_iter().find(|(has, _)| *has).map(|(_, feature)| format!("{} has {feature}", variant.kind))
    };
    let [a, b] = DUELLISTS;
    module.map(|(_, name)| format!("the module {name} is on")).or_else(|| of_unit([a, b])).or_else(|| of_unit([b, a]))
}

/// The chance that the first of two acts before the second.
fn first_turn([a, b]: [&UnitDef; 2]) -> f64 {
    let tie_break = |own: &UnitDef| match own.initiative {
        InitiativeRule::Rolled => (own.skills.bonus(Specialty::Initiative).0, own.skills.level(Skill::Agility)),
        InitiativeRule::Fixed(_) | InitiativeRule::Range(..) => (0, 0),
    };
    let (others, mut leads) = (scores(b, a), 0.0);
    for (own, chance) in scores(a, b) {
        for &(other, weight) in &others {
            leads += match (own, tie_break(a)).cmp(&(other, tie_break(b))) {
                Ordering::Greater => chance * weight,
                Ordering::Equal => chance * weight / 2.0,
                Ordering::Less => 0.0,
            };
        }
    }
    tidy(leads)
}

/// Each initiative that a duellist may have, with its chance.
fn scores(own: &UnitDef, other: &UnitDef) -> Vec<(i32, f64)> {
    match own.initiative {
        InitiativeRule::Fixed(score) => vec![(score, 1.0)],
        InitiativeRule::Range(low, high) => {
            let is_open = |&score: &i32| low == high || other.initiative != InitiativeRule::Fixed(score);
            let count = (low..=high).filter(is_open).count() as f64;
            (low..=high).filter(is_open).map(|score| (score, 1.0 / count)).collect()
        }
        InitiativeRule::Rolled => {
            let (bonus, mut scores) = (own.skills.bonus(Specialty::Initiative).0 / 10, Vec::new());
            ExhaustiveDice::default()
                .visit(|dice| dice.roll(Purpose::Other).total(), |total, chance| scores.push((total + bonus, chance)));
            scores
        }
    }
}
