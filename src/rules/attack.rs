//! The one attack resolver. A battle rolls it, and [`Odds`](super::Odds) enumerates it.

use serde::{Deserialize, Serialize};

use super::ruleset::StrongRule;
use super::{AttackLedger, Category, Check, Degree, Dice, Harm, Percent, Purpose, RollTotals, Ruleset, Tenths, Weapon};

/// One blow as it was rolled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Blow {
    /// The attack roll; none if the blow went wide, or needed none.
    pub attack: Option<Check>,
    /// Whether the blow hit.
    pub hit: bool,
    /// Whether the target was unaware, and failed to notice the attack.
    pub surprised: bool,
    /// Whether the blow landed on a shield, whose points take the harm.
    pub blocked: bool,
    /// The damage roll; none unless the blow hit.
    pub damage: Option<Check>,
    /// The categories that the attack roll added.
    pub attack_steps: u8,
    /// The categories that the damage roll added.
    pub damage_steps: u8,
    /// The category that a strong attack added to a wound.
    pub strong_steps: u8,
    /// The harm dealt, if any.
    pub harm: Option<Harm>,
}

impl Blow {
    /// Whether the attack roll was a natural 2.
    pub fn fumbled(&self) -> bool {
        self.attack.is_some_and(|check| check.roll.is_lowest())
    }
}

/// What a target's nature makes of a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Vulnerability {
    Hurt,
    Unharmed,
    /// Any hit deals this harm, which puts the target out.
    Slain(Harm),
}

/// What a hit deals.
#[derive(Clone, Copy, Debug)]
pub(crate) enum DamageDealt {
    Nothing,
    Slaying(Harm),
    Points(Tenths),
    /// With the chance of one category more.
    Wound(Category, Percent),
}

/// An attack reduced to the numbers that decide it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Strike {
    pub totals: RollTotals,
    pub exceptional_margin: i32,
    pub category: Category,
    /// What the weapon deals to points.
    pub points: u32,
    /// Whether what is struck has points, and not wounds.
    pub pooled: bool,
    /// For distance and a vital part.
    pub steps: i8,
    pub armour_steps: u8,
    pub burst: bool,
    pub strong: Option<StrongRule>,
    /// Rolls damage twice and keeps the worse.
    pub secondary: bool,
    /// The chance that a hit lands on a shield.
    pub block: Percent,
    /// For a target that is unaware: the net of its Notice check, and the line if that fails.
    pub surprise: Option<(Tenths, Tenths)>,
    pub vulnerability: Vulnerability,
}

impl Strike {
    /// A normal blow of `weapon` on something bare.
    #[inline]
    pub(crate) fn new(totals: RollTotals, weapon: &Weapon, pooled: bool, rules: &Ruleset) -> Self {
        Self {
            totals,
            exceptional_margin: rules.exceptional_margin,
            category: weapon.damage,
            points: weapon.points,
            pooled,
            steps: 0,
            armour_steps: 0,
            burst: false,
            strong: None,
            secondary: weapon.secondary,
            block: Percent(0),
            surprise: None,
            vulnerability: Vulnerability::Hurt,
        }
    }

    /// Rolls one blow.
    #[inline(always)]
    pub(crate) fn resolve(&self, dice: &mut impl Dice) -> Blow {
        let mut blow = self.swing(dice);
        if blow.hit {
            self.land(&mut blow, dice);
        }
        blow
    }

    /// A blow that needs no attack roll, and perhaps no damage roll either.
    pub(crate) fn inflict(&self, is_rolled: bool, dice: &mut impl Dice) -> Blow {
        let mut blow = Blow { hit: true, ..Blow::default() };
        if is_rolled {
            self.land(&mut blow, dice)
        } else {
            self.deal(&mut blow, dice)
        }
        blow
    }

