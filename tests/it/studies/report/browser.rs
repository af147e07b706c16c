//! Pages in a real browser, at a phone's width.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use hexfray::battle::{Presence, UnitCard};
use hexfray::render::html;
use hexfray::rules::Health;
use hexfray::{Battle, BattleKey, Coord, Event, Scenario, Scene};
use serde_json::{Value, json};

use super::{MISSION, STUDIES, VAULT, list, report, report_on};
use crate::studies::prose;
use crate::support::json;

/// A window cannot be as narrow as a phone, so the page is in a frame, which hands on what the probe saw.
const PHONE: &str = r#"<iframe src="page.html" width="390" height="800"></iframe><script>
onmessage = ({ data }) => {
  const note = Object.assign(document.createElement("script"), { id: "seen", type: "application/json" });
  note.textContent = data.replaceAll("<", "\\u003c");
  document.body.append(note);
};
</script>"#;

/// Runs `files/probe.js` in a page, and gives what it saw. `CHROMIUM` may name another browser of the kind.
fn probe(page: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let listener = "<script>window.errors = []; onerror = (message) => errors.push(message);</script>";
    let page = page.replacen("<body>", &format!("<body>{listener}"), 1);
    let page = format!("{page}<script>{}</script>", include_str!("../files/probe.js"));
    std::fs::write(folder.path().join("page.html"), page).unwrap();
    std::fs::write(folder.path().join("phone.html"), PHONE).unwrap();

    let mut browser = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    browser.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]);
    browser.args(["--disable-background-networking", "--disable-component-update", "--hide-scrollbars"]);
    // Chromium's sandbox refuses to start as root.
    if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n") {
        browser.arg("--no-sandbox");
    }
    browser.arg(format!("--user-data-dir={}", folder.path().join("profile").display()));
    browser.args(["--virtual-time-budget=20000", "--dump-dom"]).arg(folder.path().join("phone.html"));
    let output = browser.output().expect("this test needs chromium on PATH, or named by CHROMIUM");
    let page = String::from_utf8_lossy(&output.stdout);
    let seen = page
        .split_once("<script id=\"seen\" type=\"application/json\">")
        .and_then(|(_, rest)| rest.split_once("</script>"));
    let seen = seen.unwrap_or_else(|| panic!("{}", String::from_utf8_lossy(&output.stderr))).0;
    let seen: Value = serde_json::from_str(seen).unwrap();
    assert_eq!((&seen["errors"], &seen["width"]), (&json!([]), &json!(390)));
    seen
}

/// A page of one's own, which puts a replay in after it has loaded.
fn own_page(events: &[Event]) -> String {
    let part = serde_json::to_string(&html::replay(events)).unwrap().replace('<', "\\u003c");
    let (style, script) = (html::STYLE, html::SCRIPT);
    format!(
        "<!DOCTYPE html><meta charset=utf-8><style>{style}</style><body><main></main><script>{script}</script>\
         <script>document.querySelector('main').innerHTML = {part};</script>"
    )
}

/// The events of a battle, and the scene of each turn as the next turn begins, with the events since the last.
fn play(file: &str, index: u64) -> (Vec<Event>, Vec<(Scene, Vec<Event>)>) {
    let mut battle = Battle::new(&Scenario::load(file).unwrap(), BattleKey { seed: 1, index });
    let (mut events, mut turns, mut scene, mut since) = (Vec::new(), Vec::new(), Scene::default(), Vec::new());
    loop {
        for event in battle.take_events() {
            if let Event::TurnBegan { .. } | Event::Resumed { .. } = event {
                turns.push((scene.clone(), std::mem::take(&mut since)));
            }
            scene.apply(&event);
            since.push(event.clone());
            events.push(event);
        }
        assert_eq!(scene.units, battle.scene().units, "the events keep up with the engine");
        if battle.outcome().is_some() {
            turns.push((battle.scene(), since));
            return (events, turns);
        }
        battle.step();
    }
}

fn has(items: &Value, item: &str) -> bool {
    list(items).iter().any(|own| own == item)
}

