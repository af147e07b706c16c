//! Sets one attack up in a battle's world, and asks the engine for its exact odds.

use super::notes::{notes, omitted_triggers};
use super::query::{Action, AttackQuery, Combatant};
use super::result::{AttackOdds, TargetOdds};
use crate::battle::{
    AttackParams, Battle, BattleState, BattleView, EquippedWeapon, Forecast, Manner, Presence, Refusal, Spot,
};
use crate::document::{Fault, suggestion};
use crate::effect::{SpeciesId, StatusId, WeaponId};
use crate::map::Coord;
use crate::rules::{Situation, Tenths};
use crate::scenario::{CompiledScenario, Features, UnitId};
use crate::study::{Error, tidy};

impl AttackQuery {
    /// Works out the odds. No dice are rolled.
    pub fn run(&self) -> Result<AttackOdds, Error> {
        self.check_ranges()?;
        let scenario = &self.scenario;
        let (compiled, combatants) = (scenario.compiled(self.key.index), [&self.attacker, &self.target]);
        self.check_allowed(&compiled.rules)?;
        let species = combatants
            .map(|combatant| compiled.names.find::<SpeciesId>(&combatant.name).filter(|_| combatant.at.is_none()));
        if let [Some(attacker), Some(_)] = species {
            let hand = self.equipped(compiled.species[attacker.index()].weapons[0], compiled)?;
            let weapon = &compiled.defs.weapons[hand.weapon.index()].modes[usize::from(hand.mode)].weapon;
            // A shot from the next hex would have the penalty for an adjacent enemy.
            let distance = self.distance.unwrap_or(if weapon.is_ranged() { weapon.reach.min(2) } else { 1 });
            let mut battle = Battle::new(
                &scenario.arena(combatants.map(|combatant| (combatant.name.as_str(), 1)), distance)?,
                self.key,
            );
            let names = combatants.map(|combatant| combatant.name.clone());
            let mut odds = battle.arrange(|battle| self.evaluate(battle, [UnitId(0), UnitId(1)], names))?;
            if compiled.features.has(Features::AURAS | Features::GUARDS) {
                let note =
                    "Two species meet alone, so no other unit's aura or guard counts. Name a unit to count them.";
                odds.notes.push(note.to_owned());
            }
            return match odds.obstacle {
                Some(refusal) => Err(Error::OutOfReach { attacker: odds.attacker, refusal }),
                None => Ok(odds),
            };
        }

        let mut battle = Battle::quiet(scenario);
        battle.deploy(self.key);
        let attacker = battle.inspect(|view, _| find(view, &self.attacker, None))?;
        let units = [attacker, battle.inspect(|view, _| find(view, &self.target, Some(attacker)))?];
        if self.distance.is_some() {
            return Err(Error::DistanceOnMap);
        }
        let mut snapshot = battle.snapshot();
        for (unit, combatant) in units.into_iter().zip(combatants).filter(|(_, combatant)| combatant.at.is_some()) {
            let record = &mut snapshot.units[unit.index()];
            (record.presence, record.at) = (Presence::Standing, combatant.at);
        }
        battle.restore(&snapshot).map_err(|_| {
            Fault::new("there is no room at that place")
                .hint("choose free hexes that the unit can stand on; `hexfray run` draws the map")
        })?;
        let names = units.map(|unit| compiled.entry(unit).name.clone());
        battle.arrange(|battle| self.evaluate(battle, units, names))
    }

    fn equipped(&self, held: WeaponId, compiled: &CompiledScenario) -> Result<EquippedWeapon, Fault> {
        let weapons = compiled.names.names::<WeaponId>();
        let weapon = self.weapon.as_deref().map_or(Ok(held), |name| {
            compiled.names.find(name).ok_or_else(|| unknown("weapon", name, weapons.iter().map(String::as_str)))
        })?;
        let Some(name) = self.mode.as_deref() else { return Ok(EquippedWeapon::new(weapon)) };
        let modes = &compiled.defs.weapons[weapon.index()].modes;
        let numbers: Vec<String> = (1..=modes.len()).map(|number| number.to_string()).collect();
        let choices = || modes.iter().map(|mode| mode.surface.as_str()).zip(&numbers);
        let mode = choices().position(|(surface, number)| surface == name || number == name).ok_or_else(|| {
            unknown("mode", name, choices().map(|(surface, number)| if surface.is_empty() { number } else { surface }))
        })?;
        Ok(EquippedWeapon { weapon, mode: mode as u8 })
    }

