//! No two files import from each other, directly or through a parent's re-exports.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::support::files_under;

/// The names from the crate's root to a module or an item.
type Path = Vec<String>;

#[derive(Default)]
struct Module {
    /// Every path in its code, other than those that it only re-exports.
    mentions: Vec<Path>,
    /// Where each name that it brings in with `use` comes from.
    brought_in: BTreeMap<String, Path>,
}

/// Words, `::` and single signs, without comment lines or the unit tests.
fn tokens(text: &str) -> Vec<&str> {
    let lines = text.lines().take_while(|line| !line.ends_with("mod tests {"));
    let mut tokens = Vec::new();
    for mut rest in lines.map(str::trim).filter(|line| !line.starts_with("//")) {
        while let Some(first) = rest.chars().next() {
            let word = rest.find(|sign: char| !sign.is_alphanumeric() && sign != '_').unwrap_or(rest.len());
            let (token, after) = rest.split_at(if rest.starts_with("::") { 2 } else { word.max(first.len_utf8()) });
            tokens.push(token);
            rest = after.trim_start();
        }
    }
    tokens
}

/// Takes one path off `tokens`, and returns each path that its braces stand for.
fn take_paths(tokens: &mut &[&str]) -> Vec<Path> {
    match **tokens {
        ["{", ..] => {
            let mut paths = Vec::new();
            while tokens.split_off_first().is_some_and(|sign| *sign != "}") {
                if tokens.first() != Some(&"}") {
                    paths.extend(take_paths(tokens));
                }
            }
            paths
        }
        [name, "::", ..] => {
            *tokens = &tokens[2..];
            take_paths(tokens).into_iter().map(|rest| [vec![name.to_owned()], rest].concat()).collect()
        }
        _ => tokens.split_off_first().map(|name| vec![name.to_string()]).into_iter().collect(),
    }
}

fn parse(text: &str) -> Module {
    let (all, mut module) = (tokens(text), Module::default());
    let (mut rest, mut re_exports) = (all.as_slice(), Vec::new());
    while !rest.is_empty() {
        let before = &all[..all.len() - rest.len()];
        if rest.get(1) != Some(&"::") {
            rest = &rest[1..];
            continue;
        }
        let paths = take_paths(&mut rest);
        if before.ends_with(&["use"]) {
            module.brought_in.extend(paths.iter().map(|path| (path.last().unwrap().clone(), path.clone())));
        }
        if before.ends_with(&["pub", "use"]) || before.ends_with(&[")", "use"]) {
            re_exports.extend(paths);
        } else {
            module.mentions.extend(paths);
        }
    }
    // A re-export counts as an import once the module's own code names it too.
    let is_used = |path: &Path| {
        let name = path.last().unwrap();
        name.starts_with(char::is_uppercase) && all.iter().filter(|token| *token == name).count() > 1
    };
    module.mentions.extend(re_exports.into_iter().filter(is_used));
    module
}

/// The module that defines what `path`, as written in module `from`, leads to.
fn owner(modules: &BTreeMap<Path, Module>, from: &[String], path: &[String]) -> Path {
    let Some((name, rest)) = path.split_first() else { return from.to_vec() };
    let child = [from, std::slice::from_ref(name)].concat();
    match name.as_str() {
        "crate" => owner(modules, &[], rest),
        "super" => owner(modules, &from[..from.len().saturating_sub(1)], rest),
        "self" => owner(modules, from, rest),
        _ if modules.contains_key(&child) => owner(modules, &child, rest),
        _ => match modules.get(from).and_then(|module| module.brought_in.get(name)) {
            Some(source) if source[0] != *name => owner(modules, from, &[source, rest].concat()),
            _ => from.to_vec(),
        },
    }
}

fn mutual_imports(modules: &BTreeMap<Path, Module>) -> Vec<String> {
    let mut imports = BTreeSet::new();
    for (from, module) in modules {
        imports.extend(module.mentions.iter().map(|path| (from.clone(), owner(modules, from, path))));
    }
    let mutual = imports.iter().filter(|(a, b)| a < b && imports.contains(&(b.clone(), a.clone())));
    mutual.map(|(a, b)| format!("{} and {}", a.join("/"), b.join("/"))).collect()
}

#[test]
fn a_pair_is_found_through_re_exports_and_a_parent_that_only_re_exports_is_in_none() {
    let modules = [
        ("m", "pub use a::A;\npub(crate) use b::{B, C};\npub trait Shared {}\nfn run() { d::go() }"),
        ("m/a", "use super::{B, Shared};"),
        ("m/b", "fn make() -> crate::m::A {}\n// super::c::Unused"),
        ("m/c", "use crate::m::{a::{self, A},\n C,\n};"),
        ("m/d", "use super::Shared;"),
    ];
    let modules = modules.map(|(name, text)| (name.split('/').map(str::to_owned).collect(), parse(text)));
    assert_eq!(mutual_imports(&modules.into()), ["m and m/d", "m/a and m/b"]);
}

#[test]
fn no_two_files_import_from_each_other() {
    let mut modules = BTreeMap::new();
    for file in files_under("src", ".rs") {
        let steps = file.iter().skip(1).map(|step| step.to_str().unwrap().trim_end_matches(".rs").to_owned());
        let path: Path = steps.filter(|step| step != "mod" && step != "lib").collect();
        if !path.iter().any(|step| step == "tests") {
            modules.insert(path, parse(&fs::read_to_string(&file).unwrap()));
        }
    }
    let pairs = mutual_imports(&modules);
    assert!(pairs.is_empty(), "{pairs:#?}");
}
