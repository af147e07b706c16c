//! One study under several policies, and the conclusions that depend on who plays.

use std::cmp::Ordering;

use serde::Serialize;

use super::score::favourite;
use super::{SideResult, Summary};
use crate::stats::{Estimate, Interval};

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
    fn conclusions(&self) -> Vec<Conclusion>;
}

impl Conclusion {
    /// One of some answers that exclude each other, each with a number of its own.
    pub(super) fn choice(question: String, answer: Option<(impl Into<String>, usize)>) -> Self {
        let allowed = answer.as_ref().map_or(Interval::EVERYTHING, |(_, number)| Interval::point(*number as f64));
        Self { question, answer: answer.map(|(words, _)| words.into()), allowed }
    }

    pub(super) fn direction(question: String, change: Option<Estimate>) -> Self {
        let answer = match change.map(Estimate::sign) {
            Some(Ordering::Greater) => Some(("it rises", 1)),
            Some(Ordering::Less) => Some(("it falls", 0)),
            _ => None,
        };
        Self::choice(question, answer)
    }

    pub(super) fn favourite(question: String, alliances: &[SideResult]) -> Self {
        Self::choice(question, favourite(alliances).map(|place| (&alliances[place].name, place)))
    }
}

impl HasConclusions for Summary {
    fn conclusions(&self) -> Vec<Conclusion> {
        vec![Conclusion::favourite("who is ahead".to_owned(), &self.alliances)]
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct AcrossPolicies<T> {
    pub policies: Vec<PolicyResult<T>>,
    pub flips: Vec<Flip>,
    /// Those that are clear under some policies and unclear under the others.
    pub unconfirmed: Vec<Flip>,
}

#[derive(Debug, Serialize)]
pub(crate) struct PolicyResult<T> {
    pub policy: String,
    #[serde(flatten)]
    pub result: T,
}

#[derive(Debug, Serialize)]
pub(crate) struct Flip {
    pub question: String,
    /// By policy.
    pub answers: Vec<String>,
}

impl<T: HasConclusions> AcrossPolicies<T> {
    pub(crate) fn new(policies: Vec<PolicyResult<T>>) -> Self {
        let all: Vec<_> = policies.iter().map(|under| under.result.conclusions()).collect();
        let by_question: Vec<std::collections::HashMap<_, _>> =
            all.iter().map(|own| own.iter().map(|conclusion| (&conclusion.question, conclusion)).collect()).collect();
        let (mut flips, mut unconfirmed) = (Vec::new(), Vec::new());
        for Conclusion { question, .. } in all.first().into_iter().flatten() {
            let own: Vec<_> = by_question.iter().filter_map(|own| own.get(question).copied()).collect();
            if own.len() < all.len() {
                continue;
            }
            let answers = own.iter().map(|own| own.answer.as_deref().unwrap_or("unclear").to_owned()).collect();
            let flip = Flip { question: question.clone(), answers };
            if own.iter().any(|a| own.iter().any(|b| a.allowed.against(b.allowed).is_ne())) {
                flips.push(flip);
            } else if own.iter().any(|other| other.answer.is_some() != own[0].answer.is_some()) {
                unconfirmed.push(flip);
            }
        }
        Self { policies, flips, unconfirmed }
    }
}
