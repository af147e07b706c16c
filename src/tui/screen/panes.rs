//! The parts of the screen that playing and watching share: where each goes, and how it is drawn.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Modifier, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Clear, Paragraph};

use crate::Coord;
use crate::narration::{StyledLine, TextStyle, styled};
use crate::render::text::battle::{MapView, Window};

#[derive(Clone, Copy, Debug)]
pub(super) struct Panes {
    pub title: Rect,
    pub order: Rect,
    pub map: Rect,
    pub cards: [Rect; 2],
    pub log: Rect,
    pub keys: Rect,
}

impl Panes {
    /// Splits the screen. The map gets all the room that it needs, once the cards and the log have their minimum.
    pub(super) fn new(area: Rect, whole: &Window) -> Self {
        const MIN_CARD: u16 = 6;
        const MAX_CARD: u16 = 11;
        const MIN_LOG: u16 = 5;
        const LOG_BESIDE: u16 = 48;
        const WIDE: u16 = 124;
        let (one, rest) = (Constraint::Length(1), Constraint::Fill(1));
        let [title, order, body, keys] = Layout::vertical([one, one, rest, one]).areas(area);
        let rows = whole.rows.end.saturating_add(1);
        let (map, cards, log) = if area.width >= WIDE {
            let columns = whole.columns.end.saturating_mul(MapView::HEX_WIDTH).saturating_add(MapView::MARGIN + 3);
            let width = columns.clamp(WIDE - LOG_BESIDE, area.width - LOG_BESIDE);
            let [left, log] = Layout::horizontal([Constraint::Length(width), rest]).spacing(1).areas(body);
            let [map, cards] =
                Layout::vertical([Constraint::Length(rows.min(body.height - MIN_CARD - 2)), rest]).areas(left);
            (map, cards, log)
        } else {
            let rows = rows.min(body.height.saturating_sub(MIN_CARD + MIN_LOG).max(4));
            let card = ((body.height - rows) / 2).clamp(MIN_CARD, MAX_CARD);
            let [map, cards, log] =
                Layout::vertical([Constraint::Length(rows), Constraint::Length(card), rest]).areas(body);
            (map, cards, log)
        };
        Self { title, order, map, cards: Layout::horizontal([rest, rest]).spacing(1).areas(cards), log, keys }
    }
}

fn screen_style(text_style: TextStyle) -> Style {
    use Color::*;
    const COLOURS: [Color; 16] = [
        Black,
        Red,
        Green,
        Yellow,
        Blue,
        Magenta,
        Cyan,
        Gray,
        DarkGray,
        LightRed,
        LightGreen,
        LightYellow,
        LightBlue,
        LightMagenta,
        LightCyan,
        White,
    ];
    let (ansi, mut style) = (text_style.ansi(), Style::new());
    if let Some(anstyle::Color::Ansi(colour)) = ansi.get_fg_color() {
        style = style.fg(COLOURS[colour as usize]);
    }
    let effects = [(anstyle::Effects::BOLD, Modifier::BOLD), (anstyle::Effects::DIMMED, Modifier::DIM)];
    let held = effects.into_iter().filter(|(effect, _)| ansi.get_effects().contains(*effect));
    held.fold(style, |style, (_, modifier)| style.add_modifier(modifier))
}

pub(super) fn line(styled: &StyledLine) -> Line<'static> {
    styled.pieces().map(|(style, text)| Span::styled(text.to_owned(), screen_style(style))).collect()
}

pub(super) fn wrap(phrases: &[StyledLine], width: u16) -> Vec<Line<'static>> {
    phrases.iter().flat_map(|styled| styled.wrapped(width.into())).map(|styled| line(&styled)).collect()
}

/// Draws a rule with a heading, and gives the room under it.
pub(super) fn heading(frame: &mut Frame, area: Rect, heading: StyledLine) -> Rect {
    let heading = if heading.width() > 0 { line(&styled![heading, " "]) } else { Line::default() };
    let block = Block::new().borders(Borders::TOP).border_style(Style::new().dim()).title(heading);
    let block = block.title_style(Style::new().not_dim());
    let inner = block.inner(area);
    frame.render_widget(Clear, area);
    frame.render_widget(block, area);
    inner
}

/// Draws a card, whose first line is its heading.
pub(super) fn draw_card(frame: &mut Frame, area: Rect, lines: &[StyledLine]) {
    let inner = heading(frame, area, lines.first().cloned().unwrap_or_default());
    frame.render_widget(Paragraph::new(wrap(lines.get(1..).unwrap_or_default(), inner.width)), inner);
}

/// Pairs of a key and what it does.
pub(super) fn keys(pairs: &[(&str, &str)]) -> StyledLine {
    StyledLine::join(
        pairs.iter().map(|(key, does)| styled![TextStyle::Strong.on(key), " ", TextStyle::Faint.on(does)]),
        "  ",
    )
}

/// How far a log is scrolled back.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LogPane {
    /// The distance scrolled, in screen lines.
    back: usize,
    page: usize,
}

