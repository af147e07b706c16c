//! Footprints, sight and routes, on seeded random maps.

use std::sync::Arc;

use hexx::Hex;
use pathfinding::prelude::dijkstra_all;
use rand::Rng;
use rand_pcg::Pcg32;

use super::*;

const WIDTH: u16 = 12;
const HEIGHT: u16 = 9;
const OPEN: TerrainId = TerrainId(0);

impl TieBreaker for Pcg32 {
    fn pick(&mut self, count: u32) -> u32 {
        self.next_u32() % count
    }
}

/// Open, rough, very rough, water and wall.
fn board_of(rows: &[Vec<TerrainId>]) -> Board {
    let costing = |cost| Terrain { cost, ..Terrain::open() };
    let wall = Terrain { blocks_flyers: true, blocks_sight: true, ..costing(None) };
    Board::new(rows, vec![Terrain::open(), costing(Some(2)), costing(Some(3)), costing(None), wall])
}

/// About one hex in `rarity` is of each kind but open.
fn random_rows(rarity: u32, dice: &mut Pcg32) -> Vec<Vec<TerrainId>> {
    let mut hex = || Some(dice.pick(rarity)).filter(|&kind| kind < 5).map_or(OPEN, |kind| TerrainId(kind as u8));
    (0..HEIGHT).map(|_| (0..WIDTH).map(|_| hex()).collect()).collect()
}

fn sees(board: &Board, from: Hex, to: Hex) -> bool {
    let [from, to] = [from, to].map(|hex| Body::point(board.cell_at(hex).unwrap()));
    board.sees(from, to, 20, &Obstacles::default())
}

#[test]
fn footprints_have_the_shapes_of_their_sizes() {
    let distances = |footprint: Footprint| footprint.hexes().iter().map(|hex| hex.length()).collect::<Vec<_>>();
    assert_eq!(distances(Footprint::large()), [0, 1, 1]);
    assert_eq!(distances(Footprint::huge()), [0, 1, 1, 1, 1, 1, 1]);
    let (star, ring) = (Footprint::gigantic(), &Footprint::huge().hexes()[1..].to_vec());
    assert_eq!(star.hexes().len(), 13);
    for point in &star.hexes()[7..] {
        assert_eq!(ring.iter().filter(|hex| hex.distance_to(*point) == 1).count(), 2);
    }
}

#[test]
fn a_large_footprint_has_two_hexes_below_it_on_even_and_odd_rows() {
    let board = board_of(&vec![vec![OPEN; 5]; 5]);
    let shape = Shape::new(Footprint::large(), &board);
    let covered = |row| {
        let body = shape.at(board.cell(Coord::new(2, row)).unwrap());
        body.cells().map(|cell| board.coord(cell).into()).collect::<Vec<(u16, u16)>>()
    };
    assert_eq!([covered(0), covered(1)], [[(2, 0), (1, 1), (2, 1)], [(2, 1), (2, 2), (3, 2)]]);
}

#[test]
fn a_drawn_shape_must_be_connected_and_have_no_hex_twice() {
    let drawn = |hexes: &[(i32, i32)]| Footprint::drawn(&hexes.iter().map(|&hex| hex.into()).collect::<Vec<_>>());
    assert_eq!(drawn(&[(3, 3), (4, 3)]).unwrap().hexes(), [Hex::ZERO, Hex::new(1, 0)]);
    assert_eq!([drawn(&[(0, 0), (2, 0)]), drawn(&[(0, 0), (0, 0)]), drawn(&[])], [None, None, None]);
}

#[test]
fn a_footprint_does_not_wrap_round_the_edge_of_the_map() {
    let board = board_of(&vec![vec![OPEN; 5]; 5]);
    let grid = MovementGrid::new(MovementProfile::new(Footprint::huge(), Movement::Walk, 5, 20, &board), &board);
    assert_eq!(board.cells().filter(|&cell| grid.fits(cell)).count(), 9);
}

/// A large open board with walls at these offsets from `origin`.
fn walled(origin: Hex, walls: &[Hex]) -> Board {
    let terrain = |column, row| {
        if walls.contains(&(Coord::new(column, row).axial() - origin)) { TerrainId(4) } else { OPEN }
    };
    board_of(&(0..25).map(|row| (0..25).map(|column| terrain(column, row)).collect()).collect::<Vec<_>>())
}

