//! Steps through a record, turn by turn.

use std::ops::ControlFlow;

use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::interface::Screen;
use super::overlay::Overlay;
use super::panes::{Highlight, LogPane, MapPane, Panes, draw_card, keys, line};
use crate::battle::Presence;
use crate::narration::{Names, StyledLine, styled};
use crate::record::Record;
use crate::render::text::battle::{Detail, LogWriter, MapView, Tags, card, objectives, title};
use crate::tui::help::columns;
use crate::tui::session::turn_order;
use crate::{Coord, Event, Scene, UnitId};

const KEYS: [(&str, &str); 8] = [
    ("→  Space", "the next turn"),
    ("←", "the turn before"),
    ("↓  ↑", "the next round; the round before"),
    ("Home  End", "the start; the end"),
    ("Tab  Shift+arrows", "move the cursor to the next unit; by a hex"),
    ("v", "the roster, objectives and legend"),
    ("l  PgUp PgDn", "the whole log so far; scroll it"),
    ("q", "quit"),
];

/// A moment to stop at: the start, or the end of a turn. A turn that is put off is two, and marks strike in one of their own.
#[derive(Clone, Copy, Debug)]
struct Stop {
    events: usize,
    entries: usize,
    round: u32,
}

#[derive(Debug)]
pub(super) struct Watching<'a> {
    record: &'a Record,
    tags: Tags,
    entries: Vec<StyledLine>,
    /// Never empty.
    stops: Vec<Stop>,
    index: usize,
    scene: Scene,
    /// The target of the turn's last attack.
    target: Option<UnitId>,
    cursor: Coord,
    map: MapPane,
    log: LogPane,
    overlay: Option<Overlay>,
}

impl<'a> Watching<'a> {
    pub(super) fn new(record: &'a Record, detail: Detail) -> Self {
        let (mut scene, mut log_writer, mut entries) = (Scene::default(), LogWriter::new(detail), Vec::new());
        let (mut stops, mut struck_in) = (Vec::<Stop>::new(), 0);
        for (events, event) in record.events().iter().enumerate() {
            let is_break = match event {
                Event::TurnBegan { .. } | Event::Resumed { .. } | Event::RoundBegan { .. } => true,
                Event::MarkStruck { .. } => std::mem::replace(&mut struck_in, scene.round) != scene.round,
                _ => false,
            };
            if is_break && (scene.acting.is_some() || stops.is_empty()) {
                stops.push(Stop { events, entries: entries.len(), round: scene.round });
            }
            entries.extend(log_writer.lines(Names::of(&scene), event));
            scene.apply(event);
        }
        stops.push(Stop { events: record.events().len(), entries: entries.len(), round: scene.round });
        let (map, log, cursor) = (MapPane::default(), LogPane::default(), Coord::default());
        let tags = Tags::new(&record.scene_after(1));
        let mut watching =
            Self { record, tags, entries, stops, index: 0, scene, target: None, cursor, map, log, overlay: None };
        watching.go_to(0);
        watching.cycle();
        watching
    }

    fn go_to(&mut self, index: usize) {
        self.index = index.min(self.stops.len() - 1);
        let (from, to) = (self.stops[self.index.saturating_sub(1)].events, self.stops[self.index].events);
        self.scene = self.record.scene_after(to);
        if let Some(put_off) =
            self.record.events()[from..to].iter().position(|event| matches!(event, Event::Delayed { .. }))
        {
            // The order is shown from the unit that acts, so it must not be at the end yet.

            self.scene.order = self.record.scene_after(from + put_off).order;
        }
        self.target = self.record.events()[from..to]
            .iter()
            .rev()
            .find_map(|event| match *event {
                Event::Attacked { target, .. } | Event::Harmed { unit: target, .. } => Some(target),
                _ => None,
            })
            .filter(|&target| Some(target) != self.scene.acting);
        let acting = self.scene.acting.and_then(|unit| self.scene.unit(unit));
        self.cursor = acting.and_then(|card| card.state.hexes.first().copied()).unwrap_or(self.cursor);
        self.log.follow();
    }

    /// Goes to the end of the next round, or of the previous one.
    fn skip_round(&mut self, is_forward: bool) {
        let is_last =
            |&index: &usize| self.stops.get(index + 1).is_none_or(|next| next.round != self.stops[index].round);
        let end =
            if is_forward { (self.index + 1..self.stops.len()).find(is_last) } else { (0..self.index).rfind(is_last) };
        self.go_to(end.unwrap_or(self.index));
    }

