//! What a unit knows of each foe near it.

use crate::ai::attack_table::Combatant;
use crate::ai::lanes::{LANES, Lanes};
use crate::ai::odds_table::{AttackEstimate, Blows, OddsTable};
use crate::map::{Body, Cell, DistanceTables, Distances};
use crate::rules::Tenths;
use crate::scenario::UnitId;

/// How many foes a unit heeds. Four would fit the lanes better, and cost about a point of strength.
pub(super) const MAX_FOES: usize = 5;
pub(super) const MAX_FOURS: usize = MAX_FOES.div_ceil(LANES);

#[derive(Clone, Copy, Debug)]
pub(super) struct Foe<'a> {
    pub unit: UnitId,
    pub combatant: Combatant,
    pub body: Body<'a>,
    pub gap: u32,
    /// The usual attack on it from nowhere in particular, and what that would gain.
    pub mine: AttackEstimate,
    pub gain: f32,
    /// What its attack in return would cost the side, if it is able to make it.
    pub danger: f32,
    /// For its reach.
    pub tables: &'a DistanceTables,
    /// The most that it can walk and still attack.
    pub stride: u32,
    /// Whether it strikes from afar.
    pub is_ranged: bool,
    /// Where the best of its other targets stands, and what an attack there would cost.
    pub prey: (Cell, f32),
    /// How many times damage to it counts, for what allies can add and for what it is about to do.
    pub focus: f32,
}

/// What is asked of the foes for each place, stance and tactic, a lane each. A lane with no foe adds nothing to any sum.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FoeLanes {
    /// Its attack on this unit, and the share of this unit that the attack takes as things stand.
    pub blows: Blows,
    pub blow: Lanes,
    /// What that attack, or a better spell, would gain it.
    pub appeal: Lanes,
    /// The share of that appeal that is lost with each share of the blow.
    pub softness: Lanes,
    /// As a [`Foe`] has them.
    pub danger: Lanes,
    pub gain: Lanes,
    pub gap: Lanes,
    pub reach: Lanes,
    pub height: Lanes,
    /// Below 0 for one who is no danger.
    pub stride: Lanes,
    /// Masks: it strikes from afar; it does so with its weapon; an ally of this unit stands beside it.
    pub is_ranged: Lanes,
    pub shoots: Lanes,
    pub is_engaged: Lanes,
    /// What one of its turns is worth.
    pub turn: Lanes,
    /// The sum of the squares of the appeal of its other targets: 0 if it has none.
    pub rivalry: Lanes,
    /// What the side is spared if it attacks this unit instead.
    pub spared: Lanes,
    /// The same, for one who is choosing where to stand.
    pub relieved: Lanes,
    /// This unit's share of the blows that the side could land on it now.
    pub share: Lanes,
    /// What standing between it and its prey would save.
    pub screening: Lanes,
}

/// Up to four foes, from the one at `first` on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Four<'a> {
    pub first: usize,
    pub lanes: FoeLanes,
    /// How far each must walk to have a hex in reach. A lane with no foe repeats the first.
    pub distances: [Distances<'a>; LANES],
}

impl FoeLanes {
    /// The chance that each picks an attack of this appeal over its others.
    #[inline(always)]
    pub(super) fn attention(&self, appeal: Lanes) -> Lanes {
        attention(appeal, self.rivalry)
    }

    /// What is left of each attack with so much more Defence.
    #[inline(always)]
    pub(super) fn share_left_by(&self, defence: [Tenths; LANES], odds: &OddsTable) -> Lanes {
        (odds.against(&self.blows, defence) - self.blow) * self.softness + 1.0
    }
}

#[inline(always)]
pub(super) fn attention(appeal: Lanes, rivalry: Lanes) -> Lanes {
    appeal * appeal / (appeal * appeal + rivalry + 1e-9)
}
