//! The hex map: four columns to a hex, odd rows shifted by two.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::Range;

use super::Tags;
use super::tags::{brackets, is_narrow};
use crate::battle::{Presence, TerrainCard, UnitCard};
use crate::narration::{StyledLine, TextStyle, counted, style_of, styled};
use crate::{Coord, Direction, Scene, SideId};

const CLOUD: char = '%';
const DYING: char = '_';
const JOINED: char = '=';
const MARKED: char = '!';
const AIMED: char = '+';

/// A rectangle of hexes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub columns: Range<u16>,
    pub rows: Range<u16>,
}

impl Window {
    /// The most columns, and the most rows, that are drawn hex by hex in running text.
    const MAX: u16 = 40;

    /// The part of this window, of at most `size` columns and rows, that has `centre` nearest its middle.
    pub(crate) fn around(&self, centre: Coord, size: [u16; 2]) -> Self {
        let part = |all: &Range<u16>, middle: u16, length: u16| {
            let start = middle.saturating_sub(length / 2).min(all.end.saturating_sub(length)).max(all.start);
            start..start.saturating_add(length).min(all.end)
        };
        Self { columns: part(&self.columns, centre.column, size[0]), rows: part(&self.rows, centre.row, size[1]) }
    }

    pub(crate) fn contains(&self, at: Coord) -> bool {
        self.columns.contains(&at.column) && self.rows.contains(&at.row)
    }

    fn is_small(&self) -> bool {
        self.columns.len().max(self.rows.len()) <= Self::MAX.into()
    }
}

/// A scene, laid out for looking hexes up.
#[derive(Debug)]
pub(crate) struct MapView<'a> {
    scene: &'a Scene,
    tags: &'a Tags,
    ground: Vec<Vec<char>>,
    /// The unit that is drawn on each hex; where there are several, a standing creature comes first.
    bodies: HashMap<Coord, &'a UnitCard>,
    zones: HashMap<Coord, char>,
    clouds: HashSet<Coord>,
    /// The sign of each hex that is marked for a delayed effect, or is being aimed at.
    signs: HashMap<Coord, char>,
}

impl<'a> MapView<'a> {
    #[cfg(feature = "cli")]
    pub(crate) const HEX_WIDTH: u16 = 4;
    /// The columns that the rows' numbers take.
    #[cfg(feature = "cli")]
    pub(crate) const MARGIN: u16 = 4;

    pub(crate) fn new(scene: &'a Scene, tags: &'a Tags) -> Self {
        let is_drawn = |card: &&UnitCard| matches!(card.state.presence, Presence::Standing | Presence::Dying);
        let mut drawn: Vec<_> = scene.units.iter().filter(is_drawn).collect();
        drawn.sort_by_key(|card| (card.side.is_some(), card.state.presence == Presence::Standing));
        let bodies = drawn.into_iter().flat_map(|card| card.state.hexes.iter().map(move |&at| (at, card)));
        // A small zone is often inside a large one, and so is drawn over it.
        let mut zones: Vec<_> = scene.map.zones.iter().zip(zone_letters(scene)).collect();
        zones.sort_by_key(|(zone, _)| std::cmp::Reverse(zone.hexes.len()));
        Self {
            scene,
            tags,
            ground: scene.map.rows.iter().map(|row| row.chars().collect()).collect(),
            bodies: bodies.collect(),
            zones: zones
                .into_iter()
                .flat_map(|(zone, letter)| zone.hexes.iter().map(move |&at| (at, letter)))
                .collect(),
            clouds: scene.clouds.iter().flat_map(|cloud| cloud.hexes.iter().copied()).collect(),
            signs: scene.marks.iter().flat_map(|mark| &mark.hexes).map(|&at| (at, MARKED)).collect(),
        }
    }

    /// With the hexes that a command would take in.
    #[cfg(feature = "cli")]
    pub(crate) fn aimed_at(mut self, hexes: &[Coord]) -> Self {
        self.signs.extend(hexes.iter().map(|&at| (at, AIMED)));
        self
    }

    fn sign(&self, at: Coord) -> Option<StyledLine> {
        let sign = *self.signs.get(&at)?;
        Some(if sign == AIMED { TextStyle::Height } else { TextStyle::Harm }.on(sign.to_string()))
    }

    pub(crate) fn whole(&self) -> Window {
        let length = |length: usize| 0..u16::try_from(length).unwrap_or(u16::MAX);
        Window { columns: length(self.ground.iter().map(Vec::len).max().unwrap_or(0)), rows: length(self.ground.len()) }
    }

    fn glyph(&self, at: Coord) -> Option<char> {
        self.ground.get(usize::from(at.row))?.get(usize::from(at.column)).copied()
    }

