//! Evaluates the designer's conditions and selectors.

use super::components::{EquippedWeapon, Presence};
use super::selection::{Among, Shortlist};
use super::view::BattleView;
use crate::battle::outcome::Verdict;
use crate::effect::{BlowFact, ConditionSource, DamageTypeId, Ending, Filter, Measure, Selector, SideId, ZoneId};
use crate::map::Cell;
use crate::rules::{Manoeuvre, Style};
use crate::scenario::{CompiledScenario, Features, UnitId};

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
    pub(super) fn pose_of(&self, unit: UnitId) -> (EquippedWeapon, Cell) {
        self.pose.filter(|_| self.me == Some(unit)).unwrap_or((self.view.equipped(unit), self.view.cell(unit)))
    }

    fn gap_to(&self, unit: UnitId) -> Option<u32> {
        let body = |unit| self.view.body_at(unit, self.pose_of(unit).1);
        let is_placed = |unit| self.view.presence(unit) != Presence::Absent;
        let is_there = matches!(self.view.presence(unit), Presence::Standing | Presence::Dying);
        self.me.filter(|&me| is_there && is_placed(me)).map(|me| self.view.board().gap(body(me), body(unit)))
    }

    /// The units that have come into the battle and pass the filters, in the order of their ids. Objects count
    /// only where they are named.
    #[inline]
    pub(crate) fn select<'s>(&'s self, units: &'s Selector, among: Among) -> impl Iterator<Item = UnitId> + 's {
        let shortlist = self.shortlist(units, among);
        let candidates = shortlist.narrowed();
        (0..candidates.len()).map(move |index| candidates[index]).filter(self.chooser(units, &shortlist))
    }

    /// The `count` nearest to `me` of those selected and accepted, and any as near as the last, each with its distance.
    pub(crate) fn nearest(
        &self,
        units: &Selector,
        among: Among,
        count: usize,
        accepts: impl Fn(UnitId) -> bool,
    ) -> Vec<(UnitId, u32)> {
        let shortlist = self.shortlist(units, among);
        let is_chosen = self.chooser(units, &shortlist);
        shortlist.nearest(count, |unit| (is_chosen(&unit) && accepts(unit)).then(|| self.gap_to(unit))?)
    }

    #[inline]
    fn shortlist(&self, units: &Selector, among: Among) -> Shortlist<'v, 'a> {
        Shortlist::new(self.view, self.me.map(|me| (me, self.pose_of(me).1)), self.target, units, among)
    }

    #[inline]
    fn chooser<'s>(&'s self, units: &'s Selector, shortlist: &Shortlist) -> impl Fn(&UnitId) -> bool + use<'s, 'v, 'a> {
        let (among, takes_objects) = (shortlist.among, shortlist.takes_objects);
        move |&unit| {
            among.has(self.view.presence(unit))
                && (takes_objects || self.view.scenario.entry(unit).side.is_some())
                && self.passes(units, unit)
        }
    }

    /// How many stand, or any number from `enough` up, if the battle keeps a short list of just those.
    fn known_count(&self, enough: usize, units: &Selector) -> Option<usize> {
        let (view, scenario) = (self.view, self.view.scenario);
        match units.0[..] {
            _ if scenario.features == Features::ALL => None,
            [Filter::Allies] => self.me.map(|me| view.allies(me).len().saturating_sub(view.is_standing(me).into())),
            [Filter::Enemies] if !scenario.features.has(Features::HIDING) => self.me.map(|me| view.enemies(me).len()),
            [ref whose @ (Filter::Allies | Filter::Enemies), Filter::Within(distance)]
                if scenario.roster.len() <= CompiledScenario::CROWD =>
            {
                let me = self.me.filter(|&me| view.is_standing(me))?;
                let (body, is_own) = (view.body_at(me, self.pose_of(me).1), *whose == Filter::Allies);
                let is_counted = |&&other: &&UnitId| {
                    other != me
                        && view.board().is_within(body, view.body(other), distance)
                        && (is_own || self.target == Some(other) || view.knows(view.alliance(me), other))
                };
                Some(
                    if is_own { view.allies(me) } else { view.enemies(me) }
                        .iter()
                        .filter(is_counted)
                        .take(enough)
                        .count(),
                )
            }
            [Filter::Side(side)] if scenario.alliances.len() == scenario.sides.len() => {
                view.spatial.members.get(scenario.sides[side.index()].alliance.index()).map(Vec::len)
            }
            _ => None,
        }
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
            Filter::Near(others, distance) => {
                let body = |unit| view.body_at(unit, self.pose_of(unit).1);
                let mut is_near = false;
                if others.0.iter().any(|filter| matches!(filter, Filter::Me | Filter::Target | Filter::Named(_))) {
                    let mut others = self.select(others, Among::Standing).filter(|&other| other != unit);
                    is_near = view.is_standing(unit)
                        && others.any(|other| view.board().is_within(body(unit), body(other), *distance));
                } else if view.is_standing(unit) {
                    view.creatures_near(body(unit), *distance, |other| {
                        is_near = is_near || (other != unit && self.passes(others, other))
                    });
                }
                is_near
            }
            Filter::On(terrain) => {
                let is_on =
                    |cell| view.board().tile(cell).terrain.is_some_and(|id| usize::from(id.0) == terrain.index());
                view.is_standing(unit) && view.body_at(unit, self.pose_of(unit).1).cells().any(is_on)
            }
            Filter::With(status) => view.statuses(unit).iter().any(|held| held.status == *status),
            Filter::Armoured => view.armour(unit, 0).is_some(),
            Filter::Shielded => view.shield(unit).is_some(),
            Filter::Mounted => view.variant(unit).mount.is_some(),
            Filter::Wielding(kind) => view.mode(self.pose_of(unit).0).kind == Some(*kind),
            Filter::Not(units) => !self.passes(units, unit),
        })
    }
}

