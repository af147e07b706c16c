//! What a side has learned by practice: factors on its Tacticians' weights.

use serde::{Deserialize, Serialize};

use crate::document::Item;
use crate::effect::{Id, SpeciesId, SymbolTable};

macro_rules! weights {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $weight:ident $key:literal,)+ }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $name { $($(#[$doc])* $weight),+ }

        impl $name {
            /// Their names in files, in order.
            pub(crate) const KEYS: &[&str] = &[$($key),+];
        }
    };
}

weights! {
    /// A weight that holds for a whole side.
    Weight {
        /// The damage that a place adds to what the side would take anyway.
        Risk "risk",
        /// How far an attack that a unit draws counts as one that an ally is spared.
        Substitution "substitution",
        /// The same, for a shot.
        Diversion "diversion",
        /// The same, in choosing where to stand.
        Joining "joining",
        /// The appeal to a foe of a target that it must walk to.
        Walk "walk",
        /// How much of their lost health the wounded still count.
        Wounded "wounded",
        /// The damage from foes who had nobody to fight, if the unit strikes first.
        Opening "opening",
        /// How far allies who can join in share that cost.
        Together "together",
        /// How much more it is for each foe beyond the first that the unit would face alone.
        Outnumbered "outnumbered",
        /// The same, if it does not.
        FirstStrike "first_strike",
        /// The same again, for each turn by which its allies would be late.
        Isolation "isolation",
        /// Each turn by which it is ahead of its allies, with no foe in reach.
        Cohesion "cohesion",
        /// Shots, to one who must close with the shooter.
        Shots "shots",
        /// The risks of one who strikes from afar.
        Shooter "shooter",
        /// How much more careful the side that deals more is.
        Odds "odds",
        /// How much more careful a fighter is whose shooters are winning.
        Turtle "turtle",
        /// The damage that a stance or a parry saves.
        Stance "stance",
        /// The same, of shots.
        Dodge "dodge",
        /// The damage that counters deal.
        Counter "counter",
        /// How far a counter puts a foe off.
        Deterrence "deterrence",
        /// The chance that a foe attacks all the same.
        Boldness "boldness",
        /// Damage to a foe that allies can reach too.
        Focus "focus",
        /// Damage to a foe that could be put out before its next turn.
        Order "order",
        /// Damage to a foe that is nearly out.
        Finish "finish",
        /// Damage to a foe that threatens a precious ally.
        Menace "menace",
        /// Damage to a foe that threatens nobody.
        Bystander "bystander",
        /// Each step between a unit and the enemy, before the fight is joined.
        Calm "calm",
        /// Each such step, once it is.
        Urgency "urgency",
        /// Each such step, for a shooter.
        Closing "closing",
        /// How much a lead in shooting holds the side back.
        Hold "hold",
        /// How much the enemy's lead in shooting drives it on.
        Rush "rush",
        /// The quiet rounds over which caution fades.
        Patience "patience",
        /// Each step back.
        Retreat "retreat",
        /// Each step of a long move, whose end is harder to judge.
        Dash "dash",
        /// How far a unit goes before the fight is joined, as a multiple of its allies' speed.
        Pace "pace",
        /// How much of a foe's speed beyond a short move it is expected to use.
        Pursuit "pursuit",
        /// How little a side's shots count toward its lead, for each hex by which the enemy outranges them.
        Outranged "outranged",
        /// Standing between a foe and a frailer ally.
        Screen "screen",
        /// Energy, while there is plenty.
        Energy "energy",
        /// Energy, as it runs out.
        Scarcity "scarcity",
        /// How much of the rest of the fight energy is kept for.
        Endurance "endurance",
        /// The foes at hand against the enemy as a whole, in what a turn is worth.
        Stake "stake",
        /// Defence against Attack and Might, in a tactic.
        Guard "guard",
        /// The same, for one who does most of the side's fighting.
        Alone "alone",
        /// The same, for a shooter.
        Evasion "evasion",
        /// What a change of tactic must gain.
        Rethink "rethink",
        /// A strong attack's damage.
        Strong "strong",
        /// What a manoeuvre gains.
        Manoeuvre "manoeuvre",
        /// What a parry or the like must gain.
        Declaration "declaration",
        /// Damage by the side's own hand, and healing.
        Loyalty "loyalty",
        /// What a status does to its bearer's turns.
        Status "status",
        /// A summoned unit.
        Summons "summons",
        /// Being in an aura.
        Aura "aura",
        /// The chance that a shot from overwatch comes about.
        Overwatch "overwatch",
        /// Each step between a unit and a zone that an objective names.
        Zone "zone",
        /// The same, once an ally is in the zone.
        Crowd "crowd",
        /// The same, while a foe is in a zone that the side needs to itself.
        Contest "contest",
        /// A foe in a zone that the side must clear.
        Occupier "occupier",
        /// Each step between it and the enemy that an objective names.
        Quarry "quarry",
        /// A unit on which the battle hangs.
        Prize "prize",
        /// The risks of those who guard it.
        Bodyguard "bodyguard",
        /// Risks, when time is on the enemy's side.
        Deadline "deadline",
        /// Each step between a unit and the enemy, then.
        Hurry "hurry",
        /// Risks, when time is on its own side.
        Stall "stall",
    }
}

weights! {
    /// A weight that goes with a species.
    SpeciesWeight {
        /// The risks of the side's own units of it.
        Care "care",
        /// Damage to the enemy's units of it.
        Priority "priority",
        /// Each step between its own and the fight.
        Eagerness "eagerness",
        /// Defence in their tactics.
        Guard "guard",
        /// Their energy.
        Thrift "thrift",
    }
}

/// Factors on a Tactician's weights. Each is 1 until it is learned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Learned {
    /// By [`Weight`], and then for each species by [`SpeciesWeight`].
    pub factors: Vec<f32>,
}

