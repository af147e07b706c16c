//! The weights that one side plays by: the fitted ones, times whatever it has learned.

use super::fitted::WEIGHTS;
use crate::ai::lanes::Lanes;
use crate::effect::SpeciesId;
use crate::scenario::{Learned, SpeciesWeight, Weight};

#[derive(Clone, Copy, Debug)]
pub(super) struct Weights<'a> {
    /// By [`Weight`].
    factors: &'a [f32; WEIGHTS.len()],
    learned: Option<&'a Learned>,
}

impl<'a> Weights<'a> {
    #[inline(always)]
    pub(super) fn new(learned: Option<&'a Learned>) -> Self {
        Self { factors: learned.and_then(|learned| learned.factors.first_chunk()).unwrap_or(&[1.0; _]), learned }
    }

    #[inline(always)]
    pub(super) fn of(self, weight: Weight) -> f32 {
        WEIGHTS[weight as usize] * self.factors[weight as usize]
    }

    #[inline(always)]
    pub(super) fn lanes(self, weight: Weight) -> Lanes {
        Lanes::splat(self.of(weight))
    }

    #[inline(always)]
    pub(super) fn of_species(self, species: Option<SpeciesId>, weight: SpeciesWeight) -> f32 {
        self.learned.zip(species).map_or(1.0, |(learned, species)| learned.of_species(species, weight))
    }
}
