//! One battle as frames, a turn each, for the page's script to step through.

use maud::{Markup, html};
use serde::Serialize;

use super::map::{MapSvg, centre, middle, outline, rim};
use super::palette::colour;
use crate::battle::{Presence, UnitCard};
use crate::narration::sentence;
use crate::render::text::battle::{Tags, health};
use crate::{Battle, Event, Scene};

/// A longer battle is cut short, so that the page stays small enough to send.
const MAX_FRAMES: usize = 3_000;

#[derive(Serialize)]
struct ReplayData {
    units: Vec<ReplayUnit>,
    frames: Vec<Frame>,
}

#[derive(Serialize)]
struct ReplayUnit {
    name: String,
    tag: String,
    colour: &'static str,
    is_object: bool,
}

#[derive(Default, Serialize)]
struct Frame {
    round: u32,
    acting: Option<usize>,
    lines: Vec<String>,
    /// The `d` of a path along each move, of one along each attack, and of one over the clouds.
    moves: String,
    blows: String,
    clouds: String,
    /// The units that changed.
    poses: Vec<UnitFrame>,
}

#[derive(Serialize)]
struct UnitFrame {
    unit: usize,
    presence: Presence,
    outline: String,
    rim: String,
    centre: [i32; 2],
    /// The share of health that is left.
    health: Option<f32>,
    wounds: String,
}

impl UnitFrame {
    fn of(card: &UnitCard) -> Self {
        let state = &card.state;
        Self {
            unit: card.id.index(),
            presence: state.presence,
            outline: outline(state.hexes.iter().copied()),
            rim: rim(&state.hexes),
            centre: middle(&state.hexes),
            health: state.vitals.map(|vitals| vitals.health.share_left() as f32),
            wounds: health(card, state).to_string(),
        }
    }
}

fn path(points: impl IntoIterator<Item = [i32; 2]>) -> String {
    let letters = std::iter::once('M').chain(std::iter::repeat('L'));
    letters.zip(points).map(|(letter, [x, y])| format!("{letter}{x} {y}")).collect()
}

impl Frame {
    /// `scene` is as it was before the event.
    fn show(&mut self, scene: &Scene, event: &Event) {
        match event {
            Event::Began { .. } | Event::RoundBegan { .. } | Event::TurnBegan { .. } => return,
            Event::Moved { from, path: steps, .. } => {
                self.moves += &path(std::iter::once(from).chain(steps).map(|&at| centre(at)))
            }
            Event::Attacked { .. } => {
                self.blows +=
                    &path(event.units().filter_map(|unit| scene.unit(unit)).map(|card| middle(&card.state.hexes)))
            }
            _ => {}
        }
        self.lines.extend(sentence(scene, event));
    }
}

fn replay_data(battle: &mut Battle) -> ReplayData {
    battle.run();
    let (mut scene, mut frames) = (Scene::default(), Vec::new());
    let mut frame = Frame { lines: vec!["The sides take their places.".to_owned()], ..Frame::default() };
    for event in battle.take_events() {
        if let Event::TurnBegan { unit } = event {
            if frames.len() + 1 == MAX_FRAMES {
                frame.lines.push("The battle goes on; hexfray run shows the rest.".to_owned());
                break;
            }
            frames.push(std::mem::replace(
                &mut frame,
                Frame { round: scene.round, acting: Some(unit.index()), ..Frame::default() },
            ));
        }
        frame.show(&scene, &event);
        scene.apply(&event);
        frame.clouds = outline(scene.clouds.iter().flat_map(|cloud| cloud.hexes.iter().copied()));
        match event {
            Event::Began { .. } => frame.poses.extend(scene.units.iter().map(UnitFrame::of)),
            Event::Updated { unit, .. } => {
                frame.poses.retain(|pose| pose.unit != unit.index());
                frame.poses.extend(scene.unit(unit).map(UnitFrame::of));
            }
            _ => {}
        }
    }
    frames.push(frame);
    let tags = Tags::new(&scene);
    let actor = |card: &UnitCard| ReplayUnit {
        name: card.name.clone(),
        tag: tags.of(card),
        colour: card.side.map_or("#a3957e", |side| colour(side.index())),
        is_object: card.side.is_none(),
    };
    ReplayData { units: scene.units.iter().map(actor).collect(), frames }
}

pub(super) fn player(battle: &mut Battle, ground: &MapSvg) -> Markup {
    let replay_data = replay_data(battle);
    let layers = html! { path.clouds {} path.moves {} g.units {} path.blows {} };
    html! {
        .replay data-film=(serde_json::to_string(&replay_data).unwrap_or_default()) {
            .controls {
                button.back type="button" { "Back" }
                button.play type="button" { "Play" }
                button.next type="button" { "Next" }
                input type="range" min="0" max=(replay_data.frames.len() - 1) value="0" aria-label="Turn";
                output {}
            }
            .board { (ground.under("The battle", &layers)) ul.log aria-live="polite" {} }
            .roster {
                table { tbody {} }
                p.note { "Boxes are Light, Medium, Serious and Lethal wounds. X is marked, and so is O, for a hero." }
            }
            noscript { p.note { "Stepping through the battle needs JavaScript." } }
        }
    }
}
