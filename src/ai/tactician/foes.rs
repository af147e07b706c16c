//! Who is near, what a blow on each would gain, and what each could do in return.

use arrayvec::ArrayVec;

use super::assessment::{Assessment, SHORT_MOVE};
use super::foe::{Foe, FoeLanes, Four, MAX_FOES};
use super::gain::usual_manner;
use super::glance::Glance;
use super::rivals::Standing;
use super::weights::Weights;
use crate::ai::attack_table::{AttackKind, Combatant};
use crate::ai::lanes::{LANES, Lane, Lanes};
use crate::ai::navigator::{TopK, nearest_foes};
use crate::ai::odds_table::AttackEstimate;
use crate::battle::BattleView;
use crate::effect::Restriction;
use crate::rules::Tenths;
use crate::scenario::{UnitId, Weight};

/// The share of its gain on one foe that is guessed for a less promising one.
const LESSER: f32 = 0.8;
/// How much a foe counts that has yet to notice anything: it soon will.
const UNAWARE: f32 = 0.8;

impl<'s, 'a> Assessment<'s, 'a> {
    /// `enemies` has all that are known, if they are few, and otherwise none.
    #[inline(always)]
    pub(super) fn size_up_foes(&mut self, enemies: &mut ArrayVec<Glance<'s, 'a>, { Assessment::FEW }>) {
        let (view, own) = (self.view, self.range + self.longest_reach());
        let (taunter, mut near) = (view.taunter(self.unit), TopK::<u8, MAX_FOES>::new());
        if !self.is_among_few {
            self.glance_at_nearest(own, taunter, enemies);
        }
        for (index, glance) in (0..).zip(enemies.iter()) {
            let gap = view.board().gap(self.body, glance.variant.nav.grid.shape().at(view.cell(glance.unit)));
            if gap <= own
                || gap < self.range + radius_of(glance, view, self.weights).min(self.analysis.longest_threat + 1)
                || taunter == Some(glance.unit)
            {
                near.offer(u64::from(gap) << 32 | u64::from(self.turn.rng.number()), index);
            }
        }
        if let Some(taunter) = taunter {
            self.make_room_for(taunter, enemies, &mut near);
        }
        for some in near.0.chunks(LANES) {
            let (first, mut lanes, mut standing) = (self.foes.len(), FoeLanes::default(), Standing::default());
            for (lane, &(rank, index)) in some.iter().enumerate() {
                let foe = (&enemies[usize::from(index)], (rank >> 32) as u32);
                self.size_up(foe, own, (&mut lanes, &mut standing), lane % LANES);
            }
            let from = |foe: &Foe<'a>| foe.tables.starting_at(foe.body.anchor);
            let mut distances = [from(&self.foes[first]); LANES];
            distances.iter_mut().zip(&self.foes[first..]).skip(1).for_each(|(own, foe)| *own = from(foe));
            lanes.blow = self.analysis.odds.against(&lanes.blows, [Tenths::ZERO; LANES]);
            let taken = lanes.blow.fast_max((standing.spell / self.left).fast_min(Lanes::ONE));
            lanes.appeal = taken * self.rating.worth;
            lanes.softness = lanes.appeal.simd_gt(Lanes::ZERO) & (Lanes::ONE / taken);
            lanes.danger = standing.alertness * lanes.appeal * self.fading(self.left);
            let mut four = Four { first, lanes, distances };
            self.weigh_rivals(&mut four, &standing);
            self.fours.push(four);
        }
        let sum = |of: fn(&FoeLanes) -> Lanes| self.lanes().map(|lanes| of(lanes).total()).sum::<f32>();
        let taken = sum(|lanes| lanes.danger) + (self.posture.their_turns - sum(|lanes| lanes.turn)).max(0.0);
        self.odds_alone = self.foes.first().map_or(0.0, |nearest| nearest.gain / (taken + 1e-4));
    }

