//! A sweep as a chart, which is as wide as its page: places across are percentages.

use maud::{Markup, html};

use super::chart::Axis;
use super::palette::{colour, entry};
use crate::stats::Estimate;
use crate::study::{SweepResult, axis};

/// More lines than this cannot be followed.
const MAX_LINES: usize = 8;
const FLOOR: f64 = 270.0;
/// So that colour is not all that tells lines apart.
const DASHES: [&str; 4] = ["none", "7 4", "2 4", "10 4 2 4"];

struct Line {
    name: String,
    /// By the value's place in its axis.
    points: Vec<Option<Estimate>>,
    /// The place of the sweep's most even cell, if it is on this line.
    even: Option<usize>,
}

/// The index of the most even cell, if there is more than one cell.
pub(super) fn most_even(sweep: &SweepResult) -> Option<usize> {
    let even = sweep.most_even().filter(|_| sweep.cells.len() > 1)?;
    sweep.cells.iter().position(|cell| std::ptr::eq(cell, even))
}

/// The metric along the longest axis, with a line for each policy and each combination of the other axes. Policies
/// share a chart if their lines are few enough. A lone sweep has no policy's name.
pub(super) fn section(sweeps: &[(&str, &SweepResult)]) -> Markup {
    let Some((_, first)) = sweeps.first() else { return Markup::default() };
    let longest = first.axes.iter().enumerate().rev().max_by_key(|(_, axis)| axis.values.len());
    let Some((along, axis)) =
        longest.filter(|(_, axis)| axis.values.len() > 1 && first.cells.len() <= MAX_LINES * axis.values.len())
    else {
        return Markup::default();
    };
    let by_policy: Vec<_> = sweeps.iter().map(|(policy, sweep)| lines(policy, sweep, along)).collect();
    let scale =
        Axis::fitting(first.notation(), by_policy.iter().flatten().flat_map(|line| line.points.iter().flatten()));
    let together = (MAX_LINES / by_policy[0].len().max(1)).max(1);
    html! {
        section.wide {
            h2 { "The " (first.heading.measure.name) ", with its intervals" }
            @for policies in by_policy.chunks(together) {
                (chart(&policies.iter().flatten().collect::<Vec<_>>(), axis, &scale, &first.heading.measure.name))
            }
        }
    }
}

fn lines(policy: &str, sweep: &SweepResult, along: usize) -> Vec<Line> {
    let (mut lines, even): (Vec<Line>, _) = (Vec::new(), most_even(sweep));
    // The last axis changes fastest, so this many cells lie between two points of a line.
    let stride: usize = sweep.axes[along + 1..].iter().map(|axis| axis.values.len()).product();
    let length = sweep.axes[along].values.len();
    for (index, cell) in sweep.cells.iter().enumerate() {
        let number = index / (stride * length) * stride + index % stride;
        if number == lines.len() {
            let mut others = cell.set.brief();
            others.0.remove(along);
            let parts = [policy.to_owned(), others.to_string()].into_iter().filter(|part| !part.is_empty());
            lines.push(Line { name: parts.collect::<Vec<_>>().join(", "), points: Vec::new(), even: None });
        }
        let line = &mut lines[number];
        line.even = line.even.or((even == Some(index)).then_some(line.points.len()));
        line.points.push(cell.win_rates.metric);
    }
    lines
}

