//! Who is near, what a blow on each would gain, and what each could do in return.

use arrayvec::ArrayVec;

use super::goal::Mission;
use crate::ai::analysis::{Rating, ScenarioAnalysis};
use crate::ai::navigator::nearest_foes;
use crate::ai::odds_table::AttackEstimate;
use crate::battle::{AttackParams, BattleView, EquippedWeapon, Manner, Turn};
use crate::effect::Restriction;
use crate::map::{Body, DistanceTables};
use crate::rules::{Energy, Strike, Tenths};
use crate::scenario::{Mode, SpeciesWeight, TacticianParams, UnitId, UnitVariant, Weight};

/// How much of the harm that it risks a Tactician counts, while blows are falling.
pub(super) const CAUTION: f32 = 0.7;
/// The quiet rounds after which it counts none, so that two careful sides still meet.
const PATIENCE: f32 = 7.0;
/// Harm to one's own counts for more than the same harm to the enemy.
const LOYALTY: f32 = 1.5;
/// The share of its gain on one foe that is guessed for a less promising one.
const LESSER: f32 = 0.8;
/// The pull on a foe of a unit that it must walk to, where one within its reach has 1.
const FAR_PULL: f32 = 0.35;

#[derive(Clone, Copy, Debug)]
pub(super) struct Foe<'a> {
    pub unit: UnitId,
    pub body: Body<'a>,
    pub gap: u32,
    /// The usual attack on it from nowhere in particular, and what that would gain.
    pub mine: AttackEstimate,
    pub gain: f32,
    /// Its attack in return, what that would cost, and that again if it is able to attack.
    pub theirs: AttackEstimate,
    pub loss: f32,
    pub danger: f32,
    pub tables: &'a DistanceTables,
    /// The most that it can walk and still attack.
    pub stride: u32,
    pub is_ranged: bool,
    pub height: i8,
    /// The chance that it picks this unit of all, with it in reach, a walk away, and farther.
    pub attention: [f32; 3],
}

pub(super) struct Assessment<'s, 'a> {
    pub turn: &'s mut Turn<'a>,
    pub view: &'a BattleView<'a>,
    pub unit: UnitId,
    pub settings: TacticianParams,
    pub analysis: &'s ScenarioAnalysis,

    pub variant: &'a UnitVariant,
    pub mode: &'a Mode,
    pub body: Body<'a>,
    pub energy: Energy,
    pub rating: Rating,
    pub mission: Mission,
    /// The nearest few that could matter in this turn or in their next.
    pub foes: ArrayVec<Foe<'a>, { Assessment::MAX_FOES }>,
    pub caution: f32,
    /// From 1 while blows are falling, down to 0.
    pub patience: f32,
    /// The movement points that it has left, and those of them that it can pay for.
    pub speed: u32,
    pub range: u32,
}

impl<'s, 'a> Assessment<'s, 'a> {
    pub(super) const MAX_FOES: usize = 4;

    #[inline(always)]
    pub(super) fn new(turn: &'s mut Turn<'a>, settings: TacticianParams, analysis: &'s ScenarioAnalysis) -> Self {
        let (view, unit) = (turn.view, turn.unit);
        Self {
            variant: view.variant(unit),
            mode: view.held(unit),
            body: view.body(unit),
            energy: view.energy(unit),
            rating: analysis.ratings[unit.index()],
            mission: Mission::default(),
            foes: ArrayVec::new(),
            caution: 0.0,
            patience: 0.0,
            speed: view.speed_left(unit),
            range: if view.check_mobile(unit).is_ok() { view.range_left(unit) } else { 0 },
            turn,
            view,
            unit,
            settings,
            analysis,
        }
    }

    #[inline]
    pub(super) fn look(&mut self) {
        let view = self.view;
        self.read_mission();
        self.patience =
            if self.mission.is_patient { 1.0 } else { (1.0 - view.quiet_rounds() as f32 / PATIENCE).max(0.0) };
        self.caution = CAUTION
            * self.factor(Weight::Risk)
            * self.species_factor(self.unit, SpeciesWeight::Care)
            * self.settings.caution
            * self.patience
            * self.mission.caution;

        let (range, own) = (self.range, self.range + self.longest_reach());
        let matters = |foe, gap| gap <= own || gap < range + view.variant(foe).speed + view.held(foe).weapon.reach;
        let near =
            nearest_foes::<{ Assessment::MAX_FOES }>(self.turn, own.max(range + self.analysis.longest_threat), matters);
        for &(rank, foe) in &near.0 {
            self.size_up(foe, (rank >> 32) as u32, own);
        }
    }

