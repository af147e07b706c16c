//! What each event says.

use super::blows::{blow, contested, rolled};
use super::names::{listed, tactic_words};
use super::{Ink, Names, Phrase, counted, direction_name, order_name, phrase, place, spell};
use crate::battle::{Contest, EndReason, Joining, Loss, Manner, Mark, Progress, Struck, Trial};
use crate::rules::{AttackLedger, Manoeuvre};
use crate::{Command, Event, Outcome, Scene, SideId, UnitId, Verdict};

/// An event in one line of plain text, given the scene before it. None for one that says nothing of its
/// own, such as the choice of an attack, which the attack itself tells of.
pub(crate) fn sentence(scene: &Scene, event: &Event) -> Option<String> {
    let lines = tell(Names::of(scene), event);
    let (first, rest) = lines.split_first()?;
    Some(if rest.is_empty() { first.to_string() } else { format!("{first} {}", Phrase::join(rest.to_vec(), "; ")) })
}

/// Who won and why.
pub(crate) fn ending(scene: &Scene, outcome: Outcome) -> String {
    let rounds = counted(outcome.rounds, "round");
    let why = match (outcome.reason, outcome.verdict) {
        (EndReason::Elimination, Verdict::Won(_)) => "no enemy is left in the fight".to_owned(),
        (EndReason::Elimination, _) => "nobody is left in the fight".to_owned(),
        (EndReason::Objective(side), _) => {
            let objective = scene.sides.get(side.index()).and_then(|side| side.objective.as_deref()).unwrap_or("?");
            format!("{} met its objective, {objective}", Names::of(scene).side(side))
        }
        (EndReason::Objectives, _) => "hostile sides met their objectives together".to_owned(),
        (EndReason::RoundLimit, _) => "the round limit is reached".to_owned(),
    };
    let verdict = match outcome.verdict {
        Verdict::Won(alliance) => format!("Victory for {}", listed(&scene.alliances, alliance.into())),
        Verdict::Draw => "A draw".to_owned(),
        Verdict::Timeout => "A timeout".to_owned(),
    };
    Phrase::from(format!("{verdict} after {rounds}: {why}.")).to_string()
}

/// The lines of an event. Any after the first are its details.
pub(super) fn tell(names: Names, event: &Event) -> Vec<Phrase> {
    match event {
        Event::Attacked { unit, target, weapon, manner, spot, ledger, blows } => {
            let spot = spot.as_ref().map(|spot| format!(" in the {spot}")).unwrap_or_default();
            let (verb, after) = attack_words(*manner);
            let head = phrase![names.unit(*unit), verb, names.unit(*target), after, spot, " with ", weapon];
            with_blows(head, blows, ledger)
        }
        Event::Harmed { unit, cause, ledger, blows, .. } => {
            with_blows(phrase![names.unit(*unit), " suffers from ", cause], blows, ledger)
        }
        Event::Judged { progress } => progress.iter().map(|progress| progress_line(names, progress)).collect(),
        _ => line(names, event).into_iter().collect(),
    }
}

fn attack_words(manner: Manner) -> (&'static str, &'static str) {
    match manner {
        Manner::Normal => (" attacks ", ""),
        Manner::Strong => (" makes a strong attack on ", ""),
        Manner::Counter => (" counters ", ""),
        Manner::Bash => (" bashes ", ""),
        Manner::Burst => (" makes several attacks on ", ""),
        Manner::Spread => (" attacks ", ", among others,"),
        Manner::Stray => (" also catches ", ""),
        Manner::Manoeuvre(Manoeuvre::Disarm) => (" tries to disarm ", ""),
        Manner::Manoeuvre(Manoeuvre::Break) => (" tries to break the weapon of ", ""),
        Manner::Manoeuvre(Manoeuvre::Trip) => (" tries to trip ", ""),
        Manner::Manoeuvre(Manoeuvre::Grapple) => (" tries to grapple ", ""),
        Manner::Manoeuvre(Manoeuvre::Precise) => (" makes a precise attack on ", ""),
    }
}

fn with_blows(head: Phrase, blows: &[Struck], ledger: &AttackLedger) -> Vec<Phrase> {
    const MAX_TOLD: usize = 12;
    if let [only] = blows {
        return vec![phrase![head, ": ", blow(only, ledger)]];
    }
    let hits = blows.iter().filter(|struck| struck.blow.hit).count();
    let mut lines = vec![phrase![head, format!(": {hits} of {} blows hit", blows.len())]];
    if blows.len() <= MAX_TOLD {
        lines[0].push(":");
        lines.extend(blows.iter().map(|struck| blow(struck, ledger)));
    }
    lines
}

pub(super) fn progress_line(names: Names, progress: &Progress) -> Phrase {
    let readings = progress.readings.iter().map(|reading| {
        format!("{} = {} (needs {})", reading.what, (reading.value * 100.0).round() / 100.0, reading.goal)
    });
    let state = if progress.met { Ink::Boon.on("met") } else { "not met".into() };
    let colon = if progress.readings.is_empty() { "" } else { ": " };
    phrase!["Objective of ", names.side(progress.side), ", ", state, colon, Phrase::join(readings, "; ")]
}

