//! A moment in a unit's battle, and the triggers that it had then.

use std::sync::Arc;

use super::components::{EquippedWeapon, Statuses};
use super::conditions::BlowInfo;
use super::origin::Origin;
use crate::effect::{Moment, Triggers};
use crate::scenario::{CompiledScenario, Trait, UnitId};

/// Something that has happened to `bearer`, whose triggers may answer it.
#[derive(Clone, Debug)]
pub(crate) struct Cue {
    pub moment: Moment,
    pub bearer: UnitId,
    /// `Target` in the triggers' effects.
    pub other: UnitId,
    /// Who gets the credit for them.
    pub agent: UnitId,
    pub at: Origin,
    pub blow: Option<BlowInfo>,
    /// The points that the blow dealt.
    pub dealt: u32,
    /// Which of the cues of one occasion comes first: the lowest.
    pub order: (u64, usize),
    /// The bearer as it was, since the occasion itself may change it.
    pub variant: u8,
    pub hand: EquippedWeapon,
    pub statuses: Statuses,
    /// Whether its own traits count, and not only its weapon's.
    pub with_traits: bool,
}

/// The triggers of one trait, status or species.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TriggerSource<'a> {
    pub name: &'a str,
    pub triggers: &'a Triggers,
    /// Who gave it, if it is a status.
    pub giver: Option<UnitId>,
    pub stacks: u8,
}

impl Cue {
    /// In the order that they fire: the species' own, its traits, its weapon's, and its statuses.
    pub(crate) fn sources<'a>(&self, scenario: &'a CompiledScenario) -> impl Iterator<Item = TriggerSource<'a>> {
        let variant = scenario.variant(self.bearer, self.variant);
        let own = |name, triggers| TriggerSource { name, triggers, giver: None, stacks: 1 };
        let traits: &[Arc<Trait>] = if self.with_traits { &variant.traits } else { &[] };
        let traits = traits.iter().chain(&self.hand.mode_in(&scenario.defs).traits);
        let statuses = self.statuses.0.iter().map(move |held| {
            let status = &scenario.defs.statuses[held.status.index()];
            TriggerSource { giver: Some(held.source), stacks: held.stacks, ..own(&status.label.text, &status.triggers) }
        });
        let traits = traits.map(move |known| own(&known.label.text, &known.triggers));
        [own(&variant.kind, &variant.triggers)].into_iter().chain(traits).chain(statuses)
    }
}