#[test]
fn sight_is_the_same_reversed_shifted_mirrored_and_turned() {
    let (dice, centre) = (&mut Pcg32::new(1, 1), Coord::new(12, 12).axial());
    type Change = fn(Hex) -> Hex;
    let moves: [(Hex, Change); 4] = [
        (Hex::new(2, 1), |hex| hex),
        (Hex::new(-1, -3), |hex| hex),
        (Hex::ZERO, |hex| Hex::new(hex.z(), hex.y)),
        (Hex::ZERO, Hex::clockwise),
    ];
    let (area, mut blocked): (Vec<Hex>, _) = (Hex::ZERO.range(7).collect(), 0);
    for _ in 0..8 {
        let walls: Vec<Hex> = area.iter().copied().filter(|_| dice.pick(6) == 0).collect();
        let board = walled(centre, &walls);
        for (shift, change) in moves {
            let moved = walled(centre + shift, &walls.iter().copied().map(change).collect::<Vec<_>>());
            for _ in 0..300 {
                let [a, b] = [(); 2].map(|()| area[dice.pick(area.len() as u32) as usize]);
                let is_seen = sees(&board, centre + a, centre + b);
                assert_eq!(sees(&board, centre + b, centre + a), is_seen, "{a:?} {b:?}");
                assert_eq!(
                    sees(&moved, centre + shift + change(a), centre + shift + change(b)),
                    is_seen,
                    "{a:?} {b:?}"
                );
                blocked += u32::from(!is_seen);
            }
        }
    }
    assert!((1_000..8_600).contains(&blocked), "both answers must be common, and {blocked} of 9,600 are blocked");
}

#[test]
fn nothing_blocks_sight_on_an_open_map_even_along_its_edges() {
    let board = board_of(&vec![vec![OPEN; 7]; 7]);
    assert!(board.cells().all(|a| board.cells().all(|b| sees(&board, board.hex(a), board.hex(b)))));
}

/// The cost of reaching each place where a body can stop, by the rules' own words and a plain Dijkstra.
fn plain_costs(query: &PathQuery, footprint: &Footprint) -> Vec<(Cell, u32)> {
    let (board, flies) = (query.board, query.grid.movement() == Movement::Fly);
    let covered = |anchor: Hex| footprint.hexes().iter().map(move |&offset| anchor + offset);
    let is_free = |hex| board.cell_at(hex).is_some_and(|cell| query.obstacles.holder(cell).is_none());
    let entry = |hex| match board.tile(board.cell_at(hex)?) {
        tile if flies => tile.flyable.then_some(1),
        tile => tile.walk_cost.filter(|_| is_free(hex)).map(u32::from),
    };
    let steps = |&from: &Hex| {
        let step = |to: Hex| {
            let entered = covered(to).filter(|hex| covered(from).all(|held| held != *hex));
            Some((to, entered.map(entry).collect::<Option<Vec<_>>>()?.into_iter().max()?))
        };
        from.all_neighbors().into_iter().filter_map(step).collect::<Vec<_>>()
    };
    let reached =
        dijkstra_all(&board.hex(query.body.anchor), steps).into_iter().filter(|&(hex, _)| covered(hex).all(is_free));
    let mut costs: Vec<_> = reached.map(|(hex, (_, cost))| (board.cell_at(hex).unwrap(), cost)).collect();
    costs.push((query.body.anchor, 0));
    costs.sort_unstable();
    costs
}

/// Calls `check` with trips of each size and way of moving, among other bodies, and their plain costs.
fn for_random_trips(mut check: impl FnMut(&PathQuery, &Arc<MovementGrid>, &[(Cell, u32)], &mut Pcg32)) {
    let dice = &mut Pcg32::new(2, 2);
    let sizes = [(Footprint::single(), 10), (Footprint::large(), 24), (Footprint::huge(), 60)];
    for ((footprint, rarity), movement) in sizes.iter().cycle().zip([Movement::Walk, Movement::Fly].repeat(18)) {
        let board = &board_of(&random_rows(*rarity, dice));
        let grid = Arc::new(MovementGrid::new(MovementProfile::new(footprint.clone(), movement, 5, 20, board), board));
        let places: Vec<Cell> = board.cells().filter(|&cell| grid.fits(cell)).collect();
        let (from, mut obstacles) = (places[dice.pick(places.len() as u32) as usize], Obstacles::default());
        obstacles.clear(board);
        for cell in
            board.cells().filter(|&cell| dice.pick(*rarity) == 0 && grid.shape().at(from).all(|own| own != cell))
        {
            obstacles.hold(Body::point(cell), OccupantId(1));
        }
        let query = PathQuery {
            board,
            obstacles: &obstacles,
            grid: &grid,
            occupant: OccupantId(0),
            body: grid.shape().at(from),
            hopeful: false,
            wary: 0,
        };
        check(&query, &grid, &plain_costs(&query, footprint), dice);
    }
}