impl LogPane {
    pub(super) fn page_up(&mut self) {
        self.back += self.page;
    }

    pub(super) fn page_down(&mut self) {
        self.back = self.back.saturating_sub(self.page);
    }

    pub(super) fn follow(&mut self) {
        self.back = 0;
    }

    /// The entries from `fresh` on are new, and the heading says if some of them do not fit.
    pub(super) fn draw(&mut self, frame: &mut Frame, area: Rect, log: &[StyledLine], fresh: usize) {
        let height = usize::from(area.height.saturating_sub(1));
        let mut lines = Vec::new();
        let mut untold = 0;
        for (place, entry) in log.iter().enumerate().rev() {
            if lines.len() >= self.back + height {
                untold = (place + 1).saturating_sub(fresh);
                break;
            }
            lines.extend(wrap(std::slice::from_ref(entry), area.width).into_iter().rev());
        }
        (self.back, self.page) = (self.back.min(lines.len().saturating_sub(height)), height.saturating_sub(1).max(1));
        let note = match (self.back, untold) {
            (0, 0) => StyledLine::default(),
            (0, untold) => TextStyle::Height.on(format!(": {untold} more new above, PgUp or l")),
            _ => TextStyle::Height.on(": earlier, PgDn returns"),
        };
        let inner = heading(frame, area, styled!["Log", note]);
        let shown: Vec<_> = lines.into_iter().skip(self.back).take(height).rev().collect();
        frame.render_widget(Paragraph::new(shown), inner);
    }
}

/// Why a hex is highlighted. The kinds look different even without colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Highlight {
    Reachable,
    /// Reachable, by a way that draws a reaction.
    Risky,
    Target,
    Actor,
}

/// The part of the map that is in view.
#[derive(Clone, Debug, Default)]
pub(super) struct MapPane {
    centre: Option<Coord>,
}

impl MapPane {
    /// Scrolls only when `cursor` comes near an edge of what is in view.
    pub(super) fn draw(
        &mut self,
        frame: &mut Frame,
        area: Rect,
        chart: &MapView,
        cursor: Coord,
        light: impl Fn(Coord) -> Option<Highlight>,
    ) {
        let whole = chart.whole();
        let size = [area.width.saturating_sub(MapView::MARGIN + 3) / MapView::HEX_WIDTH, area.height.saturating_sub(1)];
        let near = whole.around(cursor, [size[0].min(5), size[1].min(3)]);
        let corners = [
            (near.columns.start, near.rows.start),
            (near.columns.end.saturating_sub(1), near.rows.end.saturating_sub(1)),
        ];
        let holds_cursor =
            |centre: &Coord| corners.iter().all(|&corner| whole.around(*centre, size).contains(corner.into()));
        let window = whole.around(*self.centre.insert(self.centre.filter(holds_cursor).unwrap_or(cursor)), size);
        frame.render_widget(Paragraph::new(chart.draw(&window).iter().map(line).collect::<Vec<_>>()), area);

        for (row, y) in window.rows.clone().zip(area.y + 1..) {
            let left = area.x + MapView::MARGIN + row % 2 * MapView::HEX_WIDTH / 2;
            for (column, x) in window.columns.clone().zip((left..).step_by(MapView::HEX_WIDTH.into())) {
                let (at, hex) = (Coord::new(column, row), Rect::new(x, y, MapView::HEX_WIDTH, 1).intersection(area));
                light_up(frame, hex, light(at));
                if at == cursor {
                    frame.buffer_mut().set_style(hex, Style::new().reversed().not_dim());
                    frame.set_cursor_position((x + 1, y));
                }
            }
        }
        let edges = [
            (window.columns.start > 0, "◄", (area.x, area.y)),
            (window.rows.start > 0, "▲", (area.x + 1, area.y)),
            (window.rows.end < whole.rows.end, "▼", (area.x + 2, area.y)),
            (window.columns.end < whole.columns.end, "►", (area.x + 3, area.y)),
        ];
        for (_, arrow, (x, y)) in edges.into_iter().filter(|(has_more, ..)| *has_more) {
            frame.render_widget(arrow.bold(), Rect::new(x, y, 1, 1));
        }
    }
}

fn light_up(frame: &mut Frame, hex: Rect, light: Option<Highlight>) {
    let buffer = frame.buffer_mut();
    match light {
        Some(kind @ (Highlight::Reachable | Highlight::Risky)) => {
            let (sign, colour) = if kind == Highlight::Risky { ('?', Color::Yellow) } else { ('-', Color::Green) };
            for x in [hex.x, hex.x + 2] {
                if let Some(cell) = buffer.cell_mut((x, hex.y)).filter(|cell| cell.symbol() == " ") {
                    cell.set_char(sign).set_style(Style::new().fg(colour));
                }
            }
        }
        Some(Highlight::Target) => buffer.set_style(hex, Style::new().fg(Color::White).bg(Color::Red).underlined()),
        Some(Highlight::Actor) => buffer.set_style(hex, Style::new().fg(Color::White).bg(Color::Blue).italic()),
        None => {}
    }
}