    /// The first half of a blow: up to and with the attack roll.
    #[inline(always)]
    pub(crate) fn swing(&self, dice: &mut impl Dice) -> Blow {
        let mut blow = Blow::default();
        if self.strong.is_some_and(|strong| strong.wide.happens(dice)) {
            return blow;
        }
        let mut net = self.totals.attack;
        if let Some((notice, line)) = self.surprise {
            blow.surprised = !Check::roll(notice, Purpose::Other, dice).succeeded();
            net += if blow.surprised { line } else { Tenths::ZERO };
        }
        let attack = Check::roll(net, Purpose::Attack, dice);
        let degree = attack.degree(self.exceptional_margin);
        blow.attack = Some(attack);
        blow.hit = degree != Degree::Failure;
        blow.attack_steps = u8::from(degree == Degree::Exceptional) + u8::from(attack.is_perfect());
        blow
    }

    /// Rolls damage for a blow that has hit, and works out the harm.
    #[inline(always)]
    pub(crate) fn land(&self, blow: &mut Blow, dice: &mut impl Dice) {
        blow.blocked = self.block.happens(dice);
        if self.vulnerability == Vulnerability::Hurt || blow.blocked {
            let mut damage = Check::roll(self.totals.damage, Purpose::Damage, dice);
            if self.secondary {
                damage.roll = std::cmp::min_by_key(damage.roll, dice.roll(Purpose::Damage), |roll| roll.total());
            }
            blow.damage = Some(damage);
            if damage.roll.is_lowest() {
                return;
            }
            blow.damage_steps = u8::from(damage.succeeded()) + u8::from(damage.is_perfect());
        }
        self.deal(blow, dice);
    }

    /// What a blow comes to, once its rolls have given their steps.
    #[inline]
    pub(crate) fn deal(&self, blow: &mut Blow, dice: &mut impl Dice) {
        blow.harm = match self.damage_dealt(blow.attack_steps + blow.damage_steps, blow.blocked) {
            DamageDealt::Nothing => None,
            DamageDealt::Slaying(harm) => Some(harm),
            DamageDealt::Points(points) => {
                Some(points.settle(dice).unsigned_abs()).filter(|&dealt| dealt > 0).map(Harm::Points)
            }
            DamageDealt::Wound(category, graver) => {
                blow.strong_steps = u8::from(graver.happens(dice));
                Some(Harm::Wound(category.raised(blow.strong_steps)))
            }
        };
    }

    /// What a hit whose rolls add so many steps deals, before its last chance is settled.
    #[inline(always)]
    pub(crate) fn damage_dealt(&self, rolled: u8, is_blocked: bool) -> DamageDealt {
        match self.vulnerability {
            Vulnerability::Unharmed if !is_blocked => return DamageDealt::Nothing,
            Vulnerability::Slain(harm) if !is_blocked => return DamageDealt::Slaying(harm),
            _ => {}
        }
        let steps =
            i32::from(rolled) + if is_blocked { 0 } else { i32::from(self.steps) - i32::from(self.armour_steps) };
        if self.category as i32 + steps < Category::Light as i32 {
            return DamageDealt::Nothing;
        }
        let steps = steps + i32::from(self.burst);
        if self.pooled || is_blocked {
            return DamageDealt::Points(self.points_at(steps));
        }
        let category = Category::at_most_lethal((self.category as i32 + steps) as usize);
        DamageDealt::Wound(category, self.strong.map_or(Percent(0), |strong| strong.wound))
    }

    /// The points that armour kept off its wearer in this blow, rounded up.
    pub(crate) fn soaked(&self, blow: &Blow) -> u32 {
        if !blow.hit
            || blow.blocked
            || self.vulnerability != Vulnerability::Hurt
            || blow.damage.is_some_and(|roll| roll.roll.is_lowest())
        {
            return 0;
        }
        let bare = i32::from(blow.attack_steps + blow.damage_steps) + i32::from(self.steps);
        let worth = |steps| if self.category as i32 + steps < 0 { Tenths::ZERO } else { self.points_at(steps) };
        (worth(bare) - worth(bare - i32::from(self.armour_steps))).0.unsigned_abs().div_ceil(10)
    }

