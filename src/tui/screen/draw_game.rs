//! Draws a game.

use std::collections::HashMap;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::widgets::{Clear, Paragraph};

use super::panes::{Highlight, Panes, draw_card, keys, line, wrap};
use super::playing::{Mode, Playing};
use crate::battle::Mark;
use crate::narration::{Names, StyledLine, TextStyle, ending, styled};
use crate::render::text::battle::{MapView, card, notes, title};
use crate::tui::Game;
use crate::tui::aiming::aimed_at;
use crate::tui::session::turn_order;
use crate::{Command, Coord};

impl Playing<'_> {
    pub(super) fn show(&mut self, frame: &mut Frame) {
        let game = &self.session.game;
        match (&mut self.mode, game.awaited()) {
            (Mode::Overlay(overlay), _) => return overlay.draw(frame),
            (Mode::LeavingUnseen, _) => {
                let [_, foot] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(frame.area());
                return self.show_foot(frame, foot);
            }
            (Mode::Curtain, Some(side)) => {
                let call = styled![Names::of(game.view()).side(side), ": press Enter when only you can see."];
                return frame
                    .render_widget(line(&call).centered(), frame.area().centered_vertically(Constraint::Length(1)));
            }
            _ => {}
        }
        let picked = if let Mode::Menu(menu) = &self.mode { menu.picked() } else { None };
        let aimed = picked.map(|command| game.aimed_hexes(command)).unwrap_or_default();
        let chart = MapView::new(game.view(), game.tags()).aimed_at(&aimed);
        let panes = Panes::new(frame.area(), &chart.whole());
        frame.render_widget(line(&headline(game)), panes.title);
        if !game.is_over() {
            frame.render_widget(line(&turn_order(game.view(), Some(game.tags()))), panes.order);
        }
        let mut lights = lights(game);
        lights.retain(|_, light| aimed.is_empty() || *light == Highlight::Actor);
        self.map.draw(frame, panes.map, &chart, self.cursor, |at| lights.get(&at).copied());
        draw_card(frame, panes.cards[0], &own_card(game));
        draw_card(frame, panes.cards[1], &cursor_card(game, &chart, self.cursor));
        self.log.draw(frame, panes.log, game.log(), self.old_entries);
        if let Mode::Menu(menu) = &self.mode {
            let is_log_below = panes.log.y > panes.cards[0].y;
            let cards = panes.cards[0].union(panes.cards[1]);
            menu.draw(frame, if is_log_below { cards.union(panes.log) } else { cards }, game);
        }
        self.show_foot(frame, panes.keys);
    }

    /// A long notice grows upward, over the log.
    fn show_foot(&self, frame: &mut Frame, foot: Rect) {
        let game = self.game();
        let text = match (&self.mode, game.awaited()) {
            (Mode::Typing(typed), _) => styled![":", typed],
            _ if self.notice.is_some() => self.notice.clone().unwrap_or_default(),
            (Mode::Menu(menu), _) if menu.picked().is_some_and(|command| aimed_at(command, self.cursor).is_some()) => {
                keys(&[("Enter", "do it"), ("↑↓", "pick"), ("Shift+arrows", "aim"), ("Esc", "back")])
            }
            (Mode::Menu(_), _) => {
                keys(&[("Enter", "do it"), ("↑↓", "pick"), ("letters", "narrow the list"), ("Esc", "back")])
            }
            (Mode::Leaving | Mode::LeavingUnseen, _) => {
                styled!["Leave the battle?  ", keys(&[("s", "save and quit"), ("y", "quit"), ("Esc", "stay")])]
            }
            (_, Some(side)) => {
                keys(&[("Enter", "pass the keyboard to")]).and(" ").and(Names::of(game.view()).side(side))
            }
            _ if game.is_over() => {
                keys(&[("q", "quit"), ("l", "log"), ("v", "units"), ("u", "undo"), ("s", "save the record")])
            }
            _ => keys(&[
                ("?", "help"),
                ("arrows/Tab", "aim"),
                ("Enter", "act"),
                ("a", "actions"),
                ("e", "end"),
                ("h", "hint"),
                ("u", "undo"),
                ("q", "quit"),
            ]),
        };
        let mut lines = wrap(&[text], foot.width);
        lines.truncate(if self.notice.is_some() || matches!(self.mode, Mode::Typing(_)) { 5 } else { 1 });
        let area = Rect { y: foot.bottom() - lines.len() as u16, height: lines.len() as u16, ..foot };
        if matches!(self.mode, Mode::Typing(_)) {
            let end = lines.last().map_or(0, |line| line.width()).min(usize::from(foot.width) - 1);
            frame.set_cursor_position((foot.x + end as u16, foot.y));
        }
        frame.render_widget(Clear, area);
        frame.render_widget(Paragraph::new(lines), area);
    }
}

