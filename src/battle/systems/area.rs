//! Blasts, and damage that needs no attack roll.

use super::context::TurnContext;
use crate::battle::event::{Event, Joining, Manner, Struck, Trial};
use crate::battle::world::{AttackParams, BattleView, Cue, DirectDamage, EffectContext, Explosion};
use crate::effect::{Hook, Moment};

use crate::map::{Body, Cell, TieBreaker};
use crate::rules::{AttackLedger, Check, Purpose};
use crate::scenario::UnitId;

impl<'a> TurnContext<'a> {
    /// Aims the blast of the weapon in hand at a hex.
    pub(super) fn throw(&mut self, unit: UnitId, aimed: Cell) {
        let params = self.view().attack_params(unit, unit, Manner::Normal);
        self.prepare_to_attack(&params, Body::point(aimed));
        self.chronicle.lines.attacks += 1;
        let mut lines = (crate::rules::ModifierSum::default(), &mut self.chronicle.lines);
        self.state.view().aim_blast(unit, params.from, params.hand, aimed, &mut lines);
        let net = lines.0.totals().attack;
        let check = Check::roll(net, Purpose::Attack, self.dice(unit));
        self.emit(|_| Event::Checked { unit, trial: Trial::Aim, about: None, check });
        if check.roll.is_lowest() {
            self.staminas[unit.index()].off_balance = 2;
        }
        let board = self.board();
        let strays = board.ring(aimed, 1).filter(|&cell| board.tile(cell).flyable).map(|cell| (cell, ()));
        let at = if check.succeeded() {
            aimed
        } else {
            self.dice(unit).tie_break.least(strays).map_or(aimed, |(cell, ())| cell)
        };
        let cues = self.scratch.cues.len();
        if let Some(explosion) = self.view().explosion_of(unit, params.hand, at) {
            let name = &self.defs().weapons[params.hand.weapon.index()].name;
            self.blast(&explosion, &EffectContext::new(unit, explosion.at, name), Some(params));
        }
        self.finish_attack(&params);
        self.fire_queued(cues);
    }

    /// `attack` is the one whose weapon's blast it is, if any.
    pub(super) fn blast(&mut self, explosion: &Explosion, cause: &EffectContext<'a>, attack: Option<AttackParams>) {
        let (source, radius) = (cause.source, explosion.reach());
        self.emit(|view| Event::Blasted { source, at: view.board().coord(explosion.at.anchor), radius });
        let caught = |view: &BattleView, units: &mut Vec<UnitId>| view.units_in_area(explosion.area(), false, units);
        self.for_units(source, caught, |this, unit| {
            let Some(distance) = this.dive(unit, explosion) else { return };
            let (mut is_hit, mut is_wounded, before) = (false, false, this.stats[unit.index()].taken);
            for damage in this.view().blast_hits(explosion, unit, distance) {
                is_hit = true;
                is_wounded |= this.is_standing(unit) && this.inflict(&damage, cause, unit);
            }
            let Some(params) = attack.filter(|_| is_hit).map(|params| AttackParams { target: unit, ..params }) else {
                return;
            };
            let dealt = this.stats[unit.index()].taken - before;
            if this.has_reactions() {
                // Its wound has been told of already, as any damage without an attack roll is.
                this.queue_attack(&params, true, false, dealt);
            }
            if is_wounded {
                let (view, with_traits) = (this.view(), explosion.thrown.is_some());
                let blow = view.hit_context(&params).blow.filter(|_| with_traits);
                let cue = view.cue(source, Moment::Hook(Hook::Hit), unit);
                this.fire(&Cue { at: cause.at, blow, dealt, hand: params.hand, with_traits, ..cue }, Some(cause.name));
            }
        });
    }

    /// Lets a unit that still stands dive, and gives its distance from the centre after that.
    fn dive(&mut self, unit: UnitId, explosion: &Explosion) -> Option<u32> {
        let distance = Some(self.board().gap(explosion.at.body(self.scenario), self.body(unit)))
            .filter(|_| self.is_standing(unit))?;
        let Some(net) = self.view().dive_net(unit).filter(|_| distance <= explosion.reach()) else {
            return Some(distance);
        };
        let Some((to, farther)) =
            self.state.view().refuge(unit, explosion, distance, &mut self.rngs[unit.index()].tie_break)
        else {
            return Some(distance);
        };
        if !self.roll_check(unit, net, Trial::Dive, None) {
            return Some(distance);
        }
        let from = self.cell(unit);
        self.shift(unit, to);
        self.emit(|view| Event::Moved { unit, from: view.board().coord(from), path: vec![view.board().coord(to)] });
        self.enter(unit, Some(from));
        self.is_standing(unit).then_some(farther)
    }

    /// Tells a unit of harm that an effect did to it.
    #[inline(never)]
    fn notify_of_wound(&mut self, unit: UnitId, damage: &DirectDamage, cause: &EffectContext) {
        // For a status, which its own bearer is the source of, it is whoever gave it.
        let culprit = if cause.source == unit { cause.agent } else { cause.source };
        self.notify_of_health(unit, culprit);
        self.fire_at_once(Cue { blow: Some(damage.blow()), ..self.view().cue(unit, Moment::Wounded, culprit) });
    }

    /// Deals damage so many times, and says whether it wounded.
    pub(super) fn inflict(&mut self, damage: &DirectDamage, cause: &EffectContext, unit: UnitId) -> bool {
        let mut ledger = AttackLedger::default();
        let strike = match self.log.is_listening {
            true => self.view().effect_strike(cause.source, unit, damage, &mut ledger),
            false => self.view().effect_strike(cause.source, unit, damage, &mut ()),
        };
        let (mut blows, mut soaked, mut is_wounded) = (Vec::new(), 0_u32, false);
        let most = self.view().most_of_each_hit(unit, damage.hits);
        for _ in 0..damage.hits {
            let blow = strike.inflict(damage.damage.rolled, self.dice(unit));
            let injury = blow
                .harm
                .and_then(|harm| self.hurt(cause.agent, unit, most.map_or(harm, |most| harm.min(most)), false));
            soaked = soaked.saturating_add(strike.soaked(&blow));
            is_wounded |= injury.is_some_and(|injury| injury.loss().is_some());
            if self.log.is_listening {
                blows.push(Struck { blow, injury });
            }
            if self.view().health(unit).is_out() {
                break;
            }
        }
        let source = cause.source;
        self.emit(|_| Event::Harmed {
            unit,
            source,
            cause: cause.name.to_owned(),
            ledger: ledger.with_steps(&strike),
            blows,
        });
        self.batter_armour(unit, 0, soaked);
        self.resolve_casualty(cause.agent, unit);
        self.wake(unit, Joining::Roused);
        if is_wounded && self.has_reactions() {
            self.notify_of_wound(unit, damage, cause);
        }
        is_wounded
    }
}
