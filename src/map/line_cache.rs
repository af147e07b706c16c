//! The lines of sight that have been traced. Units stand still and battles repeat, so most are asked for again.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::Cell;
use super::occlusion::Occlusion;

const CELL_BITS: u32 = 11;
const LAYOUT_BITS: u32 = 6;
const OCCLUSION_BITS: u32 = 4;
const SLOT_BITS: u32 = 14;

/// It only saves work: every answer is the same without it. A large map has none.
#[derive(Debug, Default)]
pub(super) struct LineCache {
    /// The occlusions of every cell, one layout after another. A door or a cloud makes another layout.
    layouts: Vec<Occlusion>,
    /// The number of cells and the length of a row, which all those layouts have.
    shape: (usize, u32),
    /// The index of the present layout, if it is known.
    layout: Option<u32>,
    /// Each holds a layout, two cells and the occlusion between them. Atomic, so that a shared reference can fill it.
    slots: OnceLock<Box<[AtomicU32]>>,
}

impl Clone for LineCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl LineCache {
    /// Answers nothing more until it is given the new layout.
    #[inline]
    pub(super) fn suspend(&mut self) {
        self.layout = None;
    }

    /// Answers for these occlusions, in rows of `stride`.
    pub(super) fn resume(&mut self, occlusions: &[Occlusion], stride: u32) {
        let (cells, most) = (occlusions.len(), occlusions.len() << LAYOUT_BITS);
        if cells > 1 << CELL_BITS {
            return;
        }
        let is_same_map = self.shape == (cells, stride);
        // With no early end, so that many cells are compared at once.
        let is_same = |layout: &[Occlusion]| layout.iter().zip(occlusions).fold(true, |same, (a, b)| same & (a == b));
        let known = self.layouts.chunks_exact(cells).position(|layout| is_same_map && is_same(layout));
        if known.is_none() {
            if !is_same_map || self.layouts.len() == most {
                self.shape = (cells, stride);
                self.layouts.clear();
                self.layouts.reserve(most);
                self.slots.get_mut().into_iter().flatten().for_each(|slot| *slot.get_mut() = 0);
            }
            self.layouts.extend_from_slice(occlusions);
        }
        self.layout = Some(known.unwrap_or(self.layouts.len() / cells - 1) as u32);
    }

    /// What `trace` gives for a line.
    #[inline(always)]
    pub(super) fn line(&self, from: Cell, to: Cell, trace: impl FnOnce() -> Occlusion) -> Occlusion {
        let Some(layout) = self.layout else { return trace() };
        // Cell 0 is off the map, so an empty slot matches no line.
        let key = (layout << CELL_BITS | from.0) << CELL_BITS | to.0;
        let slots = self.slots.get_or_init(|| (0..1 << SLOT_BITS).map(|_| AtomicU32::new(0)).collect());
        let slot = &slots[(key.wrapping_mul(0x9e37_79b9) >> (u32::BITS - SLOT_BITS)) as usize];
        let known = slot.load(Relaxed);
        if known >> OCCLUSION_BITS == key {
            return Occlusion((known % (1 << OCCLUSION_BITS)) as u8);
        }
        let occlusion = trace();
        slot.store(key << OCCLUSION_BITS | u32::from(occlusion.0), Relaxed);
        occlusion
    }
}
