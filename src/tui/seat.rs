//! What one alliance of players knows, and its log, which tells it nothing more.

use crate::battle::Presence;
use crate::render::text::battle::{Detail, Ink, Names, Narrator, Phrase, phrase, place};
use crate::{Battle, Event, Scene, SideId, UnitId};

#[derive(Debug)]
pub(super) struct Seat {
    /// Any side of the alliance.
    pub side: SideId,
    /// By unit.
    unseen: Vec<bool>,
    narrator: Narrator,
    pub log: Vec<Phrase>,
    /// How many of its lines have been printed.
    pub read: usize,
}

/// A seat at an earlier moment.
#[derive(Debug)]
pub(super) struct Bookmark {
    unseen: Vec<bool>,
    narrator: Narrator,
    lines: usize,
}

/// Whether anyone may know less than everything.
pub(super) fn has_secrets(scene: &Scene) -> bool {
    scene.fog || scene.units.iter().any(|card| card.state.hidden)
}

pub(super) fn alliance_of(scene: &Scene, side: Option<SideId>) -> Option<u8> {
    Some(scene.sides.get(side?.index())?.alliance)
}

impl Seat {
    /// Of someone who has just come to `battle`, of which `truth` is the scene.
    pub(super) fn new(side: SideId, detail: Detail, battle: &Battle, truth: &Scene) -> Self {
        let own = alliance_of(truth, Some(side));
        let unseen = truth.units.iter().map(|card| alliance_of(truth, card.side) != own).collect();
        let mut seat = Self { side, unseen, narrator: Narrator::new(detail), log: Vec::new(), read: 0 };
        seat.unseen = seat.look(battle, truth);
        seat
    }

    /// By unit: whether it is unseen now. Whoever fell unseen stays so.
    fn look(&self, battle: &Battle, truth: &Scene) -> Vec<bool> {
        let known = has_secrets(truth).then(|| battle.scene_for(self.side));
        let is_lost = |unit| known.as_ref().and_then(|known| known.unit(unit)).map(|card| card.state.presence);
        let unseen = truth.units.iter().zip(&self.unseen).map(|(card, &was_unseen)| match card.state.presence {
            Presence::Absent => true,
            Presence::Standing => is_lost(card.id) == Some(Presence::Absent),
            _ => was_unseen && (card.state.hidden || truth.fog && card.side.is_some()),
        });
        unseen.collect()
    }

    /// Adds old events to the log, of a battle that never had secrets.
    pub(super) fn recall(&mut self, events: &[Event]) {
        let mut scene = Scene::default();
        for event in events {
            self.log.extend(self.narrator.lines(Names::of(&scene), event));
            scene.apply(event);
        }
    }

    /// Takes in the events of one command, which led from the scene `before` to `after`.
    pub(super) fn context(&mut self, events: &[Event], before: &Scene, after: &Scene, battle: &Battle) {
        let now = self.look(battle, after);
        let mut unseen: Vec<bool> = self.unseen.iter().zip(&now).map(|(was, is)| *was && *is).collect();
        for event in events {
            if let Event::Sprung { unit, by } = event
                && unseen.get(by.index()) == Some(&false)
            {
                unseen[unit.index()] = false;
            }
        }
        let (mut scene, mut positions) = (before.clone(), self.positions(&now, events, after));
        for event in events {
            let names = Names { scene: &scene, unseen: &unseen };
            if matches!(event, Event::TurnBegan { .. } | Event::RoundBegan { .. } | Event::Ended { .. }) {
                self.log.append(&mut positions);
            }
            // Where it came from, or went to, is not known.
            let is_glimpsed =
                matches!(event, Event::Moved { unit, .. } if self.unseen[unit.index()] || now[unit.index()]);
            if is_noticed(names, event) && !is_glimpsed {
                self.log.extend(self.narrator.lines(names, event));
            }
            if matches!(event, Event::Moved { .. }) {
                self.log.append(&mut positions);
            }
            scene.apply(event);
        }
        self.log.append(&mut positions);
        self.unseen = now;
    }

    /// A line for each unit that has come into view, or left it, with no event to say so.
    fn positions(&self, now: &[bool], events: &[Event], after: &Scene) -> Vec<Phrase> {
        let is_announced = |subject: UnitId| {
            let announces = |event: &Event| matches!(event, Event::Joined { unit, .. } | Event::Revealed { unit, .. } if *unit == subject);
            events.iter().any(announces)
        };
        let changed = after.units.iter().filter(|card| now[card.id.index()] != self.unseen[card.id.index()]);
        let lines = changed.filter(|card| card.state.presence == Presence::Standing).filter_map(|card| {
            let news = match card.state.hexes.first() {
                _ if now[card.id.index()] => Ink::Faint.on(" is lost from sight"),
                Some(&at) if !is_announced(card.id) => format!(" comes into view at {}", place(at)).into(),
                _ => return None,
            };
            Some(phrase!["  ", Names::of(after).unit(card.id), news])
        });
        lines.collect()
    }

    /// Takes out of a scene all that is not known. Once the battle is over there are no secrets.
    pub(super) fn mask(&self, mut scene: Scene) -> Scene {
        if scene.outcome.is_some() {
            return scene;
        }
        let is_seen = |unit: &UnitId| !self.unseen[unit.index()];
        let own = alliance_of(&scene, Some(self.side));
        let is_own: Vec<_> = scene.units.iter().map(|card| alliance_of(&scene, card.side) == own).collect();
        for card in &mut scene.units {
            // From whom else an enemy or a trap is hidden is not known.
            card.state.hidden &= is_own[card.id.index()];
            if !is_seen(&card.id) {
                (card.state.presence, card.state.hexes) = (Presence::Absent, Vec::new());
            }
            card.state.parry = card.state.parry.filter(|(foe, _)| is_seen(foe));
            card.state.grappling = card.state.grappling.filter(is_seen);
        }
        scene.order.retain(is_seen);
        scene.acting = scene.acting.filter(is_seen);
        scene
    }

    pub(super) fn bookmark(&self) -> Bookmark {
        Bookmark { unseen: self.unseen.clone(), narrator: self.narrator, lines: self.log.len() }
    }

    pub(super) fn go_back(&mut self, bookmark: Bookmark) {
        (self.unseen, self.narrator, self.read) = (bookmark.unseen, bookmark.narrator, self.read.min(bookmark.lines));
        self.log.truncate(bookmark.lines);
    }
}

/// A blow is noticed by whom it falls on, and a blast by everyone. Anything else needs all its parties seen.
fn is_noticed(names: Names, event: &Event) -> bool {
    let is_seen = |unit| names.card(unit).is_some();
    match *event {
        Event::Attacked { target: unit, .. } | Event::Critical { target: unit, .. } | Event::Harmed { unit, .. } => {
            is_seen(unit)
        }
        Event::Blasted { .. } | Event::TurnBegan { .. } => true,
        _ => event.units().all(is_seen),
    }
}
