//! The modifiers of the checks that are not attacks: opposed checks, saving throws and abilities.

use super::attack::AttackParams;
use super::conditions::EvalContext;
use super::modifiers::enter_changes;
use super::view::BattleView;
use crate::effect::{Stat, Test};
use crate::rules::{AttackSkill, Ledger, Manoeuvre, On, Reason, Specialty, Tenths};
use crate::scenario::{AbilityDef, UnitId};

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
    pub(in crate::battle) fn opposed_ledger(&self, params: &AttackParams, unit: UnitId) -> Ledger {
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

    /// The net of a check on a specialty; none for one who cannot roll it.
    pub(crate) fn net_of(&self, unit: UnitId, test: Test) -> Option<Tenths> {
        self.variant(unit).skills.specialty(test.specialty).map(|level| Tenths::points(level.into()) - test.target)
    }

    /// The check that a power must pass to take hold of `target`, if there is one.
    pub(crate) fn test_of(&self, user: UnitId, power: &AbilityDef, target: UnitId) -> Option<Test> {
        let ((specialty, stat), variant, rules) = (power.check?, self.variant(target), self.rules());
        let base = match stat {
            Stat::Will => variant.skills.bonus(Specialty::Will) + rules.will_base,
            Stat::Toughness => variant.skills.bonus(Specialty::Toughness) + rules.toughness_base,
            _ => {
                let stance =
                    self.stamina(target).stance.map(|stance| variant.fighter.stance_bonus(stance, true, rules));
                let shield = self.shield_bonus(target);
                variant.fighter.evasion + stance.unwrap_or(Tenths::ZERO) + shield - self.burden(target)
            }
        };
        Some(Test { specialty, target: EvalContext::of(self, target, Some(user)).changed(stat, base) })
    }
}
