//! Running the program as its users do.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;

/// The program under test: the one that `HEXFRAY_PROGRAM` names, or else this build's.
pub fn program() -> PathBuf {
    let named = |path| fs::canonicalize(path).expect("HEXFRAY_PROGRAM names a program");
    std::env::var_os("HEXFRAY_PROGRAM").map_or_else(|| env!("CARGO_BIN_EXE_hexfray").into(), named)
}

/// The program, in the project's folder, with arguments split as a shell would split them.
pub fn hexfray(arguments: &str) -> Command {
    let mut command = Command::new(program());
    command.current_dir(env!("CARGO_MANIFEST_DIR")).env_remove("CLICOLOR_FORCE").args(shlex::split(arguments).unwrap());
    command
}

/// What a command prints, where it must succeed.
#[track_caller]
pub fn output(arguments: &str) -> String {
    String::from_utf8(hexfray(arguments).assert().success().get_output().stdout.clone()).unwrap()
}

#[track_caller]
pub fn json(arguments: &str) -> serde_json::Value {
    serde_json::from_str(&output(&format!("{arguments} --format json"))).unwrap()
}

/// Asserts that a command ends with status 2 and a message that holds each of `words`.
#[track_caller]
pub fn assert_refused(arguments: &str, words: &[&str]) {
    let message = String::from_utf8(hexfray(arguments).assert().code(2).get_output().stderr.clone()).unwrap();
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

/// Writes a file, and gives its path quoted for [`hexfray`].
pub fn write(folder: &Path, name: &str, contents: impl AsRef<[u8]>) -> String {
    let path = folder.join(name);
    fs::write(&path, contents).unwrap();
    shlex::try_quote(path.to_str().unwrap()).unwrap().into_owned()
}

/// The files of a folder whose names end in `ending`, in order. There must be some, or a loop over them tests nothing.
#[track_caller]
pub fn files_in(folder: impl AsRef<Path>, ending: &str) -> Vec<PathBuf> {
    files(folder.as_ref(), ending, false)
}

/// As [`files_in`], with the files of its folders too.
#[track_caller]
pub fn files_under(folder: impl AsRef<Path>, ending: &str) -> Vec<PathBuf> {
    files(folder.as_ref(), ending, true)
}

#[track_caller]
fn files(folder: &Path, ending: &str, is_deep: bool) -> Vec<PathBuf> {
    let (mut folders, mut found) = (vec![folder.to_owned()], Vec::new());
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.extend(is_deep.then_some(path));
            } else if path.to_str().unwrap().ends_with(ending) {
                found.push(path);
            }
        }
    }
    assert!(!found.is_empty(), "{} has no file that ends in `{ending}`", folder.display());
    found.sort();
    found
}

/// Copies a folder and all below it, passing the text of each file through `edit`.
pub fn copy_folder(from: impl AsRef<Path>, to: &Path, edit: impl Fn(String) -> String) {
    for file in files_under(&from, "") {
        let copy = to.join(file.strip_prefix(&from).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::write(copy, edit(fs::read_to_string(file).unwrap())).unwrap();
    }
}

/// What a game prints for these lines of input, where it must end well.
#[track_caller]
pub fn played(arguments: &str, input: impl Into<Vec<u8>>) -> String {
    let ended = hexfray(&format!("play {arguments}")).write_stdin(input).assert().success();
    String::from_utf8(ended.get_output().stdout.clone()).unwrap()
}

#[track_caller]
pub fn assert_says(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "no `{word}` in:\n{text}");
    }
}

#[track_caller]
pub fn assert_near(value: &serde_json::Value, expected: f64) {
    assert!((value.as_f64().unwrap() - expected).abs() < 1e-9, "{value} is not {expected}");
}

/// Asserts that a library's result, with its text and CSV, is byte for byte what a command prints in each format.
#[track_caller]
pub fn assert_printed(arguments: &str, result: &impl serde::Serialize, text: &str, csv: &str) {
    assert_eq!(serde_json::to_string_pretty(result).unwrap() + "\n", output(&format!("{arguments} --format json")));
    assert_eq!(text, output(arguments));
    assert_eq!(csv, output(&format!("{arguments} --format csv")));
}

/// Asserts that a library's error has these words, and names no flag of the program.
#[track_caller]
pub fn assert_no_flag(error: impl std::fmt::Display, words: &str) {
    let message = error.to_string();
    let is_flag = |word: &str| word.trim_start_matches('-').starts_with(char::is_alphabetic) && word.starts_with('-');
    assert!(message.contains(words) && !message.split_whitespace().any(is_flag), "{message}");
}