    fn evaluate(&self, battle: &mut BattleState, units: [UnitId; 2], names: [String; 2]) -> Result<AttackOdds, Error> {
        let ([attacker, target], [attacker_name, target_name]) = (units, names);
        let compiled = battle.scenario;
        let name = |unit: UnitId| match unit {
            _ if unit == attacker => attacker_name.clone(),
            _ if unit == target => target_name.clone(),
            _ => compiled.entry(unit).name.clone(),
        };
        battle.equipped[attacker.index()] = self.equipped(battle.view().equipped(attacker).weapon, compiled)?;
        // What is said of the target is said of whoever takes the blow.
        let struck = as_it_falls(&battle.view(), &battle.view().attack_params(attacker, target, Manner::Normal)).target;
        self.arrange(battle, [attacker, struck], [&attacker_name, &name(struck)])?;
        let view = &battle.view();
        let base = view.attack_params(attacker, target, self.action.manner());
        let params = AttackParams {
            spot: self.action.aim().map(|name| spot(view, target, name)).transpose()?,
            spread: self.action.targets(),
            moved: self.moved,
            hexes: self.moved,
            energy: self.energy.unwrap_or(base.energy),
            ..base
        };
        let is_individual = view.variant(attacker).formation.is_none() && !view.variant(attacker).is_swarm();
        let is_several = matches!(self.action.manner(), Manner::Burst | Manner::Spread);
        let lacks_burst = is_several && view.burst(attacker) < usize::from(self.action.targets()).max(2);
        let lacks_range = params.manner == Manner::Overwatch && !view.held(attacker).weapon.is_ranged();
        let legality = if (is_several || params.spot.is_some()) && !is_individual {
            Err(Refusal::NotIndividual)
        } else if lacks_burst || lacks_range {
            Err(Refusal::WrongWeapon)
        } else if view.variant(target).can_be_hurt() {
            view.check_swing(&params)
        } else {
            Err(Refusal::Unbreakable)
        };
        legality.map_err(|refusal| cannot(&attacker_name, refusal))?;

        let (mode, weapon) = (view.mode(params.hand), &view.defs().weapons[params.hand.weapon.index()]);
        let mut others = self.forecasts(view, &params)?;
        let falls = as_it_falls(view, &params);
        let own = others.iter().position(|forecast| forecast.target == falls.target).map(|place| others.remove(place));
        let own = own.ok_or_else(|| cannot(&attacker_name, Refusal::NoTarget))?;
        let target_odds =
            |name: String, forecast: Forecast| TargetOdds { name, out: chance_out(view, &falls, &forecast), forecast };
        let reach = if params.manoeuvre() == Some(crate::rules::Manoeuvre::Grapple) { 1 } else { mode.weapon.reach };
        let is_plain_blow = (falls.manner, falls.spot) != (params.manner, params.spot);
        Ok(AttackOdds {
            ward: (falls.target != target).then(|| name(target)),
            omitted_triggers: omitted_triggers(view, &falls, &others, name),
            notes: notes(view, &params, &own, name),
            attacker: name(attacker),
            weapon: weapon.name.clone(),
            mode: Some(mode.surface.clone()).filter(|surface| weapon.modes.len() > 1 && !surface.is_empty()),
            action: if is_plain_blow { Action::Normal } else { self.action.clone() },
            distance: view.gap(attacker, target),
            is_blast: mode.blast.is_some(),
            obstacle: view.check_reach(attacker, params.from, view.body(target), reach, mode.lobbed).err(),
            target: target_odds(name(falls.target), own),
            others: others
                .into_iter()
                .map(|other| target_odds(view.scenario.entry(other.target).name.clone(), other))
                .collect(),
        })
    }

    /// Puts the stance, the statuses and the tactics in place.
    fn arrange(&self, battle: &mut BattleState, units: [UnitId; 2], names: [&str; 2]) -> Result<(), Fault> {
        let [attacker, target] = units;
        if battle.view().variant(attacker).object.is_some() {
            return Err(Fault::new(format!("{} is an object, and cannot attack", names[0])));
        }

        battle.staminas[target.index()].stance = self.stance;
        battle.combat_states[target.index()].wear = self.wear;
        for ((unit, name), combatant) in units.into_iter().zip(names).zip([&self.attacker, &self.target]) {
            let order = combatant.order;
            combatant
                .statuses
                .iter()
                .try_for_each(|(status, stacks)| give_status(battle, (unit, name), status, *stacks))?;
            if order.is_some() && battle.view().variant(unit).formation.is_none() {
                return Err(Fault::new(format!("{name} is not a formation")).hint(Refusal::NotFormation.to_string()));
            }
            battle.combat_states[unit.index()].order = order;
        }
        Ok(())
    }

    fn forecasts(&self, view: &BattleView, params: &AttackParams) -> Result<Vec<Forecast>, Error> {
        let mode = view.mode(params.hand);
        if mode.blast.is_some() {
            if !self.situations.is_empty() || self.parry.is_some() || self.moved > 0 || self.energy.is_some() {
                return Err(Error::SituationOfBlast);
            }
            let aimed = view.nearest_hex(params.attacker, params.target);
            return Ok(view.forecast_blast(params.attacker, params.from, aimed));
        }
        let mut others = Vec::new();
        view.other_targets(params, &mut others);
        let manner = if mode.scatter { Manner::Stray } else { params.manner };
        let others =
            others.into_iter().map(|target| view.forecast_attack(&AttackParams { target, manner, ..*params }, |_| {}));
        let own = view.forecast_attack(params, |situation| self.declare(situation));
        Ok([own].into_iter().chain(others).collect())
    }

    /// Lays the declared situations over those that the map gives.
    fn declare(&self, situation: &mut Situation) {
        self.situations.iter().for_each(|circumstance| circumstance.declare(situation));
        if let Some(points) = self.parry.filter(|_| !situation.ranged) {
            situation.parry = Tenths::points(points as i32);
        }
    }
}

