//! Manoeuvres and grapples.

use super::assess::enter_changes;
use super::combat::Tally;
use super::components::Grapple;
use super::field::Field;
use super::{Attempt, Contest, Event, Loss, Manner, Struck, View};
use crate::logic::Stat;
use crate::rules::{Hands, Ledger, Manoeuvre, On, Plight, Reason, Tenths, opposed};
use crate::scenario::UnitId;

impl View<'_> {
    /// The attacker's modifier on the opposed check of a manoeuvre, less the target's.
    pub(crate) fn lead(&self, attempt: &Attempt) -> Tenths {
        let [own, other] = self.witnesses(attempt);
        let skill = |unit| self.opposed_skill(attempt, unit);
        own.changed(Stat::Opposed, skill(attempt.attacker)) - other.changed(Stat::Opposed, skill(attempt.target))
    }

    #[inline]
    fn opposed_skill(&self, attempt: &Attempt, unit: UnitId) -> Tenths {
        let hands = match self.held(unit).weapon.hands {
            _ if attempt.manoeuvre() == Some(Manoeuvre::Grapple) => Hands::Wrestling,
            Hands::Aim => Hands::Armed,
            hands => hands,
        };
        self.form(unit).fighter.attack[hands as usize]
    }

    /// The lines of the lead in a manoeuvre, as `unit`, one of its two parties, has it.
    pub(super) fn opposed_ledger(&self, attempt: &Attempt, unit: UnitId) -> Ledger {
        let [attacker, target] = self.witnesses(attempt);
        let mut parties = [(attacker, attempt.attacker), (target, attempt.target)]
            .map(|(witness, party)| (witness, self.opposed_skill(attempt, party)));
        if unit != attempt.attacker {
            parties.reverse();
        }
        let name = if attempt.manoeuvre() == Some(Manoeuvre::Grapple) { "Wrestling" } else { "Attack" };
        let mut ledger = Ledger::opposing((name, parties[0].1), (name, parties[1].1));
        for ((witness, skill), reason) in parties.into_iter().zip([Reason::Own, Reason::Targets]) {
            enter_changes(&witness, Stat::Opposed, skill, (On::Attack, reason), &mut ledger);
        }
        ledger
    }
}

impl Field<'_> {
    pub(super) fn manoeuvre(&mut self, attempt: &Attempt, manoeuvre: Manoeuvre) {
        let Attempt { attacker: unit, target: other, .. } = *attempt;
        let (strike, lead) = (self.prepare(attempt), self.lead(attempt));
        let ledger = self.desk.listening.then(|| self.ledger(attempt));
        let mut blow = strike.swing(self.dice(unit));
        let check = blow.hit.then(|| opposed(lead, self.dice(unit)));
        let won = check.is_some_and(|check| check.won());
        // Made now, since the blow may change what the lines hang on.
        let mut contest = check.filter(|_| self.desk.listening).map(|check| {
            Event::opposed([unit, other], Contest::Manoeuvre(manoeuvre), check, self.opposed_ledger(attempt, unit))
        });
        let lands = won && manoeuvre == Manoeuvre::Precise;
        if lands {
            strike.land(&mut blow, self.dice(unit));
            if let Some(contest) = contest.take() {
                self.tell(|_| contest);
            }
        }
        // A manoeuvre that deals no damage is never critical.
        let mut tally = Tally::default();
        let injury = self.receive(attempt, &strike, &blow, &mut tally);
        let tally = if lands || !blow.hit { tally } else { Tally::default() };
        self.conclude(attempt, &strike, ledger.map(|ledger| (ledger, vec![Struck { blow, injury }])), &tally);
        if let Some(contest) = contest {
            self.tell(|_| contest);
        }
        match manoeuvre {
            _ if !won => {}
            Manoeuvre::Disarm => self.disarm(other, Loss::Dropped),
            Manoeuvre::Break => self.disarm(other, Loss::Broken),
            Manoeuvre::Trip => self.put_in_plight(unit, other, Plight::Prone),
            Manoeuvre::Grapple => {
                self.bearings[unit.index()].grapple = Some(Grapple { other, holds: true, rounds: 0 });
                self.bearings[other.index()].grapple = Some(Grapple { other: unit, holds: false, rounds: 0 });
            }
            Manoeuvre::Precise => {}
        }
    }

    pub(super) fn break_free(&mut self, unit: UnitId) {
        let Some(Grapple { other, .. }) = self.bearing(unit).grapple else { return };
        self.pay(unit, self.rules().minor_energy);
        let hold = self.attempt(other, unit, Manner::Manoeuvre(Manoeuvre::Grapple));
        let lead = -self.lead(&hold);
        let check = opposed(lead, self.dice(unit));
        self.tell(|view| Event::opposed([unit, other], Contest::BreakFree, check, view.opposed_ledger(&hold, unit)));
        if check.won() {
            self.release(unit);
        }
    }

    /// Ends any grapple that a unit is in.
    pub(super) fn release(&mut self, unit: UnitId) {
        if let Some(Grapple { other, .. }) = self.bearings[unit.index()].grapple.take() {
            self.bearings[other.index()].grapple = None;
            self.tell(|_| Event::Released { unit, other });
        }
    }
}
