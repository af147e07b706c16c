//! Manoeuvres and grapples.

use super::assess::enter_changes;
use super::combat::Tally;
use super::components::Grapple;
use super::field::TurnContext;
use super::{AttackParams, BattleView, Contest, Event, Loss, Manner, Struck};
use crate::effect::Stat;
use crate::rules::{AttackSkill, Ledger, Manoeuvre, On, Reason, StatusKind, Tenths, opposed};
use crate::scenario::UnitId;

impl BattleView<'_> {
    /// The attacker's modifier on the opposed check of a manoeuvre, less the target's.
    pub(crate) fn lead(&self, params: &AttackParams) -> Tenths {
        let [own, other] = self.eval_contexts(params);
        let skill = |unit| self.opposed_skill(params, unit);
        own.changed(Stat::Opposed, skill(params.attacker)) - other.changed(Stat::Opposed, skill(params.target))
    }

    #[inline]
    fn opposed_skill(&self, params: &AttackParams, unit: UnitId) -> Tenths {
        let skill = match self.held(unit).weapon.skill {
            _ if params.manoeuvre() == Some(Manoeuvre::Grapple) => AttackSkill::Wrestling,
            AttackSkill::Aim => AttackSkill::Armed,
            skill => skill,
        };
        self.variant(unit).fighter.attack[skill as usize]
    }

    /// The lines of the lead in a manoeuvre, as `unit`, one of its two parties, has it.
    pub(super) fn opposed_ledger(&self, params: &AttackParams, unit: UnitId) -> Ledger {
        let [attacker, target] = self.eval_contexts(params);
        let mut parties = [(attacker, params.attacker), (target, params.target)]
            .map(|(context, party)| (context, self.opposed_skill(params, party)));
        if unit != params.attacker {
            parties.reverse();
        }
        let name = if params.manoeuvre() == Some(Manoeuvre::Grapple) { "Wrestling" } else { "Attack" };
        let mut ledger = Ledger::opposing((name, parties[0].1), (name, parties[1].1));
        for ((context, skill), reason) in parties.into_iter().zip([Reason::Own, Reason::Targets]) {
            enter_changes(&context, Stat::Opposed, skill, (On::Attack, reason), &mut ledger);
        }
        ledger
    }
}

impl TurnContext<'_> {
    pub(super) fn manoeuvre(&mut self, params: &AttackParams, manoeuvre: Manoeuvre) {
        let AttackParams { attacker: unit, target: other, .. } = *params;
        let (strike, lead) = (self.prepare(params), self.lead(params));
        let ledger = self.desk.listening.then(|| self.ledger(params));
        let mut blow = strike.swing(self.dice(unit));
        let check = blow.hit.then(|| opposed(lead, self.dice(unit)));
        let won = check.is_some_and(|check| check.won());
        // Made now, since the blow may change what the lines hang on.
        let mut contest = check.filter(|_| self.desk.listening).map(|check| {
            Event::opposed([unit, other], Contest::Manoeuvre(manoeuvre), check, self.opposed_ledger(params, unit))
        });
        let lands = won && manoeuvre == Manoeuvre::Precise;
        if lands {
            strike.land(&mut blow, self.dice(unit));
            if let Some(contest) = contest.take() {
                self.emit(|_| contest);
            }
        }
        // A manoeuvre that deals no damage is never critical.
        let mut tally = Tally::default();
        let injury = self.receive(params, &strike, &blow, &mut tally);
        let tally = if lands || !blow.hit { tally } else { Tally::default() };
        self.conclude(params, &strike, ledger.map(|ledger| (ledger, vec![Struck { blow, injury }])), &tally);
        if let Some(contest) = contest {
            self.emit(|_| contest);
        }
        match manoeuvre {
            _ if !won => {}
            Manoeuvre::Disarm => self.disarm(other, Loss::Dropped),
            Manoeuvre::Break => self.disarm(other, Loss::Broken),
            Manoeuvre::Trip => self.apply_status_kind(unit, other, StatusKind::Prone),
            Manoeuvre::Grapple => {
                self.combat_states[unit.index()].grapple = Some(Grapple { other, holds: true, rounds: 0 });
                self.combat_states[other.index()].grapple = Some(Grapple { other: unit, holds: false, rounds: 0 });
            }
            Manoeuvre::Precise => {}
        }
    }

    pub(super) fn break_free(&mut self, unit: UnitId) {
        let Some(Grapple { other, .. }) = self.combat_state(unit).grapple else { return };
        self.pay(unit, self.rules().minor_energy);
        let hold = self.attack_params(other, unit, Manner::Manoeuvre(Manoeuvre::Grapple));
        let lead = -self.lead(&hold);
        let check = opposed(lead, self.dice(unit));
        self.emit(|view| Event::opposed([unit, other], Contest::BreakFree, check, view.opposed_ledger(&hold, unit)));
        if check.won() {
            self.release(unit);
        }
    }

    /// Ends any grapple that a unit is in.
    pub(super) fn release(&mut self, unit: UnitId) {
        if let Some(Grapple { other, .. }) = self.combat_states[unit.index()].grapple.take() {
            self.combat_states[other.index()].grapple = None;
            self.emit(|_| Event::Released { unit, other });
        }
    }
}
