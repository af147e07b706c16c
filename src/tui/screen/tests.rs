use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode::{self, Char, Down, End, Enter, Esc, Right, Tab};

use super::playing::Playing;
use super::watching::Watching;
use super::{Screen, draw};
use crate::record::Record;
use crate::render::text::battle::Detail;
use crate::tui::tests::session;
use crate::{Blueprint, Command, Scenario};
use ratatui::crossterm::event::{KeyEvent, KeyModifiers};

/// A scenario that rolls no dice before the first attack, so its first screens do not depend on the policies.
const YARD: &str = r#"(
    name: "The yard",
    map: Rows([". . T . . . . . . .", " . . . . . . . . . .", ". . . . . ~ . . . .", " . # . . . ~ . . . ."]),
    weapons: {"sword": (damage: Medium)},
    species: {
        "guard": (weapon: "sword", speed: 3, initiative: Fixed(30)),
        "thug": (initiative: Fixed(20)),
        "ogre": (size: Large, health: Points(20), initiative: Fixed(10)),
        "rats": (size: Swarm(4), health: Points(2), initiative: Fixed(5)),
    },
    sides: [
        (name: "Watch", units: [(species: "guard", at: (2, 1))]),
        (name: "Gang", policy: Idle, units: [
            (species: "thug", at: (3, 1)), (species: "ogre", at: (8, 1)), (species: "rats", at: (7, 0)),
        ]),
    ],
)"#;

fn yard(settings: &[&str]) -> Scenario {
    let mut blueprint = Blueprint::parse(YARD).unwrap();
    settings.iter().for_each(|setting| _ = blueprint.set(setting).unwrap());
    blueprint.build().unwrap()
}

fn press(screen: &mut impl Screen, keys: &[KeyCode]) {
    keys.iter().for_each(|&key| assert!(screen.press(key.into()).is_continue()));
}

fn type_in(screen: &mut impl Screen, line: &str) {
    press(screen, &line.chars().map(Char).chain([Enter]).collect::<Vec<_>>());
}

fn view(screen: &mut impl Screen, columns: u16, rows: u16) -> String {
    let mut terminal = Terminal::new(TestBackend::new(columns, rows)).unwrap();
    terminal.draw(|frame| draw(screen, frame)).unwrap();
    let rows = terminal.backend().buffer().content.chunks(columns.max(1).into());
    rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned() + "\n").collect()
}

#[test]
fn the_views_of_a_game_fit_80_by_24() {
    let session = &mut session(&yard(&[]), 1, &[0]);
    let screen = &mut Playing::new(session);
    insta::assert_snapshot!("opening", view(screen, 80, 24));
    press(screen, &[Tab, Enter]);
    insta::assert_snapshot!("attack_menu", view(screen, 80, 24));
    press(screen, &[Esc, Char('?')]);
    insta::assert_snapshot!("help", view(screen, 80, 24));
    press(screen, &[Esc, Char('v')]);
    insta::assert_snapshot!("overview", view(screen, 80, 24));
    press(screen, &[Esc, Char('d'), Tab]);
    insta::assert_snapshot!("wide", view(screen, 132, 24));
}

#[test]
fn a_typed_attack_shows_its_odds_and_waits_for_enter() {
    let session = &mut session(&yard(&[]), 1, &[0]);
    let screen = &mut Playing::new(session);
    type_in(screen, ":attack thug");
    let shown = view(screen, 120, 30);
    assert!(shown.contains("64% to hit; Medium 49.14%, Serious 12.6%, Lethal 1.62%"), "{shown}");
    assert!(shown.contains("Attack +0, Defence -10") && screen.game().view().round == 1);
    press(screen, &[Enter]);
    assert!(view(screen, 120, 30).contains("guard 1 attacks thug 1 with sword"));
    press(screen, &[Char('u')]);
    assert!(!view(screen, 120, 30).contains("guard 1 attacks"));
}

#[test]
fn a_large_map_scrolls_with_the_cursor() {
    let session = &mut session(&yard(&["map=Rect(width: 120, height: 90)"]), 1, &[0]);
    let screen = &mut Playing::new(session);
    press(screen, &[[Right; 200], [Down; 200]].concat());
    let shown = view(screen, 80, 24);
    assert!(shown.contains("119,89: open") && shown.contains("\n 89 ") && !shown.contains("[g1]-"), "{shown}");
}

#[test]
fn every_view_survives_any_size() {
    let session = &mut session(&yard(&[]), 1, &[0]);
    let screen = &mut Playing::new(session);
    for keys in [&[][..], &[Tab, Enter], &[Esc, Char('?')], &[Esc, Char('s')], &[Enter], &[Char('A')]] {
        press(screen, keys);
        for columns in [0, 1, 39, 40, 41, 80, 123, 124, 300] {
            for rows in [0, 1, 15, 16, 17, 24, 70] {
                assert_eq!(view(screen, columns, rows).trim().is_empty(), columns == 0 || rows == 0);
            }
        }
    }
}

