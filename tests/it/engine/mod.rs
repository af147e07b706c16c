//! The rules, played in battles.
