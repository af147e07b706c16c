//! The battle as its users hold it, with no Bevy type in sight.

mod posing;
#[cfg(feature = "cli")]
mod preview;

use std::fmt;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

use super::check::{Forecast, Reaction};
use super::command::Command;
use super::engine::Engine;
use super::event::Event;
use super::outcome::{BattleKey, Outcome};
use super::policy::{Policy, Turn};
use super::refusal::Refusal;
use super::scene::Scene;
use super::snapshot::{Mismatch, Snapshot};
use super::stop::StopFlag;
use super::systems::{Players, TurnContext};
use super::world::{BattleState, BattleView, Chronicle, Phase, Presence};
use crate::effect::SideId;
use crate::map::Pathfinder;
use crate::scenario::{Army, Learned, Metric, Scenario, UnitId};

/// One battle. Between calls it is always either over, or waiting for the next command of one unit.
///
/// ```
/// use hexfray::{Battle, BattleKey, Scenario};
///
/// let scenario = Scenario::load("scenarios/ford.ron")?;
/// let mut battle = Battle::new(&scenario, BattleKey { seed: 1, index: 0 });
/// while battle.outcome().is_none() {
///     battle.step();
///     for event in battle.take_events() {
///         println!("{event:?}");
///     }
/// }
/// # Ok::<(), hexfray::Faults>(())
/// ```
pub struct Battle {
    scenario: Scenario,
    /// Reading the world borrows its buffers, which the lock lets a shared reference do. Whoever has
    /// the battle to itself never locks.
    engine: Mutex<Engine>,
}

impl fmt::Debug for Battle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Battle")
            .field("scenario", &self.scenario.name())
            .field("key", &self.key())
            .finish_non_exhaustive()
    }
}

impl Battle {
    /// A battle that has not been deployed: [`Self::restart`] or [`Self::fight`] must come next.
    pub(crate) fn unstarted(scenario: &Scenario, standard: Box<dyn Policy>) -> Self {
        Self { scenario: scenario.clone(), engine: Mutex::new(Engine::new(scenario, standard)) }
    }

    /// Lets `stop` cut this battle off, after which it never has an outcome.
    pub(crate) fn stopped_by(mut self, stop: &StopFlag) -> Self {
        self.engine().players().stop = stop.clone();
        self
    }

