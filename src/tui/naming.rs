//! Finds the hex, unit or thing that a player's words name, among those that the player's side knows of.

use super::Game;
use crate::battle::{Mark, Presence, UnitCard};
use crate::document::suggestion;
use crate::render::text::battle::MapView;
use crate::{Command, Coord, UnitId};

/// Why words could not be understood, and what to type in their place.
pub(super) type ParseError = String;

/// The words in lower case, with single spaces.
pub(super) fn tidy(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// A hex, from "4,5", "(4, 5)" or "4 5".
pub(super) fn hex(words: &str) -> Result<Coord, ParseError> {
    let numbers = words.split([',', ' ', '(', ')']).filter(|number| !number.is_empty());
    match numbers.map(str::parse).collect::<Result<Vec<u16>, _>>().as_deref() {
        Ok(&[column, row]) => Ok(Coord::new(column, row)),
        _ => Err("give a hex as its column and row, such as 4,5".to_owned()),
    }
}

/// A unit, by its name, its tag on the map, a hex that it is on, "me", "nearest", or the start of a word of its name.
pub(super) fn unit(game: &Game, words: &str) -> Result<UnitId, ParseError> {
    unit_for(game, words, |_| None)
}

/// If the words fit several units, the one on which `command` is legal is taken, if there is just one.
pub(super) fn unit_for(
    game: &Game,
    words: &str,
    command: impl Fn(UnitId) -> Option<Command>,
) -> Result<UnitId, ParseError> {
    let is_here = |card: &&UnitCard| matches!(card.state.presence, Presence::Standing | Presence::Dying);
    let known = || game.view().units.iter().filter(|card| card.state.presence != Presence::Absent);
    if let Some(card) = known().find(|card| tidy(&card.name) == words) {
        return Ok(card.id);
    }
    if let Ok(at) = hex(words) {
        let card = MapView::new(game.view(), game.tags()).body(at);
        return card.map(|card| card.id).ok_or_else(|| format!("nobody is at {words}"));
    }
    match words {
        "" => return Err("name a target, such as `wolf 2`, `w2`, `4,5` or `nearest`".to_owned()),
        "me" | "self" => return game.actor().map(|card| card.id).ok_or_else(|| "nobody is acting".to_owned()),
        "nearest" => return game.foes().first().map(|(_, foe)| foe.id).ok_or_else(|| "no enemy is in view".to_owned()),
        _ => {}
    }
    let those =
        |test: &dyn Fn(&UnitCard) -> bool| known().filter(is_here).filter(|card| test(card)).collect::<Vec<_>>();
    let mut found = those(&|card| tidy(&game.tags().of(card)) == words);
    if found.is_empty() {
        found = those(&|card| tidy(&card.name).replace(' ', "").starts_with(&words.replace(' ', "")));
    }
    if found.is_empty() {
        found = those(&|card| tidy(&card.name).contains(&format!(" {words}")));
    }
    let is_apt = |card: &&UnitCard| command(card.id).is_some_and(|command| game.legal().contains(&command));
    let apt: Vec<_> = found.iter().copied().filter(is_apt).collect();
    match (&found[..], &apt[..]) {
        ([only], _) | (_, [only]) => Ok(only.id),
        ([], _) => {
            let hint = suggestion(words, known().filter(is_here).map(|card| card.name.as_str()));
            Err(format!("no `{words}` is in view; {hint}"))
        }
        _ => {
            let names: Vec<_> = found.iter().take(8).map(|card| card.name.as_str()).collect();
            Err(format!("say which: {}{}", names.join(", "), if found.len() > names.len() { ", ..." } else { "" }))
        }
    }
}

pub(super) fn mark(game: &Game, words: &str) -> Result<Mark, ParseError> {
    hex(words).map(Mark::Hex).or_else(|_| unit(game, words).map(Mark::Unit))
}

/// The index in `names` of the name that equals `words`, or else of the only name that starts with them.
pub(super) fn choice(what: &str, words: &str, names: &[impl AsRef<str>]) -> Result<usize, ParseError> {
    let tidied: Vec<String> = names.iter().map(|name| tidy(name.as_ref())).collect();
    let begun = || tidied.iter().enumerate().filter(|(_, name)| name.starts_with(words));
    let only = begun().next().filter(|(_, first)| begun().all(|(_, name)| name == *first)).map(|(place, _)| place);
    tidied.iter().position(|name| name == words).or(only).ok_or_else(|| match words {
        _ if names.is_empty() => format!("it has no {what}"),
        "" => format!("say which {what}: {}", tidied.join(", ")),
        _ => format!("`{words}` is no {what} here; {}", suggestion(words, tidied.iter().map(String::as_str))),
    })
}

/// Reads words as two things, perhaps with one of `links` between them. A name may hold spaces and
/// links too, so every split is tried, starting with the longest first part.
pub(super) fn pair<A, B>(
    words: &str,
    links: &[&str],
    first: impl Fn(&str) -> Result<A, ParseError>,
    second: impl Fn(&A, &str) -> Result<B, ParseError>,
) -> Result<(A, B), ParseError> {
    let words: Vec<&str> = words.split(' ').collect();
    let (mut of_first, mut of_second) = (None, None);
    for cut in (1..=words.len()).rev() {
        let is_linked = words.get(cut).is_some_and(|word| links.contains(word));
        match first(&words[..cut].join(" ")) {
            Ok(one) => match second(&one, &words[cut + usize::from(is_linked)..].join(" ")) {
                Ok(other) => return Ok((one, other)),
                Err(puzzle) => drop(of_second.get_or_insert(puzzle)),
            },
            Err(puzzle) if is_linked || of_first.is_none() => of_first = Some(puzzle),
            Err(_) => {}
        }
    }
    Err(of_second.or(of_first).unwrap_or_default())
}
