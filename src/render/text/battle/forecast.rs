//! The odds of an attack that a player is thinking of.

use crate::battle::Forecast;
use crate::narration::{Names, StyledLine, TextStyle, harm_name, styled};
use crate::rules::Harm;

/// A chance to two decimals, with no zeros at the end.
fn percent(chance: f64) -> String {
    let rounded = (chance * 1e4).round() / 100.0;
    if rounded == 0.0 && chance > 0.0 { "<0.01%".to_owned() } else { format!("{rounded}%") }
}

/// The exact odds on one target, in a line.
pub(crate) fn odds_line(names: Names, forecast: &Forecast) -> StyledLine {
    let odds = &forecast.odds;
    let mut line = styled![names.unit(forecast.target), ": ", TextStyle::Strong.on(percent(odds.hit)), " to hit"];
    if forecast.against_points && !odds.harms.is_empty() {
        line.push(format!("; {:.2} points on average", odds.mean_points() * f64::from(forecast.weight)));
    } else if !odds.harms.is_empty() {
        let harms = odds.harms.iter().map(|&(harm, chance)| match harm {
            Harm::Wound(category) => format!("{category} {}", percent(chance)),
            other => format!("{} {}", harm_name(other), percent(chance)),
        });
        line.push(styled!["; ", StyledLine::join(harms, ", ")]);
    }
    if forecast.blows > 1 {
        line.push(format!(", in each of {} blows", forecast.blows));
    }
    line
}
