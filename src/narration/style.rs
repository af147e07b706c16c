//! Styled text, which plain output and the full screen each colour in their own way.

use std::fmt;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::SideId;

/// The role of a piece of text, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextStyle {
    Plain,
    Faint,
    Strong,
    Harm,
    Boon,
    Side(SideId),
    Object,
    Cloud,
    Zone,
    /// Ground that nobody can walk on, but can see across.
    Water,
    Cover,
    Height,
}

impl TextStyle {
    pub(crate) fn ansi(self) -> Style {
        use AnsiColor::*;
        const SIDES: [AnsiColor; 6] = [BrightCyan, BrightRed, BrightYellow, BrightMagenta, BrightGreen, BrightBlue];
        match self {
            Self::Plain => Style::new(),
            Self::Faint => Style::new().dimmed(),
            Self::Strong => Style::new().bold(),
            Self::Harm => Red.on_default(),
            Self::Boon | Self::Cover => Green.on_default(),
            Self::Side(side) => SIDES[side.index() % SIDES.len()].on_default().bold(),
            Self::Object => Yellow.on_default().bold(),
            Self::Cloud => Magenta.on_default(),
            Self::Zone => Cyan.on_default(),
            Self::Water => Blue.on_default(),
            Self::Height => Yellow.on_default(),
        }
    }
}

/// One line of styled text. Control characters are replaced as they go in, and `Display` gives no colours.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct StyledLine(Vec<(TextStyle, String)>);

/// Joins strings and styled lines into a [`StyledLine`].
macro_rules! styled {
    ($($part:expr),+ $(,)?) => { $crate::narration::StyledLine::default()$(.and($part))+ };
}
pub(crate) use styled;

impl TextStyle {
    pub(crate) fn on(self, text: impl AsRef<str>) -> StyledLine {
        StyledLine(vec![(self, text.as_ref().replace(char::is_control, "?"))])
    }
}

impl StyledLine {
    pub(crate) fn push(&mut self, more: impl Into<Self>) {
        for (style, text) in more.into().0 {
            match self.0.last_mut() {
                Some((last, so_far)) if *last == style => so_far.push_str(&text),
                _ => self.0.push((style, text)),
            }
        }
    }

    pub(crate) fn and(mut self, more: impl Into<Self>) -> Self {
        self.push(more);
        self
    }

    pub(crate) fn join(parts: impl IntoIterator<Item = impl Into<Self>>, between: &str) -> Self {
        let add = |all: Self, (place, part)| all.and(if place > 0 { between } else { "" }).and(part);
        parts.into_iter().enumerate().fold(Self::default(), add)
    }

    /// Lines of about `width` columns, with no part broken between two.
    pub(crate) fn flow(parts: impl IntoIterator<Item = Self>, between: &str, width: usize) -> Vec<Self> {
        let mut lines: Vec<Self> = Vec::new();
        for part in parts {
            match lines.last_mut() {
                Some(line) if line.width() + between.len() + part.width() <= width => line.push(styled![between, part]),
                _ => lines.push(part),
            }
        }
        lines
    }

    /// Rows whose cells line up. Unlike a [`Table`](crate::render::text::table::Table), they keep their styles.
    pub(crate) fn table<const N: usize>(headings: [&str; N], rows: impl Iterator<Item = [Self; N]>) -> Vec<Self> {
        let rows: Vec<_> = std::iter::once(headings.map(|heading| TextStyle::Strong.on(heading))).chain(rows).collect();
        let widths: [usize; N] =
            std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
        let pad = |(cell, width): (Self, usize)| {
            let padding = " ".repeat(width - cell.width());
            cell.and(padding)
        };
        rows.into_iter().map(|row| Self::join(row.into_iter().zip(widths).map(pad), "  ").trimmed()).collect()
    }

    /// The line, wrapped at spaces to `width` columns. Continuation lines are indented to its last column, if that
    /// leaves them room.
    #[cfg(feature = "cli")]
    pub(crate) fn wrapped(&self, width: usize) -> Vec<Self> {
        let text = self.to_string();
        let column = text.rfind("  ").map(|gap| text[..gap].width() + 2).filter(|&column| column <= width / 2);
        let indent = column.map_or(2, |column| column + if text.starts_with(' ') { 2 } else { 0 });
        let mut words = vec![Self::default()];
        for (style, part) in
            self.pieces().flat_map(|(style, text)| text.split_inclusive(' ').map(move |part| (style, part)))
        {
            words.last_mut().into_iter().for_each(|word| word.push(style.on(part)));
            words.extend(part.ends_with(' ').then(Self::default));
        }
        let (mut lines, mut line) = (Vec::new(), Self::default());
        for word in words {
            let needs = word.clone().trimmed().width();
            if needs > 0 && line.width() + needs > width && line.width() > indent {
                lines.push(std::mem::replace(&mut line, " ".repeat(indent).into()));
            }
            line.push(word);
        }
        lines.push(line);
        lines
    }

    pub(crate) fn pieces(&self) -> impl Iterator<Item = (TextStyle, &str)> {
        self.0.iter().map(|(style, text)| (*style, text.as_str()))
    }

    pub(crate) fn width(&self) -> usize {
        self.pieces().map(|(_, text)| text.width()).sum()
    }

    /// The line with a terminal's colours.
    pub(crate) fn to_ansi(&self) -> String {
        self.pieces().map(|(style, text)| format!("{0}{text}{0:#}", style.ansi())).collect()
    }

    /// The line without trailing spaces.
    pub(crate) fn trimmed(mut self) -> Self {
        while self.0.pop_if(|(_, text)| text.trim_end().is_empty()).is_some() {}
        self.0.last_mut().into_iter().for_each(|(_, text)| text.truncate(text.trim_end().len()));
        self
    }
}

/// Lines with a terminal's colours, each with its line end.
pub(crate) fn to_ansi_lines(lines: &[StyledLine]) -> String {
    lines.iter().map(|line| line.to_ansi() + "\n").collect()
}

impl fmt::Display for StyledLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pieces().try_for_each(|(_, text)| f.write_str(text))
    }
}

impl<T: AsRef<str>> From<T> for StyledLine {
    fn from(text: T) -> Self {
        TextStyle::Plain.on(text)
    }
}
