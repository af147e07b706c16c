//! A page of text over the screen, such as the help or the roster.

use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout};
use ratatui::widgets::{Clear, Paragraph};

use super::panes::{heading, keys, line, wrap};
use crate::Scene;
use crate::narration::{StyledLine, TextStyle};
use crate::render::text::battle::{BOXES, MapView, Tags, objectives, roster};

#[derive(Debug)]
pub(super) struct Overlay {
    title: String,
    lines: Vec<StyledLine>,
    top: usize,
    page: usize,
}

impl Overlay {
    pub(super) fn new(title: &str, lines: Vec<StyledLine>) -> Self {
        Self { title: title.to_owned(), lines, top: 0, page: 1 }
    }

    /// Opens scrolled to the last line.
    pub(super) fn log(lines: &[StyledLine]) -> Self {
        Self { top: usize::MAX, ..Self::new("Log", lines.to_vec()) }
    }

    /// The roster, the objectives and the legend.
    pub(super) fn overview(scene: &Scene, tags: &Tags) -> Self {
        let legend = StyledLine::flow(MapView::new(scene, tags).legend(), "   ", 76);
        let parts = [roster(scene, tags), objectives(scene), legend, vec![TextStyle::Faint.on(BOXES)]];
        let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        Self::new("Units, objectives and legend", parts.join(&StyledLine::default()))
    }

    /// Takes a key, and tells whether the overlay stays open.
    pub(super) fn press(&mut self, key: KeyCode) -> bool {
        self.top = match key {
            KeyCode::Up => self.top.saturating_sub(1),
            KeyCode::Down => self.top.saturating_add(1),
            KeyCode::PageUp => self.top.saturating_sub(self.page),
            KeyCode::PageDown | KeyCode::Char(' ') => self.top.saturating_add(self.page),
            KeyCode::Home => 0,
            KeyCode::End => usize::MAX,
            _ => return false,
        };
        true
    }

    pub(super) fn draw(&mut self, frame: &mut Frame) {
        let [page, foot] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(frame.area());
        frame.render_widget(Clear, foot);
        let inner = heading(frame, page, TextStyle::Strong.on(&self.title));
        let (lines, height) = (wrap(&self.lines, inner.width), usize::from(inner.height));
        let last = lines.len().saturating_sub(height);
        (self.top, self.page) = (self.top.min(last), height.saturating_sub(1));
        let scrolling = [("↑↓ PgUp PgDn", if self.top < last { "more" } else { "scroll" }), ("Esc", "close")];
        frame.render_widget(line(&keys(&scrolling[usize::from(last == 0)..])), foot);
        frame.render_widget(Paragraph::new(lines.into_iter().skip(self.top).take(height).collect::<Vec<_>>()), inner);
    }
}
