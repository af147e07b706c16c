//! `PATH=1..6` and `PATH=a,b`: a path, and the values that a study gives it.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

use super::error::Error;
use super::plan::{MAX_CELLS, count_cells};
use crate::document::{Fault, Faults, Node, Path, Source, Span, Value};
use crate::scenario::value_at;
use crate::{Blueprint, Scenario};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Axis {
    pub path: String,
    /// At least one.
    pub values: Vec<Choice>,
}

/// An axis as a builder is given it, before there is a scenario to read it against.
#[derive(Clone, Debug)]
pub(super) enum AxisSpec {
    Values(Axis),
    /// Such as `PATH=1..6`.
    Text(String),
}

/// A value for a path of a scenario.
///
/// Numbers and booleans convert to one. So does text, which is read as [`Blueprint::set`] reads a value: `"spear"`,
/// `"none"` or `"Range(15, 25)"`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice(String);

/// A value for each of some paths. It serialises as a map, with numbers as numbers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setting(pub(crate) Vec<(String, Choice)>);

impl AxisSpec {
    pub(super) fn new(path: &str, values: impl IntoIterator<Item = impl Into<Choice>>) -> Self {
        // One more than the limit is enough to refuse an endless range.
        let values = values.into_iter().take(MAX_CELLS + 1).map(Into::into).collect();
        Self::Values(Axis { path: path.trim().to_owned(), values })
    }

    /// `origin` is the place that a fault names.
    pub(super) fn read(&self, scenario: &Scenario, origin: &str) -> Result<Axis, Faults> {
        let axis = match self {
            Self::Text(text) => return Axis::parse(text, scenario, origin),
            Self::Values(axis) => axis,
        };
        Path::parse(&Source::new(origin, axis.path.as_str()))?;
        let problem = match axis.values.len() {
            0 => "no values",
            1..=MAX_CELLS => return Ok(axis.clone()),
            _ => "too many values",
        };
        Err(Fault::new(format!("`{}` has {problem}", axis.path)).hint(format!("give from 1 to {MAX_CELLS}")).into())
    }

    /// Reads several, which must have different paths and not too many combinations.
    pub(super) fn read_all(specs: &[Self], scenario: &Scenario, origin: &str) -> Result<Vec<Axis>, Error> {
        let mut axes: Vec<Axis> = Vec::new();
        for spec in specs {
            let axis = spec.read(scenario, origin)?;
            if axes.iter().any(|known| known.path == axis.path) {
                return Err(Error::VariedTwice(axis.path));
            }
            axes.push(axis);
        }
        count_cells(axes.iter().map(|axis| axis.values.len()))?;
        Ok(axes)
    }
}

impl Axis {
    /// `scenario` gives the names that `*` stands for.
    fn parse(text: &str, scenario: &Scenario, origin: &str) -> Result<Self, Faults> {
        let source = Source::new(origin, text);
        let whole = Span::whole(&source);
        let Some(equals) = top_level(&source.text, '=').next() else {
            return Err(whole.fault("there are no values here").hint("write PATH=1..6 or PATH=a,b").into());
        };
        let path = Path::parse(&Source::new(origin, &source.text[..equals]))?;
        let mut values = Vec::new();
        for item in items(&source, equals + 1) {
            match item.text().trim() {
                "" => return Err(item.fault("a value is missing here").hint("write PATH=1..6 or PATH=a,b").into()),
                "*" => values.extend(every_name(&path, scenario, &item)?),
                text => values.extend(range(text, &item)?.unwrap_or_else(|| vec![Choice(text.to_owned())])),
            }
            count_cells([values.len()])?;
        }
        Ok(Self { path: source.text[..equals].trim().to_owned(), values })
    }
}