    pub(super) fn factor(&self, weight: Weight) -> f32 {
        self.turn.learned().map_or(1.0, |learned| learned.of(weight))
    }

    fn species_factor(&self, unit: UnitId, weight: SpeciesWeight) -> f32 {
        self.turn
            .learned()
            .zip(self.view.variant(unit).species)
            .map_or(1.0, |(learned, species)| learned.of_species(species, weight))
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

    #[inline(always)]
    fn size_up(&mut self, foe: UnitId, gap: u32, within: u32) {
        let (view, unit, odds) = (self.view, self.unit, &self.analysis.odds);
        let (variant, weapon, body, energy) =
            (view.variant(foe), &view.held(foe).weapon, view.body(foe), view.energy(foe));
        let twin = self.foes.iter().rfind(|known| self.are_alike(known.unit, foe));
        // Of those whom it cannot reach in this turn, only the nearest is worth a thought; and nobody
        // walks past one foe to get at its twin, unless that is more wounded.
        let stands_for = |twin: &&Foe| {
            let (is_farther, stance) = (gap > twin.gap.max(self.mode.weapon.reach), view.stamina(twin.unit).stance);
            let is_no_weaker = || view.health(foe).share_left() >= view.health(twin.unit).share_left();
            self.analysis.goals.is_empty()
                && stance == view.stamina(foe).stance
                && (view.vitals(twin.unit) == view.vitals(foe) || (is_farther && is_no_weaker()))
        };
        let (mine, gain) = match self.foes.first().filter(|_| gap > within).or(twin.filter(stands_for)) {
            Some(known) if view.vitals(known.unit) == view.vitals(foe) => (known.mine, known.gain),
            Some(known) => (known.mine.scaled(1.0, LESSER * self.kill_value(known.unit)), LESSER * known.gain),
            None => {
                let mine = self.estimate(&view.unplaced_strike(&self.usual_attack(view.equipped(unit), foe)), foe);
                (mine, odds.expect(&mine))
            }
        };
        let twin = twin.filter(|_| !variant.is_swarm());
        let (theirs, loss) = twin.map_or_else(|| self.threat_from(foe), |twin| (twin.theirs, twin.loss));

        let is_idle =
            view.stamina(foe).exhausted || energy < weapon.energy || view.is_restricted(foe, Restriction::Turn);
        let alertness = if view.combat_state(foe).unaware { 0.3 } else { f32::from(u8::from(!is_idle)) };
        let walk = energy.less(weapon.energy).0.checked_div(view.rules().move_energy.0).unwrap_or(u32::MAX);
        let stride = if view.check_mobile(foe).is_ok() { view.speed(foe).saturating_sub(1).min(walk) } else { 0 };
        let rivals = self.rivals(body, weapon.reach, stride);
        self.foes.push(Foe {
            danger: alertness * loss,
            tables: variant.nav.tables(weapon.reach),
            is_ranged: weapon.is_ranged(),
            height: if self.analysis.has_heights { view.board().height_of(body) } else { 0 },
            attention: [1.0 / (1.0 + rivals), FAR_PULL / (FAR_PULL + rivals), 0.0],
            unit: foe,
            body,
            gap,
            mine,
            gain,
            theirs,
            loss,
            stride,
        });
    }

    /// Whether two units fight so nearly the same that one can stand for both.
    #[inline(always)]
    fn are_alike(&self, a: UnitId, b: UnitId) -> bool {
        let (view, kind) = (self.view, |unit: UnitId| self.analysis.ratings[unit.index()].kind);
        let state =
            |unit| (view.combat_state(unit).tactic, view.combat_state(unit).unaware, view.combat_state(unit).wear);
        let is_untouched = |unit| view.statuses(unit).is_empty() && view.combat_state(unit).parry.is_none();
        kind(a) == kind(b)
            && view.equipped(a) == view.equipped(b)
            && state(a) == state(b)
            && is_untouched(a)
            && is_untouched(b)
    }

    /// The attack that a weapon is judged by: a burst, if it has one.
    #[inline(always)]
    pub(super) fn usual_attack(&self, hand: EquippedWeapon, foe: UnitId) -> AttackParams {
        let has_burst = self.view.mode(hand).burst > 1;
        let manner = if has_burst { Manner::Burst } else { Manner::Normal };
        AttackParams { hand, manner, facing: None, ..self.view.attack_params(self.unit, foe, Manner::Normal) }
    }

    /// The pull of this unit's allies on a foe, where one within its reach counts 1.
    #[inline(always)]
    fn rivals(&self, foe: Body<'a>, reach: u32, stride: u32) -> f32 {
        let (view, unit, board, allies) = (self.view, self.unit, self.view.board(), self.view.allies(self.unit));
        if allies.len() > 16 {
            let is_ally = |&other: &UnitId| other != unit && view.alliance(other) == view.alliance(unit);
            return 1.0 + view.neighbours(foe).filter(is_ally).count() as f32;
        }
        let (mut near, mut far) = (0_u8, 0_u8);
        for &ally in allies {
            // From a big ally's anchor: it is a guess in any case.
            let gap = board.distance(foe.anchor, view.cell(ally)).saturating_sub(foe.extent());
            near += u8::from((gap <= reach) & (ally != unit));
            far += u8::from((gap <= reach + stride) & (ally != unit));
        }
        f32::from(near) * (1.0 - FAR_PULL) + f32::from(far) * FAR_PULL
    }

    /// What putting a unit out would gain: negative for one of its own.
    #[inline(always)]
    pub(super) fn kill_value(&self, unit: UnitId) -> f32 {
        let worth = self.analysis.ratings[unit.index()].worth;
        let worth = if self.analysis.goals.is_empty() { worth } else { self.prize(unit, worth) };
        if self.view.alliance(unit) == self.view.alliance(self.unit) {
            -LOYALTY * worth
        } else {
            self.settings.aggression * self.species_factor(unit, SpeciesWeight::Priority) * worth
        }
    }

    #[inline(always)]
    pub(super) fn is_group(&self, unit: UnitId) -> bool {
        self.view.variant(unit).is_swarm() || self.view.variant(unit).formation.is_some()
    }

    /// How many times a blow of `attacker` counts on `target`.
    #[inline(always)]
    fn times(&self, attacker: UnitId, target: UnitId) -> f32 {
        (self.view.blows(attacker) * self.view.weight(attacker, target)) as f32
    }

    #[inline]
    pub(super) fn gain_of(&self, strike: &Strike, target: UnitId) -> f32 {
        self.analysis.odds.expect(&self.estimate(strike, target))
    }

    /// This unit's attack, measured by what it would gain.
    #[inline]
    pub(super) fn estimate(&self, strike: &Strike, target: UnitId) -> AttackEstimate {
        AttackEstimate::progress(strike, self.view.vitals(target), self.is_group(target))
            .scaled(self.times(self.unit, target), self.kill_value(target))
    }

    /// A foe's attack, measured by what it would cost, and that cost.
    #[inline(never)]
    fn threat_from(&self, foe: UnitId) -> (AttackEstimate, f32) {
        let (view, unit, vitals) = (self.view, self.unit, self.view.vitals(self.unit));
        // The wounded have less to lose, which keeps them from hiding while their friends fall.
        let worth = self.rating.worth * vitals.health.share_left() as f32;
        let strike = view.unplaced_strike(&view.attack_params(foe, unit, Manner::Normal));
        let estimate =
            AttackEstimate::progress(&strike, vitals, self.is_group(unit)).scaled(self.times(foe, unit), worth);
        (estimate, self.analysis.odds.expect(&estimate))
    }

    /// What a foe's attack would cost with so much more Defence.
    #[inline]
    pub(super) fn loss_to(&self, foe: &Foe, defence: Tenths) -> f32 {
        self.analysis.odds.shifted(&foe.theirs, -defence, Tenths::ZERO)
    }

    /// The share of the way to breaking an object that a normal attack goes.
    pub(super) fn breaks(&self, object: UnitId) -> f32 {
        let strike = self.view.strike(&self.view.attack_params(self.unit, object, Manner::Normal), &mut ());
        self.analysis.odds.expect(&AttackEstimate::progress(&strike, self.view.vitals(object), false))
    }

    /// What spending energy costs: next to nothing while there is plenty, and a share of a turn of rest
    /// as it runs out.
    #[inline(always)]
    pub(super) fn price(&self, spent: Energy) -> f32 {
        self.worth_of(self.energy, spent)
    }

    /// What the last `spent` of `has` energy is worth.
    #[inline(always)]
    pub(super) fn worth_of(&self, has: Energy, spent: Energy) -> f32 {
        let (has, spent) = (has.0 as f32, spent.0 as f32);
        let scarcity = 1.0 - (has - 0.5 * if spent < has { spent } else { has }) * self.rating.per_energy;
        self.rating.energy * spent * (0.04 + 0.7 * scarcity * scarcity)
    }

    /// A tiny random amount, so that no tie falls to the order of a file or to a compass direction.
    #[inline(always)]
    pub(super) fn jitter(&mut self) -> f32 {
        self.turn.rng.number() as f32 * (1e-5 / u32::MAX as f32)
    }
}
