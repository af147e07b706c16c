//! Commands beside the battles, as their users run them.

mod attack;
mod forge;
mod in_battle;
mod maps;
mod serve;
mod sheets;
mod starter;
mod yaml;

const FILES: &str = "tests/it/tools/files";

/// A scenario of two units of the species `a`, after `fields`.
fn duel(fields: &str) -> String {
    format!(
        r#"({fields}, map: Rect(width: 4, height: 1), species: {{"a": ()}}, sides: [
            (name: "West", units: [(species: "a", at: (0, 0))]), (name: "East", units: [(species: "a", at: (3, 0))]),
        ])"#
    )
}

/// The scenario written out in full, without any white space.
#[track_caller]
fn resolved(blueprint: &hexfray::Blueprint) -> String {
    blueprint.build().unwrap().to_ron(0).split_whitespace().collect::<String>().replace(",)", ")").replace(",]", "]")
}