fn chart(lines: &[&Line], axis: &axis::Axis, scale: &Axis, metric: &str) -> Markup {
    let numbers: Option<Vec<_>> = axis.values.iter().map(|value| value.number()).collect();
    let across = places(numbers.as_deref(), axis.values.len());
    let mut order: Vec<_> = (0..across.len()).collect();
    order.sort_by(|&a, &b| across[a].total_cmp(&across[b]));
    let labels: Vec<_> = axis.values.iter().map(|value| shortened(&value.to_string())).collect();
    let longest = labels.iter().map(|label| label.chars().count()).max().unwrap_or(1) as f64;
    // A letter takes some 2.7% of the chart on a phone, and 1.2% on a desk.
    let is_tilted = numbers.is_none() && 2.7 * (longest + 1.0) * labels.len() as f64 > 100.0;
    let letters = if is_tilted { 2.0 } else { longest + 1.0 };
    let on_desk = spaced(&order, &across, 1.2 * letters);
    let on_phone = spaced(&on_desk, &across, 2.7 * letters);
    let foot = FLOOR + if is_tilted { 40.0 + 5.5 * longest } else { 42.0 };
    let x = |place: usize| format!("{:.2}%", across[place]);
    let y = |value: f64| format!("{:.1}", FLOOR - (FLOOR - 12.0) * scale.place(value));
    html! {
        .curves {
            svg height=(foot + 6.0) role="img" aria-label=(metric) {
                @for &tick in scale.ticks() {
                    line.grid.anchor[scale.is_anchor(tick)] x2="100%" y1=(y(tick)) y2=(y(tick)) {}
                    text.end x="-8" y=(y(tick)) dy="4" { (scale.label(tick)) }
                }
                @for &place in &on_desk {
                    svg.minor[!on_phone.contains(&place)] x=(x(place)) y=(FLOOR + 18.0) { text.tilted[is_tilted] { (labels[place]) } }
                }
                text x="50%" y=(foot) { (axis.path) }
                @for (number, line) in lines.iter().enumerate() {
                    @let points: Vec<_> = order.iter().filter_map(|&place| Some((place, line.points[place]?))).collect();
                    // Lines stand a little apart, so that no interval hides another.
                    @let shift = (number as f64 - (lines.len() - 1) as f64 / 2.0) * (40.0 / across.len() as f64).min(5.0);
                    g.curve color=(colour(number)) transform={ "translate(" (format!("{shift:.1}")) ")" } {
                        // Only numbers have anything between them.
                        @for pair in points.windows(2).filter(|_| numbers.is_some()) {
                            line stroke-dasharray=(DASHES[number % DASHES.len()])
                                x1=(x(pair[0].0)) y1=(y(pair[0].1.value)) x2=(x(pair[1].0)) y2=(y(pair[1].1.value)) {}
                        }
                        @for &(place, own) in &points {
                            line.spread x1=(x(place)) x2=(x(place)) y1=(y(own.interval.low)) y2=(y(own.interval.high)) {}
                            circle cx=(x(place)) cy=(y(own.value)) r="3.5" {
                                title { (axis.values[place]) ": " (scale.phrase(own)) }
                            }
                            @if line.even == Some(place) { circle.even cx=(x(place)) cy=(y(own.value)) r="9" {} }
                        }
                    }
                }
            }
        }
        ul.key {
            @for (number, line) in lines.iter().enumerate().filter(|(_, line)| !line.name.is_empty()) {
                (entry(&html! { g.curve color=(colour(number)) {
                    @if numbers.is_some() {
                        line stroke-dasharray=(DASHES[number % DASHES.len()]) stroke-width="4" x1="-16" x2="16" {}
                    } @else {
                        circle r="6" {}
                    }
                } }, &line.name))
            }
            @if lines.iter().any(|line| line.even.is_some()) { (entry(&html! { circle.even r="11" {} }, "the most even cell")) }
        }
    }
}

/// Each value's place across the chart, as a percentage. Numbers are to scale, and names evenly spaced.
fn places(numbers: Option<&[f64]>, count: usize) -> Vec<f64> {
    let margin = (50.0 / count as f64).clamp(3.0, 12.0);
    let ranks: Vec<_> = (0..count).map(|rank| rank as f64).collect();
    let values = numbers.unwrap_or(&ranks);
    let [low, high] = [f64::min, f64::max].map(|end| values.iter().copied().reduce(end).unwrap_or(0.0));
    let share = |value: f64| if high > low { (value - low) / (high - low) } else { 0.5 };
    values.iter().map(|&value| margin + (100.0 - 2.0 * margin) * share(value)).collect()
}

/// Those of the places, in order, that are at least `gap` after the last one kept.
fn spaced(order: &[usize], across: &[f64], gap: f64) -> Vec<usize> {
    let mut kept = order.to_vec();
    kept.dedup_by(|later, earlier| across[*later] - across[*earlier] < gap);
    kept
}

/// A label that is short enough for an axis. The table has it whole.
fn shortened(label: &str) -> String {
    const MAX_LETTERS: usize = 16;
    if label.chars().count() > MAX_LETTERS {
        label.chars().take(MAX_LETTERS - 1).chain(['…']).collect()
    } else {
        label.to_owned()
    }
}
