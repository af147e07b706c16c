//! Four numbers that the processor works on at once. Weighing four foes then costs about what one does, and has no
//! branch to guess wrong.

pub(super) type Lanes = wide::f32x4;

pub(super) const LANES: usize = 4;

pub(super) trait Lane {
    fn get(&self, lane: usize) -> f32;

    fn set(&mut self, lane: usize, value: f32);

    /// Sets a lane of a mask, as a comparison would.
    fn set_mask(&mut self, lane: usize, is_set: bool) {
        self.set(lane, f32::from_bits(u32::from(is_set).wrapping_neg()));
    }

    /// The sum, in an order that is the same on every processor.
    fn total(self) -> f32;
}

impl Lane for Lanes {
    #[inline(always)]
    fn get(&self, lane: usize) -> f32 {
        self.as_array()[lane % LANES]
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, value: f32) {
        self.as_mut_array()[lane % LANES] = value;
    }

    #[inline(always)]
    fn total(self) -> f32 {
        let [a, b, c, d] = self.to_array();
        (a + c) + (b + d)
    }
}

/// What `value` gives for each of the first four items, and `absent` in any lane that has none.
#[inline(always)]
pub(super) fn by_lane<T, V: Copy>(items: &[T], absent: V, mut value: impl FnMut(&T) -> V) -> [V; LANES] {
    let mut values = [absent; LANES];
    values.iter_mut().zip(items).for_each(|(own, item)| *own = value(item));
    values
}

/// The lanes that a mask has set.
#[inline(always)]
pub(super) fn each_set(mask: Lanes) -> impl Iterator<Item = usize> {
    let mut bits = mask.to_bitmask();
    std::iter::from_fn(move || {
        let lane = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

#[inline(always)]
pub(super) fn of_wholes(wholes: [i32; LANES]) -> Lanes {
    Lanes::from_i32x4(wholes.into())
}
