//! Delayed effects: hexes that are marked now, and struck as a later round ends.

use std::sync::Arc;

use super::context::{ResolveActions, TurnContext};
use crate::battle::event::Event;
use crate::battle::world::{Area, AreaShape, EffectContext, Marking, Origin, visit_area};
use crate::effect::Effect;

/// With this many hexes marked, no more are.
const MAX_HEXES: usize = 10_000;

/// Lets each marking whose round this is have its effects, oldest first.
pub(super) fn strike_marked_hexes(mut battle: ResolveActions) {
    let Some(mut context) = battle.context() else { return };
    let Some(newest) = context.marks.last().map(|(_, marking)| marking.serial) else { return };

    // Those that these make wait for a later round. All stay listed until the end, so that no serial is used twice.
    let (round, mut done) = (context.round.number, None);
    let is_due = |marking: &Marking| marking.round <= round && marking.serial <= newest;
    while let Some(&(_, marking)) =
        context.marks.iter().find(|(_, marking)| is_due(marking) && Some(marking.serial) > done)
    {
        context.scratch.effects = 0;
        context.strike_marking(marking);
        done = Some(marking.serial);
    }
    context.marks.retain(|(_, marking)| !is_due(marking));
}

impl TurnContext<'_> {
    pub(super) fn mark(&mut self, rounds: u16, effects: &Arc<[Effect]>, area: Area, cause: &EffectContext) {
        let index = self.defs().delayed.iter().position(|known| Arc::ptr_eq(&known.effects, effects));
        let Some(index) = index.filter(|_| self.marks.len() < MAX_HEXES) else { return };
        let marking = Marking {
            serial: self.marks.last().map_or(0, |(_, last)| last.serial.saturating_add(1)),
            effects: index as u32,
            source: cause.source,
            agent: cause.agent,
            at: self.board().coord(cause.at.anchor),
            round: self.round.number + u32::from(rounds),
        };
        let (view, hexes) = (self.state.view(), &mut self.scratch.hexes);
        hexes.extend(view.cells_in_area(area).map(|cell| view.board().coord(cell)));
        if !hexes.is_empty() {
            self.state.marks.extend(hexes.drain(..).map(|hex| (hex, marking)));
            self.emit(|view| Event::Marked { unit: cause.source, mark: view.mark_card(marking) });
        }
    }

    fn strike_marking(&mut self, marking: Marking) {
        let (Some(at), delayed) = (self.board().cell(marking.at), &self.defs().delayed[marking.effects as usize])
        else {
            return;
        };
        self.emit(|view| Event::MarkStruck { mark: view.mark_card(marking) });
        let hexes = self.marks.iter().filter(|(_, known)| *known == marking);
        let radius = hexes.map(|(hex, _)| hex.distance_to(marking.at)).max().unwrap_or(0);
        let area = Area { origin: Origin::hex(at), radius, shape: AreaShape::Marked(marking.serial) };
        let context = EffectContext::new(marking.source, area.origin, &delayed.name).by(marking.agent);
        visit_area(self, &delayed.effects, &context, area);
    }
}
