//! The report's map, replay, charts and tables as separate parts, for the workbench to lay out.

use maud::{Markup, html};

use super::chart::Axis;
use super::film::Film;
use super::ground::{Ground, terrain_sign};
use super::palette::side_sign;
use super::result::ToHtml;
use super::{player, section};
use crate::narration::Names;
use crate::render::text::ToText;
use crate::render::text::battle::{Detail, LogWriter};
use crate::render::text::figures::Notation;
use crate::stats::Estimate;
use crate::study::Divergence;
use crate::{Coord, Event, Scene};

/// The whole of a scene's map, with a key to all but its terrain.
pub(crate) fn map(scene: &Scene) -> String {
    let mut film = Film::still(scene);
    film.shown.hexes.extend([Coord::new(0, 0), Coord::new(u16::MAX, u16::MAX)]);
    let board = player::board(&film);
    film.opening.map.legend.clear();
    html! { (board) (player::key(&[&film])) }.into_string()
}

/// The picture of each terrain in the scene's legend, and its rules in words.
pub(crate) fn terrains(scene: &Scene) -> Vec<(String, String)> {
    let ground = Ground::new(scene, &[]);
    ground.tints().map(|(own, tint)| (picture(&terrain_sign(own, tint)), super::ground::described(own))).collect()
}

/// A hex with a side's colour and mark.
pub(crate) fn side(index: usize) -> String {
    picture(&side_sign(index))
}

fn picture(sign: &Markup) -> String {
    html! { svg.sign viewBox="-16 -16 32 32" aria-hidden="true" { (sign) } }.into_string()
}

/// Estimates along one axis: the axis's labels, and each estimate with its interval.
pub(crate) fn whiskers(notation: Notation, estimates: &[Option<Estimate>]) -> (String, Vec<String>) {
    let axis = Axis::fitting(notation, estimates.iter().flatten());
    (axis.labels().into_string(), estimates.iter().map(|estimate| axis.whisker(*estimate).into_string()).collect())
}

/// One battle, or two on the same dice with their labels. The log has each ledger, and what each policy weighed.
pub(crate) fn explained_replay(battles: &[(Option<String>, Vec<Event>)]) -> String {
    let parting = if let [(_, one), (_, other)] = battles { Divergence::first_events([one, other]) } else { None };
    let films: Vec<_> = battles.iter().map(|(label, events)| (label.clone(), explained(events))).collect();
    player::replay(&films, parting).into_string()
}

fn explained(events: &[Event]) -> Film {
    let (mut film, mut scene, mut log) = (Film::new(events), Scene::default(), LogWriter::new(Detail::Explained));
    let mut by_frame = vec![Vec::new(); film.frames.len()];
    for (index, event) in events.iter().enumerate() {
        let lines = log.lines(Names::of(&scene), event);
        // The replay shows the round itself, and tells a detail from an action by its indent.
        if !matches!(event, Event::RoundBegan { .. }) {
            let indent = if matches!(event, Event::Weighed { .. }) { "    " } else { "" };
            let lines = lines.iter().map(ToString::to_string);
            let lines = lines.map(|line| format!("{indent}{}", line.strip_prefix("  ").unwrap_or(&line)));
            by_frame[film.frame_of(index)].extend(lines);
        }
        scene.apply(event);
    }
    // The last frame of a film that is cut short says so.
    let told = film.frames.len() - usize::from(film.is_cut_short());
    for (frame, lines) in film.frames[..told].iter_mut().zip(by_frame).filter(|(_, lines)| !lines.is_empty()) {
        frame.lines = lines;
    }
    film
}

/// A result's verdict, charts and tables.
pub(crate) fn findings(result: &dyn ToHtml) -> String {
    tables(result, &result.opening(&[]), result.even_cells())
}

/// As [`findings`], for a result that has only tables.
pub(crate) fn plain_findings(result: &dyn ToText) -> String {
    tables(result, &Markup::default(), Vec::new())
}

fn tables(result: &dyn ToText, opening: &Markup, even_cells: Vec<section::EvenCell>) -> String {
    let (warnings, sections): (Vec<_>, Vec<_>) = result.sections().into_iter().partition(|section| section.is_warning);
    let mut even_cells = even_cells.into_iter().peekable();
    let part = html! {
        p.verdict { (result.verdict()) }
        p.note { (result.title()) ". Intervals are 95%." }
        @for warning in warnings { p.warning { (warning.note) } }
        (opening)
        @for section in &sections { (section::draw(section, even_cells.next_if(|cell| cell.is_in(section)))) }
    };
    part.into_string()
}
