//! The triggers that an attack's odds leave out.

use crate::battle::world::{AttackParams, BattleView};
use crate::effect::{Condition, Occasion, Trigger};
use crate::scenario::{Features, Trait, UnitId};

impl<'a> BattleView<'a> {
    /// A unit's own traits, its weapon's, and its statuses.
    pub(crate) fn borne_by(&self, unit: UnitId) -> impl Iterator<Item = &'a Trait> + use<'a> {
        let defs = self.defs();
        let traits = self.variant(unit).traits.iter().chain(&self.held(unit).traits).map(|known| &**known);
        traits.chain(self.statuses(unit).iter().map(move |held| &defs.statuses[held.status.index()].effects))
    }

    /// The bearer, the name and the occasion of each trigger that an attack, as it falls, may set off.
    pub(crate) fn triggers_after(&self, params: &AttackParams) -> Vec<(UnitId, &'a str, Occasion)> {
        let (AttackParams { attacker, target, .. }, mut found) = (*params, Vec::new());
        if !self.scenario.features.has(Features::REACTIONS) {
            return found;
        }
        let [own, other] = self.eval_contexts(params);
        let allies = self
            .everything()
            .filter(|&ally| ally != target && ally != attacker && self.alliance(ally) == self.alliance(target));
        for bearer in [attacker, target].into_iter().chain(allies) {
            let is_apt = |on: Occasion| match on {
                Occasion::HealthBelow(_) => bearer == target,
                // A reaction fires no other trigger.
                _ if params.manner.is_reaction() => false,
                Occasion::Hits | Occasion::Kills => bearer == attacker,
                Occasion::Attacked | Occasion::Wounded => bearer == target,
                Occasion::AllyFalls(within) => {
                    bearer != attacker && bearer != target && self.gap(bearer, target) <= within
                }
                _ => false,
            };
            // A comparison may come out otherwise after the blow; the facts of the blow itself cannot.
            let may_hold = |on: Occasion, when: &Condition| {
                matches!(on, Occasion::HealthBelow(_) | Occasion::AllyFalls(_))
                    || when.mentions(&|part| matches!(part, Condition::Compare(..)))
                    || when.holds(if bearer == attacker { &own } else { &other })
            };
            for known in self.borne_by(bearer) {
                let ready = known.triggers.0.iter().filter(|trigger| {
                    is_apt(trigger.on) && may_hold(trigger.on, &trigger.when) && self.has_firings_left(bearer, trigger)
                });
                found.extend(ready.map(|trigger| (bearer, known.label.text.as_str(), trigger.on)));
            }
        }
        found.dedup();
        found
    }

    /// Whether a trigger has not yet fired as often as it may in a battle.
    pub(crate) fn has_firings_left(&self, bearer: UnitId, trigger: &Trigger) -> bool {
        trigger.limit.is_none_or(|limit| {
            let count = self.trigger_count(bearer, limit.id).ok();
            count.is_none_or(|index| self.trigger_counts[index].in_battle < limit.per_battle)
        })
    }
}
