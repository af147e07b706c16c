//! What a battle notes for statistics, besides each unit's totals.

use bevy_ecs::prelude::Resource;

use super::components::count;
use super::line_counts::LineCounts;
use crate::effect::{AbilityId, ItemId};
use crate::scenario::{CompiledScenario, UnitId};

/// Nothing in it bears on how a battle goes, so a snapshot leaves it out, and a restored battle starts a new one.
#[derive(Debug, Default, Resource)]
pub(crate) struct Chronicle {
    pub lines: LineCounts,
    /// Who took the first turn.
    pub first_turn: Option<UnitId>,
    /// Who first harmed an enemy, and in which round.
    pub first_wound: Option<(UnitId, u32)>,
    /// In order. A hero who is brought back may fall again.
    pub falls: Vec<Fall>,
    /// By unit; empty until someone is healed.
    pub healing: Vec<Healing>,
    /// One for each ability that each side has used.
    pub uses: Vec<AbilityUses>,
}

/// A unit or an object that was put out, or a formation that was broken up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fall {
    pub unit: UnitId,
    pub by: UnitId,
    pub round: u32,
}

/// In points; a wound counts as its category's.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Healing {
    pub given: u32,
    pub received: u32,
    /// How many times it was brought back from dying.
    pub revivals: u32,
}

/// An ability, or an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Usable {
    Ability(AbilityId),
    Item(ItemId),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct AbilityUses {
    /// The side's index.
    pub side: usize,
    pub usable: Usable,
    pub uses: u32,
    /// What they did at once.
    pub output: Output,
}

/// Damage to enemies, kills and healing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Output {
    pub dealt: u32,
    pub kills: u32,
    pub healed: u32,
}

impl Chronicle {
    pub(in crate::battle) fn clear(&mut self, scenario: &CompiledScenario) {
        self.lines.clear(scenario);
        (self.first_turn, self.first_wound) = (None, None);
        self.falls.clear();
        self.healing.clear();
        self.uses.clear();
    }

    /// `units` is the size of the roster.
    pub(in crate::battle) fn note_healing(&mut self, healer: UnitId, unit: UnitId, healing: Healing, units: usize) {
        self.healing.resize(units, Healing::default());
        count(&mut self.healing[healer.index()].given, healing.given);
        count(&mut self.healing[unit.index()].received, healing.received);
        count(&mut self.healing[unit.index()].revivals, healing.revivals);
    }

    /// Notes one use, from its user's totals before and after.
    pub(in crate::battle) fn note_use(&mut self, side: usize, usable: Usable, [before, after]: [Output; 2]) {
        let index = self.uses.iter().position(|known| (known.side, known.usable) == (side, usable));
        let index = index.unwrap_or_else(|| {
            self.uses.push(AbilityUses { side, usable, uses: 0, output: Output::default() });
            self.uses.len() - 1
        });
        let AbilityUses { uses, output, .. } = &mut self.uses[index];
        count(uses, 1);
        count(&mut output.dealt, after.dealt - before.dealt);
        count(&mut output.kills, after.kills - before.kills);
        count(&mut output.healed, after.healed - before.healed);
    }
}
