//! The default policy: weighs each place that it could act from, and each action there, by exact odds.
//!
//! Everything is scored in one measure, the share of a plain soldier that is gained or lost. A turn
//! goes `survey` (who is near), `mission` (what it plays for), `prepare` (what comes before moving),
//! `wishes` (what it would like to do), `gather`, `risk` and `places` (where from), and `strikes` (just how). It keeps no
//! state between commands.

mod effects;
mod gather;
mod march;
mod mission;
mod places;
mod plan;
mod prepare;
mod risk;
mod strikes;
mod survey;
mod wishes;

pub(super) use plan::Plans;

use super::dossier::{Dossier, Dossiers};
use super::horizon::Horizon;

use crate::battle::{Command, Turn};
use crate::scenario::{Dials, Stage};
use plan::Plan;
use survey::Survey;

/// What a Tactician keeps to save work.
#[derive(Debug, Default)]
pub(super) struct Tactician {
    dossiers: Dossiers,
    places: Vec<places::Place>,
}

impl Tactician {
    /// How many options an explanation shows.
    const EXPLAINED: usize = 4;

    pub(super) fn decide(&mut self, turn: &mut Turn, dials: Dials, horizon: &mut Horizon) -> Command {
        let mut plans = Plans::new(1);
        self.weigh(turn, dials, horizon, &mut plans);
        if turn.weighed.is_some() {
            self.add_runners_up(turn, dials, horizon, &mut plans);
        }
        plans.adopt(0, turn)
    }

    /// Weighs again, with more patience and with a copy of the dice, so that explaining a battle never changes it.
    #[cold]
    fn add_runners_up(&mut self, turn: &mut Turn, dials: Dials, horizon: &mut Horizon, plans: &mut Plans) {
        let (dice, mut more) = (turn.choices.clone(), Plans::new(Plans::MOST));
        self.weigh(turn, dials, horizon, &mut more);
        *turn.choices = dice;
        if let Some(&chosen) = plans.list.first() {
            let is_lesser =
                |plan: &Plan| plan.score <= chosen.score && (plan.first, plan.then) != (chosen.first, chosen.then);
            plans.list.extend(more.list.into_iter().filter(is_lesser).take(Self::EXPLAINED - 1));
        }
    }

    /// Fills `plans` with the best things that the unit could do.
    pub(super) fn weigh(&mut self, turn: &mut Turn, dials: Dials, horizon: &mut Horizon, plans: &mut Plans) {
        let dossier = self.dossiers.of(turn.view.stage);
        let mut survey = Survey::new(turn, dials, dossier);
        survey.look();
        match survey.preparation() {
            Some(plan) => plans.consider(plan),
            None => survey.weigh_places(&mut self.places, horizon, plans),
        }
    }

    pub(super) fn dossier(&mut self, stage: &Stage) -> &Dossier {
        self.dossiers.of(stage)
    }
}
