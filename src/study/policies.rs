//! One study under several policies, and the conclusions that depend on who plays.

use serde::Serialize;

use super::conclusion::{Conclusion, HasConclusions};
use crate::stats::Confidence;

/// A study repeated with every side played by each of several policies.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct AcrossPolicies<T> {
    /// The results, in the order that the policies were given. A cancelled study leaves out those not begun.
    pub policies: Vec<PolicyResult<T>>,
    /// The conclusions on which two policies clearly disagree.
    pub flips: Vec<Flip>,
    /// The conclusions that are clear under some policies and unclear under the others.
    pub unconfirmed: Vec<Flip>,
}

/// A study's result under one policy.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PolicyResult<T> {
    /// The policy, as it was given.
    pub policy: String,
    /// What the study found.
    #[serde(flatten)]
    pub result: T,
}

/// A question whose answer depends on the policy.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Flip {
    /// The question, in words.
    pub question: String,
    /// The answer under each policy.
    pub answers: Vec<String>,
}

impl<T> AcrossPolicies<T> {
    pub(super) fn new(policies: Vec<PolicyResult<T>>) -> Self
    where
        T: HasConclusions,
    {
        // One wrong answer is enough to make a flip, so all must hold together.
        let answers = policies.iter().map(|own| own.result.conclusions(Confidence::DEFAULT).len()).sum();
        let confidence = Confidence::joint(answers);
        let all: Vec<_> = policies.iter().map(|own| own.result.conclusions(confidence)).collect();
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