/// The offsets of `separator` outside quotes and brackets.
fn top_level(text: &str, separator: char) -> impl Iterator<Item = usize> {
    let (mut depth, mut is_quoted, mut is_escaped) = (0_usize, false, false);
    text.char_indices().filter_map(move |(place, letter)| {
        match letter {
            _ if std::mem::take(&mut is_escaped) => {}
            '\\' => is_escaped = is_quoted,
            '"' => is_quoted = !is_quoted,
            '(' | '[' | '{' if !is_quoted => depth += 1,
            ')' | ']' | '}' if !is_quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        (letter == separator && depth == 0 && !is_quoted).then_some(place)
    })
}

/// The path and the value of `PATH=VALUE`.
pub(crate) fn split_change(change: &str) -> Option<(&str, &str)> {
    let equals = top_level(change, '=').next()?;
    Some((change[..equals].trim(), change[equals + 1..].trim()))
}

/// What stands between the commas, from `start` on.
fn items(source: &Arc<Source>, start: usize) -> Vec<Span> {
    let ends = top_level(&source.text[start..], ',').map(|comma| start + comma).chain([source.text.len()]);
    ends.scan(start, |start, end| Some(Span::new(source, std::mem::replace(start, end + 1)..end))).collect()
}

/// Splits a list at its commas, leaving those in quotes and brackets.
#[cfg(feature = "cli")]
pub(crate) fn split_list(text: &str) -> Vec<Choice> {
    items(&Source::new("", text), 0).iter().map(|item| Choice(item.text().trim().to_owned())).collect()
}

/// `low..high` or `low..high:step`. The step is by default the last decimal place that is written.
fn range(text: &str, at: &Span) -> Result<Option<Vec<Choice>>, Fault> {
    const MAX_DECIMALS: usize = 6;
    let is_numeric = |letter: char| letter.is_ascii_digit() || "+-.".contains(letter);
    let Some((low, rest)) = text.split_once("..").filter(|_| text.starts_with(is_numeric)) else { return Ok(None) };
    let rest = rest.strip_prefix('=').unwrap_or(rest);
    let (high, step) = rest.split_once(':').map_or((rest, None), |(high, step)| (high, Some(step)));
    let decimals =
        [low, high].into_iter().chain(step).filter_map(|part| Some(part.trim().split_once('.')?.1.len())).max();
    let unit = 10_u32.pow(decimals.unwrap_or(0).min(MAX_DECIMALS) as u32);
    let units = |part: &str| {
        let number = part.trim().parse().ok().filter(|number: &f64| number.abs() <= 1e9 && !part.starts_with('.'));
        let malformed = || at.fault("this is not a range").hint("write it like 1..6, 0.5..2.0 or 10..50:5");
        number.map(|number| (number * f64::from(unit)).round() as i64).ok_or_else(malformed)
    };
    let (low, high, step) = (units(low)?, units(high)?, step.map_or(Ok(1), units)?);
    if low > high || step <= 0 {
        return Err(at.fault("this range is empty").hint("put the lower end first, and give a step above 0"));
    }
    let count =
        count_cells([usize::try_from((high - low) / step + 1).unwrap_or(usize::MAX)]).map_err(|fault| fault.at(at))?;
    Ok(Some((0..count as i64).map(|place| Choice::from((low + place * step) as f64 / f64::from(unit))).collect()))
}

/// The names that the scenario defines of the kind that `path` takes.
fn every_name(path: &Path, scenario: &Scenario, at: &Span) -> Result<Vec<Choice>, Fault> {
    let field = path.keys().flatten().filter(|key| key.parse::<usize>().is_err()).last().unwrap_or_default();
    let section = match field {
        "policy" => {
            return Ok(["Idle", "Random", "Brute", "Tactician", "Search"].map(|name| Choice(name.to_owned())).into());
        }
        "faction" if scenario.factions().len() > 0 => return Ok(scenario.factions().map(Choice::name).collect()),
        "faction" => "factions",
        "weapon" | "off_hand" | "spare" | "unarmed" | "bash" => "weapons",
        "armour" => "armours",
        "shield" => "shields",
        "species" | "mount" => "species",
        "belt" | "pack" => "items",
        "zone" => "zones",
        "like" => path.keys().flatten().next().unwrap_or_default(),
        "traits" | "abilities" | "statuses" => field,
        _ => {
            return Err(at
                .fault(format!("`{field}` does not take a name, so `*` stands for nothing"))
                .hint("list the values"));
        }
    };
    let entries = scenario.compiled(0).tree.get(section).into_iter().flat_map(|section| section.entries());
    let own =
        entries.filter(|entry| entry.key_span.source.name != "@defaults" && !matches!(entry.node.value, Value::None));
    let names: Vec<_> = own.map(|entry| Choice::name(&entry.key)).collect();
    if names.is_empty() {
        Err(at.fault(format!("this scenario defines no {section}")).hint("list the values"))
    } else {
        Ok(names)
    }
}

impl Choice {
    /// A name, quoted, so that it may hold any characters or be a word such as `none`.
    pub fn name(name: &str) -> Self {
        Self(ron::to_string(name).unwrap_or_default())
    }

    /// The number that it is, if it is one.
    pub fn number(&self) -> Option<f64> {
        self.0.parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// The value as RON text.
    pub fn as_written(&self) -> &str {
        &self.0
    }

    pub(super) fn to_json(&self) -> serde_json::Value {
        let plain = serde_json::from_str(&self.0)
            .ok()
            .filter(|value: &serde_json::Value| value.is_number() || value.is_boolean());
        plain.unwrap_or_else(|| self.to_string().into())
    }
}

macro_rules! choice_from {
    ($($value:ty),+) => {$(
        impl From<$value> for Choice {
            fn from(value: $value) -> Self {
                Self(value.to_string())
            }
        }
    )+};
}

choice_from!(bool, i32, i64, u8, u16, u32, u64, usize, f64, &str, String, &String);

/// A name is shown without its quotes.
impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&ron::from_str::<String>(&self.0).unwrap_or_else(|_| self.0.clone()).replace(char::is_control, " "))
    }
}

