//! What a policy can work out about a stage before any battle: what each unit is worth, and what each
//! alliance is playing for.

use std::cmp::Ordering;

use super::reckoner::{Prospect, Reckoner};
use crate::battle::{View, Witness};
use crate::board::Cell;
use crate::logic::{Condition, Filter, Measure, Quantity, Units, ZoneId};
use crate::rules::{Category, Health, Nets, Strike, Tenths, Vitals, Weapon};
use crate::scenario::{AllianceId, Profile, Slot, Stage, UnitId};

/// How strong a unit is, measured against a plain soldier, who is worth about 1.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rating {
    /// The first unit that is just like it.
    pub kind: UnitId,
    /// The root of its harm times its toughness, which is what adds up over an army.
    pub worth: f32,
    /// What one of its turns is worth.
    pub turn: f32,
    /// What a point of energy is worth to one who must rest for it, and the share of all its energy that it is.
    pub energy: f32,
    pub per_energy: f32,
    /// Its abilities are worth more than its blows.
    pub is_caster: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Aim {
    /// Have a zone to itself.
    Hold(ZoneId),
    /// Get these units into a zone.
    Reach(ZoneId, Group),
    /// Put these units out.
    Hunt(Group),
    /// Keep these units in the battle.
    Keep(Group),
    /// Get these units off the map.
    Escape(Group),
    /// Let the rounds go by.
    Last,
}

/// The units that an objective names, with what cannot change in a battle worked out beforehand.
#[derive(Clone, Debug)]
pub(super) struct Group {
    /// Sorted.
    pub candidates: Vec<UnitId>,
    /// What a candidate must pass as well.
    rest: Units,
}

impl Group {
    fn new<'f>(filters: impl Iterator<Item = &'f Filter> + Clone, stage: &Stage) -> Self {
        let fixed = |filter: &Filter, slot: &Slot| match filter {
            Filter::Side(side) => Some(slot.side == Some(*side)),
            Filter::Named(name) => Some(slot.given_name == Some(*name)),
            _ => None,
        };
        let could_pass = |&unit: &UnitId| filters.clone().all(|filter| fixed(filter, stage.slot(unit)) != Some(false));
        let rest = filters.clone().filter(|filter| !matches!(filter, Filter::Side(_) | Filter::Named(_)));
        let is_named = filters.clone().any(|filter| matches!(filter, Filter::Named(_)));
        let units = stage.unit_ids().filter(|&unit| is_named || stage.slot(unit).side.is_some());
        Self { candidates: units.filter(could_pass).collect(), rest: Units(rest.cloned().collect()) }
    }

    #[inline]
    pub(super) fn has(&self, unit: UnitId, view: &View) -> bool {
        self.candidates.binary_search(&unit).is_ok()
            && (self.rest.0.is_empty() || Witness::impartial(view).passes(&self.rest, unit))
    }
}

#[derive(Debug)]
pub(super) struct Dossier {
    /// By unit.
    pub ratings: Vec<Rating>,
    /// By species; only where something can be summoned.
    pub species: Vec<Rating>,
    /// Each with the alliance that has it.
    pub aims: Vec<(AllianceId, Aim)>,
    pub edges: Vec<Cell>,
    /// The farthest that anyone can move and then attack.
    pub longest_threat: u32,
    pub reckoner: Reckoner,
    /// Whether any ground or object gives cover, and whether any ground is higher than the rest.
    pub has_cover: bool,
    pub has_heights: bool,
}

/// The dossiers of the stages that a policy has played on, by their addresses. A battle keeps its
/// stages alive for as long as it keeps its policy.
#[derive(Debug, Default)]
pub(super) struct Dossiers(Vec<(usize, Dossier)>);

impl Dossiers {
    #[inline]
    pub(super) fn of(&mut self, stage: &Stage) -> &Dossier {
        let address = std::ptr::from_ref(stage).addr();
        let place = self.0.iter().position(|(known, _)| *known == address).unwrap_or_else(|| {
            self.0.push((address, Dossier::new(stage)));
            self.0.len() - 1
        });
        &self.0[place].1
    }
}

impl Dossier {
    #[cold]
    fn new(stage: &Stage) -> Self {
        let reckoner = Reckoner::new(&stage.rules);
        let (mut ratings, mut kinds) = (Vec::new(), Vec::<(&Profile, Rating)>::new());
        for (unit, slot) in stage.unit_ids().zip(&stage.slots) {
            let profile = &slot.forms[0].profile;
            let is_twin = |(known, _): &&(&Profile, Rating)| std::ptr::eq(*known, profile) || *known == profile;
            // One who can change its form is like no other.
            let twin = kinds.iter().rev().take(32).find(is_twin).map(|(_, rating)| *rating);
            let rating = twin.unwrap_or_else(|| kinds.push_mut((profile, rate(unit, stage, &reckoner))).1);
            ratings.push(Rating { kind: if slot.forms.len() == 1 { rating.kind } else { unit }, ..rating });
        }
        let mut species = vec![Rating::default(); stage.species.len()];
        for (slot, &rating) in stage.slots.iter().zip(&ratings) {
            if let crate::scenario::Arrival::Summoned(summoned) = slot.arrival {
                species[summoned.index()] = rating;
            }
        }
        let mut aims = Vec::new();
        for (side, objective) in stage.sides.iter().filter_map(|side| Some((side, side.objective.as_ref()?))) {
            read_aims(objective, true, &mut |aim| aims.push((side.alliance, aim)), stage, side.alliance);
        }
        let threat = |form: &crate::scenario::Form| {
            let modes = form.arms.iter().flat_map(|weapon| &stage.lore.weapons[weapon.index()].modes);
            form.speed + modes.map(|mode| mode.weapon.reach).max().unwrap_or(0)
        };
        let longest_threat = stage.slots.iter().map(|slot| threat(&slot.forms[0])).max().unwrap_or(0);
        let (board, mut forms) = (&stage.board, stage.slots.iter().flat_map(|slot| slot.forms.iter()));
        let has_cover = board.cells().any(|cell| board.tile(cell).cover.is_some())
            || forms.any(|form| form.object.as_ref().is_some_and(|object| object.cover.is_some()));
        let has_heights = board.cells().any(|cell| board.tile(cell).height != 0);
        Self {
            has_cover,
            has_heights,
            ratings,
            species,
            aims,
            longest_threat,
            reckoner,
            edges: stage.board.cells().filter(|&cell| stage.board.is_edge(cell)).collect(),
        }
    }
}

