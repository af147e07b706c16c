//! Answers the designer's conditions, and applies the lasting effects that hang on them.

use super::{BattleView, EquippedWeapon, Presence, Verdict};
use crate::effect::{
    BlowFact, ConditionSource, DamageTypeId, Ending, Filter, Measure, Modifier, ModifierMask, Restriction, Selector,
    SideId, Stat, ZoneId,
};
use crate::map::Cell;
use crate::rules::{Label, Manoeuvre, StatusKinds, Style, Tenths};
use crate::scenario::{Trait, UnitId};

/// The blow that a condition is asked about.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BlowInfo {
    /// Whether the viewer makes it.
    pub attacking: bool,
    pub style: Style,
    pub manoeuvre: Option<Manoeuvre>,
    pub charging: bool,
    pub ranged: bool,
    pub kind: Option<DamageTypeId>,
}

/// The battle from one point of view, or from none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EvalContext<'v, 'a> {
    pub view: &'v BattleView<'a>,
    pub me: Option<UnitId>,
    pub target: Option<UnitId>,
    pub blow: Option<BlowInfo>,
    /// What `me` would hold and where it would stand, if not as it does.
    pub pose: Option<(EquippedWeapon, Cell)>,
}

impl<'v, 'a> EvalContext<'v, 'a> {
    pub(crate) fn impartial(view: &'v BattleView<'a>) -> Self {
        Self { view, me: None, target: None, blow: None, pose: None }
    }

    pub(crate) fn of(view: &'v BattleView<'a>, me: UnitId, target: Option<UnitId>) -> Self {
        Self { view, me: Some(me), target, blow: None, pose: None }
    }

    fn pose_of(&self, unit: UnitId) -> (EquippedWeapon, Cell) {
        self.pose.filter(|_| self.me == Some(unit)).unwrap_or((self.view.equipped(unit), self.view.cell(unit)))
    }

    fn gap_to(&self, unit: UnitId) -> Option<u32> {
        let body = |unit| self.view.body_at(unit, self.pose_of(unit).1);
        let is_placed = |unit| self.view.presence(unit) != Presence::Absent;
        let is_there = matches!(self.view.presence(unit), Presence::Standing | Presence::Dying);
        self.me.filter(|&me| is_there && is_placed(me)).map(|me| self.view.board().gap(body(me), body(unit)))
    }

    /// The units that have come into the battle and pass the filters. Objects count only where they
    /// are named.
    pub(crate) fn select<'s>(&'s self, units: &'s Selector) -> impl Iterator<Item = UnitId> + 's {
        let only = units.0.iter().find_map(|filter| match filter {
            Filter::Me => Some(self.me),
            Filter::Target => Some(self.target),
            _ => None,
        });
        let ids =
            only.map_or(0..self.view.placements.len() as u16, |unit| unit.map_or(0..0, |unit| unit.0..unit.0 + 1));
        let takes_objects = only.is_some() || units.0.iter().any(|filter| matches!(filter, Filter::Named(_)));
        ids.map(UnitId).filter(move |&unit| {
            self.view.presence(unit) != Presence::Absent
                && (takes_objects || self.view.scenario.entry(unit).side.is_some())
                && self.passes(units, unit)
        })
    }

    pub(crate) fn passes(&self, units: &Selector, unit: UnitId) -> bool {
        let (view, entry) = (self.view, self.view.scenario.entry(unit));
        let is_known = |me| !view.is_standing(unit) || self.target == Some(unit) || view.knows(view.alliance(me), unit);
        units.0.iter().all(|filter| match filter {
            Filter::Side(side) => entry.side == Some(*side),
            Filter::Species(species) => view.variant(unit).species == Some(*species),
            Filter::Named(name) => entry.given_name == Some(*name),
            Filter::Heroes => view.variant(unit).is_hero(),
            Filter::Me => self.me == Some(unit),
            Filter::Target => self.target == Some(unit),
            Filter::Allies => {
                self.me.is_some_and(|me| me != unit && entry.side.is_some() && view.alliance(me) == entry.alliance)
            }
            Filter::Enemies => self.me.is_some_and(|me| view.is_hostile(me, unit) && is_known(me)),
            Filter::In(zone) => view.is_in(unit, self.pose_of(unit).1, *zone),
            Filter::Within(distance) => self.me != Some(unit) && self.gap_to(unit).is_some_and(|gap| gap <= *distance),
            Filter::With(status) => view.statuses(unit).iter().any(|held| held.status == *status),
            Filter::Armoured => view.armour(unit, 0).is_some(),
            Filter::Shielded => view.shield(unit).is_some(),
            Filter::Mounted => view.variant(unit).mount.is_some(),
            Filter::Wielding(kind) => view.mode(self.pose_of(unit).0).kind == Some(*kind),
            Filter::Not(units) => !self.passes(units, unit),
        })
    }

