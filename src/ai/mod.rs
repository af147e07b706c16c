//! The policies that a scenario can name. Each reads a view and gives a command; none can change the world.

mod analysis;
mod attack_profile;
mod attack_table;
mod brute;
mod destination;
mod lanes;
mod navigator;
mod odds_table;
mod ratings;
mod script;
mod search;
mod tactician;
#[cfg(test)]
mod tests;

use crate::battle::{Battle, BattleKey, Command, Policy, StopFlag, Turn};
use crate::scenario::{PolicySpec, Scenario};
use navigator::Navigator;
use search::Search;
use tactician::Tactician;

/// Plays each unit by the policy that its scenario gives it, its species or its side.
#[derive(Debug)]
struct ScenarioPolicy {
    scenario: Scenario,
    commands: Vec<Command>,
    navigator: Navigator,
    tactician: Tactician,
    /// Made when it is first needed, since it has a world of its own.
    search: Option<Box<Search>>,
    stop: StopFlag,
}

impl Policy for ScenarioPolicy {
    #[inline]
    fn decide(&mut self, turn: &mut Turn) -> Command {
        let (view, unit) = (turn.view, turn.unit);
        let of_side = || view.scenario.entry(unit).side.map(|side| &view.scenario.sides[side.index()].policy);
        match view.variant(unit).policy.as_ref().or_else(of_side) {
            Some(PolicySpec::Idle) | None => turn.rest_or_end(),
            Some(PolicySpec::Random) => {
                view.list_commands(unit, turn.pathfinder, &mut self.commands);
                let place = turn.pick(self.commands.len() as u32);
                self.commands.get(place as usize).copied().unwrap_or(Command::EndTurn)
            }
            Some(PolicySpec::Brute) => brute::decide(turn, &mut self.navigator),
            Some(PolicySpec::Tactician(settings)) => self.tactician.decide(turn, *settings, &mut self.navigator),
            Some(PolicySpec::Script(rules)) => script::decide(rules, turn, &mut self.tactician, &mut self.navigator),
            Some(PolicySpec::Search { playouts, settings }) => {
                let search = self.search.get_or_insert_with(|| Box::new(Search::new(&self.scenario, &self.stop)));
                search.decide(turn, *playouts, *settings, &mut self.tactician, &mut self.navigator)
            }
        }
    }
}

impl Battle {
    /// The battle of a scenario that `key` names, played by the scenario's own policies.
    pub fn new(scenario: &Scenario, key: BattleKey) -> Self {
        Self::new_until(scenario, key, &StopFlag::default())
    }

    /// As [`Self::new`], but `stop` can cut it off.
    pub(crate) fn new_until(scenario: &Scenario, key: BattleKey, stop: &StopFlag) -> Self {
        let mut battle = Self::quiet_until(scenario, stop);
        battle.deploy(key);
        battle.set_listening(true);
        battle.restart(key);
        battle
    }

    /// A world that keeps no events, for [`Self::fight`] to play battle after battle in.
    pub(crate) fn quiet(scenario: &Scenario) -> Self {
        Self::quiet_until(scenario, &StopFlag::default())
    }

    /// As [`Self::quiet`], but `stop` can cut its battles off.
    pub(crate) fn quiet_until(scenario: &Scenario, stop: &StopFlag) -> Self {
        let (navigator, tactician) = (Navigator::default(), Tactician::default());
        Self::unstarted(
            scenario,
            Box::new(ScenarioPolicy {
                scenario: scenario.clone(),
                commands: Vec::new(),
                navigator,
                tactician,
                search: None,
                stop: stop.clone(),
            }),
        )
        .stopped_by(stop)
    }
}
