//! Many battles.