    fn engine(&mut self) -> &mut Engine {
        self.engine.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn read<T>(&self, work: impl FnOnce(&mut TurnContext) -> T) -> T {
        self.engine.lock().unwrap_or_else(PoisonError::into_inner).with_context(work)
    }

    /// Asks something of the unit whose turn it is.
    fn ask<T>(&self, work: impl FnOnce(&BattleView, UnitId, &mut Pathfinder) -> T) -> Option<T> {
        self.read(|context| {
            let unit = context.round.turn?.unit;
            context.lift_unseen(unit);
            let answer = work(&context.state.view(), unit, &mut context.scratch.pathfinder);
            context.restore_unseen();
            Some(answer)
        })
    }

    /// Looks at the world, and at what it has noted for statistics.
    #[inline]
    pub(crate) fn inspect<T>(&mut self, look: impl FnOnce(&BattleView, &Chronicle) -> T) -> T {
        self.engine().with_context(|context| look(&context.state.view(), context.chronicle))
    }

    /// Sets a battle up, and goes no further: not even its first round has opened.
    pub(crate) fn deploy(&mut self, key: BattleKey) {
        self.deploy_with(key, &[]);
    }

    /// As [`Self::deploy`], with these armies in place of those that their sides would draft.
    pub(crate) fn deploy_with(&mut self, key: BattleKey, armies: &[(SideId, &Army)]) {
        let engine = self.engine.get_mut().unwrap_or_else(PoisonError::into_inner);
        engine.set_scenario(self.scenario.compiled(key.index));
        engine.with_context(|context| {
            context.log.events.clear();
            context.deploy(key, armies);
        });
    }

    /// Becomes another battle of the same scenario, which is far quicker than making a new one.
    pub fn restart(&mut self, key: BattleKey) {
        self.deploy(key);
        self.engine().advance(0);
    }

    /// As [`Self::restart`] and then [`Self::run`].
    pub(crate) fn fight(&mut self, key: BattleKey) -> Option<Outcome> {
        self.deploy(key);
        self.run()
    }

    /// Lets the policies play to the end, or until it is the turn of a side that is played by hand.
    pub fn run(&mut self) -> Option<Outcome> {
        let engine = self.engine();
        engine.advance(u64::MAX);
        // A policy that was stopped while it thought may have chosen otherwise.
        engine.round().outcome.filter(|_| !engine.players().stop.is_due())
    }

    /// Lets the policy of the unit whose turn it is give one command, even for a side played by hand.
    pub fn step(&mut self) {
        let engine = self.engine();
        let manual = std::mem::take(&mut engine.players().manual);
        engine.advance(1);
        engine.players().manual = manual;
    }

    /// Gives a command to the unit whose turn it is. A refused command changes nothing.
    pub fn command(&mut self, command: Command) -> Result<(), Refusal> {
        let engine = self.engine();
        engine.with_context(|context| {
            let unit = context.round.turn.ok_or(Refusal::BattleOver)?.unit;
            context.apply_command(unit, command)?;
            context.round.intend([None; 2]);
            Ok(())
        })?;
        engine.advance(0);
        Ok(())
    }

    /// What the policy of the unit whose turn it is would do. Nothing changes.
    pub fn suggest(&mut self) -> Option<Command> {
        let engine = self.engine();
        let mut players = engine.world.remove_resource::<Players>()?;
        let command = engine.with_context(|context| {
            let (unit, side) = context.round.turn.map(|turn| (turn.unit, context.side_of(turn.unit)))?;
            context.lift_unseen(unit);
            let (rng, view) = (&mut context.dice(unit).ai.clone(), &context.state.view());
            let ((policy, learned), pathfinder) = (players.policy(side), &mut context.scratch.pathfinder);
            let command =
                policy.decide(&mut Turn { view, unit, pathfinder, rng, learned, then: [None; 2], weighed: None });
            context.restore_unseen();
            Some(command)
        });
        engine.world.insert_resource(players);
        command
    }

    /// Has a policy of one's own play a side, in place of the scenario's.
    pub fn set_policy(&mut self, side: SideId, policy: impl Policy + 'static) {
        let own = &mut self.engine().players().own;
        own.resize_with(own.len().max(side.index() + 1), || None);
        own[side.index()] = Some(Box::new(policy));
    }

    /// Has a side's Tacticians play by these factors, in the order of [`Scenario::learned_keys`], for tools that fit them.
    #[doc(hidden)]
    pub fn set_learned(&mut self, side: SideId, factors: &[f32]) {
        let mut learned = Learned::new(self.scenario.compiled(0).species.len());
        for (own, given) in learned.factors.iter_mut().zip(factors) {
            *own = given.clamp(Learned::MOST.recip(), Learned::MOST);
        }
        let all = &mut self.engine().players().learned;
        all.resize(all.len().max(side.index() + 1), None);
        all[side.index()] = Some(learned);
    }

    /// Sets whether [`Self::run`] stops at each of a side's turns.
    pub fn set_manual(&mut self, side: SideId, is_manual: bool) {
        let manual = &mut self.engine().players().manual;
        manual.resize(manual.len().max(side.index() + 1), false);
        manual[side.index()] = is_manual;
    }

    /// Sets whether events are kept, as they are in a new battle. Without them it runs much faster.
    pub fn set_listening(&mut self, listening: bool) {
        self.engine().with_context(|context| {
            context.log.is_listening = listening;
            context.log.catch_up(&context.state.view());
        });
    }

    /// Sets whether policies tell what they weighed, as [`Event::Weighed`].
    pub fn set_explaining(&mut self, explaining: bool) {
        self.engine().log().is_explaining = explaining;
    }

    /// The events since this was last called.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.engine().log().events)
    }

    /// The scenario that it is a battle of.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// Which battle it is.
    pub fn key(&self) -> BattleKey {
        self.read(|context| context.round.key)
    }

