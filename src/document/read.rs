//! Typed values out of the tree. A reader that meets a fault notes it and gives `None`, and its
//! caller goes on, so that one pass finds them all.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Entry, Node, Report, Span, Value, suggestion};

/// A value that is being read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Item<'a> {
    pub node: &'a Node,
    pub report: &'a Report,
}

impl<'a> Item<'a> {
    const LONGEST_NAME: usize = 80;

    pub(crate) fn new(node: &'a Node, report: &'a Report) -> Self {
        Self { node, report }
    }

    pub(crate) fn span(self) -> &'a Span {
        &self.node.span
    }

    fn child(self, node: &'a Node) -> Self {
        Self { node, ..self }
    }

    /// Notes a fault at this value.
    pub(crate) fn refuse<T>(self, message: impl Into<String>, hint: impl Into<String>) -> Option<T> {
        self.report.add(self.span().fault(message).hint(hint));
        None
    }

    pub(crate) fn expected<T>(self, what: &str, hint: impl Into<String>) -> Option<T> {
        let found = match &self.node.value {
            Value::List(_) => "a list".to_owned(),
            Value::Table(_) | Value::Tuple(..) => "something in brackets".to_owned(),
            _ => format!("`{}`", self.node.to_string().chars().take(Self::LONGEST_NAME).collect::<String>()),
        };
        self.refuse(format!("expected {what}, found {found}"), hint)
    }

    pub(crate) fn is_number(self) -> bool {
        matches!(self.node.value, Value::Number(_))
    }

    pub(crate) fn is_list(self) -> bool {
        matches!(self.node.value, Value::List(_))
    }

    pub(crate) fn is_quoted(self) -> bool {
        matches!(self.node.value, Value::Text(_))
    }

    pub(crate) fn number(self, range: RangeInclusive<f64>) -> Option<f64> {
        let hint = || format!("give a number from {} to {}", range.start(), range.end());
        match &self.node.value {
            Value::Number(number) if range.contains(number) => Some(*number),
            Value::Number(number) => self.refuse(format!("{number} is out of range"), hint()),
            Value::Text(text) if text.contains(',') && text.replace(',', ".").parse::<f64>().is_ok() => {
                self.expected("a number", "this looks like a decimal comma; write a point: 1.5")
            }
            Value::Text(text) if text.trim().parse().is_ok_and(f64::is_finite) => {
                self.expected("a number", "write it without the quotes")
            }
            Value::Text(text) if text.contains(|letter: char| letter.is_numeric()) => {
                self.expected("a number", format!("{}, in plain digits and with no unit or remark", hint()))
            }
            _ => self.expected("a number", hint()),
        }
    }

    /// A whole number; `4.0` is one.
    pub(crate) fn whole<T>(self, range: RangeInclusive<T>) -> Option<T>
    where
        T: Copy + Display + Into<f64> + TryFrom<i64>,
    {
        let number = self.number((*range.start()).into()..=(*range.end()).into())?;
        if number.fract() != 0.0 {
            let hint = format!("give a whole number from {} to {}", range.start(), range.end());
            return self.refuse(format!("{number} is not a whole number"), hint);
        }
        T::try_from(number as i64).ok()
    }

    /// A number of points with at most one decimal, as whole tenths.
    pub(crate) fn tenths(self, range: RangeInclusive<i32>) -> Option<i32> {
        let tenths = self.number(f64::from(*range.start())..=f64::from(*range.end()))? * 10.0;
        if (tenths - tenths.round()).abs() > 1e-6 {
            return self.refuse("points are counted in tenths", "give at most one decimal, such as 1.5");
        }
        Some(tenths.round() as i32)
    }

    pub(crate) fn flag(self) -> Option<bool> {
        match self.node.value {
            Value::Bool(flag) => Some(flag),
            _ => self.choice("value", &[("true", true), ("false", false)]),
        }
    }

    /// Text of any length, which may hold tabs.
    pub(crate) fn text(self) -> Option<&'a str> {
        self.node.as_text().or_else(|| self.expected("text", "put it in double quotes"))
    }

    /// Text that is fit to print.
    pub(crate) fn name(self) -> Option<&'a str> {
        self.text().filter(|name| is_fit_name(name, self.span(), self.report))
    }

    /// One of some words, in any letter case.
    pub(crate) fn choice<T: Copy>(self, what: &str, choices: &[(&str, T)]) -> Option<T> {
        let words = || choices.iter().map(|(word, _)| *word);
        let Some(word) = self.node.as_text() else {
            return self.expected("a word", format!("the choices are: {}", words().collect::<Vec<_>>().join(", ")));
        };
        let found = choices.iter().find(|(known, _)| same_word(known, word)).map(|(_, choice)| *choice);
        found.or_else(|| self.refuse(format!("unknown {what} `{word}`"), suggestion(word, words())))
    }

    /// The items of a list. Anything else is a fault, and has none.
    pub(crate) fn list(self) -> impl Iterator<Item = Self> + Clone + use<'a> {
        let items = match &self.node.value {
            Value::List(items) => Some(items.as_slice()),
            _ => self.expected("a list", "put it in square brackets: [...]"),
        };
        items
            .unwrap_or_default()
            .iter()
            .filter(|node| !matches!(node.value, Value::None))
            .map(move |node| self.child(node))
    }

    /// Reads every item of a list, and keeps those without faults.
    pub(crate) fn each<T>(self, read: impl FnMut(Self) -> Option<T>) -> Vec<T> {
        self.list().filter_map(read).collect()
    }

    /// Exactly `N` values in round brackets, as in `example`.
    pub(crate) fn tuple<const N: usize>(self, example: &str) -> Option<[Self; N]> {
        match &self.node.value {
            Value::Tuple(None, items) | Value::List(items) if items.len() == N => {
                Some(std::array::from_fn(|index| self.child(&items[index])))
            }
            _ => self.expected(&format!("{N} values"), format!("write it like {example}")),
        }
    }

    /// The entries of a table of the designer's own names, in order, without those cleared.
    pub(crate) fn named(self) -> impl Iterator<Item = (&'a str, Self)> + use<'a> {
        if !matches!(self.node.value, Value::Table(_)) {
            self.expected::<()>("names and their values", "write it like {\"name\": (...)}");
        }
        let is_kept = move |entry: &&Entry| {
            !matches!(entry.node.value, Value::None) && is_fit_name(&entry.key, &entry.key_span, self.report)
        };
        self.node.entries().iter().filter(is_kept).map(move |entry| (entry.key.as_str(), self.child(&entry.node)))
    }

    /// The fields of a `what`, such as "weapon".
    pub(crate) fn fields(self, what: &'static str) -> Fields<'a> {
        let is_table = matches!(self.node.value, Value::Table(_));
        if !is_table {
            self.expected::<()>(&format!("the fields of {}", with_article(what)), "write it like (field: value, ...)");
        }
        Fields { item: self, what, asked: Vec::new(), is_table }
    }

    /// One of several tagged variants, such as `Rolled`, `Fixed(3)` or `Rect(width: 1)`.
    pub(crate) fn variant(self, what: &'static str, tags: &[&'static str]) -> Option<Variant<'a>> {
        let (word, values) = match &self.node.value {
            Value::Word(word) | Value::Text(word) => (word, [].as_slice()),
            Value::Tuple(Some(word), values) => (word, values.as_slice()),
            Value::Table(super::Table { tag: Some(word), .. }) => (word, [].as_slice()),
            _ => return self.expected(&with_article(what), format!("the choices are: {}", tags.join(", "))),
        };
        match tags.iter().find(|tag| same_word(tag, word)) {
            Some(tag) => Some(Variant { item: self, tag, values }),
            None => self.refuse(format!("unknown {what} `{word}`"), suggestion(word, tags.iter().copied())),
        }
    }
}