fn headline(game: &Game) -> StyledLine {
    let (scene, names) = (game.view(), Names::of(game.view()));
    let turn = game.actor().map(|actor| {
        let side = actor.side.map(|side| names.side(side)).unwrap_or_default();
        styled![
            ": ",
            names.unit(actor.id),
            " of ",
            side,
            format!(" acts, {} speed left", game.battle().speed_left()),
            game.taunter(actor.id).map(|foe| styled![", taunted by ", foe]).unwrap_or_default()
        ]
    });
    styled![title(scene), format!(", round {}", scene.round), turn.unwrap_or_default()]
}

fn lights(game: &Game) -> HashMap<Coord, Highlight> {
    let hexes = |unit| game.view().unit(unit).into_iter().flat_map(|card| card.state.hexes.iter().copied());
    let mut lights = HashMap::new();
    for &command in game.legal() {
        match command {
            Command::Move(at) => drop(lights.entry(at).or_insert(Highlight::Reachable)),
            Command::Attack(target, _) => lights.extend(hexes(target).map(|at| (at, Highlight::Target))),
            Command::Advance(target) if game.is_foe(target) && !game.battle().forecast(command).is_empty() => {
                lights.extend(hexes(target).map(|at| (at, Highlight::Target)));
            }
            _ => {}
        }
    }
    lights.extend(game.risky_hexes().into_iter().map(|at| (at, Highlight::Risky)));
    lights.extend(game.actor().into_iter().flat_map(|actor| hexes(actor.id)).map(|at| (at, Highlight::Actor)));
    lights
}

fn own_card(game: &Game) -> Vec<StyledLine> {
    match (game.actor(), game.view().outcome) {
        (Some(actor), _) => card(game.view(), game.tags(), actor),
        (_, Some(outcome)) => {
            vec![TextStyle::Strong.on("The battle is over"), TextStyle::Strong.on(ending(game.view(), outcome))]
        }
        _ => vec![TextStyle::Strong.on("Your turn is over")],
    }
}

/// A unit's card. An enemy's card adds the odds of attacking it, and the acting unit's card adds its targets.
fn cursor_card(game: &Game, chart: &MapView, cursor: Coord) -> Vec<StyledLine> {
    let Some(there) = chart.body(cursor) else {
        let can_go = game.legal().contains(&Command::Move(cursor));
        let advice = can_go.then(|| TextStyle::Boon.on("In reach: Enter"));
        return [game.ground(cursor)].into_iter().chain(advice).chain(game.warnings(Command::Move(cursor))).collect();
    };
    if game.actor().is_some_and(|actor| actor.id == there.id) {
        let openings = Some(game.openings(false)).filter(|openings| !openings.is_empty());
        let title = if openings.is_some() { "In reach; Tab picks" } else { "Nobody in reach" };
        return [vec![title.into()], openings.unwrap_or_else(|| game.nearest(false))].concat();
    }
    let mut lines = game.look(Mark::Unit(there.id));
    let odds = game.plain_attack(there.id).and_then(|attack| game.odds(attack, false).into_iter().next());
    if let Some(odds) = odds {
        lines.insert(lines.len().min(if notes(game.view(), there).is_empty() { 2 } else { 3 }), odds);
    }
    lines.push(game.ground(cursor));
    lines
}
