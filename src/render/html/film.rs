//! A battle's events as frames, a turn each, for the page's script to step through. `web/dom.js` has the same types.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::icon::Icon;
use super::palette::{colour, mark};
use super::pose::{Pose, Shape};
use super::trace::{Trace, TraceKind, Tracer};
use crate::battle::{Presence, UnitCard};
use crate::narration::sentence;
use crate::render::text::battle::Tags;
use crate::rules::Health;
use crate::{Coord, Event, Scene, UnitId};

/// A longer battle is cut short, so that the page stays small enough to send.
const MAX_FRAMES: usize = 3_000;

#[derive(Default, Serialize)]
pub(super) struct Film {
    sides: Vec<Side>,
    units: Vec<Unit>,
    shapes: Vec<Shape>,
    /// The first is the battle before any turn. Each other ends where the next turn begins.
    pub frames: Vec<Frame>,
    #[serde(skip)]
    pub opening: Scene,
    #[serde(skip)]
    pub shown: Shown,
}

/// What a film shows at some time, and so what its map and its key must have.
#[derive(Default)]
pub(super) struct Shown {
    pub hexes: BTreeSet<Coord>,
    pub traces: BTreeSet<TraceKind>,
    /// By kind: each object's picture, and the tag of the first.
    pub objects: BTreeMap<String, (Icon, String)>,
    pub unaware: bool,
    pub hidden: bool,
    pub statuses: bool,
    pub fallen: bool,
    pub boxes: bool,
}

#[derive(Serialize)]
struct Side {
    name: String,
    colour: &'static str,
    /// The `d` of its mark.
    mark: &'static str,
    objective: Option<String>,
}

#[derive(Serialize)]
struct Unit {
    name: String,
    /// None for an object.
    side: Option<usize>,
}

#[derive(Default, Serialize)]
pub(super) struct Frame {
    pub round: u32,
    /// The index of its first event.
    #[serde(skip)]
    start: usize,
    acting: Option<usize>,
    pub lines: Vec<String>,
    traces: Vec<Trace>,
    /// All that lies on the map, if it changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    lasting: Option<Vec<Trace>>,
    /// The units that changed.
    poses: Vec<Pose>,
}

/// A film in the making.
struct Camera {
    film: Film,
    scene: Scene,
    tags: Tags,
    frame: Frame,
    changed: BTreeSet<UnitId>,
    lasting: Vec<Trace>,
}

impl Film {
    pub(super) fn new(events: &[Event]) -> Self {
        let Some(Event::Began { scene }) = events.first() else { return Self::still(&Scene::default()) };
        let (mut camera, mut tracer) = (Camera::new(scene), Tracer::default());
        camera.frame.lines.push("The sides take their places.".to_owned());
        for (index, event) in events.iter().enumerate().skip(1) {
            match *event {
                Event::TurnBegan { .. } | Event::Resumed { .. } if camera.film.frames.len() + 1 == MAX_FRAMES => {
                    camera.frame.lines.push("The battle goes on; hexfray run shows the rest.".to_owned());
                    break;
                }
                Event::TurnBegan { unit } | Event::Resumed { unit } => {
                    camera.cut();
                    let (round, acting) = (camera.scene.round, Some(unit.index()));
                    camera.frame = Frame { round, start: index, acting, ..Frame::default() };
                }
                Event::Updated { unit, .. } => _ = camera.changed.insert(unit),
                Event::Transformed { unit, .. } => {
                    camera.changed.insert(unit);
                    camera.frame.lines.extend(sentence(&camera.scene, event));
                }
                Event::RoundBegan { .. } => {}
                _ => camera.frame.lines.extend(sentence(&camera.scene, event)),
            }
            camera.frame.traces.extend(tracer.trace(&camera.scene, event));
            camera.scene.apply(event);
        }
        camera.cut();
        camera.film
    }

    /// A film of one frame.
    pub(super) fn still(scene: &Scene) -> Self {
        let mut camera = Camera::new(scene);
        camera.frame.acting = scene.acting.map(UnitId::index);
        camera.cut();
        camera.film
    }

    /// The frame that shows the event with this index.
    pub(super) fn frame_of(&self, event: usize) -> usize {
        self.frames.partition_point(|frame| frame.start <= event).saturating_sub(1)
    }

    /// Whether the battle goes on after the last frame.
    pub(super) fn is_cut_short(&self) -> bool {
        self.frames.len() == MAX_FRAMES
    }
}

impl Camera {
    fn new(scene: &Scene) -> Self {
        let sides = scene.sides.iter().enumerate().map(|(index, side)| Side {
            name: side.name.clone(),
            colour: colour(index),
            mark: mark(index),
            objective: side.objective_in_words.clone().or_else(|| side.objective.clone()),
        });
        let unit = |card: &UnitCard| Unit { name: card.name.clone(), side: card.side.map(|side| side.index()) };
        let (sides, units) = (sides.collect(), scene.units.iter().map(unit).collect());
        Self {
            film: Film { sides, units, opening: scene.clone(), ..Film::default() },
            scene: scene.clone(),
            tags: Tags::new(scene),
            frame: Frame::default(),
            changed: scene.units.iter().map(|card| card.id).collect(),
            lasting: Vec::new(),
        }
    }

    /// Ends the frame, with the scene as it now is.
    fn cut(&mut self) {
        let (mut frame, film) = (std::mem::take(&mut self.frame), &mut self.film);
        for card in std::mem::take(&mut self.changed).into_iter().filter_map(|unit| self.scene.unit(unit)) {
            frame.poses.push(Pose::new(&self.scene, card, &self.tags, &mut film.shapes));
            film.shown.add(card, &self.tags);
        }
        let lasting = Trace::lasting(&self.scene);
        film.shown.traces.extend(frame.traces.iter().chain(&lasting).map(|trace| trace.kind));
        if lasting != self.lasting {
            (frame.lasting, self.lasting) = (Some(lasting.clone()), lasting);
        }
        film.frames.push(frame);
    }
}

impl Shown {
    fn add(&mut self, card: &UnitCard, tags: &Tags) {
        let state = &card.state;
        self.hexes.extend(&state.hexes);
        self.fallen |= state.presence.is_lost();
        if state.presence == Presence::Standing {
            self.unaware |= state.unaware;
            self.hidden |= state.hidden;
            self.statuses |= !state.statuses.is_empty();
            self.boxes |= state.vitals.is_some_and(|vitals| matches!(vitals.health, Health::Wounds(_)));
            if card.side.is_none() {
                self.objects.entry(state.kind.clone()).or_insert_with(|| (Icon::of(state), tags.of(card)));
            }
        }
    }
}
