//! Commands on one battle or one attack, as their users run them.
