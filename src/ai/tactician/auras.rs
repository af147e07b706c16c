//! What auras make of a place. Only the gaps depend on the place, so all else is worked out once.

use super::assessment::Assessment;
use super::aura::{NearAura, NearAuras};
use super::effects::hindrance;
use crate::battle::EvalContext;
use crate::effect::{Flag, Modifier};
use crate::map::Cell;
use crate::scenario::{UnitId, Weight};

impl<'a> Assessment<'_, 'a> {
    /// What others' auras give this unit at a place, and what its own gives others from there.
    pub(super) fn aura_value(&self, cell: Cell) -> f32 {
        let (view, body) = (self.view, self.body.moved_to(cell));
        if view.scenario.usage.aura_mask.is_empty() || self.foes.is_empty() {
            return 0.0;
        }
        let auras = self.auras.get_or_init(|| self.list_auras());
        let (mut best, mut worst, mut lent) = (0.0_f32, 0.0_f32, 0.0);
        for same in auras.chunk_by(|a, b| (a.other.anchor, a.is_lent) == (b.other.anchor, b.is_lent)) {
            let gap = view.board().gap(body, same[0].other);
            let felt = same.iter().filter(|aura| gap <= aura.radius);
            let value: f32 = felt.map(|aura| aura.value + if gap <= 1 { aura.guard } else { 0.0 }).sum();
            if same[0].is_lent {
                lent += value;
            } else {
                // Auras of one name do not add up, so only the best and the worst count.
                (best, worst) = (best.max(value), worst.min(value));
            }
        }
        // It fades as caution does, or a unit would wait in an aura for a foe who never comes.
        self.patience * self.weights.of(Weight::Aura) * (best + worst + lent)
    }

    #[inline(never)]
    fn list_auras(&self) -> NearAuras<'a> {
        let (view, mut auras) = (self.view, NearAuras::new());
        let others = self.allies.iter().map(|ally| ally.unit).chain(self.foes.iter().map(|foe| foe.unit));
        for (other, is_lent) in others.flat_map(|other| [(other, false), (other, true)]) {
            let (bearer, unit) = if is_lent { (self.unit, other) } else { (other, self.unit) };
            if !view.may_have_auras(bearer) {
                continue;
            }
            let context = EvalContext::of(view, bearer, Some(unit));
            for (_, aura) in view.auras_of(bearer) {
                if context.passes(&aura.affects, unit) && aura.when.holds(&context) {
                    let guards = Modifier::any(&aura.modifiers, &|change| *change == Modifier::Flag(Flag::Guarded));
                    let guard = if guards { self.guard_value(bearer, unit) } else { 0.0 };
                    let value = hindrance(&aura.modifiers) * self.turn_value(unit);
                    let _ = auras.try_push(NearAura {
                        other: view.body(other),
                        is_lent,
                        radius: aura.radius,
                        value,
                        guard,
                    });
                }
            }
        }
        auras
    }

    /// What the side saves if the nearest foe's attack on `ward` goes to `guard`.
    fn guard_value(&self, guard: UnitId, ward: UnitId) -> f32 {
        let Some(foe) = self.foes.first().filter(|_| !self.view.is_hostile(self.unit, ward)) else { return 0.0 };
        let loss = |unit| {
            -self.analysis.ratings.rate(self.rating_of(foe.unit), self.rating_of(unit)).min(1.0) * self.kill_value(unit)
        };
        (loss(ward) - loss(guard)).max(0.0)
    }
}
