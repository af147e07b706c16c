//! Statuses: gaining them, their effects each round, and their ending.

use bevy_ecs::prelude::Query;

use super::context::{ResolveActions, TurnContext};
use crate::battle::event::Event;
use crate::battle::world::{ActiveStatus, Initiative, Statuses};
use crate::effect::{Hook, Occasion, StatusId};
use crate::rules::StatusKind;
use crate::scenario::{Status, UnitId};

pub(super) fn any_idle_status(units: Query<(&Statuses, &Initiative)>) -> bool {
    units.iter().any(|(statuses, initiative)| !statuses.0.is_empty() && initiative.score.is_none())
}

/// Runs the statuses of objects and of the unaware as a round ends, since they have no turns.
pub(super) fn tick_idle_statuses(mut battle: ResolveActions) {
    let Some(mut context) = battle.context() else { return };
    context.scratch.effects = 0;
    for unit in context.scenario.unit_ids() {
        let view = context.view();
        if !view.statuses(unit).is_empty() && view.is_standing(unit) && view.initiatives[unit.index()].score.is_none() {
            context.run_statuses(unit);
            context.tick_statuses(unit);
        }
    }
}

impl TurnContext<'_> {
    pub(super) fn add_status(&mut self, source: UnitId, unit: UnitId, status: StatusId, rounds: Option<u16>) {
        let spec = &self.defs().statuses[status.index()];
        if !self.view().can_suffer(unit, spec) {
            return;
        }
        let (rounds, fresh) = (rounds.or(spec.rounds), self.round.turn.is_some_and(|turn| turn.unit == unit));
        let list = &mut self.statuses[unit.index()].0;
        // One that it has already lasts for the longer of the two.
        let known = list.iter().position(|held| held.status == status).map(|index| list.remove(index));
        let rounds = known.map_or(rounds, |known| known.rounds.zip(rounds).map(|(a, b)| a.max(b)));
        let stacks = known.map_or(1, |known| known.stacks.saturating_add(1).min(spec.stacks));
        if list.try_push(ActiveStatus { status, rounds, source, fresh, stacks }).is_ok() {
            self.emit(|_| Event::StatusBegan { unit, status: spec.label.text.clone(), rounds });
            // Its bearer may be under the threshold already.
            if spec.triggers.0.iter().any(|trigger| matches!(trigger.on, Occasion::HealthBelow(_))) {
                self.notify_of_health(unit, source);
            }
        }
    }

    pub(super) fn apply_status_kind(&mut self, source: UnitId, unit: UnitId, status_kind: StatusKind) {
        if let Some(status) = self.defs().status_for(status_kind) {
            self.add_status(source, unit, status, None);
        }
    }

    pub(super) fn cure(&mut self, unit: UnitId, is_cured: impl Fn(&Status) -> bool) {
        let defs = self.defs();
        self.end_statuses(unit, |held| is_cured(&defs.statuses[held.status.index()]));
    }

    pub(super) fn end_statuses(&mut self, unit: UnitId, has_ended: impl Fn(&ActiveStatus) -> bool) {
        while let Some(index) = self.view().statuses(unit).iter().position(&has_ended) {
            let ended = self.statuses[unit.index()].0.remove(index);
            self.emit(|view| Event::StatusEnded {
                unit,
                status: view.defs().statuses[ended.status.index()].label.text.clone(),
            });
        }
    }

    pub(super) fn tick_statuses(&mut self, unit: UnitId) {
        for held in &mut self.statuses[unit.index()].0 {
            if !std::mem::take(&mut held.fresh) {
                held.rounds = held.rounds.map(|rounds| rounds.saturating_sub(1));
            }
        }
        self.end_statuses(unit, |held| held.rounds == Some(0));
    }

    /// Runs what each of a unit's statuses does each round.
    pub(super) fn run_statuses(&mut self, unit: UnitId) {
        if !self.view().statuses(unit).is_empty() {
            self.fire_hook(unit, Hook::EachRound, unit, unit);
        }
    }
}
