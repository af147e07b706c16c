//! The systems, which are the phases of a round. The schedule runs once a round, and again after each
//! pause; a system whose phase it is not does nothing.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use bevy_ecs::change_detection::DetectChangesMut;
use bevy_ecs::prelude::{IntoScheduleConfigs, ResMut, Schedule, World};
use bevy_ecs::schedule::SingleThreadedExecutor;

use super::Event;
use super::clock::{Phase, RoundStartPositions};
use super::field::{FieldParam, TurnContext};
use super::player::Players;
use crate::rules::Tenths;
use crate::scenario::{AllianceId, CompiledScenario};

pub(super) fn schedule() -> Schedule {
    let mut schedule = Schedule::default();
    schedule.set_executor(SingleThreadedExecutor::new()).set_apply_final_deferred(false);
    schedule.add_systems((open_round, take_turns, close_round).chain_ignore_deferred());
    schedule
}

/// Runs the same systems one by one, and calls `ended` after each.
pub(super) fn run_apart(world: &mut World, mut ended: impl FnMut()) {
    // A system fails only for want of a resource, and a battle's world has them all.
    let _ = world.run_system_cached(open_round);
    ended();
    let _ = world.run_system_cached(take_turns);
    ended();
    let _ = world.run_system_cached(close_round);
    ended();
}

fn open_round(mut world: FieldParam) {
    if world.commons.clock.phase == Phase::Opening
        && let Some(mut field) = world.field()
    {
        field.open_round();
    }
}

fn take_turns(mut world: FieldParam, mut players: ResMut<Players>) {
    let players = players.bypass_change_detection();
    if world.commons.clock.phase == Phase::Turns
        && let Some(mut field) = world.field()
    {
        while let Some(unit) = field.next_to_choose() {
            let side = field.side_of(unit);
            if players.allowance == 0 || players.manual.get(side) == Some(&true) {
                break;
            }
            players.allowance -= 1;
            field.play(unit, players.policy(side));
        }
    }
}

fn close_round(mut world: FieldParam) {
    if world.commons.clock.phase == Phase::Closing
        && let Some(mut field) = world.field()
    {
        field.close_round();
    }
}

impl TurnContext<'_> {
    #[inline]
    fn open_round(&mut self) {
        (self.clock.round, self.clock.next, self.clock.phase) = (self.clock.round + 1, 0, Phase::Turns);
        if self.is_intricate() {
            for unit in self.scenario.unit_ids() {
                let is_formation = self.variant(unit).formation.is_some();
                let combat = &mut self.combat_states[unit.index()];
                combat.tactic = combat.next_tactic;
                combat.wear = if is_formation { Tenths::ZERO } else { combat.wear };
            }
        }
        // Tactics and statuses move initiative from round to round.
        if std::mem::take(&mut self.clock.reorder) || self.is_intricate() {
            self.make_order();
        }
        self.emit(|view| Event::RoundBegan { round: view.clock.round, order: view.clock.order.clone() });
        if self.scenario.last_arrival >= self.clock.round {
            self.reinforce();
        }
        if self.scenario.roster.len() > CompiledScenario::CROWD {
            self.note_opening();
        }
        self.emit_all_updates();
    }

    #[inline(never)]
    fn note_opening(&mut self) {
        let mut positions = std::mem::take(&mut self.clock.opening.positions);
        positions.clear();
        let alliances = (0..self.scenario.alliances.len() as u8).map(AllianceId);
        for &unit in self.spatial.members.iter().flatten() {
            let knowing =
                alliances.clone().filter(|&alliance| alliance != self.alliance(unit) && self.knows(alliance, unit));
            let foe_of = knowing.fold(0, |bits, alliance| bits | alliance.bit());
            self.body(unit).each(|cell| positions.push((self.board().coord(cell), foe_of)));
        }
        let digest = BuildHasherDefault::<DefaultHasher>::default().hash_one(&positions);
        self.clock.opening = RoundStartPositions { positions, digest };
    }

    #[inline]
    fn close_round(&mut self) {
        if self.is_intricate() {
            self.desk.effects = 0;
            self.tick_clouds();
            self.tick_idle_statuses();
            self.update_aggro();
        }
        self.emit_all_updates();
        self.judge();
    }
}
