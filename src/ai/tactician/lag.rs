//! How late a unit's allies would be to a fight at a place.

use super::ally::Laggards;
use super::assessment::Assessment;
use crate::ai::lanes::{LANES, Lane, Lanes, of_wholes};
use crate::map::{Cell, Distances};

/// Allies that are more turns late to a fight than this are simply not in it.
const LATEST: f32 = 2.0;

impl Assessment<'_, '_> {
    #[inline(always)]
    pub(super) fn list_laggards(&mut self) {
        let (tables, mut turns) = (self.variant.nav.tables(0), self.rating.turn);
        for allies in self.allies.chunks(LANES) {
            let (mut distances, mut span, mut speed) =
                ([tables.starting_at(allies[0].cell); LANES], [0; LANES], [1; LANES]);
            let mut turn = Lanes::ZERO;
            for (lane, ally) in allies.iter().enumerate().filter(|(_, ally)| ally.speed > 0) {
                if lane > 0 {
                    distances[lane] = tables.starting_at(ally.cell);
                }
                (span[lane], speed[lane]) = ((ally.speed + ally.reach + ally.extent - 1) as i32, ally.speed as i32);
                turn.set(lane, ally.rating.turn);
            }
            turns += turn.total();
            self.laggards.push(Laggards {
                distances,
                span: of_wholes(span),
                slowness: Lanes::ONE / of_wholes(speed),
                turn,
            });
        }
        self.laggards.iter_mut().for_each(|laggards| laggards.turn /= turns);
    }

    /// The turns by which its allies, on the whole, would be late to a fight at a place.
    #[inline(always)]
    pub(super) fn lag(&self, cell: Cell) -> f32 {
        let mut lag = Lanes::ZERO;
        for Laggards { distances, span, slowness, turn } in &self.laggards {
            let beyond = of_wholes(Distances::each_to(distances, cell, self.view.board())) - *span;
            lag += *turn * (beyond * *slowness).fast_max(Lanes::ZERO).fast_min(Lanes::splat(LATEST));
        }
        lag.total()
    }
}
