//! What a blow is expected to do, from its exact odds and in a few multiplications.
//!
//! Enumerating a whole attack takes microseconds. But its two rolls are independent and each only adds
//! categories, so the resolver is enumerated once for each roll, and asked what each sum of steps deals.

use std::ops::{Add, Mul};
use std::sync::LazyLock;

use super::attack_profile::{AttackProfile, Rolls};
use super::lanes::{LANES, Lane, Lanes};
use crate::rules::{Category, ExhaustiveDice, RollTotals, Ruleset, Strike, Tenths, Vitals, Weapon, opposed_chance};

/// Below this net, only a natural 20 succeeds.
const HOPELESS: Tenths = Tenths::points(-22);

/// The chances of a roll's steps where there is no roll.
const CERTAIN: [f32; 3] = [1.0, 0.0, 0.0];

/// For each net from [`HOPELESS`] up: the chance that the roll goes on, with 0, 1 and 2 steps, in the first three lanes.
#[derive(Debug)]
struct Table(Vec<Lanes>);

impl Table {
    fn new(highest: i32, steps: impl Fn(Tenths, &mut ExhaustiveDice) -> Option<u8>) -> Self {
        let mut dice = ExhaustiveDice::default();
        let row = |net| {
            let mut row = [0.0; 3];
            dice.visit(
                |dice| steps(Tenths::points(net), dice),
                |steps, chance| steps.into_iter().for_each(|steps| row[usize::from(steps)] += chance as f32),
            );
            row
        };
        let wholes: Vec<_> = (HOPELESS.0 / 10..=highest + 1).map(row).collect();
        let tenths =
            |pair: &[[f32; 3]]| std::array::from_fn::<_, 10, _>(|tenth| blend(pair[0], pair[1], tenth as f32 * 0.1));
        Self(wholes.windows(2).flat_map(tenths).map(|[none, one, two]| Lanes::from([none, one, two, 0.0])).collect())
    }

    #[inline(always)]
    fn row(&self, net: Tenths) -> &Lanes {
        let place = net.0.max(HOPELESS.0).abs_diff(HOPELESS.0) as usize;
        &self.0[place.min(self.0.len().wrapping_sub(1))]
    }

    #[inline(always)]
    fn at(&self, net: Tenths) -> [f32; 3] {
        let [none, one, two, _] = *self.row(net).as_array();
        [none, one, two]
    }

    #[inline(always)]
    fn at_each(&self, [a, b, c, d]: [Tenths; LANES]) -> [Lanes; 3] {
        let [none, one, two, _] = Lanes::transpose([*self.row(a), *self.row(b), *self.row(c), *self.row(d)]);
        [none, one, two]
    }
}

#[inline(always)]
fn blend(low: [f32; 3], high: [f32; 3], share: f32) -> [f32; 3] {
    [low[0] + (high[0] - low[0]) * share, low[1] + (high[1] - low[1]) * share, low[2] + (high[2] - low[2]) * share]
}

#[inline(always)]
fn dot<T: Copy + Add<Output = T> + Mul<Output = T>>(chances: [T; 3], values: &[T]) -> T {
    chances[0] * values[0] + chances[1] * values[1] + chances[2] * values[2]
}

/// A blow on one target, with its rolls left open.
#[derive(Clone, Copy, Debug)]
pub(super) struct AttackEstimate {
    rolls: Rolls,
    /// What a blow that lands comes to, by the steps that its two rolls add.
    by_steps: [f32; 5],
    /// What all of it would be worth.
    worth: f32,
}

impl AttackEstimate {
    /// `profile`, measured by the share of the way to putting its target out. `is_group` is for a swarm or a
    /// formation, which weakens with each loss and not only with the last.
    #[inline(always)]
    pub(super) fn progress(profile: &AttackProfile, vitals: &Vitals, is_group: bool) -> Self {
        Self { rolls: profile.rolls, by_steps: profile.harm.progress(vitals, is_group), worth: 1.0 }
    }

    /// As [`Self::progress`], for a blow whose profile is not at hand.
    #[inline]
    pub(super) fn of_strike(strike: &Strike, vitals: &Vitals, is_group: bool) -> Self {
        Self::progress(&AttackProfile::new(strike, vitals.health.is_pooled()), vitals, is_group)
    }

