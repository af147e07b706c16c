//! The rules that bear on a whole scenario because some trait or status in it may call on them.

use super::definitions::Trait;
use super::features::Features;
use crate::effect::{Flag, Modifier, ModifierMask, Occasion};

/// The rules that a scenario's traits, statuses and effects call on for every unit, and not only for their bearers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Usage {
    pub features: Features,
    /// What any aura may modify.
    pub aura_mask: ModifierMask,
    /// The radius of the widest aura.
    pub aura_radius: u32,
    /// The farthest distance at which a trigger or a status heeds an enemy's move; 0 if none does.
    pub watch_radius: u32,
    /// The same for the fall of an ally.
    pub ally_radius: u32,
}

impl Usage {
    pub(super) fn add(&mut self, known: &Trait) {
        let of_aura = known.aura.as_ref().map_or(&[][..], |aura| &aura.modifiers);
        let has = |flag| {
            [&known.modifiers, of_aura].iter().any(|list| Modifier::any(list, &|each| *each == Modifier::Flag(flag)))
        };
        self.features = self.features
            | Features::REACTIONS.when(known.triggers.0.iter().any(|trigger| trigger.is_reaction()))
            | Features::AURAS.when(known.aura.is_some())
            | Features::GUARDS.when(has(Flag::Guarded))
            | Features::LIMITS.when(has(Flag::Taunted));
        self.aura_mask = self.aura_mask.with(of_aura);
        self.aura_radius = self.aura_radius.max(known.aura.as_ref().map_or(0, |aura| aura.radius));
        known.triggers.0.iter().for_each(|trigger| self.heed(trigger.on));
    }

    pub(super) fn heed(&mut self, occasion: Occasion) {
        self.watch_radius = self.watch_radius.max(occasion.watches().unwrap_or(0));
        if let Occasion::AllyFalls(within) = occasion {
            self.ally_radius = self.ally_radius.max(within);
        }
    }
}
