//! The sentence for each event.

use super::blows::{blow, contested, rolled};
use super::names::{listed, tactic_words};
use super::{Names, StyledLine, TextStyle, command_text, counted, direction_name, order_name, place, places, styled};
use crate::battle::{Contest, Displacement, EndReason, Joining, Loss, Manner, Mark, Progress, SideCard, Struck, Trial};
use crate::rules::{AttackLedger, Manoeuvre};
use crate::{Command, Event, Outcome, Scene, SideId, UnitId, Verdict};

/// An event in one line of plain text, given the scene before it. None for one that says nothing of its
/// own, such as the choice of an attack, which the attack itself tells of.
pub(crate) fn sentence(scene: &Scene, event: &Event) -> Option<String> {
    let lines = event_lines(Names::of(scene), event);
    let (first, rest) = lines.split_first()?;
    Some(if rest.is_empty() { first.to_string() } else { format!("{first} {}", StyledLine::join(rest.to_vec(), "; ")) })
}

/// Who won and why.
pub(crate) fn ending(scene: &Scene, outcome: Outcome) -> String {
    let in_words = |side: &SideCard| side.objective_in_words.as_ref().map(|words| format!("since {words}"));
    ending_with(scene, outcome, |side| in_words(side).or_else(|| side.objective.clone()))
}

/// As [`ending`], with an objective as its scenario writes it. Scripts read this in JSON.
pub(crate) fn ending_as_written(scene: &Scene, outcome: Outcome) -> String {
    ending_with(scene, outcome, |side| side.objective.clone())
}

