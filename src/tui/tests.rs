use std::collections::HashSet;
use std::mem::discriminant;

use super::request::Request;
use super::{Game, Session};
use crate::battle::Presence;
use crate::narration::StyledLine;
use crate::render::text::battle::Detail;
use crate::{Battle, BattleKey, Blueprint, Command, Scenario, SideId};

pub(super) fn session(scenario: &Scenario, seed: u64, sides: &[u16]) -> Session {
    let battle = Battle::new(scenario, BattleKey { seed, index: 0 });
    let game = Game::new(battle, Vec::new(), sides.iter().copied().map(SideId).collect(), Detail::Full);
    Session::new(game, "save.json".into(), |_, _| Err("the disk is full".to_owned()))
}

fn ask(session: &mut Session, line: &str) -> String {
    let answer = Request::parse(&session.game, line).map_or_else(|puzzle| vec![puzzle.into()], |it| session.answer(it));
    StyledLine::join(answer.into_iter().chain(session.game.unread_log()), "\u{b6}").to_string()
}

/// Both sides have everything that a command can need.
const ARSENAL: &str = include_str!("../../tests/fixtures/records/arsenal.ron");

/// Plays both sides of random games, with a kind of command as likely as any other.
fn wander(scenario: &Scenario, seed: u64, mut visit: impl FnMut(&mut Game)) -> Game {
    let (mut game, mut dice) = (session(scenario, seed, &[0, 1]).game, rand_pcg::Pcg32::new(seed, 1));
    for _ in 0..80 {
        game.hand_over();
        visit(&mut game);
        let mut kinds: Vec<Vec<Command>> = Vec::new();
        for &command in game.legal() {
            match kinds.iter_mut().find(|kind| discriminant(&kind[0]) == discriminant(&command)) {
                Some(kind) => kind.push(command),
                None => kinds.push(vec![command]),
            }
        }
        let mut pick = |count: usize| rand::Rng::next_u32(&mut dice) as usize % count;
        let Some(kind) = kinds.get(pick(kinds.len().max(1))) else { break };
        game.command(kind[pick(kind.len())]).unwrap();
    }
    game
}

#[test]
fn every_kind_of_command_reads_back_from_its_own_words() {
    const KINDS: usize = 29;
    let (scenario, mut kinds) = (Scenario::parse(ARSENAL).unwrap(), HashSet::new());
    for seed in 0..12 {
        wander(&scenario, seed, |game| {
            for &command in game.legal() {
                let words = game.command_text(command);
                assert_eq!(Request::parse(game, &words), Ok(Request::Do(command)), "{words}");
                kinds.insert(discriminant(&command));
            }
        });
    }
    assert_eq!(kinds.len(), KINDS);
}

#[test]
fn a_game_with_hints_and_undos_still_verifies() {
    let scenario = Scenario::parse(ARSENAL).unwrap();
    for seed in 0..6 {
        let game = wander(&scenario, seed, |game| {
            if !game.is_over() {
                let before = (game.view().clone(), game.log().to_vec());
                game.plan();
                game.delegate();
                assert!(game.undo());
                game.hand_over();
                assert_eq!((game.view().clone(), game.log().to_vec()), before);
            }
        });
        let difference = game.record().unwrap().verify().unwrap();
        assert!(difference.is_none(), "{difference:?}");
    }
}

const NIGHT: &str = r#"(
    rules: (modules: [Fog], round_limit: 6),
    map: Rows([". . . # . . . .", " . . . # . . . .", ". . . # . . . .", " . . . # . . . .", ". . . . . . . ."]),
    species: {"scout": (initiative: Fixed(20)), "lurker": (initiative: Fixed(10))},
    sides: [
        (name: "Watch", units: [(species: "scout", at: (0, 0))]),
        (name: "Thieves", policy: Idle, units: [(species: "lurker", at: (7, 0))]),
    ],
)"#;

#[test]
fn fog_keeps_an_enemy_out_of_every_answer_until_it_is_seen() {
    let session = &mut session(&Scenario::parse(NIGHT).unwrap(), 1, &[0]);
    for line in ["rest", "units", "map", "nearest", "options", "odds", "look 7,0", "look l1", "attack lu", "log"] {
        let answer = ask(session, line);
        assert!(!answer.contains("lurker") && !answer.contains("(l1)"), "{line}: {answer}");
    }
    ask(session, "move 3,4");
    assert!(ask(session, "move 6,3").contains("lurker 1 comes into view at 7,0"));
    assert!(ask(session, "units").contains("lurker 1"));
}

