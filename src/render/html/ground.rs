//! A map's terrain, zones and coordinates as SVG, for other things to be drawn over.

use std::ops::RangeInclusive;

use maud::{Markup, html};

use super::geometry::{centre, centres, middle, outline, rim};
use super::palette::{entry, side_sign, swatch};
use crate::battle::TerrainCard;
use crate::{Coord, Scene};

/// A map of more hexes is cut down to the part where units went. If that has more still, its hexes have no outlines.
const MAX_HEXES: usize = 4_000;
/// The glyph of open ground, which is left blank.
const UNMARKED: char = '.';

pub(super) struct Ground<'a> {
    scene: &'a Scene,
    columns: RangeInclusive<u16>,
    rows: RangeInclusive<u16>,
    is_cut: bool,
}

impl<'a> Ground<'a> {
    /// `used` are the hexes that must be shown.
    pub(super) fn new(scene: &'a Scene, used: &[Coord]) -> Self {
        const MARGIN: u16 = 4;
        let size = [scene.map.rows.iter().map(|row| row.chars().count()).max().unwrap_or(0), scene.map.rows.len()];
        let span = |length: usize, of: fn(&Coord) -> u16| {
            let last = u16::try_from(length.saturating_sub(1)).unwrap_or(u16::MAX);
            match used.iter().map(of).min().zip(used.iter().map(of).max()) {
                Some((low, high)) if size[0] * size[1] > MAX_HEXES => {
                    low.saturating_sub(MARGIN).min(last)..=high.saturating_add(MARGIN).min(last)
                }
                _ => 0..=last,
            }
        };
        let (columns, rows) = (span(size[0], |at| at.column), span(size[1], |at| at.row));
        Self { scene, is_cut: columns.len() * rows.len() < size[0] * size[1], columns, rows }
    }

    /// The hexes of a row that are shown, with their glyphs.
    fn row(&self, row: u16) -> impl Iterator<Item = (Coord, char)> {
        let glyphs = self.scene.map.rows.get(usize::from(row)).into_iter().flat_map(|glyphs| glyphs.chars());
        let shown = (0..=*self.columns.end()).zip(glyphs).skip(usize::from(*self.columns.start()));
        shown.map(move |(column, glyph)| (Coord::new(column, row), glyph))
    }

    fn terrain(&self) -> Markup {
        let (legend, is_coarse) = (&self.scene.map.legend, self.columns.len() * self.rows.len() > MAX_HEXES);
        let mut paths = vec![String::new(); legend.len()];
        for row in self.rows.clone() {
            for run in self.row(row).collect::<Vec<_>>().chunk_by(|a, b| a.1 == b.1) {
                let Some(terrain) = legend.iter().position(|terrain| terrain.glyph == run[0].1) else { continue };
                let ([x, y], length) = (centre(run[0].0), 26 * run.len());
                paths[terrain] += &if is_coarse {
                    format!("M{} {}h{length}v22h-{length}z", x - 13, y - 11)
                } else {
                    outline(run.iter().map(|(at, _)| centre(*at)))
                };
            }
        }
        html! {
            @for ((terrain, tint), path) in self.tints().zip(paths) {
                path.hex[!is_coarse] fill=(tint) d=(path) { title { (terrain.name) } }
            }
            @if !is_coarse { g.glyphs aria-hidden="true" { @for row in self.rows.clone() { (self.glyphs(row)) } } }
        }
    }

    /// The glyphs of a row, so that colour is not all that tells terrains apart.
    fn glyphs(&self, row: u16) -> Markup {
        let marked = self.row(row).filter(|(_, glyph)| *glyph != UNMARKED);
        let (places, glyphs): (Vec<_>, String) = marked.map(|(at, glyph)| (centre(at)[0].to_string(), glyph)).unzip();
        html! { @if !glyphs.is_empty() { text x=(places.join(" ")) y=(22 * i32::from(row) + 4) { (glyphs) } } }
    }

