//! Weapons from parts. It knows nothing of battles: it turns parts into the modes that a scenario reads.

mod catalogue;
mod constants;
mod convert;
pub(crate) mod hungarian;
mod modes;
mod weapon;

pub(crate) use catalogue::{Catalogue, expand};
pub(crate) use constants::Column;
pub(crate) use weapon::{Forged, Mode};
