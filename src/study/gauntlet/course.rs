//! A gauntlet as its file describes it.

use serde::{Deserialize, Serialize};

use crate::document::Files;
use crate::rules::Health;
use crate::scenario::{Scenario, UnitId};

/// A party, and the steps that it goes through. `S` stands for the scenario of each battle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Course<S = Scenario> {
    pub name: String,
    pub party: String,
    pub members: Vec<Member>,
    pub steps: Vec<Step<S>>,
    /// Every file that it was read from.
    #[serde(skip)]
    pub files: Files,
}

/// What must be the same of a member of the party in every battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Member {
    pub name: String,
    pub health: Health,
    /// How many sizes it has, if it is a formation.
    pub variants: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Step<S = Scenario> {
    Battle(Fight<S>),
    EndScene,
    /// A rest of so many full days.
    Rest(u8),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Fight<S = Scenario> {
    pub name: String,
    pub scenario: S,
    /// The party's alliance.
    pub alliance: u8,
    /// For each set-up: each of the party's units, with its index among the members.
    pub rosters: Vec<Vec<(UnitId, usize)>>,
}

impl<S> Course<S> {
    /// The same course, with what `scenario` gives for the index of each battle.
    pub(super) fn with_scenarios<T>(&self, scenario: impl Fn(usize) -> T) -> Course<T> {
        let mut battles = 0;
        let step = |step: &Step<S>| match step {
            Step::Battle(Fight { name, alliance, rosters, scenario: _ }) => {
                battles += 1;
                let (name, rosters) = (name.clone(), rosters.clone());
                Step::Battle(Fight { name, scenario: scenario(battles - 1), alliance: *alliance, rosters })
            }
            Step::EndScene => Step::EndScene,
            Step::Rest(days) => Step::Rest(*days),
        };
        let (steps, files) = (self.steps.iter().map(step).collect(), self.files.clone());
        Course { name: self.name.clone(), party: self.party.clone(), members: self.members.clone(), steps, files }
    }
}