    pub(crate) fn terrain(&self, at: Coord) -> Option<&'a TerrainCard> {
        let glyph = self.glyph(at)?;
        self.scene.map.legend.iter().find(|terrain| terrain.glyph == glyph)
    }

    /// The unit or object that is drawn on a hex.
    pub(crate) fn body(&self, at: Coord) -> Option<&'a UnitCard> {
        self.bodies.get(&at).copied()
    }

    /// The four columns of a hex.
    pub(crate) fn hex(&self, at: Coord) -> StyledLine {
        let Some(terrain) = self.terrain(at) else { return "    ".into() };
        let is_clouded = self.clouds.contains(&at);
        let edge = || TextStyle::Cloud.on(if is_clouded { CLOUD } else { ' ' }.to_string());
        let left = self.sign(at).filter(|_| !is_clouded).unwrap_or_else(edge);
        let right = self.sign(at).unwrap_or_else(edge);
        match self.body(at) {
            Some(card) if card.side.is_some() => self.creature(card, at),
            Some(card) => styled![left, TextStyle::Object.on(self.tags.of(card)), right],
            None => {
                let zone = self.zones.get(&at).unwrap_or(&' ').to_string();
                styled![left, terrain_glyph(terrain), TextStyle::Zone.on(zone), right]
            }
        }
    }

    fn creature(&self, card: &UnitCard, at: Coord) -> StyledLine {
        let mut edges = brackets(self.scene, card.side);
        for (edge, column) in edges.iter_mut().zip([at.column.wrapping_sub(1), at.column.wrapping_add(1)]) {
            if card.state.hexes.contains(&Coord { column, ..at }) {
                *edge = JOINED;
            }
        }
        if card.state.presence == Presence::Dying {
            edges = [DYING; 2];
        } else if let Some(facing) = card.state.facing {
            let is_eastward = matches!(facing, Direction::East | Direction::SouthEast | Direction::NorthEast);
            let edge = &mut edges[usize::from(is_eastward)];
            if *edge != JOINED {
                *edge = ['→', '↘', '↙', '←', '↖', '↗'][facing as usize];
            }
        }
        let ([left, right], tag, style) = (edges, self.tags.of(card), style_of(card));
        match self.sign(at) {
            // An arrow, or the join of a big unit, keeps its place.
            Some(sign) if !right.is_ascii() || (right == JOINED && left != JOINED) => {
                styled![sign, style.on(format!("{tag}{right}"))]
            }
            Some(sign) => styled![style.on(format!("{left}{tag}")), sign],
            None => style.on(format!("{left}{tag}{right}")),
        }
    }

    /// A line of column numbers, and then each row.
    pub(crate) fn draw(&self, window: &Window) -> Vec<StyledLine> {
        let numbers: String =
            window.columns.clone().map(|column| format!("{column:>2}")).map(|n| format!("{n:<4}")).collect();
        let row = |row: u16| {
            let margin = TextStyle::Faint.on(format!("{row:>3} {}", if row % 2 == 1 { "  " } else { "" }));
            window.columns.clone().fold(margin, |line, column| line.and(self.hex(Coord::new(column, row)))).trimmed()
        };
        let head = TextStyle::Faint.on(format!("    {numbers}")).trimmed();
        std::iter::once(head).chain(window.rows.clone().map(row)).collect()
    }

    /// The map at a size that fits running text: whole, or the part near `centre`, or the part that has
    /// units, or else in outline.
    pub(crate) fn picture(&self, centre: Option<Coord>) -> Vec<StyledLine> {
        let whole = self.whole();
        let window = match centre {
            _ if whole.is_small() => return self.draw(&whole),
            Some(centre) => whole.around(centre, [Window::MAX / 2 + 5; 2]),
            None => self.fighting(&whole),
        };
        let size = format!("The map is {} by {}", whole.columns.len(), whole.rows.len());
        let (note, lines) = if window.is_small() {
            (format!("{size}; this is a part of it."), self.draw(&window))
        } else {
            let scale = window.columns.len().div_ceil(72).max(window.rows.len().div_ceil(36)) as u16;
            let note =
                format!("{size}; a character here is {scale} by {scale} hexes, and a bracket is a side's units.");
            (note, self.outline(&window, scale))
        };
        std::iter::once(TextStyle::Faint.on(note)).chain(lines).collect()
    }

    /// The smallest window that holds every unit, with a margin.
    fn fighting(&self, whole: &Window) -> Window {
        const MARGIN: u16 = 3;
        let hexes = || self.bodies.iter().filter(|(_, card)| card.side.is_some()).map(|(at, _)| *at);
        let span = |all: &Range<u16>, of: fn(Coord) -> u16| match hexes().map(of).min().zip(hexes().map(of).max()) {
            Some((low, high)) => low.saturating_sub(MARGIN)..high.saturating_add(MARGIN + 1).min(all.end),
            None => all.clone(),
        };
        Window { columns: span(&whole.columns, |at| at.column), rows: span(&whole.rows, |at| at.row) }
    }

    /// One character for each square of `scale` hexes: the side with most of them, or else the ground.
    fn outline(&self, window: &Window, scale: u16) -> Vec<StyledLine> {
        const LABEL_EVERY: usize = 8;
        let mut crowds = HashMap::<(u16, u16), BTreeMap<SideId, u32>>::new();
        for (at, card) in self.bodies.iter().filter(|(at, _)| window.contains(**at)) {
            let square = ((at.column - window.columns.start) / scale, (at.row - window.rows.start) / scale);
            card.side.into_iter().for_each(|side| *crowds.entry(square).or_default().entry(side).or_default() += 1);
        }
        let starts = |range: &Range<u16>| range.clone().step_by(scale.into()).zip(0..);
        let row = |(row, y)| {
            starts(&window.columns).fold(TextStyle::Faint.on(format!("{row:>3} ")), |line, (column, x)| {
                let crowd = crowds.get(&(x, y)).and_then(|sides| sides.iter().max_by_key(|(_, hexes)| **hexes));
                line.and(match crowd {
                    Some((&side, _)) => TextStyle::Side(side).on(brackets(self.scene, Some(side))[0].to_string()),
                    None => self.terrain(Coord::new(column, row)).map_or_else(|| " ".into(), terrain_glyph),
                })
            })
        };
        let numbers: String =
            starts(&window.columns).step_by(LABEL_EVERY).map(|(column, _)| format!("{column:<LABEL_EVERY$}")).collect();
        let head = TextStyle::Faint.on(format!("    {numbers}")).trimmed();
        std::iter::once(head).chain(starts(&window.rows).map(row)).collect()
    }

    /// What each sign on this map means.
    pub(crate) fn legend(&self) -> Vec<StyledLine> {
        let scene = self.scene;
        let mut signs: Vec<StyledLine> = Vec::new();
        for (side, card) in (0..).map(SideId).zip(&scene.sides) {
            let [left, right] = brackets(scene, Some(side));
            signs.push(TextStyle::Side(side).on(format!("{left}  {right} {}", card.name)));
        }
        let creatures = || scene.units.iter().filter(|card| card.side.is_some() && !card.state.hexes.is_empty());
        let marks = [
            (creatures().any(|card| card.state.hexes.len() > 1), "AB==AB one big unit"),
            (creatures().any(|card| card.swarm), "* a swarm"),
            (self.bodies.values().any(|card| card.side.is_none()), "no brackets: an object"),
            (creatures().any(|card| card.state.facing.is_some()), "→ where it faces"),
            (creatures().any(|card| card.state.presence == Presence::Dying), "_ab_ dying"),
        ];
        signs.extend(marks.iter().filter(|(is_used, _)| *is_used).map(|(_, meaning)| meaning.into()));
        signs.extend(
            scene.map.legend.iter().map(|terrain| styled![terrain_glyph(terrain), " ", terrain_words(terrain)]),
        );
        let zones = scene.map.zones.iter().zip(zone_letters(scene));
        signs.extend(
            zones.map(|(zone, letter)| styled![".", TextStyle::Zone.on(letter.to_string()), " zone ", &zone.name]),
        );
        signs.extend(scene.clouds.iter().map(|cloud| {
            styled![TextStyle::Cloud.on("%. %"), format!(" {} ({})", cloud.name, counted(cloud.rounds, "round"))]
        }));
        signs.extend(self.mark_legend());
        signs
    }

    /// The part of the legend that tells of marked hexes.
    pub(crate) fn mark_legend(&self) -> Vec<StyledLine> {
        let marks: BTreeSet<_> = self.scene.marks.iter().map(|mark| (mark.round, &mark.name)).collect();
        let sign = |(round, name)| {
            styled![TextStyle::Harm.on("!. !"), format!(" marked: {name} strikes as round {round} ends")]
        };
        marks.into_iter().map(sign).collect()
    }
}

