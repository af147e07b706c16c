//! A headless Bevy app that steps a battle once a frame, and keeps its own entities in line with the events.
//!
//! The battle's World is its own and is never shown, so the app may use any version of Bevy.
#![allow(clippy::print_stdout, reason = "an example shows its result")]

use bevy_app::{App, AppExit, ScheduleRunnerPlugin, Update};
use bevy_ecs::prelude::*;
use hexfray::battle::UnitCard;
use hexfray::{Battle, BattleKey, Coord, Event, Faults, Scenario};

#[derive(Resource)]
struct Fight {
    battle: Battle,
    /// By unit id.
    sprites: Vec<Entity>,
}

/// Stands in for whatever a game draws.
#[derive(Component)]
struct Sprite {
    name: String,
    at: Option<Coord>,
}

fn main() -> Result<AppExit, Faults> {
    let scenario = Scenario::parse(include_str!("../scenarios/duel.ron"))?;
    let mut app = App::new();
    let battle = Battle::new(&scenario, BattleKey { seed: 1, index: 0 });
    let sprite = |unit: UnitCard| Sprite { name: unit.name, at: unit.state.hexes.first().copied() };
    let sprites = app.world_mut().spawn_batch(battle.scene().units.into_iter().map(sprite)).collect();
    app.insert_resource(Fight { battle, sprites });
    Ok(app.add_plugins(ScheduleRunnerPlugin::default()).add_systems(Update, (step, draw).chain()).run())
}

fn step(mut fight: ResMut<Fight>, mut sprites: Query<&mut Sprite>, mut exit: MessageWriter<AppExit>) -> Result {
    fight.battle.step();
    for event in fight.battle.take_events() {
        match event {
            Event::Moved { unit, path, .. } => sprites.get_mut(fight.sprites[unit.index()])?.at = path.last().copied(),
            Event::Fell { unit, .. } => println!("{} falls", sprites.get(fight.sprites[unit.index()])?.name),
            Event::Ended { outcome, .. } => {
                println!("The battle ends in round {}", outcome.rounds);
                exit.write(AppExit::Success);
            }
            _ => {}
        }
    }
    Ok(())
}

fn draw(sprites: Query<&Sprite, Changed<Sprite>>) {
    for sprite in &sprites {
        sprite.at.inspect(|at| println!("{} is at {at}", sprite.name));
    }
}
