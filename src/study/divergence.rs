//! The first event at which two battles on the same dice part ways.

use serde::Serialize;

use crate::{Battle, BattleKey, Event, Scenario, Scene};

/// Puts an event into words, given the scene before it; none if it has nothing to say.
pub(crate) type Narrate = fn(&Scene, &Event) -> Option<String>;

#[derive(Debug, Serialize)]
pub(crate) struct Divergence {
    pub battle: u64,
    pub round: u32,
    pub base: Branch,
    pub variant: Branch,
}

#[derive(Debug, Serialize)]
pub(crate) struct Branch {
    /// What happens in this one, and not in the other.
    pub event: String,
    pub ending: String,
}

/// One told event.
struct LoggedEvent {
    round: u32,
    words: String,
    /// What came of it. A bonus changes the sum of every roll, but battles part only where it matters.
    gist: String,
}

impl Divergence {
    pub(super) fn find(scenarios: &[Scenario; 2], key: BattleKey, narrate: Narrate) -> Self {
        let [base, variant] = scenarios.each_ref().map(|scenario| events(scenario, key, narrate));
        let shared = base.iter().zip(&variant).take_while(|(a, b)| a.gist == b.gist).count();
        let words = |logged: Option<&LoggedEvent>| logged.map(|logged| logged.words.clone()).unwrap_or_default();
        let course = |events: &[LoggedEvent]| Branch { event: words(events.get(shared)), ending: words(events.last()) };
        let round =
            [&base, &variant].iter().filter_map(|events| Some(events.get(shared)?.round)).min().unwrap_or(0).max(1);
        Self { battle: key.index, round, base: course(&base), variant: course(&variant) }
    }
}

fn events(scenario: &Scenario, key: BattleKey, narrate: Narrate) -> Vec<LoggedEvent> {
    let (mut battle, mut scene, mut events) = (Battle::new(scenario, key), Scene::default(), Vec::new());
    battle.run();
    for event in battle.take_events() {
        if let Some(words) = narrate(&scene, &event) {
            let names: Vec<_> = event.units().filter_map(|unit| scene.unit(unit)).map(|card| &card.name).collect();
            let gist = match &event {
                Event::Began { .. } | Event::RoundBegan { .. } | Event::TurnBegan { .. } => None,
                Event::Attacked { blows, .. } | Event::Harmed { blows, .. } => {
                    Some(format!("{names:?} {:?}", blows.iter().map(|struck| struck.injury).collect::<Vec<_>>()))
                }
                _ => Some(words.clone()),
            };
            events.extend(gist.map(|gist| LoggedEvent { round: scene.round, words, gist }));
        }
        scene.apply(&event);
    }
    events
}