/// A unit's piece on the map and its row in the roster.
#[track_caller]
fn assert_shown(stage: &Value, scene: &Scene, card: &UnitCard, place: &str) {
    let (state, key) = (&card.state, card.id.index().to_string());
    let (piece, row) = (&stage["pieces"][&key], &stage["rows"][&key]);
    let place = format!("{place}, {}: {piece} {row}", card.name);
    let is_on_map = matches!(state.presence, Presence::Standing | Presence::Dying | Presence::Dead);
    assert_eq!((!piece.is_null(), row.is_null()), (is_on_map, state.presence == Presence::Absent), "{place}");
    if is_on_map {
        assert!(has(&piece["classes"], json!(state.presence).as_str().unwrap()), "{place}");
    }
    if state.presence != Presence::Standing {
        return;
    }
    assert_eq!(piece["hexes"], json!(state.hexes), "{place}");
    let side = card.side.map_or("Objects", |side| &scene.sides[side.index()].name);
    assert!(row["name"] == card.name.as_str() && row["side"] == side, "{place}");
    assert_eq!([has(&piece["classes"], "unseen"), has(&row["chips"], "hidden")], [state.hidden; 2], "{place}");
    assert_eq!([piece["asleep"] == true, has(&row["chips"], "unaware")], [state.unaware; 2], "{place}");
    assert!(card.name.starts_with(&state.kind) || has(&row["chips"], &state.kind), "{place}");
    for (status, rounds) in &state.statuses {
        let rounds = rounds.map(|rounds| format!(" ({rounds})")).unwrap_or_default();
        let mut chips = list(&row["chips"]).iter().filter_map(Value::as_str);
        assert!(chips.any(|chip| chip.starts_with(status) && chip.ends_with(&rounds)), "{place}");
    }
    match state.vitals.map(|vitals| vitals.health) {
        Some(Health::Wounds(track)) => {
            assert_eq!(row["boxes"], json!([0, 1, 2, 3].map(|row| [track.boxes[row], track.marked[row]])), "{place}");
        }
        Some(Health::Points(pool)) => {
            assert!(row["health"].as_str().unwrap().starts_with(&format!("{}/{}", pool.left, pool.full)), "{place}");
        }
        _ => assert_eq!(row["health"], "", "{place}"),
    }
}

/// What the turn's events leave on the map, and what lies on it.
#[track_caller]
fn assert_traced(stage: &Value, scene: &Scene, events: &[Event], place: &str) {
    let clouds: Vec<_> = scene.clouds.iter().map(|cloud| &cloud.hexes).collect();
    assert_eq!(stage["areas"]["cloud"], json!(clouds), "{place}");
    let marks: Vec<_> = scene.marks.iter().map(|mark| &mark.hexes).collect();
    assert_eq!(stage["areas"]["marked"], json!(marks), "{place}");
    let struck = events.iter().filter_map(|event| match event {
        Event::MarkStruck { mark, .. } => Some(&mark.hexes),
        _ => None,
    });
    assert_eq!(stage["areas"]["struck"], json!(struck.collect::<Vec<_>>()), "{place}");
    let blasts = events.iter().filter_map(|event| match event {
        Event::Blasted { at, radius, .. } => Some((at, radius)),
        _ => None,
    });
    let drawn: Vec<Vec<Coord>> = serde_json::from_value(stage["areas"]["blast"].clone()).unwrap();
    assert_eq!(drawn.len(), blasts.clone().count(), "{place}");
    for (hexes, (at, radius)) in drawn.iter().zip(blasts) {
        assert_eq!(hexes.iter().map(|hex| hex.distance_to(*at)).max(), Some(*radius), "{place}");
    }
    let lines = |kind: &str| list(&stage["lines"]).iter().filter(|own| *own == kind).count();
    let count = |is_meant: fn(&Event) -> bool| events.iter().filter(|event| is_meant(event)).count();
    assert_eq!(lines("move"), count(|event| matches!(event, Event::Moved { path, .. } if !path.is_empty())), "{place}");
    assert_eq!(
        lines("forced"),
        count(|event| matches!(event, Event::Displaced { path, .. } if !path.is_empty())),
        "{place}"
    );
    assert_eq!(lines("transformed"), count(|event| matches!(event, Event::Transformed { .. })), "{place}");
    assert_eq!(lines("hit") + lines("miss"), count(|event| matches!(event, Event::Attacked { .. })), "{place}");
}

#[test]
#[ignore = "needs chromium"]
fn every_frame_is_the_engines_scene() {
    let shipped = ["dungeon", "ambush", "dragon", "firefight", "necromancer", "phalanx", "swarm"];
    // The pictures of each kind of object, and the sorts of thing that some frame showed.
    let (mut icons, mut sorts) = (BTreeMap::<String, BTreeSet<String>>::new(), BTreeSet::new());
    for file in shipped
        .map(|name| format!("scenarios/{name}.ron"))
        .iter()
        .map(String::as_str)
        .chain([VAULT, "tests/it/studies/files/boss.ron"])
    {
        let (events, turns) = play(file, 0);
        let seen = probe(&own_page(&events));
        assert_eq!(list(&seen["steps"]).len(), turns.len(), "{file}");
        for (number, (step, (scene, events))) in list(&seen["steps"]).iter().zip(&turns).enumerate() {
            let (stage, place) = (&step["stages"][0], format!("{file}, frame {number}"));
            assert_traced(stage, scene, events, &place);
            for card in &scene.units {
                assert_shown(stage, scene, card, &place);
                let piece = &stage["pieces"][card.id.index().to_string()];
                if card.state.presence == Presence::Standing {
                    let is_acting = matches!(events[0], Event::TurnBegan { unit, .. } | Event::Resumed { unit, .. } if unit == card.id);
                    assert_eq!(has(&piece["classes"], "acting"), is_acting, "{place}");
                    if card.side.is_none() {
                        icons.entry(card.state.kind.clone()).or_default().insert(piece["icon"].to_string());
                    }
                }
                let state = &card.state;
                let flags = [("hidden", state.hidden), ("unaware", state.unaware), ("big", state.hexes.len() > 1)];
                let flags = flags.into_iter().chain([("status", !state.statuses.is_empty())]);
                sorts.extend(flags.filter(|(_, holds)| *holds).map(|(sort, _)| sort.to_owned()));
            }
            let areas = stage["areas"].as_object().unwrap().iter().filter(|(_, drawn)| !list(drawn).is_empty());
            sorts.extend(areas.map(|(sort, _)| sort.clone()));
            sorts.extend(list(&stage["lines"]).iter().map(|sort| sort.as_str().unwrap().to_owned()));
        }
    }
    for sort in ["hidden", "unaware", "big", "status", "blast", "cloud", "marked", "struck", "forced", "transformed"] {
        assert!(sorts.contains(sort), "no battle has {sort}");
    }
    let kinds = ["door", "open door", "locked door", "chest", "empty chest", "spike trap", "snare", "powder keg"];
    assert!(kinds.iter().all(|kind| icons[*kind].len() == 1), "{icons:?}");
    assert_eq!(kinds.iter().map(|kind| &icons[*kind]).collect::<BTreeSet<_>>().len(), kinds.len());
}

