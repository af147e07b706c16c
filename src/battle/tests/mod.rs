//! The rules, played on a board with loaded dice.
