//! Weapons from parts. It knows nothing of battles: it turns parts into the modes that a scenario reads.

mod catalogue;
mod constants;
mod convert;
pub(crate) mod hungarian;
mod modes;
mod parts;
mod sum;
mod weapon;

#[cfg(feature = "cli")]
pub(crate) use catalogue::Catalogue;
pub(crate) use catalogue::expand;
pub(crate) use constants::Column;
pub(crate) use sum::Mode;
pub(crate) use weapon::Forged;
