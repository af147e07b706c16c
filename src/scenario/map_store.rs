//! Whatever grows with the map, made once for all the set-ups and entries of a scenario, and counted against one limit.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::rings::Rings;
use crate::document::{Report, Span};
use crate::map::{Board, Cell, CellSet, DistanceTables, MovementGrid, MovementProfile, Terrain};

/// A map as it is written.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum MapLayout {
    Rect(u16, u16),
    Rows(Vec<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum RingsKey {
    Around { centre: Cell, wanted: usize },
    Zone { address: usize },
}

/// It keeps alive everything whose address it uses as a key.
#[derive(Debug, Default)]
pub(super) struct MapStore {
    written: Vec<(MapLayout, Board)>,
    boards: Vec<Board>,
    zones: HashSet<CellSet>,
    /// By the address of their board.
    grids: HashMap<usize, Vec<Arc<MovementGrid>>>,
    /// By the address of their grid, and their reach.
    tables: HashMap<(usize, u32), Vec<Arc<DistanceTables>>>,
    /// By the address of their grid too.
    rings: HashMap<(usize, RingsKey), Arc<Rings>>,
    pub bytes: usize,
}

impl MapStore {
    pub(super) const MAX_MEGABYTES: usize = 256;

    /// The board of a map, which `make` is asked for if it is a new one.
    pub(super) fn board(
        &mut self,
        layout: MapLayout,
        terrains: Vec<Terrain>,
        make: impl FnOnce(Vec<Terrain>) -> Option<Board>,
    ) -> Option<Board> {
        let known = self.written.iter().find(|(known, board)| *known == layout && board.terrains() == terrains);
        if let Some((_, board)) = known {
            return Some(board.clone());
        }
        let board = self.finished_board(&make(terrains)?);
        self.written.push((layout, board.clone()));
        Some(board)
    }

    /// The shared twin of a board on which nothing more will be built.
    pub(super) fn finished_board(&mut self, board: &Board) -> Board {
        self.boards.iter().find(|known| known.is_twin_of(board)).cloned().unwrap_or_else(|| {
            self.bytes += board.own_bytes();
            self.boards.push_mut(board.clone()).clone()
        })
    }

    pub(super) fn zone(&mut self, cells: CellSet) -> CellSet {
        self.zones.get(&cells).cloned().unwrap_or_else(|| {
            self.bytes += cells.bytes();
            self.zones.insert(cells.clone());
            cells
        })
    }

    /// `board` is from [`Self::finished_board`].
    pub(super) fn grid(&mut self, profile: MovementProfile, board: &Board) -> Arc<MovementGrid> {
        let grids = self.grids.entry(board.address()).or_default();
        grids.iter().find(|grid| *grid.profile() == profile).cloned().unwrap_or_else(|| {
            let grid = grids.push_mut(Arc::new(MovementGrid::new(profile, board)));
            self.bytes += grid.bytes();
            Arc::clone(grid)
        })
    }

    pub(super) fn tables(&mut self, grid: &Arc<MovementGrid>, tables: DistanceTables) -> Arc<DistanceTables> {
        let known = self.tables.entry((Arc::as_ptr(grid).addr(), tables.reach())).or_default();
        let twin = known.iter().find(|known| known.is_twin_of(&tables)).cloned();
        twin.unwrap_or_else(|| Arc::clone(known.push_mut(Arc::new(tables))))
    }

    /// See [`Rings::around`].
    pub(super) fn rings_around(
        &mut self,
        centre: Cell,
        wanted: usize,
        grid: &Arc<MovementGrid>,
        board: &Board,
    ) -> Arc<Rings> {
        self.rings(grid, RingsKey::Around { centre, wanted }, || Rings::around(centre, wanted, grid, board))
    }

    /// `zone` is from [`Self::zone`].
    pub(super) fn rings_in(&mut self, zone: &CellSet, grid: &Arc<MovementGrid>) -> Arc<Rings> {
        self.rings(grid, RingsKey::Zone { address: zone.address() }, || Rings::inside(zone, grid))
    }

    fn rings(&mut self, grid: &Arc<MovementGrid>, key: RingsKey, make: impl FnOnce() -> Rings) -> Arc<Rings> {
        Arc::clone(self.rings.entry((Arc::as_ptr(grid).addr(), key)).or_insert_with(|| {
            let rings = make();
            self.bytes += rings.bytes();
            Arc::new(rings)
        }))
    }

    pub(super) fn is_full(&self) -> bool {
        self.bytes > Self::MAX_MEGABYTES << 20
    }

    /// Refuses the scenario at `span`, if what was stored for that has gone past the limit.
    pub(super) fn check_size(&self, span: &Span, report: &Report) -> Option<()> {
        if !self.is_full() {
            return Some(());
        }
        let hint = format!(
            "the limit is {} MB for all set-ups: use a smaller map, or fewer different maps, sceneries, ways of moving and starting zones",
            Self::MAX_MEGABYTES
        );
        report.add(span.fault("with this, the scenario's maps take too much memory").hint(hint));
        None
    }
}
