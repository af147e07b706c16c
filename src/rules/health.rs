//! The two kinds of health, hero points, and what a blow does to them.

use derive_more::Display;
use serde::{Deserialize, Serialize};

/// How grave a wound is, or how heavy a weapon.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Category {
    /// Such as fists deal.
    Light,
    /// Such as a sword deals.
    Medium,
    /// Such as a greatsword deals.
    Serious,
    /// The last row: when it is full, the unit is out.
    Lethal,
}

impl Category {
    /// Every category, lightest first.
    pub const ALL: [Self; 4] = [Self::Light, Self::Medium, Self::Serious, Self::Lethal];

    #[inline(always)]
    pub(super) fn at_most_lethal(rank: usize) -> Self {
        Self::ALL[rank.min(Self::Lethal as usize)]
    }

    #[inline(always)]
    pub(crate) fn raised(self, steps: u8) -> Self {
        Self::at_most_lethal(self as usize + usize::from(steps))
    }
}

/// What a blow deals, in the target's kind of health.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Harm {
    /// One wound.
    Wound(Category),
    /// So many points, at least 1.
    Points(u32),
    /// Every Lethal box at once.
    Fatal,
}

impl Harm {
    /// This harm dealt `factor` times at once. Only points add up.
    #[inline]
    pub(crate) fn times(self, factor: u32) -> Self {
        if let Self::Points(points) = self { Self::Points(points.saturating_mul(factor)) } else { self }
    }
}

/// Wound boxes. Each array has one entry for each category, lightest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Track {
    /// The boxes in each row.
    pub boxes: [u8; 4],
    /// How many are marked.
    pub marked: [u8; 4],
    /// How many of the marks are virtual.
    pub virtual_marks: [u8; 4],
}

impl Track {
    /// The unmarked boxes in a row.
    #[inline]
    pub fn free(&self, row: Category) -> u8 {
        self.boxes[row as usize].saturating_sub(self.marked[row as usize])
    }

    /// The row that a wound would mark: its own, or the next higher with room.
    #[inline]
    fn row_for(&self, wound: Category) -> Category {
        let rows = &Category::ALL[wound as usize..];
        rows.iter().copied().find(|&row| self.free(row) > 0).unwrap_or(Category::Lethal)
    }
}

/// Points, pooled over the members of a swarm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pool {
    /// The points of one unhurt member.
    pub each: u32,
    /// The points of all members, unhurt.
    pub full: u32,
    /// The points left.
    pub left: u32,
    /// How many of the points lost are virtual.
    pub virtual_loss: u32,
}

/// One of the two kinds of health.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Health {
    /// Out when the last Lethal box is marked.
    Wounds(Track),
    /// Out at 0.
    Points(Pool),
}

impl Health {
    pub(crate) fn wounds(boxes: [u8; 4]) -> Self {
        Self::Wounds(Track { boxes, marked: [0; 4], virtual_marks: [0; 4] })
    }

    pub(crate) fn points(each: u32, members: u32) -> Self {
        let full = each.saturating_mul(members);
        Self::Points(Pool { each, full, left: full, virtual_loss: 0 })
    }

    /// Whether the unit is out.
    #[inline]
    pub fn is_out(&self) -> bool {
        match self {
            Self::Wounds(track) => track.free(Category::Lethal) == 0,
            Self::Points(pool) => pool.left == 0,
        }
    }

    /// The living members: 1 for anything but a swarm, and 0 once it is out.
    #[inline]
    pub fn members(&self) -> u32 {
        match self {
            Self::Wounds(_) => u32::from(!self.is_out()),
            Self::Points(pool) => pool.left.div_ceil(pool.each.max(1)),
        }
    }

    /// The share of health left, from 0 to 1: of the points, or of the boxes.
    #[inline]
    pub fn share_left(&self) -> f64 {
        let (left, full) = match self {
            _ if self.is_out() => return 0.0,
            Self::Wounds(track) => (
                Category::ALL.iter().map(|&row| u32::from(track.free(row))).sum(),
                track.boxes.iter().map(|&boxes| u32::from(boxes)).sum(),
            ),
            Self::Points(pool) => (pool.left, pool.full),
        };
        f64::from(left) / f64::from(full.max(left))
    }

    /// The points that it lacks, of which `worth` gives each category's.
    pub(crate) fn points_lost(&self, worth: [u32; 4]) -> u32 {
        match self {
            Self::Wounds(track) => (track.marked.iter().zip(worth))
                .fold(0, |sum, (&marked, worth)| worth.saturating_mul(marked.into()).saturating_add(sum)),
            Self::Points(pool) => pool.full.saturating_sub(pool.left),
        }
    }

