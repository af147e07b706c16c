//! The Tactician's weights, in the order of [`Weight`]. `cargo bench --bench fit` writes this file.

use crate::scenario::Weight;

pub(super) const WEIGHTS: [f32; Weight::KEYS.len()] = [
    0.692, // risk
    0.215, // substitution
    0.423, // diversion
    0.343, // joining
    0.566, // walk
    0.488, // wounded
    0.585, // opening
    0.448, // together
    0.315, // outnumbered
    0.767, // first_strike
    0.304, // isolation
    0.540, // cohesion
    0.374, // shots
    2.101, // shooter
    0.389, // odds
    0.862, // turtle
    0.448, // stance
    0.936, // dodge
    0.539, // counter
    0.524, // deterrence
    0.098, // boldness
    0.279, // focus
    0.432, // order
    0.456, // finish
    0.189, // menace
    0.937, // bystander
    0.084, // calm
    0.131, // urgency
    1.421, // closing
    1.680, // hold
    2.276, // rush
    9.876, // patience
    0.162, // retreat
    0.205, // dash
    0.184, // screen
    0.054, // energy
    0.887, // scarcity
    0.683, // endurance
    1.283, // stake
    0.364, // guard
    1.127, // alone
    0.619, // evasion
    0.025, // rethink
    0.939, // strong
    2.102, // manoeuvre
    0.045, // declaration
    1.886, // loyalty
    0.570, // status
    0.578, // summons
    0.484, // aura
    0.889, // overwatch
    0.940, // zone
    0.105, // crowd
    0.319, // contest
    1.396, // occupier
    0.094, // quarry
    5.046, // prize
    0.505, // bodyguard
    0.172, // deadline
    1.469, // hurry
    3.565, // stall
];
