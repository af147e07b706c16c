//! What the systems work on: the world's columns and resources, borrowed once for a whole phase.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use bevy_ecs::change_detection::{ContiguousMut, DetectChangesMut};
use bevy_ecs::prelude::{Query, ResMut, Resource};
use bevy_ecs::system::SystemParam;

use super::clock::RoundState;
use super::components::{CombatState, Initiative, Inventory, Placement, Stamina, Statuses, UnitVitals};
use super::dice::UnitRng;
use super::ground::SpatialIndex;
use super::{BattleView, EquippedWeapon, Event, UnitState, UnitStats};
use crate::map::Pathfinder;
use crate::rules::{Label, ModifierSink, On, Reason, Tenths};
use crate::scenario::{CompiledScenario, UnitId};

/// The components of every unit and object. All share one table, in the order of their ids.
pub(super) type UnitBundle =
    (Placement, UnitVitals, Stamina, EquippedWeapon, Initiative, Inventory, Statuses, CombatState, UnitStats, UnitRng);

type Columns = (
    &'static mut Placement,
    &'static mut UnitVitals,
    &'static mut Stamina,
    &'static mut EquippedWeapon,
    &'static mut Initiative,
    &'static mut Inventory,
    &'static mut Statuses,
    &'static mut CombatState,
    &'static mut UnitStats,
    &'static mut UnitRng,
);

/// All that belongs to no unit. It is one resource, since fetching each costs a system as much as a blow.
#[derive(Debug, Resource)]
pub(super) struct Commons {
    pub scenario: Arc<CompiledScenario>,
    pub clock: RoundState,
    pub spatial: SpatialIndex,
    pub desk: Desk,
}

impl Commons {
    pub(super) fn new(scenario: Arc<CompiledScenario>) -> Self {
        Self { scenario, clock: RoundState::default(), spatial: SpatialIndex::default(), desk: Desk::default() }
    }
}

/// Buffers, and what is told to the outside. Nothing in it bears on how a battle goes.
#[derive(Debug, Default)]
pub(super) struct Desk {
    pub pathfinder: Pathfinder,
    /// A stack of units that nested work is going through.
    pub units: Vec<UnitId>,
    pub full_rings: Vec<usize>,
    /// The Fixed initiatives that a Range leaves out.
    pub fixed_scores: Vec<i32>,
    /// Sort keys, each with its unit.
    pub ranks: Vec<(u64, UnitId)>,
    /// The effects that the present command has set off, and how deeply they are nested.
    pub effects: u32,
    pub depth: u32,

    pub listening: bool,
    /// Whether policies are asked for their reasons.
    pub explaining: bool,
    pub events: Vec<Event>,
    /// Each unit as listeners last heard of it.
    pub told: Vec<UnitState>,
    /// Those that events have named since.
    pub touched: Vec<UnitId>,
    pub lines: LineCounts,
}

/// How many attacks there were, and on how many each line stood.
#[derive(Clone, Debug, Default)]
pub(crate) struct LineCounts {
    pub attacks: u32,
    /// By [`Reason`], and then by the place of each of the scenario's labels: the attack that last had
    /// the line, and the count.
    counts: Vec<(u32, u32)>,
    is_used: bool,
}

impl LineCounts {
    pub(super) fn clear(&mut self, scenario: &CompiledScenario) {
        let length = Reason::ALL.len() + scenario.labels.len();
        if std::mem::take(&mut self.is_used) || self.counts.len() != length {
            self.counts.clear();
            self.counts.resize(length, (0, 0));
        }
        self.attacks = 0;
    }

    /// The place and the count of each line that applied. [`Self::name`] names a place.
    pub(crate) fn applied(&self) -> impl Iterator<Item = (usize, u32)> + '_ {
        let counts = if self.is_used { self.counts.as_slice() } else { &[] };
        counts.iter().map(|(_, count)| *count).enumerate().filter(|(_, count)| *count > 0)
    }

    pub(crate) fn name(place: usize, scenario: &CompiledScenario) -> &str {
        Reason::ALL
            .get(place)
            .map_or_else(|| scenario.labels[place - Reason::ALL.len()].as_str(), |reason| reason.text())
    }
}

impl ModifierSink for LineCounts {
    #[inline]
    fn write(&mut self, _: On, reason: Reason, label: Option<&Label>, _: Tenths) {
        if !reason.is_basic() {
            let (last, count) =
                &mut self.counts[label.map_or(reason as usize, |label| Reason::ALL.len() + label.place)];
            *count += u32::from(*last != self.attacks);
            (*last, self.is_used) = (self.attacks, true);
        }
    }
}

