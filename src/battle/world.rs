//! The battle as its users hold it: a World and its Schedule, behind a surface with no Bevy type in it.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use bevy_ecs::prelude::{Schedule, World};
use bevy_ecs::system::SystemState;

use super::clock::{Phase, RoundState};
use super::field::{Commons, FieldParam, TurnContext, UnitBundle};
use super::player::Players;
use super::{
    BattleKey, BattleView, Command, EvalContext, Event, Forecast, LineCounts, Mismatch, Outcome, Policy, Refusal,
    Scene, Snapshot, Turn, round,
};
use crate::effect::{ConditionSource, Ending, SideId};
use crate::map::Pathfinder;
use crate::scenario::{CompiledScenario, Metric, MetricKind, Scenario, UnitId};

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

struct Engine {
    world: World,
    schedule: Schedule,
    access: SystemState<FieldParam<'static, 'static>>,
    /// Whether kits, statuses and bearings may differ from how the scenario starts them.
    is_used: bool,
}

impl fmt::Debug for Battle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Battle")
            .field("scenario", &self.scenario.name())
            .field("key", &self.key())
            .finish_non_exhaustive()
    }
}

impl Engine {
    #[inline]
    fn with_field<T>(&mut self, work: impl FnOnce(&mut TurnContext) -> T) -> T {
        let mut access = self.access.get_mut(&mut self.world).ok();
        match access.as_mut().and_then(FieldParam::field) {
            Some(mut field) => work(&mut field),
            None => unreachable!("a battle's world has its resources and its units from the start"),
        }
    }

    fn clock(&self) -> &RoundState {
        &self.world.resource::<Commons>().clock
    }

    fn commons(&mut self) -> &mut Commons {
        self.world.resource_mut::<Commons>().into_inner()
    }

    fn set_stage(&mut self, compiled: &Arc<CompiledScenario>) {
        let present = &mut self.commons().scenario;
        if !Arc::ptr_eq(present, compiled) {
            *present = Arc::clone(compiled);
            self.is_used = true;
        }
    }

    /// Runs rounds until the policies have given `allowance` commands and another is due.
    fn advance(&mut self, allowance: u64) {
        self.world.resource_mut::<Players>().allowance = allowance;
        loop {
            self.schedule.run(&mut self.world);
            if self.clock().phase != Phase::Opening {
                return;
            }
        }
    }
}

impl Battle {
    /// A battle that has not been deployed: [`Self::restart`] or [`Self::fight`] must come next.
    pub(crate) fn unstarted(scenario: &Scenario, standard: Box<dyn Policy>) -> Self {
        let (mut world, stages) = (World::new(), scenario.compiled_setups());
        world.insert_resource(Commons::new(Arc::clone(&stages[0])));
        world.insert_resource(Players { standard, own: Vec::new(), manual: Vec::new(), allowance: 0 });

        let units = stages.iter().map(|compiled| compiled.roster.len()).max().unwrap_or(0).max(1);
        world.spawn_batch((0..units).map(|_| UnitBundle::default()));
        let access = SystemState::new(&mut world);
        Self {
            scenario: scenario.clone(),
            engine: Mutex::new(Engine { world, schedule: round::schedule(), access, is_used: true }),
        }
    }

