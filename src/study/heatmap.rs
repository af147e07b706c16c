//! Where units stood and where they fell, over a sample of battles.

use super::runner::Runner;
use crate::battle::MapCard;
use crate::stats::merge_fields;
use crate::{Battle, BattleKey, Coord, Event, Scenario, Scene};

/// Each list is by side, and then by the [`place`] of a hex.
#[derive(Clone, Debug)]
pub(crate) struct Heatmap {
    pub battles: u64,
    /// The turns that began with a unit on the hex.
    pub stood: Vec<Vec<u64>>,
    pub fell: Vec<Vec<u64>>,
}

merge_fields!(Heatmap: battles, stood, fell);

/// The place of a hex in the lists of a [`Heatmap`].
pub(crate) fn place(map: &MapCard) -> impl Fn(Coord) -> usize + use<> {
    let width = map.rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
    move |at| usize::from(at.row) * width + usize::from(at.column)
}

impl Heatmap {
    /// Over the first so many battles that have the seed and the set-up of `like`.
    pub(super) fn sample(runner: &Runner, scenario: &Scenario, like: BattleKey, battles: u64) -> Self {
        let (first, setups) = (scenario.setup_index(like.index) as u64, scenario.compiled_setups().len() as u64);
        let place = place(&Battle::new(scenario, like).scene().map);
        let sides = vec![Vec::new(); scenario.sides().len()];
        let empty = Self { battles: 0, stood: sides.clone(), fell: sides };
        runner.monitor.expect(battles);
        runner.tally(
            0..battles,
            &empty,
            || Battle::new(scenario, like),
            |battle, tally, number| {
                battle.restart(BattleKey { index: first + number * setups, ..like });
                runner.own_policies.install(battle);
                battle.run();
                tally.battles += 1;
                let mut scene = Scene::default();
                for event in battle.take_events() {
                    scene.apply(&event);
                    let (counts, unit) = match event {
                        Event::TurnBegan { unit } => (&mut tally.stood, unit),
                        Event::Fell { unit, .. } => (&mut tally.fell, unit),
                        _ => continue,
                    };
                    let Some((side, card)) = scene.unit(unit).and_then(|card| Some((card.side?, card))) else {
                        continue;
                    };
                    let counts = &mut counts[side.index()];
                    for place in card.state.hexes.iter().map(|&at| place(at)) {
                        counts.resize(counts.len().max(place + 1), 0);
                        counts[place] += 1;
                    }
                }
            },
        )
    }
}
