//! Which of the rules of a round a scenario uses.

use std::sync::Arc;

use super::compiled::CompiledScenario;
use super::features::Features;

/// Decides which systems a battle's schedule holds. As with [`Features`], one that is needless changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mechanics {
    pub reinforcements: bool,
    pub large_armies: bool,
    pub clouds: bool,
    pub triggers: bool,
    pub marks: bool,
    /// Objects or unaware units, which take no turns and can have statuses.
    pub idle_units: bool,
    pub aggro: bool,
    pub zones: bool,
    pub objectives: bool,
}

impl Mechanics {
    /// What any of the set-ups uses.
    pub(crate) fn of(setups: &[Arc<CompiledScenario>]) -> Self {
        let any = |is_used: fn(&CompiledScenario) -> bool| {
            setups.iter().any(|setup| setup.features == Features::ALL || is_used(setup))
        };
        Self {
            reinforcements: any(|setup| setup.last_arrival > 0),
            large_armies: any(|setup| setup.roster.len() > CompiledScenario::CROWD),
            clouds: any(|setup| !setup.defs.clouds.is_empty() && has_effects(setup)),
            triggers: any(|setup| setup.features.has(Features::REACTIONS)),
            marks: any(|setup| setup.features.has(Features::MARKS)),
            idle_units: any(|setup| setup.features.has(Features::OBJECTS | Features::UNAWARE)),
            aggro: any(|setup| setup.features.has(Features::UNAWARE)),
            zones: any(|setup| !setup.zones.is_empty()),
            objectives: any(|setup| setup.sides.iter().any(|side| side.objective.is_some())),
        }
    }
}

fn has_effects(setup: &CompiledScenario) -> bool {
    let sources = Features::ABILITIES | Features::TRIGGERS | Features::STATUSES | Features::OBJECTS | Features::MODULES;
    let mut variants = setup.roster.iter().flat_map(|entry| entry.variants.iter());
    // A trip gives a status in any scenario.
    let mut given = setup.defs.statuses.iter().filter(|status| status.status_kind.is_some());
    setup.features.has(sources)
        || variants.any(|variant| variant.features.has(sources))
        || given.any(|status| !status.triggers.0.is_empty())
}
