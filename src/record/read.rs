//! Reads a record, and refuses one that is cut off, damaged or too new.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;

use super::{FORMAT, KIND, Record};
use crate::battle::{EndReason, UnitState};
use crate::document::Source;
use crate::{Coord, Event, Faults, Scene, Verdict};

const MAX_BYTES: u64 = 1 << 30;

/// Each message follows the file's name.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error("cannot be read: {0}")]
    Io(#[from] io::Error),
    #[error("is not a record; `hexfray run FILE --record OUT` makes one")]
    NotRecord,
    #[error("is larger than the limit of {} MB for a record", MAX_BYTES >> 20)]
    TooLarge,
    #[error("is not UTF-8: it is cut off, or was saved in a legacy encoding such as Windows-1252")]
    Encoding,
    #[error("is cut off; copy it again, or record the battle anew")]
    CutOff,
    #[error("has record format {0}, and this hexfray reads up to {FORMAT}; install a newer hexfray")]
    Newer(u64),
    #[error("is damaged: {0}")]
    Damaged(String),
    #[error("holds a scenario that does not load; `hexfray replay` can still show it\n{0}")]
    Scenario(Faults),
    #[error("is the record of a finished battle; `hexfray replay` shows it")]
    Finished,
}

/// What every format has.
#[derive(Debug, Deserialize)]
struct Label {
    kind: Option<String>,
    format: Option<u64>,
}

/// The file, if it begins as a JSON object does. No RON scenario does.
fn open_json(path: &Path) -> io::Result<Option<BufReader<File>>> {
    let mut file = BufReader::new(File::open(path)?);
    // What is left out here is a byte-order mark, spacing, and the zeros of UTF-16.
    let mut signs = file.fill_buf()?.iter().filter(|byte| byte.is_ascii_graphic());
    let is_json = signs.next() == Some(&b'{') && signs.next().is_none_or(|&sign| sign == b'"');
    Ok(is_json.then_some(file))
}

fn read_json(path: &Path) -> Result<Arc<Source>, Unreadable> {
    let file = open_json(path)?.ok_or(Unreadable::NotRecord)?;
    if file.get_ref().metadata()?.len() > MAX_BYTES {
        return Err(Unreadable::TooLarge);
    }
    let mut bytes = Vec::new();
    file.take(MAX_BYTES).read_to_end(&mut bytes)?;
    Source::decode(String::new(), &bytes).map_err(|_| Unreadable::Encoding)
}

impl Record {
    /// Whether a file is to be read as a record, and not as a scenario.
    pub(crate) fn is_meant(path: &Path) -> bool {
        path.is_file() && open_json(path).is_ok_and(|json| json.is_some())
    }

    /// Whether a file says that it is a record, sound or not. Other JSON is somebody's work.
    pub(crate) fn is_labelled(path: &Path) -> bool {
        path.is_file() && read_json(path).is_ok_and(|json| json.text.contains(&format!("\"{KIND}\"")))
    }

    pub(crate) fn load(path: &Path) -> Result<Self, Unreadable> {
        let json = read_json(path)?;
        let label: Label = serde_json::from_str(&json.text).map_err(|error| {
            if error.is_eof() { Unreadable::CutOff } else { Unreadable::Damaged(error.to_string()) }
        })?;
        match label.format {
            _ if label.kind.as_deref() != Some(KIND) => return Err(Unreadable::NotRecord),
            Some(format) if format > FORMAT.into() => return Err(Unreadable::Newer(format)),
            Some(0) | None => return Err(Unreadable::Damaged("it names no format".to_owned())),
            Some(_) => {}
        }
        let record: Self = serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(&json.text))
            .map_err(|error| Unreadable::Damaged(error.to_string()))?;
        record.check().map_err(Unreadable::Damaged)?;
        Ok(record)
    }

    fn check(&self) -> Result<(), String> {
        let Some((Event::Began { scene }, rest)) = self.events.split_first() else {
            return Err("events[0] is not the beginning of a battle".to_owned());
        };
        let bounds = Bounds { scene, widths: scene.map.rows.iter().map(|row| row.chars().count()).collect() };
        if !bounds.hold_scene() {
            return Err("events[0] names a unit, a side or a hex that the battle does not have".to_owned());
        }
        if let Some(place) = rest.iter().position(|event| !bounds.hold(event)) {
            return Err(format!("events[{}] names a unit, a side or a hex that the battle does not have", place + 1));
        }
        match &self.save {
            None if !rest.iter().any(|event| matches!(event, Event::Ended { .. })) => {
                Err("its events stop before the battle ends, and it holds no save".to_owned())
            }
            Some(save) if save.sides.is_empty() || save.sides.iter().any(|side| side.index() >= scene.sides.len()) => {
                Err("save.sides must name sides of the battle".to_owned())
            }
            _ => Ok(()),
        }
    }
}

/// What a record's events may refer to.
struct Bounds<'a> {
    scene: &'a Scene,
    /// By row.
    widths: Vec<usize>,
}

impl Bounds<'_> {
    fn hold_hexes(&self, hexes: &[Coord]) -> bool {
        hexes.iter().all(|at| self.widths.get(usize::from(at.row)).is_some_and(|&width| width > at.column.into()))
    }

    fn hold_state(&self, state: &UnitState) -> bool {
        let others = state.parry.map(|(foe, _)| foe).into_iter().chain(state.grappling);
        self.hold_hexes(&state.hexes) && others.into_iter().all(|unit| self.scene.unit(unit).is_some())
    }

    fn hold_scene(&self) -> bool {
        let scene = self.scene;
        let has_units = scene.units.iter().enumerate().all(|(place, card)| {
            card.id.index() == place
                && card.side.is_none_or(|side| side.index() < scene.sides.len())
                && self.hold_state(&card.state)
        });
        (has_units && !scene.units.is_empty())
            && scene.sides.iter().all(|side| usize::from(side.alliance) < scene.alliances.len())
            && scene.map.zones.iter().all(|zone| self.hold_hexes(&zone.hexes))
    }

    fn hold(&self, event: &Event) -> bool {
        let is_unit = |unit| self.scene.unit(unit).is_some();
        let is_side = |side: crate::SideId| side.index() < self.scene.sides.len();
        let holds_the_rest = match event {
            Event::Began { .. } => false,
            Event::RoundBegan { order, .. } => order.iter().copied().all(is_unit),
            Event::Moved { from, path, .. } => self.hold_hexes(&[*from]) && self.hold_hexes(path),
            Event::Blasted { at, .. } => self.hold_hexes(&[*at]),
            Event::Clouded { clouds, .. } => clouds.iter().all(|cloud| self.hold_hexes(&cloud.hexes)),
            Event::Updated { state, .. } => self.hold_state(state),
            Event::Judged { progress } => progress.iter().all(|progress| is_side(progress.side)),
            Event::Ended { outcome } => match (outcome.verdict, outcome.reason) {
                (Verdict::Won(alliance), _) if usize::from(alliance) >= self.scene.alliances.len() => false,
                (_, EndReason::Objective(side)) => is_side(side),
                _ => true,
            },
            _ => true,
        };
        holds_the_rest && event.units().all(is_unit)
    }
}
