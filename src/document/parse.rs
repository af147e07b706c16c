//! RON text into the tree.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use ron2::ast::{Expr, StructBody, StructField};

use super::{Entry, Fault, Faults, Node, Report, Source, Span, Table, Value};

impl Node {
    /// Brackets within brackets, in a file of any format.
    pub(crate) const MAX_DEPTH: usize = 64;

    pub(crate) fn too_deep(span: &Span) -> Fault {
        span.fault("this is nested too deeply").hint(format!("the limit is {} levels", Self::MAX_DEPTH))
    }

    pub(crate) fn parse(source: &Arc<Source>) -> Result<Self, Faults> {
        Self::parse_part(source, 0..source.text.len())
    }

    /// Parses RON that another format holds as text, at `place`. Every value and fault points there.
    pub(crate) fn parse_at(text: &str, place: &Span) -> Result<Self, Fault> {
        let mut node = Self::parse(&Source::new("", text)).map_err(|faults| {
            let fault = &faults.all()[0];
            place.fault(fault.message()).hint(fault.help().unwrap_or("write it as a scenario would"))
        })?;
        node.move_to(place);
        Ok(node)
    }

    fn move_to(&mut self, place: &Span) {
        self.span = place.clone();
        match &mut self.value {
            Value::List(items) | Value::Tuple(_, items) => items.iter_mut().for_each(|item| item.move_to(place)),
            Value::Table(table) => table.entries.iter_mut().for_each(|entry| {
                entry.key_span = place.clone();
                entry.node.move_to(place);
            }),
            _ => {}
        }
    }

    /// Parses one stretch of a source, such as the value in `path=value`.
    pub(super) fn parse_part(source: &Arc<Source>, part: Range<usize>) -> Result<Self, Faults> {
        let parser = Parser { source, offset: part.start, report: Report::default() };
        let text = &source.text[part];
        parser.refuse_deep_nesting(text)?;
        let text = with_bare_points_masked(text);
        let document = ron2::ast::parse_document(&text).map_err(|error| parser.syntax_fault(&error))?;
        let root = document.value.ok_or_else(|| Fault::new(format!("{} holds no value", source.name)))?;
        let node = parser.node(&root);
        parser.report.finish(Some(node))
    }
}

/// RON has `.5` and `5.`, and the parser does not. With a zero for the point it finds a number in the same place,
/// whose value is then read from the source.
fn with_bare_points_masked(text: &str) -> String {
    let (mut masked, mut end_of_word) = (text.to_owned(), None);
    let is_digit = |letter: char| letter.is_ascii_digit();
    for token in ron2::__internal::Lexer::new(text) {
        let (start, end) = (token.span.start_offset, token.span.end_offset);
        if token.text.starts_with(|first: char| first.is_alphabetic() || first == '_') {
            end_of_word = Some(end);
        } else if text.get(start..end) == Some(".")
            && end_of_word != Some(start)
            && (text[..start].ends_with(is_digit) || text[end..].starts_with(is_digit))
        {
            masked.replace_range(start..end, "0");
        }
    }
    masked
}

/// The value of any of RON's finite numbers, such as `1_000`, `1.5f32` or `-0x10`.
fn number_value(written: &str) -> Option<f64> {
    let written = written.replace('_', "").to_ascii_lowercase();
    let (sign, digits) = written.split_at(usize::from(written.starts_with(['+', '-'])));
    let radix = [("0x", 16), ("0o", 8), ("0b", 2)].into_iter().find(|(prefix, _)| digits.starts_with(prefix));
    let size = match radix {
        Some((prefix, radix)) => {
            u64::from_str_radix(digits[prefix.len()..].split(['i', 'u']).next()?, radix).ok()? as f64
        }
        None => digits.split(['i', 'u', 'f']).next()?.parse().ok()?,
    };
    Some(if sign == "-" { -size } else { size }).filter(|number| number.is_finite())
}

struct Parser<'a> {
    source: &'a Arc<Source>,
    offset: usize,
    report: Report,
}

