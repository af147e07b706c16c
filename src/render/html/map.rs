//! A hex map as SVG: its ground, drawn once and shared, and heat maps over it.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use maud::{Markup, html};

use super::palette::{colour, key};
use crate::battle::TerrainCard;
use crate::render::text::figures::counted;
use crate::study::heatmap::{Heatmap, place};
use crate::{Coord, Scene};

/// A hex, from its centre. Centres are 26 apart in a row, and rows are 22 apart.
const HEX: &str = "m0-15l13 8v14l-13 8l-13-8v-14z";
/// A map of more hexes is cut down to the part where units went.
const MAX_HEXES: usize = 4_000;

pub(super) struct MapSvg<'a> {
    scene: &'a Scene,
    /// The hexes that are shown, with their glyphs.
    hexes: Vec<(Coord, char)>,
    id: String,
}

pub(super) fn centre(at: Coord) -> [i32; 2] {
    [26 * i32::from(at.column) + 13 * i32::from(at.row % 2), 22 * i32::from(at.row)]
}

/// The `d` of a path that covers these hexes.
pub(super) fn outline(hexes: impl IntoIterator<Item = Coord>) -> String {
    hexes.into_iter().map(centre).map(|[x, y]| format!("M{x} {y}{HEX}")).collect()
}

/// The `d` of a path along the rim of these hexes, without the sides that two of them share.
pub(super) fn rim(hexes: &[Coord]) -> String {
    const CORNERS: [[i32; 2]; 7] = [[0, -15], [13, -7], [13, 7], [0, 15], [-13, 7], [-13, -7], [0, -15]];
    let centres: BTreeSet<_> = hexes.iter().copied().map(centre).collect();
    let sides = centres.iter().flat_map(|[x, y]| CORNERS.windows(2).map(move |ends| (x, y, ends[0], ends[1])));
    // The neighbour across a side is as far from the centre as its two ends together.
    let outer = sides.filter(|&(x, y, a, b)| !centres.contains(&[x + a[0] + b[0], y + a[1] + b[1]]));
    outer.map(|(x, y, a, b)| format!("M{} {}L{} {}", x + a[0], y + a[1], x + b[0], y + b[1])).collect()
}

/// The mean of these hexes' centres.
pub(super) fn middle(hexes: &[Coord]) -> [i32; 2] {
    let sum = |dimension: usize| hexes.iter().map(|&at| i64::from(centre(at)[dimension])).sum::<i64>();
    [0, 1].map(|dimension| (sum(dimension) / hexes.len().max(1) as i64) as i32)
}

/// Along one dimension, the least and the most of some hexes' centres, and so much more to each side.
fn extent(hexes: &[(Coord, char)], dimension: usize, margin: i32) -> RangeInclusive<i32> {
    let places = || hexes.iter().map(|(at, _)| centre(*at)[dimension]);
    places().min().unwrap_or(0) - margin..=places().max().unwrap_or(0) + margin
}

impl<'a> MapSvg<'a> {
    /// `number` makes the map's id unique on the page.
    pub(super) fn new(scene: &'a Scene, heatmap: &Heatmap, number: usize) -> Self {
        let row = |(row, glyphs): (u16, &'a String)| {
            (0..).zip(glyphs.chars()).map(move |(column, glyph)| (Coord::new(column, row), glyph))
        };
        let mut hexes: Vec<_> = (0..).zip(&scene.map.rows).flat_map(row).collect();
        if hexes.len() > MAX_HEXES {
            let place = place(&scene.map);
            let is_trodden = |(at, _): &(Coord, char)| heatmap.stood.iter().any(|side| side.get(place(*at)) > Some(&0));
            let trodden: Vec<_> = hexes.iter().copied().filter(is_trodden).collect();
            let window = [0, 1].map(|dimension| extent(&trodden, dimension, 100));
            hexes.retain(|(at, _)| window.iter().zip(centre(*at)).all(|(range, place)| range.contains(&place)));
        }
        Self { scene, hexes, id: format!("ground-{number}") }
    }

