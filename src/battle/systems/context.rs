//! What it takes to carry out a command or an effect.

use std::ops::{Deref, DerefMut};

use bevy_ecs::change_detection::DetectChangesMut;
use bevy_ecs::prelude::ResMut;
use bevy_ecs::system::SystemParam;

use crate::battle::event::{Event, Trial};
use crate::battle::world::{BattleState, BattleView, Chronicle, EventLog, RollDice, Scratch, UnitRng, WriteBattle};
use crate::effect::{Stat, Test};
use crate::rules::{Check, Purpose, Tenths};
use crate::scenario::UnitId;

/// The parameter of a system that carries out commands or effects, and so may change anything.
#[derive(SystemParam)]
pub(in crate::battle) struct ResolveActions<'w, 's> {
    battle: WriteBattle<'w, 's>,
    dice: RollDice<'w, 's>,
    scratch: ResMut<'w, Scratch>,
    log: ResMut<'w, EventLog>,
    chronicle: ResMut<'w, Chronicle>,
}

impl ResolveActions<'_, '_> {
    /// None only if the world has no units, which a checked scenario rules out.
    #[inline(always)]
    pub(in crate::battle) fn context(&mut self) -> Option<TurnContext<'_>> {
        Some(TurnContext {
            state: self.battle.state()?,
            rngs: self.dice.rngs()?,
            scratch: self.scratch.bypass_change_detection(),
            log: self.log.bypass_change_detection(),
            chronicle: self.chronicle.bypass_change_detection(),
        })
    }
}

/// A battle's state with its dice and its log, borrowed once for a whole phase.
#[derive(Debug)]
pub(in crate::battle) struct TurnContext<'a> {
    pub state: BattleState<'a>,
    pub rngs: &'a mut [UnitRng],
    pub scratch: &'a mut Scratch,
    pub log: &'a mut EventLog,
    pub chronicle: &'a mut Chronicle,
}

impl<'a> Deref for TurnContext<'a> {
    type Target = BattleState<'a>;

    #[inline]
    fn deref(&self) -> &BattleState<'a> {
        &self.state
    }
}

impl DerefMut for TurnContext<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.state
    }
}

impl TurnContext<'_> {
    #[inline(always)]
    pub(in crate::battle) fn dice(&mut self, unit: UnitId) -> &mut UnitRng {
        &mut self.rngs[unit.index()]
    }

    /// Makes the event only if someone listens.
    #[inline(always)]
    pub(super) fn emit(&mut self, event: impl FnOnce(&BattleView) -> Event) {
        self.log.emit(|| event(&self.state.view()));
    }

    /// Emits the new state of the units that events have named.
    #[inline]
    pub(super) fn emit_updates(&mut self) {
        if !self.log.has_named_units() {
            return;
        }
        // An aura changes the speed of units that no event names.
        if self.scenario.usage.aura_mask.may_change(Stat::Speed) {
            self.log.emit_all_updates(&self.state.view());
        } else {
            self.log.emit_updates(&self.state.view());
        }
    }

    /// Calls `work` with each unit that `list` adds. The dice of `owner` pick the first, so that the order of a file
    /// favours nobody. The work may go through a list of its own.
    pub(super) fn for_units(
        &mut self,
        owner: UnitId,
        list: impl FnOnce(&BattleView, &mut Vec<UnitId>),
        mut work: impl FnMut(&mut Self, UnitId),
    ) {
        let start = self.scratch.units.len();
        list(&self.state.view(), &mut self.scratch.units);
        let count = self.scratch.units.len() - start;
        let first = self.dice(owner).first_of(count);
        for index in 0..count {
            work(self, self.scratch.units[start + (first + index) % count]);
        }
        self.scratch.units.truncate(start);
    }

    /// Rolls a unit's check, and emits it.
    pub(super) fn roll_check(&mut self, unit: UnitId, net: Tenths, trial: Trial, about: Option<UnitId>) -> bool {
        let check = Check::roll(net, Purpose::Other, self.dice(unit));
        self.emit(|_| Event::Checked { unit, trial, about, check });
        check.succeeded()
    }

    /// Rolls a check on a specialty. One who cannot roll at all fails.
    pub(super) fn passes_test(&mut self, unit: UnitId, test: Test, trial: Trial, about: UnitId) -> bool {
        self.view().net_of(unit, test).is_some_and(|net| self.roll_check(unit, net, trial, Some(about)))
    }
}

/// Whether a command leaves its unit the rest of its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Then {
    GoOn,
    EndTurn,
    /// The rest of it comes at the end of the round.
    Wait,
}
