//! The saved scenario with the unsaved changes made to it.

use std::sync::Arc;

use super::change::{Change, ChangeId, ChangeKind, Keys, Rows, Setting, settings};
use super::refusal::Refusal;
use super::saved::Saved;
use crate::document::{Node, Path, Source};
use crate::study::check_comparable;
use crate::{Blueprint, Coord, Scenario};

/// A draft is always free of faults. A change gives a new draft, or is refused.
#[derive(Debug)]
pub(super) struct Draft {
    pub saved: Arc<Saved>,
    /// The latest last.
    pub changes: Vec<Change>,
    pub settings: Vec<Setting>,
    pub blueprint: Blueprint,
    pub scenario: Scenario,
    /// With its set-ups as a field.
    pub tree: Node,
}

/// A change that the files have moved out from under.
#[derive(Clone, Debug)]
pub(super) struct SetAside {
    pub change: Change,
    pub reason: String,
}

impl Draft {
    /// No more changes than this wait to be saved.
    const MAX_CHANGES: usize = 1_000;

    pub(super) fn unchanged(saved: Arc<Saved>) -> Self {
        let (blueprint, scenario, tree) =
            (saved.blueprint.clone(), saved.baseline.scenario.clone(), saved.tree.clone());
        Self { saved, changes: Vec::new(), settings: Vec::new(), blueprint, scenario, tree }
    }

    fn new(saved: &Arc<Saved>, changes: Vec<Change>) -> Result<Self, Refusal> {
        if changes.len() > Self::MAX_CHANGES {
            return Err(Refusal(format!("the limit is {} unsaved changes; save, and go on", Self::MAX_CHANGES)));
        }
        let (settings, mut blueprint) = (settings(&changes, &saved.tree)?, saved.blueprint.clone());
        for setting in &settings {
            blueprint.set(&setting.to_string())?;
        }
        let (scenario, tree) = (blueprint.build()?, blueprint.tree()?);
        check_comparable(&saved.baseline.scenario, &scenario)?;
        Ok(Self { saved: Arc::clone(saved), changes, settings, blueprint, scenario, tree })
    }

    /// Each setting as `PATH=VALUE`.
    pub(super) fn overrides(&self) -> Vec<String> {
        self.settings.iter().map(Setting::to_string).collect()
    }

    /// The keys that a path stands for on set-up number `shown`: several, if it has a `*`.
    pub(super) fn resolve(&self, path: &str, shown: usize) -> Result<Vec<Keys>, Refusal> {
        let path = Path::parse(&Source::new("path", path))?;
        let steps: Vec<_> = path.keys().collect();
        let tree = if steps.first() == Some(&Some("setups")) { &self.tree } else { &self.saved.setup_trees[shown] };
        let all = crate::study::axis::expand(tree, &steps);
        Ok(all.into_iter().map(|keys| Keys(self.saved.scoped(&Keys(keys).steps(), shown))).collect())
    }

    /// With one more change. A value replaces any earlier change at its path, and is left out if it changes nothing.
    pub(super) fn with(&self, change: Change) -> Result<Self, Refusal> {
        let is_value = |own: &Change| matches!(own.kind, ChangeKind::Value(_));
        let is_replaced = |own: &&Change| own.keys == change.keys && is_value(&change);
        let others: Vec<_> = self.changes.iter().filter(|own| !is_replaced(own)).cloned().collect();
        let with = Self::new(&self.saved, others.iter().chain([&change]).cloned().collect())?;
        if !is_value(&change) {
            return Ok(with);
        }
        let is_needless = |without: &Self| match [&with, without].map(|draft| change.keys.value_in(&draft.tree)) {
            [Some(new), Some(old)] => new.says_the_same_as(&old),
            [new, old] => new.is_none() && old.is_none() && with.settings.last().is_some_and(|own| own.value == "none"),
        };
        Ok(Self::new(&self.saved, others).ok().filter(is_needless).unwrap_or(with))
    }

    pub(super) fn without(&self, id: ChangeId) -> Result<Self, Refusal> {
        Self::new(&self.saved, self.changes.iter().filter(|change| change.id != id).cloned().collect())
            .map_err(|refusal| Refusal(format!("another change needs this one, so undo that first: {refusal}")))
    }

    /// A stroke on set-up number `shown`, without the hexes that it would not change; none if that leaves no hex.
    pub(super) fn stroke(
        &self,
        id: ChangeId,
        shown: usize,
        glyph: char,
        hexes: &[Coord],
    ) -> Result<Option<Change>, Refusal> {
        let terrains = self.scenario.compiled_setups()[shown].board.terrains();
        let terrain = terrains.iter().find(|terrain| terrain.glyph == glyph);
        let name = terrain.ok_or_else(|| Refusal(format!("no terrain has the glyph `{glyph}`")))?.name.clone();
        let keys = Keys(self.saved.scoped(&["map"], shown));
        let is_of_map = |own: &Change| matches!(own.kind, ChangeKind::Value(_)) && own.keys.0.starts_with(&keys.0);
        if self.changes.iter().any(is_of_map) {
            return Err(Refusal("the map has been changed by its path; save that before you paint".to_owned()));
        }
        let rows = Rows::at(&keys, &self.tree)?;
        let mut hexes: Vec<_> =
            hexes.iter().copied().filter(|&hex| rows.glyph(hex).is_some_and(|own| own != glyph)).collect();
        hexes.sort();
        hexes.dedup();
        Ok((!hexes.is_empty()).then_some(Change { id, keys, kind: ChangeKind::Terrain { name, glyph, hexes } }))
    }

    /// The same changes on files that have been written since. What the files now say is never overruled: a change to a
    /// value that they have changed too is set aside.
    pub(super) fn rebased(&self, saved: Arc<Saved>) -> (Self, Vec<SetAside>) {
        let (mut kept, mut set_aside) = (Vec::new(), Vec::new());
        for change in self.changes.iter().cloned() {
            let now = change.basis(&saved.tree);
            if now == change.basis(&self.saved.tree) {
                kept.push(change);
            } else if now != change.basis(&self.tree) {
                set_aside.push(SetAside { change, reason: "the file has changed there too".to_owned() });
            }
        }
        if let Ok(draft) = Self::new(&saved, kept.clone()) {
            return (draft, set_aside);
        }
        let mut draft = Self::unchanged(saved);
        for change in kept {
            match draft.with(change.clone()) {
                Ok(next) => draft = next,
                Err(Refusal(reason)) => set_aside.push(SetAside { change, reason }),
            }
        }
        (draft, set_aside)
    }
}
