//! What the event loop needs of a screen.

use std::ops::ControlFlow;

use ratatui::Frame;
use ratatui::crossterm::event::KeyEvent;

/// Something that draws itself and takes keys.
pub(super) trait Screen {
    fn draw(&mut self, frame: &mut Frame);

    /// Takes a key. `Break` leaves the screen.
    fn press(&mut self, key: KeyEvent) -> ControlFlow<()>;

    /// Takes Ctrl-C.
    fn interrupt(&mut self) -> ControlFlow<()> {
        ControlFlow::Break(())
    }
}
