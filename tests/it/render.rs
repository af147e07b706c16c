//! The library's renderers give what the program prints.

use hexfray::render::{self, Colour, Detail, Maps, Transcript};
use hexfray::study::{AttackQuery, Bench, Duel, Gauntlet};
use hexfray::{Battle, BattleKey, Scenario};

use crate::scenarios::{FORD, brute_ford};
use crate::support::{hexfray, output};

const KEY: BattleKey = BattleKey { seed: 3, index: 2 };

#[test]
fn a_transcript_is_the_text_of_run_with_colours_or_without() {
    let mut battle = Battle::new(&brute_ford(), KEY);
    battle.set_explaining(true);
    battle.run();
    let (events, transcript) = (battle.take_events(), Transcript::new(KEY).detail(Detail::Explained).maps(Maps::Ends));
    let command = format!("run {FORD} --seed 3 --battle 2 --explain --maps ends");
    let plain = transcript.clone().render(&events);
    assert_eq!(plain, output(&command));
    let coloured = transcript.colour(Colour::Ansi).render(&events);
    assert!(coloured.contains('\x1b') && !plain.contains('\x1b'));
    hexfray(&command).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").assert().stdout(coloured);
}

#[test]
fn a_transcript_that_misses_the_beginning_still_tells_the_end() {
    let mut battle = Battle::new(&brute_ford(), KEY);
    battle.take_events();
    battle.run();
    assert!(Transcript::new(KEY).render(&battle.take_events()).contains("is slain"));
    assert!(Transcript::new(KEY).render(&[]).contains("unfinished"));
}

#[test]
fn the_map_is_the_one_that_run_opens_with() {
    let map = render::map(&Battle::new(&brute_ford(), KEY).scene(), Colour::Plain);
    assert!(map.lines().count() > 5 && output(&format!("run {FORD} --seed 3 --battle 2")).contains(&map), "{map}");
}

#[test]
fn an_exact_result_has_a_page_that_keeps_names_as_text_and_claims_no_intervals() {
    let scenario = Scenario::parse(&crate::scenarios::SPARRING.replace("dummy", "<b>dummy")).unwrap();
    let attack = AttackQuery::new(&scenario, "guard", "<b>dummy").run().unwrap().to_html();
    let duel = Duel::new(&scenario, "guard", "<b>dummy").run().unwrap().to_html();
    for page in [attack, duel] {
        assert!(page.contains("&lt;b&gt;dummy") && !page.contains("<b>") && !page.contains("95%."), "{page}");
    }
    assert!(Bench::new(&scenario).battles(1).run().to_html().contains("Checksum"));
}

#[test]
fn a_page_says_that_its_study_was_cancelled() {
    let gauntlet = Gauntlet::load_with("scenarios/gauntlets/barrow.ron", &["sides.*.policy=Brute"]).unwrap().runs(5);
    assert!(!gauntlet.run().unwrap().to_html().contains("Partial"));
    let token = hexfray::study::CancelToken::new();
    token.cancel();
    let report = gauntlet.cancel_with(&token).run().unwrap();
    assert!(report.to_html().contains("Partial"));
    assert_eq!(report.to_html_with_battles(), report.to_html());
}

#[test]
fn a_scene_has_a_map_of_its_own_with_a_key_and_coordinates() {
    let scene = Battle::new(&Scenario::load("scenarios/dungeon.ron").unwrap(), KEY).scene();
    let map = render::html::map(&scene);
    for part in [">Party<", ">door<", ">spike trap<", ">unaware<", ">wall: no walking", ">16</text>"] {
        assert!(map.contains(part), "{part}");
    }
    assert!(!map.contains("open door") && !map.contains("<button"));
    assert!(render::html::replay(&[]).contains("max=\"0\""));
}
