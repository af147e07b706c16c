//! Exact duels, gauntlets, prices and timings.
