//! The pictures of objects.

use crate::battle::UnitState;

/// A picture of a hex's size, about the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Icon {
    pub fill: &'static str,
    /// The `d` of its filled shape.
    pub body: &'static str,
    /// The `d` of the lines on it. A plain tile has none, and shows the object's tag.
    pub lines: &'static str,
}

const WOOD: &str = "#c08a4b";
const SHUT: &str = "M-8 10v-13a8 8 0 0 1 16 0v13z";
const DOOR: Icon = Icon { fill: WOOD, body: SHUT, lines: "M-3-10v20M2-10v20M5 1v1" };
const LOCKED_DOOR: Icon = Icon { fill: "#9c6b38", body: SHUT, lines: "M-4 0h8v6h-8zM-2.5 0v-3a2.5 2.5 0 0 1 5 0v3" };
const OPEN_DOOR: Icon = Icon { fill: WOOD, body: "M-8 10v-13l4-4v19z", lines: "M-8 10v-13a8 8 0 0 1 16 0v13" };
const CHEST: Icon =
    Icon { fill: "#f0c23c", body: "M-9 8v-10q0-5 5-5h8q5 0 5 5v10z", lines: "M-9 0h7M2 0h7M-2-2h4v5h-4z" };
const OPEN_CHEST: Icon = Icon { fill: "#e3dac4", body: "M-9 8v-8h18v8zM-9 0l3-8h12l3 8z", lines: "M-2 0v3h4v-3" };
const KEG: Icon = Icon { fill: "#e0685a", body: "M-5-9q-6 9 0 18h10q6-9 0-18z", lines: "M-7-4h14M-7 4h14M0-9q0-3 4-3" };
const CRATE: Icon = Icon { fill: "#dfba82", body: "M-8-8h16v16h-16z", lines: "M-8-8l16 16M8-8l-16 16" };
const TRAP: Icon =
    Icon { fill: "#c3c9d2", body: "M-10 6l3.3-12l3.4 12l3.3-14l3.3 14l3.4-12l3.3 12z", lines: "M-10 8h20" };
const SNARE: Icon = Icon {
    fill: "#d9cfa8",
    body: "M-8 2a7 5 0 1 0 14 0a7 5 0 1 0-14 0",
    lines: "M3-2l6-7M-5 2a4 2 0 1 0 8 0a4 2 0 1 0-8 0",
};
const ROCK: Icon = Icon { fill: "#a6a9ad", body: "M-10 6l2-9l7-6l8 4l3 11l-5 3h-11z", lines: "M-1-9l2 7l6 3M1-2l-5 4" };
const SOLID: Icon = Icon { fill: "#d8ccb4", body: "M-9-9h18v18h-18z", lines: "" };
const FLAT: Icon = Icon { fill: "#fffdf5", body: "M-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0", lines: "" };

impl Icon {
    /// By the last word of the kind's name, as in "iron door"; a glyph may mean anything. Any other kind is a tile,
    /// square if it is in the way and else round.
    pub(super) fn of(state: &UnitState) -> Self {
        let name = state.kind.to_lowercase();
        let words: Vec<_> =
            name.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).collect();
        match words.last().copied().unwrap_or_default() {
            "door" | "gate" if !state.blocks => OPEN_DOOR,
            "door" | "gate" if words.contains(&"locked") => LOCKED_DOOR,
            "door" | "gate" => DOOR,
            "chest" if words.contains(&"empty") || words.contains(&"open") => OPEN_CHEST,
            "chest" => CHEST,
            "keg" | "barrel" => KEG,
            "crate" | "box" => CRATE,
            "trap" | "spikes" => TRAP,
            "snare" => SNARE,
            "boulder" | "rock" => ROCK,
            _ if state.blocks => SOLID,
            _ => FLAT,
        }
    }
}
