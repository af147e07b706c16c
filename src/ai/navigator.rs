//! Which foes are near a unit, and its way to the nearest.
//!
//! Among few, every enemy is looked at. In a crowd that would make a turn cost more, the larger the
//! armies, so a unit looks only at the hexes around it, and beyond them follows a flow field toward where
//! the enemy stood when the round opened.

use arrayvec::ArrayVec;

use super::destination::{DETOUR, PlaceFields};
use crate::battle::{Approach, BattleView, Turn};
use crate::map::{Body, Cell, FlowField, Movement, MovementGrid};
use crate::scenario::{AllianceId, CompiledScenario, UnitId};

/// Whether a unit is among too many for exact routes. Allies count too: a search for a foe whom they hem in would go
/// over the whole map in vain.
#[inline]
pub(super) fn is_crowded(view: &BattleView, unit: UnitId) -> bool {
    view.enemies(unit).len() + view.allies(unit).len() > CompiledScenario::CROWD
}

#[inline]
fn is_crowd(units: &[UnitId]) -> bool {
    units.len() > CompiledScenario::CROWD
}

/// Calls `visit` once with each standing creature or blocking object from `first` to `last` that may be
/// within `radius` of a body.
#[inline(always)]
fn scan(view: &BattleView, body: Body, radius: u32, among: [UnitId; 2], mut visit: impl FnMut(UnitId)) {
    let (board, centre) = (view.board(), body.anchor);
    let area = (centre, radius.saturating_add(body.extent()));
    view.spatial.obstacles.scan(board, area, among.map(UnitId::occupant), |cell, occupant| {
        let other = view.body(UnitId(occupant.0));
        if other.is_point() || other.least(|hex| (board.distance(centre, hex), hex)).1 == cell {
            visit(UnitId(occupant.0));
        }
        true
    });
}

/// The first and the last of a unit's enemies, between which there are seldom others.
#[inline]
fn span(units: &[UnitId]) -> [UnitId; 2] {
    [units.first(), units.last()].map(|unit| unit.copied().unwrap_or_default())
}

/// The nearest few known foes within `radius` that `is_apt` accepts, each ranked by its distance and by lot.
#[inline(always)]
pub(super) fn nearest_foes<const N: usize>(
    turn: &mut Turn,
    radius: u32,
    is_apt: impl Fn(UnitId, u32) -> bool,
) -> TopK<UnitId, N> {
    /// In a crowd the rings nearby are mostly enough.
    const STEP: u32 = 3;
    let (view, unit, mut near) = (turn.view, turn.unit, TopK::new());
    let mut within = radius;
    if is_crowd(view.enemies(unit)) {
        let (area, among) =
            ((view.cell(unit), radius.saturating_add(view.body(unit).extent())), span(view.enemies(unit)));
        if view.spatial.obstacles.scan(view.board(), area, among.map(UnitId::occupant), |_, _| false) {
            return near;
        }
        within = radius.min(STEP);
    }
    loop {
        foes_within(
            view,
            unit,
            view.cell(unit),
            within,
            #[inline(always)]
            |foe, gap| {
                if is_apt(foe, gap) {
                    near.offer(u64::from(gap) << 32 | u64::from(turn.rng.number()), foe);
                }
            },
        );
        if within == radius || near.0.is_full() {
            return near;
        }
        near.0.clear();
        within = radius.min(within.saturating_add(STEP.max(within / 2)));
    }
}

/// Calls `visit` with each known foe within `radius` of a unit at `from`, and its distance.
#[inline(always)]
pub(super) fn foes_within(
    view: &BattleView,
    unit: UnitId,
    from: Cell,
    radius: u32,
    mut visit: impl FnMut(UnitId, u32),
) {
    let (body, alliance, enemies) = (view.body_at(unit, from), view.alliance(unit), view.enemies(unit));
    if radius == 1 && view.scenario.all_single {
        for other in view.held_around(from) {
            if ![alliance, AllianceId::NONE].contains(&view.alliance(other)) && view.knows(alliance, other) {
                visit(other, 1);
            }
        }
        return;
    }
    if is_crowd(enemies) {
        return foes_in_crowd(view, unit, body, radius, &mut visit);
    }
    for &foe in enemies {
        let gap = view.board().gap(body, view.body(foe));
        if gap <= radius && view.knows(alliance, foe) {
            visit(foe, gap);
        }
    }
}

#[inline(never)]
fn foes_in_crowd(view: &BattleView, unit: UnitId, body: Body, radius: u32, visit: &mut dyn FnMut(UnitId, u32)) {
    scan(view, body, radius, span(view.enemies(unit)), |other| {
        if view.is_hostile(unit, other) {
            let gap = view.board().gap(body, view.body(other));
            if gap <= radius && view.knows(view.alliance(unit), other) {
                visit(other, gap);
            }
        }
    });
}

/// The least few of what it is offered, by rank, in order.
#[derive(Debug)]
pub(super) struct TopK<T, const N: usize>(pub ArrayVec<(u64, T), N>);

