//! What the systems work on: the world's columns and resources, borrowed once for a whole phase.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use bevy_ecs::change_detection::{ContiguousMut, DetectChangesMut};
use bevy_ecs::prelude::{Query, ResMut, Resource};
use bevy_ecs::system::SystemParam;

use super::clock::Clock;
use super::components::{Bearing, Initiative, Kit, Life, Poise, Station, Statuses};
use super::dice::Streams;
use super::ground::Ground;
use super::{Deeds, Event, Hand, UnitState, View};
use crate::board::Planner;
use crate::rules::{Account, Label, On, Reason, Tenths};
use crate::scenario::{Stage, UnitId};

/// The components of every unit and object. All share one table, in the order of their ids.
pub(super) type UnitBundle = (Station, Life, Poise, Hand, Initiative, Kit, Statuses, Bearing, Deeds, Streams);

type Columns = (
    &'static mut Station,
    &'static mut Life,
    &'static mut Poise,
    &'static mut Hand,
    &'static mut Initiative,
    &'static mut Kit,
    &'static mut Statuses,
    &'static mut Bearing,
    &'static mut Deeds,
    &'static mut Streams,
);

/// All that belongs to no unit. It is one resource, since fetching each costs a system as much as a blow.
#[derive(Debug, Resource)]
pub(super) struct Commons {
    pub stage: Arc<Stage>,
    pub clock: Clock,
    pub ground: Ground,
    pub desk: Desk,
}

impl Commons {
    pub(super) fn new(stage: Arc<Stage>) -> Self {
        Self { stage, clock: Clock::default(), ground: Ground::default(), desk: Desk::default() }
    }
}

/// Buffers, and what is told to the outside. Nothing in it bears on how a battle goes.
#[derive(Debug, Default)]
pub(super) struct Desk {
    pub planner: Planner,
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
    /// By [`Reason`], and then by the place of each of the stage's labels: the attack that last had
    /// the line, and the count.
    counts: Vec<(u32, u32)>,
    is_used: bool,
}

impl LineCounts {
    pub(super) fn clear(&mut self, stage: &Stage) {
        let length = Reason::ALL.len() + stage.labels.len();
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

    pub(crate) fn name(place: usize, stage: &Stage) -> &str {
        Reason::ALL.get(place).map_or_else(|| stage.labels[place - Reason::ALL.len()].as_str(), |reason| reason.text())
    }
}

impl Account for LineCounts {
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
    pub(super) fn field(&mut self) -> Option<Field<'_>> {
        let Commons { stage, clock, ground, desk } = self.commons.bypass_change_detection();
        // Nothing reads change ticks, and there may be more entities than this set-up needs.
        fn column<T>(column: ContiguousMut<'_, T>, length: usize) -> &mut [T] {
            &mut ContiguousMut::bypass_change_detection_split(column).0[..length]
        }
        let (stations, lives, poises, hands, initiatives, kits, statuses, bearings, deeds, streams) =
            self.units.contiguous_iter_mut().ok()?.next()?;
        let length = stage.slots.len();
        let view = View {
            stage,
            clock,
            ground,
            stations: column(stations, length),
            lives: column(lives, length),
            poises: column(poises, length),
            hands: column(hands, length),
            initiatives: column(initiatives, length),
            kits: column(kits, length),
            statuses: column(statuses, length),
            bearings: column(bearings, length),
            deeds: column(deeds, length),
        };
        Some(Field { view, streams: column(streams, length), desk })
    }
}

/// A [`View`] with the dice, which alone may change it.
#[derive(Debug)]
pub(super) struct Field<'a> {
    pub view: View<'a>,
    pub streams: &'a mut [Streams],
    pub desk: &'a mut Desk,
}

impl<'a> Deref for Field<'a> {
    type Target = View<'a>;

    #[inline]
    fn deref(&self) -> &View<'a> {
        &self.view
    }
}

impl DerefMut for Field<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.view
    }
}

impl<'a> Field<'a> {
    #[inline(always)]
    pub(super) fn dice(&mut self, unit: UnitId) -> &mut Streams {
        &mut self.streams[unit.index()]
    }

    /// Makes the event only if someone listens.
    #[inline(always)]
    pub(super) fn tell(&mut self, event: impl FnOnce(&View<'a>) -> Event) {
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
    pub(super) fn tell_updates(&mut self) {
        if !self.desk.touched.is_empty() {
            self.log_updates();
        }
    }

    /// Tells of every unit that has changed.
    #[inline]
    pub(super) fn tell_all_updates(&mut self) {
        if self.desk.listening {
            self.desk.touched.extend(self.view.stage.unit_ids());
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
            self.desk.told.extend(self.view.stage.unit_ids().map(|unit| self.view.unit_state(unit)));
        }
    }

    /// Calls `work` with each unit that `choose` lists, from one that `owner`'s dice pick and round,
    /// so that the order of a file favours nobody. The work may go through a list of its own.
    pub(super) fn for_units(
        &mut self,
        owner: UnitId,
        choose: impl FnOnce(&View<'a>, &mut Vec<UnitId>),
        mut work: impl FnMut(&mut Self, UnitId),
    ) {
        let start = self.desk.units.len();
        choose(&self.view, &mut self.desk.units);
        let count = self.desk.units.len() - start;
        let first = crate::board::Ties::pick(&mut self.dice(owner).lots, count as u32) as usize;
        #[cfg(test)]
        let first = self.dice(owner).script.with(|_| 0).unwrap_or(first);
        for place in 0..count {
            work(self, self.desk.units[start + (first + place) % count]);
        }
        self.desk.units.truncate(start);
    }
}
