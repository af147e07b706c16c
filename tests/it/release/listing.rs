//! A pinned file: headings that begin with `$ `, each followed by lines that must stay true of it.

use std::collections::BTreeSet;
use std::fs;

use rayon::prelude::*;

use super::FIXTURES;

/// Asserts that `observe` still gives, for each heading of a file, every line under it. It may give more.
#[track_caller]
pub fn assert_kept(file: &str, observe: impl Fn(&str) -> BTreeSet<String> + Sync) {
    let is_extending = std::env::var_os("EXTEND_PINS").is_some();
    let (pinned, mut lost) = (read(file), Vec::new());
    let today: Vec<_> = pinned.par_iter().map(|(heading, _)| (heading.clone(), observe(heading))).collect();
    for ((heading, then), (_, now)) in pinned.iter().zip(&today) {
        assert!(is_extending || !then.is_empty(), "{file} pins nothing under `{heading}`");
        lost.extend(then.difference(now).map(|line| format!("{heading}: {line}")));
    }
    assert!(lost.is_empty(), "{FIXTURES}/{file} pins what is no longer so:\n{}", lost.join("\n"));
    if is_extending {
        write(file, &today);
    }
}

/// Replaces the lines under each heading of a file.
pub fn rewrite(file: &str, observe: impl Fn(&str) -> BTreeSet<String> + Sync) {
    write(file, &read(file).par_iter().map(|(heading, _)| (heading.clone(), observe(heading))).collect::<Vec<_>>());
}

pub fn headings(file: &str) -> Vec<String> {
    read(file).into_iter().map(|(heading, _)| heading).collect()
}

type Section = (String, BTreeSet<String>);

fn read(file: &str) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    for line in fs::read_to_string(format!("{FIXTURES}/{file}")).unwrap().lines().filter(|line| !line.is_empty()) {
        if let Some(heading) = line.strip_prefix("$ ") {
            sections.push((heading.to_owned(), BTreeSet::new()));
        } else {
            sections.last_mut().expect("a heading comes first").1.insert(line.to_owned());
        }
    }
    assert!(!sections.is_empty(), "{file} is empty");
    sections
}

fn write(file: &str, sections: &[Section]) {
    let text =
        |(heading, lines): &Section| lines.iter().fold(format!("$ {heading}\n"), |text, line| text + line + "\n");
    fs::write(format!("{FIXTURES}/{file}"), sections.iter().map(text).collect::<Vec<_>>().join("\n")).unwrap();
}
