//! The values that may move, and how large a change of them is.

use std::collections::BTreeSet;

use rand::{Rng, RngExt};

use super::paths::starts_of;
use crate::document::{Fault, Faults, Path, Source};
use crate::stats::gaussian_process::Coordinate;
use crate::study::axis::{AxisSpec, Choice, Setting, path_key};
use crate::study::error::Error;
use crate::study::plan::check_comparable;
use crate::{Blueprint, Scenario};

/// One path, and the values that it may take.
#[derive(Clone, Debug)]
pub(super) struct Dial {
    pub path: String,
    pub keys: Vec<String>,
    /// Numbers are in rising order.
    pub values: Vec<Choice>,
    /// The index of the value that the scenario has, which is always allowed.
    pub start: usize,
    /// How far each value is from the start, as a share of the start. None for names.
    shares: Option<Vec<f64>>,
}

/// The index of a value, for each dial.
pub(super) type Point = Vec<usize>;

#[derive(Clone, Debug)]
pub(super) struct Dials(pub Vec<Dial>);

impl Dial {
    /// What it costs to touch a value at all, so that of two changes of one size the one with fewer values wins.
    const TOUCH: f64 = 0.02;
    /// The size of a change from one name to another.
    const RENAME: f64 = 0.5;
    const MAX_NAMES: usize = 32;

    fn new(keys: Vec<String>, start: Choice, mut values: Vec<Choice>) -> Self {
        let path = keys.iter().map(|key| path_key(key)).collect::<Vec<_>>().join(".");
        let spelling = |value: &Choice| value.to_string().split_whitespace().collect::<String>().replace('"', "");
        values.insert(0, start.clone());
        let numbers: Option<Vec<f64>> = values.iter().map(Choice::number).collect();
        let Some((mut numbers, from)) = numbers.zip(start.number()) else {
            let mut seen = BTreeSet::new();
            values.retain(|value| seen.insert(spelling(value)));
            return Self { path, keys, values, start: 0, shares: None };
        };
        numbers.sort_by(f64::total_cmp);
        numbers.dedup();
        // A value at or near 0 would make any change of it vast.
        let scale = from.abs().max((numbers[numbers.len() - 1] - numbers[0]) / 5.0).max(f64::MIN_POSITIVE);
        Self {
            path,
            keys,
            start: numbers.partition_point(|&number| number < from),
            shares: Some(numbers.iter().map(|number| (number - from) / scale).collect()),
            values: numbers.into_iter().map(Choice::from).collect(),
        }
    }

    /// A dial of whole numbers from 0 to `most`.
    #[cfg(test)]
    pub(super) fn whole(start: usize, most: usize) -> Self {
        Self::new(vec!["made up".to_owned()], start.into(), (0..=most).map(Choice::from).collect())
    }

    /// The species whose cost it is, if it is one.
    pub(super) fn priced_species(&self) -> Option<&str> {
        let [table, species, field] = &self.keys[..] else { return None };
        (table == "species" && field == "cost" && self.shares.is_some()).then_some(species)
    }

    pub(super) fn coordinate(&self, index: usize) -> Coordinate {
        self.shares.as_ref().map_or(Coordinate::Name(index), |shares| Coordinate::Number(shares[index]))
    }

    /// The size of the change from the start to a value.
    pub(super) fn size(&self, index: usize) -> f64 {
        let distance = self.shares.as_ref().map_or(Self::RENAME, |shares| shares[index].abs());
        if index == self.start { 0.0 } else { Self::TOUCH + distance }
    }

    /// The values worth trying from one: the start, the nearest, and then ever fewer as far as the ends.
    pub(super) fn ladder(&self, index: usize) -> BTreeSet<usize> {
        const ALL_UP_TO: usize = 12;
        let last = self.values.len() - 1;
        if self.shares.is_none() || last < ALL_UP_TO {
            return (0..=last).collect();
        }
        let steps = std::iter::successors(Some(1), |steps| Some(2 * steps)).take_while(|steps| *steps < 2 * last);
        steps.flat_map(|steps| [index.saturating_sub(steps), (index + steps).min(last)]).chain([self.start]).collect()
    }

    /// A value picked at random, more often near `index` than far from it.
    pub(super) fn nudged(&self, index: usize, dice: &mut impl Rng) -> usize {
        let count = self.values.len();
        if self.shares.is_none() {
            return dice.random_range(0..count as u32) as usize;
        }
        let steps = libm::pow(count as f64, dice.random_range(0.0..1.0) * dice.random_range(0.0..1.0)) as usize;
        let is_down = index == count - 1 || (index > 0 && dice.random());
        if is_down { index.saturating_sub(steps) } else { (index + steps).min(count - 1) }
    }

    /// A few values that show the shape of the whole range: its ends and the middles on the way there, or every name.
    pub(super) fn survey(&self) -> Vec<usize> {
        let (index, last) = (self.start, self.values.len() - 1);
        let marks = BTreeSet::from([0, index / 2, (index + last).div_ceil(2), last]);
        let marks: Vec<_> = if self.shares.is_some() { marks.into_iter().collect() } else { (0..=last).collect() };
        marks.into_iter().filter(|mark| *mark != index).collect()
    }

