//! The default policy: weighs each place that it could act from, and each action there, by what it does for the side.
//!
//! Everything is scored in one measure, the share of a plain soldier that is gained or lost. A turn goes:
//!
//! 1. `mission`, `side`, `foes` and `rivals`: what it plays for, how its side stands, who is near, and whom else they fight;
//! 2. `prepare` and `tactics`: what comes before moving;
//! 3. `candidates`: what it would like to do, with `gain` and `effects` to value blows and abilities;
//! 4. `gather` and `places`: where from, at the price that `threat`, `risk`, `lag`, `ground` and `auras` put on each place;
//! 5. `strikes`, or else `march`, `waiting` and `stances`: just how.
//!
//! What it keeps between commands only saves work. Its constants are in `fitted`.

mod ally;
mod assessment;
mod aura;
mod auras;
mod candidates;
mod effects;
mod energy;
mod fitted;
mod foe;
mod foes;
mod gain;
mod gather;
mod glance;
mod goal;
mod ground;
mod lag;
mod march;
mod mission;
mod place;
mod places;
mod plan;
mod prepare;
mod risk;
mod rivals;
mod side;
mod stance;
mod stances;
mod strikes;
mod tactics;
mod threat;
mod waiting;
mod weights;

pub(super) use plan::Plans;

use super::analysis::{Analyses, ScenarioAnalysis};
use super::navigator::Navigator;

use crate::battle::{Command, Turn};
use crate::scenario::{CompiledScenario, TacticianParams};
use assessment::Assessment;
use plan::Plan;

/// What a Tactician keeps to save work.
#[derive(Debug, Default)]
pub(super) struct Tactician {
    analyses: Analyses,
    places: Vec<place::Place>,
}

impl Tactician {
    /// How many options an explanation shows.
    const EXPLAINED: usize = 4;

    pub(super) fn decide(&mut self, turn: &mut Turn, settings: TacticianParams, navigator: &mut Navigator) -> Command {
        let mut plans = Plans::new(1);
        self.weigh(turn, settings, navigator, &mut plans);
        if turn.weighed.is_some() {
            self.add_runners_up(turn, settings, navigator, &mut plans);
        }
        plans.adopt(0, turn)
    }

    /// Weighs again, with more patience and with a copy of the dice, so that explaining a battle never changes it.
    #[cold]
    fn add_runners_up(
        &mut self,
        turn: &mut Turn,
        settings: TacticianParams,
        navigator: &mut Navigator,
        plans: &mut Plans,
    ) {
        let (dice, mut more) = (turn.rng.clone(), Plans::new(Plans::MAX));
        self.weigh(turn, settings, navigator, &mut more);
        *turn.rng = dice;
        if let Some(&chosen) = plans.list.first() {
            let is_lesser =
                |plan: &Plan| plan.score <= chosen.score && (plan.first, plan.then) != (chosen.first, chosen.then);
            plans.list.extend(more.list.into_iter().filter(is_lesser).take(Self::EXPLAINED - 1));
        }
    }

    /// Fills `plans` with the best things that the unit could do.
    pub(super) fn weigh(
        &mut self,
        turn: &mut Turn,
        settings: TacticianParams,
        navigator: &mut Navigator,
        plans: &mut Plans,
    ) {
        let (analysis, attacks) = self.analyses.of(turn.view.scenario);
        let mut assessment = Assessment::new(turn, settings, analysis, attacks.open());
        assessment.look();
        if let Some(plan) = assessment.preparation() {
            return plans.consider(plan);
        }
        plans.tactic = assessment.rethink();
        assessment.weigh_places(&mut self.places, navigator, plans);
    }

    pub(super) fn analysis(&mut self, scenario: &CompiledScenario) -> &ScenarioAnalysis {
        self.analyses.of(scenario).0
    }
}
