//! Scenarios that the tests of several commands share.

pub const FORD: &str = "scenarios/ford.ron --set sides.*.policy=Brute";

/// The guard acts first, beside an equal who only rests.
pub const SPARRING: &str = r#"(
    name: "Sparring",
    map: Rect(width: 6, height: 3),
    weapons: {"sword": (damage: Medium)},
    species: {"guard": (weapon: "sword", initiative: Fixed(20)), "dummy": (initiative: Fixed(1))},
    sides: [
        (name: "Red", policy: Brute, units: [(species: "guard", at: (1, 1))]),
        (name: "Blue", policy: Idle, units: [(species: "dummy", at: (2, 1))]),
    ],
)"#;

pub const FILES: &str = "tests/it/files";

/// A scenario of two units of the species `a`, after `fields`.
pub fn duel(fields: &str) -> String {
    format!(
        r#"({fields}, map: Rect(width: 4, height: 1), species: {{"a": ()}}, sides: [
            (name: "West", units: [(species: "a", at: (0, 0))]), (name: "East", units: [(species: "a", at: (3, 0))]),
        ])"#
    )
}

/// The scenario written out in full, without any white space.
#[track_caller]
pub fn resolved(blueprint: &hexfray::Blueprint) -> String {
    blueprint.build().unwrap().to_ron(0).split_whitespace().collect::<String>().replace(",)", ")").replace(",]", "]")
}

/// The scenario that [`FORD`] gives the program.
pub fn brute_ford() -> hexfray::Scenario {
    hexfray::Blueprint::load("scenarios/ford.ron").unwrap().set("sides.*.policy=Brute").unwrap().build().unwrap()
}
