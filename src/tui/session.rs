//! A game with somewhere to save it, which answers requests in lines of text.

use std::path::{Path, PathBuf};

use super::Game;
use super::help::help;
use super::request::Request;
use crate::battle::{Mark, Presence};
use crate::narration::{Names, StyledLine, TextStyle, styled};
use crate::record::Record;
use crate::render::text::battle::{BOXES, MapView, objectives, roster};
use crate::{Coord, Scene};

/// Writes a record whole or not at all, or says why it cannot.
pub(crate) type Store = fn(&Path, &Record) -> Result<(), String>;

#[derive(Debug)]
pub(crate) struct Session {
    pub game: Game,
    store: Store,
    /// Where a save goes unless another file is named.
    pub(super) file: PathBuf,
    /// Whether anything has been played since the last save.
    pub(super) is_unsaved: bool,
}

impl Session {
    pub(crate) fn new(game: Game, file: PathBuf, store: Store) -> Self {
        Self { game, store, file, is_unsaved: false }
    }

    /// The answer to a request. The events that a command causes go to the game's log instead.
    pub(super) fn answer(&mut self, request: Request) -> Vec<StyledLine> {
        let game = &mut self.game;
        let say = |line: &str| vec![StyledLine::from(line)];
        match request {
            Request::Help { entries } => help(entries),
            Request::Save(file) => vec![self.save(file).unwrap_or_else(|failure| failure)],
            Request::Undo if game.undo() => {
                self.is_unsaved = true;
                say("Undone.")
            }
            Request::Undo => say("There is nothing to undo."),
            Request::Map(centre) => [self.map(centre), legend(&self.game)].concat(),
            Request::Units => {
                [roster(game.view(), game.tags()), vec![TextStyle::Faint.on(BOXES), turn_order(game.view(), None)]]
                    .concat()
            }
            Request::Goals => {
                let also = if game.view().sides.iter().any(|side| side.objective.is_some()) { "also " } else { "" };
                let last = format!("A side {also}wins when no enemy is left in the fight.").into();
                objectives(game.view()).into_iter().chain([last]).collect()
            }
            Request::Log => game.log().to_vec(),
            Request::Look(Some(mark)) => game.look(mark),
            Request::Maps(_) | Request::Quit => Vec::new(),
            _ if game.is_over() => say("The battle is over."),
            _ if game.actor().is_none() => say("It is another player's turn."),
            Request::Look(None) => game.actor().map(|actor| game.look(Mark::Unit(actor.id))).unwrap_or_default(),
            Request::Odds(Some(command)) => game.preview(command),
            Request::Odds(None) => Some(game.openings(true))
                .filter(|lines| !lines.is_empty())
                .unwrap_or_else(|| say("It can attack nobody in this turn.")),
            Request::Nearest => game.nearest(true),
            Request::Options => game.options(),
            Request::Moves => game.moves(),
            Request::Hint => {
                let plan = game.plan();
                game.hint(&plan)
            }
            Request::Do(command) => match game.command(command) {
                Ok(()) => self.played(),
                Err(refusal) => vec![game.refusal(command, refusal)],
            },
            Request::Delegate => {
                game.delegate();
                self.played()
            }
            Request::Auto => {
                game.finish();
                self.played()
            }
        }
    }

    fn played(&mut self) -> Vec<StyledLine> {
        self.is_unsaved = true;
        Vec::new()
    }

    /// Saves the game. Success and failure each give a line to show.
    pub(super) fn save(&mut self, file: Option<PathBuf>) -> Result<StyledLine, StyledLine> {
        let file = file.unwrap_or_else(|| self.file.clone());
        let record = self.game.record().map_err(|error| error.to_string());
        record
            .and_then(|record| (self.store)(&file, &record))
            .map_err(|why| styled![TextStyle::Harm.on("Not saved"), ": ", why])?;
        let name = file.to_string_lossy().into_owned();
        (self.file, self.is_unsaved) = (file, false);
        let next = if self.game.is_over() { "replay" } else { "play" };
        Ok(format!("Saved. Open it with: hexfray {next} {}", shlex::try_quote(&name).unwrap_or_default()).into())
    }

    /// The map; of a large one, the part around `centre` or the acting unit.
    pub(super) fn map(&self, centre: Option<Coord>) -> Vec<StyledLine> {
        let centre = centre.or_else(|| self.game.actor()?.state.hexes.first().copied());
        MapView::new(self.game.view(), self.game.tags()).picture(centre)
    }
}

pub(super) fn legend(game: &Game) -> Vec<StyledLine> {
    StyledLine::flow(MapView::new(game.view(), game.tags()).legend(), "   ", 76)
}

/// The units still to act in this round, and then those that have acted; by their tags if given, or else by name.
pub(super) fn turn_order(scene: &Scene, tags: Option<&crate::render::text::battle::Tags>) -> StyledLine {
    const MAX_LISTED: usize = 40;
    let now = scene.order.iter().position(|&unit| Some(unit) == scene.acting).unwrap_or(0);
    let list = |units: &[crate::UnitId]| {
        let cards = units.iter().filter_map(|&unit| scene.unit(unit));
        let cards = cards.filter(|card| card.state.presence == Presence::Standing).take(MAX_LISTED);
        match tags {
            Some(tags) => StyledLine::join(cards.map(|card| tags.badge(scene, card)), " "),
            None => StyledLine::join(cards.map(|card| Names::of(scene).unit(card.id)), ", "),
        }
    };
    let (done, due) = scene.order.split_at(now);
    let done = Some(list(done))
        .filter(|done| done.width() > 0)
        .map(|done| styled![TextStyle::Faint.on("  next round: "), done]);
    styled![TextStyle::Faint.on("Turns: "), list(due), done.unwrap_or_default()]
}
