//! The format: which layer wins, and what is refused.

mod layers;
mod paths;
mod refusals;
