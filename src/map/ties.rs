//! Breaking ties between equally good hexes and directions.

/// Chooses among equally good ways.
pub(crate) trait TieBreaker {
    /// A number below `count`, which is at least 1.
    fn pick(&mut self, count: u32) -> u32;

    /// The item with the least key, each of the tied as likely as another.
    #[inline(always)]
    fn least<T, K: Ord>(&mut self, items: impl Iterator<Item = (T, K)>) -> Option<(T, K)> {
        let (mut best, mut tied) = (None::<(T, K)>, 0);
        for (item, key) in items {
            match &best {
                Some((_, least)) if key > *least => {}
                Some((_, least)) if key == *least => {
                    tied += 1;
                    if self.pick(tied) == 0 {
                        best = Some((item, key));
                    }
                }
                _ => (best, tied) = (Some((item, key)), 1),
            }
        }
        best
    }
}

/// A tie-breaker that takes the first choice. For questions such as a cost, whose answer no tie can change.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FirstWay;

impl TieBreaker for FirstWay {
    #[inline]
    fn pick(&mut self, _: u32) -> u32 {
        0
    }
}

/// One of the directions whose bits are set.
#[inline(always)]
pub(super) fn pick_bit(bits: u8, ties: &mut impl TieBreaker) -> Option<usize> {
    /// For each set of directions: its members, and last their number.
    const MEMBERS: [[u8; 8]; 64] = {
        let (mut members, mut index) = ([[0; 8]; 64], 0);
        while index < 64 * 6 {
            let (set, direction) = (&mut members[index / 6], index % 6);
            set[set[7] as usize] = direction as u8;
            set[7] += ((index / 6) >> direction & 1) as u8;
            index += 1;
        }
        members
    };
    let members = &MEMBERS[usize::from(bits) % 64];
    (bits > 0).then(|| members[ties.pick(members[7].into()) as usize % 8].into())
}
