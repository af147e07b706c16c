//! YAML, and so JSON too, into the tree.

use std::sync::Arc;

use saphyr::{LoadableYamlNode, MarkedYaml, Marker, Scalar, YamlData};

use crate::document::{Entry, Fault, Faults, Node, Source, Span, Value};

/// The parser recurses once for each level, and a level in block style takes a column at least.
const WIDEST_INDENT: usize = 256;
const PAIR_LENGTH: usize = r"\ud83d\udc3a".len();

pub(super) fn parse(source: &Arc<Source>) -> Result<Node, Faults> {
    let offsets = source.text.char_indices().map(|(offset, _)| offset as u32).collect();
    read(&Reader { source, offsets }, &source.text)
}

/// JSON is YAML, except that it escapes an emoji as two halves, `\ud83d\udc3a`, where YAML has `\U0001f43a`.
pub(super) fn parse_json(source: &Arc<Source>) -> Result<Node, Faults> {
    let (mut yaml, mut offsets, mut rest) = (String::new(), Vec::new(), source.text.as_str());
    while let Some(first) = rest.chars().next() {
        let start = yaml.len();
        let length = if let Some(letter) = escaped_pair(rest) {
            yaml += &format!("\\U{:08x}", u32::from(letter));
            PAIR_LENGTH
        } else {
            let length = if rest.starts_with("\\\\") { 2 } else { first.len_utf8() };
            yaml += &rest[..length];
            length
        };
        offsets.extend(yaml[start..].chars().map(|_| (source.text.len() - rest.len()) as u32));
        rest = &rest[length..];
    }
    read(&Reader { source, offsets }, &yaml)
}

/// The character whose two escaped halves `text` starts with.
fn escaped_pair(text: &str) -> Option<char> {
    let half = |at: usize| u16::from_str_radix(text.get(at..at + PAIR_LENGTH / 2)?.strip_prefix("\\u")?, 16).ok();
    let letter = char::decode_utf16([half(0)?, half(PAIR_LENGTH / 2)?]).next()?.ok()?;
    (letter.len_utf16() == 2).then_some(letter)
}

fn read(reader: &Reader, yaml: &str) -> Result<Node, Faults> {
    let source = reader.source;
    refuse_deep_indents(source)?;
    let documents = MarkedYaml::load_from_str(yaml).map_err(|error| {
        let span = reader.span(*error.marker(), *error.marker());
        span.fault(format!("syntax error: {}", error.info())).hint(syntax_hint(&source.text, span.line()))
    })?;
    let mut documents = documents.iter().filter(|document| !document.data.is_badvalue() && !document.data.is_null());
    match (documents.next(), documents.next()) {
        (Some(document), None) => Ok(reader.node(document, 0)?),
        (_, Some(second)) => {
            let fault = reader.span(second.span.start, second.span.end).fault("a second document starts here");
            Err(fault.hint("give each a file of its own").into())
        }
        (None, None) => Err(Fault::new(format!("{} holds no value", source.name)).into()),
    }
}

/// The parser often stops a line or two after the slip, so the lines before are searched too.
fn syntax_hint(text: &str, line: usize) -> &'static str {
    let near = text.lines().take(line).skip(line.saturating_sub(3));
    let hints = near.filter_map(|line| match line.trim_start_matches(' ') {
        line if line.contains(['“', '”', '„']) => Some("these are smart quotes; use plain ones: \"name\""),
        line if line.contains('\u{a0}') => Some("there is a no-break space here or just before; type a plain one"),
        line if line.starts_with('\t') => Some("indent with spaces, not tabs"),
        line if line.starts_with("```") => Some("take out the ``` lines, which belong to Markdown"),
        line if line.starts_with("//") => Some("a comment starts with #"),
        _ => None,
    });
    hints.last().unwrap_or("look for a repeated key, uneven indentation, or a missing colon, quote or bracket")
}

