//! `hexfray serve`, called over loopback on a port that it picked.

use std::collections::BTreeSet;
use std::io::{ErrorKind, Read, Write};

use serde_json::json;

use crate::attack::{attack, lines};
use crate::server::Server;

const PLAIN: &str = r#"{"modifiers": {"rollModifiers": {"bo": 100}}}"#;

#[test]
fn an_attack_goes_from_draft_to_rolled_to_applied_and_then_cannot_change() {
    let server = Server::start(&[]);
    let path = server.draft(PLAIN);
    let roll = || server.call("PATCH", &format!("{path}/roll"), r#"{"roll": 12, "damageRoll": 9}"#);
    let apply = || server.call("POST", &format!("{path}/apply"), "");
    assert_eq!(apply().0, 409);
    assert_eq!(server.call("PATCH", &format!("{path}/roll"), r#"{"roll": 21}"#).0, 400);
    let (_, rolled) = roll();
    assert_eq!([&rolled["status"], &rolled["result"]["labelResult"]], ["rolled", "4S"]);
    assert_eq!([&rolled["roll"]["roll"], &rolled["result"]["hitPoints"]], [12, 4]);
    assert_eq!(roll().0, 409);
    let (_, applied) = apply();
    assert_eq!([&applied["status"], &applied["result"]["criticals"][0]["status"]], ["applied", "applied"]);
    assert_eq!([roll().0, apply().0], [409, 409]);
    assert_eq!(server.call("GET", &path, ""), (200, applied));
}

#[test]
fn a_seed_gives_the_same_attack_as_the_command_does() {
    let server = Server::start(&["--seed", "99"]);
    let request = json!({"modifiers": {"rollModifiers": {"bo": 63}}, "seed": 7});
    let path = server.draft(&request.to_string());
    assert_eq!(server.call("PATCH", &format!("{path}/roll"), "").1, attack(&request, ""));
}

#[test]
fn an_action_becomes_one_attack_for_each_hand() {
    let server = Server::start(&[]);
    let action = r#"{"actionId": "a", "tacticalGameId": "g", "characterId": "ilka", "actionType": "attack",
        "round": 2, "actionPoints": 1, "attacks": [
            {"attackMode": "main_hand", "targetId": "x", "parry": {"targetId": "x", "value": 15}, "status": "draft"},
            {"attackMode": "off_hand", "targetId": "y", "modifiers": {"rollModifiers": {"bo": 50}}},
        ]}"#;
    let (status, reply) = server.call("POST", "actions", action);
    assert_eq!((status, &reply["round"], &reply["attacks"][0]["parry"]["value"]), (201, &json!(2), &json!(15)));
    let kept = |place: usize| {
        server.call("GET", &format!("attacks/{}", reply["attacks"][place]["id"].as_str().unwrap()), "").1
    };
    assert_eq!(lines(&kept(0)), json!({"parrying": -15, "targets": -20, "bo_action_points_penalty": -25}));
    assert_eq!(lines(&kept(1)), json!({"bo": 50, "off_hand": -20, "targets": -20, "bo_action_points_penalty": -25}));
    assert_eq!([&kept(1)["sourceId"], &kept(1)["targetId"], &kept(1)["actionId"]], ["ilka", "y", "a"]);
}

#[test]
fn of_several_clients_each_gets_its_own_attacks_and_only_one_rolls_a_shared_one() {
    let server = Server::start(&[]);
    let shared = format!("{}/roll", server.draft(PLAIN));
    let client = || (server.call("PATCH", &shared, "").0, [(); 10].map(|()| server.draft(PLAIN)));
    let results =
        std::thread::scope(|scope| [(); 8].map(|()| scope.spawn(client)).map(|client| client.join().unwrap()));
    assert_eq!(results.iter().filter(|(status, _)| *status == 200).count(), 1);
    assert_eq!(results.iter().flat_map(|(_, paths)| paths).collect::<BTreeSet<_>>().len(), 80);
}

#[test]
fn only_the_newest_attacks_are_kept() {
    let server = Server::start(&["--keep", "16"]);
    let paths = [(); 17].map(|()| server.draft(PLAIN));
    assert_eq!([0, 1, 16].map(|place| server.call("GET", &paths[place], "").0), [404, 200, 200]);
}

#[test]
fn large_attacks_are_forgotten_once_they_fill_the_memory() {
    let server = Server::start(&["--memory", "1"]);
    let text = "x".repeat(15_000);
    let request = json!({"actionId": text, "modifiers": {"skills": [{"name": "lore", "value": text}]}}).to_string();
    let paths = [(); 40].map(|()| server.draft(&request));
    // A megabyte holds at most 34 of them.
    assert_eq!([0, 5, 10, 39].map(|place| server.call("GET", &paths[place], "").0), [404, 404, 200, 200]);
    assert!(server.call("GET", &paths[0], "").1["error"].as_str().unwrap().contains("1 MB"));
}

#[test]
fn a_connection_is_closed_when_it_is_idle_or_stalls_in_its_headers_or_body() {
    let server = Server::start(&["--timeout", "1"]);
    let cases = [
        ("", ""),
        ("POST /api/v1/attacks HTTP/1.1\r\nHo", ""),
        ("POST /api/v1/attacks HTTP/1.1\r\nContent-Length: 9\r\n\r\n{", "HTTP/1.1 408"),
        ("GET /api/v1/attacks/none HTTP/1.1\r\n\r\n", "HTTP/1.1 404"),
    ];
    let streams = cases.map(|(sent, status)| {
        let mut stream = server.connect();
        stream.write_all(sent.as_bytes()).unwrap();
        (stream, status)
    });
    for (mut stream, status) in streams {
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        assert_eq!(reply.get(..12).unwrap_or_default(), status);
    }
    assert_eq!(server.draft(PLAIN), "attacks/attack_001");
}

#[test]
fn a_client_that_reads_no_replies_is_dropped() {
    let server = Server::start(&["--timeout", "1"]);
    let (mut stream, requests) = (server.connect(), "GET /api/v1/openapi.json HTTP/1.1\r\n\r\n".repeat(1_000));
    let error = std::iter::repeat_with(|| stream.write_all(requests.as_bytes())).find_map(Result::err).unwrap();
    assert!(![ErrorKind::WouldBlock, ErrorKind::TimedOut].contains(&error.kind()), "{error}");
}

#[test]
fn a_bad_request_gets_a_json_refusal_and_changes_nothing() {
    let server = Server::start(&[]);
    let half_bad = r#"{"attacks": [{}, {"modifiers": {"skills": [{"name": "footwork", "value": "much"}]}}]}"#;
    for (method, path, body, status) in [
        ("POST", "attacks", br#"{"modifiers": {"situations": {"dodge": 3}}}"#.to_vec(), 400),
        ("POST", "attacks", b"\xff\xc0".to_vec(), 400),
        ("POST", "attacks", b"[".repeat(30_000), 400),
        ("POST", "attacks", [b"{a:".repeat(500), b"1".to_vec(), b"}".repeat(500)].concat(), 400),
        ("POST", "attacks", b" ".repeat(33_000), 413),
        ("POST", "actions", half_bad.into(), 400),
        ("POST", "actions", br#"{"attacks": [[]], "actionPoints": 0}"#.to_vec(), 400),
        ("GET", "attacks/attack_001", Vec::new(), 404),
        ("GET", "attacks/%ff", Vec::new(), 400),
        ("GET", "elsewhere", Vec::new(), 404),
        ("PUT", "attacks", Vec::new(), 405),
    ] {
        let (got, reply) = server.call(method, path, body);
        assert!(got == status && reply["error"].is_string(), "{method} {path}: {got} {reply}");
    }
    assert_eq!(server.draft(PLAIN), "attacks/attack_001");
}

#[test]
fn the_description_lists_just_the_fields_that_requests_take() {
    let server = Server::start(&[]);
    let schemas = server.call("GET", "openapi.json", "").1["components"]["schemas"].clone();
    for (schema, path, request) in [
        ("AttackRequest", "attacks", "{x: 1}"),
        ("Modifiers", "attacks", "{modifiers: {x: 1}}"),
        ("RollModifiers", "attacks", "{modifiers: {rollModifiers: {x: 1}}}"),
        ("Situations", "attacks", "{modifiers: {situations: {x: 1}}}"),
        ("Weapon", "attacks", "{weapon: {x: 1}}"),
        ("Target", "attacks", "{target: {x: 1}}"),
        ("Action", "actions", "{x: 1}"),
        ("DeclaredAttack", "actions", "{attacks: [{x: 1}]}"),
    ] {
        let refusal = server.call("POST", path, request).1;
        let allowed: BTreeSet<_> = refusal["error"].as_str().unwrap().split('`').skip(3).step_by(2).collect();
        assert_eq!(allowed, schemas[schema]["properties"].as_object().unwrap().keys().map(String::as_str).collect());
    }
}
