//! What each key does in a game. `draw_game` draws the game.

use std::ops::ControlFlow::{self, Break, Continue};

use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::interface::Screen;
use super::menu::Menu;
use super::overlay::Overlay;
use super::panes::{LogPane, MapPane};
use crate::battle::Mark;
use crate::narration::{StyledLine, TextStyle, place, styled};
use crate::render::text::battle::MapView;
use crate::rules::{ActionKind, Module};
use crate::scenario::CompiledScenario;
use crate::tui::advice::mark_of;
use crate::tui::aiming::aimed_at;
use crate::tui::help::{columns, entries, help};
use crate::tui::request::Request;
use crate::tui::{Game, Session};
use crate::{Command, Coord};

const KEYS: [(&str, &str); 16] = [
    ("arrows", "move the cursor; with Shift, five hexes"),
    ("Tab", "to the next enemy, nearest first; c returns to the acting unit"),
    ("Enter", "go to that hex, or list what can be done there, with the odds"),
    ("m", "go to that hex, or as near to it as the unit can"),
    ("a", "list every other action: stances, tactics, abilities, items..."),
    ("d  o", "defend; dodge"),
    ("r  e", "rest; end the turn"),
    (":", "type any of the commands below"),
    ("h", "a hint from the AI"),
    ("p  A", "the AI plays this turn; the AI finishes the battle"),
    ("u", "undo"),
    ("v  i", "the roster, objectives and legend; all about what is at the cursor"),
    ("l  PgUp PgDn", "the whole log; scroll it"),
    ("s  q", "save; quit"),
    ("-.-", "on the map: a hex that the unit can reach"),
    ("red, underlined", "on the map: what it can attack in this turn"),
];

/// The keys and the signs, without those that the scenario has no use for.
fn key_help(compiled: &CompiledScenario) -> Vec<StyledLine> {
    let rules = &compiled.rules;
    let optional = [
        (rules.modules.has(Module::Overwatch), ("w", "go on overwatch")),
        (rules.modules.has(Module::Delay), ("z", "delay: put this turn off to the end of the round")),
        (compiled.reaction_radius > 0, ("?.?", "on the map: the way there draws a strike, a shot or a trigger")),
        (rules.modules.has(Module::ZoneOfControl), (".o", "on the map: a zone of control, which ends a move")),
        (!compiled.defs.delayed.is_empty(), ("!. !", "on the map: marked for a blow to come")),
    ];
    let keys = KEYS.into_iter().filter(|(keys, _)| *keys != "d  o" || rules.allows(ActionKind::Stances));
    columns(
        &keys.chain(optional.into_iter().filter_map(|(is_used, entry)| is_used.then_some(entry))).collect::<Vec<_>>(),
    )
}

/// The columns and the rows that an arrow key goes by.
fn arrow(key: KeyCode) -> Option<(i16, i16)> {
    match key {
        KeyCode::Left => Some((-1, 0)),
        KeyCode::Right => Some((1, 0)),
        KeyCode::Up => Some((0, -1)),
        KeyCode::Down => Some((0, 1)),
        _ => None,
    }
}

/// Which part of the screen takes the keys.
#[derive(Debug)]
pub(super) enum Mode {
    Map,
    Menu(Menu),
    Typing(String),
    Overlay(Overlay),
    Leaving,
    /// Asked during a hand-over, so the screen stays blank.
    LeavingUnseen,
    /// Nothing is shown while the keyboard changes hands.
    Curtain,
}

#[derive(Debug)]
pub(super) struct Playing<'a> {
    pub session: &'a mut Session,
    pub mode: Mode,
    pub cursor: Coord,
    /// A message that is shown in place of the key help, until the next key.
    pub notice: Option<StyledLine>,
    pub map: MapPane,
    pub log: LogPane,
    /// The number of log entries before the last command.
    pub old_entries: usize,
    pub farewell: Option<StyledLine>,
}