    /// In a large battle, lists the nearest few foes that matter. This unit can get at those `within` a gap.
    #[inline(never)]
    fn glance_at_nearest(
        &mut self,
        within: u32,
        taunter: Option<UnitId>,
        enemies: &mut ArrayVec<Glance<'s, 'a>, { Assessment::FEW }>,
    ) {
        let (view, analysis, range, weights) = (self.view, self.analysis, self.range, self.weights);
        let matters =
            |foe, gap| gap <= within || gap < range + radius_of(&Glance::new(foe, view, analysis), view, weights);
        let near = nearest_foes::<MAX_FOES>(self.turn, within.max(range + analysis.longest_threat), matters);
        let others = near.0.iter().map(|&(_, foe)| foe).filter(|&foe| Some(foe) != taunter);
        enemies.extend(others.chain(taunter).map(|foe| Glance::new(foe, view, analysis)));
    }

    /// A taunter is always among the foes, however far it is.
    #[cold]
    fn make_room_for(&self, taunter: UnitId, enemies: &[Glance], near: &mut TopK<u8, MAX_FOES>) {
        let index = (0..).zip(enemies).find_map(|(index, glance)| (glance.unit == taunter).then_some(index));
        if let Some(index) = index.filter(|&index| near.0.iter().all(|&(_, known)| known != index)) {
            near.0.pop();
            near.0.push((u64::from(self.view.gap(self.unit, taunter)) << 32, index));
        }
    }

    /// Of any weapon or ability that it has.
    fn longest_reach(&self) -> u32 {
        let (view, variant) = (self.view, self.variant);
        let modes = view
            .inventory(self.unit)
            .weapons
            .iter()
            .flat_map(|carried| &view.defs().weapons[carried.weapon.index()].modes);
        let abilities = variant.abilities.iter().map(|ability| &view.defs().abilities[ability.index()]);
        let powers =
            abilities.chain(view.inventory(self.unit).belt.iter().map(|item| &view.defs().items[item.index()]));
        let ranges =
            powers.map(|ability_def| ability_def.range.map_or(u32::MAX / 4, |range| range + ability_def.area.size()));
        modes.map(|mode| mode.weapon.reach).chain(ranges).max().unwrap_or(1)
    }

