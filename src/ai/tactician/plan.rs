//! A plan for the rest of a turn, and the best few of them.

use arrayvec::ArrayVec;

use crate::battle::{Command, Turn, Weighing};
use crate::rules::Style;

/// What a score is made of. The last three count against it.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::ai) struct Terms {
    pub gain: f32,
    pub risk: f32,
    pub energy: f32,
    /// How far it is left from where it wants to be.
    pub distance: f32,
}

impl Terms {
    #[inline]
    pub(super) fn score(&self) -> f32 {
        self.gain - self.risk - self.energy - self.distance
    }
}

#[derive(Clone, Copy, Debug)]
pub(in crate::ai) struct Plan {
    pub first: Command,
    pub then: Option<Command>,
    pub terms: Terms,
    /// The terms' sum, and a little noise that settles ties.
    pub score: f32,
    /// How the battle stood after its playouts, if it had any.
    pub playouts: Option<f32>,
}

impl Plan {
    pub(super) fn just(first: Command, gain: f32) -> Self {
        Self { first, then: None, terms: Terms { gain, ..Terms::default() }, score: gain, playouts: None }
    }

    pub(super) fn commands(&self) -> impl Iterator<Item = Command> + use<> {
        [self.first].into_iter().chain(self.then)
    }

    /// Whether two plans end in the same kind of action on the same target, and both move first or neither does.
    fn is_like(&self, other: &Self) -> bool {
        let kind = |plan: &Self| {
            let last = match plan.then.unwrap_or(plan.first) {
                Command::Attack(target, _) => Command::Attack(target, Style::Normal),
                last => last,
            };
            (last, matches!(plan.first, Command::Move(_)))
        };
        kind(self) == kind(other)
    }

    #[cold]
    fn explained(&self, tactic: Option<Self>) -> Weighing {
        let Terms { gain, risk, energy, distance } = self.terms;
        let (playouts, change) = (self.playouts.unwrap_or(0.0), tactic.map_or(0.0, |tactic| tactic.score));
        let terms = [("gain", gain), ("risk", -risk), ("energy", -energy), ("distance", -distance)];
        let terms = terms.into_iter().chain([("tactic", change), ("playouts", playouts)]);
        let terms = terms.filter(|(_, value)| *value != 0.0).map(|(name, value)| (name.to_owned(), value));
        let commands = tactic.iter().flat_map(Self::commands).chain(self.commands());
        Weighing { commands: commands.collect(), score: self.score + change, terms: terms.collect() }
    }
}

/// Best first.
#[derive(Debug)]
pub(in crate::ai) struct Plans {
    pub list: ArrayVec<Plan, { Self::MAX }>,
    /// A change of tactic, which comes before any of them. It holds from the next round, and so changes none.
    pub(super) tactic: Option<Plan>,
    pub(super) keep: usize,
    bar: f32,
}

impl Plans {
    pub(in crate::ai) const MAX: usize = 12;
    /// So that the many ways to make one attack do not crowd out all else.
    const OF_A_KIND: usize = 2;

    #[inline]
    pub(in crate::ai) fn new(keep: usize) -> Self {
        Self { list: ArrayVec::new(), tactic: None, keep: keep.clamp(1, Self::MAX), bar: f32::MIN }
    }

    /// The score that a plan must beat to be kept.
    #[inline]
    pub(super) fn bar(&self) -> f32 {
        self.bar
    }

    #[inline]
    pub(super) fn consider(&mut self, plan: Plan) {
        if plan.score <= self.bar {
            return;
        }
        if self.keep == 1 {
            self.list.clear();
            self.list.push(plan);
            self.bar = plan.score;
        } else {
            self.rank(plan);
        }
    }

    #[inline(never)]
    fn rank(&mut self, plan: Plan) {
        if self.list.iter().all(|known| (known.first, known.then) != (plan.first, plan.then)) {
            let mut alike = (0..self.list.len()).filter(|&place| self.list[place].is_like(&plan));
            match alike.nth(Self::OF_A_KIND - 1) {
                Some(worst) if self.list[worst].score >= plan.score => return,
                Some(worst) => _ = self.list.remove(worst),
                None => {}
            }
            self.list.truncate(self.keep - 1);
            self.list.insert(self.list.partition_point(|known| known.score >= plan.score), plan);
            self.bar = self.list.get(self.keep - 1).map_or(f32::MIN, |plan| plan.score);
        }
    }

    /// Keeps so many: the best of each kind, and then the best of the rest.
    pub(in crate::ai) fn keep_varied(&mut self, most: usize) {
        while self.list.len() > most {
            let is_second = |&place: &usize| self.list[..place].iter().any(|better| better.is_like(&self.list[place]));
            // The two best stay in any case.
            let worst = (2..self.list.len()).rfind(is_second).unwrap_or(self.list.len() - 1);
            self.list.remove(worst);
        }
    }

    /// All the commands of the plan at `place`.
    pub(in crate::ai) fn commands(&self, place: usize) -> impl Iterator<Item = Command> + use<> {
        self.tactic.map(|tactic| tactic.first).into_iter().chain(self.list[place].commands())
    }

    /// Gives the first command of the plan at `place`, leaves the rest with the turn, and tells what was weighed.
    #[inline]
    pub(in crate::ai) fn adopt(&self, place: usize, turn: &mut Turn) -> Command {
        if let Some(weighed) = &mut turn.weighed {
            let others = self.list.iter().enumerate().filter(|(other, _)| *other != place).map(|(_, plan)| plan);
            weighed.extend(self.list.get(place).into_iter().chain(others).map(|plan| plan.explained(self.tactic)));
        }
        let (first, then) =
            self.list.get(place).map_or_else(|| (turn.rest_or_end(), None), |plan| (plan.first, plan.then));
        turn.then = if self.tactic.is_some() { [Some(first), then] } else { [then, None] };
        self.tactic.as_ref().map_or(first, |tactic| tactic.first)
    }
}