impl ConditionSource for EvalContext<'_, '_> {
    fn round(&self) -> u32 {
        self.view.round.number
    }

    fn measure(&self, measure: Measure, units: &Selector) -> f64 {
        /// The distance to nobody.
        const FAR: f64 = 1e6;
        let view = self.view;
        let (chosen, standing) = (|| self.select(units, Among::Come), || self.select(units, Among::Standing));
        match measure {
            Measure::Standing => self.standing_up_to(usize::MAX, units),
            Measure::Lost => chosen().filter(|&unit| view.presence(unit).is_lost()).count() as f64,
            Measure::Fled => chosen().filter(|&unit| view.presence(unit) == Presence::Fled).count() as f64,
            Measure::Health => {
                let counted = chosen().filter(|&unit| view.presence(unit) != Presence::Gone);
                mean(counted.map(|unit| 100.0 * view.health(unit).share_left()))
            }
            Measure::Energy => mean(standing().map(|unit| view.energy(unit).0.into())),
            Measure::Mana => mean(standing().map(|unit| view.inventory(unit).mana.into())),
            Measure::Distance => {
                let is_other = |unit| self.me != Some(unit);
                let least = if self.shortlist(units, Among::Standing).is_long() {
                    self.nearest(units, Among::Standing, 1, is_other).first().map(|&(_, gap)| gap)
                } else {
                    standing().filter(|&unit| is_other(unit)).filter_map(|unit| self.gap_to(unit)).min()
                };
                least.map_or(FAR, f64::from)
            }
            Measure::Dealt => chosen().fold(0.0, |sum, unit| sum + f64::from(view.stats[unit.index()].dealt)),
            Measure::Taken => chosen().fold(0.0, |sum, unit| sum + f64::from(view.stats[unit.index()].taken)),
        }
    }

    fn standing_up_to(&self, enough: usize, units: &Selector) -> f64 {
        let count = || {
            let shortlist = self.shortlist(units, Among::Standing);
            shortlist.count_up_to(enough, self.chooser(units, &shortlist))
        };
        self.known_count(enough, units).unwrap_or_else(count) as f64
    }

    fn held(&self, zone: ZoneId, side: SideId) -> u32 {
        let hold = self.view.holds[zone.index()];
        if hold.alliance == self.view.scenario.sides[side.index()].alliance { hold.rounds } else { 0 }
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
        self.view.round.outcome.is_some_and(|outcome| outcome.verdict == verdict)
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