impl Setting {
    /// Each path with its value, in the order of the study's axes.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Choice)> {
        self.0.iter().map(|(path, value)| (path.as_str(), value))
    }

    /// The value at a path, if the study varied it.
    pub fn get(&self, path: &str) -> Option<&Choice> {
        self.iter().find(|(own, _)| *own == path).map(|(_, value)| value)
    }

    /// From changes of the form `PATH=VALUE`. Any that is not is left out.
    pub(super) fn of_changes(changes: &[String]) -> Self {
        let changes = changes.iter().filter_map(|change| split_change(change));
        Self(changes.map(|(path, value)| (path.to_owned(), value.into())).collect())
    }

    /// Each value as `PATH=VALUE`.
    pub(super) fn changes(&self) -> Vec<String> {
        self.0.iter().map(|(path, value)| format!("{path}={}", value.0).replace(char::is_control, " ")).collect()
    }

    /// Every combination of the axes' values, the last axis changing fastest. There are at most [`MAX_CELLS`].
    pub(crate) fn combinations(axes: &[Axis]) -> Vec<Self> {
        axes.iter().fold(vec![Self::default()], |settings, axis| {
            let extended =
                settings.iter().flat_map(|setting| axis.values.iter().map(|value| setting.with(&axis.path, value)));
            extended.take(MAX_CELLS).collect()
        })
    }

    pub(super) fn with(&self, path: &str, value: &Choice) -> Self {
        Self(self.0.iter().cloned().chain([(path.to_owned(), value.clone())]).collect())
    }

    pub(super) fn and(&self, more: &Self) -> Self {
        Self([self.0.as_slice(), &more.0].concat())
    }

    /// With each path cut to its last word, unless two would then be alike or one a bare index.
    pub(crate) fn brief(&self) -> Self {
        let last = |path: &'_ str| top_level(path, '.').last().map_or(path, |dot| &path[dot + 1..]).to_owned();
        let cut = |(path, value): &(String, Choice)| {
            let is_unique = self.0.iter().filter(|(other, _)| last(other) == last(path)).count() == 1;
            let is_word = last(path).starts_with(char::is_alphabetic);
            (if is_unique && is_word { last(path) } else { path.clone() }, value.clone())
        };
        Self(self.0.iter().map(cut).collect())
    }

    /// The scenario with these values. `origin` is the place that a fault names.
    pub(super) fn build(&self, blueprint: &Blueprint, origin: &str) -> Result<Scenario, Faults> {
        self.laid_on(blueprint, origin)?.build()
    }

    /// The blueprint with these values.
    pub(super) fn laid_on(&self, blueprint: &Blueprint, origin: &str) -> Result<Blueprint, Faults> {
        let mut blueprint = blueprint.clone();
        for (path, value) in &self.0 {
            blueprint.set_from(origin, &format!("{path}={}", value.0))?;
        }
        Ok(blueprint)
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(|(path, value)| format!("{path}={value}")).collect::<Vec<_>>().join(", "))
    }
}

