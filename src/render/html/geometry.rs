//! Hexes as the paths of an SVG. Centres are 26 apart in a row, and rows are 22 apart.

use std::collections::BTreeSet;

use crate::Coord;

/// Across and down.
pub(super) type Point = [i32; 2];

pub(super) fn centre(at: Coord) -> Point {
    [26 * i32::from(at.column) + 13 * i32::from(at.row % 2), 22 * i32::from(at.row)]
}

pub(super) fn centres(hexes: &[Coord]) -> impl Iterator<Item = Point> {
    hexes.iter().copied().map(centre)
}

/// The `d` of a path that covers the hexes with these centres.
pub(super) fn outline(centres: impl IntoIterator<Item = Point>) -> String {
    centres.into_iter().map(|[x, y]| format!("M{x} {y}m0-15l13 8v14l-13 8l-13-8v-14z")).collect()
}

/// The `d` of a path along the rim of the hexes with these centres, without the sides that two of them share.
pub(super) fn rim(centres: impl IntoIterator<Item = Point>) -> String {
    const CORNERS: [Point; 7] = [[0, -15], [13, -7], [13, 7], [0, 15], [-13, 7], [-13, -7], [0, -15]];
    let centres: BTreeSet<_> = centres.into_iter().collect();
    let sides = centres.iter().flat_map(|[x, y]| CORNERS.windows(2).map(move |ends| (x, y, ends[0], ends[1])));
    // The neighbour across a side is as far from the centre as its two ends together.
    let outer = sides.filter(|&(x, y, a, b)| !centres.contains(&[x + a[0] + b[0], y + a[1] + b[1]]));
    outer.map(|(x, y, a, b)| format!("M{} {}L{} {}", x + a[0], y + a[1], x + b[0], y + b[1])).collect()
}

/// The mean of these hexes' centres.
pub(super) fn middle(hexes: &[Coord]) -> Point {
    let sum = |dimension: usize| centres(hexes).map(|point| i64::from(point[dimension])).sum::<i64>();
    [0, 1].map(|dimension| (sum(dimension) / hexes.len().max(1) as i64) as i32)
}

/// The way from one point to another.
pub(super) fn offset(from: Point, to: Point) -> Point {
    [to[0] - from[0], to[1] - from[1]]
}

/// The `d` of a line through these points with a head at its end. It stops short of both ends, where tags are.
pub(super) fn arrow(points: &[Point]) -> String {
    const CLEARANCE: f64 = 7.0;
    const HEAD: f64 = 4.5;
    let mut points: Vec<_> = points.iter().map(|point| point.map(f64::from)).collect();
    points.dedup();
    let ([first, second, ..], [.., before, last]) = (&points[..], &points[..]) else { return String::new() };
    let heading = |from: &[f64; 2], to: &[f64; 2]| {
        let (x, y) = (to[0] - from[0], to[1] - from[1]);
        [x, y].map(|part| part / (x * x + y * y).sqrt())
    };
    let (out, [x, y]) = (heading(first, second), heading(before, last));
    let start = [first[0] + CLEARANCE * out[0], first[1] + CLEARANCE * out[1]];
    let tip = [last[0] - CLEARANCE * x, last[1] - CLEARANCE * y];
    let barb = |side: f64| [tip[0] - HEAD * (x + 0.7 * side * y), tip[1] - HEAD * (y - 0.7 * side * x)];
    let line = |points: &[[f64; 2]]| {
        format!("M{}", points.iter().map(|[x, y]| format!("{x:.1} {y:.1}")).collect::<Vec<_>>().join("L"))
    };
    line(&[&[start], &points[1..points.len() - 1], &[tip]].concat()) + &line(&[barb(1.0), tip, barb(-1.0)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rim_leaves_out_the_sides_that_hexes_share() {
        // Three hexes that all touch have eighteen sides, of which three pairs are shared.
        assert_eq!(rim(centres(&[Coord::new(1, 0), Coord::new(0, 1), Coord::new(1, 1)])).matches('M').count(), 12);
    }

    #[test]
    fn an_arrow_that_goes_nowhere_is_not_drawn() {
        assert_eq!(arrow(&[[5, 5], [5, 5]]), "");
        assert!(arrow(&[[0, 0], [26, 0]]).starts_with("M7.0 0.0L19.0 0.0M"));
    }
}
