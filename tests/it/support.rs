//! Running the program as its users do.

use std::path::Path;

use assert_cmd::Command;

/// The program, in the project's folder, with arguments split as a shell would split them.
pub fn hexfray(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hexfray"));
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
    std::fs::write(&path, contents).unwrap();
    shlex::try_quote(path.to_str().unwrap()).unwrap().into_owned()
}
