//! Forged weapons as a table, Markdown, CSV or JSON, and their sums term by term.

use serde_json::{Value, json};

use super::csv_line;
use super::table::{Align, Table};
use crate::Scenario;
use crate::forge::{Column, Forged, Mode};
use crate::rules::Grip;

const HEADINGS: [(&str, Align); 13] = [
    ("Weapon", Align::Left),
    ("Length", Align::Right),
    ("Surface", Align::Left),
    ("Type", Align::Left),
    ("Attack", Align::Right),
    ("Defence", Align::Right),
    ("Damage", Align::Right),
    ("Penetration", Align::Right),
    ("Speed", Align::Right),
    ("Grip", Align::Left),
    ("Limit", Align::Right),
    ("Mode", Align::Left),
    ("Traits", Align::Left),
];

fn grip(mode: &Mode) -> &'static str {
    if mode.grip() == Grip::OneHand { "one hand" } else { "two hands" }
}

fn rank(mode: &Mode) -> &'static str {
    match (mode.strikes, mode.secondary) {
        (false, _) => "parry only",
        (true, false) => "primary",
        (true, true) => "secondary",
    }
}

fn surface(mode: &Mode) -> &str {
    mode.surface.as_deref().unwrap_or("hand-made")
}

/// A cell for each heading.
fn cells(weapon: &Forged, mode: &Mode) -> Vec<String> {
    let mut cells = vec![weapon.name.clone(), weapon.length.to_string(), surface(mode).to_owned()];
    cells.push(mode.damage_type().unwrap_or_default().to_owned());
    cells.extend(Column::ALL.map(|column| mode.total(column).to_string()));
    cells.extend([grip(mode).to_owned(), mode.strength_limit.map(|limit| limit.to_string()).unwrap_or_default()]);
    cells.extend([rank(mode).to_owned(), mode.traits().collect::<Vec<_>>().join("; ")]);
    cells
}

/// A row for each mode.
pub(crate) fn table(weapons: &[Forged]) -> String {
    let mut table = Table::new(HEADINGS);
    for weapon in weapons {
        for (index, mode) in weapon.modes.iter().enumerate() {
            let mut cells = cells(weapon, mode);
            if index > 0 {
                cells[..2].fill(String::new());
            }
            table.row(cells);
        }
    }
    table.to_string()
}

/// A row for each weapon. Where its modes differ, a cell gives each in turn.
pub(crate) fn markdown(weapons: &[Forged]) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let rule = HEADINGS.map(|(_, align)| if align == Align::Left { "---" } else { "--:" }.to_owned());
    let mut text = line(HEADINGS.map(|(heading, _)| heading.to_owned()).into()) + &line(rule.into());
    for weapon in weapons {
        let modes: Vec<_> = weapon.modes.iter().map(|mode| cells(weapon, mode)).collect();
        let joined = |column: usize| {
            let mut values: Vec<_> = modes.iter().map(|cells| cells[column].as_str()).collect();
            if values.iter().all(|value| *value == values[0]) {
                values.truncate(1);
            }
            values.join(" / ")
        };
        let cells = (0..HEADINGS.len() - 1).map(joined).chain([weapon.traits().join("; ")]);
        text += &line(cells.map(|cell| escaped(&cell)).collect());
    }
    text
}

fn escaped(text: &str) -> String {
    let escape = |letter| r"\`*_[]<>|&~$".contains(letter).then_some('\\');
    text.chars().flat_map(|letter| escape(letter).into_iter().chain([letter])).collect()
}

pub(crate) fn csv(weapons: &[Forged]) -> String {
    let headings = HEADINGS.iter().map(|(heading, _)| heading.to_lowercase()).chain(["group".to_owned()]);
    let rows = weapons.iter().flat_map(|weapon| {
        let group = weapon.group.clone().unwrap_or_default();
        weapon.modes.iter().map(move |mode| csv_line(cells(weapon, mode).iter().chain([&group])))
    });
    csv_line(headings) + &rows.collect::<String>()
}

