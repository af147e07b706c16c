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

/// A positive definite matrix as a lower triangle times its transpose, for solving and for drawing.
#[derive(Clone, Debug)]
pub(crate) struct Cholesky(Vec<Vec<f64>>);

impl Cholesky {
    /// Only the lower triangle of `matrix` is read.
    pub(crate) fn new(matrix: &[Vec<f64>]) -> Self {
        let mut lower: Vec<Vec<f64>> = Vec::with_capacity(matrix.len());
        for (index, given) in matrix.iter().enumerate() {
            let mut row = Vec::with_capacity(index + 1);
            for (column, earlier) in lower.iter().enumerate() {
                row.push((given[column] - dot(&row, earlier)) / earlier[column]);
            }
            // Rounding can take a pivot of a nearly singular matrix below 0.
            row.push((given[index] - dot(&row, &row)).max(1e-12 * given[index]).sqrt());
            lower.push(row);
        }
        Self(lower)
    }

    /// The inverse of the triangle, times `vector`.
    pub(crate) fn forward(&self, vector: &[f64]) -> Vec<f64> {
        let mut solution = Vec::with_capacity(vector.len());
        for (index, (row, value)) in self.0.iter().zip(vector).enumerate() {
            solution.push((value - dot(&solution, row)) / row[index]);
        }
        solution
    }

    /// The inverse of the triangle's transpose, times `vector`.
    pub(crate) fn backward(&self, mut vector: Vec<f64>) -> Vec<f64> {
        for (index, row) in self.0.iter().enumerate().rev() {
            let value = vector[index] / row[index];
            vector[index] = value;
            add_scaled(&mut vector[..index], row, -value);
        }
        vector
    }

    /// The inverse of the matrix, times `vector`.
    pub(crate) fn solve(&self, vector: &[f64]) -> Vec<f64> {
        self.backward(self.forward(vector))
    }

    pub(crate) fn log_determinant(&self) -> f64 {
        self.0.iter().enumerate().map(|(index, row)| 2.0 * libm::log(row[index])).sum()
    }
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

    #[test]
    fn a_cholesky_factor_solves_and_knows_the_determinant() {
        // The determinant is 4 * 21 - 2 * 9 + 1, and the matrix takes (1, 2, 3) to (11, 21, 25).
        let factor = Cholesky::new(&[vec![4.0], vec![2.0, 5.0], vec![1.0, 3.0, 6.0]]);
        assert!(
            factor.solve(&[11.0, 21.0, 25.0]).iter().zip(1..).all(|(found, x)| (found - f64::from(x)).abs() < 1e-12)
        );
        assert!((factor.log_determinant() - 67.0_f64.ln()).abs() < 1e-12);
    }
}
