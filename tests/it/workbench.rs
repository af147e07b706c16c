//! `hexfray open`, as its page talks to it. `tests/browser` has the page itself.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::support::{json, program, write};

const DUEL: &str = r#"// A duel.
(
    include: ["@bestiary", "units.csv"],
    map: Rows([". . . . ."]),
    species: {
        "knight": (weapon: "sword",   speed: 4), // Slow on purpose.
    },
    sides: [
        (name: "West", policy: Brute, units: [(species: "knight", at: (0, 0))]),
        (name: "East", policy: Brute, units: [(species: "squire", at: (4, 0)), (species: "wolf", at: (3, 0))]),
    ],
)
"#;
const SHEET: &str = "species,speed,notes\r\nsquire,3,\"young, keen\"\r\n";

struct Workbench {
    process: Child,
    folder: tempfile::TempDir,
    host: String,
    /// The path that holds the secret, with both slashes.
    root: String,
}

impl Workbench {
    fn open() -> Self {
        let folder = tempfile::tempdir().unwrap();
        write(folder.path(), "units.csv", SHEET);
        write(folder.path(), "duel.ron", DUEL);
        let mut command = Command::new(program());
        command.args(["open", "duel.ron", "--no-browser", "-n", "60"]).current_dir(folder.path());
        let (mut process, mut address) =
            (command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap(), String::new());
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let (host, secret) = address.trim().strip_prefix("http://").unwrap().split_once('/').unwrap();
        Self { process, folder, host: host.to_owned(), root: format!("/{secret}") }
    }

    /// The status and the body.
    fn request(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let (mut stream, mut reply) = (TcpStream::connect(&self.host).unwrap(), String::new());
        let plain = format!("Connection: close\r\nContent-Type: application/json\r\nContent-Length: {}", body.len());
        stream.write_all(format!("{line} HTTP/1.1\r\n{headers}\r\n{plain}\r\n\r\n{body}").as_bytes()).unwrap();
        stream.read_to_string(&mut reply).unwrap();
        (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn own_headers(&self) -> String {
        format!("Host: {0}\r\nOrigin: http://{0}", self.host)
    }

    fn send(&self, command: Value) -> Value {
        let (_, reply) = self.request(&format!("POST {}command", self.root), &self.own_headers(), &command.to_string());
        serde_json::from_str(&reply).unwrap()
    }

    #[track_caller]
    fn set(&self, path: &str, value: &str) {
        assert_eq!(self.send(json!({"command": "set", "path": path, "value": value}))["error"], Value::Null);
    }

    /// The posts, once they pass a test.
    #[track_caller]
    fn posts(&self, are_ready: impl Fn(&Value) -> bool) -> Value {
        let (mut posts, mut seen) = (json!({}), 0);
        for _ in 0..300 {
            let (_, news) = self.request(&format!("GET {}news/{seen}", self.root), &self.own_headers(), "");
            let news: Value = serde_json::from_str(&news).unwrap();
            posts.as_object_mut().unwrap().extend(news["posts"].as_object().unwrap().clone());
            seen = news["seen"].as_u64().unwrap();
            if are_ready(&posts) {
                return posts;
            }
        }
        panic!("{posts}");
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.folder.path().join(file)).unwrap()
    }

    fn path(&self) -> &Path {
        self.folder.path()
    }
}

impl Drop for Workbench {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}

#[test]
fn only_its_own_page_may_drive_it() {
    let bench = Workbench::open();
    let (Workbench { host, root, .. }, own) = (&bench, bench.own_headers());
    let set = json!({"command": "set", "path": "rules.round_limit", "value": "7"}).to_string();
    let strangers = [
        ("POST /command".to_owned(), own.clone()),
        (format!("POST /{}/command", "0".repeat(32)), own.clone()),
        (format!("POST {root}command"), format!("Host: {host}")),
        (format!("POST {root}command"), format!("Host: {host}\r\nOrigin: http://example.test")),
        (format!("POST {root}command"), format!("Host: {host}\r\nOrigin: null")),
        (format!("POST {root}command"), "Host: example.test\r\nOrigin: http://example.test".to_owned()),
        (format!("GET {root}"), "Host: example.test".to_owned()),
    ];
    for (line, headers) in strangers {
        assert_eq!(bench.request(&line, &headers, &set).0, 403, "{line} {headers}");
    }
    assert_eq!(bench.posts(|_| true)["scenario"]["changes"], json!([]));
    assert_eq!(bench.request(&format!("GET {root}"), &own, "").0, 200);
    assert_eq!(bench.request(&format!("GET {root}..%2Fduel.ron"), &own, "").0, 404);
}

#[test]
fn a_change_cannot_make_it_read_a_file_that_is_not_the_scenarios() {
    let bench = Workbench::open();
    write(bench.path(), "other.tmx", "a secret");
    write(bench.path(), "other.ron", "a secret");
    for (path, value) in [("map", r#"Tiled("other.tmx")"#), ("include", r#"["other.ron"]"#)] {
        let reply = bench.send(json!({"command": "set", "path": path, "value": value}));
        assert!(reply["error"].as_str().is_some_and(|why| !why.contains("secret")), "{reply}");
    }
}

#[test]
fn the_odds_of_a_change_are_those_that_compare_gives() {
    let bench = Workbench::open();
    bench.set("sides.West.policy", "Idle");
    let posts = bench.posts(|own| own["odds"]["state"] == "done" && own["odds"]["draft"] == own["scenario"]["draft"]);
    let file = bench.path().join("duel.ron");
    let compared = json(&format!("compare {} --with sides.West.policy=Idle -n 60", file.display()));
    let points = 100.0 * compared["sides"][0]["difference"].as_f64().unwrap();
    assert_eq!(posts["odds"]["all"]["rows"][0]["difference"]["figures"][0], format!("{points:+.1}"));
}

#[test]
fn saving_changes_only_the_values_each_in_the_file_that_holds_it() {
    let bench = Workbench::open();
    bench.set("species.knight.speed", "6");
    bench.set("species.squire.speed", "5");
    bench.send(json!({"command": "paint", "glyph": "T", "hexes": [[2, 0]]}));
    assert_eq!(bench.read("duel.ron"), DUEL);
    bench.send(json!({"command": "save"}));
    assert_eq!(bench.read("duel.ron"), DUEL.replace("speed: 4", "speed: 6").replace(". . . . .", ". . T . ."));
    assert_eq!(bench.read("units.csv"), SHEET.replace('3', "5"));
}

#[test]
fn a_value_of_a_built_in_library_is_saved_as_an_override() {
    let bench = Workbench::open();
    bench.set("species.wolf.speed", "2");
    bench.send(json!({"command": "save"}));
    let saved = bench.read("duel.ron");
    assert!(saved.contains(r#""wolf": (speed: 2)"#) && DUEL.lines().all(|line| saved.contains(line)), "{saved}");
}

#[test]
fn an_edit_made_meanwhile_in_an_editor_is_never_overwritten() {
    let bench = Workbench::open();
    bench.set("species.knight.speed", "6");
    bench.set("species.squire.speed", "5");
    let edited = DUEL.replace("speed: 4", "speed: 9");
    write(bench.path(), "duel.ron", &edited);
    let posts = bench.posts(|own| own["scenario"]["set_aside"][0]["change"]["path"] == "species.knight.speed");
    assert_eq!(posts["scenario"]["changes"][0]["path"], "species.squire.speed");
    bench.send(json!({"command": "save"}));
    assert_eq!([bench.read("duel.ron"), bench.read("units.csv")], [edited, SHEET.replace('3', "5")]);
}