fn ending_with(scene: &Scene, outcome: Outcome, objective: impl Fn(&SideCard) -> Option<String>) -> String {
    let rounds = counted(outcome.rounds, "round");
    let why = match (outcome.reason, outcome.verdict) {
        (EndReason::Elimination, Verdict::Won(_)) => "no enemy is left in the fight".to_owned(),
        (EndReason::Elimination, _) => "nobody is left in the fight".to_owned(),
        (EndReason::Objective(side), _) => {
            let objective = scene.sides.get(side.index()).and_then(objective).unwrap_or_else(|| "?".to_owned());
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
    StyledLine::from(format!("{verdict} after {rounds}: {why}.")).to_string()
}

/// The lines of an event. Any after the first are its details.
pub(crate) fn event_lines(names: Names, event: &Event) -> Vec<StyledLine> {
    match event {
        Event::Attacked { unit, target, weapon, manner, spot, ledger, blows } => {
            let spot = spot.as_ref().map(|spot| format!(" in the {spot}")).unwrap_or_default();
            let (verb, after) = attack_words(*manner);
            let head = styled![names.unit(*unit), verb, names.unit(*target), after, spot, " with ", weapon];
            with_blows(head, blows, ledger)
        }
        Event::Harmed { unit, cause, ledger, blows, .. } => {
            with_blows(styled![names.unit(*unit), " suffers from ", cause], blows, ledger)
        }
        Event::Judged { progress } => progress.iter().map(|progress| progress_line(names, progress)).collect(),
        Event::Marked { unit, mark } => {
            let when = format!(", which strikes as round {} ends:", mark.round);
            let hexes = format!(" marks {} for ", counted(mark.hexes.len() as u64, "hex"));
            vec![styled![names.unit(*unit), hexes, TextStyle::Harm.on(&mark.name), when], places(&mark.hexes).into()]
        }
        _ => line(names, event).into_iter().collect(),
    }
}

fn attack_words(manner: Manner) -> (&'static str, &'static str) {
    match manner {
        Manner::Normal => (" attacks ", ""),
        Manner::Strong => (" makes a strong attack on ", ""),
        Manner::Counter => (" counters ", ""),
        Manner::Bash => (" bashes ", ""),
        Manner::Reaction => (" strikes at ", ""),
        Manner::Opportunity => (" makes an opportunity attack on ", ""),
        Manner::Overwatch => (" shoots ", " from overwatch"),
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

fn with_blows(head: StyledLine, blows: &[Struck], ledger: &AttackLedger) -> Vec<StyledLine> {
    const MAX_TOLD: usize = 12;
    if let [only] = blows {
        return vec![styled![head, ": ", blow(only, ledger)]];
    }
    let hits = blows.iter().filter(|struck| struck.blow.hit).count();
    let mut lines = vec![styled![head, format!(": {hits} of {} blows hit", blows.len())]];
    if blows.len() <= MAX_TOLD {
        lines[0].push(":");
        lines.extend(blows.iter().map(|struck| blow(struck, ledger)));
    }
    lines
}

pub(crate) fn progress_line(names: Names, progress: &Progress) -> StyledLine {
    let readings = progress.readings.iter().map(|reading| {
        format!("{} = {} (needs {})", reading.what, (reading.value * 100.0).round() / 100.0, reading.goal)
    });
    let state = if progress.met { TextStyle::Boon.on("met") } else { "not met".into() };
    let colon = if progress.readings.is_empty() { "" } else { ": " };
    styled!["Objective of ", names.side(progress.side), ", ", state, colon, StyledLine::join(readings, "; ")]
}

fn line(names: Names, event: &Event) -> Option<StyledLine> {
    let who = |unit: &UnitId| names.unit(*unit);
    let is_object = |unit: &UnitId| names.card(*unit).is_some_and(|card| card.side.is_none());
    Some(match event {
        Event::RoundBegan { round, .. } => TextStyle::Strong.on(format!("Round {round}")),
        Event::TurnLost { unit, exhausted: true } => styled![who(unit), " is too exhausted to act"],
        Event::TurnLost { unit, exhausted: false } => styled![who(unit), " loses its turn"],
        Event::Chose { unit, command } => styled![who(unit), " ", choice(names, *unit, *command)?],
        Event::Refused { unit, command, refusal } => {
            styled![who(unit), format!(" cannot `{}`: {refusal}", command_text(names.scene, *unit, *command))]
        }
        Event::Moved { unit, from, path } => {
            styled![who(unit), format!(" moves from {} to {}", place(*from), place(*path.last()?))]
        }
        Event::Rested { unit, gained } if gained.0 == 0 => styled![who(unit), " rests"],
        Event::Rested { unit, gained } => styled![who(unit), format!(" rests, and regains {gained} energy")],
        Event::Exhausted { unit } => styled![who(unit), " is exhausted, and will lose its next turn"],
        Event::Blasted { at, radius, .. } => {
            TextStyle::Harm.on(format!("A blast at {} reaches {}", place(*at), counted(*radius, "hex")))
        }
        Event::Critical { target, total, name, .. } => {
            styled![TextStyle::Harm.on("Critical"), " on ", who(target), format!(", {total} on the table: {name}")]
        }
        Event::Checked { unit, trial, about, check } => {
            let about = about.as_ref().map_or_else(|| "it".into(), who);
            let attempt = match trial {
                Trial::Aim => " takes aim".into(),
                Trial::Dive => " dives for cover".into(),
                Trial::Find => styled![" looks for ", about],
                Trial::Operate => styled![" works at ", about],
                Trial::Power => styled![" tries to affect ", about],
                Trial::Resist => " tries to resist".into(),
            };
            styled![who(unit), attempt, ": ", rolled(*check), if check.succeeded() { " succeeds" } else { " fails" }]
        }
        Event::Opposed { unit, other, contest, won, check, .. } => {
            let [wins, loses] = contest_words(*contest);
            let dice = check.map(|check| format!(": {}", contested(check))).unwrap_or_default();
            styled![who(unit), if *won { wins } else { loses }, who(other), dice]
        }
        Event::Worn { unit, by } => styled![who(unit), format!(" is worn down: Defence -{by}")],
        Event::Healed { unit, revived: true } => styled![who(unit), TextStyle::Boon.on(" is back on its feet")],
        Event::Healed { unit, revived: false } => styled![who(unit), TextStyle::Boon.on(" is healed")],
        Event::Gained { unit, energy, mana } => {
            let (by, what) = if *mana == 0 { (energy, "energy") } else { (mana, "mana") };
            styled![who(unit), format!(" {} {} {what}", if *by < 0 { "loses" } else { "gains" }, by.unsigned_abs())]
        }
        Event::StatusBegan { unit, status, rounds } => {
            let lasting = rounds.map(|rounds| format!(" for {}", counted(rounds, "round"))).unwrap_or_default();
            styled![who(unit), " is now ", TextStyle::Strong.on(status), lasting]
        }
        Event::StatusEnded { unit, status } => styled![who(unit), " is no longer ", status],
        Event::Lost { unit, thing, how: Loss::Dropped } => styled![who(unit), " drops its ", thing],
        Event::Lost { unit, thing, how: Loss::Broken } => styled!["The ", thing, " of ", who(unit), " breaks"],
        Event::Lost { unit, thing, how: Loss::Spent } => styled![who(unit), " has used up its ", thing],
        Event::Received { unit, item } => styled![who(unit), " gets ", item],
        Event::Released { unit, other } => styled![who(unit), " and ", who(other), " come apart"],
        Event::Clouded { formed: Some(name), clouds } => {
            let hexes = counted(clouds.last()?.hexes.len() as u64, "hex");
            styled![TextStyle::Cloud.on(name), " spreads over ", hexes]
        }
        Event::Clouded { formed: None, clouds } if clouds.len() < names.scene.clouds.len() => "A cloud clears".into(),
        Event::Joined { unit, how } => styled![who(unit), joining_words(*how)],
        Event::Revealed { unit, by: Some(finder) } => styled![who(finder), " discovers ", who(unit)],
        Event::Revealed { unit, by: None } => styled![who(unit), " is hidden no longer"],
        Event::Sprung { unit, by } => styled![who(by), " sets off ", who(unit)],
        Event::Became { unit, kind } => styled![who(unit), " is now: ", kind],
        Event::Shrank { unit, members } => styled![who(unit), " is down to ", counted(*members, "member")],
        Event::Gone { unit } if is_object(unit) => styled![who(unit), " is gone"],
        Event::Gone { unit } => styled![who(unit), TextStyle::Harm.on(" breaks up")],
        Event::Fell { unit, dying: true } => styled![who(unit), TextStyle::Harm.on(" falls, dying")],
        Event::Fell { unit, .. } if is_object(unit) => styled![who(unit), TextStyle::Harm.on(" is destroyed")],
        Event::Fell { unit, .. } => styled![who(unit), TextStyle::Harm.on(" is slain")],
        Event::Fled { unit } => styled![who(unit), " flees the field"],
        Event::Triggered { unit, name, .. } => styled![who(unit), " triggers ", TextStyle::Strong.on(name)],
        Event::Displaced { unit, by, how, from, path } => {
            let how = match how {
                Displacement::Pushed => styled![" is pushed by ", who(by)],
                Displacement::Pulled => styled![" is pulled by ", who(by)],
                Displacement::Swapped if unit == by => " swaps places, and goes".into(),
                Displacement::Swapped => styled![" is swapped with ", who(by), ", and goes"],
                Displacement::Leapt => " leaps".into(),
            };
            styled![who(unit), how, format!(" from {} to {}", place(*from), place(*path.last()?))]
        }
        Event::Collided { unit, other: Some(other) } => styled![who(unit), " collides with ", who(other)],
        Event::Collided { unit, other: None } => {
            styled![who(unit), " is stopped short by the terrain or the map's edge"]
        }
        Event::Halted { unit } => styled![who(unit), " is in a zone of control, which ends its move"],
        Event::Met { unit, other } => styled![who(unit), " runs into ", who(other), ", and stops short"],
        Event::Guarded { unit, ward } if names.card(*unit).is_none() => {
            styled!["An attack on ", who(ward), " is turned aside"]
        }
        Event::Guarded { unit, ward } => styled![who(unit), " takes the attack for ", who(ward)],
        Event::Transformed { unit, card } => {
            let size = card.state.hexes.len();
            let resized = names.card(*unit).filter(|before| before.state.hexes.len() != size);
            let covers = resized.map(|_| format!(", and now covers {}", counted(size as u64, "hex")));
            styled![who(unit), " turns into ", TextStyle::Strong.on(&card.state.kind), covers.unwrap_or_default()]
        }
        Event::Hid { unit } => styled![who(unit), " hides"],
        Event::MarkStruck { mark } => {
            styled![
                "The blow of ",
                TextStyle::Harm.on(&mark.name),
                " falls on ",
                counted(mark.hexes.len() as u64, "marked hex")
            ]
        }
        Event::Resumed { unit } => styled![who(unit), " takes the turn that it put off"],
        Event::Delayed { unit } => styled![who(unit), " puts its turn off to the end of the round"],
        Event::Ended { outcome } => verdict_style(names.scene, *outcome).on(ending(names.scene, *outcome)),
        Event::Began { .. }
        | Event::TurnBegan { .. }
        | Event::Marked { .. }
        | Event::Weighed { .. }
        | Event::Attacked { .. }
        | Event::Harmed { .. }
        | Event::Clouded { .. }
        | Event::Updated { .. }
        | Event::Judged { .. } => return None,
    })
}

fn verdict_style(scene: &Scene, outcome: Outcome) -> TextStyle {
    let winner = scene.sides.iter().position(|side| outcome.verdict == Verdict::Won(side.alliance));
    winner.map_or(TextStyle::Strong, |side| TextStyle::Side(SideId(side as u16)))
}

/// The words for a contest that is won, and for one that is lost.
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

/// The words for a chosen command. None if the events that follow describe it.
fn choice(names: Names, unit: UnitId, command: Command) -> Option<StyledLine> {
    let scene = names.scene;
    let aimed = |mark| match mark {
        Mark::Unit(target) if target == unit => StyledLine::default(),
        Mark::Unit(target) => styled![" on ", names.unit(target)],
        Mark::Hex(at) => styled![" at ", place(at)],
    };
    let gear = &scene.unit(unit)?.state.gear;
    Some(match command {
        Command::Defend => "defends".into(),
        Command::Dodge => "dodges".into(),
        Command::PartialDodge => "weaves, half dodging".into(),
        Command::EndTurn => "waits".into(),
        Command::Blast(at) => format!("aims {} at {}", gear.weapon, place(at)).into(),
        Command::Parry(foe, points) => styled!["parries ", names.unit(foe), " with ", counted(points, "point")],
        Command::Tactic(tactic) => TextStyle::Faint.on(format!("plans a tactic: {}", tactic_words(tactic))),
        Command::Order(order) => styled!["takes the ", order_name(order), " tactic"],
        Command::Face(direction) => styled!["faces ", direction_name(direction)],
        Command::Wield(weapon) => styled!["takes up its ", listed(&scene.weapons, weapon.index())],
        Command::Mode(mode) => styled!["turns its ", &gear.weapon, " to ", listed(&gear.modes, mode.into())],
        Command::PickUp => "picks up its weapon".into(),
        Command::StandUp => "stands up".into(),
        Command::Cast(ability, mark) => {
            styled!["uses ", TextStyle::Strong.on(listed(&scene.abilities, ability.index())), aimed(mark)]
        }
        Command::Use(item, mark) => {
            styled!["uses ", TextStyle::Strong.on(listed(&scene.items, item.index())), aimed(mark)]
        }
        Command::Unpack(item) => styled!["takes ", listed(&scene.items, item.index()), " from its pack"],
        Command::Operate(object) => styled!["uses ", names.unit(object)],
        Command::Search => "searches".into(),
        Command::Overwatch => "goes on overwatch".into(),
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
        | Command::Delay
        | Command::Flee => return None,
    })
}
