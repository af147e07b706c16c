//! The exact odds of an attack before it is made.

use super::{Attempt, Command, Manner, View};
use crate::board::{Cell, FirstWay, Planner};
use crate::rules::{AttackLedger, Blow, Energy, Ledger, Odds, Situation, Style, check_chance, opposed_chance};
use crate::scenario::UnitId;

/// What an attack would come to on one target.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// Whom it would fall on.
    pub target: UnitId,
    /// The odds of one blow. For a manoeuvre, `hit` is the chance that it works; for a blast, that the
    /// target is caught.
    pub odds: Odds,
    /// Its lines.
    pub ledger: AttackLedger,
    /// For a manoeuvre, the lines of the opposed check. Their net is the attacker's lead.
    pub opposed: Option<Ledger>,
    /// Whether what is struck has points, and not wounds.
    pub against_points: bool,
    /// How many blows there are: one for each member of a swarm.
    pub blows: u32,
    /// How many times each counts: more than once between formations.
    pub weight: u32,
    /// What the attack costs.
    pub energy: Energy,
}

impl View<'_> {
    /// Empty for a command that is not legal, or is no attack.
    pub(crate) fn forecast(&self, unit: UnitId, command: Command, planner: &mut Planner) -> Vec<Forecast> {
        if self.check(unit, command, planner).is_err() {
            return Vec::new();
        }
        let attempt = |target, manner| self.attempt(unit, target, manner);
        let first = match command {
            Command::Attack(target, style) => {
                attempt(target, if style == Style::Strong { Manner::Strong } else { Manner::Normal })
            }
            Command::CalledShot(target, spot) => Attempt { spot: Some(spot), ..attempt(target, Manner::Normal) },
            Command::Manoeuvre(target, manoeuvre) => attempt(target, Manner::Manoeuvre(manoeuvre)),
            Command::Bash(target) => attempt(target, Manner::Bash),
            Command::Advance(target) => match self.after_advance(attempt(target, Manner::Normal), planner) {
                Some(attempt) => attempt,
                None => return Vec::new(),
            },
            Command::Several(targets) => {
                let attempts = (0..targets.as_slice().len()).map(|place| self.attempt_among(unit, targets, place));
                return attempts.map(|attempt| self.forecast_attempt(&attempt, |_| {})).collect();
            }
            Command::Blast(at) => {
                return self
                    .board()
                    .cell(at)
                    .map(|at| self.forecast_blast(unit, self.cell(unit), at))
                    .unwrap_or_default();
            }
            _ => return Vec::new(),
        };
        if self.mode(first.hand).blast.is_some() {
            let mut forecasts = self.forecast_blast(unit, first.from, self.nearest_hex(unit, first.target));
            forecasts.sort_by_key(|forecast| forecast.target != first.target);
            return forecasts;
        }
        let mut targets = vec![first.target];
        self.other_targets(&first, &mut targets);
        let is_stray = |target| target != first.target && self.mode(first.hand).scatter;
        let attempts = targets.into_iter().map(|target| Attempt {
            target,
            manner: if is_stray(target) { Manner::Stray } else { first.manner },
            ..first
        });
        attempts.map(|attempt| self.forecast_attempt(&attempt, |_| {})).collect()
    }

    /// The attack from one of the equally near places that an advance could end on.
    fn after_advance(&self, attempt: Attempt, planner: &mut Planner) -> Option<Attempt> {
        if self.check_attack(&attempt).is_ok() {
            return Some(attempt);
        }
        let (unit, speed) = (attempt.attacker, self.speed_left(attempt.attacker));
        let approach = self.approach(
            unit,
            self.body(attempt.target).cells(),
            self.held(unit).weapon.reach,
            speed,
            planner,
            &mut FirstWay,
        )?;
        let leg = approach.leg.filter(|leg| leg.cost < speed)?;
        let (moved, hexes) = (attempt.moved + leg.cost, attempt.hexes + planner.route().len() as u32);
        let attempt = Attempt {
            from: leg.cell,
            moved,
            hexes,
            energy: attempt.energy.less(self.rules().move_energy.times(leg.cost)),
            ..attempt
        };
        self.check_attack(&attempt).is_ok().then_some(attempt)
    }

    /// The odds of an attack, legal or not, in its situation as `declare` leaves it.
    pub(crate) fn forecast_attempt(&self, attempt: &Attempt, declare: impl FnOnce(&mut Situation)) -> Forecast {
        let (mut situation, mut ledger) = (self.situation(attempt), AttackLedger::default());
        declare(&mut situation);
        let lines = &mut ledger;
        let mut strike = self.strike_in(attempt, &situation, lines);
        if self.form(attempt.attacker).formation.is_some()
            && !situation.ranged
            && self.form(attempt.target).object.is_none()
        {
            // A formation wears its foe before the blow.
            let wear = self.witnesses(attempt)[1]
                .changed(crate::logic::Stat::Wear, self.formation_wear(attempt.attacker, attempt.target));
            crate::rules::Account::enter(lines, crate::rules::On::Attack, crate::rules::Reason::Wear, wear);
            strike.nets.attack += wear;
        }
        let mut odds =
            if self.is_harmless(attempt) { Odds::over(|dice| strike.swing(dice)) } else { Odds::of(&strike) };
        if attempt.manoeuvre().is_some() {
            let (rolled, wins) = (std::mem::take(&mut odds), opposed_chance(self.lead(attempt)));
            odds.mix(&rolled, wins);
            odds.mix(&Odds { nothing: 1.0, ..Odds::default() }, 1.0 - wins);
        }
        Forecast {
            target: attempt.target,
            odds,
            ledger: self.closed(attempt, ledger, &strike),
            opposed: attempt.manoeuvre().map(|_| self.opposed_ledger(attempt, attempt.attacker)),
            against_points: strike.pooled,
            blows: self.blows(attempt.attacker),
            weight: self.weight(attempt.attacker, attempt.target),
            energy: self.cost(attempt),
        }
    }

    /// The odds for everyone whom a blast aimed at a hex may catch, counting a miss and each one's dive.
    pub(crate) fn forecast_blast(&self, unit: UnitId, from: Cell, aimed: Cell) -> Vec<Forecast> {
        let (hand, board, mut ledger) = (self.hand(unit), self.board(), AttackLedger::default());
        self.aim_blast(unit, from, hand, aimed, &mut ledger);
        let strays: Vec<Cell> = board.ring(aimed, 1).filter(|&cell| board.tile(cell).flyable).collect();
        let on_target = if strays.is_empty() { 1.0 } else { check_chance(ledger.attack.net()) };
        let landings =
            strays.iter().map(|&cell| (cell, (1.0 - on_target) / strays.len() as f64)).chain([(aimed, on_target)]);
        let bursts: Vec<_> =
            landings.filter_map(|(cell, chance)| Some((self.burst_of(unit, hand, cell)?, chance))).collect();
        let forecast = |target: UnitId| {
            let (mut odds, mut ledger, (aimed, _)) = (Odds::default(), ledger.clone(), bursts.last()?);
            let blows = self.hits_within(target, aimed.at, aimed.reach()).max(1);
            let most = self.most_of_each_hit(target, blows);
            let at = |distance: Option<u32>| match distance
                .and_then(|distance| aimed.bands.blast_steps(aimed.radius, distance))
            {
                Some(steps) => Odds::over(|dice| {
                    let blow = self.effect_strike(unit, target, &aimed.damage, steps, &mut ()).inflict(true, dice);
                    Blow { harm: blow.harm.map(|harm| most.map_or(harm, |most| harm.min(most))), ..blow }
                }),
                None => Odds { nothing: 1.0, ..Odds::default() },
            };
            for (burst, chance) in &bursts {
                let distance = self.distance_within(burst.at, self.body(target), burst.reach());
                let refuge = distance.and_then(|distance| self.refuge(target, burst, distance, &mut FirstWay));
                let dives = refuge.and(self.dive_net(target)).map_or(0.0, check_chance);
                odds.mix(&at(distance), chance * (1.0 - dives));
                if let Some((_, farther)) = refuge.filter(|_| dives > 0.0) {
                    odds.mix(&at(Some(farther)), chance * dives);
                }
            }
            let steps = aimed
                .bands
                .blast_steps(aimed.radius, board.gap(crate::board::Body::point(aimed.at), self.body(target)));
            let strike = self.effect_strike(unit, target, &aimed.damage, steps.unwrap_or(-1), &mut ledger);
            let energy = self.mode(hand).weapon.energy;
            let ledger = ledger.with_steps(&strike);
            (odds.hit > 0.0).then_some(Forecast {
                target,
                odds,
                ledger,
                opposed: None,
                against_points: strike.pooled,
                blows,
                weight: 1,
                energy,
            })
        };
        self.everything()
            .filter(|&other| self.form(other).can_be_hurt() && self.knows(self.alliance(unit), other))
            .filter_map(forecast)
            .collect()
    }
}
