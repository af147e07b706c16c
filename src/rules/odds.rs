//! Exact odds, found by running the rules once for every way that the dice can fall.

use serde::Serialize;

use super::{Blow, Category, Dice, Harm, Percent, Purpose, Roll, Strike};

/// The exact chance that `trial` returns true, over every outcome of its dice.
///
/// The trial must roll a bounded number of times, and look only at the total of a roll.
#[cfg(test)]
pub(crate) fn probability(mut trial: impl FnMut(&mut dyn Dice) -> bool) -> f64 {
    let mut total = 0.0;
    ExhaustiveDice::default().visit(|dice| trial(dice), |held, weight| total += if held { weight } else { 0.0 });
    total
}

/// Dice that walk the tree of outcomes like an odometer: one fork for each roll or chance.
#[derive(Debug, Default)]
pub(crate) struct ExhaustiveDice {
    forks: Vec<Fork>,
    depth: usize,
    weight: f64,
}

#[derive(Clone, Copy, Debug)]
struct Fork {
    taken: u8,
    branches: u8,
}

impl ExhaustiveDice {
    /// Calls `visit` with each result of `trial` and its probability.
    pub(crate) fn visit<T>(&mut self, mut trial: impl FnMut(&mut Self) -> T, mut visit: impl FnMut(T, f64)) {
        loop {
            (self.depth, self.weight) = (0, 1.0);
            let result = trial(self);
            visit(result, self.weight);
            while self.forks.pop_if(|fork| fork.taken + 1 == fork.branches).is_some() {}
            let Some(fork) = self.forks.last_mut() else { return };
            fork.taken += 1;
        }
    }

    fn branch(&mut self, branches: u8) -> u8 {
        if self.depth == self.forks.len() {
            self.forks.push(Fork { taken: 0, branches });
        }
        self.depth += 1;
        self.forks[self.depth - 1].taken
    }
}

impl Dice for ExhaustiveDice {
    fn roll(&mut self, _: Purpose) -> Roll {
        let total = self.branch(19) + 2;
        self.weight *= f64::from(10 - total.abs_diff(11)) / 100.0;
        Roll(total / 2, total - total / 2)
    }

    fn chance(&mut self, chance: Percent) -> bool {
        let happens = self.branch(2) == 0;
        self.weight *= if happens { chance.probability() } else { 1.0 - chance.probability() };
        happens
    }
}

/// The exact odds of one blow.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// The chance that the attack hits, counting the chance of going wide.
    pub hit: f64,
    /// The chance that the attack deals nothing, for any reason.
    pub nothing: f64,
    /// Every harm that the attack can deal, lightest first, each with its chance.
    pub harms: Vec<(Harm, f64)>,
}

/// The chance of each wound. They add up to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WoundOdds {
    /// No wound.
    pub none: f64,
    /// A Light wound.
    pub light: f64,
    /// A Medium wound.
    pub medium: f64,
    /// A Serious wound.
    pub serious: f64,
    /// A Lethal wound.
    pub lethal: f64,
}

impl Odds {
    pub(crate) fn of(strike: &Strike) -> Self {
        Self::over(|dice| strike.resolve(dice))
    }

    /// The odds of a blow that is rolled some other way, such as with no attack roll.
    pub(crate) fn over(roll: impl FnMut(&mut ExhaustiveDice) -> Blow) -> Self {
        let mut odds = Self::default();
        ExhaustiveDice::default().visit(roll, |blow, weight| {
            odds.hit += if blow.hit { weight } else { 0.0 };
            let Some(harm) = blow.harm.filter(|_| !blow.blocked) else { return odds.nothing += weight };
            match odds.harms.binary_search_by_key(&harm, |(harm, _)| *harm) {
                Ok(found) => odds.harms[found].1 += weight,
                Err(index) => odds.harms.insert(index, (harm, weight)),
            }
        });
        // Summing leaves noise in the last bits, which would print as 0.6400000000000001.
        let chances = odds.harms.iter_mut().map(|(_, chance)| chance);
        chances.chain([&mut odds.hit, &mut odds.nothing]).for_each(|chance| *chance = tidy(*chance));
        odds
    }

    /// Adds in the odds of another way that things may go, which has this chance.
    pub(crate) fn mix(&mut self, other: &Self, weight: f64) {
        self.hit = tidy(self.hit + other.hit * weight);
        self.nothing = tidy(self.nothing + other.nothing * weight);
        for &(harm, chance) in &other.harms {
            match self.harms.binary_search_by_key(&harm, |(harm, _)| *harm) {
                Ok(found) => self.harms[found].1 = tidy(self.harms[found].1 + chance * weight),
                Err(index) => self.harms.insert(index, (harm, tidy(chance * weight))),
            }
        }
    }

    /// The chance of exactly this harm.
    pub fn chance_of(&self, harm: Harm) -> f64 {
        self.harms.iter().find(|(dealt, _)| *dealt == harm).map_or(0.0, |(_, chance)| *chance)
    }

    /// The odds against a target with wound boxes.
    pub fn wounds(&self) -> WoundOdds {
        let [light, medium, serious, lethal] = Category::ALL.map(|row| self.chance_of(Harm::Wound(row)));
        WoundOdds { none: self.nothing, light, medium, serious, lethal: lethal + self.chance_of(Harm::Fatal) }
    }

    /// The mean points dealt to a target with points, misses included.
    pub fn mean_points(&self) -> f64 {
        let points = |harm: Harm| if let Harm::Points(points) = harm { f64::from(points) } else { 0.0 };
        tidy(self.harms.iter().fold(0.0, |mean, &(harm, chance)| mean + points(harm) * chance))
    }
}

fn tidy(value: f64) -> f64 {
    (value * 1e12).round() / 1e12
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Ruleset;
    use crate::rules::attack::tests::between_equals;

    #[test]
    fn a_medium_weapon_between_equals_has_the_worked_odds() {
        let odds = Odds::of(&between_equals(Category::Medium));
        assert_eq!(odds.hit, 0.64);
        let worked = WoundOdds { none: 0.3664, light: 0.0, medium: 0.4914, serious: 0.126, lethal: 0.0162 };
        assert_eq!(odds.wounds(), worked);
    }

    #[test]
    fn a_strong_attack_hits_seven_tenths_as_often_for_one_point_six_times_the_points() {
        let normal = Strike { points: 2, pooled: true, ..between_equals(Category::Medium) };
        let strong = Odds::of(&Strike { strong: Some(Ruleset::default().strong), ..normal });
        assert_eq!(strong.hit, 0.448);
        assert!((strong.mean_points() - 0.7 * 1.6 * Odds::of(&normal).mean_points()).abs() < 1e-9);
    }
}