    /// Measured by whether it deals anything.
    pub(super) fn any_harm(profile: &AttackProfile) -> Self {
        Self { rolls: profile.rolls, by_steps: profile.harm.any(), worth: 1.0 }
    }

    /// What it is worth, given the chances of its attack roll's steps.
    #[inline(always)]
    fn of(&self, attack: [f32; 3], landed: [f32; 3]) -> f32 {
        let share = dot(attack, &landed) * self.rolls.factor;
        self.worth * if share < 1.0 { share } else { 1.0 }
    }

    /// So many such blows, on something of this worth.
    #[inline(always)]
    pub(super) fn scaled(self, blows: f32, worth: f32) -> Self {
        Self { rolls: Rolls { factor: self.rolls.factor * blows, ..self.rolls }, worth, ..self }
    }
}

/// Four blows on one target that is aware of them, a lane each. They can be tried against many Defences.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Blows {
    nets: [Tenths; LANES],
    /// The share of the target that each takes once it has hit, by the steps that its attack roll adds.
    landed: [Lanes; 3],
}

#[derive(Debug)]
pub(super) struct OddsTable {
    attack: Table,
    /// With no damage roll, with one, and with the worse of two.
    damage: &'static [Table; 3],
}

impl OddsTable {
    pub(super) fn new(rules: &Ruleset) -> Self {
        fn strike(net: Tenths, rules: &Ruleset) -> Strike {
            Strike::new(RollTotals { attack: net, damage: net }, &Weapon::plain(Category::Light, rules), false, rules)
        }
        static DAMAGE: LazyLock<[Table; 3]> = LazyLock::new(|| {
            let rules = Ruleset::default();
            [0, 1, 2].map(|rolls| {
                Table::new(0, |net, dice| {
                    Some(Strike { secondary: rolls > 1, ..strike(net, &rules) }.inflict(rolls > 0, dice))
                        .and_then(|blow| blow.harm.map(|_| blow.damage_steps))
                })
            })
        });
        let swing = |net, dice: &mut ExhaustiveDice| {
            Some(strike(net, rules).swing(dice)).filter(|blow| blow.hit).map(|blow| blow.attack_steps)
        };
        Self { attack: Table::new(rules.exceptional_margin, swing), damage: &DAMAGE }
    }

    #[inline(always)]
    pub(super) fn expect(&self, estimate: &AttackEstimate) -> f32 {
        self.shifted(estimate, Tenths::ZERO, Tenths::ZERO)
    }

    /// With so much more on each roll.
    #[inline]
    pub(super) fn shifted(&self, estimate: &AttackEstimate, attack: Tenths, damage: Tenths) -> f32 {
        estimate.of(self.swings(&estimate.rolls, attack), self.landed(estimate, damage))
    }

    /// As [`Self::shifted`], for four pairs of shifts at once.
    #[inline(always)]
    pub(super) fn shifted_each(&self, estimate: &AttackEstimate, shifts: [RollTotals; LANES]) -> Lanes {
        let Rolls { totals, surprise: (chance, line), factor, damage_rolls } = estimate.rolls;
        let mut attack = self.attack.at_each(shifts.map(|shift| totals.attack + shift.attack));
        if chance != 0.0 {
            let surprised = self.attack.at_each(shifts.map(|shift| totals.attack + shift.attack + line));
            attack = std::array::from_fn(|steps| attack[steps] + (surprised[steps] - attack[steps]) * chance);
        }
        let damage = self.damage[usize::from(damage_rolls)].at_each(shifts.map(|shift| totals.damage + shift.damage));
        let by_steps = estimate.by_steps.map(Lanes::splat);
        let landed = [0, 1, 2].map(|first| dot(damage, &by_steps[first..]));
        (dot(attack, &landed) * factor).fast_min(Lanes::ONE) * estimate.worth
    }

