//! Where one kind of body can stand on a board, and what each step costs it.

use super::bits::Bits;
use super::{Board, Cell, Footprint, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Movement {
    Walk,
    Fly,
    Teleport,
}

/// All that a unit's paths depend on. Units with equal profiles share a [`MovementGrid`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MovementProfile {
    footprint: Footprint,
    movement: Movement,
    /// The costliest single step, or the longest jump, that the unit can ever pay for.
    stride: u32,
    /// How far a teleporter sees; 0 for the rest.
    sight: u32,
}

impl MovementProfile {
    pub(crate) fn new(footprint: Footprint, movement: Movement, speed: u32, sight: u32, board: &Board) -> Self {
        let (stride, sight) = match movement {
            Movement::Walk => (speed.min(board.highest_cost().into()), 0),
            Movement::Fly => (speed.min(1), 0),
            Movement::Teleport => (speed, sight),
        };
        Self { footprint, movement, stride, sight }
    }
}

/// A movement profile worked out for every cell of a board.
#[derive(Debug)]
pub(crate) struct MovementGrid {
    profile: MovementProfile,
    shape: Shape,
    fits: Vec<bool>,
    /// The cost of a step from each cell in each direction; 0 where there is none.
    exits: Vec<[u8; 6]>,
    /// The cells that a step enters for 1, for 2 and so on. Only for a walker of one hex on a small map.
    entries: Vec<Bits>,
}

impl MovementGrid {
    pub(crate) fn new(profile: MovementProfile, board: &Board) -> Self {
        let shape = Shape::new(profile.footprint.clone(), board);
        let entry = |cell: Cell| match profile.movement {
            Movement::Fly => board.tile(cell).flyable.then_some(1),
            Movement::Walk | Movement::Teleport => board.tile(cell).walk_cost,
        };
        let mut fits = vec![false; board.cell_count()];
        for cell in board.cells() {
            let is_on_map = shape.extent() == 0 || shape.is_on_map(cell, board);
            fits[cell.index()] = is_on_map && shape.at(cell).all(|hex| entry(hex).is_some());
        }
        // By direction: the hexes that a step newly enters, as index steps from the anchor before it.
        let entered: [Vec<i32>; 6] = std::array::from_fn(|direction| {
            let held = || profile.footprint.hexes().iter().map(|&hex| board.delta(hex));
            let moved = held().map(|delta| delta + board.stride_of(direction));
            moved.filter(|&delta| held().all(|own| own != delta)).collect()
        });
        let step = |from: Cell, direction: usize| {
            let costs = entered[direction].iter().filter_map(|&delta| entry(from.shifted(delta)));
            costs.max().filter(|&cost| u32::from(cost) <= profile.stride)
        };
        let mut exits = vec![[0; 6]; board.cell_count()];
        for from in board.cells().filter(|cell| fits[cell.index()]) {
            exits[from.index()] = std::array::from_fn(|direction| {
                let to = board.neighbour(from, direction);
                if fits[to.index()] { step(from, direction).unwrap_or(0) } else { 0 }
            });
        }
        let mut entries = Vec::new();
        let is_small = board.cell_count() <= Bits::CELLS && board.stride() < u64::BITS;
        if is_small && profile.movement == Movement::Walk && shape.extent() == 0 {
            let costs = board.cells().filter_map(|cell| Some((cell, usize::from(entry(cell)?))));
            for (cell, cost) in costs.filter(|&(_, cost)| cost <= profile.stride as usize) {
                entries.resize(entries.len().max(cost), Bits::default());
                entries[cost - 1].set(cell, true);
            }
        }
        Self { profile, shape, fits, exits, entries }
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.fits) + size_of_val(&*self.exits)
    }

    pub(crate) fn profile(&self) -> &MovementProfile {
        &self.profile
    }

    #[inline]
    pub(crate) fn shape(&self) -> &Shape {
        &self.shape
    }

    #[inline]
    pub(crate) fn movement(&self) -> Movement {
        self.profile.movement
    }

    /// Whether the whole footprint is on the map there, on terrain that the unit may enter.
    #[inline]
    pub(crate) fn fits(&self, anchor: Cell) -> bool {
        self.fits[anchor.index()]
    }

    /// The steps out of `from`, each with its cost.
    pub(crate) fn steps<'a>(&'a self, from: Cell, board: &'a Board) -> impl Iterator<Item = (Cell, u32)> + use<'a> {
        let exits = self.exits(from).into_iter().enumerate().filter(|(_, cost)| *cost > 0);
        exits.map(move |(direction, cost)| (board.neighbour(from, direction), cost.into()))
    }

    #[inline]
    pub(super) fn exits(&self, from: Cell) -> [u8; 6] {
        self.exits[from.index()]
    }

    #[inline]
    pub(super) fn entries(&self) -> &[Bits] {
        &self.entries
    }

    pub(super) fn longest_jump(&self) -> u32 {
        self.profile.stride
    }

    pub(super) fn sight(&self) -> u32 {
        self.profile.sight
    }
}
