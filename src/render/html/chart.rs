//! Charts, as inline SVG.

use maud::{Markup, html};

use super::palette::{colour, key};
use crate::render::text::Section;
use crate::render::text::figures::Notation;
use crate::stats::{Estimate, Scale};
use crate::study::{Cell, SweepResult};

/// An axis of values, between round numbers.
pub(super) struct Axis {
    notation: Notation,
    ticks: Vec<f64>,
}

impl Axis {
    /// An axis that fits the estimates. A rate's axis runs from 0 to 1, and a difference's includes 0.
    pub(super) fn fitting<'a>(notation: Notation, estimates: impl Iterator<Item = &'a Estimate>) -> Self {
        let mut ends: Vec<_> = estimates
            .flat_map(|own| [own.value, own.interval.low, own.interval.high])
            .filter(|end| end.is_finite())
            .collect();
        match notation {
            Notation::Level(Scale::Rate) => return Self { notation, ticks: vec![0.0, 0.25, 0.5, 0.75, 1.0] },
            Notation::Change(_) => ends.push(0.0),
            Notation::Level(Scale::Mean) => {}
        }
        let [low, high] = [f64::min, f64::max].map(|end| ends.iter().copied().reduce(end).unwrap_or(0.0));
        let least = if notation == Notation::Change(Scale::Rate) { -3 } else { -2 };
        let mut steps = (least..12).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * libm::exp10(power.into())));
        let step = steps.find(|step| high - low <= 4.0 * step).unwrap_or(high - low);
        let (first, last) = ((low / step).floor() as i64, (high / step).ceil() as i64);
        Self { notation, ticks: (first..=last.max(first + 1)).map(|place| place as f64 * step).collect() }
    }

    /// A value's position: 0 at the low end of the axis, and 1 at the high end.
    fn place(&self, value: f64) -> f64 {
        let (low, high) = (self.ticks[0], self.ticks[self.ticks.len() - 1]);
        ((value - low) / (high - low)).clamp(0.0, 1.0)
    }

    fn across(&self, value: f64) -> String {
        format!("{:.2}%", 100.0 * self.place(value))
    }

    fn label(&self, tick: f64) -> String {
        self.notation.number(tick).replace(".0%", "%")
    }

    pub(super) fn labels(&self) -> Markup {
        html! { svg height="16" aria-hidden="true" { @for &tick in &self.ticks { text x=(self.across(tick)) y="12" { (self.label(tick)) } } } }
    }

    /// A value as a dot, and its interval as a line through it.
    pub(super) fn whisker(&self, estimate: Option<Estimate>) -> Markup {
        let anchor = if self.notation == Notation::RATE { 0.5 } else { 0.0 };
        html! {
            svg height="30" role="img" aria-label=(self.notation.phrase(estimate)) {
                @for &tick in &self.ticks { line.grid.anchor[tick == anchor] x1=(self.across(tick)) x2=(self.across(tick)) y2="30" {} }
                @if let Some(Estimate { value, interval }) = estimate {
                    line.interval x1=(self.across(interval.low)) x2=(self.across(interval.high)) y1="15" y2="15" {}
                    circle.value cx=(self.across(value)) cy="15" r="3.5" {}
                }
            }
        }
    }
}

/// Each row of the section has a label and a figure.
pub(super) fn histogram(section: &Section, shares: &[f64]) -> Markup {
    const WIDTH: f64 = 340.0;
    const FLOOR: f64 = 140.0;
    const LETTER: f64 = 7.0;
    let (tallest, room) =
        (shares.iter().copied().fold(f64::MIN_POSITIVE, f64::max), WIDTH / shares.len().max(1) as f64);
    let width = (room - 3.0).min(56.0);
    let longest = section.rows.iter().map(|row| row[0].len()).max().unwrap_or(1);
    let label_step = (LETTER * longest as f64 / room).ceil().max(1.0) as usize;
    let figure = |row: &[String], share: f64| match share {
        _ if room >= 6.0 * LETTER => row[1].clone(),
        0.006.. => format!("{:.0}%", 100.0 * share),
        _ => String::new(),
    };
    html! {
        svg.chart.histogram viewBox="0 0 340 176" role="img" aria-label=(section.heading) {
            @for (place, (row, share)) in section.rows.iter().zip(shares).enumerate() {
                @let (middle, height) = (room * (place as f64 + 0.5), (FLOOR - 18.0) * share / tallest);
                rect.bar x=(round(middle - width / 2.0)) y=(round(FLOOR - height)) width=(round(width)) height=(round(height)) rx="2" {}
                text.small x=(round(middle)) y=(round(FLOOR - height - 5.0)) { (figure(row, *share)) }
                @if place % label_step == 0 { text.small x=(round(middle)) y=(FLOOR + 15.0) { (row[0]) } }
            }
            line.grid.anchor x2=(WIDTH) y1=(FLOOR) y2=(FLOOR) {}
            text x=(WIDTH / 2.0) y=(FLOOR + 32.0) { (section.columns[0].0) }
        }
    }
}

