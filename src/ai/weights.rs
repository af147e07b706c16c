//! The weights that a side's Tacticians play by: fitted ones, which depend on the kind of fight, times whatever the side
//! has learned.

use super::fitted::{SIDE, SPECIES};
use super::matchup::Matchup;
use super::odds_table::OddsTable;
use super::ratings::{Rating, Ratings};
use crate::effect::{SideId, SpeciesId};
use crate::scenario::{AllianceId, CompiledScenario, Learned, Scenario, SpeciesWeight, UnitDef, Weight};

/// The fitted weights in one scenario.
#[derive(Debug)]
pub(super) struct FittedWeights {
    by_alliance: Vec<[f32; Weight::KEYS.len()]>,
    by_kind: Vec<[f32; SpeciesWeight::KEYS.len()]>,
}

impl FittedWeights {
    #[cold]
    pub(super) fn new(scenario: &CompiledScenario, ratings: &Ratings) -> Self {
        let matchups = Matchup::all(scenario, ratings);
        let mut by_kind = Vec::new();
        for (def, rating, alliance) in kinds(scenario, ratings) {
            let matchup = matchups.get(alliance.index()).filter(|_| def.object.is_none());
            let measures = matchup.map(|matchup| matchup.of_unit(def, rating, scenario)).unwrap_or_default();
            by_kind.push(SPECIES.map(|slopes| factor(slopes, measures)));
        }
        let of_side = |measures| SIDE.map(|(usual, slopes)| usual * factor(slopes, measures));
        Self { by_alliance: matchups.iter().map(Matchup::measures).map(of_side).collect(), by_kind }
    }

    #[inline(always)]
    pub(super) fn of<'a>(&'a self, alliance: AllianceId, learned: Option<&'a Learned>) -> Weights<'a> {
        let side = &self.by_alliance[alliance.index().min(self.by_alliance.len() - 1)];
        Weights { side, by_kind: &self.by_kind, learned }
    }
}

/// The first unit of each kind, in the order of [`Rating::kind`].
fn kinds<'a>(
    scenario: &'a CompiledScenario,
    ratings: &'a Ratings,
) -> impl Iterator<Item = (&'a UnitDef, &'a Rating, AllianceId)> {
    let mut seen = 0;
    let all = scenario.unit_ids().zip(&scenario.roster).flat_map(move |(unit, entry)| {
        let variants = entry.variants.iter().zip(0..=u8::MAX);
        variants.map(move |(variant, index)| (&variant.def, ratings.of_variant(unit, index), entry.alliance))
    });
    all.filter(move |(_, rating, _)| {
        let is_new = rating.kind == seen;
        seen += usize::from(is_new);
        is_new
    })
}

/// Slopes are in hundredths of a logarithm.
fn factor<const N: usize>(slopes: [i8; N], measures: [f32; N]) -> f32 {
    libm::expf(slopes.into_iter().zip(measures).map(|(slope, measure)| 0.01 * f32::from(slope) * measure).sum())
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Weights<'a> {
    side: &'a [f32; Weight::KEYS.len()],
    by_kind: &'a [[f32; SpeciesWeight::KEYS.len()]],
    learned: Option<&'a Learned>,
}

impl Weights<'_> {
    #[inline(always)]
    pub(super) fn of(self, weight: Weight) -> f32 {
        self.side[weight as usize] * self.learned.map_or(1.0, |learned| learned.factors[weight as usize])
    }

    #[inline(always)]
    pub(super) fn of_unit(self, rating: &Rating, species: Option<SpeciesId>, weight: SpeciesWeight) -> f32 {
        let learned = self.learned.zip(species).map_or(1.0, |(learned, species)| learned.of_species(species, weight));
        self.by_kind[rating.kind][weight as usize] * learned
    }
}

/// One of a side's learned factors, for tools that fit the weights.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct FactorInputs {
    /// Its index among the factors of `Battle::set_learned`.
    pub factor: usize,
    /// Its weight's row in the fitted tables, counted through both.
    pub row: usize,
    /// What the row's slopes are multiplied by.
    pub measures: Vec<f32>,
}

impl Scenario {
    /// What each weight of a side depends on in the first set-up, for tools that fit the weights.
    #[doc(hidden)]
    pub fn factor_inputs(&self, side: SideId) -> Vec<FactorInputs> {
        let scenario = self.compiled(0);
        let Some(own) = scenario.sides.get(side.index()).map(|side| side.alliance) else { return Vec::new() };
        let ratings = Ratings::new(scenario, &OddsTable::new(&scenario.rules));
        let matchups = Matchup::all(scenario, &ratings);
        let of_side = |row| FactorInputs { factor: row, row, measures: matchups[own.index()].measures().into() };
        let mut inputs: Vec<_> = (0..SIDE.len()).map(of_side).collect();
        for (def, rating, alliance) in kinds(scenario, &ratings) {
            let Some((species, matchup)) = def.species.zip(matchups.get(alliance.index())) else { continue };
            let bears = |weight: &usize| (*weight == SpeciesWeight::Priority as usize) != (alliance == own);
            inputs.extend((0..SPECIES.len()).filter(bears).map(|weight| FactorInputs {
                factor: Learned::first_of(species) + weight,
                row: SIDE.len() + weight,
                measures: matchup.of_unit(def, rating, scenario).into(),
            }));
        }
        inputs
    }
}