fn refuse_deep_indents(source: &Arc<Source>) -> Result<(), Fault> {
    let mut start = 0;
    for line in source.text.split_inclusive('\n') {
        let lead = &line[..line.len() - line.trim_start_matches([' ', '\t', '-', '?', ':']).len()];
        if lead.len() > WIDEST_INDENT && lead.contains([' ', '\t']) && !line.trim().is_empty() {
            return Err(Node::too_deep(&Span::new(source, start..start + 1)));
        }
        start += line.len();
    }
    Ok(())
}

struct Reader<'a> {
    source: &'a Arc<Source>,
    /// The parser counts characters, and a span counts bytes.
    offsets: Vec<u32>,
}

impl Reader<'_> {
    fn span(&self, start: Marker, end: Marker) -> Span {
        let offset =
            |marker: Marker| self.offsets.get(marker.index()).map_or(self.source.text.len(), |&at| at as usize);
        Span::new(self.source, offset(start)..offset(end))
    }

    fn node(&self, yaml: &MarkedYaml, depth: usize) -> Result<Node, Fault> {
        let span = self.span(yaml.span.start, yaml.span.end);
        if depth > Node::MAX_DEPTH {
            return Err(Node::too_deep(&span));
        }
        let value = match &yaml.data {
            YamlData::Value(Scalar::Null) => Value::None,
            YamlData::Value(Scalar::Boolean(flag)) => Value::Bool(*flag),
            YamlData::Value(Scalar::Integer(number)) => Value::Number(*number as f64),
            YamlData::Value(Scalar::FloatingPoint(number)) if number.is_finite() => Value::Number(number.0),
            YamlData::Value(Scalar::String(text)) => Value::Text(text.to_string()),
            YamlData::Sequence(items) => {
                Value::List(items.iter().map(|item| self.node(item, depth + 1)).collect::<Result<_, _>>()?)
            }
            YamlData::Mapping(mapping) => return self.mapping(mapping.iter(), &span, depth + 1),
            _ => return Err(span.fault("this kind of value is not used here").hint("give text, a number or a list")),
        };
        Ok(span.node(value))
    }

    fn mapping<'y, 'text: 'y>(
        &self,
        pairs: impl Iterator<Item = (&'y MarkedYaml<'text>, &'y MarkedYaml<'text>)>,
        span: &Span,
        depth: usize,
    ) -> Result<Node, Fault> {
        let (mut entries, mut merged) = (Vec::new(), Vec::new());
        for (key, value) in pairs {
            let (key, node) = (self.node(key, depth)?, self.node(value, depth)?);
            let name = match (&key.value, &node.value) {
                (Value::Text(name), Value::List(tables))
                    if name == "<<" && tables.iter().all(|table| matches!(table.value, Value::Table(_))) =>
                {
                    merged.extend(tables.iter().flat_map(Node::entries).cloned());
                    continue;
                }
                (Value::Text(name), value) if name == "<<" => {
                    if !matches!(value, Value::Table(_)) {
                        return Err(node.span.fault("`<<` takes a table").hint("name an anchor with a star: <<: *axe"));
                    }
                    merged.extend_from_slice(node.entries());
                    continue;
                }
                // In braces, `1,5` is the value 1 and then a key with no value.
                (Value::Number(_), Value::None) if self.source.text[..key.span.range.start].ends_with(',') => {
                    return Err(key.span.fault("this looks like a decimal comma").hint("write a point: 1.5"));
                }
                (Value::Text(name), _) => name.clone(),
                (Value::Number(_) | Value::Bool(_), _) => key.to_string(),
                _ => return Err(key.span.fault("a key here is a name or a number")),
            };
            entries.push(Entry { key: name, key_span: key.span, node });
        }
        let mut seen = std::collections::HashSet::new();
        // To YAML, `1` and `"1"` are two keys.
        if let Some(repeat) = entries.iter().find(|entry| !seen.insert(entry.key.clone())) {
            let fault = repeat.key_span.fault(format!("`{}` is given twice", repeat.key));
            return Err(fault.hint("keep one of them, or rename one"));
        }
        entries.extend(merged.into_iter().filter(|entry| seen.insert(entry.key.clone())));
        Ok(Node::table(span, false, entries))
    }
}
