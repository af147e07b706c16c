//! The first event at which two battles on the same dice differ.

use serde::Serialize;

use super::sample::SampleBattle;
use crate::narration::{ending_as_written, sentence};
use crate::{Event, Scene};

/// Where a battle of the variant first differs from the same battle of the base.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Divergence {
    /// The battle's index.
    pub battle: u64,
    /// The round in which they differ.
    pub round: u32,
    /// How the base goes on.
    pub base: Branch,
    /// How the variant goes on.
    pub variant: Branch,
}

/// How one of two battles goes on from where they differ, in words.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Branch {
    /// What happens in this battle, and not in the other.
    pub event: String,
    /// How this battle ends.
    pub ending: String,
    /// The event and the ending for a reader, with an objective in words.
    #[serde(skip)]
    pub(crate) in_words: [String; 2],
}

/// One event that has words.
struct LoggedEvent {
    /// Its place among all the battle's events.
    index: usize,
    round: u32,
    words: String,
    /// The same, with an objective as its scenario writes it.
    as_written: String,
    /// The event's effect, without its rolls: a bonus changes every sum, but battles diverge only when it matters.
    gist: String,
}

impl Divergence {
    pub(super) fn find(battles: &[SampleBattle; 2]) -> Self {
        let [base, variant] = battles.each_ref().map(|sample| logged(&sample.events()));
        let shared = shared(&base, &variant);
        let branch = |events: &[LoggedEvent]| {
            let told = |text: fn(&LoggedEvent) -> &String| {
                [events.get(shared), events.last()].map(|logged| logged.map(text).cloned().unwrap_or_default())
            };
            let [event, ending] = told(|logged| &logged.as_written);
            Branch { event, ending, in_words: told(|logged| &logged.words) }
        };
        let round =
            [&base, &variant].iter().filter_map(|events| Some(events.get(shared)?.round)).min().unwrap_or(0).max(1);
        Self { battle: battles[0].key.index, round, base: branch(&base), variant: branch(&variant) }
    }

    /// For each of two whole battles, the index of its first event that the other lacks. None if they go alike.
    pub(crate) fn first_events(battles: [&[Event]; 2]) -> Option<[usize; 2]> {
        let [base, variant] = battles.map(logged);
        let shared = shared(&base, &variant);
        Some([base.get(shared)?.index, variant.get(shared)?.index])
    }
}

fn shared(base: &[LoggedEvent], variant: &[LoggedEvent]) -> usize {
    base.iter().zip(variant).take_while(|(a, b)| a.gist == b.gist).count()
}

fn logged(events: &[Event]) -> Vec<LoggedEvent> {
    let (mut scene, mut logged) = (Scene::default(), Vec::new());
    for (index, event) in events.iter().enumerate() {
        if let Some(words) = sentence(&scene, event) {
            let names: Vec<_> = event.units().filter_map(|unit| scene.unit(unit)).map(|card| &card.name).collect();
            let as_written = match event {
                Event::Ended { outcome } => ending_as_written(&scene, *outcome),
                _ => words.clone(),
            };
            let gist = match event {
                Event::Began { .. } | Event::RoundBegan { .. } | Event::TurnBegan { .. } => None,
                Event::Attacked { blows, .. } | Event::Harmed { blows, .. } => {
                    Some(format!("{names:?} {:?}", blows.iter().map(|struck| struck.injury).collect::<Vec<_>>()))
                }
                Event::Checked { trial, check, .. } => Some(format!("{names:?} {trial:?} {}", check.succeeded())),
                Event::Opposed { contest, won, .. } => Some(format!("{names:?} {contest:?} {won}")),
                Event::Critical { name, .. } => Some(format!("{names:?} {name}")),
                _ => Some(as_written.clone()),
            };
            logged.extend(gist.map(|gist| LoggedEvent { index, round: scene.round, words, as_written, gist }));
        }
        scene.apply(event);
    }
    logged
}
