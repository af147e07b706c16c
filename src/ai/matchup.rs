//! What kind of fight a scenario is, as a few numbers that the Tactician's weights depend on.
//!
//! Each is about 0 in an ordinary fight, and about 1 or -1 in one that is clearly out of the ordinary. None looks at
//! speed, energy or riposte: what a unit need not use must not change how its side plays.

use super::ratings::{Rating, Ratings};
use crate::rules::Tenths;
use crate::scenario::{AllianceId, Arrival, CompiledScenario, UnitDef};

/// No measure goes farther from 0, so that a strange fight is played like an unusual one.
const EXTREME: f32 = 2.0;

/// A unit that takes part in the fight.
#[derive(Clone, Copy)]
struct Member<'a> {
    def: &'a UnitDef,
    rating: &'a Rating,
    /// Of its first weapon.
    attack: f32,
    might: f32,
    is_shooter: bool,
}

impl<'a> Member<'a> {
    fn new(def: &'a UnitDef, rating: &'a Rating, scenario: &CompiledScenario) -> Self {
        let mode = def.weapons.first().and_then(|weapon| scenario.defs.weapons[weapon.index()].modes.first());
        let weapon = mode.map(|mode| &mode.weapon);
        Self {
            attack: weapon.map_or(0.0, |weapon| points(def.fighter.attack[weapon.skill as usize] + weapon.attack)),
            might: points(def.fighter.might) + weapon.map_or(0.0, |weapon| points(weapon.might)),
            is_shooter: weapon.is_some_and(|weapon| weapon.reach > 2) || rating.spell_range.is_some_and(|far| far > 2),
            def,
            rating,
        }
    }
}

/// The means over some units.
#[derive(Clone, Copy, Default)]
struct Army {
    count: f32,
    worth: f32,
    turn: f32,
    /// The shares of its damage that its shooters deal, and that its strongest unit does.
    shooters: f32,
    strongest: f32,
    attack: f32,
    might: f32,
    defence: f32,
    resistance: f32,
}

impl Army {
    fn new(members: &[(AllianceId, Member)], is_in: impl Fn(AllianceId) -> bool) -> Self {
        let members = || members.iter().filter(|(alliance, _)| is_in(*alliance)).map(|(_, member)| member);
        let count = members().count().max(1) as f32;
        let mean = |of: fn(&Member) -> f32| members().map(of).sum::<f32>() / count;
        let turn = mean(|member| member.rating.turn).max(1e-3);
        Self {
            worth: mean(|member| member.rating.worth).max(1e-3),
            shooters: mean(|member| if member.is_shooter { member.rating.turn } else { 0.0 }) / turn,
            strongest: members().map(|member| member.rating.turn).fold(0.0, f32::max) / (turn * count),
            attack: mean(|member| member.attack),
            might: mean(|member| member.might),
            defence: mean(|member| points(member.def.fighter.defence)),
            resistance: mean(|member| points(member.def.fighter.resistance)),
            count,
            turn,
        }
    }

    /// What it does to another, in the order of [`Matchup::KEYS`].
    fn against(&self, other: &Self) -> [f32; 6] {
        [
            (libm::logf(self.count) - 1.3) / 0.7,
            (self.strongest - 0.45) / 0.3,
            (self.shooters - 0.3) / 0.4,
            (self.attack - other.defence + 9.5) / 2.0,
            (self.might - other.resistance + 13.0) / 2.0,
            (libm::logf(self.turn / other.worth) + 1.9) / 0.8,
        ]
    }
}

/// One alliance against all the others.
pub(super) struct Matchup {
    own: Army,
    others: Army,
}

impl Matchup {
    /// The measures of a side: six of its own, and then the same of its enemies.
    pub(super) const KEYS: [&str; 12] = [
        "numbers",
        "champion",
        "shooters",
        "accuracy",
        "might",
        "lethality",
        "foes",
        "their_champion",
        "their_shooters",
        "their_accuracy",
        "their_might",
        "their_lethality",
    ];
    /// The measures of a kind of unit, beside the rest of its side.
    pub(super) const UNIT_KEYS: [&str; 6] = ["worth", "frailty", "shooter", "accuracy", "defence", "size"];

    /// By alliance.
    pub(super) fn all(scenario: &CompiledScenario, ratings: &Ratings) -> Vec<Self> {
        let member = |unit| {
            let entry = scenario.entry(unit);
            let takes_part = entry.side.is_some()
                && matches!(entry.arrival, Arrival::AtStart | Arrival::InRound(_) | Arrival::Drafted);
            let def = &entry.variants.first().filter(|_| takes_part)?.def;
            Some((entry.alliance, Member::new(def, ratings.of_variant(unit, 0), scenario)))
        };
        let members: Vec<_> = scenario.unit_ids().filter_map(member).collect();
        let last = scenario.sides.iter().map(|side| side.alliance.0).max().unwrap_or(0);
        let matchup = |own| Self {
            own: Army::new(&members, |alliance| alliance == own),
            others: Army::new(&members, |alliance| alliance != own),
        };
        (0..=last).map(AllianceId).map(matchup).collect()
    }

    pub(super) fn measures(&self) -> [f32; Self::KEYS.len()] {
        let both = [self.own.against(&self.others), self.others.against(&self.own)];
        std::array::from_fn(|measure| bounded(both.as_flattened()[measure]))
    }

    pub(super) fn of_unit(
        &self,
        def: &UnitDef,
        rating: &Rating,
        scenario: &CompiledScenario,
    ) -> [f32; Self::UNIT_KEYS.len()] {
        let (own, member) = (&self.own, Member::new(def, rating, scenario));
        let (worth, turn) = (rating.worth.max(1e-3) / own.worth, rating.turn.max(1e-3) / own.turn);
        [
            libm::logf(worth) / 0.4,
            libm::logf(turn / worth) / 0.4,
            (f32::from(u8::from(member.is_shooter)) - own.shooters) / 0.4,
            (member.attack - own.attack) / 1.2,
            (points(def.fighter.defence) - own.defence) / 1.5,
            f32::from(u8::from(def.footprint.hexes().len() > 1)) / 0.5,
        ]
        .map(bounded)
    }
}

fn points(value: Tenths) -> f32 {
    value.0 as f32 / 10.0
}

fn bounded(measure: f32) -> f32 {
    measure.clamp(-EXTREME, EXTREME)
}