    /// The map, with something drawn over it.
    pub(super) fn under(&self, label: &str, over: &Markup) -> Markup {
        let (left, top) = (26 * i32::from(*self.columns.start()) - 13, 22 * i32::from(*self.rows.start()) - 15);
        let (width, height) = (26 * self.columns.len() as i32 + 13, 22 * self.rows.len() as i32 + 8);
        // Lettering grows with the map, so that it is as large on the screen.
        let letter = (width.max(3 * height / 2) / 52).max(8);
        let step =
            |room: i32| [1, 2, 5, 10, 20, 50].into_iter().find(|step| i32::from(*step) * room >= letter).unwrap_or(100);
        let numbers = |all: &RangeInclusive<u16>, step: u16| all.clone().filter(move |number| number % step == 0);
        let margin = [letter * if *self.rows.end() < 100 { 9 } else { 13 } / 4, letter * 3 / 2];
        let (view_width, view_height) = (width + margin[0] + 2, height + margin[1] + 2);
        html! {
            svg.map viewBox={ (left - margin[0]) " " (top - margin[1]) " " (view_width) " " (view_height) }
                style={ "max-width:" (2 * view_width) "px" } role="img" aria-label=(label) {
                (self.terrain())
                g.coordinates font-size=(letter) {
                    @for column in numbers(&self.columns, step(12)) {
                        text x=(centre(Coord::new(column, *self.rows.start()))[0]) y=(top - letter / 3) { (column) }
                    }
                    @for row in numbers(&self.rows, step(16)) {
                        text.end x=(left - letter / 3) y=(22 * i32::from(row) + letter / 3) { (row) }
                    }
                }
                @for zone in &self.scene.map.zones { path.zone d=(rim(centres(&zone.hexes))) {} }
                (over)
                g.zone-names font-size=(letter) {
                    @for zone in &self.scene.map.zones {
                        @if let Some(highest) = centres(&zone.hexes).map(|[_, y]| y).min() {
                            text x=(middle(&zone.hexes)[0]) y=(highest - 15 + letter * 2 / 3) { (zone.name) }
                        }
                    }
                }
            }
        }
    }

    /// The entries of a key: the sides that have units, the terrains and the zones.
    pub(super) fn key(&self) -> Markup {
        let Scene { sides, units, map, .. } = self.scene;
        let has_units = |side: &usize| units.iter().any(|card| card.side.is_some_and(|own| own.index() == *side));
        html! {
            @for side in (0..sides.len()).filter(has_units) { (entry(&side_sign(side), &sides[side].name)) }
            @for (terrain, tint) in self.tints() { (entry(&terrain_sign(terrain, tint), &described(terrain))) }
            @if map.zones.iter().any(|zone| !zone.hexes.is_empty()) {
                (entry(&html! { path.zone d=(outline([[0, 0]])) {} }, "zone"))
            }
            @if self.is_cut { li { "Only the part of the map where units went is shown." } }
        }
    }

    /// Each terrain with its colour. Terrains with like rules have shades of one colour.
    pub(super) fn tints(&self) -> impl Iterator<Item = (&TerrainCard, &'static str)> {
        let legend = &self.scene.map.legend;
        legend.iter().enumerate().map(|(place, terrain)| {
            let own = shades(terrain);
            (terrain, own[legend[..place].iter().filter(|earlier| shades(earlier) == own).count() % own.len()])
        })
    }
}

/// A terrain's colour and glyph, as the sign of a key's entry.
pub(super) fn terrain_sign(terrain: &TerrainCard, tint: &str) -> Markup {
    html! { (swatch(tint)) @if terrain.glyph != UNMARKED { text.glyphs y="4" transform="scale(1.4)" { (terrain.glyph) } } }
}

/// Chosen by a terrain's rules, so that a designer's own terrain looks like the nearest built-in one.
fn shades(terrain: &TerrainCard) -> [&'static str; 3] {
    match terrain {
        TerrainCard { cost: None, blocks_sight: true, .. } => ["#5a5f69", "#7d7466", "#3b3f47"],
        TerrainCard { cost: None, .. } => ["#b5dbe6", "#8fb9d1", "#c9c3e0"],
        TerrainCard { cover: Some(_), .. } | TerrainCard { blocks_sight: true, .. } => {
            ["#b7d3a4", "#8fb58a", "#d3dfa6"]
        }
        TerrainCard { height: 1.., .. } => ["#e2cfa3", "#cdb078", "#b8975f"],
        TerrainCard { cost: Some(2..), .. } => ["#dedad0", "#c9cfc4", "#cfc0b4"],
        _ => ["#f7f5ef", "#f1e6d2", "#e6eef0"],
    }
}

/// Such as "forest: cost 2, cover".
pub(super) fn described(terrain: &TerrainCard) -> String {
    let rules = [
        terrain.cost.map_or(Some("no walking".to_owned()), |cost| (cost != 1).then(|| format!("cost {cost}"))),
        terrain.cover.map(|_| "cover".to_owned()),
        terrain.blocks_sight.then(|| "blocks sight".to_owned()),
        (terrain.height != 0).then(|| format!("height {}", terrain.height)),
    ];
    let rules = rules.into_iter().flatten().collect::<Vec<_>>().join(", ");
    if rules.is_empty() { terrain.name.clone() } else { format!("{}: {rules}", terrain.name) }
}
