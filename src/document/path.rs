//! Paths into the tree, such as `species.wolf.skills.melee`, and overrides of the value at one.

use std::sync::Arc;

use super::node::find_item;
use super::{Entry, Fault, Faults, Node, Report, Source, Span, Value, suggestion};

#[derive(Clone, Debug)]
struct Segment {
    /// None for `*`, which is every entry.
    key: Option<String>,
    span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Path(Vec<Segment>);

impl Path {
    const MOST_SEGMENTS: usize = 32;

    pub(crate) fn parse(source: &Arc<Source>) -> Result<Self, Fault> {
        match Self::parse_start(source)? {
            (path, end) if end == source.text.len() => Ok(path),
            (_, end) => Err(Span::new(source, end..source.text.len()).fault("a path has no `=`")),
        }
    }

    /// Reads a path up to an `=` or the end, and says where it stopped.
    fn parse_start(source: &Arc<Source>) -> Result<(Self, usize), Fault> {
        let (text, mut segments, mut start) = (&source.text, Vec::new(), 0);
        loop {
            let rest = &text[start..];
            let (key, length) = match rest.strip_prefix('"').map(|quoted| quoted.split_once('"')) {
                Some(Some((key, _))) => (Some(key), key.len() + 2),
                Some(None) => return Err(Span::new(source, start..text.len()).fault("this quote is not closed")),
                None => {
                    let bare = rest.split(['.', '=']).next().unwrap_or_default();
                    (Some(bare.trim()).filter(|key| *key != "*"), bare.len())
                }
            };
            let (end, span) = (start + length, Span::new(source, start..start + length));
            if key == Some("") || segments.len() == Self::MOST_SEGMENTS {
                return Err(span.fault("this is not a path").hint("a path looks like species.wolf.skills.melee"));
            }
            segments.push(Segment { key: key.map(str::to_owned), span });
            match text[end..].chars().next() {
                Some('.') => start = end + 1,
                Some('=') | None => return Ok((Self(segments), end)),
                Some(_) => return Err(Span::new(source, end..end + 1).fault("a dot or `=` should follow the quote")),
            }
        }
    }

    /// The keys, with none for each `*`.
    pub(crate) fn keys(&self) -> impl Iterator<Item = Option<&str>> {
        self.0.iter().map(|segment| segment.key.as_deref())
    }

    /// The value that the tree spells out at this path; the first, where there is a `*`.
    pub(crate) fn find<'a>(&self, root: &'a Node) -> Option<&'a Node> {
        self.0.iter().try_fold(root, |node, segment| match (&node.value, &segment.key) {
            (Value::List(items) | Value::Tuple(_, items), Some(key)) => {
                items.get(find_item(items, key, &segment.span).ok()?)
            }
            (Value::List(items) | Value::Tuple(_, items), None) => items.first(),
            (_, Some(key)) => node.get(key),
            (_, None) => node.entries().first().map(|entry| &entry.node),
        })
    }
}

/// `path=value`.
#[derive(Clone, Debug)]
pub(crate) struct Override {
    pub path: Path,
    value: Node,
}

impl Override {
    /// A value that is not RON is taken as text, so that a name needs no quotes.
    pub(crate) fn parse(source: &Arc<Source>) -> Result<Self, Faults> {
        let (path, end) = Path::parse_start(source)?;
        let span = Span::new(source, end + 1..source.text.len());
        let text = span.text().trim().to_owned();
        if text.is_empty() {
            let fault = Span::whole(source).fault("there is no value here");
            return Err(fault.hint("write PATH=VALUE, such as rules.round_limit=30").into());
        }
        let value = match Node::parse_part(source, span.range.clone()) {
            Ok(value) => value,
            Err(faults) if text.contains(['(', '[', '{', '"']) => return Err(faults),
            Err(_) => Node { span, value: Value::Text(text) },
        };
        Ok(Self { path, value })
    }

    pub(crate) fn apply(&self, root: &mut Node, report: &Report) {
        self.descend(root, &self.path.0, report);
    }

    fn descend(&self, node: &mut Node, path: &[Segment], report: &Report) {
        let Some((Segment { key, span }, rest)) = path.split_first() else { return node.merge(&self.value, report) };
        match &node.value {
            Value::None => *node = Node::table(span, false, Vec::new()),
            // `Tactician` is short for `Tactician()`, whose fields can be set.
            Value::Word(tag) => {
                node.value = Value::Table(super::Table { tag: Some(tag.clone()), ..Default::default() })
            }
            _ => {}
        }
        match (&mut node.value, key) {
            (Value::List(items) | Value::Tuple(_, items), Some(key)) => {
                if let Some(place) = report.keep(find_item(items, key, span)) {
                    self.descend(&mut items[place], rest, report);
                }
            }
            (Value::List(items) | Value::Tuple(_, items), None) if !items.is_empty() => {
                items.iter_mut().for_each(|item| self.descend(item, rest, report));
            }
            (Value::Table(table), None) if !table.entries.is_empty() => {
                table.entries.iter_mut().for_each(|entry| self.descend(&mut entry.node, rest, report));
            }
            (Value::Table(table), Some(key)) => {
                if let Some(entry) = table.entries.iter_mut().find(|entry| entry.key == *key) {
                    return self.descend(&mut entry.node, rest, report);
                }
                // A slip in a name would otherwise define something new that nothing uses.
                if table.named && (!rest.is_empty() || matches!(self.value.value, Value::None)) {
                    let known = table.entries.iter().map(|entry| entry.key.as_str());
                    return report.add(span.fault(format!("`{key}` is not defined")).hint(suggestion(key, known)));
                }
                let mut node = Node { span: span.clone(), value: Value::None };
                self.descend(&mut node, rest, report);
                table.entries.push(Entry { key: key.clone(), key_span: span.clone(), node });
            }
            (_, None) => report.add(span.fault("there is nothing here for `*` to stand for")),
            (_, Some(key)) => report.add(
                span.fault(format!("`{key}` cannot be set: what comes before it is a single value"))
                    .hint("end the path there"),
            ),
        }
    }
}
