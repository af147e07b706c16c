//! Each rule, played on a board with scripted dice. Expected values are worked out from the manual.

mod areas;
mod attack;
mod bodies;
mod effects;
mod field;
mod fight;
mod forged;
mod formations;
mod joining;
mod manoeuvres;
mod missions;
mod objects;
mod powers;
mod ranged;
mod situations;
mod turn;
