//! The generator's words, and how they are matched.

use crate::document::{Item, Node};
use crate::forge::{Column, constants};

/// The keys of each [`Column`], as the generator's JSON spells them.
pub(super) const COLUMNS: [&str; Column::ALL.len()] = ["TÉ", "VÉ", "SP", "Átütés", "Sebesség"];
/// A word for a kind of damage (it may go on, as in `vágó-íves`), its letter, and our type.
pub(super) const DAMAGE_TYPES: [(&str, &str, &str); 3] =
    [("szúró", "S", "piercing"), ("vágó", "V", "cutting"), ("zúzó", "Z", "crushing")];
/// The surface of a mode that no table gave.
pub(super) const HANDMADE: &str = "kivétel";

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

pub(super) fn look_up<T: Copy>(word: &str, choices: &[(&str, T)]) -> Option<T> {
    choices.iter().find(|(known, _)| same(known, word)).map(|(_, choice)| *choice)
}

pub(super) fn choice<T: Copy>(item: Item, what: &str, choices: &[(&str, T)]) -> Option<T> {
    let word = item.text()?;
    look_up(word, choices).or_else(|| {
        let known: Vec<_> = choices.iter().map(|(known, _)| *known).collect();
        item.refuse(format!("unknown {what} `{word}`"), constants::choices(word, &known))
    })
}

/// A weapon for a hand and a half is held in both, as the generator's figures for it assume.
pub(super) fn read_grip(item: Item) -> Option<Node> {
    let grips = [("egykezes", "OneHand"), ("másfélkezes", "TwoHands"), ("kétkezes", "TwoHands")];
    choice(item, "grip", &grips).map(|grip| item.span().word(grip))
}
