//! Who is near, what a blow on each would gain, and what each could do in return.

use arrayvec::ArrayVec;

use super::goal::Mission;
use super::weights::Weights;
use crate::ai::analysis::{ScenarioAnalysis, is_passage};
use crate::ai::navigator::nearest_foes;
use crate::ai::odds_table::{AttackEstimate, Landed};
use crate::ai::ratings::{Rating, resilience};
use crate::battle::{AttackParams, BattleView, EquippedWeapon, Manner, Turn};
use crate::effect::Restriction;
use crate::map::{Body, Cell, DistanceTables};
use crate::rules::{Energy, Strike, Tenths};
use crate::scenario::{Mode, SpeciesWeight, TacticianParams, UnitId, UnitVariant, Weight};

/// The most movement points that count as a short move.
pub(super) const SHORT_MOVE: u32 = 5;
/// The share of its gain on one foe that is guessed for a less promising one.
const LESSER: f32 = 0.8;
/// How much a foe counts that has yet to notice anything: it soon will.
const UNAWARE: f32 = 0.8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Foe<'a> {
    pub unit: UnitId,
    pub body: Body<'a>,
    pub gap: u32,
    /// The usual attack on it from nowhere in particular, and what that would gain.
    pub mine: AttackEstimate,
    pub gain: f32,
    /// Its attack in return; what that would gain it; and what it would cost the side, if the foe is able to make it.
    pub theirs: AttackEstimate,
    pub appeal: f32,
    pub danger: f32,
    /// What that attack comes to once it hits, and as it stands. Stances and tactics try it against many Defences.
    landed: Landed,
    blow: f32,
    pub tables: &'a DistanceTables,
    /// The most that it can walk and still attack.
    pub stride: u32,
    pub is_ranged: bool,
    pub height: i8,
    /// The sum of the squares of the appeal of its other targets: 0 if it has none.
    pub rivalry: f32,
    /// What the side is spared if it attacks this unit instead.
    pub spared: f32,
    /// The same, for one who is choosing where to stand.
    pub relieved: f32,
    /// This unit's share of the blows that the side could land on it now.
    pub share: f32,
    /// Where the best of those other targets stands, and what an attack there would cost.
    pub prey: (Cell, f32),
    /// How many times damage to it counts, for what allies can add and for what it is about to do.
    pub focus: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Ally {
    pub unit: UnitId,
    pub cell: Cell,
    pub extent: u32,
    pub rating: Rating,
    /// How many times farther a blow takes it than its rating says, for its wounds, stance and tactic.
    pub frailty: f32,
    pub worth: f32,
    /// The share of its appeal to a foe that is a loss to the side.
    pub fading: f32,
    pub reach: u32,
    /// How far it can be counted on to come in a turn.
    pub speed: u32,
    /// Rises with the time until its next turn.
    pub wait: u16,
}

/// How the side stands.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Posture {
    /// From 1 while there is time, down to 0 as the battle drags on.
    pub leisure: f32,
    /// Its lead in shooting, from -1 to 1. The side that has it can wait for the other.
    pub lead: f32,
    /// How many times more haste the enemy's lead in shooting calls for.
    pub rush: f32,
    /// The damage that it deals for each that it takes.
    pub odds: f32,
    /// This unit's share of that damage.
    pub share: f32,
    /// What all the enemy's turns are worth.
    pub their_turns: f32,
    /// What each movement point between this unit and the fight costs.
    pub urgency: f32,
    /// What each movement point of a long move costs.
    pub dash: f32,
    /// The energy that this unit may need for the rest of the fight.
    pub need: f32,
}

pub(super) struct Assessment<'s, 'a> {
    pub turn: &'s mut Turn<'a>,
    pub view: &'a BattleView<'a>,
    pub unit: UnitId,
    pub settings: TacticianParams,
    pub weights: Weights<'a>,
    pub analysis: &'s ScenarioAnalysis,

    pub variant: &'a UnitVariant,
    pub mode: &'a Mode,
    pub body: Body<'a>,
    pub energy: Energy,
    pub rating: Rating,
    pub mission: Mission,
    /// What a point of energy is worth to one who must rest for it.
    energy_price: f32,
    /// The nearest few that could matter in this turn or in their next.
    pub foes: ArrayVec<Foe<'a>, { Assessment::MAX_FOES }>,
    /// The nearest few that have joined the battle; none in a large one.
    pub allies: ArrayVec<Ally, { Assessment::MAX_ALLIES }>,
    /// The passages in which any of those stand.
    pub plugs: ArrayVec<Cell, { Assessment::MAX_PLUGS }>,
    pub posture: Posture,
    /// What it would cost to stand in an ally's way.
    pub blocked_ally: f32,
    /// The weight of the damage that it risks.
    pub caution: f32,
    /// From 1 while blows are falling, down to 0.
    pub patience: f32,
    /// The movement points that it has left, and those of them that it can pay for.
    pub speed: u32,
    pub range: u32,
}

