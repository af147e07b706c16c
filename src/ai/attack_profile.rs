//! An attack as the AI keeps it: its rolls, and what each sum of steps deals, whatever health its target has left.

use super::lanes::Lanes;
use crate::rules::{
    Category, DamageDealt, Health, Percent, RollTotals, Strike, Tenths, Vitals, Vulnerability, check_chance,
};

#[derive(Clone, Copy, Debug)]
pub(super) struct AttackProfile {
    pub rolls: Rolls,
    pub harm: HarmBySteps,
    /// What its weapon deals to points, before any step.
    pub points: u32,
    /// Whether armour softens it.
    pub is_softened: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rolls {
    pub totals: RollTotals,
    /// The chance that it neither goes wide nor meets a shield, times the blows that there are.
    pub factor: f32,
    /// The chance that the target is surprised, and the line if it is.
    pub surprise: (f32, Tenths),
    /// How many dice pairs are rolled for damage.
    pub damage_rolls: u8,
}

/// What a blow that lands deals, by the steps that its two rolls add.
#[derive(Clone, Copy, Debug)]
pub(super) enum HarmBySteps {
    /// Each is the index of a category, or else [`NOTHING`] or [`SLAYING`]. With the chance `graver` it is one of `raised`.
    Wounds { usual: [u8; 5], raised: [u8; 5], graver: f32 },
    /// Infinite for a blow that slays.
    Points([f32; 5]),
}

const NOTHING: u8 = 4;
const SLAYING: u8 = 5;

#[inline(always)]
fn chance(chance: Percent) -> f32 {
    f32::from(chance.0.min(100)) * 0.01
}

impl AttackProfile {
    /// `is_pooled` says whether its target has points.
    #[inline]
    pub(super) fn new(strike: &Strike, is_pooled: bool) -> Self {
        let rolls = Rolls {
            totals: strike.totals,
            factor: (1.0 - strike.strong.map_or(0.0, |strong| chance(strong.wide))) * (1.0 - chance(strike.block)),
            surprise: (strike.surprise)
                .map_or((0.0, Tenths::ZERO), |(notice, line)| (1.0 - check_chance(notice) as f32, line)),
            damage_rolls: if strike.vulnerability == Vulnerability::Hurt { 1 + u8::from(strike.secondary) } else { 0 },
        };
        let harm = if is_pooled { HarmBySteps::points(strike) } else { HarmBySteps::wounds(strike) };
        Self { rolls, harm, points: strike.points, is_softened: strike.armour_steps > 0 }
    }

    /// With so much more on each roll.
    #[inline(always)]
    pub(super) fn plus(self, lines: RollTotals) -> Self {
        Self { rolls: Rolls { totals: self.rolls.totals + lines, ..self.rolls }, ..self }
    }
}

impl HarmBySteps {
    #[inline(always)]
    fn points(strike: &Strike) -> Self {
        let (strike, mut points) = (Strike { pooled: true, ..*strike }, [0.0; 5]);
        for (steps, points) in (0..).zip(&mut points) {
            *points = match strike.damage_dealt(steps, false) {
                DamageDealt::Points(tenths) => tenths.0 as f32 * 0.1,
                DamageDealt::Slaying(_) => f32::INFINITY,
                DamageDealt::Nothing | DamageDealt::Wound(..) => 0.0,
            };
        }
        Self::Points(points)
    }

    #[inline(always)]
    fn wounds(strike: &Strike) -> Self {
        let (strike, mut usual, mut raised, mut graver) =
            (Strike { pooled: false, ..*strike }, [0; 5], [0; 5], Percent(0));
        for steps in 0..usual.len() {
            [usual[steps], raised[steps]] = match strike.damage_dealt(steps as u8, false) {
                DamageDealt::Wound(category, chance) => {
                    graver = chance;
                    [category as u8, category.raised(1) as u8]
                }
                DamageDealt::Slaying(_) => [SLAYING; 2],
                DamageDealt::Nothing | DamageDealt::Points(_) => [NOTHING; 2],
            };
        }
        Self::Wounds { usual, raised, graver: chance(graver) }
    }

    /// The share of the way to putting a target out that each goes.
    #[inline(always)]
    pub(super) fn progress(&self, vitals: &Vitals, is_group: bool) -> [f32; 5] {
        match (self, &vitals.health) {
            (Self::Wounds { usual, raised, graver }, Health::Wounds(track)) => {
                // The wounds of each category that it takes: one for each free box in that row or a higher one.
                let (mut needed, mut sum) = ([0.0; 4], u16::from(vitals.hero_points));
                for row in Category::ALL.into_iter().rev() {
                    sum += u16::from(track.free(row));
                    needed[row as usize] = f32::from(sum);
                }
                let [light, medium, serious, lethal] =
                    (Lanes::ONE / Lanes::from(needed).fast_max(Lanes::ONE)).to_array();
                let shares =
                    [light, medium, serious, lethal, 0.0, 1.0 / (1.0 + f32::from(vitals.hero_points)), 0.0, 0.0];
                let share = |harm: u8| shares[usize::from(harm) % shares.len()];
                let mut by_steps = usual.map(share);
                if *graver > 0.0 {
                    by_steps.iter_mut().zip(raised).for_each(|(own, &raised)| *own += (share(raised) - *own) * graver);
                }
                by_steps
            }
            (Self::Points(points), Health::Points(pool)) => {
                let (left, spare) = (pool.left.max(1) as f32, f32::from(vitals.hero_points));
                let each = 1.0 / if is_group { (pool.full as f32 + left) / 2.0 } else { left * (1.0 + spare / 3.0) };
                points.map(|points| each * if points < left { points } else { left })
            }
            (Self::Wounds { .. }, Health::Points(_)) | (Self::Points(_), Health::Wounds(_)) => [0.0; 5],
        }
    }

    /// The chance that each deals anything.
    pub(super) fn any(&self) -> [f32; 5] {
        match self {
            Self::Wounds { usual, .. } => usual.map(|harm| f32::from(harm != NOTHING)),
            Self::Points(points) => points.map(|points| points.min(1.0)),
        }
    }
}
