//! One party through battles, scenes and days, many times over. See [`Gauntlet`].

mod builder;
mod carry;
mod compare;
mod course;
mod file;
mod result;
mod run;

pub use self::builder::Gauntlet;
pub use self::compare::CompareGauntlets;
#[cfg(feature = "cli")]
pub(crate) use self::file::is_gauntlet;
pub use self::result::{BattleResult, GauntletComparison, GauntletResult, MemberResult};
pub(super) use self::run::GauntletJob;
