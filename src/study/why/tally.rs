//! The counts of how battles went. Each list grows as far as it is used.

use serde::{Deserialize, Serialize};

use super::labels::WhyLayout;
use crate::battle::{BattleView, Chronicle, Presence};
use crate::stats::{Histogram, merge_fields};
use crate::study::labels::Layout;
use crate::{Outcome, UnitId, Verdict};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct WhyTally {
    /// By alliance: the rounds in which it won.
    pub(super) won_in: Vec<Histogram>,
    /// By the group of a species.
    pub(super) falls: Vec<FallTally>,
    /// By group.
    pub(super) healing: Vec<HealingTally>,
    /// By the slot of an ability.
    pub(super) abilities: Vec<AbilityTally>,
    /// A set-up's battles fall to each in turn. A sign is picked on the first, and measured on the second.
    pub(super) halves: [Splits; 2],
}

merge_fields!(WhyTally: won_in, falls, healing, abilities, halves);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct FallTally {
    /// By the group of the killer's species.
    pub by: Vec<u64>,
    /// Those that were the unit's own doing, or an object's.
    pub mishaps: u64,
}

merge_fields!(FallTally: by, mishaps);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct HealingTally {
    pub given: u64,
    pub received: u64,
    pub revivals: u64,
}

merge_fields!(HealingTally: given, received, revivals);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct AbilityTally {
    pub uses: u64,
    pub dealt: u64,
    pub kills: u64,
    pub healed: u64,
}

merge_fields!(AbilityTally: uses, dealt, kills, healed);

/// The battles in which each thing was so of a side, and that side's wins in them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Splits {
    /// These four are by side.
    pub all: Vec<Record>,
    pub first_turn: Vec<Record>,
    pub first_wound: Vec<Record>,
    pub first_loss: Vec<Record>,
    /// By group.
    pub first_to_fall: Vec<Record>,
    /// By the slot of an ability.
    pub used: Vec<Record>,
    /// By the group of a species, and then by how many were drafted.
    pub drafted: Vec<Vec<Record>>,
}

merge_fields!(Splits: all, first_turn, first_wound, first_loss, first_to_fall, used, drafted);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Record {
    pub battles: u64,
    pub wins: u64,
    /// The battles that ended in the round of the wound or the loss that is counted.
    pub endings: u64,
}

merge_fields!(Record: battles, wins, endings);

impl Record {
    #[inline]
    fn add(&mut self, is_won: bool, is_ending: bool) {
        self.battles += 1;
        self.wins += u64::from(is_won);
        self.endings += u64::from(is_ending);
    }

    /// The battles that are not among some of them.
    pub(super) fn less(self, part: Self) -> Self {
        Self {
            battles: self.battles.saturating_sub(part.battles),
            wins: self.wins.saturating_sub(part.wins),
            endings: self.endings.saturating_sub(part.endings),
        }
    }

    /// Whether what is counted ended every battle that it happened in, as a duel's first loss does.
    pub(super) fn is_the_result(self) -> bool {
        self.battles > 0 && self.endings == self.battles
    }
}

/// The tally at an index, which a list may not have grown to.
pub(super) fn at<T: Copy + Default>(list: &[T], index: usize) -> T {
    list.get(index).copied().unwrap_or_default()
}

#[inline]
fn slot<T: Default>(list: &mut Vec<T>, index: usize) -> &mut T {
    if index >= list.len() {
        list.resize_with(index + 1, T::default);
    }
    &mut list[index]
}

impl WhyTally {
    /// How many battles it has counted.
    pub(in crate::study) fn battles(&self) -> u64 {
        self.halves.iter().fold(0, |sum, half| at(&half.all, 0).battles.saturating_add(sum))
    }

    /// Counts a battle that has ended, and is number `ordinal` of its set-up.
    #[inline]
    pub(in crate::study) fn add(
        &mut self,
        (units, layout): (&Layout, &WhyLayout),
        view: &BattleView,
        chronicle: &Chronicle,
        outcome: Outcome,
        ordinal: u64,
    ) {
        if let Verdict::Won(alliance) = outcome.verdict {
            slot(&mut self.won_in, alliance.into()).add(outcome.rounds as usize);
        }
        self.halves[(ordinal % 2) as usize].add((units, layout), view, chronicle, outcome);
        for fall in &chronicle.falls {
            let Some(fallen) = &units.units[fall.unit.index()] else { continue };
            let tally = slot(&mut self.falls, fallen.species);
            match units.units[fall.by.index()].as_ref().filter(|_| fall.by != fall.unit) {
                Some(killer) => *slot(&mut tally.by, killer.species) += 1,
                None => tally.mishaps += 1,
            }
        }
        for (healing, slots) in chronicle.healing.iter().zip(&units.units) {
            for group in slots.iter().flat_map(|slots| slots.groups()) {
                let tally = slot(&mut self.healing, group);
                tally.given += u64::from(healing.given);
                tally.received += u64::from(healing.received);
                tally.revivals += u64::from(healing.revivals);
            }
        }
        for used in &chronicle.uses {
            let tally = slot(&mut self.abilities, layout.slot(used.side, used.usable));
            tally.uses += u64::from(used.uses);
            tally.dealt += u64::from(used.output.dealt);
            tally.kills += u64::from(used.output.kills);
            tally.healed += u64::from(used.output.healed);
        }
    }
}

impl Splits {
    #[inline]
    fn add(
        &mut self,
        (units, layout): (&Layout, &WhyLayout),
        view: &BattleView,
        chronicle: &Chronicle,
        outcome: Outcome,
    ) {
        let has_won = |side: usize| outcome.verdict == Verdict::Won(layout.alliances[side]);
        let slots_of = |unit: UnitId| units.units[unit.index()].as_ref();
        (0..layout.alliances.len()).for_each(|side| slot(&mut self.all, side).add(has_won(side), false));
        if let Some(first) = chronicle.first_turn.and_then(slots_of) {
            slot(&mut self.first_turn, first.side).add(has_won(first.side), false);
        }
        if let Some((first, round)) = chronicle.first_wound.and_then(|(unit, round)| Some((slots_of(unit)?, round))) {
            slot(&mut self.first_wound, first.side).add(has_won(first.side), round == outcome.rounds);
        }
        if let Some((first, round)) = chronicle.falls.iter().find_map(|fall| Some((slots_of(fall.unit)?, fall.round))) {
            let (is_won, is_ending) = (has_won(first.side), round == outcome.rounds);
            slot(&mut self.first_loss, first.side).add(is_won, is_ending);
            first.groups().for_each(|group| slot(&mut self.first_to_fall, group).add(is_won, is_ending));
        }
        for used in &chronicle.uses {
            slot(&mut self.used, layout.slot(used.side, used.usable)).add(has_won(used.side), false);
        }
        for offer in &layout.offers {
            let count = offer.recruits.iter().filter(|&&unit| view.presence(unit) != Presence::Absent).count();
            slot(slot(&mut self.drafted, offer.group), count).add(has_won(offer.side), false);
        }
    }
}
