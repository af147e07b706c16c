//! What the search has measured, and what that foretells of the points that it has not.

use std::collections::{BTreeMap, BTreeSet};

use super::dial::{Dials, Point};
use super::goal::{Goal, measured};
use crate::stats::gaussian_process::{Normal, Regression};
use crate::stats::{Merge, Sample};

#[derive(Debug, Default)]
pub(super) struct Evidence {
    probes: BTreeMap<Point, Probe>,
    /// The points whose values are each allowed, but not together.
    impossible: BTreeSet<Point>,
}

#[derive(Debug, Default)]
struct Probe {
    /// The battles that were asked for each result.
    effort: u64,
    /// By goal.
    samples: Vec<Sample>,
}

impl Evidence {
    pub(super) fn add(&mut self, point: &[usize], effort: u64, samples: Vec<Sample>) {
        let probe = self.probes.entry(point.to_vec()).or_default();
        probe.effort += effort;
        probe.samples.merge(&samples);
    }

    pub(super) fn rule_out(&mut self, point: &[usize]) {
        self.impossible.insert(point.to_vec());
    }

    pub(super) fn allows(&self, point: &[usize]) -> bool {
        !self.impossible.contains(point)
    }

    /// The battles so far for each result at a point.
    pub(super) fn effort(&self, point: &[usize]) -> u64 {
        self.probes.get(point).map_or(0, |probe| probe.effort)
    }

    pub(super) fn points(&self) -> impl ExactSizeIterator<Item = &Point> {
        self.probes.keys()
    }

    /// A smooth function for each goal, through what was measured.
    pub(super) fn regression(&self, dials: &Dials, goals: &[Goal]) -> Regression {
        let function = |(place, goal): (usize, &Goal)| {
            let unknown = Normal { mean: 0.0, deviation: 1e6 * goal.point };
            self.probes.values().map(|probe| measured(&probe.samples[place], goal.scale).unwrap_or(unknown)).collect()
        };
        let functions: Vec<Vec<Normal>> = goals.iter().enumerate().map(function).collect();
        Regression::new(self.points().map(|point| dials.coordinates(point)).collect(), &functions)
    }
}