    /// Refuses a value that the scenario cannot have. A range that is `shared` by all that a `*` stands for need not
    /// suit each of them, and is cut to what does.
    fn check(&mut self, is_shared: bool, build: impl Fn(&Setting) -> Result<(), Faults>) -> Result<(), Faults> {
        let build = |index: usize| build(&Setting::default().with(&self.path, &self.values[index]));
        let last = self.values.len() - 1;
        if self.shares.is_none() {
            if last > Self::MAX_NAMES {
                let message = format!("`{}` has {last} other values that are not numbers", self.path);
                return Err(Fault::new(message).hint(format!("the limit is {}", Self::MAX_NAMES)).into());
            }
            return (1..=last).try_for_each(build);
        }
        let next =
            (self.start.saturating_sub(1)..=last.min(self.start + 1)).filter(|index| *index != self.start).map(build);
        next.reduce(if is_shared { Result::or } else { Result::and }).unwrap_or(Ok(()))?;
        let farthest = |end: usize| {
            let Err(faults) = build(end) else { return Ok(end) };
            let (mut fits, mut fails) = (self.start, end);
            while is_shared && fits.abs_diff(fails) > 1 {
                let middle = fits.midpoint(fails);
                *(if build(middle).is_ok() { &mut fits } else { &mut fails }) = middle;
            }
            if is_shared { Ok(fits) } else { Err(faults) }
        };
        let kept = farthest(0)?..=farthest(last)?;
        self.start -= kept.start();
        self.shares = self.shares.take().map(|shares| shares[kept.clone()].to_vec());
        self.values = self.values[kept].to_vec();
        Ok(())
    }
}

impl Dials {
    const MAX: usize = 64;
    /// The most points that a survey may have.
    const MAX_MARKS: usize = 400;

    /// A dial for each path, and for each entry that a `*` stands for. A path that is spelled out wins over a `*`.
    pub(super) fn read(
        specs: &[AxisSpec],
        blueprint: &Blueprint,
        base: &Scenario,
        origin: &str,
    ) -> Result<Self, Error> {
        let build = |setting: &Setting| Ok(check_comparable(base, &setting.build(blueprint, origin)?)?);
        let root = blueprint.tree()?;
        let mut found: Vec<(Dial, bool)> = Vec::new();
        for spec in specs {
            let axis = spec.read(base, origin)?;
            let path = Path::parse(&Source::new(origin, &axis.path))?;
            let is_shared = path.keys().any(|key| key.is_none());
            let starts = starts_of(&axis, &path, &root, base)?.into_iter();
            let dials: Vec<_> = starts.map(|(keys, start)| Dial::new(keys, start, axis.values.clone())).collect();
            if dials.is_empty() {
                // A misspelt path has a better fault of its own.
                build(&Setting::default().with(&axis.path, &axis.values[0]))?;
                return Err(Error::NoNumberAt(axis.path));
            }
            for dial in dials {
                match found.iter_mut().find(|(known, _)| known.path == dial.path) {
                    None => found.push((dial, is_shared)),
                    Some((_, was_shared)) if *was_shared == is_shared => return Err(Error::VariedTwice(dial.path)),
                    Some(known) if known.1 => *known = (dial, is_shared),
                    Some(_) => {}
                }
            }
        }
        found.retain(|(dial, _)| dial.values.len() > 1);
        if found.len() > Self::MAX {
            let message =
                format!("this search has {} values that may move, and the limit is {}", found.len(), Self::MAX);
            return Err(Fault::new(message).hint("vary fewer at once: name some in place of a `*`").into());
        }
        let marks: usize = found.iter().map(|(dial, _)| dial.survey().len()).sum();
        if marks > Self::MAX_MARKS {
            let message =
                format!("this search must try {marks} values one by one, and the limit is {}", Self::MAX_MARKS);
            return Err(Fault::new(message).hint("list fewer names, or vary fewer paths at once").into());
        }
        for (dial, is_shared) in &mut found {
            dial.check(*is_shared, build)?;
        }
        let dials: Vec<_> = found.into_iter().map(|(dial, _)| dial).filter(|dial| dial.values.len() > 1).collect();
        if dials.is_empty() {
            let hint = "give a path and other values that it may take, such as species.wolf.skills.melee=0..10";
            return Err(Fault::new("no value may move").hint(hint).into());
        }
        Ok(Self(dials))
    }

    /// The scenario as it is.
    pub(super) fn start(&self) -> Point {
        self.0.iter().map(|dial| dial.start).collect()
    }

    /// The size of the change from the start.
    pub(super) fn size(&self, point: &[usize]) -> f64 {
        self.0.iter().zip(point).map(|(dial, &index)| dial.size(index)).sum()
    }

    pub(super) fn coordinates(&self, point: &[usize]) -> Vec<Coordinate> {
        self.0.iter().zip(point).map(|(dial, &index)| dial.coordinate(index)).collect()
    }

    /// Each dial that is not at its start, with its value.
    pub(super) fn changed<'a>(&'a self, point: &'a [usize]) -> impl Iterator<Item = (&'a Dial, &'a Choice)> {
        let moved = self.0.iter().zip(point).filter(|(dial, index)| **index != dial.start);
        moved.map(|(dial, &index)| (dial, &dial.values[index]))
    }

    pub(super) fn setting(&self, point: &[usize]) -> Setting {
        Setting(self.changed(point).map(|(dial, value)| (dial.path.clone(), value.clone())).collect())
    }
}

/// `point` with one dial at another value.
pub(super) fn moved(point: &[usize], dial: usize, index: usize) -> Point {
    let mut point = point.to_vec();
    point[dial] = index;
    point
}