fn line(names: Names, event: &Event) -> Option<Phrase> {
    let who = |unit: &UnitId| names.unit(*unit);
    let is_object = |unit: &UnitId| names.card(*unit).is_some_and(|card| card.side.is_none());
    Some(match event {
        Event::RoundBegan { round, .. } => Ink::Strong.on(format!("Round {round}")),
        Event::TurnLost { unit, exhausted: true } => phrase![who(unit), " is too exhausted to act"],
        Event::TurnLost { unit, exhausted: false } => phrase![who(unit), " loses its turn"],
        Event::Chose { unit, command } => phrase![who(unit), " ", choice(names, *unit, *command)?],
        Event::Refused { unit, command, refusal } => {
            phrase![who(unit), format!(" cannot `{}`: {refusal}", spell(names.scene, *unit, *command))]
        }
        Event::Moved { unit, from, path } => {
            phrase![who(unit), format!(" moves from {} to {}", place(*from), place(*path.last()?))]
        }
        Event::Rested { unit, gained } if gained.0 == 0 => phrase![who(unit), " rests"],
        Event::Rested { unit, gained } => phrase![who(unit), format!(" rests, and regains {gained} energy")],
        Event::Exhausted { unit } => phrase![who(unit), " is exhausted, and will lose its next turn"],
        Event::Blasted { at, radius, .. } => {
            Ink::Harm.on(format!("A blast at {} reaches {}", place(*at), counted(*radius, "hex")))
        }
        Event::Critical { target, total, name, .. } => {
            phrase![Ink::Harm.on("Critical"), " on ", who(target), format!(", {total} on the table: {name}")]
        }
        Event::Checked { unit, trial, about, check } => {
            let about = about.as_ref().map_or_else(|| "it".into(), who);
            let attempt = match trial {
                Trial::Aim => " takes aim".into(),
                Trial::Dive => " dives for cover".into(),
                Trial::Find => phrase![" looks for ", about],
                Trial::Operate => phrase![" works at ", about],
                Trial::Power => phrase![" tries to affect ", about],
                Trial::Resist => " tries to resist".into(),
            };
            phrase![who(unit), attempt, ": ", rolled(*check), if check.succeeded() { " succeeds" } else { " fails" }]
        }
        Event::Opposed { unit, other, contest, won, check, .. } => {
            let [wins, loses] = contest_words(*contest);
            let dice = check.map(|check| format!(": {}", contested(check))).unwrap_or_default();
            phrase![who(unit), if *won { wins } else { loses }, who(other), dice]
        }
        Event::Worn { unit, by } => phrase![who(unit), format!(" is worn down: Defence -{by}")],
        Event::Healed { unit, revived: true } => phrase![who(unit), Ink::Boon.on(" is back on its feet")],
        Event::Healed { unit, revived: false } => phrase![who(unit), Ink::Boon.on(" is healed")],
        Event::Gained { unit, energy, mana } => {
            let (by, what) = if *mana == 0 { (energy, "energy") } else { (mana, "mana") };
            phrase![who(unit), format!(" {} {} {what}", if *by < 0 { "loses" } else { "gains" }, by.unsigned_abs())]
        }
        Event::StatusBegan { unit, status, rounds } => {
            let lasting = rounds.map(|rounds| format!(" for {}", counted(rounds, "round"))).unwrap_or_default();
            phrase![who(unit), " is now ", Ink::Strong.on(status), lasting]
        }
        Event::StatusEnded { unit, status } => phrase![who(unit), " is no longer ", status],
        Event::Lost { unit, thing, how: Loss::Dropped } => phrase![who(unit), " drops its ", thing],
        Event::Lost { unit, thing, how: Loss::Broken } => phrase!["The ", thing, " of ", who(unit), " breaks"],
        Event::Lost { unit, thing, how: Loss::Spent } => phrase![who(unit), " has used up its ", thing],
        Event::Received { unit, item } => phrase![who(unit), " gets ", item],
        Event::Released { unit, other } => phrase![who(unit), " and ", who(other), " come apart"],
        Event::Clouded { formed: Some(name), clouds } => {
            let hexes = counted(clouds.last()?.hexes.len() as u64, "hex");
            phrase![Ink::Cloud.on(name), " spreads over ", hexes]
        }
        Event::Clouded { formed: None, clouds } if clouds.len() < names.scene.clouds.len() => "A cloud clears".into(),
        Event::Joined { unit, how } => phrase![who(unit), joining_words(*how)],
        Event::Revealed { unit, by: Some(finder) } => phrase![who(finder), " discovers ", who(unit)],
        Event::Revealed { unit, by: None } => phrase![who(unit), " is hidden no longer"],
        Event::Sprung { unit, by } => phrase![who(by), " sets off ", who(unit)],
        Event::Became { unit, kind } => phrase![who(unit), " is now: ", kind],
        Event::Shrank { unit, members } => phrase![who(unit), " is down to ", counted(*members, "member")],
        Event::Gone { unit } if is_object(unit) => phrase![who(unit), " is gone"],
        Event::Gone { unit } => phrase![who(unit), Ink::Harm.on(" breaks up")],
        Event::Fell { unit, dying: true } => phrase![who(unit), Ink::Harm.on(" falls, dying")],
        Event::Fell { unit, .. } if is_object(unit) => phrase![who(unit), Ink::Harm.on(" is destroyed")],
        Event::Fell { unit, .. } => phrase![who(unit), Ink::Harm.on(" is slain")],
        Event::Fled { unit } => phrase![who(unit), " flees the field"],
        Event::Ended { outcome } => verdict_ink(names.scene, *outcome).on(ending(names.scene, *outcome)),
        Event::Began { .. }
        | Event::TurnBegan { .. }
        | Event::Weighed { .. }
        | Event::Attacked { .. }
        | Event::Harmed { .. }
        | Event::Clouded { .. }
        | Event::Updated { .. }
        | Event::Judged { .. } => return None,
    })
}