    /// The total on the table of criticals, if this blow rolls on it.
    pub(crate) fn critical(&self, blow: &Blow, bonus: i32, dice: &mut impl Dice) -> Option<i32> {
        /// A limit far past the end of any table, so that loaded dice cannot roll for ever.
        const MAX_OPEN_DICE: usize = 20;
        let attack = blow.attack.filter(|_| blow.hit && !blow.blocked && self.vulnerability == Vulnerability::Hurt)?;
        let is_open = attack.roll.is_highest();
        if !is_open && attack.margin() < self.exceptional_margin {
            return None;
        }
        let mut total = dice.roll(Purpose::Other).total() + bonus;
        for _ in 0..if is_open { MAX_OPEN_DICE } else { 0 } {
            let die = dice.roll(Purpose::Other).0;
            total += i32::from(die);
            if die < 10 {
                break;
            }
        }
        Some(total)
    }

    #[inline]
    fn points_at(&self, steps: i32) -> Tenths {
        let share = self.strong.map_or(Percent(100), |strong| strong.points);
        let thousandths = (u64::from(self.points) * 10 * u64::from(share.0)) << steps.clamp(0, 16);
        let halvings = (-steps).clamp(0, 16);
        Tenths(i32::try_from(((thousandths >> halvings) + 50) / 100).unwrap_or(i32::MAX))
    }
}

