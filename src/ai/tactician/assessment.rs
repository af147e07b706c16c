//! All that a unit has worked out for one decision, and the first look that fills it in.

use std::cell::OnceCell;

use arrayvec::ArrayVec;

use super::ally::{Ally, Laggards};
use super::aura::NearAuras;
use super::foe::{Foe, FoeLanes, Four, MAX_FOES, MAX_FOURS};
use super::glance::Glance;
use super::goal::Mission;
use super::stance::Stances;
use super::weights::Weights;
use crate::ai::analysis::ScenarioAnalysis;
use crate::ai::attack_table::{Attacks, Combatant};
use crate::ai::lanes::LANES;
use crate::ai::ratings::Rating;
use crate::battle::{AttackParams, BattleView, Manner, Turn};
use crate::map::{Body, Cell};
use crate::rules::Energy;
use crate::scenario::{Mode, SpeciesWeight, TacticianParams, UnitId, UnitVariant, Weight};

/// The most movement points that count as a short move.
pub(super) const SHORT_MOVE: u32 = 5;

/// How the side stands.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Posture {
    /// From 1 while there is time, down to 0 as the battle drags on.
    pub leisure: f32,
    /// Its lead in shooting, from -1 to 1. The side that has it can wait for the other.
    pub lead: f32,
    /// From 1, down toward 0 as the enemy's lead in shooting calls for haste.
    pub restraint: f32,
    /// The damage that it deals for each that it takes.
    pub odds: f32,
    /// This unit's share of that damage.
    pub share: f32,
    /// What all the enemy's turns are worth.
    pub their_turns: f32,
    /// What each movement point between this unit and the fight costs.
    pub urgency: f32,
    /// What each movement point of a long move costs.
    pub dash: f32,
    /// The energy that this unit may need for the rest of the fight.
    pub need: f32,
}

pub(super) struct Assessment<'s, 'a> {
    pub turn: &'s mut Turn<'a>,
    pub view: &'a BattleView<'a>,
    pub unit: UnitId,
    pub settings: TacticianParams,
    pub weights: Weights<'a>,
    pub analysis: &'s ScenarioAnalysis,
    pub attacks: Attacks<'s>,

    pub variant: &'a UnitVariant,
    pub mode: &'a Mode,
    pub body: Body<'a>,
    pub energy: Energy,
    pub rating: &'s Rating,
    /// How far it strikes.
    pub reach: u32,
    /// Its resilience.
    pub left: f32,
    pub initiative: i16,
    /// Whether neither side has more than [`Self::FEW`].
    pub is_among_few: bool,
    pub combatant: Combatant,
    /// A normal attack from where it stands, with itself in place of a target.
    pub attack: AttackParams,
    pub mission: Mission,
    /// What a point of energy is worth to one who must rest for it.
    pub energy_price: f32,
    /// The nearest few that could matter in this turn or in their next.
    pub foes: ArrayVec<Foe<'a>, MAX_FOES>,
    /// The same, four at a time.
    pub fours: ArrayVec<Four<'a>, MAX_FOURS>,
    /// The nearest few that have joined the battle; none in a large one.
    pub allies: ArrayVec<Ally<'s>, { Assessment::MAX_ALLIES }>,
    /// The same, four at a time.
    pub laggards: ArrayVec<Laggards<'a>, { Assessment::MAX_ALLIES.div_ceil(LANES) }>,
    /// The passages in which any of those stand.
    pub plugs: ArrayVec<Cell, { Assessment::MAX_PLUGS }>,
    pub posture: Posture,
    /// What it would cost to stand in an ally's way.
    pub blocked_ally: f32,
    /// Whether any place differs from another by [`Self::ground_risk`].
    pub minds_the_ground: bool,
    /// Whether more than its distance and its ground can keep a foe from a place.
    pub has_obstacles: bool,
    /// The damage that it deals for each that it takes, were it to fight alone.
    pub odds_alone: f32,
    /// Worked out when a stance is first weighed.
    pub stances: OnceCell<Stances>,
    /// Listed when a place is first judged by them.
    pub auras: OnceCell<NearAuras<'a>>,
    /// The weight of the damage that it risks.
    pub caution: f32,
    /// From 1 while blows are falling, down to 0.
    pub patience: f32,
    /// The movement points that it has left, and those of them that it can pay for.
    pub speed: u32,
    pub range: u32,
}

