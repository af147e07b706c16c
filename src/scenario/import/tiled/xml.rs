//! XML into a tree of just the elements that a reader wants.

use std::error::Error;
use std::str::FromStr;
use std::sync::Arc;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::document::{Fault, Source, Span};

const MAX_DEPTH: usize = 24;
pub(super) const SAVE_AGAIN: &str = "save it again from Tiled";

#[derive(Debug)]
pub(super) struct Element {
    pub name: &'static str,
    /// The first character of its opening tag.
    pub span: Span,
    pub attributes: Vec<(String, String)>,
    /// The text directly inside it.
    pub text: String,
    pub children: Vec<Self>,
}

impl Element {
    /// Parses a file into a nameless root. Any element not named in `wanted` is skipped, with all that it holds.
    pub(super) fn parse(source: &Arc<Source>, wanted: &[&'static str]) -> Result<Self, Fault> {
        let mut reader = quick_xml::Reader::from_str(&source.text);
        reader.config_mut().expand_empty_elements = true;
        // `parents` are the open elements around `current`, and `skipped` counts the unwanted ones open within it.
        let (mut current, mut parents, mut skipped) = (Self::new("", Span::whole(source)), Vec::new(), 0);
        loop {
            let start = reader.buffer_position() as usize;
            let here = || Span::new(source, start..start + 1);
            let malformed = |error: quick_xml::Error| {
                // The parser's own message gives only the kind of error, and its source the detail.
                here().fault(format!("this is not well-formed XML: {}", error.source().unwrap_or(&error)))
            };
            match reader.read_event().map_err(malformed)? {
                Event::Eof if parents.len() + skipped == 0 => return Ok(current),
                Event::Eof => return Err(here().fault("the file ends too soon")),
                Event::Start(_) if parents.len() + skipped > MAX_DEPTH => {
                    return Err(here().fault(format!("this is nested over {MAX_DEPTH} deep")));
                }
                Event::Start(tag) => match wanted.iter().find(|&&name| name == tag.local_name().as_ref()) {
                    Some(name) if skipped == 0 => {
                        let attributes = read_attributes(&tag).map_err(malformed)?;
                        parents.push(std::mem::replace(&mut current, Self { attributes, ..Self::new(name, here()) }));
                    }
                    _ => skipped += 1,
                },
                Event::End(_) if skipped > 0 => skipped -= 1,
                Event::End(_) => {
                    if let Some(parent) = parents.pop() {
                        let child = std::mem::replace(&mut current, parent);
                        current.children.push(child);
                    }
                }
                Event::Text(text) if skipped == 0 => current.text += &text,
                Event::CData(text) if skipped == 0 => current.text += &text,
                Event::GeneralRef(name) if skipped == 0 => {
                    current.text += &unescape(&format!("&{};", &*name)).map_err(|error| malformed(error.into()))?;
                }
                _ => {}
            }
        }
    }

    pub(super) fn new(name: &'static str, span: Span) -> Self {
        Self { name, span, attributes: Vec::new(), text: String::new(), children: Vec::new() }
    }

    pub(super) fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// An attribute that must be a whole number.
    pub(super) fn number<T: FromStr>(&self, attribute: &str) -> Result<T, Fault> {
        self.attribute(attribute).and_then(|text| text.trim().parse().ok()).ok_or_else(|| {
            self.span.fault(format!("this {} needs a whole number as its `{attribute}`", self.name)).hint(SAVE_AGAIN)
        })
    }

    pub(super) fn children_named(&self, name: &'static str) -> impl DoubleEndedIterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }
}

fn read_attributes(tag: &BytesStart) -> quick_xml::Result<Vec<(String, String)>> {
    let mut attributes = Vec::new();
    for attribute in tag.attributes() {
        let attribute = attribute?;
        attributes.push((attribute.key.local_name().as_ref().to_owned(), unescape(&attribute.value)?.into_owned()));
    }
    Ok(attributes)
}
