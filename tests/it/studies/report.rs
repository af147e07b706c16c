//! `--report`, as text and in a browser.

use std::process::Command;

use serde_json::Value;

use super::{MISSION, list};
use crate::support::{json, output};

const STUDIES: [&str; 5] = [
    "sim --swap",
    "sim --policies Brute,Random",
    "compare --with 'species.<b>.skills.melee=10'",
    "sweep --vary 'species.<b>.skills.melee=1..3' --vary 'sides.\"=Raid\".units.0.species=*'",
    "matrix",
];

/// What a study of the mission prints, and its page.
fn report(study: &str) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    let ((command, flags), path) = (study.split_once(' ').unwrap_or((study, "")), folder.path().join("page.html"));
    let text = output(&format!("{command} {MISSION} -n 20 {flags} --report '{}'", path.display()));
    (text, std::fs::read_to_string(&path).unwrap().replace(path.to_str().unwrap(), "page.html"))
}

#[test]
fn a_page_has_the_verdict_first_needs_no_network_and_keeps_names_as_text() {
    for study in STUDIES {
        let (_, page) = report(study);
        let parts = ["id=\"verdict\"", "<svg", "Where units stood and fell", "data-film", "id=\"command\""];
        assert!(parts.map(|part| page.find(part).expect(part)).is_sorted(), "{study}");
        for forbidden in ["http:", "https:", "<b>", "<i>", "<img"] {
            assert!(!page.contains(forbidden), "{forbidden} in {study}");
        }
        assert!(page.contains("&lt;i&gt;Raid&lt;/i&gt; &amp;") && page.matches("</script>").count() == 1);
    }
}

#[test]
fn a_page_is_the_same_on_any_threads_and_does_not_change_what_is_printed() {
    let (one, seven) = (report("sim --threads 1"), report("sim --threads=7"));
    assert!(one == seven && one.0 == output(&format!("sim {MISSION} -n 20")));
}

/// Runs `files/probe.js` in a page, and gives what it saw. `CHROMIUM` may name another browser of the kind.
fn probe(page: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("page.html");
    let listener = "<script>const errors = []; onerror = (message) => errors.push(message);</script>";
    let page = page.replacen("<body>", &format!("<body>{listener}"), 1);
    std::fs::write(&path, format!("{page}<script>{}</script>", include_str!("files/probe.js"))).unwrap();

    let mut browser = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    browser.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]);
    browser.args(["--disable-background-networking", "--disable-component-update"]);
    // Chromium's sandbox refuses to start as root.
    if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n") {
        browser.arg("--no-sandbox");
    }
    browser.arg(format!("--user-data-dir={}", folder.path().join("profile").display()));
    browser.args(["--window-size=420,900", "--virtual-time-budget=600000", "--dump-dom"]).arg(&path);
    let output = browser.output().expect("this test needs chromium on PATH, or named by CHROMIUM");
    let page = String::from_utf8_lossy(&output.stdout);
    let seen = page
        .split_once("<script id=\"seen\" type=\"application/json\">")
        .and_then(|(_, rest)| rest.split_once("</script>"));
    serde_json::from_str(seen.unwrap_or_else(|| panic!("{}", String::from_utf8_lossy(&output.stderr))).0).unwrap()
}

#[test]
#[ignore = "needs chromium"]
fn in_a_browser_every_page_fits_a_phone_and_its_battle_can_be_stepped() {
    for study in STUDIES {
        let (text, page) = report(study);
        let seen = probe(&page);
        assert!(
            list(&seen["errors"]).is_empty() && seen["images"] == 0 && seen["overflows"] == false,
            "{study}: {seen}"
        );
        let verdict = seen["verdict"].as_str().unwrap();
        assert!(!verdict.is_empty() && text.replace('\n', " ").contains(verdict), "{study}: {verdict}");
        let steps = list(&seen["steps"]);
        assert!(
            steps.len() > 1 && steps[0]["position"] == "Start" && steps[0]["board"] != steps[steps.len() - 1]["board"]
        );
        assert!(seen["back"] == steps[steps.len() - 2] && seen["slid"] == steps[1], "{study}");
        assert_eq!(seen["played"], steps[steps.len() - 1]);
    }
}

#[test]
#[ignore = "needs chromium"]
fn in_a_browser_the_battle_is_the_one_that_run_shows() {
    let summary = json(&format!("sim {MISSION} -n 20"));
    let closest = list(&summary["notable"]).iter().find(|pick| pick["kind"] == "closest").unwrap();
    let story = super::prose(&format!("run {MISSION} --battle {}", closest["battle"]));
    let seen = probe(&report("sim").1);
    let steps = list(&seen["steps"]);
    assert!(steps[0]["roster"].as_str().unwrap().contains("</script><img src=x>"));
    let mut rest = story.as_str();
    let log: Vec<_> = steps[1..].iter().flat_map(|step| list(&step["log"])).collect();
    assert!(log.iter().any(|line| line.as_str().unwrap().contains(" attacks ")), "{log:?}");
    for line in log {
        rest = rest.split_once(line.as_str().unwrap()).unwrap_or_else(|| panic!("{line} is not next in {story}")).1;
    }
    assert_eq!(seen["command"], format!("hexfray sim {MISSION} -n 20 --report page.html"));
}
