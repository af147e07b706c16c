//! The events that a listener has yet to take.

use bevy_ecs::prelude::Resource;

use super::view::BattleView;
use crate::battle::event::Event;
use crate::battle::scene::UnitState;
use crate::scenario::UnitId;

/// What is told to the outside. Nothing in it bears on how a battle goes.
#[derive(Debug, Default, Resource)]
pub(in crate::battle) struct EventLog {
    pub is_listening: bool,
    /// Whether policies are asked for their reasons.
    pub is_explaining: bool,
    pub events: Vec<Event>,
    /// Each unit as the listener last heard of it.
    known: Vec<UnitState>,
    /// The units that events have named since.
    named: Vec<UnitId>,
}

impl EventLog {
    /// Makes the event only if someone listens.
    #[inline(always)]
    pub(in crate::battle) fn emit(&mut self, event: impl FnOnce() -> Event) {
        if self.is_listening {
            self.push(event());
        }
    }

    #[cold]
    fn push(&mut self, event: Event) {
        self.named.extend(event.units());
        self.events.push(event);
    }

    #[inline]
    pub(in crate::battle) fn has_named_units(&self) -> bool {
        !self.named.is_empty()
    }

    /// Emits the new state of each unit that events have named, if it has changed.
    #[cold]
    pub(in crate::battle) fn emit_updates(&mut self, view: &BattleView) {
        self.named.sort_unstable();
        self.named.dedup();
        for unit in self.named.drain(..) {
            let state = view.unit_state(unit);
            if let Some(known) = self.known.get_mut(unit.index()).filter(|known| **known != state) {
                known.clone_from(&state);
                self.events.push(Event::Updated { unit, state: Box::new(state) });
            }
        }
    }

    /// Emits the new state of every unit that has changed.
    pub(in crate::battle) fn emit_all_updates(&mut self, view: &BattleView) {
        self.named.extend(view.scenario.unit_ids());
        self.emit_updates(view);
    }

    /// Takes one unit as it is now to be what the listener knows.
    pub(in crate::battle) fn catch_up_with(&mut self, unit: UnitId, view: &BattleView) {
        if let Some(known) = self.known.get_mut(unit.index()) {
            *known = view.unit_state(unit);
        }
    }

    /// Takes the units as they are now to be what the listener knows.
    pub(in crate::battle) fn catch_up(&mut self, view: &BattleView) {
        self.named.clear();
        self.known.clear();
        if self.is_listening {
            self.known.extend(view.scenario.unit_ids().map(|unit| view.unit_state(unit)));
        }
    }
}
