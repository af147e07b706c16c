//! What holds at every moment of every battle, under every policy.

use std::collections::{BTreeSet, HashSet};

use hexfray::battle::{Manner, Presence, UnitCard};
use hexfray::{Battle, Command, Event, Scene, UnitId, Verdict};
use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;

use super::generate::{POLICIES, SCRIPT, cases};
use super::{events, for_all, key, samples};

/// A battle takes longer to fight than to judge, so each is held to every invariant of its events.
fn keep_the_invariants(seed: u64, count: u32, policies: &'static [&'static str]) {
    for_all(seed, count, cases(policies), |case| {
        let events = events(&case.scenario()?, key(0));
        footprints_stay_on_the_map_out_of_walls_and_never_overlap(&events)?;
        a_unit_has_at_most_one_turn_a_round_and_only_while_it_stands(&events)?;
        a_reaction_never_draws_a_reaction(&events)?;
        no_chain_is_endless(&events)?;
        nobody_takes_two_opportunities_in_a_round(&events)?;
        no_blow_heals_and_energy_stays_within_its_store(&events)?;
        every_battle_ends_once_in_one_bucket(&events, case.round_limit())?;
        prop_assert_eq!(events.iter().find(|event| matches!(event, Event::Refused { .. })), None);
        Ok(())
    });
}

#[test]
fn the_invariants_hold_under_each_policy() {
    (10..).zip(POLICIES.chunks(1)).for_each(|(seed, policy)| keep_the_invariants(seed, 8, policy));
}

#[test]
fn the_invariants_hold_between_different_policies() {
    keep_the_invariants(1, 24, POLICIES);
}

#[test]
fn the_invariants_hold_against_those_who_counter() {
    keep_the_invariants(3, 20, &["Random", "Script([(do: Defend)])", "Brute"]);
}

#[test]
fn brute_and_script_play_legally_under_every_limit() {
    keep_the_invariants(4, 40, &["Brute", SCRIPT]);
}

/// Calls `look` with the scene before each event.
fn watch(events: &[Event], mut look: impl FnMut(&Scene, &Event) -> TestCaseResult) -> TestCaseResult {
    let mut scene = Scene::default();
    events.iter().try_for_each(|event| look(&scene, event).map(|()| scene.apply(event)))
}

fn stands(unit: &&UnitCard) -> bool {
    unit.state.presence == Presence::Standing
}

fn footprints_stay_on_the_map_out_of_walls_and_never_overlap(events: &[Event]) -> TestCaseResult {
    watch(events, |scene, event| {
        if !matches!(event, Event::Chose { .. } | Event::TurnBegan { .. } | Event::Ended { .. }) {
            return Ok(());
        }
        let mut taken = HashSet::new();
        for unit in scene.units.iter().filter(stands).filter(|unit| unit.state.blocks) {
            for hex in &unit.state.hexes {
                let glyph = scene.map.rows.get(usize::from(hex.row)).and_then(|row| row.chars().nth(hex.column.into()));
                prop_assert!(glyph.is_some_and(|glyph| glyph != '#'), "{} is at {hex}", unit.name);
                prop_assert!(taken.insert(*hex), "{} overlaps another at {hex}", unit.name);
            }
        }
        Ok(())
    })
}

fn a_unit_has_at_most_one_turn_a_round_and_only_while_it_stands(events: &[Event]) -> TestCaseResult {
    let mut acted = HashSet::new();
    watch(events, |scene, event| {
        match *event {
            Event::RoundBegan { .. } => acted.clear(),
            // One who joins first acts in the next round.
            Event::Joined { unit, .. } => drop(acted.insert(unit)),
            Event::TurnBegan { unit, .. } => {
                prop_assert!(acted.insert(unit) && scene.unit(unit).filter(stands).is_some(), "{event:?}");
            }
            _ => {}
        }
        Ok(())
    })
}

/// Each counter answers an attack of its own, and that attack is no reaction.
fn a_reaction_never_draws_a_reaction(events: &[Event]) -> TestCaseResult {
    let mut attacked = Vec::new();
    for event in events {
        match *event {
            Event::Chose { .. } => attacked.clear(),
            Event::Attacked { unit, manner: Manner::Counter, .. } => {
                let answered = attacked.iter().position(|&target| target == unit);
                prop_assert!(answered.map(|index| attacked.remove(index)).is_some(), "{event:?}");
            }
            Event::Attacked { manner: Manner::Reaction | Manner::Opportunity | Manner::Overwatch, .. } => {}
            Event::Attacked { target, .. } => attacked.push(target),
            _ => {}
        }
    }
    Ok(())
}

/// The kit's chains all end of themselves, or at their depth, long before the bound of 10,000 effects.
fn no_chain_is_endless(events: &[Event]) -> TestCaseResult {
    let longest =
        events.split(|event| matches!(event, Event::Chose { .. } | Event::TurnBegan { .. })).map(<[_]>::len).max();
    prop_assert!(longest < Some(2_000), "{longest:?} events came of one command");
    Ok(())
}

fn nobody_takes_two_opportunities_in_a_round(events: &[Event]) -> TestCaseResult {
    let mut struck = HashSet::new();
    for event in events {
        match *event {
            Event::RoundBegan { .. } => struck.clear(),
            Event::Attacked { unit, manner: Manner::Opportunity, .. } => prop_assert!(struck.insert(unit), "{event:?}"),
            _ => {}
        }
    }
    Ok(())
}

