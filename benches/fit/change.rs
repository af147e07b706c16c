//! A change to the Tactician's tables of weights.

use hexfray::{FactorInputs, Scenario};

/// The most slopes in a row of either table, and the most rows in both.
const SLOPES: usize = 12;
const ROWS: usize = 80;

/// By row: what is added to the logarithm of its weight, and then to each of its slopes.
#[derive(Clone)]
pub struct Change(pub [[f32; 1 + SLOPES]; ROWS]);

impl Change {
    pub const NONE: Self = Self([[0.0; 1 + SLOPES]; ROWS]);

    /// Multiplies some weights of the whole side.
    pub fn of(factors: &[(&str, f32)]) -> Self {
        let mut change = Self::NONE;
        for (row, key) in change.0.iter_mut().zip(Scenario::learned_keys()) {
            row[0] = factors.iter().find(|(changed, _)| changed == key).map_or(0.0, |(_, factor)| factor.ln());
        }
        change
    }

    /// What each entry of a factor's row is multiplied by. A species' factor has only slopes.
    pub fn terms(input: &FactorInputs) -> impl Iterator<Item = f32> {
        let is_of_side = input.row < Scenario::learned_keys().len();
        [f32::from(u8::from(is_of_side))].into_iter().chain(input.measures.iter().copied())
    }

    /// The learned factors that make a side play as if the tables were changed, with `more` added to their logarithms.
    pub fn factors(&self, inputs: &[FactorInputs], more: &[f32]) -> Vec<f32> {
        let mut factors = vec![1.0; inputs.iter().map(|input| input.factor + 1).max().unwrap_or(0)];
        for (index, input) in inputs.iter().enumerate() {
            let log: f32 = Self::terms(input).zip(self.0[input.row]).map(|(term, entry)| term * entry).sum();
            factors[input.factor] = (log + more.get(index).unwrap_or(&0.0)).exp();
        }
        factors
    }

    /// The source of the tables, with each row such as `(0.700, [ 3, -12]), // risk` changed.
    pub fn applied_to(&self, source: &str) -> String {
        let mut rows = self.0.iter();
        let mut changed = |line: &str| {
            let (head, rest) = line.split_once('[').filter(|_| line.starts_with("    "))?;
            let ((slopes, tail), row) = (rest.split_once(']')?, rows.next()?);
            let head = match head.trim_matches([' ', '(', ',']).parse::<f32>() {
                Ok(weight) => format!("    ({:.3}, ", weight * row[0].exp()),
                Err(_) => head.to_owned(),
            };
            let slope = |(slope, more): (&str, &f32)| {
                Some(format!("{:3}", (slope.trim().parse::<f32>().ok()? + 100.0 * more).round() as i8))
            };
            let slopes: Vec<_> = slopes.split(',').zip(&row[1..]).map(slope).collect::<Option<_>>()?;
            Some(format!("{head}[{}]{tail}", slopes.join(", ")))
        };
        source.lines().map(|line| changed(line).unwrap_or_else(|| line.to_owned()) + "\n").collect()
    }
}
