//! Playing and replaying on a terminal.
