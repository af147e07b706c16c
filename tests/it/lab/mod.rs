//! Commands that simulate many battles, as their users run them.