    #[inline]
    pub(crate) fn is_pooled(&self) -> bool {
        matches!(self, Self::Points(_))
    }

    /// The harm that would put the unit out.
    pub(crate) fn fatal(&self) -> Harm {
        match self {
            Self::Wounds(_) => Harm::Fatal,
            Self::Points(pool) => Harm::Points(pool.left.max(1)),
        }
    }

    /// Clears so many boxes, the gravest first and real before virtual, or gives back `points` for each.
    /// No member of a swarm comes back.
    pub(crate) fn heal(&mut self, boxes: u8, points: u32) {
        match self {
            Self::Wounds(track) => {
                for _ in 0..boxes {
                    let Some(row) = track.marked.iter().rposition(|&marked| marked > 0) else { break };
                    track.marked[row] -= 1;
                    track.virtual_marks[row] = track.virtual_marks[row].min(track.marked[row]);
                }
            }
            Self::Points(pool) => {
                let most = pool.left.max(1).next_multiple_of(pool.each.max(1)).min(pool.full);
                pool.left = pool.left.saturating_add(points.saturating_mul(boxes.into())).min(most);
                pool.virtual_loss = pool.virtual_loss.min(pool.full - pool.left);
            }
        }
    }

    /// Heals by points, of which `worth` gives each category's. A track clears the gravest wounds that they pay for.
    /// Returns what is left over, as a share of the price of the next point or box.
    pub(crate) fn heal_points(&mut self, mut points: f64, worth: [u32; 4]) -> f64 {
        let Self::Wounds(track) = self else {
            self.heal(1, points as u32);
            return points.fract();
        };
        for row in (0..worth.len()).rev() {
            let cleared = track.marked[row].min((points / f64::from(worth[row])) as u8);
            points -= f64::from(cleared) * f64::from(worth[row]);
            track.marked[row] -= cleared;
            track.virtual_marks[row] = track.virtual_marks[row].min(track.marked[row]);
        }
        track.marked.iter().position(|&marked| marked > 0).map_or(0.0, |row| points / f64::from(worth[row]))
    }

    /// Heals one point, or the lightest wound.
    pub(crate) fn heal_least(&mut self, worth: [u32; 4]) {
        let least = match self {
            Self::Wounds(track) => track.marked.iter().position(|&marked| marked > 0).map_or(0, |row| worth[row]),
            Self::Points(_) => 1,
        };
        self.heal_points(least.into(), worth);
    }

    /// Heals what was virtual, as the end of a scene does.
    pub(crate) fn end_scene(&mut self) {
        match self {
            Self::Wounds(track) => {
                track.marked = std::array::from_fn(|row| track.marked[row] - track.virtual_marks[row]);
                track.virtual_marks = [0; 4];
            }
            Self::Points(pool) => pool.left += std::mem::take(&mut pool.virtual_loss),
        }
    }

    /// Leaves about this share of the health, marking the lightest boxes first, but never puts the unit out.
    pub(crate) fn cut_to(&mut self, share: f64) {
        match self {
            Self::Wounds(track) => {
                let boxes: u32 = track.boxes.iter().map(|&boxes| u32::from(boxes)).sum();
                for _ in (f64::from(boxes) * share).round().max(1.0) as u32..boxes {
                    self.take(Harm::Wound(Category::Light), false);
                }
            }
            Self::Points(pool) => pool.left = ((f64::from(pool.full) * share).round() as u32).clamp(1, pool.full),
        }
    }

    /// Whether this could be what is left of `start` in a battle.
    pub(crate) fn could_follow(&self, start: &Self) -> bool {
        match (self, start) {
            (Self::Wounds(now), Self::Wounds(start)) => {
                let fits = |row: usize| now.virtual_marks[row] <= now.marked[row] && now.marked[row] <= now.boxes[row];
                now.boxes == start.boxes && (0..4).all(fits)
            }
            (Self::Points(now), Self::Points(start)) => {
                (now.each, now.full) == (start.each, start.full)
                    && now.full.checked_sub(now.left).is_some_and(|lost| now.virtual_loss <= lost)
            }
            _ => false,
        }
    }

    /// Applies harm, and returns what was really lost: the row marked, or no more points than there were.
    #[inline]
    pub(crate) fn take(&mut self, harm: Harm, is_virtual: bool) -> Option<Harm> {
        match (self, harm) {
            (Self::Wounds(track), Harm::Wound(wound)) => {
                let row = track.row_for(wound);
                let room = u8::from(track.free(row) > 0);
                track.marked[row as usize] += room;
                track.virtual_marks[row as usize] += room & u8::from(is_virtual);
                Some(Harm::Wound(row))
            }
            (Self::Wounds(track), Harm::Fatal) => {
                track.marked[Category::Lethal as usize] = track.boxes[Category::Lethal as usize];
                Some(Harm::Wound(Category::Lethal))
            }
            (Self::Points(pool), Harm::Points(points)) => {
                let lost = points.min(pool.left);
                pool.left -= lost;
                pool.virtual_loss += if is_virtual { lost } else { 0 };
                Some(Harm::Points(lost))
            }
            _ => None,
        }
    }
}

