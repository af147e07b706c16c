//! The rules' own words and numbers, as files spell them.

use crate::document::Item;
use crate::rules::{Category, Difficulty, Percent, Tenths};

pub(crate) fn read_category(item: Item) -> Option<Category> {
    use Category::{Lethal, Light, Medium, Serious};
    item.choice("category", &[("Light", Light), ("Medium", Medium), ("Serious", Serious), ("Lethal", Lethal)])
}

/// Points on two dice, such as `1.5`.
pub(crate) fn read_points(item: Item) -> Option<Tenths> {
    item.tenths(-100..=100).map(Tenths)
}

/// A chance in whole percent.
pub(crate) fn read_percent(item: Item) -> Option<Percent> {
    item.whole(0..=100).map(Percent)
}

/// The target of a check: a number, or a name such as `Hard`.
pub(crate) fn read_difficulty(item: Item) -> Option<Tenths> {
    use Difficulty::{Average, Complex, Easy, Epic, Hard, VeryEasy, VeryHard};
    if item.is_number() {
        return read_points(item);
    }
    let names = [
        ("VeryEasy", VeryEasy),
        ("Easy", Easy),
        ("Average", Average),
        ("Complex", Complex),
        ("Hard", Hard),
        ("VeryHard", VeryHard),
        ("Epic", Epic),
    ];
    item.choice("difficulty", &names).map(Difficulty::target)
}