fn no_blow_heals_and_energy_stays_within_its_store(events: &[Event]) -> TestCaseResult {
    let mut renewed: HashSet<UnitId> = HashSet::new();
    watch(events, |scene, event| {
        match event {
            Event::Healed { unit, .. } | Event::Became { unit, .. } => drop(renewed.insert(*unit)),
            Event::Updated { unit, state, .. } => {
                let card = scene.unit(*unit).unwrap();
                let [before, after] =
                    [&card.state, &**state].map(|state| state.vitals.map(|vitals| vitals.health.share_left()));
                prop_assert!(renewed.remove(unit) || after <= before, "{} gained health", card.name);
                prop_assert!(state.energy <= card.full_energy, "{} has too much energy", card.name);
                prop_assert!(state.presence != Presence::Standing || after != Some(0.0), "{} stands", card.name);
            }
            _ => {}
        }
        Ok(())
    })
}

fn every_battle_ends_once_in_one_bucket(events: &[Event], round_limit: u32) -> TestCaseResult {
    prop_assert_eq!(events.iter().position(|event| matches!(event, Event::Ended { .. })), Some(events.len() - 1));
    watch(events, |scene, event| {
        let Event::Ended { outcome, .. } = event else { return Ok(()) };
        let sides = scene.units.iter().filter(stands).filter_map(|unit| unit.side);
        let left: BTreeSet<u8> = sides.map(|side| scene.sides[side.index()].alliance).collect();
        let met = scene.progress.iter().filter(|progress| progress.met);
        let met: BTreeSet<u8> = met.map(|progress| scene.sides[progress.side.index()].alliance).collect();
        let contenders = Vec::from_iter(if met.is_empty() { left } else { met.clone() });
        let verdict = match contenders[..] {
            [] => Verdict::Draw,
            [alliance] => Verdict::Won(alliance),
            _ if met.is_empty() => Verdict::Timeout,
            _ => Verdict::Draw,
        };
        prop_assert_eq!((outcome.verdict, outcome.rounds), (verdict, scene.round));
        prop_assert!(verdict != Verdict::Timeout || scene.round == round_limit);
        Ok(())
    })
}

#[test]
fn every_listed_command_is_legal_and_a_refused_one_changes_nothing() {
    for_all(6, 10, cases(&["Random"]), |case| {
        let (mut battle, mut earlier) = (Battle::new(&case.scenario()?, key(0)), Vec::<Command>::new());
        for _ in 0..30 {
            let (before, listed) = (battle.snapshot(), battle.legal_commands());
            prop_assert_eq!(listed.is_empty(), battle.outcome().is_some());
            for &command in &listed {
                prop_assert_eq!(battle.check(command), Ok(()), "{:?}", command);
            }
            // What was legal a moment ago, for another unit perhaps, makes plausible mistakes.
            for command in std::mem::replace(&mut earlier, listed) {
                if let Err(refusal) = battle.check(command) {
                    prop_assert_eq!(battle.command(command), Err(refusal));
                }
            }
            prop_assert!(battle.snapshot() == before);
            battle.step();
        }
        Ok(())
    });
}

#[test]
fn folding_the_events_gives_the_scene() {
    for_all(7, 10, cases(POLICIES), |case| {
        let (mut battle, mut folded) = (Battle::new(&case.scenario()?, key(0)), Scene::default());
        loop {
            battle.take_events().iter().for_each(|event| folded.apply(event));
            let mut scene = battle.scene();
            // Events tell how the objectives stand only when a round ends.
            if scene.outcome.is_none() {
                scene.progress.clone_from(&folded.progress);
            }
            for (told, actual) in folded.units.iter().zip(&scene.units) {
                prop_assert_eq!(told, actual);
            }
            prop_assert_eq!(&folded, &scene);
            if battle.outcome().is_some() {
                return Ok(());
            }
            battle.step();
        }
    });
}

/// Keeps the tests above honest: they would pass on scenarios in which nothing happened.
#[test]
fn the_generated_battles_use_the_whole_of_the_rules() {
    let mut unseen = BTreeSet::from([
        "Attacked",
        "Harmed",
        "Blasted",
        "Critical",
        "Opposed",
        "Worn",
        "Healed",
        "Gained",
        "StatusBegan",
        "Lost",
        "Clouded",
        "Joined",
        "Revealed",
        "Shrank",
        "Gone",
        "Fell",
        "Fled",
        "Judged",
        "Exhausted",
        "TurnLost",
        "Sprung",
        "Triggered",
        "Displaced",
        "Collided",
        "Halted",
        "Met",
        "Guarded",
        "Transformed",
        "Hid",
        "Marked",
        "MarkStruck",
        "Delayed",
        "Resumed",
    ]);
    for case in samples(8, 300, cases(&["Random", "Brute"])) {
        let Some(scenario) = case.roomy() else { continue };
        for event in events(&scenario, key(0)).iter().filter(|event| !matches!(event, Event::Updated { .. })) {
            unseen.remove(format!("{event:?}").split(' ').next().unwrap());
        }
        if unseen.is_empty() {
            return;
        }
    }
    panic!("never seen: {unseen:?}");
}
