//! Forged weapons as text.