pub(crate) fn json(weapons: &[Forged], unused: &[String], with_terms: bool) -> Value {
    fn with_figures(mut object: Value, figure: impl Fn(Column) -> i32) -> Value {
        Column::ALL.into_iter().for_each(|column| object[column.key()] = figure(column).into());
        object
    }
    let mode = |mode: &Mode| {
        let object = json!({
            "surface": mode.surface,
            "type": mode.damage_type(),
            "secondary": mode.secondary,
            "strikes": mode.strikes,
            "grip": grip(mode).replace(' ', "_"),
        "strength_limit": mode.strength_limit,
            "traits": mode.traits().collect::<Value>(),
        });
        let mut object = with_figures(object, |column| mode.total(column));
        if with_terms {
            let terms = mode.terms.iter();
            object["terms"] = terms
                .map(|term| with_figures(json!({"table": term.table, "row": term.key}), |column| term.row[column]))
                .collect();
        }
        object
    };
    let weapon = |weapon: &Forged| {
        json!({
            "name": weapon.name,
            "group": weapon.group,
            "note": weapon.note,
            "belt": weapon.belt,
            "length": weapon.length,
            "strength_limit": weapon.strength_limit,
            "modes": weapon.modes.iter().map(mode).collect::<Value>(),
        })
    };
    let weapons: Value = weapons.iter().map(weapon).collect();
    json!({"format": 1, "version": env!("CARGO_PKG_VERSION"), "weapons": weapons, "unused": unused})
}

/// Each sum term by term. `scenario` has the same weapons as a battle would use them.
pub(crate) fn explanation(weapons: &[Forged], scenario: &Scenario) -> String {
    let in_battle = |weapon: &Forged, mode: usize| {
        let spec = scenario.compiled(0).defs.weapons.iter().find(|spec| spec.name == weapon.name);
        spec.and_then(|spec| spec.modes.get(mode)).map(battle_values).unwrap_or_default()
    };
    let bold = anstyle::Style::new().bold();
    let explain = |weapon: &Forged, index: usize, mode: &Mode| {
        let mut table = Table::new([("", Align::Left)].into_iter().chain(HEADINGS[4..9].iter().copied()));
        for term in &mode.terms {
            let figures = Column::ALL.map(|column| match term.row[column] {
                0 => ".".to_owned(),
                figure => format!("{figure:+}"),
            });
            table.row([format!("  {} {}", term.table, term.key)].into_iter().chain(figures));
        }
        table.row(["  total".to_owned()].into_iter().chain(Column::ALL.map(|column| mode.total(column).to_string())));
        let title = format!("{bold}{}{bold:#}: {} ({}, {})", weapon.name, surface(mode), rank(mode), grip(mode));
        let traits: String = mode.traits().map(|name| format!("  trait: {name}\n")).collect();
        format!("{title}\n{table}  in battle: {}\n{traits}", in_battle(weapon, index))
    };
    let modes = weapons
        .iter()
        .flat_map(|weapon| weapon.modes.iter().enumerate().map(move |(index, mode)| (weapon, index, mode)));
    modes.map(|(weapon, index, mode)| explain(weapon, index, mode)).collect::<Vec<_>>().join("\n")
}

/// A mode's values in a battle.
fn battle_values(mode: &crate::scenario::Mode) -> String {
    let weapon = &mode.weapon;
    if !mode.strikes {
        return format!("Defence {:+}", weapon.defence);
    }
    let limit = weapon.might_limit.map(|limit| format!(" with Might up to {limit}")).unwrap_or_default();
    format!(
        "{}, Attack {:+}, Defence {:+}, damage roll {:+}{limit}, {} energy, reach {}",
        weapon.damage, weapon.attack, weapon.defence, weapon.might, weapon.energy, weapon.reach
    )
}
