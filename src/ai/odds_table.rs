//! What a blow is expected to do, from its exact odds and in a few multiplications.
//!
//! Enumerating a whole attack takes microseconds. But its two rolls are independent and each only adds
//! categories, so the resolver is enumerated once for each roll, and asked what each sum of steps deals.

use std::sync::LazyLock;

use crate::rules::{
    Category, DamageDealt, ExhaustiveDice, Health, Percent, RollTotals, Ruleset, Strike, Tenths, Vitals, Vulnerability,
    Weapon, check_chance, opposed_chance,
};

/// Below this net, only a natural 20 succeeds.
const HOPELESS: Tenths = Tenths::points(-22);

/// For each net from [`HOPELESS`] up: the chance that the roll goes on, with 0, 1 and 2 steps.
#[derive(Debug)]
struct Table(Vec<[f32; 3]>);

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
        Self(wholes.windows(2).flat_map(tenths).collect())
    }

    #[inline(always)]
    fn at(&self, net: Tenths) -> [f32; 3] {
        let place = (i64::from(net.0) - i64::from(HOPELESS.0)).max(0) as usize;
        self.0[place.min(self.0.len().wrapping_sub(1))]
    }
}

#[inline(always)]
fn blend(low: [f32; 3], high: [f32; 3], share: f32) -> [f32; 3] {
    [low[0] + (high[0] - low[0]) * share, low[1] + (high[1] - low[1]) * share, low[2] + (high[2] - low[2]) * share]
}

#[inline(always)]
fn dot(chances: [f32; 3], values: &[f32]) -> f32 {
    chances[0] * values[0] + chances[1] * values[1] + chances[2] * values[2]
}

#[inline(always)]
fn chance(chance: Percent) -> f32 {
    f32::from(chance.0.min(100)) * 0.01
}

/// A blow on one target, with its rolls left open.
#[derive(Clone, Copy, Debug)]
pub(super) struct AttackEstimate {
    totals: RollTotals,
    /// What a blow that lands comes to, by the steps that its two rolls add.
    by_steps: [f32; 5],
    /// The chance that it neither goes wide nor meets a shield, times the blows that there are.
    factor: f32,
    /// The chance that the target is surprised, and the line if it is.
    surprise: (f32, Tenths),
    /// How many dice pairs are rolled for damage.
    damage_rolls: u8,
    /// What all of it would be worth.
    worth: f32,
}

impl AttackEstimate {
    /// `measure` gives the share of the whole that a hit deals.
    #[inline(always)]
    fn new(strike: &Strike, measure: impl Fn(DamageDealt) -> f32) -> Self {
        let mut by_steps = [0.0; 5];
        for (steps, share) in (0..).zip(&mut by_steps) {
            *share = measure(strike.damage_dealt(steps, false));
        }
        Self {
            totals: strike.totals,
            by_steps,
            factor: (1.0 - strike.strong.map_or(0.0, |strong| chance(strong.wide))) * (1.0 - chance(strike.block)),
            surprise: strike
                .surprise
                .map_or((0.0, Tenths::ZERO), |(notice, line)| (1.0 - check_chance(notice) as f32, line)),
            damage_rolls: if strike.vulnerability == Vulnerability::Hurt { 1 + u8::from(strike.secondary) } else { 0 },
            worth: 1.0,
        }
    }

    /// Measured by the share of the way to putting its target out. `is_group` is for a swarm or a
    /// formation, which weakens with each loss and not only with the last.
    #[inline]
    pub(super) fn progress(strike: &Strike, vitals: &Vitals, is_group: bool) -> Self {
        let spare = f32::from(vitals.hero_points);
        match &vitals.health {
            Health::Wounds(track) => {
                let (mut needed, mut shares) = (spare, [0.0; 4]);
                for row in Category::ALL.into_iter().rev() {
                    needed += f32::from(track.free(row));
                    shares[row as usize] = needed;
                }
                let shares = shares.map(|needed| if needed > 1.0 { needed.recip() } else { 1.0 });
                let measure = std::convert::identity(
                    #[inline(always)]
                    |due| match due {
                        DamageDealt::Wound(row, Percent(0)) => shares[row as usize],
                        DamageDealt::Wound(row, graver) => {
                            shares[row as usize]
                                + (shares[row.raised(1) as usize] - shares[row as usize]) * chance(graver)
                        }
                        DamageDealt::Slaying(_) => 1.0 / (1.0 + spare),
                        DamageDealt::Nothing | DamageDealt::Points(_) => 0.0,
                    },
                );
                // Spelled out, so that the compiler drops what the usual blow does not need.
                match (strike.vulnerability, strike.strong) {
                    (Vulnerability::Hurt, None) => Self::new(
                        &Strike { pooled: false, vulnerability: Vulnerability::Hurt, strong: None, ..*strike },
                        measure,
                    ),
                    _ => Self::new(&Strike { pooled: false, ..*strike }, measure),
                }
            }
            Health::Points(pool) => {
                let left = pool.left.max(1) as f32;
                let each = 1.0 / if is_group { (pool.full as f32 + left) / 2.0 } else { left * (1.0 + spare / 3.0) };
                Self::new(&Strike { pooled: true, ..*strike }, |due| match due {
                    DamageDealt::Points(points) => (points.0 as f32 * 0.1).min(left) * each,
                    DamageDealt::Slaying(_) => left * each,
                    DamageDealt::Nothing | DamageDealt::Wound(..) => 0.0,
                })
            }
        }
    }

