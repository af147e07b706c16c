//! A battle depends on its scenario and its key, and on nothing else.

use hexfray::battle::Snapshot;
use hexfray::study::Batch;
use hexfray::{Battle, Blueprint, Event, Scenario, Verdict};
use proptest::prelude::*;

use super::generate::{POLICIES, cases};
use super::{events, for_all, key};

/// Names the first event at which two battles part, and not the whole of both.
fn same(actual: &[Event], expected: &[Event]) -> Result<(), TestCaseError> {
    let parting = (0..actual.len().max(expected.len())).find(|&place| actual.get(place) != expected.get(place));
    parting.map_or(Ok(()), |place| {
        Err(TestCaseError::fail(format!("event {place} is {:?}, not {:?}", actual.get(place), expected.get(place))))
    })
}

#[test]
fn a_battle_alone_equals_the_same_battle_after_others() {
    for_all(20, 10, cases(POLICIES), |case| {
        let scenario = case.scenario()?;
        let mut battle = Battle::new(&scenario, key(1));
        battle.run();
        battle.restart(key(0));
        battle.run();
        same(&battle.take_events(), &events(&scenario, key(0)))
    });
}

#[test]
fn masks_skip_work_and_change_no_event() {
    for_all(26, 40, cases(POLICIES), |case| {
        let scenario = case.scenario()?;
        same(&events(&scenario.without_shortcuts(), key(0)), &events(&scenario, key(0)))
    });
}

/// Without its shortcuts a scenario's Tacticians add up every ledger afresh.
#[test]
fn the_attacks_that_a_tactician_keeps_change_no_event() {
    for name in ["ambush", "boss", "dragon", "dungeon", "ent", "firefight", "ford", "phalanx", "shieldwalls", "slime"] {
        let scenario = Scenario::load(format!("scenarios/{name}.ron")).unwrap();
        let (fresh, mut battle) = (scenario.without_shortcuts(), Battle::new(&scenario, key(0)));
        for index in 0..3 {
            battle.restart(key(index));
            battle.run();
            same(&battle.take_events(), &events(&fresh, key(index))).unwrap_or_else(|error| panic!("{name}: {error}"));
        }
    }
}

#[test]
fn a_save_made_after_a_change_of_tactic_keeps_the_move_and_the_attack_that_come_with_it() {
    let scenario = Scenario::load("scenarios/ford.ron").unwrap();
    let (mut battle, mut saves) = (Battle::new(&scenario, key(0)), Vec::new());
    let mut told = battle.take_events();
    while battle.outcome().is_none() {
        battle.step();
        told.extend(battle.take_events());
        let text = serde_json::to_string(&battle.snapshot()).unwrap();
        saves.extend(text.contains("later_intent").then_some((text, told.len())));
    }
    assert!(!saves.is_empty());
    for (text, since) in saves {
        battle.restore(&serde_json::from_str(&text).unwrap()).unwrap();
        battle.take_events();
        battle.run();
        same(&battle.take_events(), &told[since..]).unwrap();
    }
}

