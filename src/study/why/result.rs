//! How a batch's battles went, worked out into rates and means.

use std::cmp::Reverse;

use serde::Serialize;

use super::labels::WhyLabels;
use super::outlook::Outlook;
use super::signs::{Sign, signs};
use super::tally::{FallTally, Record, Splits, WhyTally, at};
use crate::stats::{Estimate, Histogram, pooled, share};
use crate::study::labels::{Group, TallyLabels};

/// How the battles of a batch went, and what went with winning them.
///
/// Its win rates are associations: a side that is losing heals more, and healing is not why it loses. Only
/// [`AbilityStats::worth`] comes from an experiment.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Why {
    /// What best tells wins from losses: at most one sign from the start, and one from the fighting.
    pub signs: Vec<Sign>,
    /// By side: the battles in which it took the first turn.
    pub first_turn: Vec<First>,
    /// By side: the battles in which it was the first to harm an enemy.
    pub first_wound: Vec<First>,
    /// The battles in which the first unit to fall was of each side, and then of each species and each name.
    pub first_loss: Vec<First>,
    /// How things stood after each round, from the first to the last of the longest battle.
    pub by_round: Vec<RoundOdds>,
    /// Each species that a side may draft.
    pub drafts: Vec<DraftStats>,
    /// Who kills whom: each species of each side that fell at all.
    pub falls: Vec<Falls>,
    /// Each species and each named unit that healed or was healed.
    pub healing: Vec<HealingStats>,
    /// Each ability and item that a side started with, or used.
    pub abilities: Vec<AbilityStats>,
}

/// The battles in which something happened first to a side, or to some of its units.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct First {
    /// The side's name.
    pub side: String,
    /// The species, if this is not of the whole side.
    pub species: Option<String>,
    /// The name, if this is of named units.
    pub name: Option<String>,
    /// How the side did in those battles.
    #[serde(flatten)]
    pub outlook: Outlook,
    /// How many of them ended in the round of the wound or the loss.
    pub endings: u64,
}

/// How things stood after one round. Lists are by alliance.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RoundOdds {
    /// The round, from 1.
    pub round: u32,
    /// The share of all battles that each alliance had won by its end.
    pub has_won: Vec<Estimate>,
    /// How many battles went on.
    pub going: u64,
    /// The share of those that each alliance went on to win; empty if none went on.
    pub goes_on_to_win: Vec<Estimate>,
}

/// A side's win rate by how many of one species it drafted.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DraftStats {
    /// The side and the species.
    #[serde(flatten)]
    pub group: Group,
    /// The mean number drafted, on the set-ups where it is on offer.
    pub mean: f64,
    /// Each number that was drafted, least first.
    pub by_count: Vec<DraftCount>,
}

/// The battles to which a side brought so many of a species.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DraftCount {
    /// How many it drafted.
    pub count: usize,
    /// How it did.
    #[serde(flatten)]
    pub outlook: Outlook,
}

/// Who put out a side's units of one species. A hero counts each time that it falls, and a formation when it breaks up.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Falls {
    /// The side and the species that fell.
    #[serde(flatten)]
    pub group: Group,
    /// How many times, in all the battles.
    pub falls: u64,
    /// The most deadly first. Allies are among them.
    pub killers: Vec<Killer>,
    /// The falls that were a unit's own doing, as in a trap that it set off, or an object's.
    pub mishaps: u64,
}

/// A side's units of one species, as the killers of another.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Killer {
    /// The side and the species.
    #[serde(flatten)]
    pub group: Group,
    /// Their kills, in all the battles.
    pub kills: u64,
}

/// Points healed, as means for one unit in one battle. A wound counts as its category's points.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HealingStats {
    /// Which units these are.
    #[serde(flatten)]
    pub group: Group,
    /// What they healed, in themselves and in others.
    pub given: f64,
    /// What was healed in them.
    pub received: f64,
    /// How many times they were brought back from dying.
    pub revivals: f64,
}

/// One side's uses of an ability or an item.
///
/// Damage, kills and healing are means for one use, of what it did at once: not through a status, a cloud, a delay or
/// a summons.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AbilityStats {
    /// The side's name.
    pub side: String,
    /// The name of the ability or the item.
    pub name: String,
    /// Whether it is an item.
    pub is_item: bool,
    /// How many times it was used, in all the battles.
    pub uses: u64,
    /// The points of damage to enemies.
    pub damage: f64,
    /// The enemies put out.
    pub kills: f64,
    /// The points healed.
    pub healing: f64,
    /// How the side did in the battles in which it used it.
    pub used: Outlook,
    /// How it did in the rest.
    pub unused: Outlook,
    /// The side's win rate, less that on the same dice when it may not use it. None unless
    /// [`Sim::worth`](crate::study::Sim::worth) asked for it and it was used.
    pub worth: Option<Estimate>,
}

impl DraftStats {
    /// The battles with fewer than some number and with at least that, as near to halves as the counts allow.
    /// The cut owes nothing to who won. None if the number never varied.
    pub(crate) fn halved(&self) -> Option<(usize, [Outlook; 2])> {
        let sum = |counts: &[DraftCount]| Record {
            battles: pooled(counts.iter().map(|own| &own.outlook.battles)),
            wins: pooled(counts.iter().map(|own| &own.outlook.wins)),
            endings: 0,
        };
        let cuts = (1..self.by_count.len()).map(|cut| (cut, [&self.by_count[..cut], &self.by_count[cut..]].map(sum)));
        let (cut, parts) = cuts.min_by_key(|(_, [fewer, more])| fewer.battles.abs_diff(more.battles))?;
        Some((self.by_count[cut].count, parts.map(Outlook::of)))
    }
}

