//! Manoeuvres and grapples.

use super::blows::BlowTally;
use super::context::TurnContext;
use crate::battle::event::{Contest, Event, Loss, Manner, Struck};
use crate::battle::world::{AttackParams, Grapple};
use crate::rules::{Manoeuvre, StatusKind, opposed};
use crate::scenario::{Features, UnitId};

impl TurnContext<'_> {
    pub(super) fn manoeuvre(&mut self, params: &AttackParams, manoeuvre: Manoeuvre) {
        let AttackParams { attacker: unit, target: other, .. } = *params;
        let (strike, lead) = (self.prepare(params, Features::ALL), self.view().lead(params));
        let ledger = self.log.is_listening.then(|| self.view().ledger(params));
        let mut blow = strike.swing(self.dice(unit));
        let check = blow.hit.then(|| opposed(lead, self.dice(unit)));
        let won = check.is_some_and(|check| check.won());
        // Made now, since the blow may change what the lines hang on.
        let mut contest = check.filter(|_| self.log.is_listening).map(|check| {
            Event::opposed(
                [unit, other],
                Contest::Manoeuvre(manoeuvre),
                check,
                self.view().opposed_ledger(params, unit),
            )
        });
        let lands = won && manoeuvre == Manoeuvre::Precise;
        if lands {
            strike.land(&mut blow, self.dice(unit));
            if let Some(contest) = contest.take() {
                self.emit(|_| contest);
            }
        }
        // A manoeuvre that deals no damage is never critical.
        let mut tally = BlowTally::new(self.view().attack_features(params));
        let injury = self.receive(params, &strike, &blow, &mut tally);
        let tally = if lands || !blow.hit { tally } else { BlowTally::default() };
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
        let Some(Grapple { other, .. }) = self.view().combat_state(unit).grapple else { return };
        self.pay(unit, self.rules().minor_energy);
        let hold = self.view().attack_params(other, unit, Manner::Manoeuvre(Manoeuvre::Grapple));
        let lead = -self.view().lead(&hold);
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
