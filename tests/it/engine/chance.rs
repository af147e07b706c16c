//! The dice: they fall as the odds say, and favour no side.

use std::collections::BTreeMap;

use hexfray::battle::{Forecast, Manner, Presence};
use hexfray::rules::Harm;
use hexfray::{Battle, Blueprint, Command, Event, Scenario, Verdict};

use super::generate::{MODULES, cases};
use super::{effort, key, samples};

/// Events that each had their own chance: how many more happened than were expected to.
#[derive(Debug, Default)]
struct Surplus {
    excess: f64,
    variance: f64,
}

impl Surplus {
    fn add(&mut self, chance: f64, happened: bool) {
        assert!(chance != f64::from(u8::from(!happened)), "what had the chance {chance} came out {happened}");
        self.excess += f64::from(u8::from(happened)) - chance;
        self.variance += chance * (1.0 - chance);
    }

    /// Within 3.5 standard errors, and of enough trials for that to mean something.
    #[track_caller]
    fn assert_fair(&self, what: &str) {
        assert!(self.variance > 10.0 && self.excess.abs() <= 3.5 * self.variance.sqrt(), "{what}: {self:?}");
    }
}

/// Whether the forecast's target was hit, and what the first blow dealt to it.
fn result(events: &[Event], forecast: &Forecast) -> (bool, Option<Harm>) {
    let won = events.iter().any(|event| matches!(event, Event::Opposed { won: true, .. }));
    let first = events.iter().find_map(|event| match event {
        Event::Attacked { target, manner, blows, .. } if *target == forecast.target => {
            let blow = blows[0].blow;
            Some((blow.hit && (won || !matches!(manner, Manner::Manoeuvre(_))), blow.harm.filter(|_| !blow.blocked)))
        }
        _ => None,
    });
    first.expect("an attack tells of itself")
}

#[test]
fn simulated_frequencies_agree_with_the_forecast() {
    let mut tallies = BTreeMap::<&str, Surplus>::new();
    for scenario in samples(30, 16, cases(&["Brute"])).filter_map(|case| case.roomy()) {
        let mut battle = Battle::new(&scenario, key(0));
        for step in 0..160_u64 {
            if battle.take_events().iter().any(|event| matches!(event, Event::Ended { .. })) {
                battle.restart(key(step));
            }
            let is_attack = |command: &Command| {
                use Command::{Attack, Bash, CalledShot, Manoeuvre, Several};
                matches!(command, Attack(..) | Bash(_) | CalledShot(..) | Manoeuvre(..) | Several(_))
            };
            let attacks: Vec<Command> = battle.legal_commands().into_iter().filter(is_attack).collect();
            let Some(&command) = attacks.get(step as usize % attacks.len().max(1)) else {
                battle.step();
                continue;
            };
            let forecasts = battle.forecast(command);
            battle.take_events();
            battle.command(command).unwrap();
            let events = battle.take_events();
            if battle.outcome().is_some() {
                battle.restart(key(step));
            }
            // A thrown blast has no attack roll on its target; the next test covers it.
            if !events.iter().any(|event| matches!(event, Event::Checked { trial: hexfray::battle::Trial::Aim, .. })) {
                let (odds, (hit, harm)) = (&forecasts[0].odds, result(&events, &forecasts[0]));
                let lightest = odds.harms.first().map(|(harm, _)| *harm);
                assert!(harm.is_none_or(|harm| odds.chance_of(harm) > 0.0), "{harm:?} is not in {odds:?}");
                tallies.entry("hits").or_default().add(odds.hit, hit);
                tallies.entry("deals nothing").or_default().add(odds.nothing, harm.is_none());
                if let Some(lightest) = lightest {
                    tallies.entry("deals the least").or_default().add(odds.chance_of(lightest), harm == Some(lightest));
                }
            }
        }
    }
    assert_eq!(tallies.len(), 3);
    tallies.iter().for_each(|(what, tally)| tally.assert_fair(what));
}

#[test]
fn blasts_catch_and_harm_as_often_as_the_forecast_says() {
    let scenario = Scenario::parse(
        r#"(map: Rect(width: 12, height: 7), weapons: {"grenade": (damage: Light, range: 9, blast: 2)},
        species: {"thrower": (weapon: "grenade", initiative: 30), "acrobat": (skills: (agility: 9), initiative: 1)},
        sides: [(name: "A", units: [(species: "thrower", at: (0, 3))]), (name: "B", units: [(species: "acrobat", at: (8, 3))])])"#,
    );
    let (mut battle, mut harmed) = (Battle::new(&scenario.unwrap(), key(0)), Surplus::default());
    let throws = [6, 7, 8].map(|column| Command::Blast(hexfray::Coord::new(column, 3)));
    let chances = throws.map(|throw| 1.0 - battle.forecast(throw)[0].odds.nothing);
    for (index, (throw, chance)) in (0..1_500 * u64::from(effort())).zip(throws.into_iter().zip(chances).cycle()) {
        battle.restart(key(index));
        battle.command(throw).unwrap();
        let harms = |event: &Event| matches!(event, Event::Harmed { blows, .. } if blows[0].injury.is_some());
        harmed.add(chance, battle.take_events().iter().any(harms));
    }
    harmed.assert_fair("harmed");
}

fn count_first_sides_wins(scenario: &Scenario, seed: u64, battles: u64, wins: &mut Surplus) {
    let mut battle = Battle::new(scenario, key(0));
    battle.set_listening(false);
    for index in 0..battles {
        battle.restart(hexfray::BattleKey { seed, index });
        if let Verdict::Won(alliance) = battle.run().unwrap().verdict {
            wins.add(0.5, alliance == 0);
            continue;
        }
        // Many short battles have no winner, and go to whoever has more health and then more energy.
        let mut left = [(0, 0); 2];
        for unit in battle.scene().units {
            if let (Some(side), Some(vitals), Presence::Standing) = (unit.side, unit.state.vitals, unit.state.presence)
            {
                left[side.index()].0 += (vitals.health.share_left() * 1e3) as u32;
                left[side.index()].1 += unit.state.energy.0;
            }
        }
        if left[0] != left[1] {
            wins.add(0.5, left[0] > left[1]);
        }
    }
}

#[test]
fn the_mirrored_benchmark_is_even_with_no_module_and_with_every_one() {
    for (modules, battles) in [(&[][..], 600), (MODULES, 200)] {
        let (mut blueprint, mut wins) = (Blueprint::load("scenarios/bench_4v4.ron").unwrap(), Surplus::default());
        blueprint.set(&format!("rules.modules=[{}]", modules.join(","))).unwrap();
        count_first_sides_wins(&blueprint.build().unwrap(), 1, battles * u64::from(effort()), &mut wins);
        wins.assert_fair(&format!("West's wins with {modules:?}"));
    }
}

#[test]
fn generated_mirrored_scenarios_are_even() {
    let mut wins = Surplus::default();
    for (seed, case) in (0..).zip(samples(31, 20, cases(&["Brute", "Random", "Brute", "Tactician"]))) {
        let mut case = case.mirrored();
        if seed % 2 == 0 {
            case.modules = MODULES.to_vec();
        }
        case.roomy().iter().for_each(|scenario| count_first_sides_wins(scenario, seed, 10, &mut wins));
    }
    wins.assert_fair("West's wins");
}
