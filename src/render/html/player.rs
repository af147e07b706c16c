//! The elements that show films: a board, and the replay that steps one board or several.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::film::{Film, Shown};
use super::geometry::outline;
use super::ground::Ground;
use super::palette::entry;

/// A film's first frame, with its key.
pub(super) fn still(film: &Film) -> Markup {
    html! { (board(film)) (key(&[film])) }
}

/// Films that are stepped together, each with its label. `parting` has the index of each one's first event that the
/// other lacks.
pub(super) fn replay(labelled: &[(Option<String>, Film)], parting: Option<[usize; 2]>) -> Markup {
    let films: Vec<_> = labelled.iter().map(|(_, film)| film).collect();
    let steps =
        steps(&films.iter().map(|film| film.frames.iter().map(|frame| frame.round).collect()).collect::<Vec<_>>());
    let parting = parting.and_then(|events| {
        let frames: Vec<_> = films.iter().zip(events).map(|(film, event)| film.frame_of(event)).collect();
        let step = steps.iter().position(|step| step.iter().zip(&frames).any(|(frame, own)| frame >= own))?;
        // The last frame of a film that is cut short does not hold the events after it.
        (step + 1 < steps.len() || !films.iter().any(|film| film.is_cut_short())).then_some(step)
    });
    html! {
        hexfray-replay.replay.paired[films.len() > 1] data-steps=[(films.len() > 1).then(|| json(&steps))] data-parting=[parting] {
            .controls {
                button.back type="button" { "Back" }
                button.play type="button" { "Play" }
                button.next type="button" { "Next" }
                @if parting.is_some() { button.part type="button" { "Where they part" } }
                button.zoom type="button" aria-pressed="false" hidden { "Zoom" }
                input type="range" min="0" max=(steps.len().saturating_sub(1)) value="0" aria-label="Turn";
                output {}
            }
            @for (label, film) in labelled {
                .stage {
                    @if let Some(label) = label { h3 { (label) } }
                    (board(film))
                    ul.log aria-live="polite" {}
                }
            }
            (key(&films))
            @for (label, _) in labelled {
                .roster tabindex="0" { @if let Some(label) = label { h3 { (label) } } }
            }
            noscript { p.note { "Stepping through the battle needs JavaScript." } }
        }
    }
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

fn ground(film: &Film) -> Ground<'_> {
    Ground::new(&film.opening, &Vec::from_iter(film.shown.hexes.iter().copied()))
}

pub(super) fn board(film: &Film) -> Markup {
    // Objects and the fallen come first, so that whoever stands on them shows.
    let layers = html! { g.areas {} g.units { g {} g {} g {} } g.lines {} };
    html! { hexfray-board data-film=(json(film)) { (ground(film).under("The battle", &layers)) } }
}

/// For each step, the frame of each film, given the round of each frame. A film whose round has fewer turns waits for
/// the others, so that all stay in one round.
fn steps(films: &[Vec<u32>]) -> Vec<Vec<usize>> {
    let mut steps = vec![vec![0; films.len()]];
    loop {
        let mut step = steps[steps.len() - 1].clone();
        let next: Vec<_> = films.iter().zip(&step).map(|(rounds, frame)| rounds.get(frame + 1)).collect();
        let Some(round) = next.iter().flatten().min() else { return steps };
        step.iter_mut().zip(&next).for_each(|(frame, next)| *frame += usize::from(*next == Some(round)));
        steps.push(step);
    }
}

/// What each sign means, of those that the films show.
pub(super) fn key(films: &[&Film]) -> Markup {
    let any = |has: fn(&Shown) -> bool| films.iter().any(|film| has(&film.shown));
    let objects: BTreeMap<_, _> = films.iter().flat_map(|film| &film.shown.objects).collect();
    let traces: BTreeSet<_> = films.iter().flat_map(|film| &film.shown.traces).collect();
    let unit = |class: &str, more: Markup| {
        html! { g class={ "piece standing " (class) } color="#7b8494" {
            path.body d=(outline([[0, 0]])) {} path.rim d=(outline([[0, 0]])) {} (more)
        } }
    };
    let mut grounds: Vec<_> = films.iter().map(|film| ground(film).key().into_string()).collect();
    grounds.dedup();
    html! {
        .keys {
            @for ground in grounds { ul.key { (maud::PreEscaped(ground)) } }
            ul.key {
                @for (kind, (icon, tag)) in objects {
                    (entry(&html! { g.piece.object {
                        path.icon fill=(icon.fill) d=(icon.body) {} path.icon fill="none" d=(icon.lines) {}
                        @if icon.lines.is_empty() { text.tag y="3.5" { (tag) } }
                    } }, kind))
                }
                @if films.iter().any(|film| film.frames.len() > 1 || film.opening.acting.is_some()) {
                    (entry(&unit("acting", html! {}), "whose turn it is"))
                }
                @if any(|shown| shown.unaware) { (entry(&unit("", html! { text.asleep x="7" y="-4" { "z" } }), "unaware")) }
                @if any(|shown| shown.hidden) { (entry(&unit("unseen", html! {}), "hidden")) }
                @if any(|shown| shown.statuses) { (entry(&unit("", html! { circle.status cx="-8" cy="-8" r="3.5" {} }), "has a status")) }
                @if any(|shown| shown.fallen) {
                    (entry(&html! { g.piece.dead color="#4b5260" { path.cross d="M-5-5l10 10m0-10l-10 10" {} } }, "fallen"))
                }
                @for kind in traces {
                    @let (class, meaning) = kind.style();
                    (entry(&html! { path class={ "trace " (class) } d=(kind.sign()) {} }, meaning))
                }
            }
            @if any(|shown| shown.boxes) && films.iter().any(|film| film.frames.len() > 1) {
                p.note { "The roster's boxes are for Light, Medium, Serious and Lethal wounds. A wound is red, or amber if it is a hero's virtual one." }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn films_stay_in_one_round_and_one_that_is_over_waits() {
        let steps = steps(&[vec![0, 1, 1, 2], vec![0, 1, 2, 2, 3]]);
        assert_eq!(steps, [[0, 0], [1, 1], [2, 1], [3, 2], [3, 3], [3, 4]]);
    }
}
