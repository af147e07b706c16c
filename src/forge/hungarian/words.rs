//! The generator's words, and how they are matched.

use crate::document::Item;
use crate::forge::Column;
use crate::forge::constants::{self, Handling};

/// The keys of each [`Column`], as the generator's JSON spells them.
pub(super) const COLUMNS: [&str; Column::ALL.len()] = ["TÉ", "VÉ", "SP", "Átütés", "Sebesség"];
/// A word for a kind of damage (it may go on, as in `vágó-íves`), its letter, and our type.
pub(super) const DAMAGE_TYPES: [(&str, &str, &str); 3] =
    [("szúró", "S", "piercing"), ("vágó", "V", "cutting"), ("zúzó", "Z", "crushing")];
/// The surface of a mode that no table gave.
pub(super) const HANDMADE: &str = "kivétel";
/// In the order of [`Handling`].
pub(super) const GRIPS: [(&str, Handling); 3] =
    [("egykezes", Handling::OneHand), ("másfélkezes", Handling::HandAndAHalf), ("kétkezes", Handling::TwoHands)];
/// What follows a grip and a `·`, in a mode for one hand. The first is the one that is written.
pub(super) const IN_ONE_HAND: [&str; 2] = ["1 kéz", "1 kézzel"];

/// The generator's own files spell a word with and without its accents and capitals.
pub(super) fn same(a: &str, b: &str) -> bool {
    fn plain(word: &str) -> impl Iterator<Item = char> {
        let letters = word.trim().chars().flat_map(char::to_lowercase);
        letters.filter(|letter| !('\u{300}'..='\u{36f}').contains(letter)).map(|letter| match letter {
            'á' => 'a',
            'é' => 'e',
            'í' => 'i',
            'ó' | 'ö' | 'ő' => 'o',
            'ú' | 'ü' | 'ű' => 'u',
            ' ' => '_',
            other => other,
        })
    }
    plain(a).eq(plain(b))
}

pub(super) fn look_up<T: Clone>(word: &str, choices: &[(&str, T)]) -> Option<T> {
    choices.iter().find(|(known, _)| same(known, word)).map(|(_, choice)| choice.clone())
}

pub(super) fn choice<T: Copy>(item: Item, what: &str, choices: &[(&str, T)]) -> Option<T> {
    let word = item.text()?;
    look_up(word, choices).or_else(|| {
        let known: Vec<_> = choices.iter().map(|(known, _)| *known).collect();
        item.refuse(format!("unknown {what} `{word}`"), constants::choices(word, &known))
    })
}

/// A grip such as `másfélkezes · 1 kéz`, and whether it says that the weapon is held in one hand.
pub(super) fn read_grip(item: Item) -> Option<(Handling, bool)> {
    let word = item.text()?;
    let one_handed = word.split_once('·').filter(|(_, hands)| IN_ONE_HAND.iter().any(|known| same(hands, known)));
    let grip = item.span().quoted(one_handed.map_or(word, |(grip, _)| grip));
    Some((choice(Item::new(&grip, item.report), "grip", &GRIPS)?, one_handed.is_some()))
}
