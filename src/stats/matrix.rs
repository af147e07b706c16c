//! Small dense matrices, as lists of rows.
//!
//! These are plain loops, so every machine adds in the same order. `nalgebra` and `faer` are large builds whose fast
//! paths use SIMD and fused multiply-add, and any other method would change the last digits of released results.

pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Adds `factor` times `terms` to `sum`.
pub(crate) fn add_scaled(sum: &mut [f64], terms: &[f64], factor: f64) {
    sum.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
}

pub(crate) fn diagonal(size: usize, value: f64) -> Vec<Vec<f64>> {
    (0..size).map(|row| (0..size).map(|column| if row == column { value } else { 0.0 }).collect()).collect()
}

/// The inverse of a positive definite matrix, by Gauss-Jordan elimination, which then needs no pivoting.
pub(crate) fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    let mut inverse = diagonal(matrix.len(), 1.0);
    for pivot in 0..matrix.len() {
        let scale = matrix[pivot][pivot];
        matrix[pivot].iter_mut().chain(&mut inverse[pivot]).for_each(|value| *value /= scale);
        let (left, right) = (matrix[pivot].clone(), inverse[pivot].clone());
        for row in (0..matrix.len()).filter(|&row| row != pivot) {
            let factor = -matrix[row][pivot];
            add_scaled(&mut matrix[row], &left, factor);
            add_scaled(&mut inverse[row], &right, factor);
        }
    }
    inverse
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_matrix_times_its_inverse_is_the_identity() {
        let matrix = vec![vec![4.0, 2.0, 1.0], vec![2.0, 5.0, 3.0], vec![1.0, 3.0, 6.0]];
        // The matrix is symmetric, so its rows are its columns.
        for (row, expected) in inverse(matrix.clone()).iter().zip(diagonal(3, 1.0)) {
            assert!(matrix.iter().zip(expected).all(|(column, value)| (dot(row, column) - value).abs() < 1e-12));
        }
    }
}
