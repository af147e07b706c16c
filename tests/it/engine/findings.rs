//! What generated scenarios and the fuzzers once broke.

use hexfray::{Event, Scenario};

use super::{events, key};

/// The events of a scenario's first battle, in which no policy may be refused.
#[track_caller]
fn fight(text: &str) -> Vec<Event> {
    let events = events(&Scenario::parse(text).unwrap_or_else(|faults| panic!("{faults}")), key(0));
    assert_eq!(events.iter().find(|event| matches!(event, Event::Refused { .. })), None);
    events
}

#[test]
fn a_wide_teleporter_finds_its_way_along_the_edge_of_the_map() {
    let events = fight(
        r#"(map: Rect(width: 24, height: 5), rules: (round_limit: 5), species: {"man": ()},
        sides: [(name: "A", policy: Brute, units: [(species: "man", at: (2, 2), size: Gigantic, movement: Teleport)]),
                (name: "B", policy: Idle, units: [(species: "man", at: (23, 4))])])"#,
    );
    assert!(events.iter().any(|event| matches!(event, Event::Attacked { .. })));
}

#[test]
fn the_tactician_shoots_without_an_off_hand_that_cannot_reach() {
    let events = fight(
        r#"(map: Rect(width: 12, height: 3), rules: (round_limit: 2), weapons: {"bow": (range: 12), "knife": ()},
        species: {"man": (speed: 0)},
        sides: [(name: "A", units: [(species: "man", at: (1, 1), weapon: "bow", off_hand: "knife")]),
                (name: "B", policy: Idle, units: [(species: "man", at: (9, 1))])])"#,
    );
    assert!(events.iter().any(|event| matches!(event, Event::Attacked { .. })));
}
