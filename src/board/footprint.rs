//! The hexes that a unit covers, and distance and ground for units of any size.

use hexx::Hex;
use pathfinding::prelude::bfs_reach;

use super::{Board, Cell};
use crate::rules::Cover;

/// Connected hexes, as offsets from the first. Footprints do not rotate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Footprint(Vec<Hex>);

impl Footprint {
    pub(crate) const MOST_HEXES: usize = 13;

    pub(crate) fn single() -> Self {
        Self(vec![Hex::ZERO])
    }

    /// One hex and the two below it.
    pub(crate) fn large() -> Self {
        Self(vec![Hex::ZERO, Hex::new(-1, 1), Hex::new(0, 1)])
    }

    /// A hex and its ring.
    pub(crate) fn huge() -> Self {
        Self([Hex::ZERO].into_iter().chain(Hex::NEIGHBORS_COORDS).collect())
    }

    /// A star: a hex, its ring, and the six hexes that each touch two of the ring.
    pub(crate) fn gigantic() -> Self {
        Self(Self::huge().0.into_iter().chain(Hex::DIAGONAL_COORDS).collect())
    }

    /// These distinct hexes, anchored at the first; none unless they are connected.
    pub(crate) fn drawn(hexes: &[Hex]) -> Option<Self> {
        let first = *hexes.first()?;
        let touching = |hex: &Hex| hex.all_neighbors().into_iter().filter(|next| hexes.contains(next));
        let connected = bfs_reach(first, touching).count() == hexes.len();
        connected.then(|| Self(hexes.iter().map(|&hex| hex - first).collect()))
    }

    pub(crate) fn hexes(&self) -> &[Hex] {
        &self.0
    }
}

/// A footprint laid out for one board's array.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    footprint: Footprint,
    /// Index steps from the anchor to each other hex: empty for most units.
    others: Box<[i32]>,
}

impl Shape {
    pub(crate) fn new(footprint: Footprint, board: &Board) -> Self {
        let others = footprint.0[1..].iter().map(|&offset| board.delta(offset)).collect();
        Self { footprint, others }
    }

    pub(crate) fn footprint(&self) -> &Footprint {
        &self.footprint
    }

    /// The shape at `anchor`, where [`Self::is_on_map`] must hold.
    #[inline]
    pub(crate) fn at(&self, anchor: Cell) -> Body<'_> {
        Body { anchor, others: &self.others }
    }

    pub(crate) fn is_on_map(&self, anchor: Cell, board: &Board) -> bool {
        self.footprint.0.iter().all(|&offset| board.cell_at(board.hex(anchor) + offset).is_some())
    }
}

/// A shape at a place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body<'a> {
    pub anchor: Cell,
    others: &'a [i32],
}

impl<'a> Body<'a> {
    /// A body of one hex.
    #[inline]
    pub(crate) fn point(anchor: Cell) -> Self {
        Self { anchor, others: &[] }
    }

    #[inline]
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> + Clone + 'a {
        std::iter::once(self.anchor).chain(self.others.iter().map(move |&delta| self.anchor.shifted(delta)))
    }

    /// Whether `test` holds for each hex. Faster than going through [`Self::cells`] for one hex.
    #[inline]
    pub(crate) fn all(self, mut test: impl FnMut(Cell) -> bool) -> bool {
        test(self.anchor) && self.others.iter().all(|&delta| test(self.anchor.shifted(delta)))
    }

    #[inline]
    pub(crate) fn each(self, mut visit: impl FnMut(Cell)) {
        visit(self.anchor);
        self.others.iter().for_each(|&delta| visit(self.anchor.shifted(delta)));
    }

    /// The least that `measure` gives for any hex.
    #[inline(always)]
    pub(crate) fn least<T: Ord>(self, measure: impl Fn(Cell) -> T) -> T {
        let first = measure(self.anchor);
        if self.is_point() { first } else { self.least_of_others(first, measure) }
    }

    #[inline(never)]
    fn least_of_others<T: Ord>(self, first: T, measure: impl Fn(Cell) -> T) -> T {
        self.others.iter().fold(first, |least, &delta| least.min(measure(self.anchor.shifted(delta))))
    }

    #[inline]
    fn is_point(self) -> bool {
        self.others.is_empty()
    }
}

impl Board {
    /// The least distance between two bodies' hexes.
    #[inline]
    pub(crate) fn gap(&self, a: Body, b: Body) -> u32 {
        if a.is_point() && b.is_point() { self.distance(a.anchor, b.anchor) } else { self.wide_gap(a, b) }
    }

    #[inline(never)]
    fn wide_gap(&self, a: Body, b: Body) -> u32 {
        a.least(|from| b.least(|to| self.distance(from, to)))
    }

    /// A body stands as high as its highest hex.
    #[inline]
    pub(crate) fn height_of(&self, body: Body) -> i8 {
        body.least(|cell| std::cmp::Reverse(self.tile(cell).height)).0
    }

    /// A body has the cover of its most open hex.
    #[inline]
    pub(crate) fn cover_of(&self, body: Body) -> Option<Cover> {
        body.least(|cell| self.tile(cell).cover)
    }
}
