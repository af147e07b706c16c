//! One row of a map a line, with units of three sizes anywhere on it.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let rows: Vec<&str> = text.lines().collect();
    hexfray_fuzz::try_out(hexfray::Scenario::parse(&format!(
        r#"(map: Rows({rows:?}), rules: (round_limit: 4), zones: {{"all": (from: (0, 0), to: (40, 40))}},
        weapons: {{"bow": (range: 9)}}, species: {{"man": ()}},
        sides: [(name: "A", zone: "all", units: [(species: "man", weapon: "bow"), (species: "man", size: Large)]),
                (name: "B", zone: "all", policy: Brute, units: [(species: "man", size: Huge, movement: Fly)])])"#
    )));
});