impl WhyTally {
    /// This is the whole of the tallies `by_setup`. `fielded` is by group, and `rounds` has every battle's length.
    pub(in crate::study) fn result(
        &self,
        (labels, names): (&TallyLabels, &WhyLabels),
        by_setup: &[&Self],
        fielded: &[u64],
        rounds: &Histogram,
    ) -> Why {
        let splits: Splits = pooled(&self.halves);
        let first = |side: &String, species, name, record: &Record| First {
            side: side.clone(),
            species,
            name,
            outlook: Outlook::of(*record),
            endings: record.endings,
        };
        let by_side = |records: &[Record]| -> Vec<First> {
            let sides = labels.score.sides.iter().zip(records).filter(|(_, record)| record.battles > 0);
            sides.map(|((side, _), record)| first(side, None, None, record)).collect()
        };
        let fallen = labels.groups.iter().zip(&splits.first_to_fall).filter(|(_, record)| record.battles > 0);
        let fallen =
            fallen.map(|(group, record)| first(&group.side, Some(group.species.clone()), group.name.clone(), record));
        Why {
            signs: signs((labels, names), self, by_setup),
            first_turn: by_side(&splits.first_turn),
            first_wound: by_side(&splits.first_wound),
            first_loss: by_side(&splits.first_loss).into_iter().chain(fallen).collect(),
            by_round: self.by_round(labels.score.alliances.len(), rounds),
            drafts: labels.groups.iter().zip(&splits.drafted).filter_map(draft_stats).collect(),
            falls: labels.groups.iter().zip(&self.falls).filter_map(|own| falls(own, &labels.groups)).collect(),
            healing: self.healing_stats(&labels.groups, fielded),
            abilities: self.ability_stats((labels, names), &splits),
        }
    }

    fn by_round(&self, alliances: usize, rounds: &Histogram) -> Vec<RoundOdds> {
        let (battles, never) = (rounds.total(), Histogram::default());
        let won_in: Vec<_> = (0..alliances).map(|alliance| self.won_in.get(alliance).unwrap_or(&never)).collect();
        let wins: Vec<_> = won_in.iter().map(|own| own.total()).collect();
        let (mut going, mut to_come) = (battles, wins.clone());
        let odds = |round: usize| {
            going = going.saturating_sub(rounds.count(round));
            to_come.iter_mut().zip(&won_in).for_each(|(left, own)| *left = left.saturating_sub(own.count(round)));
            RoundOdds {
                round: round as u32,
                has_won: wins.iter().zip(&to_come).map(|(all, left)| Estimate::rate(all - left, battles)).collect(),
                going,
                goes_on_to_win: to_come.iter().filter(|_| going > 0).map(|&left| Estimate::rate(left, going)).collect(),
            }
        };
        (1..=rounds.most()).map(odds).collect()
    }

    fn healing_stats(&self, groups: &[Group], fielded: &[u64]) -> Vec<HealingStats> {
        let tallies = groups.iter().zip(fielded).zip(&self.healing);
        let stats =
            tallies.filter(|(_, tally)| tally.given > 0 || tally.received > 0).map(|((group, &units), tally)| {
                let [given, received, revivals] =
                    [tally.given, tally.received, tally.revivals].map(|sum| share(sum, units));
                HealingStats { group: group.clone(), given, received, revivals }
            });
        stats.collect()
    }

    fn ability_stats(&self, (labels, names): (&TallyLabels, &WhyLabels), splits: &Splits) -> Vec<AbilityStats> {
        let sides = &labels.score.sides;
        let mut slots: Vec<_> = names.slots(sides.len()).collect();
        slots.retain(|(slot, _)| names.held.contains(slot) || at(&self.abilities, *slot).uses > 0);
        slots.sort_by_key(|(slot, (side, _))| (*side, Reverse(at(&self.abilities, *slot).uses)));
        let stats = slots.into_iter().map(|(slot, (side, ability))| {
            let (tally, used) = (at(&self.abilities, slot), at(&splits.used, slot));
            AbilityStats {
                side: sides[side].0.clone(),
                name: ability.name.clone(),
                is_item: ability.is_item,
                uses: tally.uses,
                damage: share(tally.dealt, tally.uses),
                kills: share(tally.kills, tally.uses),
                healing: share(tally.healed, tally.uses),
                used: Outlook::of(used),
                unused: Outlook::of(at(&splits.all, side).less(used)),
                worth: None,
            }
        });
        stats.collect()
    }
}

fn draft_stats((group, records): (&Group, &Vec<Record>)) -> Option<DraftStats> {
    let counts = records.iter().enumerate().filter(|(_, record)| record.battles > 0);
    let by_count: Vec<_> = counts.map(|(count, record)| DraftCount { count, outlook: Outlook::of(*record) }).collect();
    let bought: f64 = by_count.iter().map(|own| own.count as f64 * own.outlook.battles as f64).sum();
    let battles = pooled::<Record>(records).battles;
    (battles > 0).then(|| DraftStats { group: group.clone(), mean: bought / battles as f64, by_count })
}

fn falls((group, tally): (&Group, &FallTally), groups: &[Group]) -> Option<Falls> {
    let killers = groups.iter().zip(&tally.by).filter(|(_, kills)| **kills > 0);
    let mut killers: Vec<_> = killers.map(|(group, &kills)| Killer { group: group.clone(), kills }).collect();
    killers.sort_by_key(|killer| Reverse(killer.kills));
    let falls = pooled(tally.by.iter().chain([&tally.mishaps]));
    (falls > 0).then(|| Falls { group: group.clone(), falls, killers, mishaps: tally.mishaps })
}