fn verdict_ink(scene: &Scene, outcome: Outcome) -> Ink {
    let winner = scene.sides.iter().position(|side| outcome.verdict == Verdict::Won(side.alliance));
    winner.map_or(Ink::Strong, |side| Ink::Side(SideId(side as u16)))
}

/// If it is won, and if it is lost.
fn contest_words(contest: Contest) -> [&'static str; 2] {
    match contest {
        Contest::Manoeuvre(Manoeuvre::Disarm) => [" disarms ", " fails to disarm "],
        Contest::Manoeuvre(Manoeuvre::Break) => [" breaks the weapon of ", " fails to break the weapon of "],
        Contest::Manoeuvre(Manoeuvre::Trip) => [" trips ", " fails to trip "],
        Contest::Manoeuvre(Manoeuvre::Grapple) => [" gets a hold on ", " fails to get a hold on "],
        Contest::Manoeuvre(Manoeuvre::Precise) => [" finds a gap in the guard of ", " finds no gap in the guard of "],
        Contest::BreakFree => [" breaks free of ", " fails to break free of "],
        Contest::Flee => [" gets away from ", " fails to get away from "],
        Contest::Notice => [" catches a glimpse of ", " fails to notice "],
    }
}

fn joining_words(how: Joining) -> &'static str {
    match how {
        Joining::Arrived => " arrives",
        Joining::Summoned => " is summoned",
        Joining::Roused => " is roused, and joins the fight",
        Joining::Called => " answers the call, and joins the fight",
        Joining::Scattered => " fights on alone",
    }
}

/// None for a command that the events after it tell of.
fn choice(names: Names, unit: UnitId, command: Command) -> Option<Phrase> {
    let scene = names.scene;
    let aimed = |mark| match mark {
        Mark::Unit(target) if target == unit => Phrase::default(),
        Mark::Unit(target) => phrase![" on ", names.unit(target)],
        Mark::Hex(at) => phrase![" at ", place(at)],
    };
    let gear = &scene.unit(unit)?.state.gear;
    Some(match command {
        Command::Defend => "defends".into(),
        Command::Dodge => "dodges".into(),
        Command::PartialDodge => "weaves, half dodging".into(),
        Command::EndTurn => "waits".into(),
        Command::Blast(at) => format!("aims {} at {}", gear.weapon, place(at)).into(),
        Command::Parry(foe, points) => phrase!["parries ", names.unit(foe), " with ", counted(points, "point")],
        Command::Tactic(tactic) => Ink::Faint.on(format!("plans a tactic: {}", tactic_words(tactic))),
        Command::Order(order) => phrase!["takes the ", order_name(order), " tactic"],
        Command::Face(direction) => phrase!["faces ", direction_name(direction)],
        Command::Wield(weapon) => phrase!["takes up its ", listed(&scene.weapons, weapon.index())],
        Command::Mode(mode) => phrase!["turns its ", &gear.weapon, " to ", listed(&gear.modes, mode.into())],
        Command::PickUp => "picks up its weapon".into(),
        Command::StandUp => "stands up".into(),
        Command::Cast(ability, mark) => {
            phrase!["uses ", Ink::Strong.on(listed(&scene.abilities, ability.index())), aimed(mark)]
        }
        Command::Use(item, mark) => phrase!["uses ", Ink::Strong.on(listed(&scene.items, item.index())), aimed(mark)],
        Command::Unpack(item) => phrase!["takes ", listed(&scene.items, item.index()), " from its pack"],
        Command::Operate(object) => phrase!["uses ", names.unit(object)],
        Command::Search => "searches".into(),
        Command::Move(_)
        | Command::Attack(..)
        | Command::Advance(_)
        | Command::Rest
        | Command::CalledShot(..)
        | Command::Manoeuvre(..)
        | Command::Bash(_)
        | Command::Several(_)
        | Command::LetGo
        | Command::BreakFree
        | Command::Flee => return None,
    })
}
