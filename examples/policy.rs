//! A policy of one's own, against the Brute in an even fight.
#![allow(clippy::print_stdout, reason = "an example shows its result")]

use std::error::Error;

use hexfray::battle::{Presence, UnitCard};
use hexfray::rules::Style;
use hexfray::study::Batch;
use hexfray::{Command, Policy, Scenario, Turn};

/// Goes for the nearest enemy, and among those the most hurt. It strikes hard while it is fresh.
struct Bully;

impl Policy for Bully {
    fn decide(&mut self, turn: &mut Turn<'_>) -> Command {
        let scene = turn.scene();
        let Some(me) = scene.unit(turn.unit()) else { return Command::EndTurn };
        let is_foe = |unit: &&UnitCard| unit.state.presence == Presence::Standing && unit.side != me.side;
        let health = |unit: &UnitCard| unit.state.vitals.map_or(1.0, |vitals| vitals.health.share_left());
        let distance = |unit: &UnitCard| unit.state.hexes[0].distance_to(me.state.hexes[0]);

        let mut foes: Vec<_> = scene.units.iter().filter(is_foe).collect();
        foes.sort_by(|a, b| distance(a).cmp(&distance(b)).then(health(a).total_cmp(&health(b))));
        let style = if me.state.energy.0 > 20 { Style::Strong } else { Style::Normal };
        let wishes = foes.iter().flat_map(|foe| [Command::Attack(foe.id, style), Command::Advance(foe.id)]);
        wishes.chain([Command::Rest]).find(|&wish| turn.check(wish).is_ok()).unwrap_or(Command::EndTurn)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    const BATTLES: u64 = 200;
    let scenario = Scenario::parse(include_str!("../scenarios/bench_4v4.ron"))?;
    let west = scenario.side("West").ok_or("there is no side West")?;

    let summary = Batch::new(&scenario).battles(BATTLES).policy(west, || Bully).run();
    println!("The Bully beats the Brute in {} of {BATTLES} battles.", summary.sides[west.index()].wins);
    Ok(())
}