#[test]
#[ignore = "needs chromium"]
fn every_page_fits_a_phone_and_its_battle_can_be_stepped() {
    let wide =
        report_on("scenarios/dungeon.ron", "matrix --set sides.*.policy=Brute --species wolf,knight,thief,priest");
    for (study, (text, page)) in STUDIES.into_iter().map(|study| (study, report(study))).chain([("wide", wide)]) {
        let seen = probe(&page);
        assert!(seen["images"] == 0 && seen["overflows"] == false, "{study}");
        assert_eq!(seen["cut_off"], json!([]), "{study}");
        let verdict = seen["verdict"].as_str().unwrap();
        assert!(!verdict.is_empty() && text.replace('\n', " ").contains(verdict), "{study}: {verdict}");
        let steps = list(&seen["steps"]);
        let last = steps.len() - 1;
        assert!(last > 0 && steps[0]["position"] == "Start" && steps[0]["stages"] != steps[last]["stages"]);
        assert!(
            seen["back"] == steps[last - 1] && seen["slid"] == steps[1] && seen["played"] == steps[last],
            "{study}"
        );
    }
}

/// Asserts that one stage's log is a part of what `run` prints, in order.
#[track_caller]
fn assert_told(steps: &[Value], stage: usize, run: &str) {
    let story = prose(run).replace("AtLeast(Round, 5).", "round 5 is reached.");
    let stages = steps[1..].iter().map(|step| &step["stages"][stage]).filter(|stage| stage["waiting"] == false);
    let log: Vec<_> = stages.flat_map(|stage| list(&stage["log"])).map(|line| line.as_str().unwrap()).collect();
    assert!(log.iter().any(|line| line.contains(" attacks ")) && log[log.len() - 1].contains(" after "), "{log:?}");
    log.into_iter().fold(story.as_str(), |rest, line| {
        rest.split_once(line).unwrap_or_else(|| panic!("{line} is not next in {story}")).1
    });
}

#[test]
#[ignore = "needs chromium"]
fn the_battle_is_the_one_that_run_shows() {
    let summary = json(&format!("sim {MISSION} -n 20"));
    let closest = list(&summary["notable"]).iter().find(|pick| pick["kind"] == "closest").unwrap();
    let seen = probe(&report("sim").1);
    assert_eq!(seen["steps"][0]["stages"][0]["rows"]["0"]["name"], "</script><img src=x>");
    assert_told(list(&seen["steps"]), 0, &format!("run {MISSION} --battle {}", closest["battle"]));
    assert_eq!(seen["command"], format!("hexfray sim {MISSION} -n 20 --report page.html"));
}

#[test]
#[ignore = "needs chromium"]
fn a_comparison_steps_both_battles_and_jumps_to_where_they_part() {
    let (file, change) = ("scenarios/bench_4v4.ron", "sides.West.units.0.skills.melee=9");
    let example = &json(&format!("compare {file} -n 20 --with {change}"))["example"];
    let seen = probe(&report_on(file, &format!("compare --with {change}")).1);
    let (steps, parting) = (list(&seen["steps"]), seen["parting"].as_u64().unwrap() as usize);
    let run = format!("run {file} --battle {}", example["battle"]);
    assert_told(steps, 0, &run);
    assert_told(steps, 1, &format!("{run} --set {change}"));

    assert!(parting > 0 && steps[parting]["position"].as_str().unwrap().ends_with("they part"));
    for stages in steps[..parting].iter().map(|step| &step["stages"]) {
        assert!(stages[0]["pieces"] == stages[1]["pieces"] && stages[0]["rows"] == stages[1]["rows"]);
    }
    for (stage, branch) in ["base", "variant"].into_iter().enumerate() {
        assert!(list(&steps[parting]["stages"][stage]["log"]).contains(&example[branch]["event"]));
    }
}
