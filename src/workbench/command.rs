//! What the page may ask for. No command names a file.

use serde::Deserialize;

use super::ask::Ask;
use super::bulletin::Topic;
use super::change::ChangeId;
use super::watch::Watch;

#[derive(Debug, Deserialize)]
#[serde(tag = "command", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Command {
    /// As `--set` does.
    Set {
        path: String,
        value: String,
    },
    /// Each hex is a column and a row.
    Paint {
        glyph: char,
        hexes: Vec<[u16; 2]>,
    },
    Undo {
        change: ChangeId,
    },
    UndoAll,
    /// Makes a change that was set aside again.
    Restore {
        change: ChangeId,
    },
    /// Forgets a change that was set aside.
    Dismiss {
        change: ChangeId,
    },
    /// Chooses the set-up that the map and the tables show.
    Show {
        setup: usize,
    },
    Save,
    /// Goes on with a batch that has paused.
    FightOn,
    Ask {
        ask: Ask,
    },
    Watch {
        watch: Watch,
    },
    Report,
    Stop {
        topic: Topic,
    },
}
