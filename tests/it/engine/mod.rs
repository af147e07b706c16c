//! The rules, played in battles.

use hexfray::{Battle, BattleKey, Blueprint};

#[test]
fn smoke() {
    for policy in ["Brute", "Random"] {
        for file in ["ford", "bench_4v4"] {
            let scenario = Blueprint::load(format!("scenarios/{file}.ron"))
                .unwrap()
                .set(&format!("sides.*.policy={policy}"))
                .unwrap()
                .build()
                .unwrap();
            for index in 0..3 {
                let mut battle = Battle::new(&scenario, BattleKey { seed: 1, index });
                let outcome = battle.run();
                let events = battle.take_events();
                println!("{file} {policy} {outcome:?} {}", events.len());
                assert!(!events.iter().any(|event| matches!(event, hexfray::Event::Refused { .. })));
            }
        }
    }
}
