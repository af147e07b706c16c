//! An aura that a unit could step into, or lend to another.

use arrayvec::ArrayVec;

use crate::map::Body;

/// Those of one other unit follow one another. Any beyond so many go unheeded.
pub(super) type NearAuras<'a> = ArrayVec<NearAura<'a>, 48>;

#[derive(Clone, Copy, Debug)]
pub(super) struct NearAura<'a> {
    /// The other unit: its bearer, or else whom this unit would lend it to.
    pub other: Body<'a>,
    pub is_lent: bool,
    pub radius: u32,
    pub value: f32,
    /// What it is worth besides, if the two are side by side.
    pub guard: f32,
}
