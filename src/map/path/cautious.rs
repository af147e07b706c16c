//! The route of one move where the way taken matters: some hexes end a move, and some steps draw a reaction.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::search::NeighbourOrder;
use crate::map::{Cell, DistanceTables, PathQuery, Step};

/// What a mover's surroundings make of its steps.
pub(crate) trait StepRules {
    /// Whether a move that enters here goes no farther.
    fn halts(&self, anchor: Cell) -> bool;
    /// How many reactions a step draws.
    fn exposure(&self, from: Cell, to: Cell) -> u32;
}

/// The movement points and then the exposure of a way, lowest first.
type Price = (u32, u32);

#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    search: u64,
    price: Price,
    came_from: Cell,
}

#[derive(Debug, Default)]
pub(super) struct CautiousSearch {
    visits: Vec<Visit>,
    current: u64,
    /// By the least that the whole way can cost, and then the newest first.
    frontier: BinaryHeap<(Reverse<Price>, u32, Cell)>,
}

impl CautiousSearch {
    /// Writes the least exposed of the cheapest routes that cost at most `limit`, and gives its cost.
    pub(super) fn find(
        &mut self,
        (query, tables, rules): (&PathQuery, &DistanceTables, &dyn StepRules),
        (goal, limit): (Cell, u32),
        order: NeighbourOrder,
        route: &mut Vec<Step>,
    ) -> Option<u32> {
        let (board, start, mut offers) = (query.board, query.body.anchor, 0);
        let onward = |cell| tables.estimate(cell, goal, board);
        self.visits.resize(self.visits.len().max(board.cell_count()), Visit::default());
        self.current += 1;
        self.frontier.clear();
        self.visits[start.index()] = Visit { search: self.current, price: (0, 0), came_from: start };
        self.frontier.push((Reverse((onward(start), 0)), offers, start));
        route.clear();
        while let Some((Reverse(least), _, here)) = self.frontier.pop() {
            let (cost, exposure) = self.visits[here.index()].price;
            if here == goal {
                self.trace(goal, route);
                return Some(cost);
            }
            if least > (cost.saturating_add(onward(here)), exposure) || (here != start && rules.halts(here)) {
                continue;
            }
            for (way, step_cost) in order.directions().map(|way| (way, query.grid.exits(here)[way])) {
                let (next, cost) = (board.neighbour(here, way), cost + u32::from(step_cost));
                let is_better = |visit: &Visit, price| visit.search != self.current || price < visit.price;
                let is_open = step_cost > 0 && cost.saturating_add(onward(next)) <= limit && query.can_pass(next);
                if is_open && is_better(&self.visits[next.index()], (cost, exposure)) {
                    let price = (cost, exposure + rules.exposure(here, next));
                    if is_better(&self.visits[next.index()], price) {
                        self.visits[next.index()] = Visit { search: self.current, price, came_from: here };
                        offers += 1;
                        self.frontier.push((Reverse((cost + onward(next), price.1)), offers, next));
                    }
                }
            }
        }
        None
    }

    fn trace(&self, mut cell: Cell, route: &mut Vec<Step>) {
        while let Visit { price: (cost @ 1.., _), came_from, .. } = self.visits[cell.index()] {
            route.push(Step { cell, cost });
            cell = came_from;
        }
        route.reverse();
    }
}
