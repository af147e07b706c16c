//! Records and saves.
