//! The hexes that a unit covers, and distance and ground for units of any size.

use hexx::Hex;
use pathfinding::prelude::bfs_reach;

use super::{Board, Cell};
use crate::rules::Cover;

/// Connected hexes, as offsets from the first. Footprints do not rotate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Footprint(Vec<Hex>);

impl Footprint {
    pub(crate) const MAX_HEXES: usize = 13;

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

    /// Its size in steps, from 1 for Normal to 4 for Gigantic. A drawn shape has that of the first that would hold its hexes.
    pub(crate) fn size(&self) -> i8 {
        match self.0.len() {
            1 => 1,
            2..=6 => 2,
            7..=12 => 3,
            _ => 4,
        }
    }
}

/// A footprint laid out for one board's array.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    footprint: Footprint,
    /// Index steps from the anchor to each other hex: empty for most units.
    others: Box<[i32]>,
    /// Each hex's two coordinates, padded with the anchor's, so that a processor can measure to all at once.
    lanes: [[i16; LANES]; 2],
    /// The distance from the anchor to the farthest hex.
    extent: u32,
    sum: Hex,
}

const LANES: usize = Footprint::MAX_HEXES.next_power_of_two();

impl Shape {
    pub(crate) fn new(footprint: Footprint, board: &Board) -> Self {
        let others = footprint.0[1..].iter().map(|&offset| board.delta(offset)).collect();
        let lane = |index: usize| footprint.0.get(index).copied().unwrap_or_default();
        let lanes =
            [std::array::from_fn(|index| lane(index).x as i16), std::array::from_fn(|index| lane(index).y as i16)];
        let extent = footprint.0.iter().map(|hex| hex.ulength()).max().unwrap_or(0);
        Self { sum: footprint.0.iter().sum(), footprint, others, lanes, extent }
    }

    pub(crate) fn extent(&self) -> u32 {
        self.extent
    }

    /// The shape at `anchor`, where [`Self::is_on_map`] must hold.
    #[inline]
    pub(crate) fn at(&self, anchor: Cell) -> Body<'_> {
        Body { anchor, wide: (!self.others.is_empty()).then_some(self) }
    }

    pub(crate) fn is_on_map(&self, anchor: Cell, board: &Board) -> bool {
        self.footprint.0.iter().all(|&offset| board.cell_at(board.hex(anchor) + offset).is_some())
    }
}

/// A shape at a position on the board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body<'a> {
    pub anchor: Cell,
    /// The shape, unless the body is a single hex.
    wide: Option<&'a Shape>,
}

impl<'a> Body<'a> {
    /// A body of one hex.
    #[inline(always)]
    pub(crate) fn point(anchor: Cell) -> Self {
        Self { anchor, wide: None }
    }

    /// The same shape at another place.
    #[inline(always)]
    pub(crate) fn moved_to(self, anchor: Cell) -> Self {
        Self { anchor, ..self }
    }

    #[inline(always)]
    pub(crate) fn is_point(self) -> bool {
        self.wide.is_none()
    }

    /// The distance from its anchor to its farthest hex.
    #[inline(always)]
    pub(crate) fn extent(self) -> u32 {
        self.wide.map_or(0, Shape::extent)
    }

    #[inline(always)]
    fn others(self) -> impl Iterator<Item = Cell> + Clone + 'a {
        let deltas = self.wide.map_or(&[][..], |shape| &shape.others);
        deltas.iter().map(move |&delta| self.anchor.shifted(delta))
    }

    #[inline]
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> + Clone + 'a {
        std::iter::once(self.anchor).chain(self.others())
    }

    /// Whether `test` holds for each hex. Faster than going through [`Self::cells`] for one hex.
    #[inline(always)]
    pub(crate) fn all(self, mut test: impl FnMut(Cell) -> bool) -> bool {
        test(self.anchor) && (self.is_point() || self.others().all(test))
    }

    #[inline(always)]
    pub(crate) fn each(self, mut visit: impl FnMut(Cell)) {
        visit(self.anchor);
        self.others().for_each(visit);
    }

    /// The least that `measure` gives for any hex.
    #[inline(always)]
    pub(crate) fn least<T: Ord>(self, measure: impl Fn(Cell) -> T) -> T {
        let first = measure(self.anchor);
        if self.is_point() { first } else { self.least_of_others(first, measure) }
    }

    #[inline(never)]
    fn least_of_others<T: Ord>(self, first: T, measure: impl Fn(Cell) -> T) -> T {
        self.others().fold(first, |least, cell| least.min(measure(cell)))
    }
}

impl Board {
    /// The least distance between two bodies' hexes.
    #[inline(always)]
    pub(crate) fn gap(&self, a: Body, b: Body) -> u32 {
        match (a.wide, b.wide) {
            (None, None) => self.distance(a.anchor, b.anchor),
            (_, Some(shape)) => self.gap_to_shape(a, shape, b.anchor),
            (Some(shape), None) => self.gap_to_shape(b, shape, a.anchor),
        }
    }

    /// Whether the gap is at most `radius`, which between big bodies is often quicker to tell than the gap.
    #[inline(always)]
    pub(crate) fn is_within(&self, a: Body, b: Body, radius: u32) -> bool {
        let beyond = self.distance(a.anchor, b.anchor).saturating_sub(radius);
        beyond == 0 || (beyond <= a.extent() + b.extent() && self.gap(a, b) <= radius)
    }

    #[inline(never)]
    fn gap_to_shape(&self, body: Body, shape: &Shape, anchor: Cell) -> u32 {
        let ([xs, ys], mut least) = (&shape.lanes, [i16::MAX; LANES]);
        body.each(|cell| {
            let offset = self.hex(anchor) - self.hex(cell);
            for lane in 0..LANES {
                let (x, y) = (xs[lane] + offset.x as i16, ys[lane] + offset.y as i16);
                let z = -x - y;
                least[lane] = least[lane].min(x.max(y).max(z).max(-x.min(y).min(z)));
            }
        });
        least.into_iter().fold(i16::MAX, i16::min) as u32
    }

    /// The sum of a body's hexes and their number, which give its centre without a division.
    #[inline(always)]
    pub(super) fn centre(&self, body: Body) -> (Hex, i32) {
        let (sum, count) = body.wide.map_or((Hex::ZERO, 1), |shape| (shape.sum, shape.others.len() as i32 + 1));
        (self.hex(body.anchor) * count + sum, count)
    }

    /// A body stands as high as its highest hex.
    #[inline(always)]
    pub(crate) fn height_of(&self, body: Body) -> i8 {
        body.least(|cell| std::cmp::Reverse(self.tile(cell).height)).0
    }

    /// A body has the cover of its most open hex.
    #[inline(always)]
    pub(crate) fn cover_of(&self, body: Body) -> Option<Cover> {
        body.least(|cell| self.tile(cell).cover)
    }
}
