//! The sections that show a result's sample battles: their heat maps, and their replay.

use maud::{Markup, html};

use super::film::Film;
use super::result::ToHtml;
use super::{heat, player};
use crate::study::{Divergence, SampleBattle};
use crate::{Event, Scene};

pub(super) fn sections(result: &dyn ToHtml, samples: &[SampleBattle]) -> Markup {
    let Some(first) = samples.first() else { return Markup::default() };
    let mut battles: Vec<_> = samples.iter().map(SampleBattle::events).collect();
    let parting = if let [base, variant] = &battles[..] { Divergence::first_events([base, variant]) } else { None };
    for events in &mut battles {
        if let Some(Event::Began { scene }) = events.first_mut()
            && result.is_of_species()
        {
            name_sides_by_species(scene);
        }
    }
    let film = |(sample, events): (&'_ SampleBattle, &Vec<Event>)| {
        (sample.label.clone().filter(|_| samples.len() > 1), Film::new(events))
    };
    let films: Vec<_> = samples.iter().zip(&battles).map(film).collect();
    let label = |sample: &SampleBattle| sample.label.as_ref().map(|label| format!(": {label}")).unwrap_or_default();
    html! {
        @for (sample, (_, film)) in samples.iter().zip(&films) {
            @let heatmap = sample.heatmap();
            // A cancelled study fights no more battles.
            @if heatmap.battles > 0 {
                section.wide { h2 { "Where units stood and fell" (label(sample)) } (heat::maps(&film.opening, &heatmap)) }
            }
        }
        section.wide {
            h2 { "Battle " (first.key.index) ", turn by turn" @if samples.len() == 1 { (label(first)) } }
            p.why {
                (result.why_shown())
                @if let Some(setup) = &films[0].1.opening.setup { " The set-up is " (setup) "." }
            }
            (player::replay(&films, parting))
        }
    }
}

/// In a meeting of two species, the row's plays as the first side and the column's as the second.
fn name_sides_by_species(scene: &mut Scene) {
    let kind = |side: usize| {
        let first = scene.units.iter().find(|card| card.side.is_some_and(|own| own.index() == side));
        first.map(|card| card.state.kind.clone()).unwrap_or_default()
    };
    let (row, column) = (kind(0), kind(1));
    let names = if row == column { [format!("{row} (row)"), format!("{column} (column)")] } else { [row, column] };
    for ((side, alliance), name) in scene.sides.iter_mut().zip(&mut scene.alliances).zip(names) {
        (side.name, *alliance) = (name.clone(), name);
    }
}
