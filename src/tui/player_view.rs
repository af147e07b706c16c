//! What one alliance of players knows, and a log that gives nothing else away.

use crate::battle::Presence;
use crate::narration::{Names, StyledLine, TextStyle, place, styled};
use crate::render::text::battle::{Detail, LogWriter};
use crate::{Battle, Event, Scene, SideId, UnitId};

#[derive(Debug)]
pub(super) struct PlayerView {
    /// Any side of the alliance.
    pub side: SideId,
    /// For each unit, whether the players cannot see it.
    unseen: Vec<bool>,
    log_writer: LogWriter,
    pub log: Vec<StyledLine>,
    /// The number of log lines that have been printed.
    pub read: usize,
}

/// A [`PlayerView`] at an earlier moment, for undo.
#[derive(Debug)]
pub(super) struct Bookmark {
    unseen: Vec<bool>,
    log_writer: LogWriter,
    lines: usize,
}

/// Whether the battle has fog or hidden units.
pub(super) fn has_secrets(scene: &Scene) -> bool {
    scene.fog || scene.units.iter().any(|card| card.state.hidden)
}

pub(super) fn alliance_of(scene: &Scene, side: Option<SideId>) -> Option<u8> {
    Some(scene.sides.get(side?.index())?.alliance)
}

impl PlayerView {
    /// The view of a player who has just joined `battle`, whose unmasked scene is `full_scene`.
    pub(super) fn new(side: SideId, detail: Detail, battle: &Battle, full_scene: &Scene) -> Self {
        let own = alliance_of(full_scene, Some(side));
        let unseen = full_scene.units.iter().map(|card| alliance_of(full_scene, card.side) != own).collect();
        let mut player = Self { side, unseen, log_writer: LogWriter::new(detail), log: Vec::new(), read: 0 };
        player.unseen = player.look(battle, full_scene);
        player
    }

    /// For each unit, whether it is unseen now. A unit that fell out of sight stays unseen.
    fn look(&self, battle: &Battle, full_scene: &Scene) -> Vec<bool> {
        let known = has_secrets(full_scene).then(|| battle.scene_for(self.side));
        let is_lost = |unit| known.as_ref().and_then(|known| known.unit(unit)).map(|card| card.state.presence);
        let unseen = full_scene.units.iter().zip(&self.unseen).map(|(card, &was_unseen)| match card.state.presence {
            Presence::Absent => true,
            Presence::Standing => is_lost(card.id) == Some(Presence::Absent),
            _ => was_unseen && (card.state.hidden || full_scene.fog && card.side.is_some()),
        });
        unseen.collect()
    }

    /// Adds past events to the log, unmasked. Call it only with events that hide nothing.
    pub(super) fn add_history(&mut self, events: &[Event]) {
        let mut scene = Scene::default();
        for event in events {
            self.log.extend(self.log_writer.lines(Names::of(&scene), event));
            scene.apply(event);
        }
    }

    /// Takes in the events of one command, which led from the scene `before` to `after`.
    pub(super) fn observe(&mut self, events: &[Event], before: &Scene, after: &Scene, battle: &Battle) {
        let now = self.look(battle, after);
        let mut unseen: Vec<bool> = self.unseen.iter().zip(&now).map(|(was, is)| *was && *is).collect();
        for event in events {
            if let Event::Sprung { unit, by } = event
                && unseen.get(by.index()) == Some(&false)
            {
                unseen[unit.index()] = false;
            }
        }
        let (mut scene, mut sight_changes) = (before.clone(), self.sight_changes(&now, events, after));
        for event in events {
            let names = Names { scene: &scene, unseen: &unseen };
            if matches!(event, Event::TurnBegan { .. } | Event::RoundBegan { .. } | Event::Ended { .. }) {
                self.log.append(&mut sight_changes);
            }
            // A move into or out of sight is not logged, since one of its ends is unknown.
            let is_glimpsed =
                matches!(event, Event::Moved { unit, .. } if self.unseen[unit.index()] || now[unit.index()]);
            if is_noticed(names, event) && !is_glimpsed {
                self.log.extend(self.log_writer.lines(names, event));
            }
            if matches!(event, Event::Moved { .. }) {
                self.log.append(&mut sight_changes);
            }
            scene.apply(event);
        }
        self.log.append(&mut sight_changes);
        self.unseen = now;
    }

    /// A line for each unit that has come into view, or left it, with no event to say so.
    fn sight_changes(&self, now: &[bool], events: &[Event], after: &Scene) -> Vec<StyledLine> {
        let is_announced = |subject: UnitId| {
            let announces = |event: &Event| matches!(event, Event::Joined { unit, .. } | Event::Revealed { unit, .. } if *unit == subject);
            events.iter().any(announces)
        };
        let changed = after.units.iter().filter(|card| now[card.id.index()] != self.unseen[card.id.index()]);
        let lines = changed.filter(|card| card.state.presence == Presence::Standing).filter_map(|card| {
            let news = match card.state.hexes.first() {
                _ if now[card.id.index()] => TextStyle::Faint.on(" is lost from sight"),
                Some(&at) if !is_announced(card.id) => format!(" comes into view at {}", place(at)).into(),
                _ => return None,
            };
            Some(styled!["  ", Names::of(after).unit(card.id), news])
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
            // A player cannot know whether an enemy or a trap is hidden from other sides.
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
        Bookmark { unseen: self.unseen.clone(), log_writer: self.log_writer, lines: self.log.len() }
    }

    pub(super) fn go_back(&mut self, bookmark: Bookmark) {
        (self.unseen, self.log_writer, self.read) =
            (bookmark.unseen, bookmark.log_writer, self.read.min(bookmark.lines));
        self.log.truncate(bookmark.lines);
    }
}

/// Whether an event is logged: an attack if its target is seen, a blast always, and any other if all its units are seen.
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
