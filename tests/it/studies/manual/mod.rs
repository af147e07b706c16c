//! The `console` blocks of the README and the manual, run in the order that a page gives them.
//!
//! What a block shows must be what its commands print; [`excerpt`] has the rules. The studies fight thousands of
//! battles, so `cargo test` cuts them down and compares only the other commands. `.ci/manual` compares them all with an
//! optimised program, and `.ci/manual --rewrite` writes what they print into the pages.

mod excerpt;
mod reader;

use std::fs;
use std::path::PathBuf;

use rayon::prelude::*;

use crate::support::files_under;
use reader::{Effort, Reader};

/// Each page that has a command, as it stands and as it should.
fn follow_pages(effort: Effort) -> Vec<(PathBuf, String, String)> {
    let pages = [vec!["README.md".into()], files_under("docs", ".md")].concat();
    let follow = |page: PathBuf| {
        let text = fs::read_to_string(&page).unwrap().replace("\r\n", "\n");
        let commands = text.lines().filter(|line| line.trim_start().starts_with("$ ")).count();
        (commands > 0).then(|| {
            let mut reader = Reader::new(effort);
            let followed = reader.follow(&text);
            assert_eq!(reader.commands, commands, "{} has a command outside a console block", page.display());
            (page, text, followed)
        })
    };
    let followed: Vec<_> = pages.into_par_iter().filter_map(follow).collect();
    assert!(followed.len() > 1, "the manual has no commands");
    followed
}

fn assert_current(pages: &[(PathBuf, String, String)]) {
    let mut report = String::new();
    for (page, shown, printed) in pages.iter().filter(|(_, shown, printed)| shown != printed) {
        report += &format!("{} is stale:\n", page.display());
        for (sign, text, other) in [('-', shown, printed), ('+', printed, shown)] {
            let own = text.lines().enumerate().filter(|(_, line)| other.lines().all(|other| other != *line));
            report.extend(own.map(|(place, line)| format!("{sign}{:4} {line}\n", place + 1)));
        }
    }
    assert!(report.is_empty(), "{report}`.ci/manual --rewrite` brings the pages up to date");
}

#[test]
fn every_command_works_and_those_that_fight_no_batch_print_what_is_shown() {
    assert_current(&follow_pages(Effort::Quick));
}

#[test]
#[ignore = "needs an optimised program; `.ci/manual` runs it"]
fn every_command_prints_what_is_shown() {
    let pages = follow_pages(Effort::Full);
    if std::env::var_os("REWRITE_MANUAL").is_none() {
        return assert_current(&pages);
    }
    for (page, _, printed) in pages.iter().filter(|(_, shown, printed)| shown != printed) {
        fs::write(page, printed).unwrap();
    }
}

#[test]
fn every_command_in_the_table_of_the_readme_works_and_its_battle_is_the_one_that_run_tells() {
    let (text, mut reader) = (fs::read_to_string("README.md").unwrap(), Reader::new(Effort::Quick));
    for (_, command) in text.lines().filter_map(|row| row.strip_suffix("` |")?.split_once("| `")) {
        reader.run(command);
    }
    assert!(reader.commands > 0);

    let told = reader.run("hexfray run scenarios/ford.ron").unwrap();
    let (mut told, shown) = (told.lines(), text.split("```").find_map(|block| block.strip_prefix("text\n")).unwrap());
    assert!(shown.contains(" attacks "));
    for line in shown.lines() {
        assert!(told.any(|other| other == line), "the battle no longer has: {line}");
    }
}
