//! What a typed line asks for. Each command reads back from what [`command_text`](crate::render::text::battle::spell) writes.

use std::path::PathBuf;

use super::Game;
use super::help::{Entry, entries, verbs};
use super::naming::{self, ParseError, choice, pair, tidy};
use crate::battle::{Mark, Spot, Targets, UnitCard};
use crate::document::suggestion;
use crate::narration::{direction_name, manoeuvre_name, order_name};
use crate::rules::{Manoeuvre, Order, Style, Tactic};
use crate::{AbilityId, Command, Coord, Direction, ItemId, UnitId, WeaponId};

/// Longer than any real request, and short enough that every split of its words can be tried.
const MAX_LINE_LENGTH: usize = 1_000;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Request {
    Do(Command),
    /// The odds of one attack, or else of every attack that the unit can make.
    Odds(Option<Command>),
    Look(Option<Mark>),
    Nearest,
    Options,
    Moves,
    Map(Option<Coord>),
    /// Whether each turn begins with the map.
    Maps(bool),
    Units,
    Goals,
    Log,
    Hint,
    Delegate,
    Auto,
    Undo,
    Save(Option<PathBuf>),
    Help {
        entries: Vec<Entry>,
    },
    Quit,
}

impl Request {
    /// A request, and whether it is a command with a `!` after it, which needs no confirming. A name may end in one too.
    pub(super) fn parse_insisted(game: &Game, line: &str) -> Result<(Self, bool), ParseError> {
        match (Self::parse(game, line), line.trim_end().strip_suffix('!')) {
            (Err(_), Some(line)) => Self::parse(game, line).map(|request| (request, true)),
            (request, _) => request.map(|request| (request, false)),
        }
    }

    pub(super) fn parse(game: &Game, line: &str) -> Result<Self, ParseError> {
        if line.len() > MAX_LINE_LENGTH {
            return Err("that line is too long for a command".to_owned());
        }
        let words = tidy(line);
        let (verb, rest) = split_verb(&words);
        let optional = |rest: &str| Some(rest.to_owned()).filter(|rest| !rest.is_empty());
        let bare = match verb {
            "odds" if rest.is_empty() => Self::Odds(None),
            "odds" => return odds_of(game, rest).map(Some).map(Self::Odds),
            "look" => return optional(rest).map(|rest| naming::mark(game, &rest)).transpose().map(Self::Look),
            "map" if rest == "on" || rest == "off" => return Ok(Self::Maps(rest == "on")),
            "map" => return optional(rest).map(|rest| hex_or_unit(game, &rest)).transpose().map(Self::Map),
            "save" => {
                let name = line.trim().split_once(char::is_whitespace).map_or("", |(_, name)| name);
                return Ok(Self::Save(optional(name.trim().trim_matches(['"', '\''])).map(PathBuf::from)));
            }
            "help" => return Ok(Self::Help { entries: entries(game.compiled(), !rest.is_empty()) }),
            "nearest" => Self::Nearest,
            "options" => Self::Options,
            "moves" => Self::Moves,
            "units" => Self::Units,
            "goals" => Self::Goals,
            "log" => Self::Log,
            "hint" => Self::Hint,
            "ai" => Self::Delegate,
            "auto" => Self::Auto,
            "undo" => Self::Undo,
            "quit" => Self::Quit,
            _ => return command(game, verb, rest).map(Self::Do),
        };
        alone(verb, rest, bare)
    }
}

fn split_verb(words: &str) -> (&str, &str) {
    let (verb, rest) = words.split_once(' ').unwrap_or((words, ""));
    let verb = match verb {
        "m" | "go" => "move",
        "a" | "shoot" | "fire" => "attack",
        "l" => "look",
        "throw" => "blast",
        "open" => "operate",
        "wait" | "pass" => "end",
        "?" => "help",
        "q" | "exit" => "quit",
        verb => verb,
    };
    (verb, rest)
}

fn alone<T>(verb: &str, rest: &str, request: T) -> Result<T, ParseError> {
    if rest.is_empty() { Ok(request) } else { Err(format!("`{verb}` takes nothing after it")) }
}

/// A whole command, or only a target for the plain attack on it.
fn odds_of(game: &Game, words: &str) -> Result<Command, ParseError> {
    let (verb, rest) = split_verb(words);
    match naming::unit(game, words) {
        Ok(target) if game.legal().contains(&Command::Advance(target)) => Ok(Command::Advance(target)),
        Ok(target) => Ok(Command::Attack(target, Style::Normal)),
        Err(_) if verbs().any(|known| known == verb) => command(game, verb, rest),
        Err(puzzle) => Err(puzzle),
    }
}

