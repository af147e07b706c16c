//! What one alliance of players knows, and a log that gives nothing else away.

use std::borrow::Cow;

use crate::battle::{Manner, Mark, Presence};
use crate::narration::{Names, StyledLine, TextStyle, place, styled};
use crate::render::text::battle::{Detail, LogWriter};
use crate::{Battle, Command, Event, Scene, SideId, UnitId};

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
        let own = alliance_of(after, Some(self.side));
        let is_own = |unit: UnitId| after.unit(unit).is_some_and(|card| alliance_of(after, card.side) == own);
        let mut unseen: Vec<bool> = self.unseen.iter().zip(&now).map(|(was, is)| *was && *is).collect();
        for event in events {
            match *event {
                Event::Sprung { unit, by } if unseen.get(by.index()) == Some(&false) => unseen[unit.index()] = false,
                // Whoever draws a strike from one of the players' own was seen in passing.
                Event::Attacked { unit, target, manner: Manner::Overwatch | Manner::Opportunity, .. }
                    if is_own(unit) =>
                {
                    unseen[target.index()] = false;
                }
                _ => {}
            }
        }
        let (mut scene, mut sight_changes) = (before.clone(), self.sight_changes(&now, events, after));
        for event in events {
            let names = Names { scene: &scene, unseen: &unseen };
            if matches!(
                event,
                Event::TurnBegan { .. } | Event::Resumed { .. } | Event::RoundBegan { .. } | Event::Ended { .. }
            ) {
                self.log.append(&mut sight_changes);
            }
            let is_glimpsed = |unit: UnitId| self.unseen[unit.index()] || now[unit.index()];
            if let Some(told) = without_unseen_places(event, events, is_glimpsed).filter(|_| is_noticed(names, event)) {
                self.log.extend(self.log_writer.lines(names, &told));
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
            card.state.givers.retain(|(_, giver)| is_seen(giver));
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

/// An event of a command's `events`, as far as it tells of no place where a unit was while out of sight.
fn without_unseen_places<'a>(
    event: &'a Event,
    events: &[Event],
    is_glimpsed: impl Fn(UnitId) -> bool,
) -> Option<Cow<'a, Event>> {
    let leaps =
        |leaper: UnitId| events.iter().any(|each| matches!(each, Event::Displaced { unit, .. } if *unit == leaper));
    match *event {
        // One end of a move into or out of sight is unknown.
        Event::Moved { unit, .. }
        | Event::Displaced { unit, .. }
        | Event::Halted { unit }
        | Event::Met { unit, .. }
        | Event::Collided { unit, .. }
            if is_glimpsed(unit) =>
        {
            None
        }
        Event::Chose { unit, command } if is_glimpsed(unit) && leaps(unit) => {
            let command = match command {
                Command::Cast(ability, _) => Command::Cast(ability, Mark::Unit(unit)),
                Command::Use(item, _) => Command::Use(item, Mark::Unit(unit)),
                other => other,
            };
            Some(Cow::Owned(Event::Chose { unit, command }))
        }
        _ => Some(Cow::Borrowed(event)),
    }
}

/// Whether an event is logged: what happens to a unit if that is seen, a blast or a mark always, and any other if all its units are seen.
fn is_noticed(names: Names, event: &Event) -> bool {
    let is_seen = |unit| names.card(unit).is_some();
    match *event {
        Event::Attacked { target: unit, .. }
        | Event::Critical { target: unit, .. }
        | Event::Harmed { unit, .. }
        | Event::Displaced { unit, .. }
        | Event::Guarded { ward: unit, .. } => is_seen(unit),
        Event::Blasted { .. } | Event::Marked { .. } | Event::TurnBegan { .. } => true,
        _ => event.units().all(is_seen),
    }
}
