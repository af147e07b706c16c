//! What a command would draw from the enemies in view.

use super::Game;
use super::traits::trigger;
use crate::battle::{Forecast, Manner, Reaction};
use crate::narration::{Names, StyledLine, TextStyle, occasion_words, place, styled};
use crate::{Command, Coord};

impl Game {
    fn reactions(&self, command: Command) -> Vec<Reaction> {
        match command {
            _ if self.compiled().reaction_radius == 0 || self.actor().is_none() => Vec::new(),
            Command::Cast(..) | Command::Use(..) if self.battle().check(command).is_ok() => {
                self.known().leap(command).map(|(_, reactions)| reactions).unwrap_or_default()
            }
            _ => self.battle().reactions(command),
        }
    }

    /// The hexes that the acting unit can reach only by drawing a strike, a shot or a trigger.
    pub(super) fn risky_hexes(&self) -> Vec<Coord> {
        let hexes = self.legal().iter().filter_map(|command| match *command {
            Command::Move(at) if !self.reactions(*command).is_empty() => Some(at),
            _ => None,
        });
        hexes.collect()
    }

    /// A line for each strike, shot or trigger that a move, an advance or a leap would draw. If there are any, the
    /// player is asked first.
    pub(super) fn warnings(&self, command: Command) -> Vec<StyledLine> {
        let line = |Reaction { by, at, manner, name }: Reaction| {
            let deed = match (manner, name) {
                (_, Some(name)) => {
                    let known = self.battle().traits_of(by).into_iter().filter(|known| known.label.text == name);
                    let triggers = known.flat_map(|known| known.triggers.0).filter(|each| each.on.watches().is_some());
                    let words: Vec<_> = triggers.map(|each| trigger(self.compiled(), &each)).collect();
                    format!(" would trigger {name} at {}; {}", place(at), words.join("; "))
                }
                (Manner::Overwatch, None) => format!(" would shoot from overwatch at {}", place(at)),
                (_, None) => format!(" would make an opportunity attack as it leaves {}", place(at)),
            };
            styled![TextStyle::Harm.on("Warning"), ": ", Names::of(self.view()).unit(by), deed, "."]
        };
        self.reactions(command).into_iter().map(line).collect()
    }

    /// The triggers that an attack may set off, which its odds leave out.
    pub(super) fn omitted_triggers(&self, command: Command, forecasts: &[Forecast]) -> Option<StyledLine> {
        let mut triggers = Vec::new();
        for found in forecasts.iter().flat_map(|forecast| self.known().triggers_after(command, forecast.target)) {
            if self.is_in_view(found.0) && !triggers.contains(&found) {
                triggers.push(found);
            }
        }
        let words = triggers.iter().map(|(bearer, name, on)| {
            styled![name, " of ", Names::of(self.view()).unit(*bearer), ", ", occasion_words(*on)]
        });
        (!triggers.is_empty())
            .then(|| styled![TextStyle::Harm.on("Not in the odds"), ": ", StyledLine::join(words, "; ")])
    }
}