impl<'s, 'a> Assessment<'s, 'a> {
    pub(super) const MAX_FOES: usize = 5;
    pub(super) const MAX_ALLIES: usize = 7;
    const MAX_PLUGS: usize = 3;

    #[inline(always)]
    pub(super) fn new(turn: &'s mut Turn<'a>, settings: TacticianParams, analysis: &'s ScenarioAnalysis) -> Self {
        let (view, unit) = (turn.view, turn.unit);
        Self {
            variant: view.variant(unit),
            mode: view.held(unit),
            body: view.body(unit),
            energy: view.energy(unit),
            rating: *analysis.ratings.of(unit, view),
            weights: Weights(turn.learned()),
            allies: ArrayVec::new(),
            plugs: ArrayVec::new(),
            posture: Posture::default(),
            blocked_ally: 0.0,
            energy_price: analysis.ratings.of(unit, view).turn
                * Weights(turn.learned()).of_species(view.variant(unit).species, SpeciesWeight::Thrift)
                / view.rules().rest.0.max(2) as f32,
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
        self.survey_side();
        if self.variant.speed > SHORT_MOVE {
            self.keep_pace();
        }
        self.blocked_ally = self.find_blocked_ally();
        let care = self.weights.of_species(self.variant.species, SpeciesWeight::Care)
            * if self.reach_of(self.unit, &self.rating) > 2 {
                self.weights.of(Weight::Shooter)
            } else {
                1.0 + self.weights.of(Weight::Turtle) * self.posture.lead.max(0.0)
            };
        // The side that deals more can spare a blow to save one; the other must make every blow.
        let odds = self.weights.of(Weight::Odds);
        self.caution =
            care * self.settings.caution * self.mission.caution * self.patience * (1.0 + odds * self.posture.odds)
                / (1.0 + odds);

        let (range, own) = (self.range, self.range + self.longest_reach());
        let (ratings, weights, taunter) = (&self.analysis.ratings, self.weights, view.taunter(self.unit));
        let reach = |foe| view.held(foe).weapon.reach.max(ratings.of(foe, view).spell_range.unwrap_or(0));
        let matters = |foe, gap| {
            gap <= own || gap < range + expected_speed(view, foe, view.variant(foe).speed, weights) + reach(foe)
        };
        let near =
            nearest_foes::<{ Assessment::MAX_FOES }>(self.turn, own.max(range + self.analysis.longest_threat), matters);
        let is_missed = |&taunter: &UnitId| near.0.iter().all(|&(_, foe)| foe != taunter);
        let missed = taunter.filter(is_missed).map(|foe| (foe, view.gap(self.unit, foe)));
        let listed = near.0.iter().map(|&(rank, foe)| (foe, (rank >> 32) as u32));
        for (foe, gap) in listed.take(Self::MAX_FOES - usize::from(missed.is_some())).chain(missed) {
            self.size_up(foe, gap, own);
        }
        if let Some(gain) =
            self.foes.iter().map(|foe| foe.gain).reduce(f32::max).filter(|_| self.rating.spell_range.is_none())
        {
            // Time and energy are worth what they would buy against the foes at hand.
            let stake = self.weights.of(Weight::Stake);
            let scale = (1.0 + stake * (gain / self.rating.turn.max(1e-3)).min(3.0)) / (1.0 + stake);
            self.energy_price *= scale;
            self.posture.urgency *= scale;
        }
        if self.analysis.has_passages {
            let others = self.allies.iter().map(|ally| ally.cell).chain(self.foes.iter().map(|foe| foe.body.anchor));
            self.plugs = others.filter(|&cell| is_passage(view.board(), cell)).take(Self::MAX_PLUGS).collect();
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
        let known = |twin: &Foe| (twin.theirs, twin.landed, twin.blow, twin.appeal);
        let (theirs, landed, blow, appeal) = twin.map_or_else(|| self.threat_from(foe), known);

        let is_idle =
            view.stamina(foe).exhausted || energy < weapon.energy || view.is_restricted(foe, Restriction::Turn);
        let alertness = if view.combat_state(foe).unaware { UNAWARE } else { f32::from(u8::from(!is_idle)) };
        let walk = energy.less(weapon.energy).0.checked_div(view.rules().move_energy.0).unwrap_or(u32::MAX);
        let reach = self.reach_of(foe, self.rating_of(foe));
        let mut known = Foe {
            danger: alertness * appeal * self.fading(resilience(view.vitals(unit))),
            tables: variant.nav.tables(reach),
            stride: if view.check_mobile(foe).is_ok() {
                expected_speed(view, foe, view.speed(foe), self.weights).saturating_sub(1).min(walk)
            } else {
                0
            },
            is_ranged: reach > weapon.reach || weapon.is_ranged(),
            height: if self.analysis.has_heights { view.board().height_of(body) } else { 0 },
            rivalry: 0.0,
            spared: 0.0,
            relieved: 0.0,
            share: 1.0,
            prey: (body.anchor, 0.0),
            focus: 1.0,
            unit: foe,
            body,
            gap,
            mine,
            gain,
            theirs,
            landed,
            blow,
            appeal,
        };
        self.weigh_rivals(&mut known, alertness);
        self.foes.push(known);
    }

    /// Works out whom else a foe could attack, and who else could attack it.
    #[inline(always)]
    fn weigh_rivals(&self, foe: &mut Foe, alertness: f32) {
        let (view, board, ratings, weights) = (self.view, self.view.board(), &self.analysis.ratings, self.weights);
        if !self.is_among_few() {
            let is_ally = |&other: &UnitId| other != self.unit && view.alliance(other) == view.alliance(self.unit);
            foe.rivalry = foe.appeal * foe.appeal * (1.0 + view.neighbours(foe.body).filter(is_ally).count() as f32);
            foe.spared = weights.of(Weight::Substitution) * foe.danger;
            foe.relieved = weights.of(Weight::Joining) * foe.danger;
            return;
        }
        let (rating, wait, taunter) = (self.rating_of(foe.unit), self.wait_of(foe.unit), view.taunter(foe.unit));
        let (mut loss, mut help, mut help_in_time) = (0.0, 0.0, 0.0);
        for ally in &self.allies {
            let distance = board.distance(foe.body.anchor, ally.cell).saturating_sub(foe.body.extent() + ally.extent);
            if distance < ally.reach + ally.speed.max(1) {
                let share = ratings.rate(&ally.rating, rating) * if distance <= ally.reach { 1.0 } else { 0.6 };
                help += share;
                help_in_time += if ally.wait < wait { share } else { 0.0 };
            }
            if distance > foe.tables.reach() + foe.stride || taunter.is_some_and(|taunter| taunter != ally.unit) {
                continue;
            }
            let walk = foe.tables.estimate(foe.body.anchor, ally.cell, board).saturating_sub(ally.extent);
            // One who has a foe near does not run past it to another.
            if walk <= foe.stride && (walk < SHORT_MOVE || foe.gap > SHORT_MOVE) {
                let appeal = (ratings.rate(rating, &ally.rating) * ally.frailty).min(1.0) * ally.worth;
                let pull = appeal * if walk > 0 { weights.of(Weight::Walk) } else { 1.0 };
                (foe.rivalry, loss) = (foe.rivalry + pull * pull, loss + pull * pull * appeal * ally.fading);
                if appeal * ally.fading > foe.prey.1 {
                    foe.prey = (ally.cell, appeal * ally.fading);
                }
            }
        }
        if foe.rivalry > 0.0 {
            let substitution = weights.of(if foe.is_ranged { Weight::Diversion } else { Weight::Substitution });
            foe.spared = alertness * substitution * loss / foe.rivalry;
            foe.relieved =
                if foe.is_ranged { foe.spared } else { alertness * weights.of(Weight::Joining) * loss / foe.rivalry };
        }
        let own = ratings.rate(&self.rating, rating) + 1e-5;
        foe.share = own / (own + weights.of(Weight::Together) * help);
        if taunter.is_some_and(|taunter| taunter != self.unit) {
            foe.danger = 0.0;
        }
        let (left, worth) = (resilience(view.vitals(foe.unit)), self.kill_value(foe.unit).max(1e-3));
        let is_threat = alertness > 0.5 && (foe.rivalry > 0.0 || foe.gap <= foe.tables.reach() + foe.stride);
        let finish = (help_in_time / left + foe.gain / worth).min(1.0);
        let focus =
            left + (1.0 - left) * weights.of(Weight::Finish) + weights.of(Weight::Focus) * (help / left).min(1.0);
        let focus = focus + weights.of(Weight::Menace) * (foe.prey.1 / (rating.turn + 1e-4)).min(4.0);
        foe.focus =
            if is_threat { focus + weights.of(Weight::Order) * finish } else { focus * weights.of(Weight::Bystander) };
    }

    #[inline(always)]
    pub(super) fn rating_of(&self, unit: UnitId) -> &'s Rating {
        self.analysis.ratings.of(unit, self.view)
    }

    pub(super) fn foe(&self, unit: UnitId) -> Option<&Foe<'a>> {
        self.foes.iter().find(|foe| foe.unit == unit)
    }

