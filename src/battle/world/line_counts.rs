//! How often each ledger line has applied, for statistics.

use crate::rules::{Label, ModifierSink, On, Reason, Tenths};
use crate::scenario::CompiledScenario;

/// How many attacks there were, and on how many each line stood.
#[derive(Clone, Debug, Default)]
pub(crate) struct LineCounts {
    pub attacks: u32,
    /// By [`Reason`], and then by the index of each of the scenario's labels: the attack that last had
    /// the line, and the count.
    counts: Vec<(u32, u32)>,
    is_used: bool,
}

impl LineCounts {
    pub(in crate::battle) fn clear(&mut self, scenario: &CompiledScenario) {
        let length = Reason::ALL.len() + scenario.labels.len();
        if std::mem::take(&mut self.is_used) || self.counts.len() != length {
            self.counts.clear();
            self.counts.resize(length, (0, 0));
        }
        self.attacks = 0;
    }

    /// The index and the count of each line that applied. [`Self::name`] names an index.
    pub(crate) fn applied(&self) -> impl Iterator<Item = (usize, u32)> + '_ {
        let counts = if self.is_used { self.counts.as_slice() } else { &[] };
        counts.iter().map(|(_, count)| *count).enumerate().filter(|(_, count)| *count > 0)
    }

    /// Counts one more attack, and the lines that `add_up` enters for it.
    #[inline(always)]
    pub(in crate::battle) fn count<T>(&mut self, add_up: impl FnOnce(&mut AttackLines) -> T) -> T {
        self.attacks += 1;
        let mut lines = AttackLines { reasons: 0, counts: self };
        let result = add_up(&mut lines);
        while lines.reasons != 0 {
            lines.counts.add(lines.reasons.trailing_zeros() as usize);
            lines.reasons &= lines.reasons - 1;
        }
        result
    }

    #[inline]
    fn add(&mut self, index: usize) {
        let (last, count) = &mut self.counts[index];
        *count += u32::from(*last != self.attacks);
        (*last, self.is_used) = (self.attacks, true);
    }

    pub(crate) fn name(index: usize, scenario: &CompiledScenario) -> &str {
        Reason::ALL
            .get(index)
            .map_or_else(|| scenario.labels[index - Reason::ALL.len()].as_str(), |reason| reason.text())
    }
}

/// The lines of one attack. A store for each would make the compiler look both parties up again for the next.
#[derive(Debug)]
pub(in crate::battle) struct AttackLines<'a> {
    /// A bit for each [`Reason`] that has a line with no label.
    reasons: u64,
    counts: &'a mut LineCounts,
}

const _: () = assert!(Reason::ALL.len() <= u64::BITS as usize);

impl ModifierSink for AttackLines<'_> {
    #[inline(always)]
    fn write(&mut self, _: On, reason: Reason, label: Option<&Label>, _: Tenths) {
        match label {
            _ if reason.is_basic() => {}
            Some(label) => self.counts.add(Reason::ALL.len() + label.index),
            None => self.reasons |= 1 << reason as u32,
        }
    }

    #[inline(always)]
    fn enter(&mut self, _: On, reason: Reason, tenths: Tenths) {
        self.reasons |= u64::from(!reason.is_basic() && tenths != Tenths::ZERO) << reason as u32;
    }
}
