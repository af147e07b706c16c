//! Prices are fitted on random armies. This tries them on a player who chooses.

use super::result::ChosenArmy;
use crate::Fault;
use crate::stats::Estimate;
use crate::study::armies::Search;
use crate::study::matchup::{Matchup, Player};

/// An army dominates if its odds of a win are clearly over so many times those of even armies, and of a random one.
const DOMINANT_ODDS: f64 = 3.0;

/// The players whose best armies are sought: those who draft, but of two who draft alike only the first.
pub(super) fn choosers(matchup: &Matchup) -> Result<Vec<Player>, Fault> {
    let markets = matchup.markets()?;
    let players = Player::BOTH.into_iter().take(if markets[0] == markets[1] { 1 } else { 2 });
    Ok(players.filter(|player| !markets[player.index()].offers.is_empty()).collect())
}

impl Search<'_> {
    /// A player's best army against random ones, in so many `fresh` battles. `random` is the first player's win rate
    /// with a random army.
    pub(super) fn chosen(&self, player: Player, random: Option<Estimate>, fresh: u64) -> Option<ChosenArmy> {
        let (_, army) = self.rank(player, 1, self.effort.battles, fresh).pop()?;
        let random = random.map_or(0.5, |rate| player.order(rate.value, 1.0 - rate.value)[0]).max(0.5);
        let bar = DOMINANT_ODDS * random / (DOMINANT_ODDS * random + 1.0 - random);
        let against = self.matchup.names[player.other().index()].clone();
        Some(ChosenArmy { against, dominates: army.interval.is_some_and(|interval| interval.low > bar), army })
    }
}