fn hex_or_unit(game: &Game, words: &str) -> Result<Coord, ParseError> {
    match naming::mark(game, words)? {
        Mark::Hex(at) => Ok(at),
        Mark::Unit(unit) => anchor(game, unit).ok_or_else(|| "that is not on the map".to_owned()),
    }
}

fn anchor(game: &Game, unit: UnitId) -> Option<Coord> {
    game.view().unit(unit)?.state.hexes.first().copied()
}

fn command(game: &Game, verb: &str, rest: &str) -> Result<Command, ParseError> {
    if verbs().all(|known| known != verb) {
        let hint = Some(suggestion(verb, verbs())).filter(|hint| hint.ends_with('?'));
        return Err(format!("`{verb}` is no command; {}", hint.as_deref().unwrap_or("`help` lists them")));
    }
    let (scene, actor) = (game.view(), game.actor().ok_or("the battle is over")?);
    let (gear, target) = (&actor.state.gear, || naming::unit(game, rest));
    let on = |command: fn(UnitId) -> Command| naming::unit_for(game, rest, |unit| Some(command(unit))).map(command);
    if let Some((_, manoeuvre)) = Manoeuvre::NAMES.into_iter().find(|(_, known)| manoeuvre_name(*known) == verb) {
        return Ok(Command::Manoeuvre(target()?, manoeuvre));
    }
    let item = |words: &str, held: &[String]| own("item", words, held, &scene.items).map(ItemId);
    Ok(match verb {
        "move" => Command::Move(naming::hex(rest)?),
        "attack" => on(|unit| Command::Attack(unit, Style::Normal))?,
        "strong" => on(|unit| Command::Attack(unit, Style::Strong))?,
        "advance" => Command::Advance(target()?),
        "bash" => on(Command::Bash)?,
        "operate" => on(Command::Operate)?,
        "blast" => Command::Blast(hex_or_unit(game, rest)?),
        "burst" | "spread" => Command::Several(several(game, rest)?),
        "aim" => {
            let spot = |&target: &UnitId, words: &str| spot(scene.unit(target).ok_or("no such target")?, words);
            let (target, spot) = pair(rest, &["at"], |words| naming::unit(game, words), spot)?;
            Command::CalledShot(target, spot)
        }
        "parry" => {
            let points = |_: &_, words: &str| words.parse().map_err(|_| "write it like `parry wolf 2 with 3`".into());
            let (foe, points) = pair(rest, &["with"], |words| naming::unit(game, words), points)?;
            Command::Parry(foe, points)
        }
        "tactic" => Command::Tactic(tactic(rest)?),
        "order" => Command::Order(Order::NAMES[choice("order", rest, &Order::NAMES.map(|(_, it)| order_name(it)))?].1),
        "face" => Command::Face(direction(rest)?),
        "wield" => {
            let held: Vec<_> = gear.spare.iter().chain([&gear.weapon]).cloned().collect();
            Command::Wield(WeaponId(own("weapon", rest, &held, &scene.weapons)?))
        }
        "mode" => Command::Mode(match rest.parse::<u8>() {
            Ok(number) => number.wrapping_sub(1),
            Err(_) => choice("mode", rest, &gear.modes)? as u8,
        }),
        "cast" => {
            let ability = |words: &str| own("ability", words, &actor.abilities, &scene.abilities).map(AbilityId);
            aimed(game, actor, rest, ability, Command::Cast)?
        }
        "use" if item(rest, &gear.belt).is_err() && on(Command::Operate).is_ok_and(|it| game.legal().contains(&it)) => {
            on(Command::Operate)?
        }
        "use" => aimed(game, actor, rest, |words| item(words, &gear.belt), Command::Use)?,
        "unpack" => Command::Unpack(item(rest, &gear.pack)?),
        "defend" => alone(verb, rest, Command::Defend)?,
        "dodge" => alone(verb, rest, Command::Dodge)?,
        "weave" => alone(verb, rest, Command::PartialDodge)?,
        "rest" => alone(verb, rest, Command::Rest)?,
        "end" => alone(verb, rest.trim_start_matches("turn"), Command::EndTurn)?,
        "pickup" => alone(verb, rest, Command::PickUp)?,
        "stand" => alone(verb, rest.trim_start_matches("up"), Command::StandUp)?,
        "release" => alone(verb, rest, Command::LetGo)?,
        "escape" => alone(verb, rest, Command::BreakFree)?,
        "search" => alone(verb, rest, Command::Search)?,
        "flee" => alone(verb, rest, Command::Flee)?,
        "overwatch" => alone(verb, rest, Command::Overwatch)?,
        "delay" => alone(verb, rest, Command::Delay)?,
        _ => return Err(format!("`{verb}` has no odds")),
    })
}

