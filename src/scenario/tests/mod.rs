//! The format: which layer wins, and what is refused.

mod layers;
mod memory;
mod paths;
mod refusals;
