//! What a side has learned by practice: factors on its Tacticians' weights.

use crate::document::Item;
use crate::effect::{Id, SpeciesId, SymbolTable};

macro_rules! weights {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $weight:ident $key:literal,)+ }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $name { $($(#[$doc])* $weight),+ }

        impl $name {
            /// Their names in files, in order.
            pub(crate) const KEYS: &[&str] = &[$($key),+];
        }
    };
}

weights! {
    /// A weight that holds for a whole side.
    Weight {
        /// The damage that a place exposes a unit to.
        Risk "risk",
        /// Each step between a unit and the fight.
        Urgency "urgency",
    }
}

weights! {
    /// A weight that goes with a species.
    SpeciesWeight {
        /// The risks of the side's own units of it.
        Care "care",
        /// Damage to the enemy's units of it.
        Priority "priority",
    }
}

/// Factors on a Tactician's weights. Each is 1 until it is learned.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Learned {
    /// By [`Weight`], and then for each species by [`SpeciesWeight`].
    pub factors: Vec<f32>,
}

impl Learned {
    /// No factor is larger than this, or smaller than its inverse.
    pub(crate) const MOST: f32 = 100.0;

    /// Nothing learned, in a scenario with so many species.
    pub(crate) fn new(species: usize) -> Self {
        Self { factors: vec![1.0; Self::first_of(SpeciesId::new(species))] }
    }

    /// The index of a species' first factor.
    #[inline(always)]
    pub(crate) fn first_of(species: SpeciesId) -> usize {
        Weight::KEYS.len() + species.index() * SpeciesWeight::KEYS.len()
    }

    #[inline(always)]
    pub(crate) fn of(&self, weight: Weight) -> f32 {
        self.factors[weight as usize]
    }

    #[inline(always)]
    pub(crate) fn of_species(&self, species: SpeciesId, weight: SpeciesWeight) -> f32 {
        self.factors.get(Self::first_of(species) + weight as usize).copied().unwrap_or(1.0)
    }

    /// Reads `(risk: 1.2, species: {"wolf": (care: 0.5)})`.
    pub(in crate::scenario) fn read(item: Item, names: &SymbolTable) -> Self {
        let mut learned = Self::new(names.names::<SpeciesId>().len());
        let read = |item: Item| item.number(f64::from(Self::MOST).recip()..=f64::from(Self::MOST));
        let mut fields = item.fields("set of learned factors");
        for (key, factor) in Weight::KEYS.iter().zip(&mut learned.factors) {
            *factor = fields.read(key, read).unwrap_or(1.0) as f32;
        }
        for (name, item) in fields.named("species") {
            let unknown = || item.refuse(format!("unknown species `{name}`"), "take it out, or practise again");
            let Some(species) = names.find(name).or_else(unknown) else { continue };
            let mut fields = item.fields("set of learned factors");
            for (key, factor) in SpeciesWeight::KEYS.iter().zip(&mut learned.factors[Self::first_of(species)..]) {
                *factor = fields.read(key, read).unwrap_or(1.0) as f32;
            }
        }
        learned
    }
}