impl<'s, 'a> Assessment<'s, 'a> {
    /// With more units than this on either side, a unit heeds only its neighbours.
    pub(super) const FEW: usize = 32;
    pub(super) const MAX_ALLIES: usize = 7;
    pub(super) const MAX_PLUGS: usize = 3;

    #[inline(always)]
    pub(super) fn new(
        turn: &'s mut Turn<'a>,
        settings: TacticianParams,
        analysis: &'s ScenarioAnalysis,
        attacks: Attacks<'s>,
    ) -> Self {
        let (view, unit, weights) = (turn.view, turn.unit, Weights::new(turn.learned()));
        let (own, speed) = (Glance::new(unit, view, analysis), view.speed_left(unit));
        let Glance { variant, rating, .. } = own;
        Self {
            mode: own.mode,
            reach: own.reach,
            left: own.left,
            initiative: view.initiatives[unit.index()].score.unwrap_or(0),
            is_among_few: view.allies(unit).len().max(view.enemies(unit).len()) <= Self::FEW,
            body: view.body(unit),
            energy: view.energy(unit),
            combatant: Combatant::new(rating.kind, view.party(unit, variant)),
            attack: view.attack_params(unit, unit, Manner::Normal),
            mission: Mission::default(),
            energy_price: rating.turn * weights.of_species(variant.species, SpeciesWeight::Thrift)
                / view.rules().rest.0.max(2) as f32,
            foes: ArrayVec::new(),
            fours: ArrayVec::new(),
            laggards: ArrayVec::new(),
            allies: ArrayVec::new(),
            plugs: ArrayVec::new(),
            posture: Posture::default(),
            blocked_ally: 0.0,
            minds_the_ground: false,
            has_obstacles: false,
            odds_alone: 0.0,
            stances: OnceCell::new(),
            auras: OnceCell::new(),
            caution: 0.0,
            patience: 0.0,
            range: if view.check_mobile(unit).is_ok() { speed.min(view.walk_for(view.energy(unit))) } else { 0 },
            speed,
            turn,
            view,
            unit,
            settings,
            weights,
            analysis,
            attacks,
            variant,
            rating,
        }
    }

    #[inline]
    pub(super) fn look(&mut self) {
        self.read_mission();
        let mut enemies = ArrayVec::new();
        self.survey_side(&mut enemies);
        if self.variant.speed > SHORT_MOVE {
            self.keep_pace();
        }
        self.blocked_ally = self.find_blocked_ally();
        let care = self.weights.of_species(self.variant.species, SpeciesWeight::Care)
            * if self.reach > 2 {
                self.weights.of(Weight::Shooter)
            } else {
                1.0 + self.weights.of(Weight::Turtle) * self.posture.lead.max(0.0)
            };
        // The side that deals more can spare a blow to save one; the other must make every blow.
        let odds = self.weights.of(Weight::Odds);
        self.caution =
            care * self.settings.caution * self.mission.caution * self.patience * (1.0 + odds * self.posture.odds)
                / (1.0 + odds);

        self.size_up_foes(&mut enemies);
        if let Some(gain) =
            self.foes.iter().map(|foe| foe.gain).reduce(f32::max).filter(|_| self.rating.spell_range.is_none())
        {
            // Time and energy are worth what they would buy against the foes at hand.
            let stake = self.weights.of(Weight::Stake);
            let scale = (1.0 + stake * (gain / self.rating.turn.max(1e-3)).min(3.0)) / (1.0 + stake);
            self.energy_price *= scale;
            self.posture.urgency *= scale;
        }
        self.survey_ground();
    }

    #[inline(always)]
    pub(super) fn rating_of(&self, unit: UnitId) -> &'s Rating {
        self.analysis.ratings.of(unit, self.view)
    }

    pub(super) fn foe(&self, unit: UnitId) -> Option<&Foe<'a>> {
        self.foes.iter().find(|foe| foe.unit == unit)
    }

    #[inline(always)]
    pub(super) fn lanes(&self) -> impl Iterator<Item = &FoeLanes> {
        self.fours.iter().map(|four| &four.lanes)
    }

    /// A tiny random amount, so that no tie falls to the order of a file or to a compass direction.
    #[inline(always)]
    pub(super) fn jitter(&mut self) -> f32 {
        self.turn.rng.number() as f32 * (1e-5 / u32::MAX as f32)
    }
}