    /// Whether two units fight so nearly the same that one can stand for both.
    #[inline(always)]
    fn are_alike(&self, a: UnitId, b: UnitId) -> bool {
        let (view, kind) = (self.view, |unit: UnitId| self.rating_of(unit).kind);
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

    /// What putting a unit out would gain: negative for one of its own.
    #[inline(always)]
    pub(super) fn kill_value(&self, unit: UnitId) -> f32 {
        let worth = self.rating_of(unit).worth;
        let worth = if self.analysis.goals.is_empty() { worth } else { self.prize(unit, worth) };
        if self.view.alliance(unit) == self.view.alliance(self.unit) {
            -self.weights.of(Weight::Loyalty) * worth
        } else {
            self.settings.aggression
                * self.weights.of_species(self.view.variant(unit).species, SpeciesWeight::Priority)
                * worth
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

    /// A foe's attack, measured by what it would gain the foe; what it comes to; and that, or a better spell's gain.
    #[inline(never)]
    fn threat_from(&self, foe: UnitId) -> (AttackEstimate, Landed, f32, f32) {
        let (view, unit, vitals, odds) = (self.view, self.unit, self.view.vitals(self.unit), &self.analysis.odds);
        let manner = if view.held(foe).burst > 1 { Manner::Burst } else { Manner::Normal };
        let strike = view.unplaced_strike(&view.attack_params(foe, unit, manner));
        let estimate = AttackEstimate::progress(&strike, vitals, self.is_group(unit))
            .scaled(self.times(foe, unit), self.rating.worth);
        let (rating, landed) = (self.rating_of(foe), odds.landed(&estimate, Tenths::ZERO));
        let blow = odds.aimed(&estimate, Tenths::ZERO, landed);
        if rating.spell_range.is_none() && view.held(foe).blast.is_none() {
            return (estimate, landed, blow, blow);
        }
        let spell =
            (self.analysis.ratings.rate(rating, &self.rating) / resilience(vitals)).min(1.0) * self.rating.worth;
        (estimate, landed, blow, blow.max(spell))
    }

    /// What is left of a foe's attack with so much more Defence.
    #[inline(always)]
    pub(super) fn share_left_by(&self, foe: &Foe, defence: Tenths) -> f32 {
        if defence == Tenths::ZERO || foe.appeal <= 0.0 {
            1.0
        } else {
            1.0 + (self.analysis.odds.aimed(&foe.theirs, -defence, foe.landed) - foe.blow) / foe.appeal
        }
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
        let (spent, need) = (spent.0 as f32, self.posture.need);
        let left = (has.0 as f32 - 0.5 * spent).max(0.0);
        let scarcity = need * need / (need * need + left * left + 1e-3);
        let weight = self.weights.of(Weight::Energy) + self.weights.of(Weight::Scarcity) * scarcity * scarcity;
        self.energy_price * spent * weight
    }

    /// A tiny random amount, so that no tie falls to the order of a file or to a compass direction.
    #[inline(always)]
    pub(super) fn jitter(&mut self) -> f32 {
        self.turn.rng.number() as f32 * (1e-5 / u32::MAX as f32)
    }
}

/// How far a foe of this speed is expected to come. Few run far ahead of their allies, if they have any.
#[inline(always)]
fn expected_speed(view: &BattleView, foe: UnitId, speed: u32, weights: Weights) -> u32 {
    if speed <= SHORT_MOVE || view.allies(foe).len() == 1 {
        return speed;
    }
    SHORT_MOVE + ((speed - SHORT_MOVE) as f32 * weights.of(Weight::Pursuit).min(1.0) + 0.5) as u32
}
