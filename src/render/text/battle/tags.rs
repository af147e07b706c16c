//! The two characters that stand for a unit on the map, and the brackets that tell its side.

use std::collections::{HashMap, HashSet};

use unicode_width::UnicodeWidthChar;

use crate::battle::UnitCard;
use crate::narration::{StyledLine, style_of};
use crate::{Scene, SideId};

const SWARM: char = '*';
const OBJECT: char = '&';
const ORDINALS: &str = "123456789abcdefghijklmnopqrstuvwxyz";
/// The second character of every unit for which no unique tag is left.
const MANY: char = '+';

/// Each unit's tag. Tags stay the same for a whole battle, and are unique until the characters run out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tags {
    tags: Vec<[char; 2]>,
    /// The kind that each unit was tagged as.
    kinds: Vec<String>,
}

impl Tags {
    pub(crate) fn new(scene: &Scene) -> Self {
        let (mut initials, mut taken) = (HashMap::<&str, char>::new(), HashSet::new());
        let tags = scene.units.iter().map(|card| {
            let (stem, number) = split_number(&card.name);
            let word = stem.to_lowercase();
            let letters: Vec<char> =
                word.trim_start_matches("the ").chars().filter(|&c| c.is_alphanumeric() && is_narrow(c)).collect();
            let initial = *letters.first().unwrap_or(&'u');
            let first = match card.state.glyph.filter(|&glyph| is_narrow(glyph)) {
                glyph if card.side.is_none() => glyph.unwrap_or(OBJECT),
                _ if card.swarm => SWARM,
                Some(glyph) => glyph,
                None if number.is_none() => initial,
                None => initials.get(stem).copied().unwrap_or_else(|| {
                    let free = letters.iter().copied().find(|letter| initials.values().all(|other| other != letter));
                    *initials.entry(stem).or_insert(free.unwrap_or(initial))
                }),
            };
            let own = match number {
                _ if card.side.is_none() => Vec::new(),
                Some(number) => ORDINALS.chars().nth(number.wrapping_sub(1)).into_iter().collect(),
                None => letters.into_iter().skip(usize::from(first == initial)).collect(),
            };
            let is_new = |&second: &char| taken.insert((first.to_ascii_lowercase(), second));
            [first, own.into_iter().chain(ORDINALS.chars()).find(is_new).unwrap_or(MANY)]
        });
        Self { tags: tags.collect(), kinds: scene.units.iter().map(|card| card.state.kind.clone()).collect() }
    }

    /// A unit's tag, in capitals if the unit covers several hexes. An object's tag begins with its current glyph.
    pub(crate) fn of(&self, card: &UnitCard) -> String {
        let [first, second] = self.tags.get(card.id.index()).copied().unwrap_or(['?'; 2]);
        let glyph = card.state.glyph.filter(|&glyph| card.side.is_none() && is_narrow(glyph));
        let tag = String::from_iter([glyph.unwrap_or(first), second]);
        if card.state.hexes.len() > 1 && card.side.is_some() { tag.to_ascii_uppercase() } else { tag }
    }

    /// A unit's tag in its side's brackets, as on the map.
    pub(crate) fn badge(&self, scene: &Scene, card: &UnitCard) -> StyledLine {
        let [left, right] = brackets(scene, card.side);
        style_of(card).on(format!("{left}{}{right}", self.of(card)))
    }

    /// Whether a creature has turned into another species since it was tagged.
    pub(super) fn is_transformed(&self, card: &UnitCard) -> bool {
        card.side.is_some()
            && card.state.members.is_none()
            && self.kinds.get(card.id.index()).is_some_and(|kind| *kind != card.state.kind)
    }
}

pub(super) fn brackets(scene: &Scene, side: Option<SideId>) -> [char; 2] {
    const PAIRS: [[char; 2]; 8] =
        [['[', ']'], ['(', ')'], ['{', '}'], ['<', '>'], ['|', '|'], ['/', '/'], ['\\', '\\'], ['!', '!']];
    let Some(side) = side else { return [' '; 2] };
    // With more sides than pairs, allies share one, so that friend can still be told from foe.
    let alliance = scene.sides.get(side.index()).filter(|_| scene.sides.len() > PAIRS.len()).map(|side| side.alliance);
    PAIRS[alliance.map_or(side.index(), usize::from) % PAIRS.len()]
}

pub(super) fn is_narrow(letter: char) -> bool {
    letter.width() == Some(1)
}

/// "wolf 2" is the second wolf.
fn split_number(name: &str) -> (&str, Option<usize>) {
    name.rsplit_once(' ').and_then(|(stem, number)| Some((stem, Some(number.parse().ok()?)))).unwrap_or((name, None))
}