/// What a harmful blow came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Injury {
    /// The row that was marked, or the points that were lost.
    Real(Harm),
    /// The same, taken while a hero point was unspent: it heals when the scene ends.
    Virtual(Harm),
    /// Harm that would have put the unit out, cancelled by a hero point.
    Cancelled,
}

impl Injury {
    /// What was lost, unless the blow was cancelled.
    pub fn loss(self) -> Option<Harm> {
        match self {
            Self::Real(harm) | Self::Virtual(harm) => Some(harm),
            Self::Cancelled => None,
        }
    }
}

/// Health, and the hero points that guard it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Vitals {
    /// Wounds or points.
    pub health: Health,
    /// Hero points not yet spent.
    pub hero_points: u8,
}

impl Vitals {
    /// Applies a blow. Harm of the other kind of health does nothing.
    #[inline]
    pub(crate) fn suffer(&mut self, harm: Harm) -> Option<Injury> {
        if self.hero_points == 0 {
            return self.health.take(harm, false).map(Injury::Real);
        }
        let mut after = self.health;
        let loss = after.take(harm, true)?;
        if after.is_out() {
            self.hero_points -= 1;
            return Some(Injury::Cancelled);
        }
        self.health = after;
        Some(Injury::Virtual(loss))
    }
}

#[cfg(test)]
mod tests {
    use super::Category::{Lethal, Light, Medium, Serious};
    use super::*;

    fn creature(hero_points: u8) -> Vitals {
        Vitals { health: Health::wounds([2, 2, 2, 1]), hero_points }
    }

    #[test]
    fn a_full_row_passes_a_wound_upward_and_never_downward() {
        let mut vitals = creature(0);
        for row in [Medium, Medium, Serious, Serious] {
            assert_eq!(vitals.suffer(Harm::Wound(Medium)), Some(Injury::Real(Harm::Wound(row))));
            assert!(!vitals.health.is_out());
        }
        assert_eq!(vitals.suffer(Harm::Wound(Medium)), Some(Injury::Real(Harm::Wound(Lethal))));
        assert!(vitals.health.is_out(), "both Light boxes are empty, and do not help");
    }

    #[test]
    fn a_unit_is_out_only_at_its_last_lethal_box() {
        let mut vitals = Vitals { health: Health::wounds([4, 3, 3, 2]), hero_points: 0 };
        vitals.suffer(Harm::Wound(Lethal));
        assert!(!vitals.health.is_out());
        vitals.suffer(Harm::Wound(Lethal));
        assert!(vitals.health.is_out());
    }

    #[test]
    fn twenty_eight_against_seven_rats_of_five_leaves_two() {
        let mut rats = Vitals { health: Health::points(5, 7), hero_points: 0 };
        rats.suffer(Harm::Points(28));
        assert_eq!(rats.health.members(), 2);
        rats.suffer(Harm::Points(2));
        assert_eq!(rats.health.members(), 1, "the wounded rat had 2, and is hit first");
        assert_eq!(rats.suffer(Harm::Points(9)), Some(Injury::Real(Harm::Points(5))));
        assert!(rats.health.is_out());
    }

    #[test]
    fn a_hero_point_cancels_the_last_blow_and_makes_earlier_wounds_virtual() {
        let mut hero = creature(1);
        assert_eq!(hero.suffer(Harm::Wound(Light)), Some(Injury::Virtual(Harm::Wound(Light))));
        assert_eq!(hero.suffer(Harm::Wound(Lethal)), Some(Injury::Cancelled));
        assert_eq!(hero.suffer(Harm::Wound(Light)), Some(Injury::Real(Harm::Wound(Light))));
        let track = Track { boxes: [2, 2, 2, 1], marked: [2, 0, 0, 0], virtual_marks: [1, 0, 0, 0] };
        assert_eq!(hero, Vitals { health: Health::Wounds(track), hero_points: 0 });
    }

    #[test]
    fn a_hero_point_guards_points_too() {
        let mut hero = Vitals { health: Health::points(10, 1), hero_points: 1 };
        assert_eq!(hero.suffer(Harm::Points(4)), Some(Injury::Virtual(Harm::Points(4))));
        assert_eq!(hero.suffer(Harm::Points(6)), Some(Injury::Cancelled));
        assert_eq!(hero.health.share_left(), 0.6);
    }
}
