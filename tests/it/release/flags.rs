//! Every command, flag, choice of value and default that the release's `--help` listed is still there.

use std::collections::BTreeSet;

use super::listing::assert_kept;
use crate::support::output;

/// One line for each fact in a page of help that a script could rely on.
fn facts(help: &str) -> BTreeSet<String> {
    let mut facts = BTreeSet::new();
    for (place, (names, description)) in entries(help).iter().enumerate() {
        let flags: Vec<_> = names.split([' ', ',']).filter(|word| word.starts_with('-')).collect();
        let name = match flags.last() {
            Some(long) => long.to_string(),
            None if names.starts_with(['<', '[']) => format!("argument {}", place + 1),
            None => format!("command {names}"),
        };
        facts.extend(flags.iter().rev().skip(1).map(|short| format!("{name} is also {short}")));
        let traits = [
            (!flags.is_empty() && names.contains('<'), "takes a value"),
            (names.ends_with("..."), "takes several"),
            (names.starts_with('['), "is optional"),
        ];
        facts.extend(traits.iter().filter(|(holds, _)| *holds).map(|(_, words)| format!("{name} {words}")));
        facts.extend(choices(description).iter().map(|choice| format!("{name} may be {choice}")));
        // A default of several words is a description, and may be put otherwise.
        let default = bracketed(description, "default").filter(|value| !value.contains(' '));
        facts.extend(default.map(|value| format!("{name} defaults to {value}")));
        facts.insert(name);
    }
    facts
}

/// The commands, arguments and flags of a page: each one's names, and the lines that describe it.
fn entries(help: &str) -> Vec<(&str, Vec<&str>)> {
    const DESCRIPTION_INDENT: usize = 8;
    let (mut entries, mut is_listing) = (Vec::<(&str, Vec<&str>)>::new(), false);
    for line in help.lines().filter(|line| !line.trim().is_empty()) {
        match line.len() - line.trim_start().len() {
            0 => is_listing = line.ends_with(':') && !line.starts_with("Example"),
            _ if !is_listing => {}
            1..DESCRIPTION_INDENT => {
                let (names, description) = line.trim().split_once("  ").unwrap_or((line.trim(), ""));
                entries.push((names, vec![description.trim()]));
            }
            _ => entries.last_mut().unwrap().1.push(line.trim()),
        }
    }
    entries
}

/// What follows `[label: ` in a description.
fn bracketed(description: &[&str], label: &str) -> Option<String> {
    Some(description.join(" ").split_once(&format!("[{label}: "))?.1.split_once(']')?.0.to_owned())
}

/// Clap lists choices in brackets or, when they are described, one to a line.
fn choices(description: &[&str]) -> Vec<String> {
    let inline = bracketed(description, "possible values").unwrap_or_default();
    let listed = description.iter().filter_map(|line| line.strip_prefix("- ")?.split(':').next());
    inline.split_terminator(", ").chain(listed).map(str::to_owned).collect()
}

#[test]
fn every_command_flag_choice_and_default_is_kept() {
    assert_kept("flags.txt", |command| facts(&output(command)));
}
