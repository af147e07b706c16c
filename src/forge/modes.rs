//! A forged weapon's figures as the `modes` of a weapon in battle.

use super::convert::Conversion;
use super::{Column, Forged, Mode};
use crate::document::{Item, Node, Report, Value};
use crate::rules::Grip;

impl Conversion {
    /// Puts the forged modes before any that `weapon` lists itself.
    pub(super) fn add_modes(&self, forged: &Forged, weapon: &mut Node, report: &Report) {
        let mut modes: Vec<_> = forged.modes.iter().map(|mode| self.mode(forged, mode, weapon)).collect();
        let own = weapon.get("modes").into_iter().flat_map(|own| Item::new(own, report).list());
        modes.extend(own.map(|mode| mode.node.clone()));
        weapon.put("modes", forged.span.list(modes));
    }

    fn mode(&self, forged: &Forged, mode: &Mode, weapon: &Node) -> Node {
        let at = &forged.span;
        let points = |column| Some(at.number(f64::from(self.point.times(mode.total(column)).0) / 10.0));
        let flag = |flag| at.node(Value::Bool(flag));
        let (category, grip) = match mode.grip() {
            Grip::OneHand => (self.one_hand, "OneHand"),
            Grip::TwoHands => (self.two_hands, "TwoHands"),
        };
        let energy = (f64::from(mode.total(Column::Speed).max(0)) / f64::from(self.speed_per_energy)).round();
        let length = u8::try_from(forged.length).unwrap_or(0);
        let reach = 1.0 + self.reach.iter().filter(|&&from| length >= from).count() as f64;
        // A player tells modes apart by their surfaces.
        let hands = if mode.one_handed { " (one hand)" } else { "" };
        let values = [
            ("surface", mode.surface.as_ref().map(|surface| at.quoted(format!("{surface}{hands}")))),
            ("type", mode.typed_row().and_then(|row| row.damage_type.clone())),
            ("damage", Some(at.word(category.to_string()))),
            ("attack", points(Column::Attack)),
            ("defence", points(Column::Defence)),
            ("might", points(Column::Damage)),
            ("might_limit", mode.strength_limit.map(|limit| at.number(limit))),
            ("penetration", Some(at.number(mode.total(Column::Penetration).max(0)))),
            ("energy", mode.timed.then(|| at.number(energy))),
            ("reach", weapon.get("range").is_none().then(|| at.number(reach))),
            ("grip", Some(at.word(grip))),
            ("length", Some(at.number(length))),
            ("secondary", mode.secondary.then(|| flag(true))),
            ("strikes", (!mode.strikes).then(|| flag(false))),
        ];
        // What the weapon spells out for itself wins over what its parts give.
        let values = values.into_iter().filter(|(key, _)| weapon.get(key).is_none());
        at.fields(values.chain([("traits", (!mode.traits.is_empty()).then(|| at.list(mode.traits.clone())))]))
    }
}
