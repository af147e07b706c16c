//! The lasting effects on a unit: what its statuses, traits, zones and others' auras do to its values and its actions.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::conditions::EvalContext;
use super::view::BattleView;
use crate::effect::{Aura, Flag, Modifier, ModifierMask, Restriction, Stat, ZoneId};
use crate::map::Cell;
use crate::rules::{Label, ModifierSink, On, Reason, StatusKinds, Tenths};
use crate::scenario::{Features, Trait, UnitId, UnitVariant};

/// One named source of modifiers.
#[derive(Clone, Copy)]
struct Source<'a> {
    label: &'a Label,
    modifiers: &'a [Modifier],
    /// Who gave the status, or bears the aura.
    giver: UnitId,
    stacks: u8,
}

impl Source<'_> {
    fn apply(&self, stat: Stat, value: Tenths, context: &EvalContext) -> Tenths {
        (0..self.stacks).fold(value, |value, _| Modifier::apply(self.modifiers, stat, value, context))
    }
}

impl<'a> EvalContext<'_, 'a> {
    /// Calls `visit` with each status, trait, disadvantage and aura that `me` is under.
    fn each_source(&self, mut visit: impl FnMut(Source<'a>)) {
        let (view, Some(me)) = (self.view, self.me) else { return };
        let source =
            |known: &'a Trait| Source { label: &known.label, modifiers: &known.modifiers, giver: me, stacks: 1 };
        for held in view.statuses(me) {
            visit(Source {
                giver: held.source,
                stacks: held.stacks,
                ..source(&view.defs().statuses[held.status.index()])
            });
        }
        let (hand, cell) = self.pose_of(me);
        let mut each = |traits: &'a [std::sync::Arc<Trait>]| traits.iter().for_each(|known| visit(source(known)));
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
        if view.scenario.features.has(Features::AURAS) && view.is_standing(me) && view.variant(me).object.is_none() {
            self.each_aura(me, cell, &mut visit);
        }
    }

    /// Calls `visit` with each aura that reaches `me` at `cell`. A second of one name comes only to offer its bearer as
    /// a taunter or a guard, and changes no value.
    #[inline(never)]
    fn each_aura(&self, me: UnitId, cell: Cell, visit: &mut dyn FnMut(Source<'a>)) {
        let (view, mut names) = (self.view, ArrayVec::<usize, 32>::new());
        let body = view.body_at(me, cell);
        let mut offer = |bearer: UnitId| {
            for (label, aura) in view.auras_of(bearer) {
                let context = EvalContext::of(view, bearer, Some(me));
                let is_first = !names.contains(&label.index);
                if (is_first || Modifier::has_giver(&aura.modifiers))
                    && (bearer == me || view.board().is_within(body, view.body(bearer), aura.radius))
                    && (context.passes(&aura.affects, me) && aura.when.holds(&context))
                    && (!is_first || names.try_push(label.index).is_ok())
                {
                    visit(Source { label, modifiers: &aura.modifiers, giver: bearer, stacks: is_first.into() });
                }
            }
        };
        let is_bearer = |&unit: &UnitId| view.may_have_auras(unit);
        Some(me).filter(is_bearer).into_iter().for_each(&mut offer);
        view.some_creatures_near(body, view.scenario.usage.aura_radius, is_bearer, &mut offer);
        view.spatial.objects.iter().copied().filter(is_bearer).for_each(offer);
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
        self.each_source(|source| value = source.apply(stat, value, &self));
        value
    }

    #[inline(never)]
    pub(crate) fn forbids(&self, restriction: Restriction) -> bool {
        let mut is_forbidden = false;
        self.each_source(|source| {
            is_forbidden |= Modifier::holds(source.modifiers, &Modifier::Forbid(restriction), self)
        });
        is_forbidden
    }
}

impl<'a> BattleView<'a> {
    /// A unit's own traits, its weapon's, and its statuses.
    pub(crate) fn traits_of(&self, unit: UnitId) -> impl Iterator<Item = &'a Trait> + use<'a> {
        let defs = self.defs();
        let statuses = self.statuses(unit).iter().map(move |held| &defs.statuses[held.status.index()].effects);
        self.variant(unit).traits.iter().chain(&self.held(unit).traits).map(Arc::as_ref).chain(statuses)
    }

    #[inline(always)]
    pub(crate) fn may_have_auras(&self, unit: UnitId) -> bool {
        self.features(unit).has(Features::AURAS | Features::STATUSES)
    }

    pub(crate) fn auras_of(&self, unit: UnitId) -> impl Iterator<Item = (&'a Label, &'a Aura)> + use<'a> {
        self.traits_of(unit).filter_map(|known| Some((&known.label, known.aura.as_ref()?)))
    }

    /// The values and actions that a unit's modifiers may touch.
    #[inline(always)]
    pub(crate) fn modifier_mask(&self, unit: UnitId) -> ModifierMask {
        if self.statuses(unit).is_empty() { self.variant(unit).mask } else { self.mask_with_statuses(unit) }
    }

    #[inline(never)]
    fn mask_with_statuses(&self, unit: UnitId) -> ModifierMask {
        let statuses = self.statuses(unit).iter().map(|held| &self.defs().statuses[held.status.index()]);
        statuses.fold(self.variant(unit).mask, |mask, status| mask.union(status.mask))
    }

    #[inline(always)]
    pub(crate) fn is_restricted(&self, unit: UnitId, restriction: Restriction) -> bool {
        self.modifier_mask(unit).may_forbid(restriction) && EvalContext::of(self, unit, None).forbids(restriction)
    }

    pub(crate) fn has_flag(&self, unit: UnitId, flag: Flag) -> bool {
        self.giver_of(unit, flag, |_| true).is_some()
    }

    /// Who has put a unit under a flag, of those whom `is_apt` accepts; of several, the highest in initiative.
    pub(crate) fn giver_of(&self, unit: UnitId, flag: Flag, is_apt: impl Fn(UnitId) -> bool) -> Option<UnitId> {
        let (context, mut giver) = (EvalContext::of(self, unit, None), None);
        if self.modifier_mask(unit).may_have(flag) {
            context.each_source(|source| {
                let has_giver = source.giver != unit || !matches!(flag, Flag::Taunted | Flag::Guarded);
                if has_giver
                    && Modifier::holds(source.modifiers, &Modifier::Flag(flag), &context)
                    && is_apt(source.giver)
                {
                    let initiative =
                        |unit: &UnitId| (self.initiatives[unit.index()].score, self.initiatives[unit.index()].coin);
                    giver = giver.into_iter().chain([source.giver]).max_by_key(initiative);
                }
            });
        }
        giver
    }

    /// The only enemy that a unit may aim at, if it is taunted.
    #[inline(always)]
    pub(crate) fn taunter(&self, unit: UnitId) -> Option<UnitId> {
        let is_there =
            |foe| self.is_standing(foe) && self.is_hostile(unit, foe) && self.knows(self.alliance(unit), foe);
        if self.scenario.features.has(Features::LIMITS) { self.giver_of(unit, Flag::Taunted, is_there) } else { None }
    }

    /// Whether no taunt keeps a unit from aiming at `target`.
    #[inline(always)]
    pub(crate) fn may_aim_at(&self, unit: UnitId, target: UnitId) -> bool {
        self.taunter(unit).is_none_or(|taunter| taunter == target || !self.is_hostile(unit, target))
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

    /// Whether nothing but a grapple can slow a unit or keep it from acting.
    #[inline(always)]
    pub(crate) fn is_unhindered(&self, unit: UnitId, variant: &UnitVariant) -> bool {
        let is_limited = variant.mask.may_change(Stat::Speed) || variant.mask.may_forbid_any();
        !(is_limited || variant.is_burdened) && self.statuses(unit).is_empty()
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
    context.each_source(|source| {
        let changed = source.apply(stat, value, context);
        if changed != value {
            lines.write(
                on,
                reason,
                Some(source.label),
                if reason == Reason::Targets { value - changed } else { changed - value },
            );
        }
        value = changed;
    });
}
