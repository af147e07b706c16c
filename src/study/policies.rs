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
    pub answer: String,
    /// The answers that the evidence allows, on any scale that suits the question. Two conclusions
    /// contradict each other only if these do not meet, so noise is not taken for a flip.
    pub allowed: Interval,
}

pub(crate) trait Conclusive {
    fn conclusions(&self) -> Vec<Conclusion>;
}

impl Conclusion {
    pub(super) fn direction(question: String, change: Option<Estimate>) -> Self {
        let (answer, allowed) = match change.map(Estimate::sign) {
            Some(Ordering::Greater) => ("it rises", Interval::point(1.0)),
            Some(Ordering::Less) => ("it falls", Interval::point(-1.0)),
            _ => ("unclear", Interval::EVERYTHING),
        };
        Self { question, answer: answer.to_owned(), allowed }
    }

    pub(super) fn favourite(question: String, alliances: &[SideResult]) -> Self {
        match favourite(alliances) {
            Some(place) => {
                Self { question, answer: alliances[place].name.clone(), allowed: Interval::point(place as f64) }
            }
            None => Self { question, answer: "unclear".to_owned(), allowed: Interval::EVERYTHING },
        }
    }
}

impl Conclusive for Summary {
    fn conclusions(&self) -> Vec<Conclusion> {
        vec![Conclusion::favourite("who is ahead".to_owned(), &self.alliances)]
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct Repeated<T> {
    pub policies: Vec<Under<T>>,
    pub flips: Vec<Flip>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Under<T> {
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

impl<T: Conclusive> Repeated<T> {
    pub(crate) fn new(policies: Vec<Under<T>>) -> Self {
        let all: Vec<_> = policies.iter().map(|under| under.result.conclusions()).collect();
        let by_question: Vec<std::collections::HashMap<_, _>> =
            all.iter().map(|own| own.iter().map(|conclusion| (&conclusion.question, conclusion)).collect()).collect();
        let flip = |Conclusion { question, .. }: &Conclusion| {
            let own: Vec<_> = by_question.iter().map(|own| own.get(question).copied()).collect::<Option<_>>()?;
            let is_contradicted = own.iter().any(|a| own.iter().any(|b| a.allowed.against(b.allowed).is_ne()));
            is_contradicted.then(|| Flip {
                question: question.clone(),
                answers: own.iter().map(|own| own.answer.clone()).collect(),
            })
        };
        Self { flips: all.first().into_iter().flatten().filter_map(flip).collect(), policies }
    }
}
