//! A whole battle as running text: the field, each round's log, and how it ended.

use super::roster::MAX_LISTED;
use super::sentence::progress_line;
use super::{Chart, Detail, Ink, Names, Narrator, Phrase, Tags, paint, phrase, roster};
use crate::battle::Presence;
use crate::{BattleKey, Coord, Event, Scene, SideId};

/// When the map and the roster are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Maps {
    /// After every round
    Rounds,
    /// At the start and at the end
    Ends,
    /// Never
    None,
}

/// How a story is told. What is left open is settled by the size of the battle.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Telling {
    pub detail: Option<Detail>,
    pub maps: Option<Maps>,
    /// The middle of the part that is drawn of a large map.
    pub centre: Option<Coord>,
}

/// Takes a battle's events one by one, so that none need be kept.
#[derive(Debug)]
pub(crate) struct Story {
    key: BattleKey,
    telling: Telling,
    scene: Scene,
    tags: Tags,
    narrator: Narrator,
}

impl Story {
    const WIDTH: usize = 100;
    /// With more units than this, the log is brief unless it is asked for.
    const MAX_FOLLOWED: usize = 200;

    pub(crate) fn new(key: BattleKey, telling: Telling) -> Self {
        Self { key, telling, scene: Scene::default(), tags: Tags::default(), narrator: Narrator::default() }
    }

    /// What the next event adds, with colours and line ends.
    pub(crate) fn tell(&mut self, event: &Event) -> String {
        let lines = paint(&self.narrator.lines(Names::of(&self.scene), event));
        self.scene.apply(event);
        match event {
            Event::Began { .. } => self.opening(),
            Event::RoundBegan { round: 2.., .. } if self.telling.maps == Some(Maps::Rounds) => {
                format!("{}\n{lines}", self.field(!self.scene.clouds.is_empty()))
            }
            Event::RoundBegan { .. } => format!("\n{lines}"),
            Event::Ended { .. } => format!("{}\n{lines}", self.field(false)),
            _ => lines,
        }
    }

    /// What follows the last event of a battle that did not end.
    pub(crate) fn close(&self) -> String {
        match self.scene.outcome {
            Some(_) => String::new(),
            None => {
                format!("{}\nThe battle stops here, unfinished, in round {}.\n", self.field(false), self.scene.round)
            }
        }
    }

    fn opening(&mut self) -> String {
        let scene = &self.scene;
        let units = scene.units.iter().filter(|card| card.state.presence == Presence::Standing).count();
        let mut lines = vec![phrase![title(scene), format!(": battle {} of seed {}", self.key.index, self.key.seed)]];
        lines.extend(objectives(scene));
        let is_abridged = self.telling.detail.is_none() && units > Self::MAX_FOLLOWED;
        if is_abridged {
            lines.push(Ink::Faint.on(format!("With {units} units the log is brief; --log full tells every turn.")));
        }
        self.narrator =
            Narrator::new(if is_abridged { Detail::Brief } else { self.telling.detail.unwrap_or_default() });
        self.tags = Tags::new(scene);
        self.telling.maps.get_or_insert(if units > MAX_LISTED { Maps::Ends } else { Maps::Rounds });
        paint(&lines) + &self.field(true)
    }

    fn field(&self, has_legend: bool) -> String {
        if self.telling.maps == Some(Maps::None) {
            return String::new();
        }
        let chart = Chart::new(&self.scene, &self.tags);
        let mut text = format!("\n{}\n", paint(&chart.picture(self.telling.centre)));
        if has_legend {
            text += &paint(&Phrase::flow(chart.legend(), "   ", Self::WIDTH));
            text += &paint(&[Ink::Faint.on(BOXES), Phrase::default()]);
        }
        text + &paint(&roster(&self.scene, &self.tags))
    }
}

/// How to read wound boxes.
pub(crate) const BOXES: &str = "Wound boxes: Light, Medium, Serious, Lethal; X is real, O virtual";

pub(crate) fn title(scene: &Scene) -> Phrase {
    let setup = scene.setup.as_ref().map(|setup| format!(" ({setup})")).unwrap_or_default();
    phrase![Ink::Strong.on(&scene.name), setup]
}

/// Who is allied, what each side wins by, and how near it is.
pub(crate) fn objectives(scene: &Scene) -> Vec<Phrase> {
    let (names, sides) = (Names::of(scene), || (0..).map(SideId).zip(&scene.sides));
    let alliances = scene.alliances.iter().enumerate().filter_map(|(place, alliance)| {
        let members = sides().filter(|(_, side)| usize::from(side.alliance) == place);
        let members: Vec<_> = members.map(|(side, _)| names.side(side)).collect();
        (members.len() > 1).then(|| phrase!["Allied as ", alliance, ": ", Phrase::join(members, ", ")])
    });
    let aims = sides().filter_map(|(id, side)| Some(phrase![names.side(id), " wins by ", side.objective.as_ref()?]));
    let progress = scene.progress.iter().filter(|_| scene.round > 0).map(|progress| progress_line(names, progress));
    alliances.chain(aims).chain(progress).collect()
}
