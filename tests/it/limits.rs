//! Large legal files load, and those past a limit are refused at once.