    fn engine(&mut self) -> &mut Engine {
        self.engine.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn read<T>(&self, work: impl FnOnce(&mut TurnContext) -> T) -> T {
        self.engine.lock().unwrap_or_else(PoisonError::into_inner).with_field(work)
    }

    /// Asks something of the unit whose turn it is.
    fn ask<T>(&self, work: impl FnOnce(&BattleView, UnitId, &mut Pathfinder) -> T) -> Option<T> {
        self.read(|field| field.clock.turn.map(|turn| work(&field.view, turn.unit, &mut field.desk.pathfinder)))
    }

    /// Looks at the world, and at how often each ledger line has applied.
    #[inline]
    pub(crate) fn inspect<T>(&mut self, look: impl FnOnce(&BattleView, &LineCounts) -> T) -> T {
        self.engine().with_field(|field| look(&field.view, &field.desk.lines))
    }

    /// Sets a battle up, and goes no further: not even its first round has opened.
    pub(crate) fn deploy(&mut self, key: BattleKey) {
        let engine = self.engine.get_mut().unwrap_or_else(PoisonError::into_inner);
        engine.set_stage(self.scenario.compiled(key.index));
        let is_used = std::mem::take(&mut engine.is_used);
        engine.with_field(|field| {
            field.desk.events.clear();
            field.deploy(key, is_used || field.is_intricate());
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
        engine.clock().outcome
    }

    /// Lets the policy of the unit whose turn it is give one command, even for a side played by hand.
    pub fn step(&mut self) {
        let engine = self.engine();
        let manual = std::mem::take(&mut engine.world.resource_mut::<Players>().manual);
        engine.advance(1);
        engine.world.resource_mut::<Players>().manual = manual;
    }

    /// Gives a command to the unit whose turn it is. A refused command changes nothing.
    pub fn command(&mut self, command: Command) -> Result<(), Refusal> {
        let engine = self.engine();
        engine.with_field(|field| {
            let unit = field.clock.turn.ok_or(Refusal::BattleOver)?.unit;
            field.apply_command(unit, command)?;
            field.clock.turn.iter_mut().for_each(|turn| turn.intent = None);
            Ok(())
        })?;
        engine.advance(0);
        Ok(())
    }

    /// What the policy of the unit whose turn it is would do. Nothing changes.
    pub fn suggest(&mut self) -> Option<Command> {
        let engine = self.engine();
        let mut players = engine.world.remove_resource::<Players>()?;
        let command = engine.with_field(|field| {
            let (unit, side) = field.clock.turn.map(|turn| (turn.unit, field.side_of(turn.unit)))?;
            let rng = &mut field.dice(unit).ai.clone();
            let mut turn = Turn {
                view: &field.view,
                unit,
                pathfinder: &mut field.desk.pathfinder,
                rng,
                then: None,
                weighed: None,
            };
            Some(players.policy(side).decide(&mut turn))
        });
        engine.world.insert_resource(players);
        command
    }

    /// Has a policy of one's own play a side, in place of the scenario's.
    pub fn set_policy(&mut self, side: SideId, policy: impl Policy + 'static) {
        let own = &mut self.engine().world.resource_mut::<Players>().into_inner().own;
        own.resize_with(own.len().max(side.index() + 1), || None);
        own[side.index()] = Some(Box::new(policy));
    }

    /// Sets whether [`Self::run`] stops at each of a side's turns.
    pub fn set_manual(&mut self, side: SideId, is_manual: bool) {
        let manual = &mut self.engine().world.resource_mut::<Players>().into_inner().manual;
        manual.resize(manual.len().max(side.index() + 1), false);
        manual[side.index()] = is_manual;
    }

    /// Sets whether events are kept, as they are in a new battle. Without them it runs much faster.
    pub fn set_listening(&mut self, listening: bool) {
        self.engine().with_field(|field| {
            field.desk.listening = listening;
            field.catch_up();
        });
    }

    /// Sets whether policies tell what they weighed, as [`Event::Weighed`].
    pub fn set_explaining(&mut self, explaining: bool) {
        self.engine().commons().desk.explaining = explaining;
    }

    /// The events since this was last called.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.engine().commons().desk.events)
    }

    /// The scenario that it is a battle of.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// Which battle it is.
    pub fn key(&self) -> BattleKey {
        self.read(|field| field.clock.key)
    }

    /// How it ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.read(|field| field.clock.outcome)
    }

    /// Whose turn it is; none once the battle is over.
    pub fn acting(&self) -> Option<UnitId> {
        self.ask(|_, unit, _| unit)
    }

    /// The movement points that the unit whose turn it is has left.
    pub fn speed_left(&self) -> u32 {
        self.ask(|view, unit, _| view.speed_left(unit)).unwrap_or(0)
    }

    /// How everything stands.
    pub fn scene(&self) -> Scene {
        self.read(|field| field.scene())
    }

    /// How things stand as far as a side knows: units that are hidden from it, or in fog, are absent.
    pub fn scene_for(&self, side: SideId) -> Scene {
        self.read(|field| {
            field.scenario.sides.get(side.index()).map_or_else(|| field.scene(), |side| field.scene_for(side.alliance))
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

    /// What a metric of this battle's scenario comes to now: 1 or 0 for a rate. None for a share of
    /// decided battles while nobody has won, or for a metric of another scenario.
    pub fn measure(&self, metric: &Metric) -> Option<f64> {
        self.read(|field| field.measure(metric))
    }

    /// Its whole state.
    pub fn snapshot(&self) -> Snapshot {
        self.read(|field| field.snapshot())
    }

    /// Goes back, or on, to a snapshot of any battle of the same scenario. Events not yet taken are dropped.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Mismatch> {
        let compiled = Arc::clone(self.scenario.compiled(snapshot.key().index));
        snapshot.check(&compiled)?;
        let engine = self.engine();
        engine.set_stage(&compiled);
        engine.is_used = true;
        engine.with_field(|field| {
            field.desk.events.clear();
            field.restore(snapshot);
        });
        engine.advance(0);
        Ok(())
    }

    /// Becomes a copy of a battle of the same scenario, with the dice of `seed`, and without
    /// the units that are not known.
    pub(crate) fn copy_from(&mut self, model: &BattleView, seed: u64, is_known: impl Fn(UnitId) -> bool) {
        let key = BattleKey { seed, ..model.clock.key };
        let engine = self.engine.get_mut().unwrap_or_else(PoisonError::into_inner);
        engine.set_stage(self.scenario.compiled(key.index));
        engine.is_used = true;
        engine.with_field(|field| {
            field.copy_from(model, key);
            field.clock.turn.iter_mut().for_each(|turn| turn.intent = None);
            model
                .everything()
                .filter(|&unit| !is_known(unit))
                .for_each(|unit| field.remove(unit, super::Presence::Gone));
        });
    }

    /// Lets the policies play until so many more rounds have ended, or the battle has.
    pub(crate) fn run_rounds(&mut self, rounds: u32) {
        let engine = self.engine();
        engine.world.resource_mut::<Players>().allowance = u64::MAX;
        for _ in 0..rounds {
            engine.schedule.run(&mut engine.world);
        }
    }

    /// Plays one round, and calls `ended` after each of its three phases.
    pub(crate) fn run_round_apart(&mut self, ended: impl FnMut()) {
        let world = &mut self.engine().world;
        world.resource_mut::<Players>().allowance = u64::MAX;
        round::run_apart(world, ended);
    }

    /// Changes the world directly: to pose an attack for its odds, or to set a test up.
    pub(crate) fn arrange<T>(&mut self, change: impl FnOnce(&mut BattleView) -> T) -> T {
        let engine = self.engine();
        engine.is_used = true;
        engine.with_field(|field| {
            field.spatial.is_arranged = true;
            change(&mut field.view)
        })
    }

    /// Has every roll from now on follow a script.
    #[cfg(test)]
    pub(crate) fn load_dice(&mut self, script: &str) {
        let script = crate::rules::scripted::Shared::new(script);
        self.engine().with_field(|field| field.rngs.iter_mut().for_each(|rngs| rngs.script = script.clone()));
    }
}

impl BattleView<'_> {
    /// See [`Battle::measure`].
    pub(crate) fn measure(&self, metric: &Metric) -> Option<f64> {
        let context = EvalContext::impartial(self);
        match metric.kind_in(self.scenario)? {
            MetricKind::Rate(condition) => Some(f64::from(u8::from(condition.holds(&context)))),
            MetricKind::Mean(quantity) => Some(quantity.value(&context)),
            MetricKind::Decided(side) => {
                let is_decided = matches!(self.clock.outcome?.verdict, super::Verdict::Won(_));
                is_decided.then(|| f64::from(u8::from(context.ended(Ending::Won(*side)))))
            }
        }
    }
}
