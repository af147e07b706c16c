//! Ctrl-C, a closed pipe and `--watch`, on a program that is still running.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::time::Duration;

use super::DUEL;
use crate::support::{json, write};

fn start(arguments: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hexfray"));
    command.args(shlex::split(arguments).unwrap()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn interrupt(child: Child) -> Output {
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    child.wait_with_output().unwrap()
}

/// Interrupts an endless study once it has begun to write its report, over an earlier one.
fn cut_short(study: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let files = |folder: &Path| std::fs::read_dir(folder).unwrap().count();
    let mut child = start(&format!("{study} -n 1000000000 --report {}", write(folder.path(), "page.html", "earlier")));
    while files(folder.path()) == 1 {
        assert!(child.try_wait().unwrap().is_none(), "{study}");
        std::thread::sleep(Duration::from_millis(10));
    }
    std::thread::sleep(Duration::from_millis(200));
    let output = interrupt(child);
    assert_eq!(output.status.code(), Some(130), "{output:?}");
    assert!(files(folder.path()) == 1 && std::fs::read(folder.path().join("page.html")).unwrap() == b"earlier");
    output
}

#[test]
fn ctrl_c_prints_the_first_battles_marked_as_partial_and_writes_no_file() {
    let mut so_far: serde_json::Value =
        serde_json::from_slice(&cut_short(&format!("sim {DUEL} --format json")).stdout).unwrap();
    assert_eq!(std::mem::replace(&mut so_far["partial"], false.into()), true);
    // A busy machine may not have fought any.
    if so_far["battles"] != 0 {
        assert_eq!(so_far, json(&format!("sim {DUEL} -n {}", so_far["battles"])));
    }
    for study in ["compare --with rules.round_limit=9", "sweep --vary rules.round_limit=7..9", "matrix"] {
        let (command, flags) = study.split_once(' ').unwrap_or((study, ""));
        assert!(cut_short(&format!("{command} {DUEL} {flags}")).stdout.starts_with(b"PARTIAL"));
    }
}

#[test]
fn ctrl_c_is_heard_within_a_battle_which_is_not_counted() {
    let folder = tempfile::tempdir().unwrap();
    // One decision of these takes many minutes.
    let endless = r#"(map: Rect(width: 30, height: 12), species: {"m": (health: Points(9000))}, sides: [
        (name: "A", policy: Search(playouts: 100000), units: [(species: "m", at: (12, 5), count: 30)]),
        (name: "B", policy: Search(playouts: 100000), units: [(species: "m", at: (16, 5), count: 30)])])"#;
    let file = write(folder.path(), "endless.ron", endless);
    for threads in [1, 2] {
        let output = cut_short(&format!("sim {file} --format json --threads {threads}"));
        let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(result["partial"] == true && result["battles"] == 0, "{result}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly_and_does_not_hide_a_failed_test() {
    let failing = "--set 'expect=[(metric: \"Red\", at_least: 0.99)]'";
    for (study, status) in [("sim", 0), ("sim --format csv", 0), ("sim --watch", 0), (&format!("test {failing}"), 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(env!("CARGO_BIN_EXE_hexfray"));
        let output =
            command.args(shlex::split(&format!("{study} {DUEL} -n 50")).unwrap()).stdout(writer).output().unwrap();
        assert!(output.status.code() == Some(status) && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn watch_runs_again_when_an_included_file_is_saved_and_outlives_a_fault() {
    let folder = tempfile::tempdir().unwrap();
    let save = |limit: &str| write(folder.path(), "rules.ron", format!("(rules: (round_limit: {limit}))"));
    save("7");
    let duel = std::fs::read_to_string(DUEL).unwrap().replace("Scenario(", "Scenario(include: [\"rules.ron\"],");
    let scenario = write(folder.path(), "duel.ron", duel.replace("Brute", "Idle"));
    let mut child = start(&format!("sim {scenario} -n 2 --watch --format csv"));
    let mut messages = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut until_watching = || messages.by_ref().take_while(|line| !line.starts_with("Watching")).collect::<String>();
    until_watching();
    save("\"many\"");
    assert!(until_watching().contains("rules.ron"));
    save("12");
    until_watching();
    let output = interrupt(child);
    let text = String::from_utf8(output.stdout).unwrap();
    let rounds: Vec<_> = text.lines().filter_map(|line| line.strip_prefix(",rounds,,2,,")?.split(',').next()).collect();
    assert!(output.status.success() && rounds == ["7", "12"], "{text}");
}
