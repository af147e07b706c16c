//! The game as lines of text, for pipes and screen readers.

use std::io::{self, BufRead, Read, Write};

use super::naming::tidy;
use super::request::Request;
use super::session::legend;
use super::{Game, Session};
use crate::narration::{Names, StyledLine, TextStyle, place, styled, to_ansi_lines};
use crate::render::text::battle::{BOXES, MapView, health, objectives, roster, title};
use crate::{Command, UnitId};

/// Reads requests from `input` until the battle or the input ends.
#[derive(Debug)]
pub(crate) struct Plain<I, O> {
    pub input: I,
    pub output: O,
    /// Whether the input is a terminal, which echoes what is typed.
    pub is_typed: bool,
}

/// What a player says to a warning.
enum Answer {
    Yes,
    No { instead: Option<String> },
}

impl<I: BufRead, O: Write> Plain<I, O> {
    pub(crate) fn play(&mut self, session: &mut Session) -> io::Result<()> {
        self.welcome(session)?;
        let (mut has_maps, mut turn, mut drawn) = (true, None::<(u32, UnitId)>, session.map(None));
        let mut has_changed = true;
        // A line that was typed in place of a confirmation, and is the next request.
        let mut waiting = None::<String>;
        loop {
            if session.game.is_over() {
                return self.conclude(session);
            }
            self.say(&session.game.unread_log())?;
            if session.game.awaited().is_some() {
                if !self.pass_keyboard(session)? {
                    return self.leave(session);
                }
                continue;
            }
            if std::mem::take(&mut has_changed) {
                let now = session.game.actor().map(|actor| (session.game.view().round, actor.id));
                let map = session.map(None);
                if has_maps && std::mem::replace(&mut turn, now) != now && map != drawn {
                    self.say(&[&[StyledLine::default()], &map[..]].concat())?;
                    self.say(&mark_lines(&session.game))?;
                    drawn = map;
                }
                self.say(&briefing(session))?;
            }
            let prompt = session.game.actor().map_or("", |actor| actor.name.as_str());
            let Some(line) = waiting.take().map_or_else(|| self.ask(prompt), |line| Ok(Some(line)))? else {
                return self.leave(session);
            };
            let parsed = Request::parse_insisted(&session.game, &line);
            if let Ok((Request::Do(command), false)) = parsed {
                match self.confirm(&session.game, command)? {
                    Answer::Yes => {}
                    Answer::No { instead } => {
                        waiting = instead;
                        continue;
                    }
                }
            }
            match parsed.map(|(request, _)| request) {
                Ok(Request::Odds(Some(command))) if has_maps && session.game.needs_aiming(command) => {
                    let answer = session.answer(Request::Odds(Some(command)));
                    self.say(&[answer, aim_map(&session.game, command)].concat())?;
                }
                _ if line.trim().is_empty() => {}
                Ok(Request::Quit) => return self.leave(session),
                Ok(Request::Maps(is_on)) => {
                    has_maps = is_on;
                    self.say(&[
                        if is_on { "Turns begin with the map." } else { "The map is drawn only on `map`." }.into()
                    ])?;
                }
                Ok(request) => {
                    let is_play = matches!(request, Request::Do(_) | Request::Delegate);
                    let is_undo = request == Request::Undo;
                    if request == Request::Do(Command::Delay) {
                        // Others move before the same turn goes on.
                        turn = None;
                    }
                    let answer = session.answer(request);
                    has_changed = is_undo || is_play && answer.is_empty();
                    self.say(&answer)?;
                }
                Err(puzzle) => self.say(&[styled![TextStyle::Harm.on("Not understood"), ": ", puzzle]])?,
            }
        }
    }

    /// Warns of what a command would draw, if anything, and asks whether to go on.
    fn confirm(&mut self, game: &Game, command: Command) -> io::Result<Answer> {
        let warnings = game.warnings(command);
        if warnings.is_empty() {
            return Ok(Answer::Yes);
        }
        self.say(&warnings)?;
        let line = self.ask("Go on? yes or no")?.unwrap_or_default();
        let instead = match tidy(&line).as_str() {
            "y" | "yes" => return Ok(Answer::Yes),
            _ if Request::parse(game, &line) == Ok(Request::Do(command)) => return Ok(Answer::Yes),
            "n" | "no" | "" => None,
            _ => Some(line),
        };
        self.say(&[format!("Not done: `{}`.", game.command_text(command)).into()])?;
        Ok(Answer::No { instead })
    }