impl Screen for Playing<'_> {
    fn draw(&mut self, frame: &mut Frame) {
        self.show(frame);
    }

    fn press(&mut self, key: KeyEvent) -> ControlFlow<()> {
        self.notice = None;
        match (std::mem::replace(&mut self.mode, Mode::Map), key.code) {
            (Mode::Map, _) => return self.press_on_map(key),
            (Mode::Curtain, KeyCode::Enter) => {
                self.session.game.hand_over();
                self.old_entries = self.game().log().len();
                self.centre();
            }
            (Mode::Curtain, _) => self.mode = Mode::Curtain,
            (Mode::Leaving | Mode::LeavingUnseen, KeyCode::Char('y' | 'q')) => return Break(()),
            (mode @ (Mode::Leaving | Mode::LeavingUnseen), KeyCode::Char('s')) => match self.session.save(None) {
                Ok(saved) => {
                    self.farewell = Some(saved);
                    return Break(());
                }
                Err(failure) if matches!(mode, Mode::LeavingUnseen) => (self.mode, self.notice) = (mode, Some(failure)),
                Err(failure) => self.tell(vec![failure]),
            },
            (Mode::LeavingUnseen, _) => self.mode = Mode::Curtain,
            (Mode::Leaving, _) | (_, KeyCode::Esc) => {}
            (Mode::Overlay(mut overlay), key) => {
                if overlay.press(key) {
                    self.mode = Mode::Overlay(overlay);
                }
            }
            (Mode::Menu(menu), KeyCode::Enter) => {
                return menu.picked().map_or(Continue(()), |command| self.ask(Request::Do(command)));
            }
            (Mode::Menu(mut menu), code) => {
                let shifted = arrow(code).filter(|_| key.modifiers.contains(KeyModifiers::SHIFT));
                if !shifted.is_some_and(|way| self.move_aim(&mut menu, way)) {
                    menu.press(code);
                }
                self.mode = Mode::Menu(menu);
            }
            (Mode::Typing(line), KeyCode::Enter) => return self.enter(&line),
            (Mode::Typing(mut line), key) => {
                match key {
                    KeyCode::Char(letter) => line.push(letter),
                    KeyCode::Backspace => drop(line.pop()),
                    _ => {}
                }
                self.mode = Mode::Typing(line);
            }
        }
        Continue(())
    }

    fn interrupt(&mut self) -> ControlFlow<()> {
        self.notice = None;
        match self.mode {
            Mode::Leaving | Mode::LeavingUnseen => return Break(()),
            Mode::Curtain if self.session.is_unsaved => self.mode = Mode::LeavingUnseen,
            _ => return self.ask(Request::Quit),
        }
        Continue(())
    }
}

impl<'a> Playing<'a> {
    pub(super) fn new(session: &'a mut Session) -> Self {
        let (map, log, cursor) = (MapPane::default(), LogPane::default(), Coord::default());
        let mut playing =
            Self { session, mode: Mode::Map, cursor, notice: None, map, log, old_entries: 0, farewell: None };
        playing.old_entries = playing.game().log().len();
        playing.centre();
        playing
    }

    pub(super) fn game(&self) -> &Game {
        &self.session.game
    }

    fn press_on_map(&mut self, key: KeyEvent) -> ControlFlow<()> {
        let stride = if key.modifiers.contains(KeyModifiers::SHIFT) { 5 } else { 1 };
        if let Some((columns, rows)) = arrow(key.code) {
            self.step(columns * stride, rows * stride);
        }
        match key.code {
            KeyCode::PageUp => self.log.page_up(),
            KeyCode::PageDown => self.log.page_down(),
            KeyCode::Tab => self.cycle(true),
            KeyCode::BackTab => self.cycle(false),
            KeyCode::Char('c') => self.centre(),
            KeyCode::Char(':' | '/') => self.mode = Mode::Typing(String::new()),
            KeyCode::Char('s') => self.mode = Mode::Typing(format!("save {}", self.session.file.display())),
            KeyCode::Char('?') | KeyCode::F(1) => return self.enter("help"),
            KeyCode::Char('v') => return self.ask(Request::Units),
            KeyCode::Char('l') => return self.ask(Request::Log),
            KeyCode::Char('i') => return self.ask(Request::Look(Some(Mark::Hex(self.cursor)))),
            KeyCode::Char('u') => return self.ask(Request::Undo),
            KeyCode::Char('q') => return self.ask(Request::Quit),
            KeyCode::Enter if self.game().awaited().is_some() => self.mode = Mode::Curtain,
            _ if self.game().actor().is_none() => {}
            KeyCode::Enter | KeyCode::Char(' ') => return self.pick_at_cursor(),
            KeyCode::Char('m') => return self.go_toward_cursor(),
            KeyCode::Char('a') => self.list_actions(),
            KeyCode::Char('d') => return self.ask(Request::Do(Command::Defend)),
            KeyCode::Char('o') => return self.ask(Request::Do(Command::Dodge)),
            KeyCode::Char('r') => return self.ask(Request::Do(Command::Rest)),
            KeyCode::Char('e') => return self.ask(Request::Do(Command::EndTurn)),
            KeyCode::Char('w') => return self.ask(Request::Do(Command::Overwatch)),
            KeyCode::Char('z') => return self.ask(Request::Do(Command::Delay)),
            KeyCode::Char('h') => return self.ask(Request::Hint),
            KeyCode::Char('p') => return self.ask(Request::Delegate),
            KeyCode::Char('A') => return self.ask(Request::Auto),
            _ => {}
        }
        Continue(())
    }

