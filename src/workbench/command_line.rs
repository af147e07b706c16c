//! The command that does in a terminal what the page has done.

use super::draft::Draft;
use crate::study::Options;

/// A command on a draft's file, to be pasted into a shell.
#[derive(Debug)]
pub(super) struct CommandLine(Vec<String>);

impl CommandLine {
    /// With the seed, unless it is the default.
    pub(super) fn new(command: &str, draft: &Draft, options: &Options) -> Self {
        let words = Self(vec!["hexfray".to_owned(), command.to_owned(), draft.saved.path.display().to_string()]);
        words.each("--seed", Some(options.seed).filter(|&seed| seed != 1))
    }

    pub(super) fn word(mut self, word: &str) -> Self {
        self.0.push(word.to_owned());
        self
    }

    /// The flag before each of the values.
    pub(super) fn each(self, flag: &str, values: impl IntoIterator<Item = impl ToString>) -> Self {
        values.into_iter().fold(self, |line, value| line.word(flag).word(&value.to_string()))
    }

    pub(super) fn text(&self) -> String {
        self.0.iter().map(|word| crate::render::text::shell_word(word)).collect::<Vec<_>>().join(" ")
    }
}
