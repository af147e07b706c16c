//! Commands beside the battles, as their users run them.
