//! A whole battle as running text: the map, each round's log, and how it ended.

use super::roster::MAX_LISTED;
use super::{Detail, LogWriter, MapView, Tags, roster};
use crate::battle::Presence;
use crate::narration::{Names, StyledLine, TextStyle, progress_line, styled, to_ansi_lines};
use crate::render::text::Colour;
use crate::{BattleKey, Coord, Event, Scene, SideId};

/// When a [`Transcript`] draws the map and the roster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Maps {
    /// After every round.
    Rounds,
    /// At the start and at the end.
    Ends,
    /// Never.
    None,
}

/// The columns that a map's legend is wrapped to.
const LEGEND_WIDTH: usize = 100;

/// A battle's events as the text of `hexfray run`: the map, the roster, each turn and each roll.
///
/// Give it the events in order from the first, all at once or one by one. It keeps only the current scene.
///
/// ```
/// use hexfray::render::{Maps, Transcript};
/// use hexfray::{Battle, BattleKey, Scenario};
///
/// let mut battle = Battle::new(&Scenario::load("scenarios/duel.ron")?, BattleKey { seed: 1, index: 0 });
/// battle.run();
/// let text = Transcript::new(battle.key()).maps(Maps::Ends).render(&battle.take_events());
/// assert!(text.contains("Round 1"));
/// # Ok::<(), hexfray::Faults>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Transcript {
    key: BattleKey,
    /// An option that is `None` is settled by the size of the battle.
    detail: Option<Detail>,
    maps: Option<Maps>,
    centre: Option<Coord>,
    colour: Colour,
    scene: Scene,
    tags: Tags,
    log_writer: LogWriter,
}

impl Transcript {
    /// With more units than this, the log is brief by default.
    const MAX_FOLLOWED: usize = 200;

    /// An empty transcript of the battle with this key, without colours.
    pub fn new(key: BattleKey) -> Self {
        let (scene, tags, log_writer) = Default::default();
        Self { key, detail: None, maps: None, centre: None, colour: Colour::Plain, scene, tags, log_writer }
    }

    /// How much the log tells. The default is [`Detail::Full`] up to 200 units, and [`Detail::Brief`] above that.
    pub fn detail(self, detail: Detail) -> Self {
        Self { detail: Some(detail), ..self }
    }

    /// When the map is drawn. The default is [`Maps::Rounds`] up to 60 units, and [`Maps::Ends`] above that.
    pub fn maps(self, maps: Maps) -> Self {
        Self { maps: Some(maps), ..self }
    }

    /// On a map over 40 hexes wide or high, draws the part around this hex.
    pub fn centre(self, centre: Coord) -> Self {
        Self { centre: Some(centre), ..self }
    }

    /// Whether the text has a terminal's colours.
    pub fn colour(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    /// The whole text: [`Self::push`] for each event, and then [`Self::finish`].
    pub fn render(mut self, events: &[Event]) -> String {
        events.iter().map(|event| self.push(event)).collect::<String>() + &self.finish()
    }

    /// Takes the next event, and gives the lines that it adds, if any.
    pub fn push(&mut self, event: &Event) -> String {
        let lines = to_ansi_lines(&self.log_writer.lines(Names::of(&self.scene), event));
        self.scene.apply(event);
        let text = match event {
            Event::Began { .. } => self.opening(),
            Event::RoundBegan { round: 2.., .. } if self.maps == Some(Maps::Rounds) => {
                format!("{}\n{lines}", self.field(!self.scene.clouds.is_empty() || !self.scene.marks.is_empty()))
            }
            Event::RoundBegan { .. } => format!("\n{lines}"),
            Event::Ended { .. } => format!("{}\n{lines}", self.field(!self.scene.marks.is_empty())),
            _ => lines,
        };
        self.colour.apply(text)
    }

    /// The closing lines of an unfinished battle; nothing if the battle has ended.
    pub fn finish(self) -> String {
        if self.scene.outcome.is_some() {
            return String::new();
        }
        let (field, round) = (self.field(false), self.scene.round);
        self.colour.apply(format!("{field}\nThe battle stops here, unfinished, in round {round}.\n"))
    }

    fn opening(&mut self) -> String {
        let scene = &self.scene;
        let units = scene.units.iter().filter(|card| card.state.presence == Presence::Standing).count();
        let mut lines = vec![styled![title(scene), format!(": battle {} of seed {}", self.key.index, self.key.seed)]];
        lines.extend(objectives(scene));
        let is_abridged = self.detail.is_none() && units > Self::MAX_FOLLOWED;
        if is_abridged {
            lines.push(
                TextStyle::Faint.on(format!("With {units} units the log is brief; --log full tells every turn.")),
            );
        }
        self.log_writer = LogWriter::new(if is_abridged { Detail::Brief } else { self.detail.unwrap_or_default() });
        self.tags = Tags::new(scene);
        self.maps.get_or_insert(if units > MAX_LISTED { Maps::Ends } else { Maps::Rounds });
        to_ansi_lines(&lines) + &self.field(true)
    }

    fn field(&self, has_legend: bool) -> String {
        if self.maps == Some(Maps::None) {
            return String::new();
        }
        let map = MapView::new(&self.scene, &self.tags);
        let mut text = format!("\n{}\n", to_ansi_lines(&map.picture(self.centre)));
        if has_legend {
            text += &to_ansi_lines(&StyledLine::flow(map.legend(), "   ", LEGEND_WIDTH));
            text += &to_ansi_lines(&[TextStyle::Faint.on(BOXES), StyledLine::default()]);
        }
        text + &to_ansi_lines(&roster(&self.scene, &self.tags))
    }
}

/// A scene's map and its legend, as `hexfray run` draws them.
///
/// Of a map over 40 hexes wide or high, only the part that has units is drawn, in outline if that is still too large.
pub fn map(scene: &Scene, colour: Colour) -> String {
    let tags = Tags::new(scene);
    let map = MapView::new(scene, &tags);
    let legend = StyledLine::flow(map.legend(), "   ", LEGEND_WIDTH);
    colour.apply(format!("{}\n{}", to_ansi_lines(&map.picture(None)), to_ansi_lines(&legend)))
}

/// How to read wound boxes.
pub(crate) const BOXES: &str = "Wound boxes: Light, Medium, Serious, Lethal; X is real, O virtual";

pub(crate) fn title(scene: &Scene) -> StyledLine {
    let setup = scene.setup.as_ref().map(|setup| format!(" ({setup})")).unwrap_or_default();
    styled![TextStyle::Strong.on(&scene.name), setup]
}

/// Who is allied, what each side wins by, and how near it is.
pub(crate) fn objectives(scene: &Scene) -> Vec<StyledLine> {
    let (names, sides) = (Names::of(scene), || (0..).map(SideId).zip(&scene.sides));
    let alliances = scene.alliances.iter().enumerate().filter_map(|(place, alliance)| {
        let members = sides().filter(|(_, side)| usize::from(side.alliance) == place);
        let members: Vec<_> = members.map(|(side, _)| names.side(side)).collect();
        (members.len() > 1).then(|| styled!["Allied as ", alliance, ": ", StyledLine::join(members, ", ")])
    });
    let aims = sides().filter_map(|(id, side)| match &side.objective_in_words {
        Some(words) => Some(styled![names.side(id), " wins when ", words, "."]),
        None => Some(styled![names.side(id), " wins by ", side.objective.as_ref()?]),
    });
    let progress = scene.progress.iter().filter(|_| scene.round > 0).map(|progress| progress_line(names, progress));
    alliances.chain(aims).chain(progress).collect()
}
