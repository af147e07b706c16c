//! A result's answers, in a form that can be compared between policies.

use std::cmp::Ordering;

use super::score::{SideResult, favourite};
use crate::stats::{Confidence, Estimate, Interval};

/// A study's answer to one question.
#[derive(Clone, Debug)]
pub(crate) struct Conclusion {
    pub question: String,
    /// None if the evidence is unclear.
    pub answer: Option<String>,
    /// The answers that the evidence allows, on any scale that suits the question. Two conclusions
    /// contradict each other only if these do not meet, so noise is not taken for a flip.
    pub allowed: Interval,
}

pub(crate) trait HasConclusions {
    /// The same questions at any `confidence`, which is how sure each answer must be.
    fn conclusions(&self, confidence: Confidence) -> Vec<Conclusion>;
}

impl Conclusion {
    /// One of some answers that exclude each other, each with a number of its own.
    pub(super) fn choice(question: String, answer: Option<(impl Into<String>, usize)>) -> Self {
        let allowed = answer.as_ref().map_or(Interval::EVERYTHING, |(_, number)| Interval::point(*number as f64));
        Self { question, answer: answer.map(|(words, _)| words.into()), allowed }
    }

    pub(super) fn direction(question: String, change: Ordering) -> Self {
        let answer = match change {
            Ordering::Greater => Some(("it rises", 1)),
            Ordering::Less => Some(("it falls", 0)),
            Ordering::Equal => None,
        };
        Self::choice(question, answer)
    }

    /// Which of two is clearly ahead, by the win rate of the first.
    pub(super) fn ahead(question: String, [first, second]: [&str; 2], rate: Option<Estimate>) -> Self {
        let answer = rate.and_then(|rate| match rate.interval.against(Interval::point(0.5)) {
            Ordering::Greater => Some((first, 0)),
            Ordering::Less => Some((second, 1)),
            Ordering::Equal => None,
        });
        Self::choice(question, answer)
    }

    pub(super) fn favourite(question: String, alliances: &[SideResult], confidence: Confidence) -> Self {
        Self::choice(question, favourite(alliances, confidence).map(|place| (&alliances[place].name, place)))
    }
}