    fn step(&mut self, columns: i16, rows: i16) {
        let rows_of_map = &self.game().view().map.rows;
        let last = |count: usize| count.saturating_sub(1) as u16;
        let row = self.cursor.row.saturating_add_signed(rows).min(last(rows_of_map.len()));
        let width = rows_of_map.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        self.cursor = Coord::new(self.cursor.column.saturating_add_signed(columns).min(last(width)), row);
    }

    /// Moves the aim of a menu's command by a hex, and the cursor with it. False if it is not aimed at a hex.
    fn move_aim(&mut self, menu: &mut Menu, (columns, rows): (i16, i16)) -> bool {
        let Some(command) = menu.picked().filter(|&command| aimed_at(command, self.cursor).is_some()) else {
            return false;
        };
        self.point_at(command);
        self.step(columns, rows);
        menu.aim(self.game(), self.cursor);
        true
    }

    /// Makes a move at once, unless it would draw a reaction.
    fn go(&mut self, command: Command) -> ControlFlow<()> {
        if self.game().warnings(command).is_empty() {
            return self.ask(Request::Do(command));
        }
        self.confirm(command);
        Continue(())
    }

    fn confirm(&mut self, command: Command) {
        self.point_at(command);
        self.mode = Mode::Menu(Menu::new("Confirm", self.game(), &[command]));
    }

    fn centre(&mut self) {
        self.cursor = self.game().actor().and_then(|actor| actor.state.hexes.first().copied()).unwrap_or(self.cursor);
    }

    fn cycle(&mut self, is_forward: bool) {
        let foes = self.game().foes();
        let next = match foes.iter().position(|(_, foe)| foe.state.hexes.contains(&self.cursor)) {
            Some(place) => (place + if is_forward { 1 } else { foes.len() - 1 }) % foes.len(),
            None => 0,
        };
        match foes.get(next).and_then(|(_, foe)| foe.state.hexes.first().copied()) {
            Some(at) => self.cursor = at,
            None => self.notice = Some("No enemy is in view.".into()),
        }
    }

    /// The commands aimed at the cursor's hex or at anything on it: a move first, and then the plain attack.
    fn commands_at_cursor(&self) -> Vec<Command> {
        let game = self.game();
        let is_here = |command: &Command| match mark_of(*command) {
            Some(Mark::Hex(at)) => at == self.cursor,
            Some(Mark::Unit(unit)) => {
                game.view().unit(unit).is_some_and(|card| card.state.hexes.contains(&self.cursor))
            }
            None => false,
        };
        let mut commands: Vec<_> = game.legal().iter().copied().filter(is_here).collect();
        commands.sort_by_key(|command| match command {
            Command::Move(_) => 0,
            Command::Operate(_) => 1,
            Command::Attack(..) | Command::Advance(_) => 2,
            Command::Parry(..) => 4,
            _ => 3,
        });
        commands
    }

    fn pick_at_cursor(&mut self) -> ControlFlow<()> {
        let game = self.game();
        let there = MapView::new(game.view(), game.tags()).body(self.cursor);
        match self.commands_at_cursor()[..] {
            _ if there.is_some_and(|card| Some(card.id) == game.view().acting) => self.list_actions(),
            [] => {
                let refusal = game.battle().check(Command::Move(self.cursor)).err();
                self.notice = refusal.map(|why| format!("Not there: {why}; m goes toward it.").into());
            }
            [only @ Command::Move(_)] => return self.go(only),
            ref commands => {
                let title = there.map_or_else(|| place(self.cursor), |card| card.name.clone());
                self.mode = Mode::Menu(Menu::new(title, game, commands));
            }
        }
        Continue(())
    }

    fn go_toward_cursor(&mut self) -> ControlFlow<()> {
        let here = self.game().actor().and_then(|actor| actor.state.hexes.first().copied()).unwrap_or(self.cursor);
        let hexes = self.game().legal().iter().filter_map(|command| match *command {
            Command::Move(at) if at.distance_to(self.cursor) < here.distance_to(self.cursor) => Some(at),
            _ => None,
        });
        let nearest = hexes.min_by_key(|at| (at.distance_to(self.cursor), at.distance_to(here)));
        self.go(Command::Move(nearest.unwrap_or(self.cursor)))
    }

