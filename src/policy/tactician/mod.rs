//! The default policy: weighs each place that it could act from, and each action there, by exact odds.
//!
//! Everything is scored in one measure, the share of a plain soldier that is gained or lost. A turn
//! goes `survey` (who is near), `mission` (what it plays for), `prepare` (what comes before moving),
//! `wishes` (what it would like to do), `places` (where from), and `strikes` (just how). It keeps no
//! state between commands.

mod effects;
mod march;
mod mission;
mod places;
mod plan;
mod prepare;
mod strikes;
mod survey;
mod wishes;

pub(super) use plan::Plans;

use super::dossier::{Dossier, Dossiers};
use super::horizon::Horizon;

use crate::battle::{Command, Turn};
use crate::scenario::{Dials, Stage};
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
        let (mut plans, mut before) = (Plans::new(1), turn.choices.clone());
        self.weigh(turn, dials, horizon, &mut plans);
        // Keeping more plans prunes less and draws more lots, so the runners-up are found apart, on a copy of the dice.
        if let (Some(&chosen), true) = (plans.list.first(), turn.weighed.is_some()) {
            let mut others = Plans::new(Self::EXPLAINED);
            std::mem::swap(turn.choices, &mut before);
            self.weigh(turn, dials, horizon, &mut others);
            *turn.choices = before;
            let others = others.list.into_iter().filter(|plan| !plan.commands().eq(chosen.commands()));
            plans.list.extend(others.take(Self::EXPLAINED - 1));
        }
        plans.adopt(0, turn)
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
