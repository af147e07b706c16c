//! Someone who follows a page of the manual, in a folder with a copy of the scenarios.

use std::convert::identity;
use std::fs;

use assert_cmd::Command;

use super::excerpt::{Figures, excerpt};
use crate::support::{copy_folder, files_in, program};

/// The commands that fight many battles, and the flags that cut each down. A fit needs more than one battle.
const BATCHES: [(&[&str], &[&str]); 6] = [
    (&["sim", "compare", "sweep", "tune", "weights", "matrix", "test", "gauntlet", "bench"], &["-n1"]),
    (&["price"], &["-n300", "--set=sides.*.policy=Brute"]),
    (&["league"], &["-n2", "--set=sides.*.policy=Brute", "--set=rules.round_limit=1"]),
    (&["armies"], &["-n1", "--search-battles=1", "--rounds=1", "--set=sides.*.policy=Brute"]),
    (
        &["balance"],
        &[
            "-n1",
            "--set=sides.*.policy=Idle",
            "--set=rules.round_limit=1",
            "--set=expect=[(metric: Rounds, at_most: 2)]",
        ],
    ),
    (&["practice", "audit"], &["-n1", "--practice-battles=2"]),
];
/// Marks a line of a scenario whose last number is what the latest `tune` found.
const TUNED: &str = "// what tune found";

#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// Batches are cut down, so what they print is not what a page shows.
    Quick,
    /// Every command is run as it is written.
    Full,
}

pub struct Reader {
    folder: tempfile::TempDir,
    effort: Effort,
    tuned: Option<String>,
    /// How many it has run.
    pub commands: usize,
}

impl Reader {
    pub fn new(effort: Effort) -> Self {
        let folder = tempfile::tempdir().unwrap();
        copy_folder("scenarios", &folder.path().join("scenarios"), identity);
        // The page on the forge supposes that its reader has these.
        for file in files_in("tests/fixtures/release/inputs", ".yaml") {
            fs::copy(&file, folder.path().join(file.file_name().unwrap())).unwrap();
        }
        Self { folder, effort, tuned: None, commands: 0 }
    }

    /// The page as it should stand.
    pub fn follow(&mut self, page: &str) -> String {
        let part = |(place, part): (usize, &str)| if place % 2 == 1 { self.block(part) } else { part.to_owned() };
        page.split("```").enumerate().map(part).collect::<Vec<_>>().join("```")
    }

    fn block(&mut self, block: &str) -> String {
        match block.split_once('\n').unwrap() {
            ("console", session) => {
                assert!(session.starts_with("$ "), "a console block begins with a command:\n{session}");
                let session = format!("\n{}", session.trim_end());
                session.split("\n$ ").skip(1).fold("console\n".to_owned(), |block, step| block + &self.step(step))
            }
            ("ron,ignore", text) if text.starts_with("// ") => {
                let text: String = text.lines().map(|line| self.retuned(line) + "\n").collect();
                self.save(text.lines().next().unwrap().trim_start_matches("// "), &text);
                format!("ron,ignore\n{text}")
            }
            _ => block.to_owned(),
        }
    }

    fn save(&self, file: &str, text: &str) {
        fs::write(self.folder.path().join(file), text).unwrap();
    }

    fn retuned(&self, line: &str) -> String {
        let is_digit = |letter: char| letter.is_ascii_digit();
        match line.rfind(is_digit).filter(|_| line.ends_with(TUNED)).zip(self.tuned.as_ref()) {
            Some((last, tuned)) => format!("{}{tuned}{}", line[..last].trim_end_matches(is_digit), &line[last + 1..]),
            None => line.to_owned(),
        }
    }

