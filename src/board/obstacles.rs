//! What is in the way just now, on top of the terrain.

use super::{Board, Body, Cell};
use crate::rules::Cover;

/// Marks the hexes of one thing on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token(pub u16);

impl Token {
    const NOBODY: Self = Self(u16::MAX);
}

/// Something that blocks sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Screen {
    /// Such as smoke.
    Thin,
    /// It blocks movement too, and so stops flyers as a wall does.
    Solid,
}

/// Which hexes are held, and which are screened from sight, in one battle.
#[derive(Clone, Debug, Default)]
pub(crate) struct Obstacles {
    /// Counts the changes, so that a route can tell whether it still holds.
    revision: u64,
    holders: Vec<Token>,
    /// What blocks sight in each cell. Empty until something does.
    screens: Vec<Option<Screen>>,
    /// The cover that objects give. Empty until one does.
    covers: Vec<Option<Cover>>,
    /// A bit for each party that knows of a hazard in each cell. Empty until there is one.
    hazards: Vec<u16>,
}

impl Obstacles {
    /// Empties every hex of `board`.
    pub(crate) fn clear(&mut self, board: &Board) {
        self.holders.clear();
        self.holders.resize(board.cell_count(), Token::NOBODY);
        self.clear_shelter();
    }

    /// Takes away everything that blocks sight, gives cover or is a hazard.
    pub(crate) fn clear_shelter(&mut self) {
        self.revision += 1;
        self.screens.clear();
        self.covers.clear();
        self.hazards.clear();
    }

    #[inline]
    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    #[inline]
    pub(crate) fn holder(&self, cell: Cell) -> Option<Token> {
        Some(self.holders[cell.index()]).filter(|&token| token != Token::NOBODY)
    }

    /// Whether nothing but `own` holds any hex of `body`.
    #[inline]
    pub(crate) fn has_room(&self, body: Body, own: Token) -> bool {
        body.all(|cell| {
            let holder = self.holders[cell.index()];
            (holder == Token::NOBODY) | (holder == own)
        })
    }

    #[inline]
    pub(crate) fn hold(&mut self, body: Body, token: Token) {
        self.revision += 1;
        body.each(|cell| self.holders[cell.index()] = token);
    }

    #[inline]
    pub(crate) fn release(&mut self, body: Body) {
        self.hold(body, Token::NOBODY);
    }

    pub(crate) fn screen(&mut self, cell: Cell, screen: Screen) {
        self.screens.resize(self.holders.len(), None);
        self.screens[cell.index()] = self.screens[cell.index()].max(Some(screen));
    }

    pub(crate) fn give_cover(&mut self, cell: Cell, cover: Cover) {
        self.covers.resize(self.holders.len(), None);
        self.covers[cell.index()] = self.covers[cell.index()].max(Some(cover));
    }

    pub(crate) fn mark_hazard(&mut self, cell: Cell, known_to: u16) {
        self.hazards.resize(self.holders.len(), 0);
        self.hazards[cell.index()] |= known_to;
    }

    #[inline]
    pub(crate) fn has_hazards(&self) -> bool {
        !self.hazards.is_empty()
    }

    /// Whether one of the parties in `known_to` knows of a hazard in `body`. There must be some hazard.
    #[inline]
    pub(crate) fn is_hazard(&self, body: Body, known_to: u16) -> bool {
        !body.all(|cell| self.hazards[cell.index()] & known_to == 0)
    }

    #[inline]
    pub(crate) fn cover(&self, cell: Cell) -> Option<Cover> {
        self.covers.get(cell.index()).copied().flatten()
    }

    #[inline]
    pub(super) fn is_screened(&self, cell: Cell) -> bool {
        self.screens.get(cell.index()).is_some_and(Option::is_some)
    }

    #[inline]
    pub(super) fn is_walled(&self, body: Body) -> bool {
        !self.screens.is_empty() && !body.all(|cell| self.screens[cell.index()] != Some(Screen::Solid))
    }
}