    /// Measured by whether it deals anything.
    pub(super) fn any_harm(strike: &Strike) -> Self {
        Self::new(strike, |due| match due {
            DamageDealt::Nothing => 0.0,
            DamageDealt::Points(points) => (points.0 as f32 * 0.1).min(1.0),
            DamageDealt::Slaying(_) | DamageDealt::Wound(..) => 1.0,
        })
    }

    /// What it is worth, given the chances of its attack roll's steps.
    #[inline(always)]
    fn of(&self, attack: [f32; 3], Landed(landed): Landed) -> f32 {
        let share = dot(attack, &landed) * self.factor;
        self.worth * if share < 1.0 { share } else { 1.0 }
    }

    /// So many such blows, on something of this worth.
    #[inline(always)]
    pub(super) fn scaled(self, blows: f32, worth: f32) -> Self {
        Self { factor: self.factor * blows, worth, ..self }
    }
}

#[derive(Debug)]
pub(super) struct OddsTable {
    attack: Table,
    /// With one damage roll, and with the worse of two.
    damage: &'static [Table; 2],
}

impl OddsTable {
    pub(super) fn new(rules: &Ruleset) -> Self {
        fn strike(net: Tenths, rules: &Ruleset) -> Strike {
            Strike::new(RollTotals { attack: net, damage: net }, &Weapon::plain(Category::Light, rules), false, rules)
        }
        static DAMAGE: LazyLock<[Table; 2]> = LazyLock::new(|| {
            let rules = Ruleset::default();
            [false, true].map(|secondary| {
                Table::new(0, |net, dice| {
                    Some(Strike { secondary, ..strike(net, &rules) }.inflict(true, dice))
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
        self.after(self.swings(estimate, attack), estimate, damage)
    }

    /// With no attack roll, and perhaps no damage roll.
    pub(super) fn inflicted(&self, estimate: &AttackEstimate, is_rolled: bool) -> f32 {
        self.after(
            [1.0, 0.0, 0.0],
            &AttackEstimate { damage_rolls: estimate.damage_rolls * u8::from(is_rolled), ..*estimate },
            Tenths::ZERO,
        )
    }

    /// The chance that a blow lands on its target.
    pub(super) fn hit(&self, strike: &Strike) -> f32 {
        let estimate = AttackEstimate::new(strike, |_| 0.0);
        self.swings(&estimate, Tenths::ZERO).iter().sum::<f32>() * estimate.factor
    }

    #[inline(always)]
    fn swings(&self, estimate: &AttackEstimate, shift: Tenths) -> [f32; 3] {
        let ((chance, line), net) = (estimate.surprise, estimate.totals.attack + shift);
        let plain = self.attack.at(net);
        if chance == 0.0 {
            return plain;
        }
        blend(plain, self.attack.at(net + line), chance)
    }

    #[inline(always)]
    fn after(&self, attack: [f32; 3], estimate: &AttackEstimate, shift: Tenths) -> f32 {
        estimate.of(attack, self.landed(estimate, shift))
    }

    /// With so much more on the damage roll.
    #[inline(always)]
    pub(super) fn landed(&self, estimate: &AttackEstimate, shift: Tenths) -> Landed {
        let damage = match estimate.damage_rolls {
            0 => [1.0, 0.0, 0.0],
            rolls => self.damage[usize::from(rolls > 1)].at(estimate.totals.damage + shift),
        };
        let landed = |first: usize| dot(damage, &estimate.by_steps[first..]);
        Landed([landed(0), landed(1), landed(2)])
    }

    /// As [`Self::shifted`], for one who tries many attack rolls with one damage roll.
    #[inline(always)]
    pub(super) fn aimed(&self, estimate: &AttackEstimate, attack: Tenths, landed: Landed) -> f32 {
        estimate.of(self.swings(estimate, attack), landed)
    }
}

/// What a blow comes to once it has hit, by the steps that its attack roll adds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Landed([f32; 3]);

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
    use crate::rules::Odds;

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
                let share = odds.expect(&AttackEstimate::progress(
                    &strike,
                    &Vitals { health: Health::points(1_000, 1), hero_points: 0 },
                    false,
                ));
                assert!((f64::from(share) * 1_000.0 - Odds::of(&strike).mean_points()).abs() < 1e-4, "{strike:?}");
            }
        }
    }
}
