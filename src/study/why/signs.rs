//! What best tells wins from losses.
//!
//! There may be hundreds of candidates, and the best of those is good by luck. So it is picked on one half of the
//! battles, and must then show again on the other, whose figures are the ones that are given.

use std::cmp::Ordering;

use serde::Serialize;

use super::labels::WhyLabels;
use super::outlook::Outlook;
use super::tally::{Record, Splits, WhyTally, at};
use crate::stats::{Confidence, Estimate, pooled, share};
use crate::study::labels::{Group, TallyLabels};

/// Something that goes with winning or losing. It need not be a cause.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sign {
    /// When it becomes known.
    pub timing: Timing,
    /// The side whose wins these are.
    pub side: String,
    /// The sign in words, such as "it deals the first wound".
    pub when: String,
    /// How the side did in the battles that had the sign, of the half that it was not picked on.
    pub with: Outlook,
    /// How it did in the rest of that half.
    pub without: Outlook,
}

/// When a [`Sign`] becomes known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Timing {
    /// As the battle starts: the set-up, the draft, or who has the first turn.
    Start,
    /// As it goes: the first wound, the first loss, or the use of an ability.
    Fighting,
}

#[derive(Debug)]
struct Candidate {
    timing: Timing,
    side: usize,
    when: String,
    /// In each half: the battles with it, and those without.
    halves: [[Record; 2]; 2],
}

/// The clearest sign of each [`Timing`], where one is clear. `whole` pools the tallies `by_setup`.
pub(super) fn signs(labels: (&TallyLabels, &WhyLabels), whole: &WhyTally, by_setup: &[&WhyTally]) -> Vec<Sign> {
    let mut list = Candidates { labels: labels.0, halves: &whole.halves, found: Vec::new() };
    list.add_setups(by_setup);
    list.add_drafts();
    list.add_firsts();
    list.add_abilities(labels.1);
    let sign = |timing| {
        let best = best(list.found.iter().filter(|candidate| candidate.timing == timing))?;
        let ([with, without], side) = (best.halves[1].map(Outlook::of), labels.0.score.sides[best.side].0.clone());
        Some(Sign { timing, side, when: best.when.clone(), with, without })
    };
    [Timing::Start, Timing::Fighting].into_iter().filter_map(sign).collect()
}

/// The strongest in the first half, if the second bears it out. Of equals, the first.
fn best<'a>(candidates: impl DoubleEndedIterator<Item = &'a Candidate>) -> Option<&'a Candidate> {
    /// With this allowance, luck passes for a sign in fewer than one batch in a thousand.
    const CAUTION: usize = 50;
    // Rounded, so that a sign and its mirror image for the other side are equals.
    let best = candidates.rev().max_by_key(|candidate| (1e9 * strength(candidate.halves[0])) as u64)?;
    let picked = direction(best.halves[0], Confidence::DEFAULT);
    (picked.is_ne() && picked == direction(best.halves[1], Confidence::joint(CAUTION))).then_some(best)
}

/// The share of the variance of winning that a split accounts for (phi squared). A rare sign accounts for little.
fn strength([with, without]: [Record; 2]) -> f64 {
    let all: Record = pooled([&with, &without]);
    let (common, rate) = (share(with.battles, all.battles), share(all.wins, all.battles));
    let gap = share(with.wins, with.battles) - share(without.wins, without.battles);
    if rate > 0.0 && rate < 1.0 { gap * gap * common * (1.0 - common) / (rate * (1.0 - rate)) } else { 0.0 }
}

/// Whether the side clearly wins less or more with the sign than without it.
fn direction(split: [Record; 2], confidence: Confidence) -> Ordering {
    let [with, without] = split.map(|record| Estimate::exact_rate(record.wins, record.battles, confidence));
    Estimate::weighted_sum([(1.0, with), (-1.0, without)]).sign()
}

struct Candidates<'a> {
    labels: &'a TallyLabels,
    halves: &'a [Splits; 2],
    found: Vec<Candidate>,
}

impl<'a> Candidates<'a> {
    fn add(&mut self, timing: Timing, side: usize, when: String, with: [Record; 2]) {
        let halves = [0, 1].map(|half| [with[half], at(&self.halves[half].all, side).less(with[half])]);
        if halves[0].iter().all(|record| record.battles > 0) {
            self.found.push(Candidate { timing, side, when, halves });
        }
    }

    fn of_halves(&self, record: impl Fn(&Splits) -> Record) -> [Record; 2] {
        self.halves.each_ref().map(record)
    }

