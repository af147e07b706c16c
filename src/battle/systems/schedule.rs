//! The schedule: a round, in the rulebook's order.

use bevy_ecs::prelude::{IntoScheduleConfigs, Schedule, World};
use bevy_ecs::schedule::{ScheduleConfigs, SingleThreadedExecutor};
use bevy_ecs::system::ScheduleSystem;

use super::aggro::{any_unaware, update_aggro};
use super::arrival::bring_reinforcements;
use super::clouds::{any_cloud, tick_clouds};
use super::initiative::{may_order_change, order_turns};
use super::marks::strike_marked_hexes;
use super::round::{announce_round, apply_tactics, begin_round, publish_changes, record_positions};
use super::statuses::{any_idle_status, tick_idle_statuses};
use super::triggers::{fire_battle_begins, fire_round_ends};
use super::turn::take_turns;
use super::victory::{check_objectives, check_victory, hold_zones};
use crate::battle::world::Phase;
use crate::scenario::Mechanics;

/// One Bevy schedule for each phase of a round, so that a battle can pause among the turns and go on from there.
pub(in crate::battle) struct RoundSchedule {
    opening: Schedule,
    turns: Schedule,
    closing: Schedule,
}

impl RoundSchedule {
    /// Holds only the systems that the scenario needs, and those for a listener only if there is one. Borrowing
    /// the whole battle is dear, so a system that often has nothing to do is run on a condition.
    pub(in crate::battle) fn new(needs: Mechanics, is_listening: bool) -> Self {
        let opening = Systems::of(begin_round)
            .then((apply_tactics, order_turns).chain_ignore_deferred().run_if(may_order_change))
            .then_if(is_listening, announce_round)
            .then_if(needs.triggers, fire_battle_begins)
            .then_if(needs.reinforcements, bring_reinforcements)
            .then_if(needs.large_armies, record_positions)
            .then_if(is_listening, publish_changes);
        let turns = Systems::of(take_turns);
        let closing = Systems::default()
            .then_if(needs.triggers, fire_round_ends)
            .then_if(needs.marks, strike_marked_hexes)
            .then_if(needs.clouds, tick_clouds.run_if(any_cloud))
            .then_if(needs.idle_units, tick_idle_statuses.run_if(any_idle_status))
            .then_if(needs.aggro, update_aggro.run_if(any_unaware))
            .then_if(is_listening, publish_changes)
            .then_if(needs.zones, hold_zones)
            .then_if(needs.objectives, check_objectives)
            .then(check_victory);
        Self { opening: opening.schedule(), turns: turns.schedule(), closing: closing.schedule() }
    }

    #[inline]
    pub(in crate::battle) fn run(&mut self, phase: Phase, world: &mut World) {
        match phase {
            Phase::Opening => self.opening.run(world),
            Phase::Turns => self.turns.run(world),
            Phase::Closing => self.closing.run(world),
            Phase::Over => {}
        }
    }
}

/// Systems that run one after another.
#[derive(Default)]
struct Systems(Option<ScheduleConfigs<ScheduleSystem>>);

impl Systems {
    fn of<M>(system: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Self {
        Self::default().then(system)
    }

    fn then<M>(self, system: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Self {
        let system = system.into_configs();
        Self(Some(match self.0 {
            Some(earlier) => (earlier, system).chain_ignore_deferred(),
            None => system,
        }))
    }

    fn then_if<M>(self, is_needed: bool, system: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Self {
        if is_needed { self.then(system) } else { self }
    }

    fn schedule(self) -> Schedule {
        let mut schedule = Schedule::default();
        // Battles run in parallel, and systems do not. Nothing is spawned, so nothing is deferred.
        schedule.set_executor(SingleThreadedExecutor::new()).set_apply_final_deferred(false);
        if let Some(systems) = self.0 {
            schedule.add_systems(systems);
        }
        schedule
    }
}
