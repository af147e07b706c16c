//! A practice on its own.

use super::figures::{Notation, cells, counted};
use super::practised::{explained, table};
use super::{Section, ToText, headings};
use crate::study::{PracticeResult, Practised, PractisedSide};

impl ToText for PracticeResult {
    fn title(&self) -> String {
        let Practised { budget, battles, .. } = self.practised;
        let (budget, battles) = (counted(budget, "battle"), counted(battles, "battle"));
        format!("{}: {budget} of practice, measured on {battles}, seed {}", self.scenario, self.seed)
    }

    fn verdict(&self) -> String {
        if let Some(obstacle) = self.practised.obstacle {
            return explained(obstacle).to_owned();
        }
        let sentence = |side: &PractisedSide| match side.learned {
            Some(_) => format!("Practice gains {} {}.", side.name, Notation::POINTS.phrase(Some(side.gain))),
            None => format!("For {}, practice found nothing that clearly wins more.", side.name),
        };
        self.practised.sides.iter().filter(|side| side.practised).map(sentence).collect::<Vec<_>>().join(" ")
    }

    fn sections(&self) -> Vec<Section> {
        table(&[&self.practised]).unless_empty().into_iter().collect()
    }

    fn sheet(&self) -> Vec<Vec<String>> {
        let names = ["side", "unpractised", "gain", "low", "high", "practice_seed", "win_rate"];
        let rows = self.practised.sides.iter().flat_map(|side| {
            self.practised.seeds.iter().zip(&side.win_rates).enumerate().map(move |(run, (seed, win_rate))| {
                let (own, gain) =
                    ([side.name.clone(), side.unpractised.to_string()], cells((run == 0).then_some(side.gain)));
                [&own[..], &gain, &[seed.to_string(), win_rate.to_string()]].concat()
            })
        });
        std::iter::once(headings(&names)).chain(rows).collect()
    }
}
