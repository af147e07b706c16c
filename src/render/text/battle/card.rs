//! One unit's card, for the full screen and for `look`.

use super::roster::{health, notes};
use super::tags::Tags;
use crate::Scene;
use crate::battle::{Gear, UnitCard};
use crate::narration::{Names, StyledLine, TextStyle, place, styled};

/// Everything about one unit, the most needed first.
pub(crate) fn card(scene: &Scene, tags: &Tags, card: &UnitCard) -> Vec<StyledLine> {
    let (names, state) = (Names::of(scene), &card.state);
    let mut head = styled![tags.badge(scene, card), " ", names.unit(card.id)];
    if let Some(side) = card.side {
        let is_named_so = card.name.starts_with(&state.kind) && !tags.is_transformed(card);
        let kind = if is_named_so { String::new() } else { format!(", {}", state.kind) };
        head.push(styled![kind, " of ", names.side(side)]);
    }
    head.push(state.hexes.first().map(|&at| format!(" at {}", place(at))).unwrap_or_default());
    let mut lines = vec![head, health(card, state), TextStyle::Strong.on(notes(scene, card).join(", "))];
    if card.side.is_some() {
        let initiative = state.initiative.map(|score| format!(", initiative {score}")).unwrap_or_default();
        lines.push(format!("energy {}/{}, speed {}{initiative}", state.energy, card.full_energy, state.speed).into());
        lines.push(weapon_line(&state.gear).into());
        lines.extend(gear_lines(card).into_iter().map(StyledLine::from));
    } else {
        lines.push(if state.blocks { "blocks the way" } else { "does not block the way" }.into());
    }
    lines.retain(|line| line.width() > 0);
    lines
}

fn weapon_line(gear: &Gear) -> String {
    let mode = gear.modes.get(usize::from(gear.mode)).map(|mode| format!(" ({mode})")).unwrap_or_default();
    let uses = gear.uses.map(|uses| format!(", {uses} left")).unwrap_or_default();
    let off_hand = gear.off_hand.as_ref().map(|weapon| format!("; off hand: {weapon}")).unwrap_or_default();
    format!("{}{mode}, reach {}{uses}{off_hand}", gear.weapon, gear.reach)
}

fn gear_lines(card: &UnitCard) -> Vec<String> {
    let gear = &card.state.gear;
    let armour = gear.armour.iter().map(|(part, armour, points)| {
        let part = if card.parts.len() > 1 { format!(" on {part}") } else { String::new() };
        format!("{armour}{part}{}", points.map(|points| format!(" ({points})")).unwrap_or_default())
    });
    let lists: [(&str, Vec<String>); 9] = [
        ("armour", armour.collect()),
        ("shield", gear.shield.iter().map(|(shield, points)| format!("{shield} ({points})")).collect()),
        ("abilities", card.abilities.clone()),
        ("belt", gear.belt.clone()),
        ("pack", gear.pack.clone()),
        ("spare", gear.spare.clone()),
        ("dropped", gear.dropped.iter().map(|(weapon, at)| format!("{weapon} at {}", place(*at))).collect()),
        ("modes", gear.modes.clone()),
        ("parts", if card.parts.len() > 1 { card.parts.clone() } else { Vec::new() }),
    ];
    lists
        .iter()
        .filter(|(_, list)| !list.is_empty())
        .map(|(what, list)| format!("{what}: {}", list.join(", ")))
        .collect()
}
