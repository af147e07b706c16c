//! Fires triggers. Every hook and every reaction goes through [`TurnContext::fire`].

use super::context::{ResolveActions, TurnContext};
use super::initiative::rank;
use crate::battle::event::Event;
use crate::battle::world::{BattleView, Cue, EffectContext, TriggerCount, visit_effects};
use crate::effect::{Hook, Limit, Moment};
use crate::scenario::{Features, UnitId};

pub(super) fn fire_battle_begins(mut battle: ResolveActions) {
    if let Some(mut context) = battle.context().filter(|context| context.round.number == 1) {
        context.notify_everyone(|_, _| Moment::BattleBegan);
        context.notify_everyone(|view, unit| Moment::Health(view.health(unit).share_left()));
    }
}

pub(super) fn fire_round_ends(mut battle: ResolveActions) {
    if let Some(mut context) = battle.context() {
        context.notify_everyone(|_, _| Moment::RoundEnded);
    }
}

impl<'a> TurnContext<'a> {
    /// Fires each of the bearer's triggers that answers a cue. The log calls them `name`, or else by their own.
    pub(super) fn fire(&mut self, cue: &Cue, name: Option<&'a str>) {
        let Cue { bearer, other, moment, .. } = *cue;
        let must_stand = !matches!(moment, Moment::Hook(Hook::Hit | Hook::Out | Hook::Enter | Hook::Use));
        for source in cue.sources(self.scenario) {
            for trigger in &source.triggers.0 {
                if (must_stand && !self.is_standing(bearer)) || !self.view().answers(trigger, cue) {
                    continue;
                }
                // What a status does to its own bearer is the doing of whoever gave it.
                let agent = source.giver.filter(|_| other == bearer).unwrap_or(cue.agent);
                // One status may have moved its bearer before the next has its turn.
                let at = if moment == Moment::Hook(Hook::EachRound) { self.view().origin_of(bearer) } else { cue.at };
                let context = EffectContext::new(bearer, at, name.unwrap_or(source.name)).by(agent).on(other);
                let context = EffectContext { blow: cue.blow, dealt: cue.dealt.into(), ..context };
                let run =
                    |this: &mut Self| (0..source.stacks).for_each(|_| visit_effects(this, &trigger.effects, &context));
                if trigger.is_reaction() {
                    trigger.limit.into_iter().for_each(|limit| self.count_firing(bearer, limit));
                    self.emit(|_| Event::Triggered { unit: bearer, name: source.name.to_owned(), other });
                    self.as_reaction(run);
                } else {
                    run(self);
                }
            }
        }
    }

    /// Fires a hook whose place is its bearer's.
    pub(super) fn fire_hook(&mut self, bearer: UnitId, hook: Hook, other: UnitId, agent: UnitId) {
        let view = self.view();
        self.fire(&Cue { agent, at: view.origin_of(bearer), ..view.cue(bearer, Moment::Hook(hook), other) }, None);
    }

    /// Does work that draws no reaction in its turn.
    pub(super) fn as_reaction(&mut self, work: impl FnOnce(&mut Self)) {
        let was_reacting = std::mem::replace(&mut self.scratch.is_reacting, true);
        work(self);
        self.scratch.is_reacting = was_reacting;
    }

    fn count_firing(&mut self, unit: UnitId, limit: Limit) {
        let round = self.round.number;
        let index = self.view().trigger_count(unit, limit.id).unwrap_or_else(|index| {
            self.trigger_counts
                .insert(index, TriggerCount { unit, trigger: limit.id, round, in_round: 0, in_battle: 0 });
            index
        });
        let count = &mut self.trigger_counts[index];
        // A count never reaches the limit that stands for none.
        let more = |times: u16| times.saturating_add(1).min(u16::MAX - 1);
        count.in_round = if count.round == round { more(count.in_round) } else { 1 };
        (count.round, count.in_battle) = (round, more(count.in_battle));
    }