impl Parser<'_> {
    fn span(&self, span: &ron2::error::Span) -> Span {
        Span::new(self.source, self.offset + span.start_offset..self.offset + span.end_offset)
    }

    /// The parser's own limit does not count `A(A(A(`, and enough of those overflow the stack.
    fn refuse_deep_nesting(&self, text: &str) -> Result<(), Fault> {
        let mut open = Vec::new();
        for token in ron2::__internal::Lexer::new(text) {
            match (open.last().copied(), token.text) {
                (_, "(" | "[" | "{") => open.push(token.text),
                (Some("("), ")") | (Some("["), "]") | (Some("{"), "}") => open.truncate(open.len() - 1),
                _ => {}
            }
            if open.len() > Node::MAX_DEPTH {
                return Err(Node::too_deep(&self.span(&token.span)));
            }
        }
        Ok(())
    }

    fn syntax_fault(&self, error: &ron2::Error) -> Fault {
        let span = self.span(error.span());
        let (before, after) = self.source.text.split_at(span.range.start);
        let line = after.lines().next().unwrap_or_default();
        let follows_digit_and_comma =
            before.strip_suffix(',').is_some_and(|before| before.ends_with(|last: char| last.is_ascii_digit()));
        let hint = if line.contains(['“', '”', '„', '‘', '’', '«', '»']) {
            "these are smart quotes, as a word processor makes them; use plain ones: \"name\""
        } else if follows_digit_and_comma && after.starts_with(|first: char| first.is_ascii_digit()) {
            "this looks like a decimal comma; write a point: 1.5"
        } else if after.starts_with(['\u{a0}', '\u{202f}', '\u{200b}', '\u{feff}']) {
            "this is a no-break or invisible space; type a plain one"
        } else if after.starts_with(['−', '–']) {
            "this is a dash; use a plain minus: -"
        } else if after.starts_with('#') {
            "a comment starts with //"
        } else if after.trim().is_empty() {
            "the text ends too soon; is a bracket or a quote left open?"
        } else {
            "look for a missing comma, colon, quote or bracket, here or just before"
        };
        span.fault(format!("syntax error: {}", error.kind())).hint(hint)
    }

    fn node(&self, expr: &Expr) -> Node {
        let span = self.span(expr.span());
        let value = match expr {
            Expr::Unit(_) => Value::Table(Table::default()),
            Expr::Bool(flag) => Value::Bool(flag.value),
            Expr::Char(letter) => Value::Text(letter.value.to_string()),
            Expr::String(text) => Value::Text(text.value.to_string()),
            Expr::Number(_) => self.number(&span),
            Expr::Option(option) => option.value.as_ref().map_or(Value::None, |some| self.node(&some.expr).value),
            Expr::Seq(list) => Value::List(list.items.iter().map(|item| self.node(&item.expr)).collect()),
            Expr::Tuple(tuple) => Value::Tuple(None, tuple.elements.iter().map(|item| self.node(&item.expr)).collect()),
            Expr::Map(map) => {
                let entries = map.entries.iter().filter_map(|entry| self.named_entry(&entry.key, &entry.value));
                self.table(None, true, entries.collect())
            }
            Expr::AnonStruct(fields) => self.fields(None, &fields.fields),
            Expr::Struct(tagged) => {
                let tag = tagged.name.name.to_string();
                match &tagged.body {
                    None if tag == "none" => Value::None,
                    None => Value::Word(tag),
                    Some(StructBody::Fields(body)) => self.fields(Some(tag), &body.fields),
                    Some(StructBody::Tuple(body)) if body.elements.is_empty() => self.fields(Some(tag), &[]),
                    Some(StructBody::Tuple(body)) => {
                        Value::Tuple(Some(tag), body.elements.iter().map(|item| self.node(&item.expr)).collect())
                    }
                }
            }
            _ => {
                self.report.add(span.fault("this kind of value is not used here"));
                Value::None
            }
        };
        Node { span, value }
    }

    fn number(&self, span: &Span) -> Value {
        number_value(span.text()).map(Value::Number).unwrap_or_else(|| {
            self.report.add(span.fault("this is not a plain number").hint("write it in decimals, such as 12 or 1.5"));
            Value::None
        })
    }

    fn named_entry(&self, key: &Expr, value: &Expr) -> Option<Entry> {
        let key = self.node(key);
        let name = match &key.value {
            Value::Text(name) | Value::Word(name) => name.clone(),
            Value::Number(number) => number.to_string(),
            _ => return self.report.keep(Err(key.span.fault("a key here is a name in quotes"))),
        };
        Some(Entry { key: name, key_span: key.span, node: self.node(value) })
    }

    fn fields(&self, tag: Option<String>, fields: &[StructField]) -> Value {
        let entry = |field: &StructField| Entry {
            key: field.name.name.to_string(),
            key_span: self.span(&field.name.span),
            node: self.node(&field.value),
        };
        self.table(tag, false, fields.iter().map(entry).collect())
    }

    fn table(&self, tag: Option<String>, named: bool, mut entries: Vec<Entry>) -> Value {
        let mut seen = HashSet::new();
        entries.retain(|entry| {
            let is_new = seen.insert(entry.key.clone());
            if !is_new {
                let fault = entry.key_span.fault(format!("`{}` is given twice", entry.key));
                self.report.add(fault.hint("keep one of them, or rename one"));
            }
            is_new
        });
        Value::Table(Table { tag, named, entries })
    }
}
