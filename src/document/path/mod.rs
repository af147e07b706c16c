//! Paths into the tree, such as `species.wolf.skills.melee`, and overrides of the value at one.

mod words;

use std::collections::HashSet;
use std::sync::Arc;

use super::node::find_item;
use super::{Entry, Fault, Faults, Node, Report, Source, Span, Table, Value, suggestion};

const NOTHING_FOR_STAR: &str = "there is nothing here for `*` to stand for";

#[derive(Clone, Debug)]
struct Segment {
    /// None for `*`, which is every entry.
    key: Option<String>,
    span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Path(Vec<Segment>);

impl Path {
    const MAX_SEGMENTS: usize = 32;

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
            if key == Some("") || segments.len() == Self::MAX_SEGMENTS {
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
        root.reach("", &self.keys().collect::<Vec<_>>())
    }
}

impl Node {
    /// As [`Path::find`], from this node, which is under the key `field`.
    pub(crate) fn reach(&self, field: &str, keys: &[Option<&str>]) -> Option<&Self> {
        let Some((&key, rest)) = keys.split_first() else { return Some(self) };
        let next = match (&self.value, key) {
            (Value::List(items) | Value::Tuple(_, items), Some(key)) => match find_item(items, key, &self.span) {
                Ok(index) => &items[index],
                Err(_) => {
                    let words: Vec<_> = keys.iter().copied().collect::<Option<_>>()?;
                    let steps = words::find(self, field, &words, &self.span)?.ok()?;
                    return self.at(&steps.iter().map(String::as_str).collect::<Vec<_>>());
                }
            },
            (Value::List(items) | Value::Tuple(_, items), None) => items.first()?,
            // `health: 40` is short for `Points(40)`.
            (Value::Number(_), Some(key)) if key == "0" || words::tag_of(field, key).is_some() => self,
            (_, Some(key)) => self.get(key)?,
            (_, None) => &self.entries().first()?.node,
        };
        next.reach(key.unwrap_or_default(), rest)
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

    pub(crate) fn apply(&self, root: &mut Node, implied: Implied, report: &Report) {
        let is_spelled = self.path.keys().all(|key| key.is_some()) && self.path.find(root).is_some();
        let before = (!is_spelled).then(|| root.clone());
        Descent { value: &self.value, before, implied, trail: Vec::new(), report }.descend(root, &self.path.0);
    }
}

/// The steps to the number that the rest of a path names by its words, if it does not name an item of `node`.
fn by_words(node: &Node, field: &str, path: &[Segment]) -> Option<Result<Vec<String>, Fault>> {
    let (Value::List(items) | Value::Tuple(_, items)) = &node.value else { return None };
    let (Segment { key, span }, last) = (path.first()?, path.last()?);
    key.as_deref().filter(|key| key.parse::<usize>().is_err() && find_item(items, key, span).is_err())?;
    let words: Vec<_> = path.iter().map(|segment| segment.key.as_deref()).collect::<Option<_>>()?;
    words::find(node, field, &words, &Span::new(&span.source, span.range.start..last.span.range.end))
}

/// What a tree has at some keys, counting what it inherits and what it leaves to a default.
pub(crate) type Implied = fn(&Node, &[&str]) -> Option<Node>;

/// An override on its way down a tree.
struct Descent<'a> {
    value: &'a Node,
    /// The tree as it was, unless it spells out the whole path.
    before: Option<Node>,
    implied: Implied,
    /// The keys so far, with an index for each item of a list.
    trail: Vec<String>,
    report: &'a Report,
}

impl Descent<'_> {
    fn implied(&self) -> Option<Node> {
        (self.implied)(self.before.as_ref()?, &self.trail.iter().map(String::as_str).collect::<Vec<_>>())
    }

    /// The node to descend into where the tree has nothing. A table starts empty, since tables merge field by field.
    /// Any other value replaces what it inherits, and so starts as a copy of the inherited value.
    fn seed(&self, span: &Span) -> Node {
        match self.implied().map(|node| node.value) {
            Some(Value::Table(Table { tag: None, named, .. })) => Node::table(span, named, Vec::new()),
            Some(value) => span.node(value),
            None => Node::table(span, false, Vec::new()),
        }
    }

