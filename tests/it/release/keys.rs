//! Every JSON key and CSV column that the release printed is still printed, with the same type of value.

use std::collections::BTreeSet;
use std::convert::identity;

use serde_json::Value;

use super::listing::assert_kept;
use super::{FIXTURES, Released};
use crate::server::Server;
use crate::support::copy_folder;

/// The path and type of every value, such as `.sides[].wins number`. An event's fields are filed under its kind.
fn paths(value: &Value) -> BTreeSet<String> {
    fn walk(value: &Value, path: &str, found: &mut BTreeSet<String>) {
        match value {
            Value::Object(fields) => {
                let kind = value["event"].as_str().map(|kind| format!("({kind})")).unwrap_or_default();
                fields.iter().for_each(|(key, field)| walk(field, &format!("{path}{kind}.{key}"), found));
            }
            Value::Array(items) => items.iter().for_each(|item| walk(item, &format!("{path}[]"), found)),
            _ => {}
        }
        let kind = match value {
            Value::Null => "null",
            Value::Bool(_) => "boolean",
            Value::Number(_) => "number",
            Value::String(_) => "string",
            Value::Array(_) => "array",
            Value::Object(_) => "object",
        };
        found.insert(format!("{path} {kind}"));
    }
    let mut found = BTreeSet::new();
    walk(value, "", &mut found);
    found
}

/// The released scenarios, and the other files that the pinned commands read.
fn inputs() -> Released {
    let released = Released::new();
    for folder in ["inputs", "shards"] {
        copy_folder(format!("{FIXTURES}/{folder}"), released.0.path(), identity);
    }
    std::fs::copy("tests/fixtures/records/record-1.json", released.0.path().join("record.json")).unwrap();
    released
}

/// The same study of policies on enough battles to fill its lists. The pinned handful makes no answer clear.
fn with_evidence(command: &str) -> Option<String> {
    let (study, rest) = command.split_once(" -n ").filter(|_| command.contains("--policies"))?;
    let (_, flags) = rest.split_once(' ')?;
    // Brute reaches this target between the two values, and Idle is far above it.
    let (battles, flags) = if study.starts_with("tune") {
        (1000, flags.replace("--target 0.5", "--target 0.73"))
    } else {
        (40, flags.to_owned())
    };
    Some(format!("{study} -n {battles} {flags}"))
}

#[test]
fn every_json_key_is_kept() {
    let released = inputs();
    assert_kept("keys.txt", |command| {
        let printed =
            released.output(command) + &with_evidence(command).map(|more| released.output(&more)).unwrap_or_default();
        serde_json::Deserializer::from_str(&printed).into_iter().flat_map(|value| paths(&value.unwrap())).collect()
    });
}

#[test]
fn every_csv_column_is_kept() {
    let released = inputs();
    assert_kept("columns.txt", |command| {
        let printed = released.output(command);
        let written = command.split_once("--battles-csv ").map(|(_, file)| released.0.path().join(file));
        let sheet = written.map_or(printed, |file| std::fs::read_to_string(file).unwrap());
        let mut reader = csv::Reader::from_reader(sheet.as_bytes());
        reader.headers().unwrap().iter().map(str::to_owned).collect()
    });
}

/// A heading is a list of requests to a new server, each `METHOD ROUTE BODY`. The last reply is pinned.
#[test]
fn every_route_of_the_service_keeps_its_status_and_keys() {
    assert_kept("service.txt", |requests| {
        let server = Server::start(&[]);
        let call = |request: &str| {
            let mut words = request.splitn(3, ' ');
            let [method, route, body] = [(); 3].map(|()| words.next().unwrap_or_default());
            let is_file = body.ends_with(".json");
            let body = if is_file { std::fs::read(format!("{FIXTURES}/inputs/{body}")).unwrap() } else { body.into() };
            server.call(method, route, body)
        };
        let (status, reply) = requests.split("; ").map(call).collect::<Vec<_>>().pop().unwrap();
        let facts = if reply.get("openapi").is_some() { described(&reply) } else { paths(&reply) };
        facts.into_iter().chain([format!("status {status}")]).collect()
    });
}

/// The routes, fields and choices of value in an OpenAPI description, whose wording is free to change.
fn described(api: &Value) -> BTreeSet<String> {
    let entries = |value: &Value| value.as_object().cloned().unwrap_or_default();
    let mut facts = BTreeSet::new();
    for (route, methods) in entries(&api["paths"]) {
        facts.extend(entries(&methods).keys().map(|method| format!("{route} {method}")));
    }
    for (name, schema) in entries(&api["components"]["schemas"]) {
        for (field, about) in entries(&schema["properties"]) {
            let choices = about["enum"].as_array().into_iter().flatten();
            facts.extend(choices.map(|choice| format!("{name}.{field} may be {choice}")));
            facts.insert(format!("{name}.{field}"));
        }
    }
    facts
}
