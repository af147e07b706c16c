//! Changes one value in a file's text, and leaves every other byte as it was.

use std::ops::Range;

use encoding_rs::{UTF_16BE, UTF_16LE};

use super::node::find_item;
use super::{Node, Source, Span, Table, Value};

/// New text for one stretch of a source.
#[derive(Clone, Debug)]
pub(crate) struct Edit {
    range: Range<usize>,
    text: String,
}

impl Edit {
    /// Puts `new` where `old` is written. A name that was in quotes stays in quotes.
    pub(crate) fn replacing(old: &Node, new: &Node) -> Self {
        let text = match (&old.value, &new.value) {
            (Value::Text(_), Value::Word(word)) => new.span.quoted(word).to_string(),
            _ => laid_out(new, indent_at(&old.span)),
        };
        Self { range: old.span.range.clone(), text }
    }

    /// Makes `file`, the tree of one RON file, spell out what `wanted` has at `keys`. `wanted` is the tree of all the
    /// layers together. What the file lacks is added as an override, with no other field.
    pub(crate) fn setting(file: &Node, keys: &[&str], wanted: &Node) -> Option<Self> {
        let (depth, own) = file.deepest(keys);
        match (&own.value, &keys[depth..]) {
            (Value::Table(table), [key, rest @ ..]) => {
                let value = wanted.at(&keys[..=depth])?.only(rest)?;
                Some(Self::adding(&own.span, table, key, &value))
            }
            _ => Some(Self::replacing(own, wanted.at(&keys[..depth])?)),
        }
    }

    /// Adds a last entry to a table: on a line of its own, if the closing bracket has one.
    fn adding(span: &Span, table: &Table, key: &str, value: &Node) -> Self {
        let (text, closing) = (&span.source.text, span.range.end.saturating_sub(1));
        let entry = |indent: &str| format!("{}: {}", label(table, key, span), laid_out(value, indent));
        let Some(last) = table.entries.last() else {
            return Self { range: closing..closing, text: entry(indent_at(span)) };
        };
        let (end, indent) = (last.node.span.range.end, indent_at(&last.key_span));
        let between = text.get(end..closing).unwrap_or_default();
        match between.rsplit_once('\n') {
            Some((trailer, before_bracket)) if before_bracket.trim().is_empty() => {
                let has_comma = ron2::__internal::Lexer::new(trailer).any(|token| token.text == ",");
                let (before, after) = if has_comma { ("", ",") } else { (",", "") };
                let text = format!("{before}{trailer}\n{indent}{}{after}", entry(indent));
                Self { range: end..end + trailer.len(), text }
            }
            _ => Self { range: end..end, text: format!(", {}", entry(indent)) },
        }
    }

    /// The file's bytes with this edit made, in the file's own encoding and with its own line ends.
    pub(crate) fn applied_to(&self, bytes: &[u8]) -> Vec<u8> {
        let encoding = Source::encoding(bytes);
        let mut text = encoding.decode_without_bom_handling(bytes).0.into_owned();
        let line_end = match text.find(['\r', '\n']).map(|first| &text[first..]) {
            Some(rest) if rest.starts_with("\r\n") => "\r\n",
            Some(rest) if rest.starts_with('\r') => "\r",
            _ => "\n",
        };
        let range = offset_in(&text, self.range.start)..offset_in(&text, self.range.end);
        text.replace_range(range, &self.text.replace('\n', line_end));
        if encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            text.into_bytes()
        }
    }
}

/// Where a source's offset is in the file's text, which may have a byte-order mark and line ends of two bytes.
fn offset_in(text: &str, offset: usize) -> usize {
    let mut place = text.len() - text.trim_start_matches('\u{feff}').len();
    for _ in 0..offset {
        place += if text.as_bytes().get(place..place + 2) == Some(b"\r\n") { 2 } else { 1 };
    }
    text.floor_char_boundary(place)
}

/// The blanks that start the span's first line.
fn indent_at(span: &Span) -> &str {
    let before = &span.source.text[..span.range.start];
    let line = &before[before.rfind('\n').map_or(0, |newline| newline + 1)..];
    &line[..line.len() - line.trim_start().len()]
}

fn label(table: &Table, key: &str, at: &Span) -> String {
    if table.named { at.quoted(key).to_string() } else { key.to_owned() }
}

/// A value on one line, but for the rows of a map, which have a line each.
fn laid_out(node: &Node, indent: &str) -> String {
    match &node.value {
        Value::Tuple(Some(tag), items) if tag == "Rows" => match &items[..] {
            [Node { value: Value::List(rows), .. }] => {
                let rows: String = rows.iter().map(|row| format!("{indent}    {row},\n")).collect();
                format!("{tag}([\n{rows}{indent}])")
            }
            _ => node.to_string(),
        },
        Value::Table(table @ Table { tag: None, named, entries }) if entries.len() == 1 => {
            let (key, value) = (label(table, &entries[0].key, &node.span), laid_out(&entries[0].node, indent));
            if *named { format!("{{{key}: {value}}}") } else { format!("({key}: {value})") }
        }
        _ => node.to_string(),
    }
}

