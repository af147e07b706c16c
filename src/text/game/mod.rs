//! Battles as text.