fn rate(kind: UnitId, stage: &Stage, reckoner: &Reckoner) -> Rating {
    /// The plain soldier has 3 in every skill, a sword and no armour.
    const SKILL: Tenths = Tenths::points(3);
    let profile = &stage.slot(kind).forms[0];
    if profile.object.is_some() {
        return Rating { kind, ..Rating::default() };
    }
    let (rules, fighter) = (&stage.rules, &profile.fighter);
    let soldier = Vitals { health: Health::wounds(rules.boxes), hero_points: 0 };
    let blows =
        profile.formation.map_or(profile.full_health().members() as f32, |formation| (formation.members as f32).sqrt());
    let modes =
        profile.arms.iter().flat_map(|weapon| &stage.lore.weapons[weapon.index()].modes).filter(|mode| mode.strikes);
    let harm = modes.fold(0.0, |most: f32, mode| {
        let attack = fighter.attack[mode.weapon.hands as usize] + mode.weapon.attack - SKILL - rules.defence_base;
        let nets = Nets { attack, damage: fighter.might + mode.weapon.might - SKILL - rules.resistance_base };
        most.max(reckoner.expect(&Prospect::progress(&Strike::new(nets, &mode.weapon, false, rules), &soldier, false)))
    });
    let turn = (harm * blows).max(if profile.abilities.is_empty() { 0.02 } else { 0.2 });

    let shield = profile.shield.as_ref().map_or(Tenths::ZERO, |shield| shield.bonus);
    let nets = Nets { attack: SKILL - fighter.defence - shield, damage: SKILL - fighter.resistance };
    let whole = Vitals { health: profile.full_health(), ..profile.vitals };
    let mut sword = Strike::new(nets, &Weapon::plain(Category::Medium, rules), whole.health.is_pooled(), rules);
    sword.armour_steps = profile.parts[0].armour.as_ref().map_or(0, |worn| worn.armour.steps);
    let frailty = reckoner.expect(&Prospect::progress(&sword, &whole, false)).max(0.004);
    let (energy, per_energy) = (turn / rules.rest.0.max(2) as f32, 1.0 / profile.energy.0.max(1) as f32);
    Rating {
        kind,
        worth: (turn / frailty).sqrt(),
        turn,
        energy,
        per_energy,
        is_caster: !profile.abilities.is_empty() && turn > harm * blows,
    }
}

/// Finds what would make a condition hold, or fail if it is not wanted.
fn read_aims(condition: &Condition, is_wanted: bool, found: &mut impl FnMut(Aim), stage: &Stage, own: AllianceId) {
    match condition {
        Condition::All(parts) | Condition::Any(parts) => {
            parts.iter().for_each(|part| read_aims(part, is_wanted, found, stage, own))
        }
        Condition::Not(part) => read_aims(part, !is_wanted, found, stage, own),
        Condition::Compare(left, order, right) => {
            let is_left_high = match order {
                Ordering::Equal => (*right != Quantity::Number(0.0)) == is_wanted,
                _ => (*order == Ordering::Greater) == is_wanted,
            };
            [(left, is_left_high), (right, !is_left_high)]
                .into_iter()
                .filter_map(|(quantity, is_high)| aim_of(quantity, is_high, stage, own))
                .for_each(found);
        }
        Condition::Ended(_) | Condition::Blow(_) => {}
    }
}

fn aim_of(quantity: &Quantity, is_high: bool, stage: &Stage, own: AllianceId) -> Option<Aim> {
    let (measure, units) = match quantity {
        Quantity::Round => return is_high.then_some(Aim::Last),
        Quantity::Held(zone, side) => {
            return (is_high == (stage.sides[side.index()].alliance == own)).then_some(Aim::Hold(*zone));
        }
        Quantity::Number(_) | Quantity::Grappled => return None,
        Quantity::Of(measure, units) => (measure, units),
    };
    let zone = units.0.iter().find_map(|filter| if let Filter::In(zone) = filter { Some(*zone) } else { None });
    let group = |filters: &[Filter]| Group::new(filters.iter(), stage);
    let anywhere = || Group::new(units.0.iter().filter(|filter| !matches!(filter, Filter::In(_))), stage);
    match (measure, is_high, zone) {
        (Measure::Standing, true, Some(zone)) => Some(Aim::Reach(zone, anywhere())),
        (Measure::Standing | Measure::Health, true, _) | (Measure::Lost | Measure::Taken, false, _) => {
            Some(Aim::Keep(group(&units.0)))
        }
        (Measure::Standing | Measure::Health, false, _) | (Measure::Lost | Measure::Taken, true, _) => {
            Some(Aim::Hunt(group(&units.0)))
        }
        (Measure::Fled, true, _) => Some(Aim::Escape(group(&units.0))),
        _ => None,
    }
}
