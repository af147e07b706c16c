//! How a unit looks at one moment. `web/dom.js` has the same types.

use serde::Serialize;

use super::geometry::{Point, centre, centres, middle, offset, outline, rim};
use super::icon::Icon;
use crate::Scene;
use crate::battle::{Presence, UnitCard, UnitState};
use crate::narration::{Names, counted, order_name, place, state_words};
use crate::render::text::battle::{Tags, health};
use crate::rules::Health;

/// A footprint, about the centre of its anchor, and an object's picture. Many poses share one.
#[derive(Debug, PartialEq, Serialize)]
pub(super) struct Shape {
    outline: String,
    rim: String,
    middle: Point,
    /// The fill, the body and the lines of an [`Icon`].
    icon: Option<[&'static str; 3]>,
}

#[derive(Debug, Serialize)]
pub(super) struct Pose {
    pub unit: usize,
    presence: Presence,
    tag: String,
    /// The anchor as a user writes it, and its centre.
    hex: String,
    at: Point,
    /// An index into the film's shapes.
    shape: usize,
    /// In sixths of a turn, clockwise from the east.
    #[serde(skip_serializing_if = "Option::is_none")]
    facing: Option<u8>,
    /// The percentage of health that is left.
    #[serde(skip_serializing_if = "Option::is_none")]
    health: Option<u8>,
    /// The health in words.
    wounds: String,
    /// For each row of wounds, how many boxes it has, how many are marked, and how many of those marks are virtual.
    #[serde(skip_serializing_if = "Option::is_none")]
    boxes: Option<[[u8; 3]; 4]>,
    /// Statuses, and then other states.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    statuses: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    unaware: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    hidden: bool,
}

impl Pose {
    /// The unit's shape is added to `shapes` if it is new.
    pub(super) fn new(scene: &Scene, card: &UnitCard, tags: &Tags, shapes: &mut Vec<Shape>) -> Self {
        let state = &card.state;
        let anchor = state.hexes.first().copied();
        let at = anchor.map(centre).unwrap_or_default();
        let own = || centres(&state.hexes).map(|hex| offset(at, hex));
        let icon = card.side.is_none().then(|| Icon::of(state)).map(|icon| [icon.fill, icon.body, icon.lines]);
        let shape = Shape { outline: outline(own()), rim: rim(own()), middle: offset(at, middle(&state.hexes)), icon };
        let shape = shapes.iter().position(|known| *known == shape).unwrap_or_else(|| {
            shapes.push(shape);
            shapes.len() - 1
        });
        let is_standing = state.presence == Presence::Standing;
        Self {
            unit: card.id.index(),
            presence: state.presence,
            tag: tags.of(card),
            hex: anchor.map(place).unwrap_or_default(),
            at,
            shape,
            facing: state.facing.map(|facing| facing as u8),
            health: state.vitals.map(|vitals| (100.0 * vitals.health.share_left()).ceil() as u8),
            wounds: health(card, state).to_string(),
            boxes: state.vitals.and_then(|vitals| match vitals.health {
                Health::Wounds(track) => {
                    Some([0, 1, 2, 3].map(|row| [track.boxes[row], track.marked[row], track.virtual_marks[row]]))
                }
                Health::Points(_) => None,
            }),
            statuses: if is_standing { Names::of(scene).statuses(state, '×') } else { Vec::new() },
            notes: if is_standing { notes(scene, card) } else { Vec::new() },
            unaware: is_standing && state.unaware,
            hidden: is_standing && state.hidden,
        }
    }
}

/// What a watcher should know of a standing unit, besides its health and statuses.
fn notes(scene: &Scene, card: &UnitCard) -> Vec<String> {
    let UnitState { kind, vitals, grappling, order, .. } = &card.state;
    let state = &card.state;
    // Points of health are given in words, which have the hero points.
    let hero_points =
        vitals.filter(|vitals| matches!(vitals.health, Health::Wounds(_))).map_or(0, |own| own.hero_points);
    let grip = if state.held { "held by" } else { "holds" };
    let others = [
        (!card.name.starts_with(kind)).then(|| kind.clone()),
        (hero_points > 0).then(|| counted(hero_points, "hero point")),
        order.map(|order| order_name(order).to_owned()),
        grappling.and_then(|other| scene.unit(other)).map(|other| format!("{grip} {}", other.name)),
    ];

    others.into_iter().flatten().chain(state_words(state)).collect()
}
