//! Scenarios and metrics as plain data, which give the same battles in another process and need no file.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::compiled::{CompiledScenario, Origin};
use super::map_store::MapStore;
use super::read::{StartLayout, compile_setup};
use super::{Learned, Metric, Scenario};
use crate::document::{Fault, Faults, Node, Report, Source};

/// A [`Scenario`], with its includes, overrides and maps written out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PackedScenario {
    setups: Vec<PackedSetup>,
    /// If not, a Tactician stands in for each Search that the text names.
    has_search: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct PackedSetup {
    setup: Option<String>,
    recipe: Recipe,
    /// By side.
    learned: Vec<Option<Learned>>,
}

/// An [`Origin`], with text in the place of each tree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Recipe {
    Tree { name: String, ron: String, is_swapped: bool },
    Arena { model: Box<Recipe>, teams: [(String, usize); 2], gap: u32 },
}

/// A [`Metric`], apart from its scenario.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PackedMetric {
    text: String,
    /// The set-ups on which it has a value.
    setups: Vec<Option<String>>,
}

impl PackedScenario {
    pub(crate) fn of(scenario: &Scenario) -> Self {
        let pack = |compiled: &Arc<CompiledScenario>| PackedSetup {
            setup: compiled.setup.clone(),
            recipe: Recipe::of(compiled),
            learned: compiled.sides.iter().map(|side| side.learned.clone()).collect(),
        };
        let has_search = scenario.compiled.iter().any(|compiled| compiled.has_search());
        Self { setups: scenario.compiled.iter().map(pack).collect(), has_search }
    }

    pub(crate) fn unpack(&self) -> Result<Scenario, Faults> {
        let (mut store, mut all) = (MapStore::default(), Vec::new());
        for PackedSetup { setup, recipe, learned } in &self.setups {
            let mut compiled = recipe.compile(&mut store)?;
            compiled.setup.clone_from(setup);
            compiled.sides.iter_mut().zip(learned).for_each(|(side, learned)| side.learned.clone_from(learned));
            all.push(Arc::new(compiled));
        }
        if all.is_empty() {
            return Err(Fault::new("the scenario has no set-up").into());
        }
        let scenario = Scenario { compiled: all.into() };
        Ok(if self.has_search { scenario } else { scenario.without_search() })
    }
}

impl Recipe {
    fn of(compiled: &CompiledScenario) -> Self {
        match &compiled.origin {
            &Origin::Tree { is_swapped } => {
                Self::Tree { name: compiled.name.clone(), ron: compiled.tree.to_string(), is_swapped }
            }
            Origin::Arena { model, teams, gap } => {
                Self::Arena { model: Box::new(Self::of(model)), teams: teams.clone(), gap: *gap }
            }
        }
    }

    fn compile(&self, store: &mut MapStore) -> Result<CompiledScenario, Faults> {
        match self {
            Self::Tree { name, ron, is_swapped } => {
                let (tree, report) = (Node::parse(&Source::new("job", ron))?, Report::default());
                let layout = if *is_swapped { StartLayout::Swapped } else { StartLayout::AsWritten };
                let compiled = compile_setup(tree, name, layout, store, &report);
                report.finish(compiled)
            }
            Self::Arena { model, teams, gap } => {
                let model = Scenario { compiled: [Arc::new(model.compile(store)?)].into() };
                let arena = model.arena(teams.each_ref().map(|(species, count)| (species.as_str(), *count)), *gap)?;
                Ok(CompiledScenario::clone(arena.compiled(0)))
            }
        }
    }
}

impl PackedMetric {
    pub(crate) fn of(metric: &Metric) -> Self {
        let setups = metric.kinds().map(|(compiled, _)| compiled.setup.clone()).collect();
        Self { text: metric.text().to_owned(), setups }
    }

    pub(crate) fn unpack(&self, scenario: &Scenario) -> Result<Metric, Faults> {
        scenario.metric_on("metric", &self.text, |compiled| self.setups.contains(&compiled.setup))
    }
}
