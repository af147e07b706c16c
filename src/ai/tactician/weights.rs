//! The weights that one side plays by: the fitted ones, times whatever it has learned.

use super::fitted::WEIGHTS;
use crate::effect::SpeciesId;
use crate::scenario::{Learned, SpeciesWeight, Weight};

#[derive(Clone, Copy, Debug)]
pub(super) struct Weights<'a>(pub Option<&'a Learned>);

impl Weights<'_> {
    #[inline(always)]
    pub(super) fn of(self, weight: Weight) -> f32 {
        WEIGHTS[weight as usize] * self.0.map_or(1.0, |learned| learned.factors[weight as usize])
    }

    #[inline(always)]
    pub(super) fn of_species(self, species: Option<SpeciesId>, weight: SpeciesWeight) -> f32 {
        self.0.zip(species).map_or(1.0, |(learned, species)| learned.of_species(species, weight))
    }
}