#[test]
fn a_save_that_fails_does_not_quit() {
    let session = &mut session(&yard(&[]), 1, &[0]);
    let screen = &mut Playing::new(session);
    press(screen, &[Char('d'), Char('q'), Char('s')]);
    assert!(view(screen, 80, 24).contains("Not saved: the disk is full"));
    press(screen, &[Char('q')]);
    assert!(screen.press(Char('y').into()).is_break());
}

#[test]
fn an_interrupt_offers_to_save_what_is_unsaved_and_a_second_leaves() {
    let session = &mut session(&yard(&[]), 1, &[0]);
    let screen = &mut Playing::new(session);
    assert!(screen.interrupt().is_break());
    press(screen, &[Char('d'), Char('?')]);
    assert!(screen.interrupt().is_continue() && view(screen, 80, 24).contains("save and quit"));
    assert!(screen.interrupt().is_break());
}

#[test]
fn an_interrupt_does_not_lift_the_curtain() {
    let session = &mut session(&yard(&["rules.modules=[Fog]"]), 1, &[0, 1]);
    let screen = &mut Playing::new(session);
    press(screen, &[Char('d'), Enter]);
    assert!(screen.interrupt().is_continue() && view(screen, 80, 24).trim().starts_with("Leave the battle?"));
    press(screen, &[Esc]);
    assert_eq!(view(screen, 80, 24).trim(), "Gang: press Enter when only you can see.");
}

#[test]
fn a_curtain_falls_between_players_who_have_secrets() {
    let session = &mut session(&yard(&["rules.modules=[Fog]"]), 1, &[0, 1]);
    let screen = &mut Playing::new(session);
    press(screen, &[Char('d'), Enter]);
    assert_eq!(view(screen, 80, 24).trim(), "Gang: press Enter when only you can see.");
    press(screen, &[Enter]);
    assert!(view(screen, 80, 24).contains("thug 1 of Gang acts"));
}

#[test]
fn a_replay_steps_forward_and_back() {
    let record = Record::load("tests/fixtures/records/record-1.json").unwrap();
    let screen = &mut Watching::new(&record, Detail::Full);
    let start = view(screen, 80, 24);
    press(screen, &[Down, Right]);
    insta::assert_snapshot!("replay", view(screen, 80, 24));
    press(screen, &[End]);
    assert!(view(screen, 80, 24).contains("Victory for"));
    press(screen, &[KeyCode::Home]);
    assert_eq!(view(screen, 80, 24).lines().take(12).collect::<Vec<_>>(), start.lines().take(12).collect::<Vec<_>>());
}

fn reactions() -> Scenario {
    Scenario::load("tests/it/files/reactions.ron").unwrap()
}

#[test]
fn a_move_that_draws_a_strike_is_lit_apart_and_waits_for_enter() {
    let session = &mut session(&reactions(), 1, &[0]);
    let screen = &mut Playing::new(session);
    assert!(view(screen, 80, 24).contains("?.? ?.? [k1]"));
    for key in [Enter, Char('m')] {
        press(screen, &[Char('c'), KeyCode::Left, key]);
        assert!(view(screen, 120, 30).contains("Warning: ogre 1 would make an opportunity attack"));
        press(screen, &[Esc]);
    }
    assert!(!view(screen, 120, 30).contains("moves from"));
    press(screen, &[Enter, Enter]);
    assert!(view(screen, 120, 30).contains("knight 1 moves from 2,2 to 1,2"));
}

#[test]
fn a_line_is_listed_from_anywhere_and_follows_its_aim() {
    let session = &mut session(&reactions(), 1, &[0]);
    let screen = &mut Playing::new(session);
    press(screen, &[Char('a'), Char('l'), Char('a'), Char('n')]);
    assert!(view(screen, 120, 30).contains("> cast lance at"));
    press(screen, &[Esc]);
    type_in(screen, ":cast lance at 3,2");
    assert!(view(screen, 120, 30).contains("[k1](o1++.o+(h1++.o+"));
    for _ in 0..2 {
        assert!(screen.press(KeyEvent::new(KeyCode::Left, KeyModifiers::SHIFT)).is_continue());
    }
    assert!(view(screen, 120, 30).contains("+. ++. +[k1](o1)"));
    press(screen, &[Enter]);
    assert!(view(screen, 120, 30).contains("knight 1 uses lance at 1,2"));
}

#[test]
fn a_replay_stops_where_a_turn_is_put_off_and_where_it_is_taken() {
    let game = &mut session(&reactions(), 1, &[0]).game;
    for command in [Command::Delay, Command::EndTurn, Command::Defend] {
        game.command(command).unwrap();
    }
    let record = game.record().unwrap();
    let screen = &mut Watching::new(&record, Detail::Full);
    press(screen, &[Right]);
    assert!(view(screen, 80, 24).contains("Turns: [k1] [a1] (o1)"));
    press(screen, &[Right; 5]);
    assert!(!view(screen, 80, 24).contains("takes the turn"));
    press(screen, &[Right]);
    let shown = view(screen, 80, 24);
    assert!(shown.contains("knight 1 takes the turn that it put off") && shown.contains("round 1: turn 7"), "{shown}");
}
