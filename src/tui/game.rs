//! A battle that people play: the AI's turns in between, undo, and the record.

use std::collections::VecDeque;

use super::player_view::{Bookmark, PlayerView, alliance_of, has_secrets};
use crate::battle::{Presence, Refusal, Snapshot, UnitCard, ZoneCard};
use crate::narration::StyledLine;
use crate::record::{Record, RecordError};
use crate::render::text::battle::{Detail, Tags};
use crate::scenario::Features;
use crate::{Battle, Command, Event, Scene, SideId, UnitId};

/// The name under which the hexes that would end the acting unit's move are among the zones of a view, which are shown
/// as "zone NAME".
pub(super) const ZONE_OF_CONTROL: &str = "of control";

/// A battle with human players. Between calls the battle is over, or waits for a player's command.
#[derive(Debug)]
pub(crate) struct Game {
    battle: Battle,
    /// A copy without the units that are not in view, if their auras or guards could show in the odds.
    blind_copy: Option<Battle>,
    /// The sides that people play; at least one.
    sides: Vec<SideId>,
    events: Vec<Event>,
    full_scene: Scene,
    /// One for each alliance that people play.
    players: Vec<PlayerView>,
    /// The index in `players` of the view that is shown.
    viewer: usize,
    view: Scene,
    tags: Tags,
    legal: Vec<Command>,
    undo_stack: VecDeque<Checkpoint>,
    /// Asked between the AI's commands. If so, they are taken back, and so is the command that set them going.
    pub(super) is_interrupted: fn() -> bool,
}

#[derive(Debug)]
struct Checkpoint {
    snapshot: Snapshot,
    events: usize,
    players: Vec<Bookmark>,
}

impl Game {
    const MAX_UNDO_STEPS: usize = 500;

    /// Takes over a battle that has just been made, or has been restored after the events `before`.
    pub(crate) fn new(mut battle: Battle, before: Vec<Event>, sides: Vec<SideId>, detail: Detail) -> Self {
        let (is_resumed, mut events) = (!before.is_empty(), before);
        events.extend(battle.take_events());
        let mut full_scene = battle.scene();
        let mut had_secrets = has_secrets(&full_scene);
        if let Some(Event::Began { scene }) = events.first() {
            full_scene.setup.clone_from(&scene.setup);
            had_secrets |= has_secrets(scene);
        }
        let mut players: Vec<PlayerView> = Vec::new();
        for &side in &sides {
            if players
                .iter()
                .all(|player| alliance_of(&full_scene, Some(player.side)) != alliance_of(&full_scene, Some(side)))
            {
                let mut player = PlayerView::new(side, detail, &battle, &full_scene);
                // A save does not hold what each player saw, so the history of a battle with secrets is left out.
                let round = [Event::RoundBegan { round: full_scene.round, order: Vec::new() }];
                player.add_history(if had_secrets { &round } else { &events });
                player.read = if is_resumed { player.log.len() } else { 0 };
                players.push(player);
            }
        }
        let tags = Tags::new(if let Some(Event::Began { scene }) = events.first() { scene } else { &full_scene });
        let (view, legal, undo_stack) = (Scene::default(), Vec::new(), VecDeque::new());
        let mut game = Self {
            battle,
            blind_copy: None,
            sides,
            events,
            full_scene,
            players,
            viewer: 0,
            view,
            tags,
            legal,
            undo_stack,
            is_interrupted: || false,
        };
        game.let_others_play();
        game.hand_over();
        game
    }

    /// The battle as the person at the keyboard knows it.
    pub(crate) fn view(&self) -> &Scene {
        &self.view
    }

    /// The battle, for questions about the acting unit. Its scene is unmasked, so draw [`Self::view`] instead.
    pub(super) fn battle(&self) -> &Battle {
        &self.battle
    }

    /// The battle as far as the player knows it, for odds and areas.
    pub(super) fn known(&self) -> &Battle {
        self.blind_copy.as_ref().unwrap_or(&self.battle)
    }

    pub(super) fn is_in_view(&self, unit: UnitId) -> bool {
        self.view.unit(unit).is_some_and(|card| card.state.presence != Presence::Absent)
    }

    pub(super) fn tags(&self) -> &Tags {
        &self.tags
    }

    pub(super) fn sides(&self) -> &[SideId] {
        &self.sides
    }

    /// The unit that waits for the command of the person at the keyboard.
    pub(super) fn actor(&self) -> Option<&UnitCard> {
        self.view.unit(self.view.acting?).filter(|_| self.acting_player() == Some(self.viewer))
    }

    pub(super) fn legal(&self) -> &[Command] {
        &self.legal
    }

