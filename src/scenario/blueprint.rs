//! A scenario as its files give it, with overrides to lay on top.

use std::path::Path;
use std::sync::Arc;

use super::read::{StartLayout, compile_setup};
use super::{CompiledScenario, Scenario, import, include, value_at};
use crate::document::{Faults, Item, Node, Override, Report, Source};
use crate::forge;

/// A scenario that has been read but not yet checked, so that values can still be changed by their paths.
///
/// ```
/// let mut blueprint = hexfray::Blueprint::load("scenarios/ford.ron")?;
/// blueprint.set("species.wolf.skills.melee=5")?;
/// let weaker_wolves = blueprint.build()?;
/// # Ok::<(), hexfray::Faults>(())
/// ```
#[derive(Clone, Debug)]
pub struct Blueprint {
    root: Arc<Node>,
    /// For a scenario that does not name itself.
    name: String,
    overrides: Vec<Override>,
}

impl Blueprint {
    const MAX_SETUPS: usize = 64;

    /// Reads a scenario file and all that it includes.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Faults> {
        let path = path.as_ref();
        let name = path.file_stem().unwrap_or_default().to_string_lossy().replace(char::is_control, "?");
        Ok(Self::new(include::assemble(import::read_file(path)?, Some(path))?, name))
    }

    /// Reads a scenario's text. Its includes are relative to the working directory.
    pub fn parse(text: &str) -> Result<Self, Faults> {
        let own = Node::parse(&Source::new("scenario", text))?;
        Ok(Self::new(include::assemble(own, None)?, "Scenario".to_owned()))
    }

    fn new(root: Node, name: String) -> Self {
        Self { root: Arc::new(root), name, overrides: Vec::new() }
    }

    /// Adds an override of the form `PATH=VALUE`. Whether the path exists is found out by [`Self::build`].
    pub fn set(&mut self, setting: &str) -> Result<&mut Self, Faults> {
        self.set_from("--set", setting)
    }

    /// As [`Self::set`]; a fault names `origin` as its place.
    pub(crate) fn set_from(&mut self, origin: &str, setting: &str) -> Result<&mut Self, Faults> {
        self.overrides.push(Override::parse(&Source::new(origin, setting))?);
        Ok(self)
    }

    /// Checks everything, and gives the scenario or all that is wrong with it.
    pub fn build(&self) -> Result<Scenario, Faults> {
        self.build_with_layout(StartLayout::ScenarioPolicy)
    }

    /// As [`Self::build`], but each side starts in the next side's places.
    pub fn build_swapped(&self) -> Result<Scenario, Faults> {
        self.build_with_layout(StartLayout::Swapped)
    }

    /// The tree with every override applied, and no set-up.
    pub(crate) fn tree(&self) -> Result<Node, Faults> {
        let (mut root, report) = (Node::clone(&self.root), Report::default());
        self.overrides.iter().for_each(|setting| setting.apply(&mut root, value_at, &report));
        report.finish(Some(root))
    }

    fn build_with_layout(&self, layout: StartLayout) -> Result<Scenario, Faults> {
        let (mut root, report) = (Node::clone(&self.root), Report::default());
        let (of_setups, others): (Vec<_>, Vec<_>) =
            self.overrides.iter().partition(|setting| setting.path.keys().next() == Some(Some("setups")));
        of_setups.iter().for_each(|setting| setting.apply(&mut root, value_at, &report));

        let setups = root.remove("setups");
        let setups: Vec<_> = setups.iter().flat_map(|setups| Item::new(setups, &report).named()).collect();
        if let Some((_, extra)) = setups.get(Self::MAX_SETUPS) {
            return report.finish(extra.refuse("too many set-ups", format!("the limit is {}", Self::MAX_SETUPS)));
        }
        let compile = |mut tree: Node, setup: Option<&str>| {
            others.iter().for_each(|setting| setting.apply(&mut tree, value_at, &report));
            import::resolve_map(&mut tree, &report);
            forge::expand(&mut tree, &report);
            let compiled = compile_setup(tree, &self.name, layout, &report)?;
            Some(Arc::new(CompiledScenario { setup: setup.map(str::to_owned), ..compiled }))
        };
        if setups.is_empty() {
            return report.finish(compile(root, None).map(|compiled| Scenario { compiled: [compiled].into() }));
        }
        let mut all: Vec<Arc<CompiledScenario>> = Vec::new();
        for (name, setup) in setups {
            let mut tree = root.clone();
            tree.merge(setup.node, &report);
            let Some(compiled) = compile(tree, Some(name)) else { continue };
            if all.first().is_some_and(|first| !first.has_sides_of(&compiled)) {
                let hint = "change a side by its name: sides: {\"West\": (units: [...])}";
                setup.refuse::<()>("every set-up must have the same sides and alliances, in the same order", hint);
            }
            all.push(compiled);
        }
        report.finish((!all.is_empty()).then(|| Scenario { compiled: all.into() }))
    }
}
