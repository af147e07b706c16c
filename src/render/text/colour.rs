//! Text with a terminal's colours, or without.

/// Whether text is coloured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Colour {
    /// No escape sequences, as the program prints to a file.
    #[default]
    Plain,
    /// ANSI escape sequences, as the program prints to a terminal.
    Ansi,
}

impl Colour {
    /// Text is always made with its colours, and loses them here.
    pub(crate) fn apply(self, coloured: String) -> String {
        match self {
            Self::Plain => anstream::adapter::strip_str(&coloured).to_string(),
            Self::Ansi => coloured,
        }
    }
}
