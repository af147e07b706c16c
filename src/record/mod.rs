//! Records and saves: a battle in one JSON file, which needs no other.
//!
//! A [`Record`] holds a battle's scenario, dice, commands and events. A save is the record of an unfinished battle,
//! with a snapshot to resume from. `hexfray replay` and `hexfray play` open the same files.
//!
//! ```
//! use hexfray::{Battle, BattleKey, Scenario, record::Record};
//!
//! let scenario = Scenario::load("scenarios/duel.ron")?;
//! let player = scenario.side("Fencer").ok_or("no such side")?;
//! let mut battle = Battle::new(&scenario, BattleKey { seed: 1, index: 0 });
//! battle.step();
//! let (events, mut file) = (battle.take_events(), Vec::new());
//! Record::new(&battle, events, &[player])?.write(&mut file)?;
//!
//! let save = Record::read(file.as_slice())?;
//! assert!(save.verify()?.is_none(), "the commands still give the recorded events");
//! assert_eq!(save.resume()?.run(), battle.run());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod file;
mod read;
mod validate;
mod verify;

pub use error::RecordError;
pub use file::Record;
pub use verify::{Difference, Replayed};
