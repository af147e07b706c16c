//! What stands on the terrain during a battle: units, objects, clouds and known hazards.

use super::bits::Bits;
use super::line_cache::LineCache;
use super::occlusion::Occlusion;
use super::{Board, Body, Cell};
use crate::rules::Cover;

/// The unit or object that holds a hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OccupantId(pub u16);

impl OccupantId {
    const NOBODY: Self = Self(u16::MAX);
}

/// Something that blocks sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SightBlocker {
    /// Such as smoke.
    Thin,
    /// Blocks movement too, and so stops flyers as a wall does.
    Solid,
}

/// Which hexes are held, and which block sight, in one battle.
#[derive(Clone, Debug, Default)]
pub(crate) struct Obstacles {
    /// The number of changes so far, which tells whether a cached route is still valid.
    revision: u64,
    holders: Vec<OccupantId>,
    /// The cells that have a holder.
    held: Bits,
    /// The board's occlusions, with what objects and clouds add. Empty until they add any.
    occlusions: Vec<Occlusion>,
    /// Whether something solid blocks sight in each cell. Empty until something does.
    walls: Vec<bool>,
    /// The cover that objects give. Empty until one does.
    covers: Vec<Option<Cover>>,
    /// A bit for each party that knows of a hazard in each cell. Empty until there is one.
    hazards: Vec<u16>,
    lines: LineCache,
}

impl Obstacles {
    /// Empties every hex of `board`.
    pub(crate) fn clear(&mut self, board: &Board) {
        self.held = Bits::default();
        self.holders.clear();
        self.holders.resize(board.cell_count(), OccupantId::NOBODY);
        self.clear_shelter();
    }

    /// Takes away everything that blocks sight, gives cover or is a hazard.
    pub(crate) fn clear_shelter(&mut self) {
        self.revision += 1;
        self.occlusions.clear();
        self.walls.clear();
        self.covers.clear();
        self.hazards.clear();
        self.lines.suspend();
    }

    /// Keeps the lines of sight that are traced from now on, until something that blocks sight or gives cover changes.
    pub(crate) fn keep_lines(&mut self, board: &Board) {
        self.lines
            .resume(if self.occlusions.is_empty() { board.occlusions() } else { &self.occlusions }, board.stride());
    }

    #[inline(always)]
    pub(super) fn lines(&self) -> &LineCache {
        &self.lines
    }

    #[inline]
    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    #[inline]
    pub(crate) fn holder(&self, cell: Cell) -> Option<OccupantId> {
        Some(self.holders[cell.index()]).filter(|&occupant| occupant != OccupantId::NOBODY)
    }

    /// The holders of the hexes beside one, in the order of directions. They are listed without a branch, since no
    /// processor can guess which hexes are held.
    #[inline(always)]
    pub(crate) fn around(&self, cell: Cell, board: &Board) -> impl Iterator<Item = OccupantId> + use<> {
        let holders = board.around(&self.holders, cell);
        let mut held = (0..6).fold(0_u8, |held, way| held | u8::from(holders[way] != OccupantId::NOBODY) << way);
        std::iter::from_fn(move || {
            let holder = holders.get(held.trailing_zeros() as usize).copied();
            held &= held.wrapping_sub(1);
            holder
        })
    }

    #[inline]
    pub(super) fn held(&self) -> &Bits {
        &self.held
    }

    /// Calls `visit` with each hex within a distance whose holder is from `first` to `last`, until `visit` returns false.
    #[inline(always)]
    pub(crate) fn scan(
        &self,
        board: &Board,
        (centre, radius): (Cell, u32),
        [first, last]: [OccupantId; 2],
        mut visit: impl FnMut(Cell, OccupantId) -> bool,
    ) -> bool {
        let is_sought = |occupant: &OccupantId| occupant.0.wrapping_sub(first.0) <= last.0 - first.0;
        board.rows(centre, radius).all(|row| {
            let holders = self.holders.get(row.start as usize..row.end as usize).unwrap_or_default();
            // Whole chunks are tested without a branch, which the processor does at once.
            let has_any = |chunk: &[OccupantId; 8]| chunk.iter().fold(false, |any, occupant| any | is_sought(occupant));
            let is_bare =
                holders.last_chunk().is_some_and(|last| !has_any(last) && !holders.as_chunks().0.iter().any(has_any));
            is_bare || row.zip(holders).all(|(index, occupant)| !is_sought(occupant) || visit(Cell(index), *occupant))
        })
    }

    /// A test of whether a hex has no holder.
    #[inline(always)]
    pub(super) fn emptiness(&self) -> impl Fn(Cell) -> bool + Copy {
        let holders = self.holders.as_slice();
        move |cell| holders[cell.index()] == OccupantId::NOBODY
    }

    /// Whether nothing but `own` holds any hex of `body`.
    #[inline(always)]
    pub(crate) fn has_room(&self, body: Body, own: OccupantId) -> bool {
        body.all(|cell| {
            let holder = self.holders[cell.index()];
            (holder == OccupantId::NOBODY) | (holder == own)
        })
    }

    #[inline(always)]
    pub(crate) fn hold(&mut self, body: Body, occupant: OccupantId) {
        self.revision += 1;
        body.each(|cell| {
            self.holders[cell.index()] = occupant;
            self.held.set(cell, occupant != OccupantId::NOBODY);
        });
    }

    #[inline(always)]
    pub(crate) fn release(&mut self, body: Body) {
        self.hold(body, OccupantId::NOBODY);
    }

    pub(crate) fn block_sight(&mut self, cell: Cell, blocker: SightBlocker, board: &Board) {
        self.occlude(cell, Occlusion::OPAQUE, board);
        if blocker == SightBlocker::Solid {
            self.walls.resize(self.holders.len(), false);
            self.walls[cell.index()] = true;
        }
    }

    pub(crate) fn give_cover(&mut self, cell: Cell, cover: Cover, board: &Board) {
        self.occlude(cell, Occlusion::new(false, Some(cover)), board);
        self.covers.resize(self.holders.len(), None);
        self.covers[cell.index()] = self.covers[cell.index()].max(Some(cover));
    }

    fn occlude(&mut self, cell: Cell, occlusion: Occlusion, board: &Board) {
        self.lines.suspend();
        if self.occlusions.is_empty() {
            self.occlusions.extend_from_slice(board.occlusions());
        }
        self.occlusions[cell.index()] = self.occlusions[cell.index()].max(occlusion);
    }

    pub(crate) fn mark_hazard(&mut self, cell: Cell, known_to: u16) {
        self.hazards.resize(self.holders.len(), 0);
        self.hazards[cell.index()] |= known_to;
    }

    #[inline]
    pub(crate) fn has_hazards(&self) -> bool {
        !self.hazards.is_empty()
    }

    /// Whether one of the parties in `known_to` knows of a hazard in `body`. There must be some hazard.
    #[inline]
    pub(crate) fn is_hazard(&self, body: Body, known_to: u16) -> bool {
        !body.all(|cell| self.hazards[cell.index()] & known_to == 0)
    }

    #[inline]
    pub(crate) fn cover(&self, cell: Cell) -> Option<Cover> {
        self.covers.get(cell.index()).copied().flatten()
    }

    #[inline]
    pub(super) fn occlusions<'a>(&'a self, board: &'a Board) -> &'a [Occlusion] {
        if self.occlusions.is_empty() { board.occlusions() } else { &self.occlusions }
    }

    #[inline]
    pub(super) fn is_walled(&self, body: Body) -> bool {
        !self.walls.is_empty() && !body.all(|cell| !self.walls[cell.index()])
    }
}