    fn cycle(&mut self) {
        let standing = self.scene.units.iter().filter(|card| card.state.presence == Presence::Standing);
        let after = standing.clone().skip_while(|card| !card.state.hexes.contains(&self.cursor)).skip(1);
        self.cursor = after.chain(standing).find_map(|card| card.state.hexes.first().copied()).unwrap_or(self.cursor);
    }

    fn nudge(&mut self, columns: i16, rows: i16) {
        let at =
            Coord::new(self.cursor.column.saturating_add_signed(columns), self.cursor.row.saturating_add_signed(rows));
        if MapView::new(&self.scene, &self.tags).whole().contains(at) {
            self.cursor = at;
        }
    }

    fn entries(&self) -> &[StyledLine] {
        &self.entries[..self.stops[self.index].entries]
    }
}

impl Screen for Watching<'_> {
    fn draw(&mut self, frame: &mut Frame) {
        if let Some(overlay) = &mut self.overlay {
            return overlay.draw(frame);
        }
        let (scene, chart) = (&self.scene, MapView::new(&self.scene, &self.tags));
        let panes = Panes::new(frame.area(), &chart.whole());
        let when = format!(", round {}: turn {} of {}", scene.round, self.index, self.stops.len() - 1);
        frame.render_widget(
            line(&styled![title(scene), if self.index == 0 { ", deployed" } else { &when }]),
            panes.title,
        );
        if scene.acting.is_some() {
            frame.render_widget(line(&turn_order(scene, Some(&self.tags))), panes.order);
        }
        let light = |at| match chart.body(at).map(|card| card.id) {
            None => None,
            unit if unit == scene.acting => Some(Highlight::Actor),
            unit => (unit == self.target).then_some(Highlight::Target),
        };
        self.map.draw(frame, panes.map, &chart, self.cursor, light);
        let card_of = |unit: Option<UnitId>| Some(card(scene, &self.tags, scene.unit(unit?)?));
        let pointed = chart.body(self.cursor).map(|card| card.id).filter(|&unit| Some(unit) != scene.acting);
        draw_card(
            frame,
            panes.cards[0],
            &card_of(scene.acting).unwrap_or_else(|| [vec![title(scene)], objectives(scene)].concat()),
        );
        draw_card(frame, panes.cards[1], &card_of(pointed.or(self.target)).unwrap_or_default());
        let (fresh, told) = (self.stops[self.index.saturating_sub(1)].entries, self.stops[self.index].entries);
        self.log.draw(frame, panes.log, &self.entries[..told], fresh);
        let foot = [
            ("?", "help"),
            ("←→", "turn"),
            ("↑↓", "round"),
            ("Tab", "unit"),
            ("v", "roster"),
            ("l", "log"),
            ("q", "quit"),
        ];
        frame.render_widget(line(&keys(&foot)), panes.keys);
    }

    fn press(&mut self, key: KeyEvent) -> ControlFlow<()> {
        if let Some(mut overlay) = self.overlay.take() {
            self.overlay = overlay.press(key.code).then_some(overlay);
            return ControlFlow::Continue(());
        }
        let is_shifted = key.modifiers.contains(KeyModifiers::SHIFT);
        match key.code {
            KeyCode::Left if is_shifted => self.nudge(-1, 0),
            KeyCode::Right if is_shifted => self.nudge(1, 0),
            KeyCode::Up if is_shifted => self.nudge(0, -1),
            KeyCode::Down if is_shifted => self.nudge(0, 1),
            KeyCode::Right | KeyCode::Enter | KeyCode::Char(' ') => self.go_to(self.index + 1),
            KeyCode::Left | KeyCode::Backspace => self.go_to(self.index.saturating_sub(1)),
            KeyCode::Down => self.skip_round(true),
            KeyCode::Up => self.skip_round(false),
            KeyCode::Home => self.go_to(0),
            KeyCode::End => self.go_to(usize::MAX),
            KeyCode::Tab => self.cycle(),
            KeyCode::PageUp => self.log.page_up(),
            KeyCode::PageDown => self.log.page_down(),
            KeyCode::Char('v') => self.overlay = Some(Overlay::overview(&self.scene, &self.tags)),
            KeyCode::Char('l') => self.overlay = Some(Overlay::log(self.entries())),
            KeyCode::Char('?') | KeyCode::F(1) => self.overlay = Some(Overlay::new("Keys", columns(&KEYS))),
            KeyCode::Char('q') | KeyCode::Esc => return ControlFlow::Break(()),
            _ => {}
        }
        ControlFlow::Continue(())
    }
}
