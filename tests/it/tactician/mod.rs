//! How the Tactician plays, in small scenarios where good play is plain. The margins are wide, so that they hold for
//! any sound weights.

mod blunders;
mod mechanics;

use hexfray::{Battle, BattleKey, Command, Coord, Event, Scenario, UnitId, Verdict};

/// How many battles a batch has.
const BATTLES: u64 = 50;

/// A "man" is a plain swordsman, and "me" is one who acts first. `rest` has any other fields, and a side is its fields.
fn scenario(rest: &str, ours: &str, theirs: &str) -> Scenario {
    let map = if rest.contains("map:") { "" } else { "map: Rect(width: 12, height: 6)," };
    let text = format!(
        r#"({map} {rest}
        weapons: {{"sword": (damage: Medium), "bow": (damage: Medium, range: 12), "maul": (damage: Serious)}},
        species: {{
            "man": (skills: (melee: 4, strength: 3, perception: 4), weapon: "sword", health: Points(6)),
            "me": (like: "man", initiative: 50),
            "ogre": (skills: (melee: 8, strength: 8), weapon: "maul", health: Points(30)),
            "sheep": (health: Points(2)),
        }},
        objects: {{"pit": (blocks: false, on_enter: [Slay])}},
        sides: [(name: "A", {ours}), (name: "B", {theirs})])"#
    );
    Scenario::parse(&text).unwrap_or_else(|faults| panic!("{faults}"))
}

fn side(policy: &str, units: &str) -> String {
    format!("policy: {policy}, units: [{units}]")
}

/// Tacticians against units that do nothing. Unless `rest` has rules, there are no stances to vie with a blow.
fn position(rest: &str, ours: &str, theirs: &str) -> Scenario {
    let rules = if rest.contains("rules:") { "" } else { "rules: (disable: [Stances])," };
    scenario(&format!("{rules} {rest}"), &side("Tactician", ours), &side("Idle", theirs))
}

/// Tacticians against Brutes with the same units, each given by its fields and its hex, turned about on 12 by 6 hexes.
fn mirror(rest: &str, units: &[(&str, (u8, u8))]) -> Scenario {
    let list = |place: fn((u8, u8)) -> (u8, u8)| -> String {
        units.iter().map(|&(fields, at)| format!(r#"(species: "man", at: {:?}, {fields}),"#, place(at))).collect()
    };
    scenario(rest, &side("Tactician", &list(|at| at)), &side("Brute", &list(|(column, row)| (11 - column, 5 - row))))
}

/// The percentage of a batch that the first side wins.
fn wins(scenario: &Scenario) -> u64 {
    let mut battle = Battle::new(scenario, BattleKey { seed: 1, index: 0 });
    let is_won = |&index: &u64| {
        battle.restart(BattleKey { seed: 1, index });
        battle.run().unwrap().verdict == Verdict::Won(0)
    };
    100 * (0..BATTLES).filter(is_won).count() as u64 / BATTLES
}

/// What the first rounds of a battle held.
#[derive(Debug)]
struct Opening {
    /// The first unit's commands, and where it ended.
    commands: Vec<Command>,
    end: Coord,
    /// The units in the order written.
    units: Vec<UnitId>,
    events: Vec<Event>,
}

impl Opening {
    fn of(scenario: &Scenario, seed: u64, rounds: u32) -> Self {
        let mut battle = Battle::new(scenario, BattleKey { seed, index: 0 });
        let creatures = battle.scene().units.into_iter().filter(|unit| unit.side.is_some());
        let (units, starts): (Vec<_>, Vec<_>) = creatures.map(|unit| (unit.id, unit.state.hexes)).unzip();
        let (mut events, mut end) = (Vec::new(), starts[0][0]);
        let is_past = |event: &Event| matches!(event, Event::RoundBegan { round, .. } if *round > rounds);
        while battle.outcome().is_none() && !events.iter().any(is_past) {
            battle.step();
            events.extend(battle.take_events());
        }
        events.truncate(events.iter().position(is_past).unwrap_or(events.len()));
        let mut commands = Vec::new();
        for event in &events {
            match event {
                Event::Chose { unit, command, .. } if *unit == units[0] => commands.push(*command),
                Event::Moved { unit, path, .. } | Event::Displaced { unit, path, .. } if *unit == units[0] => {
                    end = path.last().copied().unwrap_or(end);
                }
                _ => {}
            }
        }
        Self { commands, end, units, events }
    }

    fn attacks(&self, target: usize) -> bool {
        self.commands.iter().any(|command| matches!(command, Command::Attack(unit, _) if *unit == self.units[target]))
    }

    fn casts(&self) -> bool {
        self.commands.iter().any(|command| matches!(command, Command::Cast(..)))
    }

    fn was_attacked(&self, unit: usize) -> bool {
        self.events.iter().any(|event| matches!(event, Event::Attacked { target, .. } if *target == self.units[unit]))
    }

    fn fell(&self, place: usize) -> bool {
        self.events.iter().any(|event| matches!(event, Event::Fell { unit, .. } if *unit == self.units[place]))
    }

    fn ends_on(&self, hexes: &[(i16, i16)]) -> bool {
        hexes.contains(&(self.end.column as i16, self.end.row as i16))
    }
}

/// Asserts something of the first rounds, whatever the dice.
#[track_caller]
fn assert_rounds(scenario: &Scenario, rounds: u32, holds: impl Fn(&Opening) -> bool) {
    for seed in 0..6 {
        let opening = Opening::of(scenario, seed, rounds);
        assert!(holds(&opening), "seed {seed}: {:?}, to {:?}", opening.commands, opening.end);
    }
}

#[track_caller]
fn assert_turn(scenario: &Scenario, holds: impl Fn(&Opening) -> bool) {
    assert_rounds(scenario, 1, holds);
}

/// Asserts that a mechanic makes a rate of wins high, and takes away over a third of the losses.
#[track_caller]
fn assert_gains(with: &Scenario, without: &Scenario) {
    let (with, without) = (wins(with), wins(without));
    assert!(with >= 65 && 3 * (100 - with) < 2 * (100 - without), "{with}% with it, and {without}% without");
}
