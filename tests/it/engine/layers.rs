//! Imports point one way.

use std::fs;

use crate::support::files_under;

/// Each module may import only from those before it.
const LAYERS: &[&str] = &[
    "rules",
    "document",
    "effect",
    "map",
    "forge",
    "scenario",
    "battle",
    "ai",
    "environment",
    "record",
    "narration",
    "stats",
    "study",
    "check",
    "render",
    "service",
    "tui",
    "workbench",
    "cli",
];

/// The first name of each path that follows `crate::`, through braces too.
fn imports(code: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for rest in code.split("crate::").skip(1) {
        let mut depth = 0;
        let mut starts = vec![0];
        for (place, letter) in rest.char_indices() {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            match letter {
                _ if depth == 0 => break,
                '{' | ',' if depth == 1 => starts.push(place + 1),
                _ => {}
            }
        }
        let word = |start: usize| rest[start..].trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next();
        names.extend(starts.into_iter().filter_map(word).filter(|name| !name.is_empty()));
    }
    names
}

#[test]
fn paths_are_found_inside_braces() {
    assert_eq!(imports("use crate::{A, b::{C, D},\n e}; crate::f::G::new(h, i);"), ["A", "b", "e", "f"]);
}

#[test]
fn a_module_imports_only_from_those_above_it() {
    let root = fs::read_to_string("src/lib.rs").unwrap();
    // What the crate's root exports belongs to the module that it comes from.
    let layer = |name: &str| {
        let exports = |line: &&str| {
            line.split(';').next().unwrap().split([' ', '\n', '{', '}', ',', ':']).any(|word| word == name)
        };
        let module = root.split("pub use ").skip(1).find(exports).and_then(|line| line.split("::").next());
        LAYERS
            .iter()
            .position(|layer| *layer == module.unwrap_or(name))
            .unwrap_or_else(|| panic!("{name} has no layer"))
    };
    let mut wrong = Vec::new();
    for path in files_under("src", ".rs") {
        let steps: Vec<&str> = path.iter().map(|step| step.to_str().unwrap().trim_end_matches(".rs")).collect();
        // A test may drive its module from outside.
        if ["lib", "main"].contains(&steps[1]) || steps.contains(&"tests") {
            continue;
        }
        let text = fs::read_to_string(&path).unwrap();
        let lines = text.lines().take_while(|line| !line.ends_with("mod tests {"));
        let code = lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
        let upward = imports(&code).into_iter().filter(|name| layer(name) > layer(steps[1]));
        wrong.extend(upward.map(|name| format!("{} imports {name}", path.display())));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
