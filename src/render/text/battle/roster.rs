//! The state of units, and a table of them all.

use std::collections::BTreeMap;

use super::Tags;
use crate::Scene;
use crate::battle::{Presence, UnitCard, UnitState};
use crate::narration::{
    Names, StyledLine, TextStyle, counted, direction_name, order_name, place, state_words, styled, tactic_words,
};
use crate::rules::{Health, Tenths, Track};

/// With more units than this, a roster counts units by kind.
pub(super) const MAX_LISTED: usize = 60;

/// A unit's health, such as "L[XO.] M[..] S[..] Le[.]" or "28/35 points".
pub(crate) fn health(card: &UnitCard, state: &UnitState) -> StyledLine {
    // A formation that has broken up has passed its health to its members.
    let Some(vitals) = state.vitals.filter(|_| state.presence != Presence::Gone) else { return StyledLine::default() };
    let mut line = match vitals.health {
        Health::Wounds(track) => boxes(track),
        Health::Points(pool) => {
            let style = if pool.left < pool.full { TextStyle::Harm } else { TextStyle::Plain };
            let mut line = styled![style.on(pool.left.to_string()), format!("/{} points", pool.full)];
            if pool.virtual_loss > 0 {
                line.push(format!(", {} virtual", pool.virtual_loss));
            }
            let members = state.members.or(card.swarm.then(|| vitals.health.members())).filter(|_| pool.left > 0);
            line.and(members.map(|members| format!(", {}", counted(members, "member"))).unwrap_or_default())
        }
    };
    if vitals.hero_points > 0 {
        line.push(TextStyle::Boon.on(format!(" +{} hero", vitals.hero_points)));
    }
    line
}

fn boxes(track: Track) -> StyledLine {
    let rows = ["L", "M", "S", "Le"].into_iter().enumerate().map(|(row, name)| {
        let [boxes, marked, unreal] = [track.boxes, track.marked, track.virtual_marks].map(|of| usize::from(of[row]));
        styled![
            TextStyle::Faint.on(format!("{name}[")),
            TextStyle::Harm.on("X".repeat(marked.saturating_sub(unreal))),
            TextStyle::Height.on("O".repeat(unreal)),
            ".".repeat(boxes.saturating_sub(marked)),
            TextStyle::Faint.on("]"),
        ]
    });
    StyledLine::join(rows, " ")
}

fn presence_note(card: &UnitCard) -> Option<&'static str> {
    match card.state.presence {
        Presence::Standing => None,
        Presence::Absent => Some("absent"),
        Presence::Dying => Some("dying"),
        Presence::Dead if card.side.is_none() => Some("destroyed"),
        Presence::Dead => Some("dead"),
        Presence::Fled => Some("fled"),
        Presence::Gone => Some("gone"),
    }
}

/// A unit's stance, status effects and other notable states.
pub(crate) fn notes(scene: &Scene, card: &UnitCard) -> Vec<String> {
    let (names, state) = (Names::of(scene), &card.state);
    if let Some(presence_note) = presence_note(card) {
        return vec![presence_note.to_owned()];
    }
    let marks = scene.marks.iter().filter(|mark| state.hexes.iter().any(|at| mark.hexes.contains(at)));
    let clouds = names.scene.clouds.iter().filter(|cloud| state.hexes.iter().any(|at| cloud.hexes.contains(at)));
    let others = [
        (card.side.is_none() && !card.name.starts_with(&state.kind)).then(|| state.kind.clone()),
        (card.full_mana > 0).then(|| format!("mana {}/{}", state.mana, card.full_mana)),
        state.facing.map(|facing| format!("faces {}", direction_name(facing))),
        (state.wear > Tenths::ZERO).then(|| format!("worn {}", state.wear)),
        state.tactic.moves_points().then(|| tactic_words(state.tactic)),
        state.order.map(|order| order_name(order).to_owned()),
        state.parry.map(|(foe, points)| format!("parries {} with {points}", names.unit(foe))),
        state.grappling.map(|other| format!("{} {}", if state.held { "held by" } else { "holds" }, names.unit(other))),
    ];
    state_words(state)
        .chain(names.statuses(state, 'x'))
        .chain(clouds.map(|cloud| format!("in {}", cloud.name)))
        .chain(marks.map(|mark| format!("on a hex marked for {} (round {})", mark.name, mark.round)))
        .chain(others.into_iter().flatten())
        .collect()
}

/// A table of every unit and object that has been on the map.
pub(crate) fn roster(scene: &Scene, tags: &Tags) -> Vec<StyledLine> {
    let mut cards: Vec<_> = scene.units.iter().filter(|card| card.state.presence != Presence::Absent).collect();
    if cards.len() > MAX_LISTED {
        return roster_by_kind(scene, &cards);
    }
    cards.sort_by_key(|card| (card.side.is_none(), card.side));
    let rows = cards.into_iter().map(|card| {
        let state = &card.state;
        let is_here = matches!(state.presence, Presence::Standing | Presence::Dying);
        let has_energy = state.presence == Presence::Standing && card.side.is_some();
        let form = tags.is_transformed(card).then(|| match state.hexes.len() {
            0 | 1 => format!("now {}", state.kind),
            hexes => format!("now {} on {hexes} hexes", state.kind),
        });
        [
            tags.badge(scene, card),
            Names::of(scene).unit(card.id),
            state.hexes.first().filter(|_| is_here).map(|&at| place(at)).unwrap_or_default().into(),
            health(card, state),
            if has_energy { format!("{:>2}/{}", state.energy, card.full_energy).into() } else { StyledLine::default() },
            StyledLine::join(form.into_iter().chain(notes(scene, card)), ", "),
        ]
    });
    StyledLine::table(["", "Unit", "At", "Health", "Energy", ""], rows)
}

/// A row for each kind on each side.
fn roster_by_kind(scene: &Scene, cards: &[&UnitCard]) -> Vec<StyledLine> {
    let mut kinds = BTreeMap::<_, Vec<&UnitState>>::new();
    for card in cards {
        kinds.entry((card.side.is_none(), card.side, &card.state.kind)).or_default().push(&card.state);
    }
    let rows = kinds.into_iter().map(|((_, side, kind), states)| {
        let count = |test: fn(&UnitState) -> bool| states.iter().filter(|state| test(state)).count().to_string().into();
        [
            side.map(|side| Names::of(scene).side(side)).unwrap_or_default(),
            kind.into(),
            count(|state| state.presence == Presence::Standing),
            count(|state| {
                state.presence == Presence::Standing && state.vitals.is_some_and(|now| now.health.share_left() < 1.0)
            }),
            count(|state| state.presence.is_lost()),
            count(|state| state.presence == Presence::Fled),
        ]
    });
    StyledLine::table(["Side", "Kind", "Standing", "Hurt", "Out", "Fled"], rows)
}
