//! The names of units, sides and the like. No look-up fails, since a record may refer to something that does not exist.

use super::{StyledLine, TextStyle};
use crate::battle::{UnitCard, UnitState};
use crate::effect::{Hook, Occasion};
use crate::rules::{Manoeuvre, Order, Stance, Tactic};
use crate::{Coord, Direction, Scene, SideId, UnitId};

/// The names in a scene, without those that one player may not know.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Names<'a> {
    pub scene: &'a Scene,
    /// For each unit, whether the player cannot see it. Units past the end of the slice are seen.
    pub unseen: &'a [bool],
}

impl<'a> Names<'a> {
    /// The names for a player who sees everything.
    pub(crate) fn of(scene: &'a Scene) -> Self {
        Self { scene, unseen: &[] }
    }

    pub(crate) fn card(self, unit: UnitId) -> Option<&'a UnitCard> {
        self.scene.unit(unit).filter(|_| self.unseen.get(unit.index()) != Some(&true))
    }

    pub(crate) fn unit(self, unit: UnitId) -> StyledLine {
        self.card(unit).map_or_else(|| "something unseen".into(), |card| style_of(card).on(&card.name))
    }

    /// A unit's statuses, such as "sundered x2" or "goaded (2) by knight 1". `times` is the sign before a stack's size.
    pub(crate) fn statuses(self, state: &UnitState, times: char) -> Vec<String> {
        let words = state.statuses.iter().map(|(name, rounds)| {
            let stack = state.stacks.iter().find(|(own, _)| own == name).map(|(_, size)| format!(" {times}{size}"));
            let rounds = rounds.map(|rounds| format!(" ({rounds})"));
            let giver = state.givers.iter().find(|(own, _)| own == name).and_then(|(_, giver)| self.card(*giver));
            let parts = [Some(name.clone()), stack, rounds, giver.map(|giver| format!(" by {}", giver.name))];
            parts.into_iter().flatten().collect()
        });
        words.collect()
    }

    pub(crate) fn side(self, side: SideId) -> StyledLine {
        TextStyle::Side(side).on(self.scene.sides.get(side.index()).map_or("?", |side| &side.name))
    }
}

/// A unit's stance, and each state that it is simply in or not, such as "exhausted".
pub(crate) fn state_words(state: &UnitState) -> impl Iterator<Item = String> {
    let stance = state.stance.map(|stance| match stance {
        Stance::Defend => "defending",
        Stance::Dodge => "dodging",
        Stance::PartialDodge => "weaving",
    });
    let flags = [
        (state.exhausted, "exhausted"),
        (state.off_balance, "off balance"),
        (state.unaware, "unaware"),
        (state.hidden, "hidden"),
        (state.overwatch, "on overwatch"),
    ];
    stance.into_iter().chain(flags.into_iter().filter_map(|(holds, word)| holds.then_some(word))).map(str::to_owned)
}

pub(crate) fn style_of(card: &UnitCard) -> TextStyle {
    card.side.map_or(TextStyle::Object, TextStyle::Side)
}

pub(super) fn listed(names: &[String], index: usize) -> &str {
    names.get(index).map_or("?", String::as_str)
}

/// A hex as a player types it.
pub(crate) fn place(at: Coord) -> String {
    format!("{},{}", at.column, at.row)
}

/// Hexes row by row; of many, the first few.
pub(crate) fn places(hexes: &[Coord]) -> String {
    const MAX_LISTED: usize = 20;
    let mut sorted = hexes.to_vec();
    sorted.sort_unstable_by_key(|at| (at.row, at.column));
    let listed: Vec<_> = sorted.into_iter().take(MAX_LISTED).map(place).collect();
    match hexes.len() - listed.len() {
        0 => listed.join(" "),
        more => format!("{} and {more} more", listed.join(" ")),
    }
}

/// When a trigger fires, as a clause about its bearer.
pub(crate) fn occasion_words(on: Occasion) -> String {
    match on {
        Occasion::BattleBegins => "as the battle begins".to_owned(),
        Occasion::TurnBegins | Occasion::Hook(Hook::EachRound) => "as its turn begins".to_owned(),
        Occasion::TurnEnds => "as its turn ends".to_owned(),
        Occasion::RoundEnds => "as a round ends".to_owned(),
        Occasion::Attacked => "when it is attacked".to_owned(),
        Occasion::Wounded => "when it is wounded".to_owned(),
        Occasion::Hits => "when it hits".to_owned(),
        Occasion::Kills => "when it kills".to_owned(),
        Occasion::AllyFalls(within) => format!("when an ally falls within {}", counted(within, "hex")),
        Occasion::HealthBelow(share) => format!("when its health first drops below {share}"),
        Occasion::EnemyEnters(within) => format!("when an enemy comes within {}", counted(within, "hex")),
        Occasion::EnemyLeaves(within) => format!("when an enemy moves beyond {}", counted(within, "hex")),
        Occasion::Hook(Hook::Hit) => "when it wounds".to_owned(),
        Occasion::Hook(Hook::Out) => "when it falls".to_owned(),
        Occasion::Hook(Hook::Enter) => "when it is entered".to_owned(),
        Occasion::Hook(Hook::Use) => "when it is used".to_owned(),
    }
}

/// Such as "1 round" and "3 rounds".
pub(crate) fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    let ending = if noun.ends_with('x') { "es" } else { "s" };
    format!("{count} {noun}{}", if count == 1 { "" } else { ending })
}

pub(crate) fn direction_name(direction: Direction) -> &'static str {
    ["east", "south-east", "south-west", "west", "north-west", "north-east"][direction as usize]
}

pub(crate) fn manoeuvre_name(manoeuvre: Manoeuvre) -> &'static str {
    match manoeuvre {
        Manoeuvre::Disarm => "disarm",
        Manoeuvre::Break => "break",
        Manoeuvre::Trip => "trip",
        Manoeuvre::Grapple => "grapple",
        Manoeuvre::Precise => "precise",
    }
}

pub(crate) fn order_name(order: Order) -> &'static str {
    match order {
        Order::Offensive => "offensive",
        Order::Defensive => "defensive",
        Order::Charge => "charge",
        Order::Tiring => "tiring",
    }
}

/// Such as "attack -2 might +2", or "none".
pub(crate) fn tactic_words(tactic: Tactic) -> String {
    let [attack, defence] = if tactic.ranged { ["aim", "evasion"] } else { ["attack", "defence"] };
    let moves: [(&str, i16); 4] = [
        (attack, tactic.attack.into()),
        (defence, tactic.defence.into()),
        ("might", tactic.might.into()),
        ("initiative", tactic.initiative.into()),
    ];
    let moves: Vec<_> =
        moves.iter().filter(|(_, points)| *points != 0).map(|(value, points)| format!("{value} {points:+}")).collect();
    if moves.is_empty() { "none".to_owned() } else { moves.join(" ") }
}