    /// How it ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.read(|context| context.round.outcome)
    }

    /// Whose turn it is; none once the battle is over.
    pub fn acting(&self) -> Option<UnitId> {
        self.ask(|_, unit, _| unit)
    }

    /// A unit's side; none for an object.
    pub fn side_of(&self, unit: UnitId) -> Option<SideId> {
        self.scenario.compiled(self.key().index).roster.get(unit.index())?.side
    }

    /// The movement points that the unit whose turn it is has left.
    pub fn speed_left(&self) -> u32 {
        self.ask(|view, unit, _| view.speed_left(unit)).unwrap_or(0)
    }

    /// How everything stands.
    pub fn scene(&self) -> Scene {
        self.read(|context| context.view().scene())
    }

    /// How things stand as far as a side knows: units that are hidden from it, or in fog, are absent.
    pub fn scene_for(&self, side: SideId) -> Scene {
        self.read(|context| {
            context
                .scenario
                .sides
                .get(side.index())
                .map_or_else(|| context.view().scene(), |side| context.view().scene_for(side.alliance))
        })
    }

    /// What the unit whose turn it is may do. Families too large to list are there in part: tactics
    /// that move points from one value to one other, parries against foes who could reach it, spreads
    /// over targets that follow one another, hexes within sight, and against more than 64 enemies
    /// advances on those within a move.
    pub fn legal_commands(&self) -> Vec<Command> {
        let mut commands = Vec::new();
        self.ask(|view, unit, pathfinder| view.list_commands(unit, pathfinder, &mut commands));
        commands
    }

    /// Whether a command is legal.
    pub fn check(&self, command: Command) -> Result<(), Refusal> {
        self.ask(|view, unit, pathfinder| view.check(unit, command, pathfinder)).unwrap_or(Err(Refusal::BattleOver))
    }

    /// The exact odds of each attack that a legal command would make, its own target's first.
    pub fn forecast(&self, command: Command) -> Vec<Forecast> {
        self.ask(|view, unit, pathfinder| view.forecast(unit, command, pathfinder)).unwrap_or_default()
    }

    /// What known enemies would do about a legal move or advance: strikes, shots and triggers, in the order of its route.
    pub fn reactions(&self, command: Command) -> Vec<Reaction> {
        self.ask(|view, unit, pathfinder| view.reactions(unit, command, pathfinder)).unwrap_or_default()
    }

    /// What a metric of this battle's scenario comes to now: 1 or 0 for a rate. None for a share of
    /// decided battles while nobody has won, or for a metric of another scenario.
    pub fn measure(&self, metric: &Metric) -> Option<f64> {
        self.read(|context| context.view().measure(metric))
    }

    /// Its whole state.
    pub fn snapshot(&self) -> Snapshot {
        self.read(|context| context.snapshot())
    }

    /// Goes back, or on, to a snapshot of any battle of the same scenario. Events not yet taken are dropped.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Mismatch> {
        self.restore_with(snapshot, |_| {})
    }

    /// As [`Self::restore`], for a snapshot from before the first turn. The events begin with the opening scene.
    pub(crate) fn begin_from(&mut self, snapshot: &Snapshot) -> Result<(), Mismatch> {
        self.restore_with(snapshot, |context| context.announce())
    }

    fn restore_with(&mut self, snapshot: &Snapshot, then: impl FnOnce(&mut TurnContext)) -> Result<(), Mismatch> {
        let compiled = Arc::clone(self.scenario.compiled(snapshot.key().index));
        snapshot.check(&compiled)?;
        let engine = self.engine();
        engine.set_scenario(&compiled);
        engine.with_context(|context| {
            context.log.events.clear();
            context.restore(snapshot);
            then(context);
        });
        engine.advance(0);
        Ok(())
    }

    /// Becomes a copy of a battle of the same scenario, with the dice of `seed`, and without
    /// the units that are not known.
    pub(crate) fn copy_from(&mut self, model: &BattleView, seed: u64, is_known: impl Fn(UnitId) -> bool) {
        let key = BattleKey { seed, ..model.round.key };
        let engine = self.engine.get_mut().unwrap_or_else(PoisonError::into_inner);
        engine.set_scenario(self.scenario.compiled(key.index));
        engine.with_context(|context| {
            context.copy_from(model, key);
            context.round.intend([None; 2]);
            model.everything().filter(|&unit| !is_known(unit)).for_each(|unit| context.remove(unit, Presence::Gone));
        });
    }

    /// Lets the policies play until so many more rounds have ended, or the battle has.
    pub(crate) fn run_rounds(&mut self, mut rounds: u32) {
        if rounds > 0 {
            self.engine().run_phases(u64::MAX, |phase| {
                rounds -= u32::from(phase == Phase::Closing);
                if rounds == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        }
    }

    /// Plays one round, and calls `ended` after each of its three phases.
    pub(crate) fn run_round_apart(&mut self, mut ended: impl FnMut()) {
        self.engine().run_phases(u64::MAX, |phase| {
            ended();
            if phase == Phase::Closing { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    }

    /// Changes the world directly: to pose an attack for its odds, or to set a test up. The masks are lifted, since
    /// the change may call on rules that the scenario does not.
    pub(crate) fn arrange<T>(&mut self, change: impl FnOnce(&mut BattleState) -> T) -> T {
        let engine = self.engine();
        let unmasked = Arc::new(engine.with_context(|context| context.scenario.unmasked()));
        engine.set_scenario(&unmasked);
        engine.with_context(|context| change(&mut context.state))
    }

    /// Has every roll from now on follow a script.
    #[cfg(test)]
    pub(crate) fn load_dice(&mut self, script: &str) {
        let script = crate::rules::scripted::Shared::new(script);
        self.engine().with_context(|context| context.rngs.iter_mut().for_each(|rngs| rngs.script = script.clone()));
    }
}
