//! One unsaved change, and the overrides that a list of them comes to.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::refusal::Refusal;
use crate::Coord;
use crate::document::{Node, Value};
use crate::scenario::value_at;
use crate::study::axis::path_key;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct ChangeId(pub u64);

/// The steps of a path.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Keys(pub Vec<String>);

impl Keys {
    pub(super) fn steps(&self) -> Vec<&str> {
        self.0.iter().map(String::as_str).collect()
    }

    pub(super) fn and(&self, more: &[&str]) -> Self {
        Self(self.0.iter().cloned().chain(more.iter().map(|&key| key.to_owned())).collect())
    }

    /// The value here, written or not.
    pub(super) fn value_in(&self, tree: &Node) -> Option<Node> {
        value_at(tree, &self.steps())
    }
}

/// As `--set` takes it.
impl fmt::Display for Keys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(|key| path_key(key)).collect::<Vec<_>>().join("."))
    }
}

/// A value for a path.
#[derive(Clone, Debug, derive_more::Display)]
#[display("{keys}={value}")]
pub(super) struct Setting {
    pub keys: Keys,
    pub value: String,
}

#[derive(Clone, Debug)]
pub(super) struct Change {
    pub id: ChangeId,
    /// Where the value or the map is.
    pub keys: Keys,
    pub kind: ChangeKind,
}

#[derive(Clone, Debug)]
pub(super) enum ChangeKind {
    /// As the user typed it.
    Value(String),
    /// One stroke of the brush.
    Terrain { name: String, glyph: char, hexes: Vec<Coord> },
}

impl Change {
    /// What a tree has where this change applies. If an editor alters that, the change no longer means the same.
    pub(super) fn basis(&self, tree: &Node) -> Vec<String> {
        let steps = self.keys.steps();
        match &self.kind {
            ChangeKind::Value(_) => {
                // An index in a list names another entry once the list has been rearranged.
                let entries = (1..steps.len()).filter(|&depth| steps[depth - 1].parse::<usize>().is_ok());
                let marks = entries
                    .flat_map(|depth| ["name", "species", "object"].map(|key| [&steps[..depth], &[key]].concat()));
                marks.chain([steps.clone()]).map(|keys| written(value_at(tree, &keys).as_ref())).collect()
            }
            ChangeKind::Terrain { hexes, .. } => {
                let rows = Rows::at(&self.keys, tree).ok();
                hexes.iter().map(|&hex| rows.as_ref().and_then(|rows| rows.glyph(hex)).into_iter().collect()).collect()
            }
        }
    }
}

/// A value as RON.
pub(super) fn written(value: Option<&Node>) -> String {
    value.map_or_else(|| "none".to_owned(), Node::to_string)
}

/// The overrides that make these changes to the saved tree.
pub(super) fn settings(changes: &[Change], saved: &Node) -> Result<Vec<Setting>, Refusal> {
    let (mut settings, mut maps) = (Vec::new(), BTreeMap::new());
    for Change { keys, kind, .. } in changes {
        match kind {
            ChangeKind::Value(value) => {
                settings.push(Setting { keys: keys.clone(), value: value.clone() });
                settings.extend(zone_given_up(keys, saved));
            }
            ChangeKind::Terrain { glyph, hexes, .. } => {
                let mut rows = maps.remove(keys).map_or_else(|| Rows::at(keys, saved), Ok)?;
                hexes.iter().for_each(|&hex| rows.paint(hex, *glyph));
                maps.insert(keys, rows);
            }
        }
    }
    for (keys, painted) in maps {
        settings.extend(painted.settings(keys, &Rows::at(keys, saved)?, saved));
    }
    Ok(settings)
}

/// A unit that is given a hex can no longer have a zone of its own.
fn zone_given_up(keys: &Keys, saved: &Node) -> Option<Setting> {
    let [.., "units", _, "at"] = keys.steps()[..] else { return None };
    let keys = Keys(keys.0[..keys.0.len() - 1].to_vec()).and(&["zone"]);
    keys.value_in(saved).map(|_| Setting { keys, value: "none".to_owned() })
}

/// A map's rows as they are written, spaces and all.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Rows {
    rows: Vec<String>,
    /// False for a `Rect`, which must be written out to be painted.
    are_written: bool,
}

impl Rows {
    /// The map at `keys`.
    pub(super) fn at(keys: &Keys, tree: &Node) -> Result<Self, Refusal> {
        let from_tiled = || Refusal("this map is drawn in Tiled; paint it there, and this page will follow".to_owned());
        let map = keys.value_in(tree).ok_or_else(from_tiled)?;
        if let Some(Node { value: Value::List(rows), .. }) = map.at(&["0"]) {
            let rows = rows.iter().map(|row| row.as_text().unwrap_or_default().to_owned()).collect();
            return Ok(Self { rows, are_written: true });
        }
        let length = |key| if let Value::Number(length) = map.get(key)?.value { Some(length as usize) } else { None };
        let (width, height) = length("width").zip(length("height")).ok_or_else(from_tiled)?;
        // A rectangle is of the first terrain.
        let terrains = Keys(keys.0[..keys.0.len() - 1].to_vec()).and(&["terrain"]).value_in(tree);
        let glyph = terrains.iter().flat_map(Node::entries).find_map(|entry| entry.node.get("glyph")?.as_text());
        let row = vec![glyph.unwrap_or("."); width].join(" ");
        let rows = (0..height).map(|number| format!("{}{row}", " ".repeat(number % 2))).collect();
        Ok(Self { rows, are_written: false })
    }

    fn find(&self, hex: Coord) -> Option<(usize, char)> {
        let row = self.rows.get(usize::from(hex.row))?;
        row.char_indices().filter(|(_, glyph)| !glyph.is_whitespace()).nth(hex.column.into())
    }

    pub(super) fn glyph(&self, hex: Coord) -> Option<char> {
        self.find(hex).map(|(_, glyph)| glyph)
    }

    fn paint(&mut self, hex: Coord, glyph: char) {
        if let Some((place, old)) = self.find(hex) {
            self.rows[usize::from(hex.row)].replace_range(place..place + old.len_utf8(), &glyph.to_string());
        }
    }

    /// The overrides that turn `before` into these rows.
    fn settings(&self, keys: &Keys, before: &Self, tree: &Node) -> Vec<Setting> {
        let span = &tree.span;
        if !self.are_written && self != before {
            let rows = span.call("Rows", [span.list(self.rows.iter().map(|row| span.quoted(row)))]);
            return vec![Setting { keys: keys.clone(), value: rows.to_string() }];
        }
        let changed = self.rows.iter().enumerate().filter(|(number, row)| **row != before.rows[*number]);
        changed
            .map(|(number, row)| Setting {
                keys: keys.and(&["0", &number.to_string()]),
                value: span.quoted(row).to_string(),
            })
            .collect()
    }
}
