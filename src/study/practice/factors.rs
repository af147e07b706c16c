//! The factors that one side's practice may change.

use std::collections::BTreeSet;

use crate::Scenario;
use crate::effect::{SideId, SpeciesId};
use crate::scenario::{Learned, PolicySpec, SpeciesWeight, Weight};

/// The factors of the whole side, and those of each species that can be in its battles.
#[derive(Debug)]
pub(super) struct Factors {
    pub side: SideId,
    /// By set-up: what the scenario says that the side has learned.
    written: Vec<Learned>,
    /// For each factor, its index in each set-up's `Learned`. A set-up may lack a species, or number it otherwise.
    places: Vec<Vec<Option<usize>>>,
}

impl Factors {
    /// None if the side never plays as a Tactician.
    pub(super) fn of(scenario: &Scenario, side: usize) -> Option<Self> {
        let setups = scenario.compiled_setups();
        let heeds_factors = |policy: &PolicySpec| match policy {
            PolicySpec::Tactician(_) | PolicySpec::Search { .. } | PolicySpec::Script(_) => true,
            PolicySpec::Idle | PolicySpec::Random | PolicySpec::Brute => false,
        };
        if !setups.iter().any(|compiled| compiled.policies_of(side).any(heeds_factors)) {
            return None;
        }
        let mut of_species = BTreeSet::new();
        for compiled in setups {
            for entry in &compiled.roster {
                let Some(owner) = entry.side else { continue };
                let matters = |weight: &usize| match *weight == SpeciesWeight::Priority as usize {
                    true => entry.alliance != compiled.sides[side].alliance,
                    false => owner.index() == side,
                };
                for species in entry.variants.iter().filter_map(|variant| variant.species) {
                    let weights = (0..SpeciesWeight::KEYS.len()).filter(matters);
                    of_species.extend(weights.map(|weight| (compiled.names.name(species), weight)));
                }
            }
        }
        let of_species = of_species.into_iter().map(|(name, weight)| {
            let ids = setups.iter().map(|compiled| compiled.names.find::<SpeciesId>(name));
            ids.map(|species| Some(Learned::first_of(species?) + weight)).collect()
        });
        let places = (0..Weight::KEYS.len()).map(|weight| vec![Some(weight); setups.len()]).chain(of_species).collect();
        let written = setups.iter().map(|compiled| compiled.learned_by(side)).collect();
        Some(Self { side: SideId(side as u16), written, places })
    }

    pub(super) fn count(&self) -> usize {
        self.places.len()
    }

    /// What the side plays by in a set-up. `point` has the logarithm of what each written factor is multiplied by, and
    /// is empty for no change.
    pub(super) fn at(&self, setup: usize, point: &[f64]) -> Learned {
        let mut learned = self.written[setup].clone();
        for (places, change) in self.places.iter().zip(point).filter(|(_, change)| **change != 0.0) {
            let Some(factor) = places[setup].map(|place| &mut learned.factors[place]) else { continue };
            *factor = rounded(f64::from(*factor) * libm::exp(*change));
        }
        learned
    }
}

/// To three digits, so that a saved file plays exactly what was judged.
fn rounded(factor: f64) -> f32 {
    let factor = factor.clamp(f64::from(Learned::MOST).recip(), Learned::MOST.into());
    let scale = [10.0, 100.0, 1_000.0].into_iter().find(|scale| factor * scale >= 100.0).unwrap_or(10_000.0);
    ((factor * scale).round() / scale) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_factor_has_three_digits_and_stays_within_what_a_file_may_say() {
        let factors = [12.345, 1.2345, 0.12345, 0.012_345, 1e9, 1e-9].map(rounded);
        assert_eq!(factors, [12.3, 1.23, 0.123, 0.0123, 100.0, 0.01]);
    }

    #[test]
    fn only_species_in_the_battle_are_searched_and_a_brute_has_nothing_to_learn() {
        let scenario = Scenario::parse(
            r#"(map: Rect(width: 6, height: 3),
            species: {"ant": (speed: 3), "bee": (speed: 4), "elk": (speed: 5), "owl": (speed: 6)},
            sides: [
                (name: "A", units: [(species: "ant", at: (0, 1))]),
                (name: "B", policy: Brute, units: [(species: "bee", at: (5, 1)), (species: "elk", at: (5, 2))]),
            ])"#,
        )
        .unwrap();
        // All but the priority of its own ant, and the priorities of the bee and the elk.
        let count = Weight::KEYS.len() + (SpeciesWeight::KEYS.len() - 1) + 2;
        assert_eq!([0, 1].map(|side| Factors::of(&scenario, side).map(|factors| factors.count())), [Some(count), None]);
    }
}
