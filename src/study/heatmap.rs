//! Where units stood and where they fell, over a sample of battles.

use std::collections::BTreeMap;

use super::runner::Runner;
use crate::stats::{Merge, merge_fields};
use crate::{Battle, BattleKey, Coord, Event, Scenario, Scene, UnitId};

#[derive(Clone, Debug, Default)]
pub(crate) struct Heatmap {
    pub battles: u64,
    /// The turns that began with a unit on the hex.
    pub stood: Counts,
    pub fell: Counts,
}

merge_fields!(Heatmap: battles, stood, fell);

/// By hex, and then by side. A unit of several hexes counts once, at the hex nearest its middle.
#[derive(Clone, Debug, Default)]
pub(crate) struct Counts(BTreeMap<Coord, Vec<u64>>);

impl Counts {
    /// Each hex with a count.
    pub(crate) fn hexes(&self) -> impl Iterator<Item = (Coord, &[u64])> {
        self.0.iter().map(|(at, sides)| (*at, sides.as_slice()))
    }

    fn add(&mut self, scene: &Scene, unit: UnitId) {
        let Some((side, hexes)) = scene.unit(unit).and_then(|card| Some((card.side?, &card.state.hexes))) else {
            return;
        };
        let spread = |at: &&Coord| hexes.iter().map(|other| at.distance_to(*other)).sum::<u32>();
        if let Some(&middle) = hexes.iter().min_by_key(spread) {
            self.0.entry(middle).or_insert_with(|| vec![0; scene.sides.len()])[side.index()] += 1;
        }
    }
}

impl Merge for Counts {
    fn merge(&mut self, other: &Self) {
        for (at, sides) in &other.0 {
            self.0.entry(*at).or_insert_with(|| vec![0; sides.len()]).merge(sides);
        }
    }
}

impl Heatmap {
    /// Over the first so many battles that have the seed and the set-up of `like`.
    pub(super) fn sample(runner: &Runner, scenario: &Scenario, like: BattleKey, battles: u64) -> Self {
        let (first, setups) = (scenario.setup_index(like.index) as u64, scenario.compiled_setups().len() as u64);
        runner.monitor.expect(battles);
        runner.tally(
            0..battles,
            &Self::default(),
            || Battle::new_until(scenario, like, runner.monitor.stop()),
            |battle, tally, number| {
                runner.own_policies.install(battle);
                battle.restart(BattleKey { index: first + number * setups, ..like });
                battle.run().map(|_| tally.add(&battle.take_events()))
            },
        )
    }

    fn add(&mut self, events: &[Event]) {
        self.battles += 1;
        let (mut scene, mut falling) = (Scene::default(), Vec::new());
        for event in events {
            scene.apply(event);
            match *event {
                Event::TurnBegan { unit } => self.stood.add(&scene, unit),
                // A unit may have moved before it fell, which the scene learns only with its new state.
                Event::Fell { unit, .. } => falling.push(unit),
                Event::Updated { unit, .. } => {
                    falling.extract_if(.., |fallen| *fallen == unit).for_each(|unit| self.fell.add(&scene, unit));
                }
                _ => {}
            }
        }
        falling.into_iter().for_each(|unit| self.fell.add(&scene, unit));
    }
}