impl<T, const N: usize> TopK<T, N> {
    #[inline]
    pub(super) fn new() -> Self {
        Self(ArrayVec::new())
    }

    #[inline(always)]
    pub(super) fn offer(&mut self, rank: u64, item: T) {
        if self.0.is_full() && self.0[N - 1].0 > rank {
            self.0.pop();
        }
        if self.0.try_push((rank, item)).is_ok() {
            let mut place = self.0.len() - 1;
            while place > 0 && self.0[place - 1].0 > rank {
                self.0.swap(place - 1, place);
                place -= 1;
            }
        }
    }
}

#[derive(Debug)]
struct CachedFlowField {
    alliance: AllianceId,
    /// The movement grid's address, which its scenario keeps alive.
    grid: usize,
    /// The digest of the opening that the flow field was surveyed for.
    digest: Option<u64>,
    flow_field: FlowField,
}

#[derive(Debug, Default)]
pub(super) struct Navigator {
    flow_fields: Vec<CachedFlowField>,
    pub places: PlaceFields,
}

impl Navigator {
    /// The way to have the nearest known foe within `reach`. The turn's pathfinder keeps its route.
    #[inline]
    pub(super) fn approach(&mut self, turn: &mut Turn, reach: u32) -> Option<Approach> {
        let (view, unit) = (turn.view, turn.unit);
        if let Some(taunter) = view.taunter(unit) {
            return view.approach(
                unit,
                view.body(taunter).cells(),
                reach,
                view.range_left(unit),
                turn.pathfinder,
                turn.rng,
            );
        }
        if is_crowded(view, unit) && view.variant(unit).movement != Movement::Teleport {
            return self.approach_in_crowd(turn, reach);
        }
        let goals = |goals: &mut Vec<Cell>| {
            for foe in view.foes(unit) {
                view.body(foe).each(|cell| goals.push(cell));
            }
        };
        view.approach_any(unit, goals, reach, view.range_left(unit), turn.pathfinder, turn.rng)
    }

    #[inline(never)]
    fn approach_in_crowd(&mut self, turn: &mut Turn, reach: u32) -> Option<Approach> {
        let (view, unit) = (turn.view, turn.unit);
        let (query, range, speed) = (view.path_query(unit), view.range_left(unit), view.speed_left(unit));
        let near = nearest_foes::<4>(turn, speed + reach, |_, _| true);
        let goals = near.0.iter().flat_map(|&(_, foe)| view.body(foe).cells());
        if let Some(cost) =
            turn.pathfinder.plan(&query, view.variant(unit).nav.tables(reach), goals, speed + DETOUR, turn.rng)
        {
            return Some(Approach {
                cost,
                is_open: true,
                leg: turn.pathfinder.leg(&query, view.until_halted(unit, turn.pathfinder, range)),
            });
        }
        let flow_field = self.flow_field(view, view.alliance(unit), query.grid);
        let cost = turn.pathfinder.follow(&query, |cell| flow_field.cost(cell), range, DETOUR, turn.rng)?;
        Some(Approach {
            cost: cost.max(speed),
            is_open: true,
            leg: turn.pathfinder.leg(&query, view.until_halted(unit, turn.pathfinder, range)),
        })
    }

    fn flow_field(&mut self, view: &BattleView, alliance: AllianceId, grid: &MovementGrid) -> &FlowField {
        let address = std::ptr::from_ref(grid).addr();
        let place = self
            .flow_fields
            .iter()
            .position(|cached| (cached.alliance, cached.grid) == (alliance, address))
            .unwrap_or_else(|| {
                self.flow_fields.push(CachedFlowField {
                    alliance,
                    grid: address,
                    digest: None,
                    flow_field: FlowField::default(),
                });
                self.flow_fields.len() - 1
            });
        let (cached, positions, board) = (&mut self.flow_fields[place], &view.start_positions, view.board());
        if cached.digest.replace(positions.digest) != Some(positions.digest) {
            let reach = 1 + grid.shape().extent();
            let enemies = positions
                .hexes
                .iter()
                .filter(|(_, foe_of)| foe_of & alliance.bit() != 0)
                .filter_map(|&(at, _)| board.cell(at));
            let beside = enemies.flat_map(|enemy| {
                board
                    .disc(enemy, reach)
                    .filter(move |&cell| grid.fits(cell) && board.gap(grid.shape().at(cell), Body::point(enemy)) == 1)
            });
            cached.flow_field.fill(grid, board, beside);
        }
        &cached.flow_field
    }
}

/// The first few of the units that it is given.
#[derive(Debug, Default)]
pub(super) struct Bounded<const N: usize>(pub ArrayVec<UnitId, N>);

impl<const N: usize> Extend<UnitId> for Bounded<N> {
    fn extend<I: IntoIterator<Item = UnitId>>(&mut self, units: I) {
        self.0.extend(units.into_iter().take(self.0.remaining_capacity()));
    }
}
