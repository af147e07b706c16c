//! A gauntlet as its file describes it.

use crate::document::Files;
use crate::rules::Health;
use crate::scenario::{Scenario, UnitId};

/// A party, and the steps that it goes through.
#[derive(Clone, Debug)]
pub(super) struct Course {
    pub name: String,
    pub party: String,
    pub members: Vec<Member>,
    pub steps: Vec<Step>,
    /// Every file that it was read from.
    pub files: Files,
}

/// What must be the same of a member of the party in every battle.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Member {
    pub name: String,
    pub health: Health,
    /// How many sizes it has, if it is a formation.
    pub variants: usize,
}

#[derive(Clone, Debug)]
pub(super) enum Step {
    Battle(Fight),
    EndScene,
    /// A rest of so many full days.
    Rest(u8),
}

#[derive(Clone, Debug)]
pub(super) struct Fight {
    pub name: String,
    pub scenario: Scenario,
    /// The party's alliance.
    pub alliance: u8,
    /// For each set-up: each of the party's units, with its index among the members.
    pub rosters: Vec<Vec<(UnitId, usize)>>,
}