    /// Calls `visit` with each status, trait and disadvantage that `me` is under.
    pub(super) fn influences(&self, mut visit: impl FnMut(&'a Label, &'a [Modifier])) {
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

    /// What one of `me`'s values comes to under every influence.
    #[inline(always)]
    pub(crate) fn changed(&self, stat: Stat, value: Tenths) -> Tenths {
        if self.may_change(stat) { self.apply_changes(stat, value) } else { value }
    }

    #[inline(never)]
    fn apply_changes(self, stat: Stat, mut value: Tenths) -> Tenths {
        self.influences(|_, modifiers| value = Modifier::apply(modifiers, stat, value, &self));
        value
    }

    #[inline(never)]
    pub(crate) fn forbids(&self, restriction: Restriction) -> bool {
        let mut is_forbidden = false;
        self.influences(|_, modifiers| is_forbidden |= Modifier::forbid(modifiers, restriction, self));
        is_forbidden
    }
}

impl ConditionSource for EvalContext<'_, '_> {
    fn round(&self) -> u32 {
        self.view.clock.round
    }

    fn measure(&self, measure: Measure, units: &Selector) -> f64 {
        /// The distance to nobody.
        const FAR: f64 = 1e6;
        let (view, chosen) = (self.view, self.select(units));
        let standing = |unit: &UnitId| view.is_standing(*unit);
        match measure {
            Measure::Standing => chosen.filter(standing).count() as f64,
            Measure::Lost => chosen.filter(|&unit| view.presence(unit).is_lost()).count() as f64,
            Measure::Fled => chosen.filter(|&unit| view.presence(unit) == Presence::Fled).count() as f64,
            Measure::Health => {
                let counted = chosen.filter(|&unit| view.presence(unit) != Presence::Gone);
                mean(counted.map(|unit| 100.0 * view.health(unit).share_left()))
            }
            Measure::Energy => mean(chosen.filter(standing).map(|unit| view.energy(unit).0.into())),
            Measure::Mana => mean(chosen.filter(standing).map(|unit| view.inventory(unit).mana.into())),
            Measure::Distance => {
                let others = chosen.filter(|&unit| self.me != Some(unit)).filter(standing);
                others.filter_map(|unit| self.gap_to(unit)).min().map_or(FAR, f64::from)
            }
            Measure::Dealt => chosen.fold(0.0, |sum, unit| sum + f64::from(view.stats[unit.index()].dealt)),
            Measure::Taken => chosen.fold(0.0, |sum, unit| sum + f64::from(view.stats[unit.index()].taken)),
        }
    }

    fn held(&self, zone: ZoneId, side: SideId) -> u32 {
        let (holder, rounds) = self.view.clock.held[zone.index()];
        if holder == self.view.scenario.sides[side.index()].alliance.0 { rounds } else { 0 }
    }

    fn grappled(&self) -> u32 {
        let grapple = self.me.and_then(|me| self.view.combat_state(me).grapple);
        grapple
            .filter(|grapple| grapple.holds && self.target.is_none_or(|target| target == grapple.other))
            .map_or(0, |grapple| grapple.rounds.into())
    }

    fn ended(&self, ending: Ending) -> bool {
        let verdict = match ending {
            Ending::Won(side) => Verdict::Won(self.view.scenario.sides[side.index()].alliance.0),
            Ending::Draw => Verdict::Draw,
            Ending::Timeout => Verdict::Timeout,
        };
        self.view.clock.outcome.is_some_and(|outcome| outcome.verdict == verdict)
    }

    fn blow(&self, fact: &BlowFact) -> bool {
        let Some(me) = self.me else { return false };
        let mode = self.view.mode(self.pose_of(me).0);
        match (fact, self.blow) {
            (BlowFact::Surface(surface), _) => mode.surface.contains(surface.as_str()),
            (BlowFact::Grip(grip), _) => mode.weapon.grip == *grip,
            (BlowFact::Tactic(order), _) => self.view.combat_state(me).order == Some(*order),
            (_, None) => false,
            (BlowFact::Attacking, Some(blow)) => blow.attacking,
            (BlowFact::Manoeuvre(manoeuvre), Some(blow)) => blow.manoeuvre == Some(*manoeuvre),
            (BlowFact::Style(style), Some(blow)) => blow.style == *style,
            (BlowFact::Charging, Some(blow)) => blow.charging,
            (BlowFact::Ranged, Some(blow)) => blow.ranged,
            (BlowFact::DamageType(kind), Some(blow)) => blow.kind == Some(*kind),
        }
    }
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f64::max(count, 1.0)
}

impl BattleView<'_> {
    /// Whether a unit at `anchor` has any hex in a zone. One that has fled or fallen is in none.
    pub(crate) fn is_in(&self, unit: UnitId, anchor: Cell, zone: ZoneId) -> bool {
        self.is_standing(unit)
            && !self.body_at(unit, anchor).all(|cell| !self.scenario.zones[zone.index()].contains(cell))
    }

    /// What the influences on a unit may bear on.
    #[inline(always)]
    pub(crate) fn modifier_mask(&self, unit: UnitId) -> ModifierMask {
        if self.statuses(unit).is_empty() && !self.spatial.is_arranged {
            self.variant(unit).mask
        } else {
            ModifierMask::ANY
        }
    }

    #[inline(always)]
    pub(crate) fn is_restricted(&self, unit: UnitId, restriction: Restriction) -> bool {
        self.is_intricate()
            && self.modifier_mask(unit).may_forbid(restriction)
            && EvalContext::of(self, unit, None).forbids(restriction)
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
        let may_differ =
            self.is_intricate() && (variant.is_burdened || self.modifier_mask(unit).may_change(Stat::Speed));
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