    /// Commands aimed at a hex are listed only for the cursor's hex, since there may be hundreds. A line, a cone or a
    /// leap that cannot be aimed there is listed for the nearest hex that it can.
    fn list_actions(&mut self) {
        let game = self.game();
        let is_listed = |command: &Command| match (command, mark_of(*command)) {
            (Command::Move(_), _) => false,
            (_, Some(Mark::Hex(at))) => at == self.cursor,
            (Command::Cast(..) | Command::Use(..) | Command::Operate(_) | Command::Several(_), _) | (_, None) => true,
            _ => false,
        };
        let mut commands: Vec<_> = game.legal().iter().copied().filter(is_listed).collect();
        let mut pointed: Vec<_> = game.legal().iter().copied().filter(|&command| game.needs_aiming(command)).collect();
        pointed.sort_by_key(
            |&command| if let Some(Mark::Hex(at)) = mark_of(command) { at.distance_to(self.cursor) } else { 0 },
        );
        for command in pointed {
            let power = aimed_at(command, self.cursor);
            if power.is_some() && commands.iter().all(|&listed| aimed_at(listed, self.cursor) != power) {
                commands.push(command);
            }
        }
        commands.sort_by_key(|command| matches!(command, Command::Tactic(_)));
        self.mode = Mode::Menu(Menu::new("Actions", game, &commands));
    }

    fn enter(&mut self, line: &str) -> ControlFlow<()> {
        let game = self.game();
        let has_preview = |command| !game.odds(command, false).is_empty() || game.needs_aiming(command);
        match Request::parse_insisted(game, line) {
            _ if line.trim().is_empty() => {}
            Ok((Request::Do(command), false)) if has_preview(command) => self.confirm(command),
            Ok((Request::Do(command), false)) => return self.go(command),
            Ok((request, _)) => return self.ask(request),
            Err(puzzle) => self.tell(vec![styled![TextStyle::Harm.on("Not understood"), ": ", puzzle]]),
        }
        Continue(())
    }

    fn point_at(&mut self, command: Command) {
        let at = mark_of(command).and_then(|mark| match mark {
            Mark::Hex(at) => Some(at),
            Mark::Unit(unit) => self.game().view().unit(unit)?.state.hexes.first().copied(),
        });
        self.cursor = at.unwrap_or(self.cursor);
    }

    fn ask(&mut self, request: Request) -> ControlFlow<()> {
        let game = self.game();
        match request {
            Request::Quit if self.session.is_unsaved && !game.is_over() => self.mode = Mode::Leaving,
            Request::Quit => return Break(()),
            Request::Help { .. } => {
                let typed = vec![StyledLine::default(), TextStyle::Strong.on("After a colon")];
                let lines = [key_help(game.compiled()), typed, help(entries(game.compiled(), true))].concat();
                self.mode = Mode::Overlay(Overlay::new("Keys", lines));
            }
            Request::Units | Request::Goals | Request::Map(None) | Request::Maps(_) => {
                self.mode = Mode::Overlay(Overlay::overview(game.view(), game.tags()));
            }
            Request::Map(Some(at)) => {
                self.cursor = at;
                self.step(0, 0);
            }
            Request::Log => self.mode = Mode::Overlay(Overlay::log(game.log())),
            Request::Hint if game.actor().is_some() => {
                let plan = self.session.game.plan();
                plan.iter().rev().for_each(|&command| self.point_at(command));
                self.notice = Some(styled![StyledLine::join(self.game().hint(&plan), "; "), ". Press p to let it."]);
            }
            request => {
                let is_play = matches!(request, Request::Do(_) | Request::Delegate | Request::Auto);
                let (is_undo, logged) = (request == Request::Undo, game.log().len());
                let answer = self.session.answer(request);
                if is_undo || is_play && answer.is_empty() {
                    self.old_entries = logged;
                    self.log.follow();
                    self.centre();
                }
                self.tell(answer);
            }
        }
        Continue(())
    }

    fn tell(&mut self, mut lines: Vec<StyledLine>) {
        const MAX_NOTICE_WIDTH: usize = 150;
        match &lines[..] {
            [] => {}
            [only] if only.width() <= MAX_NOTICE_WIDTH => self.notice = lines.pop(),
            _ => self.mode = Mode::Overlay(Overlay::new("", lines)),
        }
    }
}
