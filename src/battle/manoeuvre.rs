//! Manoeuvres and grapples.

use super::combat::Tally;
use super::components::Grapple;
use super::field::Field;
use super::{Attempt, Contest, Event, Loss, Manner, Struck, View};
use crate::logic::Stat;
use crate::rules::{Hands, Manoeuvre, Plight, Tenths, Winner, opposed};
use crate::scenario::UnitId;

impl View<'_> {
    /// The attacker's modifier on the opposed check of a manoeuvre, less the target's.
    pub(crate) fn lead(&self, attempt: &Attempt) -> Tenths {
        let [own, other] = self.witnesses(attempt);
        let skill = |unit: UnitId| {
            let hands = match self.held(unit).weapon.hands {
                _ if attempt.manoeuvre() == Some(Manoeuvre::Grapple) => Hands::Wrestling,
                Hands::Aim => Hands::Armed,
                hands => hands,
            };
            self.form(unit).fighter.attack[hands as usize]
        };
        own.changed(Stat::Opposed, skill(attempt.attacker)) - other.changed(Stat::Opposed, skill(attempt.target))
    }
}

impl Field<'_> {
    pub(super) fn manoeuvre(&mut self, attempt: &Attempt, manoeuvre: Manoeuvre) {
        let Attempt { attacker: unit, target: other, .. } = *attempt;
        let (strike, lead) = (self.prepare(attempt), self.lead(attempt));
        let ledger = self.desk.listening.then(|| self.ledger(attempt));
        let mut blow = strike.swing(self.dice(unit));
        let won = blow.hit && opposed(lead, self.dice(unit)) == Winner::First;
        let contest = Event::Opposed { unit, other, contest: Contest::Manoeuvre(manoeuvre), won };
        let lands = won && manoeuvre == Manoeuvre::Precise;
        if lands {
            strike.land(&mut blow, self.dice(unit));
            self.tell(|_| contest.clone());
        }
        // A manoeuvre that deals no damage is never critical.
        let mut tally = Tally::default();
        let injury = self.receive(attempt, &strike, &blow, &mut tally);
        let tally = if lands || !blow.hit { tally } else { Tally::default() };
        self.conclude(attempt, &strike, ledger.map(|ledger| (ledger, vec![Struck { blow, injury }])), &tally);
        if blow.hit && !lands {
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
        let lead = -self.lead(&self.attempt(other, unit, Manner::Manoeuvre(Manoeuvre::Grapple)));
        let won = opposed(lead, self.dice(unit)) == Winner::First;
        self.tell(|_| Event::Opposed { unit, other, contest: Contest::BreakFree, won });
        if won {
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
