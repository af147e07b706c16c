//! The policies that a scenario can name. Each reads a view and gives a command; none can change the world.

mod brute;

use crate::battle::{Battle, BattleKey, Command, Policy, Turn};
use crate::scenario::{PolicySpec, Scenario};

/// Plays each unit by the policy that its scenario gives it, its species or its side.
#[derive(Debug, Default)]
struct AsWritten {
    commands: Vec<Command>,
}

impl Policy for AsWritten {
    #[inline]
    fn decide(&mut self, turn: &mut Turn) -> Command {
        let (view, unit) = (turn.view, turn.unit);
        let of_side = || view.stage.slot(unit).side.map(|side| &view.stage.sides[side.index()].policy);
        match view.form(unit).policy.as_ref().or_else(of_side) {
            Some(PolicySpec::Idle) | None => rest(turn),
            Some(PolicySpec::Random) => {
                view.list_commands(unit, turn.planner, &mut self.commands);
                let place = turn.pick(self.commands.len() as u32);
                self.commands[place as usize]
            }
            Some(_) => brute::decide(turn),
        }
    }
}

/// Rests, or ends the turn if it is too late for that.
#[inline]
fn rest(turn: &Turn) -> Command {
    if turn.view.turn_of(turn.unit).acted { Command::EndTurn } else { Command::Rest }
}

impl Battle {
    /// The battle of a scenario that `key` names, played by the scenario's own policies.
    pub fn new(scenario: &Scenario, key: BattleKey) -> Self {
        let mut battle = Self::quiet(scenario);
        battle.deploy(key);
        battle.set_listening(true);
        battle.restart(key);
        battle
    }

    /// A world that keeps no events, for [`Self::fight`] to play battle after battle in.
    pub(crate) fn quiet(scenario: &Scenario) -> Self {
        Self::unstarted(scenario, Box::<AsWritten>::default())
    }
}
