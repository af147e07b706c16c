//! Hints for unknown names.

use super::Report;

/// The most names whose exact distance is worked out for one hint.
const MAX_MEASURED: usize = 50;
const MAX_LISTED: usize = 40;

/// A hint for an unknown `name`: the nearest of the `known`, or else what they are.
pub(crate) fn suggestion<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    nearest(name, &known).map_or_else(|| choices(known), |nearest| format!("did you mean `{nearest}`?"))
}

impl Report {
    /// As [`suggestion`], among names that a file may have thousands of. Once hints have cost a good deal, far more
    /// faults have been found than are shown, and the rest only list the choices.
    pub(crate) fn suggestion<'a>(&self, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
        const MAX_COMPARED: usize = 1_000_000;
        /// Measuring a name costs about as much as sifting this many.
        const MEASURING: usize = 20;
        if self.compared.get() > MAX_COMPARED {
            return choices(known);
        }
        let known: Vec<&str> = known.into_iter().collect();
        self.compared.update(|compared| compared + known.len() + MEASURING * known.len().min(MAX_MEASURED));
        suggestion(name, known)
    }
}

/// The first of the names that are fewest edits away, if that is at most a third of the letters.
fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let name = name.chars().take(100).collect::<String>().to_lowercase();
    let (most, letters) = (name.chars().count().div_ceil(3), LetterCounts::of(&name));
    let bounds = known.iter().map(|other| letters.fewest_edits(&LetterCounts::of(other))).zip(0..);
    let mut likely: Vec<(usize, usize)> = bounds.filter(|&(bound, _)| bound <= most).collect();
    likely.sort_unstable();
    let mut best = (most + 1, 0);
    for (bound, index) in likely.into_iter().take(MAX_MEASURED) {
        if (bound, index) < best {
            best = best.min((strsim::damerau_levenshtein(&name, &known[index].to_lowercase()), index));
        }
    }
    (best.0 <= most).then(|| known[best.1])
}

fn choices<'a>(known: impl IntoIterator<Item = &'a str>) -> String {
    let mut listed: Vec<&str> = known.into_iter().take(MAX_LISTED + 1).collect();
    listed.iter_mut().skip(MAX_LISTED).for_each(|extra| *extra = "...");
    if listed.is_empty() { "none is defined".to_owned() } else { format!("the choices are: {}", listed.join(", ")) }
}

/// How often each letter comes in a name, in lower case. Letters may share a counter.
struct LetterCounts([u8; 64]);

impl LetterCounts {
    fn of(name: &str) -> Self {
        let mut counts = [0_u8; 64];
        for letter in name.chars().flat_map(char::to_lowercase) {
            // Digits would share with the letters from `p` on.
            let count = &mut counts[(letter as usize + if letter.is_ascii_digit() { 16 } else { 0 }) % 64];
            *count = count.saturating_add(1);
        }
        Self(counts)
    }

    /// A lower bound on the edits between two names: one edit adds at most one letter, and takes at most one away.
    fn fewest_edits(&self, other: &Self) -> usize {
        let surplus =
            |a: &Self, b: &Self| a.0.iter().zip(b.0).map(|(a, b)| usize::from(a.saturating_sub(b))).sum::<usize>();
        surplus(self, other).max(surplus(other, self))
    }
}