impl AttackLedger {
    pub(crate) fn with_steps(self, strike: &Strike) -> Self {
        Self { steps: strike.steps, armour_steps: strike.armour_steps, burst: strike.burst, ..self }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::rules::Category::{Lethal, Light, Medium, Serious};
    use crate::rules::scripted::Scripted;

    /// Between equals: the attack roll needs 10, and the damage roll 15.
    pub(in crate::rules) fn between_equals(category: Category) -> Strike {
        let rules = Ruleset::default();
        Strike::new(totals(-100, -150), &Weapon::plain(category, &rules), false, &rules)
    }

    fn totals(attack: i32, damage: i32) -> RollTotals {
        RollTotals { attack: Tenths(attack), damage: Tenths(damage) }
    }

    fn needing(attack: i32, damage: i32) -> Strike {
        Strike { totals: totals(-10 * attack, -10 * damage), ..between_equals(Light) }
    }

    fn strong(strike: Strike) -> Strike {
        Strike { strong: Some(Ruleset::default().strong), ..strike }
    }

    #[track_caller]
    fn deals(strike: Strike, script: &str) -> Option<Harm> {
        strike.resolve(&mut Scripted::new(script)).harm
    }

    fn wound(category: Category) -> Option<Harm> {
        Some(Harm::Wound(category))
    }

    #[test]
    fn a_miss_rolls_no_damage() {
        assert_eq!(deals(between_equals(Medium), "9"), None);
        assert_eq!(deals(between_equals(Medium), "10 14"), wound(Medium));
    }

    #[test]
    fn a_natural_two_misses_whatever_the_bonus() {
        assert!(needing(-20, 15).resolve(&mut Scripted::new("2")).fumbled());
    }

    #[test]
    fn a_margin_of_ten_raises_the_category_once() {
        assert_eq!(deals(needing(5, 15), "14 10"), wound(Light));
        assert_eq!(deals(needing(5, 15), "15 10"), wound(Medium));
        assert_eq!(deals(needing(-10, 15), "19 10"), wound(Medium));
    }

    #[test]
    fn a_natural_twenty_hits_regardless_and_adds_a_category_if_it_would_have_hit() {
        assert_eq!(deals(needing(21, 15), "20 10"), wound(Light));
        assert_eq!(deals(needing(20, 15), "20 10"), wound(Medium));
        assert_eq!(deals(needing(10, 15), "20 10"), wound(Serious));
    }

    #[test]
    fn a_damage_roll_raises_the_category_with_no_margin_bonus() {
        assert_eq!(deals(needing(10, 15), "10 15"), wound(Medium));
        assert_eq!(deals(needing(10, 3), "10 19"), wound(Medium));
    }

    #[test]
    fn a_natural_two_on_damage_deals_nothing_at_all() {
        assert_eq!(deals(between_equals(Lethal), "20 2"), None);
    }

    #[test]
    fn a_natural_twenty_on_damage_adds_one_or_two_if_it_would_have_succeeded() {
        assert_eq!(deals(needing(10, 21), "10 20"), wound(Medium));
        assert_eq!(deals(needing(10, 20), "10 20"), wound(Serious));
    }

    #[test]
    fn armour_takes_a_category_off_and_below_light_nothing_is_left() {
        let armoured = |category| Strike { armour_steps: 1, ..between_equals(category) };
        assert_eq!(deals(armoured(Medium), "10 10"), wound(Light));
        assert_eq!(deals(armoured(Light), "10 10"), None);
        assert_eq!(deals(Strike { points: 8, pooled: true, ..armoured(Light) }, "10 10"), None);
    }

    #[test]
    fn only_the_final_category_is_capped_at_lethal() {
        let armoured = Strike { armour_steps: 1, ..between_equals(Lethal) };
        assert_eq!(deals(armoured, "10 15"), wound(Lethal));
        assert_eq!(deals(armoured, "20 20"), wound(Lethal));
    }

    #[test]
    fn each_step_doubles_points_without_a_cap_and_a_step_down_halves_them() {
        let sword = Strike { points: 5, pooled: true, ..between_equals(Medium) };
        assert_eq!(deals(sword, "10 10"), Some(Harm::Points(5)));
        assert_eq!(deals(sword, "20 20"), Some(Harm::Points(80)));
        let on_armour = Strike { armour_steps: 1, ..sword };
        assert_eq!(deals(on_armour, "10 10 yes:50"), Some(Harm::Points(3)));
        assert_eq!(deals(on_armour, "10 10 no:50"), Some(Harm::Points(2)));
    }

    #[test]
    fn a_strong_attack_goes_wide_before_any_dice() {
        assert_eq!(strong(between_equals(Medium)).resolve(&mut Scripted::new("yes:30")), Blow::default());
    }

    #[test]
    fn a_strong_attack_adds_a_category_three_times_in_five_if_something_is_left() {
        assert_eq!(deals(strong(between_equals(Medium)), "no:30 10 10 yes:60"), wound(Serious));
        assert_eq!(deals(strong(between_equals(Medium)), "no:30 10 10 no:60"), wound(Medium));
        assert_eq!(deals(strong(Strike { armour_steps: 1, ..between_equals(Light) }), "no:30 10 10"), None);
    }

    #[test]
    fn a_strong_attack_deals_one_point_six_times_the_points_settled_once() {
        let sword = strong(Strike { points: 2, pooled: true, ..between_equals(Medium) });
        assert_eq!(deals(sword, "no:30 10 10 yes:20"), Some(Harm::Points(4)));
        // 5, halved by armour, times 1.6 is exactly 4: nothing to settle.
        let on_armour = Strike { points: 5, pooled: true, armour_steps: 1, ..sword };
        assert_eq!(deals(on_armour, "no:30 10 10"), Some(Harm::Points(4)));
    }

    #[test]
    fn a_fraction_on_the_attack_roll_is_settled_before_the_dice() {
        let strike = Strike { totals: totals(-142, -150), ..between_equals(Medium) };
        assert_eq!(deals(strike, "yes:80 14 10"), wound(Medium));
        assert_eq!(deals(strike, "no:80 14"), None);
    }

    #[test]
    fn a_burst_adds_a_category_unless_armour_has_stopped_it() {
        let burst = |category| Strike { burst: true, armour_steps: 1, ..between_equals(category) };
        assert_eq!(deals(burst(Medium), "10 10"), wound(Medium));
        assert_eq!(deals(burst(Light), "10 10"), None);
    }

    #[test]
    fn a_secondary_mode_keeps_the_worse_of_two_damage_rolls() {
        assert_eq!(deals(Strike { secondary: true, ..between_equals(Medium) }, "10 18 14"), wound(Medium));
    }

    #[test]
    fn a_critical_needs_a_margin_of_ten_or_a_natural_twenty_which_is_open_ended() {
        let critical = |strike: Strike, script| {
            let dice = &mut Scripted::new(script);
            strike.critical(&strike.swing(dice), 1, dice)
        };
        assert_eq!(critical(needing(5, 15), "14"), None);
        assert_eq!(critical(needing(5, 15), "15 11"), Some(12));
        assert_eq!(critical(needing(25, 15), "20 11 10+1 10+1 3+1"), Some(35));
    }
}
