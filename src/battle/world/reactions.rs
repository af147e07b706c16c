//! Which triggers are ready, whose zones of control hold a unit, and what each step of a move provokes.

use super::attack::AttackParams;
use super::conditions::EvalContext;
use super::cue::Cue;
use super::resources::TriggerCount;
use super::view::BattleView;
use crate::battle::event::Manner;
use crate::effect::{Flag, Moment, Trigger};
use crate::map::{Cell, Movement, Step, StepRules};
use crate::rules::Module;
use crate::scenario::{CompiledScenario, Features, UnitId};

/// One step of a walker, or the whole move of a flyer or a teleporter.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stride {
    pub mover: UnitId,
    pub from: Cell,
    pub to: Cell,
    /// Whether it has been taken. Those whom it leaves react before, and those whom it nears after.
    pub is_taken: bool,
}

impl Stride {
    fn cell(self) -> Cell {
        if self.is_taken { self.to } else { self.from }
    }
}

/// What a move draws from one enemy.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Provocation<'a> {
    pub by: UnitId,
    /// Where the mover then is.
    pub at: Cell,
    pub response: Response<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Response<'a> {
    Strike(Manner),
    /// With the name of its trait or status.
    Trigger(&'a str, &'a Trigger),
}

impl Provocation<'_> {
    fn is_same(&self, other: &Self) -> bool {
        self.by == other.by
            && match (self.response, other.response) {
                (Response::Strike(one), Response::Strike(other)) => one == other,
                (Response::Trigger(_, one), Response::Trigger(_, other)) => std::ptr::eq(one, other),
                _ => false,
            }
    }
}

impl<'a> BattleView<'a> {
    /// A moment for a unit as it now is. The place is the other party's.
    pub(crate) fn cue(&self, bearer: UnitId, moment: Moment, other: UnitId) -> Cue {
        Cue {
            moment,
            bearer,
            other,
            agent: bearer,
            at: self.origin_of(other),
            blow: None,
            dealt: 0,
            order: (0, 0),
            variant: self.placements[bearer.index()].variant,
            hand: self.equipped(bearer),
            statuses: self.statuses[bearer.index()].clone(),
            with_traits: true,
        }
    }

    /// Whether a trigger answers a cue: it is for that moment, its condition holds, and it is within its limits.
    pub(crate) fn answers(&self, trigger: &Trigger, cue: &Cue) -> bool {
        let has_uses = trigger.limit.is_none_or(|limit| {
            let count = self.trigger_count(cue.bearer, limit.id).map(|index| self.trigger_counts[index]);
            count.ok().is_none_or(|count| {
                count.in_battle < limit.per_battle
                    && (count.round != self.round.number || count.in_round < limit.per_round)
            })
        });
        trigger.on.is_at(cue.moment)
            && has_uses
            && trigger.when.holds(&EvalContext { blow: cue.blow, ..EvalContext::of(self, cue.bearer, Some(cue.other)) })
    }

    /// The index of a count, or else where it belongs.
    pub(in crate::battle) fn trigger_count(&self, unit: UnitId, trigger: u32) -> Result<usize, usize> {
        self.trigger_counts.binary_search_by_key(&(unit, trigger), |count: &TriggerCount| (count.unit, count.trigger))
    }

    /// Whether a unit is fit to react: a creature that has joined the battle, and can act.
    #[inline]
    pub(crate) fn is_alert(&self, unit: UnitId) -> bool {
        self.can_act(unit) && self.variant(unit).object.is_none() && !self.combat_state(unit).unaware
    }

    /// Whether a walker's move would end at `anchor`.
    pub(crate) fn is_controlled(&self, unit: UnitId, anchor: Cell) -> bool {
        self.has(Module::ZoneOfControl)
            && self.variant(unit).movement == Movement::Walk
            && self.engaged_by(unit, anchor).any(|foe| self.can_act(foe))
            && !self.has_flag(unit, Flag::IgnoresZones)
    }

    /// Calls `visit` with each enemy that could react to a stride.
    pub(in crate::battle) fn each_watcher(&self, stride: Stride, mut visit: impl FnMut(UnitId)) {
        let Stride { mover, from, to, .. } = stride;
        let mut offer = |foe| {
            if self.is_hostile(mover, foe) && !self.is_hidden_from(mover, self.alliance(foe)) {
                visit(foe);
            }
        };
        let (body, radius) =
            (self.body_at(mover, from), self.scenario.reaction_radius + self.board().distance(from, to));
        if self.enemies(mover).len() > CompiledScenario::CROWD {
            self.creatures_near(body, radius, offer);
        } else {
            let near = self.enemies(mover).iter().filter(|&&foe| self.board().is_within(body, self.body(foe), radius));
            near.for_each(|&foe| offer(foe));
        }
    }

