//! Initiative, and the order of turns that it gives.

use bevy_ecs::prelude::{Local, Res, ResMut};

use crate::battle::world::{
    BattleView, EvalContext, Initiative, Presence, ReadUnordered, RoundState, TurnOrder, UnitRng,
};
use crate::effect::Stat;
use crate::map::TieBreaker;
use crate::rules::{Dice, Purpose, Skill, Specialty, Tenths};
use crate::scenario::{Arrival, InitiativeRule, UnitDef, UnitId};

/// In a basic battle nobody has a tactic or is worn, so the order stands until someone joins.
pub(super) fn may_order_change(round: Res<RoundState>, order: Res<TurnOrder>) -> bool {
    order.is_stale || !round.is_basic
}

/// Orders all who have joined and can still take a turn.
pub(super) fn order_turns(battle: ReadUnordered, mut order: ResMut<TurnOrder>, mut ranks: Local<Vec<(u64, UnitId)>>) {
    let Some(view) = battle.view(&order) else { return };
    ranks.clear();
    ranks.extend(view.scenario.unit_ids().filter_map(|unit| Some((rank(&view, unit)?, unit))));
    ranks.sort_unstable();
    order.is_stale = false;
    order.units.clear();
    order.units.extend(ranks.iter().map(|(_, unit)| *unit));
}

/// A unit's sort key, lowest first: formations, then initiative, the skills that break a tie, and the coin.
pub(super) fn rank(view: &BattleView, unit: UnitId) -> Option<u64> {
    let (Initiative { score, coin }, variant) = (view.initiatives[unit.index()], view.variant(unit));
    let score = score.filter(|_| matches!(view.presence(unit), Presence::Standing | Presence::Dying))?;
    let score = Tenths::points(i32::from(score) + i32::from(view.combat_state(unit).tactic.initiative));
    let score = EvalContext::of(view, unit, None).changed(Stat::Initiative, score);
    let ties = match variant.initiative {
        InitiativeRule::Rolled => {
            variant.skills.specialty(Specialty::Initiative).unwrap_or(0) << 4 | variant.skills.level(Skill::Agility)
        }
        InitiativeRule::Fixed(_) | InitiativeRule::Range(..) => 0,
    };
    let score = (score.0.clamp(-30_000, 30_000) + 30_000) as u64;
    Some(!(u64::from(variant.formation.is_some()) << 56 | score << 40 | u64::from(ties) << 32 | u64::from(coin)))
}

/// Lists the Fixed initiatives of all who are in the battle or are due to come.
pub(super) fn list_fixed_scores(view: &BattleView, scores: &mut Vec<i32>) {
    let is_in_battle = |&unit: &UnitId| {
        view.presence(unit) != Presence::Absent || matches!(view.scenario.entry(unit).arrival, Arrival::InRound(_))
    };
    let score =
        |unit| if let InitiativeRule::Fixed(score) = view.variant(unit).initiative { Some(score) } else { None };
    scores.clear();
    scores.extend(view.scenario.unit_ids().filter(is_in_battle).filter_map(score));
    scores.sort_unstable();
    scores.dedup();
}

/// A Range leaves out `fixed_scores`, unless that would empty it.
#[inline]
pub(super) fn roll_initiative(def: &UnitDef, fixed_scores: &[i32], dice: &mut UnitRng) -> Initiative {
    let score = match def.initiative {
        InitiativeRule::Rolled => dice.roll(Purpose::Other).total() + def.skills.bonus(Specialty::Initiative).0 / 10,
        InitiativeRule::Fixed(score) => score,
        InitiativeRule::Range(low, high) => {
            let taken = fixed_scores.iter().filter(|score| (low..=high).contains(score));
            let (all, left) = (high - low + 1, high - low + 1 - taken.clone().count() as i32);
            let drawn = low + dice.tie_break.pick(if left > 0 { left } else { all } as u32) as i32;
            taken.filter(|_| left > 0).fold(drawn, |drawn, &score| drawn + i32::from(score <= drawn))
        }
    };
    Initiative { score: Some(score as i16), coin: dice.tie_break.number() }
}