#[test]
fn under_fog_each_player_is_shown_only_its_own_side() {
    let session = &mut session(&Scenario::parse(NIGHT).unwrap(), 1, &[0, 1]);
    assert!(!ask(session, "move 1,1").contains("lurker"));
    ask(session, "end");
    assert_eq!((session.game.awaited(), session.game.legal()), (Some(SideId(1)), &[][..]));
    session.game.hand_over();
    assert!(!ask(session, "log").contains("scout") && !ask(session, "units").contains("scout"));
}

#[test]
fn the_log_and_the_legal_commands_never_name_what_has_not_been_seen() {
    let mut blueprint = Blueprint::parse(ARSENAL).unwrap();
    let scenario = blueprint.set("sides.*.policy=Random").unwrap().build().unwrap();
    let mut secrets = 0;
    for seed in 0..10 {
        let mut game = session(&scenario, seed, &[0]).game;
        while !game.is_over() {
            let told = game
                .log()
                .iter()
                .map(StyledLine::to_string)
                .chain(game.legal().iter().map(|&it| game.command_text(it)));
            let told = told.collect::<Vec<_>>().join("\n");
            let unseen = game.view().units.iter().filter(|card| card.state.presence == Presence::Absent);
            for card in unseen.filter(|card| card.state.kind == "sneak" || card.state.kind == "snare") {
                assert!(!told.contains(&card.name), "{}: {told}", card.name);
                secrets += 1;
            }
            game.delegate();
        }
    }
    assert!(secrets > 0);
}

#[test]
fn a_unit_goes_by_its_name_its_tag_its_hex_or_the_start_of_its_name() {
    let game = session(&Scenario::load("scenarios/ford.ron").unwrap(), 1, &[0, 1]).game;
    let troll = Request::parse(&game, "attack troll 1").unwrap();
    for words in ["ATTACK  Troll 1", "a t1", "attack 14,3", "attack (14, 4)", "attack tro"] {
        assert_eq!(Request::parse(&game, words).as_ref(), Ok(&troll), "{words}");
    }
    assert_eq!(Request::parse(&game, "attack wolf"), Err("say which: wolf 1, wolf 2, wolf 3".to_owned()));
    assert!(Request::parse(&game, "attack trol 1").unwrap_err().contains("did you mean `troll 1`?"));
    assert!(Request::parse(&game, "atack troll").unwrap_err().contains("did you mean `attack`?"));
}

#[test]
fn no_line_makes_a_game_panic() {
    let session = &mut session(&Scenario::parse(ARSENAL).unwrap(), 1, &[0]);
    let rests =
        ["", "0", "65535,65535", "99999,1", "me", "on", "at at at", "me with 255", "attack -128 might 127", "é 狼"];
    for verb in super::help::verbs().filter(|verb| !["auto", "ai"].contains(verb)) {
        for rest in rests {
            assert!(!ask(session, &format!("odds {verb} {rest}")).is_empty());
            ask(session, &format!("{verb} {rest}"));
        }
    }
}

#[test]
fn an_interrupt_while_the_ai_plays_takes_the_command_back() {
    let mut game = session(&Scenario::parse(ARSENAL).unwrap(), 1, &[0]).game;
    let before = game.battle().snapshot();
    game.is_interrupted = || true;
    game.command(Command::EndTurn).unwrap();
    game.finish();
    assert!(game.battle().snapshot() == before && game.actor().is_some());
}

#[test]
fn random_games_with_reactions_read_back_undo_and_verify() {
    let mut blueprint = Blueprint::load("tests/it/files/reactions.ron").unwrap();
    blueprint.set("rules.modules=[Fog, ZoneOfControl, Opportunity, Overwatch, Delay]").unwrap();
    let (scenario, mut seen) = (blueprint.set("species.*.sight=3").unwrap().build().unwrap(), [false; 2]);
    for seed in 0..2 {
        let game = wander(&scenario, seed, |game| {
            for &command in game.legal() {
                assert_eq!(Request::parse(game, &game.command_text(command)), Ok(Request::Do(command)));
                assert!(!game.preview(command).is_empty());
                seen = [seen[0] || command == Command::Delay, seen[1] || command == Command::Overwatch];
            }
            if game.legal().contains(&Command::Delay) {
                let before = (game.view().clone(), game.log().to_vec());
                game.command(Command::Delay).unwrap();
                assert!(game.undo());
                game.hand_over();
                assert_eq!((game.view().clone(), game.log().to_vec()), before);
            }
        });
        assert!(game.record().unwrap().verify().unwrap().is_none());
    }
    assert_eq!(seen, [true; 2]);
}
