//! `size`, `movement`, `speed` and `health`: the body of a unit or an object.

use super::context::Context;
use super::map::read_coord;
use super::ruleset::read_speed;
use super::to_node::ToNode;
use crate::document::{Fields, Item, Node, Span, Value};
use crate::map::{Footprint, Movement};
use crate::rules::Ruleset;

const MAX_MEMBERS: u32 = 1_000;
const MAX_POINTS: u32 = 1_000_000;

/// How big something is, and how it moves.
pub(super) struct Build {
    pub footprint: Footprint,
    pub size: i8,
    /// A swarm's number of members.
    pub members: Option<u32>,
    pub movement: Movement,
    pub speed: u32,
}

pub(super) fn read_build(fields: &mut Fields, context: &Context) -> Build {
    let (footprint, size, members) = fields.read("size", Size::read).unwrap_or_default().into_parts();
    let movements = [("Walk", Movement::Walk), ("Fly", Movement::Fly), ("Teleport", Movement::Teleport)];
    let movement = fields.read("movement", |item| item.choice("movement", &movements)).unwrap_or(Movement::Walk);
    let speed = fields.read("speed", read_speed).unwrap_or(match movement {
        Movement::Walk => context.rules.walk_speed,
        Movement::Fly => context.rules.fly_speed,
        Movement::Teleport => context.rules.teleport_speed,
    });
    Build { footprint, size, members, movement, speed }
}

/// A size as a file gives it.
#[derive(Debug, Default)]
pub(super) enum Size {
    /// One hex, with this many members.
    Swarm(u32),
    #[default]
    Normal,
    Large,
    Huge,
    Gigantic,
    Shape(Footprint),
}

impl Size {
    pub(super) fn read(item: Item) -> Option<Self> {
        let variant = item.variant("size", &["Swarm", "Normal", "Large", "Huge", "Gigantic", "Shape"])?;
        match variant.tag {
            "Swarm" => variant.value("7")?.whole(1..=MAX_MEMBERS).map(Self::Swarm),
            "Normal" => variant.bare(Self::Normal),
            "Large" => variant.bare(Self::Large),
            "Huge" => variant.bare(Self::Huge),
            "Gigantic" => variant.bare(Self::Gigantic),
            _ => read_shape(variant.value("[(0, 0), (1, 0)]")?).map(Self::Shape),
        }
    }

    /// The default size, as a file spells it: each variant has the name of its tag.
    pub(super) fn default_node(at: &Span) -> Node {
        at.word(format!("{:?}", Self::default()))
    }

    /// Whether a node is a swarm's size, even with a faulty number.
    pub(super) fn is_swarm(size: &Node) -> bool {
        matches!(&size.value, Value::Tuple(Some(tag), _) if tag.eq_ignore_ascii_case("Swarm"))
    }

    /// The footprint, the size step and a swarm's members.
    pub(super) fn into_parts(self) -> (Footprint, i8, Option<u32>) {
        let footprint = match self {
            Self::Swarm(members) => return (Footprint::single(), 0, Some(members)),
            Self::Normal => Footprint::single(),
            Self::Large => Footprint::large(),
            Self::Huge => Footprint::huge(),
            Self::Gigantic => Footprint::gigantic(),
            Self::Shape(footprint) => footprint,
        };
        let step = footprint.size();
        (footprint, step, None)
    }
}

/// A footprint, as coordinates on a small map of its own, or as rows in which `#` is a hex of the shape.
fn read_shape(list: Item) -> Option<Footprint> {
    let mut hexes = Vec::new();
    for (row, item) in (0..u16::MAX).zip(list.list()) {
        match item.node.as_text() {
            Some(glyphs) => {
                let drawn = (0..u16::MAX).zip(glyphs.chars().filter(|glyph| !glyph.is_whitespace()));
                hexes.extend(
                    drawn
                        .filter(|(_, glyph)| *glyph != '.')
                        .map(|(column, _)| crate::map::Coord::new(column, row).axial()),
                );
            }
            None => hexes.push(read_coord(item)?.axial()),
        }
    }
    if !(1..=Footprint::MAX_HEXES).contains(&hexes.len()) {
        return list.refuse(format!("this shape has {} hexes", hexes.len()), "a shape has 1 to 13");
    }
    let hint = "each hex must touch another, and be given once; odd rows are shifted right";
    Footprint::drawn(&hexes).or_else(|| list.refuse("these hexes do not make one shape", hint))
}

/// `health` as a file gives it.
#[derive(Clone, Copy, Debug)]
pub(super) enum HealthKind {
    Wounds,
    /// The points of each member.
    Points(u32),
}

impl HealthKind {
    pub(super) fn default_for(is_swarm: bool, rules: &Ruleset) -> Self {
        if is_swarm { Self::Points(rules.points[0]) } else { Self::Wounds }
    }

    pub(super) fn read(item: Item) -> Option<Self> {
        let points = |item: Item| item.whole(1..=MAX_POINTS).map(Self::Points);
        if item.is_number() {
            return points(item);
        }
        let variant = item.variant("kind of health", &["Wounds", "Points"])?;
        if variant.tag == "Wounds" { variant.bare(Self::Wounds) } else { points(variant.value("40")?) }
    }
}

impl ToNode for HealthKind {
    fn to_node(&self, at: &Span) -> Node {
        match *self {
            Self::Wounds => at.word("Wounds"),
            Self::Points(points) => at.call("Points", [at.number(points)]),
        }
    }
}
