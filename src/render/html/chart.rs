//! An axis of values, intervals along it, and histograms, as inline SVG.

use maud::{Markup, html};

use crate::render::text::Section;
use crate::render::text::figures::Notation;
use crate::stats::{Estimate, Scale};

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
        let least = if high > low { -5 } else { -2 };
        let mut steps = (least..12).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * libm::exp10(power.into())));
        let step = steps.find(|step| high - low <= 4.0 * step).unwrap_or(high - low);
        let (first, last) = ((low / step).floor() as i64, (high / step).ceil() as i64);
        Self { notation, ticks: (first..=last.max(first + 1)).map(|place| place as f64 * step).collect() }
    }

    /// A value's position: 0 at the low end of the axis, and 1 at the high end.
    pub(super) fn place(&self, value: f64) -> f64 {
        let (low, high) = (self.ticks[0], self.ticks[self.ticks.len() - 1]);
        ((value - low) / (high - low)).clamp(0.0, 1.0)
    }

    fn across(&self, value: f64) -> String {
        format!("{:.2}%", 100.0 * self.place(value))
    }

    pub(super) fn ticks(&self) -> &[f64] {
        &self.ticks
    }

    /// Whether a tick is the one that stands for "even" or "no change".
    pub(super) fn is_anchor(&self, tick: f64) -> bool {
        tick == if self.notation == Notation::RATE { 0.5 } else { 0.0 }
    }

    pub(super) fn phrase(&self, estimate: Estimate) -> String {
        self.notation.phrase(Some(estimate))
    }

    pub(super) fn label(&self, tick: f64) -> String {
        let (scale, sign) = match self.notation {
            Notation::Level(scale) => (scale, ""),
            Notation::Change(scale) => (scale, if tick > 0.0 { "+" } else { "" }),
        };
        // Ticks are round, so only the noise of multiplying is lost.
        let number = format!("{:.6}", if scale == Scale::Rate { 100.0 * tick } else { tick });
        let unit = if self.notation == Notation::RATE { "%" } else { "" };
        format!("{sign}{}{unit}", number.trim_end_matches('0').trim_end_matches('.'))
    }

    pub(super) fn labels(&self) -> Markup {
        html! { svg height="16" aria-hidden="true" { @for &tick in &self.ticks { text x=(self.across(tick)) y="12" { (self.label(tick)) } } } }
    }

    /// A value as a dot, and its interval as a line through it.
    pub(super) fn whisker(&self, estimate: Option<Estimate>) -> Markup {
        html! {
            svg height="30" role="img" aria-label=(self.notation.phrase(estimate)) {
                @for &tick in &self.ticks { line.grid.anchor[self.is_anchor(tick)] x1=(self.across(tick)) x2=(self.across(tick)) y2="30" {} }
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

fn round(length: f64) -> String {
    format!("{length:.1}")
}
