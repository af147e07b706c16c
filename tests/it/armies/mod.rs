//! Odds, prices, gauntlets and speed, as their users run them.