    #[inline(always)]
    pub(super) fn has_reactions(&self) -> bool {
        self.scenario.features.has(Features::REACTIONS)
    }

    /// Tells one unit of a moment, and fires its triggers at once.
    #[inline(always)]
    pub(super) fn notify(&mut self, unit: UnitId, moment: Moment, other: UnitId) {
        if self.has_reactions() {
            self.notify_now(unit, moment, other);
        }
    }

    #[inline(never)]
    fn notify_now(&mut self, unit: UnitId, moment: Moment, other: UnitId) {
        self.fire_at_once(self.view().cue(unit, moment, other));
    }

    pub(super) fn fire_at_once(&mut self, cue: Cue) {
        let start = self.scratch.cues.len();
        self.queue(cue);
        self.fire_queued(start);
    }

    /// Fires `HealthBelow` for a unit that `agent` may have harmed.
    #[inline(always)]
    pub(super) fn notify_of_health(&mut self, unit: UnitId, agent: UnitId) {
        if self.has_reactions() {
            self.notify_now(unit, Moment::Health(self.view().health(unit).share_left()), agent);
        }
    }

    /// Each unit's triggers have the bound on effects to themselves, or those of a large army would use it up.
    fn notify_everyone(&mut self, moment: impl Fn(&BattleView, UnitId) -> Moment) {
        for unit in self.scenario.unit_ids() {
            if self.is_standing(unit) {
                self.queue(self.view().cue(unit, moment(&self.view(), unit), unit));
            }
        }
        self.fire_in_order(0, |this| this.scratch.effects = 0);
    }

    /// Tells the allies of a unit that has just gone out.
    #[inline(never)]
    pub(super) fn notify_allies_of(&mut self, fallen: UnitId) {
        let (start, radius) = (self.scratch.cues.len(), self.scenario.usage.ally_radius);
        for index in (0..self.view().allies(fallen).len()).take_while(|_| radius > 0) {
            let (view, ally) = (self.view(), self.view().allies(fallen)[index]);
            let gap = view.gap(ally, fallen);
            if gap <= radius && view.features(ally).has(Features::TRIGGERS | Features::STATUSES) {
                self.queue(view.cue(ally, Moment::AllyFell { gap }, fallen));
            }
        }
        self.fire_queued(start);
    }

    /// Ends the statuses that end on a cue, and keeps it if a trigger may answer. Those statuses' own triggers still do.
    pub(super) fn queue(&mut self, cue: Cue) {
        let (defs, moment) = (self.defs(), cue.moment);
        if !self.is_standing(cue.bearer) {
            return;
        }
        self.end_statuses(cue.bearer, |held| {
            defs.statuses[held.status.index()].ends_on.iter().any(|on| on.is_at(moment))
        });
        let may_fire = !self.scratch.is_reacting || matches!(moment, Moment::Health(_));
        if may_fire
            && cue.sources(self.scenario).flat_map(|source| &source.triggers.0).any(|trigger| trigger.on.is_at(moment))
        {
            let order = (rank(&self.view(), cue.bearer).unwrap_or(u64::MAX), self.scratch.cues.len());
            self.scratch.cues.push(Cue { order, ..cue });
        }
    }

    /// Fires the cues from `start` on, in initiative order.
    #[inline(always)]
    pub(super) fn fire_queued(&mut self, start: usize) {
        if self.scratch.cues.len() > start {
            self.fire_in_order(start, |_| {});
        }
    }

    #[inline(never)]
    fn fire_in_order(&mut self, start: usize, before_each: fn(&mut Self)) {
        self.scratch.cues[start..].sort_unstable_by_key(|cue| std::cmp::Reverse(cue.order));
        while self.scratch.cues.len() > start
            && let Some(cue) = self.scratch.cues.pop()
        {
            before_each(self);
            self.fire(&cue, None);
            // One blow may take it through two phases.
            if self.placements[cue.bearer.index()].variant != cue.variant {
                self.notify_of_health(cue.bearer, cue.other);
            }
        }
    }
}