/// The id of one of the things that a unit holds, which is its index in `all`.
fn own(what: &str, words: &str, held: &[String], all: &[String]) -> Result<u16, ParseError> {
    let name = &held[choice(what, words, held)?];
    all.iter().position(|known| known == name).map(|place| place as u16).ok_or_else(|| format!("it has no {name}"))
}

/// An ability or an item, and its target. A unit is taken for its hex, or a hex for its unit, if only that is legal.
fn aimed<T: Copy>(
    game: &Game,
    actor: &UnitCard,
    words: &str,
    power: impl Fn(&str) -> Result<T, ParseError>,
    command: fn(T, Mark) -> Command,
) -> Result<Command, ParseError> {
    let mark = |_: &T, words: &str| if words.is_empty() { Ok(Mark::Unit(actor.id)) } else { naming::mark(game, words) };
    let (power, mark) = pair(words, &["on", "at"], power, mark)?;
    let other = match mark {
        Mark::Unit(unit) => anchor(game, unit).filter(|_| unit != actor.id).map(Mark::Hex),
        Mark::Hex(at) => naming::unit(game, &crate::narration::place(at)).ok().map(Mark::Unit),
    };
    let legal =
        [Some(mark), other].into_iter().flatten().find(|&mark| game.battle().check(command(power, mark)).is_ok());
    Ok(command(power, legal.unwrap_or(mark)))
}

fn several(game: &Game, words: &str) -> Result<Targets, ParseError> {
    let targets = match naming::unit(game, words) {
        Ok(only) => vec![only],
        Err(_) => {
            let names = words.split(" and ").flat_map(|names| names.split(", "));
            names.map(|name| naming::unit(game, name)).collect::<Result<_, _>>()?
        }
    };
    Targets::try_from(targets).map_err(str::to_owned)
}

fn spot(target: &UnitCard, words: &str) -> Result<Spot, ParseError> {
    let parts = || (0..).zip(&target.parts);
    let mut spots: Vec<_> = parts().map(|(place, part)| (part.clone(), Spot::Part(place))).collect();
    let is_armoured = |(_, part): &(u8, &String)| target.state.gear.armour.iter().any(|(on, ..)| on == *part);
    spots.extend(parts().filter(is_armoured).map(|(place, part)| (format!("{part} armour"), Spot::Armour(place))));
    spots.extend(target.state.gear.shield.iter().map(|_| ("shield".to_owned(), Spot::Shield)));
    let names: Vec<_> = spots.iter().map(|(name, _)| name).collect();
    Ok(spots[choice("part", words, &names)?].1)
}

fn direction(words: &str) -> Result<Direction, ParseError> {
    let short = ["e", "se", "sw", "w", "nw", "ne"].iter().position(|short| *short == words);
    let names = Direction::ALL.map(direction_name);
    let spelt = names.iter().position(|name| name.replace('-', "") == words.replace([' ', '-'], ""));
    Ok(Direction::ALL[short.or(spelt).map_or_else(|| choice("direction", words, &names), Ok)?])
}

fn tactic(words: &str) -> Result<Tactic, ParseError> {
    const USAGE: &str = "write it like `tactic defence -2 might +2`, or `tactic none`; \
        only attack and defence (or aim and evasion) can give points";
    let (mut tactic, words) = (Tactic::default(), words.replace(',', " "));
    if words == "none" {
        return Ok(tactic);
    }
    let words: Vec<_> = words.split_whitespace().collect();
    if words.is_empty() {
        return Err(USAGE.to_owned());
    }
    for change in words.chunks(2) {
        let &[value, points] = change else { return Err(USAGE.to_owned()) };
        let points: i8 = points.parse().map_err(|_| USAGE)?;
        tactic.ranged |= matches!(value, "aim" | "evasion");
        match value {
            "attack" | "aim" => tactic.attack = points,
            "defence" | "defense" | "evasion" => tactic.defence = points,
            "might" => tactic.might = points.try_into().map_err(|_| USAGE)?,
            "initiative" => tactic.initiative = points.try_into().map_err(|_| USAGE)?,
            _ => return Err(USAGE.to_owned()),
        }
    }
    Ok(tactic)
}
