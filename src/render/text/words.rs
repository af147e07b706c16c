//! Phrases that the results of several studies share.

use super::figures;
use crate::study::Heading;

pub(super) fn headings(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

/// The title of a study whose every `part` has so many battles.
pub(super) fn title(heading: &Heading, battles: u64, part: &str) -> String {
    let (battles, Heading { scenario, seed, .. }) = (figures::counted(battles, "battle"), heading);
    match heading.precision {
        Some(reach) => format!("{scenario}: up to {battles} {part}, for a precision of {reach}, seed {seed}"),
        None => format!("{scenario}: {battles} {part}, seed {seed}"),
    }
}

/// The first few of some names, as in "a, b and 3 more".
pub(super) fn listed(names: impl IntoIterator<Item = impl Into<String>>) -> String {
    const MAX_NAMED: usize = 4;
    let mut names: Vec<String> = names.into_iter().map(Into::into).collect();
    if names.len() > MAX_NAMED + 1 {
        let more = names.split_off(MAX_NAMED).len();
        names.push(format!("{more} more"));
    }
    match names.split_last() {
        Some((last, first)) if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => names.concat(),
    }
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A word of a command, in quotes if a shell needs them.
#[cfg(feature = "cli")]
pub(crate) fn shell_word(word: &str) -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_=.,/:".contains(letter);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        shlex::try_quote(word).unwrap_or_default().into_owned()
    }
}
