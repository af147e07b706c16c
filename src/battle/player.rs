//! How a policy is asked for a command.

use std::fmt;

use bevy_ecs::resource::Resource;

use super::field::TurnContext;
use super::{BattleView, Command, Event, Forecast, Refusal, RngStream, Scene, Weighing};
use crate::map::{Pathfinder, TieBreaker};
use crate::scenario::UnitId;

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
    /// What it will do after this command, without being asked again, if that is still legal.
    pub(crate) then: Option<Command>,
    /// Where to put what was weighed, if anyone wants to know.
    pub(crate) weighed: Option<Vec<Weighing>>,
}

impl Turn<'_> {
    /// Whose turn it is.
    pub fn unit(&self) -> UnitId {
        self.unit
    }

    /// The battle as the unit's alliance knows it.
    pub fn scene(&self) -> Scene {
        self.view.scene_for(self.view.alliance(self.unit))
    }

    /// What it may do; see [`Battle::legal_commands`](super::Battle::legal_commands).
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

    /// A number below `count`, from the unit's own dice; 0 if `count` is.
    pub fn pick(&mut self, count: u32) -> u32 {
        self.rng.pick(count)
    }
}

/// Who gives the commands.
#[derive(Resource)]
pub(super) struct Players {
    /// Plays each unit as its scenario says.
    pub standard: Box<dyn Policy>,
    /// By side: a policy that plays in its place.
    pub own: Vec<Option<Box<dyn Policy>>>,
    /// By side: whether the battle waits for its commands.
    pub manual: Vec<bool>,
    /// How many more commands the policies may give before the battle pauses.
    pub allowance: u64,
}

impl fmt::Debug for Players {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Players").field("manual", &self.manual).finish_non_exhaustive()
    }
}

impl Players {
    #[inline]
    pub(super) fn policy(&mut self, side: usize) -> &mut dyn Policy {
        self.own.get_mut(side).and_then(Option::as_deref_mut).unwrap_or(&mut *self.standard)
    }
}

impl TurnContext<'_> {
    #[inline]
    pub(super) fn side_of(&self, unit: UnitId) -> usize {
        self.scenario.entry(unit).side.map_or(0, crate::effect::SideId::index)
    }

    /// Has a policy give one command, and carries it out.
    #[inline]
    pub(super) fn play(&mut self, unit: UnitId, policy: &mut dyn Policy) {
        let intent = self.clock.turn.as_mut().and_then(|turn| turn.intent.take());
        if intent.is_some_and(|command| self.apply_command(unit, command).is_ok()) {
            return;
        }
        let weighed = (self.desk.listening && self.desk.explaining).then(Vec::new);
        let rng = &mut self.rngs[unit.index()].ai;
        let mut turn = Turn { view: &self.view, unit, pathfinder: &mut self.desk.pathfinder, rng, then: None, weighed };
        let command = policy.decide(&mut turn);
        let Turn { then, weighed, .. } = turn;
        if let Some(options) = weighed.filter(|options| !options.is_empty()) {
            self.emit(|_| Event::Weighed { unit, options });
        }
        match self.apply_command(unit, command) {
            Ok(()) => self.clock.turn.iter_mut().for_each(|turn| turn.intent = then),
            Err(refusal) => {
                self.emit(|_| Event::Refused { unit, command, refusal });
                // Ending a turn is always legal.
                let _ = self.apply_command(unit, Command::EndTurn);
            }
        }
    }
}