    fn enter(&mut self, key: String, node: &mut Node, rest: &[Segment]) {
        self.trail.push(key);
        self.descend(node, rest);
        self.trail.pop();
    }

    fn descend(&mut self, node: &mut Node, path: &[Segment]) {
        let report = self.report;
        let Some((Segment { key, span }, rest)) = path.split_first() else { return node.merge(self.value, report) };
        if matches!(node.value, Value::None) {
            *node = self.seed(span);
        }
        let field = self.trail.last().map_or("", String::as_str);
        let tag = key.as_deref().and_then(|key| words::tag_of(field, key));
        if let Some(tag) = tag.filter(|_| rest.is_empty() && node.entries().is_empty()) {
            *node = self.value.span.call(tag, [self.value.clone()]);
            return;
        }
        if let Some(steps) = by_words(node, field, path) {
            let segment = |key| Segment { key: Some(key), span: span.clone() };
            let Some(steps) = report.keep(steps) else { return };
            return self.descend(node, &steps.into_iter().map(segment).collect::<Vec<_>>());
        }
        match (&mut node.value, key) {
            (Value::Word(tag), Some(key)) if key.parse::<usize>().is_ok() => report.add(
                span.fault(format!("`{tag}` has no value {key}"))
                    .hint("end the path before it, and give the whole value"),
            ),
            // `Tactician` is short for `Tactician()`, whose fields can be set.
            (Value::Word(tag), _) => {
                node.value = Value::Table(Table { tag: Some(tag.clone()), ..Table::default() });
                self.descend(node, path);
            }
            // `health: 40` is short for `Points(40)`.
            (Value::Number(_), Some(key)) if key == "0" => self.descend(node, rest),
            (Value::List(items) | Value::Tuple(_, items), Some(key)) => {
                if let Some(index) = report.keep(find_item(items, key, span)) {
                    self.enter(index.to_string(), &mut items[index], rest);
                }
            }
            (Value::List(items) | Value::Tuple(_, items), None) if !items.is_empty() => {
                items.iter_mut().enumerate().for_each(|(index, item)| self.enter(index.to_string(), item, rest));
            }
            (Value::Table(table), None) => self.set_every(table, span, rest),
            (Value::Table(table), Some(key)) => self.set_one(table, key, span, rest),
            (_, None) => report.add(span.fault(NOTHING_FOR_STAR)),
            (_, Some(key)) => report.add(
                span.fault(format!("`{key}` cannot be set: what comes before it is a single value"))
                    .hint("end the path there"),
            ),
        }
    }

    fn set_every(&mut self, table: &mut Table, span: &Span, rest: &[Segment]) {
        let implied = self.implied();
        let spelled: HashSet<_> = table.entries.iter().map(|entry| entry.key.clone()).collect();
        let unspelled = implied.iter().flat_map(Node::entries).filter(|entry| !spelled.contains(&entry.key));
        let live = unspelled.filter(|entry| !matches!(entry.node.value, Value::None));
        table.entries.extend(live.map(|entry| span.node(Value::None).under(&entry.key)));
        if table.entries.is_empty() {
            self.report.add(span.fault(NOTHING_FOR_STAR));
        }
        table.entries.iter_mut().for_each(|entry| self.enter(entry.key.clone(), &mut entry.node, rest));
    }

    fn set_one(&mut self, table: &mut Table, key: &str, span: &Span, rest: &[Segment]) {
        if let Some(entry) = table.entries.iter_mut().find(|entry| entry.key == key) {
            return self.enter(key.to_owned(), &mut entry.node, rest);
        }
        // A misspelt name would otherwise define something new that nothing uses.
        if table.named && (!rest.is_empty() || matches!(self.value.value, Value::None)) {
            let implied = self.implied();
            if implied.as_ref().and_then(|node| node.at(&[key])).is_none() {
                let known = implied.as_ref().map_or(table.entries.as_slice(), Node::entries);
                let hint = suggestion(key, known.iter().map(|entry| entry.key.as_str()));
                return self.report.add(span.fault(format!("`{key}` is not defined")).hint(hint));
            }
        }
        let mut node = span.node(Value::None);
        self.enter(key.to_owned(), &mut node, rest);
        table.entries.push(Entry { key: key.to_owned(), key_span: span.clone(), node });
    }
}
