//! The lasting effects on a unit: what its statuses, traits and zones do to its values and its actions.

use super::conditions::EvalContext;
use super::view::BattleView;
use crate::effect::{Modifier, ModifierMask, Restriction, Stat, ZoneId};
use crate::rules::{Label, ModifierSink, On, Reason, StatusKinds, Tenths};
use crate::scenario::{Trait, UnitId};

impl<'a> EvalContext<'_, 'a> {
    /// Calls `visit` with each status, trait and disadvantage that `me` is under.
    pub(super) fn each_source(&self, mut visit: impl FnMut(&'a Label, &'a [Modifier])) {
        let (view, Some(me)) = (self.view, self.me) else { return };
        let statuses = view.statuses(me).iter().map(|held| &view.defs().statuses[held.status.index()]);
        statuses.for_each(|status| visit(&status.label, &status.modifiers));
        let (hand, cell) = self.pose_of(me);
        let mut each =
            |traits: &'a [std::sync::Arc<Trait>]| traits.iter().for_each(|known| visit(&known.label, &known.modifiers));
        each(&view.variant(me).traits);
        each(&view.mode(hand).traits);
        // A weapon in the other hand lends its traits to parrying, and not to this one's blows.
        if self.blow.is_some_and(|blow| !blow.attacking)
            && let Some(other) = view.off_hand(me).filter(|&other| other != hand)
        {
            each(&view.mode(other).traits);
        }
        for (index, zone) in view.scenario.zones.iter().enumerate() {
            if !zone.disadvantages.is_empty() && view.is_in(me, cell, ZoneId(index as u16)) {
                each(&zone.disadvantages);
            }
        }
    }

    #[inline(always)]
    pub(super) fn may_change(&self, stat: Stat) -> bool {
        self.me.is_some_and(|me| self.view.modifier_mask(me).may_change(stat))
    }

    /// What one of `me`'s values comes to under all its modifiers.
    #[inline(always)]
    pub(crate) fn changed(&self, stat: Stat, value: Tenths) -> Tenths {
        if self.may_change(stat) { self.apply_changes(stat, value) } else { value }
    }

    #[inline(never)]
    fn apply_changes(self, stat: Stat, mut value: Tenths) -> Tenths {
        self.each_source(|_, modifiers| value = Modifier::apply(modifiers, stat, value, &self));
        value
    }

    #[inline(never)]
    pub(crate) fn forbids(&self, restriction: Restriction) -> bool {
        let mut is_forbidden = false;
        self.each_source(|_, modifiers| is_forbidden |= Modifier::forbid(modifiers, restriction, self));
        is_forbidden
    }
}

impl BattleView<'_> {
    /// The values and actions that a unit's modifiers may touch.
    #[inline(always)]
    pub(crate) fn modifier_mask(&self, unit: UnitId) -> ModifierMask {
        if self.statuses(unit).is_empty() { self.variant(unit).mask } else { ModifierMask::ANY }
    }

    #[inline(always)]
    pub(crate) fn is_restricted(&self, unit: UnitId, restriction: Restriction) -> bool {
        self.modifier_mask(unit).may_forbid(restriction) && EvalContext::of(self, unit, None).forbids(restriction)
    }
    /// Whether a unit stands, and no status or trait takes its turns away.
    #[inline(always)]
    pub(crate) fn can_act(&self, unit: UnitId) -> bool {
        self.is_standing(unit) && !self.is_restricted(unit, Restriction::Turn)
    }

    #[inline(always)]
    pub(crate) fn status_kinds(&self, unit: UnitId) -> StatusKinds {
        let mut status_kinds = StatusKinds::default();
        self.statuses(unit)
            .iter()
            .filter_map(|held| self.defs().statuses[held.status.index()].status_kind)
            .for_each(|status_kind| status_kinds.add(status_kind));
        status_kinds
    }

    /// The movement points that a turn gives it.
    #[inline(always)]
    pub(crate) fn speed(&self, unit: UnitId) -> u32 {
        let variant = self.variant(unit);
        let may_differ = variant.is_burdened || self.modifier_mask(unit).may_change(Stat::Speed);
        if may_differ { self.burdened_speed(unit) } else { variant.speed }
    }

    #[inline(always)]
    pub(crate) fn speed_left(&self, unit: UnitId) -> u32 {
        self.speed(unit).saturating_sub(self.turn_of(unit).speed_spent)
    }

    #[inline(never)]
    fn burdened_speed(&self, unit: UnitId) -> u32 {
        const FASTEST: i32 = 60;
        let variant = self.variant(unit);
        let armours = (0..variant.parts.len()).filter_map(|part| self.armour(unit, part));
        let slowed = if variant.mount.is_some() { 0 } else { armours.map(|armour| armour.slows).sum() };
        let speed = Tenths::points(variant.speed.saturating_sub(slowed) as i32);
        (EvalContext::of(self, unit, None).changed(Stat::Speed, speed).0 / 10).clamp(0, FASTEST) as u32
    }
}

/// Enters a line for each source of modifiers that moves a value from `base`. What helps a target counts against the roll.
#[inline(always)]
pub(super) fn enter_changes(
    context: &EvalContext,
    stat: Stat,
    base: Tenths,
    line: (On, Reason),
    lines: &mut impl ModifierSink,
) {
    if context.may_change(stat) {
        enter_each_change(&{ *context }, stat, base, line, lines);
    }
}

#[inline(never)]
fn enter_each_change(
    context: &EvalContext,
    stat: Stat,
    base: Tenths,
    (on, reason): (On, Reason),
    lines: &mut impl ModifierSink,
) {
    let mut value = base;
    context.each_source(|label, modifiers| {
        let changed = Modifier::apply(modifiers, stat, value, context);
        if changed != value {
            lines.write(
                on,
                reason,
                Some(label),
                if reason == Reason::Targets { value - changed } else { changed - value },
            );
        }
        value = changed;
    });
}