    fn welcome(&mut self, session: &Session) -> io::Result<()> {
        let (game, gap) = (&session.game, || vec![StyledLine::default()]);
        let sides = game.sides().iter().map(|&side| Names::of(game.view()).side(side));
        let head = styled![
            title(game.view()),
            ". You play ",
            StyledLine::join(sides, " and "),
            "; `help` lists the commands."
        ];
        self.say(&[vec![head], objectives(game.view()), gap(), session.map(None), gap(), legend(game)].concat())?;
        self.say(&[vec![TextStyle::Faint.on(BOXES)], gap(), roster(game.view(), game.tags()), gap()].concat())
    }

    fn conclude(&mut self, session: &mut Session) -> io::Result<()> {
        let (mut unread_log, gap) = (session.game.unread_log(), || vec![StyledLine::default()]);
        let verdict = unread_log.pop().into_iter().collect();
        let roster = roster(session.game.view(), session.game.tags());
        self.say(&[unread_log, gap(), session.map(None), gap(), roster, gap(), verdict].concat())
    }

    fn leave(&mut self, session: &Session) -> io::Result<()> {
        self.say(&[format!("You leave the battle in round {}.", session.game.view().round).into()])
    }

    /// False if the input ends first.
    fn pass_keyboard(&mut self, session: &mut Session) -> io::Result<bool> {
        /// Enough to scroll the last player's view off any screen.
        const BLANK_LINES: usize = 100;
        let Some(side) = session.game.awaited() else { return Ok(true) };
        let side = Names::of(session.game.view()).side(side);
        self.say(&[StyledLine::default(), styled!["Pass the keyboard to ", side.clone(), "."]])?;
        if self.is_typed {
            if self.ask("Enter hides your view")?.is_none() {
                return Ok(false);
            }
            self.say(&vec![StyledLine::default(); BLANK_LINES])?;
            if self.ask(&format!("Enter shows the view of {side}"))?.is_none() {
                return Ok(false);
            }
        }
        session.game.hand_over();
        Ok(true)
    }

    fn say(&mut self, lines: &[StyledLine]) -> io::Result<()> {
        self.output.write_all(to_ansi_lines(lines).as_bytes())
    }

    /// The next line; None at the end of the input.
    fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        const MAX_LINE_LENGTH: u64 = 4_096;
        write!(self.output, "{}> ", TextStyle::Strong.on(prompt).to_ansi())?;
        self.output.flush()?;
        let mut bytes = Vec::new();
        if self.input.by_ref().take(MAX_LINE_LENGTH).read_until(b'\n', &mut bytes)? as u64 == MAX_LINE_LENGTH
            && !bytes.ends_with(b"\n")
        {
            self.input.skip_until(b'\n')?;
        }
        let line = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim_end().to_owned();
        if !self.is_typed || bytes.is_empty() {
            self.say(&[(&line).into()])?;
        }
        Ok((!bytes.is_empty()).then_some(line))
    }
}

/// The map with the hexes that a command would take in.
fn aim_map(game: &Game, command: Command) -> Vec<StyledLine> {
    let hexes = game.aimed_hexes(command);
    let Some(&centre) = hexes.first() else { return Vec::new() };
    let map = MapView::new(game.view(), game.tags()).aimed_at(&hexes).picture(Some(centre));
    map.into_iter().chain([TextStyle::Faint.on("+. + where it falls")]).collect()
}

/// The legend of the marked hexes, which come and go.
fn mark_lines(game: &Game) -> Vec<StyledLine> {
    MapView::new(game.view(), game.tags()).mark_legend()
}

/// The acting unit's state, and the units that it can attack.
fn briefing(session: &Session) -> Vec<StyledLine> {
    let game = &session.game;
    let Some(actor) = game.actor() else { return Vec::new() };
    let at = actor.state.hexes.first().map(|&at| place(at)).unwrap_or_default();
    let means = format!("; energy {}/{}, speed {}", actor.state.energy, actor.full_energy, game.battle().speed_left());
    let notes: String =
        crate::render::text::battle::notes(game.view(), actor).iter().map(|note| format!(", {note}")).collect();
    let name = Names::of(game.view()).unit(actor.id);
    let taunt = game.taunter(actor.id).map(|foe| styled!["; it may aim only at ", foe]).unwrap_or_default();
    let head = styled!["Your turn: ", name, format!(" at {at}; "), health(actor, &actor.state), means, notes, taunt];
    let mut openings = game.openings(false);
    if openings.is_empty() {
        openings.extend(
            game.nearest(false)
                .into_iter()
                .take(1)
                .map(|line| styled![if game.foes().is_empty() { "" } else { "Nearest: " }, line]),
        );
    }
    [StyledLine::default(), head].into_iter().chain(openings.into_iter().map(|line| styled!["  ", line])).collect()
}
