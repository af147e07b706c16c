//! Writing a result never loses what a user had.
#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::{Command, Output};

use crate::support::{assert_says, program, write};

const SCENARIO: &str = r#"(
    include: ["units.ron"],
    map: Tiled(file: "field.tmx", tiles: {0: "open"}),
    sides: [
        (name: "A", policy: Brute, draft: (from: ["man", "ogre"], budget: 2, at: (0, 0))),
        (name: "B", policy: Brute, draft: (from: ["man", "ogre"], budget: 2, at: (1, 0))),
    ],
)"#;
const UNITS: &str = r#"(species: {"man": (health: 1, cost: 1), "ogre": (health: 2, cost: 1)})"#;

/// Each way of writing a file, without the file's name.
const WRITERS: [&str; 9] = [
    "sim my.ron -n 3 --report",
    "sim my.ron -n 3 --battles-csv",
    "compare my.ron -n 3 --with rules.round_limit=9 --report",
    "sweep my.ron -n 3 --vary rules.round_limit=9 --report",
    "matrix my.ron -n 3 --report",
    "price my.ron -n 200 --out",
    "export species my.ron --output",
    "run my.ron --record",
    "play my.ron --plain --record",
];

/// A folder with a scenario, its include, its map and the map's tileset.
struct Project(tempfile::TempDir);

impl Project {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        write(folder.path(), "my.ron", SCENARIO);
        write(folder.path(), "units.ron", UNITS);
        for name in ["field.tmx", "field.tsx"] {
            write(folder.path(), name, fs::read(format!("tests/it/files/{name}")).unwrap());
        }
        Self(folder)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs the program through a shell, which makes the redirections.
    fn run(&self, line: &str) -> Output {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("\"$0\" {line}")]).arg(program()).current_dir(self.0.path()).output().unwrap()
    }

    #[track_caller]
    fn succeeds(&self, line: &str) {
        let output = self.run(line);
        assert!(output.status.success() && output.stderr.is_empty(), "{line}: {output:?}");
    }

    /// Asserts that a command is refused, and leaves the folder as it was.
    #[track_caller]
    fn refuses(&self, line: &str, words: &str) {
        let contents = || {
            let paths = fs::read_dir(self.0.path()).unwrap().map(|entry| entry.unwrap().path());
            paths.map(|path| (fs::read(&path).ok(), path)).collect::<std::collections::BTreeSet<_>>()
        };
        let (before, output) = (contents(), self.run(line));
        assert!(output.status.code() == Some(2) && contents() == before, "{line}: {output:?}");
        assert_says(&String::from_utf8_lossy(&output.stderr), &[words]);
    }
}

#[test]
fn no_command_writes_over_a_file_that_it_read_under_any_name() {
    let project = Project::new();
    symlink("units.ron", project.path("soft")).unwrap();
    fs::hard_link(project.path("my.ron"), project.path("hard")).unwrap();
    for writer in WRITERS {
        for name in ["my.ron", "./units.ron", "field.tmx", "field.tsx", "soft", "hard", "/dev/stdout >> my.ron"] {
            project.refuses(&format!("{writer} {name}"), "give another name");
        }
    }
}

#[test]
fn a_map_that_only_a_flag_names_is_an_input_too() {
    let project = Project::new();
    fs::copy(project.path("field.tmx"), project.path("other.tmx")).unwrap();
    for study in ["sim my.ron --set", "compare my.ron --with", "sweep my.ron --vary", "matrix my.ron --vary"] {
        project.refuses(&format!("{study} 'map=Tiled(\"other.tmx\")' -n 3 --report other.tmx"), "would be overwritten");
    }
}

#[test]
fn two_outputs_cannot_be_one_file() {
    let project = Project::new();
    symlink("new", project.path("ahead")).unwrap();
    write(project.0.path(), "old", "earlier");
    fs::hard_link(project.path("old"), project.path("twin")).unwrap();
    for (sheet, page) in [("new", "./new"), ("new", "ahead"), ("old", "twin")] {
        project.refuses(&format!("sim my.ron -n 3 --battles-csv {sheet} --report {page}"), "a file each");
    }
    project.succeeds("sim my.ron -n 3 --battles-csv /dev/null --report /dev/null");
}

#[test]
fn a_stream_of_the_shell_is_added_to() {
    let project = Project::new();
    for (writer, mark) in [(WRITERS[1], "unit_turns"), (WRITERS[6], "ogre,"), (WRITERS[7], "\"events\"")] {
        for target in
            ["/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log", "log >> log", "/dev/stdout | cat >> log"]
        {
            write(project.0.path(), "log", "yesterday\n");
            project.succeeds(&format!("{writer} {target}"));
            let log = project.text("log");
            assert!(log.starts_with("yesterday\n") && log.contains(mark), "{writer} {target}: {log}");
        }
    }
    // The rows and the summary share one place in the file, so neither is written over the other.
    project.succeeds("sim my.ron -n 3 --battles-csv /dev/stdout > log");
    assert!(project.text("log").starts_with("battle,") && project.text("log").contains("Outcomes"));
}

#[test]
fn a_named_pipe_gets_the_whole_output_and_a_closed_one_ends_quietly() {
    let project = Project::new();
    assert!(Command::new("mkfifo").arg(project.path("pipe")).status().unwrap().success());
    project.succeeds("run my.ron --record pipe & cat pipe > copy.json; wait $!");
    project.succeeds("replay copy.json --verify");
    project.succeeds("sim my.ron -n 3 --battles-csv /dev/stdout | true");
}

#[test]
fn a_replaced_file_keeps_its_mode_and_its_links() {
    let project = Project::new();
    for (writer, mode) in WRITERS.into_iter().zip([0o600, 0o664, 0o750].into_iter().cycle()) {
        write(project.0.path(), "out", "");
        fs::set_permissions(project.path("out"), Permissions::from_mode(mode)).unwrap();
        project.succeeds(&format!("{writer} out"));
        let after = project.path("out").metadata().unwrap();
        assert!(after.mode() & 0o777 == mode && after.len() > 0, "{writer}");
    }
    fs::hard_link(project.path("out"), project.path("twin")).unwrap();
    project.succeeds("export species my.ron --output out");
    assert!(project.text("twin").contains("ogre,") && project.text("twin") == project.text("out"));
}

#[test]
fn a_link_stays_a_link_even_if_its_file_is_yet_to_be_made() {
    let project = Project::new();
    fs::create_dir(project.path("links")).unwrap();
    symlink("../real.csv", project.path("links/second")).unwrap();
    symlink("links/second", project.path("first")).unwrap();
    for (section, heading) in [("weapons", "weapon"), ("species", "species")] {
        project.succeeds(&format!("export {section} my.ron --output first"));
        assert!(project.path("first").is_symlink() && project.path("links/second").is_symlink());
        assert!(project.text("real.csv").starts_with(&format!("\u{feff}{heading}")));
    }
}

#[test]
fn what_cannot_be_written_is_refused_before_the_work() {
    let project = Project::new();
    symlink("loop", project.path("loop")).unwrap();
    fs::create_dir(project.path("folder")).unwrap();
    write(project.0.path(), "locked", "mine");
    fs::set_permissions(project.path("locked"), Permissions::from_mode(0o444)).unwrap();
    for (name, words) in [
        ("loop", "circle"),
        ("folder", "a folder"),
        ("absent/", "a folder"),
        ("absent/out", "absent/out"),
        ("locked", "read-only"),
    ] {
        project.refuses(&format!("sim my.ron -n 1000000000000 --report {name}"), words);
    }
    project.refuses("new loop", "exists already");
}
