//! Checks that a record's events name only what its battle has, so that showing them cannot fail.

use crate::battle::{EndReason, UnitState};
use crate::{Coord, Event, Scene, SideId, Verdict};

/// `manual_sides` is given for a save. An error is the reason, in words.
pub(super) fn validate(events: &[Event], manual_sides: Option<&[SideId]>) -> Result<(), String> {
    let Some((Event::Began { scene }, rest)) = events.split_first() else {
        return Err("events[0] is not the beginning of a battle".to_owned());
    };
    let bounds = Bounds { scene, widths: scene.map.rows.iter().map(|row| row.chars().count()).collect() };
    if !bounds.allows_scene() {
        return Err("events[0] names a unit, a side or a hex that the battle does not have".to_owned());
    }
    if let Some(index) = rest.iter().position(|event| !bounds.allows(event)) {
        return Err(format!("events[{}] names a unit, a side or a hex that the battle does not have", index + 1));
    }
    match manual_sides {
        None if !rest.iter().any(|event| matches!(event, Event::Ended { .. })) => {
            Err("its events stop before the battle ends, and it holds no save".to_owned())
        }
        Some(sides) if sides.is_empty() || sides.iter().any(|side| side.index() >= scene.sides.len()) => {
            Err("save.sides must name sides of the battle".to_owned())
        }
        _ => Ok(()),
    }
}

/// What a record's events may refer to.
struct Bounds<'a> {
    scene: &'a Scene,
    /// The number of hexes in each row.
    widths: Vec<usize>,
}

impl Bounds<'_> {
    fn has_hexes(&self, hexes: &[Coord]) -> bool {
        hexes.iter().all(|at| self.widths.get(usize::from(at.row)).is_some_and(|&width| width > at.column.into()))
    }

    fn allows_state(&self, state: &UnitState) -> bool {
        let others = state.parry.map(|(foe, _)| foe).into_iter().chain(state.grappling);
        self.has_hexes(&state.hexes) && others.into_iter().all(|unit| self.scene.unit(unit).is_some())
    }

    fn allows_scene(&self) -> bool {
        let scene = self.scene;
        let has_units = scene.units.iter().enumerate().all(|(index, card)| {
            card.id.index() == index
                && card.side.is_none_or(|side| side.index() < scene.sides.len())
                && self.allows_state(&card.state)
        });
        (has_units && !scene.units.is_empty())
            && scene.sides.iter().all(|side| usize::from(side.alliance) < scene.alliances.len())
            && scene.marks.iter().all(|mark| self.has_hexes(&mark.hexes))
            && scene.map.zones.iter().all(|zone| self.has_hexes(&zone.hexes))
    }

    fn allows(&self, event: &Event) -> bool {
        let is_unit = |unit| self.scene.unit(unit).is_some();
        let is_side = |side: SideId| side.index() < self.scene.sides.len();
        let allows_the_rest = match event {
            Event::Began { .. } => false,
            Event::RoundBegan { order, .. } => order.iter().copied().all(is_unit),
            Event::Marked { mark, .. } | Event::MarkStruck { mark } => self.has_hexes(&mark.hexes),
            Event::Transformed { unit, card } => {
                self.scene.unit(*unit).is_some_and(|known| (known.id, known.side) == (card.id, card.side))
                    && self.allows_state(&card.state)
            }
            Event::Moved { from, path, .. } | Event::Displaced { from, path, .. } => {
                self.has_hexes(&[*from]) && self.has_hexes(path)
            }
            Event::Blasted { at, .. } => self.has_hexes(&[*at]),
            Event::Clouded { clouds, .. } => clouds.iter().all(|cloud| self.has_hexes(&cloud.hexes)),
            Event::Updated { state, .. } => self.allows_state(state),
            Event::Judged { progress } => progress.iter().all(|progress| is_side(progress.side)),
            Event::Ended { outcome } => match (outcome.verdict, outcome.reason) {
                (Verdict::Won(alliance), _) if usize::from(alliance) >= self.scene.alliances.len() => false,
                (_, EndReason::Objective(side)) => is_side(side),
                _ => true,
            },
            _ => true,
        };
        allows_the_rest && event.units().all(is_unit)
    }
}
