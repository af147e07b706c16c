//! What practice taught the sides of a scenario: laying it on the scenario, and writing it as RON.

use std::sync::Arc;

use super::{CompiledScenario, Learned, PolicySpec, Scenario, SpeciesWeight, Weight};
use crate::document::{Node, Report, Source};
use crate::effect::SpeciesId;

/// By set-up, and then by side: the factors that take the place of the scenario's own, if any do.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Lessons(pub Vec<Vec<Option<Learned>>>);

impl Lessons {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().flatten().all(Option::is_none)
    }

    /// Only what one side learned.
    pub(crate) fn of_side(&self, side: usize) -> Self {
        let keep = |(index, learned): (usize, &Option<Learned>)| learned.clone().filter(|_| index == side);
        Self(self.0.iter().map(|sides| sides.iter().enumerate().map(keep).collect()).collect())
    }
}

impl Scenario {
    /// The names of the factors that hold for a whole side, for tools that fit them.
    #[doc(hidden)]
    pub fn learned_keys() -> &'static [&'static str] {
        Weight::KEYS
    }

    /// The scenario whose sides have learned these lessons. Its RON has them too, and so do its records.
    pub(crate) fn with_lessons(&self, lessons: &Lessons) -> Self {
        if lessons.is_empty() {
            return self.clone();
        }
        let teach = |(written, sides): (&Arc<CompiledScenario>, &Vec<Option<Learned>>)| {
            let mut compiled = CompiledScenario::clone(written);
            if let Ok(layer) = Node::parse(&Source::new("practice", &written.lessons_as_ron(sides))) {
                compiled.tree.merge(&layer, &Report::default());
            }
            for (side, learned) in compiled.sides.iter_mut().zip(sides).filter(|(_, learned)| learned.is_some()) {
                side.learned.clone_from(learned);
            }
            Arc::new(compiled)
        };
        Self { compiled: self.compiled.iter().zip(&lessons.0).map(teach).collect() }
    }

    /// A scenario file that includes this scenario's, at the path `include`, and adds the lessons.
    pub(crate) fn lessons_as_file(&self, lessons: &Lessons, include: &str) -> String {
        let layers = self.compiled.iter().zip(&lessons.0).map(|(compiled, sides)| {
            let layer = compiled.lessons_as_ron(sides);
            // A set-up may have a list of sides of its own, which would replace anything given outside it.
            compiled.setup.as_deref().map_or(layer.clone(), |setup| format!("(setups: {{{}: {layer}}})", quoted(setup)))
        });
        let head = format!("(name: {}, include: [{}])", quoted(self.name()), quoted(include));
        let nodes = std::iter::once(head).chain(layers.filter(|_| !lessons.is_empty()));
        let nodes = nodes.filter_map(|text| Node::parse(&Source::new("practice", &text)).ok());
        let file = nodes.reduce(|mut file, layer| {
            file.merge(&layer, &Report::default());
            file
        });
        file.map(|file| format!("{file:#}\n")).unwrap_or_default()
    }

    /// The same scenario, with a Tactician in the place of each Search.
    pub(crate) fn without_search(&self) -> Self {
        let replace = |policy: &mut PolicySpec| {
            if let PolicySpec::Search { settings, .. } = *policy {
                *policy = PolicySpec::Tactician(settings);
            }
        };
        let hasten = |written: &Arc<CompiledScenario>| {
            if !written.has_search() {
                return Arc::clone(written);
            }
            let mut compiled = CompiledScenario::clone(written);
            compiled.sides.iter_mut().for_each(|side| replace(&mut side.policy));
            let variants = compiled.roster.iter_mut().flat_map(|entry| Arc::make_mut(&mut entry.variants));
            variants.filter_map(|variant| variant.def.policy.as_mut()).for_each(replace);
            Arc::new(compiled)
        };
        Self { compiled: self.compiled.iter().map(hasten).collect() }
    }
}

impl CompiledScenario {
    /// The policy of each of a side's units, in each of its forms.
    pub(crate) fn policies_of(&self, side: usize) -> impl Iterator<Item = &PolicySpec> {
        let own = self.roster.iter().filter(move |entry| entry.side.is_some_and(|own| own.index() == side));
        let variants = own.flat_map(|entry| entry.variants.iter());
        variants.map(move |variant| variant.policy.as_ref().unwrap_or(&self.sides[side].policy))
    }

    pub(super) fn has_search(&self) -> bool {
        (0..self.sides.len())
            .flat_map(|side| self.policies_of(side))
            .any(|own| matches!(own, PolicySpec::Search { .. }))
    }

    /// What the scenario says that a side has learned.
    pub(crate) fn learned_by(&self, side: usize) -> Learned {
        self.sides[side].learned.clone().unwrap_or_else(|| Learned::new(self.species.len()))
    }

    fn lessons_as_ron(&self, sides: &[Option<Learned>]) -> String {
        let entries = sides.iter().enumerate().filter_map(|(side, learned)| {
            Some(format!(
                "{}: (learned: {})",
                quoted(&self.sides[side].name),
                self.learned_as_ron(side, learned.as_ref()?)
            ))
        });
        format!("(sides: {{{}}})", entries.collect::<Vec<_>>().join(", "))
    }

    /// A value for a side's `learned`. It leaves out a factor of 1, unless that must replace another of the scenario's.
    pub(crate) fn learned_as_ron(&self, side: usize, learned: &Learned) -> String {
        let written = self.learned_by(side);
        let fields = |keys: &[&str], first: usize| -> Vec<String> {
            let factors = keys.iter().zip(learned.factors[first..].iter().zip(&written.factors[first..]));
            let factors = factors.filter(|(_, (new, old))| **new != 1.0 || **old != 1.0);
            factors.map(|(key, (factor, _))| format!("{key}: {factor}")).collect()
        };
        let species = self.names.names::<SpeciesId>().iter().zip(0..).filter_map(|(name, id)| {
            let fields = fields(SpeciesWeight::KEYS, Learned::first_of(SpeciesId(id)));
            (!fields.is_empty()).then(|| format!("{}: ({})", quoted(name), fields.join(", ")))
        });
        let species = species.collect::<Vec<_>>().join(", ");
        let mut all = fields(Weight::KEYS, 0);
        if all.is_empty() || !species.is_empty() {
            all.push(format!("species: {{{species}}}"));
        }
        format!("({})", all.join(", "))
    }
}

fn quoted(text: &str) -> String {
    ron::to_string(text).unwrap_or_default()
}
