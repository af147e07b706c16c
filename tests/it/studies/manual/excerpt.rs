//! Which of a command's output a page shows.
//!
//! A line that is just `...` stands for one or more lines that are left out. Every other line is the output's, in order
//! and to the letter. Timings go to standard error, which is not shown; only `bench` prints them as its result, so its
//! numbers are not compared.

const GAP: &str = "...";

#[derive(Clone, Copy, PartialEq)]
pub enum Figures {
    Exact,
    Timings,
}

/// A line without its numbers, bars and spacing.
fn words(line: &str) -> String {
    line.chars().filter(|letter| letter.is_alphabetic()).collect()
}

/// `shown` itself if it is true of `printed`; otherwise the like paragraphs of `printed`.
pub fn excerpt(shown: &str, printed: &str, figures: Figures) -> String {
    let (shown, printed): (Vec<_>, Vec<_>) = (shown.lines().collect(), printed.lines().collect());
    let parts: Vec<_> = shown.split(|&line| line == GAP).collect();
    let (mut lines, mut next) = (Vec::new(), 0);
    for (place, part) in parts.iter().enumerate().filter(|(_, part)| !part.is_empty()) {
        let is_last = place == parts.len() - 1;
        let fits = |start: &usize| {
            let same = |(a, b): (&&str, &&str)| a == b || (figures == Figures::Timings && words(a) == words(b));
            let end = start + part.len();
            (end == printed.len() || (end < printed.len() && !is_last)) && part.iter().zip(&printed[*start..]).all(same)
        };
        let starts = if place == 0 { 0..1 } else { next..printed.len() };
        let (start, kept) = starts.clone().find(fits).map(|start| (start, *part)).unwrap_or_else(|| {
            let is_alike = |&start: &usize| place == 0 || words(printed[start]) == words(part[0]);
            let start = starts.clone().find(is_alike).unwrap_or_else(|| panic!("no line is like `{}`", part[0]));
            (start, if is_last { &printed[start..] } else { paragraphs(&printed[start..], part) })
        });
        lines.extend((start > next).then_some(GAP).into_iter().chain(kept.iter().copied()));
        next = start + kept.len();
    }
    lines.extend((next < printed.len()).then_some(GAP));
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// As many paragraphs from the start of `lines` as `model` has.
fn paragraphs<'a>(lines: &'a [&'a str], model: &[&str]) -> &'a [&'a str] {
    let breaks = model.iter().filter(|line| line.is_empty()).count();
    let end = (0..lines.len()).filter(|&place| lines[place].is_empty()).nth(breaks);
    &lines[..end.unwrap_or(lines.len())]
}

#[test]
fn only_a_true_excerpt_is_left_as_it_is() {
    const PRINTED: &str = "Title: 10 battles\n\nRed 60%\nBlue 40%\n\nRounds 7\n";
    for (shown, expected) in [
        (PRINTED, PRINTED),
        ("Title: 10 battles\n\nRed 60%\n...\n", "Title: 10 battles\n\nRed 60%\n...\n"),
        ("...\nBlue 40%\n...\nRounds 7\n", "...\nBlue 40%\n...\nRounds 7\n"),
        ("Title: 10 battles\n\nRed 61%\nBlue 39%\n...\n", "Title: 10 battles\n\nRed 60%\nBlue 40%\n...\n"),
        ("Title: 11 battles\n...\nRounds 12\n", "Title: 10 battles\n...\nRounds 7\n"),
        ("Title: 10 battles\n", PRINTED),
        ("...\nRounds 7\n...\n", "...\nRounds 7\n"),
    ] {
        assert_eq!(excerpt(shown, PRINTED, Figures::Exact), expected);
    }
}

#[test]
fn timings_may_differ_in_their_numbers_and_not_in_their_words() {
    assert_eq!(excerpt("9.5 turns\n", "1,200  turns\n", Figures::Timings), "9.5 turns\n");
    assert_eq!(excerpt("9.5 turns\n", "1,200 battles\n", Figures::Timings), "1,200 battles\n");
}
