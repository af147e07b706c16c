//! The best armies, what answers them, and the mixes that cannot be beaten.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::stats::{Confidence, Estimate, Interval};
use crate::study::conclusion::{Conclusion, HasConclusions};

/// What [`Armies`](super::Armies) found. Every figure is from dice that had no part in the search.
///
/// A figure is missing only if the study was cancelled before it was measured.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ArmiesResult {
    /// The scenario's name.
    pub scenario: String,
    /// The dice of the figures.
    pub seed: u64,
    /// The battles for each figure.
    pub battles: u64,
    /// The two who meet: sides, or factions.
    pub sides: [String; 2],
    /// The strongest armies against the other side as the scenario has it, the best first.
    pub armies: Vec<RankedArmy>,
    /// What the other side would buy if it knew that it faced a side's best army.
    pub answers: Vec<Answer>,
    /// What to buy if the other side chooses as well, and neither knows the other's choice. One for each side that drafts.
    pub mixes: Vec<Mix>,
}

/// What an army is made of. It displays as "8 harpy, 2 hunter".
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ArmyList {
    /// How many of each species. A draft takes this as its `army`.
    pub units: BTreeMap<String, u16>,
    /// What they cost together.
    pub cost: f64,
}

/// One of the strongest armies.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RankedArmy {
    /// Who buys it.
    pub side: String,
    /// What it is.
    #[serde(flatten)]
    pub army: ArmyList,
    /// The share of its battles that it won, against the other side as the scenario has it.
    pub win_rate: Option<f64>,
    /// The interval of that share.
    pub interval: Option<Interval>,
}

/// The army that leads a search for now. It has not been measured on fresh dice.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Leader {
    /// Who buys it: a side, or a faction.
    pub side: String,
    /// The other player.
    pub against: String,
    /// What it is.
    pub army: ArmyList,
}

/// The best army against another.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// Who buys it.
    pub side: String,
    /// What it is.
    #[serde(flatten)]
    pub army: ArmyList,
    /// The army that it answers.
    pub against: ArmyList,
    /// Its win rate against that army. A battle that nobody won is half a win.
    pub win_rate: f64,
    /// The interval of that rate.
    pub interval: Interval,
}

/// The armies that one player does best to choose among by lot, against another who does the same.
///
/// In the win rates against a mix, a battle that nobody won is half a win.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Mix {
    /// Whose it is: a side's, or a faction's.
    pub side: String,
    /// The other player.
    pub against: String,
    /// How many armies leave no room for another unit. None if there are too many to count.
    pub possible: Option<u64>,
    /// How often each player looked for an answer.
    pub rounds: u32,
    /// Whether the search ended because no new army gained.
    pub settled: bool,
    /// Its win rate against the other player's mix.
    pub against_mix: Option<Estimate>,
    /// Its armies, the largest share first.
    pub armies: Vec<MixedArmy>,
    /// The best army that the search found against the other player's mix.
    pub best: Option<Contender>,
    /// Each species that the player can buy.
    pub species: Vec<SpeciesUse>,
}

/// An army, and how it does against the other player's mix.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Contender {
    /// What it is.
    #[serde(flatten)]
    pub army: ArmyList,
    /// Its win rate, if that was measured.
    pub against_mix: Option<Estimate>,
}

/// An army of a [`Mix`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MixedArmy {
    /// The share of battles in which it is fielded.
    pub share: f64,
    /// The army.
    #[serde(flatten)]
    pub army: Contender,
}

/// The part that a species has in a [`Mix`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SpeciesUse {
    /// The species.
    pub name: String,
    /// Its share of what the mix spends.
    pub share: f64,
    /// The share of battles in which the mix fields any of it.
    pub presence: f64,
    /// Whether a player takes it. None if it is not in the mix, and no army with it was measured.
    pub taken: Option<Taken>,
    /// The mix's most used army that has it, or else the best that was found with it.
    pub best_with: Option<Contender>,
    /// If every army of the mix has it: the best that was found without it.
    pub best_without: Option<Contender>,
}

/// Whether a player takes a species. To be behind is to win clearly less than the mix, and by more than 5 points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Taken {
    /// The limits leave no choice.
    Required,
    /// Every army of the mix has it, and the best army without it is behind.
    Always,
    /// The mix has it.
    InMix,
    /// The mix lacks it, but the best army with it is not clearly behind.
    NotClearlyBehind,
    /// The mix lacks it, and the best army with it is behind.
    Never,
}

impl fmt::Display for ArmyList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut units: Vec<_> = self.units.iter().collect();
        units.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
        f.write_str(&units.iter().map(|(name, count)| format!("{count} {name}")).collect::<Vec<_>>().join(", "))
    }
}

impl fmt::Display for Leader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Best so far for {} against {}: {}", self.side, self.against, self.army)
    }
}

impl RankedArmy {
    pub(crate) fn estimate(&self) -> Option<Estimate> {
        Some(Estimate { value: self.win_rate?, interval: self.interval? })
    }
}

impl Answer {
    pub(crate) fn estimate(&self) -> Estimate {
        Estimate { value: self.win_rate, interval: self.interval }
    }
}

impl Mix {
    /// The names of the species that are taken so.
    pub fn taken(&self, taken: Taken) -> impl Iterator<Item = &str> {
        self.species.iter().filter(move |species| species.taken == Some(taken)).map(|species| species.name.as_str())
    }
}

impl HasConclusions for ArmiesResult {
    fn conclusions(&self, confidence: Confidence) -> Vec<Conclusion> {
        let favourite = self.mixes.first().map(|mix| {
            let rate = mix.against_mix.map(|rate| rate.widened(Confidence::DEFAULT, confidence));
            Conclusion::ahead("Who is ahead with the best armies".to_owned(), [&mix.side, &mix.against], rate)
        });
        let taken = |(mix, species): (&Mix, &SpeciesUse)| {
            let answer = match species.taken {
                Some(Taken::Never) => Some(("never", 0)),
                Some(Taken::Required | Taken::Always | Taken::InMix) => Some(("yes", 1)),
                Some(Taken::NotClearlyBehind) | None => None,
            };
            Conclusion::choice(format!("Whether {} takes {}", mix.side, species.name), answer)
        };
        let species = self.mixes.iter().flat_map(|mix| mix.species.iter().map(move |species| (mix, species)));
        favourite.into_iter().chain(species.map(taken)).collect()
    }
}