    /// Adds a foe at some gap. Beyond `within`, this unit cannot get at it in this turn.
    #[inline(always)]
    fn size_up(
        &mut self,
        (glance, gap): (&Glance<'s, 'a>, u32),
        within: u32,
        (lanes, standing): (&mut FoeLanes, &mut Standing),
        lane: usize,
    ) {
        let (view, unit, odds) = (self.view, self.unit, &self.analysis.odds);
        let Glance { unit: foe, variant, mode, rating, left, reach, is_unaware } = *glance;
        let (body, vitals, stamina) =
            (variant.nav.grid.shape().at(view.cell(foe)), view.vitals(foe), view.stamina(foe));
        let combatant = Combatant::new(rating.kind, view.party(foe, variant));
        let (speed, is_held) = match view.is_unhindered(foe, variant) && view.combat_state(foe).grapple.is_none() {
            true => (variant.speed, false),
            false => hindrance_of(view, foe),
        };
        let worth = self.priority(variant) * self.worth(foe, rating);
        let twin = self.foes.iter().rposition(|known| known.combatant.is_like(&combatant));

        // Of those whom it cannot reach in this turn, only the nearest is worth a thought; and nobody
        // walks past one foe to get at its twin, unless that is more wounded.
        let stands_for = |twin: &&Foe| {
            let is_farther = gap > twin.gap.max(self.mode.weapon.reach);
            let is_no_weaker = || vitals.health.share_left() >= view.health(twin.unit).share_left();
            self.analysis.goals.is_empty() && (view.vitals(twin.unit) == vitals || (is_farther && is_no_weaker()))
        };
        let model = self.foes.first().filter(|_| gap > within).or(twin.map(|twin| &self.foes[twin]).filter(stands_for));
        let (mine, gain) = match model {
            Some(known) if view.vitals(known.unit) == vitals => (known.mine, known.gain),
            Some(known) => (known.mine.scaled(1.0, LESSER * self.kill_value(known.unit)), LESSER * known.gain),
            None => {
                let kind = AttackKind::plain(self.attack.hand, self.mode, usual_manner(self.mode));
                let params = || self.usual_attack(self.attack.hand, foe);
                let profile = self.attacks.unplaced(view, [&self.combatant, &combatant], kind, params);
                let mine = AttackEstimate::progress(&profile, vitals, rating.is_group)
                    .scaled(self.times((unit, self.rating), foe), worth);
                (mine, odds.expect(&mine))
            }
        };
        match twin.and_then(|twin| twin.checked_sub(self.foes.len() - lane)).filter(|_| !rating.is_group) {
            Some(twin) => lanes.blows.repeat(twin, lane),
            None => {
                let kind = AttackKind::plain(view.equipped(foe), mode, usual_manner(mode));
                let params = || view.attack_params(foe, unit, usual_manner(mode));
                let profile = self.attacks.unplaced(view, [&combatant, &self.combatant], kind, params);
                let theirs = AttackEstimate::progress(&profile, view.vitals(unit), self.rating.is_group);
                odds.set_blow(&mut lanes.blows, lane, &theirs.scaled(self.times((foe, rating), unit), 1.0));
            }
        }
        if rating.spell_range.is_some() || mode.blast.is_some() {
            standing.spell.set(lane, self.analysis.ratings.rate(rating, self.rating));
        }

        let is_idle = stamina.exhausted | (stamina.energy < mode.weapon.energy) | is_held;
        let walk = view.walk_for(stamina.energy.less(mode.weapon.energy));
        let stride = expected_speed(view, foe, speed, self.weights).saturating_sub(1).min(walk);
        let (tables, shoots, hex) = (variant.nav.tables(reach), mode.weapon.is_ranged(), view.board().hex(body.anchor));
        let is_ranged = reach > mode.weapon.reach || shoots;
        lanes.gain.set(lane, gain);
        lanes.gap.set(lane, gap as i32 as f32);
        lanes.reach.set(lane, tables.reach() as i32 as f32);
        lanes.stride.set(lane, stride as i32 as f32);
        lanes.turn.set(lane, rating.turn);
        lanes.is_ranged.set_mask(lane, is_ranged);
        lanes.shoots.set_mask(lane, shoots);
        if self.analysis.has_heights {
            lanes.height.set(lane, view.board().height_of(body).into());
        }
        standing.is_there.set_mask(lane, true);
        standing.x.set(lane, hex.x as f32);
        standing.y.set(lane, hex.y as f32);
        standing.extent.set(lane, body.extent() as i32 as f32);
        standing.wait.set(lane, self.wait_of(foe).into());
        standing.alertness.set(lane, if is_unaware { UNAWARE } else { f32::from(!is_idle) });
        standing.left.set(lane, left);
        standing.worth.set(lane, worth);
        standing.own_rate.set(lane, self.analysis.ratings.rate(self.rating, rating));
        standing.kinds[lane] = rating.kind;
        let (danger, prey, focus) = (0.0, (body.anchor, 0.0), 1.0);
        self.foes.push(Foe {
            unit: foe,
            combatant,
            body,
            gap,
            mine,
            gain,
            danger,
            tables,
            stride,
            is_ranged,
            prey,
            focus,
        });
    }
}

/// How far a foe is expected to come and strike.
#[inline(always)]
fn radius_of(&Glance { unit, variant, mode, rating, .. }: &Glance, view: &BattleView, weights: Weights) -> u32 {
    expected_speed(view, unit, variant.speed, weights) + mode.weapon.reach.max(rating.spell_range.unwrap_or(0))
}

/// A foe's speed, which is 0 if it cannot move, and whether it loses its turns.
#[inline(never)]
fn hindrance_of(view: &BattleView, foe: UnitId) -> (u32, bool) {
    (if view.check_mobile(foe).is_ok() { view.speed(foe) } else { 0 }, view.is_restricted(foe, Restriction::Turn))
}

/// How far a foe of this speed is expected to come. Few run far ahead of their allies, if they have any.
#[inline(always)]
fn expected_speed(view: &BattleView, foe: UnitId, speed: u32, weights: Weights) -> u32 {
    if speed <= SHORT_MOVE || view.allies(foe).len() == 1 {
        return speed;
    }
    SHORT_MOVE + ((speed - SHORT_MOVE) as f32 * weights.of(Weight::Pursuit).min(1.0) + 0.5) as u32
}