#[derive(SystemParam)]
pub(super) struct FieldParam<'w, 's> {
    pub commons: ResMut<'w, Commons>,
    units: Query<'w, 's, Columns>,
}

impl FieldParam<'_, '_> {
    /// None only if the world has no units, which a checked scenario rules out.
    #[inline(always)]
    pub(super) fn field(&mut self) -> Option<TurnContext<'_>> {
        let Commons { scenario, clock, spatial, desk } = self.commons.bypass_change_detection();
        // Nothing reads change ticks, and there may be more entities than this set-up needs.
        fn column<T>(column: ContiguousMut<'_, T>, length: usize) -> &mut [T] {
            &mut ContiguousMut::bypass_change_detection_split(column).0[..length]
        }
        let (placements, vitals, staminas, equipped, initiatives, inventories, statuses, combat_states, stats, rngs) =
            self.units.contiguous_iter_mut().ok()?.next()?;
        let length = scenario.roster.len();
        let view = BattleView {
            scenario,
            clock,
            spatial,
            placements: column(placements, length),
            vitals: column(vitals, length),
            staminas: column(staminas, length),
            equipped: column(equipped, length),
            initiatives: column(initiatives, length),
            inventories: column(inventories, length),
            statuses: column(statuses, length),
            combat_states: column(combat_states, length),
            stats: column(stats, length),
        };
        Some(TurnContext { view, rngs: column(rngs, length), desk })
    }
}

/// A [`BattleView`] with the dice, which alone may change it.
#[derive(Debug)]
pub(super) struct TurnContext<'a> {
    pub view: BattleView<'a>,
    pub rngs: &'a mut [UnitRng],
    pub desk: &'a mut Desk,
}

impl<'a> Deref for TurnContext<'a> {
    type Target = BattleView<'a>;

    #[inline]
    fn deref(&self) -> &BattleView<'a> {
        &self.view
    }
}

impl DerefMut for TurnContext<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.view
    }
}

impl<'a> TurnContext<'a> {
    #[inline(always)]
    pub(super) fn dice(&mut self, unit: UnitId) -> &mut UnitRng {
        &mut self.rngs[unit.index()]
    }

    /// Makes the event only if someone listens.
    #[inline(always)]
    pub(super) fn emit(&mut self, event: impl FnOnce(&BattleView<'a>) -> Event) {
        if self.desk.listening {
            self.log(event(&self.view));
        }
    }

    #[cold]
    fn log(&mut self, event: Event) {
        self.desk.touched.extend(event.units());
        self.desk.events.push(event);
    }

    /// Tells how the units that events have named now are.
    #[inline]
    pub(super) fn emit_updates(&mut self) {
        if !self.desk.touched.is_empty() {
            self.log_updates();
        }
    }

    /// Tells of every unit that has changed.
    #[inline]
    pub(super) fn emit_all_updates(&mut self) {
        if self.desk.listening {
            self.desk.touched.extend(self.view.scenario.unit_ids());
            self.log_updates();
        }
    }

    #[cold]
    fn log_updates(&mut self) {
        let Desk { touched, told, events, .. } = self.desk;
        touched.sort_unstable();
        touched.dedup();
        for unit in touched.drain(..) {
            let state = self.view.unit_state(unit);
            if let Some(known) = told.get_mut(unit.index()).filter(|known| **known != state) {
                known.clone_from(&state);
                events.push(Event::Updated { unit, state: Box::new(state) });
            }
        }
    }

    /// Takes the units as they are to be what listeners know.
    pub(super) fn catch_up(&mut self) {
        self.desk.touched.clear();
        self.desk.told.clear();
        if self.desk.listening {
            self.desk.told.extend(self.view.scenario.unit_ids().map(|unit| self.view.unit_state(unit)));
        }
    }

    /// Calls `work` with each unit that `choose` lists, from one that `owner`'s dice pick and round,
    /// so that the order of a file favours nobody. The work may go through a list of its own.
    pub(super) fn for_units(
        &mut self,
        owner: UnitId,
        choose: impl FnOnce(&BattleView<'a>, &mut Vec<UnitId>),
        mut work: impl FnMut(&mut Self, UnitId),
    ) {
        let start = self.desk.units.len();
        choose(&self.view, &mut self.desk.units);
        let count = self.desk.units.len() - start;
        let first = crate::map::TieBreaker::pick(&mut self.dice(owner).tie_break, count as u32) as usize;
        #[cfg(test)]
        let first = self.dice(owner).script.with(|_| 0).unwrap_or(first);
        for place in 0..count {
            work(self, self.desk.units[start + (first + place) % count]);
        }
        self.desk.units.truncate(start);
    }
}
