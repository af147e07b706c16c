//! How often a matrix of equals names an outlier, or a row that is beaten.

use super::result::{Grid, MatrixResult, Standard};
use crate::stats::Confidence;
use crate::study::Options;
use crate::study::axis::Setting;
use crate::study::calibration::{Dice, Law, assert_rare};
use crate::study::plan::{Measuring, Plan};

const SIZE: usize = 3;

/// With no margin, so that equals are at its very edge.
fn empty(law: Law) -> MatrixResult {
    let plan = Plan { options: &Options::new(1), measuring: &Measuring::default() };
    let standard = Standard { margin: Some(0.0), ..Standard::default() };
    let names = [(); 2].map(|()| vec![String::new(); SIZE]);
    MatrixResult::new(law.heading(), &plan, &standard, Default::default(), names, String::new())
}

fn has_outlier(matrix: &MatrixResult) -> bool {
    matrix.candidates.iter().any(|candidate| matrix.judge(candidate).is_ne())
}

#[test]
fn equal_cells_and_equal_species_are_neither_too_strong_nor_beaten() {
    for (law, battles) in Law::CASES {
        assert_rare(("an outlier among cells", law, battles), |dice| {
            let (mut matrix, cells) = (empty(law), vec![Setting::default(); SIZE * SIZE]);
            let pairs: Vec<_> = cells.iter().map(|_| law.pairs(battles, dice)).collect();
            matrix.add_table(&Setting::default(), &cells, &pairs, Confidence::joint(cells.len()));
            has_outlier(&matrix)
        });
        let tournament = |dice: &mut Dice| {
            let cells = (0..SIZE).map(|_| (0..SIZE).map(|_| law.sample(battles, dice)).collect()).collect();
            let mut matrix = empty(law);
            matrix.add_round_robin(
                Grid::new(String::new(), cells, law.heading().measure.scale),
                None,
                Confidence::joint(SIZE),
            );
            matrix
        };
        assert_rare(("an outlier among species", law, battles), |dice| has_outlier(&tournament(dice)));
        assert_rare(("a beaten row", law, battles), |dice| tournament(dice).judged().tables[0].unbeaten.len() < SIZE);
    }
}
