//! Which goals cannot be met together, by the forecast.

use super::goal::Stance;
use super::solve::{Aim, Solver};

/// More would be a list that nobody reads, and each takes a search for every goal.
const MAX_SETS: usize = 4;
/// The goals that are nearest to being missed are the ones that can stand in another's way.
const MAX_SUSPECTS: usize = 24;

/// Sets of goals that no point meets, each of which could be met without any one of its members. A set of one is a goal
/// that is out of reach. `nearest` is the best point that was found, and `unmet` are the goals that it missed. Each
/// question is given so many `steps`.
pub(super) fn conflicts(solver: &mut Solver, nearest: &[usize], unmet: &[usize], steps: usize) -> Vec<Vec<usize>> {
    let excesses = solver.excesses(nearest, Stance::PLAIN);
    let mut suspects: Vec<usize> = (0..excesses.len()).collect();
    suspects.sort_by(|&a, &b| excesses[b].total_cmp(&excesses[a]));
    suspects.truncate(MAX_SUSPECTS);
    let mut can_meet = |goals: &[usize]| {
        let aim = Aim { goals, stance: Stance::PLAIN };
        let known = solver.best_known(aim);
        solver.merit(&known, aim).meets_all() || {
            let found = solver.solve(aim, steps);
            solver.merit(&found, aim).meets_all()
        }
    };
    let alone = suspects.extract_if(.., |goal| unmet.contains(goal) && !can_meet(&[*goal]));
    let mut sets: Vec<_> = alone.map(|goal| vec![goal]).collect();
    sets.sort_unstable();
    for _ in 0..MAX_SETS {
        if !suspects.iter().any(|goal| unmet.contains(goal)) || can_meet(&suspects) {
            break;
        }
        let mut set = suspects.clone();
        for goal in suspects.iter().rev() {
            let without: Vec<_> = set.iter().copied().filter(|other| other != goal).collect();
            if !can_meet(&without) {
                set = without;
            }
        }
        // The next set must do without the worst of this one.
        suspects.retain(|goal| Some(goal) != set.first());
        set.sort_unstable();
        sets.extend(set.iter().any(|goal| unmet.contains(goal)).then_some(set));
    }
    sets
}

#[cfg(test)]
mod tests {
    use super::super::dial::{Dial, Dials};
    use super::super::solve::tests::{exactly, goal};
    use super::*;

    #[test]
    fn a_goal_out_of_reach_is_named_alone_and_a_conflict_without_its_bystanders() {
        let dials = Dials(vec![Dial::whole(5, 10); 3]);
        let goals = [goal(8.0, 99.0), goal(0.0, 9.0), goal(20.0, 99.0), goal(4.0, 99.0), goal(0.0, 10.0)];
        let mut forecast = exactly(|x| [x[0], x[2], x[2], x[1], x[0] + x[1]]);
        let found = conflicts(&mut Solver::new(&dials, &goals, &mut forecast, 1), &[7, 4, 9], &[0, 2, 4], 300);
        assert_eq!(found, [vec![2], vec![0, 3, 4]]);
    }
}