/// The metric along a sweep's longest axis, with a line for each combination of the others; nothing
/// if there would be too many lines to follow.
pub(super) fn curves(sweep: &SweepResult) -> Markup {
    const MAX_LINES: usize = 8;
    const MAX_LABELS: usize = 14;
    const FLOOR: f64 = 280.0;
    let longest = sweep.axes.iter().enumerate().rev().max_by_key(|(_, axis)| axis.values.len());
    let Some((along, axis)) =
        longest.filter(|(_, axis)| axis.values.len() > 1 && sweep.cells.len() <= MAX_LINES * axis.values.len())
    else {
        return Markup::default();
    };
    let mut lines: Vec<(String, Vec<Option<Estimate>>)> = Vec::new();
    for Cell { set, win_rates } in &sweep.cells {
        let mut others = set.clone();
        others.0.remove(along);
        match lines.iter_mut().find(|(name, line)| *name == others.to_string() && line.len() < axis.values.len()) {
            Some((_, line)) => line.push(win_rates.metric),
            None => lines.push((others.to_string(), vec![win_rates.metric])),
        }
    }
    let scale = Axis::fitting(sweep.notation(), lines.iter().flat_map(|(_, line)| line.iter().flatten()));
    let room = 920.0 / axis.values.len() as f64;
    let x = |place: usize| 60.0 + room * (place as f64 + 0.5);
    // Lines stand a little apart, so that no interval hides another.
    let offset = |line: usize| (line as f64 - (lines.len() - 1) as f64 / 2.0) * (room / lines.len() as f64).min(8.0);
    let y = |value: f64| round(FLOOR - (FLOOR - 12.0) * scale.place(value));
    // Points are joined by a line only if the values are numbers.
    let is_ordered = axis.values.iter().all(|value| value.number().is_some());
    html! {
        section.wide {
            h2 { "The " (sweep.heading.measure.name) ", with its intervals" }
            .scroll {
                svg.chart viewBox="0 0 1000 326" role="img" aria-label=(sweep.heading.measure.name) {
                    @for &tick in &scale.ticks {
                        line.grid x1="60" x2="980" y1=(y(tick)) y2=(y(tick)) {}
                        text.end x="52" y=(y(tick)) dy="4" { (scale.label(tick)) }
                    }
                    @for (place, value) in axis.values.iter().enumerate().step_by(axis.values.len().div_ceil(MAX_LABELS)) {
                        text x=(round(x(place))) y=(FLOOR + 20.0) { (value) }
                    }
                    text x="520" y=(FLOOR + 42.0) { (axis.path) }
                    @for (number, (_, line)) in lines.iter().enumerate() {
                        @let points: Vec<_> = line.iter().enumerate().filter_map(|(place, own)| Some((round(x(place) + offset(number)), (*own)?))).collect();
                        g.curve color=(colour(number)) {
                            @if is_ordered { polyline points={ @for (x, own) in &points { (x) "," (y(own.value)) " " } } {} }
                            @for (x, own) in &points {
                                line x1=(x) x2=(x) y1=(y(own.interval.low)) y2=(y(own.interval.high)) {}
                                circle cx=(x) cy=(y(own.value)) r="3.5" { title { (scale.notation.phrase(Some(*own))) } }
                            }
                        }
                    }
                }
            }
            @if lines.len() > 1 { (key(lines.iter().enumerate().map(|(number, (name, _))| (name, colour(number))))) }
        }
    }
}

fn round(length: f64) -> String {
    format!("{length:.1}")
}
