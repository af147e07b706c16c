//! The World and its schedule.

use std::ops::ControlFlow;
use std::sync::Arc;

use bevy_ecs::prelude::World;
use bevy_ecs::system::SystemState;

use super::policy::Policy;
use super::systems::{Players, ResolveActions, RoundSchedule, TurnContext};
use super::world::{
    Chronicle, Clouds, CurrentScenario, EventLog, MarkedHexes, Phase, RoundStartPositions, RoundState, Scratch,
    SpatialIndex, TriggerCounts, TurnOrder, UnitBundle, ZoneHolds,
};
use crate::scenario::{CompiledScenario, Mechanics, Scenario};

pub(super) struct Engine {
    pub world: World,
    mechanics: Mechanics,
    /// Without a listener and with one. Each is built when it is first run.
    schedules: [Option<RoundSchedule>; 2],
    access: SystemState<ResolveActions<'static, 'static>>,
}

impl Engine {
    /// Every unit that could take part in any set-up has its entity from the start.
    pub(super) fn new(scenario: &Scenario, standard: Box<dyn Policy>) -> Self {
        let (mut world, setups) = (World::new(), scenario.compiled_setups());
        world.insert_resource(CurrentScenario(Arc::clone(&setups[0])));
        world.insert_resource(Players {
            standard,
            own: Vec::new(),
            learned: Vec::new(),
            manual: Vec::new(),
            allowance: 0,
            stop: Default::default(),
        });
        world.init_resource::<RoundState>();
        world.init_resource::<TurnOrder>();
        world.init_resource::<ZoneHolds>();
        world.init_resource::<Clouds>();
        world.init_resource::<MarkedHexes>();
        world.init_resource::<TriggerCounts>();
        world.init_resource::<RoundStartPositions>();
        world.init_resource::<SpatialIndex>();
        world.init_resource::<Scratch>();
        world.init_resource::<EventLog>();
        world.init_resource::<Chronicle>();
        let units = setups.iter().map(|setup| setup.roster.len()).max().unwrap_or(0).max(1);
        world.spawn_batch((0..units).map(|_| UnitBundle::default()));
        let access = SystemState::new(&mut world);
        Self { world, mechanics: Mechanics::of(setups), schedules: [None, None], access }
    }

    /// Works on the world from outside the schedule.
    #[inline]
    pub(super) fn with_context<T>(&mut self, work: impl FnOnce(&mut TurnContext) -> T) -> T {
        let mut access = self.access.get_mut(&mut self.world).ok();
        match access.as_mut().and_then(ResolveActions::context) {
            Some(mut context) => work(&mut context),
            None => unreachable!("a battle's world has its resources and its units from the start"),
        }
    }

    pub(super) fn round(&self) -> &RoundState {
        self.world.resource()
    }

    pub(super) fn log(&mut self) -> &mut EventLog {
        self.world.resource_mut::<EventLog>().into_inner()
    }

    pub(super) fn players(&mut self) -> &mut Players {
        self.world.resource_mut::<Players>().into_inner()
    }

    pub(super) fn set_scenario(&mut self, setup: &Arc<CompiledScenario>) {
        let present = &mut self.world.resource_mut::<CurrentScenario>().into_inner().0;
        if !Arc::ptr_eq(present, setup) {
            *present = Arc::clone(setup);
        }
    }

    /// Runs phase after phase, and calls `ended` after each. It stops when that says so, when the battle is over, or
    /// when the policies have given `allowance` commands and another is due.
    #[inline]
    pub(super) fn run_phases(&mut self, allowance: u64, mut ended: impl FnMut(Phase) -> ControlFlow<()>) {
        self.players().allowance = allowance;
        let (is_listening, mut phase) = (self.log().is_listening, self.round().phase);
        let schedule = self.schedules[usize::from(is_listening)]
            .get_or_insert_with(|| RoundSchedule::new(self.mechanics, is_listening));
        loop {
            schedule.run(phase, &mut self.world);
            let next = match phase {
                Phase::Opening => Phase::Turns,
                _ => self.world.resource::<RoundState>().phase,
            };
            if next == phase || ended(phase).is_break() {
                return;
            }
            phase = next;
        }
    }

    /// Plays on until the policies have given `allowance` commands and another is due.
    pub(super) fn advance(&mut self, allowance: u64) {
        self.run_phases(allowance, |_| ControlFlow::Continue(()));
    }
}