#[test]
fn a_flood_reaches_just_what_a_plain_dijkstra_does() {
    for_random_trips(|query, _, costs, _| {
        let mut flooded = Vec::new();
        Pathfinder::default().flood(query, 6, |step| flooded.push((step.cell, step.cost)));
        flooded.sort_unstable();
        assert_eq!(flooded, costs.iter().copied().filter(|(_, cost)| *cost <= 6).collect::<Vec<_>>());
    });
}

#[test]
fn a_route_costs_what_a_plain_dijkstra_says_with_tables_or_without() {
    for_random_trips(|query, grid, costs, dice| {
        let (board, mut pathfinder) = (query.board, Pathfinder::default());
        for (reach, mut budget) in
            [(0, DistanceTables::BUDGET), (0, 0), (1, DistanceTables::BUDGET), (1, 0), (3, DistanceTables::BUDGET)]
        {
            let tables = DistanceTables::new(Arc::clone(grid), reach, board, &mut budget);
            for goal in board.cells().step_by(7) {
                let arrives = |cell| match reach {
                    0 => cell == goal,
                    _ => board.sees(grid.shape().at(cell), Body::point(goal), reach, query.obstacles),
                };
                let least = costs.iter().filter(|(cell, _)| arrives(*cell)).map(|(_, cost)| *cost).min();
                assert_eq!(pathfinder.plan(query, &tables, std::iter::once(goal), 1_000, dice), least, "reach {reach}");
                assert!(
                    least.is_none() || arrives(pathfinder.route().last().map_or(query.body.anchor, |step| step.cell))
                );
            }
        }
    });
}

#[test]
fn a_failed_search_is_not_made_again_until_a_way_opens() {
    let (board, dice) = (&board_of(&vec![vec![OPEN; 56]; 56]), &mut Pcg32::new(3, 3));
    let (cell, one) = (|column, row| board.cell(Coord::new(column, row)).unwrap(), std::iter::once);
    let wall: Vec<Cell> = board.ring(cell(30, 30), 4).collect();
    for (footprint, reach) in [(Footprint::single(), 0), (Footprint::single(), 2), (Footprint::large(), 1)] {
        let grid = Arc::new(MovementGrid::new(MovementProfile::new(footprint, Movement::Walk, 5, 20, board), board));
        let (tables, mut pathfinder) =
            (DistanceTables::new(Arc::clone(&grid), reach, board, &mut 0), Pathfinder::default());
        // Shut, with the mover, a bystander and the goal elsewhere each time; then open; then shut with the goal outside.
        let turns = [(0, 30, false), (0, 29, false), (0, 31, false), (4, 30, true), (0, 45, true), (0, 30, false)];
        for (turn, (gap, column, is_reachable)) in (0..).zip(turns) {
            let (mut obstacles, goal) = (Obstacles::default(), cell(column, 30));
            obstacles.clear(board);
            wall[gap..].iter().for_each(|&hex| obstacles.hold(Body::point(hex), OccupantId(1)));
            obstacles.hold(Body::point(cell(25, 28 + turn)), OccupantId(2));
            let (body, occupant) = (grid.shape().at(cell(3 + turn, 5)), OccupantId(0));
            let query =
                PathQuery { board, obstacles: &obstacles, grid: &grid, occupant, body, hopeful: false, wary: 0 };
            pathfinder.flood(&query, 0, |_| {});
            let mut fresh_dice = dice.clone();
            let cost = pathfinder.plan(&query, &tables, one(goal), u32::MAX - 1, dice);
            assert_eq!(cost, Pathfinder::default().plan(&query, &tables, one(goal), u32::MAX - 1, &mut fresh_dice));
            assert_eq!((cost.is_some(), &*dice), (is_reachable, &fresh_dice), "turn {turn}");
            assert_eq!(pathfinder.steps_offered() > 1, turn == 0 || is_reachable, "turn {turn}");
        }
    }
}

