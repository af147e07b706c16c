//! What any study says of the practice that it had.

use super::figures::{Notation, counted, percent};
use super::section::Section;
use super::words::listed;
use crate::stats::Interval;
use crate::study::{Obstacle, Practised};

const GAIN: Notation = Notation::POINTS;

/// Of many practices, it shows those that were repeated with other seeds.
pub(crate) fn sections(all: &[Practised]) -> Vec<Section> {
    const MAX_SHOWN: usize = 4;
    let done: Vec<_> = all.iter().filter(|practised| practised.obstacle.is_none()).collect();
    let is_shown = |practised: &&Practised| done.len() <= MAX_SHOWN || practised.seeds.len() > 1;
    let shown: Vec<_> = done.iter().copied().filter(is_shown).take(MAX_SHOWN).collect();
    let gains = done.iter().flat_map(|practised| &practised.sides).filter(|side| side.practised);
    let gains = gains.map(|side| Interval::point(side.gain.value)).reduce(Interval::hull);
    let rest = gains.filter(|_| shown.len() < done.len()).map(|gains| {
        Section::remark(format!(
            "Each of {} practised for itself. Their gains run from {} points, and --format json lists them.",
            counted(done.len() as u64, "variant"),
            GAIN.range(gains)
        ))
    });
    let obstacles = [Obstacle::NoLearner, Obstacle::TooLarge].into_iter().filter_map(|obstacle| {
        let held: Vec<_> = all.iter().filter(|practised| practised.obstacle == Some(obstacle)).collect();
        let which = if held.len() < all.len() {
            format!(" ({})", listed(held.iter().map(|own| label(own))))
        } else {
            String::new()
        };
        (!held.is_empty()).then(|| Section::warning(format!("no practice{which}. {}", explained(obstacle))))
    });
    table(&shown).unless_empty().into_iter().chain(rest).chain(obstacles).collect()
}

pub(super) fn explained(obstacle: Obstacle) -> &'static str {
    match obstacle {
        Obstacle::NoLearner => "Only a Tactician, a Search or a Script can practise, and no side that was to is one.",
        Obstacle::TooLarge => {
            "The battles are too large to learn from within the default budget. Set one with --practice-battles."
        }
    }
}

fn label(practised: &Practised) -> &str {
    practised.variant.as_deref().unwrap_or("as written")
}

pub(super) fn table(shown: &[&Practised]) -> Section {
    let is_labelled = shown.iter().any(|practised| practised.variant.is_some());
    let rows = shown.iter().flat_map(|practised| {
        practised.sides.iter().enumerate().map(move |(place, side)| {
            let [gain, interval] = match (side.practised, &side.learned) {
                (false, _) => GAIN.pair(None),
                (true, None) => ["none".to_owned(), String::new()],
                (true, Some(_)) => GAIN.pair(Some(side.gain)),
            };
            let variant = if is_labelled && place == 0 { label(practised) } else { "" };
            let by_seed: Vec<_> = side.win_rates.iter().copied().map(percent).collect();
            [variant.to_owned(), side.name.clone(), percent(side.unpractised), gain, interval, by_seed.join("  ")]
        })
    });
    let spread = shown.iter().flat_map(|practised| &practised.sides).filter_map(|side| side.spread).reduce(f64::max);
    let seeds = shown.iter().map(|practised| &practised.seeds).max_by_key(|seeds| seeds.len());
    let seeds = listed(seeds.into_iter().flatten().map(u64::to_string));
    let doubt = match spread {
        Some(spread) => format!(
            "Between practice seeds {seeds} a win rate moves by up to {}, which the intervals do not cover. \
             The first seed is the one used.",
            GAIN.size(spread)
        ),
        None => "Another seed of practice may give another result, which the intervals do not cover.".to_owned(),
    };
    let columns = ["", "Side", ">Unpractised", ">Gain", ">95% interval", "All practised, by seed"];
    Section::new("Practice", &columns)
        .rows(rows)
        .note(format!("A gain is in percentage points, against sides that have not practised. {doubt}"))
}