impl Node {
    /// How many of `keys` this tree spells out, and the node that those lead to.
    pub(crate) fn deepest(&self, keys: &[&str]) -> (usize, &Self) {
        let Some((key, rest)) = keys.split_first() else { return (0, self) };
        let next = match &self.value {
            Value::List(items) | Value::Tuple(_, items) => find_item(items, key, &self.span).ok().map(|at| &items[at]),
            _ => self.entries().iter().find(|entry| entry.key == *key).map(|entry| &entry.node),
        };
        next.map_or((0, self), |next| {
            let (depth, node) = next.deepest(rest);
            (depth + 1, node)
        })
    }

    /// The least layer that gives an earlier layer this node's value at `keys`.
    fn only(&self, keys: &[&str]) -> Option<Self> {
        let (named, key, rest) = match (&self.value, keys) {
            (Value::Table(Table { tag: None, named, .. }), [key, rest @ ..]) => (*named, key, rest),
            (Value::List(_), [key, rest @ ..]) if !rest.is_empty() => (true, key, rest),
            _ => return Some(self.clone()),
        };
        let (1, child) = self.deepest(&[key]) else { return None };
        Some(Self::table(&self.span, named, vec![child.only(rest)?.under(*key)]))
    }

    /// Whether two trees say the same, whatever the order of their fields and the quotes around their words.
    pub(crate) fn says_the_same_as(&self, other: &Self) -> bool {
        let all = |own: &[Self], others: &[Self]| {
            own.len() == others.len() && own.iter().zip(others).all(|(own, other)| own.says_the_same_as(other))
        };
        match (&self.value, &other.value) {
            (Value::None, Value::None) => true,
            (Value::Bool(own), Value::Bool(other)) => own == other,
            (Value::Number(own), Value::Number(other)) => own == other,
            (Value::Text(own) | Value::Word(own), Value::Text(other) | Value::Word(other)) => own == other,
            (Value::List(own), Value::List(others)) => all(own, others),
            (Value::Tuple(tag, own), Value::Tuple(other_tag, others)) => tag == other_tag && all(own, others),
            (Value::Table(own), Value::Table(others)) => {
                let is_in_other = |key: &str, node: &Self| {
                    others.entries.iter().any(|entry| entry.key == key && entry.node.says_the_same_as(node))
                };
                (&own.tag, own.entries.len()) == (&others.tag, others.entries.len())
                    && own.entries.iter().all(|entry| is_in_other(&entry.key, &entry.node))
            }
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::Source;

    fn tree(bytes: &[u8]) -> Node {
        Node::parse(&Source::decode(String::new(), bytes).unwrap()).unwrap()
    }

    fn edited(file: &[u8], path: &str, wanted: &str) -> Vec<u8> {
        let keys: Vec<_> = path.split('.').collect();
        Edit::setting(&tree(file), &keys, &tree(wanted.as_bytes())).unwrap().applied_to(file)
    }

    #[test]
    fn only_the_value_changes_and_a_new_one_follows_the_layout() {
        let wanted = r#"(a: (b: 2, c: Points(9)), list: [(name: "é", n: 7, m: 1)], names: {"x y": (z: sword)})"#;
        for (before, path, after) in [
            ("(a: (b:   1 /* é */)) // b: 1", "a.b", "(a: (b:   2 /* é */)) // b: 1"),
            ("(a: (c: Points( 4 )))", "a.c.0", "(a: (c: Points( 9 )))"),
            ("(a: (b: 1))", "a.c.0", "(a: (b: 1, c: Points(9)))"),
            ("(a: ())", "a.b", "(a: (b: 2))"),
            ("(\n  x: 1, // one\n)", "a.b", "(\n  x: 1, // one\n  a: (b: 2),\n)"),
            ("(\n\tx: 1 // one, two\n)", "a.b", "(\n\tx: 1, // one, two\n\ta: (b: 2)\n)"),
            ("(x: 1)", "list.é.n", r#"(x: 1, list: {"é": (n: 7)})"#),
            (r#"(names: {"x y": (z: "axe")})"#, "names.x y.z", r#"(names: {"x y": (z: "sword")})"#),
        ] {
            assert_eq!(String::from_utf8(edited(before.as_bytes(), path, wanted)).unwrap(), after);
        }
    }

    #[test]
    fn a_file_keeps_its_encoding_and_its_line_ends() {
        let (before, after) = ("// é\n(\n  x: 1,\n)\n", "// é\n(\n  x: 1,\n  y: 2,\n)\n");
        let encodings: [fn(String) -> Vec<u8>; 4] = [
            |text| format!("\u{feff}{text}").into_bytes(),
            |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            String::into_bytes,
        ];
        for (encode, line_end) in encodings.into_iter().flat_map(|own| ["\n", "\r\n", "\r"].map(|end| (own, end))) {
            let [before, after] = [before, after].map(|text| encode(text.replace('\n', line_end)));
            assert_eq!(edited(&before, "y", "(y: 2)"), after);
        }
    }
}
