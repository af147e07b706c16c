//! A result as one HTML page that needs no network: the verdict, charts, maps and a battle to step through.
//!
//! `maud` escapes all text, and the page's script only ever sets text, so names stay text.

mod chart;
mod map;
mod palette;
mod replay;
mod result;
mod section;

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub(crate) use self::result::ToHtml;
use crate::render::text::figures::counted;
use crate::study::{Report, SampleBattle};

const CONTENT_SECURITY_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

#[expect(private_bounds, reason = "every study's result has the trait, and how it is drawn stays free to change")]
impl<T: ToHtml> Report<T> {
    /// The result as one HTML page that needs no network: the verdict, tables and charts.
    pub fn to_html(&self) -> String {
        assemble(&self.result, self.partial, Vec::new(), None)
    }

    /// As [`Self::to_html`]. For a batch, a comparison, a sweep or a matrix, the page also has heat maps and a battle to
    /// step through, as the program's has.
    ///
    /// Up to 500 battles of each [sample](Self::sample_battles) are fought again for its heat maps, with the study's
    /// threads, policies, progress callback and cancel token.
    pub fn to_html_with_battles(&self) -> String {
        self.page(None)
    }

    /// The page with battles. `command` is the one that gives the page again.
    pub(crate) fn page(&self, command: Option<&str>) -> String {
        let maps = self.sample_battles().iter().enumerate().map(|(number, sample)| maps(sample, number)).collect();
        assemble(&self.result, self.partial, maps, command)
    }
}

/// The heat maps and the replay of one sample battle.
type Maps = (Markup, Markup);

pub(super) fn assemble(result: &dyn ToHtml, is_partial: bool, maps: Vec<Maps>, command: Option<&str>) -> String {
    let title = result.title();
    let (name, scope) = title.rsplit_once(": ").unwrap_or((&title, ""));
    let sections = result.sections();
    let (warnings, sections): (Vec<_>, Vec<_>) = sections.iter().partition(|section| section.is_warning);
    let (details, sections): (Vec<_>, Vec<_>) = sections.into_iter().partition(|section| section.is_detail);
    let (heat_maps, replays): (Vec<_>, Vec<_>) = maps.into_iter().unzip();
    let verdict = result.verdict();
    let (answer, more) = verdict.split_at(verdict.find(". ").map_or(verdict.len(), |stop| stop + 1));
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(CONTENT_SECURITY_POLICY);
                link rel="icon" href="data:,";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header {
                    h1 { (name) }
                    p #verdict { strong { (answer) } (more) }
                    p.note { (scope) "." @if result.has_intervals() { " Intervals are 95%." } }
                    @if is_partial { p.warning { "Partial: the study was cancelled, and these are its results so far." } }
                    @for warning in warnings { p.warning { (warning.note) } }
                }
                main {
                    (result.chart())
                    @for section in sections { (section::draw(section)) }
                    @for map in heat_maps.iter().chain(&replays) { (map) }
                    @for section in details { (section::draw(section)) }
                    @if let Some(command) = command {
                        section.wide {
                            h2 { "Reproduce it" }
                            pre #command { code { @for word in command.split_inclusive(' ') { span { (word) } } } }
                            p.note { "With the same files, hexfray " (env!("CARGO_PKG_VERSION")) " gives this page again on any machine." }
                        }
                    }
                }
                script { (PreEscaped(include_str!("replay.js"))) }
            }
        }
    };
    page.into_string()
}

/// A sample's heat maps, and its battle.
fn maps(sample: &SampleBattle, number: usize) -> Maps {
    let SampleBattle { label, key, .. } = sample;
    let (heatmap, mut battle) = (sample.heatmap(), sample.battle());
    let scene = battle.scene();
    let ground = map::MapSvg::new(&scene, &heatmap, number);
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
