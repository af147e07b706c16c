//! Where to look for the units of a selector: in the shortest list that holds them all, or else on the hexes nearby.

use std::borrow::Cow;

use super::components::Presence;
use super::view::BattleView;
use crate::effect::{Filter, Selector, ZoneId};
use crate::map::{Cell, Footprint};
use crate::scenario::{CompiledScenario, Features, UnitId};

/// Which units are asked about, from the fewest to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Among {
    Standing,
    /// Standing or dying.
    OnMap,
    /// All that have come into the battle.
    Come,
}

impl Among {
    #[inline]
    pub(super) fn has(self, presence: Presence) -> bool {
        match self {
            Self::Standing => presence == Presence::Standing,
            Self::OnMap => matches!(presence, Presence::Standing | Presence::Dying),
            Self::Come => presence != Presence::Absent,
        }
    }
}

/// The units that may pass a selector. It only saves work: each must still be tested.
#[derive(Debug)]
pub(super) struct Shortlist<'v, 'a> {
    view: &'v BattleView<'a>,
    /// The unit whose point of view it is, and its anchor.
    me: Option<(UnitId, Cell)>,
    /// In the order of ids.
    list: &'a [UnitId],
    within: Option<u32>,
    zone: Option<ZoneId>,
    pub among: Among,
    pub takes_objects: bool,
}

impl<'v, 'a> Shortlist<'v, 'a> {
    /// So many hexes are scanned in the time that one unit is tested.
    const HEXES_A_UNIT: u64 = 32;

    #[inline]
    pub(super) fn new(
        view: &'v BattleView<'a>,
        me: Option<(UnitId, Cell)>,
        target: Option<UnitId>,
        units: &Selector,
        among: Among,
    ) -> Self {
        let (index, viewer) = (&view.scenario.roster_index, me.map(|(me, _)| me));
        let only = |unit: Option<UnitId>| unit.map(|unit| &index.everyone[unit.index()..=unit.index()]);
        let mut short = Self { view, me, list: &index.everyone, within: None, zone: None, among, takes_objects: false };
        for filter in &units.0 {
            short.takes_objects |= matches!(filter, Filter::Me | Filter::Target | Filter::Named(_));
            let list = match *filter {
                Filter::Me => only(viewer).unwrap_or_default(),
                Filter::Target => only(target).unwrap_or_default(),
                _ if view.scenario.features == Features::ALL => continue,
                Filter::Allies if among == Among::Standing => viewer.map(|me| view.allies(me)).unwrap_or_default(),
                Filter::Enemies if among == Among::Standing => viewer.map(|me| view.enemies(me)).unwrap_or_default(),
                Filter::Within(radius) => {
                    (short.within, short.among) = (Some(radius), short.among.min(Among::OnMap));
                    continue;
                }
                Filter::In(zone) => {
                    (short.zone, short.among) = (Some(zone), Among::Standing);
                    continue;
                }
                _ => index.passing(filter).unwrap_or(short.list),
            };
            if list.len() < short.list.len() {
                short.list = list;
            }
        }
        short
    }

    /// Whether the hexes may be the quicker way. They do not show an object that blocks nothing.
    #[inline]
    pub(super) fn is_long(&self) -> bool {
        self.list.len() > CompiledScenario::CROWD && !self.takes_objects && self.view.scenario.features != Features::ALL
    }

    /// The candidates, in the order of ids.
    #[inline]
    pub(super) fn narrowed(&self) -> Cow<'a, [UnitId]> {
        let found =
            self.is_long().then(|| self.within.and_then(|radius| self.around(radius)).or_else(|| self.in_zone()));
        found.flatten().map_or(Cow::Borrowed(self.list), Cow::Owned)
    }

    /// How many are chosen; or any number from `enough` up, if that many are.
    #[inline]
    pub(super) fn count_up_to(&self, enough: usize, is_chosen: impl Fn(&UnitId) -> bool) -> usize {
        /// Within so few hexes, there is no use in looking nearer first.
        const NEAR: u32 = 4;
        let count = |units: &[UnitId]| units.iter().filter(|unit| is_chosen(unit)).take(enough).count();
        let is_far = self.is_long() && self.within.is_some_and(|radius| radius > NEAR);
        if is_far && self.around(NEAR).is_some_and(|near| count(&near) == enough) {
            enough
        } else {
            count(&self.narrowed())
        }
    }

    /// The `count` with the least gaps, and any that tie with the last, in the order of ids. `gap` is `None` for
    /// those that are not chosen. They must be on the map.
    pub(super) fn nearest(&self, count: usize, gap: impl Fn(UnitId) -> Option<u32>) -> Vec<(UnitId, u32)> {
        let measured = |units: &[UnitId], radius: u32| -> Vec<_> {
            units.iter().filter_map(|&unit| Some((unit, gap(unit).filter(|&gap| gap <= radius)?))).collect()
        };
        let radii = std::iter::successors(Some(1_u32), |radius| Some(radius + 2 + radius / 4));
        let mut found = radii
            .take_while(|&radius| self.is_long() && self.within.is_none_or(|within| radius < within))
            .map_while(|radius| Some(measured(&self.around(radius)?, radius)))
            .find(|found| found.len() >= count)
            .unwrap_or_else(|| measured(&self.narrowed(), u32::MAX));
        if found.len() > count {
            let mut gaps: Vec<u32> = found.iter().map(|&(_, gap)| gap).collect();
            let farthest = *gaps.select_nth_unstable(count.saturating_sub(1)).1;
            found.retain(|&(_, gap)| gap <= farthest);
        }
        found
    }

    /// Those who may be within `radius` of `me`, unless the list is quicker.
    #[inline(never)]
    fn around(&self, radius: u32) -> Option<Vec<UnitId>> {
        let (view, (me, anchor)) = (self.view, self.me?);
        let radius = radius + view.body_at(me, anchor).extent();
        if 3 * u64::from(radius).pow(2) > Self::HEXES_A_UNIT * self.list.len() as u64 {
            return None;
        }
        let (mut found, span) = (vec![me], [self.list.first()?.occupant(), self.list.last()?.occupant()]);
        view.spatial.obstacles.scan(view.board(), (anchor, radius), span, |_, occupant| {
            found.push(UnitId(occupant.0));
            true
        });
        if self.among != Among::Standing {
            let extent = if view.scenario.all_single { 0 } else { Footprint::MAX_HEXES as u32 };
            found.extend(view.spatial.fallen_around(view.board().coord(anchor), (radius + extent) as u16));
        }
        Some(in_order(found))
    }

    /// Those who may be in the zone, unless the list is quicker. `me` may be posed there.
    #[inline(never)]
    fn in_zone(&self) -> Option<Vec<UnitId>> {
        let cells = &self.view.scenario.zones[self.zone?.index()].cells;
        let holders = cells.iter().filter_map(|cell| self.view.holder(cell));
        (cells.len() < self.list.len()).then(|| in_order(holders.chain(self.me.map(|(me, _)| me)).collect()))
    }
}

fn in_order(mut units: Vec<UnitId>) -> Vec<UnitId> {
    units.sort_unstable();
    units.dedup();
    units
}
