//! What every check returns.

use crate::battle::refusal::Refusal;

pub(super) type Checked<T = ()> = Result<T, Refusal>;

#[inline]
pub(super) fn require(holds: bool, refusal: Refusal) -> Checked {
    if holds { Ok(()) } else { Err(refusal) }
}
