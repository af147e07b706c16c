//! The turns of a round: who is asked for a command, and how a turn begins and ends.

use std::fmt;

use bevy_ecs::change_detection::DetectChangesMut;
use bevy_ecs::prelude::{ResMut, Resource};

use super::context::{ResolveActions, Then, TurnContext};
use crate::battle::command::Command;
use crate::battle::event::Event;
use crate::battle::policy::{Policy, Turn};
use crate::battle::stop::StopFlag;
use crate::battle::world::{Phase, TurnState, count};
use crate::effect::{Moment, SideId};
use crate::rules::Module;
use crate::scenario::{Features, Learned, UnitId};

/// Who gives the commands.
#[derive(Resource)]
pub(in crate::battle) struct Players {
    /// Plays each unit as its scenario says.
    pub standard: Box<dyn Policy>,
    /// By side: a policy that plays in its place.
    pub own: Vec<Option<Box<dyn Policy>>>,
    /// By side: what it has learned, in place of what its scenario says.
    pub learned: Vec<Option<Learned>>,
    /// By side: whether the battle waits for its commands.
    pub manual: Vec<bool>,
    /// How many more commands the policies may give before the battle pauses.
    pub allowance: u64,
    /// Pauses the battle for good.
    pub stop: StopFlag,
}

impl fmt::Debug for Players {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Players").field("manual", &self.manual).finish_non_exhaustive()
    }
}

impl Players {
    #[inline]
    pub(in crate::battle) fn policy(&mut self, side: usize) -> (&mut dyn Policy, &[Option<Learned>]) {
        (self.own.get_mut(side).and_then(Option::as_deref_mut).unwrap_or(&mut *self.standard), &self.learned)
    }
}

/// Plays turns until the round's are over, or until the battle must wait for its caller. The turns are a loop in one
/// system, since running a schedule for each command would cost more than the command.
pub(super) fn take_turns(mut battle: ResolveActions, mut players: ResMut<Players>) {
    let (Some(mut context), players) = (battle.context(), players.bypass_change_detection()) else { return };
    while let Some(unit) = context.next_to_choose() {
        let side = context.side_of(unit);
        if players.allowance == 0 || players.manual.get(side) == Some(&true) || players.stop.is_due() {
            break;
        }
        players.allowance -= 1;
        context.play(unit, players.policy(side));
    }
}

impl TurnContext<'_> {
    /// The unit that is to choose, after any turns that are lost; none when the round's turns are over.
    #[inline]
    pub(super) fn next_to_choose(&mut self) -> Option<UnitId> {
        loop {
            if let Some(turn) = &self.round.turn {
                return Some(turn.unit);
            }
            let Some(&unit) = self.order.units.get(self.order.next) else {
                self.round.phase = Phase::Closing;
                return None;
            };
            self.order.next += 1;
            if self.is_standing(unit) {
                self.begin_turn(unit);
            }
        }
    }

    #[inline]
    pub(in crate::battle) fn side_of(&self, unit: UnitId) -> usize {
        self.scenario.entry(unit).side.map_or(0, SideId::index)
    }

    /// Has a policy give one command, and carries it out.
    #[inline]
    pub(super) fn play(&mut self, unit: UnitId, (policy, learned): (&mut dyn Policy, &[Option<Learned>])) {
        let intent =
            self.round.turn.as_mut().and_then(|turn| std::mem::replace(&mut turn.intent, turn.later_intent.take()));
        if intent.is_some_and(|command| self.apply_command(unit, command).is_ok()) {
            return;
        }
        self.lift_unseen(unit);
        let weighed = (self.log.is_listening && self.log.is_explaining).then(Vec::new);
        let (view, rng) = (&self.state.view(), &mut self.rngs[unit.index()].ai);
        let mut turn =
            Turn { view, unit, pathfinder: &mut self.scratch.pathfinder, rng, learned, then: [None; 2], weighed };
        let command = policy.decide(&mut turn);
        let Turn { then, weighed, .. } = turn;
        if let Some(options) = weighed.filter(|options| !options.is_empty()) {
            self.emit(|_| Event::Weighed { unit, options });
        }
        match self.apply_command(unit, command) {
            Ok(()) => self.round.intend(then),
            Err(refusal) => {
                self.emit(|_| Event::Refused { unit, command, refusal });
                // Ending a turn is always legal.
                let _ = self.apply_command(unit, Command::EndTurn);
            }
        }
    }

    #[inline]
    fn begin_turn(&mut self, unit: UnitId) {
        self.round.turn = Some(TurnState { unit, ..TurnState::FRESH });
        if u32::from(self.combat_states[unit.index()].delayed_in) == self.round.number {
            return self.resume_turn(unit);
        }
        count(&mut self.stats[unit.index()].turns, 1);
        self.chronicle.first_turn.get_or_insert(unit);
        self.staminas[unit.index()].stance = None;
        let combat = &mut self.combat_states[unit.index()];
        (combat.parry, combat.order, combat.is_watching) = (None, None, false);
        if let Some(grapple) = &mut combat.grapple {
            grapple.rounds = grapple.rounds.saturating_add(1);
        }
        self.emit(|_| Event::TurnBegan { unit });
        let features = self.scenario.features | self.view().features(unit);
        if features.has(Features::ABILITIES) {
            self.inventories[unit.index()].cooldowns.iter_mut().for_each(|turns| *turns = turns.saturating_sub(1));
        }
        if features.has(Features::STATUSES | Features::REACTIONS) {
            self.scratch.effects = 0;
            self.run_statuses(unit);
            self.notify(unit, Moment::TurnBegan, unit);
            // A status that began before the unit could act counts this turn.
            self.statuses[unit.index()].0.iter_mut().for_each(|held| held.fresh = false);
        }
        if features.has(Features::HIDING) && self.can_act(unit) {
            self.look_around(unit);
        }
        let exhausted = std::mem::take(&mut self.staminas[unit.index()].exhausted);
        if !self.is_standing(unit) {
            self.end_turn(unit);
        } else if exhausted || !self.can_act(unit) {
            self.emit(|_| Event::TurnLost { unit, exhausted });
            if exhausted {
                self.rest(unit);
            }
            self.end_turn(unit);
        }
        self.emit_updates();
    }

    /// Moves a unit to the end of the round's order.
    pub(super) fn delay_turn(&mut self, unit: UnitId) -> Then {
        self.combat_states[unit.index()].delayed_in = self.round.number as u16;
        let order = &mut *self.state.order;
        order.next = order.next.saturating_sub(1);
        order.units[order.next..].rotate_left(1);
        self.round.turn = None;
        self.emit(|_| Event::Delayed { unit });
        Then::Wait
    }

    /// The turn began when it was put off, so nothing that happens as a turn begins does again.
    #[cold]
    fn resume_turn(&mut self, unit: UnitId) {
        self.emit(|_| Event::Resumed { unit });
        if !self.can_act(unit) {
            self.emit(|_| Event::TurnLost { unit, exhausted: false });
            self.end_turn(unit);
        }
        self.emit_updates();
    }

    #[inline]
    pub(super) fn end_turn(&mut self, unit: UnitId) {
        self.notify(unit, Moment::TurnEnded, unit);
        let stamina = &mut self.staminas[unit.index()];
        stamina.off_balance = stamina.off_balance.saturating_sub(1);
        if self.is_standing(unit) {
            if self.view().has(Module::Facing) && self.view().turn_of(unit).acted && !self.view().turn_of(unit).turned {
                self.face_nearest(unit);
            }
            if !self.view().statuses(unit).is_empty() {
                self.tick_statuses(unit);
            }
        }
        self.round.turn = None;
    }
}
