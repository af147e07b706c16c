//! A battle that people play: the AI's turns in between, undo, and the record.

use std::collections::VecDeque;

use super::seat::{Bookmark, Seat, alliance_of, has_secrets};
use crate::battle::{Presence, Refusal, Snapshot, UnitCard};
use crate::record::Record;
use crate::render::text::battle::{Detail, Phrase, Tags};
use crate::{Battle, Command, Event, Scene, SideId, UnitId};

/// Between calls it is over, or waits for a person's command.
#[derive(Debug)]
pub(crate) struct Game {
    battle: Battle,
    /// Those that people play; at least one.
    sides: Vec<SideId>,
    events: Vec<Event>,
    truth: Scene,
    /// One for each alliance that people play.
    seats: Vec<Seat>,
    /// The place of the seat whose view is shown.
    viewer: usize,
    view: Scene,
    tags: Tags,
    legal: Vec<Command>,
    earlier: VecDeque<Checkpoint>,
}

#[derive(Debug)]
struct Checkpoint {
    snapshot: Snapshot,
    events: usize,
    seats: Vec<Bookmark>,
}

impl Game {
    const MAX_UNDONE: usize = 500;

    /// Takes over a battle that has just been made, or has been restored after the events `before`.
    pub(crate) fn new(mut battle: Battle, before: Vec<Event>, sides: Vec<SideId>, detail: Detail) -> Self {
        let (is_resumed, mut events) = (!before.is_empty(), before);
        events.extend(battle.take_events());
        let mut truth = battle.scene();
        let mut had_secrets = has_secrets(&truth);
        if let Some(Event::Began { scene }) = events.first() {
            truth.setup.clone_from(&scene.setup);
            had_secrets |= has_secrets(scene);
        }
        let mut seats: Vec<Seat> = Vec::new();
        for &side in &sides {
            if seats.iter().all(|seat| alliance_of(&truth, Some(seat.side)) != alliance_of(&truth, Some(side))) {
                let mut seat = Seat::new(side, detail, &battle, &truth);
                // What was seen of the past is not in a save.
                let round = [Event::RoundBegan { round: truth.round, order: Vec::new() }];
                seat.recall(if had_secrets { &round } else { &events });
                seat.read = if is_resumed { seat.log.len() } else { 0 };
                seats.push(seat);
            }
        }
        let (tags, view, legal, earlier) = (Tags::new(&truth), Scene::default(), Vec::new(), VecDeque::new());
        let mut game = Self { battle, sides, events, truth, seats, viewer: 0, view, tags, legal, earlier };
        game.let_others_play();
        game.hand_over();
        game
    }

    /// The battle as the person at the keyboard knows it.
    pub(crate) fn view(&self) -> &Scene {
        &self.view
    }

    /// For questions about the unit whose turn it is; its scene would give secrets away.
    pub(super) fn battle(&self) -> &Battle {
        &self.battle
    }

    pub(super) fn tags(&self) -> &Tags {
        &self.tags
    }

    pub(super) fn sides(&self) -> &[SideId] {
        &self.sides
    }

    /// The unit that waits for the command of the person at the keyboard.
    pub(super) fn actor(&self) -> Option<&UnitCard> {
        self.view.unit(self.view.acting?).filter(|_| self.seat_due() == Some(self.viewer))
    }

    pub(super) fn legal(&self) -> &[Command] {
        &self.legal
    }

    pub(super) fn is_over(&self) -> bool {
        self.truth.outcome.is_some()
    }

    /// Whether a unit is in view, and hostile to the one that acts.
    pub(super) fn is_foe(&self, unit: UnitId) -> bool {
        let alliance = |unit: Option<UnitId>| alliance_of(&self.view, self.view.unit(unit?)?.side);
        self.view.unit(unit).is_some_and(|card| card.state.presence == Presence::Standing)
            && alliance(Some(unit)).is_some_and(|theirs| Some(theirs) != alliance(self.view.acting))
    }

    /// The enemies that the acting unit's side knows of, nearest first, each with its distance.
    pub(super) fn foes(&self) -> Vec<(u32, &UnitCard)> {
        let Some(actor) = self.actor() else { return Vec::new() };
        let is_foe = |card: &&UnitCard| self.is_foe(card.id);
        let mut foes: Vec<_> = self.view.units.iter().filter(is_foe).map(|foe| (distance(actor, foe), foe)).collect();
        foes.sort_by_key(|(distance, _)| *distance);
        foes
    }

    pub(super) fn log(&self) -> &[Phrase] {
        &self.seats[self.viewer].log
    }

    /// The lines of the log since this was last called.
    pub(super) fn news(&mut self) -> Vec<Phrase> {
        let (seat, is_shared) = (&self.seats[self.viewer], !has_secrets(&self.truth));
        let news = seat.log[seat.read..].to_vec();
        for (_, seat) in self.seats.iter_mut().enumerate().filter(|(place, _)| is_shared || *place == self.viewer) {
            seat.read = seat.log.len();
        }
        news
    }

