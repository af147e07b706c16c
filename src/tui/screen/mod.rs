//! The full screen. A [`Screen`] only draws and takes keys, so it is tested without a terminal.

mod draw_game;
mod interface;
mod keyboard;
mod menu;
mod overlay;
mod panes;
mod playing;
#[cfg(test)]
mod tests;
mod watching;

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;

use ratatui::crossterm::event::{Event, KeyEventKind};
use ratatui::widgets::{Paragraph, Wrap};
use ratatui::{DefaultTerminal, Frame};

use super::Session;
use crate::record::Record;
use crate::render::text::battle::Detail;
use interface::Screen;
use keyboard::Keyboard;

use crate::narration::StyledLine;

/// The fewest columns and rows in which anything can be drawn.
const MIN_SIZE: (u16, u16) = (40, 16);

/// Whether both input and output are a terminal that can move its cursor.
pub(crate) fn has_screen() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Gives a line to print once the screen is gone, if there is one.
pub(crate) fn play_on_screen(session: &mut Session) -> io::Result<Option<StyledLine>> {
    session.game.is_interrupted = keyboard::is_interrupted;
    let mut playing = playing::Playing::new(session);
    show(&mut playing)?;
    Ok(playing.farewell)
}

pub(crate) fn watch_on_screen(record: &Record, detail: Detail) -> io::Result<()> {
    show(&mut watching::Watching::new(record, detail))
}

/// Puts the terminal back however the screen is left. Ratatui's hook does so before a panic's message.
/// Ratatui's own clean-up is left out, since it panics if the terminal has been closed.
struct TerminalGuard(ManuallyDrop<DefaultTerminal>);

impl Drop for TerminalGuard {
    fn drop(&mut self) {
        // If the terminal is gone, there is nothing to put back.
        let _ = (ratatui::try_restore(), self.0.show_cursor());
    }
}

fn show(screen: &mut impl Screen) -> io::Result<()> {
    let keyboard = Keyboard::new()?;
    let mut terminal =
        TerminalGuard(ManuallyDrop::new(ratatui::try_init().inspect_err(|_| drop(ratatui::try_restore()))?));
    loop {
        terminal.0.draw(|frame| draw(screen, frame))?;
        let Some(event) = keyboard.next()? else { return Ok(()) };
        if let Event::Key(key) = event
            && key.kind != KeyEventKind::Release
        {
            let flow = if keyboard::is_ctrl_c(&event) { screen.interrupt() } else { screen.press(key) };
            if flow.is_break() {
                return Ok(());
            }
        }
    }
}

fn draw(screen: &mut impl Screen, frame: &mut Frame) {
    let (area, (columns, rows)) = (frame.area(), MIN_SIZE);
    if area.width >= columns && area.height >= rows {
        return screen.draw(frame);
    }
    let plea = format!("Make the window at least {columns} by {rows}, or leave with Ctrl-C twice and use --plain.");
    frame.render_widget(Paragraph::new(plea).wrap(Wrap { trim: true }), area);
}
