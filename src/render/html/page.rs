//! A result as one HTML page that needs no network: the verdict, charts, maps and a battle to step through.
//!
//! `maud` escapes all text, and the page's script only ever sets text, so names stay text.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::result::ToHtml;
use super::{battles, section};
use crate::render::text::practised;
use crate::study::Practised;
use crate::study::{Report, SampleBattle};

const CONTENT_SECURITY_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

#[expect(private_bounds, reason = "every study's result has the trait, and how it is drawn stays free to change")]
impl<T: ToHtml> Report<T> {
    /// The result as one HTML page that needs no network: the verdict, tables and charts.
    pub fn to_html(&self) -> String {
        self.without_battles().render()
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
        let battles = battles::sections(&self.result, self.sample_battles());
        Page { battles, command, ..self.without_battles() }.render()
    }

    fn without_battles(&self) -> Page<'_> {
        Page {
            samples: self.sample_battles(),
            is_partial: self.partial,
            practice: &self.practice,
            ..Page::new(&self.result)
        }
    }
}

pub(crate) struct Page<'a> {
    result: &'a dyn ToHtml,
    samples: &'a [SampleBattle],
    is_partial: bool,
    practice: &'a [Practised],
    battles: Markup,
    command: Option<&'a str>,
}

impl<'a> Page<'a> {
    pub(crate) fn new(result: &'a dyn ToHtml) -> Self {
        Self { result, samples: &[], is_partial: false, practice: &[], battles: Markup::default(), command: None }
    }

    pub(crate) fn render(self) -> String {
        let Self { result, samples, is_partial, practice, battles, command } = self;
        let title = result.title();
        let (name, scope) = title.rsplit_once(": ").unwrap_or((&title, ""));
        let mut sections = result.sections();
        sections.extend(practised::sections(practice));
        let (warnings, sections): (Vec<_>, Vec<_>) = sections.iter().partition(|section| section.is_warning);
        let (details, sections): (Vec<_>, Vec<_>) = sections.into_iter().partition(|section| section.is_detail);
        let mut even_cells = result.even_cells().into_iter().peekable();
        let verdict = result.verdict();
        let (answer, more) = result.names().map_or((&*verdict, ""), |names| first_sentence(&verdict, &names));
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(CONTENT_SECURITY_POLICY);
                    link rel="icon" href="data:,";
                    title { (title) }
                    style { (PreEscaped(super::STYLE)) (PreEscaped(include_str!("web/page.css"))) }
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
                        (result.opening(samples))
                        @for section in sections {
                            (section::draw(section, even_cells.next_if(|cell| cell.is_in(section))))
                        }
                        (battles)
                        @for section in details { (section::draw(section, None)) }
                        @if let Some(command) = command {
                            section.wide {
                                h2 { "Reproduce it" }
                                pre #command { code { @for word in command.split_inclusive(' ') { span { (word) } } } }
                                p.note { "With the same files, hexfray " (env!("CARGO_PKG_VERSION")) " gives this page again on any machine." }
                            }
                        }
                    }
                    script { (PreEscaped(super::SCRIPT)) }
                }
            }
        };
        page.into_string()
    }
}

/// Splits a text after its first sentence. A full stop inside one of `names` ends nothing.
fn first_sentence<'a>(text: &'a str, names: &[String]) -> (&'a str, &'a str) {
    let spans = names.iter().filter(|name| name.contains('.')).flat_map(|name| text.match_indices(name.as_str()));
    let spans: Vec<_> = spans.map(|(start, name)| start..start + name.len()).collect();
    let stop =
        text.match_indices(". ").map(|(stop, _)| stop).find(|stop| !spans.iter().any(|span| span.contains(stop)));
    text.split_at(stop.map_or(text.len(), |stop| stop + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_stop_in_a_name_ends_no_sentence() {
        let names = ["St. Anne".to_owned(), "Acme Inc.".to_owned()];
        for first in ["St. Anne wins.", "Acme Inc. beats St. Anne.", "It is Acme Inc..", "It is 5.0%."] {
            assert_eq!(first_sentence(&format!("{first} More. Yet more."), &names), (first, " More. Yet more."));
        }
    }
}
