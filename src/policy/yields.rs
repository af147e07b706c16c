//! What a blow is expected to do, from its exact odds. Enumerating those takes microseconds, so they are kept.

use std::hash::{Hash, Hasher};
use std::sync::LazyLock;

use arrayvec::ArrayVec;

use crate::rules::{Category, EveryFall, Harm, Health, Strike, Tenths, Vitals, opposed_chance};

/// How a blow is rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Rolls {
    AttackAndDamage,
    Damage,
    Nothing,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Yield {
    pub hit: f32,
    /// The chance of a wound of each category.
    wounds: [f32; 4],
    fatal: f32,
    /// Each number of points, and its chance.
    points: ArrayVec<(f32, f32), 12>,
}

impl Yield {
    fn of(strike: &Strike, rolls: Rolls, dice: &mut EveryFall) -> Self {
        let mut sum = Self::default();
        let roll = |dice: &mut EveryFall| match rolls {
            Rolls::AttackAndDamage => strike.resolve(dice),
            Rolls::Damage | Rolls::Nothing => strike.inflict(rolls == Rolls::Damage, dice),
        };
        dice.visit(roll, |blow, chance| {
            let chance = chance as f32;
            sum.hit += if blow.hit { chance } else { 0.0 };
            match blow.harm.filter(|_| !blow.blocked) {
                Some(Harm::Wound(category)) => sum.wounds[category as usize] += chance,
                Some(Harm::Fatal) => sum.fatal += chance,
                Some(Harm::Points(points)) => match sum.points.iter_mut().find(|(known, _)| *known == points as f32) {
                    Some((_, known)) => *known += chance,
                    // Past the room there is only the rarest of rolls.
                    None => drop(sum.points.try_push((points as f32, chance))),
                },
                None => {}
            }
        });
        sum
    }

    /// The chance that it deals anything.
    pub(super) fn harms(&self) -> f32 {
        self.wounds.iter().chain(self.points.iter().map(|(_, chance)| chance)).sum::<f32>() + self.fatal
    }

    /// The share of the way to putting its target out that one blow is expected to go. `is_crowd` is
    /// for a swarm or a formation, which weakens with each loss and not only with the last.
    #[inline]
    pub(super) fn progress(&self, vitals: &Vitals, is_crowd: bool) -> f32 {
        let spare = f32::from(vitals.hero_points);
        match &vitals.health {
            Health::Wounds(track) => {
                let (mut needed, mut progress) = (spare, self.fatal / (1.0 + spare));
                for row in Category::ALL.into_iter().rev() {
                    needed += f32::from(track.free(row));
                    progress += self.wounds[row as usize] / needed.max(1.0);
                }
                progress
            }
            Health::Points(pool) => {
                let left = pool.left.max(1) as f32;
                let mean: f32 = self.points.iter().map(|(points, chance)| points.min(left) * chance).sum();
                mean / if is_crowd { (pool.full as f32 + left) / 2.0 } else { left * (1.0 + spare / 3.0) }
            }
        }
    }
}

/// A table of fixed size, in which a new entry takes the place of an old one. What it gives does not
/// depend on what it holds.
#[derive(Debug, Default)]
pub(super) struct Yields {
    /// One more than a place in `entries`, or 0. Each hash has two neighbouring slots.
    slots: Vec<u16>,
    entries: Vec<(Strike, Rolls, Yield)>,
    dice: EveryFall,
}

impl Yields {
    const SLOTS: usize = 1 << 14;
    const ENTRIES: usize = 1 << 12;

    #[inline]
    pub(super) fn of(&mut self, strike: &Strike) -> &Yield {
        self.get(strike, Rolls::AttackAndDamage)
    }

    /// With so much more on each roll.
    #[inline]
    pub(super) fn shifted(&mut self, strike: &Strike, attack: Tenths, damage: Tenths) -> &Yield {
        let nets = crate::rules::Nets { attack: strike.nets.attack + attack, damage: strike.nets.damage + damage };
        self.of(&Strike { nets, ..*strike })
    }

    #[inline]
    pub(super) fn get(&mut self, strike: &Strike, rolls: Rolls) -> &Yield {
        let mut hash = Mixer(0);
        (
            strike.nets,
            strike.points,
            strike.armour_steps,
            strike.steps,
            strike.pooled,
            strike.strong.is_some(),
            strike.burst,
        )
            .hash(&mut hash);
        let slot = (hash.finish() >> 40) as usize % Self::SLOTS & !1;
        let find = |slot: usize| {
            let place = usize::from(*self.slots.get(slot)?).checked_sub(1)?;
            Some(place).filter(|&place| self.entries[place].0 == *strike && self.entries[place].1 == rolls)
        };
        let place = find(slot).or_else(|| find(slot + 1)).unwrap_or_else(|| self.add(slot, strike, rolls));
        &self.entries[place].2
    }

    #[cold]
    fn add(&mut self, slot: usize, strike: &Strike, rolls: Rolls) -> usize {
        if self.slots.is_empty() || self.entries.len() == Self::ENTRIES {
            self.slots.clear();
            self.slots.resize(Self::SLOTS, 0);
            self.entries.clear();
            self.entries.reserve_exact(Self::ENTRIES);
        }
        self.entries.push((*strike, rolls, Yield::of(strike, rolls, &mut self.dice)));
        self.slots[slot + 1] = self.slots[slot];
        self.slots[slot] = self.entries.len() as u16;
        self.entries.len() - 1
    }
}

/// Shifts each small field in, and mixes once at the end.
struct Mixer(u64);

impl Hasher for Mixer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let value = bytes.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte));
        self.0 = self.0.rotate_left(9) ^ value;
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

/// The chance of winning an opposed check with about this lead.
pub(super) fn opposed_odds(lead: Tenths) -> f32 {
    const MOST: i32 = 20;
    static BY_LEAD: LazyLock<[f32; 2 * MOST as usize + 1]> =
        LazyLock::new(|| std::array::from_fn(|place| opposed_chance(Tenths::points(place as i32 - MOST)) as f32));
    BY_LEAD[((lead.0 / 10).clamp(-MOST, MOST) + MOST) as usize]
}
