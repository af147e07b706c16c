//! A list of commands to pick from, with the odds and the ledger of the one that is picked.

use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::widgets::{List, ListState, Paragraph};

use super::panes::{heading, line, wrap};
use crate::narration::{StyledLine, TextStyle, styled};
use crate::tui::Game;
use crate::tui::aiming::aimed_at;
use crate::{Command, Coord};

#[derive(Debug)]
pub(super) struct Menu {
    title: StyledLine,
    /// Each command, with its text.
    entries: Vec<(Command, String)>,
    /// What has been typed to narrow the list.
    filter: String,
    picked: usize,
}

impl Menu {
    pub(super) fn new(title: impl Into<StyledLine>, game: &Game, commands: &[Command]) -> Self {
        let entries = commands.iter().map(|&command| (command, game.command_text(command))).collect();
        Self { title: title.into(), entries, filter: String::new(), picked: 0 }
    }

    fn shown(&self) -> impl Iterator<Item = &(Command, String)> {
        let holds = |words: &str| self.filter.split(' ').all(|typed| words.to_lowercase().contains(typed));
        self.entries.iter().filter(move |(_, words)| holds(words))
    }

    pub(super) fn picked(&self) -> Option<Command> {
        self.shown().nth(self.picked).map(|(command, _)| *command)
    }

    /// Keeps only the picked command, aimed at another hex, if it is aimed at one.
    pub(super) fn aim(&mut self, game: &Game, at: Coord) {
        if let Some(aimed) = self.picked().and_then(|command| aimed_at(command, at)) {
            *self = Self::new("Aim", game, &[aimed]);
        }
    }

    pub(super) fn press(&mut self, key: KeyCode) {
        const PAGE: usize = 8;
        let count = self.shown().count().max(1);
        self.picked = match key {
            KeyCode::Down | KeyCode::Tab => (self.picked + 1) % count,
            KeyCode::Up | KeyCode::BackTab => (self.picked + count - 1) % count,
            KeyCode::PageDown => (self.picked + PAGE).min(count - 1),
            KeyCode::PageUp => self.picked.saturating_sub(PAGE),
            KeyCode::Char(letter) => {
                self.filter.extend(letter.to_lowercase());
                0
            }
            KeyCode::Backspace => {
                self.filter.pop();
                0
            }
            _ => self.picked,
        };
    }

    pub(super) fn draw(&self, frame: &mut Frame, area: Rect, game: &Game) {
        let widest = self.entries.iter().map(|(_, words)| words.chars().count()).max().unwrap_or(0);
        let width = (widest + 3).max(24).min(usize::from(area.width / 2)) as u16;
        frame.render_widget(ratatui::widgets::Clear, area);
        let [list, preview] =
            Layout::horizontal([Constraint::Length(width), Constraint::Fill(1)]).spacing(1).areas(area);
        let title =
            if self.filter.is_empty() { self.title.clone() } else { TextStyle::Strong.on(format!("{}_", self.filter)) };
        let count = self.shown().count();
        let list = heading(
            frame,
            list,
            styled![title, TextStyle::Faint.on(format!(" {}/{count}", count.min(self.picked + 1)))],
        );
        let entries = List::new(self.shown().map(|(_, words)| line(&words.into())));
        let entries = entries.highlight_symbol("> ").highlight_style(Style::new().reversed());
        frame.render_stateful_widget(entries, list, &mut ListState::default().with_selected(Some(self.picked)));

        let preview =
            heading(frame, preview, self.picked().map(|command| game.command_text(command).into()).unwrap_or_default());
        let lines = self.picked().map_or_else(|| vec!["Nothing matches.".into()], |command| game.preview(command));
        frame.render_widget(Paragraph::new(wrap(&lines, preview.width)), preview);
    }
}