    /// What a stride is to an enemy's triggers; none if it changes nothing that any could heed.
    pub(in crate::battle) fn moment_of(&self, stride: Stride, foe: UnitId) -> Option<Moment> {
        let [from, to] = self.gaps(stride, foe);
        let is_heeded = from.min(to) <= self.scenario.usage.watch_radius;
        match stride.is_taken {
            true => (is_heeded && to < from).then_some(Moment::EnemyCame { from, to }),
            false => (is_heeded && to > from).then_some(Moment::EnemyGoing { from, to }),
        }
    }

    fn gaps(&self, stride: Stride, foe: UnitId) -> [u32; 2] {
        [stride.from, stride.to].map(|cell| self.board().gap(self.body_at(stride.mover, cell), self.body(foe)))
    }

    /// The attack that a stride draws from an enemy, by the modules Opportunity and Overwatch.
    pub(in crate::battle) fn strike_at(&self, stride: Stride, foe: UnitId) -> Option<AttackParams> {
        let (mover, combat, mode) = (stride.mover, self.combat_state(foe), self.held(foe));
        let walks_away = || {
            let [from, to] = self.gaps(stride, foe);
            (from..to).contains(&mode.weapon.reach)
                && !mode.weapon.is_ranged()
                && self.variant(mover).movement == Movement::Walk
                && u32::from(combat.opportunity_in) != self.round.number
                && !self.has_flag(mover, Flag::IgnoresOpportunity)
        };
        let manner = match stride.is_taken {
            true => (combat.is_watching && mode.weapon.is_ranged()).then_some(Manner::Overwatch),
            false => (self.has(Module::Opportunity) && walks_away()).then_some(Manner::Opportunity),
        };
        let (params, body) = (self.attack_params(foe, mover, manner?), self.body_at(mover, stride.cell()));
        let is_able = self.is_alert(foe)
            && self.check_reach(foe, params.from, body, mode.weapon.reach, false).is_ok()
            && self.check_swing(&params).is_ok();
        is_able.then_some(params)
    }

    /// Calls `visit` with what a stride would draw from the enemies that the mover's side knows of.
    fn each_provocation(&self, stride: Stride, mut visit: impl FnMut(Provocation<'a>)) {
        self.each_watcher(stride, |by| {
            let mut offer = |response| {
                if self.knows(self.alliance(stride.mover), by) {
                    visit(Provocation { by, at: stride.cell(), response });
                }
            };
            if let Some(cue) = self.moment_of(stride, by).map(|moment| self.cue(by, moment, stride.mover)) {
                for source in cue.sources(self.scenario) {
                    let ready = source.triggers.0.iter().filter(|trigger| self.answers(trigger, &cue));
                    ready.for_each(|trigger| offer(Response::Trigger(source.name, trigger)));
                }
            }
            self.strike_at(stride, by).into_iter().for_each(|params| offer(Response::Strike(params.manner)));
        });
    }

    /// Calls `visit` with what a route would draw, each reaction the first time only.
    pub(crate) fn each_provocation_on(&self, mover: UnitId, route: &[Step], mut visit: impl FnMut(&Provocation<'a>)) {
        if !self.scenario.features.has(Features::STEPS) {
            return;
        }
        let skipped = if self.variant(mover).movement == Movement::Walk { 0 } else { route.len().saturating_sub(1) };
        let (mut from, mut seen) = (self.cell(mover), arrayvec::ArrayVec::<Provocation, 32>::new());
        for to in route[skipped..].iter().map(|step| step.cell) {
            for is_taken in [false, true] {
                self.each_provocation(Stride { mover, from, to, is_taken }, |provocation| {
                    if !seen.iter().any(|known| known.is_same(&provocation)) {
                        visit(&provocation);
                        let _ = seen.try_push(provocation);
                    }
                });
            }
            from = to;
        }
    }
}

/// A walker among its enemies.
pub(super) struct Walker<'v, 'a>(pub &'v BattleView<'a>, pub UnitId);

impl StepRules for Walker<'_, '_> {
    fn halts(&self, anchor: Cell) -> bool {
        self.0.is_controlled(self.1, anchor)
    }

    fn exposure(&self, from: Cell, to: Cell) -> u32 {
        let mut count = 0;
        for is_taken in [false, true].into_iter().filter(|_| self.0.scenario.reaction_radius > 0) {
            self.0.each_provocation(Stride { mover: self.1, from, to, is_taken }, |_| count += 1);
        }
        count
    }
}
