//! How a policy is asked for a command.

use super::check::{Forecast, Reaction};
use super::command::Command;
use super::event::Weighing;
use super::refusal::Refusal;
use super::scene::Scene;
use super::world::{BattleView, RngStream};
use crate::map::{Pathfinder, TieBreaker};
use crate::scenario::{Learned, UnitId};

/// Chooses a unit's commands. It sees the battle, but never its dice.
///
/// For a restored battle to go as the first did, a policy must choose by what the [`Turn`] shows and
/// by [`Turn::pick`] alone.
pub trait Policy: Send + Sync {
    /// The next command of the unit whose turn it is. An illegal one ends the turn.
    fn decide(&mut self, turn: &mut Turn<'_>) -> Command;
}

/// What a policy is shown.
#[derive(Debug)]
pub struct Turn<'a> {
    pub(crate) view: &'a BattleView<'a>,
    pub(crate) unit: UnitId,
    pub(crate) pathfinder: &'a mut Pathfinder,
    /// The unit's own dice for its choices.
    pub(crate) rng: &'a mut RngStream,
    /// By side: what it has learned, in place of what its scenario says.
    pub(crate) learned: &'a [Option<Learned>],
    /// What it will do after this command, without being asked again, for as long as that is legal.
    pub(crate) then: [Option<Command>; 2],
    /// Where to put what was weighed, if anyone wants to know.
    pub(crate) weighed: Option<Vec<Weighing>>,
}

impl<'a> Turn<'a> {
    /// Whose turn it is.
    pub fn unit(&self) -> UnitId {
        self.unit
    }

    /// The battle as the unit's alliance knows it.
    pub fn scene(&self) -> Scene {
        self.view.scene_for(self.view.alliance(self.unit))
    }

    /// What it may do; see [`Battle::legal_commands`](crate::Battle::legal_commands).
    pub fn legal_commands(&mut self) -> Vec<Command> {
        let mut commands = Vec::new();
        self.view.list_commands(self.unit, self.pathfinder, &mut commands);
        commands
    }

    /// Whether a command is legal.
    #[inline]
    pub fn check(&mut self, command: Command) -> Result<(), Refusal> {
        self.view.check(self.unit, command, self.pathfinder)
    }

    /// The exact odds of each attack that a legal command would make.
    pub fn forecast(&mut self, command: Command) -> Vec<Forecast> {
        self.view.forecast(self.unit, command, self.pathfinder)
    }

    /// What known enemies would do about a legal move.
    pub fn reactions(&mut self, command: Command) -> Vec<Reaction> {
        self.view.reactions(self.unit, command, self.pathfinder)
    }

    /// What the unit's side has learned, if anything.
    #[inline]
    pub(crate) fn learned(&self) -> Option<&'a Learned> {
        let side = self.view.scenario.entry(self.unit).side?.index();
        self.learned.get(side).and_then(Option::as_ref).or(self.view.scenario.sides[side].learned.as_ref())
    }

    /// Rests, or ends the turn if it is too late for that.
    #[inline]
    pub(crate) fn rest_or_end(&self) -> Command {
        if self.view.turn_of(self.unit).acted { Command::EndTurn } else { Command::Rest }
    }

    /// A number below `count`, from the unit's own dice; 0 if `count` is.
    pub fn pick(&mut self, count: u32) -> u32 {
        self.rng.pick(count)
    }
}