    /// `step` is a command, perhaps of several lines, and the output that the page shows.
    fn step(&mut self, step: &str) -> String {
        let end = step.match_indices('\n').map(|(place, _)| place).find(|&place| !step[..place].ends_with('\\'));
        let (command, shown) =
            end.map_or((step, String::new()), |end| (&step[..end], format!("{}\n", &step[end + 1..])));
        // A page gives its reader a file by showing it.
        if let Some(file) = command.strip_prefix("cat ").filter(|file| !self.folder.path().join(file).exists()) {
            self.save(file, &shown);
        }
        let figures = if command.starts_with("hexfray bench") { Figures::Timings } else { Figures::Exact };
        match self.run(command) {
            Some(printed) if !shown.is_empty() => format!("$ {command}\n{}", excerpt(&shown, &printed, figures)),
            _ => format!("$ {command}\n{shown}"),
        }
    }

    /// What a command prints on standard output, unless it was cut down. It may end in `| jq ...` or `> FILE`.
    pub fn run(&mut self, command: &str) -> Option<String> {
        let (command, file) = command.split_once(" > ").map_or((command, None), |(left, file)| (left, Some(file)));
        let (command, filter) = command.split_once(" | jq ").map_or((command, None), |(left, jq)| (left, Some(jq)));
        let words = shlex::split(&command.replace("\\\n", "")).unwrap();
        let (printed, is_whole) = match words[0].as_str() {
            "cp" => (
                fs::copy(self.folder.path().join(&words[1]), self.folder.path().join(&words[2]))
                    .map(|_| String::new())
                    .unwrap(),
                true,
            ),
            "hexfray" => self.hexfray(words[1..].to_vec()),
            "cat" => (fs::read_to_string(self.folder.path().join(&words[1])).unwrap(), true),
            "echo" => (words[1..].join(" ") + "\n", true),
            other => panic!("this test cannot run `{other}`"),
        };
        self.commands += 1;
        let printed = match filter {
            // `cargo test` needs only Rust.
            Some(_) if self.effort == Effort::Quick => return None,
            Some(filter) => {
                let ended = Command::new("jq").args(shlex::split(filter).unwrap()).write_stdin(printed).unwrap();
                String::from_utf8(ended.stdout).unwrap()
            }
            None => printed,
        };
        if let Some(file) = file {
            self.save(file, &printed);
            return Some(String::new());
        }
        is_whole.then_some(printed)
    }

    /// What the program prints, and whether that is of all the battles that were asked for.
    fn hexfray(&mut self, mut words: Vec<String>) -> (String, bool) {
        let name = words[0].clone();
        let batch = BATCHES.iter().find(|(names, _)| names.contains(&name.as_str()));
        let cut = batch.filter(|_| self.effort == Effort::Quick).map(|(_, flags)| flags);
        if let Some(flags) = cut {
            if let Some(flag) = words.iter().position(|word| word == "-n" || word == "--precision") {
                words.drain(flag..flag + 2);
            }
            words.extend(flags.iter().map(|&flag| flag.to_owned()));
            if words.iter().any(|word| word == "--best") {
                words.extend(["--search-battles=1", "--rounds=1"].map(str::to_owned));
            }
        }
        let mut command = Command::new(program());
        let ended = command.args(&words).env_remove("CLICOLOR_FORCE").current_dir(self.folder.path()).output().unwrap();
        let (printed, errors) = (String::from_utf8(ended.stdout).unwrap(), String::from_utf8_lossy(&ended.stderr));
        // A page may show expectations that are not met.
        let is_verdict = ["test", "balance"].contains(&name.as_str()) && matches!(ended.status.code(), Some(1 | 3));
        assert!(ended.status.success() || is_verdict, "hexfray {}\n{printed}{errors}", words.join(" "));
        if name == "tune" && cut.is_none() {
            self.tuned = Some(printed.split_once('=').unwrap().1.chars().take_while(char::is_ascii_digit).collect());
        }
        let merges_cut_shards = name == "merge" && self.effort == Effort::Quick;
        (printed, cut.is_none() && !merges_cut_shards)
    }
}