/// The bit sets are shifted in another way for each length of a row, and one failure answers later searches.
#[test]
fn on_any_width_one_pathfinder_finds_just_the_moves_that_a_plain_dijkstra_does() {
    let (dice, mut pathfinder, mut obstacles) = (&mut Pcg32::new(4, 4), Pathfinder::default(), Obstacles::default());
    for width in 5..=WIDTH {
        let rows: Vec<_> = random_rows(12, dice).into_iter().map(|row| row[..width.into()].to_vec()).collect();
        let (board, footprint) = (&board_of(&rows), Footprint::single());
        let grid =
            Arc::new(MovementGrid::new(MovementProfile::new(footprint.clone(), Movement::Walk, 5, 20, board), board));
        let tables = DistanceTables::new(Arc::clone(&grid), 0, board, &mut { DistanceTables::BUDGET });
        let places: Vec<Cell> = board.cells().filter(|&cell| grid.fits(cell)).collect();
        for wary in [0, 1, 0, 1] {
            let from = places[dice.pick(places.len() as u32) as usize];
            obstacles.clear(board);
            // A hazard that the mover does not know of changes no cost.
            obstacles.mark_hazard(places[0], 2);
            for &cell in places.iter().filter(|&&cell| cell == from || dice.pick(3) == 0) {
                obstacles.hold(Body::point(cell), OccupantId((cell != from).into()));
            }
            let (body, occupant) = (Body::point(from), OccupantId(0));
            let query = PathQuery { board, obstacles: &obstacles, grid: &grid, occupant, body, hopeful: false, wary };
            let costs = plain_costs(&query, &footprint);
            for (limit, &to) in [3, 6, 2, 40].into_iter().flat_map(|limit| places.iter().map(move |to| (limit, to))) {
                let cost = costs.iter().find(|(cell, cost)| *cell == to && *cost <= limit).map(|(_, cost)| *cost);
                assert_eq!(pathfinder.cost_to(&query, &tables, to, limit, dice), cost, "width {width}");
                assert_eq!(pathfinder.may_reach(&query, to, limit), cost.is_some(), "width {width}");
            }
        }
    }
}

#[test]
fn distances_from_a_start_are_the_tables_own_when_first_asked_and_again() {
    for_random_trips(|query, grid, _, _| {
        for mut budget in [DistanceTables::BUDGET, 0] {
            let (board, start) = (query.board, query.body.anchor);
            let tables = DistanceTables::new(Arc::clone(grid), 1, board, &mut budget);
            for goal in board.cells().step_by(5).flat_map(|goal| [goal; 2]) {
                assert_eq!(tables.starting_at(start).to(goal, board), tables.estimate(start, goal, board));
            }
        }
    });
}

/// There are more layouts than are kept, and each comes twice.
#[test]
fn kept_lines_of_sight_follow_smoke_crates_and_a_change_of_map() {
    let (dice, mut kept) = (&mut Pcg32::new(5, 5), Obstacles::default());
    let boards = [(); 2].map(|()| board_of(&random_rows(25, dice)));
    for seed in (0..80).chain(0..80) {
        let (board, dice, mut fresh) = (&boards[seed as usize % 2], &mut Pcg32::new(seed, 6), Obstacles::default());
        let cells: Vec<Cell> = board.cells().collect();
        let [smoke, crates] = [(); 2].map(|()| cells[dice.pick(cells.len() as u32) as usize]);
        for obstacles in [&mut kept, &mut fresh] {
            obstacles.clear(board);
            obstacles.block_sight(smoke, SightBlocker::Thin, board);
            obstacles.give_cover(crates, crate::rules::Cover::Half, board);
        }
        kept.keep_lines(board);
        for (&from, &to) in cells.iter().step_by(9).flat_map(|from| cells.iter().step_by(4).map(move |to| (from, to))) {
            let (from, to) = (Body::point(from), Body::point(to));
            let ask = |obstacles| {
                let cover = board.cover_between(from, to, obstacles);
                (board.sees(from, to, 20, obstacles), board.spreads(from, to, 20, obstacles), cover)
            };
            assert_eq!(ask(&kept), ask(&fresh), "layout {seed}");
        }
    }
}
