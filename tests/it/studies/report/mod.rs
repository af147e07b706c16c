//! `--report`, as text. `browser` has it in a browser.

mod browser;

use hexfray::study::{Compare, Sim};
use hexfray::{Blueprint, Command, Policy, Turn};

use super::{DUEL, MISSION, list, number};
use crate::support::{json, output};

const VAULT: &str = "tests/it/studies/files/vault.ron";

const STUDIES: [&str; 6] = [
    "sim --swap",
    "sim --policies Brute,Random",
    "compare --with 'species.<b>.skills.melee=10'",
    "sweep --vary 'species.<b>.skills.melee=1..3' --vary 'sides.\"=Raid\".units.0.species=*'",
    "sweep --vary 'species.<b>.skills.melee=0..10' --policies Brute,Random",
    "matrix",
];

/// What a study of the mission prints, and its page.
fn report(study: &str) -> (String, String) {
    report_on(MISSION, study)
}

fn report_on(file: &str, study: &str) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    let ((command, flags), path) = (study.split_once(' ').unwrap_or((study, "")), folder.path().join("page.html"));
    let text = output(&format!("{command} {file} -n 20 {flags} --report '{}'", path.display()));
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

/// Each text that stands between `start` and the next `end`.
fn between<'a>(page: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    page.split(start).skip(1).map(|rest| rest.split_once(end).unwrap().0).collect()
}

#[test]
fn a_full_stop_in_a_name_does_not_split_the_headline() {
    let (_, page) = report_on(DUEL, "sim --set 'sides.Blue.policy=Idle' --set 'sides.Red.name=\"St. Anne Guard\"'");
    let headline = between(&page, "id=\"verdict\"><strong>", "</strong>")[0];
    assert!(headline.contains("St. Anne Guard") && headline.ends_with(")."), "{headline}");
}

#[test]
fn objectives_are_in_words() {
    for (code, words) in [
        ("Exists([On(\"open\"), Near(\"Ada\", 1)])", "any of the units on open within 1 of Ada is standing"),
        ("AtLeast(Round, 5)", "round 5 is reached"),
        (
            "Not(Any([Out(\"second\"), Below(Round, 3)]))",
            "not every one of the second units is out and round 3 is reached",
        ),
        (
            "All([Out(\"Blue\"), Any([Above(Round, 2), Draw])])",
            "Blue is out and (it is after round 2 or the battle is a draw)",
        ),
        ("AtMost(Health(\"Blue\"), 50)", "the health of Blue is at most 50%"),
        ("Above(2, Standing(\"Blue\"))", "less than 2 of the Blue units are standing"),
    ] {
        let (_, page) = report_on(DUEL, &format!("sim --set 'sides.Red.objective={code}'"));
        let page = page.split_once("id=\"command\"").unwrap().0;
        assert!(page.contains(&format!("Red wins when {words}.")), "{:?}", between(page, "Red wins ", "<"));
        assert!(!page.contains(&code[..code.find('(').unwrap() + 1]), "{code}");
    }
}

#[test]
fn the_heat_maps_count_each_turn_and_each_fall_once_whatever_the_size() {
    let flags = "--set sides.Wild.units.1.count=0 --set 'sides.\"St. Anne Guard\".policy=Brute'";
    let summary = json(&format!("sim {VAULT} -n 20 {flags}"));
    let lost: f64 = list(&summary["losses"]).iter().map(|side| 20.0 * number(&side["mean"])).sum();
    assert!(number(&summary["losses"][1]["mean"]) > 0.0, "the big unit must fall");
    let (_, page) = report_on(VAULT, &format!("sim {flags}"));
    let count = |caption: &str| between(&page, &format!("{caption}</strong>: "), " ")[0].replace(',', "");
    assert_eq!(count("Where units fell"), format!("{lost:.0}"));
    assert_eq!(count("Where turns began"), summary["unit_turns"].to_string());
}

#[test]
fn a_matrix_of_species_names_its_sides_by_species() {
    let (_, page) = report_on("scenarios/ford.ron", "matrix --species wolf,guard --set sides.*.policy=Brute");
    let maps = page.split_once("Where units stood and fell").unwrap().1.split_once("id=\"command\"").unwrap().0;
    assert!(maps.contains("\nwolf: ") && maps.contains("\nguard: "));
    assert!(!maps.contains("Guards") && !maps.contains("Pack"));
}

#[test]
fn a_page_says_why_its_battle_was_chosen() {
    for (study, why) in STUDIES.into_iter().zip(["closest", "closest", "winner changed", "even", "even", "nearest"]) {
        assert!(between(&report(study).1, "class=\"why\">", "<")[0].contains(why), "{study}");
    }
}

#[test]
fn a_comparison_gives_the_base_value_written_or_not() {
    let changes = "--with species.*.skills.melee=9 --with rules.round_limit=2 --with sides.@Keep.policy=Idle";
    let (_, page) = report(&format!("compare {changes}"));
    assert_eq!(between(&page, "from <strong>", "<"), ["4 or 3", "100", "Brute"]);
    assert_eq!(between(&page, " to <strong>", "<"), ["9", "2", "Idle"]);
}

#[test]
fn a_sweep_marks_its_most_even_cell_and_charts_each_policy() {
    // Only the middle value makes the duellists equal.
    let vary = "--set species.second.skills.melee=5 --vary species.first.skills.melee=0,5,10";
    let (_, page) = report_on(DUEL, &format!("sweep {vary} --policies Brute,Tactician"));
    let marked = between(&page, "<tr class=\"even\">", "</td>");
    assert!(marked.len() == 2 && marked.iter().all(|cell| cell.ends_with(">5")), "{marked:?}");
    let chart = between(&page, "class=\"curves\"", "</section>");
    assert!(chart.len() == 1 && chart[0].contains(">Brute<") && chart[0].contains(">Tactician<"));
    assert_eq!(chart[0].matches("class=\"even\" cx").count(), 2);

    let (_, page) = report_on(DUEL, &format!("sweep {vary} --vary rules.round_limit=1,99"));
    let row = between(&page, "<tr", "</tr>").into_iter().find(|row| row.contains(" even\"")).unwrap();
    assert!(row.contains(">5<") && row.contains(" even\" data-label=\"99\""), "{row}");
}

struct Pacifist;

impl Policy for Pacifist {
    fn decide(&mut self, _: &mut Turn<'_>) -> Command {
        Command::EndTurn
    }
}

#[test]
fn the_heat_maps_and_the_replay_are_played_by_the_users_own_policies() {
    let duel = Blueprint::load(DUEL).unwrap();
    let [red, blue] = ["Red", "Blue"].map(|name| duel.build().unwrap().side(name).unwrap());
    let sim = Sim::new(&duel).battles(4).threads(2);
    let compare = Compare::new(&duel).with("rules.round_limit", 3).battles(4);
    assert!(sim.run().unwrap().to_html_with_battles().contains(" attacks "));
    let (sim, compare) = (
        sim.policy(red, || Pacifist).policy(blue, || Pacifist),
        compare.policy(red, || Pacifist).policy(blue, || Pacifist),
    );
    for page in [
        sim.run().unwrap().to_html_with_battles(),
        sim.run_across(["Brute", "Random"]).unwrap().to_html_with_battles(),
        sim.batch().unwrap().report().to_html_with_battles(),
        compare.run().unwrap().to_html_with_battles(),
    ] {
        assert!(page.contains(" waits") && !page.contains(" attacks "));
        assert_eq!(between(&page, "Where units fell</strong>: ", " ").concat().trim_matches('0'), "");
    }
}