/// An attack on the target's guard, if one steps in. A blast is aimed at a hex, so none does.
fn as_it_falls(view: &BattleView, params: &AttackParams) -> AttackParams {
    view.redirected(params).filter(|_| view.mode(params.hand).blast.is_none()).unwrap_or(*params)
}

fn give_status(battle: &mut BattleState, (unit, bearer): (UnitId, &str), name: &str, stacks: u8) -> Result<(), Fault> {
    let compiled = battle.scenario;
    let known = compiled.names.names::<StatusId>().iter().map(String::as_str);
    let id: StatusId = compiled.names.find(name).ok_or_else(|| unknown("status", name, known))?;
    let status = &compiled.defs.statuses[id.index()];
    if !(1..=status.stacks).contains(&stacks) {
        let hint = format!("give from 1 to its `stacks`, which is {}", status.stacks);
        return Err(Fault::new(format!("{name} cannot be held {stacks} times")).hint(hint));
    }
    let is_given = battle.view().can_suffer(unit, status) && battle.pose_status(unit, id, stacks);
    is_given.then_some(()).ok_or_else(|| Fault::new(format!("{bearer} cannot have the status {name}")))
}

/// Reads `3,4` or `(3, 4)`.
pub(crate) fn parse_coord(text: &str) -> Option<Coord> {
    let (column, row) = text.trim().trim_start_matches('(').trim_end_matches(')').split_once(',')?;
    Some(Coord::new(column.trim().parse().ok()?, row.trim().parse().ok()?))
}

/// The unit of this name, or at this position, or else the first of this species.
fn find(view: &BattleView, combatant: &Combatant, taken: Option<UnitId>) -> Result<UnitId, Error> {
    let (compiled, name) = (view.scenario, combatant.name.as_str());
    let cell = parse_coord(name).and_then(|place| view.board().cell(place));
    let covers = |&unit: &UnitId| view.body(unit).cells().any(|own| Some(own) == cell);
    let of_kind = compiled.unit_ids().filter(|&unit| view.variant(unit).kind == name && Some(unit) != taken);
    let found = (compiled.unit_ids().find(|&unit| compiled.entry(unit).name == name))
        .or_else(|| view.everything().find(covers))
        .or_else(|| of_kind.min_by_key(|&unit| !view.is_standing(unit)));
    match found {
        Some(_) if found == taken => Err(Fault::new("the attacker and the target are the same unit").into()),
        Some(unit) if view.is_standing(unit) || combatant.at.is_some() => Ok(unit),
        Some(_) => Err(Error::NotOnMap(name.to_owned())),
        None if parse_coord(name).is_some() => {
            Err(Fault::new(format!("nobody stands at {name}")).hint("`hexfray run` draws the map").into())
        }
        None if compiled.names.find::<SpeciesId>(name).is_some() => {
            let fault = Fault::new(format!("the scenario has no {name} to stand on its map"));
            Err(fault.hint("name a unit, or two species to meet on open ground").into())
        }
        None => {
            let species = compiled.names.names::<SpeciesId>().iter();
            let known = species.chain(compiled.roster.iter().map(|entry| &entry.name));
            Err(unknown("species or unit", name, known.map(String::as_str)).into())
        }
    }
}

/// What a called shot can be aimed at: a part, the shield, or the armour on a part.
fn spot(view: &BattleView, target: UnitId, name: &str) -> Result<Spot, Fault> {
    let parts = (0..).zip(&view.variant(target).parts).flat_map(|(place, part)| {
        [(part.name.clone(), Spot::Part(place)), (format!("{} armour", part.name), Spot::Armour(place))]
    });
    let spots: Vec<_> =
        parts.chain([("shield".to_owned(), Spot::Shield)]).filter(|(_, spot)| view.offers(target, *spot)).collect();
    match spots.iter().find(|(known, _)| known == name) {
        Some((_, spot)) => Ok(*spot),
        None if spots.is_empty() => Err(Fault::new("the target has nothing to aim a called shot at")
            .hint("give its species `parts`, a shield, or armour with points")),
        None => Err(unknown("part", name, spots.iter().map(|(known, _)| known.as_str()))),
    }
}

/// The chance that one blow puts the forecast's target out.
fn chance_out(view: &BattleView, params: &AttackParams, forecast: &Forecast) -> f64 {
    let puts_out = |harm: crate::rules::Harm| {
        let mut vitals = *view.vitals(forecast.target);
        vitals.suffer(harm.times(forecast.weight));
        params.part().is_some() && vitals.health.is_out()
    };
    let chance =
        forecast.odds.harms.iter().filter(|(harm, _)| puts_out(*harm)).fold(0.0, |sum, (_, chance)| sum + chance);
    tidy(chance)
}

fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Fault {
    Fault::new(format!("unknown {what} `{name}`")).hint(suggestion(name, known))
}

fn cannot(attacker: &str, refusal: Refusal) -> Fault {
    Fault::new(format!("{attacker} cannot make that attack: {refusal}"))
}