    /// Each with its index and its side's.
    fn groups(&self) -> impl Iterator<Item = (usize, usize, &'a Group)> + use<'a> {
        let labels = self.labels;
        labels.groups.iter().enumerate().filter_map(move |(index, group)| {
            Some((index, labels.score.sides.iter().position(|(name, _)| *name == group.side)?, group))
        })
    }

    fn add_setups(&mut self, tallies: &[&WhyTally]) {
        for side in 0..self.labels.score.sides.len() {
            for (name, tally) in self.labels.setups.iter().zip(tallies) {
                let with = tally.halves.each_ref().map(|half| at(&half.all, side));
                self.add(Timing::Start, side, format!("the set-up is {name}"), with);
            }
        }
    }

    fn add_drafts(&mut self) {
        for (index, side, Group { species, .. }) in self.groups() {
            for least in 1..self.halves[0].drafted.get(index).map_or(0, Vec::len) {
                let with = self.of_halves(|half| pooled(half.drafted.get(index).into_iter().flatten().skip(least)));
                self.add(Timing::Start, side, format!("it drafts {least} or more of {species}"), with);
            }
        }
    }

    fn add_firsts(&mut self) {
        let (wounds, losses) =
            (self.of_halves(|half| pooled(&half.first_wound)), self.of_halves(|half| pooled(&half.first_loss)));
        for side in 0..self.labels.score.sides.len() {
            let with = self.of_halves(|half| at(&half.first_turn, side));
            self.add(Timing::Start, side, "it has the first turn".to_owned(), with);
            let with = self.of_halves(|half| at(&half.first_wound, side));
            self.add_unless_result(side, "it deals the first wound".to_owned(), with, wounds);
            let with = self.of_halves(|half| at(&half.first_loss, side));
            self.add_unless_result(side, "it is the first to lose a unit".to_owned(), with, losses);
        }
        for (index, side, Group { species, name, .. }) in self.groups() {
            let who = name.clone().unwrap_or_else(|| format!("its {species}"));
            let with = self.of_halves(|half| at(&half.first_to_fall, index));
            self.add_unless_result(side, format!("the first to fall is {who}"), with, losses);
        }
    }

    /// A loss that ends the battle is no sign of how it will end, and nor is it that the other loss came first.
    /// `among` are the battles with any such loss or wound.
    fn add_unless_result(&mut self, side: usize, when: String, with: [Record; 2], among: [Record; 2]) {
        if !with[0].is_the_result() && !among[0].less(with[0]).is_the_result() {
            self.add(Timing::Fighting, side, when, with);
        }
    }

    fn add_abilities(&mut self, names: &WhyLabels) {
        for (slot, (side, ability)) in names.slots(self.labels.score.sides.len()) {
            let with = self.of_halves(|half| at(&half.used, slot));
            self.add(Timing::Fighting, side, format!("it uses {}", ability.name), with);
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;

    /// Twenty signs in halves of 60 battles. The side wins half of them, but `rate` of those with the last sign.
    fn candidates(dice: &mut rand_pcg::Pcg32, rate: f64) -> Vec<Candidate> {
        let mut halves = [[[Record::default(); 2]; 2]; 20];
        for half in [0, 1].repeat(60) {
            let signs = dice.next_u32();
            let has = |sign: usize| signs >> sign & 1 == 1;
            let is_won = f64::from(dice.next_u32()) / f64::from(u32::MAX) < if has(19) { rate } else { 1.0 - rate };
            for (sign, own) in halves.iter_mut().enumerate() {
                let record = &mut own[half][usize::from(!has(sign))];
                (record.battles, record.wins) = (record.battles + 1, record.wins + u64::from(is_won));
            }
        }
        let candidate = |(side, halves)| Candidate { timing: Timing::Start, side, when: String::new(), halves };
        halves.into_iter().enumerate().map(candidate).collect()
    }

    #[test]
    fn luck_is_hardly_ever_taken_for_a_sign() {
        let mut dice = rand_pcg::Pcg32::new(1, 1);
        let claims = (0..1000).filter(|_| best(candidates(&mut dice, 0.5).iter()).is_some()).count();
        assert!(claims <= 1, "{claims}");
    }

    #[test]
    fn a_true_sign_is_found_among_false_ones() {
        let mut dice = rand_pcg::Pcg32::new(2, 1);
        for _ in 0..20 {
            assert_eq!(best(candidates(&mut dice, 0.9).iter()).map(|best| best.side), Some(19));
        }
    }
}