    /// The terrain, which must be on the page once, for every [`Self::under`] to refer to.
    pub(super) fn definition(&self) -> Markup {
        let of = |glyph| self.hexes.iter().filter(move |(_, own)| *own == glyph).map(|(at, _)| *at);
        html! {
            svg.definitions aria-hidden="true" { defs { g id=(self.id) {
                @for terrain in &self.scene.map.legend { path.hex fill=(tint(terrain)) d=(outline(of(terrain.glyph))) {} }
            } } }
        }
    }

    /// The map, with something drawn over it.
    pub(super) fn under(&self, label: &str, over: &Markup) -> Markup {
        let [x, y] = [0, 1].map(|dimension| extent(&self.hexes, dimension, 17));
        let view = format!("{} {} {} {}", x.start(), y.start(), x.end() - x.start(), y.end() - y.start());
        html! {
            svg.map viewBox=(view) role="img" aria-label=(label) {
                use href={ "#" (self.id) } {}
                (over)
                @for zone in self.scene.map.zones.iter().filter(|zone| !zone.hexes.is_empty()) {
                    @let top = zone.hexes.iter().map(|&at| centre(at)[1]).min().unwrap_or(0);
                    g.zone { path d=(rim(&zone.hexes)) {} text x=(middle(&zone.hexes)[0]) y=(top - 10) { (zone.name) } }
                }
            }
        }
    }

    /// A heat map. `counts` is by side and then by hex, and `noun` names what is counted.
    pub(super) fn heat(&self, counts: &[Vec<u64>], noun: &str) -> Markup {
        let place = place(&self.scene.map);
        let at_hex =
            |at: Coord| counts.iter().map(|side| side.get(place(at)).copied().unwrap_or(0)).collect::<Vec<_>>();
        let hexes: Vec<_> = self
            .hexes
            .iter()
            .map(|(at, _)| (*at, at_hex(*at)))
            .filter(|(_, sides)| sides.iter().any(|&count| count > 0))
            .collect();
        let most = hexes.iter().map(|(_, sides)| sides.iter().sum::<u64>()).max().unwrap_or(1);
        let over = html! {
            @for (at, sides) in &hexes {
                @let leader = (0..sides.len()).max_by_key(|&side| sides[side]).unwrap_or(0);
                @let strength = (sides.iter().sum::<u64>() as f64 / most as f64).sqrt();
                path.warm d=(outline([*at])) fill=(colour(leader)) fill-opacity=(format!("{:.2}", 0.05 + 0.9 * strength)) {
                    title {
                        (at)
                        @for (side, &count) in self.scene.sides.iter().zip(sides).filter(|(_, count)| **count > 0) {
                            "\n" (side.name) ": " (counted(count, noun))
                        }
                    }
                }
            }
        };
        self.under(&format!("Each {noun}, by hex"), &over)
    }

    pub(super) fn legend(&self) -> Markup {
        let sides = self.scene.sides.iter().enumerate().map(|(place, side)| (side.name.clone(), colour(place)));
        let terrains = self.scene.map.legend.iter().map(|terrain| (terrain.name.clone(), tint(terrain)));
        key(sides.chain(terrains))
    }
}

/// A terrain's colour, chosen by its rules, so that a designer's own terrain looks like the nearest built-in one.
fn tint(terrain: &TerrainCard) -> &'static str {
    match terrain {
        TerrainCard { cost: None, blocks_sight: true, .. } => "#4d515a",
        TerrainCard { cost: None, .. } => "#bfe0e3",
        TerrainCard { cover: Some(_), .. } | TerrainCard { blocks_sight: true, .. } => "#b7d3a4",
        TerrainCard { height: 1.., .. } => "#dcc79a",
        TerrainCard { cost: Some(2..), .. } => "#dedad0",
        _ => "#f7f5ef",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rim_leaves_out_the_sides_that_hexes_share() {
        // Three hexes that all touch have eighteen sides, of which three pairs are shared.
        assert_eq!(rim(&[Coord::new(1, 0), Coord::new(0, 1), Coord::new(1, 1)]).matches('M').count(), 12);
    }
}
