//! The exact odds of an attack before it is made.

use crate::battle::command::Command;
use crate::battle::event::Manner;
use crate::battle::world::{AttackParams, BattleView, Explosion};
use crate::map::{Cell, FirstWay, Pathfinder};
use crate::rules::{
    AttackLedger, Blow, Energy, Ledger, ModifierSink, Odds, On, Reason, Situation, Style, check_chance, opposed_chance,
};
use crate::scenario::{Features, UnitId};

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
    /// How many blows there are: one for each member of a swarm, and in a blast for each hex of a formation.
    pub blows: u32,
    /// How many times each counts: more than once between formations.
    pub weight: u32,
    /// What the attack costs.
    pub energy: Energy,
}

impl BattleView<'_> {
    /// Empty for a command that is not legal, or is no attack.
    pub(crate) fn forecast(&self, unit: UnitId, command: Command, pathfinder: &mut Pathfinder) -> Vec<Forecast> {
        if self.check(unit, command, pathfinder).is_err() {
            return Vec::new();
        }
        let params = |target, manner| self.attack_params(unit, target, manner);
        let first = match command {
            Command::Attack(target, style) => {
                params(target, if style == Style::Strong { Manner::Strong } else { Manner::Normal })
            }
            Command::CalledShot(target, spot) => AttackParams { spot: Some(spot), ..params(target, Manner::Normal) },
            Command::Manoeuvre(target, manoeuvre) => params(target, Manner::Manoeuvre(manoeuvre)),
            Command::Bash(target) => params(target, Manner::Bash),
            Command::Advance(target) => match self.after_advance(params(target, Manner::Normal), pathfinder) {
                Some(params) => params,
                None => return Vec::new(),
            },
            Command::Several(targets) => {
                let attacks = (0..targets.as_slice().len()).map(|place| self.attack_among(unit, targets, place));
                return attacks.map(|params| self.forecast_attack(&params, |_| {})).collect();
            }
            Command::Blast(at) => {
                return self
                    .board()
                    .cell(at)
                    .map(|at| self.forecast_blast(unit, self.cell(unit), at))
                    .unwrap_or_default();
            }
            Command::Move(_)
            | Command::Defend
            | Command::Dodge
            | Command::Rest
            | Command::EndTurn
            | Command::Parry(..)
            | Command::PartialDodge
            | Command::Tactic(_)
            | Command::Order(_)
            | Command::Face(_)
            | Command::Wield(_)
            | Command::Mode(_)
            | Command::PickUp
            | Command::StandUp
            | Command::LetGo
            | Command::BreakFree
            | Command::Cast(..)
            | Command::Use(..)
            | Command::Unpack(_)
            | Command::Operate(_)
            | Command::Search
            | Command::Overwatch
            | Command::Delay
            | Command::Flee => return Vec::new(),
        };
        if self.mode(first.hand).blast.is_some() {
            let mut forecasts = self.forecast_blast(unit, first.from, self.nearest_hex(unit, first.target));
            forecasts.sort_by_key(|forecast| forecast.target != first.target);
            return forecasts;
        }
        let mut targets = vec![first.target];
        self.other_targets(&first, &mut targets);
        let is_stray = |target| target != first.target && self.mode(first.hand).scatter;
        let attacks = targets.into_iter().map(|target| AttackParams {
            target,
            manner: if is_stray(target) { Manner::Stray } else { first.manner },
            ..first
        });
        attacks.map(|params| self.forecast_attack(&params, |_| {})).collect()
    }

    /// The attack from one of the equally near places that an advance could end on.
    fn after_advance(&self, params: AttackParams, pathfinder: &mut Pathfinder) -> Option<AttackParams> {
        if self.check_attack(&params).is_ok() {
            return Some(params);
        }
        let (unit, speed) = (params.attacker, self.speed_left(params.attacker));
        let approach = self.approach(
            unit,
            self.body(params.target).cells(),
            self.held(unit).weapon.reach,
            speed,
            pathfinder,
            &mut FirstWay,
        )?;
        let leg = approach.leg.filter(|leg| leg.cost < speed)?;
        let (moved, hexes) = (params.moved + leg.cost, params.hexes + pathfinder.route().len() as u32);
        let params = AttackParams {
            from: leg.cell,
            moved,
            hexes,
            energy: params.energy.less(self.rules().move_energy.times(leg.cost)),
            ..params
        };
        self.check_attack(&params).is_ok().then_some(params)
    }

    /// The odds of an attack, legal or not, in its situation as `declare` leaves it.
    pub(crate) fn forecast_attack(&self, params: &AttackParams, declare: impl FnOnce(&mut Situation)) -> Forecast {
        let params = &self.redirected(params).unwrap_or(*params);
        let (mut situation, mut ledger) = (self.situation(params, Features::ALL), AttackLedger::default());
        declare(&mut situation);
        let lines = &mut ledger;
        let mut strike = self.strike_in(params, &situation, Features::ALL, lines);
        if self.variant(params.attacker).formation.is_some()
            && !situation.ranged
            && self.variant(params.target).object.is_none()
        {
            // A formation wears its foe before the blow.
            let wear = self.eval_contexts(params)[1]
                .changed(crate::effect::Stat::Wear, self.formation_wear(params.attacker, params.target));
            ModifierSink::enter(lines, On::Attack, Reason::Wear, wear);
            strike.totals.attack += wear;
        }
        let mut odds = if self.is_harmless(params) { Odds::over(|dice| strike.swing(dice)) } else { Odds::of(&strike) };
        if params.manoeuvre().is_some() {
            let (rolled, wins) = (std::mem::take(&mut odds), opposed_chance(self.lead(params)));
            odds.mix(&rolled, wins);
            odds.mix(&Odds { nothing: 1.0, ..Odds::default() }, 1.0 - wins);
        }
        Forecast {
            target: params.target,
            odds,
            ledger: self.closed(params, ledger, &strike),
            opposed: params.manoeuvre().map(|_| self.opposed_ledger(params, params.attacker)),
            against_points: strike.pooled,
            blows: self.blows(params.attacker),
            weight: self.weight(params.attacker, params.target),
            energy: self.cost(params),
        }
    }

    /// The odds for everyone whom a blast aimed at a hex may catch, counting a miss and each one's dive.
    pub(crate) fn forecast_blast(&self, unit: UnitId, from: Cell, aimed: Cell) -> Vec<Forecast> {
        let (hand, board, mut ledger) = (self.equipped(unit), self.board(), AttackLedger::default());
        self.aim_blast(unit, from, hand, aimed, &mut ledger);
        let strays: Vec<Cell> = board.ring(aimed, 1).filter(|&cell| board.tile(cell).flyable).collect();
        let on_target = if strays.is_empty() { 1.0 } else { check_chance(ledger.attack.net()) };
        let landings =
            strays.iter().map(|&cell| (cell, (1.0 - on_target) / strays.len() as f64)).chain([(aimed, on_target)]);
        let explosions: Vec<_> =
            landings.filter_map(|(cell, chance)| Some((self.explosion_of(unit, hand, cell)?, chance))).collect();
        let forecast = |target: UnitId| {
            let (mut odds, mut ledger, (aimed, _)) = (Odds::default(), ledger.clone(), explosions.last()?);
            // Each hex of a formation is a blow, and the odds are their mean.
            let is_formation = self.variant(target).formation.is_some();
            let blows = if is_formation { self.body(target).cells().count() as u32 } else { self.blows(target) };
            for (explosion, chance) in &explosions {
                let distance = self.distance_within(explosion.at, self.body(target), explosion.reach());
                let refuge = distance.and_then(|distance| self.refuge(target, explosion, distance, &mut FirstWay));
                let dives = refuge.and(self.dive_net(target)).map_or(0.0, check_chance);
                odds.mix(&self.blast_odds(unit, explosion, target, distance, blows), chance * (1.0 - dives));
                if let Some((_, farther)) = refuge.filter(|_| dives > 0.0) {
                    odds.mix(&self.blast_odds(unit, explosion, target, Some(farther), blows), chance * dives);
                }
            }
            let distance = board.gap(aimed.at.body(self.scenario), self.body(target));
            let steps = aimed.bands.blast_steps(aimed.radius, distance).unwrap_or(-1);
            let strike = self.effect_strike(unit, target, &aimed.hits(steps, blows), &mut ledger);
            (odds.hit > 0.0).then_some(Forecast {
                target,
                odds,
                ledger: ledger.with_steps(&strike),
                opposed: None,
                against_points: strike.pooled,
                blows,
                weight: 1,
                energy: self.mode(hand).weapon.energy,
            })
        };
        self.everything()
            .filter(|&other| self.variant(other).can_be_hurt() && self.knows(self.alliance(unit), other))
            .filter_map(forecast)
            .collect()
    }

    /// The mean odds of the `blows` of a blast on a target at `distance`, or out of it.
    fn blast_odds(
        &self,
        source: UnitId,
        explosion: &Explosion,
        target: UnitId,
        distance: Option<u32>,
        blows: u32,
    ) -> Odds {
        let (mut odds, mut spared) = (Odds::default(), blows);
        for damage in distance.into_iter().flat_map(|distance| self.blast_hits(explosion, target, distance)) {
            let (strike, most) =
                (self.effect_strike(source, target, &damage, &mut ()), self.most_of_each_hit(target, blows));
            let each = Odds::over(|dice| {
                let blow = strike.inflict(true, dice);
                Blow { harm: blow.harm.map(|harm| most.map_or(harm, |most| harm.min(most))), ..blow }
            });
            odds.mix(&each, f64::from(damage.hits) / f64::from(blows));
            spared -= damage.hits;
        }
        odds.mix(&Odds { nothing: 1.0, ..Odds::default() }, f64::from(spared) / f64::from(blows));
        odds
    }
}