    pub(super) fn is_over(&self) -> bool {
        self.full_scene.outcome.is_some()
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

    pub(super) fn log(&self) -> &[StyledLine] {
        &self.players[self.viewer].log
    }

    /// The lines of the log since this was last called.
    pub(super) fn unread_log(&mut self) -> Vec<StyledLine> {
        let (player, is_shared) = (&self.players[self.viewer], !has_secrets(&self.full_scene));
        let unread_log = player.log[player.read..].to_vec();
        for (_, player) in self.players.iter_mut().enumerate().filter(|(index, _)| is_shared || *index == self.viewer) {
            player.read = player.log.len();
        }
        unread_log
    }

    /// Gives a player's command, and lets the AI play on. A refused command changes nothing.
    pub(super) fn command(&mut self, command: Command) -> Result<(), Refusal> {
        self.battle.check(command)?;
        self.checkpoint();
        self.battle.command(command)?;
        self.collect_events();
        self.let_others_play();
        Ok(())
    }

    /// What the AI would do in this turn, up to the first command that could give a roll or a secret away.
    pub(super) fn plan(&mut self) -> Vec<Command> {
        let (snapshot, is_open, mut plan) = (self.battle.snapshot(), !has_secrets(&self.full_scene), Vec::new());
        let mut goes_on = true;
        while goes_on && self.battle.outcome().is_none() {
            self.battle.step();
            for event in self.battle.take_events() {
                match event {
                    Event::Chose { command, .. } => plan.push(command),
                    Event::Moved { .. } => goes_on &= is_open,
                    Event::Updated { .. } | Event::Halted { .. } => {}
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
        self.checkpoint();
        let turn = (self.full_scene.round, self.full_scene.acting);
        self.step_while(|game| (game.full_scene.round, game.full_scene.acting) == turn);
        self.let_others_play();
    }

    /// The AI plays the rest of the battle.
    pub(super) fn finish(&mut self) {
        self.checkpoint();
        self.step_while(|_| true);
        self.refresh_or_take_back();
    }

    /// Goes back to before the last thing that a person did, if there is one.
    pub(super) fn undo(&mut self) -> bool {
        let Some(checkpoint) = self.undo_stack.pop_back() else { return false };
        if self.battle.restore(&checkpoint.snapshot).is_err() {
            return false;
        }
        self.events.truncate(checkpoint.events);
        self.full_scene = self.current_scene();
        self.players.iter_mut().zip(checkpoint.players).for_each(|(player, bookmark)| player.go_back(bookmark));
        self.refresh();
        true
    }

    /// The side whose player must be given the keyboard, out of sight of the one who has it.
    pub(super) fn awaited(&self) -> Option<SideId> {
        self.acting_player().filter(|&player| player != self.viewer).and(self.acting_side())
    }

    pub(super) fn hand_over(&mut self) {
        self.viewer = self.acting_player().unwrap_or(self.viewer);
        self.show();
    }

    pub(crate) fn record(&self) -> Result<Record, RecordError> {
        Record::new(&self.battle, self.events.clone(), &self.sides)
    }

    fn acting_side(&self) -> Option<SideId> {
        self.full_scene.unit(self.battle.acting()?)?.side
    }

    fn acting_player(&self) -> Option<usize> {
        let alliance = alliance_of(&self.full_scene, self.acting_side().filter(|side| self.sides.contains(side)))?;
        self.players.iter().position(|player| alliance_of(&self.full_scene, Some(player.side)) == Some(alliance))
    }

    fn checkpoint(&mut self) {
        if self.undo_stack.len() == Self::MAX_UNDO_STEPS {
            self.undo_stack.pop_front();
        }
        let players = self.players.iter().map(PlayerView::bookmark).collect();
        self.undo_stack.push_back(Checkpoint { snapshot: self.battle.snapshot(), events: self.events.len(), players });
    }

    fn let_others_play(&mut self) {
        self.step_while(|game| game.acting_player().is_none());
        self.refresh_or_take_back();
    }

    fn refresh_or_take_back(&mut self) {
        if self.is_over() || !(self.is_interrupted)() || !self.undo() {
            self.refresh();
        }
    }

    fn step_while(&mut self, goes_on: impl Fn(&Self) -> bool) {
        while self.battle.outcome().is_none() && goes_on(self) && !(self.is_interrupted)() {
            self.battle.step();
            self.collect_events();
        }
    }

    fn collect_events(&mut self) {
        let (events, before) = (self.battle.take_events(), self.full_scene.clone());
        events.iter().for_each(|event| self.full_scene.apply(event));
        self.players.iter_mut().for_each(|player| player.observe(&events, &before, &self.full_scene, &self.battle));
        self.events.extend(events);
    }

    fn refresh(&mut self) {
        if has_secrets(&self.full_scene) { self.show() } else { self.hand_over() }
    }

    fn show(&mut self) {
        self.view = self.players[self.viewer].mask(self.current_scene());
        self.legal = if self.actor().is_some() { self.battle.legal_commands() } else { Vec::new() };
        if let Some(hexes) = self.actor().and_then(|_| self.battle.zone_of_control()) {
            self.view.map.zones.push(ZoneCard { name: ZONE_OF_CONTROL.to_owned(), hexes });
        }
        self.blind_copy = self.copy_without_unseen();
    }

    fn copy_without_unseen(&mut self) -> Option<Battle> {
        let (scenario, key) = (self.battle.scenario(), self.battle.key());
        let could_tell = scenario.compiled(key.index).features.has(Features::AURAS | Features::GUARDS);
        let mut copy =
            (could_tell && has_secrets(&self.full_scene) && !self.is_over()).then(|| Battle::quiet(scenario))?;
        let is_known: Vec<_> = self.view.units.iter().map(|card| self.is_in_view(card.id)).collect();
        self.battle.inspect(|model, _| copy.copy_from(model, key.seed, |unit| is_known[unit.index()]));
        Some(copy)
    }

    /// The unmasked scene, with the name of the set-up, which a resumed battle does not have.
    fn current_scene(&self) -> Scene {
        Scene { setup: self.full_scene.setup.clone(), ..self.battle.scene() }
    }
}

/// The least distance between two units' hexes.
pub(super) fn distance(one: &UnitCard, other: &UnitCard) -> u32 {
    let pairs = one.state.hexes.iter().flat_map(|from| other.state.hexes.iter().map(|&to| from.distance_to(to)));
    pairs.min().unwrap_or(0)
}