    /// A refused command changes nothing.
    pub(super) fn command(&mut self, command: Command) -> Result<(), Refusal> {
        self.battle.check(command)?;
        self.mark();
        self.battle.command(command)?;
        self.absorb();
        self.let_others_play();
        Ok(())
    }

    /// What the AI would do in this turn, up to the first command that could give a roll or a secret away.
    pub(super) fn plan(&mut self) -> Vec<Command> {
        let (snapshot, is_open, mut plan) = (self.battle.snapshot(), !has_secrets(&self.truth), Vec::new());
        let mut goes_on = true;
        while goes_on && self.battle.outcome().is_none() {
            self.battle.step();
            for event in self.battle.take_events() {
                match event {
                    Event::Chose { command, .. } => plan.push(command),
                    Event::Moved { .. } => goes_on &= is_open,
                    Event::Updated { .. } => {}
                    _ => goes_on = false,
                }
            }
        }
        // A battle's own snapshot always fits it.
        let _ = self.battle.restore(&snapshot);
        plan
    }

    /// The AI plays the rest of this turn.
    pub(super) fn delegate(&mut self) {
        self.mark();
        let turn = (self.truth.round, self.truth.acting);
        self.step_while(|game| (game.truth.round, game.truth.acting) == turn);
        self.let_others_play();
    }

    /// The AI plays the rest of the battle.
    pub(super) fn finish(&mut self) {
        self.mark();
        self.step_while(|_| true);
        self.refresh();
    }

    /// Goes back to before the last thing that a person did, if there is one.
    pub(super) fn undo(&mut self) -> bool {
        let Some(checkpoint) = self.earlier.pop_back() else { return false };
        if self.battle.restore(&checkpoint.snapshot).is_err() {
            return false;
        }
        self.events.truncate(checkpoint.events);
        self.truth = self.whole_scene();
        self.seats.iter_mut().zip(checkpoint.seats).for_each(|(seat, bookmark)| seat.go_back(bookmark));
        self.refresh();
        true
    }

    /// The side whose player must be given the keyboard, out of sight of the one who has it.
    pub(super) fn awaited(&self) -> Option<SideId> {
        self.seat_due().filter(|&seat| seat != self.viewer).and(self.acting_side())
    }

    pub(super) fn hand_over(&mut self) {
        self.viewer = self.seat_due().unwrap_or(self.viewer);
        self.show();
    }

    pub(crate) fn record(&self) -> Record {
        Record::new(&self.battle, self.events.clone(), &self.sides)
    }

    fn acting_side(&self) -> Option<SideId> {
        self.truth.unit(self.battle.acting()?)?.side
    }

    fn seat_due(&self) -> Option<usize> {
        let alliance = alliance_of(&self.truth, self.acting_side().filter(|side| self.sides.contains(side)))?;
        self.seats.iter().position(|seat| alliance_of(&self.truth, Some(seat.side)) == Some(alliance))
    }

    fn mark(&mut self) {
        if self.earlier.len() == Self::MAX_UNDONE {
            self.earlier.pop_front();
        }
        let seats = self.seats.iter().map(Seat::bookmark).collect();
        self.earlier.push_back(Checkpoint { snapshot: self.battle.snapshot(), events: self.events.len(), seats });
    }

    fn let_others_play(&mut self) {
        self.step_while(|game| game.seat_due().is_none());
        self.refresh();
    }

    fn step_while(&mut self, goes_on: impl Fn(&Self) -> bool) {
        while self.battle.outcome().is_none() && goes_on(self) {
            self.battle.step();
            self.absorb();
        }
    }

    fn absorb(&mut self) {
        let (events, before) = (self.battle.take_events(), self.truth.clone());
        events.iter().for_each(|event| self.truth.apply(event));
        self.seats.iter_mut().for_each(|seat| seat.context(&events, &before, &self.truth, &self.battle));
        self.events.extend(events);
    }

    fn refresh(&mut self) {
        if has_secrets(&self.truth) { self.show() } else { self.hand_over() }
    }

    fn show(&mut self) {
        self.view = self.seats[self.viewer].mask(self.whole_scene());
        self.legal = if self.actor().is_some() { self.battle.legal_commands() } else { Vec::new() };
    }

    /// With the name of its set-up, which a resumed battle has lost.
    fn whole_scene(&self) -> Scene {
        Scene { setup: self.truth.setup.clone(), ..self.battle.scene() }
    }
}

/// The least distance between two units' hexes.
pub(super) fn distance(one: &UnitCard, other: &UnitCard) -> u32 {
    let pairs = one.state.hexes.iter().flat_map(|from| other.state.hexes.iter().map(|&to| from.distance_to(to)));
    pairs.min().unwrap_or(0)
}
