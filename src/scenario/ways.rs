//! The distance tables that each profile needs, shared between all that move alike.

use std::sync::Arc;

use super::{Lore, Profile};
use crate::board::{Atlas, Board, Gait, Mover};

#[derive(Clone, Debug)]
pub(crate) struct Ways {
    pub mover: Arc<Mover>,
    /// By rising reach, from 0.
    atlases: Vec<Arc<Atlas>>,
}

impl Ways {
    /// The tables for the longest reach that it has which is within `reach`.
    #[inline]
    pub(crate) fn atlas(&self, reach: u32) -> &Atlas {
        self.atlases.iter().rfind(|atlas| atlas.reach() <= reach).unwrap_or(&self.atlases[0])
    }
}

/// Hands out [`Ways`].
#[derive(Debug)]
pub(super) struct Surveyor {
    movers: Vec<(Arc<Mover>, Vec<Arc<Atlas>>)>,
    budget: usize,
}

impl Default for Surveyor {
    fn default() -> Self {
        Self { movers: Vec::new(), budget: Atlas::BUDGET }
    }
}

impl Surveyor {
    pub(super) fn ways(&mut self, profile: &Profile, lore: &Lore, board: &Board) -> Ways {
        let gait = Gait::new(profile.footprint.clone(), profile.movement, profile.speed, profile.sight, board);
        let modes = profile.arms.iter().chain([&lore.unarmed]).flat_map(|weapon| &lore.weapons[weapon.index()].modes);
        let ranges = profile.abilities.iter().filter_map(|ability| lore.abilities[ability.index()].range);
        let mut reaches = vec![0];
        if profile.object.is_none() {
            reaches.extend(
                modes.map(|mode| mode.weapon.reach).chain(ranges).map(|reach| reach.min(profile.sight)).chain([1]),
            );
        }
        reaches.sort_unstable();
        reaches.dedup();
        let place = self.place_of(gait, board);
        let (mover, known) = &mut self.movers[place];
        let mut atlas = |reach| {
            known.iter().find(|atlas| atlas.reach() == reach).cloned().unwrap_or_else(|| {
                Arc::clone(known.push_mut(Arc::new(Atlas::new(Arc::clone(mover), reach, board, &mut self.budget))))
            })
        };
        Ways { atlases: reaches.into_iter().map(&mut atlas).collect(), mover: Arc::clone(mover) }
    }

    pub(super) fn mover(&mut self, gait: Gait, board: &Board) -> Arc<Mover> {
        let place = self.place_of(gait, board);
        Arc::clone(&self.movers[place].0)
    }

    fn place_of(&mut self, gait: Gait, board: &Board) -> usize {
        self.movers.iter().position(|(mover, _)| *mover.gait() == gait).unwrap_or_else(|| {
            self.movers.push((Arc::new(Mover::new(gait, board)), Vec::new()));
            self.movers.len() - 1
        })
    }
}
