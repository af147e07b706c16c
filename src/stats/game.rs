//! The mixed strategies that solve a zero-sum game of two players.
//!
//! It is a linear programme of a few dozen variables that starts at a feasible point, so the simplex method is a few
//! plain loops. They give the same digits on every machine, and no later version of a solver can move a result.

use super::matrix::add_scaled;

/// Less than this counts as nothing.
const TINY: f64 = 1e-9;

/// How often to play each row, and each column, so that the other player can do no better.
///
/// `payoffs` has what the row's player gets, from 0 to 1. It has at least one row and one column.
pub(crate) fn solve(payoffs: &[Vec<f64>]) -> [Vec<f64>; 2] {
    let (rows, columns) = (payoffs.len(), payoffs[0].len());
    // With every payoff raised by 1, the columns' weights are the most that keep each row's sum within 1.
    let line = |(row, payoffs): (usize, &Vec<f64>)| -> Vec<f64> {
        let slacks = (0..rows).map(|other| f64::from(u8::from(other == row)));
        payoffs.iter().map(|payoff| payoff + 1.0).chain(slacks).chain([1.0]).collect()
    };
    let mut tableau: Vec<_> = payoffs.iter().enumerate().map(line).collect();
    let mut costs = [vec![-1.0; columns], vec![0.0; rows + 1]].concat();
    let (mut basis, last): (Vec<usize>, _) = ((columns..columns + rows).collect(), columns + rows);
    // Bland's rule: the first variable that helps enters, and the first of those that tie leaves. It cannot cycle.
    while let Some(entering) = costs[..last].iter().position(|&cost| cost < -TINY) {
        let bounding = || (0..rows).filter(|&row| tableau[row][entering] > TINY);
        let room = |row: usize| tableau[row][last] / tableau[row][entering];
        let least = bounding().map(room).fold(f64::INFINITY, f64::min);
        let Some(leaving) = bounding().filter(|&row| room(row) < least + TINY).min_by_key(|&row| basis[row]) else {
            break;
        };
        let pivot: Vec<f64> = tableau[leaving].iter().map(|value| value / tableau[leaving][entering]).collect();
        for line in tableau.iter_mut().chain([&mut costs]) {
            let factor = -line[entering];
            add_scaled(line, &pivot, factor);
        }
        (tableau[leaving], basis[leaving]) = (pivot, entering);
    }
    let weight = |column| basis.iter().position(|&own| own == column).map_or(0.0, |row| tableau[row][last]);
    [costs[columns..last].to_vec(), (0..columns).map(weight).collect()]
        .map(|weights| weights.iter().map(|weight| weight.max(0.0) / costs[last]).collect())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::stats::matrix::dot;

    #[test]
    fn rock_paper_and_scissors_are_played_alike_and_a_worse_rock_never() {
        let payoffs = [vec![0.5, 0.0, 1.0], vec![1.0, 0.5, 0.0], vec![0.0, 1.0, 0.5], vec![0.4, 0.0, 0.9]];
        let thirds = solve(&payoffs).map(|mix| mix.iter().map(|share| (share * 3e6).round() / 1e6).collect::<Vec<_>>());
        assert_eq!(thirds, [vec![1.0, 1.0, 1.0, 0.0], vec![1.0; 3]]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        /// Payoffs in quarters tie often, which is what the simplex method can stumble on.
        #[test]
        fn neither_player_gains_by_leaving_the_mix(columns in 1..8_usize, quarters in prop::collection::vec(0..=4_u8, 8..50)) {
            let row = |row: &[u8]| row.iter().map(|&quarters| f64::from(quarters) / 4.0).collect();
            let payoffs: Vec<Vec<f64>> = quarters.chunks_exact(columns).map(row).collect();
            let [down, across] = solve(&payoffs);
            let most = payoffs.iter().map(|row| dot(row, &across)).fold(0.0, f64::max);
            let against = |column: usize| payoffs.iter().zip(&down).map(|(row, share)| row[column] * share).sum::<f64>();
            prop_assert!((most - (0..columns).map(against).fold(1.0, f64::min)).abs() < 1e-7);
            prop_assert!([down, across].iter().all(|mix| (mix.iter().sum::<f64>() - 1.0).abs() < 1e-7));
        }
    }
}
