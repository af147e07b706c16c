//! One battle to step through, alone or beside the same battle without a change.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::command_line::CommandLine;
use super::draft::Draft;
use super::refusal::Refusal;
use crate::narration::ending;
use crate::render::html::parts;
use crate::study::{Compare, HasOptions, Options};
use crate::{Battle, BattleKey, Event, Scenario, Scene};

/// A replay holds about so many turns. A longer battle is shown a few rounds at a time.
const MAX_TURNS: usize = 2_900;
/// So many battles are searched for one whose winner a change turns.
const MAX_SEARCHED: u64 = 200;

/// Which battle to show.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Watch {
    /// By default the first whose winner `with` changes.
    pub battle: Option<u64>,
    /// Changes to the draft, each as `PATH=VALUE`.
    pub with: Vec<String>,
    pub beside: Option<Beside>,
    /// The round to start from.
    pub round: Option<u32>,
}

/// The scenario of a second battle on the same dice.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Beside {
    Saved,
    Draft,
}

impl Watch {
    pub(super) fn run(&self, draft: &Draft, options: &Options) -> Result<Value, Refusal> {
        let mut blueprint = draft.blueprint.clone();
        self.with.iter().try_for_each(|change| blueprint.set(change).map(drop))?;
        let scenario = blueprint.build()?;
        let key = BattleKey { seed: options.seed, index: self.battle.map_or_else(|| self.search(draft, options), Ok)? };
        let own = if self.with.is_empty() { "your changes".to_owned() } else { self.with.join(" and ") };
        let sides = match self.beside {
            None => vec![(None, &scenario)],
            Some(Beside::Saved) => vec![
                (Some("as saved".to_owned()), &draft.saved.baseline.scenario),
                (Some(format!("with {own}")), &scenario),
            ],
            Some(Beside::Draft) => {
                vec![(Some("as it is now".to_owned()), &draft.scenario), (Some(format!("with {own}")), &scenario)]
            }
        };
        let ends: Vec<_> =
            sides.iter().map(|(_, scenario)| End::of(scenario, key, options)).collect::<Result<_, _>>()?;
        let rounds = ends.iter().map(|end| end.rounds).max().unwrap_or(1).max(1);
        let at_once = (MAX_TURNS / ends.iter().map(|end| end.units).max().unwrap_or(1).max(1)).max(1) as u32;
        let first = if rounds <= at_once { 1 } else { self.round.unwrap_or(1).clamp(1, rounds) };
        let shown = first..=rounds.min(first + at_once - 1);
        let battles: Vec<_> =
            sides.into_iter().map(|(label, own)| (label, events(own, key, &shown, options))).collect();
        let command = CommandLine::new("run", draft, options).each("--set", draft.overrides().iter().chain(&self.with));
        Ok(json!({
            "battle": key.index,
            "setup": scenario.compiled(key.index).setup,
            "endings": ends.iter().map(|end| &end.words).collect::<Vec<_>>(),
            "rounds": rounds,
            "shown": [shown.start(), shown.end()],
            "html": parts::explained_replay(&battles),
            "command": command.each("--battle", [key.index]).word("--explain").text(),
        }))
    }

    fn search(&self, draft: &Draft, options: &Options) -> Result<u64, Refusal> {
        if self.with.is_empty() {
            return Ok(0);
        }
        let mut compare = self.with.iter().fold(Compare::new(&draft.blueprint), Compare::with_text);
        *compare.options_mut() = options.clone();
        let report = compare.battles(options.battles.min(MAX_SEARCHED)).run()?;
        Ok(report.example.as_ref().map_or(0, |example| example.battle))
    }
}

/// How a battle ends.
struct End {
    rounds: u32,
    /// How many units took part.
    units: usize,
    words: String,
}

impl End {
    fn of(scenario: &Scenario, key: BattleKey, options: &Options) -> Result<Self, Refusal> {
        let mut battle = Battle::quiet_until(scenario, options.cancel.stop());
        let outcome = battle.fight(key).ok_or(crate::study::Error::Cancelled)?;
        let scene = battle.scene();
        let units = scene.units.iter().filter(|card| card.side.is_some() && !card.state.hexes.is_empty()).count();
        Ok(Self { rounds: outcome.rounds, units, words: ending(&scene, outcome).to_string() })
    }
}

/// The events of some rounds, after one that sets the scene as the first of them finds it.
fn events(scenario: &Scenario, key: BattleKey, rounds: &RangeInclusive<u32>, options: &Options) -> Vec<Event> {
    let mut battle = Battle::new_until(scenario, key, options.cancel.stop());
    let (mut scene, mut events) = (Scene::default(), Vec::new());
    loop {
        for event in battle.take_events() {
            match event {
                Event::RoundBegan { round, .. } if round > *rounds.end() => return events,
                Event::RoundBegan { round, .. } if round == *rounds.start() => {
                    battle.set_explaining(true);
                    events = vec![Event::Began { scene: Box::new(std::mem::take(&mut scene)) }, event];
                }
                _ if events.is_empty() => scene.apply(&event),
                _ => events.push(event),
            }
        }
        if battle.outcome().is_some() || options.cancel.is_cancelled() {
            return if events.is_empty() { vec![Event::Began { scene: Box::new(scene) }] } else { events };
        }
        battle.step();
    }
}
