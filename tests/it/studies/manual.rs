//! The commands of the README, the tutorial and the studies' page, run in order with one battle each.
//!
//! With `REWRITE_MANUAL` naming an optimised program, they run in full and their output is written into the pages:
//!
//! ```sh
//! cargo build --release && REWRITE_MANUAL=target/release/hexfray cargo test --test it studies::manual
//! ```
//!
//! Output that ends in `...` keeps its number of paragraphs, and a command shown without output stays so.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const STUDIES: [&str; 7] = ["sim", "compare", "sweep", "tune", "weights", "matrix", "test"];
/// A fit needs more than one battle.
const FIT: [&str; 2] = ["-n300", "--set=sides.*.policy=Brute"];
/// Marks a line of a scenario whose last number is what the latest `tune` found.
const TUNED: &str = "// what tune found";

/// Someone who follows a page, in a folder with a copy of the scenarios.
struct Reader {
    folder: tempfile::TempDir,
    optimised: Option<PathBuf>,
    tuned: String,
    commands: usize,
}

impl Reader {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("scenarios")).unwrap();
        for path in fs::read_dir("scenarios").unwrap().map(|file| file.unwrap().path()).filter(|path| path.is_file()) {
            fs::copy(&path, folder.path().join(&path)).unwrap();
        }
        let optimised = std::env::var_os("REWRITE_MANUAL").map(|program| Path::new(&program).canonicalize().unwrap());
        Self { folder, optimised, tuned: String::new(), commands: 0 }
    }

    /// Gives the block as it should now stand.
    fn follow(&mut self, block: &str) -> String {
        match block.split_once('\n').unwrap() {
            ("console", session) => {
                let session = format!("\n{}", session.trim_end());
                session.split("\n$ ").skip(1).fold("console\n".to_owned(), |block, step| block + &self.step(step))
            }
            ("ron,ignore", text) => {
                let text: String = text.lines().map(|line| self.retuned(line) + "\n").collect();
                let name = text.lines().next().and_then(|line| line.strip_prefix("// ")).expect("a file's name");
                fs::write(self.folder.path().join(name), &text).unwrap();
                format!("ron,ignore\n{text}")
            }
            _ => block.to_owned(),
        }
    }

    fn retuned(&self, line: &str) -> String {
        let is_digit = |letter: char| letter.is_ascii_digit();
        match line.rfind(is_digit).filter(|_| self.optimised.is_some() && line.ends_with(TUNED)) {
            Some(last) => format!("{}{}{}", line[..last].trim_end_matches(is_digit), self.tuned, &line[last + 1..]),
            None => line.to_owned(),
        }
    }

    /// `step` is a command, perhaps of several lines, and the output that the page shows.
    fn step(&mut self, step: &str) -> String {
        let end = step.match_indices('\n').map(|(place, _)| place).find(|&place| !step[..place].ends_with('\\'));
        let (command, shown) = step.split_at(end.unwrap_or(step.len()));
        let (printed, shown) = (self.run(command), shown.trim());
        if shown.is_empty() {
            return format!("$ {command}\n");
        }
        let subject = |text: &str| text.split(':').next().map(str::to_owned);
        assert_eq!(subject(shown), subject(&printed), "{command}");
        if !shown.ends_with("\n...") {
            return format!("$ {command}\n{printed}");
        }
        let kept: Vec<_> = printed.split("\n\n").take(shown.split("\n\n").count()).collect();
        format!("$ {command}\n{}\n...\n", kept.join("\n\n"))
    }

    fn run(&mut self, command: &str) -> String {
        let (command, file) = command.split_once(" > ").map_or((command, None), |(left, file)| (left, Some(file)));
        let mut words = shlex::split(&command.replace("\\\n", "")).unwrap();
        assert_eq!(words.remove(0), "hexfray");
        if self.optimised.is_none() && STUDIES.contains(&words[0].as_str()) {
            if let Some(flag) = words.iter().position(|word| word == "-n" || word == "--precision") {
                words.drain(flag..flag + 2);
            }
            words.push("-n1".to_owned());
        }
        if self.optimised.is_none() && words[0] == "price" {
            words.extend(FIT.map(str::to_owned));
        }
        let program = self.optimised.as_deref().unwrap_or(Path::new(env!("CARGO_BIN_EXE_hexfray")));
        let output = Command::new(program).args(&words).current_dir(self.folder.path()).output().unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        let is_undecided = self.optimised.is_none() && words[0] == "test" && output.status.code() == Some(3);
        assert!(
            output.status.success() || is_undecided,
            "{command}\n{printed}{}",
            String::from_utf8_lossy(&output.stderr)
        );
        if let Some(file) = file {
            fs::write(self.folder.path().join(file), &printed).unwrap();
        }
        if words[0] == "tune" {
            self.tuned = printed.split_once('=').unwrap().1.chars().take_while(char::is_ascii_digit).collect();
        }
        self.commands += 1;
        printed
    }
}

fn follow(page: &str) {
    let (text, mut reader) = (fs::read_to_string(page).unwrap().replace("\r\n", "\n"), Reader::new());
    let part = |(place, part): (usize, &str)| if place % 2 == 1 { reader.follow(part) } else { part.to_owned() };
    let rewritten = text.split("```").enumerate().map(part).collect::<Vec<_>>().join("```");
    assert_eq!(reader.commands, text.matches("\n$ ").count());
    if reader.optimised.is_some() {
        fs::write(page, rewritten).unwrap();
    }
}

#[test]
fn every_command_of_the_tutorial_works() {
    follow("docs/tutorial.md");
}

#[test]
fn every_command_on_the_page_of_studies_works() {
    follow("docs/studies.md");
}

#[test]
fn every_command_of_the_readme_works_and_its_battle_is_the_one_that_run_tells() {
    follow("README.md");
    let (text, mut reader) = (fs::read_to_string("README.md").unwrap(), Reader { optimised: None, ..Reader::new() });
    for command in text.lines().filter_map(|row| row.strip_suffix("` |")?.split_once("| `")).map(|(_, command)| command)
    {
        reader.run(command);
    }
    assert!(reader.commands > 0);

    let told = reader.run("hexfray run scenarios/ford.ron");
    let (mut told, shown) = (told.lines(), text.split("```").find_map(|block| block.strip_prefix("text")).unwrap());
    for line in shown.lines().skip(1) {
        assert!(told.any(|other| other == line), "the battle no longer has: {line}");
    }
}
