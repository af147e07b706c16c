//! Sight and routes on generated maps, as units in a battle find them.

use hexfray::battle::UnitCard;
use hexfray::rules::Style;
use hexfray::{Battle, Command, Coord, Event, Scenario};
use pathfinding::prelude::bfs;
use proptest::prelude::*;
use proptest::sample::select;

use super::generate::{SIZES, rows};
use super::{events, for_all, key};

/// One unit against another, each anywhere on the map. The first acts first.
fn pair(rows: &[String], first: &str, second: &str) -> Result<Scenario, TestCaseError> {
    let text = format!(
        r#"(map: Rows({rows:?}), zones: {{"all": (from: (0, 0), to: (20, 20))}}, rules: (round_limit: 60),
        weapons: {{"bow": (range: 30)}}, species: {{"man": ()}},
        sides: [(name: "A", zone: "all", units: [(species: "man", initiative: 2, {first})]),
                (name: "B", zone: "all", units: [(species: "man", initiative: 1, {second})])])"#
    );
    Scenario::parse(&text).map_err(|faults| {
        assert!(faults.all().iter().all(|fault| fault.message().contains("no room")), "{faults}");
        TestCaseError::reject("no room")
    })
}

#[test]
fn sight_is_symmetric() {
    for_all(40, 40, (rows(".......#"), select(&SIZES[..3]), select(&SIZES[..2])), |(rows, a, b)| {
        let [a, b] = [a, b].map(|size| format!(r#"size: {size}, weapon: "bow", sight: 9"#));
        let mut battle = Battle::new(&pair(&rows, &a, &b)?, key(0));
        let units: Vec<_> = battle.scene().units.iter().map(|unit| unit.id).collect();
        for index in 0..30 {
            battle.restart(key(index));
            let shot = battle.check(Command::Attack(units[1], Style::Normal));
            if battle.command(Command::EndTurn).is_ok() && battle.outcome().is_none() {
                prop_assert_eq!(shot, battle.check(Command::Attack(units[0], Style::Normal)), "battle {}", index);
            }
        }
        Ok(())
    });
}

/// Whether a walker can bring a hex of its footprint beside its foe, by a search that shares no code with the engine.
fn has_route(rows: &[String], walker: &UnitCard, foe: &UnitCard) -> bool {
    const STEPS: [(i32, i32); 6] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)];
    let axial = |hex: &Coord| (i32::from(hex.column) - i32::from(hex.row) / 2, i32::from(hex.row));
    let [own, other] = [walker, foe].map(|unit| unit.state.hexes.iter().map(axial).collect::<Vec<_>>());
    let is_open = |(q, r): (i32, i32)| {
        let glyph = || rows.get(usize::try_from(r).ok()?)?.chars().nth(usize::try_from(q + r / 2).ok()?);
        glyph().is_some_and(|glyph| !"#~".contains(glyph)) && !other.contains(&(q, r))
    };
    let moved = |(q, r): (i32, i32)| own.iter().map(move |hex| (hex.0 + q, hex.1 + r));
    let around = |(q, r): (i32, i32)| STEPS.map(|step| (q + step.0, r + step.1)).into_iter();
    let is_beside = |&shift: &(i32, i32)| moved(shift).flat_map(around).any(|hex| other.contains(&hex));
    bfs(&(0, 0), |&shift| around(shift).filter(|&next| moved(next).all(is_open)), is_beside).is_some()
}

#[test]
fn an_aggressive_unit_takes_a_route_to_an_attack_if_there_is_one() {
    let maps = prop_oneof![rows("....................,T#~"), rows("...,#~")];
    for_all(41, 60, (maps, select(SIZES), select(&["Brute", "Tactician"][..])), |(rows, size, policy)| {
        let walker = format!("size: {size}, policy: {policy}, skills: (melee: 5)");
        let events = events(&pair(&rows, &walker, "policy: Idle, health: 1")?, key(0));
        let Event::Began { scene, .. } = &events[0] else { panic!("{:?} came first", events[0]) };
        prop_assume!(scene.units.iter().all(|unit| !unit.state.hexes.is_empty()));
        let attacked = events.iter().any(|event| matches!(event, Event::Attacked { .. }));
        prop_assert_eq!(attacked, has_route(&rows, &scene.units[0], &scene.units[1]));
        Ok(())
    });
}
