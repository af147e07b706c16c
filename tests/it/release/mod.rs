//! What release 0.1.0 did, which every later version must still do. Its program made all of `tests/fixtures/release`.
//!
//! | Fixture | Holds |
//! |---|---|
//! | `scenarios/` | The shipped scenarios, as released |
//! | `brute.txt`, `tactician.txt` | Checksums of their battles under each policy |
//! | `records/`, `saves/`, `shards/` | Files that a user might have stored |
//! | `resumed.txt`, `merged.txt` | What came of going on with each save, and of merging the shards |
//! | `inputs/` | Other files that the pinned commands read |
//! | `flags.txt`, `keys.txt`, `columns.txt`, `service.txt` | What a script may rely on |
//!
//! The Tactician may improve, and then its checksums are written again:
//!
//! ```sh
//! REWRITE_TACTICIAN=1 cargo test --test it release::checksums
//! ```
//!
//! No other line is ever changed. At a release, `EXTEND_PINS=1 cargo test --test it release::` adds what is new.

mod checksums;
mod flags;
mod keys;
mod listing;
mod stored;

use tempfile::TempDir;

use crate::support::{copy_folder, hexfray};

const FIXTURES: &str = "tests/fixtures/release";

/// The released scenarios in a temporary folder, which include the released libraries in place of the built-in ones.
struct Released(TempDir);

impl Released {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let frozen = |text: String| {
            ["armoury", "bestiary", "forge"].iter().fold(text, |text, name| {
                let file = folder.path().join(format!("library/{name}.ron"));
                text.replace(&format!("\"@{name}\""), &format!("{file:?}"))
            })
        };
        copy_folder(format!("{FIXTURES}/scenarios"), folder.path(), frozen);
        Self(folder)
    }

    /// What a command prints in that folder. An expectation may fail or be undecided; the input may not be refused.
    #[track_caller]
    fn output(&self, arguments: &str) -> String {
        let ended = hexfray(arguments).current_dir(self.0.path()).output().unwrap();
        let is_judgement = arguments.starts_with("test ") && matches!(ended.status.code(), Some(1 | 3));
        let is_fault_report = arguments.starts_with("check ") && !ended.stdout.is_empty();
        let errors = String::from_utf8_lossy(&ended.stderr);
        assert!(ended.status.success() || is_judgement || is_fault_report, "hexfray {arguments}\n{errors}");
        String::from_utf8(ended.stdout).unwrap()
    }
}