    /// With no attack roll, and perhaps no damage roll.
    pub(super) fn inflicted(&self, estimate: &AttackEstimate, is_rolled: bool) -> f32 {
        let rolls = Rolls { damage_rolls: estimate.rolls.damage_rolls * u8::from(is_rolled), ..estimate.rolls };
        estimate.of(CERTAIN, self.landed(&AttackEstimate { rolls, ..*estimate }, Tenths::ZERO))
    }

    /// The chance that a blow lands on its target.
    pub(super) fn hit(&self, profile: &AttackProfile) -> f32 {
        self.swings(&profile.rolls, Tenths::ZERO).iter().sum::<f32>() * profile.rolls.factor
    }

    #[inline(always)]
    fn swings(&self, rolls: &Rolls, shift: Tenths) -> [f32; 3] {
        let ((chance, line), net) = (rolls.surprise, rolls.totals.attack + shift);
        let plain = self.attack.at(net);
        if chance == 0.0 {
            return plain;
        }
        blend(plain, self.attack.at(net + line), chance)
    }

    /// What a blow comes to once it has hit, by the steps that its attack roll adds, with so much more on its damage roll.
    #[inline(always)]
    fn landed(&self, estimate: &AttackEstimate, shift: Tenths) -> [f32; 3] {
        let damage = self.damage[usize::from(estimate.rolls.damage_rolls)].at(estimate.rolls.totals.damage + shift);
        [0, 1, 2].map(|first| dot(damage, &estimate.by_steps[first..]))
    }

    /// Puts a blow in a lane.
    #[inline(always)]
    pub(super) fn set_blow(&self, blows: &mut Blows, lane: usize, estimate: &AttackEstimate) {
        blows.nets[lane] = estimate.rolls.totals.attack;
        for (lanes, share) in blows.landed.iter_mut().zip(self.landed(estimate, Tenths::ZERO)) {
            lanes.set(lane, share * estimate.rolls.factor);
        }
    }

    /// The share of their target that blows take, if it has so much more Defence against each.
    #[inline(always)]
    pub(super) fn against(&self, blows: &Blows, defence: [Tenths; LANES]) -> Lanes {
        let attack = self.attack.at_each(std::array::from_fn(|lane| blows.nets[lane] - defence[lane]));
        dot(attack, &blows.landed).fast_min(Lanes::ONE)
    }
}

impl Blows {
    /// Puts a copy of the blow in one lane in another.
    #[inline(always)]
    pub(super) fn repeat(&mut self, from: usize, to: usize) {
        self.nets[to] = self.nets[from];
        self.landed.iter_mut().for_each(|lanes| lanes.set(to, lanes.get(from)));
    }
}

/// The chance of winning an opposed check with about this lead.
pub(super) fn opposed_odds(lead: Tenths) -> f32 {
    const MAX: i32 = 20;
    static BY_LEAD: LazyLock<[f32; 2 * MAX as usize + 1]> =
        LazyLock::new(|| std::array::from_fn(|place| opposed_chance(Tenths::points(place as i32 - MAX)) as f32));
    BY_LEAD[((lead.0 / 10).clamp(-MAX, MAX) + MAX) as usize]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Health, Odds, Percent};

    #[test]
    fn it_agrees_with_enumerating_the_whole_attack() {
        let rules = Ruleset::default();
        let odds = OddsTable::new(&rules);
        for (attack, damage) in [(-100, -150), (-142, -87), (-300, -300), (150, 40), (-25, -205)] {
            let plain = Strike::new(
                RollTotals { attack: Tenths(attack), damage: Tenths(damage) },
                &Weapon::plain(Category::Light, &rules),
                true,
                &rules,
            );
            let odd = Strike {
                points: 5,
                armour_steps: 1,
                secondary: true,
                block: Percent(30),
                surprise: Some((Tenths(-100), Tenths(25))),
                ..plain
            };
            for strike in [plain, odd, Strike { strong: Some(rules.strong), ..odd }] {
                let share = odds.expect(&AttackEstimate::of_strike(
                    &strike,
                    &Vitals { health: Health::points(1_000, 1), hero_points: 0 },
                    false,
                ));
                assert!((f64::from(share) * 1_000.0 - Odds::of(&strike).mean_points()).abs() < 1e-4, "{strike:?}");
            }
        }
    }
}