#[test]
fn a_trait_that_does_nothing_changes_no_event() {
    for policy in ["Brute", "Tactician", "Random"] {
        let mut blueprint = Blueprint::load("tests/fixtures/release/scenarios/bench_4v4.ron").unwrap();
        let plain = blueprint.set(&format!("sides.*.policy={policy}")).unwrap().build().unwrap();
        blueprint.set("traits.empty=()").unwrap().set(r#"sides.West.units.0.traits=["empty"]"#).unwrap();
        let with_trait = blueprint.set(r#"weapons.*.traits=["empty"]"#).unwrap().build().unwrap();
        (0..5).for_each(|index| same(&events(&with_trait, key(index)), &events(&plain, key(index))).unwrap());
    }
}

#[test]
fn an_explanation_changes_no_choice() {
    let scenario = Scenario::load("scenarios/ford.ron").unwrap();
    let mut explained = Battle::new(&scenario, key(0));
    explained.set_explaining(true);
    explained.restart(key(0));
    explained.run();
    let (weighed, rest): (Vec<_>, Vec<_>) =
        explained.take_events().into_iter().partition(|event| matches!(event, Event::Weighed { .. }));
    assert!(!weighed.is_empty());
    same(&rest, &events(&scenario, key(0))).unwrap();
}

#[test]
fn a_batch_on_any_threads_counts_each_of_its_battles_once() {
    const BATTLES: u64 = 4;
    for_all(25, 6, (cases(&POLICIES[..5]), prop::sample::select(&[1, 2, 7][..])), |(case, threads)| {
        let scenario = case.scenario()?;
        let summary = serde_json::to_value(Batch::new(&scenario).battles(BATTLES).threads(threads).run()).unwrap();
        let verdicts = (0..BATTLES).map(|index| Battle::new(&scenario, key(index)).run().unwrap().verdict);
        let verdicts: Vec<Verdict> = verdicts.collect();
        let count = |verdict| verdicts.iter().filter(|&&own| own == verdict).count();
        prop_assert_eq!(&summary["draws"], count(Verdict::Draw));
        prop_assert_eq!(&summary["timeouts"], count(Verdict::Timeout));
        for (place, side) in Battle::new(&scenario, key(0)).scene().sides.iter().enumerate() {
            prop_assert_eq!(&summary["sides"][place]["wins"], count(Verdict::Won(side.alliance)));
        }
        Ok(())
    });
}

#[test]
fn a_restored_snapshot_gives_the_same_remaining_events() {
    for_all(21, 12, (cases(POLICIES), 0..40), |(case, steps)| {
        let scenario = case.scenario()?;
        let mut battle = Battle::new(&scenario, key(0));
        (0..steps).for_each(|_| battle.step());
        let (snapshot, _) = (battle.snapshot(), battle.take_events());
        battle.run();
        let rest = battle.take_events();

        let saved: Snapshot = serde_json::from_str(&serde_json::to_string(&snapshot).unwrap()).unwrap();
        for (mut battle, snapshot) in [(battle, snapshot), (Battle::new(&scenario, key(1)), saved)] {
            prop_assert_eq!(battle.restore(&snapshot), Ok(()));
            battle.run();
            same(&battle.take_events(), &rest)?;
        }
        Ok(())
    });
}

#[test]
fn listening_stepping_and_asking_change_nothing() {
    for_all(22, 10, cases(POLICIES), |case| {
        let scenario = case.scenario()?;
        let [mut unheard, mut watched] = [(); 2].map(|()| Battle::new(&scenario, key(0)));
        unheard.set_listening(false);
        unheard.run();
        watched.set_explaining(true);
        while let Some(command) = watched.suggest() {
            watched.forecast(command);
            watched.step();
        }
        prop_assert_eq!(watched.outcome(), unheard.outcome());
        prop_assert!(watched.snapshot() == unheard.snapshot());
        Ok(())
    });
}

#[test]
fn the_resolved_scenario_and_the_commands_give_the_same_battle() {
    for_all(23, 8, cases(POLICIES), |case| {
        let scenario = case.scenario()?;
        let told = events(&scenario, key(0));
        let stored: Vec<Event> = serde_json::from_str(&serde_json::to_string(&told).unwrap()).unwrap();
        let mut replay = Battle::new(&Scenario::parse(&scenario.to_ron(0)).unwrap(), key(0));
        for event in &stored {
            if let Event::Chose { command, .. } = event {
                prop_assert_eq!(replay.command(*command), Ok(()));
            }
        }
        same(&replay.take_events(), &told)
    });
}

#[test]
fn a_warm_turn_with_no_listener_allocates_nothing() {
    for_all(24, 14, cases(POLICIES), |case| {
        let mut battle = Battle::new(&case.scenario()?, key(0));
        battle.set_listening(false);
        battle.run();
        battle.restart(key(0));
        let allocations = allocation_counter::measure(|| assert!(battle.run().is_some()));
        prop_assert_eq!(allocations.count_total, 0);
        Ok(())
    });
}
