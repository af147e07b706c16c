//! The attack service.