impl Learned {
    /// No factor is larger than this, or smaller than its inverse.
    pub(crate) const MOST: f32 = 100.0;

    /// Nothing learned, in a scenario with so many species.
    pub(crate) fn new(species: usize) -> Self {
        Self { factors: vec![1.0; Self::first_of(SpeciesId::new(species))] }
    }

    /// The index of a species' first factor.
    #[inline(always)]
    pub(crate) fn first_of(species: SpeciesId) -> usize {
        Weight::KEYS.len() + species.index() * SpeciesWeight::KEYS.len()
    }

    #[inline(always)]
    pub(crate) fn of_species(&self, species: SpeciesId, weight: SpeciesWeight) -> f32 {
        self.factors.get(Self::first_of(species) + weight as usize).copied().unwrap_or(1.0)
    }

    /// Reads `(risk: 1.2, species: {"wolf": (care: 0.5)})`.
    pub(in crate::scenario) fn read(item: Item, names: &SymbolTable) -> Self {
        let mut learned = Self::new(names.names::<SpeciesId>().len());
        let read = |item: Item| item.number(f64::from(Self::MOST).recip()..=f64::from(Self::MOST));
        let mut fields = item.fields("set of learned factors");
        for (key, factor) in Weight::KEYS.iter().zip(&mut learned.factors) {
            *factor = fields.read(key, read).unwrap_or(1.0) as f32;
        }
        for (name, item) in fields.named("species") {
            let unknown = || item.refuse(format!("unknown species `{name}`"), "take it out, or practise again");
            let Some(species) = names.find(name).or_else(unknown) else { continue };
            let mut fields = item.fields("set of learned factors");
            for (key, factor) in SpeciesWeight::KEYS.iter().zip(&mut learned.factors[Self::first_of(species)..]) {
                *factor = fields.read(key, read).unwrap_or(1.0) as f32;
            }
        }
        learned
    }
}
