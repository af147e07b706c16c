//! What events leave on the map for one frame, and what lies on it for longer.

use std::collections::HashMap;

use serde::Serialize;

use super::geometry::{Point, arrow, centre, centres, middle, offset, outline};
use crate::battle::Mark;
use crate::{Command, Coord, Event, Scene, UnitId};

/// It serialises as the class that styles it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "&str")]
pub(super) enum TraceKind {
    Move,
    Hit,
    Miss,
    Use,
    Harm,
    Blast,
    Cloud,
    Forced,
    Transformation,
    Marked,
    Struck,
}

impl From<TraceKind> for &str {
    fn from(kind: TraceKind) -> Self {
        kind.style().0
    }
}

impl TraceKind {
    /// Its class, and its meaning in a key.
    pub(super) fn style(self) -> (&'static str, &'static str) {
        match self {
            Self::Move => ("move", "move"),
            Self::Hit => ("hit", "hit"),
            Self::Miss => ("miss", "miss"),
            Self::Use => ("use", "aim of an ability, item or blast"),
            Self::Harm => ("harm", "damage without an attack"),
            Self::Blast => ("area blast", "radius of a blast"),
            Self::Cloud => ("area cloud", "cloud"),
            Self::Forced => ("forced", "push, pull, swap or leap"),
            Self::Transformation => ("transformed", "transformation"),
            Self::Marked => ("area marked", "marked, to be struck"),
            Self::Struck => ("area struck", "a mark strikes"),
        }
    }

    /// The `d` of its sign in a key.
    pub(super) fn sign(self) -> String {
        match self {
            Self::Move | Self::Hit | Self::Miss | Self::Use | Self::Forced => arrow(&[[-21, 0], [21, 0]]),
            Self::Harm => burst([0, 0]),
            Self::Transformation => ring([0, 0], 13),
            Self::Blast | Self::Cloud | Self::Marked | Self::Struck => outline([[0, 0]]),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct Trace {
    pub kind: TraceKind,
    d: String,
    /// What it is, if the key does not say enough.
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
}

impl Trace {
    /// What lies on the map until it is cleared.
    pub(super) fn lasting(scene: &Scene) -> Vec<Self> {
        let area =
            |kind, name: &String, hexes: &[Coord]| Self { kind, d: outline(centres(hexes)), title: Some(name.clone()) };
        let clouds = scene.clouds.iter().map(|cloud| area(TraceKind::Cloud, &cloud.name, &cloud.hexes));
        let marks = scene.marks.iter().map(|mark| {
            area(TraceKind::Marked, &format!("{}, at the end of round {}", mark.name, mark.round), &mark.hexes)
        });
        clouds.chain(marks).collect()
    }
}

/// Turns a battle's events into traces.
#[derive(Default)]
pub(super) struct Tracer {
    /// The anchors of units that have moved in this command. A scene learns of a move only when the command is over.
    moved: HashMap<UnitId, Coord>,
}

impl Tracer {
    /// `scene` is as it was before the event.
    pub(super) fn trace(&mut self, scene: &Scene, event: &Event) -> Option<Trace> {
        let (kind, d) = match event {
            Event::Updated { unit, .. } => {
                self.moved.remove(unit);
                return None;
            }
            Event::Moved { unit, from, path } => (TraceKind::Move, self.travel(scene, *unit, *from, path)?),
            Event::Displaced { unit, from, path, .. } => (TraceKind::Forced, self.travel(scene, *unit, *from, path)?),
            Event::MarkStruck { mark } => (TraceKind::Struck, outline(centres(&mark.hexes))),
            Event::Transformed { card, .. } => {
                let (hexes, middle) = (&card.state.hexes, middle(&card.state.hexes));
                let reach =
                    centres(hexes).map(|hex| offset(middle, hex)).map(|[x, y]| (x * x + y * y).isqrt()).max()?;
                (TraceKind::Transformation, ring(middle, reach + 17))
            }
            Event::Attacked { unit, target, blows, .. } => {
                let kind = if blows.iter().any(|struck| struck.blow.hit) { TraceKind::Hit } else { TraceKind::Miss };
                (kind, arrow(&[self.place(scene, *unit)?, self.place(scene, *target)?]))
            }
            Event::Chose { unit, command: Command::Cast(_, mark) | Command::Use(_, mark) } => {
                let aim = match *mark {
                    Mark::Unit(target) => self.place(scene, target)?,
                    Mark::Hex(at) => centre(at),
                };
                (TraceKind::Use, arrow(&[self.place(scene, *unit)?, aim]))
            }
            Event::Chose { unit, command: Command::Blast(at) } => {
                (TraceKind::Use, arrow(&[self.place(scene, *unit)?, centre(*at)]))
            }
            Event::Harmed { unit, .. } => (TraceKind::Harm, burst(self.place(scene, *unit)?)),
            Event::Blasted { at, radius, .. } => (TraceKind::Blast, outline(centres(&open_hexes(scene, *at, *radius)))),
            _ => return None,
        };
        (!d.is_empty()).then_some(Trace { kind, d, title: None })
    }

    /// The middle of a unit as it stands now.
    fn place(&self, scene: &Scene, unit: UnitId) -> Option<Point> {
        let anchor = self.moved.get(&unit).or(scene.unit(unit)?.state.hexes.first())?;
        Some(middle_at(scene, unit, *anchor))
    }

    /// An arrow along a unit's way.
    fn travel(&mut self, scene: &Scene, unit: UnitId, from: Coord, path: &[Coord]) -> Option<String> {
        self.moved.insert(unit, *path.last()?);
        Some(arrow(&[from].iter().chain(path).map(|&at| middle_at(scene, unit, at)).collect::<Vec<_>>()))
    }
}

/// Where a unit's middle is when its anchor is on this hex.
fn middle_at(scene: &Scene, unit: UnitId, anchor: Coord) -> Point {
    let hexes = scene.unit(unit).map_or(&[][..], |card| &card.state.hexes);
    offset(hexes.first().map(|&first| offset(middle(hexes), centre(first))).unwrap_or_default(), centre(anchor))
}

/// The map's hexes within `radius`, but for walls.
fn open_hexes(scene: &Scene, at: Coord, radius: u32) -> Vec<Coord> {
    let walls = scene.map.legend.iter().filter(|terrain| terrain.cost.is_none() && terrain.blocks_sight);
    let walls: Vec<_> = walls.map(|terrain| terrain.glyph).collect();
    let rows = (0..=u16::MAX).zip(&scene.map.rows).filter(|(row, _)| u32::from(row.abs_diff(at.row)) <= radius);
    let hexes = rows.flat_map(|(row, glyphs)| {
        (0..=u16::MAX).zip(glyphs.chars()).map(move |(column, glyph)| (Coord::new(column, row), glyph))
    });
    hexes.filter(|(hex, glyph)| hex.distance_to(at) <= radius && !walls.contains(glyph)).map(|(hex, _)| hex).collect()
}

/// The `d` of short rays round a point.
fn burst([x, y]: Point) -> String {
    format!("M{x} {y}m11 0h4m-26 0h-4m20.5-9.5l2-3.5m-13 3.5l-2-3.5m2 22.5l-2 3.5m13-3.5l2 3.5")
}

/// The `d` of a circle.
fn ring([x, y]: Point, radius: i32) -> String {
    let across = 2 * radius;
    format!("M{} {y}a{radius} {radius} 0 1 0 {across} 0a{radius} {radius} 0 1 0-{across} 0", x - radius)
}
