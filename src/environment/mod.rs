//! A battle for a learning agent: numbered actions in, and rows of numbers out.
//!
//! The Python package's PettingZoo and Gymnasium environments are made of this.
//!
//! ```
//! use hexfray::environment::Environment;
//! use hexfray::{BattleKey, Scenario};
//!
//! let scenario = Scenario::load("scenarios/bench_4v4.ron")?;
//! let west = scenario.side("West").ok_or("no such side")?;
//! let mut environment = Environment::new(&scenario, &[west], BattleKey { seed: 1, index: 0 });
//! let mut observation = vec![0.0; environment.observations().size()];
//! while environment.acting_side().is_some() {
//!     environment.observe(west, &mut observation);
//!     let action = environment.legal_actions().next().ok_or("ending the turn is always legal")?;
//!     environment.step(action);
//! }
//! println!("West's reward is {}", environment.reward(west));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod actions;
mod features;
mod observation;

pub use self::actions::{ActionFamily, ActionSpace};
pub use self::observation::ObservationSpace;
use crate::{Battle, BattleKey, Command, Scenario, SideId, Verdict};

/// A battle in which agents play some sides, and the scenario's policies the others.
///
/// Between calls it is over, or waits for an agent.
#[derive(Debug)]
pub struct Environment {
    battle: Battle,
    actions: ActionSpace,
    observations: ObservationSpace,
    /// What the acting unit may do, each with its number.
    legal: Vec<(usize, Command)>,
    acting_side: Option<SideId>,
}

impl Environment {
    /// The battle that `key` names, played up to the first turn of one of the `agents`.
    pub fn new(scenario: &Scenario, agents: &[SideId], key: BattleKey) -> Self {
        let mut battle = Battle::quiet(scenario);
        agents.iter().for_each(|&side| battle.set_manual(side, true));
        let (actions, observations) = (ActionSpace::new(scenario), ObservationSpace::new(scenario));
        let mut environment = Self { battle, actions, observations, legal: Vec::new(), acting_side: None };
        environment.restart(key);
        environment
    }

    /// Becomes another battle of the same scenario. It may be over before any agent has a turn.
    pub fn restart(&mut self, key: BattleKey) {
        self.battle.restart(key);
        self.play_on();
    }

    /// Carries an action out, and plays on to the next turn of an agent. An illegal action ends the unit's turn, as a
    /// policy's illegal command does, and gives false.
    pub fn step(&mut self, action: usize) -> bool {
        let command = self.command(action);
        // All that is listed is legal, unless the battle is over.
        _ = self.battle.command(command.unwrap_or(Command::EndTurn));
        self.play_on();
        command.is_some()
    }

    fn play_on(&mut self) {
        self.battle.run();
        self.acting_side = self.battle.inspect(|view, _| view.scenario.entry(view.round.turn?.unit).side);
        let mut commands = self.battle.legal_commands();
        // An agent that draws from the legal actions always finds one.
        commands.extend(commands.is_empty().then_some(Command::EndTurn));
        self.legal.clear();
        self.legal.extend(commands.into_iter().filter_map(|command| Some((self.actions.number(command)?, command))));
    }

    /// The side whose turn it is; none once the battle is over.
    pub fn acting_side(&self) -> Option<SideId> {
        self.acting_side
    }

    /// What the acting unit may do. Once the battle is over, that is only to end the turn, which does nothing.
    pub fn legal_actions(&self) -> impl ExactSizeIterator<Item = usize> {
        self.legal.iter().map(|&(action, _)| action)
    }

    /// The command that an action stands for, if it is legal.
    pub fn command(&self, action: usize) -> Option<Command> {
        self.legal.iter().find(|&&(own, _)| own == action).map(|&(_, command)| command)
    }

    /// The action that the acting unit's own policy would take, if it is among the legal actions.
    pub fn suggest(&mut self) -> Option<usize> {
        let command = self.battle.suggest()?;
        self.legal.iter().find(|&&(_, own)| own == command).map(|&(action, _)| action)
    }

    /// Writes what a side knows into `observation`. It does nothing unless that has the [size](ObservationSpace::size).
    pub fn observe(&mut self, side: SideId, observation: &mut [f32]) {
        self.battle.inspect(|view, _| self.observations.write(view, side, observation));
    }

    /// 1 once the side's alliance has won, -1 once another has, and otherwise 0.
    pub fn reward(&self, side: SideId) -> f32 {
        let alliance = self.battle.scenario().compiled(0).sides.get(side.index()).map(|side| side.alliance.0);
        match self.battle.outcome().map(|outcome| outcome.verdict) {
            Some(Verdict::Won(winner)) if Some(winner) == alliance => 1.0,
            Some(Verdict::Won(_)) => -1.0,
            Some(Verdict::Draw | Verdict::Timeout) | None => 0.0,
        }
    }

    /// How actions are numbered.
    pub fn actions(&self) -> &ActionSpace {
        &self.actions
    }

    /// How an observation is laid out.
    pub fn observations(&self) -> &ObservationSpace {
        &self.observations
    }

    /// The battle itself, which hides nothing.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }
}
