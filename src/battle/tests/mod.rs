//! Each rule, played on a board with scripted dice. Expected values are worked out from the manual.

mod areas;
mod attack;
mod auras;
mod bodies;
mod effects;
mod field;
mod fight;
mod forced;
mod forged;
mod formations;
mod joining;
mod limits;
mod manoeuvres;
mod missions;
mod moves;
mod objects;
mod powers;
mod ranged;
mod shapes;
mod situations;
mod triggers;
mod turn;