/// `what` after "a" or "an". Every noun here that starts with `u`, such as "unit", takes "a".
fn with_article(what: &str) -> String {
    format!("{} {what}", if what.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" })
}

/// Whether two words are equal, ignoring letter case, spaces and underscores.
fn same_word(a: &str, b: &str) -> bool {
    fn letters(word: &str) -> impl Iterator<Item = u8> {
        word.bytes().filter(|byte| !b"_ ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}

/// Whether a name is safe to print; if not, a fault is noted. Names are printed everywhere, and checked only here.
fn is_fit_name(name: &str, span: &Span, report: &Report) -> bool {
    let steers =
        |letter: char| letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let fault = if name.trim().is_empty() {
        span.fault("a name cannot be empty")
    } else if name.chars().any(steers) {
        span.fault("this name holds a control character").hint("use letters, digits, spaces and punctuation")
    } else if name.chars().count() > Item::LONGEST_NAME {
        span.fault("this name is too long").hint(format!("the limit is {} characters", Item::LONGEST_NAME))
    } else {
        return true;
    };
    report.add(fault);
    false
}

/// A tagged variant whose tag is known.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Variant<'a> {
    pub item: Item<'a>,
    /// The tag in the reader's spelling, whatever the file's was.
    pub tag: &'static str,
    values: &'a [Node],
}

impl<'a> Variant<'a> {
    /// How many values follow the tag.
    pub(crate) fn arity(self) -> usize {
        self.values.len()
    }

    /// Exactly `N` values, which `example` shows without the tag.
    pub(crate) fn values<const N: usize>(self, example: &str) -> Option<[Item<'a>; N]> {
        if self.values.len() != N || !self.item.node.entries().is_empty() {
            let hint = if N == 0 {
                format!("write just {}", self.tag)
            } else {
                format!("write it like {}({example})", self.tag)
            };
            return self.item.refuse(format!("`{}` takes {N} value{}", self.tag, if N == 1 { "" } else { "s" }), hint);
        }
        Some(std::array::from_fn(|index| self.item.child(&self.values[index])))
    }

    pub(crate) fn value(self, example: &str) -> Option<Item<'a>> {
        self.values::<1>(example).map(|[value]| value)
    }

    /// `value`, if nothing follows the tag.
    pub(crate) fn bare<T>(self, value: T) -> Option<T> {
        self.values::<0>("").map(|_| value)
    }

    /// Its fields; a bare tag has none.
    pub(crate) fn fields(self) -> Fields<'a> {
        if self.values.is_empty() {
            return Fields { item: self.item, what: self.tag, asked: Vec::new(), is_table: true };
        }
        self.item.fields(self.tag)
    }
}

/// The fields of a table. When it is dropped, each field that nobody asked for is a fault.
#[derive(Debug)]
pub(crate) struct Fields<'a> {
    pub item: Item<'a>,
    what: &'static str,
    asked: Vec<&'static str>,
    is_table: bool,
}