/// The paths that one stands for, where a key that is none stands for every entry.
pub(crate) fn expand(tree: &Node, keys: &[Option<&str>]) -> Vec<Vec<String>> {
    keys.iter().fold(vec![Vec::new()], |paths, key| {
        let longer = paths.iter().flat_map(|path| {
            let node = || value_at(tree, &path.iter().map(String::as_str).collect::<Vec<_>>());
            let next = key.map(|key| vec![key.to_owned()]).or_else(|| {
                Some(match &node()?.value {
                    Value::List(items) | Value::Tuple(_, items) => (0..items.len()).map(|at| at.to_string()).collect(),
                    Value::Table(table) => table.entries.iter().map(|entry| entry.key.clone()).collect(),
                    _ => Vec::new(),
                })
            });
            next.into_iter().flatten().map(move |key| [&path[..], &[key]].concat())
        });
        longer.collect()
    })
}

/// A name as a step of a path.
pub(crate) fn path_key(name: &str) -> String {
    if name.contains(['.', ',', '=', '*']) || name.trim() != name { format!("\"{name}\"") } else { name.to_owned() }
}

impl Serialize for Setting {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(path, value)| (path, value.to_json())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> Result<String, String> {
        let axis = Axis::parse(text, &Scenario::load("scenarios/bench_4v4.ron").unwrap(), "vary");
        let axis = axis.map_err(|faults| faults.all()[0].message().to_owned())?;
        Ok(axis.values.iter().map(Choice::to_string).collect::<Vec<_>>().join("|"))
    }

    #[test]
    fn values_are_ranges_with_both_ends_or_names_or_ron() {
        for (text, expected) in [
            ("a=-1..2", "-1|0|1|2"),
            ("a=0.1..0.3", "0.1|0.2|0.3"),
            ("a=10..25:5,99", "10|15|20|25|99"),
            (r#"a."b=c".d="x, y",Range(1, 2),none"#, "x, y|Range(1, 2)|none"),
            ("a.weapon=*,fists", "sword|fists"),
        ] {
            assert_eq!(values(text).unwrap(), expected);
        }
    }

    #[test]
    fn paths_are_cut_only_where_they_stay_clear() {
        let paths = ["species.a.speed", "species.b.speed", "species.a.health.0", "species.a.skills.melee"];
        let setting = Setting(paths.map(|path| (path.to_owned(), 1.0.into())).into());
        assert_eq!(setting.brief().to_string(), "species.a.speed=1, species.b.speed=1, species.a.health.0=1, melee=1");
    }

    #[test]
    fn an_empty_a_malformed_or_a_vast_range_is_refused() {
        for (text, words) in [
            ("a=6..1", "empty"),
            ("a=1..6:0", "empty"),
            ("a=1..", "not a range"),
            ("a=1...6", "not a range"),
            ("a=1,,2", "missing"),
            ("a", "no values"),
            ("a=0..999999999", "limit"),
            ("a.speed=*", "stands for nothing"),
        ] {
            assert!(values(text).unwrap_err().contains(words), "{text}");
        }
    }
}