/// For each zone, the first letter of its name that no earlier one has taken.
fn zone_letters(scene: &Scene) -> impl Iterator<Item = char> {
    let mut taken = HashSet::new();
    scene.map.zones.iter().map(move |zone| {
        let own = zone.name.chars().filter(|&letter| letter.is_alphanumeric() && is_narrow(letter));
        own.chain('a'..='z').find(|&letter| taken.insert(letter)).unwrap_or('?')
    })
}

fn terrain_glyph(terrain: &TerrainCard) -> StyledLine {
    let style = match terrain {
        TerrainCard { blocks_sight: true, .. } => TextStyle::Strong,
        TerrainCard { cost: None, .. } => TextStyle::Water,
        TerrainCard { cover: Some(_), .. } => TextStyle::Cover,
        TerrainCard { height: 1.., .. } => TextStyle::Height,
        TerrainCard { cost: Some(1), .. } => TextStyle::Faint,
        _ => TextStyle::Plain,
    };
    style.on(if is_narrow(terrain.glyph) { terrain.glyph } else { '?' }.to_string())
}

/// Such as "forest (costs 2, partial cover)".
pub(crate) fn terrain_words(terrain: &TerrainCard) -> String {
    let cost = match terrain.cost {
        None => Some("no walking".to_owned()),
        Some(1) => None,
        Some(cost) => Some(format!("costs {cost}")),
    };
    let notes = [
        cost,
        terrain.blocks_sight.then(|| "blocks sight".to_owned()),
        terrain.cover.map(|cover| format!("{cover:?} cover").to_lowercase()),
        (terrain.height != 0).then(|| format!("height {}", terrain.height)),
    ];
    let notes: Vec<_> = notes.into_iter().flatten().collect();
    if notes.is_empty() { terrain.name.clone() } else { format!("{} ({})", terrain.name, notes.join(", ")) }
}
