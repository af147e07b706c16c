//! Heat maps of where units stood and fell.

use maud::{Markup, html};

use super::geometry::centre;
use super::ground::Ground;
use super::palette::{colour, paler};
use crate::Scene;
use crate::render::text::figures::counted;
use crate::study::heatmap::{Counts, Heatmap};

/// Both maps, on the ground of `scene`, with their key.
pub(super) fn maps(scene: &Scene, heatmap: &Heatmap) -> Markup {
    let used: Vec<_> = heatmap.stood.hexes().chain(heatmap.fell.hexes()).map(|(at, _)| at).collect();
    let ground = Ground::new(scene, &used);
    let figure = |caption: &str, counts: &Counts, noun: &str| {
        let totals = || counts.hexes().map(|(_, sides)| sides.iter().sum::<u64>());
        let most = totals().max().unwrap_or(0);
        let over = html! {
            @for (at, sides) in counts.hexes() {
                @let leader = (0..sides.len()).max_by_key(|&side| sides[side]).unwrap_or(0);
                @let strength = (sides.iter().sum::<u64>() as f64 / most as f64).sqrt();
                // Opaque and smaller than its hex, so that it is not taken for terrain, nor tinted by it.
                @let [x, y] = centre(at);
                path.warm d={ "M" (x) " " (y) "m0-13l11 7v12l-11 7l-11-7v-12z" } fill=(paler(colour(leader), 0.12 + 0.88 * strength)) {
                    title {
                        (at)
                        @for (side, &count) in scene.sides.iter().zip(sides).filter(|(_, count)| **count > 0) {
                            "\n" (side.name) ": " (counted(count, noun))
                        }
                    }
                }
            }
        };
        html! {
            figure {
                (ground.under(caption, &over))
                figcaption {
                    strong { (caption) } ": " (counted(totals().sum(), noun))
                    @if most > 0 { ", and " (counted(most, noun)) " on the darkest hex" }
                }
            }
        }
    };
    html! {
        .maps { (figure("Where turns began", &heatmap.stood, "turn")) (figure("Where units fell", &heatmap.fell, "fall")) }
        ul.key { (ground.key()) }
        p.note {
            "From " (counted(heatmap.battles, "battle")) @if let Some(setup) = &scene.setup { " on the set-up " (setup) }
            ". A hex has the colour of the side that was counted there most, and is darker for a higher count."
            @if scene.units.iter().any(|card| card.side.is_some() && card.state.hexes.len() > 1) {
                " A unit of several hexes counts once, at its middle."
            }
        }
    }
}
