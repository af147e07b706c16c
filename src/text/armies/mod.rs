//! Odds, prices, gauntlets and speed as text.
