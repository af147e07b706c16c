//! A result as one HTML page that needs no network: the verdict, charts, maps and a battle to step through.
//!
//! `maud` escapes all text, and the page's script only ever sets text, so names stay text.

mod chart;
mod exhibit;
mod map;
mod replay;
mod section;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use self::exhibit::Exhibit;
pub(crate) use self::exhibit::Illustrated;
use crate::render::text::ToText;
use crate::render::text::figures::counted;
use crate::study::Runner;
use crate::study::heatmap::Heatmap;
use crate::{Battle, Blueprint, Faults};

/// The most battles that a heat map is drawn from.
const SAMPLE: u64 = 500;
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// `command` is the one that gives this page again.
pub(crate) fn page(
    runner: &Runner,
    result: &(impl ToText + Illustrated),
    blueprint: &Blueprint,
    command: &str,
) -> Result<String, Faults> {
    let (title, exhibits) = (result.title(), result.exhibits(blueprint)?);
    let (name, scope) = title.rsplit_once(": ").unwrap_or((&title, ""));
    let sections = result.sections();
    let (warnings, sections): (Vec<_>, Vec<_>) = sections.iter().partition(|section| section.is_warning);
    let (details, sections): (Vec<_>, Vec<_>) = sections.into_iter().partition(|section| section.is_detail);
    let (heat_maps, replays): (Vec<_>, Vec<_>) =
        exhibits.iter().enumerate().map(|(number, exhibit)| maps(runner, exhibit, number)).unzip();
    let verdict = result.verdict();
    let (answer, more) = verdict.split_at(verdict.find(". ").map_or(verdict.len(), |stop| stop + 1));
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                link rel="icon" href="data:,";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header {
                    h1 { (name) }
                    p #verdict { strong { (answer) } (more) }
                    p.note { (scope) ". Intervals are 95%." }
                    @for warning in warnings { p.warning { (warning.note) } }
                }
                main {
                    (result.chart())
                    @for section in sections { (section::draw(section)) }
                    @for map in heat_maps.iter().chain(&replays) { (map) }
                    @for section in details { (section::draw(section)) }
                    section.wide {
                        h2 { "Reproduce it" }
                        pre #command { code { @for word in command.split_inclusive(' ') { span { (word) } } } }
                        p.note { "With the same files, hexfray " (env!("CARGO_PKG_VERSION")) " gives this page again on any machine." }
                    }
                }
                script { (PreEscaped(include_str!("replay.js"))) }
            }
        }
    };
    Ok(page.into_string())
}

/// An exhibit's heat maps, and its battle.
fn maps(runner: &Runner, exhibit: &Exhibit, number: usize) -> (Markup, Markup) {
    let Exhibit { label, scenario, key, battles } = exhibit;
    let own_battles = battles.div_ceil(scenario.compiled_setups().len() as u64);
    let heatmap = Heatmap::sample(runner, scenario, *key, own_battles.clamp(1, SAMPLE));
    let mut battle = Battle::new(scenario, *key);
    let scene = battle.scene();
    let ground = map::Ground::new(&scene, &heatmap, number);
    let setup = scene.setup.as_ref().map(|setup| format!(" on the set-up {setup}")).unwrap_or_default();
    let label = label.as_ref().map(|label| format!(": {label}")).unwrap_or_default();
    let heat_maps = html! {
        section.wide {
            h2 { "Where units stood and fell" (label) }
            (ground.definition())
            .maps {
                figure { (ground.heat(&heatmap.stood, "turn")) figcaption { "Where turns began" } }
                figure { (ground.heat(&heatmap.fell, "fall")) figcaption { "Where units fell" } }
            }
            (ground.legend())
            p.note {
                "From " (counted(heatmap.battles, "battle")) (setup) ". A hex has the colour of the side that was counted "
                "there most, and is darker for a higher count."
            }
        }
    };
    let replay = html! {
        section.wide {
            h2 { "Battle " (key.index) ", turn by turn" (label) }
            (replay::player(&mut battle, &ground))
        }
    };
    (heat_maps, replay)
}

/// The colour of a side, or of a line in a chart.
fn colour(place: usize) -> &'static str {
    const PALETTE: [&str; 8] = ["#2166ac", "#d1491c", "#1b8a5a", "#8e44ad", "#a67c00", "#c2367c", "#0e8a99", "#5d6470"];
    PALETTE[place % PALETTE.len()]
}

/// Names with their colours, in order.
fn key(names: impl IntoIterator<Item = (impl AsRef<str>, &'static str)>) -> Markup {
    html! { p.key { @for (name, colour) in names { span { i style={ "background:" (colour) } {} (name.as_ref()) } } } }
}
