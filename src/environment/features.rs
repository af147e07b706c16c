//! What each number of an observation is. Any change here needs a new [`VERSION`], and a change to the manual.

use crate::battle::BattleView;
use crate::map::{Movement, Terrain};
use crate::rules::{Module, Stance, Tenths};
use crate::scenario::{AllianceId, UnitVariant};
use crate::{SideId, UnitId};

pub(super) const VERSION: u32 = 1;

/// A battle, and who looks at it.
pub(super) struct Viewer<'a> {
    pub view: &'a BattleView<'a>,
    pub side: SideId,
    pub alliance: AllianceId,
    /// The unit whose turn it is, if it is of this side.
    pub acting: Option<UnitId>,
}

/// A standing unit or object that the viewer knows of.
pub(super) struct Seen<'a> {
    pub by: &'a Viewer<'a>,
    pub view: &'a BattleView<'a>,
    pub unit: UnitId,
    pub variant: &'a UnitVariant,
}

/// A name, and how to read it. Values are cut to lie from -1 to 1.
pub(super) type BattleFeature = (&'static str, fn(&Viewer) -> f32);
pub(super) type UnitFeature = (&'static str, fn(&Seen) -> f32);
pub(super) type TerrainFeature = (&'static str, fn(&Terrain) -> f32);

pub(super) const BATTLE: &[BattleFeature] = &[
    ("side", |v| v.side.index() as f32 / 16.0),
    ("round", |v| v.view.round.number as f32 / v.view.rules().round_limit.max(1) as f32),
    ("own_turn", |v| v.acting.is_some().into()),
    ("speed_left", |v| v.acting.map_or(0.0, |unit| v.view.speed_left(unit) as f32 / 20.0)),
    ("acted", |v| v.acting.is_some_and(|unit| v.view.turn_of(unit).acted).into()),
];

/// The first feature of a unit, and the only one that it can have without standing.
pub(super) const LOST: &str = "lost";

pub(super) const UNIT: &[UnitFeature] = &[
    ("present", |_| 1.0),
    ("acting", |s| (s.by.acting == Some(s.unit)).into()),
    ("own", |s| (s.view.scenario.entry(s.unit).side == Some(s.by.side)).into()),
    ("friend", |s| (s.view.alliance(s.unit) == s.by.alliance).into()),
    ("enemy", |s| (![s.by.alliance, AllianceId::NONE].contains(&s.view.alliance(s.unit))).into()),
    ("column", |s| f32::from(s.view.board().coord(s.view.cell(s.unit)).column) / f32::from(s.view.board().width())),
    ("row", |s| f32::from(s.view.board().coord(s.view.cell(s.unit)).row) / f32::from(s.view.board().height())),
    ("distance", |s| s.by.acting.map_or(0.0, |acting| s.view.gap(acting, s.unit) as f32 / 40.0)),
    ("facing", |s| {
        if s.view.has(Module::Facing) { (s.view.combat_state(s.unit).facing as u8 + 1) as f32 / 6.0 } else { 0.0 }
    }),
    ("initiative", |s| f32::from(s.view.initiatives[s.unit.index()].score.unwrap_or(0)) / 50.0),
    ("species", |s| s.variant.species.map_or(0.0, |id| (id.index() + 1) as f32 / s.view.scenario.species.len() as f32)),
    ("size", |s| f32::from(s.variant.size) / 4.0),
    ("members", |s| s.variant.formation.map_or(s.view.health(s.unit).members(), |own| own.members) as f32 / 20.0),
    ("walks", |s| (s.variant.movement == Movement::Walk && s.variant.object.is_none()).into()),
    ("speed", |s| s.view.speed(s.unit) as f32 / 20.0),
    ("health", |s| s.view.health(s.unit).share_left() as f32),
    ("hero_points", |s| f32::from(s.view.vitals(s.unit).hero_points) / 5.0),
    ("energy", |s| s.view.energy(s.unit).0 as f32 / 100.0),
    ("mana", |s| f32::from(s.view.inventory(s.unit).mana) / 100.0),
    ("attack", |s| {
        points(s.variant.fighter.attack[s.view.held(s.unit).weapon.skill as usize] + s.view.held(s.unit).weapon.attack)
    }),
    ("defence", |s| points(s.variant.fighter.defence + s.view.shield_bonus(s.unit) - s.view.combat_state(s.unit).wear)),
    ("evasion", |s| points(s.variant.fighter.evasion + s.view.shield_bonus(s.unit))),
    ("might", |s| points(s.variant.fighter.might)),
    ("resistance", |s| points(s.variant.fighter.resistance)),
    ("armour", |s| s.view.armour(s.unit, 0).map_or(0.0, |worn| f32::from(worn.armour.hardness) / 10.0)),
    ("damage", |s| f32::from(s.view.held(s.unit).weapon.damage as u8 + 1) / 4.0),
    ("reach", |s| s.view.held(s.unit).weapon.reach as f32 / 40.0),
    ("ranged", |s| s.view.held(s.unit).weapon.is_ranged().into()),
    ("defending", |s| (s.view.stamina(s.unit).stance == Some(Stance::Defend)).into()),
    ("dodging", |s| matches!(s.view.stamina(s.unit).stance, Some(Stance::Dodge | Stance::PartialDodge)).into()),
    ("overwatch", |s| s.view.combat_state(s.unit).is_watching.into()),
    ("exhausted", |s| s.view.stamina(s.unit).exhausted.into()),
    ("off_balance", |s| (s.view.stamina(s.unit).off_balance > 0).into()),
    ("grappling", |s| s.view.combat_state(s.unit).grapple.is_some().into()),
    ("prone", |s| s.view.status_kinds(s.unit).prone.into()),
    ("stunned", |s| s.view.status_kinds(s.unit).stunned.into()),
    ("statuses", |s| s.view.statuses(s.unit).len() as f32 / 4.0),
];

/// The first planes of the map.
pub(super) const TERRAIN: &[TerrainFeature] = &[
    ("on_map", |_| 1.0),
    ("ease", |terrain| terrain.cost.map_or(0.0, |cost| f32::from(cost.max(1)).recip())),
    ("blocks_sight", |terrain| terrain.blocks_sight.into()),
    ("cover", |terrain| terrain.cover.map_or(0.0, |cover| f32::from(cover as u8 + 1) / 3.0)),
    ("height", |terrain| f32::from(terrain.height) / 10.0),
];

/// The planes after those of the terrain. Each has 1 in the hexes that it names.
#[derive(Clone, Copy)]
pub(super) enum Plane {
    Zone,
    Cloud,
    Marked,
    Acting,
    Friend,
    Enemy,
    Object,
}

impl Plane {
    pub(super) const NAMES: [&str; 7] = ["zone", "cloud", "marked", "acting", "friend", "enemy", "object"];
}

fn points(value: Tenths) -> f32 {
    value.0 as f32 / 300.0
}
