//! Clouds, which have their effects as each round ends.

use arrayvec::ArrayVec;
use bevy_ecs::prelude::Res;

use super::context::{ResolveActions, TurnContext};
use crate::battle::event::Event;
use crate::battle::world::{ActiveCloud, Area, Clouds, EffectContext, visit_area};
use crate::effect::CloudId;

const MAX_CLOUDS: usize = 64;

pub(super) fn any_cloud(clouds: Res<Clouds>) -> bool {
    !clouds.0.is_empty()
}

/// Lets each cloud have its effects, and clears those whose time is up.
pub(super) fn tick_clouds(mut battle: ResolveActions) {
    let Some(mut context) = battle.context() else { return };
    context.scratch.effects = 0;
    context.clouds.iter_mut().for_each(|cloud| cloud.rounds = cloud.rounds.saturating_sub(1));
    // A copy, since their effects may make more.
    let clouds: ArrayVec<ActiveCloud, MAX_CLOUDS> = context.clouds.iter().copied().take(MAX_CLOUDS).collect();
    for active in clouds {
        let spec = &context.defs().clouds[active.cloud.index()];
        if let Some(at) = active.origin(context.scenario) {
            visit_area(
                &mut context,
                &spec.effects,
                &EffectContext::new(active.source, at, &spec.name),
                Area::disc(at, spec.radius),
            );
        }
    }
    context.clouds.retain(|cloud| cloud.rounds > 0);
    context.rebuild_cover();
    context.emit(|view| Event::Clouded { formed: None, clouds: view.cloud_cards() });
}

impl TurnContext<'_> {
    pub(super) fn form_cloud(&mut self, cloud: CloudId, cause: &EffectContext) {
        let spec = &self.defs().clouds[cloud.index()];
        let active = ActiveCloud {
            cloud,
            at: self.board().coord(cause.at.anchor),
            shape: cause.at.shape,
            rounds: spec.rounds,
            source: cause.agent,
        };
        // A cloud on one of its own kind takes its place; past the limit, the oldest clears.
        self.clouds.retain(|known| (known.cloud, known.at) != (cloud, active.at));
        if self.clouds.len() >= MAX_CLOUDS {
            self.clouds.remove(0);
        }
        self.clouds.push(active);
        self.rebuild_cover();
        self.emit(|view| Event::Clouded { formed: Some(spec.name.clone()), clouds: view.cloud_cards() });
    }
}
