//! Forged weapons as the generator's JSON.

use serde_json::{Map, Value, json};

use super::words::{COLUMNS, DAMAGE_TYPES, GRIPS, HANDMADE, IN_ONE_HAND};
use crate::forge::{Catalogue, Column, Forged, Mode};

/// A list, with an object for each weapon.
pub(crate) fn export(catalogue: &Catalogue) -> Value {
    let extra = |id: &str| {
        let title = catalogue.titles.iter().find(|(known, _)| known == id);
        json!({"id": id, "név": title.map_or_else(|| title_of(id), |(_, title)| title.clone())})
    };
    let weapon = |weapon: &Forged| {
        let mut object = json!({
            "név": weapon.name,
            "kategória": weapon.group,
            "fegyverhossz": weapon.length,
            "övön_hordható": weapon.belt,
            "extrák": weapon.traits().into_iter().map(extra).collect::<Value>(),
            "módok": weapon.modes.iter().map(export_mode).collect::<Value>(),
        });
        if let Some(note) = &weapon.note {
            object["megjegyzés"] = json!(note);
        }
        object
    };
    catalogue.weapons.iter().map(weapon).collect()
}

fn export_mode(mode: &Mode) -> Value {
    fn theirs(ours: &str) -> &str {
        DAMAGE_TYPES.iter().find(|(.., known)| *known == ours).map_or(ours, |(theirs, ..)| theirs)
    }
    let nature = mode.typed_row().and_then(|row| row.nature.as_deref()).or(mode.damage_type().map(theirs));
    let words = [
        ("aktor", json!(mode.surface.as_deref().unwrap_or(HANDMADE))),
        ("jelleg", json!(nature.unwrap_or("nincs"))),
        ("sebzéstípus", json!(if mode.secondary { "másodlagos" } else { "elsődleges" })),
    ];
    let figure = |column| match (column, mode.total(column)) {
        (Column::Attack, _) if !mode.strikes => None,
        (Column::Speed, 0) if !mode.timed => None,
        (_, total) => Some(total),
    };
    let grip = GRIPS[mode.handling() as usize].0;
    let figures = Column::ALL.map(|column| (COLUMNS[column as usize], json!(figure(column))));
    let handling = [
        ("Forgatás", json!(if mode.one_handed { format!("{grip} · {}", IN_ONE_HAND[0]) } else { grip.to_owned() })),
        ("Erőlimit", json!(mode.strength_limit)),
    ];
    let entries = words.into_iter().chain(figures).chain(handling);
    entries.map(|(key, value)| (key.to_owned(), value)).collect::<Map<_, _>>().into()
}

fn title_of(id: &str) -> String {
    let mut letters = id.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