impl<'a> Fields<'a> {
    pub(crate) fn get(&mut self, key: &'static str) -> Option<Item<'a>> {
        self.asked.push(key);
        self.item.node.get(key).map(|node| self.item.child(node))
    }

    /// Reads a field that may be absent.
    pub(crate) fn read<T>(&mut self, key: &'static str, read: impl FnOnce(Item<'a>) -> Option<T>) -> Option<T> {
        self.get(key).and_then(read)
    }

    pub(crate) fn require(&mut self, key: &'static str) -> Option<Item<'a>> {
        let item = self.get(key);
        if item.is_none() && self.is_table {
            self.item.refuse::<()>(format!("this {} has no `{key}`", self.what), format!("add `{key}: ...`"));
        }
        item
    }

    pub(crate) fn whole<T>(&mut self, key: &'static str, range: RangeInclusive<T>) -> Option<T>
    where
        T: Copy + Display + Into<f64> + TryFrom<i64>,
    {
        self.get(key)?.whole(range)
    }

    pub(crate) fn flag(&mut self, key: &'static str, default: bool) -> bool {
        self.read(key, Item::flag).unwrap_or(default)
    }

    /// Reads every item of a list that may be absent.
    pub(crate) fn each<T>(&mut self, key: &'static str, read: impl FnMut(Item<'a>) -> Option<T>) -> Vec<T> {
        self.get(key).map(|list| list.each(read)).unwrap_or_default()
    }

    /// The entries of a table of names that may be absent.
    pub(crate) fn named(&mut self, key: &'static str) -> impl Iterator<Item = (&'a str, Item<'a>)> + use<'a> {
        self.get(key).into_iter().flat_map(Item::named)
    }
}

impl Drop for Fields<'_> {
    fn drop(&mut self) {
        for entry in self.item.node.entries().iter().filter(|entry| !self.asked.contains(&entry.key.as_str())) {
            let fault = entry.key_span.fault(format!("unknown field `{}` in this {}", entry.key, self.what));
            self.item.report.add(fault.hint(suggestion(&entry.key, self.asked.iter().copied())));
        }
    }
}
