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

    pub(crate) fn name(index: usize, scenario: &CompiledScenario) -> &str {
        Reason::ALL
            .get(index)
            .map_or_else(|| scenario.labels[index - Reason::ALL.len()].as_str(), |reason| reason.text())
    }
}

impl ModifierSink for LineCounts {
    #[inline]
    fn write(&mut self, _: On, reason: Reason, label: Option<&Label>, _: Tenths) {
        if !reason.is_basic() {
            let (last, count) =
                &mut self.counts[label.map_or(reason as usize, |label| Reason::ALL.len() + label.index)];
            *count += u32::from(*last != self.attacks);
            (*last, self.is_used) = (self.attacks, true);
        }
    }
}
