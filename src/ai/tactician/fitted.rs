//! The Tactician's weights, in the order of [`Weight`]. `cargo bench --bench fit` writes this file.

use crate::scenario::Weight;

pub(super) const WEIGHTS: [f32; Weight::KEYS.len()] = [
    0.678, // risk
    0.234, // substitution
    0.470, // diversion
    0.434, // joining
    0.560, // walk
    0.498, // wounded
    0.780, // opening
    0.540, // together
    0.3,   // outnumbered
    0.775, // first_strike
    0.230, // isolation
    0.607, // cohesion
    0.320, // shots
    1.843, // shooter
    0.475, // odds
    0.880, // turtle
    0.651, // stance
    0.955, // dodge
    0.634, // counter
    0.540, // deterrence
    0.201, // boldness
    0.336, // focus
    0.304, // order
    0.530, // finish
    0.208, // menace
    0.815, // bystander
    0.090, // calm
    0.145, // urgency
    1.512, // closing
    1.647, // hold
    2.421, // rush
    7.776, // patience
    0.136, // retreat
    0.177, // dash
    0.172, // screen
    0.045, // energy
    0.861, // scarcity
    0.690, // endurance
    1.188, // stake
    0.368, // guard
    1.138, // alone
    0.783, // evasion
    0.028, // rethink
    0.912, // strong
    1.860, // manoeuvre
    0.047, // declaration
    1.905, // loyalty
    0.471, // status
    0.596, // summons
    0.515, // aura
    0.863, // overwatch
    0.959, // zone
    0.099, // crowd
    0.332, // contest
    1.163, // occupier
    0.090, // quarry
    4.426, // prize
    0.490, // bodyguard
    0.158, // deadline
    1.813, // hurry
    2.701, // stall
];
