//! Finding hidden units and objects.

use super::context::TurnContext;
use crate::battle::event::{Contest, Event, Trial};
use crate::battle::world::BattleView;
use crate::effect::Test;
use crate::rules::{Ledger, Specialty, opposed};
use crate::scenario::UnitId;

impl TurnContext<'_> {
    pub(super) fn search(&mut self, unit: UnitId) {
        self.pay(unit, self.rules().minor_energy);
        self.find(unit, Specialty::Search);
    }

    /// What a unit notices as its turn starts: hidden enemies in sight, and objects hidden from Notice.
    pub(super) fn look_around(&mut self, unit: UnitId) {
        self.find(unit, Specialty::Notice);
        let alliance = self.view().alliance(unit);
        let lurking = |view: &BattleView, units: &mut Vec<UnitId>| {
            let is_lurking = |&&other: &&UnitId| {
                view.is_hidden_from(other, alliance) && view.sees(unit, view.cell(unit), view.body(other))
            };
            units.extend(view.enemies(unit).iter().filter(is_lurking));
        };
        self.for_units(unit, lurking, |this, other| {
            let notice = this.variant(unit).skills.bonus(Specialty::Notice);
            let hiding = this.variant(other).skills.bonus(Specialty::Hiding);
            let check = opposed(notice - hiding, this.dice(unit));
            let ledger = || Ledger::opposing(("Notice", notice), ("Hiding", hiding));
            this.emit(|_| Event::opposed([unit, other], Contest::Notice, check, ledger()));
            if check.won() {
                this.reveal(other, unit);
            }
        });
    }

    /// A search can find anything; Notice only what is hidden from Notice.
    fn find(&mut self, unit: UnitId, specialty: Specialty) {
        self.for_units(
            unit,
            |view, objects| view.findable(unit, objects),
            |this, object| {
                let test = this.variant(object).object.as_ref().and_then(|spec| spec.hidden);
                let test = test.filter(|test| specialty == Specialty::Search || test.specialty == specialty);
                let test = test
                    .map(|test| if test.specialty == Specialty::Notice { Test { specialty, ..test } } else { test });
                if test.is_some_and(|test| this.passes_test(unit, test, Trial::Find, object)) {
                    this.reveal(object, unit);
                }
            },
        );
    }

    pub(super) fn reveal(&mut self, unit: UnitId, finder: UnitId) {
        let found = self.view().alliance(finder).bit();
        self.combat_states[unit.index()].hidden_from &= !found;
        self.rebuild_cover();
        self.emit(|_| Event::Revealed { unit, by: Some(finder) });
    }

    /// Hides a creature again, unless an enemy is adjacent.
    pub(super) fn hide(&mut self, unit: UnitId) {
        let (view, others) = (self.view(), self.scenario.others_than(self.view().alliance(unit)));
        if view.can_hide(unit, view.cell(unit)) && view.combat_state(unit).hidden_from != others {
            self.combat_states[unit.index()].hidden_from = others;
            self.emit(|_| Event::Hid { unit });
        }
    }

    pub(super) fn unhide(&mut self, unit: UnitId) {
        if std::mem::take(&mut self.combat_states[unit.index()].hidden_from) != 0 {
            self.rebuild_cover();
            self.emit(|_| Event::Revealed { unit, by: None });
        }
    }
}

impl BattleView<'_> {
    /// The objects that are hidden from a unit's alliance and near enough for it to find.
    fn findable(&self, unit: UnitId, objects: &mut Vec<UnitId>) {
        let is_near = |&object: &UnitId| {
            self.is_hidden_from(object, self.alliance(unit))
                && self.check_reach(unit, self.cell(unit), self.body(object), self.rules().bands.charge, false).is_ok()
        };
        objects.extend(self.spatial.objects.iter().copied().filter(is_near));
    }
}
